import re
import threading
from pathlib import Path

import pytest
from textual.events import Key, Paste

from gvd_quiz.library import live_check
from gvd_quiz.search import Scope
from gvd_quiz.study.review import Review
from gvd_quiz.tui.screens.editor import long_text
from gvd_quiz.tui.screens.editor.screen import EditorScreen

DECK = """\
cards:
  - Peru? ::: Lima
  - q: Area?
    a: $\\pi r^2$
    reverse: true
  - drill: Double <<n>>.
    given: {n: {from: 1000, to: 9999}}
    ask: {prompt: Well?, answer: 2 * n}
"""
MENDED = DECK.replace("Peru?", "xPeru?")


@pytest.fixture
def edit(launch, write_deck):
    def start(text=DECK, line=2, name="geo", size=(80, 24)):
        path = write_deck(name, text)
        user = launch(size=size)
        user.open(EditorScreen(path, line))
        user.wait_until(lambda: "reading" not in user.lines[0])
        return user, path

    return start


def source(user):
    return user.screen.query_one("SourceArea")


def preview(user):
    x, y, width, height = user.screen.query_one("CardPreview").region
    return "\n".join(line[x : x + width] for line in user.lines[y : y + height])


def is_open(user):
    return isinstance(user.screen, EditorScreen)


def test_the_preview_follows_the_cursor_and_the_typing(edit):
    user, _ = edit()
    user.wait_until(lambda: "Lima" in preview(user))
    user.press("down", "down", "end", "left", "+", "1")
    user.wait_until(lambda: "πr² + 1" in preview(user))
    assert "card 1 of 2" in preview(user)
    assert "unsaved" in user.lines[0]


def test_a_drill_keeps_its_numbers_while_typing_and_is_redrawn_on_request(edit):
    user, _ = edit(line=6)
    user.wait_until(lambda: "Double" in preview(user))
    number = re.search(r"Double (\d+)", preview(user))[1]
    assert str(2 * int(number)) in preview(user)
    user.press("end", "!")
    user.wait_until(lambda: f"Double {number}.!" in preview(user))
    user.press("ctrl+r")
    user.wait_until(lambda: number not in preview(user))


def test_problems_are_listed_visited_in_turn_and_leave_when_mended(edit):
    user, _ = edit(DECK.replace("2 * n", "2 * m").replace("reverse", "revers"))
    user.wait_until(lambda: "Problems · 2" in user.text)
    rows = []
    for _ in range(3):
        user.press("ctrl+g")
        rows.append(source(user).cursor_location[0] + 1)
    assert rows == [5, 8, 5]
    user.click("line 8")
    user.press("end", "left", "backspace", "n")
    user.wait_until(lambda: "Problems · 1" in user.text and "Double" in preview(user))


def test_typing_goes_on_while_a_check_is_stuck(edit, monkeypatch):
    entered, released = threading.Event(), threading.Event()

    def stuck(*_):
        entered.set()
        released.wait(30)
        return ()

    monkeypatch.setattr(live_check, "card_faults", stuck)
    try:
        user, path = edit()
        user.wait_until(entered.is_set)
        user.press("x", "ctrl+s")
        assert path.read_text(encoding="utf-8") == MENDED
    finally:
        released.set()


def test_keys_that_arrive_in_one_burst_act_in_order(edit):
    user, path = edit()
    keys = ["y", "backspace", "y", "left", "x", "delete", "ctrl+s"]
    user.do(lambda: [user.app.post_message(Key(key, None)) for key in keys])
    user.wait_until(lambda: path.read_text(encoding="utf-8") == MENDED)


def test_enter_and_tab_indent_as_yaml_needs(edit):
    user, _ = edit("cards:", line=1)
    user.press("end", "enter", *"- q: A", "enter", *"a: |", "enter", "1", "enter", "tab", "2")
    assert source(user).text == "cards:\n  - q: A\n    a: |\n      1\n        2"


@pytest.mark.parametrize(("leave", "exit_status"), [("escape", None), ("ctrl+q", 0)])
@pytest.mark.parametrize(
    ("answer", "stored"), [("s", MENDED), ("d", DECK)], ids=["save", "discard"]
)
def test_leaving_asks_about_unsaved_edits(edit, leave, exit_status, answer, stored):
    user, path = edit()
    user.press("x", leave)
    assert "are not saved" in user.text
    user.press("k")
    assert source(user).text == MENDED
    user.press(leave, answer)
    assert path.read_text(encoding="utf-8") == stored
    assert user.app.return_code == exit_status
    assert exit_status == 0 or not is_open(user)


def test_an_outside_change_is_picked_up_only_while_nothing_is_unsaved(edit):
    user, path = edit()
    path.write_text(DECK.replace("Lima", "Cusco"), encoding="utf-8")
    user.do(user.app.catch_up)
    user.wait_until(lambda: "Cusco" in preview(user))
    user.press("x")
    path.write_text(DECK.replace("Lima", "Cusco") + "  - Chile? ::: Santiago\n", encoding="utf-8")
    user.do(user.app.catch_up)
    assert source(user).text == MENDED.replace("Lima", "Cusco")
    user.press("ctrl+s")
    both = MENDED.replace("Lima", "Cusco") + "  - Chile? ::: Santiago\n"
    assert path.read_text(encoding="utf-8") == source(user).text == both


@pytest.mark.parametrize("theirs", [DECK.replace("Lima", "Cusco"), None], ids=["changed", "gone"])
def test_a_save_that_clashes_loses_neither_text(edit, home, theirs):
    user, path = edit()
    user.press("x")
    if theirs:
        path.write_text(theirs, encoding="utf-8")
    else:
        path.unlink()
    user.press("escape", "s")
    assert "Not saved" in user.text
    user.press("k")
    assert source(user).text == MENDED
    user.press("ctrl+s", "s")
    assert (home / "unsaved/geo-1.yaml").read_text(encoding="utf-8") == MENDED
    assert (path.read_text(encoding="utf-8") if path.exists() else None) == theirs
    assert source(user).text == (theirs or MENDED)
    user.press("escape")
    assert not is_open(user)


def test_a_bundled_deck_is_copied_by_the_first_save(launch, open_collection, home):
    collection = open_collection()
    collection.change_setting("bundled_deck", "shown")
    user = launch(collection=collection)
    bundled = Path(collection.library.deck("gvd").path)
    original = bundled.read_text(encoding="utf-8")
    user.open(EditorScreen(bundled))
    user.press("ctrl+s")
    assert not (home / "decks/gvd.yaml").exists()
    user.press("enter", "ctrl+s")
    assert collection.library.deck("gvd").path == str(home / "decks/gvd.yaml")
    assert (home / "decks/gvd.yaml").read_text(encoding="utf-8") == "\n" + original
    assert bundled.read_text(encoding="utf-8") == original


def test_a_notes_text_is_neither_markup_nor_an_escape(edit):
    note = "E[x] [/] \x1b[31m ::: [@click=app.quit]\n\n[/] :::\n"
    user, path = edit(note, line=1, name="[b]E[x].md", size=(120, 40))
    user.wait_until(lambda: "[@click=app.quit]" in preview(user) and "line 3" in user.text)
    assert "[b]E[x].md" in user.lines[0]
    assert "\x1b" not in user.text
    user.press("x", "ctrl+s")
    assert path.read_text(encoding="utf-8") == "x" + note


def test_the_panes_are_stacked_when_narrow_and_the_preview_can_fill_the_screen(edit):
    user, _ = edit(size=(120, 40))
    panel = user.screen.query_one("CardPreview")
    assert panel.region.x == source(user).region.right
    user.resize(80, 24)
    user.wait_until(lambda: panel.region.y == source(user).region.bottom)
    user.press("ctrl+o")
    assert panel.region.size == (80, 22)
    user.press("escape", "x")
    assert source(user).text == MENDED


@pytest.mark.parametrize("added", [1, 200])
def test_a_paste_is_undone_and_redone(edit, added):
    user, _ = edit(line=9)
    user.do(lambda: user.app.post_message(Paste("  - A ::: b\r\n" * added)))
    user.wait_until(lambda: source(user).text == DECK + "  - A ::: b\n" * added)
    user.press("ctrl+z")
    assert source(user).text == DECK
    user.press("ctrl+y")
    assert source(user).text == DECK + "  - A ::: b\n" * added


@pytest.mark.parametrize("most_wrapped", [1, 100])
def test_the_end_of_a_long_line_can_be_seen(edit, monkeypatch, most_wrapped):
    monkeypatch.setattr(long_text, "MOST_LINES_WRAPPED", most_wrapped)
    user, _ = edit(f"# {'語 ' * 60}end\n- A ::: b\n", line=1)
    user.press("down", "down", "down", "down", "home", "up", "left")
    user.wait_until(lambda: "語 end" in user.text)


def test_a_card_is_mended_during_a_review_which_then_resumes(launch, collection, write_deck):
    write_deck("geo", "# Capitals\n- Pero? ::: Lima\n")
    collection.library.refresh()
    user = launch(Review(collection, Scope()))
    user.press("e")
    user.wait_until(lambda: is_open(user) and source(user).cursor_location == (1, 2))
    user.press("right", "right", "right", "delete", "u", "ctrl+s", "escape")
    user.wait_until(lambda: not is_open(user) and "Peru?" in user.text)
