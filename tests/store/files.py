"""Helpers for tests that look at data files from outside."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from parlour.store import schema
from parlour.store.backups import read_backup

ROOT = Path(__file__).parents[2]
FORMAT_1, FORMAT_2, FULL_FORMAT_2, FORMAT_3 = (
    ROOT / "tests" / "fixtures" / f"format-{name}.sqlite" for name in ("1", "2", "2-full", "3")
)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def rows_in(path):
    """Returns every row in today's format, and raises unless the whole file is sound."""
    with closing(read_backup(path).rows) as rows:
        return {
            (table, *row)
            for table in schema.TABLES
            for row in rows.execute(f"SELECT * FROM {table}")
        }


def wins_in(path):
    with closing(read_backup(path).rows) as rows:
        return {
            number for (number,) in rows.execute("SELECT number FROM results WHERE status = 'won'")
        }


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def run_python(code, *arguments):
    """Runs in another process, whose locks and whose death are its own."""
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def leave_unstamped_log(path, script):
    """Leaves the log that 1.1.0, or any other program, would leave if it were killed."""
    code = (
        "import os, sqlite3, sys; connection = sqlite3.connect(sys.argv[1]);"
        "connection.executescript('PRAGMA journal_mode = WAL;' + sys.argv[2]); os._exit(0)"
    )
    run_python(code, path, script)


class Window:
    """This is another process that has the data file open as the player Kit."""

    def __init__(self, path):
        command = [sys.executable, "-m", "tests.store.window_process", path]
        self._process = subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def players(self):
        return self._obey("look")

    def win(self):
        self._obey("win")

    def close(self):
        self._process.communicate()
        assert self._process.returncode == 0

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self._process.returncode is None:
            self.kill()

    def _obey(self, command):
        print(command, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, "the window has died"
        return answer.split()
