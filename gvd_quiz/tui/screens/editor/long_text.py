"""Spares Textual's text area the passes over every line that make a long file slow."""

from textual.document._document import Document, EditResult, Location
from textual.document._document_navigator import DocumentNavigator
from textual.document._wrapped_document import WrappedDocument
from textual.geometry import Size

from gvd_quiz.tui.widgets.text_box import TextBox

MOST_LINES_WRAPPED = 20_000  # a longer file scrolls sideways


class _Document(Document):
    _text: str | None = None

    @property
    def text(self) -> str:
        """Asked for each line that is painted."""
        self._text = self._text or super().text
        return self._text

    def replace_range(self, start: Location, end: Location, text: str) -> EditResult:
        self._text = None
        return super().replace_range(start, end, text)


class _Wrapping(WrappedDocument):
    @property
    def height(self) -> int:
        """Asked for each line that is painted."""
        return len(self._offset_to_line_info)


class LongTextBox(TextBox):
    def __init__(self, text: str) -> None:
        document = _Document(text)
        wraps = document.line_count <= MOST_LINES_WRAPPED
        super().__init__(soft_wrap=wraps, show_line_numbers=True, compact=True)
        self.document = document
        self.wrapped_document = _Wrapping(self.document)
        self.navigator = DocumentNavigator(self.wrapped_document)

    def _rewrap_and_refresh_virtual_size(self) -> None:
        # Edits wrap their own lines, so only another width calls for all of them.
        if self.wrap_width != self.wrapped_document._width:
            self.wrapped_document.wrap(self.wrap_width, self.indent_width)
        self.notify_style_update()
        self._refresh_size()

    def _refresh_size(self) -> None:
        # Counting cells is slow, and no character but a tab takes more than two.
        width = 0 if self.soft_wrap else 2 * max(map(len, self.document.lines)) + self.gutter_width
        self.virtual_size = Size(width, self.wrapped_document.height)
        self._refresh_scrollbars()
