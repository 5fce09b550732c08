"""A game written down: which game, which deal, which moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self

from parlour.catalog import Game
from parlour.core.rules import MoveT, Options, Outcome, StateT, Status, after, settle_options


@dataclass(frozen=True)
class Record(Generic[StateT, MoveT]):
    """Its moves are legal: whatever makes a record has played them."""

    game: Game[StateT, MoveT]
    deal: Any
    options: Options
    """A value for every option of the game."""
    moves: tuple[MoveT, ...] = ()
    number: int | None = None
    """The deal's number, where that is known."""
    resigned: bool = False
    backups: int = 0
    """How many times the player has taken a move back."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """`Player`, `Date`, and whatever headers we do not know."""
    grade: str | None = field(default=None, compare=False)
    """How hard the coach found the deal, if it was dealt for that. No file holds it."""

    @classmethod
    def numbered(
        cls, game: Game[StateT, MoveT], number: int, options: Options | None = None
    ) -> Self:
        settled = settle_options(game.rules, options)
        return cls(game, game.rules.deal(number), settled, number=number)

    def up_to(self, count: int) -> Self:
        """The same deal with only its first moves, to be played on afresh."""
        return replace(self, moves=self.moves[:count], resigned=False, backups=0, headers={})

    def opening(self) -> StateT:
        return self.game.rules.start(self.deal, self.options)

    def last_state(self) -> StateT:
        return after(self.game.rules, self.opening(), self.moves)

    def outcome_at(self, last_state: StateT) -> Outcome:
        """The outcome in the record's last state, with a resignation counted as a loss."""
        outcome = self.game.rules.outcome(last_state)
        if self.resigned and outcome.status is Status.PLAYING:
            return Outcome(Status.LOST, outcome.score)
        return outcome


AnyRecord = Record[Any, Any]


def write_moves(moves: Iterable[object]) -> str:
    return " ".join(map(str, moves))


def write_options(options: Options) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items())
