import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from docs import reference
from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.library.check import check_deck

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
EXAMPLES = [
    pytest.param(text, id=f"{page.name}-{number}")
    for page, source in sorted(PAGES.items())
    for number, text in enumerate(re.findall(r"^```yaml\n(.*?)^```$", source, re.M | re.S), 1)
]


@pytest.mark.parametrize("text", EXAMPLES)
def test_every_deck_example_passes_check(text, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "cell.png")
    loaded = parse_deck(text, tmp_path / "example.yaml")
    assert check_deck(loaded, seeds=10) == []
    assert loaded.cards


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.S)
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / name).resolve() if name else page.resolve()
        assert target.exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_reference_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.reference()


def test_the_note_example_gives_its_cards():
    [note] = re.findall(r"```markdown\n(.*?)```", PAGES[ROOT / "docs/deck-format.md"], re.S)
    loaded = parse_deck(note, Path("example.md"))
    assert [card.kind for card in loaded.cards] == ["flashcard", "cloze", "cloze", "flashcard"]
    assert loaded.cards[-1].tags == ("Organelles", "exam")


def test_the_tutorial_shows_what_its_commands_print(run, tmp_path, monkeypatch):
    """After a command, a line that starts with > is typed, and any other is printed."""
    monkeypatch.chdir(tmp_path)
    page = PAGES[ROOT / "docs/tutorial.md"]
    [(name, text)] = re.findall(r"Save this as `(.*)`:\n\n```yaml\n((?s:.*?))```", page)
    Path(name).write_text(text, "utf-8")
    shell = "".join(re.findall(r"```console\n(.*?)```", page, re.S))
    _, *steps = shell.split("$ gvd-quiz ")
    assert len(steps) == 8
    for step in steps:
        command, *lines = step.splitlines()
        typed = [line[2:] for line in lines if line.startswith("> ")]
        printed = run(*shlex.split(command), lines=typed).output
        for line in lines:
            assert line.startswith("> ") or line in printed
