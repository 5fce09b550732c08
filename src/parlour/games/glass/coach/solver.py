"""The solver: the first win that a beam finds, or the shortest, or a proof that there is none."""

from parlour.games.glass.coach.planner import Planner, warm
from parlour.games.glass.rules import Jump, State
from parlour.search.budget import Budget
from parlour.search.coach import Solution, Verdict


class GlassSolver:
    def warm(self) -> None:
        warm()

    def search(self, state: State, budget: Budget, *, shortest: bool) -> Solution[Jump]:
        plan = Planner(state, budget, budget.work, shortest=shortest, wins_only=True).plan()
        if plan.line.wins:
            return Solution(Verdict.WIN, plan.line.moves)
        return Solution(Verdict.LOSS if plan.is_lost else Verdict.UNKNOWN)
