"""What the timeline draws, as plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from parlour.analysis.findings import Remark, Review
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.play.history import History
from parlour.search.coach import Verdict
from parlour.valuation.base import Valuation


@dataclass(frozen=True)
class Chart(Generic[MoveT]):
    curve: Sequence[float]
    """One height for each position. Up is good."""
    reading: Callable[[int], str]
    """The chart's heading at a position, which gives that position's value."""
    bounds: tuple[float, ...] = ()
    """Heights that the chart must include, whatever the curve."""
    verdicts: Sequence[Verdict] = ()
    remarks: Sequence[Remark[MoveT]] = ()
    flags: Sequence[int] = ()
    """The numbers of the moves to look at."""
    strokes_of_luck: Sequence[int] = ()
    """The numbers of the moves that a stroke of luck followed."""
    verdicts_peek: bool = False
    """The verdicts see cards that the curve does not."""

    @property
    def span(self) -> int:
        """Returns the chart's width in moves."""
        return max(len(self.curve), 2) - 1


def score_chart(history: History[StateT, MoveT], name: str = "") -> Chart[MoveT]:
    states = map(history.state_after, range(len(history.line) + 1))
    scores = [history.game.rules.outcome(state).score for state in states]
    name = name or _("Your score")
    return Chart(scores, lambda position: f"{name}: {scores[position]:,}")


def review_chart(
    review: Review[MoveT], valuation: Valuation, *, with_verdicts: bool, hides_cards: bool
) -> Chart[MoveT]:
    """Where cards are hidden, the curve and the verdicts each say what they see."""
    words = _("{caption}, from the cards seen: {value}") if hides_cards else "{caption}: {value}"

    def reading(position: int) -> str:
        caption, value = valuation.headline(review.values[position])
        return words.format(caption=caption, value=value)

    numbered = enumerate(review.remarks, 1)
    return Chart(
        [valuation.sign * each.value for each in review.values],
        reading,
        valuation.bounds,
        review.verdicts if with_verdicts else (),
        review.remarks,
        review.costliest,
        [number for number, remark in numbered if valuation.is_stroke_of_luck(remark.luck)],
        hides_cards,
    )
