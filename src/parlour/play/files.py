"""Games on disk. A file is checked whole before it is used, and replaced whole or not at all."""

import codecs
import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from parlour.catalog import find_game
from parlour.core.errors import NotationError, ParlourError
from parlour.core.i18n import _
from parlour.core.rules import settle_options
from parlour.games.glass import sav
from parlour.play.reading import located
from parlour.play.record import Record
from parlour.play.record_text import (
    MOST_BYTES,
    check_move_count,
    check_size,
    read_record,
    write_record,
)


class ForeignFormat(NamedTuple):
    """Another program's file, which holds one game's deal, moves and count of back-ups."""

    game: str
    read: Callable[[bytes], tuple[Any, tuple[Any, ...], int]]
    write: Callable[[Any, tuple[Any, ...], int], bytes]


FOREIGN_FORMATS = {".sav": ForeignFormat("glass", sav.read_sav, sav.write_sav)}
"""By suffix, in any letter case. Every other file is a record."""

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}


def load(path: Path) -> Record:
    data = read_bytes(path, MOST_BYTES + 1)
    with located(str(path)):
        check_size(len(data))
        if foreign := FOREIGN_FORMATS.get(path.suffix.lower()):
            game = find_game(foreign.game)
            deal, moves, backups = foreign.read(data)
            return Record(game, deal, settle_options(game.rules), moves, backups=backups)
        text = decode(data)
    return read_record(text, str(path))


def save(record: Record, path: Path) -> None:
    with located(str(path)):
        check_move_count(len(record.moves))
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
            check_size(len(data))
    write_bytes(path, data)


def read_bytes(path: Path, most: int) -> bytes:
    with _explained(_("{path}: cannot be read: {cause}"), path), path.open("rb") as file:
        return file.read(most)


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
    """Text as editors save it: UTF-8, UTF-16 or UTF-32, or else Windows's Western code page."""
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text.rstrip("\x1a")
    raise NotationError(_("this is not a text file, or its encoding is damaged"))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return (encoding,)
    if b"\0" in data:
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")


@contextmanager
def _explained(message: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ParlourError(
            message.format(path=path, cause=cause[:1].lower() + cause[1:])
        ) from error
