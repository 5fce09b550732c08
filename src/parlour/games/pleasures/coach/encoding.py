"""Works out from a `Variant` which places and cards the value network tells apart."""

from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

import numpy as np

from parlour.core.cards import DECK
from parlour.games.pleasures.coach.declaration import spec_of
from parlour.games.pleasures.coach.features import (
    DEEPEST,
    DISTANCES,
    MOST_PLACES,
    Encoding,
    cases_of_traits,
    new_encoding,
)
from parlour.games.pleasures.coach.position import Spec
from parlour.games.pleasures.layout import Shape, Spot, Variant

_MOST_ABOVE, _MOST_BENEATH, _MOST_TO_DIG = 6, 4, 4


class Place(NamedTuple):
    """A place is a column and a row where cards must touch, and otherwise a depth in a pile.

    Each distinct place has its own weights, so every field counts, even one that nothing reads.
    """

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
    bearings: dict[Hashable, int] = {}
    for (first, place), (second, other), shares_pile in product(
        enumerate(kinds), enumerate(kinds), (False, True)
    ):
        at = first, second, int(shares_pile)
        bearing = _bearing(variant, place, other, shares_pile)
        encoding.distance[at] = _distance(variant, place, other, shares_pile)
        encoding.bearing[at] = bearings.setdefault(bearing, len(bearings))
    encoding.places = len(kinds)
    encoding.has_piles = spec.stride > 1 and not spec.stacks
    _describe_families(spec, encoding)
    sorts = int(encoding.sort_of.max()) + 1
    encoding.first_row[1:] = np.cumsum(cases_of_traits(sorts, len(kinds), len(bearings)))
    return encoding


def _describe_families(spec: Spec, encoding: Encoding) -> None:
    """Where groups overlap, as the low cards' do in 15's, each rank is a family of its own."""
    encoding.kin_of[:] = [int(spec.family[card] or spec.twins[card]) for card in DECK]
    # The cards of a fixed group are told apart only by its size.
    sorts = [int(spec.family[card]).bit_count() or -card.rank for card in DECK]
    encoding.sort_of[:] = [sorted({*sorts}).index(sort) for sort in sorts]


def _place(variant: Variant, spot: Spot, level: int, above: int) -> Place:
    if variant.touching:
        return Place(spot.column, -level if spot.shape is Shape.COLUMN else spot.row)
    return Place(
        above=min(above, _MOST_ABOVE),
        beneath=min(level, _MOST_BENEATH),
        is_stacked=spot.shape is Shape.STACK,
        is_reserve=spot.reserve,
    )


def _distance(variant: Variant, place: Place, partner: Place, shares_pile: bool) -> int:
    furthest = DISTANCES - 2
    if not variant.touching:
        if shares_pile:
            return furthest + 1
        return 0 if partner.is_reserve else min(max(partner.above, 1), furthest)
    across, down = abs(place.column - partner.column), abs(place.row - partner.row)
    return min(round(3 * max(across - 1, 0) + max(down - 1, 0)), furthest)


def _bearing(variant: Variant, place: Place, partner: Place, shares_pile: bool) -> Hashable:
    """Says how the partner lies from the card, wherever on the table they both are."""
    if variant.touching:
        return abs(partner.column - place.column), partner.row - place.row
    if shares_pile:
        return partner.above < place.above
    return tuple(
        min(_distance(variant, *way, False), _MOST_TO_DIG)
        for way in ((place, partner), (partner, place))
    )
