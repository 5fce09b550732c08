"""Ever wider beams, until one is good enough or the budget is spent."""

import time
from typing import NamedTuple

from parlour.games.glass.coach.beam import Beam, Line
from parlour.games.glass.coach.patterns import learned_weights
from parlour.games.glass.rules import Board
from parlour.search.budget import Budget

FIRST_WIDTH = 32
WIDEST = 400_000
"""This bounds the memory."""
GROWTH = 4
TIME_MARGIN = 0.9
"""The share of the time left that the last beam aims to use: cut short, it would find nothing."""


class Plan(NamedTuple):
    line: Line
    """The best found. It may stop before the game does."""
    proved: bool
    """No line is better, among those that were sought."""


class Planner:
    """One search of one board. Its work is the number of boards whose jumps it has weighed."""

    def __init__(self, board: Board, budget: Budget, work: int, *, wins_only: bool) -> None:
        self._board = board
        self._budget = budget
        self._work_left = work
        self._wins_only = wins_only

    def plan(self, *, shortest: bool) -> Plan:
        best = Line(self._board.panes, 0, ())
        width, last = min(FIRST_WIDTH, max(self._work_left // best.panes, 1)), False
        while True:
            work_before, time_before = self._work_left, time.process_time()
            beam = Beam(learned_weights(), width, self._may_visit, wins_only=self._wins_only)
            most_moves = best.length - 1 if best.wins else self._board.panes
            best = min(best, beam.run(self._board, most_moves))
            if beam.exhaustive or last or (best.wins and not shortest):
                return Plan(best, beam.exhaustive)
            room = self._room(work_before - self._work_left, time.process_time() - time_before)
            if room <= 1 or width == WIDEST:
                return Plan(best, proved=False)
            # Rather than leave too little for a wider beam still, spend all that is left.
            last = room < GROWTH * (1 + GROWTH)
            width = min(int(width * (room if last else GROWTH)), WIDEST)

    def _room(self, work: int, seconds: float) -> float:
        """How many times over the budget could pay for a beam of that cost."""
        if self._budget.spent or not work:
            return 0
        by_time = TIME_MARGIN * self._budget.seconds_left / max(seconds, 1e-6)
        return min(self._work_left / work, by_time)

    def _may_visit(self, boards: int) -> bool:
        self._budget.check()
        if self._budget.spent or boards > self._work_left:
            return False
        self._work_left -= boards
        return True
