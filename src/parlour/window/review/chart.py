"""What the timeline draws, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from parlour.analysis.findings import Line, Remark, Review
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.play.history import History
from parlour.search.coach import Verdict


@dataclass(frozen=True)
class Chart(Generic[MoveT]):
    name: str
    curve: Sequence[float]
    """One value for each position."""
    verdicts: Sequence[Verdict] = ()
    remarks: Sequence[Remark[MoveT]] = ()
    flags: Sequence[int] = ()
    """The numbers of the moves to look at."""
    rival_name: str = ""
    rival: Sequence[float] = ()

    @property
    def span(self) -> int:
        """How many moves wide it is."""
        return max(len(self.curve), len(self.rival), 2) - 1


def _scores(history: History[StateT, MoveT]) -> list[int]:
    states = map(history.state_after, range(len(history.line) + 1))
    return [history.game.rules.outcome(state).score for state in states]


def bare_chart(history: History[StateT, MoveT]) -> Chart[MoveT]:
    return Chart(_("Your score"), _scores(history))


def review_chart(review: Review[MoveT]) -> Chart[MoveT]:
    name, curve = _("Your score"), tuple[float, ...](review.scores)
    rival_name, rival = _("The coach’s"), review.coach_scores
    if review.expected_scores:
        name, curve = _("Expected final score"), review.expected_scores
        rival_name, rival = _("The coach’s score"), rival[-1:] * len(curve)
    return Chart(name, curve, review.verdicts, review.remarks, review.costliest, rival_name, rival)


def line_chart(
    history: History[StateT, MoveT], line: Line[MoveT], review: Review[MoveT]
) -> Chart[MoveT]:
    """A line that was not played, against the one that was."""
    curve = _scores(history)
    name = _("Winning line") if line is review.winning_line else _("The coach’s score")
    verdicts = (Verdict.WIN,) * len(curve) if review.verdicts else ()
    return Chart(name, curve, verdicts, rival_name=_("Your score"), rival=review.scores)
