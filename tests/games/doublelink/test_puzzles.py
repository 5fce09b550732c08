from dataclasses import replace

import pytest

from parlour.catalog import DOUBLELINK
from parlour.core.rules import after, settle_options
from parlour.core.scene import Size
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation
from parlour.games.doublelink.bitfield import bitfield_of, could_clear, landings, likely_clearings
from parlour.games.doublelink.field import Form
from parlour.games.doublelink.goals import Chain
from parlour.games.doublelink.ordinary import ordinary_move
from parlour.games.doublelink.rules import RULES, aftermath, pieces_to_come
from parlour.puzzles.books import book
from tests.games.doublelink.positions import position


def of_kind(kind):
    return [each for each in book(DOUBLELINK) if each.goal.kind == kind]


def assert_agrees_with_the_rules(state):
    inside = [move for move in RULES.moves(state) if min(cell.row for cell in move) >= 0]
    results = {move: aftermath(state, move) for move in inside}
    expected = {(move, bitfield_of(each.field), len(each.chain)) for move, each in results.items()}
    field = bitfield_of(state.field)
    assert set(landings(field, state.piece)) == expected
    assert {each for each in expected if each[-1]} <= set(likely_clearings(field, state.piece))


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_bitfield_agrees_with_the_rules_in_untidy_games(seed):
    state, shuffler = RULES.start(seed, settle_options(RULES, {"level": "5"})), Shuffler(seed)
    while state.placed < 30 and (moves := RULES.moves(state)):
        assert_agrees_with_the_rules(state)
        move = ordinary_move(RULES.view(state, ())) if state.placed % 4 else shuffler.choice(moves)
        state = RULES.play(state, move).state


def test_the_bitfield_agrees_with_the_rules_on_chains():
    for puzzle in of_kind("chain")[::4]:
        assert_agrees_with_the_rules(after(RULES, puzzle.goal.start, puzzle.solution[:-1]))


def test_a_link_that_falls_into_a_row_counts_towards_clearing_its_meany():
    state = position("...r.... ...b.... ...b.... Rrrb....", "bb")
    assert could_clear(bitfield_of(state.field), [state.piece])
    assert not could_clear(bitfield_of(position("Rrr.....").field), [state.piece])


def test_one_lazy_player_stacks_a_meany_s_colour_on_it_and_keeps_other_colours_off():
    stack = DOUBLELINK.puzzling.habits["stack on a Meany"]
    [move] = stack(None, position("..Y...R.", "yy"))
    assert {str(cell) for cell in move} == {"c14", "c15"}
    [move] = stack(None, position("..Y...R.", "bb"))
    assert not {cell.column for cell in move} & {2, 6}


def test_two_lines_at_once_are_no_double():
    state = replace(position("rb...... rb...... RB.....Y", "rb"), number=1)
    move = RULES.read_move("a13-b13")
    assert [len(step.lines) for step in aftermath(state, move).chain] == [2]
    assert not Chain(RULES, state, ("2",)).is_reached(state, move, RULES.play(state, move).state)


def test_every_chain_has_its_steps_and_the_book_has_each_length():
    for puzzle in of_kind("chain"):
        state = after(RULES, puzzle.goal.start, puzzle.solution[:-1])
        assert len(aftermath(state, puzzle.solution[-1]).chain) >= puzzle.goal.steps, puzzle.id
    assert {each.goal.steps for each in of_kind("chain")} == {2, 3, 4}


def test_the_table_shows_every_piece_of_a_puzzle_and_not_the_next_level():
    puzzle = next(each for each in of_kind("meanies") if each.par == 3)
    table, start = DOUBLELINK.table(), puzzle.goal.start
    table.set_for_puzzle(shows_face_down=puzzle.goal.shows_face_down)

    def looks(state):
        return {
            each.key: each.look for each in table.scene(state, Size(900, 600), Presentation()).items
        }

    keys = ("piece:0", "piece:1", "next:first", "next:second", "third:first", "third:second")
    colours = [colour for piece in pieces_to_come(start) for colour in piece]
    assert [looks(start)[key].colour for key in keys] == colours
    end = after(RULES, start, puzzle.solution)
    assert any(block.form is Form.MEANY for block in end.field.values())
    assert table.summary(end) == ["0 Meanies left"]


def test_show_why_plays_a_puzzles_third_piece():
    for puzzle in of_kind("meanies")[::10]:
        state = puzzle.goal.known(puzzle.goal.start)
        for move in puzzle.explanation.better.line:
            state = RULES.foresee(state, move)
        assert not any(block.form is Form.MEANY for block in state.field.values()), puzzle.id
