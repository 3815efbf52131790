import math
from itertools import combinations, permutations, product

import numpy as np
import sympy
from scipy import integrate, linalg, optimize, stats
from sympy.utilities.iterables import multiset_permutations


def best(score, low, high):
    found = optimize.minimize_scalar(
        lambda x: -score(x), bounds=(low, high), options={"xatol": 1e-10}
    )
    return found.x


def committee(n, k, students):
    teams = list(combinations(range(n), k))
    return len(list(permutations(range(n), k))), len(teams), sum(t[0] < students for t in teams)


def flags(red, blue, green):
    rows = ["".join(row) for row in multiset_permutations("r" * red + "b" * blue + "g" * green)]
    return len(rows), sum("r" * red in row for row in rows)


def urn(red, blue, k):
    return stats.hypergeom(red + blue, red, k).pmf([k, 1])


def two_events(a, b, both):
    only_a, only_b = a - both, b - both
    neither = 1 - only_a - only_b - both
    return 1 - neither, both / (both + only_b), only_a / (only_a + neither)


def two_way_table(a, b, c, d):
    revised, passed = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [a, b, c, d], axis=0).T
    return passed.mean(), passed[revised == 1].mean()


def screening(rate, hit, alarm):
    odds = rate / (1 - rate) * hit / alarm
    return np.average([hit, alarm], weights=[rate, 1 - rate]), odds / (1 + odds)


def at_least_one(p):
    failures = np.zeros(4)
    for outcome in product([0, 1], repeat=3):
        failures[sum(outcome)] += stats.bernoulli(p).pmf(outcome).prod()
    return failures[1:].sum(), failures[1]


def binomial(n, p, k):
    return stats.binom(n, p).pmf(k), stats.binom(n, p).sf(1)


def geometric(sides, top, k):
    rolls = stats.geom(top / sides)
    return rolls.pmf(k), rolls.sf(k), rolls.mean()


def poisson(rate, minutes, k):
    return stats.poisson(rate * minutes / 60).pmf(k), stats.expon(scale=60 / rate).cdf(minutes)


def exponential(life, t, age):
    lifetime = stats.expon(scale=life)
    return lifetime.cdf(t), lifetime.sf(age + t) / lifetime.sf(age), lifetime.median()


def normal(mu, sd, score):
    return score, stats.norm(mu, sd).sf(mu + score * sd)


def mean_and_variance(drawn, p0, p1):
    return stats.rv_discrete(values=(sorted(drawn), [p0, p1, 1 - p0 - p1])).stats()


def density(n, b, t):
    variable = stats.powerlaw(n + 1, scale=b)
    return 1 / integrate.quad(lambda x: x**n, 0, b)[0], variable.cdf(t), variable.mean()


def linear_combination(mx, my, vx, vy, a, b, c):
    """Any variables with these moments will do, so each takes two values."""
    x, y = (np.array([[mx, my]]) + np.sqrt([vx, vy]) * list(product([-1, 1], repeat=2))).T
    w = a * x - b * y + c
    return w.mean(), w.var()


def joint_table(tenths):
    x, y = np.repeat(list(product([0, 1], [0, 1, 2])), [*tenths, 10 - sum(tenths)], axis=0).T
    return np.bincount(y, minlength=3) / 10, y[x == 1].mean(), np.cov(x, y, ddof=0)[0, 1]


def correlation(sx, sy, c):
    covariance = np.array([[sx**2, c], [c, sy**2]])
    return c / np.sqrt(covariance.diagonal().prod()), [1, -1] @ covariance @ [1, -1]


def sample_mean(mu, root, spread, score):
    n, sd = root**2, spread * root
    total = stats.norm(n * mu, math.sqrt(n * sd**2))
    return total.std() / n, total.sf(n * (mu + score * spread))


def likelihood_of_a_rate(n, drawn):
    r = sympy.Symbol("r")
    likelihood = sympy.prod(r * sympy.exp(-r * t) for t in drawn[:n])
    return sympy.log(likelihood), 1 / stats.expon.fit(drawn[:n], floc=0)[1]


def fit_a_normal(n, drawn):
    mean, sd = stats.norm.fit(drawn[:n])
    return mean, sd**2, stats.tvar(drawn[:n])


def map_of_a_coin(n, heads, a, b):
    p = sympy.Symbol("p")
    powers = sympy.roots(p**heads * (1 - p) ** (n - heads) * p ** (a - 1) * (1 - p) ** (b - 1))
    peak = best(lambda p: stats.binom.logpmf(heads, n, p) + stats.beta.logpdf(p, a, b), 0, 1)
    return [powers[0] + 1, powers[1] + 1], peak


def confidence_interval(centre, root, spread, times):
    low, high = stats.norm(centre, spread).interval(2 * stats.norm.cdf(1.96) - 1)
    return (high - low) / 2, [(low, high)], (spread * root / (spread / times)) ** 2


def t_test(claim, root, spread, gap):
    sample = claim + gap + spread * root * stats.zscore(np.arange(root**2), ddof=1)
    result = stats.ttest_1samp(sample, claim)
    return result.statistic, result.df, "yes" if result.pvalue < 0.05 else "no"


def chi_squared(each, drawn):
    result = stats.chisquare(each + np.array([*drawn, -sum(drawn)]))
    return result.statistic, 3, "yes" if result.pvalue < 0.05 else "no"


def two_state_chain(a, b):
    step = np.array([[1 - a, a], [b, 1 - b]])
    steady = linalg.null_space(step.T - np.eye(2), rcond=1e-9)[:, 0]
    return step, (1 - a) * a + a * (1 - b), steady[1] / steady.sum()
