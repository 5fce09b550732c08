"""What a game can teach with no search, and so with no coach running."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from parlour.core.facts import Fact, Motif
from parlour.core.rules import MoveT, StateT


class Teaching(NamedTuple, Generic[StateT, MoveT]):
    facts: Callable[[StateT, MoveT], Sequence[Fact]]
    """All that a move does of note in a view's position, the weightiest first."""
    tips: Mapping[Motif, str]
    """What to learn from each kind of fact."""
    recall: Callable[[StateT], str] = lambda _position: ""
    """What a player who had been there from the start would know, and the table does not show."""
    hindsight: Callable[[Sequence[StateT]], Mapping[int, Fact]] = lambda _states: {}
    """From a whole game's positions: what the move of each number spoilt for good."""

    def motif(self, name: str | None) -> Motif | None:
        return next((each for each in self.tips if each.name == name), None)
