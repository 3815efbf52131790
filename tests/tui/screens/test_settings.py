import pytest

from gvd_quiz.settings import RULES, load_settings, save_setting
from gvd_quiz.tui.screens.settings import SettingsScreen


@pytest.fixture
def user(launch):
    user = launch(size=(120, 40))
    user.open(SettingsScreen())
    return user


@pytest.fixture
def stored(collection):
    return lambda: load_settings(collection.paths.config)


def test_every_setting_shows_with_its_meaning_and_opening_changes_none(user, collection):
    assert [name for name, rule in RULES.items() if rule.meaning not in user.text] == []
    user.resize(80, 24)
    assert [name for name in RULES if name.replace("_", " ") not in user.text.lower()] == []
    user.press("escape")
    assert collection.paths.config.read_text(encoding="utf-8") == 'bundled_deck = "hidden"\n'


@pytest.mark.parametrize("key", ["enter", "down", "escape"])
def test_a_number_is_kept_however_its_field_is_left(user, stored, key):
    user.press("3", "5", key)
    assert stored().new_per_day == 35


def test_a_bad_value_is_refused_with_the_allowed_ones(user, stored):
    user.press("down", "down", "2", "4", "enter")
    assert "a whole number from 0 to 23" in user.text
    user.press("escape")
    assert "from 0 to 23, not '24'" in user.notices[-1]
    assert stored().day_starts_at == 4


def test_the_theme_applies_at_once_and_persists(user, stored):
    user.click("gvd-dark")
    user.press("down", "enter")
    assert user.app.theme == stored().theme == "gvd-light"


def test_a_change_made_outside_shows_and_is_not_undone(user, collection, stored):
    save_setting(collection.paths.config, "reviews_per_day", 777)
    save_setting(collection.paths.config, "scheduler", "fsrs")
    user.do(user.app.catch_up)
    assert "777" in user.text
    user.press("escape")
    assert (stored().reviews_per_day, stored().scheduler) == (777, "fsrs")
