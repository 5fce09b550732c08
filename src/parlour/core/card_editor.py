"""What the editors of all card games share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.core.card_rules import CardRules, cards_in, with_cards
from parlour.core.cards import DECK, UNSEEN, Card, Cards, read_cards
from parlour.core.editor import UNKNOWN, Editor, Entries, Offer, Sighting, item_key, place_of
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.layout import count_badge
from parlour.core.rules import Options, StateT
from parlour.core.scene import CardBack, CardFace, CardToName, Item, Look, Rect, Slot

FACE_DOWN = Offer(UNKNOWN, (CardBack(),), _("one more card face down"))


class Place(NamedTuple):
    name: str
    most: int = 1
    most_down: int = 0
    """Up to this many of its cards are face down. They are `UNKNOWN`, and lie under the rest."""
    usual: int = 1
    """This many cards are dealt to it face up."""


def card_offer(card: Card) -> Offer:
    return Offer(str(card), (_look_of(card),), card.spoken)


def values_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(map(str, cards))


def cards_at(entries: Entries, place: str) -> Cards:
    return read_cards(" ".join(entries.get(place, ())))


class CardEditor(Editor[StateT]):
    def __init__(self, rules: CardRules[StateT, Any], places: Mapping[str, Place]) -> None:
        self.rules = rules
        self.places = places

    def placed(self, entries: Entries) -> set[Card]:
        return {card for place in self.places for card in cards_at(entries, place)}

    def likeness(self, view: StateT) -> frozenset[object]:
        """The same face-up piles in other places have come from the same deal."""
        piles = self._essentials(view).values()
        return frozenset(tuple(each for each in pile if each != UNKNOWN) for pile in piles) - {()}

    def order(self, options: Options) -> Sequence[str]:
        return list(self.places)

    def opening_in(self, entries: Entries, place: str) -> str:
        if place not in self.places:
            return place
        is_full = self._count_face_up(entries, place) == self.places[place].most
        return item_key(place, len(entries.get(place, ())) - is_full)

    def wants_more(self, entries: Entries, place: str) -> bool:
        room = self.places.get(place)
        return bool(room and self._count_face_up(entries, place) not in (room.usual, room.most))

    def name_of(self, place: str) -> str:
        return self.places[place].name if place in self.places else _("stock")

    def _count_face_up(self, entries: Entries, place: str) -> int:
        values = entries.get(place, ())
        return len(values) - (values.count(UNKNOWN) if self.places[place].most_down else 0)

    def offers(self, entries: Entries, key: str) -> Sequence[Offer]:
        place, height = place_of(key)
        if (room := self.places.get(place)) is None:
            return ()
        cards, placed = cards_at(entries, place), self.placed(entries)
        down = cards.count(UNSEEN) if room.most_down else 0
        is_open = down <= height < down + room.most
        offers = [card_offer(card) for card in DECK if is_open and card not in placed]
        if down < room.most_down:
            offers.append(FACE_DOWN)
        return offers

    def put(self, entries: Entries, key: str, value: str) -> Entries:
        place, _height = place_of(key)
        if value == UNKNOWN and self.places[place].most_down:
            return {**entries, place: (UNKNOWN, *entries.get(place, ()))}
        return super().put(entries, key, value)

    def check_face_up(self, entries: Entries, place: str) -> None:
        if entries.get(place, ())[-1:] == (UNKNOWN,):
            cause = _("{place} needs its face-up card").format(place=self.places[place].name)
            raise NotationError(cause)

    def spread_size(self, entries: Entries, place: str) -> tuple[int, int]:
        """Counts the place's face-down items, and then the rest with any space for one more."""
        cards = cards_at(entries, place)
        down = cards.count(UNSEEN)
        return down, min(len(cards) - down + 1, self.places[place].most)

    def spread(self, entries: Entries, place: str, rects: Sequence[Rect]) -> list[Item]:
        """Shows each card of a place. There are as many `rects` as `spread_size` counts."""
        cards, name = cards_at(entries, place), self.places[place].name
        items = [
            Item(item_key(place, height), _look_of(card), rect, f"{name}: {card.spoken}", True)
            for height, (card, rect) in enumerate(zip(cards, rects, strict=False))
        ]
        if len(rects) > len(cards):
            words = _("{place}: add a card").format(place=name)
            is_wanted = cards[-1:] == (UNSEEN,)
            look = CardToName() if is_wanted else Slot()
            space = Item(item_key(place, len(cards)), look, rects[-1], words, True)
            # The space peeps out from under a face-up card, so that the card can be read.
            items.insert(len(cards) if is_wanted else 0, space)
        return items

    def squared(self, entries: Entries, place: str, rect: Rect, count: int) -> Iterator[Item]:
        """Shows only the last card of a place, which holds `count`. A click adds another."""
        cards, name = cards_at(entries, place), self.places[place].name
        listed = ", ".join(card.spoken for card in cards) or _("add a card")
        look = _look_of(cards[-1]) if cards else CardBack() if count else Slot()
        yield Item(item_key(place, len(cards)), look, rect, f"{name}: {listed}", True)
        if count:
            yield count_badge(f"{place} count", count, rect)

    def sightings(self, deal: Any, options: Options, moves: Sequence[Any]) -> list[Sighting]:
        # Each unknown card gets a number of its own, so that it can be followed through the moves.
        cards = [
            Card(-2 - at) if card == UNSEEN else card for at, card in enumerate(cards_in(deal))
        ]
        slots = {card: slot for slot, card in enumerate(cards)}
        before = state = self.rules.start(with_cards(deal, cards), options)
        found = []
        for count in range(len(moves) + 1):
            if count:
                before, state = state, self.rules.play(state, moves[count - 1]).state
            for place, card in self.rules.in_sight(state, before):
                if card in slots:
                    found.append(Sighting(slots.pop(card), count, place, str(card)))
        return found

    def candidates(self, deal: Any, options: Options) -> Sequence[Offer]:
        seen = self.placed(self.entries_of(self.rules.hide(self.rules.start(deal, options))))
        known = seen.union(cards_in(deal))
        return [card_offer(card) for card in DECK if card not in known]

    def offer_of(self, value: str) -> Offer:
        return card_offer(Card.read(value))

    def renamed(self, deal: Any, slot: int, value: str) -> Any:
        """A card that is elsewhere in the deal changes places with the old one."""
        cards, card = list(cards_in(deal)), UNSEEN if value == UNKNOWN else Card.read(value)
        if UNSEEN not in (card, cards[slot]) and card in cards:
            cards[cards.index(card)] = cards[slot]
        cards[slot] = card
        return with_cards(deal, cards)


def _look_of(card: Card) -> Look:
    return CardBack() if card == UNSEEN else CardFace(card)
