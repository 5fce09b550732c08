"""Compresses a tar file with xz, keeping each large member's work for next time.

Nearly all of a package is a few libraries that seldom change, and the tarball and the Debian
package hold the same ones. Each becomes an xz block of its own. The blocks are joined in a single
stream, because dpkg reads no more than one. The layout is that of the .xz file format, 1.0.
"""

import hashlib
import lzma
import struct
import tarfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

LARGE_BYTES = 1_000_000
_FILTERS = ({"id": lzma.FILTER_X86}, {"id": lzma.FILTER_LZMA2, "preset": 6})
_HEADER_BYTES = _FOOTER_BYTES = 12


def compress_tar(tar: Path, cache: Path, jobs: int) -> bytes:
    data = memoryview(tar.read_bytes())

    def compress(span: tuple[int, int]) -> bytes:
        piece = data[span[0] : span[1]]
        kept = cache / hashlib.sha256(piece).hexdigest()
        if kept.exists():
            return kept.read_bytes()
        stream = lzma.compress(piece, filters=_FILTERS)
        if span in large:
            (draft := kept.with_suffix(f".{span[0]}")).write_bytes(stream)
            draft.replace(kept)
        return stream

    with tarfile.open(tar) as members:
        large = {
            (each.offset_data, each.offset_data + each.size)
            for each in members
            if each.size >= LARGE_BYTES
        }
    cache.mkdir(parents=True, exist_ok=True)
    cuts = sorted({0, len(data)}.union(*large))
    with ThreadPoolExecutor(jobs) as pool:
        return _joined(list(pool.map(compress, pairwise(cuts))))


def _joined(streams: list[bytes]) -> bytes:
    """Each is a header, one block, an index of that block's sizes, and a footer."""
    blocks, sizes = [], []
    for stream in streams:
        [index_words] = struct.unpack("<I", stream[-8:-4])
        index_start = len(stream) - _FOOTER_BYTES - 4 * (index_words + 1)
        blocks.append(stream[_HEADER_BYTES:index_start])
        # After the index's marker and its count come two numbers, each ending in a byte below 128.
        entry = stream[index_start + 2 :]
        sizes.append(entry[: [place for place, byte in enumerate(entry) if byte < 128][1] + 1])
    index = b"\0" + bytes(_number(len(streams))) + b"".join(sizes)
    index += bytes(-len(index) % 4)
    footer = struct.pack("<I", len(index) // 4) + streams[0][-4:-2]
    header = streams[0][:_HEADER_BYTES]
    return b"".join((header, *blocks, index, _checksum(index), _checksum(footer), footer, b"YZ"))


def _number(value: int) -> Iterator[int]:
    """Seven bits to a byte, lowest first."""
    while value >= 128:
        value, lowest = divmod(value, 128)
        yield 128 + lowest
    yield value


def _checksum(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))
