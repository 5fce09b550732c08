"""The verdict on a position, with every card known."""

from parlour.core.rules import after, settle_options
from parlour.games.patience.coach.depth_first import (
    LOST,
    STEP,
    new_workspace,
    search,
)
from parlour.games.patience.coach.lines import finished, moves_for, reprieves
from parlour.games.patience.coach.position import Sketch, Step, sketch_of
from parlour.games.patience.coach.steps import PRUNED, WORRY_BACK, Mode
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import Move, State
from parlour.search.budget import Budget
from parlour.search.coach import Solution, Verdict
from parlour.search.kernel import Flag, flag_of

_FIRST_ROUND = 4_000
_GROWTH = 8
_LONGEST_LINE = 4_096


class Inquiry:
    """Searches that draw on one allowance of work."""

    def __init__(self, work: int, flag: Flag, pruning: Mode = PRUNED) -> None:
        self.work_left = work
        self._flag = flag
        self._pruning = pruning

    def settle(self, sketch: Sketch, worry_back: bool) -> tuple[Verdict, list[Step]]:
        """Searches in ever longer rounds, so that an easy position needs only a small table."""
        layout, start = sketch.laid_out()
        # A win that worries nothing back is quicker to find and better to watch.
        modes = [self._pruning, self._pruning | WORRY_BACK] if worry_back else [self._pruning]
        allowance = _FIRST_ROUND
        while self.work_left > 0 and not self._flag[0]:
            for mode in modes.copy():
                limit = min(allowance, self.work_left)
                space = new_workspace(
                    limit, 2**12 if allowance == _FIRST_ROUND else 2**16, _LONGEST_LINE
                )
                length, work = search(layout, start, mode, space, 1, limit, self._flag)
                self.work_left -= work
                if length >= 0:
                    steps = space.path[:length, STEP].copy()
                    return Verdict.WIN, finished(layout, start, steps, self._flag)
                del space
                if length == LOST and mode == modes[-1]:
                    return Verdict.LOSS, []
                if length == LOST:
                    modes.remove(mode)
            allowance *= _GROWTH
        return Verdict.UNKNOWN, []

    def solve(self, state: State) -> Solution[Move]:
        verdict, steps = self.settle(sketch_of(state), state.worry_back)
        if verdict is not Verdict.WIN:
            return Solution(verdict)
        if not state.on_last_pass:
            return Solution(verdict, tuple(moves_for(state, steps)))
        # Some card must move before the turn-over. After that the limit on passes cannot bind.
        verdict = Verdict.LOSS
        for opening in reprieves(state):
            rest = self.solve(after(RULES, state, opening))
            if rest.verdict is Verdict.WIN:
                return Solution(Verdict.WIN, opening + rest.moves)
            if rest.verdict is Verdict.UNKNOWN:
                verdict = Verdict.UNKNOWN
        return Solution(verdict)


class PatienceSolver:
    def warm(self) -> None:
        options = settle_options(RULES)
        self.search(RULES.start(RULES.deal(1), options), Budget(), shortest=False)

    def search(self, state: State, budget: Budget, *, shortest: bool) -> Solution[Move]:
        return Inquiry(budget.work, flag_of(budget)).solve(state)
