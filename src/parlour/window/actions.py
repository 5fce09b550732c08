"""Commands with their icons and shortcuts, for tool bars and menus to share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAccessible, QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from parlour.core.i18n import _
from parlour.window import room
from parlour.window.art.icons import icon

Shortcut = str | QKeySequence.StandardKey

_ON_A_MAC = {"Ctrl+H": (), "Ctrl+M": ("Ctrl+Shift+M",), "F11": ("Ctrl+Meta+F",)}
"""Replacements for the keys that macOS reserves. Qt's Ctrl is Cmd, and its Meta is Ctrl."""
_MENU_FRAME = 12


class Actions:
    """A set of actions that are looked up by name."""

    def __init__(self, owner: QObject) -> None:
        self._owner = owner
        self._by_name: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def __iter__(self) -> Iterator[QAction]:
        return iter(self._by_name.values())

    def add(
        self, name: str, text: str, run: Callable[[], object], *keys: Shortcut, icon: str = ""
    ) -> QAction:
        action = self._by_name[name] = QAction(text, self._owner)
        action.setShortcuts(list(dict.fromkeys(each for key in keys for each in _sequences(key))))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.iconText()} ({shortcut})" if keys else action.iconText())
        action.setData(icon)
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: run())
        return action

    def add_back(self, run: Callable[[], object]) -> QAction:
        """Adds the command that leaves a page. Its button goes at the top left of every page."""
        return self.add("back", _("Back"), run, "Ctrl+W", icon="step_back")

    def tint(self, colour: str) -> None:
        for action in self:
            if action.data():
                action.setIcon(icon(action.data(), colour))


def _sequences(key: Shortcut) -> list[QKeySequence]:
    if isinstance(key, str):
        keys = _ON_A_MAC.get(key, (key,)) if sys.platform == "darwin" else (key,)
        return [QKeySequence(each) for each in keys]
    # Some desktops add plain or function keys, and those belong to the games.
    control = Qt.KeyboardModifier.ControlModifier
    return [each for each in QKeySequence.keyBindings(key) if each[0].keyboardModifiers() & control]  # type: ignore[index]


class ToolButton(QToolButton):
    """Tab reaches it and Enter presses it, but a click leaves the focus on the table."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoRaise(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def tool_button(action: QAction) -> QToolButton:
    widget = ToolButton()
    widget.setDefaultAction(action)
    return widget


def back_button(page: QWidget, run: Callable[[], object], colour: str) -> QToolButton:
    """Makes the Back button of a page that has no other commands."""
    commands = Actions(page)
    tool = tool_button(commands.add_back(run))
    commands.tint(colour)
    tool.setIconSize(QSize(20, 20))
    tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return tool


def show_menu(below: QWidget, *groups: Iterable[QAction]) -> None:
    menu = QMenu(below)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for group in groups:
        menu.addActions(list(group))
        menu.addSeparator()
    _fold(menu, room.on_screen(below).height())
    corner = below.mapToGlobal(below.rect().bottomRight())
    corner.setX(corner.x() - menu.sizeHint().width())
    menu.popup(corner)
    if QAccessible.isActive():  # Until an item is current, a screen reader says nothing.
        menu.setActiveAction(
            next(each for each in menu.actions() if each.isEnabled() and each.text())
        )


def _fold(menu: QMenu, height: int) -> None:
    """Moves what does not fit to a submenu. Qt would add columns, which run off a small screen."""
    menu.ensurePolished()
    for submenu in filter(None, map(QMenu.menuInAction, menu.actions())):
        _fold(submenu, height)
    actions = menu.actions()
    heights = [menu.actionGeometry(each).height() for each in actions]
    if sum(heights) + _MENU_FRAME <= height:
        return
    limit = height - _MENU_FRAME - max(heights)
    kept = max(sum(bottom <= limit for bottom in accumulate(heights)), 1)
    more = menu.addMenu(_("More"))
    for action in actions[kept:]:
        menu.removeAction(action)
        more.addAction(action)
    _fold(more, height)
