"""The `#key:value` lines at the top of one of Anki's text files."""

import re

from msgspec import Struct

_SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "colon": ":",
    "space": " ",
}
SPECIAL_COLUMNS = ("guid", "notetype", "deck", "tags")

_TITLE_LINES = 3
_KEYS = "separator|html|tags|columns|notetype|deck|if matches|match scope"
_HEADER = re.compile(
    rf'\s*"?#\s*((?:{"|".join(SPECIAL_COLUMNS)}) column|{_KEYS})\s*:(.*)|sep=(.)$', re.IGNORECASE
)


class AnkiHeaders(Struct, frozen=True):
    values: dict[str, str]
    lines: int  # that they take up

    @property
    def are_present(self) -> bool:
        return bool(self.values.keys() - {"sep"})

    @property
    def separator(self) -> str | None:
        written = self.values.get("separator") or self.values.get("sep")
        return separator_named(self.word("separator") or written[0]) if written else None

    def word(self, key: str) -> str:
        """A value, without the empty cells that a spreadsheet adds after it."""
        return self.values.get(key, "").strip(' \t,;"')


def separator_named(name: str) -> str:
    return _SEPARATOR_NAMES.get(name.lower(), name.replace("\\n", "\n"))


def read_headers(lines: list[str]) -> AnkiHeaders:
    """Also reads `sep=;`, with which a file tells Excel its separator."""
    values: dict[str, str] = {}
    taken = 0
    for number, line in enumerate(lines, 1):
        if header := _HEADER.match(line):
            values[(header[1] or "sep").lower()] = header[2] if header[1] else header[3]
            taken = number
        elif (text := line.strip(" \t,;")) and not line.startswith("#"):
            is_title = not values and number <= _TITLE_LINES and not re.search(r"[\t,;|]", text)
            if not is_title:
                break
    return AnkiHeaders(values, taken)
