"""Chooses where a piece should stop."""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from parlour.core.rules import View, settle_options
from parlour.games.doublelink.coach.judging import A_MEANY, Weights
from parlour.games.doublelink.coach.lookahead import HIDDEN, Headroom, appraise
from parlour.games.doublelink.coach.reasons import reason_for
from parlour.games.doublelink.coach.routes import routes, step_tick
from parlour.games.doublelink.coach.well import wells_of
from parlour.games.doublelink.falling import TICKS_A_ROW, Timing
from parlour.games.doublelink.field import HEIGHT, WIDTH, Piece, Placement
from parlour.games.doublelink.motion import Pose, resting_poses
from parlour.games.doublelink.rules import DoubleLink, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of

WEIGHTS_FILE = "weights.json"
BREADTH = {Effort.QUICK: 0, Effort.NORMAL: 2, Effort.DEEP: 10}
"""How many drops of the next piece are followed to the piece after it."""


@cache
def learned_weights() -> Weights:
    return np.array(json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_bytes()), np.int64)


def headroom_for(timing: Timing) -> Headroom:
    sunk = [step_tick(max(steps - 1, 0), timing) // timing.row for steps in range(WIDTH)]
    return HEIGHT - 1 - np.array(sunk, np.int64)


class DoubleLinkAdviser:
    def __init__(self, rules: DoubleLink) -> None:
        self._rules = rules

    def warm(self) -> None:
        state = self._rules.start(1, settle_options(self._rules))
        self.advise(self._rules.view(state), Effort.QUICK, Budget())

    def advise(
        self, view: View[State, Placement], effort: Effort, budget: Budget
    ) -> Advice[Placement]:
        """Values are in Meanies' worth of work. None is above the advised placement's."""
        state = view.position
        timing = Timing(TICKS_A_ROW[state.speed])
        poses = resting_poses(state.field)
        shown = sorted(map(int, state.next_piece or (HIDDEN, HIDDEN)), reverse=True)
        worths = appraise(
            wells_of(state.field),
            np.array([_stop(pose, state.piece) for pose in poses], np.int64),
            (shown[0], shown[1]),
            BREADTH[effort],
            headroom_for(timing),
            learned_weights(),
            flag_of(budget),
        )
        budget.check()
        values = dict(zip((pose.placement for pose in poses), worths.tolist(), strict=True))
        in_time = routes(state.field, timing)
        move = max(in_time, key=lambda each: (values[each], -len(in_time[each])))
        return Advice(
            move,
            reason_for(state, move),
            {each: min(value, values[move]) / A_MEANY for each, value in values.items()},
        )


def _stop(pose: Pose, piece: Piece) -> tuple[int, ...]:
    pivot, other = piece if pose.placement.first == (pose.column, pose.row) else piece[::-1]
    return pose.column, HEIGHT - 1 - pose.row, not pose.is_level, pivot, other
