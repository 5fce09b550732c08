"""A game's adviser and solver, behind one door that every search goes through."""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, Protocol, TypeVar

from parlour.catalog import Game
from parlour.core.rules import View
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Adviser, Effort, Solution, Solver, solve

T = TypeVar("T")

ENDLESS = 2**62


class Runner(Protocol):
    """Runs one search. It may cancel the search and begin it again, with a new budget."""

    def __call__(self, search: Callable[[Budget], T], new_budget: Callable[[], Budget]) -> T: ...


def run_at_once(search: Callable[[Budget], T], new_budget: Callable[[], Budget]) -> T:
    return search(new_budget())


class Engines:
    """Its answers hold no NumPy values, which would drag NumPy into the window."""

    def __init__(self, game: Game, run: Runner = run_at_once) -> None:
        self.game = game
        self._run = run

    @cached_property
    def _adviser(self) -> Adviser[Any, Any]:
        return self.game.adviser()

    @cached_property
    def _solver(self) -> Solver[Any, Any]:
        return self.game.solver()

    def warm(self) -> None:
        self._adviser.warm()
        if self.game.solvable:
            self._solver.warm()

    def advise(self, view: View[Any, Any], effort: Effort = Effort.NORMAL) -> Advice[Any]:
        advice = self._run(partial(self._adviser.advise, view, effort), Budget)
        values = {self._plain(move): float(value) for move, value in advice.values.items()}
        return Advice(self._plain(advice.move), advice.reason, values)

    def solve(
        self, state: Any, *, seconds: float = math.inf, work: int = ENDLESS, shortest: bool = False
    ) -> Solution[Any]:
        search = partial(solve, self.game.rules, self._solver, state, shortest=shortest)
        solution = self._run(search, partial(Budget, seconds, work))
        return Solution(solution.verdict, tuple(map(self._plain, solution.moves)))

    def _plain(self, move: Any) -> Any:
        return self.game.rules.read_move(str(move))
