"""A parsed expression. An operator is a call like any other."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from gvd_quiz.drills.language.values import Value


class Constant(Struct, frozen=True):
    value: Value


class Name(Struct, frozen=True):
    name: str


class Call(Struct, frozen=True):
    function: str
    arguments: tuple["Node", ...]


Node = Constant | Name | Call


def walk(tree: Node) -> Iterator[Node]:
    yield tree
    if isinstance(tree, Call):
        for argument in tree.arguments:
            yield from walk(argument)


def names_in(tree: Node) -> set[str]:
    return {node.name for node in walk(tree) if isinstance(node, Name)}


def functions_in(tree: Node) -> set[str]:
    return {node.function for node in walk(tree) if isinstance(node, Call)}


def substitute(tree: Node, replacements: Mapping[Node, Node]) -> Node:
    if not replacements:
        return tree
    if tree in replacements:
        return replacements[tree]
    if isinstance(tree, Call):
        return Call(tree.function, tuple(substitute(each, replacements) for each in tree.arguments))
    return tree
