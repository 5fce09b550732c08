"""The tables of the data file. docs/data.md explains them."""

import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache

APPLICATION_ID = int.from_bytes(b"Prlr")
TABLES = ("players", "seen", "attempts", "reviews", "mistakes", "solved")

_FORMAT_1 = """
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    last_played INTEGER NOT NULL,
    preferences TEXT NOT NULL DEFAULT '{}'
);
CREATE TABLE seen (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    digest BLOB NOT NULL,
    PRIMARY KEY (player, game, digest)
) WITHOUT ROWID;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    token INTEGER NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    daily TEXT,
    on_table INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    begun INTEGER NOT NULL,
    void INTEGER NOT NULL,
    in_statistics INTEGER NOT NULL,
    in_high_scores INTEGER NOT NULL,
    signature TEXT,

    status TEXT,
    ended INTEGER,
    completed INTEGER NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,

    number INTEGER,
    deal TEXT NOT NULL,
    options TEXT NOT NULL,
    headers TEXT NOT NULL,
    line TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    automatic TEXT NOT NULL,
    undo_floor INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    backups INTEGER NOT NULL,
    clock REAL NOT NULL,
    final_line TEXT
);
CREATE VIEW results AS SELECT * FROM attempts WHERE status IS NOT NULL AND NOT void;
CREATE INDEX attempts_on_table ON attempts (player, game, touched) WHERE on_table;
CREATE INDEX results_by_game
    ON attempts (player, game, ended, kind, status, score, moves, seconds, in_statistics, void)
    WHERE status IS NOT NULL;
CREATE INDEX results_by_time ON attempts (player, ended, kind) WHERE status IS NOT NULL;
CREATE INDEX results_by_score ON attempts (game, kind, score) WHERE completed;
CREATE INDEX results_by_day ON attempts (player, daily) WHERE daily IS NOT NULL;
"""

# A loss that was stamped by a fast clock goes no later than the next game of its kind.
NUMBER_RESULTS = """
UPDATE attempts SET sequence = ranked.place
FROM (
    SELECT id, row_number() OVER (ORDER BY latest, id) AS place FROM (
        SELECT id, min(ended) OVER (PARTITION BY player, game ORDER BY id DESC) AS latest
        FROM attempts WHERE status IS NOT NULL
    )
) AS ranked
WHERE attempts.id = ranked.id
"""

_FORMAT_2 = f"""
DROP INDEX results_by_game;
DROP INDEX results_by_time;
ALTER TABLE attempts ADD sequence INTEGER;
ALTER TABLE attempts ADD late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD shelved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD revealed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD grade TEXT;
ALTER TABLE attempts ADD half_move TEXT;
{NUMBER_RESULTS};
CREATE INDEX results_by_game ON attempts (
    player, game, sequence, ended, kind, status, score, moves, seconds, in_statistics, void,
    options, number, grade
) WHERE status IS NOT NULL;
CREATE INDEX results_in_order ON attempts (sequence, player, kind) WHERE status IS NOT NULL;
CREATE INDEX attempts_shelved ON attempts (player, game) WHERE shelved;
CREATE TABLE reviews (
    attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    ended INTEGER NOT NULL,
    accuracy REAL,
    loss TEXT,
    motifs TEXT NOT NULL
);
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    due TEXT,
    solves INTEGER NOT NULL,
    UNIQUE (player, name)
);
CREATE TABLE solved (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2)
"""Each script takes a file from one format to the next. Add to the end, and change none."""
FORMAT = len(MIGRATIONS)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    if format_of(connection) >= FORMAT:
        return
    with transaction(connection):
        # Read again under the lock: another window may have got there first.
        for script in MIGRATIONS[format_of(connection) :]:
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def is_sound(connection: sqlite3.Connection) -> bool:
    """Whether every table, column, view and index that we made is there."""
    return _definitions(connection) >= _expected_definitions()


def _definitions(connection: sqlite3.Connection) -> set[str]:
    found = connection.execute(
        """
        SELECT part.name, field.name
        FROM sqlite_master AS part LEFT JOIN pragma_table_info(part.name) AS field
        """
    )
    return {f"{part}.{field}" for part, field in found}


@cache
def _expected_definitions() -> set[str]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model)
        return _definitions(model)


def new_key() -> int:
    """A key that needs no word from the disk, and that no other window will pick."""
    return random.SystemRandom().getrandbits(63)


_MICROSECONDS = 1_000_000


def stamp_now() -> int:
    """Microseconds since 1970. A clock can be wrong, so nothing is ordered by it."""
    return time.time_ns() // 1000


def stamp_of(moment: datetime) -> int:
    return round(moment.timestamp() * _MICROSECONDS)


def moment_of(stamp: int) -> datetime:
    """In local time."""
    return datetime.fromtimestamp(stamp / _MICROSECONDS)
