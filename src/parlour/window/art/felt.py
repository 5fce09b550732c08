"""The cloth of the table."""

import random
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QRadialGradient, QTransform

from parlour.window.art.paths import placed
from parlour.window.theme import BLACK, WHITE, Style, Theme, black_or_white, mix

BORDER_WIDTH = 3
_GRAIN_TILE = 192
_GRAIN_DEPTH = 5
"""The opacity, out of 255, of the strongest fleck. Flecks also hide the vignette's banding."""


def paint_felt(painter: QPainter, size: QSizeF, style: Style) -> None:
    theme = style.theme
    area = QRectF(QPointF(), size)
    with placed(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if theme.flat:
            painter.fillRect(area, QColor(theme.table))
        else:
            painter.fillRect(area, _vignette(size, theme))
            painter.fillRect(area, _grain(painter.device().devicePixelRatioF()))
        inset = BORDER_WIDTH / 2
        border = QPen(QColor(theme.border), BORDER_WIDTH)
        border.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(border)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area.adjusted(inset, inset, -inset, -inset))


def _vignette(size: QSizeF, theme: Theme) -> QBrush:
    # A pale cloth carries dark text, which deep shade would swallow.
    shade = 0.36 if black_or_white(theme.table) == WHITE else 0.1
    light = QRadialGradient(0.5, 0.38, 0.82)
    light.setColorAt(0, QColor(mix(theme.table, WHITE, 0.035)))
    light.setColorAt(0.35, QColor(theme.table))
    light.setColorAt(0.7, QColor(mix(theme.table, BLACK, shade * 0.45)))
    light.setColorAt(1, QColor(mix(theme.table, BLACK, shade)))
    brush = QBrush(light)
    brush.setTransform(QTransform.fromScale(size.width(), size.height()))
    return brush


@cache
def _grain(pixel_ratio: float) -> QBrush:
    noise = random.Random(0).randbytes(_GRAIN_TILE**2)
    tile = QImage(noise, _GRAIN_TILE, _GRAIN_TILE, QImage.Format.Format_Indexed8)
    flecks = [
        QColor(grey, grey, grey, opacity).rgba()
        for grey, depth in ((0, 2 * _GRAIN_DEPTH), (255, _GRAIN_DEPTH))
        for opacity in (step * depth // 128 for step in range(128))
    ]
    tile.setColorTable(flecks)
    tile = tile.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    tile.setDevicePixelRatio(pixel_ratio)
    return QBrush(tile)
