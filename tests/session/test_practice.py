"""Ratings, the supply of puzzles and the course, with no window."""

import math
import random
from dataclasses import replace

import pytest

from parlour.catalog import GAMES, GLASS, find_game
from parlour.core.table import Reply
from parlour.puzzles.books import book, motifs_of
from parlour.puzzles.lessons import puzzles_of
from parlour.session import supply
from parlour.session.drill import Drill, Stage
from parlour.session.practice import Course, Introduction, Rated, next_lesson, rating_of, unrated
from parlour.session.rating import FIRST_RATING, rating_after
from parlour.store.learning import Rating, Standing
from parlour.worker import questions
from parlour.worker.questions import FreshPuzzle, Question
from tests.fake_coach import FakeCoach
from tests.store.playing import attempts

GAME = find_game("sixteens")
HARD_ENOUGH = [each for each in book(GAME) if not each.is_easy]


def drill_of(profile, sitting):
    drill = Drill(sitting.current, attempts(profile))
    drill.missed.connect(sitting.miss)
    return drill


def solve(drill):
    for move in drill.puzzle.solution:
        drill.act(Reply(move))
    assert drill.stage is Stage.SOLVED


def rating(profile):
    return rating_of(profile, GAME).value


@pytest.fixture
def small_book(monkeypatch):
    monkeypatch.setattr(supply, "book", lambda _game: HARD_ENOUGH[:2])


def test_one_result_moves_a_rating_as_glicko_says():
    # With q = ln 10 / 400 and an even chance, the variance is 1 / (1 / 200² + q² / 4) = 30,045.
    won, lost = (rating_after(Rating(1000, 200), 1000, is_clean=each) for each in (True, False))
    assert (won.value, lost.value) == (1086, 914)
    assert won.deviation == lost.deviation == pytest.approx(math.sqrt(30_045), abs=0.1)


@pytest.mark.parametrize("strength", [700, 1200, 1800])
def test_a_rating_finds_the_player_s_strength(strength):
    chance, now, late = random.Random(strength), FIRST_RATING, []
    for _ in range(150):
        is_clean = chance.random() < 1 / (1 + 10 ** ((now.value - strength) / 400))
        now = rating_after(now, now.value, is_clean=is_clean)
        late.append(now.value)
    assert sum(late[50:]) / 100 == pytest.approx(strength, abs=80)


def test_a_clean_first_try_raises_only_that_game_s_rating_and_it_is_kept(profile, reopen):
    sitting = Rated(profile, FakeCoach(), GAME)
    solve(drill_of(profile, sitting))
    assert sitting.change > 0
    sitting.go_on()
    profile = reopen()
    assert rating(profile) == sitting.rating > 1000 == rating_of(profile, GLASS).value


@pytest.mark.parametrize("first", ["wrong try", "peek"])
def test_a_miss_lowers_the_rating_at_once_and_only_once(profile, first):
    sitting = Rated(profile, FakeCoach(), GAME)
    drill = drill_of(profile, sitting)
    drill.show_answer() if first == "peek" else drill.act(Reply(drill.puzzle.tempting[0]))
    assert (lowered := rating(profile)) < 1000
    drill.act(Reply(drill.puzzle.tempting[0]))
    drill.show_answer()
    solve(drill)
    sitting.go_on()
    assert rating(profile) == lowered


def test_giving_up_is_a_miss_and_leaving_brings_the_same_puzzle_back(profile):
    first = Rated(profile, FakeCoach(), GAME)
    first.leave()
    again = Rated(profile, FakeCoach(), GAME)
    assert (again.current.puzzle, rating(profile)) == (first.current.puzzle, 1000)
    again.go_on()
    assert again.current.puzzle != first.current.puzzle
    assert again.rating == 1000 + again.change < 1000


def test_choosing_another_kind_is_no_way_round_an_open_puzzle(profile):
    one, other = motifs_of(GAME)[:2]
    first = Rated(profile, FakeCoach(), GAME, one)
    assert one.title not in first.caption
    first.leave()
    again = Rated(profile, FakeCoach(), GAME, other)
    assert again.current.puzzle == first.current.puzzle
    assert "comes first" in again.caption
    again.go_on()
    assert (again.current.puzzle.motif, again.change < 0) == (other.name, True)


def test_an_answer_that_was_seen_in_another_window_earns_nothing(profile):
    one, other = (Rated(profile, FakeCoach(), GAME) for _ in range(2))
    solve(drill_of(profile, one))
    raised = rating(profile)
    solve(drill_of(profile, other))
    assert rating(profile) == raised


def test_puzzles_suit_the_rating_and_the_motif_and_are_never_met_twice(profile):
    motif = motifs_of(GAME)[1]
    wanted = [each for each in HARD_ENOUGH if each.motif == motif.name]
    unrated(profile, wanted.pop())
    sitting = Rated(profile, FakeCoach(), GAME, motif)
    while wanted:
        nearest = min(abs(each.rating - rating(profile)) for each in wanted)
        assert abs(sitting.current.puzzle.rating - rating(profile)) == nearest
        wanted.remove(sitting.current.puzzle)
        sitting.go_on()
    assert sitting.rating is None


def test_with_nothing_new_a_puzzle_comes_at_once_and_is_not_rated(profile, small_book):
    sitting = Rated(profile, FakeCoach(), GAME)
    sitting.go_on()
    sitting.go_on()
    before = rating(profile)
    solve(drill_of(profile, sitting))
    assert (sitting.rating, rating(profile)) == (None, before)


def test_fresh_puzzles_are_made_before_the_book_runs_out_and_are_kept(profile, small_book, reopen):
    coach, fresh = FakeCoach(), replace(HARD_ENOUGH[5], rating=2600)
    sitting = Rated(profile, coach, GAME)
    coach.latest(FreshPuzzle).answer(None)
    coach.latest(FreshPuzzle).answer(fresh.as_json())
    assert len(coach.open(FreshPuzzle)) == 1
    sitting.go_on()
    sitting.go_on()
    sitting.leave()
    assert coach.open() == []
    sitting = Rated(reopen(), coach, GAME)
    assert (sitting.current.puzzle, sitting.rating is None) == (fresh, False)


def test_the_maker_rests_with_enough_puzzles_and_after_many_barren_seeds(profile, monkeypatch):
    Rated(profile, coach := FakeCoach(), GAME)
    assert coach.asked == []
    monkeypatch.setattr(supply, "RESERVE", 1000)
    Rated(profile, coach, GAME)
    while coach.open():
        coach.latest().answer(None)
    assert len(coach.asked) == supply.SEEDS_AT_A_TIME


def test_making_a_puzzle_is_the_least_urgent_question():
    others = [each for each in Question.__subclasses__() if each is not FreshPuzzle]
    assert FreshPuzzle.urgency < min(each.urgency for each in others) == questions.Study.urgency


@pytest.mark.parametrize("standing", [Standing.FRESH, Standing.OPEN])
def test_a_damaged_puzzle_is_passed_over_at_no_cost(profile, standing):
    store = profile.learning.open if standing is Standing.OPEN else profile.learning.add_fresh
    store(GAME, "sixteens-0", '{"deal":')
    sitting = Rated(profile, FakeCoach(), GAME)
    assert (sitting.current.puzzle in HARD_ENOUGH, sitting.rating) == (True, 1000)
    assert "sixteens-0" not in profile.learning.puzzles(GAME, standing)


def test_a_course_goes_on_from_the_first_puzzle_that_is_not_solved(profile, reopen):
    rules, second = GLASS.teaching().course[:2]
    course = Course(profile, GLASS)
    course.go_on()
    solve(drill_of(profile, course))
    for _skipped in puzzles_of(GLASS, rules):
        course.go_on()
    assert (course.current.lesson, next_lesson(profile, GLASS)) == (second, rules)

    course = Course(profile := reopen(), GLASS)
    assert isinstance(course.current, Introduction)
    for puzzle in puzzles_of(GLASS, rules)[1:]:
        course.go_on()
        assert course.current.puzzle.id == puzzle.id
        solve(drill_of(profile, course))
    assert Course(reopen(), GLASS).current.lesson is second
    assert rating_of(reopen(), GLASS) == FIRST_RATING


def test_a_task_accepts_any_move_that_does_it_and_says_why_another_does_not(profile):
    game = find_game("tens")
    pair, four, _run = puzzles_of(game, game.teaching().course[0])
    for puzzle, size in ((pair, 2), (four, 4)):
        for move in game.rules.moves(puzzle.goal.start):
            drill = Drill(unrated(profile, puzzle), attempts(profile))
            drill.act(Reply(move))
            if len(move.cards) == size:
                assert drill.stage is Stage.SOLVED
            else:
                assert drill.words == "No, that does not do what is asked. Try again."


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_task_explains_its_answer_and_any_first_move(profile, game):
    for lesson in game.teaching().course:
        for puzzle in puzzles_of(game, lesson)[: len(lesson.tasks)]:
            drill = Drill(unrated(profile, puzzle), attempts(profile))
            for move in game.rules.moves(puzzle.goal.start)[:4]:
                drill.act(Reply(move))
                drill.explainer.show_why()
                assert drill.words or drill.stage is Stage.SOLVED
                drill = Drill(unrated(profile, puzzle), attempts(profile))
            for move in puzzle.solution:
                drill.show_answer()
                drill.explainer.show_why()
                assert drill.explainer.walkthrough.parts[0].plan.line[0] == move
                drill.act(Reply(move))
            assert drill.stage is Stage.SOLVED
