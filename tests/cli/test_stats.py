import csv
import io
from contextlib import closing

import pytest

from parlour.store.datafile import DataFile
from tests.store.playing import attempts, losing, play_out, winning


def seat(path, name):
    with closing(DataFile.open(path)) as data:
        profile = data.profile(data.add_player(name))
        play_out(attempts(profile).begin(losing()))
        play_out(attempts(profile).begin(winning()))
        play_out(attempts(profile).demonstrate(winning(1)))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Zoë 山田", "Zoë 山田"),
        ('<b>x</b>, "Y"', '<b>x</b>, "Y"'),
        ("=1+1", "'=1+1"),
        ("@home", "'@home"),
        ("007", "'007"),
        ("2nd Fiddle", "2nd Fiddle"),
    ],
)
def test_csv_keeps_names_intact_and_as_text(name, cell, parlour, data_file):
    seat(data_file, name)
    out = parlour("stats --csv").out
    assert out.startswith("\ufeff")
    rows = {(row["game"], row["kind"]): row for row in csv.DictReader(io.StringIO(out[1:]))}
    assert {row["player"] for row in rows.values()} == {cell}
    own = rows["tens", "unaided"]
    assert (own["played"], own["won"], own["percentage"]) == ("2", "1", "50.0")
    assert (len(rows), rows["tens", "demo"]["won"]) == (36, "1")


def test_the_table_names_the_player_and_the_kind(parlour, data_file):
    seat(data_file, "[b]:smile:")
    title, _headings, unaided, demo, _note = parlour("stats").out.splitlines()
    assert title.endswith("[b]:smile:")
    assert unaided.split()[:5] == ["10’s", "unaided", "2", "1", "50.0"]
    assert demo.split()[1] == "demo"


def test_choosing_a_player_does_not_seat_them(parlour, data_file):
    seat(data_file, "Ann")
    seat(data_file, "Bo")
    assert parlour("stats --json --player ann").rows[0]["player"] == "Ann"
    assert parlour("stats --json").rows[0]["player"] == "Bo"
    status, _out, err = parlour("stats --player Cy")
    assert status == 2
    assert "'Cy'" in err
    assert "Bo, Ann" in err


def test_it_makes_no_file(parlour, data_file):
    assert parlour("stats").out == "No games have been played yet.\n"
    assert parlour("stats --data", data_file).status == 2
    assert not data_file.exists()
