from msgspec import Struct


class Appearance(Struct, frozen=True):
    """All that decides how a card is drawn, other than its text and the width."""

    macros: dict[str, str] = {}  # LaTeX name, without its backslash, to replacement
    plain_glyphs: bool = False
    dark: bool = True

    @property
    def code_style(self) -> str:
        return "#e5c07b" if self.dark else "#8a4b00"

    @property
    def fault_style(self) -> str:
        return "#ff8787" if self.dark else "#c01c28"
