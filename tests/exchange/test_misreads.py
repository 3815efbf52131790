"""Ordinary files that could come in wrong without a word."""

import json
from datetime import date

import openpyxl
import pytest


def sides(cards):
    return [(card.question, card.answer) for card in cards]


@pytest.mark.parametrize(
    ("word", "encoding"), [("хлеб", "cp1251"), ("żółw", "cp1250"), ("鳥", "shift_jis")]
)
def test_another_code_page_is_named(source, run, listed, word, encoding):
    path = source("words.csv", f"tea,tea\n{word},it\n".encode(encoding))
    assert ":2: " in (told := run("import", path, "--dry-run").output)
    assert "--encoding" in told
    assert listed() == []
    run("import", path, "--encoding", encoding)
    assert listed()[1]["question"] == word


def test_a_stray_byte_is_an_error_and_costs_nothing(write_deck, run, listed):
    path = write_deck("deck", "- café ::: coffee\n- thé ::: tea\n")
    before = listed()
    path.write_bytes(damaged := path.read_bytes() + b"- cr\xe8me ::: cream\n")
    assert "deck.yaml:3:" in run("check", status=1).output
    run("add", "deck", "a ::: b", status=1)
    assert (listed(), path.read_bytes()) == (before, damaged)


def test_a_windows_deck_opens_and_check_says_so(write_deck, run, listed):
    write_deck("deck", "").write_bytes("- café ::: coffee\n".encode("cp1252"))
    assert listed()[0]["question"] == "café"
    assert "windows-1252" in run("check").output


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "Type?,Map<K>\nTwo?,x<br>Set<T>\n", [("Type?", "Map<K>"), ("Two?", "x\nSet<T>")]),
        ("a.csv", "Hund,dog\nAntwort,answer\n", [("Hund", "dog"), ("Antwort", "answer")]),
        ("a.txt", "Yes, {{c1::one}} it is.\nNo, {{c1::two}} it is.\n", None),
        (
            "a.md",
            "Q: One?\nA: Yes.\n\nReally.\n---\nQ: Two?\nA: No\n",
            [("One?", "Yes.\n\nReally."), ("Two?", "No")],
        ),
        ("a.md", "- Primes? #card\n  id:: 1\n\t- 2\n\t- 3\n- Other\n", [("Primes?", "- 2\n- 3")]),
    ],
)
def test_the_cards(source, imported, name, text, expected):
    cards = imported(source(name, text))
    assert sides(cards) == expected if expected else [c.answer for c in cards] == ["one", "two"]


@pytest.mark.parametrize("text", ["$PATH:$HOME/bin", "cp $a/$b .", "$FOO$BAR"])
def test_shell_variables_are_no_formula(source, imported, run, text):
    imported(source("a.csv", f"Which?,{text}\n"))
    assert json.loads(run("preview", "a", "--json").stdout)[0]["answer"] == text


def test_a_workbook(tmp_path, imported, run):
    book = openpyxl.Workbook()
    book.active.append(["Notes to self"])
    for row in (
        ["History"],
        [],
        ["Question", "Answer"],
        ["War ends?", 1945],
        ["When?", date(1989, 11, 9)],
    ):
        (book["Cards"] if "Cards" in book else book.create_sheet("Cards")).append(row)
    book.save(tmp_path / "book.xlsx")
    assert "Cards" in run("import", tmp_path / "book.xlsx", "--sheet", "nine", status=1).output
    cards = imported(tmp_path / "book.xlsx", "--sheet", "cards")
    assert sides(cards) == [("War ends?", "1945"), ("When?", "1989-11-09")]


@pytest.mark.parametrize(
    ("front", "question"),
    [
        ('a<span style="opacity: 0">b</span>', "a"),
        ('<style>.x {display: none}</style>a<div class="x">b</div>', "a"),
        ('re<font color="#ff0000">ce</font>ive', "re**ce**ive"),
        ('<span style="color: rgb(32, 33, 34)">pasted</span>', "pasted"),
        ("<ruby><rb>猫</rb><rt>ねこ</rt></ruby>", "猫(ねこ)"),
        ("<ol><li>a</li><li>b</li></ol>", "1. a\n2. b"),
        ('<img src="a.png">', "![](deck.media/a.png)"),
        ("[sound:a.png]", "[sound: deck.media/a.png]"),
    ],
)
def test_a_card_shows_what_anki_shows(package, imported, front, question):
    assert sides(imported(package([(front, "back")], media={"a.png": b"x"}))) == [
        (question, "back")
    ]


def test_two_typed_fields(package, imported):
    template = ("{{Front}}{{type:Back}}{{type:nc:Extra}}", "{{FrontSide}}{{Back}} {{Extra}}")
    [card] = imported(package([("go", "went", "gone")], templates=[template]))
    assert (card.answer, card.task.accept) == ("went", ("went gone", "went, gone"))


def test_occlusion_in_a_text_export_is_named(source, imported):
    shapes = "{{c1::image-occlusion:rect:left=.1}}{{c2::image-occlusion:rect:left=.5}}"
    imported(source("a.txt", f"#separator:tab\nq\ta\n{shapes}\tx\n"))
    assert "image occlusion" in imported.output
    assert "(2 left out)" in imported.output


def test_a_vault(source, imported, run):
    settings = {"noteFoldersToIgnore": ["**/*.draft.md"], "flashcardTagsToIgnore": ["#old"]}
    source(
        "v/.obsidian/plugins/obsidian-spaced-repetition/data.json",
        json.dumps({"settings": settings}),
    )
    source("v/sub/x.draft.md", "#flashcards\nDraft::no")
    source("v/old.md", "#flashcards #old\nOld::no")
    source("v/facts.md", "# Light\nIt is fast.\n# Sound\nIt is slow.")
    note = "#flashcards\n# Physics\n## Waves\nLight?::![[facts#Light]]\n\n$a::b$\n"
    [card] = imported(source("v/cards.md", note).parent)
    assert (card.context, card.answer) == ("Physics › Waves", "It is fast.")
    assert "cards.md:6: the plugin would count" in imported.output
    assert "Physics › Waves" in run("preview", "v").output


def test_force_says_how_many_it_would_drop(source, run):
    run("import", source("a.csv", "a,1\nb,2\nc,3\n"))
    assert "drops 2 cards" in run("import", source("a.csv", "a,1\nd,4\n"), status=1).output
