"""Collects the problems of one file."""

from gvd_quiz.deckfile.limits import MAX_PROBLEMS
from gvd_quiz.deckfile.nodes import Node
from gvd_quiz.errors import Problem


class PlacedError(Exception):
    def __init__(self, place: Node, message: str) -> None:
        super().__init__(message)
        self.place = place


class Refusal(PlacedError):
    """The whole file is given up."""


class Report:
    def __init__(self, path: str) -> None:
        self.path = path
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []

    def error(self, place: Node, message: str) -> None:
        if len(self.errors) >= MAX_PROBLEMS:
            raise Refusal(place, f"Reading stopped after {MAX_PROBLEMS:,} errors. Mend them first.")
        self.errors.append(Problem(self.path, place.line, place.column, message))

    def warn(self, place: Node, message: str) -> None:
        if len(self.warnings) < MAX_PROBLEMS:
            self.warnings.append(Problem(self.path, place.line, place.column, message, "warning"))

    def refuse(self, refusal: Refusal) -> None:
        place = refusal.place
        self.errors.append(Problem(self.path, place.line, place.column, str(refusal)))

    def problems(self) -> tuple[Problem, ...]:
        distinct = dict.fromkeys(self.errors + self.warnings)  # an alias repeats its anchor's
        return tuple(sorted(distinct, key=lambda problem: (problem.line, problem.column)))
