"""What a review finds. Position N is the one after N moves, so move N leads to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple

from parlour.core.rules import MoveT
from parlour.search.coach import Verdict

_MOST_COSTLIEST = 5


class Judgement(StrEnum):
    """A move's grade. `parlour review --json` prints these values."""

    SOUND = "sound"
    LOSING = "losing"
    ALREADY_LOST = "already-lost"
    UNSETTLED = "unsettled"

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNGRADED = "ungraded"


FAULTS = (Judgement.LOSING, Judgement.INACCURACY, Judgement.MISTAKE, Judgement.BLUNDER)


class Foresight(StrEnum):
    """Whether a player could have avoided the move that lost."""

    IN_VIEW = "in-view"
    """Nothing was hidden."""
    FORESEEABLE = "foreseeable"
    """The fair player keeps the win."""
    LUCK = "luck"
    """The fair player loses it by the same move."""
    OTHER_LUCK = "other-luck"
    """The fair player loses it by another move."""
    UNSETTLED = "unsettled"


class Remark(NamedTuple, Generic[MoveT]):
    """What the review says of one move."""

    judgement: Judgement
    better: MoveT | None = None
    reason: str = ""
    """The coach's reason for the better move, where it has one."""
    cost: float | None = None
    """What the move gave up, in a game played for points."""
    values: Mapping[MoveT, float] | None = None
    """The expected final score of each move that could have been made."""


class Line(NamedTuple, Generic[MoveT]):
    """Moves that were not played, from the position after `start` moves that were."""

    start: int
    moves: tuple[MoveT, ...]


@dataclass(frozen=True)
class Review(Generic[MoveT]):
    remarks: tuple[Remark[MoveT], ...]
    """One for each move."""
    scores: tuple[int, ...]
    """One for each position."""
    verdicts: tuple[Verdict, ...] = ()
    """One for each position, in a game that can be won."""
    foresight: Foresight | None = None
    winning_line: Line[MoveT] | None = None
    """From the last position proved winnable, unless the game was won."""
    coach_line: Line[MoveT] | None = None
    """The coach's own game on this deal, where there is a result to compare."""
    coach_scores: tuple[int, ...] = ()
    expected_scores: tuple[float, ...] = ()
    """The final score to expect in each position. Only with these are costs in points."""

    @property
    def turning_point(self) -> int | None:
        """The number of the move that is proved to have lost a winnable game."""
        numbered = enumerate(self.remarks, 1)
        return next((n for n, remark in numbered if remark.judgement is Judgement.LOSING), None)

    @property
    def better(self) -> MoveT | None:
        return self.remarks[self.turning_point - 1].better if self.turning_point else None

    @property
    def last_winnable(self) -> int | None:
        return self.verdicts.count(Verdict.WIN) - 1 if Verdict.WIN in self.verdicts else None

    @property
    def first_lost(self) -> int | None:
        return self.verdicts.index(Verdict.LOSS) if Verdict.LOSS in self.verdicts else None

    @property
    def costliest(self) -> list[int]:
        """The numbers of the worst moves, worst first."""
        faults = [n for n, remark in enumerate(self.remarks, 1) if remark.judgement in FAULTS]
        return sorted(faults, key=lambda n: -(self.remarks[n - 1].cost or 0))[:_MOST_COSTLIEST]
