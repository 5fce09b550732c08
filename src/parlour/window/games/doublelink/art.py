"""DoubleLink's cabinet. Importing this registers the painters of all its looks."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPolygonF,
    QTransform,
)

from parlour.games.doublelink.field import HEIGHT, WIDTH, Colour
from parlour.games.doublelink.looks import (
    WELL_RIM,
    Gauge,
    Glyph,
    Highlight,
    Logo,
    Plate,
    Route,
    Shout,
    Symbol,
    Wallpaper,
    Well,
)
from parlour.games.doublelink.motion import ENTRY
from parlour.window.art.details import details_of, no_details
from parlour.window.art.felt import BORDER_WIDTH
from parlour.window.art.looks import paint_look
from parlour.window.art.paths import Paint, fill, path, placed, stroke
from parlour.window.games.doublelink.blocks import MARKS, inks_of, is_night
from parlour.window.theme import BLACK, WHITE, Style, Theme, mix, translucent

_NIGHT, _DAY = "#060913", "#fffdf6"
_ARROW_HEAD = "M-18 -18 L0 0 L-18 18"
_TURN = (
    "M22 -9 C18 -18 10 -24 0 -24 C-13 -24 -24 -13 -24 0"
    " C-24 13 -13 24 0 24 C9 24 16 20 20 13 M26 -24 L23 -8 L8 -10"
)
_SYMBOLS = {
    Symbol.LEFT: "M12 -24 L-12 0 L12 24",
    Symbol.RIGHT: "M-12 -24 L12 0 L-12 24",
    Symbol.TICK: "M-26 2 L-8 20 L26 -20",
    Symbol.DOWN: "M-24 -12 L0 12 L24 -12",
    Symbol.DROP: "M0 -28 V10 M-18 -7 L0 11 L18 -7 M-24 28 H24",
    Symbol.TURN: _TURN,
    Symbol.TURN_BACK: "M-22 -9 C-18 -18 -10 -24 0 -24 C13 -24 24 -13 24 0"
    " C24 13 13 24 0 24 C-9 24 -16 20 -20 13 M-26 -24 L-23 -8 L-8 -10",
}


def _ground(theme: Theme) -> str:
    if theme.flat:
        return BLACK if is_night(theme) else WHITE
    return mix(_NIGHT if is_night(theme) else _DAY, theme.table, 0.1)


def _rounded(box: QRectF, radius: float, theme: Theme) -> QPainterPath:
    shape, radius = QPainterPath(), 0 if theme.retro else radius
    shape.addRoundedRect(box, radius, radius)
    return shape


def _inset(size: QSizeF, margin: float) -> QRectF:
    return QRectF(QPointF(), size).adjusted(margin, margin, -margin, -margin)


def _down(box: QRectF, *colours: str) -> QBrush:
    gradient = QLinearGradient(box.topLeft(), box.bottomLeft())
    for stop, colour in enumerate(colours):
        gradient.setColorAt(stop / (len(colours) - 1), QColor(colour))
    return QBrush(gradient)


details_of.register(Wallpaper | Well | Plate | Route | Highlight, no_details)


@paint_look.register
def _wallpaper(look: Wallpaper, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, pitch = style.theme, look.pitch
    if theme.flat:
        return
    inside, night = _inset(size, BORDER_WIDTH), is_night(theme)
    ink = translucent(WHITE, 0.06 if night else 0.26)
    with placed(painter):
        painter.setClipRect(inside)
        if night:
            painter.fillRect(inside, translucent(_NIGHT, 0.38))
        for row in range(int(size.height() / pitch) + 2):
            for column in range(int(size.width() / pitch) + 2):
                x, turn = (column + row % 2 / 2) * pitch, 12 if row % 2 else -12
                with placed(painter, x, row * pitch, pitch / 100, turn):
                    mark = MARKS[Colour((column - row % 2) % len(Colour))]
                    stroke(painter, path(mark), ink, 3.5)


@paint_look.register
def _well(look: Well, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, ground = style.theme, _ground(style.theme)
    cell = size.width() / (WIDTH + 2 * WELL_RIM)
    field, tube = _inset(size, cell * WELL_RIM), _inset(size, cell * WELL_RIM * 0.5)
    rim = _rounded(tube, cell * 0.36, theme)
    if theme.flat:
        fill(painter, rim, ground)
        stroke(painter, rim, theme.border, max(2, cell * 0.14))
    else:
        glow = (
            mix(theme.table, "#7dffea", 0.75) if is_night(theme) else mix(theme.table, BLACK, 0.5)
        )
        fill(painter, rim, _down(field, ground, mix(ground, theme.table, 0.2)))
        for width, opacity in ((0.38, 0.08), (0.26, 0.14), (0.16, 0.3), (0.07, 1)):
            stroke(painter, rim, translucent(glow, opacity), cell * width)
        for column in range(1, WIDTH, 2):
            lane = QRectF(field.x() + column * cell, field.y(), cell, field.height())
            painter.fillRect(lane, translucent(theme.table_text, 0.025))
    dot = max(1, round(cell / 24))
    ink = QColor("#555555") if theme.flat else translucent(theme.table_text, 0.16)
    for column in range(1, WIDTH):
        for row in range(1, HEIGHT):
            x, y = (
                round(field.x() + column * cell - dot / 2),
                round(field.y() + row * cell - dot / 2),
            )
            painter.fillRect(x, y, dot, dot, ink)
    # The mouth, which must be kept clear.
    mouth = QPainterPath(QPointF(field.x() + ENTRY.column * cell, tube.y()))
    mouth.lineTo(field.x() + (ENTRY.column + 2) * cell, tube.y())
    stroke(painter, mouth, theme.table_accent, max(2, cell * (0.36 if theme.monochrome else 0.16)))


@paint_look.register
def _plate(look: Plate, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, ground = style.theme, _ground(style.theme)
    width = max(2 if theme.flat or look.raised else 1, round(look.radius / 9))
    box = _inset(size, width / 2)
    shape = _rounded(box, look.radius, theme)
    tint = mix(ground, theme.table, 0.22 if is_night(theme) else 0.1)
    fill(painter, shape, ground if theme.flat else _down(box, tint, ground))
    edge = theme.border if theme.flat else mix(theme.table, theme.table_text, 0.16)
    stroke(painter, shape, theme.table_accent if look.raised else edge, width)


@paint_look.register
def _route(look: Route, painter: QPainter, size: QSizeF, style: Style) -> None:
    ink, ground = style.theme.table_accent, _ground(style.theme)
    points = [QPointF(*point) * 100 for point in look.points]
    line = QPainterPath()
    line.addPolygon(QPolygonF(points))
    with placed(painter, scale=size.width() / WIDTH / 100):
        for paint, width in ((ground, 20), (ink, 9)):
            stroke(painter, line, paint, width)
            if len(points) > 1:
                heading = -QLineF(*points[-2:]).angle()
                with placed(painter, points[-1].x(), points[-1].y(), turn=heading):
                    stroke(painter, path(_ARROW_HEAD), paint, width)
        for x, y in look.turns:
            with placed(painter, x * 100, y * 100):
                stroke(painter, path("M0 0 H0.1"), ground, 80)
                stroke(painter, path(_TURN), ink, 8)


def _lettering(text: str, box: QRectF, style: Style) -> QPainterPath:
    """Returns heavy letters whose capitals are as tall as `box`, shrunk if it is too narrow."""
    font = style.font(100)
    font.setWeight(QFont.Weight.Black)
    letters = QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)
    letters.addText(0, 0, font, text)
    bounds, capital = letters.boundingRect(), 73
    scale = min(box.height() / capital, box.width() / max(bounds.width(), 1))
    place = QTransform().translate(box.center().x(), box.center().y()).scale(scale, scale)
    return place.translate(-bounds.center().x(), capital / 2).map(letters)


@paint_look.register
def _shout(look: Shout, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, height = style.theme, size.height()
    box = QRectF(height * 0.12, height * 0.2, size.width() - height * 0.24, height * 0.54)
    letters = _lettering(look.text, box, style)
    paint: Paint = WHITE
    if look.colour is not None and not theme.monochrome:
        inks = inks_of(look.colour, theme)
        paint = inks.body if theme.flat else _down(box, mix(inks.body, WHITE, 0.75), inks.body)
    stroke(painter, letters, BLACK if theme.flat else "#141024", height * 0.16)
    fill(painter, letters, paint)


@paint_look.register
def _logo(look: Logo, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    height = min(size.height(), size.width() / 4)
    edge = max(1.5, height * 0.04)
    whole = QRectF(0, (size.height() - height) / 2, size.width(), height)
    whole.adjust(edge, edge, -edge, -edge)
    capsule, seam = _rounded(whole, whole.height() / 2, theme), size.width() * 0.575
    second = Colour.YELLOW if theme.monochrome else Colour.BLUE
    for word, colour, half, margins in (
        ("Double", Colour.RED, QRectF(0, 0, seam, size.height()), (0.32, 0.1)),
        ("Link", second, QRectF(seam, 0, size.width() - seam, size.height()), (0.12, 0.34)),
    ):
        inks = inks_of(colour, theme)
        shades = (inks.light, inks.body, inks.body, mix(inks.body, inks.edge, 0.7))
        box = QRectF(half.x(), whole.center().y() - height * 0.21, half.width(), height * 0.42)
        letters = _lettering(
            word, box.adjusted(height * margins[0], 0, -height * margins[1], 0), style
        )
        with placed(painter):
            painter.setClipRect(half)
            fill(painter, capsule, inks.body if theme.flat else _down(whole, *shades))
            stroke(painter, capsule, inks.edge, edge)
            if not theme.flat:
                glint = whole.adjusted(height * 0.36, height * 0.07, -height * 0.36, -height * 0.76)
                fill(painter, _rounded(glint, glint.height() / 2, theme), translucent(WHITE, 0.5))
                stroke(painter, letters, inks.edge, height * 0.08)
            fill(painter, letters, inks.detail if theme.flat else WHITE)


@paint_look.register
def _highlight(look: Highlight, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, width = style.theme, max(2, size.height() / 22)
    shape = _rounded(_inset(size, width / 2), (size.height() - width) / 2, theme)
    if not theme.flat:
        fill(painter, shape, translucent(theme.table_accent, 0.13))
    stroke(painter, shape, theme.table_accent, width)


@paint_look.register
def _gauge(look: Gauge, painter: QPainter, size: QSizeF, style: Style) -> None:
    theme, pitch = style.theme, size.width() / look.count
    unlit = "#555555" if theme.flat else mix(_ground(theme), theme.table_text, 0.22)
    for bar in range(look.count):
        height = size.height() * (0.3 + 0.7 * bar / max(look.count - 1, 1))
        box = QRectF(pitch * (bar + 0.15), size.height() - height, pitch * 0.7, height)
        ink = theme.table_accent if bar < look.lit else unlit
        fill(painter, _rounded(box, pitch * 0.15, theme), ink)


@paint_look.register
def _glyph(look: Glyph, painter: QPainter, size: QSizeF, style: Style) -> None:
    scale = min(size.width(), size.height()) / 100
    with placed(painter, size.width() / 2, size.height() / 2, scale):
        stroke(painter, path(_SYMBOLS[look.symbol]), style.theme.table_accent, 11)
