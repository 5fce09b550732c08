"""Joins the cabinet to the attempt, the coach, the speaker and the dialogs."""

from collections.abc import Sequence

from parlour.catalog import Game
from parlour.core.i18n import _
from parlour.core.preferences import SOUND
from parlour.core.rules import Event
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.interludes import Cue, Noise
from parlour.games.doublelink.menu import Order
from parlour.games.doublelink.settings import MUTED, SOUND_TYPE
from parlour.window.actions import show_menu
from parlour.window.board.access import announce
from parlour.window.dialogs.base import confirm
from parlour.window.house import House
from parlour.window.room import commands, watch
from parlour.window.room.bars import KeyCommand
from parlour.window.room.end_panel import Offer
from parlour.window.room.room import Room
from parlour.window.rooms.doublelink.board import Arcade, Mode
from parlour.window.sound import Sound, Voice

HIGH_SCORES = 15
_NORMAL_PACE_UP_TO = 3
"""At faster settings of the watch bar's slider, the game itself runs faster."""
_SOUNDS = {
    Noise.STEP: Sound.STEP,
    Noise.TURN: Sound.TURN,
    Noise.LAND: Sound.LAND,
    Noise.LINE: Sound.CHAIN,
    Noise.COUNT: Sound.SELECT,
    Noise.LEVEL: Sound.LEVEL,
    Noise.BONUS: Sound.CLEAR,
}


class DoubleLinkRoom(Room):
    board: Arcade

    def __init__(self, house: House, game: Game) -> None:
        super().__init__(house, game)
        self._just_lost = False
        add = self.commands.add
        self._own_commands = [
            add("cabinet", _("DoubleLink’s menu"), self.leave_for_menu),
            add("replay", _("Replay"), self.replay, "Ctrl+Shift+R"),
            add("scores", _("High scores"), self.show_high_scores),
        ]
        self.addActions(self._own_commands)
        self.sitting.resumed.connect(self._greet)
        self.board.stopped.connect(self._play_stop)
        self.board.cued.connect(self._give_cue)
        self.board.menu_used.connect(self._obey_menu)
        self.board.dismissed.connect(self._sign_high_score)

    def make_board(self) -> Arcade:
        return Arcade(self.game, self.house.style, self.house.preferences)

    def key_commands(self) -> Sequence[KeyCommand]:
        return (
            KeyCommand("F1", _("Pause"), self.toggle_pause),
            KeyCommand("F2", _("Sound"), self.toggle_sound),
            KeyCommand("Esc", _("Menu"), self.leave_for_menu),
            KeyCommand("F10", _("Save and quit"), self.house.actions["quit"].trigger),
        )

    def end_offers(self) -> Sequence[Offer]:
        replay = [Offer(_("Replay"), self.replay)] * (self.sitting.history.cursor > 0)
        menu = [Offer(_("Menu"), self.leave_for_menu)] * (not self.sitting.watching)
        return (*menu, *replay, *super().end_offers())

    def is_under_way(self) -> bool:
        return self.board.mode is Mode.RUNNING and not self.board.replay

    def sound(self, sound: Sound, semitones: int = 0) -> None:
        if self._is_audible() and sound is not Sound.SHUFFLE:
            beeper = self.house.preferences[SOUND_TYPE] == "beeper"
            self.house.sound(sound, Voice.BEEPER if beeper else Voice.FULL, semitones)

    # Commands.

    def play(self, move: Placement) -> None:
        """The coach's piece has yet to travel. It is played when it stops, like the player's."""
        if self.sitting.watching:
            self.board.fly(move)
        else:
            super().play(move)

    def begin_game(self) -> None:
        """An untouched deal is played as it stands, if it has the options that are wanted."""
        history = self.sitting.history
        wanted = self.game.preferred_options(self.house.preferences)
        if history.line or history.is_over or history.record.options != wanted:
            self.sitting.new_deal()
        self.board.session.muster()
        self.board.run()

    def toggle_pause(self) -> None:
        if self.board.mode is Mode.RUNNING:
            self.board.pause()
            self.board.setFocus()
        elif self.board.mode in (Mode.READY, Mode.PAUSED):
            self.board.run()
        else:
            self.house.actions["help"].trigger()

    def toggle_sound(self) -> None:
        """Turning it on undoes whatever was keeping it quiet."""
        silence = self._is_audible()
        preferences = self.house.preferences.with_value(MUTED, silence)
        for setting, off in ((SOUND_TYPE, "none"), (SOUND, "off")):
            if preferences[setting] == off:
                preferences = preferences.with_value(setting, setting.default)
        self.house.adopt(preferences)
        if silence:
            self.house.speaker.silence()
        self.sound(Sound.SELECT)
        self.status.say(_("Sound is off") if silence else _("Sound is on"))

    def leave_for_menu(self) -> None:
        board, sitting = self.board, self.sitting
        if board.replay:
            board.stop_replay()
        elif sitting.watching:
            sitting.stop_watching()
        elif sitting.history.is_over:
            sitting.new_deal()
            board.show_menu()
        elif board.mode is Mode.READY and not sitting.attempt.begun:
            board.show_menu()
        elif board.mode is not Mode.MENU and self._confirm_abandoning():
            if self.may_abandon():
                sitting.abandon()
            else:
                sitting.new_deal()
            board.show_menu()

    def replay(self) -> None:
        """In mid-game it gives time to think, and so counts as help."""
        if not self.sitting.history.is_over:
            self.sitting.attempt.assist()
        self.hints.clear()
        self._dismiss_ending()
        self.board.start_replay(self.sitting.history)

    def show_high_scores(self) -> None:
        from parlour.window.dialogs.high_scores import show_high_scores

        self.board.pause()
        attempt = self.sitting.attempt
        show_high_scores(self, self.house.data, self.game, limit=HIGH_SCORES, highlight=attempt)

    def show_menu(self) -> None:
        show_menu(self.toolbar.menu_button, self._own_commands, *commands.menu_groups(self))

    # Showing what has happened.

    def show_deal(self) -> None:
        self._just_lost = False
        super().show_deal()
        if self.sitting.watching:
            self.board.session.steered = False
            self.board.run()

    def show_play(self, count: int, events: Sequence[Event]) -> None:
        history = self.sitting.history
        move, before = history.line[history.cursor - 1], history.state_after(history.cursor - 1)
        announce(self, self.board.table.describe(before, move))
        self._just_lost = history.is_over and history.outcome.score > 0
        self.board.land(move, history.state)
        self.hints.clear()
        self.refresh()

    def show_ending(self) -> None:
        super().show_ending()
        token, scores = self.sitting.attempt.token, self.house.data.high_scores
        if self._just_lost and any(each.token == token for each in scores(self.game, HIGH_SCORES)):
            self.board.end_with(_("A high score!"), _("Press any key"))
            self.board.setFocus()
        else:
            self.board.end_with()
        self._just_lost = False

    def refresh(self) -> None:
        super().refresh()
        if replay := self.board.replay:
            self.status.say(replay.caption(self.board.pace))
        elif self.sitting.watching:
            self.board.pace = 1 + max(self.house.preferences[watch.SPEED] - _NORMAL_PACE_UP_TO, 0)

    def refresh_bars(self) -> None:
        super().refresh_bars()
        history, in_menu = self.sitting.history, self.board.mode is Mode.MENU
        coach_to_move = self.sitting.watching and not history.is_over
        self.commands["replay"].setEnabled(history.cursor > 0 and not coach_to_move)
        self.commands["cabinet"].setEnabled(not in_menu)
        if in_menu or self.board.replay:
            self.commands["hint"].setEnabled(False)
            self.commands["resign"].setEnabled(False)

    def _play_stop(self, move: Placement) -> None:
        super().play(move)

    def _greet(self) -> None:
        if not self.sitting.history.line and not self.sitting.history.is_over:
            self.board.show_menu()

    def _is_audible(self) -> bool:
        chosen = self.house.preferences
        return not chosen[MUTED] and chosen[SOUND_TYPE] != "none" and chosen[SOUND] != "off"

    def _give_cue(self, cue: Cue) -> None:
        if cue.noise:
            self.sound(_SOUNDS[cue.noise], cue.semitones)
        announce(self.board, cue.words)

    def _obey_menu(self, order: Order | None) -> None:
        chosen, before = self.board.menu.preferences, self.house.preferences
        if chosen[SOUND_TYPE] != before[SOUND_TYPE]:
            chosen = chosen.with_value(MUTED, False)
        if chosen != before:
            self.house.adopt(chosen)
        self.sound(Sound.SELECT)
        if order is Order.BEGIN:
            self.begin_game()
        elif order is Order.HIGH_SCORES:
            self.show_high_scores()
        elif order is Order.INFO:
            self.house.actions["help"].trigger()

    def _confirm_abandoning(self) -> bool:
        self.board.pause()
        counts = self.sitting.attempt.begun and not self.house.cheat
        words = _("It will count as lost.") if counts else _("It will not be counted or kept.")
        return confirm(self, _("Abandon this game?"), words, _("Abandon"))

    def _sign_high_score(self) -> None:
        self.show_high_scores()
        self.end_panel.setFocus()
