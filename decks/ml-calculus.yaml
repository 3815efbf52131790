id: ml-calculus
title: Calculus for machine learning
description: From derivatives to backpropagation, losses and learning steps, all worked by hand.

# New cards come in this order, so each relies only on those above it.
cards:

  # Derivatives

  - tags: [derivatives]
    cards: |
      What is the derivative of $x^n$? ::: $n x^{n - 1}$

  - id: tangent
    tags: [derivatives]
    drill: |
      Let $f(x) = <<f>>$.
    given:
      a: {from: -2, to: 3, without: 0}
      b: {from: -4, to: 4, without: 0}
      c: {from: -5, to: 5, without: 0}
      p: [-2, -1, 1, 2]
    let:
      f: a * x^3 + b * x^2 + c
      slope: 3 * a * p^2 + 2 * b * p
      height: at(f, x, p)
      line: slope * x + (height - slope * p)
    ask:
      - prompt: What is $f'(x)$?
        answer: diff(f, x)
        variables: {x: real}
        mistakes:
          - name: constant kept
            value: diff(f, x) + c
            say: The derivative of a constant is 0.
          - name: power rule
            value: a * x^2 + b * x
            say: Each term is also multiplied by its old power.
      - prompt: What is the equation of the tangent at $x = <<p>>$?
        answer: y = line
        variables: {x: real, y: real}
        mistakes:
          - name: height for intercept
            value: y = slope * x + height
            say: $f(<<p>>)$ is the height at $x = <<p>>$, not at 0.
          - name: height left out
            value: y = slope * (x - p)
            say: The tangent must pass through the point. Add $f(<<p>>)$.
    hint: The tangent at $p$ is $y = f(p) + f'(p)(x - p)$.
    solution: |
      **Term by term:** $f'(x) = <<diff(f, x)>>$

      **At the point**, the height is $<<height>>$ and the slope is $<<slope>>$:
      $y = <<height>> + <<slope>>(x - <<p>>) = <<line>>$
    plot:
      from: p - 1.5
      to: p + 1.5
      curves:
        - {y: f, label: f}
        - {y: line, label: tangent}
    example:
      given: {a: 1, b: 2, c: 1, p: 1}
      answers: [3x^2 + 4x, y = 7x - 3]

  - tags: [derivatives]
    cards: |
      State the product rule. ::: $(fg)' = f'g + fg'$
      State the chain rule. ::: The derivative of $f(g(x))$ is $f'(g(x)) \, g'(x)$.

  - id: product-rule
    tags: [derivatives]
    drill: |
      Let $f(x) = <<a>>x^{<<n>>} e^{<<k>>x}$.
    given:
      a: {from: 1, to: 5}
      n: [2, 3, 4]
      k: [-4, -3, -2, 2, 3]
    let:
      u: a * x^n
      v: exp(k * x)
    ask:
      - prompt: What is $f'(x)$?
        answer: (diff(u, x) + k * u) * v
        variables: [x]
        mistakes:
          - name: derivatives multiplied
            value: diff(u, x) * k * v
            say: The derivative of a product is not the product of the derivatives.
          - name: inner derivative left out
            value: (diff(u, x) + u) * v
            say: The exponent's derivative, $<<k>>$, is a factor too.
      - prompt: Apart from 0, where is $f'(x) = 0$?
        answer: -n / k
        mistakes:
          - name: sign
            value: n / k
            say: Check the sign when you solve $<<n>> + <<k>>x = 0$.
    hint: Differentiate one factor at a time, and add.
    solution: |
      **By the product rule:** $f'(x) = <<diff(u, x)>> e^{<<k>>x} + <<a * k>>x^{<<n>>} e^{<<k>>x}$

      **Take out the common factor**, which is 0 only at 0. That leaves $<<n>> + <<k>>x = 0$, so $x = <<-n / k:fraction>>$.
    example:
      given: {a: 1, n: 2, k: -2}
      answers: [(2x - 2x^2) exp(-2x), 1]

  - id: chain-rule
    tags: [derivatives]
    drill: |
      Let $g(x) = <<g>>$.
    given:
      a: {from: 1, to: 6}
      b: {from: 1, to: 9}
      n: [3, 4, 5]
    let:
      g: a * x^2 + b
      inner: 2 * a * x
    ask:
      - prompt: Differentiate $g(x)^{<<n>>}$.
        answer: n * inner * g^(n - 1)
        variables: [x]
        mistakes:
          - name: inner derivative left out
            value: n * g^(n - 1)
            say: Multiply by the derivative of the inside too.
          - name: power rule
            value: n * inner * g^n
            say: The power also falls by one.
      - prompt: Differentiate $\ln g(x)$.
        answer: inner / g
        variables: [x]
        mistakes:
          - name: inner derivative left out
            value: 1 / g
            say: Multiply by the derivative of the inside too.
          - name: inside replaced
            value: 1 / inner
            say: The outer derivative is taken at $g(x)$, not at $g'(x)$.
    hint: Differentiate the outside, leave the inside alone, and multiply by $g'(x)$.
    solution: |
      The inside has the derivative $g'(x) = <<inner>>$.

      **The power:** $<<n>> g^{<<n - 1>>} g' = <<2 * a * n>>x (<<g>>)^{<<n - 1>>}$

      **The logarithm:** $g' / g = \frac{<<inner>>}{<<g>>}$
    example:
      given: {a: 3, b: 1, n: 3}
      answers: [18x (3x^2 + 1)^2, 6x / (3x^2 + 1)]

  - tags: [derivatives]
    cards: |
      What is the derivative of the sigmoid, $\sigma(z) = \frac{1}{1 + e^{-z}}$, in terms of itself? ::: $\sigma(z) (1 - \sigma(z))$

  - id: sigmoid-slope
    tags: [derivatives]
    drill: |
      Let $f(x) = \sigma(<<w>>x + <<b>>)$, where $\sigma(z) = \frac{1}{1 + e^{-z}}$.
    given:
      w: [-5, -4, -3, -2, 2, 3, 4, 5]
      b: {from: -4, to: 4, without: 0}
      s: [0.1, 0.2, 0.3, 0.6, 0.8, 0.9]
    let:
      f: sigmoid(w * x + b)
    ask:
      - prompt: What is $f'(x)$, in terms of $x$? Type $\sigma(z)$ as `sigmoid(z)`.
        answer: w * f * (1 - f)
        variables: {x: [-1, 1]}
        mistakes:
          - name: inner derivative left out
            value: f * (1 - f)
            say: Multiply by the derivative of the inside, $<<w>>$.
          - name: sign
            value: -w * f * (1 - f)
            say: "Two minus signs cancel: that of the reciprocal, and that of $e^{-z}$."
      - prompt: What is the slope where $f(x) = <<s>>$?
        answer: w * s * (1 - s)
        mistakes:
          - name: inner derivative left out
            value: s * (1 - s)
            say: Multiply by the derivative of the inside, $<<w>>$.
          - name: output for input
            value: w * sigmoid(s) * (1 - sigmoid(s))
            say: $<<s>>$ is the sigmoid's output already. Do not apply it again.
    hint: Use $\sigma' = \sigma (1 - \sigma)$ and the chain rule.
    solution: |
      **By the chain rule:** $f'(x) = <<w>> f(x) (1 - f(x))$

      **Put in the output:** $<<w>> \times <<s>> \times <<1 - s>> = <<w * s * (1 - s)>>$
    plot:
      from: -b / w - 3
      to: -b / w + 3
      curves:
        - {y: f, label: f}
        - {y: w * f * (1 - f), label: its slope}
    example:
      given: {w: 2, b: 1, s: 0.8}
      answers: [2 exp(-2x - 1) / (1 + exp(-2x - 1))^2, 0.32]

  # Integrals

  - tags: [integrals]
    cards: |
      $F$ is an antiderivative of $f$. What is $\int_a^b f(x) \, dx$? ::: $F(b) - F(a)$

  - id: area-under-a-curve
    tags: [integrals]
    drill: |
      Let $f(x) = <<f>>$.
    given:
      a: [3, 6, 9]
      b: {from: -6, to: 6, step: 2, without: 0}
      c: {from: 1, to: 5}
      low: [-1, 1, 2]
      high: {from: low + 1, to: 3}
    let:
      f: a * x^2 + b * x + c
      F: a / 3 * x^3 + b / 2 * x^2 + c * x
      area: at(F, x, high) - at(F, x, low)
    ask:
      - prompt: Give an antiderivative of $f$.
        answer: F
        variables: {x: real}
        up_to: constant
        mistakes:
          - name: differentiated
            value: diff(f, x)
            say: That is the derivative.
          - name: power rule
            value: a * x^3 + b * x^2 + c * x
            say: Each term is also divided by its new power.
      - prompt: What is the integral of $f$ from $<<low>>$ to $<<high>>$?
        answer: area
        mistakes:
          - name: lower end left out
            value: at(F, x, high)
            say: Subtract the antiderivative at the lower end.
          - name: sign
            value: -area
            say: Take the upper end minus the lower.
    hint: Raise each power by one, and divide by the new power.
    solution: |
      $F(x) = <<F>>$

      $F(<<high>>) - F(<<low>>) = <<at(F, x, high)>> - <<at(F, x, low)>> = <<area>>$
    plot:
      from: low - 1
      to: high + 1
      curves: {y: f}
      shade: {region: low < x < high, label: range of the integral}
    example:
      given: {a: 3, b: 2, c: 1, low: 1, high: 2}
      answers: [x^3 + x^2 + x, 11]

  - tags: [integrals]
    cards: |
      State the rule of integration by parts. ::: $\int u v' \, dx = uv - \int u' v \, dx$

  - id: by-parts
    tags: [integrals]
    drill: |
      Let $f(x) = (<<u>>) e^{-<<k>>x}$.
    given:
      a: {from: 1, to: 6}
      b: {from: 1, to: 5}
      k: [2, 3, 4, 5]
    let:
      u: a * x + b
      decay: exp(-k * x)
      F: -(u / k + a / k^2) * decay
      area: b / k + a / k^2
    ask:
      - prompt: Give an antiderivative of $f$.
        answer: F
        variables: {x: [0, 1]}  # further out, F is too small to tell from its constant
        up_to: constant
        mistakes:
          - name: sign
            value: -(u / k - a / k^2) * decay
            say: Check the second term's sign. The rule has a minus, and so has each integral of the exponential.
          - name: second term left out
            value: -u / k * decay
            say: That is only $uv$. Subtract the integral of $u'v$.
          - name: divided once
            value: -(u / k + a / k) * decay
            say: The second term is integrated twice, so it is divided by $<<k>>^2$.
      - prompt: What is the integral of $f$ from 0 to $\infty$?
        answer: area
        mistakes:
          - name: sign
            value: -area
            say: The function is positive. The value at 0 is subtracted.
    hint: Differentiate the bracket, and integrate the exponential.
    solution: |
      **Take** $u = <<u>>$ and $v = -e^{-<<k>>x} / <<k>>$:
      $F(x) = -\frac{<<u>>}{<<k>>} e^{-<<k>>x} - \frac{<<a>>}{<<k^2>>} e^{-<<k>>x}$

      **$F$ tends to 0**, so the integral is $-F(0) = <<area:fraction>>$.
    example:
      given: {a: 4, b: 2, k: 2}
      answers: [-(2x + 2) exp(-2x), 2]

  # Gradients, Jacobians and Hessians

  - tags: [gradients]
    cards: |
      What is the gradient of $f$, and where does it point? ::: The vector of its partial derivatives. It points where $f$ rises fastest.
      What is the slope of $f$ along a unit vector $u$? ::: $\nabla f \cdot u$

  - id: gradient
    tags: [gradients]
    drill: |
      Let $f(x, y) = <<f>>$.
    given:
      a: {from: 1, to: 4}
      b: {from: -4, to: 4, without: 0}
      p: {from: -2, to: 3, without: 0, size: 2}
      v: [[3, 4], [4, 3], [3, -4], [-4, 3]]
    let:
      f: a * x^2 * y + b * y^2
      g: diff(f, [x, y])
      there: at(at(g, x, p[0]), y, p[1])
    ask:
      - prompt: What is $\nabla f$?
        answer: g
        variables: {x: real, y: real}
        mistakes:
          - name: mixed term left out
            value: "[g[0], 2 * b * y]"
            say: The first term depends on $y$ too.
          - name: order reversed
            value: "[g[1], g[0]]"
            say: Give the derivative with respect to $x$ first.
      - prompt: At $<<p>>$, what is the slope in the direction of $<<v>>$?
        answer: dot(there, v) / 5
        mistakes:
          - name: not normalised
            value: dot(there, v)
            say: Scale the direction to length 1 first.
          - name: steepest slope
            value: norm(there)
            say: That is the slope along the gradient itself.
    hint: For each partial derivative, hold the other variable fixed.
    solution: |
      $\nabla f = <<g>>$, which is $<<there>>$ at the point.

      **Take the dot product** with the unit vector: $<<there>> \cdot <<v / 5>> = <<dot(there, v) / 5>>$
    example:
      given: {a: 1, b: 1, p: [1, 2], v: [3, 4]}
      answers: ["[2x y, x^2 + 2y]", 6.4]

  - tags: [gradients]
    cards: |
      What is the gradient of $x^\top A x$? ::: $(A + A^\top) x$, which is $2Ax$ when $A$ is symmetric.

  - id: quadratic-gradient
    tags: [gradients]
    drill: |
      Let $f(x) = x^\top A x + b^\top x$, where
      $$A = <<A>> \qquad b = <<b:column>>$$
    given:
      A: {from: -2, to: 4, size: [2, 2]}
      b: {from: -3, to: 3, without: 0, size: 2}
      p: {from: -2, to: 3, without: 0, size: 2}
    let:
      H: A + transpose(A)
    ask:
      - prompt: What is $\nabla f$ at $<<p>>$?
        answer: H @ p + b
        mistakes:
          - name: taken as symmetric
            value: 2 * A @ p + b
            say: $2Ax$ suits a symmetric matrix. This one needs $(A + A^\top) x$.
          - name: factor of 2
            value: A @ p + b
            say: The vector $x$ occurs twice in $x^\top A x$, and each gives a term.
          - name: linear term left out
            value: H @ p
            say: The term $b^\top x$ adds $b$.
    hint: "Use the product rule: $x$ stands on both sides of $A$."
    solution: |
      $$A + A^\top = <<H>>$$
      $\nabla f = (A + A^\top) x + b = <<H @ p>> + <<b>> = <<H @ p + b>>$
    example:
      given: {A: [[1, 2], [0, 3]], b: [1, -1], p: [1, 1]}
      answers: ["[5, 7]"]

  - tags: [gradients]
    cards: |
      What is entry $(i, j)$ of the Jacobian of $f$? ::: $\frac{\partial f_i}{\partial x_j}$. It has a row for each output and a column for each input.
      What is the Jacobian of $f(g(x))$? ::: The product $J_f J_g$, with $J_f$ taken at $g(x)$.

  - id: jacobian
    tags: [gradients]
    drill: |
      Let $f(x, y) = <<f>>$.
    given:
      a: {from: 1, to: 4}
      b: {from: -4, to: 4, without: 0}
      c: {from: 2, to: 5}
      p: {from: -2, to: 3, without: 0, size: 2}
    let:
      f: "[a * x^2 + b * y, c * x * y]"
      J: "[diff(f[0], [x, y]), diff(f[1], [x, y])]"
      there: at(at(J, x, p[0]), y, p[1])
    ask:
      - prompt: What is the Jacobian, with a row for each output?
        answer: J
        variables: {x: real, y: real}
        mistakes:
          - name: transposed
            value: transpose(J)
            say: That has a column for each output.
          - name: variables swapped
            value: "[J[0], [c * x, c * y]]"
            say: The derivative of $xy$ with respect to $x$ is $y$.
      - prompt: By what factor does $f$ multiply small areas near $<<p>>$?
        answer: abs(det(there))
        mistakes:
          - name: signed area
            value: det(there)
            when: det(there) < 0
            say: Take the absolute value. The sign only tells whether $f$ mirrors.
          - name: products added
            value: abs(there[0][0] * there[1][1] + there[0][1] * there[1][0])
            say: In a determinant, the second product is subtracted.
    hint: Each row is the gradient of one output.
    solution: |
      $$J = <<J>>$$
      **At the point**, take the determinant:
      $$\det <<there>> = <<det(there)>>$$
      So areas are multiplied by <<abs(det(there))>>.
    example:
      given: {a: 1, b: 1, c: 2, p: [2, 1]}
      answers: ["[[2x, 1], [2y, 2x]]", 14]

  - tags: [gradients]
    cards: |
      What is the Hessian of $f$? ::: The matrix of its second partial derivatives.
      At a point where the gradient is 0, what does the Hessian tell you? ::: Positive definite means a local minimum, negative definite a local maximum, and indefinite a saddle.

  - id: critical-point
    tags: [gradients]
    drill: |
      Let $f(x, y) = <<f>>$.
    given:
      side: [1, 1, -1]
      sizes: {from: 1, to: 3, size: 2}
      b: {from: -5, to: 5, without: 0}
      p: {from: -2, to: 2, without: 0, size: 2}
    let:
      a: side * sizes[0]
      c: side * sizes[1]
      H: "[[2 * a, b], [b, 2 * c]]"
      linear: -(H @ p)
      f: a * x^2 + b * x * y + c * y^2 + linear[0] * x + linear[1] * y
      by_sign: if(side > 0, "minimum", "maximum")
      kind: if(det(H) < 0, "saddle", by_sign)
    require:
      - det(H) != 0
    ask:
      - prompt: What is $\nabla f$?
        answer: diff(f, [x, y])
        variables: {x: real, y: real}
        mistakes:
          - name: cross term left out
            value: diff(f - b * x * y, [x, y])
            say: The term in $xy$ belongs to both partial derivatives.
      - prompt: At which point is the gradient 0?
        answer: p
        mistakes:
          - name: sign
            value: -p
            say: The constants change sign when they move to the other side.
      - prompt: What is the Hessian?
        answer: H
        mistakes:
          - name: factor of 2
            value: "[[a, b], [b, c]]"
            say: The second derivative of $x^2$ is 2.
          - name: quadratic form for Hessian
            value: H / 2
            say: That is the matrix of the quadratic form. The Hessian is twice that.
      - prompt: Which kind of critical point does $f$ have?
        answer: <<kind>>
        options: [minimum, maximum, saddle]
        mistakes:
          - name: diagonal only
            value: <<by_sign>>
            when: det(H) < 0
            say: The diagonal does not decide it. The determinant is negative.
          - name: signs of entries
            value: saddle
            when: det(H) > 0
            say: The determinant is positive, so $f$ curves the same way in all directions.
    hint: Set both partial derivatives to 0. Then look at the Hessian's determinant.
    solution: |
      **Set the gradient to 0:** $<<diff(f, x)>> = 0$ and $<<diff(f, y)>> = 0$ give $<<p>>$.
      $$H = <<H>>$$
      $\det H = <<det(H)>>$, so the eigenvalues have <<if(det(H) < 0, "opposite signs", "the same sign, that of the diagonal")>>: it is a <<kind>>.
    example:
      given: {side: 1, sizes: [1, 1], b: 1, p: [1, 2]}
      answers: ["[2x + y - 4, x + 2y - 5]", "[1, 2]", "[[2, 1], [1, 2]]", minimum]

  # Optimisation

  - tags: [optimisation]
    cards: |
      What holds at a maximum of $f$ subject to $g = c$, where $\nabla g \ne 0$? ::: $\nabla f = \lambda \nabla g$ for some number $\lambda$, the Lagrange multiplier.
      What does the Lagrange multiplier in $\nabla f = \lambda \nabla g$ measure? ::: How fast the best value of $f$ grows with $c$, in the constraint $g = c$.

  - id: lagrange
    tags: [optimisation]
    drill: |
      Maximise $f = xy$ subject to $g = <<a>>x + <<b>>y = <<c>>$.
    given:
      a: {from: 1, to: 6}
      b: {from: 1, to: 6}
      m: {from: 1, to: 4}
    let:
      c: 2 * a * b * m
      best: "[b * m, a * m]"
    ask:
      - prompt: At which $(x, y)$ is the maximum?
        answer: best
        mistakes:
          - name: variables swapped
            value: "[a * m, b * m]"
            say: The derivative of $xy$ with respect to $x$ is $y$, so it is $y$ that equals $<<a>>\lambda$.
          - name: taken as equal
            value: "[1, 1] * c / (a + b)"
            say: Equal values are best only when both cost the same.
      - prompt: What is $\lambda$ in $\nabla f = \lambda \nabla g$?
        answer: m
        mistakes:
          - name: sign
            value: -m
            say: That is for $\nabla f + \lambda \nabla g = 0$.
          - name: factor of 2
            value: 2 * m
            say: Both terms of the constraint contribute $<<a * b>>\lambda$.
    hint: Write $x$ and $y$ in terms of $\lambda$, and put them into the constraint.
    solution: |
      **Match the gradients:** $y = <<a>>\lambda$ and $x = <<b>>\lambda$

      **Use the constraint:** $<<2 * a * b>>\lambda = <<c>>$, so $\lambda = <<m>>$ and $(x, y) = <<best>>$.
    plot:
      title: f along the constraint
      from: 0
      to: c / a
      curves: {y: x * (c - a * x) / b}
      marks: {x: "best[0]", label: maximum}
    example:
      given: {a: 1, b: 2, m: 3}
      answers: ["[6, 3]", 3]

  - tags: [optimisation]
    cards: |
      What is one step of gradient descent on $f$, with the learning rate $\eta$? ::: $x \leftarrow x - \eta \nabla f(x)$
      What is special about a local minimum of a convex function? ::: It is a global minimum too.

  - id: gradient-descent
    tags: [optimisation]
    drill: |
      Minimise $f(x) = <<a>>(x - <<m>>)^2$ by gradient descent. Start at $x_0 = <<start>>$, with the learning rate <<rate>>.
    given:
      a: [1, 2, 3, 4]
      m: {from: -3, to: 4, without: 0}
      start: {from: -4, to: 6}
      rate: [0.05, 0.1, 0.2]
    let:
      slope: 2 * a * (x - m)
      step: x - rate * slope
      x1: at(step, x, start)
      x2: at(step, x, x1)
    require:
      - abs(start - m) >= 2
      - a * rate < 0.45
    ask:
      - prompt: What is $x_1$?
        answer: x1
        mistakes:
          - name: sign
            value: 2 * start - x1
            say: That goes uphill. Subtract the gradient.
          - name: factor of 2
            value: (start + x1) / 2
            say: The derivative of a square has a factor 2.
      - prompt: What is $x_2$?
        answer: x2
        mistakes:
          - name: old gradient
            value: 2 * x1 - start
            say: You used the first gradient again. Take it at the new point.
      - prompt: Above which learning rate do the steps diverge?
        answer: 1 / a
        mistakes:
          - name: factor of 2
            value: 1 / (2 * a)
            say: That rate reaches the minimum in one step. Larger ones overshoot, but converge up to twice that.
    hint: Each step multiplies the distance to the minimum by the same factor.
    solution: |
      $f'(x) = <<2 * a>>(x - <<m>>)$, so
      $x_1 = <<start>> - <<rate>> \times <<at(slope, x, start)>> = <<x1>>$
      $x_2 = <<x1>> - <<rate>> \times <<at(slope, x, x1)>> = <<x2>>$

      **The distance** to $<<m>>$ is multiplied by $1 - <<2 * a>>\eta$, which falls below $-1$ when $\eta > <<1 / a:fraction>>$.
    plot:
      from: m - abs(start - m) - 1
      to: m + abs(start - m) + 1
      curves: {y: a * (x - m)^2, label: f}
      points: {x: "[start, x1, x2]", y: "a * ([start, x1, x2] - m)^2", label: steps}
    example:
      given: {a: 1, m: 1, start: 6, rate: 0.1}
      answers: [5, 4.2, 1]

  - tags: [optimisation]
    cards: |
      What is one step of Newton's method for minimising a function of one variable? ::: $x \leftarrow x - \frac{f'(x)}{f''(x)}$

  - id: newton-step
    tags: [optimisation]
    drill: |
      Minimise $f(x) = x^4 + <<b>>x^2 - <<c>>x$ by Newton's method, from $x_0 = <<start>>$.
    given:
      b: {from: 1, to: 6}
      c: {from: 1, to: 12}
      start: [-1, 1, 2]
    let:
      f: x^4 + b * x^2 - c * x
      slope: at(diff(f, x), x, start)
      curvature: at(diff(diff(f, x), x), x, start)
      x1: start - slope / curvature
    require:
      - slope != 0
    ask:
      - prompt: What is $x_1$?
        answer: x1
        mistakes:
          - name: root for minimum
            value: start - at(f, x, start) / slope
            say: That step seeks a zero of $f$. A minimum is a zero of $f'$.
          - name: sign
            value: start + slope / curvature
            say: That goes uphill. Subtract the step.
          - name: curvature left out
            value: start - slope
            say: Divide the slope by the second derivative.
    hint: Step to the lowest point of the parabola that matches $f$ at $x_0$.
    solution: |
      $f'(x) = <<diff(f, x)>>$ and $f''(x) = 12x^2 + <<2 * b>>$, so
      $x_1 = <<start>> - \frac{<<slope>>}{<<curvature>>} = <<x1>>$
    plot:
      from: min(start, x1) - 0.5
      to: max(start, x1) + 0.5
      curves:
        - {y: f, label: f}
        - {y: "at(f, x, start) + slope * (x - start) + curvature / 2 * (x - start)^2", label: parabola}
      marks: {x: x1, label: next point, part: 1}
    example:
      given: {b: 2, c: 4, start: 1}
      answers: [0.75]

  # Backpropagation

  - tags: [backpropagation]
    cards: |
      What does backpropagation compute, and how? ::: The gradient of the loss with respect to every weight. It applies the chain rule from the output back to the input.
      What is the derivative of $\operatorname{ReLU}(z) = \max(0, z)$? ::: 1 for $z > 0$, and 0 for $z < 0$.

  - id: backward-pass
    tags: [backpropagation]
    drill: |
      A network computes $h = \operatorname{ReLU}(Wx)$ and $\hat{y} = v \cdot h$. Its loss is $L = \frac{1}{2} (\hat{y} - y)^2$, with $y = <<target>>$.
      $$W = <<W>> \qquad x = <<input:column>> \qquad v = <<v:column>>$$
    given:
      W: {from: -2, to: 2, size: [2, 2]}
      input: {of: [-1, 1, 2, 3], size: 2, distinct: true}
      v: {of: [-2, -1, 2, 3], size: 2}
      target: {from: -2, to: 5}
    let:
      z: W @ input
      active: if(z > 0, 1, 0)
      h: z * active
      output: dot(v, h)
      error: output - target
      back: error * v * active
    require:
      - prod(z) < 0
      - 1 < abs(error) <= 6
    ask:
      - prompt: What is $\hat{y}$?
        answer: output
        mistakes:
          - name: ReLU left out
            value: dot(v, z)
            say: The ReLU sets the negative entry to 0.
      - prompt: What is the gradient of $L$ with respect to $v$?
        answer: error * h
        mistakes:
          - name: sign
            value: -error * h
            say: The loss grows with $\hat{y} - y$, not with $y - \hat{y}$.
          - name: loss left out
            value: h
            say: That is the gradient of $\hat{y}$. Multiply it by $\hat{y} - y$.
      - prompt: What is the gradient of $L$ with respect to $W$, in the shape of $W$?
        answer: outer(back, input)
        mistakes:
          - name: ReLU left out
            value: outer(error * v, input)
            say: A unit that is off passes no gradient back.
          - name: transposed
            value: outer(input, back)
            say: Each row belongs to one hidden unit, as in $W$.
          - name: weights left out
            value: outer(error * active, input)
            say: On its way back, the error is multiplied by $v$.
    hint: Go forward first, and note which hidden unit is off.
    solution: |
      **Forward:** $Wx = <<z>>$, $h = <<h>>$ and $\hat{y} = <<output>>$.

      **Back to $v$:** the error is $\hat{y} - y = <<error>>$, and times $h$ it is $<<error * h>>$.

      **Back through the ReLU:** the error times $v$, with 0 for the unit that is off, is $<<back>>$. Times $x^\top$, that gives
      $$<<outer(back, input)>>$$
    example:
      given: {W: [[1, 1], [1, -2]], input: [1, 2], v: [2, -1], target: 4}
      answers: [6, "[6, 0]", "[[4, 8], [0, 0]]"]

  - tags: [backpropagation]
    cards: |
      Logistic regression predicts $p = \sigma(w \cdot x)$ for the label $y$, 0 or 1. What is the gradient of its cross-entropy loss with respect to $w$? ::: $(p - y) x$

  - id: logistic-step
    tags: [backpropagation]
    drill: |
      Logistic regression predicts $p = \sigma(w \cdot x + b)$, with $w = <<w>>$ and some fixed $b$. For $x = <<input>>$ that gives $p = <<p>>$, but the label is $y = <<label>>$. The loss is the cross-entropy, in nats.
    given:
      w: {from: -2, to: 2, size: 2}
      input: {from: -3, to: 4, without: 0, size: 2}
      wrong_by: [0.6, 0.7, 0.8, 0.9]
      label: [0, 1]
      rate: [0.1, 0.5]
    let:
      p: abs(label - wrong_by)
      gradient: (p - label) * input
    ask:
      - prompt: What is the loss?
        answer: -ln(1 - wrong_by)
        mistakes:
          - name: other class
            value: -ln(wrong_by)
            say: Use the probability of the true label, <<1 - wrong_by>>.
          - name: log for ln
            value: -log10(1 - wrong_by)
            say: You took the logarithm to base 10. Use $\ln$.
          - name: sign
            value: ln(1 - wrong_by)
            say: The loss is minus the logarithm.
      - prompt: What is $w$ after one step of gradient descent, with the learning rate <<rate>>?
        answer: w - rate * gradient
        mistakes:
          - name: sign
            value: w + rate * gradient
            say: That goes uphill. Subtract $(p - y) x$, times the rate.
          - name: squared error
            value: w - rate * gradient * p * (1 - p)
            say: With cross-entropy, the sigmoid's derivative cancels.
    hint: The gradient is the error, $p - y$, times the input.
    solution: |
      **The true label** has the probability <<1 - wrong_by>>, so the loss is $-\ln <<1 - wrong_by>> = <<-ln(1 - wrong_by)>>$.

      **The gradient** is $(p - y) x = <<gradient>>$. Subtract <<rate>> times that: $<<w - rate * gradient>>$
    example:
      given: {w: [1, 0], input: [2, -1], wrong_by: 0.8, label: 1, rate: 0.5}
      answers: [1.609, "[1.8, -0.4]"]

  # Softmax, entropy and divergence

  - tags: [information]
    cards: |
      What is entry $i$ of the softmax of the logits $z$? ::: $\frac{e^{z_i}}{\sum_j e^{z_j}}$
      What happens to a softmax when you add the same number to every logit? ::: Nothing. Subtracting the largest logit is the usual guard against overflow.

  - id: softmax
    tags: [information]
    drill: |
      A classifier's logits are $z = (\ln <<weights[0]>>, \ln <<weights[1]>>, \ln <<weights[2]>>)$. The true class is number <<label>>, counting from 1.
    given:
      weights: {from: 2, to: 12, size: 3, distinct: true}
      label: [1, 2, 3]
    let:
      p: weights / sum(weights)
      truth: if(range(1, 3) == label, 1, 0)
      loss: -ln(dot(p, truth))
    require:
      - mod(sum(weights), 5) == 0
    ask:
      - prompt: What is the softmax?
        answer: p
        mistakes:
          - name: exponential left out
            value: ln(weights) / sum(ln(weights))
            say: Take the exponential of each logit before you normalise.
          - name: not normalised
            value: weights
            say: Divide by the sum, so that they add up to 1.
      - prompt: What is the cross-entropy loss, in nats?
        answer: loss
        mistakes:
          - name: log for ln
            value: loss / ln(10)
            say: You took the logarithm to base 10. Use $\ln$.
          - name: all classes counted
            value: -sum(ln(p))
            say: Only the true class's probability counts.
          - name: sign
            value: -loss
            say: The loss is minus the logarithm.
      - prompt: What is the gradient of the loss with respect to $z$?
        answer: p - truth
        mistakes:
          - name: sign
            value: truth - p
            say: Raising the true logit lowers the loss, so its entry is negative.
          - name: true class only
            value: (p - 1) * truth
            say: The other logits matter too, through the sum.
    hint: $e^{\ln a} = a$. The gradient is the prediction minus the one-hot label.
    solution: |
      **The exponentials** are $<<weights>>$, with the sum <<sum(weights)>>, so $p = <<p:fraction>>$.

      **The loss** is $-\ln p_{<<label>>} = <<loss>>$.

      **The gradient** is $p - <<truth>> = <<p - truth:fraction>>$.
    example:
      given: {weights: [2, 3, 5], label: 3}
      answers: ["[0.2, 0.3, 0.5]", 0.6931, "[0.2, 0.3, -0.5]"]

  - tags: [information]
    cards: |
      What is the entropy of a distribution $p$, in bits? ::: $H(p) = -\sum_i p_i \log_2 p_i$
      Which distribution on $n$ outcomes has the most entropy, and how much? ::: The uniform one, with $\log_2 n$ bits.

  - id: entropy
    tags: [information]
    drill: |
      A source's symbols have the probabilities $<<p:fraction>>$.
    given:
      lengths: [[1, 2, 3, 3], [1, 2, 3, 4, 4], [1, 3, 3, 3, 3], [2, 2, 2, 3, 3],
                [1, 2, 3, 4, 5, 5], [1, 3, 3, 3, 4, 4], [2, 2, 2, 3, 4, 4], [2, 2, 3, 3, 3, 3]]
      order: {from: 1, to: 6, size: 6, distinct: true}
    let:
      n: len(lengths)
      bits: lengths[order[order <= n] - 1]
      p: 2^(-bits)
    ask:
      - prompt: What is its entropy, in bits?
        answer: entropy(p)
        mistakes:
          - name: nats for bits
            value: entropy(p) * ln(2)
            say: That is in nats. Take logarithms to base 2.
          - name: weights left out
            value: sum(bits)
            say: Weight each $-\log_2 p_i$ by its probability.
          - name: taken as uniform
            value: log2(n)
            say: That is for <<n>> equally likely symbols.
          - name: sign
            value: -entropy(p)
            say: Entropy is never negative. You left out the minus sign.
    hint: A probability of $1/2^k$ carries $k$ bits.
    solution: |
      **The symbols carry** $-\log_2 p_i = <<bits>>$ bits. **Weight them** by their probabilities:
      $<<join(p * bits, " + ")>> = <<entropy(p)>>$
    plot:
      title: Probabilities
      bars: {x: "range(1, n)", y: p}
    example:
      given: {lengths: [1, 2, 3, 4, 4], order: [1, 2, 3, 4, 5, 6]}
      answers: [1.875]

  - tags: [information]
    cards: |
      What is the Kullback–Leibler divergence $D(p \,\|\, q)$? ::: $\sum_i p_i \log \frac{p_i}{q_i}$. It is never negative, and it is not symmetric.
      How are cross-entropy, entropy and KL divergence related? ::: $H(p, q) = H(p) + D(p \,\|\, q)$

  - id: divergence
    tags: [information]
    drill: |
      The true distribution is $p = <<p:fraction>>$, and a model's is $q = <<q:fraction>>$.
    given:
      bits: {of: [1, 2, 3, 3], size: 4}
      model: {of: [1, 2, 3, 3], size: 4}
    let:
      p: 2^(-bits)
      q: 2^(-model)
      cross: dot(p, model)
      divergence: cross - dot(p, bits)
    require:
      - sum(p) == 1 and sum(q) == 1
    ask:
      - prompt: What is the cross-entropy $H(p, q)$, in bits?
        answer: cross
        mistakes:
          - name: distributions swapped
            value: dot(q, bits)
            when: dot(q, bits) != cross
            say: That is $H(q, p)$. The weights come from $p$, and the logarithms from $q$.
          - name: nats for bits
            value: cross * ln(2)
            say: That is in nats. Take logarithms to base 2.
      - prompt: What is $D(p \,\|\, q)$, in bits?
        answer: divergence
        mistakes:
          - name: entropy not subtracted
            value: cross
            say: That is the cross-entropy. Subtract the entropy of $p$.
          - name: sign
            value: -divergence
            say: A divergence is never negative. The ratio is $p_i / q_i$.
    hint: The divergence is what the cross-entropy has beyond the entropy.
    solution: |
      **Weight the model's bits**, $-\log_2 q_i = <<model>>$, by $p$:
      $H(p, q) = <<join(p * model, " + ")>> = <<cross>>$

      **Subtract the entropy**, $H(p) = <<dot(p, bits)>>$: $D(p \,\|\, q) = <<divergence>>$
    example:
      given: {bits: [1, 2, 3, 3], model: [2, 2, 2, 2]}
      answers: [2, 0.25]

  # Learning from data

  - tags: [learning]
    cards: |
      Which weights minimise $\|y - Xw\|^2 + \lambda \|w\|^2$? ::: $(X^\top X + \lambda I)^{-1} X^\top y$. This is ridge regression.
      What does a larger ridge penalty do to bias and variance? ::: It raises the bias and lowers the variance.

  - id: ridge
    tags: [learning]
    drill: |
      Fit $y = wx$ to these points by minimising $\sum (y - wx)^2 + \lambda w^2$.

      <<table(["x", xs], ["y", ys])>>
    given:
      drawn: {from: -2, to: 3, without: 0, size: 3, distinct: true}
      noise: {from: -1, to: 1, size: 3}
      trend: [-2, 1, 2, 3]
      penalty: {from: 2, to: 6}
    let:
      xs: sort(drawn)
      ys: trend * xs + noise
      xy: dot(xs, ys)
      xx: dot(xs, xs)
      w: xy / (xx + penalty)
    require:
      - xy != 0
    ask:
      - prompt: What is $w$ for $\lambda = 0$?
        answer: xy / xx
        mistakes:
          - name: ratio of sums
            value: sum(ys) / sum(xs)
            when: sum(xs) != 0
            say: Setting the derivative to 0 weights each point by its $x$.
          - name: not inverted
            value: xx / xy
            say: That is upside down. Divide $\sum xy$ by $\sum x^2$.
      - prompt: What is $w$ for $\lambda = <<penalty>>$?
        answer: w
        mistakes:
          - name: factor of 2
            value: xy / (xx + 2 * penalty)
            say: Both terms get a factor 2 from the derivative, so it cancels.
          - name: penalty for each point
            value: xy / (xx + 3 * penalty)
            say: The penalty is added once, not for each point.
          - name: sign
            value: xy / (xx - penalty)
            when: xx != penalty
            say: The penalty shrinks $w$, so it is added to the denominator.
    hint: Set the derivative with respect to $w$ to 0.
    solution: |
      **The derivative** is 0 where $w (\sum x^2 + \lambda) = \sum xy$. Here $\sum xy = <<xy>>$ and $\sum x^2 = <<xx>>$.

      Without a penalty, $w = <<xy>> / <<xx>> = <<xy / xx>>$. With it, $w = <<xy>> / <<xx + penalty>> = <<w>>$.
    plot:
      from: -3
      to: 4
      curves:
        - {y: xy / xx * x, label: no penalty}
        - {y: w * x, label: ridge}
      points: {x: xs, y: ys, label: data}
    example:
      given: {drawn: [1, 2, 3], noise: [0, 0, 0], trend: 2, penalty: 6}
      answers: [2, 1.4]

  - tags: [learning]
    cards: |
      Which two steps does k-means repeat? ::: Assign each point to its nearest centre, then move each centre to the mean of its points.

  - id: k-means
    tags: [learning]
    drill: |
      Run k-means on the points <<join(points, ", ")>>. The two centres start at <<start[0]>> and <<start[1]>>.
    given:
      drawn: {from: 0, to: 16, size: 6, distinct: true}
      low: {from: 0, to: 5}
      gap: [3, 5, 7, 9]
    let:
      points: sort(drawn)
      start: "[low, low + gap]"
      left: points[points < mean(start)]
      right: points[points > mean(start)]
      centres: "[mean(left), mean(right)]"
      cost: sum((left - centres[0])^2) + sum((right - centres[1])^2)
    require:
      - len(left) >= 2 and len(right) >= 2
      - mod(2 * centres[0], 1) == 0 and mod(2 * centres[1], 1) == 0
    ask:
      - prompt: Where are the centres after one step? Give the lower first.
        answer: centres
        mistakes:
          - name: old centre counted
            value: "[mean(left, start[0]), mean(right, start[1])]"
            say: The old centre is not a data point. Leave it out of the mean.
          - name: not divided
            value: "[sum(left), sum(right)]"
            say: Those are the sums. Divide each by the size of its cluster.
      - prompt: With the same clusters, what is the sum of squared distances to the new centres?
        answer: cost
        mistakes:
          - name: old centres
            value: sum((left - start[0])^2) + sum((right - start[1])^2)
            say: That measures to the old centres.
          - name: not squared
            value: sum(abs(left - centres[0])) + sum(abs(right - centres[1]))
            say: Square each distance before you add.
    hint: The border between the clusters is halfway between the centres.
    solution: |
      **Assign:** the border is at <<mean(start)>>, so the clusters are $<<left>>$ and $<<right>>$.

      **Move** each centre to its mean: $<<centres>>$

      **Add the squared distances:** $<<sum((left - centres[0])^2)>> + <<sum((right - centres[1])^2)>> = <<cost>>$
    example:
      given: {drawn: [1, 3, 8, 9, 10, 13], low: 2, gap: 5}
      answers: ["[2, 10]", 16]

  - tags: [learning]
    cards: |
      In EM for a mixture, what is a component's responsibility for a point? ::: The posterior probability that the point came from that component.
      What does each round of EM do to the likelihood? ::: It never lowers it. It may end at a local maximum.

  - id: em-step
    tags: [learning]
    drill: |
      A mixture of two Gaussians is fitted by EM. The E step gave the first component these responsibilities. Do the M step.

      <<table(["point", points], ["responsibility", r])>>
    given:
      drawn: {from: 0, to: 10, size: 4, distinct: true}
      shares: {of: [0.1, 0.2, 0.4, 0.6, 0.8, 0.9], size: 4, distinct: true}
    let:
      points: sort(drawn)
      r: -sort(-shares)
      count: sum(r)
      weighted: dot(r, points)
    ask:
      - prompt: What is the first component's new weight?
        answer: count / 4
        type: probability
        mistakes:
          - name: not divided
            value: count
            say: That is how many points it holds. Divide by the number of points.
          - name: hard assignment
            value: len(r[r > 0.5]) / 4
            say: That gives each point wholly to one component, as k-means does.
      - prompt: What is its new mean?
        answer: weighted / count
        mistakes:
          - name: divided by all points
            value: weighted / 4
            say: Divide by the sum of the responsibilities.
          - name: weights left out
            value: mean(points)
            say: Weight each point by its responsibility.
    hint: Each point counts as the fraction of a point that its responsibility says.
    solution: |
      **The component holds** $<<join(r, " + ")>> = <<count>>$ of the 4 points, so its weight is $<<count / 4>>$.

      **Take the weighted mean:** $\frac{<<join(r * points, " + ")>>}{<<count>>} = <<weighted / count>>$
    example:
      given: {drawn: [0, 2, 5, 10], shares: [0.9, 0.8, 0.2, 0.1]}
      answers: [0.5, 1.8]

  # Evaluation

  - tags: [evaluation]
    cards: |
      What is a classifier's precision? ::: The share of its positive predictions that are right: $\frac{TP}{TP + FP}$.
      What is a classifier's recall? ::: The share of the real positives that it finds: $\frac{TP}{TP + FN}$.
      What is the $F_1$ score? ::: The harmonic mean of precision and recall: $\frac{2PR}{P + R}$.

  - id: precision-and-recall
    tags: [evaluation]
    drill: |
      A spam filter gave these results. Spam is the positive class.

      <<table(["", "flagged", "not flagged"], ["spam", hits, misses], ["ham", alarms, rest])>>
    given:
      hits: {from: 10, to: 60, step: 10}
      misses: [5, 10, 20, 30, 40]
      alarms: [5, 10, 20, 30, 40]
      rest: [100, 150, 200]
    let:
      precision: hits / (hits + alarms)
      recall: hits / (hits + misses)
      score: 2 * precision * recall / (precision + recall)
    ask:
      - prompt: What is its precision?
        answer: precision
        type: probability
        mistakes:
          - name: precision and recall swapped
            value: recall
            say: That is the recall. Precision divides by all that was flagged.
          - name: accuracy
            value: (hits + rest) / (hits + misses + alarms + rest)
            say: That is the accuracy.
      - prompt: What is its recall?
        answer: recall
        type: probability
        mistakes:
          - name: precision and recall swapped
            value: precision
            say: That is the precision. Recall divides by all the spam.
          - name: specificity
            value: rest / (rest + alarms)
            say: That is the recall of ham, the specificity.
      - prompt: What is its $F_1$ score?
        answer: score
        type: probability
        mistakes:
          - name: arithmetic mean
            value: (precision + recall) / 2
            say: That is the plain average. $F_1$ is the harmonic mean.
          - name: factor of 2
            value: score / 2
            say: You left out the factor 2.
    hint: Precision uses the column “flagged”, and recall the row “spam”.
    solution: |
      **Precision:** $\frac{<<hits>>}{<<hits>> + <<alarms>>} = <<precision>>$

      **Recall:** $\frac{<<hits>>}{<<hits>> + <<misses>>} = <<recall>>$

      $F_1 = \frac{2 \, TP}{2 \, TP + FP + FN} = \frac{<<2 * hits>>}{<<2 * hits + alarms + misses>>} = <<score>>$
    example:
      given: {hits: 30, misses: 20, alarms: 10, rest: 100}
      answers: [0.75, 0.6, 2/3]
