"""What the coach can be asked. Each question's docstring names its answer."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar

from parlour.catalog import Game, find_game
from parlour.coach.grades import Grade
from parlour.core.rules import Options, View
from parlour.play.record import Record
from parlour.search.coach import Effort, Verdict


class CoachStatus(Enum):
    """Whether the coach can answer for a game."""

    STARTING = auto()
    COMPILING = auto()
    READY = auto()
    DOWN = auto()


@dataclass(frozen=True)
class Hint:
    """An `Advice`, from what the player has seen."""

    urgency: ClassVar[int] = 3
    game_id: str
    view: View[Any, Any]
    effort: Effort = Effort.NORMAL


@dataclass(frozen=True)
class Outlook:
    """A `Prospect` for the record's last position, with every card seen."""

    urgency: ClassVar[int] = 2
    record: Record


@dataclass(frozen=True)
class ReviewOf:
    """A `Review`. Progress is reported as a share from 0 to 1."""

    urgency: ClassVar[int] = 1
    record: Record


@dataclass(frozen=True)
class FreshDeal:
    """The number of a random deal that has been proved winnable."""

    urgency: ClassVar[int] = 0
    game_id: str
    options: Options
    grade: Grade | None = None


Question = Hint | Outlook | ReviewOf | FreshDeal


@dataclass(frozen=True)
class Prospect:
    verdict: Verdict
    last_winnable: int | None
    """The count of moves up to the last position that is proved winnable, if any is."""


def game_of(question: Question) -> Game:
    if isinstance(question, Outlook | ReviewOf):
        return question.record.game
    return find_game(question.game_id)
