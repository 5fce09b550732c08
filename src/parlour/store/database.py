"""Reads and writes that carry on when the disk does not.

A change that cannot be written waits in a backlog, which is tried again at every later read and
write. Meanwhile reads come from a copy in memory that has the backlog applied, so that the rest
of the program need not know.
"""

import sqlite3
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.store import checks, disk, schema
from parlour.store.checkpoints import Checkpoints
from parlour.store.salvage import salvage

Change = Callable[[sqlite3.Connection], object]
"""One transaction. It may be run more than once, so it alters nothing but the database."""
Values = Sequence[object] | Mapping[str, object]

_MOVE_TIMEOUT_MS = 100


class Database:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        """`report` is given a message for the player when saving stops or a file is set aside."""
        self.path = path
        self.report = report
        self._file: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._backlog: deque[Change] = deque()
        self._checkpoints = Checkpoints(path)
        self._in_trouble = False
        self._closed = False
        self._serial_number = disk.serial_number(path)
        if disk.is_foreign(path):
            if path != disk.default_path():
                raise ParlourError(_("{path} is not a Parlour data file").format(path=path))
            self._replace_damaged_file()
        self._catch_up()

    def write(self, change: Change) -> None:
        if self._closed:
            return
        self._backlog.append(change)
        if not self._catch_up() and self._copy:
            with suppress(sqlite3.Error):
                _apply(change, self._copy)

    def execute(self, statement: str, values: Values = ()) -> None:
        self.write(lambda connection: connection.execute(statement, values))

    def query(self, statement: str, values: Values = ()) -> list[sqlite3.Row]:
        if self._closed:
            return []
        try:
            return self._fetch(statement, values)
        except sqlite3.DatabaseError as error:
            if disk.is_damage(error):
                self._replace_damaged_file()
            else:  # The drive may have been pulled out. Connect afresh, or do without.
                self._disconnect()
        return self._fetch(statement, values)

    def close(self) -> None:
        if self._backlog and not self._closed:
            self._catch_up(disk.BUSY_TIMEOUT_MS)
        self._disconnect()
        self._closed = True

    def _fetch(self, statement: str, values: Values) -> list[sqlite3.Row]:
        rows = self._reader().execute(statement, values).fetchall()
        checks.check(rows)
        return rows

    def _reader(self) -> sqlite3.Connection:
        if self._catch_up() and self._file:
            return self._file
        if self._copy is None:
            self._work_in_memory(disk.copy_to_memory(self.path))
        assert self._copy is not None
        return self._copy

    def _work_in_memory(self, copy: sqlite3.Connection) -> None:
        self._copy = copy
        for change in self._backlog:
            with suppress(sqlite3.Error):
                _apply(change, copy)

    def _catch_up(self, timeout_ms: int = 0) -> bool:
        """Writes the backlog, and says whether the file is now up to date."""
        self._follow_file()
        if self._file and not self._backlog:
            return True
        try:
            try:
                self._write_backlog(timeout_ms if self._in_trouble else _MOVE_TIMEOUT_MS)
            except sqlite3.DatabaseError as error:
                if not disk.is_damage(error) or self._in_trouble:
                    raise
                self._replace_damaged_file()
                self._write_backlog(timeout_ms)
        except (sqlite3.Error, OSError, ParlourError) as error:
            self._note_trouble(error)
            return False
        self._in_trouble = False
        self._drop_copy()
        return True

    def _write_backlog(self, timeout_ms: int) -> None:
        if self._file is None:
            if disk.is_foreign(self.path):
                raise ParlourError(_("it is not a Parlour data file"))
            self._file = self._connect()
        self._file.execute(f"PRAGMA busy_timeout = {timeout_ms}")
        while self._backlog:
            try:
                _apply(self._backlog[0], self._file)
            except sqlite3.IntegrityError as error:
                self.report(_("A change could not be saved ({cause}).").format(cause=error))
            self._backlog.popleft()
            self._checkpoints.note_commit()

    def _follow_file(self) -> None:
        """Writes to a file that has been removed, or set aside elsewhere, would be lost with it."""
        if self._file is None or disk.serial_number(self.path) == self._serial_number:
            return
        image = b""
        with suppress(sqlite3.Error):
            image = self._file.serialize()
        self._disconnect()
        if self.path.exists():
            words = _("Another file has taken the place of {path}. Parlour now saves to that one.")
        else:
            words = _(
                "{path} was removed or moved. Parlour has made it again, with all that it held."
            )
            self._backlog.appendleft(partial(salvage, image))
            with suppress(OSError):
                disk.remove_log(self.path)
        self.report(words.format(path=self.path))

    def _connect(self) -> sqlite3.Connection:
        try:
            return disk.connect(self.path)
        finally:
            self._serial_number = disk.serial_number(self.path)

    def _note_trouble(self, error: Exception) -> None:
        if not self._in_trouble:
            self._in_trouble = True
            self.report(
                _(
                    "Parlour cannot save to {path} ({cause}). You can play on, but nothing will be "
                    "kept until it can."
                ).format(path=self.path, cause=getattr(error, "strerror", None) or error)
            )

    def _replace_damaged_file(self) -> None:
        self._disconnect()
        if disk.serial_number(self.path) != self._serial_number:
            return  # Another window has seen to it.
        try:
            aside = disk.set_aside(self.path)
            self.report(
                _(
                    "The data file was damaged, and has been set aside as {path}. Parlour has "
                    "started a new one with what it could still read."
                ).format(path=aside)
            )
            self._file = self._connect()
            _apply(partial(salvage, disk.image_of(aside)), self._file)
        except (sqlite3.Error, OSError) as error:
            self._note_trouble(error)
            self._work_in_memory(disk.salvage_to_memory(self.path))

    def _drop_copy(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None

    def _disconnect(self) -> None:
        self._checkpoints.finish()
        self._drop_copy()
        if self._file:
            self._file.close()
        self._file = None


def _apply(change: Change, connection: sqlite3.Connection) -> None:
    with schema.transaction(connection):
        change(connection)
