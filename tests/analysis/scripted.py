"""Engines whose verdicts and advice a test lays down beforehand, over the real rules."""

from dataclasses import replace

from parlour.analysis.commentary import Commentary
from parlour.analysis.engines import Engines
from parlour.analysis.review import review
from parlour.catalog import find_game
from parlour.core.plans import Explanation, Plan, PlanStep
from parlour.core.rules import Status
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Advice, Solution, Verdict
from parlour.search.odds import Estimate, Odds
from parlour.search.playout import play_out, random_player


def random_game(game_id, number=1, limit=300, seed=1):
    record = Record.numbered(find_game(game_id), number)
    rules = record.game.rules
    moves, _ = play_out(rules, record.opening(), random_player(rules, seed), limit)
    return replace(record, moves=moves)


def states_of(record):
    history = History(record)
    return [history.state_after(count) for count in range(len(record.moves) + 1)]


def reviewed(record, engines):
    shares = []
    findings = review(record, engines, shares.append)
    assert shares == sorted(set(shares))
    assert all(0 < share <= 1 for share in shares)
    assert len(findings.remarks) == len(record.moves) == len(findings.values) - 1
    return findings, Commentary(History(record), findings, lambda state, move: str(move))


class ScriptedEngines(Engines):
    """`script` has a letter for each position of the record: Win, Loss, or ? for too hard.

    A small letter is settled only by a long search. Off the record, every position is `elsewhere`.
    A win's line is one move that leaves the record. The best move is another.

    `values` has each position's value, and `played` each move's estimate. By default no move gives
    anything up. `reasons` maps a move to why it is worse than another.
    """

    def __init__(
        self, record, script=None, elsewhere="W", *, values=None, played=None, reasons=None
    ):
        super().__init__(record.game)
        self.record, self.elsewhere = record, elsewhere
        self.letters = dict(
            zip(states_of(record), script or "?" * (len(record.moves) + 1), strict=True)
        )
        self.values = values or [0.5] * (len(record.moves) + 1)
        self.played, self.reasons = played or {}, reasons or {}
        self.searches = 0

    def ways_out(self, state):
        rules = self.game.rules
        steps = ((move, rules.play(state, move).state) for move in rules.moves(state))
        return [
            move
            for move, after in steps
            if after not in self.letters and rules.outcome(after).status is Status.PLAYING
        ]

    def best(self, count):
        state = states_of(self.record)[count]
        return (self.ways_out(state) or self.game.rules.moves(state))[-1]

    def solve(self, state, work_units, *, shortest=False):
        self.searches += 1
        letter = self.letters.get(state, self.elsewhere)
        if letter == "?" or (letter.islower() and work_units < 0.2):
            return Solution(Verdict.UNKNOWN)
        if letter.upper() == "L":
            return Solution(Verdict.LOSS)
        return Solution(Verdict.WIN, tuple(self.ways_out(state)[:1]))

    def advise(self, view, effort=None):
        return Advice((self.game.rules.moves(view.position)[-1],))

    def appraise(self, view, effort=None, played=None):
        assert self.game.rules.hide(view.position) == view.position
        count = len(view.moves)
        value = self.values[count]
        position = value if isinstance(value, Estimate) else Estimate(value, shows_more=True)
        if count == len(self.record.moves):
            return Odds(position)
        played = self.record.moves[count]
        return Odds(
            position, {self.best(count): position, played: self.played.get(count + 1, position)}
        )

    def apart(self):
        return self

    def explain(self, view, better, other=()):
        plan = Plan((PlanStep(tuple(better), "A step."),), str(better[0]), f"Play {better[0]}.")
        return Explanation(plan, reason=self.reasons.get(other[0]) if other else None)
