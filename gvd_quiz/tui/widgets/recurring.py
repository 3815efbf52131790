"""A widget that shows the same few pictures in turn, as the bars around a card do."""

from collections.abc import Hashable

from textual.cache import LRUCache
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Recurring(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._pictures: LRUCache[Hashable, list[Strip]] = LRUCache(32)

    def subject(self) -> Hashable:
        """All that `render` depends on, other than the size and the theme."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        key = (self.subject(), crop, self.size, self.app.theme)
        if key not in self._pictures:
            self._pictures[key] = super().render_lines(crop)
        return self._pictures[key]
