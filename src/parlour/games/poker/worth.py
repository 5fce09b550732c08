"""What one row or column is worth on average, when the grid is full. No move is chosen by this."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import exp
from operator import mul
from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.cards import DECK, Cards
from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.games.poker.draws import Unseen, draws_of
from parlour.games.poker.hands import HAND_SIZE, Hand, best_hand
from parlour.games.poker.rules import CELLS, COLUMNS, LINES, ROWS, State

WEIGHTS = {
    Hand.STRAIGHT_FLUSH: (1.72, -0.97, 1.36, 3.2, -0.8, -0.79, -0.79, 1.9, -3.67),
    Hand.FOUR_OF_A_KIND: (1.01, -0.25, 2.76, 5.29, 1.66, 0.14, -2.04, -0.11, 0.0),
    Hand.FULL_HOUSE: (0.04, -2.63, 1.11, 1.8, 1.63, -0.29, -0.29, 1.04, -0.02),
    Hand.FLUSH: (-4.64, 3.37, 2.56, 4.76, 2.03, -0.39, -0.39, 2.83, -1.08),
    Hand.STRAIGHT: (-0.3, 0.87, 1.68, 3.58, 2.75, -0.85, -0.85, 0.56, -0.16),
    Hand.THREE_OF_A_KIND: (0.22, -0.42, 8.14, 6.46, 3.64, -0.65, -1.83, -3.45, -0.07),
    Hand.TWO_PAIRS: (0.68, -1.27, 7.98, 2.94, 2.68, -0.89, -0.18, -4.18, -2.1),
    Hand.ONE_PAIR: (1.67, -2.24, 3.11, 0.72, 0.18, 1.0, 2.09, -7.98, 0.5),
    Hand.NOTHING: (-0.2, 0.2, 5.12, 2.12, 0.06, -1.0, 0.0, 0.0, 0.0),
}
"""These weigh a prospect's features. `python -m training.poker_lines` fits them to the coach."""


class Line(NamedTuple):
    name: str
    cells: tuple[Cell, ...]
    cards: Cards
    is_for_suits: bool
    """The line runs in the direction in which the player is collecting flushes."""


class Prospect(NamedTuple):
    """A line could still make this hand. For an empty line, that is any hand at all."""

    hand: Hand
    gain: int
    dealt: float
    """This is the chance that the cards for the hand are dealt."""
    features: tuple[float, ...]
    """These say how likely the line is then to get them, since other lines want cards too."""


def unseen_in(state: State) -> Unseen:
    return frozenset(DECK).difference(state.grid, state.deck[:1])


@lru_cache(maxsize=1)
def lines_of(state: State) -> tuple[list[Line], list[Line]]:
    across = _suitedness(map(state.cards_in, ROWS)) > _suitedness(map(state.cards_in, COLUMNS))
    rows = [
        Line(_("row {name}").format(name=number), cells, state.cards_in(cells), across)
        for number, cells in enumerate(ROWS, 1)
    ]
    columns = [
        Line(_("column {name}").format(name=letter), cells, state.cards_in(cells), not across)
        for letter, cells in zip(ascii_lowercase, COLUMNS, strict=False)
    ]
    return rows, columns


def _suitedness(lines: Iterable[Cards]) -> int:
    """Cards that follow suit count for flushes this way, and cards that match rank against."""
    return sum(
        (len(cards) - 1) * (len({card.suit for card in cards}) == 1)
        - (len(cards) - len({card.rank for card in cards}))
        for cards in lines
        if cards
    )


def hopes(state: State, line: Line, cards: Cards) -> dict[Hand, float]:
    """Gives the points that each hand adds to a line that has these `cards` after this turn."""
    found, none_better = {}, 1.0
    for hand, gain, dealt, features in prospects(state, line, cards):
        chance = dealt / (1 + exp(-sum(map(mul, WEIGHTS[hand], features))))
        found[hand] = none_better * chance * gain
        none_better *= 1 - chance
    return found


def prospects(state: State, line: Line, cards: Cards) -> Iterator[Prospect]:
    """Yields the best hand first."""
    unseen, to_come = unseen_in(state), state.grid.count(None) - 1
    room, held = HAND_SIZE - len(cards), best_hand(cards).points
    others = [state.cards_in(cells) for cells in LINES if cells != line.cells]
    growing = [each for each in others if len(cards) <= len(each) < HAND_SIZE]
    pressure = room / to_come
    shared = (1, line.is_for_suits, to_come / len(CELLS), pressure, pressure**4, room)
    if not cards:
        yield Prospect(Hand.NOTHING, Hand.FULL_HOUSE.points, 1, (*shared, 0, 0, 0))
        return
    for hand, draw in sorted(draws_of(cards, unseen).items(), key=lambda each: -each[0].points):
        if hand in (Hand.FLUSH, Hand.STRAIGHT_FLUSH):
            has_rival = any({card.suit for card in each} == {cards[0].suit} for each in growing)
        else:
            ranks = {card.rank for card in draw.outs or ()}
            has_rival = any(sum(card.rank in ranks for card in each) > 1 for each in growing)
        dealt = draw.chance(len(unseen), to_come)
        yield Prospect(hand, hand.points - held, dealt, (*shared, draw.needed, dealt, has_rival))
