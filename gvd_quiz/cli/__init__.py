"""The commands, and the line-mode sessions."""

from gvd_quiz.cli.group import main

__all__ = ["main"]
