"""The value network: the log odds of a win from an afterstate, whose new cards are still blank.

Its inputs are sparse, so the hidden layer is a sum of rows, as in NNUE. They say where a card lies
and where its twins and partners do, never what it is, so all pairs of ranks share what is learnt.
"""

from typing import NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from parlour.games.pleasures.coach.position import (
    BLANK,
    CARDS,
    MOST_SLOTS,
    Field,
    Position,
    Spec,
    new_record,
)
from parlour.search.bit_kernels import count_bits, has_bit, lowest_bit
from parlour.search.kernel import kernel

HIDDEN = 64
PHASES = 18
"""The output layer differs with the number of cards unseen."""
MOST_PLACES = 40
DEEPEST = 8
"""Cards with more than this many on them count as lying equally deep."""
DISTANCES = 8
"""How hard a partner is to reach. The last stands for none."""
_COUNTS = 4 * 4 * 5
"""A card's twins that are left and that are on the table, and its partners on the table."""
_MOST_ACTIVE = 1024


class Encoding(Protocol):
    """How one game's positions become inputs, and the room to work them out in."""

    places: int
    """How many kinds of place the game has."""
    sorts: int
    """How many sorts of card: those of one sort have like groups."""
    place: Field
    """By slot, and the number of cards on top of it."""
    distance: Field
    """From a card's place to its partner's."""
    sort_of: Field
    place_of: Field
    pile_of: Field
    count: int
    active: Field
    """The first `count` are the inputs that are on."""
    phase: int
    hidden: Field


ENCODING = np.dtype(
    [
        ("hidden", np.float32, HIDDEN),
        *((name, np.int64) for name in ("places", "sorts", "count", "phase")),
        ("place", np.uint8, (MOST_SLOTS, DEEPEST + 1)),
        ("distance", np.uint8, (MOST_PLACES, MOST_PLACES)),
        *((name, np.uint8, CARDS) for name in ("sort_of", "place_of", "pile_of")),
        ("active", np.uint32, _MOST_ACTIVE),
    ],
    align=True,
)

Weights = NDArray[np.float32]


class Network(NamedTuple):
    encoding: Encoding
    rows: Weights
    """By input and hidden unit. A game that has not been learnt has none."""
    heads: Weights
    """By phase and hidden unit."""


def new_encoding() -> Encoding:
    return cast(Encoding, new_record(ENCODING))


@kernel
def input_offsets(encoding: Encoding) -> tuple[int, int, int, int, int, int]:
    """After the size of the deck: the table's size, blanks, cards, reach, pairs, and the end."""
    table = CARDS + 1
    blanks = table + CARDS + 1
    cards = blanks + encoding.places
    reach = cards + encoding.sorts * encoding.places * _COUNTS
    pairs = reach + encoding.places * DISTANCES * 2
    return table, blanks, cards, reach, pairs, pairs + 4 * encoding.places**2


@kernel
def _switch_on(encoding: Encoding, number: int) -> None:
    encoding.active[encoding.count] = number
    encoding.count += 1


@kernel
def encode(spec: Spec, position: Position, encoding: Encoding) -> None:
    table_at, blanks_at, _cards_at, _reach_at, _pairs_at, _end = input_offsets(encoding)
    encoding.count = seen = 0
    for pile in range(spec.piles):
        height = position.heights[pile]
        lowest = max(height - 1, 0) if has_bit(spec.stacks, pile) else 0
        for level in range(lowest, height):
            slot = pile * spec.stride + level
            card = position.slots[slot]
            place = encoding.place[slot, min(height - 1 - level, DEEPEST)]
            if card == BLANK:
                _switch_on(encoding, blanks_at + place)
            else:
                seen |= 1 << card
                encoding.place_of[card], encoding.pile_of[card] = place, pile
    _switch_on(encoding, position.in_deck)
    _switch_on(encoding, table_at + count_bits(position.left) - position.in_deck)
    encoding.phase = count_bits(position.left & ~seen) * PHASES // (CARDS + 1)
    cards = seen
    while cards:
        _encode_card(spec, encoding, lowest_bit(cards), seen, position.left)
        cards &= cards - 1


@kernel
def _encode_card(spec: Spec, encoding: Encoding, card: int, seen: int, left: int) -> None:
    _table_at, _blanks_at, cards_at, reach_at, pairs_at, _end = input_offsets(encoding)
    place, others = encoding.place_of[card], seen & ~(1 << card)
    twins, partners = spec.twins[card], spec.partners[card]
    counts = (count_bits(twins & left) - 1) * 4 + count_bits(twins & others)
    counts = counts * 5 + _partners_among(spec, card, others)
    _switch_on(
        encoding, cards_at + (encoding.sort_of[card] * encoding.places + place) * _COUNTS + counts
    )
    if encoding.places == 1:
        return
    nearest, kin = DISTANCES - 1, (twins | partners) & others
    while kin:
        other = lowest_bit(kin)
        kin &= kin - 1
        other_place, is_partner = encoding.place_of[other], has_bit(partners, other)
        shares_pile = encoding.pile_of[other] == encoding.pile_of[card]
        if is_partner and (spec.touching or not shares_pile):
            nearest = min(nearest, encoding.distance[place, other_place])
        if other < card:
            pair = min(place, other_place) * encoding.places + max(place, other_place)
            _switch_on(encoding, pairs_at + 4 * pair + 2 * shares_pile + is_partner)
    more_to_come = (partners & left & ~seen) != 0
    _switch_on(encoding, reach_at + (place * DISTANCES + nearest) * 2 + more_to_come)


@kernel
def _partners_among(spec: Spec, card: int, cards: int) -> int:
    """From 0 to 4. Where a group needs several ranks, it counts the ranks."""
    partners = spec.partners[card] & cards
    if count_bits(spec.partners[card]) <= 4:
        return count_bits(partners)
    ranks = 0
    while partners and spec.family[card]:
        partners &= ~spec.twins[lowest_bit(partners)]
        ranks += 1
    return min(ranks, 4)


@kernel
def log_odds(encoding: Encoding, rows: Weights, heads: Weights) -> float:
    """Of the position last encoded. Sums keep their order, so every machine agrees."""
    hidden, active, units = encoding.hidden, encoding.active, rows.shape[1]
    for unit in range(units):
        hidden[unit] = 0
    # Four rows at a time spare three loads and stores of the sum.
    in_fours = encoding.count & ~3
    for index in range(0, in_fours, 4):
        first, second = active[index], active[index + 1]
        third, fourth = active[index + 2], active[index + 3]
        for unit in range(units):
            half = rows[first, unit] + rows[second, unit]
            hidden[unit] += half + (rows[third, unit] + rows[fourth, unit])
    for index in range(in_fours, encoding.count):
        row = active[index]
        for unit in range(units):
            hidden[unit] += rows[row, unit]
    total = np.float32(0)
    for unit in range(units):
        total += max(hidden[unit], np.float32(0)) * heads[encoding.phase, unit]
    return float(total)


@kernel
def logistic(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))
