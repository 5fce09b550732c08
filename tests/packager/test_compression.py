import io
import lzma
import random
import tarfile

import pytest

from packager import compression


@pytest.fixture(autouse=True)
def small_scale(monkeypatch):
    monkeypatch.setattr(compression, "LARGE_BYTES", 1000)
    monkeypatch.setattr(compression, "_FILTERS", [{"id": lzma.FILTER_LZMA2, "preset": 0}])


def make_tar(path, sizes, folder="top"):
    with tarfile.open(path, "w") as tar:
        for number, size in enumerate(sizes):
            member = tarfile.TarInfo(f"{folder}/{number}")
            member.size = size
            tar.addfile(member, io.BytesIO(random.Random(size).randbytes(size)))
    return path


@pytest.mark.parametrize(
    "sizes", [[5], [1024, 1024], [0, 999, 1000, 3, 70_000], range(1000, 1070)], ids=str
)
def test_it_is_one_stream_that_gives_the_tar_back(tmp_path, sizes):
    tar, reader = make_tar(tmp_path / "tar", sizes), lzma.LZMADecompressor()
    assert (
        reader.decompress(compression.compress_tar(tar, tmp_path / "cache", 2)) == tar.read_bytes()
    )
    assert (reader.eof, reader.unused_data) == (True, b"")


def test_a_large_member_is_compressed_once_whatever_its_name(tmp_path, monkeypatch):
    compression.compress_tar(make_tar(tmp_path / "first", [50_000]), tmp_path / "cache", 1)
    second, sizes, compress = make_tar(tmp_path / "second", [7, 50_000], "usr"), [], lzma.compress
    monkeypatch.setattr(
        lzma, "compress", lambda data, **how: sizes.append(len(data)) or compress(data, **how)
    )
    packed = compression.compress_tar(second, tmp_path / "cache", 1)
    assert lzma.decompress(packed) == second.read_bytes()
    assert sum(sizes) == second.stat().st_size - 50_000
