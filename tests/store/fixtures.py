"""Fixtures for any test that needs a data file."""

import pytest

from parlour.store.datafile import DataFile


class Watch:
    """Time that passes only when a test says so."""

    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def watch():
    return Watch()


@pytest.fixture
def open_data(data_file, watch):
    """Opens the file, as another window or the next start would."""
    opened = []

    def open_(path=data_file):
        opened.append(DataFile(path, watch))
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
