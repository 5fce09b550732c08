"""What a player can work out from the face-up cards of a position, whose others are `UNSEEN`."""

from collections import Counter
from functools import cache, lru_cache

from parlour.core.cards import DECK, UNSEEN, Card, Cards
from parlour.games.pleasures.groups import AnyNumber
from parlour.games.pleasures.layout import Shape, Variant
from parlour.games.pleasures.rules import Addition, all_touch
from parlour.games.pleasures.state import Discard, Move, State


def after(variant: Variant, state: State, move: Move) -> State:
    """The move must be legal. A discard is not checked again, which would list every move."""
    if not isinstance(move, Discard):
        return Addition(variant).play(state, move).state
    gone = frozenset(move.cards)
    rest = tuple(
        pile if gone.isdisjoint(pile) else tuple(card for card in pile if card not in gone)
        for pile in state.piles
    )
    return State(*variant.refill(variant.spots, rest, state.deck), state.discarded + move.cards)


def unseen_cards(state: State) -> Cards:
    seen = {*state.discarded, *state.deck, *(card for pile in state.piles for card in pile)}
    return tuple(card for card in DECK if card not in seen)


def cards_shown(variant: Variant, state: State, move: Move) -> int:
    return blanks_in_sight(variant, after(variant, state, move))


def blanks_in_sight(variant: Variant, state: State) -> int:
    """Counts the cards that lie face up, but were unseen when the line began."""
    piles = zip(variant.spots, state.piles, strict=True)
    return sum(
        (pile[-1:] if spot.shape is Shape.STACK else pile).count(UNSEEN) for spot, pile in piles
    )


def discards_in_sight(rules: Addition, state: State) -> list[Discard]:
    return [discard for discard in rules.discards(state.piles) if UNSEEN not in discard.cards]


def are_touching(rules: Addition, state: State, cards: Cards) -> bool:
    places = rules.available(state.piles)
    return all(card in places for card in cards) and all_touch([places[card] for card in cards])


def places_moved(before: State, later: State, card: Card) -> int:
    """Counts how far a card has dropped in its column, or slid back in a grid."""

    def place(state: State) -> int:
        return next(n + pile.index(card) for n, pile in enumerate(state.piles) if card in pile)

    return place(before) - place(later)


def is_stuck(rules: Addition, state: State) -> bool:
    return len(state.discarded) < len(DECK) and not rules.moves(state)


def reserves_of(variant: Variant, state: State) -> set[Card]:
    piles = zip(variant.spots, state.piles, strict=True)
    return {card for spot, pile in piles if spot.reserve for card in pile}


def cards_under(state: State, card: Card) -> int:
    return next((pile.index(card) for pile in state.piles if card in pile), 0)


def cards_over(state: State, card: Card) -> int:
    return next(len(pile) - 1 - pile.index(card) for pile in state.piles if card in pile)


@cache
def partners_of(variant: Variant, card: Card) -> frozenset[Card]:
    """Returns the cards that pair with this one, or none if it can go in any other way."""
    kinds = [kind for kind in variant.groups if kind.could_hold((card,))]
    if any(len(example) != 2 for kind in kinds for example in kind.examples()):
        return frozenset()
    others = (other for other in DECK if other != card)
    return frozenset(
        other for other in others if any(kind.could_hold((card, other)) for kind in kinds)
    )


def can_be_grouped(variant: Variant, state: State) -> bool:
    """Says whether the cards that are left, wherever they lie, divide into groups.

    Only groups of any number of cards can spoil this, and only if their cards have no other use.
    """
    left = [card for card in DECK if card not in state.discarded]
    for kind in variant.groups:
        if isinstance(kind, AnyNumber):
            low = [card for card in left if card.rank <= kind.highest]
            others = [other for other in variant.groups if other is not kind]
            if any(other.could_hold((card,)) for other in others for card in low):
                continue
            counts = Counter(card.rank for card in low)
            if not _divides(tuple(counts[rank] for rank in range(kind.highest + 1)), kind.total, 0):
                return False
    return True


@lru_cache(maxsize=2**14)
def _divides(counts: tuple[int, ...], total: int, wanted: int) -> bool:
    """Says whether the ranks counted finish a group that lacks `wanted`, and form whole ones."""
    ranks = [rank for rank in reversed(range(len(counts))) if counts[rank]]
    if not ranks:
        return not wanted
    # The highest card must go in some group, so it may as well begin the next.
    choices = [rank for rank in ranks if rank <= wanted] if wanted else ranks[:1]
    return any(
        _divides(
            (*counts[:rank], counts[rank] - 1, *counts[rank + 1 :]), total, (wanted or total) - rank
        )
        for rank in choices
    )
