import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta

import pytest

from parlour.analysis.engines import Engines
from parlour.analysis.review import review
from parlour.catalog import GLASS, PATIENCE, find_game
from parlour.core.i18n import capitalised
from parlour.core.losses import Loss
from parlour.core.scene import CardFace, Size
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation, Reply
from parlour.games.patience.state import TWIST
from parlour.puzzles.books import PUZZLE_GAMES, book
from parlour.puzzles.mistakes import restate
from parlour.puzzles.puzzle import read_puzzle
from parlour.puzzles.study import study
from parlour.session.drill import Drill, Stage, own_mistakes
from parlour.session.practice import unrated
from parlour.session.progress import progress_in
from parlour.session.reviewer import ALL, LATEST, Reviewer
from parlour.store.selection import EVERY_GAME
from parlour.worker.client import Handle
from parlour.worker.questions import Restate
from tests.fake_coach import FakeCoach
from tests.puzzles.slips import ENDING, SOLVED_BY_A_DRAW
from tests.store.playing import POKER, attempts, losing, play_out, step, tally

TWELVES = find_game("twelves")
CARD_GAMES = [game for game in PUZZLE_GAMES if game.family in ("patience", "pleasures")]
TODAY = date(2027, 3, 1)


def drill_for(profile, exercise):
    return Drill(exercise, attempts(profile))


def drill_at(profile, puzzle):
    return drill_for(profile, unrated(profile, puzzle))


def play(drill, *moves):
    for move in moves:
        drill.act(Reply(move))


def first_puzzle(game, is_wanted):
    return next(each for each in book(game) if is_wanted(each))


@pytest.mark.parametrize("game", PUZZLE_GAMES, ids=lambda game: game.id)
def test_a_wrong_try_is_explained_and_not_played_and_the_solution_then_solves(game, profile):
    for puzzle in [each for each in book(game) if each.tempting][::25]:
        drill = drill_at(profile, puzzle)
        play(drill, *puzzle.tempting)
        assert (drill.stage, drill.played) == (Stage.WRONG, ())
        reason = puzzle.explanation.reason
        assert reason.clue, puzzle.id
        assert capitalised(reason.clue) in drill.words
        assert drill.explainer.can_show_why
        assert puzzle.id not in profile.practice.solved()
        play(drill, *puzzle.solution)
        assert drill.stage is Stage.SOLVED
        assert drill.words.endswith(capitalised(reason.words))
        assert ("tempting first move" in drill.words) == (puzzle.most_moves > 1)
        assert puzzle.id in profile.practice.solved()


@pytest.mark.parametrize(
    ("first", "heading"),
    [
        ((), "Solved"),
        (("wrong try",), "Solved, but not at the first try"),
        (("wrong try", "leave"), "Solved, but not at the first try"),
        (("wrong try", "show why"), "Solved, after seeing the answer"),
        (("answer",), "Solved, after seeing the answer"),
    ],
)
def test_only_a_clean_solution_is_called_simply_solved(profile, first, heading):
    drill = drill_at(profile, puzzle := book(TWELVES)[0])
    if "wrong try" in first:
        play(drill, *puzzle.tempting)
    if "leave" in first:
        drill = drill_at(profile, puzzle)
    if "show why" in first:
        drill.explainer.show_why()
    if "answer" in first:
        drill.show_answer()
    play(drill, *puzzle.solution)
    assert drill.explainer.topic.heading == heading


def test_a_cell_that_is_only_close_enough_is_told_of_the_best(profile):
    def ranked(puzzle):
        return sorted(puzzle.answers, key=lambda cell: -puzzle.goal.values.get(cell, 0))

    puzzle = first_puzzle(POKER, lambda each: len({*map(each.goal.values.get, each.answers)}) > 1)
    best, *_others, least = ranked(puzzle)
    for cell in (best, least):
        play(drill := drill_at(profile, puzzle), cell)
        assert (f"at {best}, and yours is about as good" in drill.words) == (cell == least)


def test_a_draw_that_loses_the_goal_is_not_said_to_cost_a_move(profile):
    for puzzle in book(PATIENCE):
        drill = drill_at(profile, puzzle)
        play(drill, *[TWIST] * 9)
        if drill.stage is Stage.WRONG:
            break
    assert drill.words.startswith("No, that does not count as a move, but it leaves no way")
    assert "may not come again" in puzzle.goal.notes()[0]


def test_a_puzzle_says_which_of_its_rules_a_player_could_not_know():
    for puzzle in book(PATIENCE)[::10]:
        notes, start = " ".join(puzzle.goal.notes()), puzzle.goal.start
        draw = "turns one card" if start.draw == 1 else "turns three cards"
        assert draw in notes if start.stock else not notes
    for name, words in {
        "thirteens": "from the left",
        "fourteens": "A deal counts as a move",
        "seventeens": "face down in a game",
    }.items():
        puzzle = first_puzzle(find_game(name), lambda each: each.par and each.goal.start.deck)
        assert words in " ".join(puzzle.goal.notes())


@pytest.mark.parametrize("game", CARD_GAMES, ids=lambda game: game.id)
def test_random_tries_always_come_to_a_solution_and_each_refusal_can_be_shown(game, profile):
    shuffler, lines = Shuffler(1), set()
    forked = [each for each in book(game) if len(each.answers) > 1]
    for puzzle in (*book(game)[::40], *forked[:6]):
        drill = drill_at(profile, puzzle)
        while drill.stage is not Stage.SOLVED:
            advance = shuffler.choice(list(drill.goal.advances(drill.history.state)))
            before = drill.played
            drill.act(Reply(advance.moves[0], then=advance.moves[1:]))
            assert drill.stage is not Stage.FAILED
            assert (drill.stage is Stage.WRONG) == (drill.played == before)
            drill.explainer.show_why()
            assert bool(drill.explainer.walkthrough) == (drill.stage is not Stage.OPEN)
        assert puzzle.is_solved_by(drill.played)
        lines.add(drill.played == puzzle.solution)
    assert False in lines, "a line other than the stored one is accepted"


def test_draws_are_free_and_solve_nothing(profile):
    puzzle = first_puzzle(PATIENCE, lambda each: each.record.options["draw"] == "1")
    drill = drill_at(profile, puzzle)
    play(drill, *[TWIST] * (len(puzzle.goal.start.stock) + 1))
    assert (drill.stage, drill.moves_made) == (Stage.OPEN, 0)
    play(drill, *puzzle.solution)
    assert (drill.stage, drill.moves_made) == (Stage.SOLVED, puzzle.par)


def test_a_king_moved_between_spaces_is_declined_without_blame(profile):
    def idle_moves(puzzle):
        goal = puzzle.goal
        return [
            move for move in goal.rules.moves(goal.start) if goal.is_pointless(goal.start, move)
        ]

    drill = drill_at(profile, puzzle := first_puzzle(PATIENCE, idle_moves))
    play(drill, idle_moves(puzzle)[0])
    assert (drill.stage, drill.played) == (Stage.OPEN, ())
    assert "changes nothing" in drill.words
    assert not profile.practice.take_peek(puzzle.id)


def test_a_click_never_guesses_between_two_places(profile):
    def torn_cards(puzzle):
        moves = (move for move in PATIENCE.rules.moves(puzzle.goal.start) if move != TWIST)
        return [card for card, count in Counter(move.card for move in moves).items() if count > 1]

    drill = drill_at(profile, puzzle := first_puzzle(PATIENCE, torn_cards))
    state, key = drill.history.state, str(torn_cards(puzzle)[0])
    assert drill.table.click(state, key).move is None
    assert PATIENCE.table().click(state, key).move is not None


def test_the_face_down_cards_of_seventeens_are_shown_and_read_out(profile):
    game = find_game("seventeens")
    drill = drill_at(profile, book(game)[0])
    state = drill.history.state
    assert game.rules.hide(state).piles != state.piles
    scene = drill.table.scene(state, Size(900, 600), Presentation())
    for card in (card for pile in state.piles for card in pile):
        assert scene.by_key[str(card)].look == CardFace(card)
        assert card.label in " ".join(drill.table.summary(state))


def test_a_puzzle_touches_neither_the_game_in_progress_nor_the_statistics(profile):
    waiting = step(attempts(profile).begin(book(GLASS)[-1].record), 1).history.record
    before = tally(profile, game=GLASS)
    play(drill_at(profile, book(GLASS)[0]), *book(GLASS)[0].solution)
    assert attempts(profile).peek(GLASS).moves == waiting.moves
    assert tally(profile, game=GLASS) == before


def test_the_answer_is_shown_from_wherever_the_player_has_got_to(profile):
    puzzle = first_puzzle(TWELVES, lambda each: len(each.answers) > 1 and each.par)
    drill = drill_at(profile, puzzle)
    other = next(move for move in puzzle.answers if move != puzzle.solution[0])
    play(drill, other)
    assert f"You have {puzzle.par - 1} move" in drill.words
    while drill.stage is not Stage.SOLVED:
        drill.show_answer()
        play(drill, drill.explainer.slide.moves[0].line[0])
    assert (drill.played[0], len(drill.played)) == (other, puzzle.par)


def test_a_solved_puzzle_is_remembered(profile):
    first = book(POKER)[0]
    play(drill_at(profile, first), *first.solution)
    assert profile.practice.solved() == {first.id}


class PromptCoach(FakeCoach):
    """Studies a game when the test says so."""

    def __init__(self):
        super().__init__()
        self.waiting, self.studied = [], 0

    def ask(self, question, on_answer, on_progress=None, on_failure=None):
        self.waiting.append((question.record, on_answer))
        return Handle()

    def work(self):
        while self.waiting:
            record, answer = self.waiting.pop()
            engines, self.studied = Engines(record.game), self.studied + 1
            answer(study(record, review(record, engines, lambda _share: None), engines))


def review_games(profile, depth=LATEST):
    reviewer = Reviewer(coach := PromptCoach(), lambda: None)
    reviewer.wake(profile, depth)
    coach.work()
    assert not reviewer.is_busy
    return coach.studied


def slip_up(profile):
    """Plays an ending of 12's from the start of its deal, and throws it away."""
    puzzle = ENDING
    attempt = attempts(profile).begin(puzzle.record.up_to(0))
    for move in (*puzzle.record.moves, *puzzle.tempting):
        attempt.play(move)
    play_out(attempt)
    return puzzle


def test_a_slip_becomes_a_puzzle_and_a_habit_and_then_the_reviewer_rests(profile):
    in_book = slip_up(profile)
    play_out(attempts(profile).begin(losing()))
    assert [review_games(profile), review_games(profile)] == [1, 0]
    [own] = own_mistakes(profile.practice, TODAY)
    assert (own.puzzle.id, own.puzzle.goal.kind) == (in_book.id, "best-move")
    assert set(own.puzzle.answers) == set(in_book.answers)
    progress = progress_in(profile, TWELVES, EVERY_GAME)
    [review], [habit] = profile.practice.assessments(None), progress.habits.costliest
    assert (review.assessment.loss, review.assessment.accuracy) == (Loss.THROWN_AWAY, 0)
    assert (habit.motif.name, habit.cost, habit.times) == (own.puzzle.motif, 100, 1)
    assert not profile.practice.assessments(POKER)


def test_only_the_latest_games_are_reviewed_unasked(profile):
    for _ in range(LATEST + 2):
        slip_up(profile)
    assert [review_games(profile), review_games(profile, ALL)] == [LATEST, 2]


def test_reviews_on_the_old_scale_are_made_again_unasked_however_old(profile, data_file):
    for _ in range(LATEST + 2):
        slip_up(profile)
    review_games(profile, ALL)
    practice = profile.practice
    before = practice.assessments(None)
    with closing(sqlite3.connect(data_file)) as connection, connection:
        connection.execute("UPDATE reviews SET accuracy_scale = 1, accuracy = 77, motifs = 'old'")
        connection.execute("DELETE FROM mistakes WHERE id > 1")
    assert practice.assessments(None) == []
    assert [review_games(profile), review_games(profile)] == [LATEST + 2, 0]
    assert (practice.assessments(None), practice.count_due(TODAY)) == (before, 1)


def test_a_mistake_comes_back_at_growing_intervals_and_a_wrong_try_starts_them_again(profile):
    slip_up(profile)
    review_games(profile)
    tries, days = iter([True, True, False, True, True, True, True]), []
    for day in range(60):
        for exercise in own_mistakes(profile.practice, TODAY + timedelta(day)):
            days.append(day)
            wrong = () if next(tries) else exercise.puzzle.tempting
            play(drill_for(profile, exercise), *wrong, exercise.puzzle.answers[0])
    assert days == [0, 1, 4, 5, 6, 9, 16]


def test_a_stored_mistake_that_cannot_be_read_is_passed_over(profile, data):
    slip_up(profile)
    review_games(profile)
    data._database.execute("UPDATE mistakes SET puzzle = '{}'")
    assert own_mistakes(profile.practice, TODAY) == []


def test_an_old_mistake_that_a_draw_solved_is_restated_and_keeps_its_date(profile, data):
    slip_up(profile)
    review_games(profile)
    practice, [old] = profile.practice, profile.practice.due(TODAY, 9)
    data._database.execute(
        "UPDATE mistakes SET game = 'patience', puzzle = ?", SOLVED_BY_A_DRAW[:1]
    )
    practice.schedule(old.name, TODAY, 2)
    assert (own_mistakes(practice, TODAY), practice.count_due(TODAY)) == ([], 1)

    reviewer = Reviewer(coach := FakeCoach(), lambda: None)
    reviewer.wake(profile)
    asked = coach.latest(Restate)
    asked.answer(restate(read_puzzle(PATIENCE, asked.question.stored), Engines(PATIENCE)).as_json())
    assert not reviewer.is_busy
    assert practice.count_due(TODAY - timedelta(1)) == 0
    [exercise] = own_mistakes(practice, TODAY)
    drill = drill_for(profile, exercise)
    play(drill, TWIST)
    assert drill.stage is Stage.OPEN
    play(drill, *exercise.puzzle.solution[1:])
    assert drill.stage is Stage.SOLVED
    assert [each.solves for each in practice.due(TODAY + timedelta(7), 9)] == [3]
