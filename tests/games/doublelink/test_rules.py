from collections import Counter

import pytest

from parlour.core.errors import IllegalMoveError
from parlour.core.notation import Cell
from parlour.core.rules import Status
from parlour.games.doublelink.field import HEIGHT, WIDTH, Block, Colour, Form, partner
from parlour.games.doublelink.levels import level_field, nth_piece
from parlour.games.doublelink.rules import RULES, aftermath
from tests.games.doublelink.pictures import drawn, eager_game, opening, played, position

# The manual's picture, with red for its #, yellow for % and blue for *.
DOUBLE = """
    . y .
    . y .
    r y b
    r r b b
    r b y y . . . B
"""


def test_the_manuals_double():
    state = position(DOUBLE, "ry")
    result = aftermath(state, RULES.read_move("a11-b11"))
    assert [[" ".join(map(str, line)) for line in step.lines] for step in result.chain] == [
        ["b11 b12 b13 b14"],
        ["a13 a14 a15 a16"],
    ]
    assert result.chain[0].falls[0][Cell(0, 10)] == Block(Colour.RED, Form.SINGLE)
    assert result.field == drawn(
        """
        . . b
        . r b b
        . b y y . . . B
        """
    )
    assert played(state, "a11-b11").score == 1 * 40 + 2 * 40


def test_a_doublelink_falls_whole_and_hangs_by_either_link():
    state = position(
        """
        y-b . . y-b
        r R . . r Y
        B . Y . B .
        """,
        "rr",
    )
    assert played(state, "c15-d15").field == drawn(
        """
        . . . . y-b
        y-b . . . Y
        B . Y . B .
        """
    )


def test_lines_that_cross_vanish_together():
    state = position(
        """
        . r R r
        R Y B Y
        R B Y B
        """,
        "rr",
    )
    assert played(state, "a14-a13").field == drawn(". Y B Y\n. B Y B")
    assert played(state, "a14-a13").score == (40 + 100) + (40 + 200)


def colour_at(field, column, row):
    return block.colour if (block := field.get((column, row))) else None


def has_line_of_four(field):
    return any(
        all(colour_at(field, column + across * n, row + down * n) is block.colour for n in range(4))
        for (column, row), block in field.items()
        for across, down in ((1, 0), (0, 1))
    )


def is_supported(field, cell):
    piece = {cell, partner(cell, field[cell])} - {None}
    under = {Cell(column, row + 1) for column, row in piece} - piece
    return any(below.row == HEIGHT or below in field for below in under)


def meanies(field):
    return {(cell, block) for cell, block in field.items() if block.form is Form.MEANY}


@pytest.mark.parametrize("games", [20, pytest.param(400, marks=pytest.mark.slow)])
def test_every_cascade_leaves_a_field_at_rest(games):
    chains = Counter()
    for number in range(1, games + 1):
        for state, move in eager_game(number, level=number % 21):
            if min(cell.row for cell in move) < 0:
                break
            result = aftermath(state, move)
            field = result.field
            chains[min(len(result.chain), 2)] += 1
            vanished = [{*sum(step.lines, ())} for step in result.chain]
            assert not has_line_of_four(field)
            assert len(field) == len(state.field) + 2 - sum(map(len, vanished))
            assert meanies(field) == {
                (cell, block)
                for cell, block in meanies(state.field)
                if not any(cell in cells for cells in vanished)
            }
            for cell, block in field.items():
                assert block.form is Form.MEANY or is_supported(field, cell)
                if other := partner(cell, block):
                    assert partner(other, field[other]) == cell
    assert chains[1] > 100
    assert chains[2] > 5


@pytest.mark.parametrize("level", range(31))
def test_a_level_has_the_right_meanies_in_the_right_rows_and_apart(level):
    count = min(3 * (level + 1), 84)
    rows = 13 if count > 76 else 12 if count > 68 else 11 if count > 60 else 10
    for number in (1, 2, 2**32 - 1):
        field = level_field(number, level)
        assert Counter(field.values()) == {Block(each, Form.MEANY): count // 3 for each in Colour}
        for (column, row), block in field.items():
            assert 0 <= column < WIDTH
            assert HEIGHT - rows <= row < HEIGHT
            assert block not in (field.get((column + 2, row)), field.get((column, row + 2)))
        if count > 45:
            assert min(cell.row for cell in field) == HEIGHT - rows


def test_levels_and_pieces_are_pinned():
    assert level_field(1, 3) == drawn(
        """
        . . . . . . . .
        . . . . . . . .
        . B . Y . . . .
        . R . . . . . .
        B . . . Y . B .
        R . . . . . . .
        . . . Y . . . .
        . . . . Y . . .
        . . . R R . . .
        . . . B . . . .
        """
    )
    pieces = (nth_piece(1, index) for index in range(12))
    assert " ".join(first.name[0] + second.name[0] for first, second in pieces) == (
        "RR YR YR RR RB BY BR BB BB BB BR YB"
    )


def test_all_nine_pieces_come_about_equally_often():
    counts = Counter(nth_piece(7, index) for index in range(9000))
    assert len(counts) == 9
    assert all(900 < count < 1100 for count in counts.values())


POCKET = """
    R Y B . . Y
    . . Y . . B
    . . B . . . . R
"""


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a16-b16", "no steps, turns and falls"),
        ("d10-e10", "nothing would stop"),
        ("c16-d16", "c16 is taken"),
        ("d16-f16", "side by side"),
    ],
)
def test_a_placement_that_keys_cannot_reach_is_refused(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        played(position(POCKET, "ry"), move)


def test_a_piece_may_slide_under_an_overhang():
    assert played(position(POCKET, "ry"), "f16-g16").field[Cell(5, 15)].colour is Colour.RED


@pytest.mark.parametrize(
    ("speed", "next_piece", "score"),
    [(0, "rr", 250), (3, "rr", 325), (0, None, 312), (9, None, 593)],
)
def test_points_for_a_line_of_five_with_two_meanies(speed, next_piece, score):
    state = position("R R . . r . . B", "rr", next_piece, speed=speed)
    assert played(state, "c16-d16").score == score


def test_the_last_meany_brings_a_bonus_and_the_next_level():
    state = played(position("R r r . . y b", "ry"), "d16-e16")
    assert state.score == (40 + 100) + 50 * (20 - 3)
    assert (state.level, state.field) == (1, level_field(1, 1))
    assert RULES.outcome(state).status is Status.PLAYING
    assert RULES.trial_outcome(state).status is Status.WON


def test_twenty_links_left_earn_no_bonus():
    clutter = ". . . . . y b y\n. . . . . b y b\n" * 4
    assert played(position(clutter + "R r . . . y b y", "rr"), "c16-d16").score == 140


@pytest.mark.parametrize(("move", "lost"), [("a0-a1", True), ("e1-f1", True), ("a1-b1", False)])
def test_the_game_ends_above_the_top_or_when_the_entry_is_taken(move, lost):
    state = position("R . . . . B\n" + ".\n" * 14, "ry")
    assert (RULES.outcome(played(state, move)).status is Status.LOST) == lost


def test_a_view_has_no_deal_number_and_no_hidden_next_piece():
    seen = RULES.hide(opening(5, show_next="no"))
    assert (seen.number, seen.next_piece) == (None, None)
