"""Sequences of ordinary actions that once lost a game or counted it wrongly."""

import sys
from dataclasses import replace
from datetime import timedelta
from itertools import count
from queue import SimpleQueue

import pytest

from parlour.core.preferences import TUTOR
from parlour.core.rules import Status
from parlour.core.shuffle import Shuffler
from parlour.core.table import Reply
from parlour.deals.daily import daily_deal, done_days
from parlour.play.history import History
from parlour.play.record import Record
from parlour.puzzles.books import book
from parlour.session import wording
from parlour.session.drill import Stage, own_mistakes
from parlour.session.practice import unrated
from parlour.store.practice import INTERVALS, Assessment
from parlour.store.results import Kind
from parlour.worker.client import CoachClient
from tests.session.windows import ListDealer, Window
from tests.store.playing import GLASS, PATIENCE, POKER, TENS, losing, play_out, step, tally, winning

PANES = "..YRY..B..../..R..Y.Y..../..Y..B.B.B../.R..Y.R.RY../Y..B..Y.YB../........R..."
BOARD = replace(Record.numbered(GLASS, 1), deal=GLASS.rules.read_deal(PANES))
"""The number makes it a fair deal, which can be won unaided."""
JUMPS = "h1-h3 j3-j5 a5-c3 c3-c1 c1-e1 e1-g3 d5-f3 g5-g3 f3-h3 i6-i4 h3-j5"
SOLUTION = tuple(map(GLASS.rules.read_move, JUMPS.split()))


@pytest.fixture
def start(data_file, calendar):
    """Opens a window, on the record if one is given. Its new deals are of that game."""
    windows = []

    def start_(record=None, game=TENS):
        game = record.game if record else game
        deals = (Record.numbered(game, number) for number in count(1000 * (len(windows) + 1)))
        windows.append(window := Window(data_file, ListDealer(deals)))
        window.open_record(record) if record else window.enter(game)
        return window

    yield start_
    for window in windows:
        window.close()


def after(record, moves):
    history = History(record)
    for _ in range(moves):
        history.play(record.game.rules.moves(history.state)[0])
    return history.record


def get_stuck(window):
    while not window.own.history.is_over:
        step(window.own, choice=-1)
    assert window.own.history.outcome.status is Status.LOST


def kinds(window):
    """Returns the kind and status of each result, in the order played."""
    return [(each.kind, each.status) for each in reversed(window.profile.past_games())]


# Files and the clipboard.


@pytest.mark.parametrize("way_back", ["new_deal", "other_game"])
def test_a_file_with_moves_lets_the_unfinished_game_wait(start, way_back):
    first = start(winning())
    unfinished = step(first.own, 3).history.record
    first.close()

    window = start(after(winning(1), 2))
    assert (window.own.history.cursor, tally(window.profile)) == (2, (0, 0))
    assert "Another game is waiting" in window.session.notice
    getattr(window.session, way_back)()
    assert window.own.history.record == unfinished
    play_out(window.own)
    assert kinds(window) == [(Kind.UNAIDED, Status.WON)]


@pytest.mark.parametrize("moves_since_copy", [0, 1])
def test_watching_a_pasted_copy_of_the_daily_deal_makes_it_assisted(
    start, calendar, moves_since_copy
):
    window = start(daily_deal(TENS, calendar.today))
    step(window.own, 2)
    copied = window.copy()
    step(window.own, moves_since_copy)
    window.open_record(copied).watch()
    window.play_daily(TENS, calendar.today)
    assert window.own.history.cursor == 2 + moves_since_copy
    play_out(window.own)
    assert kinds(window) == [(Kind.ASSISTED, Status.WON)]


@pytest.mark.parametrize("saved_after", [0, 2])
@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda window: None,
        lambda window: step(window.own),
        lambda window: (window.session.rewind(), step(window.own, choice=-1)),
        lambda window: window.session.resign(),
        get_stuck,
    ],
    ids=["nothing", "a jump", "another line", "resigning", "stuck"],
)
def test_loading_ones_own_save_of_stained_glass_goes_on_in_the_same_attempt(
    start, saved_after, meanwhile
):
    window = start(BOARD)
    window.play(*SOLUTION[:saved_after])
    saved = window.copy()
    meanwhile(window)
    window.session.load(saved)
    assert (window.own.history.moves, kinds(window)) == (saved.moves, [])
    window.play(*SOLUTION[saved_after:])
    assert kinds(window) == [(Kind.UNAIDED, Status.WON)]


def test_somebody_elses_save_of_the_same_board_is_help(start):
    window = start(BOARD)
    window.play(SOLUTION[0])
    window.session.load(replace(BOARD, moves=SOLUTION[:-1]))
    window.session.other_game()
    window.play(*SOLUTION[1:])
    assert kinds(window) == [(Kind.ASSISTED, Status.WON)]


# Reviews and mistakes as help.


def test_a_lost_game_of_stained_glass_is_not_reviewed_while_it_can_be_backed_into(start, calendar):
    window = start(BOARD)
    get_stuck(window)
    window.review_in_background()
    assert own_mistakes(window.profile.practice, calendar.today) == []
    window.session.new_deal()
    step(window.own)
    window.review_in_background()
    assert len(own_mistakes(window.profile.practice, calendar.today)) == 1


def test_a_puzzle_from_a_lost_board_is_help_once_the_player_backs_up(start):
    puzzle = next(each for each in book(GLASS) if each.goal.kind == "clear")
    window = start(replace(puzzle.record, number=1))
    window.play(*puzzle.tempting)
    window.session.resign()
    window.drill(unrated(window.profile, puzzle)).show_answer()
    assert kinds(window) == [(Kind.UNAIDED, Status.LOST)]
    window.session.rewind()
    window.play(*puzzle.solution)
    assert kinds(window) == [(Kind.ASSISTED, Status.WON)]


def test_a_shelved_game_is_not_reviewed_while_undo_can_bring_it_back(start):
    window = start(Record.numbered(POKER, 1))
    step(window.own, 2)
    window.session.new_deal()
    window.review_in_background()
    assert window.profile.practice.assessments(POKER) == []
    window.session.undo()
    assert (window.own.history.cursor, window.own.kind) == (2, Kind.UNAIDED)


def test_a_review_is_help_in_a_window_that_still_holds_the_game(start):
    here = start(BOARD)
    here.play(SOLUTION[0])
    there = start(game=GLASS)
    there.session.new_deal()
    step(there.own)
    there.review_in_background()
    here.play(*SOLUTION[1:])
    assert kinds(here) == [(Kind.ASSISTED, Status.WON)]


# Two windows.


def test_both_games_can_be_reached_after_two_windows_play_on_from_one_position(start):
    first = start(winning())
    step(first.own)
    second = start()
    step(first.own, 20)
    step(second.own)
    first.close()
    second.close()

    window = start()
    cursors = [window.own.history.cursor]
    window.session.other_game()
    cursors.append(window.own.history.cursor)
    assert (cursors, tally(window.profile)) == ([2, 21], (0, 0))
    play_out(window.own)
    window.session.new_deal()
    play_out(window.own)
    assert tally(window.profile) == (2, 2)


def test_a_slip_that_is_undone_in_one_window_leaves_the_game_whole_in_another(start):
    here = start(winning())
    step(here.own)
    there = start()
    there.session.new_deal()
    there.session.undo()
    play_out(here.own)
    assert (kinds(here), here.attempts.suspended()) == ([(Kind.UNAIDED, Status.WON)], [])


def test_deleting_the_player_does_not_wipe_out_help_with_the_game_in_hand(start):
    window = start(BOARD)
    window.play(SOLUTION[0])
    window.attempts.reveal(BOARD)
    start(losing()).data.delete_player(window.profile.player)
    window.session.rewind()
    window.play(*SOLUTION)
    assert kinds(window) == [(Kind.ASSISTED, Status.WON)]


# Results.


def test_a_game_that_is_won_after_its_resignation_was_cleared_counts(start):
    first = start(winning())
    step(first.own, 2)
    first.session.resign()
    first.data.clear_scores([TENS], None)
    first.close()

    window = start()
    assert (window.own.begun, tally(window.profile)) == (True, (0, 0))
    window.session.undo()
    play_out(window.own)
    assert tally(window.profile) == (1, 1)


@pytest.mark.parametrize("is_other_lost", [False, True])
def test_undo_brings_back_an_abandoned_daily_deal(start, calendar, is_other_lost):
    window = start(winning())
    other = step(window.own, 2)
    if is_other_lost:
        window.session.resign()
    session = window.play_daily(TENS, calendar.today)
    step(window.own)
    session.abandon()
    session.new_deal()
    assert "not counted" in session.notice
    session.undo()
    assert (window.own.daily, window.own.history.cursor) == (calendar.today, 1)
    assert (other.history.cursor, other.kind, window.own.kind) == (2, Kind.UNAIDED, Kind.UNAIDED)
    assert tally(window.profile) == (is_other_lost, 0)


def test_ending_a_dead_game_of_patience_is_a_loss_and_not_a_resignation(start):
    for number in count(1):
        history, shuffler = History(Record.numbered(PATIENCE, number)), Shuffler(number)
        while not (history.is_over or history.cursor > 300):
            if is_dead := PATIENCE.table().is_dead(history.state):
                break
            history.play(PATIENCE.rules.random_move(history.state, shuffler))
        if is_dead:
            break
    window = start(history.record.up_to(0))
    window.own.play_all(history.moves)
    assert window.session.is_dead
    window.session.act(Reply(resigns=True))
    [result] = window.profile.past_games()
    assert (result.status, result.completed) == (Status.LOST, True)
    assert wording.headline(window.own, window.session.table) == "The game is dead"


def test_todays_deal_is_that_of_the_moment_when_it_is_chosen(start, calendar):
    window, yesterday = start(), calendar.today
    calendar.now += timedelta(hours=7, minutes=31)
    window.session.choose(daily_deal(TENS, calendar.today))
    play_out(window.own)
    window.play_daily(TENS, yesterday)
    play_out(window.own)
    assert window.own.is_late
    assert done_days(window.profile.dailies()) == {yesterday + timedelta(days=1)}


# Puzzles.


@pytest.fixture
def with_mistake(start):
    """Returns a window whose player has one mistake due, which is a puzzle from the book."""
    window = start(Record.numbered(POKER, 1))
    play_out(window.own)
    practice, puzzle = window.profile.practice, book(POKER)[0]
    practice.add_review(practice.unreviewed(1), Assessment(50.0), {puzzle.id: puzzle.as_json()})
    return window


def open_mistake(window, day):
    [exercise] = own_mistakes(window.profile.practice, day)
    return window.drill(exercise)


def solve(drill):
    for move in drill.puzzle.solution:
        drill.act(Reply(move))
    assert drill.stage is Stage.SOLVED
    return drill


def clean_solves(window, calendar):
    [mistake] = window.profile.practice.due(calendar.today + INTERVALS[-1], 1)
    return mistake.solves


SPOILERS = [
    lambda drill: drill.show_answer(),
    lambda drill: drill.act(Reply(*drill.puzzle.tempting)),
]


@pytest.mark.parametrize("spoil", SPOILERS, ids=["peek", "wrong try"])
def test_leaving_a_mistake_and_returning_does_not_make_its_solution_clean(
    with_mistake, start, calendar, spoil
):
    spoil(open_mistake(with_mistake, calendar.today))
    with_mistake.close()
    window = start()
    solve(open_mistake(window, calendar.today))
    assert clean_solves(window, calendar) == 0
    solve(open_mistake(window, calendar.today + INTERVALS[0]))
    assert clean_solves(window, calendar) == 1


@pytest.mark.parametrize("spoil", SPOILERS, ids=["peek", "wrong try"])
def test_nothing_done_after_a_solution_spoils_the_next_one(with_mistake, calendar, spoil):
    spoil(drill := solve(open_mistake(with_mistake, calendar.today)))
    assert drill.stage is Stage.SOLVED
    solve(open_mistake(with_mistake, calendar.today + INTERVALS[0]))
    assert clean_solves(with_mistake, calendar) == 2


def test_a_mistake_solved_with_a_fast_clock_is_due_within_the_longest_interval(
    with_mistake, calendar
):
    future = calendar.today + timedelta(days=3 * 365)
    solve(open_mistake(with_mistake, future))
    practice = with_mistake.profile.practice
    assert practice.count_due(future) == 0
    assert practice.count_due(calendar.today + INTERVALS[-1]) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "''",
        "'[]'",
        "'null'",
        "substr(puzzle, 1, 40)",
        "json_set(puzzle, '$.solution', '')",
        "json_set(puzzle, '$.moves', 7)",
        "json_set(puzzle, '$.goal', 'x')",
        "json_set(puzzle, '$.tempting', 'zz')",
        "json_remove(puzzle, '$.answers')",
    ],
)
def test_a_damaged_mistake_is_set_aside_and_reported(with_mistake, calendar, damage):
    data, practice = with_mistake.data, with_mistake.profile.practice
    data._database.execute(f"UPDATE mistakes SET puzzle = {damage}")
    assert own_mistakes(practice, calendar.today) == []
    assert practice.count_due(calendar.today + timedelta(days=365)) == 0
    assert ["set aside" in notice for notice in data.notices] == [True]


def test_solving_a_puzzle_puts_back_a_player_who_was_deleted_in_another_window(start):
    window, puzzle = start(), book(POKER)[0]
    drill = window.drill(unrated(window.profile, puzzle))
    start().data.delete_player(window.profile.player)
    solve(drill)
    assert window.profile.practice.solved() == {puzzle.id}
    assert ["has put them back" in notice for notice in window.data.notices] == [True]


# The tutor.


def test_the_tutor_says_so_when_the_coach_cannot_check_a_move(start):
    window, posted, said = start(), SimpleQueue(), []
    window.coach = CoachClient(posted.put, command=[sys.executable, "-c", "pass"])
    window.profile.save_preferences(window.profile.preferences.with_value(TUTOR, True))
    window.open_record(Record.numbered(POKER, 1)).tutor.failed.connect(said.append)
    window.play(POKER.rules.moves(window.own.history.state)[0])
    posted.get(timeout=120)()
    window.coach.close()
    assert said == ["The tutor cannot check your moves: the coach has stopped working"]
