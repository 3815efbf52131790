"""The result of marking one typed or chosen answer."""

from enum import StrEnum

from msgspec import Struct


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNREADABLE = "unreadable"  # explained and asked again; never counts


class Verdict(Struct, frozen=True):
    outcome: Outcome
    message: str = ""  # card text when right or wrong; plain text when unreadable
    mistake: str = ""  # the name under which statistics count a recognised mistake
    follows: bool = False  # wrong, but correctly worked from an earlier wrong answer
