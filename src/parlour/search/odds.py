"""What a position and its moves are worth, to a player who sees only what is face up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple

from parlour.core.rules import MoveT

SLIPS_OF_CHANCE = (0.05, 0.10, 0.20)
"""What an inaccuracy, a mistake and a blunder give up, at the least."""


class Unit(StrEnum):
    CHANCE = "chance"
    """That the coach wins from here, from 0 to 1."""
    POINTS = "points"
    """The final score to expect."""
    MOVES = "moves"
    """The length of the whole game, by the best line found from here."""
    PIECES = "pieces"
    """The pieces to expect until the level is cleared, with a top-out priced in."""

    @property
    def sign(self) -> int:
        """1 where more is better, and -1 where less is."""
        return -1 if self in (Unit.MOVES, Unit.PIECES) else 1


class Estimate(NamedTuple):
    """A move is valued before the cards that it shows are known."""

    value: float
    error: float = 0.0
    """The standard error of a position's value, or of a move's gap to the best move."""
    shows_more: bool = False
    """The move shows something not seen before, so luck has a part in what follows."""
    shortfall: int = 0
    """Where values come from lines: how far the best one found ends from a win."""


@dataclass(frozen=True)
class Odds(Generic[MoveT]):
    position: Estimate
    """Its value is the best move's, or the result once the game is over."""
    moves: Mapping[MoveT, Estimate] = field(default_factory=dict)
    """Best first."""
    line: tuple[MoveT, ...] = ()
    """Where values come from lines: the one that gives the position's."""
    is_dead: bool = False
    """What has been seen proves that the game cannot be won."""
