"""Gives every free cell an expected final score, and looks harder at the best few."""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from parlour.core.cards import DECK, Card
from parlour.core.notation import Cell
from parlour.core.rules import View
from parlour.core.shuffle import Shuffler
from parlour.games.poker.coach import kernels
from parlour.games.poker.coach.features import POINT, Words, learned_weights
from parlour.games.poker.hands import HAND_SIZE
from parlour.games.poker.rules import LINES, Poker, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of
from parlour.search.odds import Estimate, Odds


class Limits(NamedTuple):
    contenders: int
    margin: float
    """A cell is a contender only if it is within this many points of the best."""
    futures: int
    """This many runs of cards are rolled out from each contender."""
    depth: int
    endgame: int
    """With no more cells free than this, runs begin with every unseen card and go to the end."""


LIMITS = {
    Effort.QUICK: Limits(contenders=1, margin=0, futures=0, depth=0, endgame=3),
    Effort.NORMAL: Limits(contenders=3, margin=0.6, futures=10, depth=2, endgame=7),
    Effort.DEEP: Limits(contenders=4, margin=1.0, futures=36, depth=4, endgame=10),
}
SHRINKAGE = 4
"""A few runs are noisy evidence, so they are averaged with this many that changed nothing."""
EXACT = 3
"""With no more cells free than this, every cell is a contender, and its value is exact."""
ERROR = 1.0
"""The gap between two cells is typically this many points from that of rollouts to the end."""


class PokerAdviser:
    def __init__(self, rules: Poker) -> None:
        self._rules = rules

    def warm(self) -> None:
        grid = np.zeros(len(LINES), np.int64)
        _value(_better_way_round(grid))
        kernels.roll_out(grid, np.zeros((1, 1), np.int64), learned_weights(), flag_of(Budget()))

    def advise(self, view: View[State, Cell], effort: Effort, budget: Budget) -> Advice[Cell]:
        values = self._values(view.position, effort, budget)
        best = max(values, key=values.__getitem__)
        return Advice((best,))

    def appraise(
        self, view: View[State, Cell], effort: Effort, budget: Budget, played: Cell | None = None
    ) -> Odds[Cell]:
        """Every cell is cheap to value, so the one that was played makes no difference."""
        state = view.position
        if not state.deck:
            return Odds(Estimate(self._rules.outcome(state).score))
        values = self._values(state, effort, budget)
        error = ERROR * (len(state.deck) > EXACT)
        ranked = sorted(values, key=lambda cell: -values[cell])
        moves = {cell: Estimate(values[cell], error, shows_more=True) for cell in ranked}
        best = ranked[0]
        return Odds(Estimate(values[best], error), moves, (best,))

    def _values(self, state: State, effort: Effort, budget: Budget) -> dict[Cell, float]:
        lines = [sum(1 << card for card in state.cards_in(line)) for line in LINES]
        # Empty rows are all alike, and so are empty columns: the first stands for the rest.
        stand_ins = {
            cell: Cell(
                lines.index(lines[HAND_SIZE + cell.column], HAND_SIZE) - HAND_SIZE,
                lines.index(lines[cell.row]),
            )
            for cell in self._rules.moves(state)
        }
        grids = {cell: _grid(lines, cell, state.deck[0]) for cell in sorted({*stand_ins.values()})}
        worth = _rolled_out(state, grids, LIMITS[effort], budget)
        budget.check()
        return {cell: worth[stand_in] for cell, stand_in in stand_ins.items()}


def _grid(lines: list[int], cell: Cell, card: Card) -> Words:
    grid = np.array(lines, np.int64)
    grid[[cell.row, HAND_SIZE + cell.column]] |= 1 << card
    return _better_way_round(grid)


def _better_way_round(grid: Words) -> Words:
    """The weights want flushes in the columns, but a person may have begun them in the rows."""
    weights, scratch = learned_weights(), kernels.new_scratch()
    turned = np.concatenate((grid[HAND_SIZE:], grid[:HAND_SIZE]))
    return max(grid, turned, key=lambda each: kernels.judge(each, weights, *scratch))


def _value(grid: Words) -> float:
    return kernels.look_ahead(grid, learned_weights(), *kernels.new_scratch()) / POINT


def _rolled_out(
    state: State, grids: dict[Cell, Words], limits: Limits, budget: Budget
) -> dict[Cell, float]:
    values = {cell: _value(grid) for cell, grid in grids.items()}
    free = len(state.deck)
    contenders = sorted(values, key=values.__getitem__, reverse=True)
    if free > EXACT:
        floor = values[contenders[0]] - limits.margin
        contenders = [cell for cell in contenders[: limits.contenders] if values[cell] >= floor]
        if len(contenders) == 1:
            return values
    futures = _futures(state, limits)
    trust = 1 if free <= limits.endgame else len(futures) / (len(futures) + SHRINKAGE)
    weights, flag = learned_weights(), flag_of(budget)
    changes = {
        cell: trust * float(kernels.roll_out(grids[cell], futures, weights, flag).mean()) / POINT
        for cell in contenders
    }
    # The others move with the contenders, so that none overtakes them unexamined.
    mean_change = fmean(changes.values())
    return {cell: value + changes.get(cell, mean_change) for cell, value in values.items()}


def _futures(state: State, limits: Limits) -> Words:
    """Draws the runs of unseen cards that all contenders meet. No card comes twice at one step."""
    seen = {*state.grid, state.deck[0]}
    unseen = [card for card in DECK if card not in seen]
    # The grid's last card needs no run: `look_ahead` scores it exactly.
    count, depth = min(limits.futures, len(unseen)), min(limits.depth, len(state.deck) - 2)
    if len(state.deck) <= limits.endgame:
        count, depth = len(unseen), len(state.deck) - 2
    shuffler = Shuffler(state.deck[0], stream=len(unseen))
    order = np.array(shuffler.shuffled(unseen), np.int64)
    steps = np.array(shuffler.shuffled(range(len(unseen)))[:depth], np.int64)
    futures: Words = order[(np.arange(count)[:, None] + steps) % len(unseen)]
    return futures
