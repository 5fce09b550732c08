"""A position as the searches see it, and the steps that change it.

It leaves out whatever a player can change at no cost: which twin a run lies on, which space a
king fills, and how far the hand is turned.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.core.cards import KING, UNSEEN, Card, Cards, Suit
from parlour.games.patience.coach.cardsets import CARD_AT, LANE, SPOT_OF, SPOTS, CardSet, set_of
from parlour.games.patience.state import PILES, Pile, State
from parlour.search.bit_kernels import count_bits, highest_bit, lowest_bit
from parlour.search.kernel import kernel

Words = NDArray[np.int64]

Step = int
"""A card's spot, to bear it off; or its spot plus `BUILD`, to build it on the table."""
BUILD = SPOTS

Layout = Words
"""What no step changes: one row for each of these facts, most of them listed by spot."""
BENEATH, DEPTH, KEY_PART, STOCK_ORDER, SETTINGS = range(5)
DRAW, DEALT_STOCK, LAST_IN_PILE = range(3)

# A key holds a bit for each card of the stock, each foundation's height, and the piles' depths
# as one number, whose digits are in mixed bases so that it stays under 8!.
_STOCK_BITS = (1 << 24) - 1
_HEIGHTS_AT, _HEIGHT_WIDTH = 24, 4
DEPTHS_AT = 40

NOT_SEEN, NO_CARD = -1, -2


class Position(NamedTuple):
    table: CardSet
    """The face-up cards of the piles."""
    pinned: CardSet
    """The cards still where they were dealt: each pile's face-down ones and the first face up."""
    stock: CardSet
    off: CardSet
    reach: CardSet
    """The cards that twisting alone can bring to the top of the waste."""
    key: int
    """Within one layout, this settles all of the above but `reach`."""


FIELDS = len(Position._fields)


class Sketch(NamedTuple):
    """A position and its layout as one hashable value, with cards given by their spots."""

    piles: tuple[tuple[int, ...], ...]
    """The pinned cards, deepest first. An unseen one is `NOT_SEEN`, here and in the stock."""
    stock: tuple[int, ...]
    table: CardSet
    off: CardSet
    reach: int
    """As bits, the places in the stock that twisting can bring to the top of the waste."""
    draw: int

    def arrays(self) -> tuple[Words, Words]:
        """The piles and the stock, for `lay_out`."""
        piles = [pile + (NO_CARD,) * (PILES - len(pile)) for pile in self.piles]
        return np.array(piles, np.int64), np.array(self.stock, np.int64)

    def moved_on(self, position: Position) -> "Sketch":
        """The sketch of a later position, reached before any unseen card has moved."""
        gone = ~(position.pinned | position.stock)
        stock = tuple(spot for spot in self.stock if not gone >> spot & 1)
        piles = tuple(pile[:-1] if pile and gone >> pile[-1] & 1 else pile for pile in self.piles)
        reach = sum((position.reach >> spot & 1) << place for place, spot in enumerate(stock))
        return Sketch(piles, stock, position.table, position.off, reach, self.draw)

    def laid_out(self) -> tuple[Layout, Position]:
        layout = new_layout(self.draw)
        return layout, lay_out(layout, *self.arrays(), self.table, self.off, self.reach)


def sketch_of(state: State) -> Sketch:
    """The limit on idle passes is left out."""
    size = len(state.stock)
    tops = {*range(state.turned, size, state.draw), *range(0, size, state.draw), size} - {0}
    return Sketch(
        piles=tuple(map(_pinned_spots, state.piles)),
        stock=_spots(state.stock),
        table=set_of(card for pile in state.piles for card in pile.up if card != UNSEEN),
        off=set_of(
            Card.of(rank + 1, suit) for suit in Suit for rank in range(state.foundations[suit])
        ),
        reach=sum(1 << turned - 1 for turned in tops),
        draw=state.draw,
    )


def _pinned_spots(pile: Pile) -> tuple[int, ...]:
    fills_space = not pile.down and pile.up and pile.up[0].rank == KING
    return () if fills_space else _spots(pile.down + pile.up[:1])


def _spots(cards: Cards) -> tuple[int, ...]:
    return tuple(NOT_SEEN if card == UNSEEN else SPOT_OF[card] for card in cards)


def step_card(step: Step) -> Card:
    return CARD_AT[step % SPOTS]


def new_layout(draw: int) -> Layout:
    layout = np.zeros((SETTINGS + 1, SPOTS), np.int64)
    layout[SETTINGS, DRAW] = draw
    return layout


@kernel
def lay_out(
    layout: Layout, piles: Words, stock: Words, table: CardSet, off: CardSet, places: int
) -> Position:
    """Fills in the layout, and gives the position with the top of each pile face up."""
    pinned = in_stock = reach = last_in_pile = key = 0
    unit = 1 << DEPTHS_AT
    for pile in range(PILES):
        top = 0
        for depth in range(PILES):
            spot = piles[pile, depth]
            if spot >= 0:
                layout[BENEATH, spot] = top
                layout[DEPTH, spot] = depth
                layout[KEY_PART, spot] = unit
                key += unit
                top = 1 << spot
                pinned |= top
                last_in_pile |= top if depth == 0 else 0
        table |= top
        unit = key + (1 << DEPTHS_AT)
    for place in range(len(stock)):
        layout[STOCK_ORDER, place] = 1 << stock[place]
        layout[KEY_PART, stock[place]] = 1 << place
        key += 1 << place
        in_stock |= 1 << stock[place]
        reach |= (places >> place & 1) << stock[place]
    for spot in range(SPOTS):
        key += (off >> spot & 1) * _height_part(spot)
    layout[SETTINGS, DEALT_STOCK] = in_stock
    layout[SETTINGS, LAST_IN_PILE] = last_in_pile
    return Position(table, pinned, in_stock, off, reach, key)


@kernel
def after_step(layout: Layout, position: Position, step: Step) -> Position:
    table, pinned, stock, off, reach, key = position
    spot = step % SPOTS
    card = 1 << spot
    if card & pinned:
        pinned ^= card
        table |= layout[BENEATH, spot]
        key -= layout[KEY_PART, spot]
    elif card & stock:
        stock ^= card
        key -= layout[KEY_PART, spot]
        reach = stock
        if layout[SETTINGS, DRAW] > 1:
            reach = _reach_by_threes(layout, key & _STOCK_BITS, layout[KEY_PART, spot])
    elif card & off:
        off ^= card
        key -= _height_part(spot)
    if step >= BUILD:
        return Position(table | card, pinned, stock, off, reach, key)
    return Position(table & ~card, pinned, stock, off | card, reach, key + _height_part(spot))


@kernel
def _height_part(spot: int) -> int:
    return 1 << _HEIGHTS_AT + _HEIGHT_WIDTH * (spot // LANE)


@kernel
def _reach_by_threes(layout: Layout, places: int, taken: int) -> CardSet:
    """What can be reached once a card is taken. Places in the stock are given as bits."""
    if places == 0:
        return 0
    reach: CardSet = layout[STOCK_ORDER, highest_bit(places)] | _every_third(layout, places)
    waste = places & (taken - 1)
    if waste:
        reach |= layout[STOCK_ORDER, highest_bit(waste)]
    if count_bits(waste) % 3:
        reach |= _every_third(layout, places ^ waste)
    return reach


@kernel
def _every_third(layout: Layout, places: int) -> CardSet:
    cards = 0
    while True:
        places &= places - 1
        places &= places - 1
        if places == 0:
            return cards
        cards |= layout[STOCK_ORDER, lowest_bit(places)]
        places &= places - 1


@kernel
def store(rows: Words, row: int, position: Position) -> None:
    """Writes a position into the first `FIELDS` words of a row."""
    for field in range(FIELDS):
        rows[row, field] = position[field]


@kernel
def stored(rows: Words, row: int) -> Position:
    words = rows[row]
    return Position(words[0], words[1], words[2], words[3], words[4], words[5])
