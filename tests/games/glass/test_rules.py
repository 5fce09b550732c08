"""The rules of Stained Glass, against a second statement of them in sets of primaries."""

from collections import Counter
from itertools import product

import pytest

from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.rules import Status
from parlour.core.shuffle import Shuffler
from parlour.games.glass.rules import RULES
from tests.games.glass.positions import drawn

MIXES = {".": "", "R": "r", "Y": "y", "B": "b", "O": "ry", "G": "yb", "V": "rb", "W": "ryb"}
PRIMARIES = {letter: frozenset(mix) for letter, mix in MIXES.items()}
LETTERS = {primaries: letter for letter, primaries in PRIMARIES.items()}


def jumped(letters):
    """The three cells after a jump, or None if it is not allowed."""
    jumper, middle, landing = (PRIMARIES[letter] for letter in letters)
    if len(jumper) == 1 and len(middle) == 1:
        left = frozenset()
    elif jumper and jumper <= middle:
        left = middle - jumper
    else:
        return None
    if landing != jumper and not landing.isdisjoint(jumper):
        return None
    return "." + LETTERS[left] + LETTERS[landing | jumper]


def test_every_triple_follows_the_rule():
    allowed = 0
    for triple in map("".join, product(MIXES, repeat=3)):
        board, move = drawn(triple, "", "", "", "", "W"), RULES.read_move("a1-c1")
        assert (move in RULES.moves(board)) == (jumped(triple) is not None)
        if jumped(triple) is None:
            with pytest.raises(IllegalMoveError):
                RULES.play(board, move)
        else:
            allowed += 1
            assert RULES.play(board, move).state == drawn(jumped(triple), "", "", "", "", "W")
    assert allowed == 110


@pytest.mark.parametrize("number", range(1, 4))
def test_the_moves_of_a_whole_game_are_those_of_the_rule(number):
    board, shuffler = RULES.deal(number), Shuffler(number)
    while True:
        rows = RULES.write_deal(board).split("/")
        expected = {
            f"{'abcdefghijkl'[x]}{y + 1}-{'abcdefghijkl'[x + 2 * dx]}{y + 2 * dy + 1}"
            for x, y, dx, dy in product(range(12), range(6), (-1, 0, 1), (-1, 0, 1))
            if (dx or dy) and 0 <= x + 2 * dx < 12 and 0 <= y + 2 * dy < 6
            if jumped([rows[y + step * dy][x + step * dx] for step in range(3)])
        }
        assert set(map(str, RULES.moves(board))) == expected
        assert (RULES.outcome(board).status is Status.PLAYING) == bool(expected)
        if not expected:
            break
        board = RULES.play(board, shuffler.choice(RULES.moves(board))).state


@pytest.mark.parametrize(
    ("number", "deal"),
    [
        (1, "RVGOBVVGOBRV/GGVYYGOBVROB/RORGGYBVVGOG/YOGBYGRYOGOY/RRVBVYORBYYB/RYORBBBORYVV"),
        (2, "YVOOOVRGVVOG/BOYBBVORBGBV/YYORYVGYYRGB/GGYVORRRBRVY/BYROYBOOGRVB/OYBVRGGBVGGR"),
        (
            4294967295,
            "GORBGRBOBBYG/YVRYBRYGGOGV/VOORRYVBVGYY/YVBYRRBVVBBO/VOOVVYGRRGBV/YROOYGBRGGOO",
        ),
    ],
)
def test_numbered_deals_never_change(number, deal):
    assert RULES.write_deal(RULES.deal(number)) == deal
    assert RULES.read_deal(deal) == RULES.deal(number)


def test_a_deal_has_twelve_of_six_colours_and_108_panes():
    assert Counter(RULES.write_deal(RULES.deal(7))) == dict.fromkeys("RYBOGV", 12) | {"/": 5}
    assert RULES.outcome(RULES.deal(7)) == (Status.PLAYING, 108)


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("R", (Status.WON, 1)),
        ("O", (Status.LOST, 2)),
        ("R.R", (Status.LOST, 2)),
        ("OG", (Status.LOST, 4)),
        ("RB", (Status.PLAYING, 2)),
    ],
)
def test_a_win_is_one_pane_and_not_one_cell(row, outcome):
    assert RULES.outcome(drawn(row)) == outcome


@pytest.mark.parametrize("move", ["a1-b1", "a1-d1", "a1-c2", "a1-a1"])
def test_a_jump_is_two_cells_in_a_straight_line(move):
    with pytest.raises(IllegalMoveError, match="two cells"):
        RULES.play(drawn("RRRR", "RRRR"), RULES.read_move(move))


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ("/".join(["R" * 12] * 5), "5 rows"),
        ("/".join(["R" * 12] * 5 + ["R" * 11]), "row 6 has 11"),
        ("/".join(["X" * 12] * 6), "not a colour"),
        ("/".join(["." * 12] * 6), "no panes"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(deal, cause):
    with pytest.raises(NotationError, match=cause):
        RULES.read_deal(deal)
