"""A mistake's puzzle asks for the real choice."""

import pytest

from parlour.analysis.engines import Engines
from parlour.catalog import PATIENCE
from parlour.games.patience.state import TWIST
from parlour.play.record import Record
from parlour.puzzles.mistakes import from_mistake, restate
from parlour.puzzles.puzzle import read_puzzle, read_stored
from tests.puzzles.slips import ENDING, SOLVED_BY_A_DRAW


@pytest.fixture(scope="module")
def engines():
    return Engines(PATIENCE)


@pytest.mark.parametrize("stored", SOLVED_BY_A_DRAW, ids=["first", "second"])
def test_where_drawing_is_best_the_card_to_draw_on_to_must_be_found(engines, stored):
    old = read_puzzle(PATIENCE, stored)
    assert old.has_free_answer
    puzzle = restate(old, engines)
    assert (puzzle.record, puzzle.tempting) == (old.record, old.tempting)
    assert not puzzle.has_free_answer
    assert puzzle.solution[0] == TWIST != puzzle.solution[-1]
    assert not any(puzzle.is_solved_by((TWIST,) * count) for count in range(1, 12))
    assert puzzle.explanation.reason
    assert read_stored(PATIENCE.id, puzzle.as_json()).is_solved_by(puzzle.solution)


def test_a_good_move_makes_no_puzzle():
    game = ENDING.record.game
    assert from_mistake(ENDING.record, ENDING.answers[0], Engines(game)) is None
    puzzle = from_mistake(ENDING.record, ENDING.tempting[0], Engines(game))
    assert set(puzzle.answers) == set(ENDING.answers)


@pytest.mark.parametrize("deals", [2, pytest.param(8, marks=pytest.mark.slow)])
def test_the_stock_is_shown_first_where_looking_at_it_is_as_good_as_any_move(engines, deals):
    stored = (
        f'{{"deal":{number},"goal":"best-move","lines":["twist"],"values":{{{values}}}}}'
        for number in range(1, deals + 1)
        for moves in [PATIENCE.rules.moves(Record.numbered(PATIENCE, number).opening())]
        for values in [",".join(f'"{move}":0.5' for move in moves)]
    )
    puzzles = [restate(read_puzzle(PATIENCE, each), engines) for each in stored]
    for puzzle in puzzles:
        puzzle.check()
        assert puzzle.goal.start.unseen == 0 or TWIST not in puzzle.goal.accepted
        notes = read_stored(PATIENCE.id, puzzle.as_json()).notes
        assert any("drawn for you" in note for note in notes) == bool(puzzle.record.moves)
    assert any(each.record.moves == (TWIST,) * 8 for each in puzzles)
