"""The finger-sized tool buttons of the analysis board's bars."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from parlour.window.actions import tool_button
from parlour.window.touch import FINGER

ONE_ROW = FINGER + 10
"""A bottom bar with one row of buttons is this high."""


def finger_tool(action: QAction) -> QToolButton:
    tool = tool_button(action)
    tool.setIconSize(QSize(20, 20))
    tool.setMinimumSize(FINGER, FINGER)
    return tool
