"""Card faces."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from parlour.core.cards import ACE, TEN, Card
from parlour.window.art.aces import paint_ace
from parlour.window.art.blank import HEIGHT, WIDTH, blank_card
from parlour.window.art.inks import Inks, inks_for
from parlour.window.art.paths import fill, placed
from parlour.window.art.ranks import rank_path
from parlour.window.art.suits import paint_suit
from parlour.window.theme import Style


class _Index(NamedTuple):
    margin: float
    rank_height: float
    suit_height: float
    gap: float


_INDEX = _Index(margin=5.5, rank_height=21, suit_height=16.5, gap=2)
_LARGE_INDEX = _Index(margin=3.5, rank_height=25, suit_height=25, gap=4)
_RANK_RIGHT = 29.5
"""A sideways fan shows this much of a card."""

_SIDES = (-1, 1)
_CORNERS = tuple((x, y) for x in _SIDES for y in _SIDES)
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
# Each pip's place, from -1 to 1 across and down.
_PIPS: dict[int, tuple[tuple[float, float], ...]] = {
    2: ((0, -0.85), (0, 0.85)),
    3: ((0, -1), (0, 0), (0, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: _SIX,
    7: (*_SIX, (0, -0.5)),
    8: (*_SIX, (0, -0.5), (0, 0.5)),
    9: (*_EIGHT, (0, 0)),
    10: (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
_PIP_HEIGHTS = {2: 25, 3: 23, 4: 23, 5: 23, 6: 21.5, 7: 20, 8: 20, 9: 17.5, 10: 17.5}
_PIP_FIELD_HEIGHT = 77
_PIP_COLUMN = 23


def paint_face(painter: QPainter, size: QSizeF, card: Card, style: Style) -> None:
    inks = inks_for(card.suit, style)
    with blank_card(painter, size, style) as canvas:
        if style.large_indices:
            _paint_plain(canvas, card, inks, style)
        else:
            _paint_traditional(canvas, card, inks, style)


def _paint_traditional(painter: QPainter, card: Card, inks: Inks, style: Style) -> None:
    if card.rank == ACE:
        paint_ace(painter, card.suit, inks)
    elif card.rank > TEN:
        from parlour.window.art.courts import paint_court  # A deal begins with no face in sight.

        paint_court(painter, card, style)
    else:
        _paint_pips(painter, card, inks)
    _paint_index(painter, card, inks, _INDEX)
    with placed(painter, WIDTH, HEIGHT, turn=180):
        _paint_index(painter, card, inks, _INDEX)


def _paint_plain(painter: QPainter, card: Card, inks: Inks, style: Style) -> None:
    """Paints a face that reads one way up, with everything as large as it can be."""
    if card.rank > TEN:
        from parlour.window.art.courts import paint_portrait

        paint_portrait(painter, card, style)
    else:
        numeral = rank_path(card.rank, 48, 70)
        fill(painter, numeral.translated(50 - numeral.boundingRect().width() / 2, 42), inks.suit)
        paint_suit(painter, card.suit, WIDTH / 2, 114, 35, inks.suit, inks.hollow)
    _paint_index(painter, card, inks, _LARGE_INDEX)


def _paint_pips(painter: QPainter, card: Card, inks: Inks) -> None:
    height = _PIP_HEIGHTS[card.rank]
    reach = (_PIP_FIELD_HEIGHT - height) / 2
    for across, down in _PIPS[card.rank]:
        x, y = WIDTH / 2 + _PIP_COLUMN * across, HEIGHT / 2 + reach * down
        paint_suit(
            painter, card.suit, x, y, -height if down > 0 else height, inks.suit, inks.hollow
        )


@cache
def _corner_rank(rank: int, index: _Index) -> QPainterPath:
    outline = rank_path(rank, index.rank_height, _RANK_RIGHT - index.margin)
    return outline.translated(index.margin, index.margin)


def _paint_index(painter: QPainter, card: Card, inks: Inks, index: _Index) -> None:
    rank = _corner_rank(card.rank, index)
    fill(painter, rank, inks.suit)
    x = rank.boundingRect().right() + index.gap + index.suit_height / 2
    y = index.margin + index.rank_height / 2
    paint_suit(painter, card.suit, x, y, index.suit_height, inks.suit, inks.hollow)
