"""The aces: one large sign in a ring, and for spades the customary flourish."""

from PySide6.QtGui import QPainter

from parlour.core.cards import Suit
from parlour.window.art.blank import HEIGHT, WIDTH
from parlour.window.art.inks import Inks
from parlour.window.art.paths import fill, path, placed, stroke, symmetric, wheel
from parlour.window.art.suits import paint_suit, suit_at

_COMPASS_POINT = "M0 -39 L2 -35 L0 -31 L-2 -35 Z"
_QUARTER_RING = "M5 -34.6 C20.3 -32.4 32.4 -20.3 34.6 -5"
_RAYS = "M0 -37 V-42 M3.3 -37.4 L3.5 -39.4"
_SCROLL = (
    "M0.1 9 C2 1 8 -4 14 -3 C21 -2 23 6 19.5 10.5 C16.5 14 10.5 13 10 8.5 C9.7 5 14 3.5 15.5 6.5"
    " M0.1 3 C1 -4 3 -9 7.5 -10.5 C11 -11 12 -7 9 -6.5"
)
_BUD = "M0 -23 C2.4 -19 4.4 -16 3.2 -12.5 C2.2 -10 0.6 -7 0 -2"


def paint_ace(painter: QPainter, suit: Suit, inks: Inks) -> None:
    with placed(painter, WIDTH / 2, HEIGHT / 2):
        if suit is Suit.SPADES:
            _paint_ace_of_spades(painter, inks)
            return
        stroke(painter, wheel(path(_QUARTER_RING), 4), inks.ornament, 0.6)
        fill(painter, wheel(path(_COMPASS_POINT), 4), inks.ornament)
        drop = {Suit.HEARTS: 2.5, Suit.CLUBS: -1.5}.get(suit, 0)
        paint_suit(painter, suit, 0, drop, 45, inks.suit, inks.hollow)


def _paint_ace_of_spades(painter: QPainter, inks: Inks) -> None:
    stroke(painter, wheel(path(_RAYS), 36), inks.ornament, 0.6)
    painter.translate(0, -2)
    fill(painter, suit_at(Suit.SPADES, 0, 0, 63), inks.suit)
    border = "M0 -27.5 C9 -15 25.6 -6.6 25.6 7 C25.6 13.6 21 18 15 18 C8 18 3 13.5 0 6"
    stroke(painter, symmetric(border), inks.inlay, 0.6)
    stroke(painter, symmetric(_SCROLL), inks.inlay, 0.9)
    fill(painter, symmetric(_BUD), inks.inlay)
    fill(painter, symmetric("O15 7.2 1.5 O9 -7.2 1.1"), inks.inlay)
    fill(painter, symmetric("M0 17 L2.2 26 L0 29"), inks.inlay)
