"""The tables of the data file. docs/data.md explains them."""

import random
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache

from parlour.core import dates
from parlour.core.i18n import _
from parlour.store import checks, stamps

APPLICATION_ID = int.from_bytes(b"Prlr")
TABLES = (
    *("players", "seen", "attempts", "reviews", "mistakes", "solved"),
    *("peeks", "ratings", "lessons", "puzzles"),
)
"""These hold the players' data. Each comes after the tables that it refers to."""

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

# A review of a game that can go on unaided would give it away, so it is made again later.
_FORMAT_3 = """
DROP VIEW results;
DROP INDEX attempts_on_table;
DROP INDEX attempts_shelved;
DROP INDEX results_by_game;
ALTER TABLE attempts ADD phase TEXT NOT NULL DEFAULT 'closed';
ALTER TABLE attempts ADD key INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD successor INTEGER;
ALTER TABLE attempts ADD saved_lines TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD figures TEXT;
UPDATE attempts SET key = id, phase = CASE
    WHEN shelved THEN 'shelved'
    WHEN status = 'won' OR completed AND game IN ('poker', 'doublelink') THEN 'finished'
    WHEN status IS NOT NULL THEN 'lost'
    WHEN begun THEN 'playing'
    ELSE 'fresh'
END WHERE on_table OR shelved;
UPDATE attempts SET status = NULL, sequence = NULL WHERE void;
DELETE FROM attempts WHERE phase = 'closed' AND status IS NULL;
UPDATE attempts AS old SET successor = (
    SELECT key FROM attempts
    WHERE phase = 'fresh' AND player = old.player AND game = old.game AND daily IS old.daily
) WHERE shelved;
ALTER TABLE seen ADD sole_attempt INTEGER;
UPDATE seen SET sole_attempt = own.key FROM (
    SELECT key, player, game, digest(deal) AS digest FROM attempts
    WHERE phase != 'closed' AND kind = 'unaided' AND NOT revealed
) AS own WHERE (seen.player, seen.game, seen.digest) = (own.player, own.game, own.digest);
ALTER TABLE attempts DROP on_table;
ALTER TABLE attempts DROP begun;
ALTER TABLE attempts DROP void;
ALTER TABLE attempts DROP shelved;
ALTER TABLE attempts DROP revealed;
CREATE VIEW results AS SELECT * FROM attempts WHERE status IS NOT NULL;
CREATE INDEX attempts_open ON attempts (player, touched) WHERE phase != 'closed';
CREATE INDEX results_by_game ON attempts (
    player, game, sequence, ended, kind, status, score, moves, seconds, in_statistics,
    options, number, grade
) WHERE status IS NOT NULL;
DELETE FROM reviews WHERE attempt IN (
    SELECT id FROM attempts
    WHERE kind = 'unaided' AND (phase = 'shelved' OR phase = 'lost' AND game = 'glass')
);
ALTER TABLE reviews ADD accuracy_scale INTEGER NOT NULL DEFAULT 1;
ALTER TABLE reviews ADD offered REAL;
CREATE TABLE peeks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (player, name)
);
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    UNIQUE (player, game)
);
CREATE TABLE lessons (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (player, game, name)
);
CREATE TABLE puzzles (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    standing TEXT NOT NULL,
    UNIQUE (player, name)
);
CREATE TABLE stamp (previous BLOB NOT NULL, latest BLOB NOT NULL);
UPDATE players SET preferences = json_patch(preferences, '{"has-news": true}')
WHERE json_valid(preferences);
"""

MIGRATIONS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
"""Each script takes a file from one format to the next. Never change one that was released."""
FORMAT = len(MIGRATIONS)
USUAL_CHECKSUM = 0xE4AE9CAF
"""A new file has this `checksum`. Knowing it saves running every migration at each start."""


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield
        if format_of(connection) == FORMAT:
            stamps.renew(connection)


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, target: int = FORMAT) -> None:
    if format_of(connection) >= target:
        return
    connection.create_function("digest", 1, lambda deal: digest(str(deal)))
    with transaction(connection):
        # The format is read again under the lock, since another window may have got there first.
        for script in MIGRATIONS[format_of(connection) : target]:
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {target}")


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Adds every row of one file to another of the same format, but for rows that it has."""
    for table in TABLES:
        names = [column[1] for column in target.execute(f"PRAGMA table_info({table})")]
        rows = source.execute(f"SELECT {', '.join(names)} FROM {table}")
        marks = ", ".join("?" * len(names))
        target.executemany(
            f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({marks})", rows
        )


def is_sound(connection: sqlite3.Connection) -> bool:
    """Says whether every table, column, view and index that we made is there."""
    is_usual = checksum(connection) == USUAL_CHECKSUM
    return is_usual or _definitions(connection) >= _expected_definitions()


def checksum(connection: sqlite3.Connection) -> int:
    """Returns a checksum of the names of the file's tables, columns, views and indexes."""
    return zlib.crc32(ascii(sorted(_definitions(connection))).encode())


def check_rows(connection: sqlite3.Connection) -> None:
    """Raises `DamageError` unless every row is complete and holds values of the right kinds."""
    if not is_sound(connection) or connection.execute("PRAGMA foreign_key_check").fetchone():
        raise checks.DamageError(_("part of it is missing"))
    for table in TABLES:
        checks.check(connection.execute(f"SELECT * FROM {table}"))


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


def digest(deal: str) -> bytes:
    """Identifies a deal by its cards, whether it came by number or from a file."""
    import hashlib  # It loads OpenSSL, which the gallery can start without.

    return hashlib.sha256(deal.encode()).digest()[:8]


def new_key() -> int:
    """Returns a random key, so that two windows need not agree on the next one."""
    return random.SystemRandom().getrandbits(63)


_MICROSECONDS = 1_000_000


def timestamp_now() -> int:
    """Returns microseconds since 1970. A clock can be wrong, so nothing is ordered by it."""
    return timestamp_of(dates.now())


def timestamp_of(moment: datetime) -> int:
    return round(moment.timestamp() * _MICROSECONDS)


def moment_of(timestamp: int) -> datetime:
    """Returns the local time."""
    return datetime.fromtimestamp(timestamp / _MICROSECONDS)
