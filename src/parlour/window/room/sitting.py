"""A player at one game: the attempt on the table, and every way of changing it. No widgets."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from PySide6.QtCore import QObject, Signal

from parlour.catalog import Game
from parlour.core.rules import Event
from parlour.core.table import AnyTable
from parlour.play.history import History
from parlour.play.record import Record
from parlour.store.attempt import Attempt
from parlour.store.results import Kind
from parlour.window.house import House


class Sitting(QObject):
    """Every change is saved before it is signalled."""

    dealt = Signal()
    """Another attempt is on the table."""
    resumed = Signal()
    """After `dealt`, when the player came to the game without asking for any particular deal."""
    played = Signal(int, object)
    """How many moves were just made, the automatic ones included, and the first one's events."""
    jumped = Signal()
    """The position changed by undo, redo, rewind or resignation."""

    def __init__(self, house: House, game: Game, table: AnyTable) -> None:
        super().__init__()
        self.game = game
        self.attempt: Attempt
        self._house = house
        self._table = table
        self._own: Attempt
        """The player's attempt, which waits while the coach plays."""

    @property
    def is_seated(self) -> bool:
        """False until the first `resume` or `begin`."""
        return hasattr(self, "attempt")

    @property
    def history(self) -> History:
        return self.attempt.history

    @property
    def watching(self) -> bool:
        return self.attempt.kind is Kind.DEMO

    def resume(self) -> None:
        """Whatever was left unfinished here, or else a new deal."""
        attempt = self._house.profile.resume(self.game)
        if attempt and not attempt.is_final:
            self._seat(attempt)
        else:
            self.new_deal()
        self.resumed.emit()

    def begin(self, record: Record, daily: date | None = None) -> None:
        self._seat(self._house.profile.begin(record, daily=daily))

    def new_deal(self) -> None:
        self.begin(self._house.dealer.next_deal(self.game, self._house.profile))

    def same_deal(self) -> None:
        self.begin(self.history.record.up_to(0), self._own.daily)

    def abandon(self) -> None:
        self._own.abandon()
        self.new_deal()

    def play(self, move: Any) -> None:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        attempt, before = self.attempt, self.history.cursor
        events: Sequence[Event] = attempt.play(move)
        attempt.play_all(self._table.follow_up(attempt.history.state, move))
        self.played.emit(self.history.cursor - before, events)

    def undo(self) -> None:
        self.attempt.undo()
        self.jumped.emit()

    def redo(self) -> None:
        self.attempt.redo()
        self.jumped.emit()

    def rewind(self) -> None:
        self.attempt.rewind()
        self.jumped.emit()

    def resign(self) -> None:
        self.attempt.resign()
        self.jumped.emit()

    def go_to(self, count: int) -> None:
        self.attempt.go_to(count)
        self.jumped.emit()

    def watch(self) -> None:
        """Hands the position to the coach; or the opening, if the game is over."""
        record = self.history.record
        record = record.up_to(0) if self.history.is_over else record
        self._seat(self._house.profile.begin(record, demo=True))

    def stop_watching(self) -> None:
        if self.watching:
            self._seat(self._own)

    def take_over(self) -> None:
        """The coach's moves join the player's own attempt, which watching has made assisted."""
        own, record = self._own, self.history.record
        if own.history.is_over:
            self.begin(record, own.daily)
            return
        for place in range(own.history.cursor, len(record.moves)):
            own.play(record.moves[place], automatic=place in self.history.automatic)
        self._seat(own)

    def _seat(self, attempt: Attempt) -> None:
        if attempt.kind is Kind.DEMO:
            self._own.clock.pause()
            self._own.save()
        self.attempt = attempt
        if not self.watching:
            self._own = attempt
        self.dealt.emit()
