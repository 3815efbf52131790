"""Card text as one line of plain characters."""


def plain_line(source: str, macros: dict[str, str] | None = None) -> str:
    from gvd_quiz.render.appearance import Appearance
    from gvd_quiz.render.text import one_line

    return one_line(source, Appearance(macros or {})).plain
