"""Drawing on to a card of the stock, and what taking it does to the cards within reach."""

from collections.abc import Container
from typing import NamedTuple

from parlour.core.cards import Card, Cards
from parlour.games.patience.state import State
from parlour.games.patience.stuck import reachable_places


class Shift(NamedTuple):
    """These are the places in the stock that the next pass newly shows, and those it now misses."""

    gained: frozenset[int] = frozenset()
    lost: frozenset[int] = frozenset()


def seen_stock(state: State) -> Cards:
    return state.stock[: len(state.stock) - state.unseen]


def next_pass(size: int, draw: int) -> frozenset[int]:
    """Returns the places that a whole pass through a stock of this size brings to the top."""
    return frozenset((*range(draw - 1, size, draw), *range(size)[-1:]))


def last_chances(state: State) -> frozenset[int]:
    """Returns the places that this pass can still reach, but the next pass will miss."""
    return frozenset(reachable_places(state)) - next_pass(len(state.stock), state.draw)


def shift_from_taking(state: State, card: Card) -> Shift:
    """The rest of this pass shows the same cards as before, so only the next pass changes."""
    taken, size = state.stock.index(card), len(state.stock)
    before = next_pass(size, state.draw) - {taken}
    later = frozenset(place + (place >= taken) for place in next_pass(size - 1, state.draw))
    return Shift(later - before, before - later)


def seen_at(state: State, places: Container[int]) -> Cards:
    """Returns the cards at these places of the stock, in order, leaving out any not yet seen."""
    return tuple(card for place, card in enumerate(seen_stock(state)) if place in places)
