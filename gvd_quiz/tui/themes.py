"""The app's own two themes, and the colours that Rich's names take in every theme."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

from gvd_quiz.views.common import PALETTES

GVD_DARK = Theme(
    name="gvd-dark",
    primary="#7aa2f7",
    secondary="#56b6c2",
    accent="#c099ff",
    success="#7fd88f",
    warning="#e9c46a",
    error="#ff7a85",
    foreground=PALETTES["gvd-dark"]["foreground"],
    background=PALETTES["gvd-dark"]["background"],
    surface="#1c202b",
    panel="#272c3a",
    variables={"input-selection-background": "#7aa2f7 35%"},
)
GVD_LIGHT = Theme(
    name="gvd-light",
    dark=False,
    primary="#2f5fc4",
    secondary="#0f7a85",
    accent="#7a45c9",
    success="#1f8a4c",
    warning="#b07400",
    error="#cc3340",
    foreground=PALETTES["gvd-light"]["foreground"],
    background=PALETTES["gvd-light"]["background"],
    surface="#f1efe9",
    panel="#e4e1d8",
    variables={"input-selection-background": "#2f5fc4 25%"},
)

MUTED = "$foreground 70%"  # for Content, in which `$text-muted` comes out at full strength
SECTION_TONES = {"new": "primary", "due": "success", "repeat": "error"}

# Black, red, green, yellow, blue, magenta, cyan and white. Textual's own are too faint to read.
_ON_DARK = ("#14171f", "#ff9199", "#7fd88f", "#e9c46a", "#8fb4ff", "#cfb0ff", "#6fd0db", "#d8dee9")
_ON_LIGHT = ("#23272f", "#b3202c", "#14692f", "#7d5300", "#2553b3", "#6c38b8", "#0a636c", "#5c6370")


def named_colours(dark: bool) -> TerminalTheme:
    theme = GVD_DARK if dark else GVD_LIGHT
    background, foreground, *named = (
        Color.parse(colour or "").rgb
        for colour in (theme.background, theme.foreground, *(_ON_DARK if dark else _ON_LIGHT))
    )
    return TerminalTheme(background, foreground, named)
