from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import parse_deck


def keys(text, name="geo.yaml", default_id=None):
    return [card.key for card in parse_deck(text, Path(name), default_id).cards]


# Learners' progress is stored under these. The hashes are from hashlib.blake2s(digest_size=6).
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Capital of Peru? ::: Lima", ["geo:0c232fefa495"]),
        ("- {q: Peru, a: Lima, reverse: true}", ["geo:ed8d94567dbc", "geo:ed8d94567dbc:reverse"]),
        ("- {id: 'a:b%', q: Peru, a: Lima}", ["geo:a%3Ab%25"]),
        ("id: 'x:y'\ncards: {id: z, q: Peru, a: Lima}", ["x%3Ay:z"]),
        ("- Peru ::: Lima\n- Peru ::: sol", ["geo:3e9d8d1593a2", "geo:bbebd825000b"]),
        ("- cloze: ==Lima== is in {{c2::Peru}}", ["geo:5698e6fe2989:Lima", "geo:5698e6fe2989:2"]),
        ("- {classify: Peru, answer: G}", ["geo:ed8d94567dbc"]),
        (
            "- {choose: Peru, options: [a, b], answer: a}\n- Peru ::: Lima",
            ["geo:ed3eeb10bf77", "geo:3e9d8d1593a2"],
        ),
        (
            "- {drill: Peru, ask: {prompt: p, answer: 1}}\n- Peru ::: Lima",
            ["geo:f38d2292286f", "geo:3e9d8d1593a2"],
        ),
    ],
)
def test_pinned_keys(text, expected):
    assert keys(text) == expected


@pytest.mark.parametrize(
    "edited",
    [
        "- Où est Lima? ::: Au Pérou",
        "- q: |\n    Où est\n    Lima?\n  a: Peru\n  tags: new",
        "- {q: 'Où est Lima?', a: Peru, reverse: true}",
        "- Ou\u0300 est Lima? ::: Peru",
        "- Où est Lima? ::: Peru\n- Où est Lima? ::: Peru",
        "- Où est Lima? ::: Peru\n- où est lima? ::: Pérou",
    ],
)
def test_edits_that_keep_the_key(edited):
    assert keys(edited)[0] == keys("- Où est Lima? ::: Peru")[0]


def test_a_new_gap_keeps_the_others_keys():
    assert keys("- cloze: ==Lima== is in ==Peru==")[0] == keys("- cloze: ==Lima== is in Peru")[0]


def test_a_note_gives_the_keys_of_a_deck():
    assert keys("Q ::: A", "a.md", "maps/geo") == keys(
        "id: maps/geo\ncards: [Q:::A]", "b.yaml", "c"
    )


@pytest.mark.parametrize(
    ("second", "cards", "severity"),
    [
        ("{id: x, q: R, a: B}", 2, "error"),
        ("{q: S, a: C}", 2, "warning"),
        ("{q: S, a: D}", 3, "warning"),
    ],
)
def test_repeats_name_both_lines(second, cards, severity):
    loaded = parse_deck(f"- {{id: x, q: Q, a: A}}\n- S ::: C\n- {second}", Path("geo.yaml"))
    (problem,) = loaded.problems
    assert (len(loaded.cards), problem.line, problem.severity) == (cards, 3, severity)
    assert f"line {1 if severity == 'error' else 2}" in problem.message.lower()
