"""What a game can teach with no search, and so with no coach running."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from parlour.core.course import Lesson
from parlour.core.facts import Fact, Motif
from parlour.core.plans import Explanation
from parlour.core.rules import MoveT, StateT, View


class Teaching(NamedTuple, Generic[StateT, MoveT]):
    tips: Mapping[Motif, str]
    """Each motif has a tip, which says what to learn from it."""
    explain: Callable[[StateT, Sequence[MoveT], Sequence[MoveT]], Explanation[MoveT]]
    """This takes a view's position, the better line, and another line, which may be empty.

    Each plan is a beginning of its line, cut where its point is made.
    """
    ordinary: Callable[[View[StateT, MoveT]], MoveT | None] = lambda _view: None
    """This gives the move that an ordinary player makes by habit, or None where they give up."""
    recall: Callable[[StateT], str] = lambda _position: ""
    """Describes what an earlier part of the game revealed, and the table does not show."""
    hindsight: Callable[[Sequence[StateT]], Mapping[int, Fact]] = lambda _states: {}
    """Takes a game's positions, and maps each move's number to any lasting damage it did."""
    course: Sequence[Lesson] = ()
    """The first lesson has the rules."""
    reference: str = ""
    """Lessons and puzzles show this line under the table, for a player who has not learnt it."""

    def motif(self, name: str | None) -> Motif | None:
        return next((each for each in self.tips if each.name == name), None)
