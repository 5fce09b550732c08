"""Moves drawn on the table. Each role has its own line, arrowhead and sign, besides its colour."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPolygonF,
    QRegion,
)

from parlour.core.scene import Rect, Scene
from parlour.core.table import Pointer
from parlour.session.walkthrough import Role
from parlour.window.art.details import VITAL, Detail, index_of
from parlour.window.board.painting import BOLD, Ring, neutral_ink, worse_ink
from parlour.window.theme import Theme, black_or_white, translucent

_BENDS = (0.13, -0.13, 0.3, -0.3)
"""An arrow bows by the first of these shares of its length that keeps it clear of the others."""
_SHORT = 3.5
"""An arrow is short if it spans fewer than this many widths of its target."""
_SAMPLES = 16
_RINGS = {Role.ADVISED: Ring.SOLID, Role.WORSE: Ring.WORSE, Role.NEUTRAL: Ring.THIN}


class Arrow(NamedTuple):
    """A move with no target has only outlines."""

    pointer: Pointer
    role: Role = Role.ADVISED
    label: str = ""

    @property
    def keys(self) -> tuple[str, ...]:
        sources, target = self.pointer
        return (*sources, target) if target else sources


def rings_of(arrows: Sequence[Arrow]) -> dict[str, tuple[Ring, ...]]:
    """An item that two moves use has an outline for each, one outside the other."""
    rings: dict[str, tuple[Ring, ...]] = {}
    for arrow in arrows:
        for key in arrow.keys:
            rings[key] = tuple(dict.fromkeys((*rings.get(key, ()), _RINGS[arrow.role])))[:2]
    return rings


class Curve(NamedTuple):
    """The course of an arrow, which is a gentle arc."""

    start: QPointF
    control: QPointF
    tip: QPointF
    role: Role
    width: float

    @property
    def points(self) -> list[tuple[float, float]]:
        shares = (n / _SAMPLES for n in range(_SAMPLES + 1))
        points = (
            self.start * (1 - t) ** 2 + self.control * 2 * t * (1 - t) + self.tip * t**2
            for t in shares
        )
        return [(point.x(), point.y()) for point in points]

    @property
    def details(self) -> list[Detail]:
        *shaft, tip = (Rect(*point, 0, 0) for point in self.points)
        head = Detail(tip.grown(self.width * 3.5), VITAL)
        return [head, *(Detail(point.grown(self.width * 1.5), 1) for point in shaft)]


def curves_of(arrows: Sequence[Arrow], scene: Scene) -> list[Curve]:
    """Routes the arrows in turn, each clear of the earlier ones and of the others' ends."""
    moves = [(ends, arrow.role) for arrow in arrows if (ends := _ends(arrow, scene))]
    curves: list[Curve] = []
    for ends, role in moves:
        taken = [point for curve in curves for point in curve.points]
        taken += [end.centre for others, _role in moves for end in others if end not in ends] * 4
        # A wide bow would take a short arrow over a neighbour that the move does not touch.
        is_short = math.dist(*(end.centre for end in ends)) < _SHORT * ends[1].width
        choices = [_curve(*ends, role, bend) for bend in (_BENDS[:2] if is_short else _BENDS)]
        curves.append(min(choices, key=partial(_crowding, taken)))
    return curves


def _crowding(taken: Sequence[tuple[float, float]], curve: Curve) -> float:
    room = curve.width * 5
    near = sum(math.dist(point, other) < room for point in curve.points for other in taken)
    if min(min(point) for point in curve.points) < curve.width:  # It would leave the table.
        return math.inf
    return near // 4  # One arrow may cross another.


def _curve(source: Rect, target: Rect, role: Role, bend: float) -> Curve:
    """Advice bows upwards if it can, and the rest downwards."""
    line = QLineF(*source.centre, *target.centre)
    upwards = QPointF(line.dy(), -line.dx()) * math.copysign(1, line.dx() or line.dy())
    control = line.center() + upwards * (bend if role is Role.ADVISED else -bend)

    def short_of(rect: Rect) -> QPointF:
        """Leaves an item's middle in sight, and room for another arrow that ends there."""
        way = QLineF(QPointF(*rect.centre), control)
        way.setLength(min(rect.width * 0.22, rect.height * 0.22, line.length() * 0.15))
        return way.p2() if rect.height else way.p1()

    width = min(max(max(source.width, target.width) * 0.05, 3.5), 9)
    return Curve(short_of(source), control, short_of(target), role, width)


def paint_arrows(
    painter: QPainter, curves: Sequence[Curve], writing: Sequence[Rect], theme: Theme, weight: float
) -> None:
    """The first arrow lies on top, and all of them pass behind any writing on the table."""
    painter.save()
    clear = QRegion(painter.window())
    for rect in writing:
        clear -= QRectF(*rect.grown(1)).toRect()
    painter.setClipRegion(clear)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for curve in reversed(curves):
        _paint_arrow(painter, curve, theme, weight)
    painter.restore()


def _ends(arrow: Arrow, scene: Scene) -> tuple[Rect, Rect] | None:
    sources, target = arrow.pointer
    if not (sources and sources[0] in scene.by_key and target in scene.by_key):
        return None
    source_rect, target_rect = scene.by_key[sources[0]].rect, scene.by_key[target].rect
    if len(sources) > 1:  # The rest of a run covers all but the top of its first card.
        source_rect = index_of(source_rect)
    elif source_rect.width < target_rect.width * 0.7:  # The arrow would hide a small card's rank.
        source_rect = source_rect._replace(height=0)
    return None if source_rect.centre == target_rect.centre else (source_rect, target_rect)


def ink_of(role: Role, theme: Theme) -> str:
    colours = {Role.ADVISED: theme.table_accent, Role.WORSE: worse_ink(theme)}
    return colours.get(role, neutral_ink(theme))


def _paint_arrow(painter: QPainter, curve: Curve, theme: Theme, weight: float) -> None:
    start, control, tip, role, width = curve
    width *= BOLD if theme.monochrome else weight
    width *= {Role.ADVISED: 1.1, Role.WORSE: 0.85, Role.NEUTRAL: 0.6}[role]
    heading = QLineF(control, tip).unitVector()
    forward = QPointF(heading.dx(), heading.dy()) * max(width, 3.5)
    sideways = QPointF(forward.y(), -forward.x()) * 1.8
    neck = tip - forward * 3.4

    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    head = QPainterPath()
    if role is Role.WORSE:
        head.addPolygon(QPolygonF([neck + sideways * 1.3, tip, neck - sideways * 1.3]))
        head = stroker.createStroke(head)
        stroker.setDashPattern([1.8, 2.6])
    else:
        head.addPolygon(QPolygonF([tip, neck + sideways, neck - sideways, tip]))
    course = QPainterPath(start)
    course.quadTo(control, neck + forward / 2)
    shaft = stroker.createStroke(course)

    # In monochrome every ink is the colour of the cards, on which both ends of the arrow lie.
    colour = theme.table if theme.monochrome else ink_of(role, theme)
    rim = QPen(translucent(black_or_white(colour), 1 if theme.flat else 0.7), 3 * weight)
    rim.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    for part in (shaft, head):
        painter.strokePath(part, rim)
    for part in (shaft, head):
        painter.fillPath(part, QColor(colour))
