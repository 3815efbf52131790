"""A turn as the blocks of a page, from its question to its plot."""

from collections.abc import Collection as Container
from collections.abc import Iterator

from msgspec.structs import replace
from rich.console import Group
from rich.text import Text

from gvd_quiz.kinds.exercise import Exercise, Option, Prompt
from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText
from gvd_quiz.study.turn import Phase, Turn
from gvd_quiz.views.common import NOTE, heading_view, labelled
from gvd_quiz.views.page import Block
from gvd_quiz.views.turn import (
    answer_views,
    given_view,
    hint_view,
    prompt_view,
    question_views,
    response_view,
)

_PINNED_WHILE_ASKING, _PINNED_BESIDE_THE_ANSWER = 0.7, 0.25  # of the page's height
_MOST_BUTTONS = 4
_LONGEST_LABEL, _LONGEST_ROW = 18, 60  # columns


def fitted_to(appearance: Appearance, screen_rows: int) -> Appearance:
    """With pictures that leave room for the bars, the buttons and a line or two of text."""
    return replace(appearance, picture_rows=max(4, (screen_rows - 8) * 3 // 4))


def is_typed(prompt: Prompt) -> bool:
    """Otherwise a single key picks an option."""
    return not prompt.options or any(len(option.key) > 1 for option in prompt.options)


def fits_buttons(turn: Turn) -> bool:
    """A few short labels need no list."""
    if not (turn.exercise.options_fit_buttons and turn.prompt and not is_typed(turn.prompt)):
        return False
    options = turn.prompt.options
    widest = max(Text(option.text).cell_len for option in options)
    room = min(_LONGEST_LABEL, _LONGEST_ROW // len(options) - 3)
    return len(options) <= _MOST_BUTTONS and widest <= room


def card_blocks(
    turn: Turn, appearance: Appearance, exam: bool, picked: Container[Option], complaint: str
) -> Iterator[Block]:
    """`complaint` says why the last input could not be read."""
    exercise, is_open = turn.exercise, turn.phase is not Phase.ASKING
    if not (is_open and exercise.answer_replaces_question):
        question = Group(*question_views(exercise, appearance))
        is_plain = _is_plain(exercise)
        share = _PINNED_BESIDE_THE_ANSWER if is_open else _PINNED_WHILE_ASKING
        yield Block(question, pinned_up_to=share, is_centred=is_plain, is_headline=is_plain)
    answer_view = given_view if exam else response_view
    for index, response in enumerate(turn.responses):
        yield from _prompt(turn, index, appearance, is_news=index == len(turn.responses) - 1)
        has_text = bool(exercise.prompts[index].text)
        view = answer_view(exercise, index, response, appearance)
        is_news = is_open and not has_text
        yield Block(view, joined=has_text, is_news=is_news, is_centred=_is_plain(exercise))
    if turn.prompt:
        yield from _prompt(turn, len(turn.responses), appearance, is_news=bool(turn.responses))
        yield from _choices(turn, turn.prompt, appearance, picked)
    if turn.hinted and not is_open:
        yield Block(hint_view(exercise, appearance), is_news=True, is_centred=_is_plain(exercise))
    if complaint:
        yield Block(Text(complaint, NOTE), is_news=True)
    if is_open:
        yield from _answer(turn, appearance)


def _is_plain(exercise: Exercise) -> bool:
    """Without parts or a list of options, which need a straight left edge."""
    return exercise.options_fit_buttons or not any(p.text or p.options for p in exercise.prompts)


def _prompt(turn: Turn, index: int, appearance: Appearance, is_news: bool) -> Iterator[Block]:
    if turn.exercise.prompts[index].text:
        yield Block(prompt_view(turn.exercise, index, appearance), is_news=is_news)


def _choices(
    turn: Turn, prompt: Prompt, appearance: Appearance, picked: Container[Option]
) -> Iterator[Block]:
    if not fits_buttons(turn):
        widest = max((len(option.key) for option in prompt.options), default=0)
        for index, option in enumerate(prompt.options):
            box = ("[x] " if option in picked else "[ ] ") if prompt.pick_all else ""
            key = Text.assemble((option.key.ljust(widest), "bold blue"), " ", box)
            view = labelled(key, CardText(option.text, appearance))
            yield Block(view, joined=index > 0, action=f"pick({index})")


def _answer(turn: Turn, appearance: Appearance) -> Iterator[Block]:
    answers = list(answer_views(turn.exercise, turn.typed, appearance))
    if answers and not turn.exercise.answer_replaces_question:
        heading = turn.exercise.answer_heading
        short = Text(("-" if appearance.plain_glyphs else "─") * 24, "dim")
        rule = heading_view(heading, appearance) if heading else short
        yield Block(rule, is_news=not turn.responses, is_centred=not heading)
    yield from (Block(answer, is_centred=_is_plain(turn.exercise)) for answer in answers)
