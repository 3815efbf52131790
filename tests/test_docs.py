import re
from pathlib import Path

import pytest

from gvd_quiz.deckfile.loader import parse_deck
from gvd_quiz.library.check import check_deck

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
EXAMPLES = [
    pytest.param(text, id=f"{page.name}-{number}")
    for page, source in sorted(PAGES.items())
    for number, text in enumerate(re.findall(r"^```yaml\n(.*?)^```$", source, re.M | re.S), 1)
]


@pytest.mark.parametrize("text", EXAMPLES)
def test_every_deck_example_passes_check(text):
    loaded = parse_deck(text, Path("example.yaml"))
    assert check_deck(loaded, seeds=10) == []
    assert loaded.cards


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
