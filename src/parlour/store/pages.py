"""Reads the records on each page of a SQLite file, without following its trees.

SQLite stops at the first bad page, and cannot reach any page under a bad one. The format is at
sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

from parlour.play.files import SQLITE_HEADER

Values = list[int | float | str | bytes | None]

PAGE_SIZE = 4096
"""This is SQLite's default, which Parlour leaves alone."""
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 0x0D, 0x0A, 0x02
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_GARBLED = (LookupError, ValueError, struct.error)


def records(image: bytes) -> Iterator[tuple[int | None, Values]]:
    """Yields each whole record that has not been deleted. A table's record has a row id."""
    pages = {
        number: memoryview(image)[start : start + PAGE_SIZE]
        for number, start in enumerate(range(0, len(image), PAGE_SIZE), 1)
    }
    for number in _free_pages(pages):
        pages.pop(number, None)
    for page in pages.values():
        if len(page) < PAGE_SIZE or page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            continue
        header = 12 if page[0] == _INDEX_BRANCH else 8
        with suppress(*_GARBLED):
            for start in struct.unpack_from(f">{_integer(page[3:5])}H", page, header):
                with suppress(*_GARBLED):
                    yield _cell(pages, page, start)


def _free_pages(pages: dict[int, memoryview]) -> set[int]:
    free: set[int] = set()
    with suppress(*_GARBLED):
        has_header = pages[1][: len(SQLITE_HEADER)] == SQLITE_HEADER
        trunk = _integer(pages[1][32:36]) if has_header else 0
        while trunk and trunk not in free:
            following, count = struct.unpack_from(">2I", pages[trunk])
            free |= {trunk, *struct.unpack_from(f">{count}I", pages[trunk], 8)}
            trunk = following
    return free


def _cell(pages: dict[int, memoryview], page: memoryview, at: int) -> tuple[int | None, Values]:
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
    if page[0] != _TABLE_LEAF:
        return None, _values(bytes(page[at : at + size]))
    row_id, at = _varint(page, at)
    most, least = PAGE_SIZE - 35, (PAGE_SIZE - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (PAGE_SIZE - 4)
    local = local if local <= most else least
    payload, link = bytearray(page[at : at + local]), page[at + local :]
    while len(payload) < size <= len(pages) * PAGE_SIZE:  # The rest is on a chain of pages.
        link = pages[_integer(link[:4])]
        payload += link[4:]
    return row_id, _values(bytes(payload[:size]))


def _values(payload: bytes) -> Values:
    values: Values = []
    header_size, at = _varint(payload, 0)
    body = header_size
    while at < header_size:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES.get(kind, 8 * (kind == 7))
        data, body = payload[body : body + size], body + size
        if kind >= 12 and kind % 2 and 0 in data:
            raise ValueError("the text runs on into a page that has been zeroed")
        if kind >= 12:
            values.append(data.decode() if kind % 2 else data)
        elif kind == 7:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append(int.from_bytes(data, signed=True) if size else _CONSTANTS[kind])
    if body != len(payload):
        raise ValueError("the record does not fill its cell")
    return values


def _varint(data: bytes | memoryview, at: int) -> tuple[int, int]:
    """Returns the number, and the offset after it."""
    number = 0
    for place in range(at, at + 8):
        number = (number << 7) | (data[place] & 0x7F)
        if data[place] < 0x80:
            return number, place + 1
    return (number << 8) | data[at + 8], at + 9


def _integer(data: memoryview) -> int:
    return int.from_bytes(data)
