"""The review of a game played for points: what did each move give up?"""

import statistics
from bisect import bisect
from collections.abc import Callable

from parlour.analysis.engines import Engines
from parlour.analysis.findings import Judgement, Line, Remark, Review
from parlour.analysis.review_wins import scores_along
from parlour.core.rules import MoveT, StateT, View
from parlour.play.history import History
from parlour.search.coach import Advice, Effort
from parlour.search.odds import Unit
from parlour.search.playout import play_out

MOST_GRADED = 2000
"""Of a longer game, only the end is graded."""
_MOST_GRADED_CAREFULLY = 400

_JUDGEMENTS = (
    Judgement.BEST,
    Judgement.GOOD,
    Judgement.INACCURACY,
    Judgement.MISTAKE,
    Judgement.BLUNDER,
)
_POINT_LIMITS = (0.05, 1.5, 4.0, 10.0)
_SHARE_LIMITS = (0.001, 0.35, 0.75, 1.5)
"""Where values are not points: shares of what a middling move gives up."""


def review_points(
    history: History[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    advance: Callable[[float], None],
) -> Review[MoveT]:
    rules, moves = history.game.rules, history.moves
    states = [history.state_after(count) for count in range(len(moves) + 1)]
    scores = tuple(rules.outcome(state).score for state in states)
    in_points = history.game.unit is Unit.POINTS
    graded = range(max(0, len(moves) - MOST_GRADED), len(moves))
    effort = Effort.NORMAL if len(graded) <= _MOST_GRADED_CAREFULLY else Effort.QUICK
    asked = 0

    def advise(view: View[StateT, MoveT]) -> Advice[MoveT]:
        nonlocal asked
        advance(asked / (len(graded) + in_points * len(rules.moves(states[0])) + 1))
        asked += 1
        return engines.advise(view, effort)

    advices = [advise(rules.view(states[count], moves[:count])) for count in graded]
    limits = _POINT_LIMITS if in_points else _relative_limits(advices)
    remarks = (
        *[Remark[MoveT](Judgement.UNGRADED)] * graded.start,
        *(
            _remark(moves[count], advice, limits)
            for count, advice in zip(graded, advices, strict=True)
        ),
    )
    if not in_points:
        return Review(remarks, scores)

    expected = [max(advice.values.values()) for advice in advices]
    unfinished = rules.moves(history.state)
    expected.append(max(advise(history.view).values.values()) if unfinished else scores[-1])
    coach_moves, _outcome = play_out(rules, states[0], lambda view: advise(view).move)
    pairs = zip(remarks, advices, strict=True)
    return Review(
        tuple(remark._replace(values=advice.values) for remark, advice in pairs),
        scores,
        coach_line=Line(0, coach_moves),
        coach_scores=scores_along(rules, states[0], coach_moves),
        expected_scores=tuple(expected),
    )


def _relative_limits(advices: list[Advice[MoveT]]) -> tuple[float, ...]:
    spreads = [each.values[each.move] - statistics.median(each.values.values()) for each in advices]
    middling = statistics.median([spread for spread in spreads if spread > 0] or [1.0])
    return tuple(share * middling for share in _SHARE_LIMITS)


def _remark(move: MoveT, advice: Advice[MoveT], limits: tuple[float, ...]) -> Remark[MoveT]:
    if move not in advice.values:
        return Remark(Judgement.UNGRADED)
    cost = max(0.0, advice.values[advice.move] - advice.values[move])
    judgement = _JUDGEMENTS[bisect(limits, cost)]
    if judgement is Judgement.BEST:
        return Remark(judgement, cost=cost)
    return Remark(judgement, advice.move, advice.reason, cost)
