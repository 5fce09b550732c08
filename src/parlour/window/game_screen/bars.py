"""The slim bars above and below the table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMenu, QSizePolicy, QToolButton

from parlour.core.i18n import _, capitalised
from parlour.core.speech import in_words
from parlour.window.actions import ToolButton, tool_button
from parlour.window.board.access import announce
from parlour.window.widgets import FittedLabel, button, label, literal, set_role

_STATUS_HEIGHT = 43
_WORDS_FROM = 860
"""The width from which tool buttons have words as well as icons."""


class Bar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 2, 8, 2)
        self.row.setSpacing(6)


class ToolBar(Bar):
    def __init__(self, title: str, home: QAction, tools: Sequence[QAction], menu: QAction) -> None:
        super().__init__()
        self.title, self.subtitle = label(title, "heading"), FittedLabel("quiet")
        self.way_out, self.menu_button = tool_button(home), tool_button(menu)
        self.worded = [tool_button(action) for action in tools]
        """These have words beside their icons, if the bar is wide enough."""
        self.row.setSpacing(2)
        self.row.addWidget(self.way_out)
        self.row.addSpacing(6)
        self.title.setContentsMargins(0, 0, 10, 0)
        self.row.addWidget(self.title)
        self.row.addWidget(self.subtitle, 1)
        for tool in (*self.worded, self.menu_button):
            self.row.addWidget(tool)
        for tool in self.findChildren(QToolButton):
            tool.setIconSize(QSize(20, 20))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for tool in self.worded:
            tool.setToolButtonStyle(tool_style(self.width()))


def tool_style(width: int, words_from: int = _WORDS_FROM) -> Qt.ToolButtonStyle:
    styles = Qt.ToolButtonStyle
    return styles.ToolButtonTextBesideIcon if width >= words_from else styles.ToolButtonIconOnly


class StatusBar(Bar):
    """Messages on the left, so that they never cover a card, and the score box on the right."""

    def __init__(self, show_session: QAction, resign: QAction) -> None:
        super().__init__()
        self.message = FittedLabel()
        self.end_game = button(_("End game"), resign.trigger, primary=True)
        self.end_game.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.end_game.hide()
        self.score_box = plain_button(show_session.trigger)
        self.score_box.setToolTip(show_session.toolTip())
        self.score_box.setAccessibleDescription(_("Score box"))
        self.score_box.setProperty("role", "small")
        self.setMinimumHeight(_STATUS_HEIGHT)
        self.row.addSpacing(4)
        self.row.addWidget(self.message, 1)
        self.row.addWidget(self.end_game)
        self.row.addWidget(self.score_box)

    def say(self, text: str, role: str = "") -> None:
        text = capitalised(text)
        set_role(self.message, role)
        if text != self.message.text() or role == "warning":
            self.message.setText(text)
            self.message.setAccessibleName(in_words(text))
            announce(self.message, text)


class KeyCommand(NamedTuple):
    """A key from a game's manual. With a label, it is also a button under the table."""

    key: str
    """The key is written as `QKeySequence` writes it."""
    label: str
    run: Callable[[], object]


class KeyBar(Bar):
    def __init__(self, commands: Sequence[KeyCommand]) -> None:
        super().__init__()
        self.row.setSpacing(0)
        self.row.setContentsMargins(0, 1, 0, 1)
        self.row.addStretch()
        self._buttons: list[tuple[QToolButton, str, str]] = []
        for key, text, run in commands:
            if text:
                tool = plain_button(run)
                self._buttons.append((tool, key, text))
                tool.setText(literal(f"{key}  {text}"))
                tool.setProperty("role", "small")
                self.row.addWidget(tool)
                self.row.addStretch()
        self.is_empty = not self._buttons
        if self.is_empty:
            self.hide()
        self._commands = commands

    def as_submenu(self, title: str) -> QAction:
        """Returns the same commands, for when the window is too short for the bar."""
        for old in self.findChildren(QMenu):
            old.deleteLater()
        menu = QMenu(literal(title), self)
        for key, text, run in self._commands:
            if text:
                menu.addAction(f"{text}\t{key}", run)
        return menu.menuAction()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit)

    def _fit(self) -> None:
        """If room is short, a label that begins with its key is shown alone, and then all are."""
        for shortness in range(3):
            for tool, key, text in self._buttons:
                is_alone = shortness + text.startswith(key) > 1
                gap = " " if shortness else "  "
                tool.setText(literal(text if is_alone else f"{key}{gap}{text}"))
            if self.row.sizeHint().width() <= self.width():
                break


def plain_button(run: Callable[[], object]) -> QToolButton:
    tool = ToolButton()
    tool.clicked.connect(lambda: run())
    return tool
