"""Saving and loading by name."""

import errno
from pathlib import Path

import pytest

from parlour.core.errors import ParlourError
from parlour.play import files
from parlour.store.results import Kind
from parlour.window.games.glass.saves import Saves
from tests.window.games.glass.playing import (
    GLASS,
    WIN,
    counters,
    naming,
    play,
    press_and_answer,
    pushing,
)


def test_saving_and_loading_by_name(glass, data_file):
    saves = data_file.parent / "saves"
    play(glass, WIN[:3])
    glass.press("B")
    press_and_answer(glass, "S", pushing("Save"))
    assert glass.message == "Saved as MYGAME"
    play(glass, WIN[2:4])
    press_and_answer(glass, "S", naming("late"))
    press_and_answer(glass, "S", naming("mygame"), pushing("Cancel"), pushing("Cancel"))
    assert len(files.load(saves / "MYGAME.SAV").moves) == 2

    def check_and_load(dialog):
        assert dialog.entry.text() == "LATE"
        assert [dialog.listing.item(row).text() for row in (0, 1)] == ["LATE", "MYGAME"]
        naming("MyGame")(dialog)

    press_and_answer(glass, "L", check_and_load)
    assert counters(glass) == [10, 2, 1]
    glass.press("B", "B")
    assert counters(glass) == [12, 0, 3]
    press_and_answer(glass, "S", naming("late"), pushing("Replace"))
    assert files.load(saves / "LATE.SAV").moves == ()


def test_loading_your_own_save_goes_on_with_the_same_attempt(glass):
    play(glass, WIN[:1])
    key = glass.attempt.key
    press_and_answer(glass, "S", pushing("Save"))
    glass.press("B")
    other = next(each for each in GLASS.rules.moves(glass.history.state) if each != WIN[0])
    play(glass, [other])
    press_and_answer(glass, "L", naming("mygame"))
    assert (glass.attempt.key, glass.history.moves) == (key, WIN[:1])
    play(glass, WIN[1:])
    totals = [glass.context.profile.statistics(GLASS, kind) for kind in (None, Kind.UNAIDED)]
    assert [(each.played, each.won) for each in totals] == [(1, 1), (1, 1)]


def test_a_fault_on_the_disk_is_a_plain_message_and_harms_nothing(glass, data_file, monkeypatch):
    saves, said = data_file.parent / "saves", []

    def give_up(dialog):
        said.append(dialog.problem.text())
        dialog.reject()

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saves.touch()
    press_and_answer(glass, "S", pushing("Save"), give_up)
    saves.unlink()
    press_and_answer(glass, "S", pushing("Save"))
    kept = (saves / "MYGAME.SAV").read_bytes()
    (saves / "cut.sav").write_bytes(kept[:50])
    play(glass, WIN[:1])
    press_and_answer(glass, "L", naming("cut"), give_up)
    press_and_answer(glass, "L", naming("gone"), give_up)
    monkeypatch.setattr("parlour.play.files.os.fsync", full)
    press_and_answer(glass, "S", pushing("Save"), pushing("Replace"), give_up)
    assert "cannot be made" in said[0]
    assert said[1:] == [
        "cut.sav: record 4: the file is truncated here",
        "There is no saved game called GONE",
        "MYGAME.SAV: cannot be written: no space left on device",
    ]
    assert (saves / "MYGAME.SAV").read_bytes() == kept
    assert glass.history.moves == WIN[:1]


@pytest.mark.parametrize(
    "name", ["", " ", ".sav", "..", "../x", "a/b", "a\\b", "/tmp/x", "C:x", "nul", "a\0", "x" * 33]
)
def test_a_name_cannot_leave_the_folder(data, name):
    with pytest.raises(ParlourError):
        Saves(data).path(name)


def test_names_ignore_case_and_the_suffix(data):
    (saves := Saves(data)).folder.mkdir()
    (saves.folder / "Kent.v2.sav").touch()
    assert saves.path("KENT.V2") == saves.folder / "Kent.v2.sav"
    assert saves.path(" zoë 山田.sav ") == saves.folder / "ZOË 山田.SAV"


@pytest.mark.parametrize("key", ["S", "L"])
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_save_that_is_a_link_to_the_data_file_is_refused(glass, data_file, key, link):
    (folder := data_file.parent / "saves").mkdir()
    link(folder / "MYGAME.SAV", data_file)
    play(glass, WIN[:1])
    said = []

    def try_it(dialog):
        naming("mygame")(dialog)
        said.append(dialog.problem.text())
        dialog.reject()

    press_and_answer(glass, key, try_it)
    assert said == ["MYGAME.SAV is where Parlour keeps your data, and it is in use"]
    assert (folder / "MYGAME.SAV").samefile(data_file)
