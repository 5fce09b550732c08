"""Gives every free cell an expected final score, and looks harder at the best few."""


import numpy as np

from parlour.core.notation import Cell
from parlour.core.rules import View
from parlour.games.poker.coach import kernels
from parlour.games.poker.coach.features import POINT
from parlour.games.poker.coach.reasons import reason_for
from parlour.games.poker.coach.weights import learned_weights
from parlour.games.poker.rules import COLUMNS, ROWS, Poker, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort


class PokerAdviser:
    def __init__(self, rules: Poker) -> None:
        self._rules = rules

    def warm(self) -> None:
        start = self._rules.start(self._rules.deal(1), {})
        self.advise(self._rules.view(start), Effort.NORMAL, Budget())

    def advise(self, view: View[State, Cell], effort: Effort, budget: Budget) -> Advice[Cell]:
        budget.check()
        state = view.position
        summaries, slots = kernels.new_scratch()
        values = {}
        for cell in self._rules.moves(state):
            grids = [
                np.array(
                    [
                        sum(1 << card for card in state.cards_in(line))
                        | (cell in line) << state.deck[0]
                        for line in lines
                    ],
                    np.int64,
                )
                for lines in (ROWS + COLUMNS, COLUMNS + ROWS)
            ]
            values[cell] = (
                max(kernels.look_ahead(grid, learned_weights(), summaries, slots) for grid in grids)
                / POINT
            )
        best = max(values, key=values.__getitem__)
        return Advice(best, reason_for(state, best), values)
