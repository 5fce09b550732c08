"""What a game's coach must provide."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar

from parlour.core.rules import GameRules, MoveT, StateT, Status, View, after

if TYPE_CHECKING:
    from collections.abc import Sequence

    from parlour.search.budget import Budget
    from parlour.search.odds import Odds

_StateIn = TypeVar("_StateIn", contravariant=True)
_MoveOut = TypeVar("_MoveOut", covariant=True)


class Effort(StrEnum):
    """Effort is counted in work, never in time, so that a view always gets the same advice."""

    QUICK = "quick"
    NORMAL = "normal"
    DEEP = "deep"


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    UNKNOWN = "unknown"


class Advice(NamedTuple, Generic[MoveT]):
    line: tuple[MoveT, ...]
    """The coach means to make these moves. There is at least one."""

    @property
    def move(self) -> MoveT:
        return self.line[0]


class Solution(NamedTuple, Generic[_MoveOut]):
    verdict: Verdict
    moves: tuple[_MoveOut, ...] = ()


class Adviser(Protocol[StateT, MoveT]):
    """An adviser plays as a person must. It is given a view, so it cannot peek."""

    def warm(self) -> None:
        """Compiles or loads every kernel, so that no later call has to."""

    def advise(self, view: View[StateT, MoveT], effort: Effort, budget: Budget) -> Advice[MoveT]:
        """Chooses a move in a game that is not over. Following advice always ends the game.

        The budget is only for cancelling, which raises `CancelledError`.
        """

    def appraise(
        self, view: View[StateT, MoveT], effort: Effort, budget: Budget, played: MoveT | None = None
    ) -> Odds[MoveT]:
        """Values every legal move, and gives the best lines from the same search.

        The game may be over, in which case only the position has a value.

        Given a move that was `played`, this takes a closer look at it, and other moves may be left
        out. The position's value and best move stay the same. Unless the adviser is a `WinKeeper`,
        no answer depends on what was asked before.
        """


class WinKeeper(Protocol[_StateIn, MoveT]):
    """Where nothing is hidden, an adviser may fairly follow a win that any search has found.

    Its answers are then at least as good as the wins that it knows, whatever was asked before.
    """

    def known_win(self, state: _StateIn) -> tuple[MoveT, ...] | None: ...

    def learn_win(self, state: _StateIn, line: Sequence[MoveT]) -> None: ...


class Solver(Protocol[_StateIn, _MoveOut]):
    """A solver sees every card. Call it through `solve`."""

    def warm(self) -> None:
        """Compiles or loads every kernel, so that no later call has to."""

    def search(self, state: _StateIn, budget: Budget, *, shortest: bool) -> Solution[_MoveOut]:
        """Searches a game that is not over. A spent budget is `UNKNOWN`, never `LOSS`.

        Where fewer moves are better, `shortest` spends the whole budget on a shorter win.
        """


def solve(
    rules: GameRules[StateT, MoveT],
    solver: Solver[StateT, MoveT],
    state: StateT,
    budget: Budget,
    *,
    shortest: bool = False,
) -> Solution[MoveT]:
    """Returns the verdict on any position, and checks a winning line against the rules."""
    status = rules.outcome(state).status
    if status is not Status.PLAYING:
        return Solution(Verdict.WIN if status is Status.WON else Verdict.LOSS)
    with budget.running():
        solution = solver.search(state, budget, shortest=shortest)
    budget.check()
    won = rules.outcome(after(rules, state, solution.moves)).status is Status.WON
    if won != (solution.verdict is Verdict.WIN):
        raise AssertionError(f"the rules do not bear out the solver's {solution}")
    return solution
