"""A painter for each kind of look. A game with looks of its own registers theirs likewise."""

from functools import singledispatch

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from parlour.core.cards import Suit
from parlour.core.scene import (
    Align,
    Badge,
    CardBack,
    CardFace,
    CardToName,
    Label,
    Look,
    Panel,
    RankCard,
    Shade,
    Sign,
    Slot,
    Tone,
)
from parlour.window.art.backs import paint_back
from parlour.window.art.blank import blank_card, corner_radius
from parlour.window.art.cards import paint_face
from parlour.window.art.paths import path, pen, placed, stroke
from parlour.window.art.suits import paint_suit
from parlour.window.theme import (
    BLACK,
    WHITE,
    Style,
    Theme,
    black_or_white,
    legible,
    mix,
    translucent,
)

_CLEAR = QColor(0, 0, 0, 0)
_ALIGNMENTS = {
    Align.LEFT: Qt.AlignmentFlag.AlignLeft,
    Align.CENTRE: Qt.AlignmentFlag.AlignHCenter,
    Align.RIGHT: Qt.AlignmentFlag.AlignRight,
}
_TURN = (
    "M19 -6 C16.5 -14 9 -20 0 -20 C-11 -20 -20 -11 -20 0 C-20 11 -11 20 0 20"
    " C8 20 15 15.5 18 8.5 M22 -17 L19.5 -5.5 L9 -8.5"
)
_QUESTION = "M-13 -13 C-12 -29 14 -29 14 -13 C14 -2 0 -3 0 10 M0 24 V24.1"
# Strokes about the centre of a card 100 units wide.
_SIGNS = {
    Sign.KING: "M-17 10 L-22 -13 L-9 -3 L0 -19 L9 -3 L22 -13 L17 10 Z M-17 18 H17",
    Sign.TURN_OVER: _TURN,
    Sign.LAST_TURN: _TURN + " M-1 -8 V2 M-1 9.5 V9.6",
    Sign.DISCARD: "M0 -20 V7 M-10 -3 L0 7 L10 -3 M-19 6 V19 H19 V6",
}


@singledispatch
def paint_look(look: Look, painter: QPainter, size: QSizeF, style: Style) -> None:
    """Draw `look` to fill `size` from the origin, and leave the painter as it was."""
    raise TypeError(f"no painter is registered for {type(look).__name__}")


@paint_look.register
def _face(look: CardFace, painter: QPainter, size: QSizeF, style: Style) -> None:
    paint_face(painter, size, look.card, style)


@paint_look.register
def _back(look: CardBack, painter: QPainter, size: QSizeF, style: Style) -> None:
    paint_back(painter, size, style)


@paint_look.register
def _card_to_name(look: CardToName, painter: QPainter, size: QSizeF, style: Style) -> None:
    ink = BLACK if style.theme.flat else "#a8a394"
    with blank_card(painter, size, style) as card:
        with placed(card, 14, 17, 0.42):  # A covered card still shows this one.
            stroke(card, path(_QUESTION), ink, 8)
        with placed(card, 50, 72, 1):
            stroke(card, path(_QUESTION), ink, 6.5)


@paint_look.register
def _rank_card(look: RankCard, painter: QPainter, size: QSizeF, style: Style) -> None:
    """Paints it duller than a card in play, so that nobody tries to pick it up."""
    theme, width, height = style.theme, size.width(), size.height()
    paper = WHITE if theme.flat else mix("#fbf8f0", theme.table, 0.16)
    ink = BLACK if theme.flat else mix(BLACK, theme.table, 0.3)
    radius = 0 if theme.retro else width * 0.14
    _plate(painter, size, radius, QColor(paper), translucent(ink, 0.4), 1)
    index = QRectF(1, height * 0.03, width - 2, height * (0.58 if look.note else 0.94))
    _write(painter, index, [look.index], style.font(width * 0.62, bold=True), ink, Align.CENTRE)
    note = QRectF(1, height * 0.55, width - 2, height * 0.42)
    _write(painter, note, [look.note], style.font(width * 0.48), ink, Align.CENTRE)


@paint_look.register
def _slot(look: Slot, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    # Dark ink on a pale cloth needs twice the strength to show as well.
    strength = 0.24 if black_or_white(theme.table) == WHITE else 0.55
    faint = theme.table_text if theme.flat else mix(theme.table, theme.table_text, strength)
    edge = QColor(faint) if theme.flat else translucent(theme.table_text, strength * 0.9)
    radius = corner_radius(size.width(), style)
    _plate(painter, size, radius, _well(theme), edge, max(1, round(size.width() / 90)))
    scale = min(size.width(), size.height()) / 100
    with placed(painter, size.width() / 2, size.height() / 2, scale):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not theme.retro)
        if isinstance(look.emblem, Sign):
            ink = theme.table_warning if look.emblem is Sign.LAST_TURN else faint
            stroke(painter, path(_SIGNS[look.emblem]), ink, 4.5)
        elif isinstance(look.emblem, Suit):
            hollow = theme.flat and look.emblem.is_red
            paint_suit(painter, look.emblem, 0, 0, 42, faint, hollow)


@paint_look.register
def _label(look: Label, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    quiet = legible(mix(theme.table_text, theme.table, 0.3), theme.table)
    colour = {
        Tone.QUIET: theme.table_text if theme.flat else quiet,
        Tone.ACCENT: theme.table_accent,
        Tone.WARNING: theme.table_warning,
    }.get(look.tone, theme.table_text)
    font = label_font(look, size.height(), style)
    _write(painter, QRectF(QPointF(), size), look.text.split("\n"), font, colour, look.align)


def label_font(look: Label, height: float, style: Style) -> QFont:
    line_height = height / (look.text.count("\n") + 1)
    return style.font(line_height * 0.76, bold=look.tone not in (Tone.PLAIN, Tone.QUIET))


@paint_look.register
def _badge(look: Badge, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    ground = {
        Tone.STRONG: theme.text,
        Tone.ACCENT: theme.accent,
        Tone.WARNING: theme.warning,
    }.get(look.tone, theme.surface)
    ink = {Tone.PLAIN: theme.text, Tone.QUIET: theme.quiet_text}.get(look.tone, theme.window)
    edge = QColor(ink) if theme.flat else translucent(ink, 0.18)
    radius = 0 if theme.retro else min(size.width(), size.height()) / 2
    _plate(painter, size, radius, QColor(ground), edge, 1)
    margin = min(size.height() * 0.3, size.width() * 0.14)
    box = QRectF(margin, 0, size.width() - 2 * margin, size.height())
    font = style.font(size.height() * 0.58, bold=True)
    _write(painter, box, [look.text], font, ink, Align.CENTRE)


@paint_look.register
def _panel(look: Panel, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    radius = 0 if theme.retro else min(12, size.width() / 4, size.height() / 4)
    edge = QColor(theme.border) if theme.flat else translucent(theme.table_text, 0.1)
    # The plate is shaded away from the ink's colour, so it only adds contrast to its labels.
    ground = BLACK if black_or_white(theme.table) == WHITE else WHITE
    _plate(painter, size, radius, translucent(ground, 1 if theme.flat else 0.25), edge, 1)


@paint_look.register
def _shade(look: Shade, painter: QPainter, size: QSizeF, style: Style) -> None:
    # In monochrome the wash has the colour of the figures that stand on it.
    fullest = 0.3 if style.theme.monochrome else 0.55
    wash = translucent(style.theme.table_accent, fullest * min(max(look.strength, 0), 1))
    _plate(painter, size, corner_radius(size.width(), style), wash, _CLEAR, 0)


def _well(theme: Theme) -> QColor:
    return _CLEAR if theme.flat else translucent(BLACK, 0.13 if theme.dark else 0.06)


def _plate(
    painter: QPainter, size: QSizeF, radius: float, ground: QColor, edge: QColor, width: float
) -> None:
    if not radius:  # With no smoothing, a line that is thinner than a pixel can vanish.
        width = max(width, 1 / painter.deviceTransform().m11())
    inset = width / 2
    box = QRectF(QPointF(), size).adjusted(inset, inset, -inset, -inset)
    with placed(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, radius > 0)
        painter.setPen(pen(edge, width))
        painter.setBrush(ground)
        painter.drawRoundedRect(box, max(radius - inset, 0), max(radius - inset, 0))


def _write(
    painter: QPainter, box: QRectF, lines: list[str], font: QFont, colour: str, align: Align
) -> None:
    """Draws lines that share the box's height, and shrinks the font to fit its width."""
    while (widest := max(map(QFontMetricsF(font).horizontalAdvance, lines))) > box.width():
        if font.pixelSize() == 1:
            break
        font.setPixelSize(max(1, int(font.pixelSize() * box.width() / widest)))
    height = box.height() / len(lines)
    flags = _ALIGNMENTS[align] | Qt.AlignmentFlag.AlignVCenter
    with placed(painter):
        painter.setFont(font)
        painter.setPen(QColor(colour))
        for row, line in enumerate(lines):
            painter.drawText(
                QRectF(box.x(), box.y() + row * height, box.width(), height), flags, line
            )
