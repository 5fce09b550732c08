from datetime import datetime

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFileDialog

from parlour.store.datafile import DataFile
from parlour.window import touch
from parlour.window.context import Context
from parlour.window.repeats import RepeatFilter
from parlour.window.shell import Shell
from parlour.window.touch import TouchWatch
from tests.fake_coach import FakeCoach
from tests.no_syncing import no_syncing  # noqa: F401
from tests.store.fixtures import data, open_data, profile, reopen, watch  # noqa: F401
from tests.window.driver import Driver


@pytest.fixture(scope="session", autouse=True)
def _watch_input(qapp):
    return RepeatFilter(qapp), TouchWatch(qapp)


@pytest.fixture(autouse=True)
def _tidy_up(qapp):
    """Every later change of theme would restyle any widget that a test left behind."""
    yield
    for widget in qapp.topLevelWidgets():
        if widget.parent() is None:
            widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if touch.is_used():
        touch.set_used(False)


@pytest.fixture
def thumbnails():
    """A test that asks for this has the gallery's pictures painted. Others have blank ones."""


@pytest.fixture
def start(qtbot, data_file, monkeypatch, request):
    """Opens a real window at the gallery, with no sound. It can open several on one file."""
    monkeypatch.setattr("parlour.window.sound.Speaker.play", lambda *args, **options: None)
    if "thumbnails" not in request.fixturenames:
        monkeypatch.setattr("parlour.window.home.tile.still", lambda *args: QPixmap())
    windows = []

    def start_():
        opened = DataFile.open(data_file)
        player = next(iter(opened.players()), None) or opened.add_player("Player")
        shell = Shell(Context(opened, player))
        shell.resize(1000, 700)
        shell.go_home()
        windows.append(window := Driver(shell, qtbot))
        shell.show()
        window.activate()
        return window

    yield start_
    for window in windows:
        window.quit()


@pytest.fixture
def window_with_coach(start):
    return start()


@pytest.fixture
def window(start, monkeypatch):
    """This is the same window, with a fake coach."""
    monkeypatch.setattr("parlour.window.context.CoachClient", lambda post: FakeCoach())
    return start()


@pytest.fixture
def clock(monkeypatch):
    """Sets Parlour's date and time of day, from ISO text."""

    def set_to(moment):
        monkeypatch.setattr("parlour.core.dates.now", lambda: datetime.fromisoformat(moment))

    return set_to


@pytest.fixture
def choose_file(monkeypatch):
    """Sets the path that the system's file dialogs answer with."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *args: (str(path), ""))

    return choose
