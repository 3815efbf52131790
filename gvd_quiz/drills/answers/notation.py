"""From what students type, or paste from their notes, to the expression language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from gvd_quiz.drills.errors import ExpressionError
from gvd_quiz.drills.language.functions import BRACKETS_OPTIONAL, FUNCTIONS
from gvd_quiz.drills.language.parser import NAME, NUMBER, parse_any, plain_symbols
from gvd_quiz.drills.language.tree import Constant, Node, walk

MAX_TYPED = 300
NOTHING = re.compile(
    r"none|nothing|nowhere|never|empty( set)?|dne|[∅øØ]|\{\s*\}|\[\s*\]"
    r"|(there (is|are) )?no( real)?( (x|solutions?|roots?|thresholds?|boundary))?",
    re.IGNORECASE,
)

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_LATEX = {
    **dict.fromkeys(("left", "right", "big", "Big", "quad", "displaystyle"), " "),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), r"\frac"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    "cdot": "*",
    "times": "*",
    "div": "/",
    "pm": "±",
    "approx": "≈",
    "infty": "∞",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "lt": "<",
    "gt": ">",
    "ne": "≠",
    "neq": "≠",
    "cup": "∪",
    "cap": "∩",
    "in": "∈",
    "setminus": "∖",
}
_TRIG = "sinh?|cosh?|tanh?|sec|csc|cot"
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
_REWRITES = (
    (r"^(\$+|\\\()(.*?)(\$+|\\\))$", r"\2"),
    (r"\\(?:text|mathrm|mathbb|operatorname)\{([^{}]*)\}", r" \1 "),
    (r"\\[,;!]|(?<![R ])\\ |[\u200b-\u200f\u2060\ufeff]", " "),
    (r"\\frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"sqrt\s*\[3\]", "cbrt"),
    (r"\b(np|numpy|math)\.(?=[a-z])", ""),
    (r"\\(?=[{}%])", ""),
    (r"_\{(\w+)\}", r"_\1"),
    (r"(?i)\+\s*/\s*-|\bplus(\s+or\s+|[-/ ])minus\b", "±"),
    (r"(^|[=≈])\s*(\+\s*-|-\s*\+)", r"\1±"),
    (r"(?i)\b(minus|negative)\s+", "-"),
    (r"(?i)(?<=\d)\s+(out of|over)\s+(?=\d)", "/"),
    (rf"\b({_TRIG})\s*\^\s*[({{]?-1[)}}]?", r"a\1"),
    (rf"\b({_TRIG}|ln)\s*\^\s*[({{]?(\d)[)}}]?\s*({_BRACKETED}|{NAME})", r"(\1 \3)^\2"),
    (r"=<", "<="),
    (r"=>", ">="),
    (r"(?i)\s*per\s?cent\b", "%"),
    (r"(?i)\s*deg(rees?)?\b", "°"),
    (r"(?i)^\s*(about|approx(imately|\.)?|roughly)|~=?|≃|≅", "≈"),
    (r"(?i)(?<=\d)\s*(?<!\b0)x\s*(?=10\s*\^)", "*"),
    (r"(?i)\(\s*(approx\w*\.?|rounded|(to )?\d\s*(s\.?f|d\.?p)\.?)\s*\)", ""),
    (r"(?<=\d)\s*\.{2,}(?!\s*[-\d])|[.,;?]+\s*$", ""),
)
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
    (r"\d\s+e\s*[-+]?\d|\d e\s*$", "Write a power of ten as 2e-9, and a multiple of e as 2*e."),
    (r"\blog\b", "“log” could mean two things. Write ln or log10."),
)


def tidy(typed: str) -> str:
    """The same answer without typesetting, LaTeX or a full stop."""
    if len(typed) > MAX_TYPED:
        raise ExpressionError(f"An answer can have at most {MAX_TYPED} characters.")
    # NFKC would flatten 2² to 22 and 1½ to 11/2.
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻]+", lambda found: f"^({found[0].translate(_RAISED)})", typed.strip())
    text = re.sub(r"(\d?)\s*([¼-¾⅐-⅞])", lambda found: f"({found[1] or 0}+ {found[2]})", text)
    text = unicodedata.normalize("NFKC", text)
    if found := re.fullmatch(r"([-−]?[1-9]\d*)·(\d+)", text):
        raise ExpressionError(f"Type {found[1]}.{found[2]} or {found[1]}*{found[2]}.")
    text = re.sub(r"(?<![\d.])0·(?=\d)", "0.", text)  # the raised decimal point
    text = re.sub(r"\\([A-Za-z]+)", _latex_command, text)
    text = rewritten(plain_symbols(text), _REWRITES)
    if not text:
        raise ExpressionError("Type an answer.")
    return text


def rewritten(text: str, rewrites: Iterable[tuple[str, str]], flags: int = 0) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text, flags=flags).strip()
    return text


def _latex_command(found: re.Match[str]) -> str:
    name = found[1]
    if name in ("text", "mathrm", "mathbb", "operatorname"):
        return found[0]
    return _LATEX.get(name, f" {name}")


def last_step(text: str) -> str:
    """The end of `P(spam) = 0.32/0.38 ≈ 0.842`."""
    *steps, last = re.split(r"(?<![<>!])[=≈]+", text)
    another = rf"\b(or|and)\b|[,;]\s*{NAME}\s*$"
    if re.search(r"\b(or|and)\b", last) or any(re.search(another, step) for step in steps[1:]):
        raise ExpressionError("Give just one answer.")
    return last.strip()


def decimal_commas(text: str) -> str:
    """For text in which no comma between digits separates two things."""

    def plain(found: re.Match[str]) -> str:
        number = found[0]
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
            as_decimal, as_whole = number.replace(",", "."), number.replace(",", "")
            meanings = f"{as_decimal} or {as_whole}"
            raise ExpressionError(f"{number} could mean {meanings}. Type it without the comma.")
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", number):
            return number.replace(",", "")
        if re.fullmatch(r"(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+", number):
            return number.replace(".", "").replace(",", ".")
        return number

    if takes_commas(text):
        return text
    return re.sub(r"(?<![\d.])\d[\d.]*(?:,\d[\d.]*)+", plain, text)


def takes_commas(text: str) -> bool:
    """Whether a function of several arguments is called."""
    called = (FUNCTIONS.get(_WORDS.get(name, "")) for name in re.findall(rf"({NAME})\s*\(", text))
    return any(function and function.arities != (1,) for function in called)


def parse_typed(text: str, variables: Mapping[str, str] | None = None) -> tuple[Node, str]:
    """The tree, and any doubt about it. `variables` maps each spelling to its name."""
    vocabulary = {_spelling(word): name for word, name in (_WORDS | dict(variables or {})).items()}
    if "x" not in vocabulary:
        text = re.sub(r"(?<=[\d)])(?<!^0)\s*[xX]\s*(?=[\d(.])", "*", text)
    text = re.sub(
        rf"\\frac|{NUMBER}|({NAME})",
        lambda found: _known_words(found[1], vocabulary) if found[1] else found[0],
        text,
    )
    if re.search(r"sqrt\s*\[[^]]*\]\s*\{", text):
        raise ExpressionError("Write that root as a power, as in 16^(1/4).")
    grouped = 1
    while grouped:  # square and curly brackets around one thing only group it
        text, grouped = re.subn(r"\[([^][{},;]+)\]|\{([^][{},;]+)\}", r"(\1\2)", text)
    tree = parse_any(text)
    if any(isinstance(node, Constant) and isinstance(node.value, str) for node in walk(tree)):
        raise ExpressionError("Leave out the quotation marks.")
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
