"""Card faces."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from parlour.core.cards import ACE, TEN, Card
from parlour.window.art import ranks
from parlour.window.art.blank import HEIGHT, WIDTH, blank_card
from parlour.window.art.inks import Inks, inks_for
from parlour.window.art.paths import fill, placed
from parlour.window.art.suits import paint_suit
from parlour.window.theme import Style

_SIDES = (-1, 1)
_CORNERS = tuple((x, y) for x in _SIDES for y in _SIDES)
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
# Each pip's place, from -1 to 1 across and down.
PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def paint_face(painter: QPainter, size: QSizeF, card: Card, style: Style) -> None:
    inks = inks_for(card.suit, style)
    with blank_card(painter, size, style) as canvas:
        if card.rank == ACE or card.rank > TEN:
            paint_suit(canvas, card.suit, 50, 70, 46, inks.suit, inks.hollow)
        else:
            for x, y in PIPS[card.rank]:
                height = 17.5 if card.rank > 8 else 21
                paint_suit(
                    canvas,
                    card.suit,
                    50 + 22 * x,
                    70 + 27 * y,
                    -height if y > 0 else height,
                    inks.suit,
                    inks.hollow,
                )
        _paint_index(canvas, card, inks)
        with placed(canvas, WIDTH, HEIGHT, turn=180):
            _paint_index(canvas, card, inks)


def _paint_index(painter: QPainter, card: Card, inks: Inks) -> None:
    rank = ranks.rank_path(card.rank, ranks.HEIGHT, 23).translated(6.5, 6.5)
    fill(painter, rank, inks.suit)
    paint_suit(
        painter, card.suit, rank.boundingRect().right() + 11.5, 17.5, 18, inks.suit, inks.hollow
    )
