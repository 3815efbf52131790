import io
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
import zstandard

from gvd_quiz.exchange import limits
from gvd_quiz.exchange.imported import Unusable
from gvd_quiz.exchange.sources.anki.template import fill
from gvd_quiz.kinds.flashcard import Typed

FIELDS = {"A": "a", "Empty": " <br><div></div>", "Ruby": "日本[にほん] 語[ご]", "Html": "<b>x</b>"}
FORWARD = ("{{Front}}", "{{FrontSide}}<hr>{{Back}}<p>{{Extra}}</p>")
BACKWARD = ("{{Back}}", "{{Back}}<hr id=answer>{{Front}}<p>{{Extra}}</p>")
CLOZE = [("{{cloze:Front}}", "{{cloze:Front}}<br>{{Back}}")]


@pytest.mark.parametrize(
    ("template", "html"),
    [
        ("{{A}} {{ A }}", "a a"),
        ("{{#A}}1{{#Empty}}2{{/Empty}}{{^Empty}}3{{/Empty}}{{/A}}{{^A}}4{{/A}}", "13"),
        ("{{text:Html}} {{an-add-on:A}}{{tts en_US speed=1.0:A}}", "x a"),
        ("{{kanji:Ruby}} {{kana:Ruby}} {{furigana:Ruby}}", "日本語 にほんご 日本(にほん)語(ご)"),
        ("<!-- {{Gone}} -->{{A}}", "a"),
        ("{{=<% %>=}}<%A%>", "a"),
    ],
)
def test_a_template_is_filled_in(template, html):
    assert fill(template, FIELDS, is_front=True).html == html


@pytest.mark.parametrize("template", ["{{Gone}}", "{{#A}}", "{{/A}}", "{{#A}}{{/Html}}"])
def test_a_faulty_template_is_named(template):
    with pytest.raises(Unusable, match="its template"):
        fill(template, FIELDS, is_front=True)


def test_mirrored_cards_are_one_entry_and_any_other_its_own(package, imported):
    templates = [FORWARD, BACKWARD, ("Gender of {{Front}}?{{hint:Back}}", "{{Extra}}")]
    cards = [{"nid": 0, "ord": ordinal} for ordinal in range(3)]
    deck = imported(package([["Hund", "dog", "der"]], cards, templates, tags=" noun a::b "))
    assert [(c.question, c.answer, c.why, c.hint, c.sibling) for c in deck] == [
        ("Hund", "dog", "der", "", ""),
        ("dog", "Hund", "der", "", "reverse"),
        ("Gender of Hund?", "der", "", "dog", ""),
    ]
    assert deck[0].tags == ("Lang/German", "noun", "a/b")


def test_an_answer_to_type_stays_one(package, imported):
    templates = [("{{Front}}{{type:Back}}", "{{Front}}<hr id=answer>{{type:Back}}{{Extra}}")]
    [card] = imported(package([["Hund", "dog", "der"]], templates=templates))
    assert (card.answer, card.why, card.task) == ("dog", "der", Typed())


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("{{c1::<b>a</b>::hint}} and {{c2::b}}", ["**a**", "b"]),
        (r"\(A = {{c1::\pi r^{2} }}\) {{c2::\(x\)}}", [r"$\pi r^{2}$", r"\(x\)"]),
        ("{{c1,2::a}} {{c2::b}}", ["a", "a, b"]),
        ("{{c1::a}} ==not== {{c2::b}}", ["a", "b"]),
        (r"\( (a==b) + (c==d) \) {{c1::a}} {{c2::b}}", ["a", "b"]),
    ],
)
def test_each_gap_is_a_card(package, imported, text, answers):
    cards = [{"nid": 0, "ord": 0}, {"nid": 0, "ord": 1}]
    deck = imported(package([[text, "more"]], cards, CLOZE, cloze=True))
    assert sorted((card.sibling, card.answer, card.why) for card in deck) == [
        ("1", answers[0], "more"),
        ("2", answers[1], "more"),
    ]


def test_each_card_left_out_is_named(package, imported):
    notes = [["good", "one"], ["lonely", ""], ["", "back"], ["<b>" * 2000 + "deep", "x"]]
    cards = [{"nid": at} for at in range(5)] + [{"nid": 0, "ord": 9}]
    assert len(imported(package(notes, cards))) == 1
    for line in (
        "Imported 1 card (5 left out)",
        "nid:0 card:10: left out, because its template is not in the package",
        "nid:1: left out, because it has no answer: lonely",
        "nid:2: left out, because it has no question: back",
        "nid:3: left out, because its HTML",
        "nid:4: left out, because its note is not in the package",
    ):
        assert line in imported.output


def test_a_formula_that_cannot_be_typeset_is_kept_as_code(package, imported):
    [card] = imported(package([["Water", r"\(\nosuch{H2O}\)"]]))
    assert card.answer == r"`\(\nosuch{H2O}\)`"
    assert "cannot be typeset" in imported.output


def test_media_that_cards_use_lie_beside_the_deck(package, imported, home):
    media = {"a b.png": b"1", "A B.png": b"2", "x.yaml": b"3", "unused.png": b"4"}
    back = '<img src="a%20b.png"><img src="A B.png"><img src="data:image/png;base64,NQ==">'
    imported(package([["[sound:x.yaml]", back]], media=media))
    copies = {path.name: path.read_bytes() for path in (home / "decks/deck.media").iterdir()}
    assert sorted(copies.values()) == [b"1", b"2", b"3", b"5"]
    assert len({name.casefold() for name in copies}) == 4
    assert copies["x.yaml_"] == b"3"


NOON = int(datetime(2026, 2, 10, 12).timestamp())


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ({"due": 7}, (None, 0, 2.5, False)),
        ({"queue": -1}, (None, 0, 2.5, True)),
        ({"type": 2, "due": 70, "ivl": 30, "factor": 2150}, ("2026-03-12", 30, 2.15, False)),
        ({"type": 2, "queue": -1, "due": -1, "ivl": 4}, ("2025-12-31", 4, 2.5, True)),
        ({"type": 1, "queue": 1, "due": NOON}, ("2026-02-10", 0, 2.5, False)),
        ({"type": 2, "due": -99, "odid": 2, "odue": 31, "ivl": 9}, ("2026-02-01", 9, 2.5, False)),
        ({"type": 2, "due": 1, "ivl": 10**12, "factor": 1}, ("2026-01-02", 36500, 1.3, False)),
    ],
)
def test_the_schedule_carries_over(package, imported, listed, card, expected):
    imported(package([["q", "a"]], [{"nid": 0} | card]))
    [row] = listed()
    assert (row["due"], row["interval"], row["ease"], row["suspended"]) == expected


def test_days_count_from_the_date_where_the_collection_was_made(package, imported, listed):
    config = {"schedVer": 2, "creationOffset": 480}  # 04:00 UTC was still 31 December there
    imported(package([["q", "a"]], [{"nid": 0, "type": 2, "due": 1}], config=config))
    assert listed()[0]["due"] == "2026-01-01"


def test_reviews_become_grades(package, imported, open_collection):
    time = int(datetime(2026, 2, 1, 12, tzinfo=UTC).timestamp() * 1000)
    reviews = [
        {"id": time, "cid": 0, "ease": 2, "type": 0},  # Good, under the first scheduler
        {"id": time + 1, "cid": 0, "ease": 0, "type": 4},
        {"id": time + 2, "cid": 0, "ease": 1},
    ]
    cards = [{"nid": 0, "type": 2, "lapses": 3, "data": '{"s":12.5,"d":6.25}'}]
    [card] = imported(package([["q", "a"]], cards, reviews=reviews, config={}))
    *grades, state = (action for _, action in open_collection().log.history(card.key))
    assert [(each.grade, each.milliseconds) for each in grades] == [(3, 3000), (1, 3000)]
    assert (state.lapses, state.stability, state.difficulty) == (3, 12.5, 6.25)


def zipped(**members):
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return packed.getvalue()


ENDLESS = """DROP TABLE revlog;
    CREATE VIEW revlog AS
    WITH RECURSIVE n(id) AS (SELECT 1 UNION SELECT id + 1 FROM n) SELECT * FROM n"""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"media": {"../../evil.png": b""}}, "'../../evil.png' points outside"),
        ({"media": {"/etc/evil": b""}}, "points outside"),
        ({"media": {"C:\\evil": b""}}, "points outside"),
        ({"media": {"big.png": bytes(2001)}}, "big.png is larger than the limit"),
        ({"sql": ENDLESS}, "not an Anki collection"),
        ({"sql": "UPDATE col SET models = '[1'"}, "collection is damaged"),
        ({"sql": "UPDATE cards SET ord = 'x'"}, "collection is damaged"),
    ],
)
def test_a_bad_package_is_refused_by_name(package, run, home, monkeypatch, change, cause):
    monkeypatch.setattr(limits, "MAX_MEDIA_FILE_BYTES", 2000)
    path = package([["q", '<img src="big.png">']], **change)
    message = run("import", path, status=1).stderr
    assert f"{path}: " in message
    assert cause in message
    assert not list(home.glob("decks/*"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>Sign in</html>", "not an Anki package"),
        (zipped(word_xml="")[:-10], "cut short"),
        (zipped(word_xml=""), "holds no collection"),
        (zipped(collection_anki2="text"), "not a database"),
        (zipped(collection_anki2="", media="[1"), "list of media is damaged"),
        (zipped(collection_anki21b="not zstd"), "damaged"),
        (
            zipped(collection_anki21b=zstandard.compress(b"SQLite format 3\0" + bytes(10**7))),
            "limit",
        ),
        (zipped(a="", b="", c="", d=""), "limit of 3 members"),
        (bytes(10**4 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_by_name(source, run, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "MAX_COLLECTION_BYTES", 2**21)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", 10**4)
    monkeypatch.setattr(limits, "MAX_MEMBERS", 3)
    message = run("import", source("bad.apkg", content), status=1).stderr
    assert "bad.apkg: " in message
    assert cause in message
