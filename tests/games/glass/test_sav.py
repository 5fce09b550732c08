import pytest

from parlour.core.errors import NotationError
from parlour.games.glass.rules import RULES
from parlour.games.glass.sav import SavedGame, read_sav, write_sav
from parlour.play.files import load, save

EMPTY_ROW = "0" * 12
# Red takes blue and lands on yellow, and the orange that they make jumps over another.
RECORDS = [
    *(" 9", " 2", " 7"),
    *(EMPTY_ROW, EMPTY_ROW, "000000000600", EMPTY_ROW, EMPTY_ROW, "247000000000"),
    "1" + "1121" + "1113" + "1105",
    "2" + "1106" + "2106" + "3100",
]
GAME = SavedGame(
    RULES.read_deal(".........YBR .........O.." + "." * 36 + "VGW........."),
    (RULES.read_move("l1-j1"), RULES.read_move("j1-j3")),
    backups=7,
)


def file_of(records):
    return "".join(record.ljust(13) for record in records).encode()


def test_a_file_worked_out_from_the_format_is_read_and_written():
    assert read_sav(file_of(RECORDS)) == GAME
    assert write_sav(*GAME) == file_of(RECORDS)


@pytest.mark.parametrize("tail", [b"\x1a", b"\r\n", file_of([RECORDS[-1], "rubbish"])])
def test_whatever_follows_the_counted_moves_is_ignored(tail):
    assert read_sav(file_of(RECORDS) + tail) == GAME


def test_a_file_cut_anywhere_names_the_record():
    whole = file_of(RECORDS)
    for length in range(len(whole)):
        with pytest.raises(NotationError, match=f"record {length // 13 + 1}: .*truncated"):
            read_sav(whole[:length] + b"\x1a")


@pytest.mark.parametrize(
    ("number", "text", "message"),
    [
        (1, " 8", "record 1: it counts 8 panes, but the board has 9"),
        (2, " 999999999999", "record 12: .*truncated"),
        (3, "-1", "record 3: .*not a number"),
        (4, "800000000000", "record 4: .*not a row"),
        (10, "1" + "1131" + "1113" + "1105", "record 10: .*not a move"),
        (10, "1" + "1121" + "2113" + "1105", "record 10: l1-j1 does not pass over k2"),
        (10, "1" + "1121" + "1114" + "1105", "record 10: l1-j1: red cannot jump over green"),
        (10, "1" + "1121" + "1113" + "1103", "record 10: l1-j1 does not lead to the saved board"),
        (11, "1" + "1106" + "2106" + "3100", "record 11: .*should be 2, not 1"),
    ],
)
def test_an_inconsistent_file_names_the_record(number, text, message):
    with pytest.raises(NotationError, match=message):
        read_sav(file_of([*RECORDS[: number - 1], text, *RECORDS[number:]]))


@pytest.mark.parametrize(
    ("name", "moves", "backups", "panes"),
    [("KENTBEST", 67, 0, 1), ("JUDYBEST", 67, 0, 1), ("FRESH", 0, 0, 108), ("SHRUNK", 23, 7, 79)],
)
def test_the_1991_files_survive_a_round_trip(reference_data, tmp_path, name, moves, backups, panes):
    original = reference_data / "glass" / f"{name}.SAV"
    record = load(original)
    assert (len(record.moves), record.backups, record.last_state().panes) == (moves, backups, panes)
    save(record, tmp_path / "copy.parlour")
    save(load(tmp_path / "copy.parlour"), tmp_path / "COPY.SAV")
    assert (tmp_path / "COPY.SAV").read_bytes() == original.read_bytes()[: 13 * (9 + moves)]
