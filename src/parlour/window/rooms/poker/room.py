"""The room of Poker Solitaire."""

from collections.abc import Callable, Sequence
from typing import cast

from PySide6.QtCore import QTimer

from parlour.catalog import Game
from parlour.core.i18n import _
from parlour.core.preferences import REDUCED_MOTION
from parlour.core.scene import Size
from parlour.games.poker import settings
from parlour.games.poker.rules import CELLS
from parlour.games.poker.table import PokerTable
from parlour.window.board.animator import Motion
from parlour.window.dialogs.base import Dialog, confirm
from parlour.window.dialogs.high_scores import HighScoresDialog, show_high_scores
from parlour.window.house import House
from parlour.window.room import wording
from parlour.window.room.bars import KeyCommand
from parlour.window.room.room import Room
from parlour.window.rooms.poker.screens import Curtain, ScoringChart, Screen, SetUp
from parlour.window.sound import Sound

TOP_SCORES = 15
_MIXES = 2
_MIX_MILLISECONDS = 240


class PokerRoom(Room):
    def __init__(self, house: House, game: Game) -> None:
        super().__init__(house, game)
        self._table = cast(PokerTable, self.board.table)
        self._mixing = QTimer(self, interval=_MIX_MILLISECONDS)
        self._mixing.timeout.connect(self._mix)
        self._obey_set_up()

    def key_commands(self) -> Sequence[KeyCommand]:
        house = self.house
        return (
            KeyCommand("F1", _("New"), self._new_game),
            KeyCommand("F3", _("Set-up"), lambda: self._show(SetUp(house))),
            KeyCommand("F5", _("Scoring"), self._show_chart),
            KeyCommand("F8", _("Top 15"), self._show_high_scores),
            KeyCommand("F10", _("Exit"), house.actions["quit"].trigger),
            KeyCommand("Alt+X", _("Discard"), self._discard),
        )

    def sound(self, sound: Sound) -> None:
        if self.house.preferences[settings.SOUND]:
            super().sound(sound)

    def say_goodbye(self, *, quitting: bool) -> None:
        super().say_goodbye(quitting=quitting)
        data, keeping = self.house.data, self.house.preferences[settings.KEEP_HIGH_SCORES]
        if quitting and keeping and data.high_scores(self.game, 1):
            show_high_scores(self, data, self.game, limit=TOP_SCORES)

    def show_deal(self) -> None:
        self._obey_set_up()
        super().show_deal()
        self.board.place_cursor(
            self.board.scene.by_key[str(CELLS[0])], shown=not self.sitting.watching
        )
        fresh = not (self.sitting.history.line or self.sitting.watching)
        if fresh and self.house.preferences[settings.SHOW_SHUFFLE] and self.board.animated:
            self._table.mixes = 1
            self.board.redraw(Motion.QUICK_DEAL)
            self.status.say("")
            self._mixing.start()

    def show_ending(self) -> None:
        super().show_ending()
        attempt, headline = self.sitting.attempt, self.end_panel.headline
        for rank, entry in enumerate(self.house.data.high_scores(self.game, TOP_SCORES), 1):
            if entry.token == attempt.token and not attempt.has_strayed:
                place = _("High score no. {rank}").format(rank=rank)
                headline.setText(wording.joined(headline.text(), place))

    def obey_preferences(self) -> None:
        super().obey_preferences()
        self._obey_set_up()

    def _obey_set_up(self) -> None:
        preferences = self.house.preferences
        self.board.animated = preferences[settings.CARD_MOTION] and not preferences[REDUCED_MOTION]
        self.board.animator.pace = 1.25 ** (
            preferences[settings.CARD_SPEED] - settings.CARD_SPEED.default
        )
        if self.sitting.is_seated and not (attempt := self.sitting.attempt).is_final:
            attempt.keep_statistics = preferences[settings.KEEP_STATISTICS]
            attempt.keep_high_score = preferences[settings.KEEP_HIGH_SCORES]

    def _mix(self) -> None:
        mixes = self._table.mixes
        self._table.mixes = mixes + 1 if 0 < mixes < _MIXES else 0
        if mixes:
            self.board.redraw()
            self.status.say(self._table.prompt(self.board.state))
        if not self._table.mixes:
            self._mixing.stop()

    def _new_game(self) -> None:
        unfinished = self.sitting.attempt.begun and not self.sitting.history.is_over
        words = _("This game will count, with the score that it has now.")
        if not unfinished or confirm(self, _("Start a new game?"), words, _("New game")):
            self.sitting.new_deal()

    def _discard(self) -> None:
        if self.may_abandon():
            self.sitting.stop_watching()
            self.sitting.attempt.abandon()
            self.house.actions["quit"].trigger()

    def _show_chart(self) -> None:
        window = self.window()
        self._show(ScoringChart(self.house.style, Size(window.width(), window.height())))

    def _show_high_scores(self) -> None:
        attempt = self.sitting.attempt
        self._show(HighScoresDialog(self, self.house.data, self.game, TOP_SCORES, attempt))

    def _show(self, dialog: Dialog) -> None:
        dialog.finished.connect(lambda _result: self._slide(self.page_finished.emit))
        self._slide(lambda: self.page_requested.emit(Screen(dialog)))

    def _slide(self, change_screen: Callable[[], None]) -> None:
        preferences = self.house.preferences
        sliding = preferences[settings.SLIDING_SCREENS] and not preferences[REDUCED_MOTION]
        curtain = Curtain(self.window()) if sliding else None
        change_screen()
        if curtain:
            curtain.part()
