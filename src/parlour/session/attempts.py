"""One player's attempts, as one window knows them. Another window may have others."""

import time
from collections.abc import Callable
from datetime import date
from typing import Any

from parlour.catalog import AnyGame, Game
from parlour.core.rules import MoveT, StateT
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record
from parlour.session.attempt import Attempt
from parlour.store.profile import Profile
from parlour.store.results import Kind
from parlour.store.rows import AttemptRow


class Attempts:
    def __init__(self, profile: Profile, now: Callable[[], float] = time.monotonic) -> None:
        self.profile = profile
        self._now = now
        self._open: dict[str, Attempt[Any, Any]] = {}

    def peek(self, game: Game[StateT, MoveT]) -> Record[StateT, MoveT] | None:
        """The position that `resume` would give, without replaying it."""
        token = self._on_table(game)
        return None if token is None else self.profile.load_position(token)

    def resume(self, game: Game[StateT, MoveT]) -> Attempt[StateT, MoveT] | None:
        """Whatever was last on that table, unless it was left."""
        if (token := self._on_table(game)) is None:
            return None
        attempt = self._open.get(game.id)
        if attempt is None or attempt.left or attempt.token != token:
            if (row := self.profile.load_attempt(token)) is None:
                return None
            attempt = self._open[game.id] = Attempt(row, self.profile, self._now)
        return attempt

    def begin(
        self, record: Record[StateT, MoveT], *, daily: date | None = None
    ) -> Attempt[StateT, MoveT]:
        """Ends the game's previous attempt."""
        if previous := self._open.get(record.game.id) or self.resume(record.game):
            previous.leave()
        attempt = self._start(AttemptRow(History(record), Kind.UNAIDED, daily))
        if record.moves:
            attempt.assist()
        self._open[record.game.id] = attempt
        return attempt

    def demonstrate(self, record: Record[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        """An attempt for the coach to play. The player's own is left waiting."""
        self.reveal(record)
        return self._start(AttemptRow(History(record), Kind.DEMO, on_table=False))

    def reveal(self, record: AnyRecord) -> None:
        """Notes that the coach is showing this deal, so that it cannot now be won unaided."""
        game, waiting = record.game, self.peek(record.game)
        self.profile.mark_seen(record)
        own = self.resume(game) if waiting and waiting.deal == record.deal else None
        # An unaided loss stays one, unless there is a way back into it that is not itself help.
        if own and (game.undo_is_play or not own.history.is_over):
            own.assist()

    def _start(self, row: AttemptRow[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        row.void = row.history.is_over
        attempt = Attempt(row, self.profile, self._now)
        attempt.commit()
        return attempt

    def _on_table(self, game: AnyGame) -> int | None:
        own = self._open.get(game.id)
        return self.profile.on_table(game, own.token if own else None)
