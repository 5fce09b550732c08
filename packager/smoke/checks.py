"""The checks use a package as a player would. Each may depend on those before it."""

import json
import os
import shutil
import signal
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from packager.bundle import TOUR
from packager.smoke.installations import Installation
from packager.smoke.screen import Screen, wait_for
from packager.steps import ROOT, PackagingError, Word, files_in, remove
from parlour import __version__
from parlour.catalog import GAMES
from parlour.store.schema import FORMAT

FIXTURES = ROOT / "tests/fixtures"
_PATIENCE = "Patience – Parlour"
_RECORD = "Game: patience\nDeal: 1\n\ntwist 8S-3\n"
_OTHER_DEAL = "5"
"""The build's tour used a different deal. This one has a legal move in every game."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise PackagingError(otherwise)


class Checks:
    """A check may return a note of what it measured."""

    def __init__(
        self, installed: Installation, previous: Path, screen: Screen, pictures: Path
    ) -> None:
        self._installed, self._screen, self._pictures = installed, screen, pictures
        self._previous = previous

    def first_start(self) -> None:
        """The menu entry opens the welcome dialog, which leads to the gallery."""
        with self._window(self._installed.from_menu(), "Welcome"):
            self._screen.press("Return")
            self._screen.await_window("Parlour")

    def play_quit_and_resume(self) -> None:
        for arguments, twists in ((("--deal", "1"), 1), ((), 2)):
            with self._playing("patience", *arguments):
                self._screen.press("space")
                self._await_patience(["twist"] * twists)

    def double_click(self) -> None:
        (self._installed.home / (name := "Zoë’s game.parlour")).write_text(_RECORD)
        with self._window(self._installed.double_click(name), _PATIENCE):
            self._await_patience(["twist", "8S-3"])

    def hints(self) -> str:
        """Each hint is asked for as soon as the window opens, before the coach has started."""
        seconds = {}
        for game in GAMES:
            with self._playing(game.id, "--deal", _OTHER_DEAL, title=f"{game.name} – Parlour"):
                asked = time.monotonic()
                self._screen.press("ctrl+t")
                seconds[game.id] = self._screen.await_hint() - asked
                self._screen.save(self._pictures / f"hint-{game.id}.png")
        return ", ".join(f"{game} {each:.1f} s" for game, each in seconds.items())

    def command_line(self) -> None:
        expect(self._parlour("--version").strip() == f"Parlour {__version__}", "another version")
        expect("patience" in self._parlour("games"), "the games are not listed")
        for command in ("solve", "tens"), ("autoplay", "poker", "--effort", "quick"):
            alone, shared = (
                [
                    row["moves"]
                    for row in _rows(self._parlour(*command, "--deal=1-4", "--json", jobs))
                ]
                for jobs in ("--jobs=1", "--jobs=2")
            )
            expect(len(alone) == 4 and alone == shared, f"--jobs changes {command[0]}")
        installed = self._installed
        status, _out, errors = installed.call(*installed.program("parlour"), "chess", check=False)
        expect(status == 2 and "chess" in errors, f"bad input gave {status}: {errors}")

    def nothing_is_compiled(self) -> str:
        rows = self._tour()
        compiled = [row["game"] for row in rows if row["compiled"]]
        expect(len(rows) == len(GAMES) and not compiled, f"kernels were compiled for {compiled}")
        expect(not files_in(self._installed.cache), "an earlier check compiled a kernel")
        return "answers " + " ".join(str(row["answers"])[:4] for row in rows)

    def oldest_processor(self) -> None:
        """QEMU stops a program at any instruction that the processor lacks."""
        nehalem = ("qemu-x86_64", "-cpu", "Nehalem")
        [old], [new] = self._tour("tens", emulator=nehalem), self._tour("tens")
        expect(not old["compiled"], "a kernel was compiled")
        expect(old["answers"] == new["answers"], "the answers differ")

    def denied_cache(self) -> None:
        """Naming a processor with no shipped kernels forces a compile that cannot be cached."""
        installed = self._installed
        installed.call("mkdir", "-p", installed.cache)
        with installed.read_only(installed.cache):
            [row] = self._tour("poker", NUMBA_CPU_NAME="generic")
        expect(
            row["compiled"] and not files_in(installed.cache), "the cache was not put to the test"
        )

    def error_dialog(self) -> None:
        installed = self._installed
        expect(not installed.log.exists(), f"something has been written to {installed.log}")
        (installed.home / "bad.parlour").write_text("Game: chess\nDeal: 1\n")
        with installed.start(*installed.program("parlour-window"), "bad.parlour") as process:
            try:
                wait_for("the error", lambda: "unknown game" in self._screen.text(), pause=0.5)
                self._screen.save(self._pictures / "error.png")
                self._screen.press("Return")
                expect(process.wait(30) == 2, "the exit status is not 2")
            finally:
                process.kill()
        expect("chess" in installed.log.read_text(), "the error is not in the log")

    def first_release_data(self) -> None:
        """Every row of a file from 1.0.0 is still there once the window has updated it."""
        installed, old = self._installed, FIXTURES / "format-1.sqlite"
        data = installed.give(old, installed.home / "old" / old.name)
        option = f"--data=old/{old.name}"
        with self._window([*installed.program("parlour-window"), option], "Players"):
            self._screen.press("Return")
            self._screen.await_window("Parlour")
        with _reading(old) as before, _reading(data) as after:
            expect(after.execute("PRAGMA user_version").fetchone() == (FORMAT,), "not updated")
            for table in ("players", "seen", "attempts"):
                shared = _columns(before, table) & _columns(after, table)
                kept = ", ".join(shared - {"last_played", "preferences"})
                query = f"SELECT {kept} FROM {table}"
                expect(set(before.execute(query)) == set(after.execute(query)), f"{table} differ")
        played = sum(
            int(str(row["played"])) for row in _rows(self._parlour("stats", "--json", option))
        )
        expect(played, "its statistics are empty")

    def uninstall(self) -> None:
        installed, before = self._installed, self._installed.data_file.read_bytes()
        expect(len(installed.traces()) > 3, f"it was not all there: {installed.traces()}")
        installed.uninstall()
        expect(not installed.traces(), f"left behind: {installed.traces()}")
        expect(installed.data_file.read_bytes() == before, "the player's data has changed")

    def upgrade(self) -> str:
        """The previous package makes a data file, with one result and one game under way."""
        installed = self._installed
        remove(installed.data_file.parent.glob(f"{installed.data_file.name}*"))
        installed.install(self._previous)
        version = self._parlour("--version").strip()
        self.first_start()
        for deal, keys in ("1", ("space", "ctrl+End")), ("2", ("space",)):
            with self._playing("patience", "--deal", deal):
                self._screen.press(*keys)
                self._await_patience(["twist"])
        results = self._results()
        expect(results == [("patience", 1, 0)], f"{version} counted {results}")

        installed.install(installed.package)
        expect(self._parlour("--version").strip() == f"Parlour {__version__}", "another version")
        with self._playing("patience"):
            self._screen.press("space")
            self._await_patience(["twist", "twist"])
            self._screen.press("ctrl+t")
            self._screen.await_hint()
            self._screen.save(self._pictures / "upgraded.png")
        expect(self._results() == results, f"the results are now {self._results()}")
        expect(not files_in(installed.cache), "a kernel was compiled")
        return f"over {version}"

    @contextmanager
    def _window(self, command: Sequence[Word], title: str) -> Iterator[None]:
        """Opens a window, and afterwards quits as a player would."""
        starter = self._installed.start(*command)
        pid = self._screen.await_window(title)
        try:
            yield
        except PackagingError:
            self._screen.save(self._pictures / f"failed-{title}.png")
            os.kill(pid, signal.SIGKILL)  # Otherwise the later checks would fail too.
            raise
        self._screen.press("ctrl+q")
        wait_for("it to quit", lambda: starter.poll() is not None and _has_ended(pid))
        expect(starter.returncode == 0, f"it ended with status {starter.returncode}")

    @contextmanager
    def _playing(self, *arguments: str, title: str = _PATIENCE) -> Iterator[None]:
        with self._window([*self._installed.program("parlour-window"), "play", *arguments], title):
            yield

    def _parlour(self, *words: str) -> str:
        return self._installed.call(*self._installed.program("parlour"), *words)[1]

    def _results(self) -> list[tuple[object, ...]]:
        rows = _rows(self._parlour("stats", "--json"))
        return [(row["game"], row["played"], row["won"]) for row in rows if row["played"]]

    def _tour(
        self, *games: str, emulator: Sequence[str] = (), **settings: str
    ) -> list[dict[str, object]]:
        installed = self._installed
        installed.give(TOUR, installed.home / TOUR.name)
        command = (*emulator, *installed.program(installed.bundle.python), TOUR.name, *games)
        return _rows(installed.call(*command, "--deal", _OTHER_DEAL, check=True, **settings)[1])

    def _await_patience(self, moves: list[str]) -> None:
        wait_for(f"the moves {moves}", lambda: self._patience_moves() == moves)

    def _patience_moves(self) -> list[str]:
        """Reads the latest game from a copy of the data file, to leave the player's untouched."""
        source = self._installed.data_file
        query = "SELECT line FROM attempts WHERE game = 'patience' ORDER BY id DESC"
        copy = self._pictures / source.name
        for each in source.parent.glob(f"{source.name}*"):
            shutil.copyfile(each, copy.with_name(each.name))
        with closing(sqlite3.connect(copy)) as data:
            row = data.execute(query).fetchone()
        remove(copy.parent.glob(f"{copy.name}*"))
        return row[0].split() if row else []


def _rows(output: str) -> list[dict[str, object]]:
    return [json.loads(line) for line in output.splitlines()]


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True))


def _columns(data: sqlite3.Connection, table: str) -> set[str]:
    return {row[1] for row in data.execute(f"PRAGMA table_info({table})")}


def _has_ended(pid: int) -> bool:
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True
