"""A YAML file as a deck: its header, and a draft for each entry of its card list."""

import re

from gvd_quiz.deckfile import one_line
from gvd_quiz.deckfile.convert import read_struct, read_text, report_twice
from gvd_quiz.deckfile.entries import Header
from gvd_quiz.deckfile.keys import Draft
from gvd_quiz.deckfile.kinds import FLASHCARD, KINDS
from gvd_quiz.deckfile.limits import MAX_CLOZE_TEXT
from gvd_quiz.deckfile.nodes import Items, Node, Pairs, Text, as_list, child, is_blank
from gvd_quiz.deckfile.recovery import read_tree
from gvd_quiz.deckfile.report import Refusal, Report, excerpt
from gvd_quiz.deckfile.traps import QUOTE_IT, cut_message
from gvd_quiz.errors import UserError
from gvd_quiz.spans import masked

_SIGN_OF_A_DECK = re.compile(
    rf"""^[{{"']*cards["']?[ ]*: | ^[ -]*+(?:{"|".join(KINDS)}):[ ] | [ ]:::\s""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)


def looks_like_deck(text: str) -> bool:
    return bool(_SIGN_OF_A_DECK.search(text))


def read_yaml(text: str, report: Report) -> tuple[Header, list[Draft]]:
    root = read_tree(text, report)
    header, cards = _header_and_cards(root, report)
    drafts: list[Draft] = []
    cloze_text = 0
    for node in as_list(cards):
        if isinstance(node, Text):
            _add_lines(drafts, node, report)
        elif isinstance(node, Items):
            report.error(node, f"Expected a card, but YAML reads a list here. {QUOTE_IT}")
        elif len(node.pairs) > 1 and all(_is_question(key) for key, _ in node.pairs):
            lines = (
                _one_line(Pairs(pair[0].line, pair[0].column, [pair]), 0, header, report)
                for pair in node.pairs
            )
            drafts += filter(None, lines)
        elif draft := _entry(node, header, report):
            drafts.append(draft)
            cloze_text += len(draft.siblings) * len(draft.question)
            if cloze_text > MAX_CLOZE_TEXT:
                limit = f"the limit of {MAX_CLOZE_TEXT:,} characters"
                raise Refusal(node, f"The deck's gaps give more text than {limit}. Split it.")
    return header, drafts


def _header_and_cards(root: Node, report: Report) -> tuple[Header, Node]:
    if isinstance(root, Items) or (isinstance(root, Text) and ":::" in root.value):
        return Header(), root
    pairs = root.pairs if isinstance(root, Pairs) else []
    if pairs and all(_is_question(key) for key, _ in pairs):
        return Header(), root
    lists = [pair for pair in pairs if pair[0].value.lower() == "cards"]
    if not lists:
        found = f"This file has {_named_keys(pairs)}" if pairs else "This file has no cards"
        raise Refusal(root, f"{found}. A deck needs `cards:` with a list of cards below it.")
    for key, _ in lists[1:]:
        report_twice(key, lists[0][0], report)
    # Key by key, so that a faulty title or tag costs no card.
    sound = [pair for pair in pairs if read_struct(Header, Pairs(1, 1, [pair]), report, ("cards",))]
    header = read_struct(Header, Pairs(1, 1, sound), report, ("cards",))
    if header is None or (not header.id and not is_blank(child(root, "id") or Text(1, 1))):
        raise Refusal(root, "The cards are not read until the deck's own keys are mended.")
    return header, lists[0][1]


def _named_keys(pairs: list[tuple[Text, Node]]) -> str:
    return "the keys " + ", ".join(excerpt(key.value) for key, _ in pairs[:8])


def _is_question(key: Text) -> bool:
    """YAML reads an unquoted `question ::: answer` as the key `question ::` with a value."""
    return key.value.endswith("::")


def _entry(node: Pairs, header: Header, report: Report) -> Draft | None:
    for index, (key, _) in enumerate(node.pairs):
        if kind := KINDS.get(key.value.lower()):
            other = (
                _other_kind(node, index) if len(node.pairs) > 2 or kind is not FLASHCARD else None
            )
            if other is None:
                return kind.read(node, header, report)
            both = f"{excerpt(key.value)} and {excerpt(other.value)}"
            report.error(other, f"One card cannot have both {both}. Start each card with '- '.")
            return None
        if _is_question(key):
            return _one_line(node, index, header, report)
    if len(node.pairs) == 1 and ":::" in getattr(node.pairs[0][1], "value", ""):
        report.error(node, f"YAML reads a colon before a space as a key's. {QUOTE_IT}")
    else:
        found = _named_keys(node.pairs) if node.pairs else "no keys"
        report.error(
            node,
            f"This card has {found}, but no question. Write `question ::: answer`, "
            "or use q and a, cloze, classify, choose or drill.",
        )
    return None


def _other_kind(node: Pairs, index: int) -> Text | None:
    kind = KINDS[node.pairs[index][0].value.lower()]
    later = (key for key, _ in node.pairs[index + 1 :])
    others = (k for k in later if KINDS.get(k.value.lower(), kind) is not kind or _is_question(k))
    return next(others, None)


def _one_line(node: Pairs, index: int, header: Header, report: Report) -> Draft | None:
    key, value = node.pairs[index]
    errors = len(report.errors)
    question, answer = read_text(key, report), read_text(value, report)
    if len(report.errors) > errors:
        return None
    line = f"{question}: {answer}"
    try:
        if isinstance(value, Text) and value.style:
            question, answer = one_line.checked_sides(question[:-2], answer)
        else:
            question, answer = one_line.split_card(line)
    except UserError as error:
        report.error(key, str(error))
        return None
    if len(node.pairs) == 1:
        return Draft(key, question, answer)
    sides = [
        (Text(key.line, key.column, "q"), Text(key.line, key.column, question)),
        (Text(key.line, key.column, "a"), Text(value.line, value.column, answer)),
    ]
    rest = node.pairs[:index] + node.pairs[index + 1 :]
    return _entry(Pairs(node.line, node.column, [*sides, *rest]), header, report)


def _add_lines(drafts: list[Draft], node: Text, report: Report) -> None:
    """Reads an entry that is only text: one card, or a block with a card on each line."""
    if node.cut:
        report.warn(node, cut_message(node.cut))
    if node.fault:
        report.error(node, node.fault)
        return
    is_block = node.style in ("|", ">")
    for number, line, hidden in one_line.card_lines(node.value, masked(node.value)):
        if line.strip():
            place = Text(node.line + (number + 1 if is_block else 0), node.column, line)
            one_line.add_line(drafts, place, hidden, report)
