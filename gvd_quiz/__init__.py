"""Spaced-repetition flashcards, quizzes and randomised maths drills for the terminal.

The only public Python module is `gvd_quiz.drills.solver`; all else may change.
"""

__version__ = "0.1.0"
