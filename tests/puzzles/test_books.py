"""Every shipped puzzle is sound, and the books are varied and hard enough."""

from collections import Counter
from datetime import date, timedelta
from importlib import import_module

import pytest

from benchmarks.puzzles import measure
from parlour.analysis.engines import Engines
from parlour.catalog import GAMES, PATIENCE
from parlour.core.facts import Motif
from parlour.core.rules import after
from parlour.deals.grades import Grade
from parlour.goals.search import Search
from parlour.puzzles.books import PUZZLE_GAMES, book, puzzle_of_the_day
from parlour.puzzles.making import approved_solution
from parlour.puzzles.puzzle import read_puzzle
from parlour.puzzles.trials import ordinary_habit, play_by

every_book = pytest.mark.parametrize("game", PUZZLE_GAMES, ids=lambda game: game.id)
some_or_all = pytest.mark.parametrize("stride", [25, pytest.param(1, marks=pytest.mark.slow)])


def test_only_games_without_choices_have_no_book():
    assert {game.id for game in GAMES if not book(game)} == {"tens", "elevens"}


@every_book
def test_a_book_has_two_hundred_different_puzzles_and_a_few_easy_ones(game):
    puzzles = book(game)
    hard = [each for each in puzzles if not each.is_easy]
    assert len({each.id for each in puzzles}) == len(puzzles) > len(hard) >= 200
    assert {each.grade for each in puzzles} >= {Grade.EASY, Grade.MEDIUM}
    motifs = Counter(each.motif for each in puzzles)
    assert 2 * max(motifs.values()) <= len(puzzles)
    assert all(game.teaching().motif(name) for name in motifs)
    assert all(read_puzzle(game, each.as_json()) == each for each in puzzles)


@every_book
def test_every_solution_reaches_its_goal_with_only_the_cards_that_are_shown(game):
    for puzzle in book(game):
        puzzle.check()
        goal = puzzle.goal
        after(game.rules, goal.known(goal.start), puzzle.solution)
        assert puzzle.par in (None, len(goal.committing(puzzle.solution))), puzzle.id
        assert not any(goal.is_free(goal.start, move) for move in puzzle.answers), puzzle.id


@every_book
@some_or_all
def test_the_par_and_the_answers_are_proved_and_the_ordinary_player_goes_wrong(game, stride):
    for puzzle in book(game)[::stride]:
        goal, search = puzzle.goal, Search(puzzle.goal, 10**6)
        good = search.good_advances(goal.start, puzzle.most_moves)
        assert {each.moves[-1] for each in good} == set(puzzle.answers), puzzle.id
        assert not puzzle.par or search.par(goal.start, puzzle.par) == puzzle.par, puzzle.id
        assert play_by(ordinary_habit(game), goal, 1) == puzzle.tempting, puzzle.id
        assert puzzle.tempting not in [each.moves for each in good], puzzle.id


@every_book
@some_or_all
def test_the_tempting_move_is_refuted_by_the_motif_that_its_puzzle_names(game, stride):
    for puzzle in book(game)[::stride]:
        assert puzzle.explanation.reason.motif.name == puzzle.motif, puzzle.id


@pytest.mark.slow
@every_book
def test_the_odds_approve_a_solution_of_each_puzzle(game):
    engines = Engines(game)
    for puzzle in book(game)[::10]:
        assert approved_solution(puzzle, engines, Search(puzzle.goal, 10**6)), puzzle.id


@pytest.mark.slow
@every_book
def test_lazy_players_fail_and_no_motif_is_more_than_half(game):
    found = measure(game)
    assert found.lazily_solved < 0.15
    assert found.commonest_motif <= 0.5
    assert found.needing_two_moves >= 0.8 or game.id in ("poker", "doublelink")


def test_patience_has_every_kind_of_goal():
    assert {each.goal.shelf for each in book(PATIENCE)} == {"turn-up", "foundation", "ending"}


def test_each_draw_has_a_quarter_or_more_of_patience():
    draws = Counter(each.record.options["draw"] for each in book(PATIENCE))
    assert 4 * min(draws["1"], draws["3"]) >= draws.total()


@every_book
def test_every_motif_has_a_tip(game):
    package = type(game.rules).__module__.rpartition(".")[0]
    motifs = [
        each for each in vars(import_module(f"{package}.facts")).values() if isinstance(each, Motif)
    ]
    assert set(motifs) == set(game.teaching().tips)


def test_the_puzzle_of_the_day_is_never_easy_and_does_not_repeat_within_two_years():
    puzzles = [puzzle_of_the_day(date(2027, 1, 1) + timedelta(n)) for n in range(730)]
    assert len({each.id for each in puzzles}) == 730
    assert not any(each.is_easy for each in puzzles)


def test_a_reason_in_patience_names_a_card_that_the_solution_moves():
    for puzzle in book(PATIENCE):
        cards = [move.card.label for move in puzzle.goal.committing(puzzle.solution)]
        assert any(card in puzzle.explanation.reason.words for card in cards), puzzle.id
