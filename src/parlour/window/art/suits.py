"""The four suit signs, each 100 units tall about its centre."""

from functools import cache

from PySide6.QtGui import QPainter, QPainterPath, QTransform

from parlour.core.cards import Suit
from parlour.window.art.paths import fill, stroke, symmetric

_RIGHT_HALVES = {
    Suit.CLUBS: "M0 -50 C13 -50 23 -40 23 -27 C23 -21 21 -16 17 -11 C33 -18 49 -7 49 10"
    " C49 23 39 33 26 33 C17 33 9 28 4 20 C5 34 9 43 18 50 L0 50",
    Suit.DIAMONDS: "M0 -52 Q17 -23 41 0 Q17 23 0 52",
    Suit.HEARTS: "M0 -25 C4 -39 13 -47 25 -47 C39 -47 48 -36 48 -21 C48 5 16 23 0 50",
    Suit.SPADES: "M0 -51 C14 -28 45 -13 45 11 C45 24 36 33 24 33 C15 33 8 28 4 21"
    " C5 34 9 43 18 50 L0 50",
}
_OUTLINE_WIDTH = 0.11


@cache
def suit_at(suit: Suit, x: float, y: float, height: float) -> QPainterPath:
    """A negative height stands the sign on its head."""
    return QTransform(height / 100, 0, 0, height / 100, x, y).map(symmetric(_RIGHT_HALVES[suit]))


def paint_suit(
    painter: QPainter,
    suit: Suit,
    x: float,
    y: float,
    height: float,
    colour: str,
    hollow: bool = False,
) -> None:
    if hollow:
        outline = suit_at(suit, x, y, height * (1 - _OUTLINE_WIDTH))
        stroke(painter, outline, colour, min(abs(height) * _OUTLINE_WIDTH, 3.5))
    else:
        fill(painter, suit_at(suit, x, y, height), colour)
