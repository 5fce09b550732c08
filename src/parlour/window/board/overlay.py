"""What the coach lays over a table: arrows, labels and a legend, each where it hides least."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from parlour.core.i18n import _
from parlour.core.scene import Item, Rect, Scene, Size
from parlour.session.walkthrough import Role
from parlour.window.art.details import VITAL, Detail, details_in, index_of
from parlour.window.board.arrows import Arrow, curves_of, ink_of, paint_arrows
from parlour.window.board.painting import Ring, inks_for, paint_ring
from parlour.window.theme import Style, black_or_white, translucent

_FINGER = 44
"""A label takes clicks over at least this many pixels each way."""
_GAPS = (-1.3, -0.55, 0.05, 0.5, 1.1, 1.8, 2.6, 3.4)
"""A label may stand this many of its own heights clear of its item, or within it if negative."""
_ON_ITS_OWN_CARD = 0.05
"""This is the cost of a label in the middle of its card, where it cannot be taken for another's."""
_MARGIN = 3


class PlacedLabel(NamedTuple):
    number: int
    """The label belongs to the arrow with this number."""
    text: str
    box: Rect
    item: Rect
    """A line joins the label to this, unless they touch."""


class Overlay:
    def __init__(
        self,
        arrows: Sequence[Arrow],
        dotted: Sequence[str],
        scene: Scene,
        area: Size,
        style: Style,
    ) -> None:
        """`dotted` has the keys of the items with a dotted outline, which a legend explains."""
        self._arrows, self._scene, self._area = arrows, scene, area
        self._style, self._weight = inks_for(style, scene.dark)
        self.curves = curves_of(arrows, scene)
        pixels = min(max(area.height / 46, 12), 22)
        self._font, self._legend_font = style.font(pixels, bold=True), style.font(pixels * 0.85)
        self._legend_text = _("Named by the coach")
        marked = self._items([*dotted, *(key for arrow in arrows for key in arrow.keys)])
        self._details = [
            *details_in(scene, style),
            *(Detail(index_of(item.rect), 1) for item in marked),
            *(detail for curve in self.curves for detail in curve.details),
        ]
        self.placed: list[PlacedLabel] = []
        for number, arrow in enumerate(arrows):
            for place, anchors in enumerate(self._anchors(arrow) if arrow.label else ()):
                # A numbered label is repeated by its number alone.
                text = arrow.label.partition(":")[0] if place else arrow.label
                self.placed.append(label := self._place(number, text, anchors))
                self._details.append(Detail(label.box.grown(_MARGIN), 20 * VITAL))
        self.legend = self._place_legend() if self._items(dotted) else None

    def number_at(self, x: float, y: float) -> int | None:
        near = [
            (math.dist(box.centre, (x, y)), number)
            for number, _text, box, _item in self.placed
            if box.grown(max(_FINGER - box.height, 0) / 2).contains(x, y)
        ]
        return min(near)[1] if near else None

    def paint(self, painter: QPainter) -> None:
        writing = [each.rect for each in self._details if each.is_writing]
        paint_arrows(painter, self.curves, writing, self._style.theme, self._weight)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for label in self.placed:
            self._paint_leader(painter, label)
        for label in self.placed:
            self._paint_label(painter, label)
        if self.legend:
            self._paint_legend(painter, self.legend)
        painter.restore()

    def _paint_leader(self, painter: QPainter, label: PlacedLabel) -> None:
        if not label.box.overlap(label.item):
            colour = ink_of(self._arrows[label.number].role, self._style.theme)
            for ink, width in ((black_or_white(colour), 4), (colour, 2)):
                painter.setPen(QPen(QColor(ink), width))
                painter.drawLine(_leader(label.box, label.item))

    def _paint_label(self, painter: QPainter, label: PlacedLabel) -> None:
        role, theme = self._arrows[label.number].role, self._style.theme
        colour = ink_of(role, theme)
        ground, ink = black_or_white(colour), colour
        edge = QPen(QColor(colour), 1.6)
        if role is Role.ADVISED:
            ground, ink = ink, ground
            edge.setColor(translucent(ink, 0.7))
        elif role is Role.WORSE:
            edge.setDashPattern([3, 2])
        radius = 0 if theme.retro else label.box.height / 2
        painter.setPen(edge)
        painter.setBrush(QColor(ground))
        painter.drawRoundedRect(QRectF(*label.box), radius, radius)
        painter.setPen(QColor(ink))
        painter.drawText(QRectF(*label.box), Qt.AlignmentFlag.AlignCenter, label.text)

    def _paint_legend(self, painter: QPainter, box: Rect) -> None:
        theme = self._style.theme
        radius = 0 if theme.retro else 5
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(black_or_white(theme.table_text), 1 if theme.flat else 0.45))
        painter.drawRoundedRect(QRectF(*box), radius, radius)
        sample = box._replace(width=box.height).grown(-box.height * 0.26).moved(2, 0)
        paint_ring(painter, sample, Ring.DOTTED, self._style, 0.8)
        painter.setFont(self._legend_font)
        painter.setPen(QColor(theme.table_text))
        words = QRectF(*box).adjusted(box.height, 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, self._legend_text)

    def _items(self, keys: Sequence[str]) -> list[Item]:
        return [self._scene.by_key[key] for key in keys if key in self._scene.by_key]

    def _anchors(self, arrow: Arrow) -> list[list[Rect]]:
        """Returns, for each label that a move needs, the items beside which it might go."""
        shared = {key for other in self._arrows if other is not arrow for key in other.keys}
        items = self._items(arrow.keys[::-1])
        own = [item for item in items if item.key not in shared]
        # No arrow joins the cards of a discard, so each has a label if it has room for one.
        are_large = all(item.look.solid and index_of(item.rect) != item.rect for item in items)
        if own and are_large and not arrow.pointer.target:
            return [[item.rect] for item in own]
        # Only the last card of a run shows whole, and it comes just after the target.
        return [[item.rect for item in (own or items)[:2]]] if items else []

    def _place(self, number: int, text: str, anchors: Sequence[Rect]) -> PlacedLabel:
        metrics = QFontMetricsF(self._font)
        height = metrics.height() * 1.3
        size = Size(max(metrics.horizontalAdvance(text) + height * 0.7, height), height)
        least, best = math.inf, PlacedLabel(number, text, anchors[0], anchors[0])
        for anchor in anchors:
            reach = anchor.grown(size.width + height * _GAPS[-1])
            near = [each for each in self._details if each.rect.overlap(reach)]
            if index_of(anchor) != anchor and size.width < anchor.width:
                box = Rect(anchor.centre[0] - size.width / 2, anchor.centre[1] - height / 2, *size)
                cost = _ON_ITS_OWN_CARD + _hidden(box, [each for each in near if each.worth >= 1])
                if cost < least:
                    least, best = cost, PlacedLabel(number, text, box, anchor)
            for place, looseness in _around(anchor, size):
                if looseness >= least:
                    continue
                box = _within(place, self._area)
                cost = looseness + _hidden(box.grown(1), near) + _crossed(box, anchor, near)
                if cost < least:
                    least, best = cost, PlacedLabel(number, text, box, anchor)
        return best

    def _place_legend(self) -> Rect | None:
        """Finds a free place along the foot of the table or its top, and None on a full table."""
        metrics, (across, down) = QFontMetricsF(self._legend_font), self._area
        height = metrics.height() * 1.4
        width = metrics.horizontalAdvance(self._legend_text) + height * 1.5
        boxes = (
            _within(Rect((across - width) * x, y, width, height), self._area)
            for y, x in product((down, 0), (1, 0, 0.75, 0.25, 0.5))
        )
        rows = range(round(down - 2 * height), 0, -round(height))
        sides = (_within(Rect(x, y, width, height), self._area) for y in rows for x in (across, 0))
        return next((box for box in (*boxes, *sides) if not _hidden(box, self._details)), None)


def _hidden(box: Rect, details: Sequence[Detail]) -> float:
    """Returns the mean worth of what lies under the box."""
    return sum(box.overlap(each.rect) * each.worth for each in details) / (box.width * box.height)


def _crossed(box: Rect, item: Rect, details: Sequence[Detail]) -> float:
    """Returns the cost of whatever the line from a label to its item runs over."""
    line = _leader(box, item)
    if box.overlap(item) or line.length() < 2 * _MARGIN:
        return 0
    span = Rect(line.x1(), line.y1(), 0, 0).united(Rect(line.x2(), line.y2(), 0, 0)).grown(1)
    return _hidden(span, details) * line.length() / box.height * 0.1


def _leader(box: Rect, item: Rect) -> QLineF:
    def nearest(rect: Rect, x: float, y: float) -> tuple[float, float]:
        return min(max(x, rect.x), rect.right), min(max(y, rect.y), rect.bottom)

    end = nearest(item, *box.centre)
    return QLineF(*nearest(box.grown(-box.height * 0.15), *end), *end)


def _around(item: Rect, size: Size) -> Iterator[tuple[Rect, float]]:
    """Yields places for an item's label, each with a cost for how loosely it is attached."""
    (x, y), (width, height) = item.centre, size
    # Above a card, a label would seem to belong to the card on whose foot it lies.
    above = 0.03 if index_of(item) == item else 0.8
    for gap, shift in product(_GAPS, (0, 1, -1)):
        clear, looseness = gap * height, max(gap, 0) * 0.3 + abs(shift) * 0.12
        left = x - width / 2 + shift * max(width - item.width, width * 0.6) / 2
        top = y - height / 2 + shift * max(item.height - height, height) / 2
        yield Rect(left, item.bottom + clear, *size), looseness
        yield Rect(left, item.y - height - clear, *size), looseness + above
        yield Rect(item.right + clear, top, *size), looseness + 0.06
        yield Rect(item.x - width - clear, top, *size), looseness + 0.06


def _within(box: Rect, area: Size) -> Rect:
    return box._replace(
        x=max(min(box.x, area.width - box.width - _MARGIN), _MARGIN),
        y=max(min(box.y, area.height - box.height - _MARGIN), _MARGIN),
    )
