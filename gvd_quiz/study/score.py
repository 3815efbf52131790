"""Right answers out of those given."""

from msgspec import Struct


class Score(Struct, frozen=True):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0

    def percent(self, digits: int = 0) -> str:
        """Rounded, but never to 100% while an answer was wrong."""
        if not self.total:
            return "–"
        ceiling = 1 if self.right == self.total else 1 - 10 ** -(digits + 2)
        return f"{min(self.share, ceiling):.{digits}%}"
