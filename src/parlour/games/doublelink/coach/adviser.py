"""Chooses where a piece should stop."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np

from parlour.core.rules import View, settle_options
from parlour.games.doublelink.coach.judging import A_MEANY, Headroom, Weights, for_building
from parlour.games.doublelink.coach.lookahead import HIDDEN, appraise
from parlour.games.doublelink.coach.reasons import reason_for
from parlour.games.doublelink.coach.routes import routes, step_tick
from parlour.games.doublelink.coach.well import wells_of
from parlour.games.doublelink.falling import TICKS_A_ROW, Timing
from parlour.games.doublelink.field import HEIGHT, WIDTH, Form, Piece, Placement
from parlour.games.doublelink.motion import ENTRY, Pose, resting_poses
from parlour.games.doublelink.rules import DoubleLink, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of

WEIGHTS_FILE = "weights.json"
BREADTH = {Effort.QUICK: 0, Effort.NORMAL: 2, Effort.DEEP: 10}
"""How many drops of the next piece are followed to the piece after it."""
PATIENCE = 400
"""Pieces a level, beyond which the coach stops playing safe when it cannot get at a Meany."""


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
        in_time, headroom = routes(state.field, timing), headroom_for(timing)
        weights = learned_weights()
        if _is_deadlocked(state, in_time, headroom):
            weights = for_building(weights)
        poses = resting_poses(state.field)
        shown = sorted(map(int, state.next_piece or (HIDDEN, HIDDEN)), reverse=True)
        worths = appraise(
            wells_of(state.field),
            np.array([stop_of(pose, state.piece) for pose in poses], np.int64),
            (shown[0], shown[1]),
            BREADTH[effort],
            headroom,
            weights,
            flag_of(budget),
        )
        budget.check()
        values = dict(zip((pose.placement for pose in poses), worths.tolist(), strict=True))
        move = max(in_time, key=lambda each: (values[each], -len(in_time[each])))
        return Advice(
            move,
            reason_for(state, move),
            {each: min(value, values[move]) / A_MEANY for each, value in values.items()},
        )


def _is_deadlocked(state: State, in_time: Iterable[Placement], headroom: Headroom) -> bool:
    """Tidy play can last for ever at a speed that puts the top of a Meany's column out of reach."""
    if state.placed < PATIENCE * (state.levels_cleared + 1):
        return False
    guarded = {cell.column for cell, block in state.field.items() if block.form is Form.MEANY}
    reached = {cell.column for placement in in_time for cell in placement}
    return not guarded <= reached or any(
        HEIGHT - row >= headroom[abs(column - ENTRY.column)]
        for column, row in state.field
        if column in guarded
    )


def stop_of(pose: Pose, piece: Piece) -> tuple[int, ...]:
    """The arguments of `place`."""
    pivot, other = piece if pose.placement.first == (pose.column, pose.row) else piece[::-1]
    return pose.column, HEIGHT - 1 - pose.row, not pose.is_level, pivot, other
