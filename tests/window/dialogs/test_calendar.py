from datetime import date, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTableView

from parlour.catalog import find_game
from parlour.deals.daily import daily_deal
from parlour.window.dialogs.calendar import CalendarDialog
from parlour.window.theme import Style
from tests.store.playing import attempts

Key = Qt.Key
TODAY = date(2027, 3, 1)
POKER, PATIENCE = find_game("poker"), find_game("patience")


def play(profile, game, day, moves):
    attempt = attempts(profile).begin(daily_deal(game, day), daily=day)
    for _ in range(moves):
        attempt.play(game.rules.moves(attempt.history.state)[0])
    return attempt.history.outcome.score


@pytest.fixture
def open_calendar(qtbot, profile):
    def open_calendar():
        dialog = CalendarDialog(None, profile, Style(), TODAY)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open_calendar


def results(dialog):
    rows = map(dialog.games.topLevelItem, range(dialog.games.topLevelItemCount()))
    return {row.text(0): row.text(1) for row in rows if row.text(1)}


def test_a_game_is_chosen_by_keyboard(qtbot, open_calendar):
    dialog = open_calendar()
    assert not dialog.copy.isEnabled()
    qtbot.keyClick(dialog.games, Key.Key_Down)
    qtbot.keyClick(dialog.games, Key.Key_Return)
    assert (dialog.result(), dialog.game.id) == (dialog.DialogCode.Accepted, "tens")


def test_todays_results_show_and_are_copied_with_the_streak(profile, open_calendar):
    play(profile, POKER, TODAY - timedelta(days=1), 24)
    score = play(profile, POKER, TODAY, 24)
    play(profile, PATIENCE, TODAY, 1)
    dialog = open_calendar()
    assert results(dialog) == {"Patience": "in progress", "Poker Solitaire": f"{score} points"}
    dialog.copy.click()
    assert QGuiApplication.clipboard().text() == (
        f"Parlour, 2027-03-01\n✓ Poker Solitaire: {score} points\nStreak: 2 days"
    )


def test_the_past_can_be_read_and_played_late_but_not_the_future(qtbot, profile, open_calendar):
    score = play(profile, POKER, date(2027, 2, 28), 24)
    dialog = open_calendar()
    days = dialog.month.findChild(QTableView)
    qtbot.keyClick(days, Key.Key_Right)
    assert (dialog.month.day, results(dialog)) == (TODAY, {})
    qtbot.keyClick(days, Key.Key_Left)
    assert results(dialog) == {"Poker Solitaire": f"{score} points"}
    [tenth] = (
        i for r in (1, 2, 3) for c in range(7) if (i := days.model().index(r, c)).data() == 10
    )
    qtbot.mouseClick(
        days.viewport(), Qt.MouseButton.LeftButton, pos=days.visualRect(tenth).center()
    )
    assert dialog.month.day == date(2027, 2, 10)
    assert dialog.play.text() == "Play it late"
    qtbot.keyClick(dialog.games, Key.Key_Return)
    assert dialog.result() == dialog.DialogCode.Accepted
