"""Ever wider beams, until one is good enough or the budget is spent."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.games.glass.coach.allowance import Allowance
from parlour.games.glass.coach.beam import FULL_REACH, USUAL_REACH, Beam, Line, Style
from parlour.games.glass.rules import Board

FIRST_WIDTH, GROWTH = 40, 4
WIDEST = 300_000
"""This bounds the memory."""
WIDEST_SCOUT = 640
"""Beams up to this width are run from both sides, to find the better one."""
WIDE, WIDE_REACH = 4_000, 36
"""A beam this wide gains more from further jumps than from further width."""
HASTE = 0.15
"""For beams that set out to better a win."""


class Plan(NamedTuple):
    line: Line
    """The best found. It may stop before the game does."""
    proved: bool
    """No line is better, among those that were sought."""


class Planner:
    """One search of one board. Unless `wins_only`, lines that lose are compared too."""

    def __init__(
        self, board: Board, allowance: Allowance, *, shortest: bool, wins_only: bool
    ) -> None:
        self._board = board
        self._allowance = allowance
        self._shortest = shortest
        self._wins_only = wins_only
        self._best = Line(board.panes, ())
        self._best_from_right = False
        self._reach = USUAL_REACH

    def plan(self) -> Plan:
        for width, from_right in self._attempts():
            beam = self._attempt(width, from_right)
            if not beam.crowded and beam.clipped and not beam.stopped:
                # Few boards are left, so there may be room for every jump, and for a proof.
                self._reach = FULL_REACH
                beam = self._attempt(width, from_right)
            if beam.exhaustive or beam.stopped or (self._best.wins and not self._shortest):
                return Plan(self._best, beam.exhaustive)
        return Plan(self._best, proved=False)

    @property
    def _most_moves(self) -> int:
        return self._best.length - 1 if self._best.wins else self._board.panes - 1

    def _attempt(self, width: int, from_right: bool) -> Beam:
        reach = max(self._reach, WIDE_REACH) if width >= WIDE else self._reach
        style = Style(width, reach, from_right, HASTE * self._best.wins, self._wins_only)
        beam = Beam(style, self._allowance)
        line = beam.run(self._board, self._most_moves)
        if (line.panes, line.length) < (self._best.panes, self._best.length):
            self._best, self._best_from_right = line, from_right
        return beam

    def _attempts(self) -> Iterator[tuple[int, bool]]:
        """Each beam's width, and whether it clears the board from the right."""
        yield FIRST_WIDTH, False
        yield FIRST_WIDTH, True
        width = FIRST_WIDTH * GROWTH
        # Once there would be too little left for a much wider beam, the next takes it all.
        while width < WIDEST and self._affordable_width() > width * 2 * GROWTH:
            yield width, self._best_from_right if width > WIDEST_SCOUT else False
            if width <= WIDEST_SCOUT:
                yield width, True
            width *= GROWTH
        for from_right in (self._best_from_right, not self._best_from_right):
            if affordable := self._affordable_width():
                yield min(2 * affordable, WIDEST), from_right

    def _affordable_width(self) -> int:
        return max(self._allowance.left(), 0) // max(self._most_moves, 1)
