"""Statistics are queries over results, never counters."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from parlour.catalog import Aim, AnyGame
from parlour.core.rules import Options
from parlour.play.history import History
from parlour.store import rows
from parlour.store.database import Database
from parlour.store.players import Player
from parlour.store.results import Kind, low_score_is_best, stored_options
from parlour.store.schema import moment_of, timestamp_now, timestamp_of
from parlour.store.selection import Selection

_GAMES = "player = :player AND game = :game AND in_statistics"
_SINCE = "(:since IS NULL OR ended BETWEEN :since AND :now)"


@dataclass(frozen=True)
class Statistics:
    """A figure is None where it has no meaning, or no game to come from."""

    played: int
    won: int
    percentage: float | None
    average_score: float | None
    best_score: int | None
    best_time: float | None
    """This is the time of the quickest win, in seconds."""
    fewest_moves: int | None
    streak: int | None
    """This counts the unaided wins since the last loss, whether that was assisted or not."""
    best_streak: int | None


class Period(NamedTuple):
    """A chart shows each run of consecutive results as one period."""

    first: datetime
    last: datetime
    played: int
    won: int
    average_score: float
    moves_to_win: float | None
    """This is the average number of moves in the period's wins."""


class Spread(NamedTuple):
    counts: Mapping[int, int]
    """This says how many games ended on each score. It is never empty."""

    def quantile(self, share: float) -> int:
        """Returns the lowest score that this share of the games did not exceed."""
        return self._score_at(share * sum(self.counts.values()))

    @property
    def median(self) -> float:
        games = sum(self.counts.values())
        return (self._score_at((games + 1) // 2) + self._score_at(games // 2 + 1)) / 2

    def _score_at(self, rank: float) -> int:
        """Returns the score of the game at this rank, where the lowest is 1."""
        scores = sorted(self.counts)
        totals = accumulate(self.counts[score] for score in scores)
        return next(score for score, total in zip(scores, totals, strict=True) if total >= rank)


class Records(NamedTuple):
    """A game that is played for its score leads with its feats, or else with its spread."""

    feats: Mapping[str, int | None]
    """This has the highest of each feat, by its title."""
    spread: Spread | None


def of_kind(kind: Kind | None) -> str:
    """Returns an SQL condition. None stands for the player's own games, unaided and assisted."""
    return "kind != 'demo'" if kind is None else f"kind = '{kind.value}'"


def _values(
    player: Player, game: AnyGame, among: Selection, since: datetime | None = None
) -> dict[str, object]:
    """A game that was stamped by a fast clock does not belong to every later session."""
    start = since and timestamp_of(since)
    return {
        "player": player.id,
        "game": game.id,
        "since": start,
        "now": timestamp_now(),
    } | among.values()


def statistics(
    database: Database,
    player: Player,
    game: AnyGame,
    kind: Kind | None,
    since: datetime | None,
    among: Selection,
) -> Statistics:
    values = _values(player, game, among, since)
    sets_records = of_kind(kind or Kind.UNAIDED)
    [(played, won, average, best_score, best_time, fewest_moves)] = database.query(
        f"""
        SELECT count(*), count(*) FILTER (WHERE status = 'won'), avg(score),
            {"min" if low_score_is_best(game) else "max"}(score) FILTER (WHERE {sets_records})
                AS score,
            min(seconds) FILTER (WHERE status = 'won' AND {sets_records}) AS seconds,
            min(moves) FILTER (WHERE status = 'won' AND {sets_records}) AS moves
        FROM results WHERE {_GAMES} AND {_SINCE} AND {of_kind(kind)} AND {among.condition()}
        """,
        values,
    )
    winnable = game.aim is not Aim.HIGH_SCORE
    has_streaks = winnable and kind in (None, Kind.UNAIDED)
    streak, best_streak = _streaks(database, among, values) if has_streaks else (None, None)
    percentage = 100 * won / played if winnable and played else None
    return Statistics(
        played, won, percentage, average, best_score, best_time, fewest_moves, streak, best_streak
    )


def _streaks(database: Database, among: Selection, values: dict[str, object]) -> tuple[int, int]:
    # An assisted loss must count, or asking for a hint would save any streak in danger.
    [(letters,)] = database.query(
        f"""
        SELECT group_concat(letter, '') FROM (
            SELECT CASE status WHEN 'won' THEN 'W' ELSE 'L' END AS letter FROM results
            WHERE {_GAMES} AND {_SINCE} AND {among.condition()}
                AND (kind = 'unaided' OR kind = 'assisted' AND status != 'won')
            ORDER BY sequence
        )
        """,
        values,
    )
    runs = (letters or "").split("L")
    return len(runs[-1]), max(map(len, runs))


def records(
    database: Database, player: Player, game: AnyGame, kind: Kind | None, among: Selection
) -> Records:
    values, chosen = _values(player, game, among), f"{_GAMES} AND {among.condition()}"
    if feats := game.feats():
        highest = ", ".join(
            f"max(CAST(json_extract(figures, '$.{feat.key}') AS INT))" for feat in feats
        )
        found = database.query(
            f"""
            SELECT {highest} FROM results
            WHERE {chosen} AND {of_kind(kind or Kind.UNAIDED)} AND json_valid(figures)
            """,
            values,
        )
        return Records({feat.title: found[0][place] for place, feat in enumerate(feats)}, None)
    if game.aim is not Aim.HIGH_SCORE:
        return Records({}, None)
    found = database.query(
        f"""
        SELECT score, count(*) FROM results
        WHERE {chosen} AND {of_kind(kind)} AND completed GROUP BY score
        """,
        values,
    )
    return Records({}, Spread({row[0]: row[1] for row in found}) if found else None)


def measure_old_feats(database: Database, player: Player, game: AnyGame) -> Iterator[None]:
    """Replays each result that has no feats stored, and yields after each, as replaying is slow."""
    if not game.feats():
        return
    for (token,) in database.query(
        f"""
        SELECT token FROM results WHERE {_GAMES} AND json_valid(figures) IS NOT TRUE
        ORDER BY score DESC
        """,
        {"player": player.id, "game": game.id},
    ):
        for row in database.query("SELECT * FROM results WHERE token = ?", [token]):
            figures: str | None = "{}"  # A game that cannot be read is not tried again.
            with suppress(*rows.UNREADABLE):
                figures = rows.write_feats(History(rows.read_result(row)))
            database.execute("UPDATE attempts SET figures = ? WHERE token = ?", (figures, token))
        yield


def periods(
    database: Database,
    player: Player,
    game: AnyGame,
    kind: Kind | None,
    most: int,
    among: Selection,
) -> list[Period]:
    """Returns every result, oldest first, in at most `most` runs of nearly equal length."""
    values = _values(player, game, among) | {"after": 0}
    chosen = f"""
        FROM results WHERE {_GAMES} AND {of_kind(kind)} AND {among.condition()}
        AND sequence > :after
    """
    [(remaining,)] = database.query(f"SELECT count(*) {chosen}", values)
    found = []
    for runs_left in range(min(most, remaining), 0, -1):
        [(first, last, played, won, average, moves, place)] = database.query(
            f"""
            SELECT min(ended) AS ended, max(ended) AS ended, count(*), sum(status = 'won'),
                avg(score), avg(moves) FILTER (WHERE status = 'won'), max(sequence) AS sequence
            FROM (
                SELECT ended, status, score, moves, sequence {chosen}
                ORDER BY sequence LIMIT :length
            )
            """,
            {**values, "length": remaining // runs_left},
        )
        if not played:
            break
        found.append(Period(moment_of(first), moment_of(last), played, won, average, moves))
        values["after"] = place
        remaining -= played
    return found


def options_played(database: Database, player: Player, game: AnyGame) -> list[Options]:
    """Returns each set of options that has a result, beginning with the latest."""
    if not game.rules.options:
        return []
    found = database.query(
        f"""
        SELECT * FROM (SELECT options FROM results WHERE {_GAMES} ORDER BY sequence DESC LIMIT 1)
        UNION ALL SELECT DISTINCT options FROM results WHERE {_GAMES}
        """,
        {"player": player.id, "game": game.id},
    )
    sets = (stored_options(game, text) for (text,) in found)
    return list({tuple(options.values()): options for options in sets}.values())
