"""A widget that shows scenes, and costs nothing while they rest."""

import time
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from parlour.core.scene import Leap, Rect, Scene, Size
from parlour.core.table import Pointer
from parlour.window.art.felt import paint_felt
from parlour.window.board.animator import Animator, Motion, Pose
from parlour.window.board.arrows import Arrow, rings_of
from parlour.window.board.overlay import Overlay
from parlour.window.board.painting import Ring, paint_poses, reach
from parlour.window.board.pixmaps import Pixmaps
from parlour.window.theme import Style

FRAME_MILLISECONDS = 16
_TILE = 16


class Canvas(QWidget):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene = Scene()
        self.animator = Animator()
        self.animated = True
        self.arrows: tuple[Arrow, ...] = ()
        self._overlay: Overlay | None = None
        self.poses: list[Pose] = []
        """The poses that are now on the screen."""
        self._lit: tuple[str, ...] = ()
        self.spotlit: tuple[str, ...] = ()
        self._cursor: str | None = None
        self._pixmaps = Pixmaps(style, self.devicePixelRatioF())
        self._felt: QPixmap | None = None
        self._frames = QTimer(self, interval=FRAME_MILLISECONDS)
        self._frames.setTimerType(Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.advance)

    @property
    def area(self) -> Size:
        return Size(self.width(), self.height())

    @property
    def art_style(self) -> Style:
        return self._pixmaps.style

    @property
    def pointer(self) -> Pointer | None:
        return self.arrows[0].pointer if self.arrows else None

    @property
    def overlay(self) -> Overlay:
        if self._overlay is None:
            dotted = [key for key in self.spotlit if key not in rings_of(self.arrows)]
            self._overlay = Overlay(self.arrows, dotted, self.scene, self.area, self.art_style)
        return self._overlay

    def arrow_at(self, x: float, y: float) -> int | None:
        """Returns the number of the arrow whose label is there, or else whose outline is."""
        if (number := self.overlay.number_at(x, y)) is not None:
            return number
        items = self.scene.by_key
        for number, arrow in enumerate(self.arrows):
            if any(key in items and items[key].rect.contains(x, y) for key in arrow.keys):
                return number
        return None

    def set_style(self, style: Style) -> None:
        if style != self._pixmaps.style:
            self._forget_drawings(style)

    def show_scene(
        self, scene: Scene, motion: Motion = Motion.MOVE, leaps: Sequence[Leap] = ()
    ) -> None:
        if (self.arrows or self.spotlit) and scene != self.scene:
            self.update()
        self.scene, self._overlay = scene, None
        self.animator.show(scene, motion if self.animated else Motion.NONE, time.monotonic(), leaps)
        self.advance()

    def show_arrows(self, arrows: tuple[Arrow, ...]) -> None:
        if arrows != self.arrows:
            self.arrows, self._overlay = arrows, None
            self.update()

    def light(self, keys: tuple[str, ...]) -> None:
        """Outlines the places where the dragged items may be dropped."""
        self._touch(*self._lit, *keys)
        self._lit = keys

    def spotlight(self, keys: tuple[str, ...]) -> None:
        """Outlines what the coach's words name."""
        if keys != self.spotlit:
            self.spotlit, self._overlay = keys, None
            self.update()

    def show_cursor(self, key: str | None) -> None:
        self._touch(self._cursor, key)
        self._cursor = key

    def advance(self) -> None:
        """Moves on to the present moment, and repaints only what that changes."""
        before = {pose.item.key: pose for pose in self.poses}
        self.poses = self.animator.poses(time.monotonic())
        changed: list[Pose] = []
        for pose in self.poses:
            old = before.pop(pose.item.key, None)
            # Depths shift with every move, but matter only where something else has changed.
            if old is None or (old != pose and old._replace(depth=pose.depth) != pose):
                changed += (pose, old or pose)
        if self.isVisible():
            self._repaint([reach(pose) for pose in (*changed, *before.values())])
        if not self.animator.busy:
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._forget_drawings(self._pixmaps.style)

    def hideEvent(self, event: QHideEvent) -> None:
        self._forget_drawings(self._pixmaps.style)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._pixmaps.pixel_ratio != self.devicePixelRatioF():
            self._forget_drawings(self._pixmaps.style)
        dirty = event.region()
        poses = [pose for pose in self.poses if dirty.intersects(_tiles(reach(pose)))]
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._cloth())
            paint_poses(
                painter, poses, self._pixmaps, self._rings(), self._cursor, dark=self.scene.dark
            )
            if self.arrows or self.spotlit:
                self.overlay.paint(painter)

    def _forget_drawings(self, style: Style) -> None:
        self._pixmaps = Pixmaps(style, self.devicePixelRatioF())
        self._felt = self._overlay = None
        self.update()

    def _rings(self) -> dict[str, tuple[Ring, ...]]:
        named = dict.fromkeys(self.spotlit, (Ring.DOTTED,))
        return {**named, **rings_of(self.arrows), **dict.fromkeys(self._lit, (Ring.DASHED,))}

    def _cloth(self) -> QPixmap:
        if self._felt is None:
            ratio = self._pixmaps.pixel_ratio
            self._felt = QPixmap(
                QRectF(0, 0, *(n * ratio for n in self.area)).toAlignedRect().size()
            )
            self._felt.setDevicePixelRatio(ratio)
            with QPainter(self._felt) as painter:
                paint_felt(painter, QSizeF(*self.area), self._pixmaps.style)
        return self._felt

    def _touch(self, *keys: str | None) -> None:
        self._repaint([reach(pose) for pose in self.poses if pose.item.key in keys])

    def _repaint(self, rects: list[Rect]) -> None:
        region = QRegion()
        for rect in rects:
            region += _tiles(rect)
        self.update(region)


@lru_cache(maxsize=1024)  # Most things rest from one frame to the next.
def _tiles(rect: Rect) -> QRect:
    """Rounds the rectangle out to a coarse grid, since Qt is slow to clip to a ragged region."""
    left, top = (int(edge // _TILE) * _TILE for edge in (rect.x, rect.y))
    right, bottom = (int(edge // _TILE + 1) * _TILE for edge in (rect.right, rect.bottom))
    return QRect(left, top, right - left, bottom - top)
