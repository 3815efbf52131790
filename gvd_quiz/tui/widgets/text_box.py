"""A text area for the user's own text, whatever characters that holds."""

from rich.text import Text
from textual.widgets import TextArea

from gvd_quiz.textfile import without_controls

# TextArea would break a line at each of these. They get the meaning that the loader gives them.
_ODD_LINE_ENDS = str.maketrans("\u2028\u2029", "  ", "\x0b\x0c\x1c\x1d\x1e\x85")


def editable(text: str) -> str:
    return text.translate(_ODD_LINE_ENDS)


class TextBox(TextArea):
    """Control characters stay in the text, but are not sent to the terminal."""

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        if not line.plain.isprintable():
            line.plain = "".join(without_controls(each) or "\u200b" for each in line.plain)
        return line
