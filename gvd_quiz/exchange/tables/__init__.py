"""Spreadsheets, Quizlet lists and the text files of Anki."""
