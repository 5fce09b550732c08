"""DoubleLink in real time: keys, hints, watching and replays."""

import random
from dataclasses import replace

import pytest

from parlour.core.rules import Status
from parlour.games.doublelink.rules import RULES
from parlour.store.results import Kind
from parlour.window.games.doublelink.board import Mode
from tests.session.advice import plan_of
from tests.window.games.doublelink.playing import CLEARING_KEYS


def test_a_given_deal_waits_for_a_key_which_is_not_a_move(player):
    player.deal("doublelink", 5)
    assert player.board.mode is Mode.READY
    assert not player.running_timers()
    player.press("Down")
    player.tick(5)
    assert (player.board.mode, player.moves) == (Mode.RUNNING, [])


def test_a_level_is_cleared_by_keys(player):
    player.start()
    for keys in CLEARING_KEYS:
        player.place(*keys.split())
    player.tick(600)
    assert player.board.scene.by_key["notice"].name.endswith("Press any key")
    assert (player.board.mode, player.running_timers()) == (Mode.BETWEEN_LEVELS, [])
    player.press("Down")
    player.wait()
    assert (player.history.state.level, player.pose.row) == (1, 0)
    assert player.board.scene.by_key["level:value"].name == "Level 1"
    assert player.screen.session.attempt.kind is Kind.UNAIDED


def test_a_key_is_on_the_screen_in_the_next_frame(player):
    player.start()
    player.press("Left")
    player.tick()
    assert player.board.scene.by_key["piece:0"].name.endswith("c1")


@pytest.mark.parametrize("flagged", [False, True])
def test_a_held_drop_drops_one_piece(player, flagged):
    player.start()
    for _ in player.hold("Down", flagged=flagged):
        player.tick(3)
    assert len(player.moves) == 1


@pytest.mark.parametrize("flagged", [False, True])
def test_a_held_key_repeats_at_the_games_pace_and_not_the_systems(player, flagged):
    player.start()
    holding = player.hold("Right", flagged=flagged)
    for _ in range(10):
        next(holding)
        player.tick()
    assert player.pose.column == 4
    player.press("Left")
    player.tick()
    assert player.pose.column == 3
    player.tick(17)
    assert player.pose.column == 4


def test_undo_in_mid_interlude_waits_at_the_earlier_piece(player):
    player.start()
    opening = player.history.state
    player.press("Down")
    player.tick(3)
    player.press("Ctrl+Z")
    assert (player.board.mode, player.board.loop.state) == (Mode.READY, opening)
    assert not player.board.behind


def test_the_piece_waits_for_a_hint_to_be_read_until_it_is_steered(player):
    player.start()
    player.press("Ctrl+T")
    player.tick(450)
    assert (player.pose.row, player.moves) == (0, [])
    player.press("Left")
    player.tick(45)
    assert (player.pose.row, "aim" in player.board.scene.by_key) == (1, True)
    player.place()
    assert "aim" not in player.board.scene.by_key


def test_the_piece_falls_again_when_the_hint_is_closed(player):
    player.start()
    player.press("Ctrl+T")
    player.screen.session.hints.clear()
    player.tick(45)
    assert player.pose.row == 1


def test_the_coachs_piece_travels_before_it_is_played(player):
    player.start()
    player.press("Ctrl+G")
    move = RULES.read_move("a15-a16")
    player.screen.session.advised.emit(plan_of(move))
    player.screen.watch.beat.stop()
    player.screen.watch.beat.timeout.emit()
    rows = set()
    while not player.moves:
        rows.add(player.pose.row)
        player.tick()
    assert (rows, player.moves) == (set(range(16)), ["a15-a16"])
    player.screen.session.take_over()
    assert (player.board.mode, player.moves) == (Mode.READY, ["a15-a16"])
    assert player.board.loop.steered


@pytest.mark.parametrize("resigned", [False, True])
def test_an_opened_record_replays_with_its_cascades(player, resigned):
    player.score_and_lose()
    record = player.history.record
    record = replace(record, moves=record.moves[:-1], resigned=True) if resigned else record
    player.open(record)
    player.press("Ctrl+Shift+R", "Up", "Up")
    assert player.screen.end_panel.isHidden()
    assert player.message.startswith(f"Replay: piece 1 of {len(record.moves)} at ×4")
    calls = []
    player.board.cued.connect(lambda cue: calls.extend(cue.callouts[:1]))
    player.wait()
    assert sum(int(callout.text) for callout in calls) == record.last_state().score > 0
    assert player.history.record == record
    assert player.history.outcome.status is Status.LOST
    assert player.screen.end_panel.isVisible()
    assert not player.running_timers()


def test_the_real_clock_drives_the_game(window):
    window.deal("doublelink", 5)
    window.press("Return", "Down")
    window.qtbot.waitUntil(lambda: window.history.cursor == 1)


@pytest.mark.parametrize("seed", range(2))
def test_the_screen_follows_the_game_through_any_jumble_of_keys(player, answer, seed):
    answer(2)
    chance = random.Random(seed)
    play = ["Left", "Right", "Space", "Down", "Down", "Up", "Return"] * 4
    rare = "Esc F1 F2 Ctrl+Z Ctrl+Y Ctrl+T Ctrl+G Ctrl+R Ctrl+End Ctrl+Home Ctrl+Shift+R"
    player.start(level="15")
    for _ in range(400):
        player.press(chance.choice(play + rare.split()))
        player.tick(chance.choice((0, 1, 30)))
        board = player.board
        assert board.state == player.history.state
        assert board.replay or board.loop.state == board.state
        assert board.ticker.running == (board.mode is Mode.RUNNING)
        assert player.screen.end_panel.isVisible() == (player.history.is_over and not board.behind)
