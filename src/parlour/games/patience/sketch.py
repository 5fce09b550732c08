"""A position as a few sets of cards, which is quick to play on and leaves out unseen cards.

A run can always move between two like cards, so a sketch only counts the cards that lie on them.
Draws are left out too: a sketch keeps the set of cards that drawing can reach.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from parlour.core.cards import ACE, DECK, KING, UNSEEN, Card, Suit
from parlour.games.patience.plays import Play, lowest_cards
from parlour.games.patience.state import State

# A rank has four bits, the black suits' and then the red suits'. Rank 0 is under the aces.
_SUITS = sorted(Suit, key=lambda suit: suit.is_red)
_BIT = {card: 1 << 4 * card.rank + _SUITS.index(card.suit) for card in DECK} | {UNSEEN: 0}
CARD_OF = {bit: card for card, bit in _BIT.items()}
_CLUBS = sum(1 << 4 * rank for rank in range(KING + 1))
_BLACK, _FIRST_TWINS = _CLUBS * 0b0011, _CLUBS * 0b0101
_BASES, _ACES, _KINGS = (0b1111 << 4 * rank for rank in (0, ACE, KING))

Sketch = tuple[int, int, int, int, int]
"""These are the face-up cards of the piles, the cards that have yet to move from the stock or from
the foot of a run, those on the foundations, those within reach, and the number of spaces."""


class Block(NamedTuple):
    play: Play
    can_land: bool
    """The card has somewhere to go, so the trouble is to get at it."""


def set_of(cards: Iterable[Card]) -> int:
    return sum({_BIT[card] for card in cards})


def members(cards: int) -> Iterator[int]:
    while cards:
        yield (bit := cards & -cards)
        cards ^= bit


def _children(cards: int) -> int:
    return (cards >> 2 & _BLACK | (cards & _BLACK) << 2) >> 4


def homes(sketch: Sketch) -> int:
    """Returns the cards that have a place in the piles: more could hold them than now do."""
    table, waiting, _off, _reach, spaces = sketch
    holders, held = _children(table), table & ~waiting
    one_of_two = holders & holders >> 1 & ~(held & held >> 1)
    unused = (holders | holders >> 1) & ~(held | held >> 1)
    return ((one_of_two | unused) & _FIRST_TWINS) * 0b11 | (_KINGS if spaces else 0)


def due(sketch: Sketch) -> int:
    return (sketch[2] | _BASES) << 4 & ~sketch[2]


class Sketcher:
    """Plays on the sketches that follow from one position."""

    def __init__(self, state: State) -> None:
        self._order = [_BIT[card] for card in state.stock]
        self._draw, self._worry_back = state.draw, state.worry_back
        self._reaches: dict[tuple[int, int], int] = {}
        self._stock = sum(self._order)
        feet = set_of(lowest_cards(state))
        self._alone = feet & set_of(pile.up[0] for pile in state.piles if pile.up and not pile.down)
        this_pass = self._reached(self._order, state.turned)
        self._first_reach = sum(this_pass | self._reached(self._order, 0))
        self.start: Sketch = (
            set_of(card for pile in state.piles for card in pile.up),
            self._stock | feet,
            set_of(card for card in DECK if card.rank <= state.foundations[card.suit]),
            sum(this_pass) if state.on_last_pass else self._first_reach,
            sum(not pile.up for pile in state.piles),
        )

    def _reached(self, stock: list[int], turned: int) -> set[int]:
        return {*stock[(turned or self._draw) - 1 :: self._draw], *stock[-1:]}

    def choices(self, sketch: Sketch) -> tuple[int, int]:
        """Returns the cards that can go to the foundations, and those that can go on the piles."""
        table, waiting, off, reach, _spaces = sketch
        places, nexts = homes(sketch), due(sketch)
        offs = nexts & reach
        for card in members(nexts & table):
            offs |= card if _children(card) & places else 0
        returnable = off & ~(off >> 4) if self._worry_back else 0
        return offs, (table & waiting | reach | returnable) & places & ~_ACES

    def safe(self, sketch: Sketch, offs: int) -> int:
        """Picks a card that no line can miss in the piles or the stock, if there is one."""
        table, _waiting, off, _reach, _spaces = sketch
        for card in members(offs if self._draw == 1 else offs & table):
            child = _children(card) & ~_BASES
            both = ((child | child >> 1) & _FIRST_TWINS) * 0b11
            if not both & ~off & ~_ACES and (not self._worry_back or not both & ~_ACES):
                return card
        return 0

    def after(self, sketch: Sketch, card: int, to_foundation: bool) -> Sketch:
        table, waiting, off, reach, spaces = sketch
        if sketch is self.start:  # In the last pass, any move earns another.
            reach = self._first_reach
        if card & waiting & self._stock:
            reach = self._reach_after(waiting & self._stock, card)
        elif card & waiting & self._alone or (to_foundation and card & _KINGS & ~waiting):
            spaces += 1
        if to_foundation:
            return table & ~card, waiting & ~card, off | card, reach, spaces
        return table | card, waiting & ~card, off & ~card, reach, spaces - bool(card & _KINGS)

    def _reach_after(self, stock: int, taken: int) -> int:
        if self._draw == 1:
            return stock & ~taken
        if (reach := self._reaches.get((stock, taken))) is None:
            rest = [card for card in self._order if card & stock or not card]
            del rest[turned := rest.index(taken)]
            reach = sum(self._reached(rest, turned) | self._reached(rest, 0))
            self._reaches[stock, taken] = reach
        return reach

    def tried(self, plays: Sequence[Play]) -> tuple[Sketch, Block | None]:
        """Makes the plays in order until one fails, and passes over any that is made already."""
        sketch = self.start
        for play in plays:
            card, (table, waiting, off, _reach, _spaces) = _BIT[play.card], sketch
            is_off = card & off and (play.to_foundation or not self._worry_back)
            if is_off or (not play.to_foundation and card & table & ~waiting):
                continue
            if not card & self.choices(sketch)[not play.to_foundation]:
                places = due(sketch) if play.to_foundation else homes(sketch)
                return sketch, Block(play, bool(card & places))
            sketch = self.after(sketch, card, play.to_foundation)
        return sketch, None
