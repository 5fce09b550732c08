"""A row of `attempts`: how a game is written into it and read back, and who may change it.

A row bears a token that changes with every move. A window may change the row only while it knows
the token, so of two windows that resume one game the first to move keeps the row, and the other
gets a row of its own.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from parlour.catalog import Game
from parlour.core.rules import settle_options
from parlour.play.history import History
from parlour.play.record import Record
from parlour.store.results import GAMES_BY_ID

Columns = Mapping[str, object]

HAS_SEEN = "SELECT 1 FROM seen WHERE player = ? AND game = ? AND digest = ?"
MARK_SEEN = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"

# What another window or Clear Scores has set, a later save must not unset. A cleared loss
# that is undone is a game in progress again.
_ONE_WAY = {
    "kind": "CASE kind WHEN 'assisted' THEN kind ELSE :kind END",
    "void": "(void AND :status IS NOT NULL) OR :void",
}


def write_moves(moves: Iterable[object]) -> str:
    return " ".join(map(str, moves))


def seen_key(player: int, game: Game, deal: Any) -> tuple[int, str, bytes]:
    """By its cards, so that a deal is recognised whether it comes by number or from a file."""
    return player, game.id, hashlib.sha256(game.rules.write_deal(deal).encode()).digest()[:8]


def deal_columns(record: Record) -> Columns:
    return {
        "game": record.game.id,
        "number": record.number,
        "deal": record.game.rules.write_deal(record.deal),
        "options": json.dumps(dict(record.options)),
        "headers": json.dumps(dict(record.headers)),
    }


def history_columns(history: History) -> Columns:
    return {
        "line": write_moves(history.line),
        "cursor": history.cursor,
        "automatic": json.dumps(sorted(history.automatic)),
        "resigned": history.resigned,
        "backups": history.backups,
    }


def _read_record(row: sqlite3.Row, moves: list[str]) -> Record:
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
    )


def read_history(row: sqlite3.Row) -> History:
    record = _read_record(row, row["line"].split())
    return History(record, min(row["cursor"], len(record.moves)), json.loads(row["automatic"]))


def read_position(row: sqlite3.Row) -> Record:
    """The game as it lies on the table."""
    return _read_record(row, row["line"].split()[: row["cursor"]])


def read_result(row: sqlite3.Row) -> Record:
    """The game as it was when it made its result, whatever was undone afterwards."""
    if row["final_line"] is not None:
        return replace(_read_record(row, row["final_line"].split()), resigned=False)
    return replace(read_position(row), resigned=not row["completed"])


def insert(connection: sqlite3.Connection, columns: Columns) -> None:
    names = ", ".join(columns)
    values = ", ".join(f":{name}" for name in columns)
    connection.execute(f"INSERT INTO attempts ({names}) VALUES ({values})", columns)


def update(connection: sqlite3.Connection, token: int, columns: Columns) -> bool:
    """Says whether the row that bears `token` was still there."""
    settings = ", ".join(f"{name} = {_ONE_WAY.get(name, f':{name}')}" for name in columns)
    statement = f"UPDATE attempts SET {settings} WHERE token = :held"
    return connection.execute(statement, {**columns, "held": token}).rowcount > 0


def take_off_table(connection: sqlite3.Connection, token: int, when: int) -> None:
    """An unfinished attempt becomes a loss, and one that counts for nothing is forgotten."""
    connection.execute("DELETE FROM attempts WHERE token = ? AND (void OR NOT begun)", (token,))
    connection.execute(
        """
        UPDATE attempts
        SET on_table = 0, status = coalesce(status, 'lost'), ended = coalesce(ended, ?)
        WHERE token = ?
        """,
        (when, token),
    )
