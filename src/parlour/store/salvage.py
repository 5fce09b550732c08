"""Rescues every row that can still be read from a damaged data file."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from parlour.core.i18n import _
from parlour.store import checks, pages, schema
from parlour.store.players import reinstate

_ATTEMPT_COLUMNS_IN_FORMAT_1 = 31
_UNSTORABLE = (sqlite3.IntegrityError, OverflowError)


def holds_rows(image: bytes) -> bool:
    return any(table == "attempts" for table, _values in _rows(image))


def salvage(image: bytes, into: sqlite3.Connection) -> None:
    names = {
        table: [row["name"] for row in into.execute(f"PRAGMA table_info({table})")]
        for table in schema.TABLES
    }
    found = sorted(_rows(image), key=lambda row: schema.TABLES.index(row[0]))
    for table, values in found:
        row = checks.mended(dict(zip(names[table], values, strict=False)))
        if "token" in row and row["token"] is None:
            row["token"] = schema.new_key()
        if isinstance(player := row.get("player"), int):
            reinstate(into, player, _("Rescued player"))
        with suppress(*_UNSTORABLE):
            marks = ", ".join("?" * len(row))
            into.execute(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
            )
    if into.execute("SELECT 1 FROM results WHERE sequence IS NULL").fetchone():
        into.execute(schema.NUMBER_RESULTS)


def _rows(image: bytes) -> Iterator[tuple[str, pages.Values]]:
    """A record does not name its table, but no two tables or indexes have the same shape."""
    for row_id, values in pages.records(image):
        match row_id, values:
            case None, [int(), str(), bytes()]:
                yield "seen", values
            case int(), [None, _name, _last_played, _preferences]:
                yield "players", [row_id, *values[1:]]
            case None, [int(), str()]:
                yield "solved", values
            case int(), [None, int(), str(), fourth, _fifth, _sixth, _seventh]:
                yield "reviews" if isinstance(fourth, int) else "mistakes", [row_id, *values[1:]]
            case int(), [None, *rest] if len(values) >= _ATTEMPT_COLUMNS_IN_FORMAT_1:
                yield "attempts", [row_id, *rest]
