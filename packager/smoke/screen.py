"""A virtual desktop, with a keyboard to type on and a screen that can be read."""

import mmap
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QImage

from packager.steps import PackagingError, Word, run

T = TypeVar("T")

TOOLS = {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool", "tesseract": "tesseract-ocr"}
WIDTH, HEIGHT = 1280, 800
"""The screen is so small that Parlour's window fills it, with its messages at the foot."""
_FIRST_DISPLAY = 70
_MESSAGE_WIDTH, _MESSAGE_HEIGHT = 900, 44
_HEADING_WIDTH, _BAR_HEIGHT = 100, 120
"""The coach's bar grows upwards with its words, so its heading is somewhere in this corner."""
_TIMEOUT_SECONDS = 120
"""On a busy machine, Wine can take a minute to open the window."""


def wait_for(what: str, look: Callable[[], T | None], pause: float = 0.05) -> T:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise PackagingError(f"waited in vain for {what}")
        time.sleep(pause)
    return found


class Screen:
    def __init__(self, display: str, folder: Path) -> None:
        self.display = display
        self._folder = folder
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def press(self, *keys: str) -> None:
        self._xdotool("key", "--delay", "100", *keys)

    def title(self) -> str:
        """Returns the active window's title, which is empty if there is no such window."""
        return self._xdotool("getactivewindow", "getwindowname")

    def await_window(self, title: str) -> int:
        """Waits until the window is drawn and has the keyboard, and returns its process id."""
        wait_for(f"the window {title!r}", lambda: self.title() == title)
        wait_for("it to be drawn", lambda: len(set(self._centre())) > 10, pause=0.02)
        # A window takes the keyboard itself, which on a busy machine is a while after it is active.
        wait_for(
            "it to take keys", lambda: self._xdotool("getwindowfocus", "getwindowname") == title
        )
        return int(self._xdotool("getactivewindow", "getwindowpid"))

    def await_hint(self) -> float:
        """Waits for the coach's bar to show a hint, and returns the time at which it appeared."""
        seen, since, is_read = self._message(), time.monotonic(), False

        def appearance() -> float | None:
            nonlocal seen, since, is_read
            if (now := self._message()) != seen:
                seen, since, is_read = now, time.monotonic(), False
            elif not is_read and time.monotonic() > since + 0.1:
                is_read = True
                corner = self._picture(_BAR_HEIGHT).copy(0, 0, _HEADING_WIDTH, _BAR_HEIGHT)
                return since if "Hint" in self._read(corner).split() else None
            return None

        return wait_for("the hint", appearance, pause=0.02)

    def text(self) -> str:
        return self._read(self._picture())

    def save(self, path: Path) -> None:
        self._picture().save(str(path))

    def _centre(self) -> bytes:
        """Returns the middle of the screen, away from title bars, which are drawn first."""
        patch = self._picture().copy(WIDTH // 2 - 200, HEIGHT // 2 - 60, 400, 120)
        return bytes(patch.constBits())

    def _picture(self, height: int = HEIGHT) -> QImage:
        rows = self._dump[-4 * WIDTH * height :]
        return QImage(rows, WIDTH, height, QImage.Format.Format_RGB32).copy()

    def _message(self) -> QImage:
        return self._picture(_MESSAGE_HEIGHT).copy(0, 0, _MESSAGE_WIDTH, _MESSAGE_HEIGHT)

    def _read(self, picture: QImage) -> str:
        picture.scaledToWidth(2 * picture.width()).save(str(path := self._folder / "text.bmp"))
        words = run("tesseract", path, "-", "--psm", "6", env={"OMP_THREAD_LIMIT": "1"})
        return " ".join(words.split())

    def _xdotool(self, *words: str) -> str:
        env = {**os.environ, "DISPLAY": self.display}
        done = subprocess.run(["xdotool", *words], env=env, capture_output=True, timeout=20)
        return done.stdout.decode(errors="replace").strip()


@contextmanager
def virtual_desktop(folder: Path) -> Iterator[Screen]:
    """Runs a virtual desktop. Stopping it also ends any program that has a window on it."""
    number = next(n for n in count(_FIRST_DISPLAY) if not Path(f"/tmp/.X{n}-lock").exists())
    display, ready = f":{number}", folder / "ready"
    server = ("Xvfb", display, "-noreset", "-nolisten", "tcp", "-fbdir", folder)
    with ExitStack() as stack:

        def start(*command: Word) -> None:
            env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet)
            stack.enter_context(process)
            stack.callback(process.terminate)

        start(*server, "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        wait_for("Xvfb", Path(f"/tmp/.X11-unix/X{number}").exists)
        start("openbox", "--startup", f"touch '{ready}'")
        wait_for("the window manager", ready.exists)
        yield Screen(display, folder)
