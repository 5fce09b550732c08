"""One player's go at one deal, and what it counts for. Every change is saved as it is made."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import islice
from typing import Generic

from parlour.catalog import Aim
from parlour.core.preferences import UNDO
from parlour.core.rules import Event, MoveT, StateT, Status
from parlour.play.clock import Clock
from parlour.store.players import NAME_LENGTH, tidy_name
from parlour.store.profile import Profile
from parlour.store.results import Kind
from parlour.store.rows import AttemptRow, Standing
from parlour.store.schema import new_key, stamp_now

LIMITED_UNDO = 5


class Attempt(Generic[StateT, MoveT]):
    """Made by `Attempts`."""

    def __init__(
        self, row: AttemptRow[StateT, MoveT], profile: Profile, now: Callable[[], float]
    ) -> None:
        self.history = row.history
        """For reading only: changes go through the attempt."""
        self.game = row.history.game
        self.clock = Clock(row.clock, now)
        self.left = False
        self.shows_outlook = False
        self._row = row
        self._profile = profile
        self._final_moves = self.history.moves if row.final_moves is None else row.final_moves
        self._changed_here = False
        self._half_move_in = self.history.state

    @property
    def kind(self) -> Kind:
        return self._row.kind

    @property
    def daily(self) -> date | None:
        return self._row.daily

    @property
    def is_late(self) -> bool:
        return bool(self._row.late)

    @property
    def begun(self) -> bool:
        return bool(self._row.begun)

    @property
    def token(self) -> int:
        return self._row.token

    @property
    def half_move(self) -> str | None:
        """How far the next move has got, in a game in real time. It is saved with the clock."""
        return self._row.half_move

    @half_move.setter
    def half_move(self, text: str | None) -> None:
        self._row.half_move, self._half_move_in = text, self.history.state

    @property
    def is_final(self) -> bool:
        """Whether it has a result that nothing can change: a win, or a score played to the end."""
        standing = self._row.standing
        scored = standing.completed and self.game.aim is Aim.HIGH_SCORE
        return standing.status is Status.WON or bool(scored)

    @property
    def has_strayed(self) -> bool:
        """Whether the moves on the table are no longer those that made its final result."""
        return self.is_final and self._final_moves != self.history.moves

    @property
    def can_undo(self) -> bool:
        """A resignation may be a slip of one key, so it can always be taken back."""
        history = self.history
        return history.resigned or (history.can_undo and self._may_return_to(history.cursor - 1))

    @property
    def can_rewind(self) -> bool:
        has_count_to_zero = self.game.undo_is_play and self.history.backups > 0
        return has_count_to_zero or (self.history.can_undo and self._may_return_to(0))

    def play(self, move: MoveT, *, automatic: bool = False) -> tuple[Event, ...]:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        events = self._play(move, automatic)
        self.commit()
        return events

    def amend(self, move: MoveT) -> None:
        """Withdraws the last move if this one can take its place, as in a double click."""
        history, backups = self.history, self.history.backups
        history.undo()
        if move not in self.game.rules.moves(history.state):
            history.redo()
        history.backups = backups

    def play_all(self, moves: Iterable[MoveT]) -> None:
        """Moves that make themselves, in one commit."""
        before = self.history.cursor
        try:
            for move in moves:
                self._play(move, automatic=True)
        finally:
            if self.history.cursor != before:
                self.commit()

    def undo(self) -> None:
        if self.can_undo:
            self.history.undo()
            self._went_back()

    def redo(self) -> None:
        if self.history.can_redo:
            self.history.redo()
            self.commit()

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
            self.commit()

    def resign(self) -> None:
        if not self.history.is_over:
            self.history.resigned = True
            self.commit()

    def assist(self) -> None:
        """The player has had help."""
        if not self.left:
            self._profile.mark_revealed(self.history.record)
        if self._mark_assisted():
            self.commit()

    def keep(self, *, in_statistics: bool, in_high_scores: bool) -> None:
        row, wanted = self._row, (in_statistics, in_high_scores)
        if wanted != (row.in_statistics, row.in_high_scores) and not self.is_final:
            row.in_statistics, row.in_high_scores = wanted
            self.save()

    def sign(self, name: str) -> None:
        """Names its high-score entry. A blank name stands for the player's own."""
        self._row.signature = tidy_name(name)[:NAME_LENGTH].strip() or None
        self._write(self.token)

    def save(self) -> None:
        """Saves the clock. Everything else is saved already."""
        if not self.left:
            self._write(self.token)

    def leave(self, *, counted: bool = True) -> None:
        """Takes it off the table, as a loss if it was begun and is unfinished.

        Unless its result is final, it is shelved, in case this was a slip.
        """
        if self.left:
            return
        self.clock.pause()
        row, held = self._row, self.token
        self.left, row.on_table = True, False
        if not self.begun:
            self._profile.delete_attempt(held)
            return
        if self._changed_here:  # Otherwise another window may be playing it, and keeps its claim.
            row.token = new_key()
        row.shelved = not self.is_final
        if row.shelved and not counted:
            row.standing = self._unfinished()
        elif row.standing.status is None:
            row.standing = self._unfinished()._replace(status=Status.LOST, ended=stamp_now())
        self._write(held)
        if self.is_final:
            self._profile.delete_attempt(row.token, only_if_void=True)

    def commit(self) -> None:
        """Brings the standing up to date, and saves it under a new token."""
        if self.left:
            return
        row, held = self._row, self.token
        row.token, self._changed_here = new_key(), True
        # A deal that was seen before it had this row, here or in another window, is not fresh.
        new_row = row.on_table and not self._profile.has_attempt(held)
        row.void |= new_row and self.is_final
        if new_row and self._profile.has_seen(self.history.record):
            self._mark_assisted()
        self._take_stock()
        # Looking at an opening and no further gives nothing away.
        seen = bool(self.history.line) or self.kind is not Kind.UNAIDED
        self._write(held, add=row.on_table or row.standing.status is not None, seen=seen)

    def _play(self, move: MoveT, automatic: bool) -> tuple[Event, ...]:
        history, row = self.history, self._row
        events = history.play(move, automatic=automatic)
        if row.on_table and not row.begun:
            # Dealing is free in some games, but shows what the shelved attempt had yet to see.
            self._profile.mark_revealed(history.record)
            if self.game.rules.has_begun(history.state):
                self._profile.clear_shelf(self.game, self.daily)
        row.begun |= self.game.rules.has_begun(history.state)
        own_moves = (at for at in reversed(range(history.cursor)) if at not in history.automatic)
        latest = list(islice(own_moves, LIMITED_UNDO + 1))
        if len(latest) > LIMITED_UNDO:
            row.undo_floor = max(row.undo_floor, latest[LIMITED_UNDO - 1])
        return events

    def _mark_assisted(self) -> bool:
        """The one place where an attempt becomes assisted. Says whether that is news."""
        if news := self.kind is Kind.UNAIDED and not self.is_final:
            self._row.kind = Kind.ASSISTED
        return news

    def _may_return_to(self, count: int) -> bool:
        allowance = "unlimited" if self.game.undo_is_play else self._profile.preferences[UNDO]
        return allowance == "unlimited" or (allowance == "five" and count >= self._row.undo_floor)

    def _went_back(self) -> None:
        self._row.undo_floor = min(self._row.undo_floor, self.history.cursor)
        if not self.game.undo_is_play:
            self._mark_assisted()
        self.commit()

    def _unfinished(self) -> Standing:
        history = self.history
        return Standing(
            score=history.outcome.score, moves=history.cursor, seconds=self.clock.seconds
        )

    def _take_stock(self) -> None:
        if self.is_final:
            return
        history, standing = self.history, self._unfinished()
        if self.begun and history.is_over:
            standing = standing._replace(
                status=history.outcome.status, ended=stamp_now(), completed=not history.resigned
            )
        self._row.standing, self._final_moves = standing, history.moves

    def _write(self, held: int, *, add: bool = False, seen: bool = False) -> None:
        row = self._row
        row.clock = self.clock.seconds
        if self.history.state is not self._half_move_in:
            row.half_move = None
        row.final_moves = self._final_moves if self.has_strayed else None
        self._profile.save_attempt(row, held, add=add, seen=seen)
