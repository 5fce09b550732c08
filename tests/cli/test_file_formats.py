"""The commands read the examples of docs/files.md. tests/play has the readers' own tests."""

from pathlib import Path

import pytest

LAYOUTS = sorted((Path(__file__).parents[1] / "fixtures" / "layouts").iterdir())
RECORD = """\
Format: 1
Game: patience
Deal: 1
Options: draw=3 worry-back=yes

twist 8S-3 twist TD-6 JS-2
"""


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "game.parlour").write_text(text, encoding="utf-8")
        return path

    return write


def test_a_record_reads_the_same_however_it_is_typed(parlour, file):
    [row] = parlour("replay --json", file(RECORD)).rows
    assert row["options"] == {"draw": "3", "worry-back": "yes"}
    assert row["moves"] == ["twist", "8S-3", "twist", "TD-6", "JS-2"]
    typed = "My game\r\ngame : Klondike\r\ndeal: 1\r\noptions: worry-back = yes\r\n\r\n"
    typed += "1. twist, 2. 8♠ – 3 # good\r\ntwist; 10d-6 js-2"
    assert parlour("replay --json", file(typed)).rows == [row]


def test_convert_replaces_its_target_and_keeps_the_headers(parlour, file, tmp_path):
    headers = ["Player: Ann #1", "Date: 1991-05-01", "Club: Tuesday", "Result: resigned"]
    (target := tmp_path / "copy.parlour").write_text("to be replaced")
    source = file(RECORD.replace("Deal: 1", "\n".join(["Deal: 1", *headers])))
    assert parlour("convert", source, target) == (0, "", "")
    deal = parlour("deal patience 1").out.strip()
    assert {*headers, "Number: 1", f"Deal: {deal}"} <= set(target.read_text().splitlines())
    assert parlour("replay --json", target).rows[0]["status"] == "lost"


def test_convert_never_replaces_a_data_file(parlour, file, tmp_path):
    stored = (Path(__file__).parents[1] / "fixtures" / "format-2.sqlite").read_bytes()
    (target := tmp_path / "parlour.sqlite").write_bytes(stored)
    status, _out, error = parlour("convert", file(RECORD), target)
    assert (status, "a data file or a backup" in error) == (2, True)
    assert target.read_bytes() == stored


def test_a_file_of_deals_may_have_a_title_numbers_and_comments(parlour, file):
    path = file("Club night\n1. 4711   # the one that nobody won\n2. 90210\n")
    deals = [parlour("deal tens", number).out.strip() for number in ("4711", "90210")]
    for command in ("solve tens", "autoplay tens --player random"):
        assert [row["deal"] for row in parlour(command, "--json --from", path).rows] == deals


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_another_programs_deal_serves_as_a_record_or_a_file_of_deals(parlour, path):
    deal = parlour("deal patience 1").out.strip()
    for command in ("replay", "autoplay patience --player random --option draw=1 --from"):
        assert [row["deal"] for row in parlour("--json", command, path).rows] == [deal]


@pytest.mark.parametrize("command", ["replay", "hint", "review", "open", ""])
def test_a_failure_names_the_file_the_line_the_move_and_the_cause(parlour, file, command):
    path = file("Game: poker\nDeal: 1\n\nc3 c3\n")
    line = f"parlour: {path}, line 4, move 2 (c3): c3 already holds Q♠\n"
    assert parlour(command, path) == (2, "", line)


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("replay FILE", "Format: 2\nGame: poker\nDeal: 1\n", "format 2 is later"),
        ("replay FILE", "Game: poker\n", "Deal"),
        ("solve tens --from FILE", "1\nAS KD\n", "line 2"),
        ("convert FILE out.sav", RECORD, "can only hold Stained Glass"),
        ("convert FILE absent/out.parlour", RECORD, "cannot be written"),
        ("stats --data FILE", RECORD, "not a Parlour data file"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_2(parlour, file, monkeypatch, command, text, cause):
    path = file(text)
    monkeypatch.chdir(path.parent)
    status, out, err = parlour(command.replace("FILE", path.name))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert list(path.parent.iterdir()) == [path]
