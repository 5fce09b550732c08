import ctypes
import sys

import pytest

from parlour.core.errors import ParlourError
from parlour.window import display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only X11 needs these checks")


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def unloadable(monkeypatch):
    def fail(_path):
        raise OSError("libEGL.so.1: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(ctypes, "CDLL", fail)
    monkeypatch.setenv("DISPLAY", "no such display")


@pytest.mark.parametrize(
    ("platform", "is_checked"),
    [("", True), ("xcb", True), ("offscreen", False), ("wayland;xcb", False)],
)
def test_only_x11_needs_a_display(monkeypatch, platform, is_checked):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    if is_checked:
        with pytest.raises(ParlourError, match=r"no display.*need none: games, deal"):
            display.check_display()
    else:
        assert display.check_display() is None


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
