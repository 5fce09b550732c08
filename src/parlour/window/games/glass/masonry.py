"""The wall that the window of Stained Glass stands in: its frame, fanlights and counters."""

import math
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QRadialGradient,
    QTransform,
)

from parlour.core.notation import Cell
from parlour.core.scene import Rect
from parlour.games.glass.colours import Colour
from parlour.games.glass.layout import LEAD, STONE, Layout
from parlour.games.glass.looks import RAINBOW, Fanlight, Masonry, Pane, Recipes, Tablet
from parlour.window.art.details import Detail, writing
from parlour.window.art.paths import fill, path, placed, stroke
from parlour.window.games.glass.panes import (
    EGA_GLAZES,
    GLAZES,
    LEAD_COLOUR,
    Glaze,
    coarse_if_retro,
    glow,
    paint_pane,
)
from parlour.window.theme import BLACK, WHITE, Style, Theme, mix, translucent


class _Stone(NamedTuple):
    face: str
    light: str
    shade: str
    ink: str
    wall: str
    """This colour is washed over the table's own."""


_SLATE = _Stone("#3a3a44", "#666672", "#1a1a21", "#d9d4c4", "#0a0814")
_LIMESTONE = _Stone("#ddd2bb", "#f8f2e3", "#9c8f75", "#42392a", "#d9c9ad")
_EGA_STONE = _Stone("#aaaaaa", WHITE, "#555555", BLACK, BLACK)
_OUTLINE = _Stone(BLACK, WHITE, WHITE, WHITE, BLACK)

_DAYLIGHT = Glaze("#fffbe6", "#f3dfa4", "#b08d4a")
_DUSK = Glaze("#a9c6dc", "#54769f", "#242f57")
_SMALLEST_LETTERS = 9


def _stone(theme: Theme) -> _Stone:
    if theme.flat:
        return _EGA_STONE if theme.retro else _OUTLINE
    return _SLATE if theme.dark else _LIMESTONE


def paint_masonry(look: Masonry, painter: QPainter, size: QSizeF, style: Style) -> None:
    layout, theme = look.layout, style.theme
    with coarse_if_retro(painter, size, theme, layout.pitch / 48) as canvas:
        if not theme.flat:
            _wall(canvas, size, layout, theme)
        _frame(canvas, layout, theme)
    _lettering(painter, layout, style)


def paint_tablet(look: Tablet, painter: QPainter, size: QSizeF, style: Style) -> None:
    box, unit = _slab(painter, size, style.theme), size.height()
    if size.width() > 3 * unit:
        inner = box.adjusted(unit * 0.35, 0, -unit * 0.35, 0)
        caption = inner.adjusted(0, 0, -inner.width() * 0.36, 0), Qt.AlignmentFlag.AlignLeft
        count = inner.adjusted(inner.width() * 0.64, 0, 0, 0), Qt.AlignmentFlag.AlignRight
        sizes = unit * 0.46, unit * 0.68
    else:
        inner = box.adjusted(unit * 0.07, unit * 0.08, -unit * 0.07, -unit * 0.05)
        caption = inner.adjusted(0, 0, 0, -unit * 0.56), Qt.AlignmentFlag.AlignHCenter
        count = inner.adjusted(0, unit * 0.26, 0, 0), Qt.AlignmentFlag.AlignHCenter
        sizes = max(unit * 0.17, 11), unit * 0.48
    with placed(painter):
        painter.setPen(QColor(_stone(style.theme).ink))
        painter.setFont(style.font(sizes[0]))
        _write(painter, *caption, look.caption)
        painter.setFont(style.title_font(sizes[1]))
        _write(painter, *count, str(look.count))


def paint_recipes(look: Recipes, painter: QPainter, size: QSizeF, style: Style) -> None:
    """Paints each mixed colour under the primaries that make it."""
    box = _slab(painter, size, style.theme)
    mixtures = [colour for colour in Colour if colour.panes > 1]
    height = box.height() * 0.97 / len(mixtures)
    small, large = round(height * 0.31), round(height * 0.48)

    def pane(colour: Colour, x: float, y: float, side: int) -> None:
        with placed(painter, round(x - side / 2), round(y)):
            painter.fillRect(QRectF(-1, -1, side + 2, side + 2), QColor(BLACK))
            paint_pane(Pane(colour), painter, QSizeF(side, side), style)

    for row, mixture in enumerate(mixtures):
        top = box.top() + box.height() * 0.03 + row * height
        parts = [colour for colour in Colour if colour.panes == 1 and colour & mixture]
        for place, part in enumerate(parts):
            pane(part, box.center().x() + (place - (len(parts) - 1) / 2) * (small + 1), top, small)
        pane(mixture, box.center().x(), top + small + 1, large)


def _slab(painter: QPainter, size: QSizeF, theme: Theme) -> QRectF:
    stone, box = _stone(theme), QRectF(QPointF(), size).adjusted(1, 1, -1, -1)
    radius = 0 if theme.retro else min(size.width(), size.height()) * 0.07
    slab = QPainterPath()
    slab.addRoundedRect(box, radius, radius)
    with placed(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not theme.retro)
        fill(painter, slab, _dressed(box, stone, theme))
        stroke(painter, slab, stone.light if theme.dark else stone.shade, 1)
    return box


def _write(painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, text: str) -> None:
    """Draws text centred by the height of its capitals, and shrinks it to fit the box."""
    font = painter.font()
    if (width := QFontMetricsF(font).horizontalAdvance(text)) > box.width():
        font.setPixelSize(max(1, int(font.pixelSize() * box.width() / width)))
    metrics = QFontMetricsF(font)
    lift = (metrics.ascent() - metrics.descent() - metrics.capHeight()) / 2
    flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
    with placed(painter, 0, -lift):
        painter.setFont(font)
        painter.drawText(box, flags, text)


def _dressed(box: QRectF, stone: _Stone, theme: Theme) -> QBrush:
    if theme.flat:
        return QBrush(QColor(stone.face))
    gradient = QLinearGradient(box.topLeft(), box.bottomLeft())
    gradient.setColorAt(0, QColor(mix(stone.face, stone.light, 0.2)))
    gradient.setColorAt(1, QColor(mix(stone.face, stone.shade, 0.3)))
    return QBrush(gradient)


def _wall(painter: QPainter, size: QSizeF, layout: Layout, theme: Theme) -> None:
    stone, chance = _stone(theme), random.Random(0)
    whole, glass = QRectF(QPointF(), size), QRectF(*layout.glass)
    height = max(layout.pitch * 0.6, size.height() / 24)
    with placed(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(whole, translucent(stone.wall, 0.84))
        painter.setPen(translucent(BLACK, 0.3 if theme.dark else 0.08))
        for course in range(math.ceil(size.height() / height)):
            x = -chance.uniform(0, 2 * height)
            while x < size.width():
                width = height * chance.uniform(1.6, 2.8)
                painter.setBrush(translucent(stone.light, chance.uniform(0.02, 0.12)))
                painter.drawRect(QRectF(x, course * height, width, height))
                x += width
        # The window lights the wall round it.
        halo = QRadialGradient(QPointF(), 1)
        glow_colour, strength = ("#b99cf5", 0.3) if theme.dark else ("#fffaf0", 0.6)
        for step in range(9):
            halo.setColorAt(
                step / 8, translucent(glow_colour, strength * min(2 * (1 - step / 8) ** 2, 1))
            )
        brush = QBrush(halo)
        centre = glass.center()
        reach = QTransform.fromTranslate(centre.x(), centre.y())
        brush.setTransform(reach.scale(glass.width() * 1.1, glass.height() * 1.3))
        painter.fillRect(whole, brush)


def _arch(box: QRectF) -> QTransform:
    """Returns the transform that maps the upper half of the unit circle into `box`."""
    return QTransform.fromTranslate(box.center().x(), box.bottom()).scale(
        box.width() / 2, box.height()
    )


def _fan(radius: float, start: float = 0, sweep: float = 180) -> QPainterPath:
    shape = QPainterPath()
    shape.arcTo(QRectF(-radius, -radius, 2 * radius, 2 * radius), start, sweep)
    shape.closeSubpath()
    return shape


def _frame(painter: QPainter, layout: Layout, theme: Theme) -> None:
    stone, pitch = _stone(theme), layout.pitch
    glass = QPainterPath()
    glass.addRect(QRectF(*layout.glass))
    openings = [glass, *(_arch(QRectF(*rect)).map(_fan(1)) for rect in layout.fanlights())]
    edge, full = max(1.0, pitch * 0.02), 2 * STONE * pitch
    # Each moulding is a broad stroke round the openings, laid over a broader one.
    if theme.flat:
        mouldings = [(stone.light, full), (stone.face, full - 3 * edge)]
    else:
        mouldings = [
            (stone.shade, full + edge),
            (stone.light, full - 2 * edge),
            (stone.face, full - 4 * edge),
            (mix(stone.face, stone.light, 0.3), full * 0.34),
            (stone.light, full * 0.25),
        ]
        _shadow(painter, layout)
    for colour, width in (*mouldings, (BLACK if theme.flat else LEAD_COLOUR, pitch * LEAD * 1.6)):
        for opening in openings:
            stroke(painter, opening, colour, width)
    fill(painter, glass, BLACK if theme.flat else LEAD_COLOUR)
    if not theme.flat:
        _leading(painter, layout)


def _shadow(painter: QPainter, layout: Layout) -> None:
    frame = QRectF(*layout.glass.grown(layout.pitch * STONE))
    for step in range(1, 6):
        reach = layout.pitch * 0.03 * step
        shape = QPainterPath()
        box = frame.adjusted(-reach / 2, layout.pitch * STONE, reach / 2, reach)
        shape.addRoundedRect(box, layout.pitch * STONE + reach, layout.pitch * STONE + reach)
        fill(painter, shape, translucent(BLACK, 0.05))


def _leading(painter: QPainter, layout: Layout) -> None:
    """Paints the gleam on the lead strips, and the unlit glass that shows in empty cells."""
    glass, pitch = layout.glass, layout.pitch
    gleam, width = QColor("#34343f"), max(1.0, pitch * 0.016)
    for column in range(layout.across + 1):
        x = glass.x + column * pitch - width / 2
        painter.fillRect(QRectF(x, glass.y, width, glass.height), gleam)
    for row in range(layout.down + 1):
        y = glass.y + row * pitch - width / 2
        painter.fillRect(QRectF(glass.x, y, glass.width, width), gleam)
    for column in range(layout.across):
        for row in range(layout.down):
            well = layout.cell(Cell(*layout.on_screen(column, row))).grown(-1)
            painter.fillRect(QRectF(*well), QColor(GLAZES[Colour.EMPTY].body))


def paint_fanlight(look: Fanlight, painter: QPainter, size: QSizeF, style: Style) -> None:
    pitch = size.width() / look.span
    lead = pitch * LEAD / 2
    arch = _arch(QRectF(QPointF(), size).adjusted(lead, lead, -lead, -lead))
    with coarse_if_retro(painter, size, style.theme, pitch / 48) as canvas:
        _rose(canvas, look, arch, pitch, style.theme)


def _rose(painter: QPainter, look: Fanlight, arch: QTransform, pitch: float, theme: Theme) -> None:
    count, glorious = 6 if look.span < 4 else 12, look.glorious
    sweep, half_width = 180 / count, math.tan(math.pi / count / 2)
    side = 0.68 * half_width
    petal = path(
        f"M0 0 L{-side} -0.68 Q{-side * 1.2} -0.84 0 -0.94 Q{side * 1.2} -0.84 {side} -0.68 Z"
    )
    pieces: list[tuple[QPainterPath, Colour, Glaze]] = [(_fan(1), Colour.BLUE, _DUSK)]
    for place in range(count):
        turned = QTransform().rotate((place + 0.5) * sweep - 90).map(petal)
        colour = RAINBOW[place * len(RAINBOW) // count]
        pieces.append((turned, colour, _DAYLIGHT.toward(GLAZES[colour], 0.42)))
    pieces += [(_fan(0.36), Colour.ORANGE, _DUSK), (_fan(0.24), Colour.YELLOW, _DAYLIGHT)]
    for piece, colour, pale in pieces:
        shape = arch.map(piece)
        if theme.monochrome:
            fill(painter, shape, BLACK)
        elif theme.retro:
            fill(painter, shape, EGA_GLAZES[colour].bright if glorious else EGA_GLAZES[colour].deep)
        else:
            brush = glow(GLAZES[colour] if glorious else pale, QPointF(), 1.35)
            brush.setTransform(arch)
            fill(painter, shape, brush)
        ink = WHITE if theme.monochrome else BLACK if theme.retro else LEAD_COLOUR
        stroke(painter, shape, ink, max(1.0, pitch * (0.02 if theme.monochrome else 0.035)))


def _letters(layout: Layout) -> Iterator[tuple[str, Rect]]:
    """Yields the names of the columns and rows, which messages use to name a cell."""
    glass, pitch = layout.glass, layout.pitch
    if (height := max(pitch * 0.16, _SMALLEST_LETTERS)) > pitch * STONE * 0.8:
        return
    middle = pitch * STONE * 0.58

    def letter(column: int, row: int, part: int, x: float, y: float) -> tuple[str, Rect]:
        cell = str(Cell(*layout.on_screen(column, row)))
        return (cell[0], cell[1:])[part != layout.turned], Rect(x, y, 0, 0).grown(height / 2)

    for column in range(layout.across):
        yield letter(column, 0, 0, glass.x + (column + 0.5) * pitch, glass.bottom + middle)
    for row in range(layout.down):
        yield letter(0, row, 1, glass.x - middle, glass.y + (row + 0.5) * pitch)


def masonry_details(look: Masonry, rect: Rect, style: Style) -> Iterable[Detail]:
    return [writing(box.grown(2)) for _name, box in _letters(look.layout)]


def _lettering(painter: QPainter, layout: Layout, style: Style) -> None:
    with placed(painter):
        painter.setPen(QColor(_stone(style.theme).ink))
        for name, box in _letters(layout):
            painter.setFont(style.font(box.height, bold=True))
            _write(painter, QRectF(*box.grown(box.height)), Qt.AlignmentFlag.AlignHCenter, name)
