"""The fair player: its advice, and what it makes of every other move."""

import math

from parlour.core.rules import Status, View, after, settle_options
from parlour.games.patience.coach.chances import LIMITS
from parlour.games.patience.coach.deliberation import Deliberation
from parlour.games.patience.coach.solver import PatienceSolver
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, Move, State
from parlour.games.patience.stuck import reachable_places
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.odds import Estimate, Odds

_SLOPE, _SHIFT = 1.08, 0.15
"""These take the quick policy's log-odds to the coach's own."""
_MODEL_ERROR = 0.11
"""How far values stray from paired playouts, as a share of the spread of one game's result."""


class PatienceAdviser:
    def warm(self) -> None:
        PatienceSolver().warm()
        state = after(RULES, RULES.start(RULES.deal(1), settle_options(RULES)), [TWIST] * 7)
        self.appraise(RULES.view(state), Effort.QUICK, Budget())
        self.advise(RULES.view(RULES.play(state, TWIST).state), Effort.NORMAL, Budget())

    def advise(self, view: View[State, Move], effort: Effort, budget: Budget) -> Advice[Move]:
        budget.check()
        advice = Deliberation(view, LIMITS[effort], budget).advice()
        budget.check()
        return advice

    def appraise(
        self, view: View[State, Move], effort: Effort, budget: Budget, played: Move | None = None
    ) -> Odds[Move]:
        budget.check()
        state = view.position
        if (status := RULES.outcome(state).status) is not Status.PLAYING:
            return Odds(Estimate(float(status is Status.WON)), is_dead=status is Status.LOST)
        deliberation = Deliberation(view, LIMITS[effort], budget)
        advised = deliberation.advice().move
        best = deliberation.chance_after(advised)
        value = _calibrated(best.value)
        moves = {advised: Estimate(value, 0.0, _shows_more(state, advised))}
        for move in RULES.moves(state) if played is None else [played]:
            if move == advised:
                continue
            own = best if _passes_nothing(state, move) else deliberation.chance_after(move)
            # The coach may pass over a slightly better plan for a shorter one. They count alike.
            lesser = min(_calibrated(own.value), value)
            doubt = 0.0 if own is best else math.hypot(_doubt(value), _doubt(lesser))
            error = math.hypot(doubt, own.error_of_gap(best))
            moves[move] = Estimate(lesser, error, _shows_more(state, move))
        budget.check()
        return Odds(
            Estimate(value, math.hypot(_doubt(value), best.error)),
            dict(sorted(moves.items(), key=lambda item: -item[1].value)),
            is_dead=deliberation.is_dead(),
        )


def _calibrated(chance: float) -> float:
    wins: float = chance**_SLOPE * math.exp(_SHIFT)
    losses: float = (1 - chance) ** _SLOPE
    return wins / (wins + losses)


def _doubt(chance: float) -> float:
    return _MODEL_ERROR * math.sqrt(chance * (1 - chance) / 2)


def _passes_nothing(state: State, move: Move) -> bool:
    """Whether it is a twist after which every card that can be reached still can."""
    if move != TWIST or state.on_last_pass:
        return False
    return reachable_places(RULES.play(state, move).state) == reachable_places(state)


def _shows_more(state: State, move: Move) -> bool:
    then = RULES.play(state, move).state
    turned_up = any(
        now.down != later.down for now, later in zip(state.piles, then.piles, strict=True)
    )
    return turned_up or then.unseen < state.unseen
