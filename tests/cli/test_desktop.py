import configparser
import sys
from xml.etree import ElementTree

import pytest

from parlour.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


def test_the_entry_starts_this_installation_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/home/Zoë 山田/100% $fun/python")
    assert main(["desktop"]) == 0

    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications/parlour.desktop", encoding="utf-8")
    fields = entry["Desktop Entry"]
    python = r'"/home/Zoë 山田/100%% \\$fun/python"'
    assert fields["Exec"] == f"{python} -P -m parlour.cli.windowed %f"
    assert fields["TryExec"] == sys.executable
    assert "<svg" in (tmp_path / "icons/hicolor/scalable/apps/parlour.svg").read_text()
    [file_type] = ElementTree.parse(tmp_path / "mime/packages/parlour.xml").getroot()
    assert fields["MimeType"] == file_type.get("type") + ";"
    assert file_type.find("{*}glob").get("pattern") == "*.parlour"

    assert main(["desktop", "--remove"]) == 0
    left = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in left if b"parlour" in path.read_bytes().lower()]


def test_removing_what_was_never_added_is_harmless(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    assert main(["desktop", "--remove"]) == 0
    assert not list(tmp_path.iterdir())
