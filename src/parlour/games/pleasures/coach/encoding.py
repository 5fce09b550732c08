"""Works out from a `Variant` which places and cards the value network tells apart."""

from itertools import product
from typing import NamedTuple

from parlour.core.cards import DECK
from parlour.games.pleasures.coach.declaration import spec_of
from parlour.games.pleasures.coach.network import (
    DEEPEST,
    DISTANCES,
    MOST_PLACES,
    Encoding,
    new_encoding,
)
from parlour.games.pleasures.layout import Shape, Spot, Variant

_MOST_ABOVE, _MOST_BENEATH = 6, 4


class Place(NamedTuple):
    """Where cards must touch, a column and a row. Elsewhere, how a card lies in its pile."""

    column: float = 0
    row: float = 0
    above: int = 0
    beneath: int = 0
    is_stacked: bool = False
    is_reserve: bool = False


def encoding_of(variant: Variant) -> Encoding:
    spec, encoding = spec_of(variant), new_encoding()
    places = {
        (pile * spec.stride + level, above): _place(variant, spot, level, above)
        for pile, spot in enumerate(variant.spots)
        for level, above in product(range(spec.stride), range(DEEPEST + 1))
        if level + above < (spec.stride if variant.deals and not spot.reserve else spot.depth)
    }
    kinds = sorted({*places.values()})
    if len(kinds) > MOST_PLACES:
        raise ValueError(f"the variant has {len(kinds)} places, and a network only {MOST_PLACES}")
    for key, place in places.items():
        encoding.place[key] = kinds.index(place)
    for (first, place), (second, other) in product(enumerate(kinds), repeat=2):
        encoding.distance[first, second] = _distance(variant, place, other)

    # The cards of a family are told apart only by its size.
    sorts = [int(spec.family[card]).bit_count() or -card.rank for card in DECK]
    encoding.sort_of[:] = [sorted({*sorts}).index(sort) for sort in sorts]
    encoding.places, encoding.sorts = len(kinds), len({*sorts})
    return encoding


def _place(variant: Variant, spot: Spot, level: int, above: int) -> Place:
    if variant.touching:
        return Place(spot.column, -level if spot.shape is Shape.COLUMN else spot.row)
    return Place(
        above=min(above, _MOST_ABOVE),
        beneath=min(level, _MOST_BENEATH),
        is_stacked=spot.shape is Shape.STACK,
        is_reserve=spot.reserve,
    )


def _distance(variant: Variant, place: Place, partner: Place) -> int:
    furthest = DISTANCES - 2
    if not variant.touching:
        return 0 if partner.is_reserve else min(max(partner.above, 1), furthest)
    across, down = abs(place.column - partner.column), abs(place.row - partner.row)
    return min(round(3 * max(across - 1, 0) + max(down - 1, 0)), furthest)
