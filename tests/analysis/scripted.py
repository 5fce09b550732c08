"""Engines whose verdicts and advice a test lays down beforehand, over the real rules."""

from dataclasses import replace

from parlour.analysis.engines import Engines
from parlour.catalog import find_game
from parlour.core.rules import Status
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Advice, Solution, Verdict
from parlour.search.playout import play_out, random_player


def random_game(game_id, number=1, limit=300, seed=1):
    record = Record.numbered(find_game(game_id), number)
    rules = record.game.rules
    moves, _ = play_out(rules, record.opening(), random_player(rules, seed), limit)
    return replace(record, moves=moves)


def states_of(record):
    history = History(record)
    return [history.state_after(count) for count in range(len(record.moves) + 1)]


class ScriptedEngines(Engines):
    """`script` has a letter for each position of the record: Win, Loss, or ? for too hard.

    A small letter is settled only by a long search. Off the record, every position is `elsewhere`.
    A win's line is one move that leaves the record.
    """

    def __init__(self, record, script, elsewhere="W", advice=None):
        super().__init__(record.game)
        self.letters = dict(zip(states_of(record), script, strict=True))
        self.elsewhere, self.advice = elsewhere, advice
        self.searches = 0

    def ways_out(self, state):
        rules = self.game.rules
        steps = ((move, rules.play(state, move).state) for move in rules.moves(state))
        return [
            move
            for move, after in steps
            if after not in self.letters and rules.outcome(after).status is Status.PLAYING
        ]

    def solve(self, state, *, seconds, shortest=False):
        self.searches += 1
        letter = self.letters.get(state, self.elsewhere)
        if letter == "?" or (letter.islower() and seconds < 0.2):
            return Solution(Verdict.UNKNOWN)
        if letter.upper() == "L":
            return Solution(Verdict.LOSS)
        return Solution(Verdict.WIN, tuple(self.ways_out(state)[:1]))

    def advise(self, view, effort=None):
        assert self.game.rules.hide(view.position) == view.position
        return Advice(self.advice(view), "a reason")
