"""A month of daily deals, with runs of days joined up."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from PySide6.QtCore import QDate, QLocale, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from parlour.core.i18n import _
from parlour.window.theme import Theme, mix

_WEEK = 7
_ROWS = 7
"""The names of the days, and six weeks."""
_A_DAY = timedelta(days=1)
_STEPS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -_WEEK,
    Qt.Key.Key_Down: _WEEK,
}


def written(day: date, pattern: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), pattern)


class Month(QWidget):
    chosen = Signal()

    def __init__(
        self, today: date, done: Collection[date], tried: Collection[date], theme: Theme
    ) -> None:
        super().__init__()
        self.day = self._today = today
        self._done, self._tried, self._theme = done, tried, theme
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(_WEEK * 32, _ROWS * 30)
        self.setAccessibleName(_("Calendar"))

    def choose(self, day: date) -> None:
        self.day = min(day, self._today)
        self.setAccessibleDescription(written(self.day, "dddd d MMMM yyyy"))
        self.update()
        self.chosen.emit()

    def turn(self, months: int) -> None:
        turned = QDate(self.day.year, self.day.month, self.day.day).addMonths(months)
        self.choose(date(turned.year(), turned.month(), turned.day()))

    def cells(self) -> Iterator[tuple[date, QRectF]]:
        day = self.day.replace(day=1)
        place = _WEEK + (day.isoweekday() - QLocale().firstDayOfWeek().value) % _WEEK
        while day.month == self.day.month:
            yield day, self._cell(place)
            day, place = day + _A_DAY, place + 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.choose(self.day + _STEPS[event.key()] * _A_DAY)
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.turn(-1 if event.key() == Qt.Key.Key_PageUp else 1)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.choose(self._today)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = [day for day, cell in self.cells() if cell.contains(event.position())]
        if event.button() == Qt.MouseButton.LeftButton and under and under[0] <= self._today:
            self.choose(under[0])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self._theme.retro)
            painter.setFont(self._theme.font(11))
            painter.setPen(QColor(self._theme.quiet_text))
            for place in range(_WEEK):
                weekday = (QLocale().firstDayOfWeek().value - 1 + place) % _WEEK + 1
                name = QLocale().dayName(weekday, QLocale.FormatType.ShortFormat)
                painter.drawText(self._cell(place), Qt.AlignmentFlag.AlignCenter, name)
            for paint in (self._paint_link, self._paint_day):
                for day, cell in self.cells():
                    paint(painter, day, cell)

    def _cell(self, place: int) -> QRectF:
        width, height = self.width() / _WEEK, self.height() / _ROWS
        return QRectF(place % _WEEK * width, place // _WEEK * height, width, height)

    def _paint_link(self, painter: QPainter, day: date, cell: QRectF) -> None:
        """Joins a day to its neighbours in a streak."""
        radius, colour = _radius(cell), mix(self._theme.window, self._theme.accent, 0.3)
        half = QRectF(cell.left(), cell.center().y() - radius, cell.width() / 2, 2 * radius)
        for neighbour, shift in ((day - _A_DAY, 0.0), (day + _A_DAY, half.width())):
            if day in self._done and neighbour in self._done:
                painter.fillRect(half.translated(shift, 0).toAlignedRect(), QColor(colour))

    def _paint_day(self, painter: QPainter, day: date, cell: QRectF) -> None:
        theme, radius = self._theme, _radius(cell)
        ink = theme.text if day <= self._today else mix(theme.quiet_text, theme.window, 0.4)
        painter.setPen(Qt.PenStyle.NoPen)
        if day in self._done:
            ink = theme.on_accent
            painter.setBrush(QColor(theme.accent))
            self._disc(painter, cell.center(), radius)
        elif day in self._tried:
            painter.setBrush(QColor(theme.quiet_text))
            self._disc(painter, cell.center() + QPointF(0, radius - 3), 2)
        if day == self.day:
            ring = theme.text if self.hasFocus() else theme.quiet_text
            painter.setPen(QPen(QColor(ring), 2 if self.hasFocus() else 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            self._disc(painter, cell.center(), radius + 2.5)
        painter.setFont(theme.font(13, bold=day in self._done or day == self._today))
        painter.setPen(QColor(ink))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, str(day.day))

    def _disc(self, painter: QPainter, centre: QPointF, radius: float) -> None:
        box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        rounding = 0 if self._theme.retro else radius
        painter.drawRoundedRect(box, rounding, rounding)


def _radius(cell: QRectF) -> float:
    return min(cell.width(), cell.height()) / 2 - 4
