"""Watching the moves of a game go by."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from parlour.core.i18n import _
from parlour.window.board.board import Board
from parlour.window.room.sitting import Sitting

BEAT_MILLISECONDS = 450
"""A move is pointed out on one beat, and made on the next."""


class Replay(QObject):
    """Redoes the line to its end. Anything else that changes the position stops it."""

    def __init__(self, sitting: Sitting, board: Board, say: Callable[[str], None]) -> None:
        super().__init__(board)
        self._sitting = sitting
        self._board = board
        self._say = say
        self._redoing = False
        self._beat = QTimer(self, interval=BEAT_MILLISECONDS)
        self._beat.timeout.connect(self._step)
        for signal in (sitting.dealt, sitting.played, sitting.jumped, board.replied):
            signal.connect(self._interrupt)

    @property
    def running(self) -> bool:
        return self._beat.isActive()

    def start(self) -> None:
        """From here if there are moves ahead, and otherwise from the opening."""
        if not self._sitting.history.can_redo:
            self._sitting.go_to(0)
        self._board.show_state(self._sitting.history.state)
        self._beat.start()
        self._tell()

    def stop(self) -> None:
        if self.running:
            self._beat.stop()
            self._board.point(None)

    def _interrupt(self) -> None:
        if not self._redoing:
            self.stop()

    def _step(self) -> None:
        history, board = self._sitting.history, self._board
        if board.pointer is None:
            board.point(board.table.point(history.state, history.line[history.cursor]))
            return
        self._redoing = True
        try:
            self._sitting.redo()
        finally:
            self._redoing = False
        if history.can_redo:
            self._tell()
        else:
            self.stop()

    def _tell(self) -> None:
        history = self._sitting.history
        words = _("Replaying move {place} of {count}. W stops.")
        self._say(words.format(place=history.cursor + 1, count=len(history.line)))
