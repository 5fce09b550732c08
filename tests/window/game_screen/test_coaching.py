"""The coach at the table. Most tests run its real process."""

import os
import signal
import sys

import pytest

from parlour.core.preferences import UNDO
from parlour.core.rules import Status
from parlour.search.budget import Budget
from parlour.search.coach import Verdict, solve
from parlour.store.results import Kind
from parlour.window.game_screen.watch import SPEED
from parlour.worker.questions import Prepare
from tests.window.positions import patience, random_game

COMPILING_MILLISECONDS = 240_000


@pytest.fixture
def coached(window_with_coach, qtbot):
    """Opens a winnable deal of 12's, and waits until the coach is ready."""
    window = window_with_coach
    window.open(random_game("twelves").up_to(0))
    window.context.coach.focus(window.screen.game)
    window.until = lambda check: qtbot.waitUntil(check, timeout=COMPILING_MILLISECONDS)
    window.until(lambda: window.context.coach.is_ready(window.screen.game))
    return window


def take_hint(window):
    window.press("Ctrl+T")
    window.until(window.screen.stage.bar.isVisible)
    return window.screen.session.hints.move


def lose_on_purpose(window):
    """Plays to the end, losing as soon as possible. Returns the number of the losing move."""
    game, screen, turning_point = window.screen.game, window.screen, None

    def loses(move):
        state = game.rules.play(window.history.state, move).state
        return solve(game.rules, game.solver(), state, Budget()).verdict is Verdict.LOSS

    while not window.history.is_over:
        move = max(game.rules.moves(window.history.state), key=loses)
        turning_point = turning_point or (loses(move) and window.history.cursor + 1)
        screen.session.play(move)
    return turning_point


def test_without_the_coach_hint_says_so_and_steps_through_the_legal_moves(window):
    window.open(patience("5S", "6D", "6H", "AC", "9C", "9H", "9S"))
    shown = []
    for _ in range(5):
        window.press("Ctrl+T")
        shown.append(str(window.screen.session.hints.move))
    assert shown == ["AC-F", "5S-2", "5S-3", "twist", "AC-F"]
    assert window.message == "The coach is not running. A legal move: A♣ to the foundation"
    assert window.board.pointer == (("AC",), "CLUBS")


def test_the_real_hint_replaces_the_plain_one_when_the_coach_is_up(window_with_coach, qtbot):
    window = window_with_coach
    window.open(random_game("twelves").up_to(0))
    window.press("Ctrl+T")
    assert window.message.startswith("The coach is starting. A legal move: ")
    qtbot.waitUntil(window.screen.stage.bar.isVisible, timeout=COMPILING_MILLISECONDS)


def test_following_hints_wins_and_the_win_is_assisted(coached):
    coached.shell.setUpdatesEnabled(False)  # Each hint resizes the table, which is slow to paint.
    while not coached.history.is_over:
        coached.screen.session.play(take_hint(coached))
    totals = coached.context.profile.statistics
    assert totals(coached.screen.game, Kind.ASSISTED).won == 1
    assert totals(coached.screen.game).streak == 0


def test_further_presses_show_each_other_move_once(coached):
    moves = coached.screen.game.rules.moves(coached.history.state)
    shown = [take_hint(coached)]
    for _ in moves[1:]:
        coached.press("Ctrl+T")
        coached.until(lambda: coached.screen.session.hints.move != shown[-1])
        shown.append(coached.screen.session.hints.move)
    assert sorted(map(str, shown)) == sorted(map(str, moves))


def test_killing_the_worker_in_mid_hint_costs_nothing(coached):
    pid = coached.context.coach.pid
    os.kill(pid, signal.SIGSTOP)
    coached.press("Ctrl+T")
    os.kill(pid, signal.SIGKILL)
    coached.until(coached.screen.stage.bar.isVisible)
    assert coached.context.coach.pid != pid


def test_the_outlook_leads_back_to_the_last_winnable_position(coached):
    turning_point = lose_on_purpose(coached)
    outlook = coached.screen.outlook
    coached.press("Ctrl+K")
    coached.until(lambda: "lost" in outlook.verdict.text())
    coached.press("Ctrl+B")
    coached.until(lambda: "winnable" in outlook.verdict.text())
    assert coached.history.cursor == turning_point - 1
    assert coached.screen.session.attempt.kind is Kind.ASSISTED


def test_review_names_the_losing_move_and_play_goes_on_from_there(coached):
    turning_point = lose_on_purpose(coached)
    coached.press("Ctrl+E")
    page = coached.shell.currentWidget()
    coached.until(lambda: page.session.review is not None)
    assert page.session.review.turning_point == turning_point
    page.play_on.click()
    assert coached.shell.currentWidget() is coached.screen
    assert (coached.history.cursor, coached.history.is_over) == (turning_point - 1, False)


def test_the_coachs_win_is_never_the_players(coached):
    coached.screen.watch.speed.setValue(SPEED.values[-1])
    coached.press("Ctrl+G")
    coached.until(lambda: coached.history.outcome.status is Status.WON)
    totals = coached.context.profile.statistics
    assert (totals(coached.screen.game).played, totals(coached.screen.game, Kind.DEMO).won) == (
        0,
        1,
    )
    coached.press("Esc")
    assert (coached.history.cursor, coached.screen.session.watching) == (0, False)


def test_the_player_can_take_over_from_the_coach(coached):
    coached.screen.watch.speed.setValue(SPEED.values[-2])
    coached.press("Ctrl+G")
    coached.until(lambda: coached.history.cursor >= 2)
    moves = coached.history.moves
    coached.screen.watch.take_over.click()
    assert (coached.history.moves, coached.screen.session.attempt.kind) == (moves, Kind.ASSISTED)
    assert coached.board.interactive


def losing_move(window):
    """Plays winning moves until there is a losing one."""
    game = window.screen.game
    while True:
        state = window.history.state
        steps = {move: game.rules.play(state, move).state for move in game.rules.moves(state)}
        for move, after in steps.items():
            if solve(game.rules, game.solver(), after, Budget()).verdict is Verdict.LOSS:
                return move
        window.screen.session.play(move)


@pytest.mark.parametrize(("answer", "kept"), [("Take it back", 0), ("Keep it", 1)])
def test_the_tutor_stops_a_mistake_and_counts_as_help(coached, answer, kept):
    coached.context.prefer(UNDO, "off")
    move, panel = losing_move(coached), coached.screen.stage.bar
    before = coached.history.cursor
    coached.press("Ctrl+Shift+T")
    assert coached.screen.session.attempt.kind is Kind.UNAIDED
    coached.screen.session.play(move)
    coached.until(panel.isVisible)
    assert ", throws the win away. " in panel.words.text()
    assert not coached.board.interactive
    next(each for each in panel.buttons if each.text() == answer).click()
    assert (coached.history.cursor, coached.board.interactive) == (before + kept, True)
    assert (panel.isHidden(), coached.screen.session.attempt.kind) == (True, Kind.ASSISTED)


def test_the_end_panel_gains_the_accuracy_and_the_coachs_result(coached):
    lose_on_purpose(coached)
    coaching = coached.screen.end_panel.coaching
    coached.until(lambda: coaching.text().startswith("Accuracy "))
    assert coaching.text().endswith("Without peeking, the coach wins this deal.")
    assert coached.screen.session.attempt.kind is Kind.UNAIDED


def test_the_tutor_says_so_when_the_coach_keeps_dying(window_with_coach, qtbot):
    window = window_with_coach
    window.context.coach._command = (sys.executable, "-c", "raise SystemExit(1)")
    window.deal("twelves", 3)
    window.press("Ctrl+Shift+T")
    for _ in range(2):
        window.play_any(1)
        assert "tutor" not in window.message
        qtbot.waitUntil(lambda: "tutor" in window.message, timeout=30_000)
        assert window.message == "The tutor cannot check your moves: the coach has stopped working"


def test_the_coach_analyses_an_open_table_unasked_and_the_game_stays_unaided(window, qtbot):
    window.open(random_game("twelves").up_to(0))
    coach = window.context.coach
    qtbot.waitUntil(lambda: bool(coach.open(Prepare)))
    assert window.screen.session.attempt.kind is Kind.UNAIDED
    window.screen.hide()
    assert not coach.open(Prepare)
