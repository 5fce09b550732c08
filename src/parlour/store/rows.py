"""A row of `attempts`, and how a game is written into it and read back.

A row bears a token that changes with every move. A window may change the row only while it knows
the token, so of two windows that resume one game the first to move keeps the row.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Generic, NamedTuple

from parlour.core.rules import MoveT, StateT, Status, settle_options
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record, write_moves
from parlour.store.results import GAMES_BY_ID, Kind
from parlour.store.schema import new_key

Columns = Mapping[str, object]

# What another window or Clear Scores has set, a later save must not unset. A cleared loss
# that is undone is a game in progress again.
_ONE_WAY = {
    "kind": "CASE kind WHEN 'assisted' THEN kind ELSE :kind END",
    "void": "(void AND :status IS NOT NULL) OR :void",
}


class Standing(NamedTuple):
    """What the statistics make of an attempt. It is a result once it has a status."""

    status: Status | None = None
    ended: int | None = None
    completed: bool = False
    score: int = 0
    moves: int = 0
    seconds: float = 0.0


@dataclass
class AttemptRow(Generic[StateT, MoveT]):
    history: History[StateT, MoveT]
    kind: Kind
    daily: date | None = None
    late: bool = False
    token: int = field(default_factory=new_key)
    on_table: bool = True
    shelved: bool = False
    """It has left the table, but can be brought back until the next attempt there is begun."""
    revealed: bool = False
    """Its deal has been shown while it was shelved."""
    begun: bool = False
    void: bool = False
    in_statistics: bool = True
    in_high_scores: bool = True
    signature: str | None = None
    undo_floor: int = 0
    clock: float = 0.0
    standing: Standing = field(default_factory=Standing)
    final_moves: tuple[MoveT, ...] | None = None
    """Those that made its result, where the history has since left them."""
    half_move: str | None = None
    """How far the next move has got, in a game in real time."""

    def columns(self) -> Columns:
        history, record = self.history, self.history.record
        return {
            **self.standing._asdict(),
            **{name: getattr(self, name) for name in _PLAIN_COLUMNS},
            "game": record.game.id,
            "kind": self.kind,
            "daily": self.daily and self.daily.isoformat(),
            "number": record.number,
            "grade": record.grade,
            "deal": record.game.rules.write_deal(record.deal),
            "options": json.dumps(dict(record.options)),
            "headers": json.dumps(dict(record.headers)),
            "line": write_moves(history.line),
            "cursor": history.cursor,
            "automatic": json.dumps(sorted(history.automatic)),
            "resigned": history.resigned,
            "backups": history.backups,
            "final_line": None if self.final_moves is None else write_moves(self.final_moves),
        }


AnyAttemptRow = AttemptRow[Any, Any]
_PLAIN_COLUMNS = (
    "late",
    "shelved",
    "revealed",
    "on_table",
    "begun",
    "void",
    "in_statistics",
    "in_high_scores",
    "token",
    "signature",
    "undo_floor",
    "clock",
    "half_move",
)


def read_attempt(row: sqlite3.Row) -> AnyAttemptRow:
    record = _read_record(row, row["line"].split())
    status = row["status"] and Status(row["status"])
    return AttemptRow(
        History(record, min(row["cursor"], len(record.moves)), json.loads(row["automatic"])),
        Kind(row["kind"]),
        row["daily"] and date.fromisoformat(row["daily"]),
        standing=Standing(status, *(row[name] for name in Standing._fields[1:])),
        final_moves=None if row["final_line"] is None else read_result(row).moves,
        **{name: row[name] for name in _PLAIN_COLUMNS},
    )


def read_position(row: sqlite3.Row) -> AnyRecord:
    """The game as it lies on the table."""
    return _read_record(row, row["line"].split()[: row["cursor"]])


def read_result(row: sqlite3.Row) -> AnyRecord:
    """The game as it was when it made its result, whatever was undone afterwards."""
    if row["final_line"] is not None:
        return replace(_read_record(row, row["final_line"].split()), resigned=False)
    return replace(read_position(row), resigned=not row["completed"])


def _read_record(row: sqlite3.Row, moves: list[str]) -> AnyRecord:
    game = GAMES_BY_ID[row["game"]]
    return Record(
        game,
        game.rules.read_deal(row["deal"]),
        settle_options(game.rules, json.loads(row["options"])),
        tuple(map(game.rules.read_move, moves)),
        row["number"],
        bool(row["resigned"]),
        row["backups"],
        json.loads(row["headers"]),
        row["grade"],
    )


def insert(connection: sqlite3.Connection, columns: Columns) -> None:
    values = {name: f":{name}" for name in columns} | _ordering_columns("NULL")
    statement = f"INSERT INTO attempts ({', '.join(values)}) VALUES ({', '.join(values.values())})"
    connection.execute(statement, columns)


def update(connection: sqlite3.Connection, token: int, columns: Columns) -> bool:
    """Says whether the row that bears `token` was still there."""
    values = {name: f":{name}" for name in columns} | _ONE_WAY | _ordering_columns("sequence")
    settings = ", ".join(f"{name} = {value}" for name, value in values.items())
    statement = f"UPDATE attempts SET {settings} WHERE token = :held"
    return connection.execute(statement, {**columns, "held": token}).rowcount > 0


def _ordering_columns(sequence_so_far: str) -> dict[str, str]:
    """Rows are ordered by counting, since a clock can be wrong."""
    touches = "SELECT max(touched) FROM attempts WHERE player = :player AND on_table"
    results = "SELECT max(sequence) FROM attempts WHERE status IS NOT NULL"
    return {
        "touched": f"coalesce(({touches}), 0) + 1",
        "sequence": f"iif(:status IS NULL, NULL, coalesce({sequence_so_far}, ({results}) + 1, 1))",
    }
