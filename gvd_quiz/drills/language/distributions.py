"""The distributions of a statistics course. Arguments that describe none raise ValueError."""

import math
import statistics
from collections.abc import Callable
from functools import partial

from gvd_quiz.drills.language.operators import whole

_MOST_TERMS = 2000
_TINY = 1e-300


def normal_pdf(x: float, mean: float = 0, variance: float = 1) -> float:
    return statistics.NormalDist(mean, math.sqrt(variance)).pdf(x)


def normal_cdf(x: float, mean: float = 0, variance: float = 1) -> float:
    return math.erfc((mean - x) / math.sqrt(2 * variance)) / 2


def normal_quantile(share: float, mean: float = 0, variance: float = 1) -> float:
    return statistics.NormalDist(mean, math.sqrt(variance)).inv_cdf(share)


def t_cdf(t: float, freedom: float) -> float:
    _require_positive(freedom)
    tail = _incomplete_beta(freedom, t * t, freedom / 2, 0.5) / 2
    return 1 - tail if t > 0 else tail


def t_quantile(share: float, freedom: float) -> float:
    if share == 0.5:
        return 0.0
    size = _inverse(lambda t: -t_cdf(-t, freedom), -min(share, 1 - share), share)
    return math.copysign(size, share - 0.5)


def chi2_cdf(x: float, freedom: float) -> float:
    _require_positive(freedom)
    return _incomplete_gamma(freedom / 2, max(x, 0) / 2)[0]


def chi2_quantile(share: float, freedom: float) -> float:
    return _inverse(partial(chi2_cdf, freedom=freedom), share, share)


def f_cdf(x: float, top: float, bottom: float) -> float:
    _require_positive(top, bottom)
    return _incomplete_beta(top * max(x, 0), bottom, top / 2, bottom / 2)


def f_quantile(share: float, top: float, bottom: float) -> float:
    return _inverse(partial(f_cdf, top=top, bottom=bottom), share, share)


def binomial_pmf(count: float, trials: float, chance: float) -> float:
    k, n = whole(count), _trials(trials, chance)
    if not 0 <= k <= n:
        return 0.0
    if n <= 300 or chance in (0, 1):  # exact, where that is quick
        return (math.comb(n, k) if 0 < chance < 1 else 1) * chance**k * (1 - chance) ** (n - k)
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(chance) + (n - k) * math.log1p(-chance))


def binomial_cdf(count: float, trials: float, chance: float) -> float:
    k, n = math.floor(count + 1e-9), _trials(trials, chance)
    return _incomplete_beta(1 - chance, chance, n - k, k + 1) if 0 <= k < n else float(k >= 0)


def poisson_pmf(count: float, rate: float) -> float:
    _require_positive(rate)
    k = whole(count)
    return math.exp(k * math.log(rate) - rate - math.lgamma(k + 1)) if k >= 0 else 0.0


def poisson_cdf(count: float, rate: float) -> float:
    _require_positive(rate)
    k = math.floor(count + 1e-9)
    return _incomplete_gamma(k + 1, rate)[1] if k >= 0 else 0.0


def _require_positive(*parameters: float) -> None:
    if not all(0 < each < math.inf for each in parameters):
        raise ValueError("a rate or a number of degrees of freedom must be positive")


def _trials(trials: float, chance: float) -> int:
    if trials < 0 or not 0 <= chance <= 1:
        raise ValueError("it needs a count of trials, and a chance from 0 to 1")
    return whole(trials)


def _incomplete_beta(part: float, rest: float, a: float, b: float) -> float:
    """Regularised, at x = part/(part + rest), so that 1 − x keeps its digits. DLMF 8.17.22."""
    if part == 0 or math.isinf(rest):
        return 0.0
    if math.isinf(part) or part / (part + rest) > (a + 1) / (a + b + 2) + 1e-12:
        return 1 - _incomplete_beta(rest, part, b, a)
    x, y = part / (part + rest), rest / (part + rest)

    def term(n: int) -> tuple[float, float]:
        m = n // 2
        top = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        return top * x / ((a + n - 1) * (a + n)), 1

    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(y) - log_beta) / a / _fraction(1, term)


def _incomplete_gamma(a: float, x: float) -> tuple[float, float]:
    """Regularised: below x, and above it. DLMF 8.9."""
    if x == 0 or math.isinf(x):
        return float(x > 0), float(x == 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        above = front / _fraction(x + 1 - a, lambda n: (n * (a - n), x + 2 * n + 1 - a))
        return 1 - above, above
    below = front / _fraction(a, lambda n: ((-(a + n // 2) if n % 2 else n // 2) * x, a + n))
    return below, 1 - below


def _fraction(first: float, term: Callable[[int], tuple[float, float]]) -> float:
    """The continued fraction first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value = forward = first
    backward = 0.0
    for n in range(1, _MOST_TERMS):
        a, b = term(n)
        forward, backward = b + a / forward or _TINY, 1 / (b + a * backward or _TINY)
        value *= forward * backward
        if abs(forward * backward - 1) < 1e-15:
            return value
    raise ValueError("its arguments are too large")


def _inverse(rising: Callable[[float], float], wanted: float, share: float) -> float:
    """The positive x where the function has that value, by halving the range of ln x."""
    if not 0 < share < 1:
        raise ValueError("a quantile needs a share between 0 and 1")
    low, high = -120.0, 120.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(math.exp(middle)) < wanted else (low, middle)
    return math.exp(high)
