"""The small pictures of the Practice page: a table in miniature, and the marks of progress."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from parlour.core.scene import Size
from parlour.core.table import Presentation
from parlour.play.record import AnyRecord
from parlour.window.art.icons import icon
from parlour.window.board.still import still
from parlour.window.context import Context
from parlour.window.games import load_art
from parlour.window.theme import Theme, translucent

_TABLE_WIDTH = 820
_SIDE = 96
"""A mark is drawn this large, and shrunk to fit."""
_RING = QRectF(10, 10, _SIDE - 20, _SIDE - 20)


class Miniature(QWidget):
    def __init__(self, context: Context, tallest: float) -> None:
        """Its height is at most `tallest` times its width."""
        super().__init__()
        self._tallest = tallest
        self._context = context
        self._record: AnyRecord | None = None
        self._picture = QPixmap()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def present(self, record: AnyRecord) -> None:
        self._record, self._picture = record, QPixmap()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMaximumHeight(round(self.width() * self._tallest))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (record := self._record) is None:
            return
        context, ratio = self._context, self.devicePixelRatioF()
        if abs(self._picture.width() - self.width() * ratio) > 1 or (
            abs(self._picture.height() - self.height() * ratio) > 1
        ):
            load_art(record.game)
            scale = self.width() / _TABLE_WIDTH
            area = Size(_TABLE_WIDTH, self.height() / scale)
            presentation = Presentation[object](context.preferences, is_playable=False)
            scene = record.game.table().scene(record.last_state(), area, presentation)
            self._picture = still(scene, area, context.style, scale * ratio)
        outline, radius = QPainterPath(), 0 if context.style.theme.retro else 8
        outline.addRoundedRect(QRectF(self.rect()), radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.drawPixmap(self.rect(), self._picture)


def progress_mark(theme: Theme, share: float, number: str = "", *, is_next: bool = False) -> QIcon:
    """Draws a ring that is so far filled, round any number. A full one is a disc with a tick."""
    picture = QPixmap(_SIDE, _SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    if not (share or number):  # An empty ring would look like a radio button that is off.
        return QIcon(picture)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = 6 if number else 11
        faint = translucent(theme.quiet_text, 1 if theme.flat else 0.45)
        painter.setPen(QPen(QColor(theme.accent) if is_next or share == 1 else faint, width))
        painter.setBrush(QColor(theme.accent) if share == 1 else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(_RING)
        if share == 1:
            icon("check", theme.on_accent).paint(painter, _RING.adjusted(9, 9, -9, -9).toRect())
        else:
            painter.setPen(QPen(QColor(theme.accent), width))
            painter.drawArc(_RING, 90 * 16, -round(share * 360 * 16))
            painter.setPen(QColor(theme.accent if is_next else theme.quiet_text))
            painter.setFont(theme.font(44, bold=True))
            painter.drawText(_RING, Qt.AlignmentFlag.AlignCenter, number)
    mark = QIcon(picture)
    mark.addPixmap(picture, QIcon.Mode.Selected)
    return mark
