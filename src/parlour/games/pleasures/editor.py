"""Setting up a position in an addition game. Whatever is not entered is in the stock."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parlour.core.card_editor import CardEditor, Place, values_of
from parlour.core.cards import DECK
from parlour.core.editor import UNKNOWN, Entries, Offer
from parlour.core.i18n import _
from parlour.core.layout import count_badge
from parlour.core.positions import EMPTY, write_parts
from parlour.core.preferences import LEFT_HANDED
from parlour.core.rules import Options
from parlour.core.scene import CardBack, Item, Rect, Scene, Sign, Size, Slot
from parlour.core.settings import Preferences
from parlour.games.pleasures.layout import Shape, Variant
from parlour.games.pleasures.places import lay_out
from parlour.games.pleasures.position import first_deck_size, pile_name, room_in
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.state import State

_DECK, _DISCARDS = "deck", "discards"


class AdditionEditor(CardEditor[State]):
    """Once the stock is marked as empty, the discards need not be entered if no card is hidden."""

    incidental = frozenset({_DISCARDS})

    def __init__(self, rules: Addition) -> None:
        self._variant = variant = rules.variant
        self._piles = {f"pile {at + 1}": _place(variant, at) for at in range(len(variant.spots))}
        discards = Place(_("discards"), len(DECK), usual=0)
        super().__init__(rules, self._piles | {_DISCARDS: discards})

    def order(self, options: Options) -> Sequence[str]:
        return [*self.places, *[_DECK] * bool(first_deck_size(self._variant))]

    def blank(self) -> Entries:
        return {place: (UNKNOWN,) * room.most_down for place, room in self._piles.items()}

    def entries_of(self, view: State) -> Entries:
        piles = dict(zip(self._piles, map(values_of, view.piles), strict=True))
        return piles | {_DISCARDS: values_of(view.discarded)}

    def offers(self, entries: Entries, key: str) -> Sequence[Offer]:
        if key == _DECK and first_deck_size(self._variant):
            return [Offer(EMPTY, (Slot(),), _("no cards left"), "-")]
        return super().offers(entries, key)

    def scene(
        self, entries: Entries, options: Options, area: Size, preferences: Preferences
    ) -> Scene:
        places = lay_out(self._variant, area, preferences[LEFT_HANDED])
        items = list(self._deck(entries, places.deck)) if first_deck_size(self._variant) else []
        for place, spot in zip(self._piles, self._variant.spots, strict=True):
            rects = places.cards(spot, sum(self.spread_size(entries, place)))
            items += self.spread(entries, place, rects)
        count = len(entries.get(_DISCARDS, ()))
        top, *badge = self.squared(entries, _DISCARDS, places.discards, count)
        items += (top if count else replace(top, look=Slot(Sign.DISCARD)), *badge)
        return Scene(tuple(items), places.deck)

    def written(self, entries: Entries, options: Options) -> str:
        for place in self._piles:
            self.check_face_up(entries, place)
        piles = (" ".join(entries.get(place, ())) or EMPTY for place in self._piles)
        return write_parts(
            {
                "Piles": " / ".join(piles),
                "Deck": "".join(entries.get(_DECK, ())) or None,
                "Discards": " ".join(entries.get(_DISCARDS, ())) or None,
            }
        )

    def _deck(self, entries: Entries, rect: Rect) -> Iterator[Item]:
        entered = sum(len(entries.get(place, ())) for place in self.places)
        count = 0 if entries.get(_DECK) else max(len(DECK) - entered, 0)
        name = _("{count} in the stock").format(count=count)
        yield Item(_DECK, CardBack() if count else Slot(), rect, name, active=True)
        yield count_badge("deck count", count, rect)


def _place(variant: Variant, index: int) -> Place:
    spot, name = variant.spots[index], pile_name(variant, index)
    if spot.shape is Shape.STACK:
        return Place(name, 1, spot.depth - 1)
    return Place(name, room_in(variant, spot, 0), usual=spot.depth)
