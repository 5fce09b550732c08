"""The hands that a line can still make. An *out* is an unseen card that is part of one of them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations, permutations, product
from math import comb, prod
from typing import NamedTuple

from parlour.core.cards import KING, TEN, Card, Cards
from parlour.games.poker.hands import HAND_SIZE, SHAPES, Hand, best_hand

Unseen = frozenset[Card]

_RUNS = [frozenset((low + step) % KING + 1 for step in range(HAND_SIZE)) for low in range(TEN)]
_OTHER_SUITS = 3


class Want(NamedTuple):
    """A line wants this many cards out of a pool."""

    needed: int
    pool: Unseen | None
    """Without a pool, any rank that the line does not yet hold will do."""


class Draw(NamedTuple):
    """A draw is a hand that the unseen cards can still complete. A royal flush is not set apart."""

    hand: Hand
    ways: tuple[tuple[Want, ...], ...]

    @property
    def needed(self) -> int:
        return min(map(_length, self.ways))

    @property
    def outs(self) -> Unseen | None:
        """Returns None if the hand waits for a rank that the line has not chosen yet."""
        shortest = (way for way in self.ways if _length(way) == self.needed)
        pools = [want.pool for way in shortest for want in way]
        return None if None in pools else frozenset().union(*filter(None, pools))

    @property
    def completions(self) -> list[Cards]:
        """Lists the sets of cards that would complete the hand soonest, if it has `outs`."""
        shortest = (way for way in self.ways if _length(way) == self.needed)
        picks = (
            product(*(combinations(want.pool or (), want.needed) for want in way))
            for way in shortest
        )
        return sorted({tuple(sorted(chain(*pick))) for pick in chain(*picks)})

    def chance(self, unseen: int, to_come: int) -> float:
        """Roughly gives the chance that the cards for the hand are dealt."""
        ways = (prod(_arrival(want, unseen, to_come) for want in way) for way in self.ways)
        return 1 - prod(1 - chance for chance in ways)


@lru_cache(maxsize=4 * HAND_SIZE)
def draws_of(cards: Cards, unseen: Unseen) -> dict[Hand, Draw]:
    """Finds every better hand that a line of at least one card can still make."""
    suited = frozenset(card for card in unseen if {card.suit} == {each.suit for each in cards})
    room = HAND_SIZE - len(cards)
    ways = {
        Hand.STRAIGHT_FLUSH: _to_straights(cards, suited),
        Hand.FLUSH: [(Want(room, suited),)],
        Hand.STRAIGHT: _to_straights(cards, unseen),
        **{hand: _to_shape(cards, unseen, shape) for shape, hand in SHAPES.items()},
    }
    held = best_hand(cards).points
    found = (
        Draw(hand, tuple(way for way in each if _is_open(way, cards, unseen)))
        for hand, each in ways.items()
        if room and hand.points > held
    )
    return {draw.hand: draw for draw in found if draw.ways}


def _length(way: tuple[Want, ...]) -> int:
    return sum(want.needed for want in way)


def _of_rank(rank: int, unseen: Unseen) -> Unseen:
    return frozenset(card for card in unseen if card.rank == rank)


def _to_straights(cards: Cards, unseen: Unseen) -> Iterator[tuple[Want, ...]]:
    ranks = {card.rank for card in cards}
    for run in _RUNS:
        if len(run & ranks) == len(cards):
            yield tuple(Want(1, _of_rank(rank, unseen)) for rank in run - ranks)


def _to_shape(cards: Cards, unseen: Unseen, shape: tuple[int, ...]) -> set[tuple[Want, ...]]:
    """Lists the ways to make sets of these sizes, each from a rank of the line or a new one."""
    held = Counter(card.rank for card in cards)
    new_rank = 0
    return {
        tuple(
            Want(size - held[rank], _of_rank(rank, unseen) if rank != new_rank else None)
            for rank, size in sorted(zip(ranks, shape, strict=True))
            if size > held[rank]
        )
        for ranks in permutations([*held, new_rank], len(shape))
    }


def _is_open(way: tuple[Want, ...], cards: Cards, unseen: Unseen) -> bool:
    def supply(want: Want) -> int:
        if want.pool is not None:
            return len(want.pool)
        ranks = {card.rank for card in cards}
        return max(Counter(c.rank for c in unseen if c.rank not in ranks).values(), default=0)

    has_room = len(cards) + _length(way) <= HAND_SIZE
    return has_room and all(want.needed <= supply(want) for want in way)


def _arrival(want: Want, unseen: int, to_come: int) -> float:
    """Gives the chance that enough of the wanted cards are among those still to be dealt."""
    # Whichever card begins a new rank, the others of that rank must then follow it.
    pool, needed = (len(want.pool), want.needed) if want.pool else (_OTHER_SUITS, want.needed - 1)
    deals = sum(
        comb(pool, hits) * comb(unseen - pool, to_come - hits)
        for hits in range(needed, min(pool, to_come) + 1)
    )
    return deals / comb(unseen, to_come)
