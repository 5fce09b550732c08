"""Joins the cabinet to the attempt, the coach, the speaker and the dialogs."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject

from parlour.core.i18n import _
from parlour.core.preferences import SOUND
from parlour.core.rules import Event
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.interludes import Cue, Noise
from parlour.games.doublelink.menu import Order
from parlour.games.doublelink.rules import State
from parlour.games.doublelink.settings import MUTED, SOUND_TYPE
from parlour.store.results import Kind
from parlour.window.board.access import announce
from parlour.window.dialogs.base import confirm
from parlour.window.game_screen import watch
from parlour.window.game_screen.bars import KeyCommand
from parlour.window.game_screen.end_panel import Offer
from parlour.window.game_screen.extension import Ending, Extension
from parlour.window.game_screen.screen import GameScreen
from parlour.window.games.doublelink.board import ArcadeBoard, Mode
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


class CabinetControls(QObject):
    def __init__(self, screen: GameScreen[State, Placement]) -> None:
        super().__init__(screen)
        self.screen = screen
        self.context, self.session = screen.context, screen.session
        self.board = ArcadeBoard(
            self.session.table,
            self.session.history.state,
            self.context.style,
            self.context.preferences,
        )
        self._just_lost = self._is_at_menu = self._watched_from_menu = False
        self._spoilt_deal: int | None = None
        """A deal that the coach has played in view, and that the player did not ask for."""
        add = screen.commands.add
        self._cabinet = add("cabinet", _("Title menu"), self.leave_for_menu)
        self._replay = add("replay", _("Replay"), self.replay, "Ctrl+Shift+R")
        self._scores = add("scores", _("High scores"), self.show_high_scores)
        screen.greeted.connect(self._greet)
        screen.dealt.connect(self._on_dealt)
        screen.refreshed.connect(self._on_refreshed)
        screen.ended.connect(self._on_ended)
        self.session.played.connect(self._on_played)
        self.session.hints.changed.connect(self._on_hint)
        self.board.cued.connect(self._give_cue)
        self.board.fell.connect(self._note_fall)
        self.board.menu_used.connect(self._obey_menu)
        self.board.dismissed.connect(self._sign_high_score)

    def extension(self) -> Extension[State, Placement]:
        keys = (
            KeyCommand("F1", _("Pause"), self.toggle_pause),
            KeyCommand("F2", _("Sound"), self.toggle_sound),
            KeyCommand("Esc", _("Title menu"), self.leave_for_menu),
            KeyCommand("F10", _("Quit"), self.context.actions["quit"].trigger),
        )
        commands = (self._cabinet, self._replay, self._scores)
        return Extension(self.board, keys, self._sound, commands, self._ending)

    def _ending(self, usual: Ending) -> Ending:
        menu = [] if self.session.watching else [Offer(_("Title menu"), self.leave_for_menu)]
        return usual._replace(offers=(*menu, *usual.offers))

    def _sound(self, sound: Sound) -> None:
        """Skips the common move sounds, since DoubleLink has cues of its own."""
        if sound not in (Sound.SHUFFLE, Sound.MOVE, Sound.FLIP, Sound.CLEAR, Sound.DEAL):
            self._play(sound)

    def _play(self, sound: Sound, semitones: int = 0) -> None:
        if self._is_audible():
            beeper = self.context.preferences[SOUND_TYPE] == "beeper"
            self.context.sound(sound, Voice.BEEPER if beeper else Voice.FULL, semitones)

    # Commands.

    def begin_game(self) -> None:
        """An untouched deal is kept, and played with the options that the menu shows."""
        session, record = self.session, self.session.history.record
        wanted = session.game.preferred_options(self.context.preferences)
        if session.history.line or session.history.is_over or record.deal == self._spoilt_deal:
            session.new_deal()
        elif record.options != wanted and session.attempt.daily:
            session.new_deal()  # A day's deal has its own options, and keeps its slot.
        elif record.options != wanted:
            session.begin(replace(record, options=wanted))
        if self.board.mode is not Mode.PAUSED:
            self.board.show_state(session.history.state)
            self.board.loop.muster()
            self.board.run()

    def toggle_pause(self) -> None:
        if self.board.mode is Mode.RUNNING:
            self.board.pause()
            self.board.setFocus()
        elif self.board.awaits_key:
            self.board.run()
        else:
            self.context.actions["help"].trigger()

    def toggle_sound(self) -> None:
        """Mutes or unmutes. Unmuting also resets any other setting that had sound off."""
        silence = self._is_audible()
        preferences = self.context.preferences.with_value(MUTED, silence)
        for setting, off in ((SOUND_TYPE, "none"), (SOUND, "off")):
            if preferences[setting] == off:
                preferences = preferences.with_value(setting, setting.default)
        self.context.adopt(preferences)
        if silence:
            self.context.speaker.silence()
        self._play(Sound.SELECT)
        self.screen.status.say(_("Sound is off") if silence else _("Sound is on"))

    def leave_for_menu(self) -> None:
        board, session = self.board, self.session
        if board.replay:
            board.stop_replay()
        elif session.watching:
            session.stop_watching()
        elif session.history.is_over:
            self._deal_for_menu()
        elif board.mode is Mode.READY and not session.attempt.begun:
            board.show_menu()
        elif board.mode is not Mode.MENU and self._confirm_abandoning():
            session.abandon()
            self._deal_for_menu()

    def _deal_for_menu(self) -> None:
        """Deals and shows the menu, unless an unfinished game was waiting to be resumed."""
        self.session.new_deal()
        if not self.session.history.line:
            self.board.show_menu()

    def replay(self) -> None:
        self.session.look_back()
        self.screen.dismiss_ending()
        self.board.start_replay(self.session.history)

    def show_high_scores(self) -> None:
        from parlour.window.statistics.high_scores import show_high_scores

        self.board.pause()
        attempt = self.session.attempt
        show_high_scores(
            self.screen, self.context.data, self.session.game, limit=HIGH_SCORES, highlight=attempt
        )

    # Following the screen.

    def _on_dealt(self) -> None:
        attempt, history = self.session.attempt, self.session.history
        self._just_lost = False
        if self.session.watching:
            self._spoilt_deal, self._watched_from_menu = history.record.deal, self._is_at_menu
            self.board.loop.steered = False
            self.board.run()
            return
        is_in_earnest = attempt.begun and attempt.kind is Kind.UNAIDED
        if self._watched_from_menu and not history.line:
            self.board.show_menu()
        elif history.line and not history.is_over and (attempt.half_move or is_in_earnest):
            self.board.resume(attempt.half_move or "")
        self._watched_from_menu = False

    def _note_fall(self, half_move: str | None) -> None:
        if half_move:
            self.session.attempt.half_move = half_move

    def _on_hint(self) -> None:
        self.board.is_lingering = bool(self.session.hints.words)

    def _on_played(self, _count: int, _events: Sequence[Event]) -> None:
        history = self.session.history
        self._just_lost = history.is_over and history.outcome.score > 0

    def _on_ended(self) -> None:
        token, scores = self.session.attempt.token, self.context.data.high_scores
        if self._just_lost and any(
            each.token == token for each in scores(self.session.game, HIGH_SCORES)
        ):
            self.board.end_with(_("A high score!"), _("Press any key"))
            self.board.setFocus()
        else:
            self.board.end_with()
        self._just_lost = False

    def _on_refreshed(self) -> None:
        session, board = self.session, self.board
        self._replay.setEnabled(session.history.cursor > 0 and not session.is_coachs_turn)
        self._cabinet.setEnabled(board.mode is not Mode.MENU)
        if not session.watching:
            self._is_at_menu = board.mode is Mode.MENU
        elif not board.replay:
            board.pace = 1 + max(self.context.preferences[watch.SPEED] - _NORMAL_PACE_UP_TO, 0)

    def _greet(self) -> None:
        if not self.session.history.line and not self.session.history.is_over:
            if self.session.attempt.kind is Kind.ASSISTED:
                self._spoilt_deal = self.session.history.record.deal
            self.board.show_menu()

    def _is_audible(self) -> bool:
        chosen = self.context.preferences
        return not chosen[MUTED] and chosen[SOUND_TYPE] != "none" and chosen[SOUND] != "off"

    def _give_cue(self, cue: Cue) -> None:
        if cue.noise:
            self._play(_SOUNDS[cue.noise], cue.semitones)
        announce(self.board, cue.words)

    def _obey_menu(self, order: Order | None) -> None:
        chosen, before = self.board.menu.preferences, self.context.preferences
        if chosen[SOUND_TYPE] != before[SOUND_TYPE]:
            chosen = chosen.with_value(MUTED, False)
        if chosen != before:
            self.context.adopt(chosen)
        self._play(Sound.SELECT)
        if order is Order.BEGIN:
            self.begin_game()
        elif order is Order.HIGH_SCORES:
            self.show_high_scores()
        elif order is Order.INFO:
            self.context.actions["help"].trigger()

    def _confirm_abandoning(self) -> bool:
        self.board.pause()
        counts = self.session.attempt.begun and not self.context.cheat
        words = _("It will count as lost.") if counts else _("It will not be counted.")
        return confirm(self.screen, _("Abandon this game?"), words, _("Abandon"), for_good=True)

    def _sign_high_score(self) -> None:
        self.show_high_scores()
        self.screen.end_panel.setFocus()
