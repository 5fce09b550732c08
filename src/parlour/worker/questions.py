"""What the coach can be asked. Each question names the type of its answer.

None is ever compared or printed, and making those methods would slow the start.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from parlour.catalog import AnyGame
from parlour.core.rules import MoveT, Options, StateT, View
from parlour.deals.grades import Grade
from parlour.play.record import Record
from parlour.search.coach import Advice, Effort

if TYPE_CHECKING:  # The window need not load the analysis in order to ask for it.
    from parlour.analysis.findings import Ranking, Remark, Review  # noqa: F401
    from parlour.analysis.outlook import Prospect  # noqa: F401
    from parlour.puzzles.study import Lessons  # noqa: F401

_AnswerT = TypeVar("_AnswerT", covariant=True)


class CoachStatus(Enum):
    """Whether the coach can answer for a game."""

    STARTING = auto()
    COMPILING = auto()
    READY = auto()
    DOWN = auto()


@dataclass(eq=False, repr=False)
class Question(Generic[_AnswerT]):
    urgency: ClassVar[int]
    game: AnyGame


@dataclass(eq=False, repr=False)
class Hint(Question["Ranking[MoveT]"], Generic[StateT, MoveT]):
    """From what the player has seen."""

    urgency = 5
    view: View[StateT, MoveT]
    effort: Effort = Effort.NORMAL


@dataclass(eq=False, repr=False)
class NextMove(Question[Advice[MoveT]], Generic[StateT, MoveT]):
    """The hinted move alone, which is quicker."""

    urgency = 5
    view: View[StateT, MoveT]
    effort: Effort = Effort.NORMAL


@dataclass(eq=False, repr=False)
class Check(Question["list[Remark[MoveT]]"], Generic[StateT, MoveT]):
    """A remark on each move, which was made in the view beside it."""

    urgency = 4
    moves: tuple[tuple[View[StateT, MoveT], MoveT], ...]


class CheckTry(Check[StateT, MoveT]):
    """The same, for a second try in a review, while the tutor's question may still be open."""


@dataclass(eq=False, repr=False)
class ProspectOf(Question["Prospect"], Generic[StateT, MoveT]):
    """For the record's last position, with every card seen."""

    urgency = 3
    record: Record[StateT, MoveT]


@dataclass(eq=False, repr=False)
class ReviewOf(Question["Review[MoveT]"], Generic[StateT, MoveT]):
    """Progress is reported as a share from 0 to 1."""

    urgency = 2
    record: Record[StateT, MoveT]


class Debrief(ReviewOf[StateT, MoveT]):
    """The same, for the panel on which a game ends."""


@dataclass(eq=False, repr=False)
class FreshDeal(Question[int]):
    """The number of a random deal that has been proved winnable."""

    urgency = 1
    options: Options
    grade: Grade | None = None


@dataclass(eq=False, repr=False)
class Study(Question["Lessons"], Generic[StateT, MoveT]):
    """Of a finished game, when there is nothing else to do."""

    urgency = 0
    record: Record[StateT, MoveT]
