"""Random sequences of all that a player can do, checked against `model` after every step."""

import tempfile
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from parlour.catalog import find_game
from parlour.core.preferences import TUTOR
from parlour.core.rules import Status
from parlour.core.shuffle import Shuffler
from parlour.deals.daily import daily_deal
from parlour.play.history import History
from parlour.play.record import Record
from parlour.puzzles.books import book
from parlour.session.drill import own_mistakes
from parlour.store.results import Kind
from tests.session.model import Model, position_of
from tests.session.windows import Calendar, ListDealer, Window
from tests.store.playing import GLASS, POKER, TENS, losing, winning

FOURTEENS = find_game("fourteens")
GAMES = (TENS, GLASS, FOURTEENS, POKER)
"""10's is won or lost, Glass allows backing up, 14's deals for free, and Poker is for a score."""

ANY_WINDOW = st.sampled_from((0, 0, 0, 1))
"""Most steps are in one window, so that they build on each other."""
RECENT = st.integers(1, 4)


@cache
def deals_of(game):
    if game is TENS:
        return [each(index) for index in range(12) for each in (winning, losing)]
    if game is GLASS:  # The puzzles have known solutions, and a number makes each a fair deal.
        boards = [each.record for each in book(GLASS) if each.goal.kind == "clear"][:30]
        return [replace(board, number=number) for number, board in enumerate(boards, 1)]
    return [Record.numbered(game, number) for number in range(1, 31)]


@cache
def solutions():
    return {each.record.deal: each.solution for each in book(GLASS) if each.goal.kind == "clear"}


def next_move(history):
    """It follows a known solution while it can, and otherwise plays at random."""
    line = solutions().get(history.record.deal, ()) if history.game is GLASS else ()
    if line[: history.cursor] == history.moves != line:
        return line[history.cursor]
    return history.game.rules.random_move(history.state, Shuffler(1 + history.cursor))


def played(record, count):
    history = History(record)
    while history.cursor < count and not history.is_over:
        history.play(next_move(history))
    return history.record


class Player(RuleBasedStateMachine):
    """One player has one game open in two windows."""

    window_type = Window

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.calendar = Calendar()
        self.clock_patch = self.set_clock()
        self.model = Model()
        self.windows = {}
        self.known = {}
        """For each attempt in a window's memory, this is its game as the window last knew it."""
        self.openings, self.saves = [], []
        self.rows = {}

    def set_clock(self):
        clock_patch = patch("parlour.core.dates.now", self.calendar)
        clock_patch.start()
        return clock_patch

    def teardown(self):
        for window in self.windows.values():
            window.close()
        self.clock_patch.stop()
        self.folder.cleanup()

    @initialize(game=st.sampled_from(GAMES), moves=st.integers(0, 2))
    def start(self, game, moves):
        self.game, self.dealer = game, ListDealer(cycle(deals_of(game)))
        self.move(0, moves)

    # Playing.

    @rule(at=ANY_WINDOW, count=st.sampled_from((1, 2, 60)))
    def move(self, at, count):
        """Sixty moves end any of these games."""
        window = self.window(at)
        for _ in range(count):
            if not window.session.history.is_over:
                self.play(window, next_move(window.session.history))

    @rule(at=ANY_WINDOW)
    def stray(self, at):
        window = self.window(at)
        if not (history := window.session.history).is_over:
            self.play(window, self.game.rules.moves(history.state)[-1])

    @rule(at=ANY_WINDOW, command=st.sampled_from(("undo", "undo", "redo", "rewind", "resign")))
    def step(self, at, command):
        window = self.own_turn(at)
        attempt, before = window.own, position_of(window.own.history)
        getattr(window.session, command)()
        if window.own is not attempt:
            self.note_return(window)
        elif position_of(attempt.history) != before:
            if command in ("undo", "rewind") and not self.game.undo_is_play:
                self.model.show(attempt.history.record.deal)
            self.note_change(attempt)

    @rule(
        at=ANY_WINDOW,
        resign=st.booleans(),
        meanwhile=st.sampled_from(("clear scores", "practise", "review")),
        restart=st.booleans(),
    )
    def lose_and_try_again(self, at, resign, meanwhile, restart):
        """The other rules can do all this, but would seldom come in this order."""
        self.stray(at)
        self.step(at, "resign") if resign else self.move(at, 60)
        if meanwhile == "clear scores":
            self.clear_scores(at)
        elif meanwhile == "practise":
            self.review_in_background(at, practise=True)
        else:
            self.review(at, back=1)
        if restart:
            self.restart(at, "quit")
        self.step(at, "rewind")
        self.move(at, 60)

    # Leaving one game for another.

    @rule(at=ANY_WINDOW, how=st.sampled_from(("new", "same", "abandon")), undo=st.booleans())
    def deal(self, at, how, undo):
        window = self.own_turn(at) if how == "abandon" else self.window(at)
        session, old = window.session, window.own
        game = self.current(old)
        stays = how == "new" and old.daily and self.known[old].is_unfinished
        is_slip = game and game.is_unfinished and not stays
        if game and not stays:
            self.model.leave(game, counted=how != "abandon")
        if how == "abandon":
            session.abandon()
        session.same_deal() if how == "same" else session.new_deal()
        self.note_arrival(window, ends_a_game=how == "same" and window.own.daily != old.daily)
        if undo and is_slip and window.own.daily in (old.daily, None):
            self.step(at, "undo")
            assert window.own.key == game.key, "Undo did not bring the game back"

    @rule(at=ANY_WINDOW, back=RECENT, from_file=st.booleans())
    def choose_deal(self, at, back, from_file):
        window = self.window(at)
        record = self.recent(self.openings, back)
        if from_file:
            window.open_record(record)
        else:
            if (game := self.current(window.own)) and game.deal == record.deal:
                self.model.leave(game)
            window.session.choose(record)
        self.note_arrival(window, ends_a_game=True)

    @rule(at=ANY_WINDOW, days_ago=st.integers(0, 1), moves=st.integers(0, 1))
    def daily(self, at, days_ago, moves):
        window, day = self.window(at), self.calendar.today - timedelta(days_ago)
        waiting = {game.key for game in self.model.unfinished() if game.day == day}
        window.play_daily(self.game, day)
        assert window.own.daily == day
        if waiting:
            assert window.own.key in waiting, "the unfinished daily deal was not resumed"
        else:
            assert window.own.is_late == bool(days_ago)
        self.note_arrival(window)
        self.move(at, moves)

    @rule(at=ANY_WINDOW)
    def other_game(self, at):
        window = self.window(at)
        window.session.other_game()
        self.note_arrival(window)

    # Files and the clipboard.

    @rule(at=ANY_WINDOW, then=st.sampled_from(("go on", "paste", "move and load")))
    def save(self, at, then):
        window = self.own_turn(at)
        attempt, record = window.own, window.copy()
        self.saves.append(record)
        if then == "paste":
            self.open(window, record)
        elif then == "move and load" and self.game is GLASS:
            self.stray(at)
            game = self.current(attempt)
            can_go_on = game and game.begun and not (game.finished or game.left)
            window.session.load(record)
            self.note_opened(window, record)
            if can_go_on:
                assert window.own is attempt, "the player's own save began another attempt"

    @rule(at=ANY_WINDOW, back=RECENT)
    def open_own_save(self, at, back):
        if self.saves:
            self.open(self.window(at), self.recent(self.saves, back))

    @rule(at=ANY_WINDOW, back=st.integers(0, 3), moves=st.sampled_from((0, 1, 3, 60)))
    def open_friends_file(self, at, back, moves):
        """A file with no moves has its deal written out."""
        window = self.window(at)
        opening = self.recent(self.openings, back) if back else self.dealer.next_deal()
        record = played(opening, moves)
        self.open(window, record if record.moves else replace(record, number=None))

    # Help.

    @rule(at=ANY_WINDOW, how=st.sampled_from(("hint", "show_legal_move", "look_back", "outlook")))
    def ask_for_help(self, at, how):
        session = self.own_turn(at).session
        if not session.history.is_over:
            if how == "outlook":
                session.toggle_outlook()
                session.toggle_outlook()
            else:
                getattr(session, how)()
            self.model.show(session.history.record.deal)

    @rule(at=ANY_WINDOW)
    def move_with_tutor(self, at):
        window = self.own_turn(at)
        profile, history = window.profile, window.own.history
        if self.game.has_choices and not history.is_over:
            profile.save_preferences(profile.preferences.with_value(TUTOR, True))
            self.move(at, 1)
            profile.save_preferences(profile.preferences.with_value(TUTOR, False))
            if not self.known[window.own].finished:
                self.model.show(history.record.deal)

    @rule(at=ANY_WINDOW, back=RECENT)
    def review(self, at, back):
        window = self.window(at)
        record = self.recent(self.openings, back)
        window.attempts.reveal(record)
        self.model.show(record.deal)

    @rule(at=ANY_WINDOW, practise=st.booleans())
    def review_in_background(self, at, practise):
        window = self.window(at)
        window.review_in_background()
        for key, row in self.read_rows().items():
            if row["is_reviewed"]:
                self.model.games[key].was_reviewed = True
        if practise:
            for exercise in own_mistakes(window.profile.practice, self.calendar.today):
                window.drill(exercise).show_answer()
                self.model.show(exercise.puzzle.record.deal)

    @rule(
        at=ANY_WINDOW,
        moves=st.sampled_from((0, 2, 60)),
        then=st.sampled_from(("stop", "take over", "keep watching")),
    )
    def watch(self, at, moves, then):
        window = self.own_turn(at)
        session, own = window.session, window.own
        session.watch()
        self.model.show(own.history.record.deal)
        self.move(at, moves)
        if then == "stop":
            session.stop_watching()
        elif then == "take over" and not session.history.is_over:
            self.take_over(window)

    # The world outside the game.

    @rule(at=ANY_WINDOW)
    def clear_scores(self, at):
        window = self.window(at)
        window.data.clear_scores([self.game], window.profile.player)
        self.model.clear_scores()
        self.rows = self.read_rows()

    @rule(at=ANY_WINDOW, really=st.sampled_from((False, False, True)))
    def delete_player(self, at, really):
        """It is rare, since it wipes out what the earlier steps built. A new deal undoes it."""
        if really:
            window = self.window(at)
            window.data.delete_player(window.profile.player)
            self.model.delete_player()
            self.rows = {}
            self.move(at, 1)
            if not window.data.players():
                self.deal(at, "same", undo=False)

    @rule(at=ANY_WINDOW, how=st.sampled_from(("quit", "kill", "gallery")))
    def restart(self, at, how):
        window = self.window(at)
        if how == "gallery":
            window.enter(self.game)
            self.note_arrival(window)
            return
        del self.windows[at]
        window.close() if how == "quit" else window.data.close()
        self.window(at)

    @rule(days=st.sampled_from((1, 1, -1, 1000)))
    def change_date(self, days):
        self.calendar.now += timedelta(days)
        self.openings.append(daily_deal(self.game, self.calendar.today))

    @rule()
    def visit_every_unfinished_game(self):
        self.restart(0, "quit")
        wanted = {game.key for game in self.model.unfinished()}
        assert wanted <= self.visit(self.windows[0], len(wanted)), "a game cannot be reached"

    def visit(self, window, count):
        found = {window.own.key}
        for _ in range(count):
            self.other_game(0)
            found.add(window.own.key)
        return found

    # What must always hold.

    @invariant()
    def the_file_agrees_with_the_model(self):
        self.rows = rows = self.read_rows()
        for game in self.model.games.values():
            row = rows.get(game.key)
            if game.is_unfinished:
                assert row, "an unfinished game vanished"
                assert row["is_on_table"], "an unfinished game was forfeited"
                moves = [str(move) for move in game.position[0]]
                assert row["line"].split()[: row["cursor"]] == moves, "moves were lost"
            assert (row and row["status"]) == game.result, "a game has the wrong result"
            if game.result:
                self.check_kind(game, row["kind"], game.result_had_help)
        assert rows.keys() <= self.model.games.keys(), "a game came from nowhere"

    @invariant()
    def the_statistics_count_each_result_once(self):
        results = Counter(game.result for game in self.model.games.values() if game.result)
        for window in self.windows.values():
            own, demos = (window.profile.statistics(self.game, kind) for kind in (None, Kind.DEMO))
            assert (own.played, demos.played) == (results.total(), self.model.demos)
            assert self.game is POKER or own.won == results[Status.WON]

    @invariant()
    def a_game_in_play_shows_its_kind(self):
        for window in self.windows.values():
            if (game := self.current(window.own)) and game.is_unfinished:
                self.check_kind(game, window.own.kind, self.model.has_help(game))

    def check_kind(self, game, kind, had_help):
        if had_help:
            assert kind == Kind.ASSISTED, "a game that had help is unaided"
        elif game.deal not in self.model.forgotten:
            assert kind == Kind.UNAIDED, "a game that had no help is assisted"

    def read_rows(self):
        """Returns the player's own attempts by their keys."""
        found = self.window(0).data._database.query(
            """
            SELECT key, status, kind, line, cursor,
                phase NOT IN ('shelved', 'closed') AS is_on_table,
                id IN (SELECT attempt FROM reviews) AS is_reviewed
            FROM attempts WHERE kind != 'demo'
            """
        )
        rows = {row["key"]: row for row in found}
        assert len(rows) == len(found), "one game has two rows"
        return rows

    # Keeping the model in step.

    def window(self, at):
        if at not in self.windows:
            path = Path(self.folder.name, "parlour.sqlite")
            window = self.windows[at] = self.window_type(path, self.dealer)
            window.enter(self.game)
            self.note_arrival(window)
        return self.windows[at]

    def own_turn(self, at):
        window = self.window(at)
        window.session.stop_watching()
        return window

    def recent(self, records, back):
        return records[-min(back, len(records))]

    def current(self, attempt):
        """Returns the attempt's game, unless another window has changed or removed it."""
        known = self.known[attempt]
        game = self.model.games.get(known.key)
        return game if game and game.changes == known.changes else None

    def play(self, window, move):
        session = window.session
        window.play(move)
        if session.watching:
            self.model.demos += session.history.is_over and self.has_begun(session.history)
        else:
            self.note_change(window.own, begins=self.has_begun(session.history))

    def has_begun(self, history):
        return self.game.rules.has_begun(history.state)

    def take_over(self, window):
        own, has_moves = window.own, window.session.history.cursor > window.own.history.cursor
        if (game := self.current(own)) and own.history.is_over:
            self.model.leave(game)
        window.session.take_over()
        if window.own is not own:
            self.note_arrival(window, ends_a_game=window.own.daily != own.daily)
        elif has_moves:
            self.note_change(own, begins=self.has_begun(own.history))

    def open(self, window, record):
        window.open_record(record)
        self.note_opened(window, record)

    def note_opened(self, window, record):
        """Only a fresh, numbered deal may end the game on the table."""
        self.note_arrival(window, ends_a_game=bool(record.number and not record.moves))
        attempt = window.own
        if record.moves:
            assert attempt.history.moves == record.moves, "the file's position is not shown"
            assert record.resigned or not attempt.history.resigned, "the file is not resigned"
        if position_of(attempt.history) != self.known[attempt].position:
            assert self.game.undo_is_play or self.known[attempt].finished
            self.note_change(attempt)

    def note_arrival(self, window, *, ends_a_game=False):
        """With `ends_a_game`, one unfinished game on the new deal's table may now be a loss."""
        attempt, model = window.own, self.model
        rows = self.rows = self.read_rows()
        if attempt not in self.known:
            if attempt.key not in model.games:
                model.deal(attempt.key, attempt.history, attempt.daily)
                self.openings.append(attempt.history.record.up_to(0))
            self.known[attempt] = replace(model.games[attempt.key])
        for game in model.games.values():
            if not (game.left or (game.key in rows and rows[game.key]["is_on_table"])):
                if not game.is_unfinished:
                    model.leave(game)
                elif ends_a_game and game.day == attempt.daily:
                    model.leave(game)
                    ends_a_game = False

    def note_return(self, window):
        game = self.model.games[window.own.key]
        assert game.left, "Undo brought back a game that had not been left"
        self.model.take_up(game)
        self.note_arrival(window)

    def note_change(self, attempt, *, begins=False):
        known, game = self.known[attempt], self.current(attempt)
        if known.finished:
            known.position = position_of(attempt.history)
            if game:
                game.position = known.position
            return
        if game and (game.key in self.rows or attempt.key == game.key):
            assert attempt.key == game.key, "one game became two"
        else:
            assert attempt.key not in self.model.games, "a window overwrote another's game"
            game = self.model.branch(attempt.key, known)
        self.model.change(game, attempt.history, begins=begins)
        self.known[attempt] = replace(game)
        self.rows = {**self.rows, game.key: None}


def run(examples, steps):
    chosen = settings(
        max_examples=examples, stateful_step_count=steps, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Player, settings=chosen)


def test_no_game_is_lost_or_miscounted():
    run(examples=20, steps=40)


@pytest.mark.slow
def test_no_game_is_lost_or_miscounted_in_a_long_run():
    run(examples=500, steps=80)
