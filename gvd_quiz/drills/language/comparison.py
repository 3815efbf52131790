"""Whether two formulas are the same function, judged by their values."""

from decimal import Decimal
from enum import Enum, auto

import numpy as np
from msgspec import Struct

from gvd_quiz.drills.errors import Undefined
from gvd_quiz.drills.language.sampling import (
    NEAR,
    Numbers,
    Samples,
    Spread,
    lower_quartile,
    samples,
    test_points,
    values_at,
)
from gvd_quiz.drills.language.values import (
    Budget,
    Constant,
    Node,
    Variable,
    decimals_in,
    functions_in,
    substitute,
    variables_in,
)

_SIGN_MATTERS = {"abs", "sign", "min", "max", "if"}
_FEWEST_POINTS = 5
_EXACT = 1e-9
_MOST_DECIMALS = 8


class Likeness(Enum):
    SAME = auto()
    ROUNDED = auto()  # the same but for decimals that are rounded too far
    NARROWER = auto()  # the same where it has a value, but it lacks some
    DIFFERENT = auto()


class Comparison(Struct, frozen=True):
    """A formula and its key, at the points where the key is well conditioned."""

    given: Node
    key: Node
    variables: tuple[Variable, ...]
    spread: Spread
    usable: Numbers

    @classmethod
    def of(cls, given: Node, key: Node) -> "Comparison":
        """Raises Undefined if the key has a value at too few points."""
        variables = tuple(variables_in(given, key))
        signed = bool((functions_in(given) | functions_in(key)) & _SIGN_MATTERS)
        for spread in (Spread(signed), Spread(signed=True), Spread(whole=True)):
            usable = _well_conditioned(samples(key, variables, spread))
            if usable.sum() >= _FEWEST_POINTS:
                return cls(given, key, variables, spread, usable)
        raise Undefined("The formula has no value at too many of the points that test it.")

    def sampled(self, tree: Node) -> Samples:
        return samples(tree, self.variables, self.spread)

    def likeness(self, tolerance: float = 0, is_relative: bool = True) -> Likeness:
        """The tolerance applies only to a formula that has decimals."""
        exactly = self._within(0, self.usable)
        if exactly is not Likeness.DIFFERENT or not (tolerance and decimals_in(self.given)):
            return exactly
        near = self.usable & NEAR if (self.usable & NEAR).sum() >= _FEWEST_POINTS else self.usable
        margin = tolerance * self._scale(near) if is_relative else tolerance
        roughly = self._within(margin, near)
        return self._as_roundings(near, tolerance) if roughly is Likeness.DIFFERENT else roughly

    def reference_values(self) -> tuple[float, float] | None:
        """Both values at a point where both are accurate, and the key is of middling size."""
        given, key = self.sampled(self.given), self.sampled(self.key)
        good = np.flatnonzero(self.usable & _well_conditioned(given))
        if not len(good):
            return None
        at = good[np.argsort(np.abs(key.values[good]))[len(good) // 2]]
        return float(given.values[at]), float(key.values[at])

    def _scale(self, points: Numbers) -> Numbers:
        """The key's size, though no more than it varies: 252.1 is far from 252 − x/330."""
        values = self.sampled(self.key).values
        usual = lower_quartile(np.abs(values[points]))  # for where it passes through zero
        variation = np.ptp(values[points])
        size = np.maximum(np.abs(values), usual)
        return np.asarray(np.minimum(size, variation if variation > _EXACT * usual else np.inf))

    def _within(self, margin: Numbers | float, points: Numbers) -> Likeness:
        given, key = self.sampled(self.given), self.sampled(self.key)
        size = np.abs(key.values)
        is_zero = size <= key.errors
        accurate = given.errors <= np.where(is_zero, 1e-6, 1e-4 * size)
        compared = points & ~np.isnan(given.values) & accurate
        allowed = margin + _EXACT * size + key.errors + given.errors
        if (np.abs(given.values - key.values) > allowed)[compared].any():
            return Likeness.DIFFERENT
        missing = (points & given.undefined).sum()
        if compared.sum() < max(_FEWEST_POINTS - 1, (points.sum() - missing) // 5):
            return Likeness.DIFFERENT
        return Likeness.NARROWER if missing > self._spare_share() * points.sum() else Likeness.SAME

    def _spare_share(self) -> float:
        """At how many of the key's points an answer may have no value."""
        if self.spread.whole or any(variable.is_integer for variable in self.variables):
            return 0.4  # n(n − 1)! is n!, though not at 0
        has_domain = "abs" in functions_in(self.key) or all(each.range for each in self.variables)
        return 0 if has_domain else 0.67

    def _as_roundings(self, points: Numbers, tolerance: float) -> Likeness:
        """Finds what the decimals would have to be, by Gauss–Newton, and sees if they round so."""
        typed = np.array(sorted(set(decimals_in(self.given)))[:_MOST_DECIMALS])
        names = [f"#{at}" for at in range(len(typed))]
        open_tree = substitute(
            self.given,
            {Constant(float(n)): Variable(name) for n, name in zip(typed, names, strict=True)},
        )
        half = np.array(
            [10.0 ** int(Decimal(repr(float(n))).as_tuple().exponent) / 2 for n in typed]
        )
        points = points & ~np.isnan(self.sampled(self.given).values)
        place = {name: xs[points] for name, xs in test_points(self.variables, self.spread).items()}
        key, scale = self.sampled(self.key).values[points], self._scale(self.usable)[points]
        shifts = np.zeros(len(typed))  # in halves of each decimal's last digit
        steps = np.vstack([shifts, 1e-3 * np.eye(len(typed))])
        for _ in range(6):
            with np.errstate(all="ignore"):
                trials = typed + half * (shifts + steps)
                decimals = dict(zip(names, trials.T[:, :, None], strict=True))
                misses = (values_at(open_tree, place | decimals, Budget()) - key) / scale
            if points.sum() < _FEWEST_POINTS or not np.isfinite(misses).all():
                break
            if np.abs(misses[0]).max() < 1e-6 and np.abs(shifts).max() <= 1.001:
                is_close = (np.abs(half * shifts) <= tolerance * np.abs(typed)).all()
                return Likeness.SAME if is_close else Likeness.ROUNDED
            shifts -= np.linalg.lstsq((misses[1:] - misses[0]).T / 1e-3, misses[0], rcond=1e-7)[0]
        return Likeness.DIFFERENT


def _well_conditioned(sampled: Samples) -> Numbers:
    size = np.abs(sampled.values)
    has_value = ~np.isnan(size)
    if (size <= sampled.errors)[has_value].all():  # the formula is zero
        return has_value & (sampled.errors < 1e-6)
    return has_value & (sampled.errors <= 1e-7 * size)
