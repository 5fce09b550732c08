"""The fair player: its advice, and what it makes of every other move."""

import math
from functools import partial

from parlour.core.rules import Status, View, after, settle_options
from parlour.games.patience.coach.deliberation import Continuation, Deliberation
from parlour.games.patience.coach.planner import LIMITS
from parlour.games.patience.coach.solver import PatienceSolver
from parlour.games.patience.rules import RULES
from parlour.games.patience.sight import shows_more, while_seen
from parlour.games.patience.state import TWIST, Move, State
from parlour.games.patience.stuck import reachable_places
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.odds import Estimate, Odds
from parlour.search.sampling import (
    Mean,
    calibrated,
    may_be_slip,
    mean_of,
    model_error,
    paired_gap,
    refined_gap,
)

_calibrated = partial(calibrated, slope=1.06, shift=0.14)
_POSITION_ERROR, _GAP_ERROR = 0.04, 0.015
"""These are the network's errors at an even chance, for a position and for a gap."""
_POSITION_SHARE = 2
"""A position's value takes this many times the playouts of a move's."""
_REVIEW_PLAYOUTS, _REVIEW_HORIZON = (96, 192, 384), 6


class PatienceAdviser:
    def warm(self) -> None:
        PatienceSolver().warm()
        state = after(RULES, RULES.start(RULES.deal(1), settle_options(RULES)), [TWIST] * 7)
        self.appraise(RULES.view(state), Effort.QUICK, Budget())
        self.advise(RULES.view(RULES.play(state, TWIST).state), Effort.NORMAL, Budget())

    def advise(self, view: View[State, Move], effort: Effort, budget: Budget) -> Advice[Move]:
        budget.check()
        line = Deliberation(view, LIMITS[effort], budget).advice()
        budget.check()
        return Advice(while_seen(view.position, line))

    def appraise(
        self, view: View[State, Move], effort: Effort, budget: Budget, played: Move | None = None
    ) -> Odds[Move]:
        budget.check()
        state = view.position
        if (status := RULES.outcome(state).status) is not Status.PLAYING:
            return Odds(Estimate(float(status is Status.WON)), is_dead=status is Status.LOST)
        limits = LIMITS[effort]
        deliberation = Deliberation(view, limits, budget)
        planned = deliberation.advice()
        advised = planned[0]
        best = deliberation.continuation(advised)
        lines: dict[Move, tuple[Move, ...]] = {}
        rough: list[Move] = []
        chance, error = mean_of(
            deliberation.results(best, _POSITION_SHARE * limits.playouts, limits.horizon)
        )

        def gap_to(other: Continuation, horizon: int, count: int) -> Mean:
            return paired_gap(
                *(deliberation.results(each, count, horizon) for each in (best, other))
            )

        def estimate(move: Move) -> Estimate:
            is_news = shows_more(state, RULES.play(state, move).state)
            if move == advised or _passes_nothing(state, move):
                return Estimate(_calibrated(chance), 0.0, is_news)
            other = deliberation.continuation(move)
            lines[move] = while_seen(state, other.line)
            gap = gap_to(other, limits.horizon, limits.playouts)
            if effort is not Effort.QUICK and may_be_slip(gap):
                if played is None:
                    rough.append(move)
                else:
                    closely = partial(gap_to, other, _REVIEW_HORIZON)
                    gap = refined_gap(gap, _REVIEW_PLAYOUTS, closely)
            # The coach may pass over a slightly better plan for a shorter one. They count alike.
            lesser = float(other.is_won) if other.end is None else max(chance - gap.value, 0.0)
            network_error = model_error(_GAP_ERROR, chance) * (other != best)
            return Estimate(
                _calibrated(min(lesser, chance)), math.hypot(gap.error, network_error), is_news
            )

        others = RULES.moves(state) if played is None else [played]
        moves = {move: estimate(move) for move in dict.fromkeys((advised, *others))}
        budget.check()
        is_dead = deliberation.is_dead()
        is_proved = best.is_won or is_dead
        error = 0.0 if is_proved else math.hypot(error, model_error(_POSITION_ERROR, chance))
        return Odds(
            Estimate(_calibrated(chance), error),
            dict(sorted(moves.items(), key=lambda item: -item[1].value)),
            while_seen(state, planned if len(planned) > 1 else best.line),
            is_dead,
            lines=lines,
            rough=frozenset(rough),
        )


def _passes_nothing(state: State, move: Move) -> bool:
    if move != TWIST or state.on_last_pass:
        return False
    return reachable_places(RULES.play(state, move).state) == reachable_places(state)
