"""Where the parts of the review page and the analysis board go, in a wide window and a tall one.

While the coach explains, its bar replaces the timeline, and a small window drops the notes.
"""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from parlour.window import room
from parlour.window.actions import tool_button
from parlour.window.game_screen.bars import tool_style
from parlour.window.game_screen.coach_bar import CoachBar
from parlour.window.theme import Theme
from parlour.window.widgets import frame

_LIST_HEIGHT = 680
"""A shorter window has no room for the list of moves."""
_ROOMY = QSize(860, 600)
_Direction = QBoxLayout.Direction


class SidePanel:
    """A widget that goes beside the table in a wide window, and under it in a tall one."""

    height_below = 270

    def fit(self, theme: Theme, *, is_below: bool, is_long: bool, is_roomy: bool) -> None:
        """Follows a change of the window's shape."""


class PageLayout(QVBoxLayout):
    def __init__(
        self,
        page: QWidget,
        back: QAction,
        top: Sequence[QWidget],
        board: QWidget,
        notes: SidePanel,
        bottom: Sequence[QWidget],
        coach_bar: CoachBar | None = None,
    ) -> None:
        """The first part of the `top` stretches, and the last of the `bottom`."""
        super().__init__(page)
        self._notes = notes
        self._side = QWidget()
        self._coach_bar = coach_bar
        side = self._side_column = QVBoxLayout(self._side)
        assert isinstance(notes, QWidget)
        side.addWidget(notes, 1)
        self._middle = QBoxLayout(_Direction.LeftToRight)
        self._middle.addWidget(board, 1)
        self._middle.addWidget(self._side)

        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(0)
        self.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.back = tool_button(back)
        self.back.setIconSize(QSize(20, 20))
        self._add_bar((self.back, *top), top[0], (8, 3, 6, 3))
        self.addLayout(self._middle, 1)
        bottom[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bottom = self._add_bar(bottom, bottom[-1], (8, 4, 6, 6), spacing=0)
        if coach_bar:
            self.addWidget(coach_bar)

    def arrange(
        self, size: QSize, theme: Theme, *, is_explaining: bool = False, foot: int = 0
    ) -> None:
        """The bottom bar is `foot` pixels high, or else as high as the coach's bar."""
        width, height = size.width(), size.height()
        tall = height > width
        self.back.setToolButtonStyle(tool_style(width))
        self._middle.setDirection(_Direction.TopToBottom if tall else _Direction.LeftToRight)
        roomy = width >= _ROOMY.width() and height >= _ROOMY.height()
        is_short = room.is_short(size)
        self._side_column.setContentsMargins(*((5, 3, 5, 4) if is_short else (14, 12, 14, 10)))
        self._side.setVisible(roomy or not is_explaining)
        self._bottom.setVisible(not is_explaining)
        is_long = not tall and height >= _LIST_HEIGHT
        self._notes.fit(theme, is_below=tall, is_long=is_long, is_roomy=roomy)
        side = (
            QSize(width, self._notes.height_below)
            if tall
            else QSize(min(max(width * 3 // 10, 290), 440), height)
        )
        self._side.setMaximumSize(side)
        self._side.setMinimumSize(QSize(0, side.height()) if tall else QSize(side.width(), 0))
        self._bottom.setFixedHeight(foot := foot or min(max(height // 7, 72), 170) + 10)
        if self._coach_bar:
            self._coach_bar.least_height = foot
            self._coach_bar.setVisible(is_explaining)

    def _add_bar(
        self,
        parts: Sequence[QWidget],
        stretching: QWidget,
        margins: tuple[int, int, int, int],
        spacing: int = 6,
    ) -> QWidget:
        row = QHBoxLayout(bar := frame("bar"))
        row.setContentsMargins(*margins)
        row.setSpacing(spacing)
        for part in parts:
            row.addWidget(part, part is stretching)
        self.addWidget(bar)
        return bar
