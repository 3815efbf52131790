import pytest

LABELLED = "".join(
    f"- {{classify: Item {n}, labels: {{'1': One, U: Two}}, answer: '1'}}\n" for n in range(4)
)


def hold(user, key, delay=0.5, gap=0.03):
    user.send(key)
    user.send(key, gap=delay)
    user.send(*[key] * 30, gap=gap)


# The defaults of X11, GNOME, Windows and macOS, and a script that does not wait.
@pytest.mark.parametrize(
    ("key", "delay", "gap"),
    [
        ("space", 0.66, 0.04),
        ("enter", 0.5, 0.03),
        ("space", 0.25, 0.033),
        ("space", 0.375, 0.09),
        ("space", 0, 0),
    ],
)
def test_a_held_key_only_reveals(review, flashcards, grades, key, delay, gap):
    user = review(flashcards(5))
    hold(user, key, delay, gap)
    assert "Answer 1" in user.text and grades() == []
    hold(user, key, delay, gap)
    assert "Question 2" in user.text and grades() == ["Good"]


def test_a_held_key_buries_one_card(review, flashcards):
    user = review(flashcards(5))
    hold(user, "minus")
    assert "Question 2" in user.text and "4 new" in user.text


@pytest.mark.parametrize(("key", "grade"), [("1", "Good"), ("u", "Again")])
def test_a_held_label_does_not_become_a_shortcut(review, grades, key, grade):
    user = review(LABELLED)
    hold(user, key)
    assert "Item 0" in user.text and grades() == [grade]


def test_quick_tapping_is_all_taken_and_stops_at_the_summary(review, flashcards, grades):
    user = review(flashcards(4))
    user.send(*["space"] * 10, gap=0.15)
    assert grades() == ["Good"] * 4 and "Summary" in user.text


def test_a_burst_is_taken_in_order_across_screens_and_kinds(write_deck, launch, grades):
    write_deck(
        "deck",
        """
        - One ::: 1
        - {q: Two, a: "1000", type_in: true}
        - {classify: Three, labels: {G: Gen, D: Dis}, answer: D}
        - Four ::: 4
        """,
    )
    keys = ("s", "space", "4", *"1000", "enter", "space", "g", "space", "space", "2")
    launch().send(*keys, gap=0)
    assert grades() == ["Easy", "Good", "Again", "Hard"]
