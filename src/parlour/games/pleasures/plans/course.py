"""A line played out on the seen cards, and what a player can count once it is played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from parlour.core.cards import DECK, UNSEEN, Card, Cards
from parlour.games.pleasures.layout import Piles, Shape, Variant
from parlour.games.pleasures.rules import Addition, all_touch, place_of
from parlour.games.pleasures.sight import (
    after,
    cards_shown,
    discards_in_sight,
    is_stuck,
    partners_of,
    unseen_cards,
)
from parlour.games.pleasures.state import DEAL, Discard, Line, Move, Shift, State
from parlour.games.pleasures.wording import doing

_MOST_POSITIONS = 400

Run = tuple[Discard, ...]
Runs = dict[State, Run]
"""This maps a position to discards that lead to it, whatever cards come."""


class Course:
    """A course is a line up to its first new card, with the positions along the way."""

    def __init__(
        self, rules: Addition, start: State, line: Sequence[Move], *, is_whole: bool = False
    ) -> None:
        """A puzzle's line is kept whole, since it uses none of the new cards that it shows."""
        self.rules, self.variant, self.start = rules, rules.variant, start
        self.states, self.shown = [start], 0
        for move in line:
            self.shown = cards_shown(self.variant, self.end, move)
            self.states.append(after(self.variant, self.end, move))
            if self.shown and not is_whole:
                break
        self.line: Line = tuple(line[: len(self.states) - 1])
        self.move, self.name = line[0], doing(line[0])
        self.taken = self.states[1].discarded[len(start.discarded) :]
        self.is_lost = not self.shown and is_stuck(rules, self.end)
        self.is_won = len(self.end.discarded) == len(DECK)
        self.ends_in_deal = self.line[-1] == DEAL
        # With nothing hidden a line runs to the end of the game, and its first move is the choice.
        self.turn = self.line if unseen_cards(start) else self.line[:1]
        self.rest = self.states[len(self.turn) - self.ends_in_deal]
        """This is the position when the turn is over, or just before it deals."""

    @property
    def end(self) -> State:
        return self.states[-1]

    @property
    def cleared(self) -> tuple[Card, ...]:
        return self.rest.discarded[len(self.start.discarded) :]

    @property
    def discards(self) -> list[Discard]:
        return [move for move in self.line if isinstance(move, Discard)]

    @property
    def turn_discards(self) -> list[Discard]:
        return [move for move in self.turn if isinstance(move, Discard)]

    def mates_of(self, card: Card) -> list[Card]:
        """Returns the cards that the line discards with this one."""
        group = next((each.cards for each in self.discards if card in each.cards), ())
        return [each for each in group if each != card]

    def until(self, card: Card) -> Line:
        return until(self.line, card)

    @cached_property
    def prospect(self) -> "Prospect | None":
        """This is None after a deal, and where there is too much for a player to foresee."""
        return None if self.ends_in_deal else prospect_of(self.variant, self.rest)


def cards_of(move: Move) -> Cards:
    if isinstance(move, Discard):
        return move.cards
    return (move.card,) if isinstance(move, Shift) else ()


def until(line: Line, card: Card) -> Line:
    """Returns as much of the line as it takes to clear the card, or nothing if it never does."""
    for count, move in enumerate(line, 1):
        if isinstance(move, Discard) and card in move.cards:
            return line[:count]
    return ()


class Prospect(NamedTuple):
    """A prospect holds all that can be done with the cards in sight."""

    runs: Runs
    discards: frozenset[Discard]
    """Each of these can be made at some point."""

    @property
    def longest(self) -> Runs:
        most = max(map(len, self.runs.values()))
        return {state: run for state, run in self.runs.items() if len(run) == most}


@lru_cache(maxsize=16)
def prospect_of(variant: Variant, start: State) -> Prospect | None:
    runs, frontier = {start: tuple[Discard, ...]()}, [start]
    seen, discards = {start.piles}, set()
    for state in frontier:
        for discard in _discards_among(variant, state.piles):
            discards.add(discard)
            if (onward := after(variant, state, discard)).piles not in seen:
                seen.add(onward.piles)
                runs[onward] = (*runs[state], discard)
                frontier.append(onward)
        if len(frontier) > _MOST_POSITIONS:
            return None
    return Prospect(runs, frozenset(discards))


@lru_cache(maxsize=2**10)
def _discards_among(variant: Variant, piles: Piles) -> list[Discard]:
    """This is cached because the rival moves of one hint lead to many of the same positions."""
    return discards_in_sight(Addition(variant), State(piles, ()))


def outs(rules: Addition, state: State) -> list[set[Card]]:
    """Lists, for each new card, the unseen cards that would make a discard with cards in sight."""
    variant, unseen = rules.variant, unseen_cards(state)
    partners = {card: partners_of(variant, card) for card in unseen}

    def joins(card: Card, others: list[Card]) -> bool:
        if partners[card]:
            return not partners[card].isdisjoint(others)
        cards = tuple(sorted((card, *others), reverse=True))
        return any(card in group for kind in variant.groups for group in kind.among(cards))

    return [
        {card for card in unseen if joins(card, others)}
        for others in company(rules, state).values()
    ]


def company(rules: Addition, state: State) -> dict[tuple[int, int], list[Card]]:
    """Maps each new card to the cards in sight that it could go with, if its rank suited.

    New cards keep their order as they move, so each is known by its column and its turn there.
    A grid that closes up counts as one column.
    """
    variant, turns = rules.variant, Counter[int]()
    places = rules.available(state.piles)
    places.pop(UNSEEN, None)
    found = {}
    for index, height in _new_places(variant, state):
        spot = variant.spots[index]
        column = index if spot.shape is Shape.COLUMN else 0
        turns[column] += 1
        here = place_of(spot, height)
        found[column, turns[column]] = [
            card
            for card, place in places.items()
            if not variant.touching or all_touch([here, place])
        ]
    return found


def _new_places(variant: Variant, state: State) -> Iterator[tuple[int, int]]:
    for index, (spot, pile) in enumerate(zip(variant.spots, state.piles, strict=True)):
        for height, card in enumerate(pile):
            if card == UNSEEN and (spot.shape is Shape.COLUMN or height == len(pile) - 1):
                yield index, height
