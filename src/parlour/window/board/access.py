"""Shows a board's named items to screen readers, and gives them news to speak.

Each item is stood for by a hidden widget, made when a screen reader first asks for it, so that
Qt sees to their lifetimes.
"""

import sys
from functools import cache
from typing import Protocol, cast, runtime_checkable

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleActionInterface,
    QAccessibleAnnouncementEvent,
    QAccessibleEvent,
    QAccessibleInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QWidget
from shiboken6 import isValid

from parlour.core.i18n import capitalised
from parlour.core.scene import Item, Mark, Scene
from parlour.core.speech import in_words

_OWN_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly
_NEWS = "news"
_NEWS_KEPT = 4
"""Old announcements are kept, since a slow screen reader may still ask about them."""

_waiting: list[tuple[QWidget, str]] = []


@runtime_checkable
class _Showing(Protocol):
    scene: Scene
    cursor_key: str | None

    def activate(self, key: str) -> None: ...


@cache
def install() -> None:
    QAccessible.installFactory(_factory)


def announce(widget: QWidget, text: str) -> None:
    """Queues text to speak. One gesture's texts are joined, so that none cuts another short."""
    if text and is_heard():
        if not _waiting:
            QTimer.singleShot(0, _speak)
        _waiting.append((widget, in_words(capitalised(text))))


def remind(widget: QWidget, text: str) -> None:
    """Announces the text in a moment, unless something else is announced first."""
    if text and is_heard():
        QTimer.singleShot(0, widget, lambda: announce(widget, "" if _waiting else text))


def announce_cursor(board: QWidget) -> None:
    if is_heard() and board.hasFocus() and (key := cast(_Showing, board).cursor_key):
        _give_focus(_stand_in(board, key))


def is_heard() -> bool:
    return QAccessible.isActive()


def _speak() -> None:
    news = [(widget, text) for widget, text in _waiting if isValid(widget)]
    _waiting.clear()
    if not news:
        return
    widget = news[-1][0]
    words = ". ".join(dict.fromkeys(text.rstrip(".") for _widget, text in news))
    if sys.platform != "linux":
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))
        return
    # Orca ignores announcements before version 45, but every version reads what gets the focus.
    if (focused := QApplication.focusWidget()) and focused.window() is widget.window():
        _put_news(focused if isinstance(focused, _Showing) else widget, words)


def _put_news(host: QWidget, words: str) -> None:
    """Each piece of news is a new object, as Orca ignores a change of name on the last one."""
    for old in _news(host)[:-_NEWS_KEPT]:
        old.deleteLater()
    _give_focus(_StandIn(host, _NEWS, words))


def _give_focus(stand_in: "_StandIn") -> None:
    """Moves the screen reader's focus only. The keyboard focus stays where it is."""
    for news in _news(stand_in.host):
        news.is_current = news is stand_in
    # The other end of the bus keeps each name until it is told of a change.
    for event in (QAccessible.Event.NameChanged, QAccessible.Event.Focus):
        QAccessible.updateAccessibility(QAccessibleEvent(stand_in, event))


class _StandIn(QWidget):
    def __init__(self, host: QWidget, key: str, words: str = "") -> None:
        install()
        self.key = key
        self.words = words
        self.is_current = False
        super().__init__(host)
        self.setObjectName(f"stand-in {key}")
        self.hide()
        if key == _NEWS:
            cast(QApplication, QApplication.instance()).focusChanged.connect(self._lose_focus)

    def _lose_focus(self) -> None:
        self.is_current = False

    @property
    def host(self) -> QWidget:
        return cast(QWidget, self.parent())

    @property
    def item(self) -> Item | None:
        host = self.host
        return host.scene.by_key.get(self.key) if isinstance(host, _Showing) else None


def _stand_in(host: QWidget, key: str) -> _StandIn:
    return host.findChild(_StandIn, f"stand-in {key}", _OWN_CHILDREN) or _StandIn(host, key)


def _news(host: QWidget) -> list[_StandIn]:
    return list(host.findChildren(_StandIn, f"stand-in {_NEWS}", _OWN_CHILDREN))


def _factory(_class_name: str, subject: QObject) -> QAccessibleInterface | None:
    if isinstance(subject, _StandIn):
        interface: QAccessibleWidget = _AccessibleItem(subject)
    elif isinstance(subject, QWidget) and isinstance(subject, _Showing):
        interface = _AccessibleBoard(subject, QAccessible.Role.Pane)
    else:
        return None
    # Qt owns the interface, but its Python half must live as long as the widget.
    vars(subject)["accessible"] = interface
    return interface


class _AccessibleBoard(QAccessibleWidget):
    def childCount(self) -> int:
        return len(self._keys()) + len(_news(self.widget()))

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        keys, news = self._keys(), _news(self.widget())
        if 0 <= index - len(keys) < len(news):
            return QAccessible.queryAccessibleInterface(news[index - len(keys)])
        return self._child(keys[index]) if 0 <= index < len(keys) else None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        keys, news, subject = self._keys(), _news(self.widget()), child.object()
        if not isinstance(subject, _StandIn):
            return -1
        if subject in news:
            return len(keys) + news.index(subject)
        return keys.index(subject.key) if subject.key in keys else -1

    def focusChild(self) -> QAccessibleInterface | None:  # type: ignore[override]
        key = cast(_Showing, self.widget()).cursor_key
        return self._child(key) if key else None

    def childAt(self, x: int, y: int) -> QAccessibleInterface | None:  # type: ignore[override]
        children = map(self._child, reversed(self._keys()))
        return next((child for child in children if child.rect().contains(x, y)), None)

    def _keys(self) -> list[str]:
        if not isinstance(board := self.widget(), _Showing):  # It is being destroyed.
            return []
        return [item.key for item in board.scene.items if item.name]

    def _child(self, key: str) -> QAccessibleInterface:
        return QAccessible.queryAccessibleInterface(_stand_in(self.widget(), key))


class _AccessibleItem(QAccessibleWidget):
    def __init__(self, stand_in: _StandIn) -> None:
        super().__init__(stand_in)
        self._stand_in = stand_in

    def role(self) -> QAccessible.Role:
        """Avoids the label role, since Orca reads every label when the board gets the focus."""
        if self._stand_in.key == _NEWS:
            return QAccessible.Role.Cell
        item = self._item()
        return QAccessible.Role.Button if item and item.active else QAccessible.Role.Graphic

    def text(self, kind: QAccessible.Text) -> str:
        if kind != QAccessible.Text.Name:
            return ""
        return in_words(item.name) if (item := self._item()) else self._stand_in.words

    def rect(self) -> QRect:
        if (item := self._item()) is None:
            return QRect()
        corner = self._stand_in.host.mapToGlobal(QPoint())
        return QRectF(*item.rect).toAlignedRect().translated(corner)

    def state(self) -> QAccessible.State:
        state = QAccessible.State()
        if item := self._item():
            host = self._stand_in.host
            state.focusable = item.active
            state.focused = host.hasFocus() and item.key == cast(_Showing, host).cursor_key
            state.selected = item.mark is Mark.SELECTED
        elif self._stand_in.is_current:
            state.focusable = state.focused = True
        else:
            state.invisible = True
        return state

    def actionNames(self) -> list[str]:
        item = self._item()
        return [QAccessibleActionInterface.pressAction()] if item and item.active else []

    def doAction(self, name: str) -> None:
        if name in self.actionNames():
            cast(_Showing, self._stand_in.host).activate(self._stand_in.key)

    def _item(self) -> Item | None:
        return self._stand_in.item if isValid(self._stand_in) else None
