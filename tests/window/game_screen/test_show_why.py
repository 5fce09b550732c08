"""Hints and the tutor on the table: Show why, the candidate moves, and the coach's bar."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour.catalog import GAMES
from parlour.core.preferences import REDUCED_MOTION, TUTOR
from parlour.session.walkthrough import Role
from parlour.window.games.doublelink.board import Mode
from parlour.window.touch import FINGER
from parlour.worker.questions import Check, CoachStatus, Hint
from tests.analysis.scripted import random_game
from tests.session.advice import ranking_for, slip_for

LEFT = Qt.MouseButton.LeftButton
FAMILIES = ("patience", "thirteens", "poker", "glass", "doublelink")


def open_at_a_choice(window, name):
    records = (random_game(name, number, limit=1) for number in range(1, 99))
    window.open(next(r for r in records if len(r.game.rules.moves(r.last_state())) > 2))
    window.context.coach.status = CoachStatus.READY
    return window.screen.stage


def take_hint(window):
    window.press("Ctrl+T")
    window.context.coach.latest(Hint).answer(ranking_for(window.screen.game, window.history.view))
    QApplication.processEvents()


def slip(window):
    window.context.prefer(TUTOR, True)
    game, view = window.screen.game, window.history.view
    move = game.rules.moves(view.position)[-1]
    window.screen.session.play(move)
    window.context.coach.latest(Check).answer(slip_for(game, view, move))
    QApplication.processEvents()
    return view


def tap(widget):
    assert widget.isVisible()
    assert min(widget.width(), widget.height()) >= FINGER
    QTest.mouseClick(widget, LEFT)
    QApplication.processEvents()


@pytest.mark.parametrize("name", [game.id for game in GAMES if game.has_choices])
def test_show_why_is_stepped_by_mouse_and_leaves_the_game_alone(window, name):
    stage = open_at_a_choice(window, name)
    game, record, view = window.screen.game, window.history.record, window.history.view
    take_hint(window)
    tap(stage.why)
    assert (stage.board.isVisible(), window.board.isVisible()) == (True, False)
    assert stage.board.presentation.is_coached
    shown = [stage.board.state]
    while stage.forward.isEnabled():
        tap(stage.forward)
        shown.append(stage.board.state)
    best, rival = (
        game.rules.foresee(view.position, m) for m in game.rules.moves(view.position)[:2]
    )
    assert shown == [view.position, best, view.position, rival]
    tap(stage.back)
    assert [each.role for each in stage.board.arrows] == [Role.WORSE]
    tap(stage.bar.tabs[0])
    assert [each.role for each in stage.board.arrows] == [Role.ADVISED]
    tap(stage.done)
    assert (window.history.record, window.board.hasFocus()) == (record, True)


def test_keys_step_and_the_games_own_keys_wait(window):
    stage = open_at_a_choice(window, "glass")
    take_hint(window)
    record, places = window.history.record, []
    window.press("Ctrl+Shift+Y")
    for key in ("Right", "End", "Left", "B", "Home"):
        window.press(key)
        places.append(stage.explainer.walkthrough.place)
    assert (places, window.history.record) == ([1, 3, 2, 2, 0], record)
    window.press("Esc")
    assert (stage.is_up, stage.bar.isVisible(), window.screen.keys.isVisible()) == (
        False,
        True,
        True,
    )
    window.press("Esc")
    assert (stage.bar.isVisible(), window.screen.status.isVisible()) == (False, True)
    assert (window.board.arrows, window.board.presentation.is_coached) == ((), False)


@pytest.mark.parametrize("is_reduced", [False, True])
def test_it_plays_by_itself_unless_motion_is_reduced(window, qtbot, monkeypatch, is_reduced):
    monkeypatch.setattr("parlour.window.game_screen.stage._LEAST_MILLISECONDS", 0)
    monkeypatch.setattr("parlour.window.game_screen.stage._MILLISECONDS_A_LETTER", 0)
    window.context.prefer(REDUCED_MOTION, is_reduced)
    stage = open_at_a_choice(window, "patience")
    take_hint(window)
    tap(stage.why)
    if is_reduced:
        qtbot.wait(50)
        assert stage.explainer.walkthrough.place == 0
        tap(stage.play)
    qtbot.waitUntil(lambda: stage.explainer.walkthrough.is_at_end)


@pytest.mark.parametrize("name", FAMILIES)
def test_a_click_on_a_candidates_label_shows_its_line(window, name):
    stage = open_at_a_choice(window, name)
    moves = window.screen.game.rules.moves(window.history.state)
    take_hint(window)
    tap(stage.others)
    placed = stage.board.overlay.placed
    assert {each.number for each in placed} == {0, 1, 2}
    assert not [(a, b) for a in placed for b in placed if a is not b and a.box.overlap(b.box)]
    x, y = next(each.box.centre for each in placed if each.number == 2)
    QTest.mouseClick(stage.board, LEFT, pos=QPoint(round(x), round(y)))
    assert stage.explainer.slide.moves[0].line == (moves[2],)
    window.press("Esc", "2")
    assert stage.explainer.slide.moves[0].line == (moves[1],)


def test_undo_closes_show_why(window):
    stage = open_at_a_choice(window, "patience")
    take_hint(window)
    window.press("Ctrl+Shift+Y", "Ctrl+Z")
    assert (stage.is_up, stage.bar.isVisible(), window.board.hasFocus()) == (False, False, True)


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("size", [(640, 400), (600, 900), (1000, 700)], ids=str)
def test_the_tutor_shows_both_moves_before_the_slip_with_all_its_words(window, name, size):
    window.shell.resize(*size)
    stage = open_at_a_choice(window, name)
    view, bar = slip(window), stage.bar
    assert window.screen.size().toTuple() == size
    assert (stage.board.isVisible(), stage.board.state) == (True, view.position)
    assert [(each.label, each.role) for each in stage.board.arrows] == [
        ("Better", Role.ADVISED),
        ("Your move", Role.WORSE),
    ]
    assert len(bar.words.text()) > 200
    assert bar.words.heightForWidth(bar.words.width()) <= bar.words.height()
    assert stage.geometry().bottom() < bar.y()
    assert (bar.geometry().bottom(), stage.height() > 200) == (window.screen.height() - 1, True)
    for each in bar.buttons:
        assert bar.rect().contains(QRect(each.mapTo(bar, QPoint()), each.size()))
        assert each.width() >= each.sizeHint().width()
    tap(window.screen.coaching.take_back)
    assert (window.history.view, window.board.hasFocus()) == (view, True)


def test_doublelink_pauses_with_its_field_in_view(window):
    stage = open_at_a_choice(window, "doublelink")
    window.board.run()
    take_hint(window)
    tap(stage.why)
    window.press("F1")
    assert window.board.mode is Mode.PAUSED
    assert set(map(str, window.history.state.field)) <= set(stage.board.scene.by_key)
    assert "notice" not in stage.board.scene.by_key
