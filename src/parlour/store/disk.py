"""The data file on disk: finding it, recognising it, opening it and copying it.

On Linux and macOS, closing any descriptor of a file drops the locks that SQLite holds on it in
this process. So the file's bytes are read directly only once SQLite has failed to read them.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath

import platformdirs

from parlour.core import dates
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.play.files import SQLITE_HEADER
from parlour.store import pages, schema, stamps
from parlour.store.checks import DamageError, check_pages
from parlour.store.salvage import holds_rows, salvage

BUSY_TIMEOUT_MS = 2000
"""This is how long to wait for another window's lock, when nobody is in the middle of a move."""
UNREADABLE = (sqlite3.Error, OSError, UnicodeDecodeError)
"""The last is raised when SQLite's message quotes garbled text."""
_APPLICATION_ID_BYTES = slice(68, 72)
_MOST_BYTES_TO_RECOGNISE = 2**24
"""A file that was chosen by mistake may be far larger than memory."""


def default_path() -> Path:
    return platformdirs.user_data_path("parlour", appauthor=False) / "parlour.sqlite"


def locate(given: Path | None) -> Path:
    return Path(given or os.environ.get("PARLOUR_DATA") or default_path()).expanduser().absolute()


def real_path(path: Path) -> Path:
    """Follows symbolic links, since SQLite keeps the log beside the file that they lead to."""
    return Path(os.path.realpath(path))


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def log_index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def inode(path: Path) -> int | None:
    """Tells a file from another that has since taken its name."""
    with suppress(OSError):
        return path.stat().st_ino
    return None


def free_name(path: Path, reason: str) -> Path:
    """Returns an unused name beside the data file, such as `parlour.sqlite.damaged-2027-01-31`."""
    stem = f"{path.name}.{reason}-{dates.today()}"
    names = (path.with_name(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def uri(path: PurePath, query: str) -> str:
    """SQLite refuses a URI that names a host, so a network path's goes in with its folders."""
    address = path.as_uri().removeprefix("file://")
    return f"file://{address if address.startswith('/') else '//' + address}?{query}"


def is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, DamageError) or _code_of(error) in codes


def _code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


# Recognising the file and its log.


def is_foreign(path: Path) -> bool:
    """Says whether some other kind of file lies there. Raises for one that we must not use."""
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
    with suppress(*UNREADABLE), reading(path) as reader:
        return reader.execute("PRAGMA application_id").fetchone()[0], schema.format_of(reader)
    with path.open("rb") as file:
        start = file.read(_MOST_BYTES_TO_RECOGNISE)
    is_paged = path.stat().st_size % pages.PAGE_SIZE == 0
    if is_paged and not start.startswith(SQLITE_HEADER) and holds_rows(start):
        return schema.APPLICATION_ID, 0  # The file is ours, but its first page is gone.
    return int.from_bytes(start[_APPLICATION_ID_BYTES]), 0


def owns_its_log(path: Path) -> bool | None:
    """Returns None if there is no telling, as when there is no log or the file is damaged."""
    log = log_of(path)
    while header := stamps.header_of(log):
        stamp = stamp_on_disk(path)
        verdict = None if stamp is None else stamps.is_in_log(stamp, log)
        # Another window may have checkpointed the log, or started it again, while it was read.
        if verdict or (header, stamp) == (stamps.header_of(log), stamp_on_disk(path)):
            return verdict
    return None


def stamp_on_disk(path: Path) -> bytes | None:
    """Reads the stamp in the file itself, without the log. Returns None if it is unreadable."""
    with suppress(*UNREADABLE):
        target = uri(path, "immutable=1") if path.exists() else ":memory:"
        with closing(sqlite3.connect(target, uri=True)) as reader:
            reader.execute("PRAGMA writable_schema = ON")  # A checkpoint may have been cut short.
            return stamps.read(reader)
    return None


def has_sound_pages(path: Path, *, with_log: bool) -> bool:
    """Raises if the file cannot be read for some other cause than damage."""
    try:
        with reading(path, with_log=with_log) as reader:
            check_pages(reader)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        return False
    return True


# Opening it.


@contextmanager
def reading(path: Path, *, with_log: bool = True) -> Iterator[sqlite3.Connection]:
    """Opens a file without changing it. Its log is applied only if the log is its own."""
    # "immutable" leaves no helper files beside it, but is blind to commits still in the log.
    has_log = with_log and stamps.header_of(log_of(path)) and owns_its_log(path) is not False
    reader = sqlite3.connect(uri(path, "mode=ro" if has_log else "immutable=1"), uri=True)
    try:
        try:
            schema.format_of(reader)  # Raises on a locked file, where a backup would wait for ever.
        except sqlite3.OperationalError as error:
            if _code_of(error) == sqlite3.SQLITE_BUSY or not has_log:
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
    connection.execute("PRAGMA secure_delete = ON")  # Salvage must not find deleted rows.
    return connection


def connect(path: Path, timeout_ms: int) -> sqlite3.Connection:
    """Opens the file for play, making it if need be. A commit survives a kill with no fsync."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(_("the file is read-only"))
    connection = _connect(path)
    try:
        connection.execute(f"PRAGMA busy_timeout = {timeout_ms}")
        if not schema.format_of(connection):
            # This comes before the log is turned on, so that the file bears the application id.
            schema.migrate(connection)
        _turn_on_log(connection, time.monotonic() + timeout_ms / 1000)
        _migrate_keeping_a_copy(connection, path)
        if not schema.is_sound(connection):
            raise DamageError(_("the file is damaged"))
        sync_at_checkpoints(connection)
        connection.execute("PRAGMA wal_autocheckpoint = 0")
    except UNREADABLE as error:
        connection.close()
        # Our own statements are good, so one that SQLite cannot follow means a garbled file.
        if isinstance(error, UnicodeDecodeError) or _code_of(error) == sqlite3.SQLITE_ERROR:
            raise DamageError(_("the file is damaged")) from error
        raise
    return connection


def sync_at_checkpoints(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA checkpoint_fullfsync = ON")  # A plain fsync is too weak on macOS.


def empty_log(connection: sqlite3.Connection) -> None:
    """Writes the log into the file, so that the file itself has the latest stamp."""
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _turn_on_log(connection: sqlite3.Connection, deadline: float) -> None:
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            # When two windows make one file at once, SQLite refuses this to one without waiting.
            if _code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            connection.executescript("BEGIN IMMEDIATE; COMMIT")


def _migrate_keeping_a_copy(connection: sqlite3.Connection, path: Path) -> None:
    if (old := schema.format_of(connection)) >= schema.FORMAT:
        return
    write_copy(connection, kept := free_name(path, f"format-{old}"))
    try:
        schema.migrate(connection)
    except UNREADABLE:
        kept.unlink()  # The file is unchanged, and the next try will make another copy.
        raise
    empty_log(connection)  # Otherwise any file that has no stamp could pass for this log's own.


# Copying it.


def write_copy(source: sqlite3.Connection, path: Path) -> None:
    """Writes a complete data file that needs no log. A failure leaves the path as it was."""
    draft = path.with_name(f".parlour-{os.urandom(6).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise OSError(_("it is not a file"))
        draft.touch()  # The system names the cause of a failure more exactly than SQLite does.
        with closing(_connect(draft)) as copy:
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # Some drives cannot share memory.
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            with schema.transaction(copy):
                pass  # This gives the copy a stamp that is in no log.
            # If the copy is put in the data file's place, an open window would block this change.
            copy.execute("PRAGMA journal_mode = WAL")
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def load_into_memory(path: Path, *, with_log: bool = True) -> sqlite3.Connection:
    """Returns a private copy of the file, in the format that the file has."""
    with reading(path, with_log=with_log) as reader:
        reader.backup(copy := _connect(":memory:"))
    return copy


def copy_to_memory(path: Path) -> sqlite3.Connection:
    """Returns a private copy in today's format, with as much of the file as can be read."""
    with suppress(*UNREADABLE):
        schema.migrate(copy := load_into_memory(path))
        if schema.is_sound(copy):
            return copy
    return salvage_to_memory(image_of(path))


def salvage_to_memory(image: bytes) -> sqlite3.Connection:
    salvage(image, copy := _connect(":memory:"))
    return copy


def image_of(damaged: Path) -> bytes:
    """Returns the file's pages, with the log's commits in them if SQLite can still apply those."""
    with suppress(*UNREADABLE), reading(damaged) as reader:
        reader.execute("PRAGMA writable_schema = ON")  # Lets SQLite read a file that is cut short.
        return reader.serialize()
    with suppress(OSError):
        return damaged.read_bytes()
    return b""
