"""Values and facts in DoubleLink."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest

from parlour.core.facts import contrast
from parlour.core.notation import Cell
from parlour.core.scene import Size
from parlour.core.table import Presentation
from parlour.games.doublelink import facts
from parlour.games.doublelink.coach.network import TOP_OUT
from parlour.games.doublelink.field import HEIGHT, WIDTH, Colour, Form, count_meanies
from parlour.games.doublelink.rules import RULES, aftermath
from parlour.games.doublelink.table import DoubleLinkTable
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from tests.games.doublelink.pictures import eager_game, opening, played, position
from tests.games.doublelink.test_coach import ADVISER, advice, coached, lines_through


def odds_of(state, effort=Effort.QUICK):
    return ADVISER.appraise(RULES.view(state), effort, Budget())


@pytest.mark.parametrize("effort", Effort)
@pytest.mark.parametrize(("speed", "show_next"), [(0, "yes"), (9, "yes"), (9, "no")])
def test_every_placement_is_valued_with_the_advised_one_first(effort, speed, show_next):
    state = opening(4, 20, speed, show_next)
    odds = odds_of(state, effort)
    values = [each.value for each in odds.moves.values()]
    assert sorted(odds.moves) == sorted(RULES.moves(state))
    assert next(iter(odds.moves)) == advice(state, effort).move
    assert values == sorted(values)
    assert odds.position.value == values[0]
    assert odds_of(replace(state, number=99), effort) == odds


@pytest.mark.parametrize("effort", Effort)
def test_a_value_counts_the_placements_own_piece(effort):
    assert odds_of(position("r\nR", "rr"), effort).position.value == 1
    assert odds_of(position("r\nR", "yb", "rr"), effort).position.value == pytest.approx(2, abs=0.1)


def test_a_top_out_has_its_price():
    state = position(". . . R\n" + ".\n" * 14, "yb")
    assert odds_of(state).moves[RULES.read_move("d1-e1")].value == TOP_OUT
    over = odds_of(played(state, "d1-e1"))
    assert (over.position.value, over.moves, over.is_dead) == (TOP_OUT, {}, True)


def test_values_foretell_the_pieces_that_a_level_takes():
    games = [
        [state for state, _hint in coached(opening(n, 6))] for n in range(2_100_001, 2_100_013)
    ]
    foretold = sum(odds_of(game[0]).position.value for game in games)
    assert foretold == pytest.approx(sum(map(len, games)), rel=0.2)


def changes_over(field, meany):
    cells = [Cell(meany.column, row) for row in range(meany.row + 1)]
    colours = [field[cell].colour for cell in cells if cell in field]
    return sum(upper is not lower for upper, lower in pairwise(colours))


def is_true(fact, state, move):
    if fact.motif is facts.TOPPED_OUT:
        return not RULES.moves(RULES.play(state, move).state)
    result, before = aftermath(state, move), state.field
    field, cell = result.field, re.search(r"\b[a-h]\d+", fact.words)
    cell = cell and Cell.read(cell[0], range(WIDTH), range(HEIGHT))
    colours = [Colour[name.upper()] for name in re.findall(r"\b(red|yellow|blue)\b", fact.words)]
    length = 2 + ("three" in fact.words)
    over = cell and Cell(cell.column, cell.row - 1)

    def is_lined_up():
        return any({*line} & {*move} for line in lines_through(field, cell, length))

    def has_room(each, rows):
        return all((cell.column, row) not in each for row in range(rows))

    return {
        facts.ENTRY_CROWDED: lambda: (
            cell in field and has_room(field, cell.row) and has_room(before, cell.row + 1)
        ),
        facts.MEANY_BURIED: lambda: (
            changes_over(before, cell) == 0 < changes_over(field, cell)
            and field[cell] == (colours[0], Form.MEANY)
        ),
        facts.BURIED_DEEPER: lambda: 0 < changes_over(before, cell) < changes_over(field, cell),
        facts.LINE_CAPPED: lambda: (
            [field[cell].colour, field[over].colour] == colours
            and over in move
            and any(lines_through(field, cell, length))
        ),
        facts.COLOURS_MIXED: lambda: (
            [field[over].colour, field[cell].colour] == colours and over in move
        ),
        facts.LEVEL_CLEARED: lambda: RULES.play(state, move).state.levels_cleared,
        facts.CHAIN: lambda: fact.words.endswith(f" {len(result.chain)}") and len(result.chain) > 1,
        facts.MEANY_CLEARED: lambda: before[cell] == (colours[0], Form.MEANY) != field.get(cell),
        facts.LINE_CLEARED: lambda: result.chain and count_meanies(field) == count_meanies(before),
        facts.MEANY_LINED_UP: lambda: is_lined_up() and field[cell].form is Form.MEANY,
        facts.LINKS_LINED_UP: lambda: is_lined_up() and field[cell].form is not Form.MEANY,
    }[fact.motif]()


def test_facts_are_true_and_light_cells_of_the_table():
    keys = {
        item.key
        for item in DoubleLinkTable().scene(opening(1), Size(800, 600), Presentation()).items
    }
    states = [state for number in (1, 2) for state, _move in eager_game(number, 9 * number)]
    states += [state for state, _hint in coached(opening(1, 4))]
    met = set()
    for state in states:
        for move in {*RULES.moves(state)[::4], advice(state).move}:
            for fact in facts.facts_of(state, move):
                assert is_true(fact, state, move), (fact, move, RULES.picture(state))
                assert {*fact.lit} <= keys
                met.add(fact.motif)
    assert met == {*facts.MOTIFS}


@pytest.mark.parametrize(
    ("picture", "piece", "better", "worse", "why"),
    [
        ("R . . B", "bb", "d14-d15", "a14-a15", "buries the red Meany at a16 under blue"),
        ("r\nR . . . . . . Y", "rr", "a13-a14", "d16-e16", "clears the red Meany at a16"),
        (
            ". . . Y\n" + ".\n" * 10 + "R",
            "yy",
            "h15-h16",
            "d3-d4",
            "crowds the entry, leaving 2 free rows above d3",
        ),
    ],
)
def test_a_reason_sets_two_placements_apart(picture, piece, better, worse, why):
    state = position(picture, piece)
    both = (facts.facts_of(state, RULES.read_move(move)) for move in (better, worse))
    assert contrast(*both).words == why
