"""From numbers to cells, and the round numbers that label an axis."""

import math
from collections.abc import Iterable

from msgspec import Struct

_HUGE = 1e300  # differences of larger numbers overflow


class Scale(Struct, frozen=True):
    low: float
    high: float

    def share(self, value: float) -> float:
        """From 0 at the low end to 1 at the high end."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def cell(self, value: float, cells: int) -> int:
        return round(self.share(value) * (cells - 1))

    def ticks(self, most: int) -> list[float]:
        """Multiples of 1, 2 or 5 times a power of ten."""
        rough = (self.high - self.low) / max(most, 1)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(size * power for size in (1, 2, 5, 10, 20) if size * power >= rough * 0.999)
        first, last = math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6)
        return [index * step for index in range(first, last + 1)]


def scale_of(values: Iterable[float]) -> Scale:
    finite = [min(max(value, -_HUGE), _HUGE) for value in values if math.isfinite(value)] or [0]
    low, high = min(finite), max(finite)
    size = max(abs(low), abs(high))
    if high - low > max(size * 1e-12, 1 / _HUGE):
        return Scale(low, high)
    margin = size / 2 if size > 1 / _HUGE else 1
    return Scale(low - margin, high + margin)


def heights_of(values: Iterable[float]) -> Scale:
    """A scale that starts at zero and ends on a round number, where that costs little room."""
    scale = scale_of(values)
    low = 0 if 0 < scale.low < scale.high / 3 else scale.low
    ticks = Scale(low, scale.high * 1.02).ticks(5) if scale.high > 0 else []
    return Scale(low, max([scale.high, *ticks]))


def numeral(value: float, digits: int = 10) -> str:
    return f"{value + 0:.{digits}g}".replace("-", "−")
