"""One player's reviewed games, their mistakes as puzzles, and the puzzles that they have solved."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from parlour.catalog import AnyGame
from parlour.store.database import Database
from parlour.store.results import GAMES_BY_ID

_RECENT_REVIEWS = 200
_OWN_GAMES = "kind != 'demo' AND status IS NOT NULL AND NOT void"
_CHOICES = ", ".join(f"'{game.id}'" for game in GAMES_BY_ID.values() if game.has_choices)


class Loss(StrEnum):
    HOPELESS = "hopeless"
    UNLUCKY = "unlucky"
    THROWN_AWAY = "thrown-away"


class Unreviewed(NamedTuple):
    id: int
    game: AnyGame
    ended: int
    sequence: int


class Mistake(NamedTuple):
    game: AnyGame
    puzzle: str
    solves: int


class Progress(NamedTuple):
    """Over the latest reviewed games."""

    accuracies: list[float]
    """Oldest first."""
    losses: Counter[str]
    motifs: Counter[tuple[AnyGame, str]]


class Practice:
    def __init__(self, database: Database, player: int) -> None:
        self._database = database
        self._player = player

    def unreviewed(self, among: int, before: int | None = None) -> Unreviewed | None:
        """The latest with no review, `among` so many results that come before that sequence."""
        found = self._database.query(
            f"""
            SELECT id, latest.game, latest.ended, sequence FROM (
                SELECT id, game, ended, sequence FROM attempts INDEXED BY results_in_order
                WHERE player = ? AND sequence < ? AND {_OWN_GAMES} AND game IN ({_CHOICES})
                ORDER BY sequence DESC LIMIT ?
            ) AS latest
            LEFT JOIN reviews ON attempt = id AND reviews.ended = latest.ended
            WHERE attempt IS NULL LIMIT 1
            """,
            (self._player, before or 2**62, among),
        )
        return next((Unreviewed(id, GAMES_BY_ID[game], *rest) for id, game, *rest in found), None)

    def add_review(
        self,
        result: Unreviewed,
        accuracy: float | None,
        loss: Loss | None,
        motifs: Iterable[str],
        puzzles: Mapping[str, str],
    ) -> None:
        """`puzzles` has the text of each by its name. They are due at once."""
        review = (result.ended, accuracy, loss, " ".join(motifs), result.id)
        mistakes = [(name, text, date.min.isoformat(), result.id) for name, text in puzzles.items()]

        # Both go by the result's row, and so add nothing if that has gone meanwhile.
        def change(connection: sqlite3.Connection) -> None:
            connection.execute(
                """
                REPLACE INTO reviews
                SELECT id, player, game, ?, ?, ?, ? FROM attempts WHERE id = ?
                """,
                review,
            )
            connection.executemany(
                """
                INSERT OR IGNORE INTO mistakes
                SELECT NULL, player, game, ?, ?, ?, 0 FROM attempts WHERE id = ?
                """,
                mistakes,
            )

        self._database.write(change)

    def progress(self, game: AnyGame | None) -> Progress:
        """A loss that has since been undone has a review that no longer holds."""
        found = self._database.query(
            """
            SELECT reviews.game, accuracy, loss, motifs
            FROM reviews CROSS JOIN results ON id = attempt AND results.ended = reviews.ended
            WHERE reviews.player = :player AND (:game IS NULL OR reviews.game = :game)
            ORDER BY attempt DESC LIMIT :most
            """,
            {"player": self._player, "game": game and game.id, "most": _RECENT_REVIEWS},
        )
        found = [row for row in found if row["game"] in GAMES_BY_ID]
        return Progress(
            [row["accuracy"] for row in reversed(found) if row["accuracy"] is not None],
            Counter(row["loss"] for row in found if row["loss"]),
            Counter(
                (GAMES_BY_ID[row["game"]], name) for row in found for name in row["motifs"].split()
            ),
        )

    def count_due(self, day: date) -> int:
        statement = "SELECT count(*) FROM mistakes WHERE player = ? AND due <= ?"
        return int(self._database.query(statement, (self._player, day.isoformat()))[0][0])

    def due(self, day: date, most: int) -> list[Mistake]:
        found = self._database.query(
            """
            SELECT game, puzzle, solves FROM mistakes WHERE player = ? AND due <= ?
            ORDER BY solves DESC, id DESC LIMIT ?
            """,
            (self._player, day.isoformat(), most),
        )
        return [Mistake(GAMES_BY_ID[game], *rest) for game, *rest in found if game in GAMES_BY_ID]

    def schedule(self, name: str, due: date | None, solves: int) -> None:
        """With no date, it does not come back."""
        self._database.execute(
            "UPDATE mistakes SET due = ?, solves = ? WHERE player = ? AND name = ?",
            (due and due.isoformat(), solves, self._player, name),
        )

    def solved(self) -> set[str]:
        found = self._database.query("SELECT name FROM solved WHERE player = ?", [self._player])
        return {row["name"] for row in found}

    def mark_solved(self, name: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO solved VALUES (?, ?)", (self._player, name))
