"""Setting up a position in Patience. A blank one lacks only an opening's seven face-up cards."""

from collections.abc import Sequence
from dataclasses import replace

from parlour.core.card_editor import CardEditor, Place, card_offer, cards_at, values_of
from parlour.core.cards import DECK, KING, UNSEEN, Card, Suit
from parlour.core.editor import UNKNOWN, Entries, Offer, place_of
from parlour.core.i18n import _
from parlour.core.layout import fan
from parlour.core.positions import write_parts
from parlour.core.preferences import LEFT_HANDED
from parlour.core.rules import Options
from parlour.core.scene import Item, Scene, Size, Slot
from parlour.core.settings import Preferences
from parlour.games.patience.layout import lay_out
from parlour.games.patience.position import IN_STOCK, PILE_SIZES, UNDRAWN
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import State
from parlour.games.patience.table import CLASSIC

_PILES = {
    f"pile {number}": Place(_("pile {number}").format(number=number), KING, number - 1)
    for number in PILE_SIZES
}
_FOUNDATIONS = {
    suit.name: Place(_("foundation of {suit}").format(suit=suit.spoken)) for suit in Suit
}
_DRAWN = {
    "waste": Place(_("waste"), IN_STOCK, usual=0),
    "stock": Place(_("stock"), IN_STOCK, usual=0),
}


class PatienceEditor(CardEditor[State]):
    """A foundation holds its top card. The stock holds its seen cards, first drawn first."""

    incidental = frozenset(_DRAWN)

    def __init__(self) -> None:
        super().__init__(RULES, _PILES | _FOUNDATIONS | _DRAWN)

    def blank(self) -> Entries:
        return {place: (UNKNOWN,) * room.most_down for place, room in _PILES.items()}

    def entries_of(self, view: State) -> Entries:
        piles = (values_of(down + up) for down, up in view.piles)
        return {
            **dict(zip(_PILES, piles, strict=True)),
            **{card.suit.name: (str(card),) for card in view.foundation_tops},
            "waste": values_of(view.waste),
            "stock": values_of(view.hand[: len(view.hand) - view.unseen]),
        }

    def placed(self, entries: Entries) -> set[Card]:
        return super().placed(entries) | _off(entries)

    def offers(self, entries: Entries, key: str) -> Sequence[Offer]:
        place, height = place_of(key)
        if place in _FOUNDATIONS:
            others = self.placed({**entries, place: ()})
            suit = [card for card in DECK if card.suit is Suit[place] and not height]
            return [card_offer(card) for card in suit if others.isdisjoint(suit[: card.rank])]
        offers = super().offers(entries, key)
        return [*offers, card_offer(UNSEEN)] if place in _DRAWN and height < IN_STOCK else offers

    def scene(
        self, entries: Entries, options: Options, area: Size, preferences: Preferences
    ) -> Scene:
        layout = lay_out(area, preferences[LEFT_HANDED], classic=preferences[CLASSIC])
        items: list[Item] = [
            *self.squared(entries, "stock", layout.hand, _count_stock(entries)),
            *self.squared(entries, "waste", layout.waste[0], len(entries.get("waste", ()))),
        ]
        for suit, rect in zip(Suit, layout.foundations, strict=True):
            (item,) = self.spread(entries, suit.name, [rect])
            items.append(item if entries.get(suit.name) else replace(item, look=Slot(suit)))
        for place, top in zip(_PILES, layout.piles, strict=True):
            rects = fan(top, *self.spread_size(entries, place), layout.bottom)
            items += self.spread(entries, place, rects)
        return Scene(tuple(items), layout.hand)

    def written(self, entries: Entries, options: Options) -> str:
        for place in _PILES:
            self.check_face_up(entries, place)
        piles, undrawn = [entries.get(place, ()) for place in _PILES], _not_entered(entries)
        is_opening = undrawn == IN_STOCK and [pile[:-1] for pile in piles] == [
            *self.blank().values()
        ]
        tops = (top for place in _FOUNDATIONS for top in entries.get(place, ()))
        return write_parts(
            {
                "Foundations": " ".join(tops),
                "Waste": " ".join(entries.get("waste", ())),
                "Stock": " ".join(entries.get("stock", ()) + (UNKNOWN,) * undrawn),
                UNDRAWN: None if is_opening else undrawn,
                **{place: " ".join(pile) for place, pile in zip(_PILES, piles, strict=True)},
            }
        )


def _off(entries: Entries) -> set[Card]:
    tops = [top for place in _FOUNDATIONS for top in cards_at(entries, place)]
    return {Card.of(rank, top.suit) for top in tops for rank in range(1, top.rank + 1)}


def _count_stock(entries: Entries) -> int:
    """Counts the stock as it will be once each pile has its face-up card."""
    awaited = sum(entries.get(place, ())[-1:] == (UNKNOWN,) for place in _PILES)
    waste, seen = (len(entries.get(place, ())) for place in _DRAWN)
    unseen = min(_not_entered(entries) - awaited, IN_STOCK - waste - seen)
    return seen + max(unseen, 0)


def _not_entered(entries: Entries) -> int:
    """Whatever is nowhere else is in the stock."""
    entered = sum(len(entries.get(place, ())) for place in _PILES | _DRAWN)
    return max(len(DECK) - len(_off(entries)) - entered, 0)
