"""Finding cards, looking at them and acting on them."""

from gvd_quiz.tui.screens.browser.screen import BrowserScreen

__all__ = ["BrowserScreen"]
