"""Painters for the strip that shows the stock."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from parlour.core.cards import Card
from parlour.games.patience.strip import Bracket, LastChance, ReachArrow, SmallCard
from parlour.window.art.backs import paint_back
from parlour.window.art.blank import HEIGHT, WIDTH, blank_card, corner_radius
from parlour.window.art.inks import inks_for
from parlour.window.art.looks import paint_look
from parlour.window.art.paths import fill, path, pen, placed
from parlour.window.art.ranks import rank_path
from parlour.window.art.suits import paint_suit
from parlour.window.theme import BLACK, Style, mix, translucent

_VEIL = 0.36
"""A card out of reach is dimmed by this much, which still leaves it easy to read."""
_ARROW = "M0 -30 L42 30 H-42 Z"


@paint_look.register
def _small_card(look: SmallCard, painter: QPainter, size: QSizeF, style: Style) -> None:
    if look.card is None:
        paint_back(painter, size, style)
    else:
        _paint_index(painter, size, look.card, style)
    if not look.in_reach and not style.theme.flat:
        radius = corner_radius(size.width(), style)
        with placed(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(mix(style.theme.table, BLACK, 0.4), _VEIL))
            painter.drawRoundedRect(QRectF(QPointF(), size), radius, radius)


def _paint_index(painter: QPainter, size: QSizeF, card: Card, style: Style) -> None:
    inks = inks_for(card.suit, style)
    with blank_card(painter, size, style) as canvas:
        rank = rank_path(card.rank, 54, 80)
        fill(canvas, rank.translated((WIDTH - rank.boundingRect().width()) / 2, 12), inks.suit)
        paint_suit(canvas, card.suit, WIDTH / 2, HEIGHT - 37, 52, inks.suit, inks.hollow)


@paint_look.register
def _reach_arrow(look: ReachArrow, painter: QPainter, size: QSizeF, style: Style) -> None:
    colour = style.theme.table_accent if look.rises else style.theme.table_warning
    centre = size.width() / 2, size.height() / 2
    with placed(painter, *centre, size.height() / 85, turn=0 if look.rises else 180):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not style.theme.retro)
        fill(painter, path(_ARROW), colour)


@paint_look.register
def _last_chance(_look: LastChance, painter: QPainter, size: QSizeF, style: Style) -> None:
    font = style.font(size.height())
    with placed(painter):
        painter.setFont(font)
        painter.setPen(QColor(style.theme.table_text))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.drawText(QRectF(QPointF(), size), flags, "1×")


@paint_look.register
def _bracket(look: Bracket, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, width, height = style.theme, size.width(), size.height()
    font = style.font(height * 0.76)
    if (wanted := QFontMetricsF(font).horizontalAdvance(look.text)) > width:
        font.setPixelSize(max(1, int(font.pixelSize() * width / wanted)))
    arm = (width - wanted - height * 0.8) / 2
    with placed(painter):
        painter.setFont(font)
        painter.setPen(QColor(theme.table_text))
        painter.drawText(QRectF(QPointF(), size), Qt.AlignmentFlag.AlignCenter, look.text)
        if arm > height * 0.2:
            weight = max(1, round(height / 18))
            painter.setPen(pen(translucent(theme.table_text, 1 if theme.flat else 0.45), weight))
            middle = round(height * 0.55)
            for end, inner in ((weight, arm), (width - weight, width - arm)):
                corners = ((end, height * 0.2), (end, middle), (inner, middle))
                painter.drawPolyline([QPointF(*corner) for corner in corners])
