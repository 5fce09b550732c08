"""Finds out whether Qt can open a window, since Qt's own way of saying no is to abort."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.i18n import _

X11, WAYLAND = "xcb", "wayland"

_IRREGULAR_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libGLdispatch.so.0": "libglvnd0",
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libz.so.1": "zlib1g",
}


def check_display() -> None:
    """Raises `ParlourError` with what to do about it. Call it before importing Qt."""
    if sys.platform in ("win32", "darwin"):
        return
    checks = {WAYLAND: _check_wayland, X11: _check_x11}
    chosen = os.environ.get("QT_QPA_PLATFORM", "").strip().lower()
    usual = [WAYLAND, X11] if os.environ.get("WAYLAND_DISPLAY") else [X11]
    platforms = [each.partition(":")[0] for each in chosen.split(";") if each] or usual
    if not set(platforms) <= set(checks):
        return
    refusals = []
    for platform in platforms:
        try:
            checks[platform]()
        except ParlourError as refusal:
            refusals.append(refusal)
            continue
        if refusals:  # Qt would get there too, but only after some misleading advice.
            os.environ["QT_QPA_PLATFORM"] = platform
        return
    # If DISPLAY is set, X11 is the nearer to working, so its error is the one shown.
    raise refusals[-1 if os.environ.get("DISPLAY") else 0]


def missing_packages(platform: str) -> list[str]:
    """The Debian packages of the libraries that a platform plug-in, or QtGui beneath it, lacks."""
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        return []
    plugin = Path(spec.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{platform}.so"
    # A distribution's own PySide6 keeps its plug-ins elsewhere, and brings what they need.
    libraries = missing_libraries(plugin) if plugin.exists() else []
    return sorted({debian_package(library) for library in libraries})


def missing_libraries(binary: Path) -> list[str]:
    try:
        # Qt is about to load it anyway, so a machine that lacks nothing loses no time.
        ctypes.CDLL(str(binary))
    except OSError as error:
        # The loader stops at the first library that it lacks, but ldd lists them all.
        first = re.findall(r"^(lib\S+\.so\.[0-9]+): cannot open", str(error))
        return re.findall(r"(lib\S+\.so\.[0-9]+) => not found", _ldd(binary)) or first
    return []


def debian_package(library: str) -> str:
    """By Debian's naming policy: `libxcb-icccm.so.4` is in `libxcb-icccm4`."""
    name, _so, version = library.lower().replace("_", "-").partition(".so.")
    regular = f"{name}-{version}" if name[-1].isdigit() else name + version
    return _IRREGULAR_PACKAGES.get(library, regular)


def _check_x11() -> None:
    if not (display := os.environ.get("DISPLAY")):
        raise _no_display(_("there is no display to open the window on"))
    _check_libraries(X11)
    if not _x11_answers():
        raise _no_display(_("the display {name!r} cannot be opened").format(name=display))


def _check_wayland() -> None:
    _check_libraries(WAYLAND)
    # A connection that was handed down can be used only once.
    if "WAYLAND_SOCKET" in os.environ:
        return
    display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    if not _wayland_answers(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)):
        raise _no_display(_("the Wayland display {name!r} cannot be opened").format(name=display))


def _check_libraries(platform: str) -> None:
    if packages := missing_packages(platform):
        raise ParlourError(
            _(
                "the window needs system libraries that are missing. "
                "On Debian or Ubuntu: sudo apt-get install {packages}"
            ).format(packages=" ".join(packages))
        )


def _ldd(binary: Path) -> str:
    import subprocess

    try:
        return subprocess.run(["ldd", binary], capture_output=True, text=True, check=False).stdout
    except OSError:
        return ""


def _wayland_answers(socket: Path) -> bool:
    if not socket.is_absolute():
        return False
    try:
        wayland = ctypes.CDLL("libwayland-client.so.0")
    except OSError:
        return os.access(socket, os.W_OK)
    wayland.wl_display_connect.restype = ctypes.c_void_p
    if connection := wayland.wl_display_connect(bytes(socket)):
        wayland.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)


def _x11_answers() -> bool:
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It is left open, because a bare X server resets itself when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _no_display(cause: str) -> ParlourError:
    return ParlourError(
        _(
            "{cause}. These commands need none: games, deal, replay, convert, solve, autoplay, "
            "hint, review, puzzles and stats (see parlour --help)"
        ).format(cause=cause)
    )
