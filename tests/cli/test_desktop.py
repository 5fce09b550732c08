import configparser
import sys

import pytest

from parlour.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


def test_the_entry_starts_this_installation_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/home/Zoë 山田/100% $fun/python")
    assert main(["desktop"]) == 0

    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications/parlour.desktop", encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == r'"/home/Zoë 山田/100%% \\$fun/python" -m parlour'
    assert "<svg" in (tmp_path / "icons/hicolor/scalable/apps/parlour.svg").read_text()

    assert main(["desktop", "--remove"]) == 0
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
