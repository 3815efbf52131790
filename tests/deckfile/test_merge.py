import pytest

from gvd_quiz.deckfile.differences import merged


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("Xbcde", "abcdeY", "XbcdeY"),
        ("acde", "abcYYe", "acYYe"),
        ("aXcde", "aXcdY", "aXcdY"),
        ("abcde", "Y", "Y"),
        ("aXcde", "aYcde", None),
        ("aXcde", "abYde", None),
        ("abcdeX", "abcdeY", None),
        ("abXde", "ae", None),
    ],
)
def test_changes_are_joined_only_where_they_lie_apart(mine, theirs, expected):
    for one, other in ((mine, theirs), (theirs, mine)):
        result = merged(*("\n".join(letters) for letters in ("abcde", one, other)))
        assert result == (expected and "\n".join(expected))
