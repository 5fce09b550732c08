"""Folds the write-ahead log into the file on another thread, since that waits for the disk."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from parlour.store import disk, schema

COMMITS_A_CHECKPOINT = 200


class Checkpoints:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._commits = 0
        self._thread: threading.Thread | None = None

    def note_commit(self) -> None:
        self._commits += 1
        if self._commits >= COMMITS_A_CHECKPOINT and not (self._thread and self._thread.is_alive()):
            self._commits = 0
            self._thread = threading.Thread(target=self._checkpoint, name="checkpoint")
            self._thread.start()

    def finish(self) -> None:
        if self._thread:
            self._thread.join()

    def _checkpoint(self) -> None:
        # A failure loses nothing: the log keeps every commit until the next try.
        with (
            suppress(sqlite3.Error),
            closing(
                sqlite3.connect(disk.uri(self._path, "mode=rw"), uri=True, isolation_level=None)
            ) as connection,
        ):
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA checkpoint_fullfsync = ON")
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            # The next commit restarts the log, which costs an fsync. Let it be ours, not a move's.
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
