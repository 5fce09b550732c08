"""A window that stays open past midnight."""

from datetime import date

import pytest
from PySide6.QtCore import Qt

from parlour.catalog import find_game
from parlour.puzzles.books import puzzle_of_the_day
from tests.window.dialogs.modal import keys, texts

NEW_DAY = date(2027, 3, 2)
DOWN, ENTER = Qt.Key.Key_Down, Qt.Key.Key_Return


@pytest.fixture
def evening(clock, monkeypatch):
    monkeypatch.setattr("parlour.window.context._DATE_CHECK_MILLISECONDS", 10)
    clock("2027-03-01 23:59")


@pytest.fixture
def late(evening, window):
    return window


def chosen(window):
    return window.screen.game.id, window.attempt.daily, window.attempt.is_late


def test_a_deal_chosen_before_the_new_day_is_noticed_is_the_new_days(late, clock):
    def choose(dialog):
        clock("2027-03-02 07:30")
        dialog.games.setCurrentItem(dialog.games.topLevelItem(1))
        dialog.play.click()
        late.context.check_date()

    late.answer(late.page.today.click, choose)
    assert chosen(late) == ("tens", NEW_DAY, False)


def test_the_calendar_turns_to_the_new_day_and_keeps_the_chosen_game(late, clock):
    def wait_for_morning(dialog):
        keys(DOWN)(dialog)
        clock("2027-03-02 07:30")
        late.context.check_date()

    def choose(dialog):
        assert (dialog.month.day, "Today’s deals" in texts(dialog)) == (NEW_DAY, True)
        keys(ENTER)(dialog)

    late.answer(late.page.today.click, wait_for_morning, choose)
    assert chosen(late) == ("tens", NEW_DAY, False)


def test_the_gallerys_streak_follows_the_date_by_itself(late, clock, qtbot):
    late.shell.play_daily(find_game("poker"), date(2027, 3, 1))
    late.play_any(24)
    late.shell.go_home()
    today = late.page.today
    assert today.text() == "Daily deals · 1 day"
    clock("2027-03-03 07:30")
    qtbot.waitUntil(lambda: today.text() == "Daily deals")


def test_the_puzzle_of_the_day_follows_the_date_by_itself(late, clock, qtbot):
    late.page.practice.click()
    about, name = late.page.daily.words, puzzle_of_the_day(NEW_DAY).record.game.name
    assert not about.text().startswith(name)
    clock("2027-03-02 07:30")
    qtbot.waitUntil(lambda: about.text().startswith(name))
