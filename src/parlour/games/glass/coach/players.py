"""The solver and the adviser. Nothing is hidden, so they differ only in what they ask."""

from parlour.core.i18n import _, ngettext
from parlour.core.rules import View
from parlour.games.glass.coach.allowance import Allowance
from parlour.games.glass.coach.beam import Line
from parlour.games.glass.coach.patterns import learned_weights
from parlour.games.glass.coach.planner import HASTE, Plan, Planner
from parlour.games.glass.rules import Board, Glass, Jump
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort, Solution, Verdict

WORK = {Effort.QUICK: 10_000, Effort.NORMAL: 200_000, Effort.DEEP: 1_500_000}


def _warm(rules: Glass) -> None:
    learned_weights(HASTE)
    Planner(rules.deal(1), Allowance(Budget(), work=1), shortest=False, wins_only=True).plan()


class GlassSolver:
    def __init__(self, rules: Glass) -> None:
        self._rules = rules

    def warm(self) -> None:
        _warm(self._rules)

    def search(self, state: Board, budget: Budget, *, shortest: bool) -> Solution[Jump]:
        allowance = Allowance(budget, budget.work)
        line, proved = Planner(state, allowance, shortest=shortest, wins_only=True).plan()
        if line.wins:
            return Solution(Verdict.WIN, line.moves)
        return Solution(Verdict.LOSS if proved else Verdict.UNKNOWN)


class GlassAdviser:
    def __init__(self, rules: Glass) -> None:
        self._rules = rules
        self._plans: dict[Effort, dict[Board, Plan]] = {effort: {} for effort in Effort}
        """For each effort, what remains of the latest plan at each board along it."""

    def warm(self) -> None:
        _warm(self._rules)

    def advise(self, view: View[Board, Jump], effort: Effort, budget: Budget) -> Advice[Jump]:
        budget.check()
        board = view.position
        if board not in self._plans[effort]:
            allowance = Allowance(budget, WORK[effort])
            plan = Planner(board, allowance, shortest=True, wins_only=False).plan()
            budget.check()
            self._plans[effort] = self._along(board, plan)
        plan = self._plans[effort][board]
        move = plan.line.moves[0]
        return Advice(move, _reason(board.panes - self._rules.play(board, move).state.panes, plan))

    def _along(self, board: Board, plan: Plan) -> dict[Board, Plan]:
        panes, moves = plan.line
        remains = {}
        for made, move in enumerate(moves):
            remains[board] = Plan(Line(panes, moves[made:]), plan.proved)
            board = self._rules.play(board, move).state
        return remains


def _reason(taken: int, plan: Plan) -> str:
    line = plan.line
    if line.wins and line.length == 1:
        return _("leaves a single pane, and wins")
    if line.wins:
        return ngettext(
            "clears {taken} pane, on the way to a win in {moves} moves",
            "clears {taken} panes, on the way to a win in {moves} moves",
            taken,
        ).format(taken=taken, moves=line.length)
    if plan.proved:
        reason = _("no win is left, so this plays for the fewest panes: {panes}")
    else:
        reason = _("no win is in sight, so this plays to get down to {panes} panes")
    return reason.format(panes=line.panes)
