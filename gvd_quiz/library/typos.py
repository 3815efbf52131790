"""Whether one text is another with its typos fixed.

Only the spelling of ordinary words may differ. Numbers, symbols, single letters, acronyms, maths
and code carry meaning in every character, so `P(X)` is not `p(x)`, nor LDA QDA.
"""

import re
import unicodedata
from itertools import groupby

from msgspec import Struct
from rapidfuzz.distance import OSA

from gvd_quiz.cardtext.scanner import find_spans

MAX_FIXED_WORDS = 3

_LETTERS = r"[^\W\d_]"
_TOKEN = re.compile(rf"{_LETTERS}{{2,}}(?:['’]{_LETTERS}*)?|\d+(?:[.,:]\d+)*|\*\*|\S")
_FILLERS = {"**", *'.,;:?"“”„¿'}
_ARTICLES = {"the", "an"}
_A_BEFORE_A_WORD = re.compile(rf"(?<!\S)a(?= {_LETTERS}{{2}})")
_ROMAN_NUMERAL = re.compile("[ivx]+")


class Wording(Struct, frozen=True):
    exact: tuple[str, ...]  # the tokens that must not differ at all
    words: tuple[str, ...]
    with_articles: tuple[str, ...]  # which may be misspelt too


def wording(text: str) -> Wording:
    text = unicodedata.normalize("NFC", text)
    exact: list[str] = []
    words: list[str] = []
    position = 0
    for start, end in (*((span.start, span.end) for span in find_spans(text)), (None, None)):
        for token in _TOKEN.findall(text[position:start]):
            if _is_word(token):
                words.append(token.lower().replace("’", "'"))
            elif token not in _FILLERS:
                exact.append(token)
        if end is not None:
            exact.append("".join(text[start:end].split()))
            position = end
    letters = [token for token in exact if len(token) == 1 and token.isalpha()]
    if letters and letters == _A_BEFORE_A_WORD.findall(text):  # an article, not a variable
        exact = [token for token in exact if token != "a"]
    once_each = tuple(word for word, _ in groupby(words))
    bare = tuple(word for word in once_each if word not in _ARTICLES)
    return Wording(tuple(exact), bare, once_each)


def is_typo_fix(old: Wording, new: Wording) -> bool:
    return old.exact == new.exact and (
        _is_respelling(old.words, new.words) or _is_respelling(old.with_articles, new.with_articles)
    )


def _is_respelling(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    if "".join(old) == "".join(new):  # a space too many or too few
        return True
    if len(old) != len(new):
        return False
    fixes = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    return len(fixes) <= MAX_FIXED_WORDS and all(_is_misspelling(*pair) for pair in fixes)


def _is_word(token: str) -> bool:
    spelled_as_prose = len(token) > 1 and token[0].isalpha() and token[1:] == token[1:].lower()
    return spelled_as_prose and not _ROMAN_NUMERAL.fullmatch(token)


def _is_misspelling(old: str, new: str) -> bool:
    longer = max(len(old), len(new))
    if longer <= 3:  # one other letter makes another word: min and sin
        return OSA.distance(old, new) == 1 and (len(old) != len(new) or sorted(old) == sorted(new))
    if old[0] != new[0] and "a" + min(old, new, key=len) in (old, new):  # typical and atypical
        return False
    # Two edits at the start are a prefix: increase and decrease, biased and unbiased.
    allowed = 2 if longer >= 8 and old[:4] == new[:4] else 1
    return OSA.distance(old, new) <= allowed
