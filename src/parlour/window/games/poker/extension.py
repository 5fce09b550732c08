"""What Poker Solitaire adds to the game screen."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.preferences import REDUCED_MOTION
from parlour.games.poker import settings
from parlour.games.poker.rules import CELLS, State
from parlour.window.board.animator import Motion
from parlour.window.dialogs.base import Dialog
from parlour.window.game_screen.bars import KeyCommand
from parlour.window.game_screen.extension import Ending, Extension
from parlour.window.game_screen.screen import GameScreen, turn_based_board
from parlour.window.games.poker.screens import Curtain, DialogPage, ScoringChart, SetUp
from parlour.window.sound import Sound
from parlour.window.statistics.high_scores import HighScoresDialog, show_high_scores

TOP_SCORES = 15
_MIXES = 2
_MIX_MILLISECONDS = 240


class PokerControls(QObject):
    def __init__(self, screen: GameScreen[State, Cell]) -> None:
        super().__init__(screen)
        self.screen = screen
        self.context, self.session = screen.context, screen.session
        self.board = turn_based_board(screen)
        self._mixing = QTimer(self, interval=_MIX_MILLISECONDS)
        self._mixing.timeout.connect(self._mix)
        screen.dealt.connect(self._shuffle)
        screen.refreshed.connect(self._obey_set_up)
        self._obey_set_up()

    def extension(self) -> Extension[State, Cell]:
        keys = (
            KeyCommand("F1", _("New deal"), self.session.new_deal),
            KeyCommand("F3", _("Set-up"), lambda: self._show(SetUp(self.screen, self.context))),
            KeyCommand("F5", _("Scoring"), self._show_chart),
            KeyCommand("F8", _("High scores"), self._show_high_scores),
            KeyCommand("F10", _("Quit"), self.context.actions["quit"].trigger),
            KeyCommand("Alt+X", _("Abandon and quit"), self._discard),
        )
        return Extension(
            self.board,
            keys,
            self._sound,
            ending=self._ending,
            before_quitting=self._show_top_scores,
        )

    def _sound(self, sound: Sound) -> None:
        if self.context.preferences[settings.SOUND]:
            self.context.sound(sound)

    def _ending(self, usual: Ending) -> Ending:
        attempt = self.session.attempt
        for rank, entry in enumerate(
            self.context.data.high_scores(self.session.game, TOP_SCORES), 1
        ):
            if entry.token == attempt.token and not attempt.has_strayed:
                return usual._replace(remark=_("High score no. {rank}").format(rank=rank))
        return usual

    def _show_top_scores(self) -> None:
        data = self.context.data
        if self.context.preferences[settings.KEEP_HIGH_SCORES] and data.high_scores(
            self.session.game, 1
        ):
            show_high_scores(self.screen, data, self.session.game, limit=TOP_SCORES)

    def _obey_set_up(self) -> None:
        preferences = self.context.preferences
        self.board.animated = preferences[settings.CARD_MOTION] and not preferences[REDUCED_MOTION]
        self.board.animator.pace = 1.25 ** (
            preferences[settings.CARD_SPEED] - settings.CARD_SPEED.default
        )
        self.session.attempt.keep(
            in_statistics=preferences[settings.KEEP_STATISTICS],
            in_high_scores=preferences[settings.KEEP_HIGH_SCORES],
        )

    def _shuffle(self) -> None:
        board, watching = self.board, self.session.watching
        board.place_cursor(board.scene.by_key[str(CELLS[0])], shown=not watching)
        fresh = not (self.session.history.line or watching)
        if fresh and self.context.preferences[settings.SHOW_SHUFFLE] and board.animated:
            board.show_shuffle(1, Motion.QUICK_DEAL)
            self.screen.show_prompt()
            self._mixing.start()

    def _mix(self) -> None:
        if shuffles := self.board.presentation.shuffles:
            self.board.show_shuffle((shuffles + 1) % (_MIXES + 1))
            self.screen.show_prompt()
        if not self.board.presentation.shuffles:
            self._mixing.stop()

    def _discard(self) -> None:
        self.session.stop_watching()
        if self.session.abandon():
            self.context.actions["quit"].trigger()

    def _show_chart(self) -> None:
        self._show(ScoringChart(self.screen, self.context.style))

    def _show_high_scores(self) -> None:
        attempt = self.session.attempt
        self._show(
            HighScoresDialog(self.screen, self.context.data, self.session.game, TOP_SCORES, attempt)
        )

    def _show(self, dialog: Dialog) -> None:
        dialog.finished.connect(lambda _result: self._slide(self.screen.page_finished.emit))
        self._slide(lambda: self.screen.page_requested.emit(DialogPage(dialog)))

    def _slide(self, change_screen: Callable[[], None]) -> None:
        preferences = self.context.preferences
        sliding = preferences[settings.SLIDING_SCREENS] and not preferences[REDUCED_MOTION]
        curtain = Curtain(self.screen.window()) if sliding else None
        change_screen()
        if curtain:
            curtain.part()
