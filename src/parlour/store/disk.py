"""The data file on disk: finding it, recognising it, opening it and setting it aside."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path, PurePath

import platformdirs

from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.store import pages, schema
from parlour.store.checks import DamageError
from parlour.store.salvage import holds_rows, salvage

BUSY_TIMEOUT_MS = 2000
"""How long to wait for another window's lock, when nobody is in the middle of a move."""
_APPLICATION_ID_BYTES = slice(68, 72)
_UNREADABLE = (sqlite3.Error, OSError, UnicodeDecodeError)
"""The last, because SQLite's message may quote the garbled text."""


def default_path() -> Path:
    return platformdirs.user_data_path("parlour", appauthor=False) / "parlour.sqlite"


def locate(given: Path | None) -> Path:
    return Path(given or os.environ.get("PARLOUR_DATA") or default_path()).expanduser().absolute()


def is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, DamageError) or _code_of(error) in codes


def serial_number(path: Path) -> int | None:
    """Tells a file from another that has since taken its name."""
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_foreign(path: Path) -> bool:
    """Whether something other than a data file lies there. Raises for one that we must not use."""
    try:
        if not path.exists():
            return False
        if not path.is_file():
            raise ParlourError(_("{path} is not a file").format(path=path))
        if not path.stat().st_size:
            return False
        application, version = _identity(path)
    except OSError as error:
        raise ParlourError(
            _("{path} cannot be read: {cause}").format(path=path, cause=error.strerror)
        ) from error
    if application == schema.APPLICATION_ID and version > schema.FORMAT:
        raise ParlourError(
            _("{path} comes from a later version of Parlour (format {version})").format(
                path=path, version=version
            )
        )
    return application != schema.APPLICATION_ID


def _identity(path: Path) -> tuple[int, int]:
    with suppress(*_UNREADABLE), _reading(path) as reader:
        return reader.execute("PRAGMA application_id").fetchone()[0], schema.format_of(reader)
    with path.open("rb") as file:
        header = file.read(_APPLICATION_ID_BYTES.stop)
    is_paged = path.stat().st_size % pages.PAGE_SIZE == 0
    if is_paged and not header.startswith(pages.MAGIC) and holds_rows(path.read_bytes()):
        return schema.APPLICATION_ID, 0  # Ours, with its first page gone.
    return int.from_bytes(header[_APPLICATION_ID_BYTES]), 0


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def uri(path: PurePath, query: str) -> str:
    """SQLite refuses a URI that names a host, so a network path's goes in with its folders."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}?{query}"


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    # "immutable" leaves no helper files beside it, but is blind to commits still in the log.
    has_log = _log_of(path).exists() and _log_of(path).stat().st_size
    reader = sqlite3.connect(uri(path, "mode=ro" if has_log else "immutable=1"), uri=True)
    try:
        try:
            schema.format_of(reader)  # Raises on a locked file, where a backup would wait for ever.
        except sqlite3.OperationalError as error:
            if _code_of(error) == sqlite3.SQLITE_BUSY:
                raise
            # A full disk has no room for the log's index, but a sole reader keeps that in memory.
            reader.close()
            reader = sqlite3.connect(uri(path, "mode=rw"), uri=True)
            reader.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield reader
    finally:
        reader.close()


def _connect(target: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(target, timeout=BUSY_TIMEOUT_MS / 1000, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # A full disk must not stop a query's sort.
    return connection


def connect(path: Path) -> sqlite3.Connection:
    """Opens the file for play, making it if need be. A commit survives a kill with no fsync."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(_("the file is read-only"))
    connection = _connect(path)
    try:
        # Before the log is turned on, so that the file itself bears the application id.
        schema.migrate(connection)
        if not schema.is_sound(connection):
            raise DamageError(_("the file is damaged"))
        _turn_on_log(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        connection.execute("PRAGMA secure_delete = ON")  # Or salvage might raise the dead.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        connection.close()
        # Our own statements are good, so one that SQLite cannot follow means a garbled file.
        if isinstance(error, UnicodeDecodeError) or _code_of(error) == sqlite3.SQLITE_ERROR:
            raise DamageError(_("the file is damaged")) from error
        raise
    return connection


def _turn_on_log(connection: sqlite3.Connection, tries: int = 20) -> None:
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # When two windows make one file at once, SQLite refuses this to one without waiting.
        if _code_of(error) != sqlite3.SQLITE_BUSY or not tries:
            raise
        with schema.transaction(connection):
            pass
        _turn_on_log(connection, tries - 1)


def copy_to_memory(path: Path) -> sqlite3.Connection:
    """A private copy of the file, or of as much as can be read."""
    with suppress(*_UNREADABLE), _reading(path) as reader:
        copy = _connect(":memory:")
        reader.backup(copy)
        schema.migrate(copy)
        if schema.is_sound(copy):
            return copy
    return salvage_to_memory(path)


def salvage_to_memory(damaged: Path) -> sqlite3.Connection:
    copy = _connect(":memory:")
    schema.migrate(copy)
    with schema.transaction(copy):
        salvage(image_of(damaged), copy)
    return copy


def image_of(damaged: Path) -> bytes:
    """Its pages, with the log's commits in them if SQLite can still apply those."""
    with suppress(*_UNREADABLE), _reading(damaged) as reader:
        reader.execute("PRAGMA writable_schema = ON")  # Lets SQLite read a file that is cut short.
        return reader.serialize()
    with suppress(OSError):
        return damaged.read_bytes()
    return b""


def remove_log(path: Path) -> None:
    """One that has outlived its file must not be taken for the next file's."""
    for suffix in ("-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, and its log with it."""
    stem = f"{path.name}.damaged-{date.today()}"
    names = (path.with_name(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    path.rename(aside)
    with suppress(FileNotFoundError):
        _log_of(path).rename(_log_of(aside))
    remove_log(path)
    return aside
