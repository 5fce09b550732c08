"""What the coach finds. Position N is the one after N moves, so move N leads to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import Generic, NamedTuple

from parlour.analysis.scales import SCALES, Judgement, Scale
from parlour.core.facts import Fact
from parlour.core.rules import MoveT, Outcome
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate, Unit

_MOST_COSTLIEST = 5


class Foresight(StrEnum):
    """Whether a player could have avoided the move that lost."""

    IN_VIEW = "in-view"
    """Nothing was hidden."""
    FORESEEABLE = "foreseeable"
    """The odds were against the move, and the coach's own keeps the win."""
    LUCK = "luck"
    """By the odds, the move was about as good as any."""
    OTHER_LUCK = "other-luck"
    """The coach's own move loses too."""
    UNSETTLED = "unsettled"


class Remark(NamedTuple, Generic[MoveT]):
    """What the coach makes of one move, from what had been seen."""

    move: MoveT
    judgement: Judgement
    best: MoveT
    before: Estimate
    """The position's value, which is the best move's."""
    after: Estimate
    """This move's, before any cards that it shows are known."""
    luck: float = 0.0
    why: Fact | None = None
    """What sets it apart from the best move, if it is worse."""
    spoilt: Fact | None = None
    """What it spoilt for the rest of the game."""

    @property
    def given_up(self) -> float:
        return abs(self.before.value - self.after.value)

    def is_about_as_good(self, unit: Unit) -> bool:
        """As the best. A move can escape blame for want of proof, and still not be."""
        return not SCALES[unit].judge(self.given_up).is_slip


class Ranking(NamedTuple, Generic[MoveT]):
    """A hint."""

    remarks: tuple[Remark[MoveT], ...]
    """One for each legal move, best first."""
    reason: str
    is_dead: bool


class Line(NamedTuple, Generic[MoveT]):
    """Moves that were not played, from the position after `start` moves that were."""

    start: int
    moves: tuple[MoveT, ...]


@dataclass(frozen=True)
class Review(Generic[MoveT]):
    remarks: tuple[Remark[MoveT], ...]
    """One for each move."""
    values: tuple[Estimate, ...]
    """One for each position."""
    accuracy: float | None
    """From 0 to 100. None if there was no real choice."""
    coach_line: Line[MoveT]
    """The coach's own game on this deal, without peeking."""
    coach_outcome: Outcome
    move_values: tuple[Mapping[MoveT, float], ...] = ()
    """In each position, those that were worked out."""
    verdicts: tuple[Verdict, ...] = ()
    """One for each position, in a game that can be won."""
    foresight: Foresight | None = None
    winning_line: Line[MoveT] | None = None
    """From the last position proved winnable, unless the game was won."""
    par: int | None = None
    """The fewest moves in which the coach has won this deal."""

    @property
    def turning_point(self) -> int | None:
        """The number of the move that is proved to have lost a winnable game."""
        lost = self.first_lost
        return lost if lost and self.verdicts[lost - 1] is Verdict.WIN else None

    @property
    def last_winnable(self) -> int | None:
        return self.verdicts.count(Verdict.WIN) - 1 if Verdict.WIN in self.verdicts else None

    @property
    def first_lost(self) -> int | None:
        return self.verdicts.index(Verdict.LOSS) if Verdict.LOSS in self.verdicts else None

    @property
    def given_up(self) -> float:
        return sum(remark.given_up for remark in self.remarks)

    @property
    def luck(self) -> float:
        return sum(remark.luck for remark in self.remarks)

    @property
    def costliest(self) -> list[int]:
        """The numbers of the worst slips, worst first."""
        slips = [n for n, remark in enumerate(self.remarks, 1) if remark.judgement.is_slip]
        slips.sort(key=lambda n: _badness(self.remarks[n - 1]), reverse=True)
        return slips[:_MOST_COSTLIEST]

    def runs(self, scale: Scale) -> Iterator[tuple[int, int]]:
        """Each move's number and a count, with a run of one unremarkable move folded into one."""

        def key(number: int) -> object:
            remark = self.remarks[number - 1]
            is_of_note = remark.judgement.is_slip or scale.is_stroke_of_luck(remark.luck)
            return number if is_of_note else (remark.move,)

        for _key, run in groupby(range(1, len(self.remarks) + 1), key):
            numbers = list(run)
            yield numbers[0], len(numbers)


def _badness(remark: Remark[MoveT]) -> tuple[int, float]:
    return list(Judgement).index(remark.judgement), remark.given_up
