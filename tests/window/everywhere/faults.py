"""The checks that every page and dialog must pass. Each yields the faults that it finds."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QCalendarWidget,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QToolButton,
    QWidget,
)

from parlour.window.analysis.lines import MoveChip
from parlour.window.analysis.picker import Key
from parlour.window.blank import Blank
from parlour.window.board.canvas import Canvas
from parlour.window.games.glass.lesson import LessonPage
from parlour.window.games.glass.panic import PanicPage
from parlour.window.review.moves import MoveList
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox),
    *(QComboBox, QLineEdit, QTabBar, QTextEdit),
)
LEAST_TABLE = 130
HAVE_THEIR_OWN_KEYS = (Key, MoveChip, MoveList)
"""A card is typed, and arrows step through the moves, so Tab need not stop at each."""
NEED_NO_BUTTON = {
    "Read out the position",  # It is for screen readers.
    "Session statistics",  # The score box opens it.
    *("Previous line", "Next line", ""),  # The lines, and the three best moves, are buttons.
    "Show why",  # In a lesson, its button says Show me.
    "Rules…",  # Its button names the rules.
}


def shown(top, kinds=QWidget):
    return [
        each
        for each in top.findChildren(QWidget)
        if isinstance(each, kinds) and each.isVisible() and each.window() is top.window()
    ]


def controls(top):
    return [
        each
        for each in shown(top, CONTROLS)
        if not isinstance(each, (QScrollBar, QHeaderView))
        and not isinstance(each.parent(), QAbstractSpinBox)
    ]


def name_of(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    return widget.accessibleName() or interface.text(QAccessible.Text.Name)


def called(widget):
    return f"{type(widget).__name__} {name_of(widget)[:30]!r}"


def place(widget, top):
    return QRect(widget.mapTo(top, QPoint()), widget.size())


def does_not_fit(top, room):
    size = top.window().size()
    if size.boundedTo(room) != size:
        yield f"needs {size.width()}x{size.height()}"
    for each in shown(top):
        parent, box = each.parentWidget(), each.geometry()
        if isinstance(parent.parentWidget(), QAbstractScrollArea):
            box = QRect(box.x(), 0, box.width(), 1)  # It may scroll down, but not sideways.
        if not (box.isEmpty() or parent.rect().contains(box) or isinstance(each, QHeaderView)):
            yield f"{called(each)} is cut off"
    for each in shown(top, (QLabel, QPushButton, QToolButton, QComboBox)):
        if _is_squeezed(each):
            yield f"{called(each)} is squeezed"
    for one, other in combinations(controls(top), 2):
        if one.parent() is other.parent() and one.geometry().intersects(other.geometry()):
            yield f"{called(one)} overlaps {called(other)}"
    if top.isWindow() and size.height() < room.height():
        outermost = shown(top, QScrollArea)[0]
        if outermost.verticalScrollBar().maximum():
            yield "it scrolls, though it has room to grow"
    for table in shown(top, Canvas):
        if min(table.size().toTuple()) < LEAST_TABLE:
            yield f"the table is only {table.width()}x{table.height()}"


def _is_squeezed(widget):
    if isinstance(widget, FittedLabel):
        return not widget.fits()
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width())
    is_worded = isinstance(widget, QComboBox) or widget.text()
    return is_worded and widget.width() < widget.minimumSizeHint().width()


def does_not_fill(top, room):
    """A dialog, even one that is shown as a page, is as large as its words."""
    if top.isWindow() or hasattr(top, "dialog"):
        return
    used = QRect()
    for each in shown(top, (*CONTROLS, QLabel, Canvas)):
        if each.parentWidget().property("role") != "bar":
            used |= place(each, top)
    if used.isValid() and min(used.width() / room.width(), used.height() / room.height()) < 0.7:
        yield f"uses only {used.width()}x{used.height()}"


def has_no_way_back(top):
    """A page that covers another is left by Back, at its top left."""
    is_cover = isinstance(top, (Blank, PanicPage, LessonPage)) or hasattr(top, "dialog")
    if top.isWindow() or top.window().count() == 1 or is_cover:
        return
    corner = min(controls(top), key=lambda each: place(each, top).topLeft().manhattanLength())
    if name_of(corner) != "Back" or corner.defaultAction().shortcut() != "Ctrl+W":
        yield f"{called(corner)} is where Back should be"


def too_small_for_a_finger(top):
    for control in controls(top):
        if small := [size for size in _targets(control) if min(size.toTuple()) < FINGER]:
            yield f"{called(control)} has a target of {small[0].width()}x{small[0].height()}"


def _targets(control):
    if isinstance(control, QTabBar):
        return [control.tabRect(place).size() for place in range(control.count())]
    if isinstance(control, QAbstractItemView):
        model, is_calendar = control.model(), isinstance(control.parent(), QCalendarWidget)
        if not model.rowCount():
            return []
        cell = control.visualRect(model.index(int(is_calendar), 0))
        if control.selectionBehavior() == QAbstractItemView.SelectionBehavior.SelectRows:
            cell.setWidth(control.viewport().width())
        return [cell.size()]
    return [control.size()]


def only_on_a_key(top, offered):
    """Finds commands with a shortcut, but with no button and no place in a menu."""
    buttons = top.findChildren(QAbstractButton)
    words = {each.text() for each in buttons} | offered | NEED_NO_BUTTON
    for widget in (top, *shown(top)):
        for action in widget.actions():
            is_live = action.isVisible() and action.isEnabled() and not action.shortcut().isEmpty()
            has_tool = any(action in each.actions() for each in buttons)
            if is_live and not has_tool and action.text() not in words:
                yield f"{action.text()!r} is only on a key"


def open_menus(top):
    """Yields the page's menu and each of its submenus, while they are open."""
    for tool in shown(top, QToolButton):
        if tool.defaultAction() and tool.defaultAction().data() == "menu":
            tool.click()
            menus = [opened := QApplication.activePopupWidget()]
            for menu in menus:
                yield menu
                menus += filter(None, map(QMenu.menuInAction, menu.actions()))
            opened.close()


def out_of_reach(top):
    """Goes round by Tab, and finds what it misses, hides or leaves without a name."""
    window, reached = top.window(), []
    first = window.focusWidget()
    if first is None or not (first is top or top.isAncestorOf(first)):
        yield f"the focus is elsewhere, on {first}"
        return
    while True:
        window.focusWidget().focusNextChild()
        if (focused := window.focusWidget()) in reached:
            break
        reached.append(focused)
        if not _is_in_sight(focused, top):
            yield f"{called(focused)} is out of sight when it has the focus"
    first.setFocus(Qt.FocusReason.OtherFocusReason)
    tables = [each for each in shown(top, Canvas) if getattr(each, "interactive", True)]
    for each in {*controls(top), *tables, *reached}:
        if not any(map(str.isalnum, name_of(each))):
            yield f"{called(each)} has no name"
        is_reached = each in reached or each.parentWidget() in reached
        if isinstance(each, QAbstractButton) and each.group():  # Arrows move within a group.
            is_reached = any(other in reached for other in each.group().buttons())
        if each.isEnabled() and not is_reached and not isinstance(each, HAVE_THEIR_OWN_KEYS):
            yield f"Tab misses {called(each)}"


def _is_in_sight(widget, top):
    areas = [each for each in shown(top, QScrollArea) if each.isAncestorOf(widget)]
    return all(place(each, top).intersects(place(widget, top)) for each in areas)
