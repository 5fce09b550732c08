"""Putting poses and outlines on a painter."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from parlour.core.scene import Area, Mark, Rect
from parlour.window.art.blank import corner_radius
from parlour.window.board.animator import Pose
from parlour.window.board.pixmaps import Pixmaps, lifted_spread, resting_spread
from parlour.window.theme import Style, Theme, black_or_white, mix, translucent


class Ring(Enum):
    """Outlines differ in line as well as in colour."""

    SOLID = auto()
    DASHED = auto()
    CURSOR = auto()
    DOTTED = auto()
    """This marks the items that the coach's reason names."""
    WORSE = auto()
    """This marks a move that the coach blames."""
    THIN = auto()


_RING_REACH = 20
_RINGS = {Mark.SELECTED: Ring.SOLID, Mark.TARGET: Ring.DASHED}
BOLD = 1.7


def inks_for(style: Style, dark: bool) -> tuple[Style, float]:
    """Returns the outlines' style and weight, which is bold among a dark scene's bright items."""
    return Style() if dark and not style.theme.flat else style, BOLD if dark else 1


def worse_ink(theme: Theme) -> str:
    """Returns the colour of a blamed move, which must stand out on a white card too."""
    return theme.table_warning if theme.flat else mix(theme.table_warning, "#ff3326", 0.45)


def neutral_ink(theme: Theme) -> str:
    return theme.table_text if theme.flat else mix(theme.table_text, "#1e9bff", 0.55)


def reach(pose: Pose) -> Rect:
    """Returns the area that drawing this pose can touch."""
    margin = _RING_REACH + lifted_spread(pose.size) * (1.5 if pose.moving else 0.25)
    return pose.rect.grown(margin + (pose.rect.height / 3 if pose.angle else 0))


def paint_poses(
    painter: QPainter,
    poses: Sequence[Pose],
    pixmaps: Pixmaps,
    rings: Mapping[str, Sequence[Ring]],
    cursor: str | None = None,
    *,
    dark: bool = False,
) -> None:
    inks, weight = inks_for(pixmaps.style, dark)
    # Only the top card of a squared pile is drawn, or its shadows would add up to black.
    tops = {pose.rect: pose for pose in poses if pose.look.solid and not pose.moving}
    covered: list[tuple[Pose, Rect]] = []
    for place, pose in enumerate(poses):
        buried = pose.look.solid and not pose.moving and tops[pose.rect] is not pose
        if not buried and not isinstance(pose.look, Area) and pose.rect.width >= 1:
            paint = _paint_turned if pose.angle and not pose.moving else _paint_pose
            paint(painter, pose, pixmaps)
        for cover, part in covered:
            if cover is pose:
                paint_ring(painter, part, Ring.DOTTED, inks, weight)
        key, mark = pose.item.key, pose.item.mark
        for layer, ring in enumerate((_RINGS[mark],) if mark else rings.get(key, ())):
            # A move takes the cards that cover its own, but the coach's words name just the one.
            if ring is Ring.DOTTED and (showing := _showing(pose, poses[place + 1 :])):
                covered.append(showing)
            else:
                paint_ring(painter, pose.rect, ring, inks, weight, layer)
        if key == cursor:
            paint_ring(painter, pose.rect, Ring.CURSOR, inks, weight)


def _showing(pose: Pose, above: Sequence[Pose]) -> tuple[Pose, Rect] | None:
    """If a card is in a fanned pile, returns the card that covers it and the strip that shows."""
    rect = pose.rect
    for cover in above:
        if cover.look.solid and not cover.moving and cover.rect.overlap(rect):
            if cover.rect.x == rect.x and cover.rect.y > rect.y:
                return cover, rect._replace(height=cover.rect.y - rect.y)
            if cover.rect.y == rect.y and cover.rect.x > rect.x:
                return cover, rect._replace(width=cover.rect.x - rect.x)
    return None


def _paint_turned(painter: QPainter, pose: Pose, pixmaps: Pixmaps) -> None:
    pixmap, ratio = pixmaps.turned(pose.look, pose.size, pose.angle), pixmaps.pixel_ratio
    x, y = (n * ratio for n in pose.rect.centre)
    corner = QPointF(round(x - pixmap.width() / 2), round(y - pixmap.height() / 2))
    painter.drawPixmap(corner / ratio, pixmap)


def _paint_pose(painter: QPainter, pose: Pose, pixmaps: Pixmaps) -> None:
    rect, size, ratio = pose.rect, pose.size, pixmaps.pixel_ratio
    stretched = abs(rect.width - size.width) > 1 or abs(rect.height - size.height) > 1
    painter.save()
    if stretched or pose.angle or pose.tumble:
        # Smoothing is dear, and nobody could see it on a card that spins through the air.
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not pose.angle)
        painter.translate(*rect.centre)
        if pose.tumble:
            painter.rotate(pose.tumble.heading)
            painter.scale(pose.tumble.length, 1)
            painter.rotate(-pose.tumble.heading)
        painter.rotate(pose.angle)
        painter.scale(rect.width / size.width, rect.height / size.height)
        painter.translate(-size.width / 2, -size.height / 2)
    else:
        # Whole device pixels keep the drawing sharp, and make it a plain copy.
        painter.translate(round(rect.x * ratio) / ratio, round(rect.y * ratio) / ratio)
    if pose.lift and not pose.angle:
        spread = lifted_spread(size)
        painter.setOpacity(pose.lift)
        painter.drawPixmap(-spread, -spread // 2, pixmaps.lifted_shadow(size))
        painter.setOpacity(1)
    margin = resting_spread(pose.look, size)
    painter.drawPixmap(-margin, -margin, pixmaps.of(pose.look, size))
    painter.restore()


def paint_ring(
    painter: QPainter, rect: Rect, ring: Ring, style: Style, weight: float, layer: int = 0
) -> None:
    theme = style.theme
    width = min(max(rect.width * 0.032, 2.5), 5) * weight
    colours = dict.fromkeys((Ring.DOTTED, Ring.THIN), neutral_ink(theme))
    colours |= {Ring.CURSOR: theme.table_text, Ring.WORSE: worse_ink(theme)}
    colour = colours.get(ring, theme.table_accent)
    # In monochrome a ring has the colour of a card, so it must stand clear of it.
    gap = width * (1.3 / weight if ring is Ring.CURSOR or theme.monochrome else 0.3)
    gap += layer * (width + 1.5)
    box = QRectF(*rect.grown(gap))
    radius = 0 if theme.retro else corner_radius(min(rect.width, rect.height), style) + gap
    pen = QPen(QColor(colour), width * {Ring.CURSOR: 0.8, Ring.THIN: 0.7}.get(ring, 1))
    if ring in (Ring.DASHED, Ring.WORSE):
        pen.setDashPattern([2.4, 2])
    elif ring is Ring.DOTTED:
        pen.setWidthF(width * 1.3)
        pen.setDashPattern([0.01, 1.6])
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    # A rim of the opposite shade keeps the ring visible where it crosses another card.
    rim = translucent(black_or_white(colour), 1 if theme.flat else 0.55)
    painter.setPen(QPen(rim, width * 2.6 if theme.monochrome else width + 2))
    painter.drawRoundedRect(box, radius, radius)
    painter.setPen(pen)
    painter.drawRoundedRect(box, radius, radius)
    painter.restore()
