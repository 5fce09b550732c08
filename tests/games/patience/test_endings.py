"""An ending is a puzzle in which no card is face down, and the ordinary player still loses."""

from parlour.catalog import PATIENCE
from parlour.core.rules import Status, after
from parlour.games.patience.puzzling import _endings
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import BearOff
from parlour.goals.search import Search
from parlour.play.record import Record
from parlour.puzzles.making import prove
from parlour.puzzles.trials import ordinary_habit, play_by


def test_the_solution_of_an_ending_wins_the_game():
    lead = next(_endings(RULES.deal(196)))
    record = Record(PATIENCE, lead.deal, lead.options, lead.moves)
    tempting = play_by(ordinary_habit(PATIENCE), lead.goal, 1)
    puzzle = prove(record, Search(lead.goal, 1500), lead.pars, tempting)
    assert puzzle.par == 3
    assert not puzzle.is_solved_by(tempting)
    state = after(RULES, lead.goal.start, puzzle.solution)
    while offs := [move for move in RULES.moves(state) if isinstance(move, BearOff)]:
        state = RULES.play(state, offs[0]).state
    assert RULES.outcome(state).status is Status.WON


def test_a_game_with_cards_still_face_down_has_no_ending():
    assert list(_endings(RULES.deal(238))) == []
