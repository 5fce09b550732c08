"""Loads and saves games. A file is checked before use, and replaced whole or not at all."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple

from parlour.catalog import find_game
from parlour.core.errors import NotationError, ParlourError
from parlour.core.i18n import _
from parlour.core.rules import DealT, MoveT, settle_options
from parlour.games.glass import sav
from parlour.play.reading import NOT_TEXT, located
from parlour.play.record import AnyRecord, Record, must_be_named
from parlour.play.record_text import (
    MOST_BYTES,
    check_size,
    read_record,
    write_record,
)


class ForeignFormat(NamedTuple, Generic[DealT, MoveT]):
    """Another program's file format holds one game's deal, moves and count of back-ups."""

    game: str
    read: Callable[[bytes], tuple[DealT, tuple[MoveT, ...], int]]
    write: Callable[[DealT, tuple[MoveT, ...], int], bytes]


FOREIGN_FORMATS = {".sav": ForeignFormat("glass", sav.read_sav, sav.write_sav)}
"""The keys are suffixes in lower case. A file with any other suffix is a record."""

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
"""UTF-16 and UTF-32 need their byte order mark. Without one, almost any bytes pass for UTF-16."""
SQLITE_HEADER = b"SQLite format 3\0"


def load(path: Path) -> AnyRecord:
    data = read_bytes(path, MOST_BYTES + 1)
    with located(str(path)):
        check_size(len(data))
        if foreign := FOREIGN_FORMATS.get(path.suffix.lower()):
            game = find_game(foreign.game)
            deal, moves, backups = foreign.read(data)
            return Record(game, deal, settle_options(game.rules), moves, backups=backups)
        text = decode(data)
    return read_record(text, str(path))


def load_to_judge(path: Path) -> AnyRecord:
    """Refuses a record whose last move has turned up something unknown."""
    record = load(path)
    if awaited := record.awaited():
        cause = _("{path}: after move {count}, {cause}")
        raise NotationError(
            cause.format(path=path, count=len(record.moves), cause=must_be_named(awaited[0]))
        )
    return record


def save(record: AnyRecord, path: Path) -> None:
    with located(str(path)):
        if _is_database(path):
            raise ParlourError(_("this is a data file or a backup, and a game must not replace it"))
        if foreign := FOREIGN_FORMATS.get(path.suffix.lower()):
            if record.game.id != foreign.game:
                raise ParlourError(
                    _("a {suffix} file can only hold {game}, and this is {other}").format(
                        suffix=path.suffix,
                        game=find_game(foreign.game).name,
                        other=record.game.name,
                    )
                )
            data = foreign.write(record.deal, record.moves, record.backups)
        else:
            data = write_record(record).encode(errors="replace")
    write_bytes(path, data)


def _is_database(path: Path) -> bool:
    with suppress(OSError, ParlourError):
        return path.is_file() and read_bytes(path, len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def read_bytes(path: Path, most: int) -> bytes:
    with _explained(_("{path}: cannot be read: {cause}"), path), path.open("rb") as file:
        return file.read(most)


def read_standard_input(most: int) -> bytes:
    with _explained(_("{path}: cannot be read: {cause}"), _("standard input")):
        if sys.stdin is None:
            raise OSError(_("it is closed"))
        return sys.stdin.buffer.read(most)


def write_bytes(path: Path, data: bytes) -> None:
    """Writes beside the file and then swaps it in, so that a failure harms nothing."""
    with _explained(_("{path}: cannot be written: {cause}"), path):
        if path.exists() and not path.is_file():
            # A pipe or a device is there to be written to, not replaced.
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, _("the file is read-only"))
        draft = target.with_name(f".parlour-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Rows of cards look like no language, so no sample is judged: the bytes need only be valid.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise NotationError(NOT_TEXT)
    return str(match)


@contextmanager
def _explained(message: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ParlourError(
            message.format(path=path, cause=cause[:1].lower() + cause[1:])
        ) from error
