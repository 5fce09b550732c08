"""One player's part of the data file: preferences, games in progress and results."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from parlour.catalog import AnyGame
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.rules import MoveT, Options, StateT
from parlour.core.settings import Preferences
from parlour.play.record import AnyRecord
from parlour.store import rows, statistics
from parlour.store.database import Database
from parlour.store.players import Player, reinstate
from parlour.store.practice import Practice, Unreviewed
from parlour.store.results import GAMES_BY_ID, Kind, Result
from parlour.store.rows import AnyAttemptRow, AttemptRow
from parlour.store.selection import EVERY_GAME, Selection
from parlour.store.statistics import Period, Statistics

T = TypeVar("T")

_MARK_SEEN = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
_SHELF = "WHERE shelved AND player = ? AND game = ? AND daily IS ?"
_UNREADABLE = (ParlourError, ValueError, TypeError, AttributeError, LookupError, OverflowError)
"""What reading a row raises if damage has got into it, or its game is one that we lack."""
_RESULT = "id, game, kind, status, completed, score, moves, seconds, ended, number, daily, late"


class Slot(NamedTuple):
    """A place for an attempt. Each game has an ordinary one, and one for each day's deal."""

    game: AnyGame
    daily: date | None
    token: int
    is_unfinished: bool


class Shelved(NamedTuple):
    """The attempt that can be brought back to a slot."""

    token: int
    counts: bool
    completed: bool


class Profile:
    """Made by `DataFile.profile`."""

    def __init__(self, database: Database, player: Player) -> None:
        self._database = database
        self._player = player
        self.practice = Practice(database, player.id)
        self.preferences = Preferences()
        for (stored,) in database.query(
            "SELECT preferences FROM players WHERE id = ?", [player.id]
        ):
            with suppress(*_UNREADABLE):
                self.preferences = Preferences(dict(json.loads(stored)))

    @property
    def player(self) -> Player:
        """Under their present name."""
        for row in self._database.query(
            "SELECT id, name FROM players WHERE id = ?", (self._player.id,)
        ):
            self._player = Player(*row)
        return self._player

    def save_preferences(self, preferences: Preferences) -> None:
        """Writes only what differs, so that two windows do not undo each other's changes."""
        old, new = self.preferences.values, preferences.values
        patch = {key: new.get(key) for key in {*old, *new} if old.get(key) != new.get(key)}
        self.preferences = preferences
        if patch and not self._exists():
            words = _("{name} has been deleted in another window, so these options are not kept.")
            self._database.report(words.format(name=self._player.name))
        self._database.execute(
            """
            UPDATE players
            SET preferences = json_patch(iif(json_valid(preferences), preferences, '{}'), ?)
            WHERE id = ?
            """,
            (json.dumps(patch), self._player.id),
        )

    def slots(self) -> list[Slot]:
        """Every attempt that is on a table, latest first."""
        found = self._database.query(
            """
            SELECT game, daily, token, begun AND status IS NULL
            FROM attempts INDEXED BY attempts_on_table
            WHERE player = ? AND on_table ORDER BY touched DESC
            """,
            (self._player.id,),
        )
        slots = []
        for game, daily, token, is_unfinished in found:
            with suppress(*_UNREADABLE):
                day = daily and date.fromisoformat(daily)
                slots.append(Slot(GAMES_BY_ID[game], day, token, bool(is_unfinished)))
        return slots

    def shelved(self, game: AnyGame, daily: date | None) -> Shelved | None:
        statement = (
            f"SELECT token, status IS NOT NULL AND NOT void, completed FROM attempts {_SHELF}"
        )
        found = self._database.query(statement, self._slot(game, daily))
        return Shelved(*found[0]) if found else None

    def clear_shelf(self, game: AnyGame, daily: date | None) -> None:
        """What is there stays only if it is a result."""
        slot = self._slot(game, daily)
        self._database.execute(f"DELETE FROM attempts {_SHELF} AND (void OR status IS NULL)", slot)
        self._database.execute(f"UPDATE attempts SET shelved = 0 {_SHELF}", slot)

    def mark_revealed(self, record: AnyRecord) -> None:
        self._database.execute(
            """
            UPDATE attempts SET revealed = 1
            WHERE shelved AND player = ? AND game = ? AND deal = ?
            """,
            (self._player.id, record.game.id, record.game.rules.write_deal(record.deal)),
        )

    def has_attempt(self, token: int) -> bool:
        return bool(self._database.query("SELECT 1 FROM attempts WHERE token = ?", [token]))

    def load_attempt(self, token: int) -> AnyAttemptRow | None:
        return self._read(rows.read_attempt, token)

    def load_position(self, token: int) -> AnyRecord | None:
        """Quicker than the whole attempt, since no move is replayed."""
        return self._read(rows.read_position, token)

    def save_attempt(
        self, row: AttemptRow[StateT, MoveT], held: int, *, add: bool, seen: bool = False
    ) -> None:
        """Writes over the row that bears the token `held`. With none, it may `add` one.

        In the same transaction, its deal may be marked as `seen`.
        """
        columns = {**row.columns(), "player": self._player.id}
        deal, player = self._seen_key(row.history.record), self._player
        preferences = json.dumps(dict(self.preferences.values))
        if is_gone := add and not self._exists():
            words = _("{name} was deleted in another window. To keep this game, they are back.")
            self._database.report(words.format(name=player.name))

        def change(connection: sqlite3.Connection) -> None:
            if is_gone:
                reinstate(connection, *player)
                statement = "UPDATE players SET preferences = ? WHERE id = ?"
                connection.execute(statement, (preferences, player.id))
            if not rows.update(connection, held, columns) and add:
                rows.insert(connection, columns)
            if seen:
                connection.execute(_MARK_SEEN, deal)

        self._database.write(change)

    def delete_attempt(self, token: int, *, only_if_void: bool = False) -> None:
        self._database.execute(
            "DELETE FROM attempts WHERE token = ? AND (void OR NOT ?)", (token, only_if_void)
        )

    def has_seen(self, record: AnyRecord) -> bool:
        statement = "SELECT 1 FROM seen WHERE player = ? AND game = ? AND digest = ?"
        return bool(self._database.query(statement, self._seen_key(record)))

    def has_played(self, game: AnyGame) -> bool:
        statement = "SELECT 1 FROM seen WHERE player = ? AND game = ? LIMIT 1"
        return bool(self._database.query(statement, (self._player.id, game.id)))

    def mark_seen(self, record: AnyRecord) -> None:
        if self._exists():
            self._database.execute(_MARK_SEEN, self._seen_key(record))

    def statistics(
        self,
        game: AnyGame,
        kind: Kind | None = None,
        since: datetime | None = None,
        among: Selection = EVERY_GAME,
    ) -> Statistics:
        """With no kind: the player's own games, in which only unaided ones set records."""
        return statistics.statistics(self._database, self._player, game, kind, since, among)

    def periods(
        self, game: AnyGame, kind: Kind | None, most: int, among: Selection = EVERY_GAME
    ) -> list[Period]:
        return statistics.periods(self._database, self._player, game, kind, most, among)

    def options_played(self, game: AnyGame) -> list[Options]:
        return statistics.options_played(self._database, self._player, game)

    def past_games(
        self,
        game: AnyGame | None = None,
        limit: int = 50,
        offset: int = 0,
        kinds: tuple[Kind, ...] = tuple(Kind),
        among: Selection = EVERY_GAME,
    ) -> list[Result]:
        """Latest first."""
        # The plus has SQLite walk back from the latest result, and not sort all of the player's.
        whose = "player = :player AND game = :game" if game else "+player = :player"
        return self._results(
            f"""
            {whose} AND ({" OR ".join(map(statistics.of_kind, kinds))}) AND {among.condition()}
            AND in_statistics ORDER BY sequence DESC LIMIT :limit OFFSET :offset
            """,
            game=game and game.id,
            limit=limit,
            offset=offset,
            **among.values(),
        )

    def dailies(self) -> dict[date, list[Result]]:
        """The player's own results on each day's deals, in the order played."""
        found = self._results(
            "player = :player AND daily IS NOT NULL AND kind != 'demo' ORDER BY daily, sequence"
        )
        days: dict[date, list[Result]] = {}
        for result in found:
            if result.daily:
                days.setdefault(result.daily, []).append(result)
        return days

    def record_of(self, result: Result | Unreviewed) -> AnyRecord:
        for row in self._database.query(
            "SELECT * FROM results WHERE id = ? AND player = ? AND game = ?",
            (result.id, self._player.id, result.game.id),
        ):
            with suppress(*_UNREADABLE):
                record = rows.read_result(row)
                record.last_state()
                return record
        raise ParlourError(_("that game is no longer in the data file"))

    def _results(self, condition: str, **values: object) -> list[Result]:
        found = self._database.query(
            f"SELECT {_RESULT} FROM results WHERE {condition}",
            {"player": self._player.id, **values},
        )
        results = []
        for row in found:
            with suppress(*_UNREADABLE):
                results.append(Result.from_row(row))
        return results

    def _exists(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM players WHERE id = ?", [self._player.id]))

    def _slot(self, game: AnyGame, daily: date | None) -> tuple[object, ...]:
        return self._player.id, game.id, daily and daily.isoformat()

    def _read(self, read: Callable[[sqlite3.Row], T], token: int) -> T | None:
        for row in self._database.query("SELECT * FROM attempts WHERE token = ?", [token]):
            with suppress(*_UNREADABLE):
                return read(row)
        return None

    def _seen_key(self, record: AnyRecord) -> tuple[int, str, bytes]:
        """By its cards, so that a deal is recognised whether it comes by number or from a file."""
        import hashlib  # It loads OpenSSL, which a game that is resumed can start without.

        deal = record.game.rules.write_deal(record.deal)
        return self._player.id, record.game.id, hashlib.sha256(deal.encode()).digest()[:8]
