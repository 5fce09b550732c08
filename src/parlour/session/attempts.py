"""One player's attempts, as one window knows them. Another window may have others."""

import time
from collections.abc import Callable
from datetime import date
from typing import Any

from parlour.catalog import AnyGame, Game
from parlour.core.rules import MoveT, StateT
from parlour.deals.daily import daily_deal, is_daily_deal
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record
from parlour.session.attempt import Attempt
from parlour.store.profile import Profile, Shelved, Slot
from parlour.store.results import Kind
from parlour.store.rows import AttemptRow


class Attempts:
    """A slot is named by its game, and by a day if it is that of a daily deal."""

    def __init__(self, profile: Profile, now: Callable[[], float] = time.monotonic) -> None:
        self.profile = profile
        self._now = now
        self._open: dict[tuple[AnyGame, date | None], Attempt[Any, Any]] = {}

    def suspended(self) -> list[AnyGame]:
        """The games with a begun, unfinished attempt to go on with, latest first."""
        return [slot.game for slot in self._current().values() if slot.is_unfinished]

    def peek(self, game: Game[StateT, MoveT]) -> Record[StateT, MoveT] | None:
        """The position that `resume` would give, without replaying it."""
        slot = self._current().get(game)
        return slot and self.profile.load_position(slot.token)

    def resume(self, game: Game[StateT, MoveT]) -> Attempt[StateT, MoveT] | None:
        """Whatever was last on that game's table, unless it was left."""
        slot = self._current().get(game)
        return slot and self._load(slot)

    def unfinished(
        self, game: Game[StateT, MoveT], daily: date | None
    ) -> Attempt[StateT, MoveT] | None:
        slot = self._slots().get((game, daily))
        return self._load(slot) if slot and slot.is_unfinished else None

    def waiting_for(self, record: Record[StateT, MoveT]) -> Attempt[StateT, MoveT] | None:
        """The unfinished attempt that beginning this record would end."""
        return self.unfinished(record.game, _day_of(record))

    def take_up(self, record: Record[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        """An opening that is already being played is resumed, not started again."""
        waiting = self.waiting_for(record)
        if waiting and not record.moves and waiting.history.state_after(0) == record.opening():
            waiting.save()  # It becomes the latest.
            return waiting
        return self.begin(record)

    def take_up_daily(self, game: Game[StateT, MoveT], day: date) -> Attempt[StateT, MoveT]:
        if waiting := self.unfinished(game, day):
            waiting.save()  # It becomes the latest.
            return waiting
        return self.begin(daily_deal(game, day), daily=day, late=day < date.today())

    def begin(
        self, record: Record[StateT, MoveT], *, daily: date | None = None, late: bool = False
    ) -> Attempt[StateT, MoveT]:
        """Ends the previous attempt in its slot. Today's deal is known however it comes."""
        game, daily = record.game, daily or _day_of(record)
        if previous := self._open.get((game, daily)):
            previous.leave()
        for slot in self._slots().values():
            is_in_the_way = slot.daily == daily and not previous
            is_spent = slot.daily not in (None, daily) and not slot.is_unfinished
            if slot.game is game and (is_in_the_way or is_spent) and (attempt := self._load(slot)):
                attempt.leave()
        attempt = self._start(AttemptRow(History(record), Kind.UNAIDED, daily, late))
        if record.moves or record.number is None:  # A deal that is written out may be stacked.
            attempt.assist()
        self._open[game, daily] = attempt
        return attempt

    def shelved(self, attempt: Attempt[StateT, MoveT]) -> Shelved | None:
        """The attempt that this one replaced, for as long as it can have its place again."""
        is_untouched = not attempt.begun and attempt.kind is not Kind.DEMO and not attempt.left
        return self.profile.shelved(attempt.game, attempt.daily) if is_untouched else None

    def bring_back(self, attempt: Attempt[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        """The shelved attempt, with the standing that it had. Failing that, the same one."""
        shelved = self.shelved(attempt)
        if shelved is None or (row := self.profile.load_attempt(shelved.token)) is None:
            return attempt
        attempt.leave()
        was_revealed, row.on_table, row.shelved, row.revealed = row.revealed, True, False, False
        earlier = self._open[attempt.game, attempt.daily] = Attempt(row, self.profile, self._now)
        earlier.commit()
        if was_revealed:
            _show(earlier)
        return earlier

    def demonstrate(self, record: Record[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        """An attempt for the coach to play. The player's own is left waiting."""
        self.reveal(record)
        return self._start(AttemptRow(History(record), Kind.DEMO, on_table=False))

    def practise(self, record: Record[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        """An attempt that is never saved, and counts for nothing."""
        attempt = Attempt(
            AttemptRow(History(record), Kind.ASSISTED, on_table=False), self.profile, self._now
        )
        attempt.left = True
        return attempt

    def reveal(self, record: AnyRecord) -> None:
        """Notes that the coach is showing this deal, so that it cannot now be won unaided."""
        self.profile.mark_seen(record)
        self.profile.mark_revealed(record)
        for slot in self._slots().values():
            waiting = slot.game is record.game and self.profile.load_position(slot.token)
            if waiting and waiting.deal == record.deal and (own := self._load(slot)):
                _show(own)

    def _start(self, row: AttemptRow[StateT, MoveT]) -> Attempt[StateT, MoveT]:
        row.void = row.history.is_over
        attempt = Attempt(row, self.profile, self._now)
        attempt.commit()
        return attempt

    def _slots(self) -> dict[tuple[AnyGame, date | None], Slot]:
        """Latest first. Two windows can each have an attempt in one slot, and ours then counts."""
        slots: dict[tuple[AnyGame, date | None], Slot] = {}
        for slot in self.profile.slots():
            own = self._open.get(key := (slot.game, slot.daily))
            if key not in slots or (own and own.token == slot.token):
                slots[key] = slot
        return slots

    def _current(self) -> dict[AnyGame, Slot]:
        """Each game's latest slot, passing over daily deals that need no more play."""
        current: dict[AnyGame, Slot] = {}
        for slot in self._slots().values():
            if slot.daily is None or slot.is_unfinished:
                current.setdefault(slot.game, slot)
        return current

    def _load(self, slot: Slot) -> Attempt[Any, Any] | None:
        attempt = self._open.get(key := (slot.game, slot.daily))
        if attempt is None or attempt.left or attempt.token != slot.token:
            if (row := self.profile.load_attempt(slot.token)) is None:
                return None
            attempt = self._open[key] = Attempt(row, self.profile, self._now)
        return attempt


def _day_of(record: AnyRecord) -> date | None:
    today = date.today()
    return today if is_daily_deal(record, today) else None


def _show(attempt: Attempt[StateT, MoveT]) -> None:
    # An unaided loss stays one, unless there is a way back into it that is not itself help.
    if attempt.game.undo_is_play or not attempt.history.is_over:
        attempt.assist()
