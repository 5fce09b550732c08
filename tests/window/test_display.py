import ctypes
import ctypes.util
import os
import socket
import sys

import pytest

from parlour.core.errors import ParlourError
from parlour.window import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs these checks")


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def unloadable(monkeypatch):
    def fail(_path):
        raise OSError("libEGL.so.1: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(ctypes, "CDLL", fail)
    monkeypatch.setenv("DISPLAY", "no such display")


@pytest.mark.parametrize(
    ("platform", "is_checked"),
    [("", True), ("xcb", True), ("offscreen", False), ("xcb;offscreen", False)],
)
def test_only_a_real_screen_needs_a_display(monkeypatch, platform, is_checked):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    if is_checked:
        with pytest.raises(ParlourError, match=r"no display.*need none: games, deal"):
            display.check_display()
    else:
        assert display.check_display() is None


@pytest.fixture
def compositor(monkeypatch, tmp_path):
    monkeypatch.setattr(display, "missing_packages", lambda platform: [])
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "w")
    monkeypatch.setenv("QT_QPA_PLATFORM", "")
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(tmp_path / "w"))
        server.listen()
        yield server


@pytest.mark.parametrize("platform", ["", "wayland", "wayland;xcb"])
def test_a_wayland_display_that_has_gone_is_named(monkeypatch, tmp_path, compositor, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    display.check_display()
    assert os.environ["QT_QPA_PLATFORM"] == platform
    compositor.close()
    if not ctypes.util.find_library("wayland-client"):
        (tmp_path / "w").unlink()
    with pytest.raises(ParlourError, match="Wayland display 'w' cannot be opened"):
        display.check_display()


@pytest.mark.usefixtures("compositor")
def test_x11_is_used_when_wayland_has_gone(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "gone")
    monkeypatch.setenv("DISPLAY", "working")
    monkeypatch.setattr(display, "_x11_answers", lambda: True)
    display.check_display()
    assert os.environ["QT_QPA_PLATFORM"] == "xcb"


def test_a_display_that_cannot_be_opened_is_named(monkeypatch):
    if display.missing_packages(display.X11):
        pytest.skip("the X11 libraries are not installed")
    monkeypatch.setenv("DISPLAY", "no such display")
    with pytest.raises(ParlourError, match="'no such display' cannot be opened"):
        display.check_display()


@pytest.mark.usefixtures("unloadable")
def test_every_missing_library_is_named_by_its_package(monkeypatch):
    lacking = [
        "xcb-icccm.so.4",
        "xkbcommon-x11.so.0",
        "gthread-2.0.so.0",
        "glib-2.0.so.0",
        "X11.so.6",
    ]
    listing = "".join(f"\tlib{name} => not found\n" for name in lacking)
    monkeypatch.setattr(display, "_ldd", lambda _: listing + "\tlibz.so.1 => /lib/libz.so.1 (0x1)")
    packages = "libglib2.0-0 libx11-6 libxcb-icccm4 libxkbcommon-x11-0"
    with pytest.raises(ParlourError, match=f"apt-get install {packages}$"):
        display.check_display()


@pytest.mark.usefixtures("unloadable")
def test_without_ldd_the_first_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ParlourError, match=r"apt-get install libegl1$"):
        display.check_display()
