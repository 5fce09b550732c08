import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from parlour.catalog import find_game
from parlour.core.errors import ParlourError
from parlour.core.rules import Outcome, Status
from parlour.play.files import load
from parlour.play.record import Record
from parlour.play.record_text import read_record, write_record

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.parlour"
PATIENCE = find_game("patience")
DEAL = PATIENCE.rules.write_deal(PATIENCE.rules.deal(1))
MOVES = "twist 8S-3 twist TD-6 JS-2"
CLEAN = f"Game: patience\nDeal: {DEAL}\nOptions: draw=3 worry-back=yes\n\n{MOVES}\n"

TYPED = {
    "upper case": CLEAN.upper(),
    "lower case": CLEAN.lower(),
    "tens": CLEAN.replace("TD", "10D").replace("TH", "10h"),
    "suit symbols": CLEAN.replace("S ", "♠ ").replace("D-", "♦\ufe0f-"),
    "commas": CLEAN.replace(" ", ", ").replace(":,", ":"),
    "spaces": CLEAN.replace(" ", " \t\u00a0").replace(":", " :").replace("\n", " \n  "),
    "spaced signs": CLEAN.replace("S-", "S - ").replace("=", " = "),
    "wrapped deal": CLEAN.replace(DEAL, textwrap.fill(DEAL, 30)),
    "deal below its key": CLEAN.replace(DEAL, "\n" + DEAL),
    "comment in a deal": CLEAN.replace(" 4D ", " # so far\n# the rest: below\n4D "),
    "move numbers": CLEAN.replace(MOVES, "1. twist 2.8S-3\n3) twist 4. TD-6\n\n12. JS-2"),
    "comments": "# Game: chess\n" + CLEAN.replace("yes\n", "yes # why not\n") + "# 9C-F\n",
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "no blank line": CLEAN.replace("\n\n", "\n"),
    "title": "Game of the year: my best\n=====\n\n" + CLEAN,
    "line ends": CLEAN.replace("\n", "\r\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "byte order mark": "\ufeff" + CLEAN,
    "dashes": CLEAN.replace("-", "–"),
    "terminal colours": CLEAN.replace("Options", "\x1b[1;32mOptions\x1b[0m"),
    "alias": CLEAN.replace("patience", "Klondike"),
    "code fence": f"```\n{CLEAN}```\n",
    "header last": CLEAN.replace("Game: patience\n", "") + "Game: patience\n",
}


def read(text):
    return read_record(text, "my.parlour")


def test_a_format_1_record_opens_and_is_written_back_the_same():
    record = load(FIXTURE)
    assert (record.game, record.number, record.backups, len(record.moves)) == (PATIENCE, 1, 2, 40)
    assert record.options == {"draw": "3", "worry-back": "yes"}
    assert record.headers == {"Player": "Zoë 山田 #1", "Date": "1991-06-01", "Event": "Club night"}
    assert record.outcome_at(record.last_state()) == Outcome(Status.LOST, 0)
    assert write_record(record) == FIXTURE.read_text(encoding="utf-8")


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_every_typed_form_reads_the_same(text):
    assert text != CLEAN
    assert read(text) == read(CLEAN)
    assert " ".join(map(str, read(text).moves)) == MOVES


def test_a_board_may_wrap_and_a_discard_may_be_spaced():
    glass = Record.numbered(find_game("glass"), 1)
    rows = glass.game.rules.write_deal(glass.deal).split("/")
    for joint in ("/\n", "\n", " / "):
        assert read(f"Game: glass\nDeal: {joint.join(rows)}").deal == glass.deal
    assert str(read("Game: 10's\nDeal: 3\n4h + 6h").moves[0]) == "6H+4H"


@pytest.mark.parametrize(("number", "trusted"), [("1", 1), ("2", None), ("one", None)])
def test_a_number_is_trusted_only_if_it_matches_the_deal(number, trusted):
    assert read(f"Number: {number}\n{CLEAN}").number == trusted


def test_unknown_headers_survive():
    record = read("Game: poker\nDeal: 1\nX-Site: a:b\nNote: one\nnote:\nNote: two\n\nc3")
    assert record.headers == {"X-Site": "a:b", "Note": "one\ntwo", "note": ""}
    assert read(write_record(record)) == record


def test_a_name_cannot_add_a_header():
    record = replace(read(CLEAN), headers={"Player": "x\0\nResult: resigned"})
    assert not read(write_record(record)).resigned


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \r\n", "my.parlour: there is no Game header"),
        ("Deal: 1", "my.parlour: there is no Game header"),
        (f"Deal: {DEAL}", "my.parlour: there is no Game header"),
        ("Game: poker", "my.parlour: there is no Deal header"),
        ("Game: poker\nDeal: #5", "line 2: the Deal header is empty"),
        ("Title\nGame: chess\nDeal: 1", "line 2: unknown game 'chess'"),
        ("Game: poker\nDeal: 0", "line 2: '0' is not a deal number"),
        (CLEAN.replace("QD", "QS"), "line 2: duplicate card: QS"),
        (CLEAN.replace("draw=3", "draw"), "line 3: 'draw' is not an option"),
        (CLEAN.replace("draw=3", "draw=2"), "line 3: option draw cannot be '2'"),
        (CLEAN + "\nfoo", "line 7, move 6: 'FOO' is not a move"),
        (CLEAN + "KD-F", r"line 6, move 6 \(KD-F\): K♦ is not free to move"),
        ("Game: poker\nDeal: 1\n\nc3: a good start", "line 4: 'c3' is no header"),
        (CLEAN + CLEAN, "line 6: a second Game header"),
        (CLEAN + "Result: resgined", "line 6: 'resgined' is not a result"),
        (CLEAN + "Backups: -1", "line 6: '-1' is not a whole number"),
        ("Format: 2\nGame: chess\nGame: go", "line 1: format 2 is later"),
        ("Game: poker\n\n" + "x " * 20_001, "too many moves.* 20,000"),
        (CLEAN + " " * 1_000_000, "too large.* 1 MB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_refusal_names_the_place_and_the_cause(text, message):
    with pytest.raises(ParlourError, match=message) as refusal:
        read(text)
    assert str(refusal.value).startswith("my.parlour")


@pytest.mark.parametrize(
    ("last", "refusal"), [("e5", None), ("d5", "move 25"), ("a1", "move 25"), ("e5 e5", "move 25")]
)
def test_the_poker_card_that_places_itself_may_be_written_down(last, refusal):
    cells = [column + row for row in "12345" for column in "abcde"]
    text = f"Game: poker\nDeal: 2\n\n{' '.join(cells[:24])} "
    if refusal:
        with pytest.raises(ParlourError, match=f"{refusal}.*the game is over"):
            read(text + last)
    else:
        assert read(text + last) == read(text)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"moves": ("twist",) * 20_001}, "too many"), ({"headers": {"Note": "é" * 500_000}}, "1 MB")],
)
def test_what_could_not_be_read_is_not_written(change, cause):
    with pytest.raises(ParlourError, match=cause):
        write_record(replace(read(CLEAN), **change))


def test_the_longest_record_is_read():
    moves = "twist 8S-3 twist TD-6 JS-2 twist " + "2H-5 2H-7 " * 9997
    record = read(CLEAN.replace(MOVES, moves))
    assert len(record.moves) == 20_000
    assert write_record(record).split()[-20_000:] == moves.split()


@pytest.mark.parametrize(
    "moves", ["Moves: c3 d4 a1", "MOVES: 1. c3 2. d4\n3. a1", "moves: c3\nmoves: d4 a1"]
)
def test_moves_after_a_label_are_played(moves):
    record = read_record(f"Game: poker\nDeal: 1\n{moves}", "text")
    assert (list(map(str, record.moves)), record.headers) == (["c3", "d4", "a1"], {})


def test_a_count_of_moves_stays_a_header():
    record = read_record("Game: poker\nDeal: 1\nMoves: 1\n\nc3", "text")
    assert (len(record.moves), record.headers) == (1, {"Moves": "1"})


@pytest.mark.parametrize("game", ["patience", "poker"])
@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("Draw", "3"),
        ("Option", "easy"),
        ("Option", "draw=1"),
        ("Moves", "twist"),
        ("Moves", "c3 d4"),
    ],
)
def test_a_saved_header_is_not_taken_for_a_move_or_an_option(game, key, value):
    move = {"patience": "twist", "poker": "a1"}[game]
    record = replace(read(f"Game: {game}\nDeal: 1\n\n{move}"), headers={key: value})
    for before in ("", "\n", "```\n"):
        again = read(before + write_record(record))
        assert (again.options, again.moves) == (record.options, record.moves)
        assert again.headers == {key: value}


@pytest.mark.parametrize(
    "text",
    [
        "Game: patience\nDeal: 1\nDraw: 1",
        "Game: patience\nDeal: 1\n\ndraw: see the stock",
        "Format: 1\nGame: patience\nDeal: 1\n\ndraw: see the stock",
    ],
)
def test_a_typed_draw_with_a_colon_is_not_dropped_unseen(text):
    with pytest.raises(ParlourError, match="is no header"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Format: 1\nGame: poker\nDeal: 1\nMoves: c3 d4\n\n",
        "Format: 1\nGame: poker\nDeal: 1\nMoves: c3\n# then\nd4\n\n",
        "Format: 1\nGame: poker\nDeal: 1\n\nMoves: c3\n\nd4",
        "Game: poker\nDeal: 1\nMoves: c3\n\nd4",
    ],
)
def test_labelled_moves_are_played_wherever_parlour_would_not_have_saved_them(text):
    assert list(map(str, read(text).moves)) == ["c3", "d4"]


def test_an_option_header_that_sets_nothing_is_kept_as_text():
    assert read("Game: patience\nDeal: 1\nOption: easy").headers == {"Option": "easy"}


def test_one_option_may_be_headed_in_the_singular():
    assert read_record("Option: draw=1\nGame: patience\nDeal: 1", "text").options["draw"] == "1"
