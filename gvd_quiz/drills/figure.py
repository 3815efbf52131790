"""A plot worked out for one attempt: plain numbers that a renderer can draw at any size."""

from msgspec import Struct


class Series(Struct, frozen=True):
    label: str
    ys: tuple[float, ...]  # one for each of the figure's xs; nan where the curve is undefined


class DataSet(Struct, frozen=True):
    label: str
    points: tuple[tuple[float, float], ...]
    as_bars: bool = False


class Rule(Struct, frozen=True):
    """Vertical lines that share a legend entry."""

    label: str
    xs: tuple[float, ...]
    learners: bool = False  # the learner's own wrong answer


class Band(Struct, frozen=True):
    """Stretches of the x axis that share a legend entry."""

    label: str
    intervals: tuple[tuple[float, float], ...]  # within the figure's range


class Figure(Struct, frozen=True):
    """The title and the labels are card text."""

    title: str
    xs: tuple[float, ...]
    series: tuple[Series, ...]
    rules: tuple[Rule, ...] = ()
    bands: tuple[Band, ...] = ()
    data: tuple[DataSet, ...] = ()
    with_question: bool = False
