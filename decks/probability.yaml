id: probability
title: Probability and statistics
description: From counting to tests and Markov chains, with problems that work out by hand.

# New cards come in this order, so each relies only on those above it.
cards:

  # Counting

  - tags: [counting]
    cards: |
      In how many orders can $n$ different things stand in a row? ::: $n! = n(n - 1) \cdots 1$
      In how many ways can you pick $k$ of $n$ things, when the order does not matter? ::: $\binom{n}{k} = \frac{n!}{k!(n - k)!}$
      When is the probability of an event the number of its outcomes over the number of all outcomes? ::: When all outcomes are equally likely, and there are finitely many.

  - id: committee
    tags: [counting]
    drill: |
      A club has <<n>> members, of whom <<students>> are students.
    given:
      n: {from: 6, to: 12}
      k: [2, 3, 4]
      students: {from: 3, to: n - 2}
    let:
      ordered: prod(range(n - k + 1, n))
      teams: choose(n, k)
      others: n - students
      without: choose(others, k)
    require:
      - others >= k
    ask:
      - prompt: In how many ways can it fill <<k>> different posts, if no member may hold two?
        answer: ordered
        mistakes:
          - name: order ignored
            value: teams
            say: That ignores who gets which post. Here the order matters.
          - name: repeats allowed
            value: n^k
            say: That lets one person hold several posts. Each post leaves one candidate fewer.
      - prompt: In how many ways can it pick a committee of <<k>>?
        answer: teams
        mistakes:
          - name: order counted
            value: ordered
            say: That counts each committee once for each of its $<<k>>!$ orders.
      - prompt: How many of these committees have at least one student?
        answer: teams - without
        mistakes:
          - name: complement given
            value: without
            say: Those are the committees with no student. Subtract them from the total.
          - name: counted twice
            value: students * choose(n - 1, k - 1)
            say: Picking one student first counts a committee once for each student on it.
    hint: For “at least one”, count the committees with none.
    solution: |
      **Fill the posts in turn**, with one candidate fewer each time:
      $<<join(-sort(-range(n - k + 1, n)), " \times ")>> = <<ordered>>$

      **Divide by the orders** of a committee: $\binom{<<n>>}{<<k>>} = <<ordered>> / <<k>>! = <<teams>>$

      **Take away** those with no student: $<<teams>> - \binom{<<others>>}{<<k>>} = <<teams - without>>$
    example:
      given: {n: 10, k: 3, students: 4}
      answers: [720, 120, 100]

  - id: flags
    tags: [counting]
    drill: |
      You hang flags in a row: <<red>> red, <<blue>> blue and <<green>> green. Flags of one colour look alike.
    given:
      red: {from: 2, to: 6}
      blue: {from: 1, to: 5}
      green: {from: 1, to: 5}
    let:
      n: red + blue + green
      rows: n! / (red! * blue! * green!)
      items: blue + green + 1
      together: items! / (blue! * green!)
    require:
      - n <= 11
    ask:
      - prompt: How many different rows are there?
        answer: rows
        mistakes:
          - name: repeats ignored
            value: n!
            say: That treats all flags as different. Divide by the orders within each colour.
          - name: counts added
            value: n! / (red! + blue! + green!)
            say: The orders within the colours multiply. They do not add.
      - prompt: In how many of them are all the red flags next to each other?
        answer: together
        mistakes:
          - name: order counted
            value: together * red!
            say: The red flags look alike, so their order within the block does not count.
          - name: block not placed
            value: together / items
            say: That arranges only the other flags. The red block can stand in <<items>> places.
    hint: Treat the red flags as one block.
    solution: |
      **Divide out** the orders within each colour:
      $\frac{<<n>>!}{<<red>>! \times <<blue>>! \times <<green>>!} = <<rows>>$

      **Join the red flags** into one item, which leaves <<items>> items:
      $\frac{<<items>>!}{<<blue>>! \times <<green>>!} = <<together>>$
    example:
      given: {red: 2, blue: 2, green: 1}
      answers: [30, 12]

  - id: urn
    tags: [counting]
    drill: |
      A bag holds <<red>> red and <<blue>> blue balls. You draw <<k>> at random, without putting any back.
    given:
      red: {from: 3, to: 8}
      blue: {from: 3, to: 8}
      k: [2, 3]
    let:
      n: red + blue
      hands: choose(n, k)
      all_red: choose(red, k) / hands
      one_red: red * choose(blue, k - 1) / hands
    ask:
      - prompt: What is the probability that all are red?
        answer: all_red
        type: probability
        mistakes:
          - name: with replacement
            value: (red / n)^k
            say: That puts each ball back. Here the bag changes after each draw.
      - prompt: What is the probability that exactly one is red?
        answer: one_red
        type: probability
        mistakes:
          - name: one order only
            value: one_red / k
            say: That is for one order. The red ball can come in any of the <<k>> draws.
          - name: with replacement
            value: binomial_pmf(1, k, red / n)
            say: That puts each ball back. Here the bag changes after each draw.
    hint: Every set of <<k>> balls is equally likely. Count the sets.
    solution: |
      There are $\binom{<<n>>}{<<k>>} = <<hands>>$ equally likely sets.

      **All red:** $\binom{<<red>>}{<<k>>} / <<hands>> = <<all_red>>$

      **One red**, and the rest blue: $<<red>> \times \binom{<<blue>>}{<<k - 1>>} / <<hands>> = <<one_red>>$
    example:
      given: {red: 4, blue: 6, k: 3}
      answers: [1/30, 1/2]

  # Conditioning

  - tags: [conditioning]
    cards: |
      What is $P(A \cup B)$, for any two events? ::: $P(A) + P(B) - P(A \cap B)$
      How is $P(A \mid B)$ defined? ::: $\frac{P(A \cap B)}{P(B)}$, when $P(B) > 0$.
      When are two events independent? ::: When $P(A \cap B) = P(A) P(B)$.
      Can two disjoint events of positive probability be independent? ::: No. If one happens, the other cannot.

  - id: two-events
    tags: [conditioning]
    drill: |
      $P(A) = <<a>>$, $P(B) = <<b>>$ and $P(A \cap B) = <<both>>$.
    given:
      a: {from: 0.3, to: 0.7, step: 0.05}
      b: [0.2, 0.25, 0.4, 0.5, 0.6]
      both: {from: 0.05, to: 0.3, step: 0.05}
    let:
      either: a + b - both
    require:
      - both < min(a, b)
      - either < 0.96
    ask:
      - prompt: What is $P(A \cup B)$?
        answer: either
        type: probability
        mistakes:
          - name: counted twice
            value: a + b
            say: That counts the overlap twice. Subtract $P(A \cap B)$.
          - name: independence assumed
            value: a + b - a * b
            when: both != a * b
            say: You took $A$ and $B$ to be independent. Use the overlap that is given.
      - prompt: What is $P(A \mid B)$?
        answer: both / b
        type: probability
        mistakes:
          - name: condition reversed
            value: both / a
            say: That is $P(B \mid A)$. Divide by the probability of what is given.
          - name: not normalised
            value: both
            say: That is the joint probability. Divide it by $P(B)$.
      - prompt: What is $P(A \mid \text{not } B)$?
        answer: (a - both) / (1 - b)
        type: probability
        mistakes:
          - name: complement of the wrong event
            value: 1 - both / b
            say: That is $P(\text{not } A \mid B)$. Here it is the condition that changes, not the event.
          - name: not normalised
            value: a - both
            say: That is the joint probability. Divide it by $1 - P(B)$.
    hint: Draw two overlapping circles, and fill in the overlap first.
    solution: |
      **Count the overlap once:** $<<a>> + <<b>> - <<both>> = <<either>>$

      **Take $A$'s share of $B$:** $<<both>> / <<b>> = <<both / b>>$

      **Take $A$'s share of the rest:** $\frac{<<a>> - <<both>>}{1 - <<b>>} = <<(a - both) / (1 - b)>>$
    example:
      given: {a: 0.5, b: 0.4, both: 0.1}
      answers: [0.8, 0.25, 2/3]

  - id: two-way-table
    tags: [conditioning]
    drill: |
      A student is picked at random from this class.

      <<table(["", "passed", "failed"], ["revised", a, b], ["did not revise", c, d])>>
    given:
      a: {from: 20, to: 50, step: 5}
      b: [5, 10, 15]
      c: {from: 5, to: 20, step: 5}
      d: {from: 10, to: 30, step: 5}
    let:
      n: a + b + c + d
    ask:
      - prompt: What is the probability that the student passed?
        answer: (a + c) / n
        type: probability
        mistakes:
          - name: one group only
            value: a / n
            say: That counts only those who also revised.
      - prompt: The student revised. What is the probability that they passed?
        answer: a / (a + b)
        type: probability
        mistakes:
          - name: condition reversed
            value: a / (a + c)
            say: That is the share of revisers among those who passed. Stay in the row that is given.
          - name: not normalised
            value: a / n
            say: That is the joint probability. Divide by the revisers alone.
    hint: A condition leaves only one row or column of the table.
    solution: |
      **Add the column:** $\frac{<<a>> + <<c>>}{<<n>>} = <<(a + c) / n>>$

      **Keep only the first row:** $\frac{<<a>>}{<<a>> + <<b>>} = <<a / (a + b)>>$
    example:
      given: {a: 40, b: 10, c: 20, d: 30}
      answers: [0.6, 0.8]

  - tags: [conditioning]
    cards: |
      State the law of total probability, for events $B_i$ of which exactly one happens. ::: $P(A) = \sum_i P(A \mid B_i) P(B_i)$
      State Bayes' rule for $P(B \mid A)$. ::: $\frac{P(A \mid B) P(B)}{P(A)}$

  - id: screening
    tags: [conditioning]
    drill: |
      A disease affects <<rate:.0%>> of people. A test is positive for <<hit:.0%>> of the ill and for <<alarm:.0%>> of the healthy.
    given:
      rate: [0.01, 0.02, 0.04, 0.05, 0.1, 0.2]
      hit: [0.7, 0.8, 0.9, 0.95]
      alarm: [0.02, 0.05, 0.1, 0.2]
    let:
      ill: rate * hit
      healthy: (1 - rate) * alarm
      positive: ill + healthy
    ask:
      - prompt: What is the probability of a positive test?
        answer: positive
        type: probability
        mistakes:
          - name: one group only
            value: ill
            say: That counts only the ill. Healthy people test positive too.
          - name: priors left out
            value: hit + alarm
            say: Weight each rate by the share of its group.
      - prompt: A test is positive. What is the probability of the disease?
        answer: ill / positive
        type: probability
        mistakes:
          - name: condition reversed
            value: hit
            say: That is $P(\text{positive} \mid \text{ill})$. The question is the other way round.
          - name: priors left out
            value: hit / (hit + alarm)
            say: That treats the ill and the healthy as equally common.
          - name: not normalised
            value: ill
            say: That is the joint probability. Divide it by the probability of a positive test.
    hint: Imagine 10,000 people, and count the positive tests in each group.
    solution: |
      **Add both ways** to test positive:
      $<<rate>> \times <<hit>> + <<1 - rate>> \times <<alarm>> = <<ill>> + <<healthy>> = <<positive>>$

      **Take the share of the ill:** $<<ill>> / <<positive>> = <<ill / positive>>$
    example:
      given: {rate: 0.1, hit: 0.9, alarm: 0.1}
      answers: [0.18, 0.5]

  - id: at-least-one
    tags: [conditioning]
    drill: |
      Three servers fail independently, with probabilities <<p[0]>>, <<p[1]>> and <<p[2]>>.
    given:
      p: {of: [0.05, 0.1, 0.2, 0.25, 0.3, 0.4], size: 3, distinct: true}
    let:
      none_fail: prod(1 - p)
      alone: p * none_fail / (1 - p)
    ask:
      - prompt: What is the probability that at least one fails?
        answer: 1 - none_fail
        type: probability
        mistakes:
          - name: probabilities added
            value: sum(p)
            say: Adding suits disjoint events. Two servers can fail together.
          - name: complement given
            value: none_fail
            say: That is the probability that none fails.
          - name: complement of the wrong event
            value: 1 - prod(p)
            say: That is the probability that at least one works.
      - prompt: What is the probability that exactly one fails?
        answer: sum(alone)
        type: probability
        mistakes:
          - name: probabilities added
            value: sum(p)
            say: When one fails alone, the other two work. Multiply by those probabilities too.
          - name: at least for exactly
            value: 1 - none_fail
            say: That includes two or three failures.
    hint: The opposite of “at least one fails” is “all three work”.
    solution: |
      **Take the complement** of all three working:
      $1 - <<join(1 - p, " \times ")>> = <<1 - none_fail>>$

      **Add the three cases** in which one fails and two work:
      $<<join(alone, " + ")>> = <<sum(alone)>>$
    example:
      given: {p: [0.1, 0.2, 0.5]}
      answers: [0.64, 0.49]

  # The standard distributions

  - tags: [distributions]
    cards: |
      What does a binomial variable count? ::: The successes in a fixed number of independent trials, each with the same probability.
      What is $P(X = k)$ for a binomial variable with $n$ trials and probability $p$? ::: $\binom{n}{k} p^k (1 - p)^{n - k}$

  - id: binomial
    tags: [distributions]
    drill: |
      A player scores each of <<n>> shots with probability <<p>>, independently. $X$ is the number scored.
    given:
      n: {from: 4, to: 8}
      p: [0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7]
      k: {from: 2, to: n - 1}
    let:
      exactly: binomial_pmf(k, n, p)
      few: binomial_pmf([0, 1], n, p)
    require:
      - exactly > 0.02
      - sum(few) > 0.05
    ask:
      - prompt: What is $P(X = <<k>>)$?
        answer: exactly
        type: probability
        mistakes:
          - name: one order only
            value: p^k * (1 - p)^(n - k)
            say: That is one order of hits and misses. Multiply by $\binom{<<n>>}{<<k>>}$.
          - name: failures left out
            value: choose(n, k) * p^k
            say: The other shots must miss. Multiply by $<<1 - p>>^{<<n - k>>}$.
      - prompt: What is $P(X \ge 2)$?
        answer: 1 - sum(few)
        type: probability
        mistakes:
          - name: off by one
            value: 1 - binomial_cdf(2, n, p)
            say: That is $P(X > 2)$. Scoring exactly 2 counts too.
          - name: complement given
            value: sum(few)
            say: That is $P(X \le 1)$. Subtract it from 1.
    hint: For $X \ge 2$, take away $X = 0$ and $X = 1$.
    solution: |
      **Count the orders**, and multiply by the probability of one:
      $\binom{<<n>>}{<<k>>} \times <<p>>^{<<k>>} \times <<1 - p>>^{<<n - k>>} = <<exactly>>$

      **Take the complement:** $1 - (P(0) + P(1)) = 1 - <<sum(few)>> = <<1 - sum(few)>>$
    plot:
      title: P(X = k)
      bars: {x: "range(0, n)", y: "binomial_pmf(range(0, n), n, p)"}
    example:
      given: {n: 4, p: 0.5, k: 2}
      answers: [0.375, 11/16]

  - tags: [distributions]
    cards: |
      Trials succeed independently with probability $p$. What is the probability that the first success is trial $k$? ::: $(1 - p)^{k - 1} p$. This is the geometric distribution, and its mean is $1/p$.

  - id: geometric
    tags: [distributions]
    drill: |
      You roll a fair <<sides>>-sided die until it shows a number below <<top + 1>>. $X$ is the number of rolls, the last one included.
    given:
      sides: [6, 8, 10, 12, 20]
      top: {from: 1, to: sides / 2 - 1}
      k: {from: 2, to: 5}
    let:
      p: top / sides
    ask:
      - prompt: What is $P(X = <<k>>)$?
        answer: (1 - p)^(k - 1) * p
        type: probability
        mistakes:
          - name: off by one
            value: (1 - p)^k * p
            say: Roll <<k>> is the success, so there is one failure fewer.
          - name: success left out
            value: (1 - p)^(k - 1)
            say: That is only the failures. The last roll must succeed.
      - prompt: What is $P(X > <<k>>)$?
        answer: (1 - p)^k
        type: probability
        mistakes:
          - name: off by one
            value: (1 - p)^(k - 1)
            say: That is $P(X \ge <<k>>)$. Roll <<k>> must fail too.
          - name: complement given
            value: 1 - (1 - p)^k
            say: That is $P(X \le <<k>>)$.
      - prompt: What is $E[X]$?
        answer: 1 / p
        mistakes:
          - name: off by one
            value: 1 / p - 1
            say: That counts only the failures. $X$ includes the last roll.
    hint: $X > <<k>>$ means that the first <<k>> rolls all fail.
    solution: |
      Each roll succeeds with probability $p = <<p:fraction>>$.

      **Fail, then succeed:** $(1 - p)^{<<k - 1>>} p = <<(1 - p)^(k - 1) * p>>$

      **Fail <<k>> times:** $(1 - p)^{<<k>>} = <<(1 - p)^k>>$

      **The mean** is $1/p = <<1 / p>>$.
    example:
      given: {sides: 6, top: 2, k: 3}
      answers: [4/27, 8/27, 3]

  - tags: [distributions]
    cards: |
      What is $P(X = k)$ for a Poisson variable with mean $\lambda$? ::: $e^{-\lambda} \frac{\lambda^k}{k!}$. Its variance is $\lambda$ too.

  - id: poisson
    tags: [distributions]
    drill: |
      Calls arrive as a Poisson process, at <<rate>> an hour. $X$ is the number that arrive in <<minutes>> minutes.
    given:
      rate: [2, 3, 4, 6, 8, 9, 12]
      minutes: [10, 15, 20, 30, 40, 45]
      k: {from: 1, to: 4}
    let:
      expected: rate * minutes / 60
    require:
      - 0.5 <= expected <= 3
      - mod(rate * minutes, 15) == 0
      - poisson_pmf(k, expected) > 0.01
    ask:
      - prompt: What is $P(X = <<k>>)$?
        answer: poisson_pmf(k, expected)
        type: probability
        mistakes:
          - name: rate not scaled
            value: poisson_pmf(k, rate)
            say: That is for a whole hour. Scale the rate to <<minutes>> minutes.
          - name: factorial left out
            value: exp(-expected) * expected^k
            when: k > 1
            say: You left out the division by $<<k>>!$.
      - prompt: What is the probability of at least one call?
        answer: 1 - exp(-expected)
        type: probability
        mistakes:
          - name: complement given
            value: exp(-expected)
            say: That is the probability of no call.
          - name: exactly for at least
            value: poisson_pmf(1, expected)
            say: That is exactly one call. Two or more count too.
    hint: First find the mean number of calls in <<minutes>> minutes.
    solution: |
      **Scale the rate:** $\lambda = <<rate>> \times <<minutes>> / 60 = <<expected>>$

      $P(X = <<k>>) = e^{-<<expected>>} \times <<expected>>^{<<k>>} / <<k>>! = <<poisson_pmf(k, expected)>>$

      **Take the complement** of no call: $1 - e^{-<<expected>>} = <<1 - exp(-expected)>>$
    plot:
      title: P(X = k)
      bars: {x: "range(0, 8)", y: "poisson_pmf(range(0, 8), expected)"}
    example:
      given: {rate: 4, minutes: 30, k: 2}
      answers: [0.2707, 0.8647]

  - tags: [distributions]
    cards: |
      What is $P(T > t)$ for an exponential variable with rate $\lambda$? ::: $e^{-\lambda t}$. Its mean is $1/\lambda$.
      What does it mean that the exponential distribution is memoryless? ::: $P(T > s + t \mid T > s) = P(T > t)$. Time already waited changes nothing.

  - id: exponential
    tags: [distributions]
    drill: |
      A part's lifetime $T$ is exponential, with a mean of <<life>> years.
    given:
      life: [2, 4, 5, 8, 10]
      t: {from: 1, to: 6}
      age: {from: 2, to: 5}
    require:
      - t <= 2 * life
    ask:
      - prompt: What is $P(T \le <<t>>)$?
        answer: 1 - exp(-t / life)
        type: probability
        mistakes:
          - name: complement given
            value: exp(-t / life)
            say: That is the probability of lasting longer.
          - name: mean for rate
            value: 1 - exp(-t * life)
            say: The rate is one over the mean, $1/<<life>>$.
      - prompt: It has lasted <<age>> years. What is the probability that it lasts at least <<age + t>> years in all?
        answer: exp(-t / life)
        type: probability
        mistakes:
          - name: condition ignored
            value: exp(-(age + t) / life)
            say: That is for a new part. Divide by the probability of reaching <<age>>.
      - prompt: What is the median lifetime?
        answer: life * ln(2)
        unit: years
        mistakes:
          - name: mean for median
            value: life
            say: That is the mean. The long tail pulls it above the median.
          - name: log for ln
            value: life * log10(2)
            say: You took the logarithm to base 10. Use $\ln$.
    hint: The probability of lasting beyond $t$ is $e^{-t/<<life>>}$.
    solution: |
      **Take the complement** of lasting: $1 - e^{-<<t>>/<<life>>} = <<1 - exp(-t / life)>>$

      **Only the time still to go counts:** $e^{-<<t>>/<<life>>} = <<exp(-t / life)>>$

      **Solve** $e^{-m/<<life>>} = 1/2$: $m = <<life>> \ln 2 = <<life * ln(2)>>$
    plot:
      title: Density
      from: 0
      to: 4 * life
      curves: {y: exp(-x / life) / life}
      marks: {x: life * ln(2), label: median, part: 3}
    example:
      given: {life: 2, t: 2, age: 3}
      answers: [0.6321, 0.3679, 1.386]

  - tags: [distributions]
    cards: |
      How do you turn a normal variable with mean $\mu$ and variance $\sigma^2$ into a standard one? ::: $Z = \frac{X - \mu}{\sigma}$
      How much of a normal distribution lies within one, two and three standard deviations of its mean? ::: About 68%, 95% and 99.7%.

  - id: normal
    tags: [distributions]
    drill: |
      $X$ is normal with mean <<mu>> and variance <<sd^2>>. You may type the standard normal cdf as `Phi(z)`.
    given:
      mu: {from: 20, to: 100, step: 10}
      sd: [2, 4, 6, 8, 10]
      score: [-1.5, -1, -0.5, 0.5, 1, 1.5, 2]
    let:
      cut: mu + score * sd
      z: (cut - mu) / sd
    ask:
      - prompt: What is the $z$-score of <<cut>>?
        answer: z
        mistakes:
          - name: variance for σ
            value: z / sd
            say: You divided by the variance. A $z$-score divides by $\sigma = <<sd>>$.
          - name: sign
            value: -z
            say: Subtract the mean from the value, not the value from the mean.
      - prompt: What is $P(X > <<cut>>)$?
        answer: 1 - normal_cdf(z)
        type: probability
        tolerance: 2%
        mistakes:
          - name: wrong tail
            value: normal_cdf(z)
            say: That is the probability below <<cut>>.
          - name: variance for σ
            value: 1 - normal_cdf(z / sd)
            say: You divided by the variance. A $z$-score divides by $\sigma = <<sd>>$.
    hint: The standard deviation is the square root of the variance.
    solution: |
      **Standardise:** $z = \frac{<<cut>> - <<mu>>}{<<sd>>} = <<z>>$

      **Take the upper tail:** $1 - \Phi(<<z>>) = <<1 - normal_cdf(z)>>$
    plot:
      title: Density
      from: mu - 3.5 * sd
      to: mu + 3.5 * sd
      curves: {y: "normal_pdf(x, mu, sd^2)"}
      shade: {region: x > cut, label: upper tail}
    example:
      given: {mu: 50, sd: 10, score: 1}
      answers: [1, 0.1587]

  # Expectation and variance

  - tags: [expectation]
    cards: |
      What is the expectation of a discrete variable $X$? ::: $E[X] = \sum_x x P(X = x)$
      What is $\operatorname{Var}(X)$, in terms of $E[X]$ and $E[X^2]$? ::: $E[X^2] - E[X]^2$

  - id: mean-and-variance
    tags: [expectation]
    drill: |
      $X$ has this distribution.

      <<table(["value", values], ["probability", p])>>
    given:
      drawn: {from: -2, to: 6, size: 3, distinct: true}
      p0: [0.1, 0.2, 0.3, 0.4, 0.5]
      p1: [0.1, 0.2, 0.3, 0.4]
    let:
      values: sort(drawn)
      p: "[p0, p1, 1 - p0 - p1]"
      centre: dot(values, p)
      square: dot(values^2, p)
      variance: square - centre^2
    ask:
      - prompt: What is $E[X]$?
        answer: centre
        mistakes:
          - name: weights left out
            value: mean(values)
            say: That is the plain average. Weight each value by its probability.
      - prompt: What is $\operatorname{Var}(X)$?
        answer: variance
        mistakes:
          - name: mean not subtracted
            value: square
            say: That is $E[X^2]$. Subtract $E[X]^2$.
          - name: mean not squared
            value: square - centre
            say: Subtract the square of the mean, not the mean.
          - name: σ for variance
            value: sqrt(variance)
            say: That is the standard deviation.
    hint: Find $E[X^2]$ by weighting the squares.
    solution: |
      **Weight the values:** $E[X] = <<values[0]>> \times <<p[0]>> + <<values[1]>> \times <<p[1]>> + <<values[2]>> \times <<p[2]>> = <<centre>>$

      **Weight their squares:** $E[X^2] = <<join(values^2 * p, " + ")>> = <<square>>$

      $\operatorname{Var}(X) = <<square>> - <<centre>>^2 = <<variance>>$
    plot:
      title: P(X = x)
      bars: {x: values, y: p}
      marks: {x: centre, label: mean, part: 1}
    example:
      given: {drawn: [0, 1, 4], p0: 0.5, p1: 0.3}
      answers: [1.1, 2.29]

  - tags: [expectation]
    cards: |
      Which two conditions make $f$ a probability density? ::: It is never negative, and its integral is 1.

  - id: density
    tags: [expectation]
    drill: |
      $X$ has the density $f(x) = c <<f>>$ for $0 \le x \le <<b>>$, and 0 elsewhere.
    given:
      n: [1, 2, 3]
      b: {from: 2, to: 8}
      t: {from: 1, to: b - 1}
    let:
      f: x^n
      c: (n + 1) / b^(n + 1)
      below: c * t^(n + 1) / (n + 1)
      centre: c * b^(n + 2) / (n + 2)
    ask:
      - prompt: What is $c$?
        answer: c
        mistakes:
          - name: not inverted
            value: 1 / c
            say: That is the integral of $<<f>>$. The constant must cancel it.
          - name: power rule
            value: 1 / b^(n + 1)
            say: Integrating also divides by the new power, <<n + 1>>.
      - prompt: What is $P(X \le <<t>>)$?
        answer: below
        type: probability
        mistakes:
          - name: density for probability
            value: c * t^n
            when: t != n + 1
            say: That is the density at <<t>>. A probability is an area under it.
          - name: taken as uniform
            value: t / b
            say: That would suit a flat density. This one rises.
      - prompt: What is $E[X]$?
        answer: centre
        mistakes:
          - name: taken as uniform
            value: b / 2
            say: That is the midpoint. More of the probability lies to its right.
    hint: The whole area under the density is 1.
    solution: |
      **Make the area 1:** $c \times \frac{<<b>>^{<<n + 1>>}}{<<n + 1>>} = 1$, so $c = <<c:fraction>>$

      **Integrate up to <<t>>:** $c \times \frac{<<t>>^{<<n + 1>>}}{<<n + 1>>} = <<below>>$

      **Integrate $x f(x)$:** $c \times \frac{<<b>>^{<<n + 2>>}}{<<n + 2>>} = <<centre>>$
    plot:
      title: Density
      from: 0
      to: b
      curves: {y: c * x^n}
      marks: {x: centre, label: mean, part: 3}
    example:
      given: {n: 2, b: 2, t: 1}
      answers: [3/8, 1/8, 1.5]

  - tags: [expectation]
    cards: |
      Does $E[X + Y] = E[X] + E[Y]$ need $X$ and $Y$ to be independent? ::: No. It holds whenever the expectations exist.
      What is $\operatorname{Var}(aX + b)$? ::: $a^2 \operatorname{Var}(X)$

  - id: linear-combination
    tags: [expectation]
    drill: |
      $X$ and $Y$ are independent, with means <<mx>> and <<my>> and variances <<vx>> and <<vy>>. Let $W = <<a>>X - <<b>>Y + <<c>>$.
    given:
      mx: {from: 1, to: 6}
      my: {from: 1, to: 6}
      vx: {from: 1, to: 5}
      vy: {from: 1, to: 5}
      a: [2, 3, 4]
      b: [1, 2, 3]
      c: {from: 1, to: 9}
    let:
      centre: a * mx - b * my + c
      variance: a^2 * vx + b^2 * vy
    ask:
      - prompt: What is $E[W]$?
        answer: centre
        mistakes:
          - name: constant left out
            value: centre - c
            say: A constant shifts the mean.
      - prompt: What is $\operatorname{Var}(W)$?
        answer: variance
        mistakes:
          - name: variances subtracted
            value: a^2 * vx - b^2 * vy
            say: Variances add even in a difference, because the factor is squared.
          - name: factor not squared
            value: a * vx + b * vy
            say: A factor comes out of a variance squared.
          - name: constant counted
            value: variance + c
            say: A constant shifts $W$ but does not spread it.
    hint: Expectation is linear. Variance squares each factor.
    solution: |
      **Expectation is linear:** $<<a * mx>> - <<b * my>> + <<c>> = <<centre>>$

      **Independent variances add**, each with its factor squared:
      $<<a>>^2 \times <<vx>> + <<-b>>^2 \times <<vy>> = <<variance>>$
    example:
      given: {mx: 1, my: 2, vx: 3, vy: 4, a: 2, b: 3, c: 5}
      answers: [1, 48]

  # Joint distributions

  - tags: [joint]
    cards: |
      How do you get the marginal $P(X = x)$ from a joint table? ::: Add $P(X = x, Y = y)$ over all $y$.
      What is $\operatorname{Cov}(X, Y)$, in terms of expectations? ::: $E[XY] - E[X] E[Y]$
      Does zero covariance imply independence? ::: No. If $X$ is standard normal, $X$ and $X^2$ have zero covariance.

  - id: joint-table
    tags: [joint]
    drill: |
      The table gives $P(X = x, Y = y)$.

      <<table(["", "y = 0", "y = 1", "y = 2"], ["x = 0", top], ["x = 1", bottom])>>
    given:
      tenths: {of: [1, 1, 2, 3], size: 5}
    let:
      top: first(tenths, 3) / 10
      bottom: "[tenths[3], tenths[4], 10 - sum(tenths)] / 10"
      marginal: top + bottom
      ex: sum(bottom)
      ey: dot(marginal, [0, 1, 2])
      exy: dot(bottom, [0, 1, 2])
    require:
      - sum(tenths) <= 10
    ask:
      - prompt: Give the distribution of $Y$, for $y = 0, 1, 2$.
        answer: marginal
        mistakes:
          - name: conditional for marginal
            value: bottom / ex
            say: That is the distribution given $X = 1$. Add both rows.
      - prompt: What is $E[Y \mid X = 1]$?
        answer: exy / ex
        mistakes:
          - name: not normalised
            value: exy
            say: The row does not add up to 1. Divide by $P(X = 1)$.
          - name: condition ignored
            value: ey
            say: That is $E[Y]$. Use only the row of $x = 1$.
      - prompt: What is $\operatorname{Cov}(X, Y)$?
        answer: exy - ex * ey
        mistakes:
          - name: mean not subtracted
            value: exy
            say: That is $E[XY]$. Subtract $E[X] E[Y]$.
    hint: Only the row of $x = 1$ adds anything to $E[XY]$.
    solution: |
      **Add each column:** $<<marginal>>$, so $E[Y] = <<ey>>$.

      **Use the second row**, whose total is $E[X] = <<ex>>$:
      $E[Y \mid X = 1] = \frac{<<bottom[1]>> + 2 \times <<bottom[2]>>}{<<ex>>} = <<exy / ex>>$

      **That numerator** is $E[XY]$, so $\operatorname{Cov}(X, Y) = <<exy>> - <<ex>> \times <<ey>> = <<exy - ex * ey>>$
    example:
      given: {tenths: [3, 1, 1, 1, 2]}
      answers: ["[0.4, 0.3, 0.3]", 1.2, 0.15]

  - tags: [joint]
    cards: |
      How is the correlation of $X$ and $Y$ defined? ::: $\frac{\operatorname{Cov}(X, Y)}{\sigma_X \sigma_Y}$, which lies between −1 and 1.

  - id: correlation
    tags: [joint]
    drill: |
      $\operatorname{Var}(X) = <<sx^2>>$, $\operatorname{Var}(Y) = <<sy^2>>$ and $\operatorname{Cov}(X, Y) = <<c>>$.
    given:
      sx: [2, 3, 4, 5]
      sy: [1, 2, 4, 5]
      c: {from: -9, to: 9, without: 0}
    let:
      apart: sx^2 + sy^2
    require:
      - abs(c) < sx * sy
    ask:
      - prompt: What is their correlation?
        answer: c / (sx * sy)
        mistakes:
          - name: variance for σ
            value: c / (sx * sy)^2
            say: Divide by the standard deviations, not by the variances.
      - prompt: What is $\operatorname{Var}(X - Y)$?
        answer: apart - 2 * c
        mistakes:
          - name: independence assumed
            value: apart
            say: That leaves out the covariance.
          - name: sign
            value: apart + 2 * c
            say: That is $\operatorname{Var}(X + Y)$. In a difference the covariance is subtracted.
          - name: factor of 2
            value: apart - c
            say: The covariance counts twice, as in $(a - b)^2$.
    hint: Expand $\operatorname{Var}(X - Y)$ as you would $(a - b)^2$.
    solution: |
      **Divide by both standard deviations:** $\frac{<<c>>}{<<sx>> \times <<sy>>} = <<c / (sx * sy)>>$

      **Subtract the covariance twice:** $<<sx^2>> + <<sy^2>> - 2 \times <<c>> = <<apart - 2 * c>>$
    example:
      given: {sx: 2, sy: 5, c: 4}
      answers: [0.4, 21]

  # The central limit theorem

  - tags: [limit-theorems]
    cards: |
      What does the law of large numbers say about the mean of $n$ independent copies of $X$? ::: It approaches $E[X]$ as $n$ grows.
      What does the central limit theorem say about the mean of $n$ independent copies of $X$, with mean $\mu$ and finite variance $\sigma^2$? ::: For large $n$ it is roughly normal, with mean $\mu$ and variance $\sigma^2 / n$.

  - id: sample-mean
    tags: [limit-theorems]
    drill: |
      Parcels have a mean weight of <<mu>> g and a standard deviation of <<sd>> g. You weigh <<n>> independent parcels. You may type the standard normal cdf as `Phi(z)`.
    given:
      mu: [200, 250, 400, 500]
      root: [6, 7, 8, 10]
      spread: [2, 4, 6]
      score: [0.5, 1, 1.5, 2]
    let:
      n: root^2
      sd: spread * root
      cut: mu + score * spread
      error: sd / sqrt(n)
      z: (cut - mu) / error
    ask:
      - prompt: What is the standard deviation of their mean weight?
        answer: error
        unit: g
        mistakes:
          - name: n for √n
            value: sd / n
            say: The variance is divided by $n$, so the standard deviation by $\sqrt{n}$.
          - name: variance for σ
            value: error^2
            say: That is the variance of the mean.
      - prompt: About how probable is a mean above <<cut>> g?
        answer: 1 - normal_cdf(z)
        type: probability
        tolerance: 2%
        mistakes:
          - name: √n left out
            value: 1 - normal_cdf((cut - mu) / sd)
            say: That uses the spread of one parcel. A mean varies less.
          - name: wrong tail
            value: normal_cdf(z)
            say: That is the probability below <<cut>> g.
    hint: The mean is roughly normal, with the standard deviation $\sigma / \sqrt{n}$.
    solution: |
      **The standard error** is $<<sd>> / \sqrt{<<n>>} = <<error>>$.

      **Standardise:** $z = \frac{<<cut>> - <<mu>>}{<<error>>} = <<z>>$, and $1 - \Phi(<<z>>) = <<1 - normal_cdf(z)>>$
    plot:
      title: Density of the mean
      from: mu - 4 * error
      to: mu + 4 * error
      curves: {y: "normal_pdf(x, mu, error^2)"}
      shade: {region: x > cut, label: upper tail}
    example:
      given: {mu: 200, root: 10, spread: 2, score: 2}
      answers: [2, 0.02275]

  # Estimation

  - tags: [estimation]
    cards: |
      What is a maximum likelihood estimate? ::: The value of the parameter under which the observed data is most probable.
      Why may you maximise the log-likelihood in place of the likelihood? ::: The logarithm is increasing, so the maximum stays in the same place.

  - id: likelihood-of-a-rate
    tags: [estimation]
    drill: |
      The waiting times <<join(times, ", ")>> are independent, with the density $r e^{-rt}$.
    given:
      n: [3, 4, 5]
      drawn: {from: 1, to: 9, size: 5}
    let:
      times: first(drawn, n)
      total: sum(times)
    ask:
      - prompt: What is the log-likelihood, as a function of $r$?
        answer: n * ln(r) - total * r
        variables: [r]
        mistakes:
          - name: logarithm left out
            value: r^n * exp(-total * r)
            say: That is the likelihood. Take its logarithm.
          - name: one factor only
            value: ln(r) - total * r
            say: Each of the <<n>> times brings a factor $r$.
      - prompt: What is the maximum likelihood estimate of $r$?
        answer: n / total
        mistakes:
          - name: mean for rate
            value: total / n
            say: That is the mean time. The rate is its reciprocal.
    hint: Add $\ln r - rt$ over the times, and set the derivative to 0.
    solution: |
      **Add the log-densities:** $<<n>> \ln r - <<total>> r$

      **Set the derivative to 0:** $<<n>> / r - <<total>> = 0$, so $r = <<n / total>>$
    plot:
      title: Log-likelihood
      from: 0.2 * n / total
      to: 3 * n / total
      curves: {y: n * ln(x) - total * x}
      marks: {x: n / total, label: estimate, part: 2}
    example:
      given: {n: 3, drawn: [1, 2, 3, 4, 5]}
      answers: [3 ln(r) - 6r, 0.5]

  - tags: [estimation]
    cards: |
      When is an estimator unbiased? ::: When its expectation equals the parameter, whatever the parameter is.

  - id: fit-a-normal
    tags: [estimation]
    drill: |
      The values <<join(data, ", ")>> are independent draws from a normal distribution.
    given:
      n: [4, 5]
      drawn: {from: 1, to: 12, size: 5}
    let:
      data: first(drawn, n)
      centre: mean(data)
      squares: sum((data - centre)^2)
    require:
      - mod(sum(data), n) == 0
      - squares > 0
    ask:
      - prompt: What is the maximum likelihood estimate of the mean?
        answer: centre
        mistakes:
          - name: median for mean
            value: median(data)
            when: median(data) != centre
            say: That is the median. The normal likelihood peaks at the average.
          - name: not divided
            value: sum(data)
            say: That is the sum. Divide it by <<n>>.
      - prompt: What is the maximum likelihood estimate of the variance?
        answer: squares / n
        mistakes:
          - name: n − 1 for n
            value: squares / (n - 1)
            say: That is the unbiased estimate. Maximum likelihood divides by $n$.
          - name: σ for variance
            value: sqrt(squares / n)
            say: That is the standard deviation.
      - prompt: What is the unbiased estimate of the variance?
        answer: squares / (n - 1)
        mistakes:
          - name: n for n − 1
            value: squares / n
            say: That is too small on average. Divide by $n - 1$.
    hint: Both estimates of the variance start from the squared distances to the mean.
    solution: |
      **The mean** is $<<sum(data)>> / <<n>> = <<centre>>$.

      **The squared distances** to it add up to $<<join((data - centre)^2, " + ")>> = <<squares>>$.

      **Divide by $n$** for maximum likelihood: $<<squares>> / <<n>> = <<squares / n>>$

      **Divide by $n - 1$** for no bias: $<<squares>> / <<n - 1>> = <<squares / (n - 1)>>$
    example:
      given: {n: 4, drawn: [2, 4, 4, 10, 1]}
      answers: [5, 9, 12]

  - tags: [estimation]
    cards: |
      What does the MAP estimate maximise? ::: The posterior density, which is proportional to likelihood times prior.
      A coin's bias has the prior $\operatorname{Beta}(a, b)$. What is the posterior after $h$ heads and $t$ tails? ::: $\operatorname{Beta}(a + h, b + t)$
      What are the mean and the mode of $\operatorname{Beta}(a, b)$, for $a, b > 1$? ::: The mean is $\frac{a}{a + b}$ and the mode is $\frac{a - 1}{a + b - 2}$.

  - id: map-of-a-coin
    tags: [estimation]
    drill: |
      A coin shows <<heads>> heads in <<n>> tosses. Your prior for its probability of heads is $\operatorname{Beta}(<<a>>, <<b>>)$.
    given:
      n: [5, 8, 10, 12]
      heads: {from: 1, to: n - 1}
      a: {from: 2, to: 5}
      b: {from: 2, to: 5}
    let:
      after: "[a + heads, b + n - heads]"
      peak: (after[0] - 1) / (sum(after) - 2)
    ask:
      - prompt: The posterior is $\operatorname{Beta}(a, b)$. What is $(a, b)$?
        answer: after
        mistakes:
          - name: tosses for tails
            value: "[a + heads, b + n]"
            say: The second parameter gains the tails, not all the tosses.
          - name: prior left out
            value: "[heads, n - heads]"
            say: Those are the counts alone. Add the prior's parameters.
      - prompt: What is the MAP estimate?
        answer: peak
        type: probability
        mistakes:
          - name: prior left out
            value: heads / n
            say: That is the maximum likelihood estimate. The prior moves it.
          - name: mean for mode
            value: after[0] / sum(after)
            say: That is the posterior mean. The MAP estimate is the mode.
    hint: The density of $\operatorname{Beta}(a, b)$ is proportional to $p^{a - 1} (1 - p)^{b - 1}$.
    solution: |
      **Add the counts** to the prior: $\operatorname{Beta}(<<after[0]>>, <<after[1]>>)$

      **Take the mode:** $\frac{<<after[0]>> - 1}{<<sum(after)>> - 2} = <<peak>>$
    plot:
      title: Posterior, scaled to 1
      from: 0
      to: 1
      curves: {y: "(x / peak)^(after[0] - 1) * ((1 - x) / (1 - peak))^(after[1] - 1)"}
      marks: {x: peak, label: MAP, part: 2}
    example:
      given: {n: 10, heads: 7, a: 2, b: 2}
      answers: ["[9, 5]", 2/3]

  # Intervals and tests

  - tags: [inference]
    cards: |
      What does the 95% in a 95% confidence interval describe? ::: The method: over repeated samples, 95% of its intervals contain the true value.

  - id: confidence-interval
    tags: [inference]
    drill: |
      The mean of <<n>> independent readings is <<centre>>. Each reading is normal, with the known standard deviation <<sd>>. Use $z = 1.96$ for 95% confidence.
    given:
      centre: {from: 10, to: 30, step: 5}
      root: [3, 4, 5, 10]
      spread: [1, 2, 3]
      times: [2, 3, 4]
    let:
      n: root^2
      sd: spread * root
      margin: 1.96 * sd / root
    ask:
      - prompt: What is the margin of error, which is half the interval's width?
        answer: margin
        mistakes:
          - name: √n left out
            value: 1.96 * sd
            say: That is for one reading. Divide by $\sqrt{n}$.
          - name: n for √n
            value: 1.96 * sd / n
            say: Divide by $\sqrt{n}$, not by $n$.
          - name: quantile left out
            value: sd / root
            say: That is the standard error. Multiply it by 1.96.
      - prompt: What is the 95% confidence interval?
        answer: centre - margin < x < centre + margin
        mistakes:
          - name: margin halved
            value: centre - margin / 2 < x < centre + margin / 2
            say: The whole margin goes on each side.
      - prompt: How many readings in all would divide the interval's width by <<times>>?
        answer: n * times^2
        mistakes:
          - name: n for √n
            value: n * times
            say: The width falls with $\sqrt{n}$, so the factor is squared.
    hint: The standard error of a mean is $\sigma / \sqrt{n}$.
    solution: |
      **The margin** is $1.96 \times <<sd>> / \sqrt{<<n>>} = <<margin>>$, so the interval runs from $<<centre - margin>>$ to $<<centre + margin>>$.

      **The width falls with $\sqrt{n}$**, so you need $<<times>>^2 \times <<n>> = <<n * times^2>>$ readings.
    example:
      given: {centre: 20, root: 5, spread: 1, times: 2}
      answers: [1.96, 18.04 < x < 21.96, 100]

  - tags: [inference]
    cards: |
      What is a p-value? ::: The probability, if the null hypothesis is true, of a statistic at least as extreme as the one observed.
      What are errors of type I and type II? ::: Type I rejects a true null hypothesis. Type II keeps a false one.
      When does a test of a normal mean use the $t$ distribution? ::: When the standard deviation is estimated from the sample.

  - id: t-test
    tags: [inference]
    drill: |
      A sample of <<n>> values from a normal distribution has the mean <<centre>> and the sample standard deviation <<sd>>. Test the claim that the true mean is <<claim>>, two-sided at the 5% level.
    given:
      claim: [20, 50, 100]
      root: [3, 4, 5]
      spread: [1, 2, 4]
      gap: {from: -7, to: 7, without: 0}
    let:
      n: root^2
      sd: spread * root
      centre: claim + gap
      t: gap / spread
      critical: t_quantile(0.975, n - 1)
    require:
      - abs(t) <= 4
    ask:
      - prompt: What is the $t$ statistic?
        answer: t
        mistakes:
          - name: √n left out
            value: gap / sd
            say: Divide by the standard error, $s / \sqrt{n}$.
          - name: sign
            value: -t
            say: Subtract the claimed mean from the sample's.
      - prompt: How many degrees of freedom does it have?
        answer: n - 1
        mistakes:
          - name: n for n − 1
            value: n
            say: Estimating the mean uses one up.
      - prompt: The critical value is <<critical:.2f>>. Do you reject the claim?
        answer: abs(t) > critical
        mistakes:
          - name: comparison reversed
            value: abs(t) <= critical
            say: Reject when $|t|$ is larger than the critical value, on either side.
    hint: Measure the gap between the means in standard errors.
    solution: |
      **Divide the gap by the standard error:** $t = \frac{<<centre>> - <<claim>>}{<<sd>> / \sqrt{<<n>>}} = <<t>>$, with $n - 1 = <<n - 1>>$ degrees of freedom.

      **Compare** $|t|$ with <<critical:.2f>>: <<if(abs(t) > critical, "it is larger, so reject the claim", "it is smaller, so the data does not refute the claim")>>.
    example:
      given: {claim: 50, root: 4, spread: 2, gap: 5}
      answers: [2.5, 15, true]

  - tags: [inference]
    cards: |
      What is Pearson's $\chi^2$ statistic, for observed counts $O$ and expected counts $E$? ::: $\sum \frac{(O - E)^2}{E}$

  - id: chi-squared
    tags: [inference]
    drill: |
      A spinner with four sectors gives these counts. Test whether all four are equally likely, at the 5% level.

      <<table(["sector", "A", "B", "C", "D"], ["count", counts])>>
    given:
      each: [10, 20, 25]
      drawn: {from: -8, to: 8, size: 3}
    let:
      gaps: "[drawn[0], drawn[1], drawn[2], -sum(drawn)]"
      counts: each + gaps
      statistic: sum(gaps^2) / each
      critical: chi2_quantile(0.95, 3)
    require:
      - min(counts) > 0
      - statistic < 16
      - abs(statistic - critical) > 0.1
    ask:
      - prompt: What is the $\chi^2$ statistic?
        answer: statistic
        mistakes:
          - name: observed for expected
            value: sum(gaps^2 / counts)
            say: Divide by the expected count, not by the observed one.
          - name: not divided
            value: sum(gaps^2)
            say: Divide each square by the expected count, <<each>>.
      - prompt: How many degrees of freedom does it have?
        answer: len(counts) - 1
        mistakes:
          - name: n for n − 1
            value: len(counts)
            say: The total is fixed, so the last count follows from the others.
      - prompt: The critical value is <<critical:.2f>>. Do you reject the claim that the spinner is fair?
        answer: statistic > critical
        mistakes:
          - name: comparison reversed
            value: statistic <= critical
            say: A large statistic means a poor fit. Reject when it passes the critical value.
    hint: A fair spinner expects a quarter of the total in each sector.
    solution: |
      **Each sector expects** $<<4 * each>> / 4 = <<each>>$, so $\chi^2 = \frac{<<join(gaps^2, " + ")>>}{<<each>>} = <<statistic>>$, with $4 - 1 = 3$ degrees of freedom.

      **Compare** it with <<critical:.2f>>: <<if(statistic > critical, "it is larger, so reject fairness", "it is smaller, so the data does not refute fairness")>>.
    example:
      given: {each: 20, drawn: [5, -3, 2]}
      answers: [2.7, 3, false]

  # Markov chains

  - tags: [markov-chains]
    cards: |
      What is the Markov property? ::: Given the present state, the next state is independent of all earlier ones.
      A chain's transition matrix $P$ has a row for each current state. What makes a distribution $\pi$ stationary? ::: $\pi P = \pi$. One more step does not change it.

  - id: two-state-chain
    tags: [markov-chains]
    drill: |
      A dry day is followed by a wet one with probability <<a>>, and a wet day by a dry one with probability <<b>>. Today is dry.
    given:
      a: {from: 0.1, to: 0.9, step: 0.1}
      b: {from: 0.1, to: 0.9, step: 0.1}
    let:
      P: "[[1 - a, a], [b, 1 - b]]"
      later: (P @ P)[0][1]
    ask:
      - prompt: Give the transition matrix, with a row for each current state and dry first.
        answer: P
        mistakes:
          - name: transposed
            value: transpose(P)
            say: That has a column for each current state. Each row must add up to 1.
      - prompt: What is the probability that the day after tomorrow is wet?
        answer: later
        type: probability
        mistakes:
          - name: one path only
            value: (1 - a) * a
            say: That is only dry, then wet. Tomorrow may be wet too.
          - name: entry squared
            value: a^2
            say: Two steps take the square of the matrix, not of its entry.
      - prompt: In the long run, what share of days is wet?
        answer: a / (a + b)
        type: probability
        mistakes:
          - name: states swapped
            value: b / (a + b)
            say: That is the share of dry days.
    hint: In the long run, changes from dry to wet are as common as changes back.
    solution: |
      $$P = <<P>>$$
      **Add both paths**, through a dry and a wet tomorrow:
      $<<1 - a>> \times <<a>> + <<a>> \times <<1 - b>> = <<later>>$

      **Balance the changes:** $<<a>> (1 - w) = <<b>> w$, so $w = <<a / (a + b)>>$
    example:
      given: {a: 0.2, b: 0.6}
      answers: ["[[0.8, 0.2], [0.6, 0.4]]", 0.24, 0.25]
