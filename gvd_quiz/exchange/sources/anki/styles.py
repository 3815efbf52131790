"""Applies as much of a note type's CSS as decides what a card shows, and what stands out."""

import re
import warnings
from contextlib import suppress
from functools import lru_cache

_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)</style\s*>", re.IGNORECASE)
_COMMENT_OR_AT_RULE = re.compile(
    r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})"
)
_RULE = re.compile(r"(?<![^{}])([^{}]++)\{([^{}]*+)\}")
_VISIBILITY = ("display", "visibility", "opacity", "font-size")
_EMPHASIS = ("color", "background-color", "text-decoration", "font-weight", "font-style")
_MOST_RULES = 300


def with_styles_inline(html: str, css: str, ordinal: int) -> str:
    """The same HTML if no rule applies."""
    has_own_sheet = "<style" in html
    rules = (
        _rules(css + "".join(_SHEET.findall(html)))
        if "class" in html or "id=" in html or has_own_sheet
        else ()
    )
    if not rules:
        return html
    from bs4 import BeautifulSoup, ParserRejectedMarkup
    from soupsieve import SelectorSyntaxError

    styles: dict[int, dict[str, str]] = {}
    with warnings.catch_warnings(action="ignore"), suppress(RecursionError, ParserRejectedMarkup):
        soup = BeautifulSoup(f'<body class="card card{ordinal + 1}">{html}</body>', "html.parser")
        for selector, declarations in rules:
            with suppress(SelectorSyntaxError, NotImplementedError, ValueError):
                for element in soup.select(selector):
                    wanted = _VISIBILITY + _EMPHASIS * (element.name in ("span", "font"))
                    own = {name: value for name, value in declarations if name in wanted}
                    styles.setdefault(id(element), {}).update(own if element.name != "body" else {})
        if any(styles.values()) and soup.body:
            for element in soup.find_all(lambda each: bool(styles.get(id(each)))):
                own = styles[id(element)] | dict(_declarations(str(element.get("style", ""))))
                element["style"] = ";".join(f"{name}:{value}" for name, value in own.items())
            return soup.body.decode_contents()
    return html


@lru_cache(maxsize=64)
def _rules(css: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """Those that win come last. Rules for some screens only, under @media, are passed over."""
    rules = [
        (selector.strip(), declarations)
        for selectors, body in _RULE.findall(_COMMENT_OR_AT_RULE.sub("", css))
        if (
            declarations := [
                each for each in _declarations(body) if each[0] in _VISIBILITY + _EMPHASIS
            ]
        )
        for selector in selectors.split(",")
        if selector.strip() not in ("", ".card", ".cloze")
    ]
    return sorted(rules[:_MOST_RULES], key=lambda rule: (rule[0].count("#"), rule[0].count(".")))


def _declarations(body: str) -> list[tuple[str, str]]:
    pairs = (each.partition(":") for each in body.lower().split(";"))
    return [
        (name.strip(), value.replace("!important", "").strip()) for name, _, value in pairs if value
    ]
