"""What `check` says about a card's formulas."""

from gvd_quiz.render.look import Look
from gvd_quiz.render.maths.errors import MathsError
from gvd_quiz.render.verbatim import Masked, Maths


def maths_faults(source: str, look: Look) -> list[str]:
    """A message for each formula that will be shown as its source."""
    formulas = dict.fromkeys(piece for piece in Masked(source).pieces if isinstance(piece, Maths))
    return [fault for maths in formulas if (fault := _fault(maths, look))]


def _fault(maths: Maths, look: Look) -> str | None:
    from gvd_quiz.render.maths.mathml import parse

    try:
        parse(maths.latex, look.macros)
    except MathsError as error:
        source = " ".join(maths.source.split())
        excerpt = source if len(source) <= 50 else source[:49] + "…"
        return f"The formula {excerpt} cannot be typeset: {error}."
    return None
