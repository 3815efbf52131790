"""Which exercise asks which card."""

import random
from collections.abc import Callable

from gvd_quiz.cards import Card, Choose, Classify, Typed
from gvd_quiz.drill_spec import Drill
from gvd_quiz.study.exercises.choose import ChooseExercise
from gvd_quiz.study.exercises.classify import ClassifyExercise
from gvd_quiz.study.exercises.exercise import Exercise
from gvd_quiz.study.exercises.typed import TypedExercise


def _drill_exercise(card: Card, rng: random.Random) -> Exercise:
    from gvd_quiz.study.exercises.drill import DrillExercise  # brings in numpy

    return DrillExercise(card, rng)


_EXERCISES: dict[type, Callable[[Card, random.Random], Exercise]] = {
    Typed: TypedExercise,
    Classify: ClassifyExercise,
    Choose: ChooseExercise,
    Drill: _drill_exercise,
}


def exercise_for(card: Card, rng: random.Random) -> Exercise:
    """Raises DrillError for a drill that cannot be drawn."""
    return _EXERCISES.get(type(card.task), Exercise)(card, rng)


def seeded(card: Card, seed: int) -> random.Random:
    """A generator that gives a card the same numbers whichever cards come before it."""
    return random.Random(f"{seed} {card.key}")
