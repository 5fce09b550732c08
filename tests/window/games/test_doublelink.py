"""The ticks are driven by hand: the real clock is wound, but never strikes."""

import gc
import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from parlour.catalog import find_game
from parlour.core.preferences import SOUND
from parlour.core.rules import Status
from parlour.games.doublelink import settings
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.looks import Link
from parlour.games.doublelink.menu_scene import Spot
from parlour.games.doublelink.metronome import Metronome
from parlour.games.doublelink.rules import RULES
from parlour.search.coach import Advice
from parlour.session.attempts import Attempts
from parlour.store.datafile import DataFile
from parlour.store.results import Kind
from parlour.window.dialogs.base import Dialog
from parlour.window.games.doublelink.board import Mode
from parlour.window.sound import Sound, Voice
from tests.window.dialogs.modal import answering
from tests.window.driver import Driver

GAME = find_game("doublelink")
Key = Qt.Key
# Deal 5, from level 0: keys for each piece until the last Meany goes.
CLEARING_KEYS = (
    "Space Left",
    "Left Left Left",
    "Left Left Left",
    "Space Space Space Left Left",
    "",
    "Space Space Left Left",
)


class Player(Driver):
    @property
    def pose(self):
        return self.board.loop.frame.falling[1]

    @property
    def moves(self):
        return [str(move) for move in self.history.moves]

    def start(self, number=5, **options):
        self.deal("doublelink", number, options)
        self.press("Return")

    def tick(self, count=1):
        self.board.run_ticks(count)

    def place(self, *keys):
        """Steers and drops one piece, and waits for the next."""
        self.press(*keys, "Down")
        self.tick()
        self.wait()

    def wait(self):
        while self.board.behind and self.board.mode is Mode.RUNNING:
            self.tick(20 if self.board.replay else 4)

    def score_and_lose(self):
        self.start()
        for keys in CLEARING_KEYS:
            if not self.history.state.score:
                self.place(*keys.split())
        while not self.history.is_over:
            self.place()

    def running_timers(self):
        return [timer for timer in self.screen.findChildren(QTimer) if timer.isActive()]


@pytest.fixture
def player(window, monkeypatch):
    monkeypatch.setattr(Metronome, "due", lambda self, now: 0)
    monkeypatch.setattr(Metronome, "wait", lambda self, now: 3600)
    return Player(window.shell, window.qtbot)


@pytest.fixture
def answer(monkeypatch):
    """Sets the button that dialogs get: 1 is Cancel, and 2 is the action."""
    return lambda number: monkeypatch.setattr(Dialog, "exec", lambda self: number)


def test_the_game_opens_at_its_menu_and_begins_with_the_chosen_options(player):
    player.shell.enter(GAME)
    assert player.board.mode is Mode.MENU
    assert not player.running_timers()
    player.press("Down", "Right", "Down", "Right", "Right")
    player.click(str(Spot(0, 3, "Right")))
    player.click(str(Spot(0, 0)))
    player.wait()
    state = player.history.state
    assert (state.level, state.speed, state.next_piece) == (2, 1, None)
    assert player.board.mode is Mode.RUNNING
    assert player.context.profile.statistics(GAME).played == 0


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


def test_changing_the_level_keeps_a_chosen_deal(player):
    player.deal("doublelink", 5)
    player.press("Esc", "Down", "Down", "Right", "Up", "Up", "Return")
    assert (player.history.record.number, player.history.state.level) == (5, 1)


@pytest.mark.parametrize("leaves", [False, True])
def test_begin_game_after_watching_is_a_fresh_deal(player, leaves):
    player.shell.enter(GAME)
    watched = player.history.record.number
    player.press("Ctrl+G", "Esc")
    if leaves:
        player.shell.go_home()
        player.shell.enter(GAME)
    assert player.board.mode is Mode.MENU
    player.press("Return")
    assert player.history.record.number != watched
    assert player.screen.session.attempt.kind is Kind.UNAIDED


def test_one_who_had_chosen_z_keeps_their_keys(player):
    player.context.prefer(settings.KEYS[Control.LEFT], "Z")
    keys = settings.keys_of(player.context.preferences)
    assert (keys[Control.LEFT], keys[Control.TURN_BACK]) == ("Z", "X")


@pytest.mark.parametrize(("cheat", "played"), [(True, 0), (False, 1)])
def test_esc_asks_and_abandons_for_the_menu(player, answer, cheat, played):
    player.context.cheat = cheat
    player.start()
    player.place()
    answer(1)
    player.press("Esc")
    assert (player.board.mode, len(player.moves)) == (Mode.PAUSED, 1)
    answer(2)
    player.press("Esc")
    assert (player.board.mode, player.moves) == (Mode.MENU, [])
    assert player.context.profile.statistics(GAME).played == played
    player.press("Ctrl+Z")
    assert (player.board.mode, len(player.moves)) == (Mode.PAUSED, 1)


def test_f10_quits_and_keeps_the_game(player):
    player.start()
    player.place()
    player.press("F10")
    assert not player.shell.isVisible()
    assert player.context.attempts.suspended() == [GAME]


def test_f2_and_the_sound_type_are_obeyed(player, monkeypatch):
    heard = []
    player.start()
    monkeypatch.setattr(
        player.context.speaker, "play", lambda sound, **how: heard.append((sound, how["voice"]))
    )

    def turn():
        heard.clear()
        player.press("Space")
        player.tick()
        return heard

    player.context.prefer(settings.SOUND_TYPE, "beeper")
    assert turn() == [(Sound.TURN, Voice.BEEPER)]
    player.press("F2")
    assert turn() == []
    player.press("F2")
    assert turn() == [(Sound.TURN, Voice.BEEPER)]
    player.context.prefer(settings.SOUND_TYPE, "none")
    assert turn() == []
    player.context.prefer(SOUND, "off")
    player.press("F2")
    assert turn() == [(Sound.TURN, Voice.FULL)]


def test_redefined_keys_are_kept_and_steer(player):
    player.shell.enter(GAME)
    player.press("Up", "Return", "Down", "Down", "Return")
    player.press("A", "F1", "F2", "F10", "Tab", "A", "D", "W", "S", "É", "Q")
    kept = player.context.data.profile(player.context.profile.player).preferences
    assert list(settings.keys_of(kept).values()) == ["A", "D", "W", "S", "É", "Q"]
    player.start()
    player.press("Right", "A", "W")
    player.tick()
    assert player.pose == (2, 0, 1)


def test_a_high_score_is_signed_after_a_key(player, monkeypatch):
    def sign(dialog):
        QTest.keyClicks(dialog.findChild(QLineEdit), "abcdefghij" * 3)

    player.score_and_lose()
    assert player.board.scene.by_key["notice"].name.startswith("Game over. A high score!")
    assert not player.running_timers()
    monkeypatch.setattr(Dialog, "exec", sign)
    player.press("Space")
    (entry,) = player.context.data.high_scores(GAME, 15)
    assert (entry.name, entry.score) == (("abcdefghij" * 3)[:25], player.history.state.score)
    assert player.screen.end_panel.hasFocus()
    player.press("Esc")
    assert player.board.mode is Mode.MENU


@pytest.mark.parametrize("keys", [("Ctrl+Z", "X"), ("Ctrl+T",), ("Ctrl+Shift+R", "Esc", "X")])
def test_a_game_with_help_stays_off_the_table(player, keys):
    player.start()
    player.place(*CLEARING_KEYS[0].split())
    player.press(*keys)
    for each in CLEARING_KEYS[len(player.moves) :]:
        player.place(*each.split())
    while not player.history.is_over:
        player.place()
    assert player.history.state.score > 0
    assert player.board.scene.by_key["notice"].name == "Game over"
    assert player.context.data.high_scores(GAME, 15) == []


def test_undo_in_mid_interlude_waits_at_the_earlier_piece(player):
    player.start()
    opening = player.history.state
    player.press("Down")
    player.tick(3)
    player.press("Ctrl+Z")
    assert (player.board.mode, player.board.loop.state) == (Mode.READY, opening)
    assert not player.board.behind


def test_a_hint_stays_while_the_piece_falls_and_goes_when_it_lands(player):
    player.start()
    player.press("Ctrl+T")
    player.tick(45)
    assert (player.pose.row, "aim" in player.board.scene.by_key) == (1, True)
    player.place()
    assert "aim" not in player.board.scene.by_key


def test_the_coachs_piece_travels_before_it_is_played(player):
    player.start()
    player.press("Ctrl+G")
    move = RULES.read_move("a15-a16")
    player.screen.session.advised.emit(Advice(move, "a reason"))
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
