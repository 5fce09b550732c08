"""A month of daily deals, with runs of days joined up."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import cast

from PySide6.QtCore import QDate, QLocale, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QTableView

from parlour.core.i18n import _
from parlour.window import touch
from parlour.window.theme import Theme, mix

_A_DAY = timedelta(days=1)
_LEAST_CELL, _FRAME = 26, 8


def written(day: date, pattern: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), pattern)


class Month(QCalendarWidget):
    def __init__(
        self, today: date, done: Collection[date], tried: Collection[date], theme: Theme
    ) -> None:
        super().__init__(navigationBarVisible=False, dateEditEnabled=False)
        self._today, self._done, self._tried, self._theme = today, done, tried, theme
        self.setAccessibleName(_("Calendar"))
        self.setVerticalHeaderFormat(self.VerticalHeaderFormat.NoVerticalHeader)
        self.setMaximumDate(QDate(today.year, today.month, today.day))
        self.setSelectedDate(self.maximumDate())
        names = QTextCharFormat()
        names.setFont(theme.font(11))
        names.setForeground(QColor(theme.quiet_text))
        names.setBackground(QColor(theme.window))
        for weekday in Qt.DayOfWeek:
            self.setWeekdayTextFormat(weekday, names)
        for days in self.findChildren(QTableView):
            days.setAccessibleName(self.accessibleName())
            days.setTabKeyNavigation(False)

    def minimumSizeHint(self) -> QSize:
        cell = touch.FINGER if touch.is_used() else _LEAST_CELL
        return QSize(7 * cell + _FRAME, 7 * cell + _FRAME)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    @property
    def day(self) -> date:
        return cast(date, self.selectedDate().toPython())

    def turn(self, months: int) -> None:
        self.setSelectedDate(self.selectedDate().addMonths(months))

    def paintCell(self, painter: QPainter, rect: QRect, shown: QDate) -> None:  # noqa: N802
        painter.save()
        painter.fillRect(rect, QColor(self._theme.window))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self._theme.retro)
        if shown.month() == self.monthShown():
            for paint in (self._paint_link, self._paint_day):
                paint(painter, cast(date, shown.toPython()), QRectF(rect))
        painter.restore()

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
    return min(cell.width(), cell.height()) / 2 - 3
