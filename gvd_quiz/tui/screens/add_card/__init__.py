from gvd_quiz.tui.screens.add_card.screen import AddCardScreen

__all__ = ["AddCardScreen"]
