"""Every kind of card as a fixed question and answer, which is all that other tools have."""

import random
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from string import ascii_lowercase

from msgspec import Struct

from gvd_quiz.cards import Card, Choose, Classify, Deck
from gvd_quiz.deckfile.loader import LoadedDeck
from gvd_quiz.deckfile.nodes import Text, child
from gvd_quiz.drill_spec import Drill
from gvd_quiz.drills.errors import DrillError
from gvd_quiz.errors import Problem, UserError
from gvd_quiz.exchange.markup.literal import plain_to_markdown
from gvd_quiz.store.log import Log

_DRAWS_PER_VARIANT = 10


class FixedCard(Struct, frozen=True):
    card: Card
    deck: Deck
    question: str
    answer: str
    hint: str = ""
    why: str = ""
    variant: int = 0  # of a drill, from 1
    cloze: str = ""  # the text with all its gaps, as the author wrote it


class Parcel(Struct, frozen=True):
    """What a writer is given."""

    path: Path
    cards: list[FixedCard]
    seed: int
    now: datetime
    log: Log | None = None  # None: the cards go out as new


Files = dict[Path, bytes]


def fixed_cards(
    loaded: LoadedDeck, deck: Deck, cards: list[Card], variants: int, seed: int
) -> Iterator[FixedCard]:
    for card in cards:
        rng = random.Random(f"{seed} {card.key}")  # no card's numbers depend on another card
        if not isinstance(card.task, Drill):
            node = child(loaded.nodes[card.key], "cloze") if card.kind == "cloze" else None
            cloze = node.value if isinstance(node, Text) else ""
            yield FixedCard(card, deck, *_sides(card, rng), card.hint, card.why, cloze=cloze)
            continue
        try:
            yield from _variants(card, deck, variants, rng)
        except DrillError as fault:
            place = loaded.locate(card, fault.key_path)
            raise UserError(str(Problem(deck.path, *place, str(fault)))) from fault


def _sides(card: Card, rng: random.Random) -> tuple[str, str]:
    match card.task:
        case Classify(labels=labels):
            return f"{card.question}\n\n{_either([label.name for label in labels])}?", card.answer
        case Choose(options=options, correct=correct, pick_all=pick_all):
            order = rng.sample(range(len(options)), len(options))
            lines = {at: f"{_letter(place)}) {options[at]}" for place, at in enumerate(order)}
            question = f"{card.question} (Pick all that apply.)" if pick_all else card.question
            answer = "\n".join(line for at, line in lines.items() if at in correct)
            return "\n".join([question, "", *lines.values()]), answer
    return card.question, card.answer


def _variants(card: Card, deck: Deck, wanted: int, rng: random.Random) -> Iterator[FixedCard]:
    """Fewer, if the drill has not that many different ones."""
    from gvd_quiz.drills.attempt import draw

    seen: set[str] = set()
    for _ in range(wanted * _DRAWS_PER_VARIANT):
        attempt = draw(card, rng)
        prompts, keys = [], []
        for at, part in enumerate(attempt.parts):
            label = f"({_letter(at)}) " if len(attempt.parts) > 1 else ""
            choices = f" ({_either(list(part.options))})" if part.options else ""
            prompts.append(f"{label}{part.prompt.strip()}{choices}")
            keys.append(label + (part.key if part.options else plain_to_markdown(part.key)))
        question = "\n".join([attempt.text.strip(), "", *prompts])
        if question not in seen:
            seen.add(question)
            why = "\n\n".join(filter(None, (attempt.solution.strip(), attempt.why.strip())))
            yield FixedCard(card, deck, question, "\n".join(keys), attempt.hint, why, len(seen))
        if len(seen) == wanted:
            return


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))


def _letter(position: int) -> str:
    return ascii_lowercase[position] if position < len(ascii_lowercase) else str(position + 1)
