"""How each package is installed and started, for a player who is not root and has a new home."""

import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from packager import linux, windows, wine
from packager.bundle import Bundle
from packager.smoke.screen import wait_for
from packager.steps import PackagingError, Word, remove, run
from parlour import __version__
from parlour.cli.desktop import desktop_files

_IS_ROOT = os.geteuid() == 0
_NOBODY = 65534
_AS_ROOT = () if _IS_ROOT else ("sudo",)
_AS_PLAYER = ("setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups") * _IS_ROOT
_TIMEOUT_SECONDS = 600


class Installation(ABC):
    package: ClassVar[Path]
    bundle: ClassVar[type[Bundle]]
    tools: ClassVar[Mapping[str, str]]
    folder: Path
    data_file: Path
    log: Path
    cache: Path

    def __init__(self, home: Path, display: str, work: Path) -> None:
        self.home, self.work = home, work
        home.mkdir()
        if _IS_ROOT:
            os.chown(home, _NOBODY, _NOBODY)
        self.settings = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            # Another Python's settings must make no difference.
            "PYTHONHOME": "nowhere",
            "PYTHONPATH": "nowhere",
        }

    @classmethod
    def package_in(cls, folder: Path) -> Path:
        """Finds another release's package of this kind, whose name differs only in its version."""
        pattern = cls.package.name.replace(__version__, "*")
        if len(found := list(folder.resolve().glob(pattern))) != 1:
            raise PackagingError(f"{folder} must hold one {pattern}, but it holds {len(found)}")
        return found[0]

    def call(self, *command: Word, check: bool = True, **settings: str) -> tuple[int, str, str]:
        """Runs a command as the player, and returns its status, output and errors."""
        done = subprocess.run(
            [*_AS_PLAYER, *command],
            env=self.settings | settings,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
        if check and done.returncode:
            raise PackagingError(f"{command} gave status {done.returncode}: {done.stderr}")
        return done.returncode, done.stdout, done.stderr

    def start(self, *command: Word) -> subprocess.Popen[bytes]:
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            [*_AS_PLAYER, *command], env=self.settings, cwd=self.home, stdout=quiet, stderr=quiet
        )

    def give(self, source: Path, target: Path) -> Path:
        """Copies a file, and makes the player the owner of the copy."""
        self.call("mkdir", "-p", target.parent)
        shutil.copyfile(source, target)
        os.chown(target, self.home.stat().st_uid, -1)
        return target

    @contextmanager
    def ready(self) -> Iterator[None]:
        yield

    @contextmanager
    def read_only(self, folder: Path) -> Iterator[None]:
        is_own = folder.stat().st_uid == self.home.stat().st_uid
        if is_own:
            self.call("chmod", "-R", "a-w", folder)
        try:
            if not self.call("test", "-w", folder, check=False)[0]:
                raise PackagingError(f"{folder} can still be written to")
            yield
        finally:
            if is_own:
                self.call("chmod", "-R", "u+w", folder)

    @abstractmethod
    def install(self, package: Path) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def traces(self) -> list[Word]:
        """Lists the package's files and registry keys that are now on the system."""

    @abstractmethod
    def program(self, name: str) -> Sequence[Word]:
        """Returns the command that runs a program of the bundle. `name` has no extension."""

    @abstractmethod
    def from_menu(self) -> Sequence[Word]: ...

    @abstractmethod
    def double_click(self, name: str) -> Sequence[Word]:
        """Returns a command that opens a file in the player's home as a double click would."""


class _OnLinux(Installation):
    bundle = linux.LinuxBundle
    tools = {  # noqa: RUF012
        "gio": "libglib2.0-bin",
        "qemu-x86_64": "qemu-user",
        "update-desktop-database": "desktop-file-utils",
        "update-mime-database": "shared-mime-info",
    }
    _shared: Path

    def __init__(self, home: Path, display: str, work: Path) -> None:
        super().__init__(home, display, work)
        self.data_file = home / ".local/share/parlour/parlour.sqlite"
        self.log = home / ".local/state/parlour/log/parlour.log"
        self.cache = home / ".cache/parlour"

    def traces(self) -> list[Word]:
        shared = (self._shared / name for name in desktop_files("parlour"))
        return [path for path in (self.folder, *shared) if path.exists()]

    def program(self, name: str) -> Sequence[Word]:
        return [self.folder / name]

    def from_menu(self) -> Sequence[Word]:
        return ["gio", "launch", self._shared / "applications/parlour.desktop"]

    def double_click(self, name: str) -> Sequence[Word]:
        return ["gio", "open", name]


class Deb(_OnLinux):
    package = linux.DEB
    folder, _shared = Path("/usr/lib/parlour"), Path("/usr/share")

    @contextmanager
    def ready(self) -> Iterator[None]:
        if self.folder.exists():
            raise PackagingError("Parlour is installed already, and this would remove it")
        try:
            yield
        finally:
            if self.folder.exists():
                self.uninstall()

    def install(self, package: Path) -> None:
        options = ("--yes", "--reinstall", "--no-install-recommends")
        run(*_AS_ROOT, "apt-get", "install", *options, package)

    def uninstall(self) -> None:
        run(*_AS_ROOT, "dpkg", "--purge", "parlour")

    def program(self, name: str) -> Sequence[Word]:
        return [name] if name in linux.LAUNCHERS else super().program(name)


class Tarball(_OnLinux):
    package = linux.TARBALL

    def __init__(self, home: Path, display: str, work: Path) -> None:
        super().__init__(home, display, work)
        self.folder, self._shared = home / "Zoë’s games" / "parlour", home / ".local/share"

    def install(self, package: Path) -> None:
        remove([self.folder])
        self.call("mkdir", "-p", self.folder)
        own = self.give(package, self.home / package.name)
        self.call("tar", "-xf", own, "-C", self.folder, "--strip-components=1")
        self.call(*self.program("parlour"), "desktop")

    def uninstall(self) -> None:
        self.call(*self.program("parlour"), "desktop", "--remove")
        remove([self.folder])


class UnderWine(Installation):
    package = windows.INSTALLER
    bundle = windows.WindowsBundle
    tools = wine.TOOLS
    _KEYS = (
        r"HKCU\Software\Classes\.parlour",
        r"HKCU\Software\Classes\Parlour.Game",
        r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Parlour",
    )

    @contextmanager
    def ready(self) -> Iterator[None]:
        prefix = self.home / "Zoë’s computer"
        self.settings |= wine.settings(prefix)
        with wine.running(prefix, wine.stand_ins(self.work / "windows"), *_AS_PLAYER):
            [local] = prefix.glob("drive_c/users/*/AppData/Local")
            self.folder, self.cache = local / "Programs/Parlour", local / "parlour/Cache"
            self.data_file = local / "parlour/parlour.sqlite"
            self.log = local / "parlour/Logs/parlour.log"
            menu = local.parent / "Roaming/Microsoft/Windows/Start Menu"
            self._shortcut = menu / "Programs/Parlour.lnk"
            yield

    def install(self, package: Path) -> None:
        stale = self.folder / "runtime/from-an-older-version"
        if self.folder.exists():
            self.call("touch", stale)
        self.call("wine", self.give(package, self.home / package.name), "/S")
        if stale.exists():
            raise PackagingError("an older version's file was left in place")

    def uninstall(self) -> None:
        self.call("wine", self.folder / "uninstall.exe", "/S")
        # The uninstaller starts a copy of itself to do the work, and does not wait for it.
        wait_for("the uninstaller", lambda: not self.traces(), pause=1)

    def traces(self) -> list[Word]:
        def is_set(key: str) -> bool:
            return not self.call("wine", "reg", "query", key, check=False)[0]

        return [*filter(Path.exists, (self.folder, self._shortcut)), *filter(is_set, self._KEYS)]

    def program(self, name: str) -> Sequence[Word]:
        return ["wine", (self.folder / name).with_suffix(".exe")]

    def from_menu(self) -> Sequence[Word]:
        return ["wine", "start", "/unix", self._shortcut]

    def double_click(self, name: str) -> Sequence[Word]:
        # Windows lays a user's file types over the machine's, but Wine 8 sees only the latter.
        for key in self._KEYS[:2]:
            self.call("wine", "reg", "copy", key, key.replace("HKCU", "HKLM"), "/s", "/f")
        return ["wine", "start", "/unix", self.home / name]
