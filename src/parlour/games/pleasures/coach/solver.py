"""Decides a position with every card known."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from parlour.core.cards import DECK, Cards
from parlour.games.pleasures.coach.board import (
    BOARD,
    Board,
    board_of,
    card_set,
    move_of,
    new_moves,
    shift_code,
)
from parlour.games.pleasures.coach.declaration import layout_of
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
from parlour.games.pleasures.layout import Shape, leave_gaps
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.state import Move, State
from parlour.search.budget import Budget
from parlour.search.coach import Solution, Verdict
from parlour.search.kernel import flag_of

# Each attempt has a larger tree than the last, so that an easy position touches little memory.
_TREE_SIZES = (2**12, 2**16, 2**19, 2**23)
_RELAXED_TREE_SIZE = 2**16
_MOST_RESERVES_TRIED = 3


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
            if size == _TREE_SIZES[0] and self._can_relax():
                doom = np.array([*self._dooms(state)], np.int64).reshape(-1, 2)
        return finding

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

    def _can_relax(self) -> bool:
        variant = self._variant
        return (
            variant.deals
            and variant.refill is leave_gaps
            and not variant.touching
            and all(spot.shape is not Shape.COLUMN for spot in variant.spots)
            and all(spot.depth == 1 for spot in variant.spots if spot.reserve)
        )

    def _dooms(self, state: State) -> Iterator[tuple[int, int]]:
        """The reserves that the last deals cannot be cleared without, whatever lies under them."""
        spots = self._variant.spots
        reserves = [
            card for spot, pile in zip(spots, state.piles, strict=True) if spot.reserve
            for card in pile
        ]  # fmt: skip
        deal_size = sum(not spot.reserve for spot in spots)
        for count in range(len(reserves) + 1):
            for spent in combinations(reserves[:_MOST_RESERVES_TRIED], count):
                for dealt in reversed(range(0, len(state.deck), deal_size)):
                    result = self._relaxed_result(state, state.deck[dealt:], spent)
                    if result == LOST:
                        yield card_set(spent), len(state.deck) - dealt
                    if result != WON:
                        break

    def _relaxed_result(self, state: State, ending: Cards, spent: Cards) -> int:
        """Plays out the end of the deck, with any earlier card on offer under any empty pile."""
        piles = tuple(
            pile if spot.reserve and not {*pile} & {*spent} else ()
            for spot, pile in zip(self._variant.spots, state.piles, strict=True)
        )
        elsewhere = {*state.discarded, *ending, *spent, *(card for pile in piles for card in pile)}
        board = board_of(self._layout, State(piles, ending))
        board.pool = card_set(tuple(card for card in DECK if card not in elsewhere))
        for size in (_TREE_SIZES[0], _RELAXED_TREE_SIZE):
            if (
                result := self._explore(board, card_set(ending), NO_DOOM, size).result
            ) != UNSETTLED:
                break
        return result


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
