"""The YAML at the top of a note."""

from gvd_quiz.deckfile.nodes import Pairs
from gvd_quiz.deckfile.report import Refusal, Report
from gvd_quiz.deckfile.yaml.structs import read_struct
from gvd_quiz.kinds.base import Header


def read_front_matter(source: str) -> Header:
    """Takes the title and the tags. The rest, faults included, is some other program's."""
    from gvd_quiz.deckfile.yaml.parser import Malformed, TreeReader

    unheard = Report("")
    try:
        root = TreeReader(unheard, len(source)).read(source)
        pairs = root.pairs if isinstance(root, Pairs) else []
        ours = [pair for pair in pairs if pair[0].value.lower() in ("title", "tags")]
        return read_struct(Header, Pairs(1, 1, ours), unheard) or Header()
    except (Malformed, Refusal):
        return Header()
