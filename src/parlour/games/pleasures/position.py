"""Reads and writes a position of an addition game, and refuses one that play cannot reach."""

from parlour.core.cards import DECK, UNSEEN, Cards, read_cards, write_cards
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.positions import EMPTY, check_whole_deck, is_empty, read_parts, write_parts
from parlour.games.pleasures.groups import AnyNumber
from parlour.games.pleasures.layout import Piles, Spot, Variant
from parlour.games.pleasures.state import State
from parlour.games.pleasures.wording import is_grid, place

LABELS = ("PILES", "DECK", "DISCARDS")


def read_position(variant: Variant, text: str) -> State:
    """A deck that is left out is unknown. Discards may be left out if all other cards are named."""
    parts = read_parts(text, LABELS)
    piles = _read_piles(variant, parts.get("PILES", ""))
    deck, discarded = (_read_pile(parts.get(label, "")) for label in ("DECK", "DISCARDS"))
    if UNSEEN in discarded:
        raise NotationError(_("the discards have been seen, so name each of them in place of ??"))
    on_table = [card for pile in piles for card in pile]
    if "DECK" not in parts and first_deck_size(variant):
        deck = (UNSEEN,) * (len(DECK) - len(on_table) - len(discarded))
    if "DISCARDS" not in parts and UNSEEN not in (*on_table, *deck):
        discarded = tuple(card for card in DECK if card not in (*on_table, *deck))
    named = [(pile_name(variant, index), pile) for index, pile in enumerate(piles)]
    check_whole_deck([*named, (_("the stock"), deck), (_("the discards"), discarded)])
    _check_sizes(variant, piles, deck)
    _check_groups(variant, discarded)
    return State(piles, deck, discarded)


def write_position(variant: Variant, state: State) -> str:
    piles = [write_cards(pile) or EMPTY for pile in state.piles]
    if is_grid(variant):
        width = sum(spot.row == 0 for spot in variant.spots)
        piles = [" ".join(piles[at : at + width]) for at in range(0, len(piles), width)]
    return write_parts(
        {
            "Piles": " / ".join(piles),
            "Deck": write_cards(state.deck) if first_deck_size(variant) else None,
            "Discards": write_cards(state.discarded),
        }
    )


def first_deck_size(variant: Variant) -> int:
    return len(DECK) - sum(spot.depth for spot in variant.spots)


def room_in(variant: Variant, spot: Spot, in_deck: int) -> int:
    """Returns the most cards that a spot can hold while the deck has that many."""
    if spot.reserve or not variant.deals:
        return spot.depth
    dealt_to = sum(not each.reserve for each in variant.spots)
    return spot.depth + max(first_deck_size(variant) - in_deck, 0) // dealt_to


def _read_pile(text: str) -> Cards:
    return () if is_empty(text.strip()) else read_cards(text)


def _read_piles(variant: Variant, text: str) -> Piles:
    """Where each pile is one card, slashes may part the rows and mean nothing."""
    written = text.replace("/", " ").split() if is_grid(variant) else text.split("/")
    piles = tuple(map(_read_pile, written))
    if len(piles) != len(variant.spots):
        cause = _("the position has {count} piles and needs {piles}: write -- for an empty one")
        raise NotationError(cause.format(count=len(piles), piles=len(variant.spots)))
    return piles


def pile_name(variant: Variant, index: int) -> str:
    if variant.touching and not is_grid(variant):
        return _("column {number}").format(number=index + 1)
    return place(variant, index)


def _check_sizes(variant: Variant, piles: Piles, deck: Cards) -> None:
    most, dealt_to = first_deck_size(variant), sum(not spot.reserve for spot in variant.spots)
    refilled, _rest = variant.refill(variant.spots, piles, deck)
    for index, (spot, pile) in enumerate(zip(variant.spots, piles, strict=True)):
        room = room_in(variant, spot, len(deck))
        name = pile_name(variant, index)
        if len(pile) > room:
            cause = _("too many cards: {pile} has {count}, and can hold at most {most}")
            raise NotationError(cause.format(pile=name, count=len(pile), most=room))
        if refilled[index] != pile:
            raise NotationError(_("{pile} has a gap that play would have filled").format(pile=name))
    if len(deck) > most:
        cause = _("too many cards: the stock has {count}, and can hold at most {most}")
        raise NotationError(cause.format(count=len(deck), most=most))
    if variant.deals and len(deck) % dealt_to:
        cause = _("the stock has {count} cards, but it is dealt {size} at a time")
        raise NotationError(cause.format(count=len(deck), size=dealt_to))


def _check_groups(variant: Variant, discarded: Cards) -> None:
    """No card belongs to two kinds of group, so the groups can be taken out in any order."""
    rest = tuple(sorted(discarded, reverse=True))
    for kind in variant.groups:
        if isinstance(kind, AnyNumber):
            if sum(card.rank for card in rest if card.rank <= kind.highest) % kind.total == 0:
                rest = tuple(card for card in rest if card.rank > kind.highest)
            continue
        while group := next(kind.among(rest), ()):
            rest = tuple(card for card in rest if card not in group)
    if rest:
        cause = _("the discards do not make whole groups (left over: {cards})")
        raise NotationError(cause.format(cards=write_cards(rest)))
