"""Values every placement, and chooses where a piece should stop."""

from typing import NamedTuple

import numpy as np

from parlour.core.rules import Status, View, settle_options
from parlour.games.doublelink.coach.features import Clearances
from parlour.games.doublelink.coach.lookahead import HIDDEN, NO_DROP, expectimax
from parlour.games.doublelink.coach.network import TOP_OUT, learned_weights
from parlour.games.doublelink.coach.routes import clearances_at, routes, straight_routes
from parlour.games.doublelink.coach.well import wells_of
from parlour.games.doublelink.entry import BLOCKED, peril_of
from parlour.games.doublelink.falling import TICKS_A_ROW, Timing
from parlour.games.doublelink.field import HEIGHT, Form, Piece, Placement
from parlour.games.doublelink.motion import Pose, resting_poses
from parlour.games.doublelink.rules import DoubleLink, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of
from parlour.search.odds import Estimate, Odds

BREADTH = {Effort.QUICK: 0, Effort.NORMAL: 2, Effort.DEEP: 10}
"""This many drops of the next piece are followed to the piece after it."""
PIECE_LIMIT = 1000
"""After this many pieces a level, the coach gives up on a Meany that it cannot get at."""
FORECASTS, OUTCOMES = (1, 2, 50, 70, 90, 125, TOP_OUT), (1, 2, 46.5, 63, 78, 98, TOP_OUT)
"""This curve turns the network's forecasts into the pieces that the coach needs on tuning deals."""
LEAST_ERROR, ERROR_SHARE = 1.0, 0.025
"""A gap's error grows with the value, and most with the risk of a top-out."""


class _Decision(NamedTuple):
    move: Placement
    values: dict[Placement, float]
    """No placement is valued above `move`, so that a player with quicker keys is not faulted."""
    lines: dict[Placement, tuple[Placement, ...]]
    """Each placement is followed by the best drop of the next piece, if that is shown."""


class DoubleLinkAdviser:
    def __init__(self, rules: DoubleLink) -> None:
        self._rules = rules

    def warm(self) -> None:
        _choose(self._rules.start(1, settle_options(self._rules)), Effort.QUICK, Budget())

    def advise(
        self, view: View[State, Placement], effort: Effort, budget: Budget
    ) -> Advice[Placement]:
        best, _values, lines = _choose(view.position, effort, budget)
        return Advice(lines[best])

    def appraise(
        self,
        view: View[State, Placement],
        effort: Effort,
        budget: Budget,
        played: Placement | None = None,
    ) -> Odds[Placement]:
        """Every placement is cheap to value, so the one that was played makes no difference."""
        if (status := self._rules.outcome(view.position).status) is Status.WON:
            return Odds(Estimate(0.0))
        if status is not Status.PLAYING:
            return Odds(Estimate(TOP_OUT, peril=BLOCKED), is_dead=True)
        best, values, lines = _choose(view.position, effort, budget)
        ranked = sorted(values, key=lambda move: (values[move], move != best))
        error = LEAST_ERROR + ERROR_SHARE * values[best]
        moves = {
            move: Estimate(
                values[move],
                error,
                shows_more=values[move] < TOP_OUT,
                peril=peril_of(view.position, move),
            )
            for move in ranked
        }
        return Odds(moves[best], moves, lines[best], lines=lines)


def _choose(state: State, effort: Effort, budget: Budget) -> _Decision:
    timing = Timing(TICKS_A_ROW[state.speed])
    in_time = straight_routes(state.field, timing)
    values, lines = _look_ahead(state, clearances_at(timing), BREADTH[effort], budget)
    if _is_deadlocked(state, timing):
        move = next(move for move, route in in_time.items() if not route)
        return _Decision(move, dict.fromkeys(values, TOP_OUT), {each: (each,) for each in values})
    if min(map(values.__getitem__, in_time)) > min(values.values()):
        in_time = routes(state.field, timing)
    move = min(in_time, key=lambda each: (values[each], len(in_time[each])))
    floor = values[move]
    return _Decision(move, {each: max(value, floor) for each, value in values.items()}, lines)


def _look_ahead(
    state: State, clearances: Clearances, breadth: int, budget: Budget
) -> tuple[dict[Placement, float], dict[Placement, tuple[Placement, ...]]]:
    stops = {pose.placement: stop_of(pose, state.piece) for pose in resting_poses(state.field)}
    # A piece of one colour stops the same either way round.
    distinct = sorted({*stops.values()})
    shown = sorted(map(int, state.next_piece or (HIDDEN, HIDDEN)), reverse=True)
    costs, sequels = expectimax(
        wells_of(state.field),
        np.array(distinct, np.int64),
        (shown[0], shown[1]),
        breadth,
        clearances,
        learned_weights(),
        flag_of(budget),
    )
    budget.check()
    pieces = np.interp(costs, FORECASTS, OUTCOMES)
    by_stop = dict(zip(distinct, pieces.tolist(), strict=True))
    drops = dict(zip(distinct, sequels.tolist(), strict=True))
    return (
        {move: by_stop[stop] for move, stop in stops.items()},
        {move: (move, *_sequel(state.next_piece, *drops[stop])) for move, stop in stops.items()},
    )


def _sequel(piece: Piece | None, column: int, level: int, turns: int) -> tuple[Placement, ...]:
    if piece is None or level == NO_DROP:
        return ()
    first, second = Pose(column, HEIGHT - 1 - level, turns).placement
    # The look-ahead took the piece with its higher colour first.
    return (Placement(first, second) if piece[0] >= piece[1] else Placement(second, first),)


def _is_deadlocked(state: State, timing: Timing) -> bool:
    """Tidy play can last for ever at a speed that puts the top of a Meany's column out of reach."""
    if state.placed < PIECE_LIMIT * (state.levels_cleared + 1):
        return False
    guarded = {cell.column for cell, block in state.field.items() if block.form is Form.MEANY}
    reached = {cell.column for placement in routes(state.field, timing) for cell in placement}
    return not guarded <= reached or any(
        HEIGHT - row >= clearances_at(timing)[column, 1, column]
        for column, row in state.field
        if column in guarded
    )


def stop_of(pose: Pose, piece: Piece) -> tuple[int, ...]:
    """Returns the arguments with which `place` stops the piece in this pose."""
    pivot, other = piece if pose.placement.first == (pose.column, pose.row) else piece[::-1]
    return pose.column, HEIGHT - 1 - pose.row, not pose.is_level, pivot, other
