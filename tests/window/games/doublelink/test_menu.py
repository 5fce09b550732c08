"""The menu, its settings and the high scores."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from parlour.core.preferences import SOUND
from parlour.games.doublelink import settings
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.menu_scene import Spot
from parlour.store.results import Kind
from parlour.window.dialogs.base import Dialog
from parlour.window.games.doublelink.board import Mode
from parlour.window.sound import Sound, Voice
from tests.window.games.doublelink.playing import CLEARING_KEYS, GAME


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
