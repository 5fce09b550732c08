"""A scene as a picture, for thumbnails and help pages."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter, QPixmap

from parlour.core.scene import Scene, Size
from parlour.window.art.felt import paint_felt
from parlour.window.board.animator import Animator, Motion
from parlour.window.board.painting import paint_poses
from parlour.window.board.pixmaps import Pixmaps
from parlour.window.theme import Style


def still(scene: Scene, area: Size, style: Style, pixel_ratio: float) -> QPixmap:
    """A ratio below one gives a miniature, drawn at its own size rather than shrunk."""
    picture = QPixmap((QSizeF(*area) * pixel_ratio).toSize())
    animator = Animator()
    animator.show(scene, Motion.NONE, now=0)
    with QPainter(picture) as painter:
        painter.scale(pixel_ratio, pixel_ratio)
        paint_felt(painter, QSizeF(*area), style)
        paint_poses(painter, animator.poses(now=0), Pixmaps(style, pixel_ratio), {})
    picture.setDevicePixelRatio(pixel_ratio)
    return picture
