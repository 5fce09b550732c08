import pytest

from parlour.games.doublelink.metronome import Metronome
from parlour.window.dialogs.base import Dialog
from tests.window.games.doublelink.playing import Player


@pytest.fixture
def player(window, monkeypatch):
    monkeypatch.setattr(Metronome, "due", lambda self, now: 0)
    monkeypatch.setattr(Metronome, "wait", lambda self, now: 3600)
    return Player(window.shell, window.qtbot)


@pytest.fixture
def answer(monkeypatch):
    """Sets the button that dialogs get: 1 is Cancel, and 2 is the action."""
    return lambda number: monkeypatch.setattr(Dialog, "exec", lambda self: number)
