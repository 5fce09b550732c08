"""The types of the coach's findings. Position N is the one after N moves, so move N leads to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, takewhile
from typing import Generic, NamedTuple

from parlour.core.facts import Fact
from parlour.core.plans import Explanation, Plan, Reason
from parlour.core.rules import MoveT, Outcome
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate
from parlour.valuation.base import Judgement, Valuation

MOST_CANDIDATES = 3
_NEAR_THE_LAST_WIN = 5
_MOST_COSTLIEST = 5


class Foresight(StrEnum):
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
    move: MoveT
    judgement: Judgement
    best: MoveT
    before: Estimate
    """The position was worth this much, which is the value of its best move."""
    after: Estimate
    """The move is worth this much, before any cards that it shows are known."""
    luck: float = 0.0
    explanation: Explanation[MoveT] | None = None
    """A move that is surely worse than the best one has this."""
    spoilt: Fact | None = None
    """This is any harm from the move that lasted to the end of the game."""

    @property
    def why(self) -> Reason | None:
        return self.explanation.reason if self.explanation else None

    @property
    def line(self) -> tuple[MoveT, ...]:
        """Returns a slip's better line, as far as it can be played with nothing new in view.

        Another move's explanation may be hindsight, which uses hidden cards.
        """
        explanation = self.explanation if self.judgement.is_slip else None
        return until_new(explanation.better, self.before) if explanation else ()

    @property
    def given_up(self) -> float:
        return abs(self.before.value - self.after.value)

    @property
    def adds_peril(self) -> bool:
        return self.after.peril > self.before.peril

    def is_about_as_good(self, valuation: Valuation) -> bool:
        """This is stricter than not being a slip, since an unsure gap also escapes blame."""
        return not (self.judgement.is_slip or valuation.judge_gap(self.given_up).is_slip)


class Ranking(NamedTuple, Generic[MoveT]):
    remarks: tuple[Remark[MoveT], ...]
    """The best move comes first."""
    explanation: Explanation[MoveT]
    """This sets the best move against its obvious rival, if that is surely worse."""
    is_dead: bool
    plans: tuple[Plan[MoveT], ...] = ()
    """These are the plans of the best few moves, the best first."""
    is_tied: bool = False
    """The best move's obvious rival is about as good."""
    is_complete: bool = True
    """If false, only the best move has a remark, since the others need a closer look."""


class Line(NamedTuple, Generic[MoveT]):
    """A line holds moves that were not played. It begins after `start` moves of the game."""

    start: int
    moves: tuple[MoveT, ...]


class Costs(NamedTuple):
    """Each figure is what something took from an accuracy of 100."""

    moves: tuple[float, ...]
    resignation: float = 0.0

    @property
    def accuracy(self) -> float:
        return max(100 - sum(self.moves) - self.resignation, 0.0)


@dataclass(frozen=True)
class Review(Generic[MoveT]):
    remarks: tuple[Remark[MoveT], ...]
    values: tuple[Estimate, ...]
    """Each position has a value, so there is one more than there are remarks."""
    costs: Costs | None
    """This is None if there was no real choice."""
    coach_line: Line[MoveT]
    """The coach plays this game on the same deal, without peeking."""
    coach_outcome: Outcome
    move_values: tuple[Mapping[MoveT, float], ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    foresight: Foresight | None = None
    winning_line: Line[MoveT] | None = None
    """This wins from the last position that is proved winnable. A won game has no such line."""
    par: int | None = None
    """Par is the fewest moves in which the coach has won this deal."""

    @property
    def accuracy(self) -> float | None:
        return self.costs.accuracy if self.costs else None

    @property
    def turning_point(self) -> int | None:
        """Returns the number of the move that is proved to have lost a winnable game."""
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
    def start_of_trouble(self) -> int | None:
        """Returns the first slip that added to the peril in which the game ended, or now stands.

        Where no win is in sight any more, it is the first slip soon after one last was.
        """
        numbered = list(enumerate(self.remarks, 1))[::-1]
        if self.values[-1].shortfall and not self.values[0].shortfall:
            winless = takewhile(lambda each: each[1].after.shortfall, numbered)
            first_few = list(winless)[-_NEAR_THE_LAST_WIN:]
            return min((n for n, each in first_few if each.judgement.is_slip), default=None)
        in_peril = takewhile(lambda each: each[1].after.peril, numbered)
        slips = (n for n, each in in_peril if each.judgement.is_slip and each.adds_peril)
        return min(slips, default=None)

    @property
    def costliest(self) -> list[int]:
        return self.slips[:_MOST_COSTLIEST]

    @property
    def slips(self) -> list[int]:
        """Returns the number of each slip, worst first. A start of trouble is the worst."""
        slips = [n for n, remark in enumerate(self.remarks, 1) if remark.judgement.is_slip]
        start = self.start_of_trouble
        slips.sort(key=lambda n: (n == start, _badness(self.remarks[n - 1])), reverse=True)
        return slips

    def runs(self, valuation: Valuation) -> Iterator[tuple[int, int]]:
        """Yields each move's number and a count. Repeats of an unremarkable move are one run."""

        def key(number: int) -> object:
            remark = self.remarks[number - 1]
            is_of_note = remark.judgement.is_slip or valuation.is_stroke_of_luck(remark.luck)
            return number if is_of_note else (remark.move,)

        for _key, run in groupby(range(1, len(self.remarks) + 1), key):
            numbers = list(run)
            yield numbers[0], len(numbers)


def until_new(plan: Plan[MoveT], position: Estimate) -> tuple[MoveT, ...]:
    """Cuts the best plan at a first move that shows more. On the table it may use a known piece."""
    return plan.line[:1] if position.shows_more else plan.line


def _badness(remark: Remark[MoveT]) -> tuple[int, float]:
    return list(Judgement).index(remark.judgement), remark.given_up
