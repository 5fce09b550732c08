"""What changes for a finger. Nothing does until the screen is first touched.

Qt turns a touch into mouse events, so taps and drags need nothing more. This adds larger controls,
lists that scroll by dragging, and a long press in place of hovering.
"""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QHelpEvent, QInputDevice, QTouchEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QToolTip, QWidget
from shiboken6 import isValid

FINGER = 40
"""A target for a finger is at least this many pixels each way. touch.qss keeps to it too."""
HOLD_MILLISECONDS = 600
_IS_USED, _IS_HELD = "touch-is-used", "touch-is-held"
_ABOVE_THE_FINGER = QPoint(0, -2 * FINGER)


def is_used() -> bool:
    return bool(_application().property(_IS_USED))


def is_held() -> bool:
    """Says whether the finger that is down, or is just lifting, has made a long press."""
    return bool(_application().property(_IS_HELD))


def set_used(used: bool) -> None:
    """Every widget hears of the change as a `StyleChange` event."""
    application = _application()
    usual = application.styleSheet().removesuffix(style_sheet())
    application.setProperty(_IS_USED, used)
    application.setStyleSheet(usual + style_sheet())


def style_sheet() -> str:
    """Returns the rules that go after the theme's."""
    return Path(__file__).with_suffix(".qss").read_text(encoding="utf-8") if is_used() else ""


class TouchWatch(QObject):
    """Watches each window for touches, and lets every one of them through."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusWindowChanged.connect(self._watch)
        self._place = QPoint()
        self._touched: QWidget | None = None
        self._hold = QTimer(self, singleShot=True, interval=HOLD_MILLISECONDS)
        self._hold.timeout.connect(self._show_tip)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QTouchEvent):
            return False
        if event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return False
        if event.type() == QEvent.Type.TouchBegin:
            self._begin(cast(QWindow, window), event.points()[0].globalPosition().toPoint())
        elif event.type() != QEvent.Type.TouchUpdate:
            self._end()
        elif (event.points()[0].globalPosition() - self._place).manhattanLength() > FINGER / 2:
            self._hold.stop()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _begin(self, window: QWindow, place: QPoint) -> None:
        top = QWidget.find(window.winId())
        self._place, self._touched = place, top and top.childAt(top.mapFromGlobal(place))
        self._hold.start()
        if top:
            _scroll_by_dragging(top)

    def _show_tip(self) -> None:
        _application().setProperty(_IS_HELD, True)
        if (touched := self._touched) and isValid(touched):
            inside, above = touched.mapFromGlobal(self._place), self._place + _ABOVE_THE_FINGER
            QCoreApplication.sendEvent(touched, QHelpEvent(QEvent.Type.ToolTip, inside, above))

    def _end(self) -> None:
        self._hold.stop()
        touched, self._touched = self._touched, None
        is_button = isinstance(touched, QAbstractButton) and isValid(touched)
        if is_button and is_held() and QToolTip.isVisible():
            cast(QAbstractButton, touched).setDown(False)  # The player only asked what it does.
        QTimer.singleShot(0, self, self._follow_lift)

    def _follow_lift(self) -> None:
        """The controls grow only now, so that none moves from under the first tap."""
        _application().setProperty(_IS_HELD, False)
        if not is_used():
            set_used(True)


def _scroll_by_dragging(window: QWidget) -> None:
    # PySide builds each class as it is imported, which would slow the start.
    from PySide6.QtWidgets import (
        QAbstractItemView,
        QAbstractScrollArea,
        QComboBox,
        QHeaderView,
        QScroller,
        QScrollerProperties,
    )

    lists = [box.view() for box in window.findChildren(QComboBox)]
    for area in (*lists, *window.findChildren(QAbstractScrollArea)):
        if isinstance(area, QHeaderView) or QScroller.hasScroller(area.viewport()):
            continue
        if isinstance(area, QAbstractItemView):
            area.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        # Unlike TouchGesture, this holds a press back, so that a drag presses no button.
        QScroller.grabGesture(area.viewport(), QScroller.ScrollerGestureType.LeftMouseButtonGesture)
        scroller, metrics = QScroller.scroller(area.viewport()), QScrollerProperties.ScrollMetric
        properties = scroller.scrollerProperties()
        for metric in (metrics.HorizontalOvershootPolicy, metrics.VerticalOvershootPolicy):
            properties.setScrollMetric(
                metric, QScrollerProperties.OvershootPolicy.OvershootAlwaysOff
            )
        scroller.setScrollerProperties(properties)


def _application() -> QApplication:
    return cast(QApplication, QApplication.instance())
