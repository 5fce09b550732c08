"""The adviser: it plans the whole game, and values a jump by the best line found after it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.core.rules import View
from parlour.games.glass.blame import against
from parlour.games.glass.coach.beam import Line
from parlour.games.glass.coach.detours import detour, reordered
from parlour.games.glass.coach.known_wins import KnownWins
from parlour.games.glass.coach.patterns import Caution
from parlour.games.glass.coach.planner import Plan, Planner, warm
from parlour.games.glass.order import by_strategy
from parlour.games.glass.rules import Glass, Jump, State
from parlour.games.glass.valuation import ERROR, ERROR_A_MOVE, PANE_PRICE, ROUGH_ERROR
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.odds import Estimate, Odds


class Limits(NamedTuple):
    """Each limit is a number of boards whose jumps are weighed."""

    plan: int
    detours: int
    """All the jumps other than the plan's share this much."""
    review: int
    """A review spends this much on each position."""
    to_win: int
    """A plan goes on to this much while it has no win. So does a review, where a win vanishes."""


LIMITS = {
    Effort.QUICK: Limits(plan=10_000, detours=10_000, review=5_000, to_win=30_000),
    Effort.NORMAL: Limits(plan=100_000, detours=50_000, review=10_000, to_win=300_000),
    Effort.DEEP: Limits(plan=1_500_000, detours=500_000, review=100_000, to_win=3_000_000),
}
DETOUR_ERROR = 2.0
"""A line has this error, in moves, if it comes from a detour's narrow beam."""


class GlassAdviser:
    def __init__(self, rules: Glass) -> None:
        self._rules = rules
        self._plans: dict[Effort, dict[State, Plan]] = {effort: {} for effort in Effort}
        """Each effort keeps what remains of its latest plan, at each board along that plan."""
        self._reviewed: dict[tuple[State, Effort], Plan] = {}
        """A review's latest search is kept, since the next position would only repeat it."""
        self._wins = KnownWins()

    def warm(self) -> None:
        warm()

    def known_win(self, state: State) -> tuple[Jump, ...] | None:
        return self._wins.get(state)

    def learn_win(self, state: State, line: Sequence[Jump]) -> None:
        self._wins.learn(state, line)

    def advise(self, view: View[State, Jump], effort: Effort, budget: Budget) -> Advice[Jump]:
        plan = self._plan(view.position, effort, budget)
        return Advice(plan.line.moves)

    def appraise(
        self, view: View[State, Jump], effort: Effort, budget: Budget, played: Jump | None = None
    ) -> Odds[Jump]:
        board, made = view.position, len(view.moves)
        if not (moves := self._rules.moves(board)):
            return Odds(_estimate(made, Line(board.panes, ()), 0), is_dead=board.panes > 1)
        if played is not None:
            return self._compare(board, made, played, effort, budget)
        plan, work = self._plan(board, effort, budget), LIMITS[effort].detours // len(moves)
        others = [move for move in moves if move != plan.line.moves[0]]
        caution = Caution.SOME if plan.is_rough or not plan.line.wins else Caution.NONE
        lines = [detour(board, move, plan.line, work, caution, budget) for move in others]
        for line in lines:
            if line.wins and not plan.line.wins:
                self._wins.learn(board, line.moves)
                return self.appraise(view, effort, budget)
        errors = {line: DETOUR_ERROR if line.rank > plan.line.rank else ERROR for line in lines}
        return _odds(made, plan, errors)

    def _compare(
        self, board: State, made: int, played: Jump, effort: Effort, budget: Budget
    ) -> Odds[Jump]:
        plan = self._review(board, effort, budget, insists=False)
        after = self._rules.play(board, played).state
        later = self._review(after, effort, budget, insists=plan.line.wins)
        line = Line(later.line.panes, (played, *later.line.moves))
        if line.rank > plan.line.rank:
            line = reordered(board, played, plan.line) or line
        if line.rank <= plan.line.rank:
            self._wins.learn(board, line.moves)
            return _odds(made, plan._replace(line=line), {})
        if plan.line.moves[0] == played:
            return _odds(made, plan, {})
        pointed = plan.line._replace(moves=against(board, plan.line.moves, line.moves))
        return _odds(made, plan._replace(line=pointed), {line: _error(later)})

    def _review(self, board: State, effort: Effort, budget: Budget, *, insists: bool) -> Plan:
        """A search that `insists` tries as hard as a hint before it reports no win."""
        limits, plan = LIMITS[effort], self._reviewed.get((board, effort))
        if plan is None or (insists and not plan.line.wins):
            plan = self._search(board, limits.review, limits.to_win * insists, budget)
            self._reviewed = {(board, effort): plan}
        return self._with_known_win(board, plan)

    def _plan(self, board: State, effort: Effort, budget: Budget) -> Plan:
        budget.check()
        limits, kept = LIMITS[effort], self._plans[effort].get(board)
        plan = kept or self._search(board, limits.plan, limits.to_win, budget)
        plan = self._with_known_win(board, plan)
        if plan is not kept:
            line = plan.line._replace(moves=by_strategy(board, plan.line.moves))
            self._wins.learn(board, line.moves)
            self._plans[effort] = self._along(board, plan._replace(line=line))
        return self._plans[effort][board]

    def _search(self, board: State, work: int, to_win: int, budget: Budget) -> Plan:
        if known := self._wins.within_a_jump(board):
            self._wins.learn(board, known)
        plan = Planner(
            board, budget, work, shortest=True, wins_only=False, work_to_win=0 if known else to_win
        ).plan()
        budget.check()
        self._wins.learn(board, plan.line.moves)
        return plan

    def _with_known_win(self, board: State, plan: Plan) -> Plan:
        if (known := self._wins.get(board)) and (line := Line(1, known)).rank < plan.line.rank:
            return Plan(line, is_rough=plan.is_rough or not plan.line.wins)
        return plan

    def _along(self, board: State, plan: Plan) -> dict[State, Plan]:
        panes, moves = plan.line
        remains = {}
        for made, move in enumerate(moves):
            remains[board] = plan._replace(line=Line(panes, moves[made:]))
            board = self._rules.play(board, move).state
        return remains


def _error(plan: Plan) -> float:
    if plan.is_best:
        return 0
    if not plan.line.wins:
        return ERROR
    return ROUGH_ERROR if plan.is_rough else max(ERROR, plan.line.length * ERROR_A_MOVE)


def _estimate(made: int, line: Line, error: float) -> Estimate:
    shortfall = line.panes - 1
    return Estimate(made + line.length + PANE_PRICE * shortfall, error, shortfall=shortfall)


def _odds(made: int, plan: Plan, errors: Mapping[Line, float]) -> Odds[Jump]:
    """The plan comes first, and no line is valued above one that leaves fewer panes."""
    position = before = _estimate(made, plan.line, 0 if plan.is_best else ERROR)
    moves = {plan.line.moves[0]: position}
    for line in sorted(errors, key=lambda line: line.rank):
        estimate = _estimate(made, line, errors[line])
        shortfall = max(estimate.shortfall, before.shortfall)
        value = max(estimate.value, before.value + (shortfall > before.shortfall))
        moves[line.moves[0]] = before = estimate._replace(value=value, shortfall=shortfall)
    lines = {line.moves[0]: line.moves for line in errors}
    return Odds(position, moves, plan.line.moves, plan.is_lost, lines=lines)
