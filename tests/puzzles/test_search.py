"""The search agrees with trying every line through the rules."""

import pytest

from parlour.catalog import PATIENCE, find_game
from parlour.core.rules import after
from parlour.goals.goal import NEVER
from parlour.goals.search import Search, TooHardError
from parlour.puzzles.books import book


def first_moves_that_reach(goal, state, moves):
    """Makes every free move and every other by the rules alone, with no pruning."""
    found, frontier = set(), [state]
    for before in frontier:
        for move in goal.rules.moves(before):
            later = goal.rules.play(before, move).state
            if goal.is_free(before, move):
                if later not in frontier and not goal.is_pointless(before, move):
                    frontier.append(later)
            elif goal.is_reached(before, move, later) or (
                moves > 1 and first_moves_that_reach(goal, later, moves - 1)
            ):
                found.add(move)
    return found


@pytest.mark.parametrize("count", [2, pytest.param(4, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["patience", "thirteens", "fourteens", "fifteens", "seventeens"])
def test_par_and_answers_are_those_of_brute_force(name, count):
    game = find_game(name)
    short = [each for each in book(game) if each.par == (2 if game is PATIENCE else 3)][:count]
    assert short
    for puzzle in short:
        goal = puzzle.goal
        assert first_moves_that_reach(goal, goal.start, puzzle.par) == set(puzzle.answers)
        assert not first_moves_that_reach(goal, goal.start, puzzle.par - 1)


def test_an_advance_of_patience_leads_where_its_moves_do():
    for puzzle in book(PATIENCE)[::10]:
        goal = puzzle.goal
        for advance in goal.advances(goal.start):
            assert after(goal.rules, goal.start, advance.moves) == advance.state


def test_a_spent_search_says_so_and_can_go_on():
    puzzle = next(each for each in book(find_game("fourteens")) if each.par is None)
    search = Search(puzzle.goal, 1)
    with pytest.raises(TooHardError):
        search.line(puzzle.goal.start, NEVER)
    search.work = 10**6
    assert puzzle.is_solved_by(search.line(puzzle.goal.start, NEVER))
