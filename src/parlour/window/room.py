"""How much room a screen gives: little on a small one at 200%, and a great deal at 4K."""

import os
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

SMALLEST = QSize(640, 320)
"""A window has this much of a 1280x800 screen at 200%, beside a panel and its own title bar."""
_SHORT_BELOW = 440
_PANEL, _TITLE_BAR = QSize(0, 48), QSize(0, 32)
_FULL_HD = QSize(1920, 1080)
_OWN_SCALE = ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS")


def on_screen(widget: QWidget) -> QSize:
    """Returns the room beside the desktop's panel. Wayland reports none, so one is assumed."""
    # PySide would tie the result of `widget.screen()` to the widget, and forget it with the widget.
    middle = widget.mapToGlobal(widget.rect().center())
    screen = QApplication.screenAt(middle) or QApplication.primaryScreen()
    return screen.availableSize().boundedTo(screen.size() - _PANEL)


def for_dialog(dialog: QWidget) -> QSize:
    """A dialog has the room of the main window, or else of a window that fills the screen."""
    main = dialog.window()
    while parent := main.parentWidget():
        main = parent.window()
    return on_screen(dialog) - _TITLE_BAR if main.inherits("QDialog") else main.size()


def is_short(size: QSize) -> bool:
    """Says whether height is so scarce that margins and ornaments should give way."""
    return size.height() < _SHORT_BELOW


def scale_for(size: QSize) -> float:
    """Returns the largest scale, in halves, that leaves a screen as roomy as 1920x1080."""
    times = min(max(size.toTuple()) / _FULL_HD.width(), min(size.toTuple()) / _FULL_HD.height())
    return max(int(2 * times) / 2, 1)


def scale_factors(screens: Iterable[QScreen]) -> str:
    """Names the very large screens that nobody has scaled, as QT_SCREEN_SCALE_FACTORS does."""
    if any(os.environ.get(name) for name in _OWN_SCALE):
        return ""
    scales = {each.name(): scale_for(each.size()) for each in screens if _is_unscaled(each)}
    return ";".join(f"{name}={scale}" for name, scale in scales.items() if name and scale > 1)


def _is_unscaled(screen: QScreen) -> bool:
    return screen.devicePixelRatio() == 1


class Scroller(QScrollArea):
    """Holds what may not fit, and scrolls to whichever part of it the keyboard reaches."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # What is being clicked must not move from under the pointer.
        if new and self.isVisible() and self.isAncestorOf(new) and not new.underMouse():
            self.ensureWidgetVisible(new, 0, 8)
