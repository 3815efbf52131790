from gvd_quiz.tui.screens.editor.screen import EditorScreen

__all__ = ["EditorScreen"]
