"""Looks back over a game, finished or not."""

from collections.abc import Callable

from parlour.analysis.findings import Review
from parlour.analysis.review_points import review_points
from parlour.analysis.review_wins import review_wins
from parlour.analysis.verdicts import Verdicts
from parlour.core.rules import MoveT, StateT
from parlour.play.history import History
from parlour.play.record import Record

_PROGRESS_STEP = 0.01


def review(
    record: Record[StateT, MoveT],
    verdicts: Verdicts[StateT, MoveT],
    report: Callable[[float], object],
) -> Review[MoveT]:
    """`report` is told the share of the work done, which only ever rises."""
    reported = 0.0

    def advance(share: float) -> None:
        nonlocal reported
        if share >= reported + _PROGRESS_STEP:
            reported = share
            report(share)

    if record.game.solvable:
        return review_wins(History(record), verdicts, advance)
    return review_points(History(record), verdicts.engines, advance)
