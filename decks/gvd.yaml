id: gvd
title: Generative vs discriminative models
description: What each family models, when to choose it, and how Bayes' rule links the two.
labels: {G: Generative, D: Discriminative}

# New cards come in this order, so each relies only on those above it.
cards:

  # The two families

  - id: welcome
    q: Welcome! A classifier sees features $x$ and predicts a label $y$. What does $P(y \mid x)$ mean?
    a: The probability of the label $y$ once you have seen $x$. It is called the **posterior**.
    why: Generative and discriminative models are two routes from $x$ to a label.
    tags: [definitions]

  - |
    What does a discriminative classifier model? ::: The posterior $P(y \mid x)$ directly, or just the boundary between the classes.
    Which two distributions does a generative classifier model? ::: The likelihood $P(x \mid y)$ and the prior $P(y)$.

  - id: logistic-regression
    classify: Logistic regression
    answer: D
    why: It fits $P(y \mid x)$ as the sigmoid of $w^\top x + b$, and has no model of $x$.
    tags: [models]

  - id: naive-bayes
    classify: Naive Bayes
    answer: G
    why: It fits $P(x \mid y)$ and $P(y)$, and reaches the posterior through Bayes' rule.
    tags: [models, naive-bayes]

  - id: bayes-rule
    q: How does a generative classifier get $P(y \mid x)$ from its likelihood and prior?
    a: |
      By Bayes' rule:
      $$P(y \mid x) = \frac{P(x \mid y) P(y)}{P(x)}$$
    tags: [bayes-rule]

  - id: evidence
    q: Every email is spam or ham. How do you get the evidence $P(x)$ from the likelihoods and priors?
    a: |
      Add likelihood times prior over both classes:
      $$P(x) = P(x \mid \text{spam}) P(\text{spam}) + P(x \mid \text{ham}) P(\text{ham})$$
    why: The email could have come from either class.
    tags: [bayes-rule]

  # drill: spam-one-word

  - id: gaussian-mixture
    classify: A Gaussian mixture model
    answer: G
    why: It models the density $P(x)$ as a weighted sum of Gaussians, and you can sample from it.
    tags: [models]

  - id: softmax-network
    classify: A neural network that maps a photo to a softmax over its possible labels
    answer: D
    why: The softmax is $P(y \mid x)$ itself. Nothing in the network says how likely the photo is.
    tags: [models]

  - |
    Why is a model of $P(x \mid y)$ and $P(y)$ called "generative"? ::: It can make new data: draw a class from $P(y)$, then features from $P(x \mid y)$.

  - id: svm
    classify: A support vector machine
    answer: D
    why: It finds the boundary with the widest margin and fits no density.
    tags: [models]

  - id: decision-tree
    classify: A decision tree
    answer: D
    why: Its splits are chosen to separate the labels. It does not model how $x$ is distributed.
    tags: [models]

  - |
    Why can a discriminative classifier not generate new inputs? ::: It takes $x$ as given, so it has no distribution over $x$ to draw from.

  - id: lda
    classify: Linear discriminant analysis
    answer: G
    why: In spite of its name, it fits a Gaussian $P(x \mid y)$ to each class, with one shared covariance matrix.
    tags: [models, gaussians]

  - id: joint
    cloze: Likelihood times prior, $P(x \mid y) P(y)$, is the ==joint== distribution of $x$ and $y$.
    tags: [definitions]

  - id: perceptron
    classify: The perceptron
    answer: D
    why: It moves a hyperplane after each mistake, and uses no probabilities at all.
    tags: [models]

  # Naive Bayes

  - |
    What does naive Bayes assume about the features? ::: That they are independent *given the class*.
    How does naive Bayes compute the likelihood of features $x_1, \dots, x_d$? ::: As a product, with one factor for each: $P(x \mid y) = \prod_j P(x_j \mid y)$.

  # drill: naive-bayes-words

  - |
    Under naive Bayes, can two words be correlated across all mail, spam and ham together? ::: Yes. They are independent only within a class: two words typical of spam still tend to turn up together.
    In naive Bayes, when does seeing one more word lower the probability of spam? ::: When the word is likelier in ham: $P(\text{word} \mid \text{ham}) > P(\text{word} \mid \text{spam})$.
    Why can you ignore the evidence $P(x)$ when you only want the most probable class? ::: It is the same for every class, so dividing by it does not change their order.
    A word never occurred in the training spam. What spam score does unsmoothed naive Bayes give an email that contains it? ::: Zero, whatever the other words say: one zero factor wipes out the product.

  - id: add-one
    q: Whose name is given to the smoothing that adds 1 to every count?
    a: Laplace
    type_in: true
    accept: [Laplace smoothing, Laplace's, Pierre-Simon Laplace]
    why: A word seen in $k$ of $n$ emails gets $\frac{k + 1}{n + 2}$, which is never 0 or 1.
    tags: [naive-bayes]

  # drill: laplace-smoothing

  # More models

  - id: hmm
    classify: A hidden Markov model
    answer: G
    why: Its transitions and emissions define the joint distribution of states and observations.
    tags: [models]

  - id: qda
    classify: Quadratic discriminant analysis
    answer: G
    why: It fits a Gaussian $P(x \mid y)$ to each class, with a covariance matrix of its own.
    tags: [models, gaussians]

  - id: crf
    classify: A conditional random field
    answer: D
    why: It models a sequence of labels given the observations, $P(y \mid x)$, and never $P(x)$.
    tags: [models]

  - id: kernel-density
    classify: A classifier that fits a kernel density estimate to each class and applies Bayes' rule
    answer: G
    why: Each density estimate is a likelihood $P(x \mid y)$.
    tags: [models]

  - id: random-forest
    classify: A random forest
    answer: D
    why: It averages decision trees, each of which predicts $y$ from $x$.
    tags: [models]

  - id: counterparts
    choose: Which discriminative model is to a hidden Markov model as logistic regression is to naive Bayes?
    options: [A random forest, A support vector machine, A linear-chain conditional random field, The perceptron]
    answer: A linear-chain conditional random field
    why: In each pair $P(y \mid x)$ has the same form. One fits the joint, the other the conditional.
    tags: [models]

  # Small samples

  - |
    How many parameters does two-class logistic regression fit for $d$ features? ::: $d + 1$: a weight for each feature, and a bias.
    How many free parameters has a full covariance matrix of $d$ features? ::: $\frac{d(d + 1)}{2}$, because it is symmetric.
    With 50 labelled images, why is a regularised linear classifier usually safer than a full-covariance Gaussian for each class? ::: It only has to place a boundary. Fifty images cannot pin down a covariance for every pair of pixels.
    Why does Gaussian naive Bayes need far less data than a full-covariance Gaussian? ::: It fits no covariances between features, only a mean and a variance per feature and class.

  # drill: parameter-counts

  - |
    Do generative classifiers always need more data than discriminative ones? ::: No. It depends on how much structure they fit: on very small samples, naive Bayes can beat logistic regression.
    Why does logistic regression usually overtake naive Bayes as the labelled data grows? ::: It does not rely on the features being independent given the class, a bias that more data cannot cure.
    Why can a generative model learn from unlabelled data? ::: It models $P(x) = \sum_y P(x \mid y) P(y)$, so a point without a label still helps to fit the density.
    You have only 50 labelled images. What other data could tip the choice towards a generative model? ::: Many unlabelled images, provided that the model's assumptions suit them.

  - id: semi-supervised
    cloze: Learning from a few labelled examples and many unlabelled ones is called ==semi-supervised== learning.
    tags: [definitions]

  # Missing features

  - id: marginalise
    q: A generative classifier models $P(x_1, x_2, x_3 \mid y)$. How does it score an example that lacks $x_3$?
    a: |
      It integrates (or sums) over every value that $x_3$ could have had:
      $$P(x_1, x_2 \mid y) = \int P(x_1, x_2, x_3 \mid y) \, dx_3$$
    why: This is marginalising. It assumes that a value's being missing tells you nothing in itself.
    tags: [missing-features]

  - |
    What does naive Bayes do with a missing feature? ::: It leaves that feature's factor out of the product, since the factor sums (or integrates) to 1.

  # drill: missing-feature

  - |
    Why can logistic regression not marginalise out a missing feature? ::: It models only $P(y \mid x)$, so it has no distribution of the feature to average over.

  - id: imputation
    q: Logistic regression needs every feature to compute $w^\top x$. What is filling in a missing one with an estimate called?
    a: imputation
    type_in: true
    accept: [imputing, impute, data imputation]
    why: It is a repair made outside the model, such as using the feature's mean.
    tags: [missing-features]

  # Choosing a family

  - id: many-labels
    classify: Which family suits this job? You have millions of labelled examples, and only accuracy matters.
    answer: D
    why: With ample labels, fitting the boundary directly avoids the bias of a wrong model of $x$.
    tags: [choosing]

  - id: overlapping-features
    classify: >-
      Which family suits this job? You have plenty of labels and thousands of overlapping features
      whose dependence you do not want to model.
    answer: D
    why: A model of $P(y \mid x)$ takes the features as given, however they depend on each other.
    tags: [choosing]

  - id: synthesise
    classify: Which family suits this job? You want new images that resemble your training set.
    answer: G
    why: Making new data means sampling $x$, which takes a model of how $x$ is distributed.
    tags: [choosing]

  - id: unlabelled-pool
    classify: >-
      Which family suits this job? You have 100 labelled examples and a million unlabelled ones,
      and want to fit one model to all of them by maximum likelihood.
    answer: G
    why: An unlabelled example adds a term $\ln P(x)$, which only a model of $x$ can use.
    tags: [choosing]

  - id: failing-sensors
    classify: >-
      Which family suits this job? Any of your sensors may fail at prediction time, and you do not
      want to fill in readings or retrain.
    answer: G
    why: It can marginalise the missing readings out of $P(x \mid y)$.
    tags: [choosing, missing-features]

  - id: only-the-odds
    classify: >-
      Which family suits this job? You have years of labelled loans, want only the probability of
      default, and will assume nothing about how applicants' features are distributed.
    answer: D
    why: You need $P(y \mid x)$ alone, and can fit it with no model of $x$.
    tags: [choosing]

  - id: unlikely-inputs
    classify: Which family suits this job? You want to flag inputs that have a low probability under the training distribution.
    answer: G
    why: That needs $P(x)$. A posterior can be confident about an input unlike any it was trained on.
    tags: [choosing]

  # Gaussians with a shared variance: from Bayes' rule to the sigmoid

  - |
    What is the sigmoid of $z$? ::: $\frac{1}{1 + e^{-z}}$
    With classes 0 and 1, Bayes' rule can be written $P(y = 1 \mid x) = \frac{1}{1 + r}$. What is $r$? ::: $\frac{P(x \mid y = 0) P(y = 0)}{P(x \mid y = 1) P(y = 1)}$, from dividing top and bottom by class 1's term.

  - id: log-odds
    q: With classes 0 and 1, $P(y = 1 \mid x)$ is the sigmoid of what, in terms of likelihoods and priors?
    a: |
      The log-odds:
      $$z = \ln \frac{P(x \mid y = 1)}{P(x \mid y = 0)} + \ln \frac{P(y = 1)}{P(y = 0)}$$
    why: This holds for any likelihoods. Their form decides only whether $z$ is linear in $x$.
    tags: [bayes-rule]

  - id: gaussian-density
    q: What is the density of a Gaussian with mean $\mu$ and variance $\sigma^2$?
    a: |
      $$\frac{1}{\sqrt{2\pi}\,\sigma} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$$
    tags: [gaussians]

  - |
    Two Gaussian classes share a variance. What happens to the prefactors $\frac{1}{\sqrt{2\pi}\,\sigma}$ in their likelihood ratio? ::: They are equal, so they cancel and leave only the exponentials.
    Two Gaussian classes have means $\mu_0$, $\mu_1$ and the same variance $\sigma^2$. What is $\ln \frac{P(x \mid y = 1)}{P(x \mid y = 0)}$, before you expand the squares? ::: $\frac{(x - \mu_0)^2 - (x - \mu_1)^2}{2\sigma^2}$
    What is $(x - \mu_0)^2 - (x - \mu_1)^2$, expanded and simplified? ::: $2(\mu_1 - \mu_0)x + \mu_0^2 - \mu_1^2$
    Why are the log-odds of two Gaussian classes linear in $x$ when they share a variance? ::: Both exponents have the same $x^2$ term, so it cancels.

  - id: slope
    q: >-
      Two Gaussian classes have means $\mu_0$, $\mu_1$ and the same variance $\sigma^2$, so
      $P(y = 1 \mid x)$ is the sigmoid of $wx + b$. What is $w$?
    a: |
      $$w = \frac{\mu_1 - \mu_0}{\sigma^2}$$
    why: The posterior is steeper when the means are further apart or the variance is smaller.
    tags: [gaussians]

  - id: bias
    q: >-
      Two Gaussian classes have means $\mu_0$, $\mu_1$ and the same variance $\sigma^2$, so
      $P(y = 1 \mid x)$ is the sigmoid of $wx + b$. What is $b$?
    a: |
      $$b = \frac{\mu_0^2 - \mu_1^2}{2\sigma^2} + \ln \frac{P(y = 1)}{P(y = 0)}$$
    why: To check the sign, note that a larger prior for class 1 must raise its posterior.
    tags: [gaussians]

  # drill: shared-variance

  - |
    Two Gaussian classes have different means, the same variance and equal priors. Where is the boundary? ::: Halfway between the means, at $\frac{\mu_0 + \mu_1}{2}$.
    Two Gaussian classes share a variance. Which way does the boundary move when class 1's prior grows? ::: Towards class 0's side, so that class 1 wins more of the line.
    Gaussian classes with a shared variance give the same form of posterior as which discriminative model? ::: Logistic regression: the sigmoid of $wx + b$.
    Shared-variance Gaussians and logistic regression both give the sigmoid of $wx + b$. How does their fitting differ? ::: The Gaussian model derives $w$ and $b$ from fitted means, variance and priors. Logistic regression fits them directly.
    If the posterior is the sigmoid of $wx + b$, must the classes be Gaussian? ::: No. Poisson classes give that form too, so logistic regression assumes less than the Gaussian model.

  # drill: shared-variance-symbolic

  # Gaussians with unequal variances

  - id: what-breaks-linearity
    choose: Two Gaussian classes have different variances. Why are their log-odds not linear in $x$?
    options:
      - The prefactors no longer cancel
      - The $x^2$ terms no longer cancel
      - The priors no longer cancel
      - The posterior is no longer the sigmoid of the log-odds
    answer: The $x^2$ terms no longer cancel
    why: The prefactors do not cancel either, but they only shift the constant.
    tags: [gaussians]

  - |
    Two Gaussian classes have standard deviations $\sigma_0 \ne \sigma_1$. What do their prefactors add to the log-odds of class 1? ::: Only a constant, $\ln \frac{\sigma_0}{\sigma_1}$.
    What form has the posterior of two Gaussian classes with unequal variances? ::: The sigmoid of a quadratic, $ax^2 + wx + b$.
    In terms of likelihoods and priors, what holds on the boundary between classes 0 and 1? ::: $P(x \mid y = 0) P(y = 0) = P(x \mid y = 1) P(y = 1)$
    Two Gaussian classes have unequal variances. Which one wins far out in both tails? ::: The one with the larger variance, because its density falls off more slowly.

  - id: two-thresholds
    q: >-
      Class 0 is Gaussian with variance 1 and class 1 with variance 4. Both have mean 0, and the
      priors are equal. Which equation gives the boundary, and what are its solutions?
    a: |
      Equate the densities and take logs:
      $$-\frac{x^2}{2} = -\frac{x^2}{8} - \ln 2$$
      So $x^2 = \frac{8 \ln 2}{3}$, and $x \approx \pm 1.36$.
    why: Class 0 wins between the thresholds, and class 1 in both tails.
    tags: [gaussians]

  - |
    Two Gaussian classes of unequal variance split the line at thresholds $t_1 < t_2$. What is the wider class's region? ::: Two separate half-lines, $x < t_1$ and $x > t_2$. The narrower class has the interval between them.

  # drill: unequal-variances

  - |
    Can two Gaussian classes with unequal variances have no boundary at all? ::: Yes. If its prior is large enough, the wider class wins everywhere.

  - id: bayes-error-defined
    q: What is the Bayes error of a classification problem?
    a: The lowest error rate that any classifier can reach, got by always picking the class with the highest true posterior.
    why: It is above zero when the classes overlap, and no amount of training data lowers it.
    tags: [definitions]

  # drill: bayes-error

  # Deep models, and names that mislead

  - id: vae
    classify: A variational autoencoder
    answer: G
    why: A prior $P(z)$ and a decoder $P(x \mid z)$ define $P(x)$. To sample, draw $z$ and decode it.
    tags: [deep-models]

  - id: gan-discriminator
    classify: The half of a GAN that tells real samples from fake ones
    answer: D
    why: The discriminator learns $P(\text{real} \mid x)$, as any two-class classifier would.
    tags: [deep-models]

  - id: fine-tuned-bert
    classify: BERT with a classification head, fine-tuned to label reviews as positive or negative
    answer: D
    why: Fine-tuning fits $P(y \mid x)$, however the weights were pretrained.
    tags: [deep-models]

  - id: gan-generator
    classify: The half of a GAN that turns random noise into samples
    answer: G
    why: The generator models $P(x)$ implicitly. It draws samples but gives no density.
    tags: [deep-models]

  - |
    Why is a GAN called generative, though half of it is a classifier? ::: Its product is the generator. The discriminator is there to supply the training signal.
    How do a VAE and a GAN differ in the way they model $P(x)$? ::: A VAE has an explicit likelihood, and maximises a lower bound on it. A GAN is implicit: it only draws samples.

  - id: diffusion
    classify: A diffusion model
    answer: G
    why: It learns to undo noise step by step, which turns pure noise into a sample of $x$.
    tags: [deep-models]

  - id: language-model
    classify: A language model trained to predict each next token of raw text
    answer: G
    why: By the chain rule, its predictions multiply to the probability $P(x)$ of the whole text.
    tags: [deep-models]

  - id: gaussian-process-classifier
    classify: A Gaussian process classifier
    answer: D
    why: The Gaussian is a prior on the function behind $P(y \mid x)$, not a density of the inputs.
    tags: [models]

  - id: normalising-flow
    classify: A normalising flow
    answer: G
    why: It maps simple noise to data by an invertible function, which gives $P(x)$ exactly.
    tags: [deep-models]

  - id: bayesian-logistic-regression
    classify: Bayesian logistic regression
    answer: D
    why: Bayes' rule is applied to the weights. The model is still of $P(y \mid x)$ alone.
    tags: [models]

  - id: boosted-trees
    classify: Gradient-boosted trees
    answer: D
    why: Each new tree lowers the loss of predicting $y$ from $x$.
    tags: [models]

  - id: topic-model
    classify: Latent Dirichlet allocation
    answer: G
    why: It models how a document arises. For each word, draw a topic, then a word from that topic.
    tags: [models]

  - id: memm
    classify: A maximum-entropy Markov model
    answer: D
    why: It predicts each state from the last state and the observation, and never models the observations.
    tags: [models]

  - id: which-can-sample
    choose: Which of these can draw new examples of $x$?
    options:
      - Naive Bayes
      - Logistic regression
      - A conditional random field
      - Quadratic discriminant analysis
      - A variational autoencoder
    answer: [Naive Bayes, Quadratic discriminant analysis, A variational autoencoder]
    why: Each of them has a distribution over $x$. The other two model only $P(y \mid x)$.
    tags: [models]
