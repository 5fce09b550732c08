"""Sequences of ordinary actions, after which no game may be lost or miscounted."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from parlour.catalog import find_game
from parlour.core import dates
from parlour.core.preferences import REDUCED_MOTION
from parlour.core.rules import Status
from parlour.deals.daily import daily_deal
from parlour.play.record_text import write_record
from parlour.search.budget import Budget
from parlour.search.coach import solve
from parlour.session.wording import record_line
from parlour.store.results import Kind
from parlour.window.dialogs.clear_scores import clear_scores
from parlour.worker.questions import Study
from tests.window.dialogs.modal import keys
from tests.window.positions import random_game

TWELVES, POKER = find_game("twelves"), find_game("poker")
OTHER = "Other unfinished game"


@pytest.fixture
def begun(window, clock):
    clock("2027-03-01 12:00")
    window.deal("twelves", 3)
    window.play_any(2)
    return window


def studied(window):
    """Returns the moves of each game that is being reviewed in the background."""
    return [each.question.record.moves for each in window.context.coach.open(Study)]


def tally(window, game=TWELVES, kind=None):
    totals = window.context.profile.statistics(game, kind)
    return totals.played, totals.won


def paste(window, record):
    QGuiApplication.clipboard().setText(write_record(record))
    window.press("Ctrl+V")
    window.activate()


@pytest.mark.parametrize("way", ["paste", "open", "start"])
def test_a_game_from_outside_lets_the_unfinished_one_wait(begun, start, choose_file, tmp_path, way):
    window, own, other = begun, begun.history.record, random_game("twelves").up_to(4)
    if way == "paste":
        paste(window, other)
    elif way == "open":
        (path := tmp_path / "game.parlour").write_text(write_record(other))
        choose_file(path)
        window.press("Ctrl+O")
    else:
        window.quit()
        (window := start()).open(other)
    assert window.page.session.history.moves == other.moves
    assert OTHER in window.message
    window.choose_from_menu(OTHER)
    assert (window.history.record, window.attempt.kind) == (own, Kind.UNAIDED)
    assert tally(window) == (0, 0)


def test_new_deal_leads_to_the_game_that_waits(begun):
    own = begun.history.record
    paste(begun, random_game("twelves").up_to(4))
    begun.press("Ctrl+N")
    assert (begun.history.record, tally(begun)) == (own, (0, 0))
    assert begun.message == "You are back in a game that was waiting"
    with pytest.raises(KeyError, match=OTHER):
        begun.choose_from_menu(OTHER)


def test_a_hint_in_a_pasted_copy_of_the_daily_makes_the_daily_assisted(begun):
    today = dates.today()
    line = solve(TWELVES.rules, TWELVES.solver(), daily_deal(TWELVES, today).opening(), Budget())
    begun.shell.play_daily(TWELVES, today)
    begun.play(line.moves[:1])
    begun.activate()
    begun.press("Ctrl+C", "Ctrl+V")
    begun.activate()
    begun.press("Ctrl+T")
    begun.shell.play_daily(TWELVES, today)
    begun.play(line.moves[1:])
    [result] = begun.context.profile.dailies()[today]
    assert (result.status, result.kind) == (Status.WON, Kind.ASSISTED)


def test_lost_stained_glass_is_not_studied_while_it_can_be_backed_up(window):
    lost = random_game("glass", Status.LOST)
    window.context.prefer(REDUCED_MOTION, True)
    window.open(lost.up_to(0))
    window.play(lost.moves)
    window.press("Ctrl+Shift+L", "Esc")
    assert not studied(window)
    window.press("Ctrl+N")
    window.play_any(1)
    window.press("Ctrl+Shift+L")
    assert studied(window) == [lost.moves]


def test_a_shelved_game_is_not_studied_while_undo_can_bring_it_back(begun):
    own = begun.history.record
    begun.deal("twelves", 15)
    begun.press("Ctrl+Shift+L", "Esc", "Ctrl+Z")
    assert (begun.history.record, begun.attempt.kind, studied(begun)) == (own, Kind.UNAIDED, [])
    begun.deal("twelves", 15)
    begun.play_any(1)
    begun.press("Ctrl+Shift+L")
    assert studied(begun) == [own.moves]


def test_both_games_can_be_reached_after_two_windows_played_on_from_one(window, start):
    window.deal("poker", 5)
    window.play_any(1)
    second = start()
    second.shell.enter(POKER)
    window.play_any(20)
    second.play_any(1, choice=-1)
    left = {window.history.moves, second.history.moves}
    for each in (second, window):
        each.quit()
    again = start()
    again.page.resume.click()
    again.activate()
    first = again.history.moves
    again.choose_from_menu(OTHER)
    assert {first, again.history.moves} == left
    again.press("Ctrl+End", "Ctrl+N", "Ctrl+End")
    assert tally(again, POKER)[0] == 2


def test_a_game_that_is_won_after_its_loss_was_cleared_counts(window, start):
    won, context = random_game("twelves"), window.context
    window.open(won.up_to(0))
    window.play(won.moves[:1])
    window.press("Ctrl+End")
    window.answer(
        lambda: clear_scores(window.shell, context.data, context.profile.player, TWELVES),
        lambda dialog: dialog.clear.click(),
        keys(Qt.Key.Key_Tab, Qt.Key.Key_Return),
    )
    assert tally(window) == (0, 0)
    window.quit()
    window = start()
    window.shell.enter(TWELVES)
    panel = window.screen.end_panel
    window.qtbot.waitUntil(panel.isVisible)
    assert panel.detail.text().startswith("Played 0")
    window.press("Ctrl+Z")
    window.play(won.moves[1:])
    window.qtbot.waitUntil(panel.isVisible)
    assert panel.detail.text().startswith("Played 1  ·  Won 1")


def test_undo_brings_back_an_abandoned_daily_and_leaves_the_other_game_alone(begun):
    own = begun.history.record
    begun.shell.play_daily(TWELVES, dates.today())
    begun.play_any(1)
    daily = begun.history.record
    begun.activate()
    begun.press("F10")
    assert begun.history.record == own
    assert begun.message.endswith("Undo brings it back")
    begun.press("Ctrl+Z")
    assert (begun.history.record, begun.attempt.daily) == (daily, dates.today())
    begun.press("Ctrl+N")
    assert (begun.history.record, begun.attempt.kind) == (own, Kind.UNAIDED)
    assert tally(begun) == (0, 0)


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+R"])
def test_a_resignation_that_was_cleared_is_left_uncounted_and_not_called_abandoned(begun, key):
    begun.press("Ctrl+End")
    begun.qtbot.waitUntil(begun.screen.end_panel.isVisible)
    begun.context.data.clear_scores([TWELVES], None)
    begun.press(key)
    assert begun.message == "Your last game is not counted. Undo brings it back"
    assert tally(begun) == (0, 0)


def test_a_game_of_deals_alone_says_why_it_does_not_count(window):
    window.deal("fourteens", 300054)
    assert window.message.endswith("or click the stock to deal")
    window.click("deck")
    window.screen.session.resign()
    totals = window.context.profile.statistics(window.attempt.game)
    assert record_line(window.attempt, totals) == "You scored nothing, so this game does not count."
    assert totals.played == 0
