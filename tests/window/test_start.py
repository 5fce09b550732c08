"""What the first frame does without. Each of these things would cost some milliseconds."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from parlour.store import schema

DRAW_ONE_FRAME = """
import builtins, json, sys
from parlour.cli import launch, main

def show_once(app):
    from PySide6 import QtWidgets

    app.processEvents()
    print(json.dumps({
        "loaded": [*sys.modules, *vars(QtWidgets)],
        "hooked": builtins.__import__ is not plain_import,
    }))
    return 0

def load_bindings():
    real_load_bindings()
    from PySide6.QtWidgets import QApplication
    QApplication.exec = show_once

plain_import, real_load_bindings = builtins.__import__, launch.load_bindings
launch.load_bindings = load_bindings
sys.exit(main())
"""
NEVER = {
    *("numpy", "statistics", "parlour.analysis", "parlour.puzzles", "parlour.window.review"),
    *("QAbstractItemView", "QComboBox", "QScroller", "QTabBar"),
}


@pytest.mark.usefixtures("profile")
@pytest.mark.parametrize(
    ("command", "screen"), [("", "home.gallery"), ("play patience --deal 1", "game_screen.screen")]
)
def test_the_first_frame_loads_only_what_it_needs(command, screen):
    done = subprocess.run(
        [sys.executable, "-c", DRAW_ONE_FRAME, *command.split()], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    frame = json.loads(done.stdout)
    assert {"QWidget", f"parlour.window.{screen}"} <= set(frame["loaded"])
    assert not NEVER & set(frame["loaded"])
    assert not frame["hooked"]


def test_a_new_data_file_is_known_to_be_sound_without_a_model():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        schema.migrate(connection)
        assert schema.checksum(connection) == schema.USUAL_CHECKSUM
