"""Decides a position with every card known."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from parlour.core.cards import DECK
from parlour.games.pleasures.coach.board import (
    BOARD,
    Board,
    board_of,
    move_of,
    new_moves,
    shift_code,
)
from parlour.games.pleasures.coach.declaration import layout_of
from parlour.games.pleasures.coach.relaxing import dooms
from parlour.games.pleasures.coach.search import (
    LOST,
    NO_DOOM,
    UNSETTLED,
    WON,
    Doom,
    explore,
    new_tree,
    trace,
    wins,
)
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.state import Move, State
from parlour.search.budget import Budget
from parlour.search.coach import Solution, Verdict
from parlour.search.kernel import flag_of

# Each attempt has a larger tree than the last, so that an easy position touches little memory.
_TREE_SIZES = (2**12, 2**16, 2**19, 2**23)


class Finding(NamedTuple):
    result: int
    """`WON`, `LOST` or `UNSETTLED`."""
    fewest_left: int
    line: list[int]
    """The moves that leave so few."""


class Inquiry:
    """The searches that answer one question, and share one budget."""

    def __init__(self, rules: Addition, budget: Budget, work: int) -> None:
        self._variant = rules.variant
        self._layout = layout_of(rules.variant)
        self._moves = new_moves()
        self._budget = budget
        self._work_left = work

    def settle(self, state: State) -> Finding:
        board = board_of(self._layout, state)
        if not board.left:
            return Finding(WON, 0, [])
        doom = NO_DOOM
        for size in _TREE_SIZES:
            finding = self._explore(board, board.left, doom, size)
            if finding.result != UNSETTLED or self._work_left <= 0 or self._budget.spent:
                break
            if size == _TREE_SIZES[0]:
                doom = dooms(self._variant, state, self.result_for)
        return finding

    def result_for(self, board: Board, goal: int) -> int:
        """Whether the cards of `goal` can all go, as far as a short search can tell."""
        for size in _TREE_SIZES[:2]:
            if (result := self._explore(board, goal, NO_DOOM, size).result) != UNSETTLED:
                break
        return result

    def without_idle_shifts(self, state: State, line: list[int]) -> list[int]:
        """A winning line, less each shift and each pair of shifts that it can do without."""
        board = board_of(self._layout, state)
        while True:
            shifts = [step for step, code in enumerate(line) if code < 0]
            for idle in (*combinations(shifts, 1), *combinations(shifts, 2)):
                shorter = [code for step, code in enumerate(line) if step not in idle]
                if wins(self._layout, np.array([board], BOARD), np.array(shorter), self._moves):
                    line = shorter
                    break
            else:
                return line

    def _explore(self, board: Board, goal: int, doom: Doom, size: int) -> Finding:
        tree = new_tree(max(1, min(size, self._work_left)))
        result, node, fewest_left, work = explore(
            self._layout, board, goal, doom, tree, self._moves, flag_of(self._budget)
        )
        self._work_left -= work
        return Finding(result, fewest_left, tree.line[: trace(tree, node)][::-1].tolist())


class AdditionSolver:
    def __init__(self, rules: Addition) -> None:
        self._rules = rules

    def warm(self) -> None:
        state = self._rules.start(DECK, {})
        inquiry = Inquiry(self._rules, Budget(), work=1)
        inquiry.settle(state)
        inquiry.without_idle_shifts(state, [shift_code(0, 0)] * 3)

    def search(self, state: State, budget: Budget, *, shortest: bool) -> Solution[Move]:
        inquiry = Inquiry(self._rules, budget, budget.work)
        finding = inquiry.settle(state)
        if finding.result != WON:
            return Solution(Verdict.LOSS if finding.result == LOST else Verdict.UNKNOWN)
        line = inquiry.without_idle_shifts(state, finding.line)
        return Solution(Verdict.WIN, tuple(map(move_of, line)))
