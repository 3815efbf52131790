"""The tags that put an Obsidian card in a deck."""

import re

from gvd_quiz.cardtext.scanner import printable
from gvd_quiz.deckfile.notes.front_matter import read_front_matter
from gvd_quiz.kinds.base import tag_list

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)??---[ \t]*(?=\n|\Z)", re.DOTALL)
_NAME = r"\d*[^\W\d][\w/-]*"
_TAG = re.compile(rf"(?<!\S)#({_NAME})")
_HASH_OF_TAG = re.compile(r"(?<=[\s\[,])#(?=\w)")  # YAML would see a comment
_LEADING_TAGS = re.compile(rf"\s*(?:#{_NAME}(?:\s+|$))+")


def split_front_matter(text: str) -> tuple[list[str], str]:
    """The tags in the front matter, and the text with blank lines in its place."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return [], text
    header = read_front_matter(_HASH_OF_TAG.sub("", printable(found[1] or "")))
    tags = [tag.lstrip("#") for words in tag_list(header.tags) for tag in words.split()]
    return tags, "\n" * found[0].count("\n") + text[found.end() :]


def tags_in(hidden: str) -> list[str]:
    return _TAG.findall(hidden) if "#" in hidden else []


def split_leading_tags(front: str) -> tuple[list[str], str]:
    """Tags at the very start belong to that card alone, unless they are all it says."""
    found = _LEADING_TAGS.match(front)
    if not found or not front[found.end() :].strip():
        return [], front
    return tags_in(found[0]), front[found.end() :]


def deck_tags(tags: list[str], roots: tuple[str, ...]) -> list[str]:
    """Those that are one of the plugin's tags, or lie below one."""
    prefixes = tuple(f"{root.lstrip('#').casefold()}/" for root in roots)
    return [tag for tag in tags if f"{tag.casefold()}/".startswith(prefixes)]


def topics(tags: list[str]) -> tuple[str, ...]:
    """`#flashcards/maths` is the topic `maths`."""
    names = (re.sub(r"(?i)^flashcards(?:/|$)", "", tag) for tag in tags)
    return tuple(name for name in names if name)
