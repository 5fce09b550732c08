"""Fixtures for any test that needs a data file."""

import pytest

from parlour.store.datafile import DataFile
from tests.store.playing import WATCH


@pytest.fixture
def watch():
    WATCH.now = 0.0
    return WATCH


@pytest.fixture
def open_data(data_file):
    """Opens the file, as another window or the next start would."""
    opened = []

    def open_(path=data_file):
        opened.append(DataFile(path))
        return opened[-1]

    yield open_
    for each in opened:
        each.close()


@pytest.fixture
def data(open_data):
    return open_data()


@pytest.fixture
def profile(data):
    return data.profile(data.add_player("Zoë 山田"))


@pytest.fixture
def reopen(open_data, data_file):
    """The latest player's profile, as another window sees it."""

    def again(path=data_file):
        other = open_data(path)
        return other.look_at(other.players()[0])

    return again
