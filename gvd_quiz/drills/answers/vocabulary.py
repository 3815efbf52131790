"""Parses a learner's answer, which may use only the functions and variables meant for them."""

import re
import unicodedata
from collections.abc import Mapping

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.functions import BRACKETS_OPTIONAL, FUNCTIONS, OPERATOR_NAMES
from gvd_quiz.drills.language.parser import NAME, NUMBER, parse_any
from gvd_quiz.drills.language.values import Constant, Node, functions_in, walk

_WORDS = {
    **{name: name for name, function in FUNCTIONS.items() if function.for_learners},
    **{name: name for name in ("pi", "e", "inf", "or", "and", "not")},
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "binom": "choose",
    "cosec": "csc",
    "loge": "ln",
    "infinity": "inf",
    "infty": "inf",
    "oo": "inf",
    "Phi": "normal_cdf",
}
_BARE = "|".join(sorted(BRACKETS_OPTIONAL))
_SIMPLE = rf"(?>{NUMBER}|{NAME})"
_NEXT_FACTOR = r"\s*(?!or\b|and\b)[\w(]"
_DOUBTS = (
    (
        rf"/\s*(?!(?:{_BARE})\b){_SIMPLE}(?:\s*\^\s*{_SIMPLE})?+{_NEXT_FACTOR}",
        "Add brackets to show how much is under the “/”: (1/2)x or 1/(2x).",
    ),
    (
        rf"\b(?:{_BARE})\s+{_SIMPLE}(?:\s*\^|(?!\s*(?:{_BARE})\b){_NEXT_FACTOR})",
        "Add brackets to show what the function applies to: ln(2x) or ln(2)x.",
    ),
    (
        rf"\b(?:{_BARE})\s+{NUMBER}\s*/\s*{NUMBER}",
        "Add brackets to show what the function applies to: ln(3/7) or ln(3)/7.",
    ),
    (r"\d\s+e\s*[-+]?\d|\d e\s*$", "Write a power of ten as 2e-9, and a multiple of e as 2*e."),
    (r"\blog\b", "“log” could mean two things. Write ln or log10."),
)
_LETTER_X_AS_TIMES = re.compile(r"(?<=[\d)])(?<!^0)\s*[xX]\s*(?=[\d(.])")
_BRACKETS_ROUND_ONE_THING = re.compile(r"\[([^][{},;]+)\]|\{([^][{},;]+)\}")


def takes_commas(text: str) -> bool:
    """Whether a function of several arguments is called."""
    called = (FUNCTIONS.get(_WORDS.get(name, "")) for name in re.findall(rf"({NAME})\s*\(", text))
    return any(function and function.arities != (1,) for function in called)


def parse_typed(text: str, variables: Mapping[str, str] | None = None) -> tuple[Node, str]:
    """The tree, and any doubt about it. `variables` maps each spelling to its name."""
    vocabulary = {_spelling(word): name for word, name in (_WORDS | dict(variables or {})).items()}
    if "x" not in vocabulary:
        text = _LETTER_X_AS_TIMES.sub("*", text)
    text = re.sub(
        rf"\\frac|{NUMBER}|({NAME})",
        lambda found: _known_words(found[1], vocabulary) if found[1] else found[0],
        text,
    )
    if re.search(r"sqrt\s*\[[^]]*\]\s*\{", text):
        raise ExpressionError("Write that root as a power, as in 16^(1/4).")
    while _BRACKETS_ROUND_ONE_THING.search(text):  # they make no list or set, but only group it
        text = _BRACKETS_ROUND_ONE_THING.sub(r"(\1\2)", text)
    if "@" in text:
        raise ExpressionError("Work the product out, and give the result.")
    tree = parse_any(text, frozenset((variables or {}).values()))
    if any(isinstance(node, Constant) and isinstance(node.value, str) for node in walk(tree)):
        raise ExpressionError("Leave out the quotation marks.")
    if not functions_in(tree) <= OPERATOR_NAMES | set(_WORDS.values()):
        raise ExpressionError("A comma is out of place.")
    return tree, next((doubt for pattern, doubt in _DOUBTS if re.search(pattern, text)), "")


def _spelling(word: str) -> str:
    """μ₁, mu_1 and mu1 are one name."""
    return re.sub("[Α-ω]", _greek_name, unicodedata.normalize("NFKC", word)).replace("_", "")


def _greek_name(found: re.Match[str]) -> str:
    name = unicodedata.name(found[0], "?").split()[-1].replace("LAMDA", "LAMBDA")
    return name.title() if found[0].isupper() else name.lower()


def _known_words(word: str, vocabulary: Mapping[str, str]) -> str:
    """Take apart names that are written together, as in `2xy`, `sqrtx` and `ln2`."""
    spelling = _spelling(word)
    for attempt in (spelling, spelling.lower(), spelling.upper()):
        names: list[str] = []
        while known := [each for each in vocabulary if attempt.startswith(each)]:
            longest = max(known, key=len)
            names.append(vocabulary[longest])
            attempt = attempt.removeprefix(longest)
        if names and (not attempt or (attempt.isdecimal() and names[-1] in BRACKETS_OPTIONAL)):
            return " " + " ".join([*names, attempt]).strip()
    raise UnknownWord(word)


class UnknownWord(ExpressionError):
    def __init__(self, word: str) -> None:
        super().__init__(f"“{word}” is not a number or a function that an answer can use.")
        self.word = word
