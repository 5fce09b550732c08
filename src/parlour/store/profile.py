"""One player's part of the data file: preferences, games in progress and results."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from parlour.catalog import Game
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.settings import Preferences
from parlour.play.history import History
from parlour.play.record import Record
from parlour.store import rows, statistics
from parlour.store.attempt import Attempt, Seat
from parlour.store.database import Database
from parlour.store.players import Player
from parlour.store.results import GAMES_BY_ID, Kind, Result
from parlour.store.schema import stamp_now
from parlour.store.statistics import Period, Statistics

_UNREADABLE = (ParlourError, ValueError, TypeError, AttributeError, LookupError, OverflowError)
"""What reading a row raises if damage has got into it, or its game is one that we lack."""
_RESULT = "id, game, kind, status, completed, score, moves, seconds, ended, number, daily"


class Profile:
    """Made by `DataFile.profile`."""

    def __init__(
        self, database: Database, player: Player, time_source: Callable[[], float]
    ) -> None:
        self._database = database
        self._player = player
        self._seat = Seat(database, player.id, lambda: self.preferences, time_source)
        self._tables: dict[str, Attempt] = {}
        """This window's attempt at each game. Another window may have others."""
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
        self._database.execute(
            """
            UPDATE players
            SET preferences = json_patch(iif(json_valid(preferences), preferences, '{}'), ?)
            WHERE id = ?
            """,
            (json.dumps(patch), self._player.id),
        )

    def suspended(self) -> list[Game]:
        """The games with a begun, unfinished attempt, latest first."""
        latest = self._database.query(
            """
            SELECT game, begun AND status IS NULL, max(touched) AS latest
            FROM attempts INDEXED BY attempts_on_table
            WHERE player = ? AND on_table GROUP BY game ORDER BY latest DESC
            """,
            (self._player.id,),
        )
        return [GAMES_BY_ID[row[0]] for row in latest if row[1] and row[0] in GAMES_BY_ID]

    def peek(self, game: Game) -> Record | None:
        """The position that `resume` would give, without replaying it."""
        with suppress(*_UNREADABLE):
            if row := self._on_table(game):
                return rows.read_position(row)
        return None

    def resume(self, game: Game) -> Attempt | None:
        """Whatever was last on that table, unless it was left."""
        if (row := self._on_table(game)) is None:
            return None
        attempt = self._tables.get(game.id)
        if attempt is None or attempt.left or attempt.token != row["token"]:
            try:
                attempt = self._tables[game.id] = Attempt.from_row(self._seat, row)
            except _UNREADABLE:
                return None
        return attempt

    def begin(self, record: Record, *, daily: date | None = None, demo: bool = False) -> Attempt:
        """Ends the game's previous attempt, which a demo merely leaves waiting."""
        game, history = record.game, History(record)
        if demo:
            self.reveal(record)
            return Attempt.begin(self._seat, history, Kind.DEMO, daily)

        self._clear_table(game)
        familiar = bool(record.moves) or self._has_seen(game, record.deal)
        kind = Kind.ASSISTED if familiar else Kind.UNAIDED
        self._tables[game.id] = Attempt.begin(self._seat, history, kind, daily)
        return self._tables[game.id]

    def reveal(self, record: Record) -> None:
        """Notes that the coach is showing this deal, so that it cannot now be won unaided."""
        game, waiting = record.game, self.peek(record.game)
        self._database.execute(rows.MARK_SEEN, rows.seen_key(self._player.id, game, record.deal))
        own = self.resume(game) if waiting and waiting.deal == record.deal else None
        # An unaided loss stays one, unless there is a way back into it that is not itself help.
        if own and (game.undo_is_play or not own.history.is_over):
            own.assist()

    def has_seen(self, game: Game, number: int) -> bool:
        """Whether the player has moved in that deal, had help with it or watched it played."""
        return self._has_seen(game, game.rules.deal(number))

    def statistics(
        self, game: Game, kind: Kind | None = None, since: datetime | None = None
    ) -> Statistics:
        """With no kind: the player's own games, in which only unaided ones set records."""
        return statistics.statistics(self._database, self._player, game, kind, since)

    def periods(self, game: Game, kind: Kind | None, most: int) -> list[Period]:
        return statistics.periods(self._database, self._player, game, kind, most)

    def past_games(
        self,
        game: Game | None = None,
        limit: int = 50,
        offset: int = 0,
        kinds: tuple[Kind, ...] = tuple(Kind),
    ) -> list[Result]:
        """Latest first."""
        return self._results(
            game,
            f"""
            kind IN ({", ".join("?" * len(kinds))}) AND in_statistics
            ORDER BY ended DESC LIMIT ? OFFSET ?
            """,
            *kinds,
            limit,
            offset,
        )

    def dailies(self, game: Game | None = None) -> dict[date, list[Result]]:
        """The player's own results on each day's deals, in the order played."""
        found = self._results(None, "daily IS NOT NULL AND kind != 'demo' ORDER BY daily, ended")
        days: dict[date, list[Result]] = {}
        for result in found:
            if result.daily and (game is None or result.game.id == game.id):
                days.setdefault(result.daily, []).append(result)
        return days

    def record_of(self, result: Result) -> Record:
        for row in self._database.query(
            "SELECT * FROM results WHERE id = ? AND player = ? AND game = ?",
            (result.id, self._player.id, result.game.id),
        ):
            with suppress(*_UNREADABLE):
                record = rows.read_result(row)
                record.last_state()
                return record
        raise ParlourError(_("that game is no longer in the data file"))

    def _results(self, game: Game | None, condition: str, *values: object) -> list[Result]:
        of_game, game_id = ("game = ? AND", [game.id]) if game else ("", [])
        found = self._database.query(
            f"SELECT {_RESULT} FROM results WHERE player = ? AND {of_game} {condition}",
            (self._player.id, *game_id, *values),
        )
        results = []
        for row in found:
            with suppress(*_UNREADABLE):
                results.append(Result.from_row(row))
        return results

    def _has_seen(self, game: Game, deal: Any) -> bool:
        return bool(self._database.query(rows.HAS_SEEN, rows.seen_key(self._player.id, game, deal)))

    def _on_table(self, game: Game) -> sqlite3.Row | None:
        """This window's own row if it has one, or else the latest."""
        own = self._tables.get(game.id)
        found = self._database.query(
            """
            SELECT * FROM attempts INDEXED BY attempts_on_table
            WHERE player = ? AND game = ? AND on_table
            ORDER BY token = ? DESC, touched DESC LIMIT 1
            """,
            (self._player.id, game.id, own and own.token),
        )
        return found[0] if found else None

    def _clear_table(self, game: Game) -> None:
        if own := self._tables.get(game.id):
            own.leave()
        elif row := self._on_table(game):
            token, when = row["token"], stamp_now()
            self._database.write(lambda connection: rows.take_off_table(connection, token, when))
