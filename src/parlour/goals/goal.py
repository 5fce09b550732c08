"""A goal says what a puzzle asks for, and judges any line, so that every solution is accepted.

A goal is made from the rules, the puzzle's true starting state and a few terms. It is stored as
its kind and its terms, as in "free 9S", so neither may ever change its meaning.

A move is either *free*, like a draw in Patience, or it *commits* something. Only committing moves
count towards par, and only they can reach a goal.

A subclass must give `kind`, `words`, `shortfall` and `is_reached`. The rest has defaults.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple, Self

from parlour.core.cards import Cards
from parlour.core.i18n import _, ngettext
from parlour.core.plans import Explanation
from parlour.core.rules import GameRules, MoveT, StateT, Status

NEVER = 1_000_000
"""This is more moves than any line has."""


class Advance(NamedTuple, Generic[StateT, MoveT]):
    """An advance is any free moves, and then one move that commits something."""

    moves: tuple[MoveT, ...]
    state: StateT
    is_goal: bool


class Extra(NamedTuple):
    """A puzzle shows this beside the table, which would not show it in a game."""

    caption: str
    cards: Cards = ()


@dataclass(frozen=True)
class Goal(ABC, Generic[StateT, MoveT]):
    rules: GameRules[StateT, MoveT]
    start: StateT
    terms: tuple[str, ...] = ()
    """No term has a space in it. Reading a bad one raises `ValueError` or `NotationError`."""

    kind: ClassVar[str]
    has_par: ClassVar[bool] = True
    """The goal must be reached in the fewest committing moves, which the search proves."""
    most_moves: ClassVar[int] = NEVER
    """No solution has more committing moves than this."""
    margin: ClassVar[int] = 0
    """The tempting move must fail even with this many moves over par, and not merely waste one."""
    has_plain_finish: ClassVar[bool] = False
    """Anyone can see a move that reaches the goal, so the lazy players never miss it."""
    shows_face_down: ClassVar[bool] = False
    """The table spreads its face-down cards face up, and `known` leaves them in."""
    needs_approval: ClassVar[bool] = True
    """The odds must blame no move of the solution. Turn this off only where they cannot judge."""

    def __str__(self) -> str:
        return " ".join((self.kind, *self.terms))

    @abstractmethod
    def words(self, par: int | None) -> str:
        """Tells the player what to do, with no full stop: "Turn up a card in 3 moves"."""

    @abstractmethod
    def shortfall(self, par: int | None) -> str:
        """Returns a clause whose subject is a wrong move: "leaves no way to win"."""

    @abstractmethod
    def is_reached(self, before: StateT, move: MoveT, after: StateT) -> bool:
        """Says whether this committing move reaches the goal."""

    def lit(self, state: StateT) -> tuple[str, ...]:
        """Returns the keys of the items that the goal names, which stay outlined."""
        return ()

    def progress(self, state: StateT) -> str:
        """Gives a figure that counts towards the goal, as in "Cleared: 4 of 12"."""
        return ""

    def notes(self) -> tuple[str, ...]:
        """Returns sentences on any rule that the puzzle turns on, and on what a game would hide."""
        return ()

    def known(self, state: StateT) -> StateT:
        """Blanks all that the puzzle does not show. `advances` must work on the result."""
        return self.rules.hide(state)

    def extra(self, state: StateT) -> Extra | None:
        """Returns what `known` has and the table does not show, such as the next cards."""
        return None

    def is_free(self, state: StateT, move: MoveT) -> bool:
        return False

    def is_pointless(self, state: StateT, move: MoveT) -> bool:
        """Says whether a free move changes nothing at all. A drill declines it, with no blame."""
        return False

    def explain(
        self, state: StateT, better: Sequence[MoveT], other: Sequence[MoveT]
    ) -> Explanation[MoveT] | None:
        """Explains two lines from a known state, or returns None to leave that to the teaching."""
        return None

    def advances(self, state: StateT) -> Iterator[Advance[StateT, MoveT]]:
        """Yields every way to commit something, and none that would use a blanked card.

        A goal with free moves overrides this, to yield what they lead to as well.
        """
        for move in self.rules.moves(state):
            if not self.is_free(state, move):
                after = self.rules.play(state, move).state
                yield Advance((move,), after, self.is_reached(state, move, after))

    def key(self, state: StateT) -> Hashable:
        """States with the same key are equally far from the goal, so only one is searched."""
        return state

    def fewest(self, state: StateT) -> int:
        """Returns a number of moves that the goal surely needs, or `NEVER`, to speed a search."""
        return 1

    @property
    def can_dawdle(self) -> bool:
        """With no par, a line can put in moves that achieve nothing, so a short one is sought."""
        return False

    @property
    def shelf(self) -> str:
        """A book limits the share of each shelf, so that its puzzles vary."""
        return self.kind

    @property
    def values(self) -> Mapping[MoveT, float]:
        """Gives the coach's value of each first move, if the goal has them to show afterwards."""
        return {}

    def committing(self, line: Sequence[MoveT]) -> tuple[MoveT, ...]:
        """Returns the moves that count, of a line from the start."""
        state, counted = self.start, []
        for move in line:
            if not self.is_free(state, move):
                counted.append(move)
            state = self.rules.play(state, move).state
        return tuple(counted)


def in_moves(par: int | None) -> str:
    return ngettext("{count} move", "{count} moves", par or 0).format(count=par)


class Win(Goal[StateT, MoveT]):
    kind = "win"
    has_par = False

    def words(self, par: int | None) -> str:
        return _("Win from here")

    def shortfall(self, par: int | None) -> str:
        return _("leaves no way to win")

    def is_reached(self, before: StateT, move: MoveT, after: StateT) -> bool:
        return self.rules.outcome(after).status is Status.WON


class BestMove(Goal[StateT, MoveT]):
    """The odds decide this goal. A term is a move and its value, with "!" if it is accepted."""

    kind = "best-move"
    has_par = False
    most_moves = 1
    needs_approval = False

    @classmethod
    def of(
        cls,
        rules: GameRules[StateT, MoveT],
        start: StateT,
        values: Mapping[MoveT, float],
        accepted: Sequence[MoveT],
    ) -> Self:
        terms = (f"{move}={value:.2f}{'!' * (move in accepted)}" for move, value in values.items())
        return cls(rules, start, tuple(terms))

    def words(self, par: int | None) -> str:
        return _("Find the best move")

    def shortfall(self, par: int | None) -> str:
        return _("is not the best move")

    def is_reached(self, before: StateT, move: MoveT, after: StateT) -> bool:
        return move in self.accepted

    @cached_property
    def values(self) -> Mapping[MoveT, float]:
        pairs = (term.removesuffix("!").split("=") for term in self.terms)
        return {self.rules.read_move(move): float(value) for move, value in pairs}

    @cached_property
    def accepted(self) -> tuple[MoveT, ...]:
        marked = zip(self.values, self.terms, strict=True)
        return tuple(move for move, term in marked if term.endswith("!"))
