"""Pausing, leaving and coming back."""

import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from parlour.games.doublelink.looks import Link
from parlour.session.attempts import Attempts
from parlour.store.datafile import DataFile
from parlour.window.dialogs.base import Dialog
from parlour.window.games.doublelink.board import Mode
from tests.window.dialogs.modal import answering
from tests.window.games.doublelink.playing import GAME, Key


def test_esc_then_space_keeps_the_game(player):
    player.start()
    player.place()
    answering(
        lambda: player.press("Esc"), lambda ask: QTest.keyClick(ask.focusWidget(), Key.Key_Space)
    )
    assert (player.board.mode, len(player.moves)) == (Mode.PAUSED, 1)


def test_f1_hides_the_field_and_stops_every_timer_until_any_key(player):
    player.start()
    player.place()
    player.tick(50)
    usual = (player.pose, player.board.scene)
    player.press("F1")
    player.tick(200)
    assert not any(isinstance(item.look, Link) for item in player.board.scene.items)
    assert not player.running_timers()
    assert not player.screen.session.attempt.clock.running
    assert gc.get_threshold()[2] < 1000
    player.press("X")
    assert (player.pose, player.board.scene) == usual
    assert player.screen.session.attempt.clock.running


@pytest.mark.parametrize("how", ["window", "blank", "menu", "dialog"])
def test_turning_away_pauses_and_lets_go_of_the_keys(player, how):
    player.start()
    QTest.keyPress(player.board, Key.Key_Left)
    player.tick()
    if how == "window":
        QApplication.sendEvent(player.screen, QEvent(QEvent.Type.WindowDeactivate))
    elif how == "blank":
        player.press("Ctrl+P", "X")
    elif how == "menu":
        player.press("Ctrl+M")
        player.screen.findChild(QMenu).close()
    else:
        dialog = Dialog(player.screen, "")
        dialog.open()
        dialog.close()
    assert player.board.mode is Mode.PAUSED
    QTest.keyClick(player.board, Key.Key_X)
    player.tick(30)
    assert (player.board.mode, player.pose.column) == (Mode.RUNNING, 2)


def test_a_piece_is_saved_as_it_lands_and_the_game_resumes_paused(player, data_file):
    player.start()
    player.press("Left", "Down")
    player.tick()
    other = DataFile.open(data_file)
    assert (
        Attempts(other.profile(other.players()[0])).peek(GAME).moves == player.history.moves != ()
    )
    other.close()
    player.shell.go_home()
    player.shell.enter(GAME)
    assert (player.board.mode, player.board.loop.state.placed) == (Mode.PAUSED, 1)


@pytest.mark.parametrize("way", ["home", "quit", "new deal"])
def test_leaving_and_returning_is_only_a_pause(player, way):
    player.start()
    player.place()
    player.press("Left", "Z")
    player.tick(140)
    fall = player.board.loop.half_move
    if way == "new deal":
        player.press("Ctrl+N", "Ctrl+Z")
    else:
        player.shell.go_home()
        if way == "quit":
            player.context.attempts = Attempts(player.context.profile)
        player.shell.enter(GAME)
    assert not any(isinstance(item.look, Link) for item in player.board.scene.items)
    player.press("X")
    assert (player.pose, player.board.loop.half_move) == ((2, 3, 3), fall)


def test_f10_quits_and_keeps_the_game(player):
    player.start()
    player.place()
    player.press("F10")
    assert not player.shell.isVisible()
    assert player.context.attempts.suspended() == [GAME]
