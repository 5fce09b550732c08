"""One player's go at one deal. Every change is saved as it is made."""

import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date
from itertools import islice
from typing import Any

from parlour.catalog import Aim
from parlour.core.preferences import UNDO
from parlour.core.rules import Event, Status
from parlour.core.settings import Preferences
from parlour.play.clock import Clock
from parlour.play.history import History
from parlour.store import rows
from parlour.store.database import Database
from parlour.store.players import NAME_LENGTH, tidy_name
from parlour.store.results import Kind
from parlour.store.schema import new_key, stamp_now

LIMITED_UNDO = 5


@dataclass(frozen=True)
class Seat:
    """What an attempt needs of its player."""

    database: Database
    player: int
    preferences: Callable[[], Preferences]
    time_source: Callable[[], float]


@dataclass(frozen=True)
class _Standing:
    """What the statistics make of the attempt. It is a result once it has a status."""

    status: Status | None = None
    ended: int | None = None
    completed: bool = False
    score: int = 0
    moves: int = 0
    seconds: float = 0.0


class Attempt:
    """Made by `Profile.begin` and `Profile.resume`."""

    def __init__(self, seat: Seat, history: History, kind: Kind, daily: date | None) -> None:
        self.game = history.game
        self.history = history
        """For reading only: changes go through the attempt."""
        self.clock = Clock(now=seat.time_source)
        self.kind = kind
        self.daily = daily
        self.begun = False
        self.token = new_key()
        """Names its row, and changes with every move."""
        self.left = False
        self._seat = seat
        self._deal = {"player": seat.player, **rows.deal_columns(history.record)}
        self._seen_key = rows.seen_key(seat.player, self.game, history.record.deal)
        self._void = history.is_over
        self._keep_statistics = self._keep_high_score = True
        self._signature: str | None = None
        self._undo_floor = 0
        self._standing = _Standing()
        self._final_line: str | None = None
        self._changed_here = False

    @classmethod
    def begin(cls, seat: Seat, history: History, kind: Kind, daily: date | None) -> "Attempt":
        attempt = cls(seat, history, kind, daily)
        attempt._commit()
        return attempt

    @classmethod
    def from_row(cls, seat: Seat, row: sqlite3.Row) -> "Attempt":
        daily = row["daily"] and date.fromisoformat(row["daily"])
        attempt = cls(seat, rows.read_history(row), Kind(row["kind"]), daily)
        attempt.clock = Clock(row["clock"], seat.time_source)
        attempt.begun = bool(row["begun"])
        attempt.token = row["token"]
        attempt._void = bool(row["void"])
        attempt._keep_statistics = bool(row["in_statistics"])
        attempt._keep_high_score = bool(row["in_high_scores"])
        attempt._signature = row["signature"]
        attempt._undo_floor = row["undo_floor"]
        attempt._standing = _Standing(
            row["status"] and Status(row["status"]),
            row["ended"],
            bool(row["completed"]),
            row["score"],
            row["moves"],
            row["seconds"],
        )
        if attempt.is_final:
            attempt._final_line = rows.write_moves(rows.read_result(row).moves)
        return attempt

    @property
    def is_final(self) -> bool:
        """Whether it has a result that nothing can change: a win, or a score played to the end."""
        standing = self._standing
        scored = standing.completed and self.game.aim is Aim.HIGH_SCORE
        return standing.status is Status.WON or scored

    @property
    def has_strayed(self) -> bool:
        """Whether the moves on the table are no longer those that made its final result."""
        final_line = self._final_line
        return final_line is not None and final_line != rows.write_moves(self.history.moves)

    @property
    def keep_statistics(self) -> bool:
        return self._keep_statistics

    @keep_statistics.setter
    def keep_statistics(self, keep: bool) -> None:
        self._keep_statistics = keep
        self.save()

    @property
    def keep_high_score(self) -> bool:
        return self._keep_high_score

    @keep_high_score.setter
    def keep_high_score(self, keep: bool) -> None:
        self._keep_high_score = keep
        self.save()

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo and self._may_return_to(
            self.history.cursor - (not self.history.resigned)
        )

    @property
    def can_rewind(self) -> bool:
        has_count_to_zero = self.game.undo_is_play and self.history.backups > 0
        return has_count_to_zero or (self.history.can_undo and self._may_return_to(0))

    def play(self, move: Any, *, automatic: bool = False) -> tuple[Event, ...]:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        events = self._play(move, automatic)
        self._commit()
        return events

    def play_all(self, moves: Iterable[Any]) -> tuple[Event, ...]:
        """Moves that make themselves, in one commit."""
        before = self.history.cursor
        try:
            return tuple(event for move in moves for event in self._play(move, automatic=True))
        finally:
            if self.history.cursor != before:
                self._commit()

    def undo(self) -> None:
        if self.can_undo:
            self.history.undo()
            self._went_back()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            self._commit()

    def rewind(self) -> None:
        if self.can_rewind:
            self.history.rewind()
            self._went_back()

    def go_to(self, count: int) -> None:
        """For the coach's "back to the last winnable position", whatever the undo preference."""
        going_back = count < self.history.cursor or self.history.resigned
        self.history.go_to(count)
        if going_back:
            self._went_back()
        else:
            self._commit()

    def resign(self) -> None:
        if not self.history.is_over:
            self.history.resigned = True
            self._commit()

    def assist(self) -> None:
        """Notes that a hint or the outlook was used."""
        if self.kind is Kind.UNAIDED and not self.is_final:
            self.kind = Kind.ASSISTED
            self._commit()

    def sign(self, name: str) -> None:
        """Names its high-score entry. A blank name stands for the player's own."""
        self._signature = tidy_name(name)[:NAME_LENGTH].strip() or None
        self._seat.database.execute(
            "UPDATE attempts SET signature = ? WHERE token = ?", (self._signature, self.token)
        )

    def save(self) -> None:
        """Saves the clock. Everything else is saved already."""
        if not self.left:
            token, columns = self.token, self._columns()
            self._seat.database.write(lambda connection: rows.update(connection, token, columns))

    def abandon(self) -> None:
        """Takes it off the table uncounted, unless its result is already final."""
        self._void |= not self.is_final
        self.leave()

    def leave(self) -> None:
        """Takes it off the table, as a loss if it was begun and is unfinished."""
        if self.left:
            return
        self.clock.pause()
        held = self.token
        if self._changed_here:  # Otherwise another window may be playing it, and keeps its claim.
            self.token = new_key()
        token, columns, when = self.token, self._columns(), stamp_now()
        self.left = True

        def change(connection: sqlite3.Connection) -> None:
            if rows.update(connection, held, columns):
                rows.take_off_table(connection, token, when)

        self._seat.database.write(change)

    def _play(self, move: Any, automatic: bool) -> tuple[Event, ...]:
        history = self.history
        events = history.play(move, automatic=automatic)
        self.begun |= self.game.rules.has_begun(history.state)
        own_moves = (at for at in reversed(range(history.cursor)) if at not in history.automatic)
        latest = list(islice(own_moves, LIMITED_UNDO + 1))
        if len(latest) > LIMITED_UNDO:
            self._undo_floor = max(self._undo_floor, latest[LIMITED_UNDO - 1])
        return events

    def _may_return_to(self, count: int) -> bool:
        allowance = "unlimited" if self.game.undo_is_play else self._seat.preferences()[UNDO]
        return allowance == "unlimited" or (allowance == "five" and count >= self._undo_floor)

    def _went_back(self) -> None:
        self._undo_floor = min(self._undo_floor, self.history.cursor)
        if self.kind is Kind.UNAIDED and not (self.game.undo_is_play or self.is_final):
            self.kind = Kind.ASSISTED
        self._commit()

    def _take_stock(self) -> None:
        if self.is_final:
            return
        history = self.history
        status, score = history.outcome
        self._standing = _Standing(score=score, moves=history.cursor, seconds=self.clock.seconds)
        if self.begun and status is not Status.PLAYING:
            self._standing = replace(
                self._standing, status=status, ended=stamp_now(), completed=not history.resigned
            )
        if self.is_final:
            self._final_line = rows.write_moves(history.moves)

    def _columns(self) -> rows.Columns:
        standing = self._standing
        if standing.status is None:
            standing = replace(standing, seconds=self.clock.seconds)
        return {
            **self._deal,
            **rows.history_columns(self.history),
            **asdict(standing),
            "token": self.token,
            "kind": self.kind,
            "daily": self.daily and self.daily.isoformat(),
            "on_table": self.kind is not Kind.DEMO,
            "touched": stamp_now(),
            "begun": self.begun,
            "void": self._void,
            "in_statistics": self._keep_statistics,
            "in_high_scores": self._keep_high_score,
            "signature": self._signature,
            "undo_floor": self._undo_floor,
            "clock": self.clock.seconds,
            "final_line": self._final_line if self.has_strayed else None,
        }

    def _commit(self) -> None:
        if self.left:
            return
        was_final = self.is_final
        held, self.token = self.token, new_key()
        self._take_stock()
        columns = self._columns()
        deal, unaided = self._seen_key, self.kind is Kind.UNAIDED
        # Looking at an opening and no further gives nothing away.
        seen = bool(self.history.line) or not unaided
        needs_row = self.kind is not Kind.DEMO or self._standing.status is not None
        self._changed_here = True

        def change(connection: sqlite3.Connection) -> None:
            if not rows.update(connection, held, columns) and needs_row:
                # If its row has gone to another window, this is a second go at the same deal.
                second_go: dict[str, object] = {"void": True} if was_final else {}
                if unaided and connection.execute(rows.HAS_SEEN, deal).fetchall():
                    second_go["kind"] = Kind.ASSISTED
                rows.insert(connection, {**columns, **second_go})
            if seen:
                connection.execute(rows.MARK_SEEN, deal)

        self._seat.database.write(change)
