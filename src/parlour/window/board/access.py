"""Shows a board's named items to screen readers."""

from functools import cache
from typing import Protocol, cast, runtime_checkable
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QPoint, QRect, QRectF
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAccessibleEvent,
    QAccessibleInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from parlour.core.scene import Item, Mark, Scene


@runtime_checkable
class _Showing(Protocol):
    scene: Scene
    cursor_key: str | None


@cache
def install() -> None:
    QAccessible.installFactory(_factory)


def announce(widget: QWidget, text: str) -> None:
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def announce_cursor(board: QWidget) -> None:
    if QAccessible.isActive():
        focused = QAccessible.queryAccessibleInterface(board).focusChild()
        if focused is not None:
            QAccessible.updateAccessibility(QAccessibleEvent(focused, QAccessible.Event.Focus))


def _factory(_class_name: str, subject: QObject) -> QAccessibleInterface | None:
    if isinstance(subject, QWidget) and isinstance(subject, _Showing):
        _interfaces[subject] = interface = _AccessibleBoard(subject)
        return interface
    return None


class _AccessibleBoard(QAccessibleWidget):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board, QAccessible.Role.Pane)
        self._children: dict[str, _AccessibleItem] = {}

    @property
    def board(self) -> _Showing:
        return cast(_Showing, self.object())

    def childCount(self) -> int:
        return len(self._keys())

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        keys = self._keys()
        return self._child(keys[index]) if 0 <= index < len(keys) else None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        keys = self._keys()
        return (
            keys.index(child.key)
            if isinstance(child, _AccessibleItem) and child.key in keys
            else -1
        )

    def focusChild(self) -> QAccessibleInterface | None:  # type: ignore[override]
        key = self.board.cursor_key
        return self._child(key) if key else None

    def childAt(self, x: int, y: int) -> QAccessibleInterface | None:  # type: ignore[override]
        children = map(self._child, reversed(self._keys()))
        return next((child for child in children if child.rect().contains(x, y)), None)

    def _keys(self) -> list[str]:
        return [item.key for item in self.board.scene.items if item.name]

    def _child(self, key: str) -> "_AccessibleItem":
        if key not in self._children:
            self._children[key] = _AccessibleItem(self, key)
        return self._children[key]


class _AccessibleItem(QAccessibleInterface):
    def __init__(self, parent: _AccessibleBoard, key: str) -> None:
        super().__init__()
        self._parent = parent
        self.key = key

    def isValid(self) -> bool:
        return self._parent.isValid() and self.key in self._parent.board.scene.by_key

    def object(self) -> QObject | None:  # type: ignore[override]
        return None

    def parent(self) -> QAccessibleInterface:
        return self._parent

    def childCount(self) -> int:
        return 0

    def child(self, index: int) -> None:  # type: ignore[override]
        return None

    def childAt(self, x: int, y: int) -> None:  # type: ignore[override]
        return None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return -1

    def role(self) -> QAccessible.Role:
        item = self._item()
        return QAccessible.Role.Button if item and item.active else QAccessible.Role.StaticText

    def text(self, kind: QAccessible.Text) -> str:
        item = self._item()
        return item.name if item and kind == QAccessible.Text.Name else ""

    def setText(self, kind: QAccessible.Text, text: str) -> None:
        """Items are read-only."""

    def rect(self) -> QRect:
        if (item := self._item()) is None:
            return QRect()
        corner: QPoint = self._parent.rect().topLeft()
        return QRectF(*item.rect).toAlignedRect().translated(corner)

    def state(self) -> QAccessible.State:
        state = QAccessible.State()
        if item := self._item():
            state.focusable = item.active
            state.focused = item.key == self._parent.board.cursor_key
            state.selected = item.mark is Mark.SELECTED
        return state

    def _item(self) -> Item | None:
        return self._parent.board.scene.by_key[self.key] if self.isValid() else None


# Qt owns the interfaces, but their Python halves must live as long as their boards.
_interfaces: WeakKeyDictionary[QWidget, _AccessibleBoard] = WeakKeyDictionary()
