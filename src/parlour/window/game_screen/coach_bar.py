"""The bar under the table in which the coach speaks. It grows to fit, and never covers a card."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from parlour.core.i18n import _
from parlour.core.speech import in_words
from parlour.session.walkthrough import Role
from parlour.window.game_screen.bars import Bar
from parlour.window.theme import Theme, translucent
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel, button, label

_WIDE_FROM = 900
"""From this width, the buttons stand beside the words, and not over them."""
_HEADING_HEIGHT = 26
_DOT_PITCH, _MOST_DOTS = 13, 5


def finger_button(text: str, run: Callable[[], object], *, primary: bool = False) -> QPushButton:
    """A click on it leaves the focus where it was."""
    widget = button(text, run, primary=primary)
    widget.setMinimumHeight(FINGER)
    widget.setProperty("narrow", True)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


class PartTab(QAbstractButton):
    """This names one part of a walkthrough, and shows how far it has got."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.step: int | None = None
        """This is None while another part is shown."""
        self._role, self._count = Role.ADVISED, 0
        self._theme: Theme | None = None

    def present(self, title: str, role: Role, step: int | None, count: int, theme: Theme) -> None:
        self._role, self.step, self._count, self._theme = role, step, count, theme
        self.setText(title)
        self.setFont(theme.font(14, bold=True))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        progress = min(self._count, _MOST_DOTS) * _DOT_PITCH + 8
        return QSize(self._text_width + 26 + progress * self._shows_progress, FINGER)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (theme := self._theme) is None:
            return
        colours = {Role.ADVISED: theme.accent, Role.WORSE: theme.warning}
        colour = QColor(colours.get(self._role, theme.text))
        ink = QColor(theme.quiet_text) if self.step is None else colour
        box = QRectF(self.rect()).adjusted(1, 4, -1, -4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.step is not None or self.hasFocus():
                edge = QPen(QColor(theme.text) if self.hasFocus() else colour, 1.6)
                if self._role is Role.WORSE:
                    edge.setDashPattern([3, 2])
                painter.setPen(edge)
                painter.setBrush(translucent(colour.name(), 0 if theme.flat else 0.12))
                radius = 0 if theme.retro else box.height() / 2
                painter.drawRoundedRect(box, radius, radius)
            painter.setPen(QPen(ink, 1.3))
            painter.drawText(box.adjusted(13, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())
            if self._shows_progress:
                self._paint_progress(painter, box.adjusted(self._text_width + 21, 0, -10, 0), ink)

    def _paint_progress(self, painter: QPainter, box: QRectF, ink: QColor) -> None:
        reached = 0 if self.step is None else self.step + 1
        if self._count > _MOST_DOTS:
            words = _("{step} of {count}") if reached else _("{count} steps")
            font = self.font()
            font.setPixelSize(13)
            font.setBold(False)
            painter.setFont(font)
            text = words.format(step=reached, count=self._count)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            return
        for dot in range(self._count):
            painter.setBrush(ink if dot < reached else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(
                QPointF(box.left() + 6 + dot * _DOT_PITCH, box.center().y()), 3.5, 3.5
            )

    @property
    def _shows_progress(self) -> bool:
        return self.step is not None or self.window().width() >= _WIDE_FROM

    @property
    def _text_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.text())


class CoachBar(Bar):
    part_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.heading = label(role="heading")
        self.aside = FittedLabel("quiet")
        self.words = label(wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs = (PartTab(), PartTab())
        self.buttons: Sequence[QPushButton] = ()
        self.least_height = 0
        self._texts: Sequence[str] = ()
        self._top, self._offers = QWidget(), QWidget()
        top, offers = QHBoxLayout(self._top), QHBoxLayout(self._offers)
        for row in (top, offers):
            row.setContentsMargins(0, 0, 0, 0)
            row.setSpacing(6)
        top.addWidget(self.heading)
        for number, tab in enumerate(self.tabs):
            tab.clicked.connect(partial(self._choose_part, number))
            top.addWidget(tab)
            tab.hide()
        top.addSpacing(4)
        top.addWidget(self.aside, 1)
        self._offers_row = offers
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 1)
        self._grid.setRowStretch(1, 1)
        self.row.setContentsMargins(16, 6, 10, 6)
        self.row.addLayout(self._grid)
        self._grid.addWidget(self._top, 0, 0)
        self._is_wide: bool | None = None
        self._fit()
        self.setAccessibleName(_("The coach"))

    def adopt(self, *buttons: QPushButton) -> None:
        """Keeps buttons out of sight until `present` is given them."""
        for each in buttons:
            each.setParent(self._offers)
            each.hide()

    def present(
        self, heading: str, words: str, buttons: Sequence[QPushButton], room_for: Sequence[str] = ()
    ) -> None:
        """The bar keeps room for the longest of `room_for`, so that the table keeps still."""
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        self.words.setText(words)
        self.words.setAccessibleName(in_words(words))
        self._texts = (words, *room_for)
        if tuple(buttons) != self.buttons:
            for old in self.buttons:
                self._offers_row.removeWidget(old)
                old.hide()
            self.buttons = tuple(buttons)
            for each in buttons:
                self._offers_row.addWidget(each)
                each.show()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _choose_part(self, number: int) -> None:
        self.part_chosen.emit(number)

    def _fit(self) -> None:
        width = parent.width() if (parent := self.parentWidget()) else self.width()
        is_wide, margins = width >= _WIDE_FROM, self.row.contentsMargins()
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            self._grid.addWidget(self.words, 1, 0, 1, 1 if is_wide else 2)
            self._grid.addWidget(self._offers, 0, 1, 2 if is_wide else 1, 1)
        has_tabs = not self.tabs[0].isHidden()
        top = FINGER if has_tabs or not is_wide else _HEADING_HEIGHT
        self._top.setFixedHeight(top)
        for tab in self.tabs:
            tab.updateGeometry()

        pixels = 14 if not is_wide else 16 if width < 1600 else 20
        if (sheet := f"font-size: {pixels}px") != self.words.styleSheet():
            self.words.setStyleSheet(sheet)
        font = self.font()
        font.setPixelSize(pixels)
        room = width - margins.left() - margins.right()
        if is_wide:
            room -= sum(max(each.sizeHint().width(), FINGER) + 6 for each in self.buttons) + 14
        metrics = QFontMetrics(font)
        heights = (
            metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height()
            for text in self._texts
        )
        needed = top + max(heights, default=0) + margins.top() + margins.bottom() + 4
        self.setFixedHeight(max(needed, self.least_height))
