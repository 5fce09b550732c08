"""Stained Glass, played through the window."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from parlour.core.preferences import REDUCED_MOTION, THEME, UNDO
from parlour.core.rules import Status
from parlour.games.glass.looks import Radiance
from parlour.games.glass.rules import RULES
from parlour.store.results import Kind
from parlour.window.sound import Sound
from parlour.window.theme import THEMES
from tests.window.games.glass.playing import (
    GLASS,
    KEYPAD,
    LEFT,
    ROWS,
    WIN,
    counters,
    offers,
    play,
    press_and_answer,
    push,
    pushing,
    record,
)


def test_a_win_by_keyboard_sets_the_record_and_offers_to_save(glass):
    glass.press("Right")
    for move in WIN:
        at = glass.board.cursor_key
        across, down = move.start.column - (ord(at[0]) - ord("a")), move.start.row + 1 - int(at[1])
        glass.press(*["Right"] * across, *["Left"] * -across, *["Down"] * down, *["Up"] * -down)
        glass.press("Return")
        across, down = ((b - a) // 2 for a, b in zip(move.start, move.landing, strict=True))
        QTest.keyClick(glass.board, str(5 + across - 3 * down), KEYPAD)
        glass.press("Space")
    assert glass.history.moves == WIN
    assert offers(glass)[-1] == "Save…"
    assert glass.context.profile.statistics(GLASS).fewest_moves == 7
    assert "fewest moves" in glass.screen.end_panel.headline.text()
    assert sum(isinstance(item.look, Radiance) for item in glass.board.scene.items) == 71
    glass.press("B")
    glass.assert_screen_is_state()
    assert not any(isinstance(item.look, Radiance) for item in glass.board.scene.items)


@pytest.mark.parametrize("size", [(700, 480), (600, 900)])
def test_a_win_by_clicking_and_dragging(glass, size):
    glass.shell.resize(*size)
    play(glass, WIN[:3])
    for move in WIN[3:]:
        glass.drag(str(move.start), str(move.landing))
    assert glass.history.outcome.status is Status.WON
    assert glass.sounds.count(Sound.GLASS) == 7


def test_dragging_previews_the_landings_and_a_bad_drop_is_refused(glass):
    QTest.mousePress(glass.board, LEFT, pos=glass.spot("b1"))
    QTest.mouseMove(glass.board, glass.spot("d1"))
    assert "preview b3" in glass.board.scene.by_key
    QTest.mouseRelease(glass.board, LEFT, pos=glass.spot("d1"))
    assert glass.message == "Yellow cannot land on green: they share a primary"
    glass.assert_screen_is_state()


def test_a_pane_with_no_move_thocks(glass):
    glass.click("b2")
    assert glass.sounds[-1] is Sound.REFUSE
    assert glass.message.startswith("Orange at b2 has no move")


def test_escape_puts_the_pane_and_the_cursor_back(glass):
    glass.press("Right", "Return", "Down")
    assert glass.board.cursor_key == "a3"
    glass.press("Esc")
    assert (glass.board.cursor_key, glass.board.table.picked) == ("a1", None)


def test_backing_up_and_rewinding_keep_the_counters_and_are_no_assistance(glass):
    glass.context.prefer(UNDO, "off")
    play(glass, WIN[:3])
    glass.press("B")
    assert counters(glass) == [10, 2, 1]
    glass.press("R")
    assert counters(glass) == [12, 0, 0]
    glass.press("F", "B", "B")
    assert (counters(glass), glass.message) == ([12, 0, 1], "There is no move to back up")
    push(glass.screen.keys, "Rewind")
    assert counters(glass) == [12, 0, 0]
    glass.press("F", "B", "Ctrl+Home")
    assert counters(glass) == [12, 0, 0]
    assert glass.screen.session.attempt.kind is Kind.UNAIDED


def test_h_goes_round_every_legal_move_in_reading_order(glass):
    moves = RULES.moves(glass.history.state)
    for move in (*moves, moves[0]):
        glass.press("H")
        assert glass.board.pointer == ((str(move.start),), str(move.landing))
    assert glass.screen.session.attempt.kind is Kind.ASSISTED
    glass.press("Esc")
    assert glass.board.pointer is None


def test_being_stuck_offers_every_way_out(glass):
    glass.open(record("RR...B"))
    play(glass, [RULES.read_move("a1-c1")])
    assert {"Back up", "Rewind", "Load…", "New deal", "Quit"} <= set(offers(glass))
    push(glass.screen.end_panel, "Back up")
    assert counters(glass) == [3, 0, 1]
    assert glass.board.interactive


def test_q_asks_first(glass):
    play(glass, WIN[:1])
    press_and_answer(glass, "Q", pushing("Cancel"))
    assert glass.history.cursor == 1
    press_and_answer(glass, "Q", pushing("New deal"))
    assert counters(glass) == [108, 0, 0]
    QTimer.singleShot(0, lambda: push(QApplication.activeModalWidget(), "Quit"))
    push(glass.screen.keys, "Quit")
    assert not glass.shell.isVisible()


def test_reduced_motion_moves_nothing(glass):
    glass.context.prefer(REDUCED_MOTION, True)
    play(glass, WIN)
    assert glass.screen.end_panel.isVisible()
    assert not glass.board.animator.busy


@pytest.mark.parametrize("theme", THEMES)
def test_the_key_bar_is_whole_in_the_narrowest_window(glass, theme):
    glass.context.prefer(THEME, theme)
    glass.shell.resize(600, 480)
    buttons = glass.screen.keys.findChildren(QAbstractButton)
    assert len(buttons) == 9
    glass.qtbot.waitUntil(lambda: all(b.width() >= b.sizeHint().width() for b in buttons))


@pytest.mark.parametrize(("panes", "beaten"), [(108, False), (record(*ROWS).deal.panes, True)])
def test_only_a_whole_window_beats_the_1991_record(glass, monkeypatch, panes, beaten):
    monkeypatch.setattr("parlour.window.games.glass.extension._WHOLE_WINDOW", panes)
    glass.context.prefer(REDUCED_MOTION, True)
    play(glass, WIN)
    assert ("1991 record of 67" in glass.screen.end_panel.headline.text()) is beaten
