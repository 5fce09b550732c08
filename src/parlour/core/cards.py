"""Playing cards and deals of them."""

from collections.abc import Iterable
from enum import IntEnum

from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, split_items, tidy
from parlour.core.shuffle import Shuffler

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def spoken(self) -> str:
        return (_("clubs"), _("diamonds"), _("hearts"), _("spades"))[self]


_SUITS = tuple(Suit)
_SPOKEN_RANKS = (
    *(_("ace"), _("two"), _("three"), _("four"), _("five"), _("six"), _("seven")),
    *(_("eight"), _("nine"), _("ten"), _("jack"), _("queen"), _("king")),
)


def rank_index(rank: int) -> str:
    return "10" if rank == TEN else RANK_LETTERS[rank - 1]


def spoken_rank(rank: int) -> str:
    return _SPOKEN_RANKS[rank - 1]


class Card(int):
    """A card. Its number, 4 * (rank - 1) + suit, sorts by rank and goes straight into a kernel."""

    __slots__ = ()

    @classmethod
    def of(cls, rank: int, suit: Suit) -> "Card":
        return DECK[4 * (rank - 1) + suit]

    @classmethod
    def read(cls, text: str) -> "Card":
        card = _BY_NOTATION.get(tidy(text))
        if card is None:
            raise NotationError(_("{text} is not a card").format(text=quoted(text)), text)
        return card

    @property
    def rank(self) -> int:
        return self // 4 + 1

    @property
    def suit(self) -> Suit:
        return _SUITS[self % 4]

    @property
    def is_red(self) -> bool:
        return self.suit.is_red

    @property
    def label(self) -> str:
        """Returns the card as it is written in a sentence: `10♥`."""
        return "??" if self < 0 else rank_index(self.rank) + self.suit.symbol

    @property
    def spellings(self) -> tuple[str, ...]:
        """Returns the ways in which a layout may write the card: `JH` and `11H`."""
        return str(self), f"{self.rank}{SUIT_LETTERS[self.suit]}"

    @property
    def spoken(self) -> str:
        """Returns the card's name for a screen reader: `ten of hearts`."""
        if self < 0:
            return _("an unseen card")
        return _("{rank} of {suit}").format(rank=spoken_rank(self.rank), suit=self.suit.spoken)

    def __repr__(self) -> str:
        return "??" if self < 0 else RANK_LETTERS[self // 4] + SUIT_LETTERS[self % 4]


Cards = tuple[Card, ...]

DECK: Cards = tuple(map(Card, range(52)))
UNSEEN = Card(-1)
"""Stands in a view for each card that has not been seen, and in a deal for each unknown one."""
_BY_NOTATION = {name: card for card in DECK for name in (str(card), str(card).replace("T", "10"))}
_OR_UNKNOWN = _BY_NOTATION | {str(UNSEEN): UNSEEN}


def masked(cards: Cards) -> Cards:
    return (UNSEEN,) * len(cards)


def shuffled_deck(number: int) -> Cards:
    return tuple(Shuffler(number).shuffled(DECK))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read_cards(text: str) -> Cards:
    """Reads `??` as `UNSEEN`."""
    names = split_items(text)
    try:
        # A file may hold millions of cards, and nearly all are tidy already.
        return tuple(map(_OR_UNKNOWN.__getitem__, names))
    except KeyError:
        return tuple(UNSEEN if tidy(name) == str(UNSEEN) else Card.read(name) for name in names)


def read_deck(text: str, fewest: int = len(DECK)) -> Cards:
    """Reads a deal of at least `fewest` cards, and refuses any card that comes twice."""
    cards = read_cards(text)
    if len(set(cards)) < len(cards):
        known = [card for card in cards if card != UNSEEN]
        for card in (card for place, card in enumerate(known) if card in known[:place]):
            cause = _("duplicate card: {card} is in the deal twice")
            raise NotationError(cause.format(card=card), *card.spellings)
    if len(cards) > len(DECK):
        cause = _("too many cards: the deal has {count}, and a deck has {size}")
        raise NotationError(cause.format(count=len(cards), size=len(DECK)))
    if len(cards) < fewest:
        raise NotationError(
            _("the deal has {count} cards and needs {fewest}").format(
                count=len(cards), fewest=fewest
            )
        )
    return cards
