"""Results over time: a bar for each game, or a line through runs of games when there are many."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QWidget

from parlour.catalog import Aim, AnyGame
from parlour.core.i18n import _
from parlour.session.wording import joined
from parlour.store.statistics import Period
from parlour.window.board.access import announce
from parlour.window.statistics.figures import write_date, write_number, write_percentage
from parlour.window.statistics.tiles import paint_card
from parlour.window.theme import Style, mix, translucent

MOST_BARS = 60
_MOST_RUNS = 40
_FEWEST_SLOTS = 12
_WIDEST_BAR = 26
_MARGIN = 16
_ALIGN = Qt.AlignmentFlag


def period_count(played: int) -> int:
    """How many periods to draw for so many games."""
    return played if played <= MOST_BARS else min(_MOST_RUNS, math.isqrt(played))


def axis_marks(highest: float) -> range:
    """From zero to `highest` or just beyond, in at most six round steps."""
    highest = max(highest, 4)
    power = 10 ** math.floor(math.log10(max(highest / 6, 1)))
    step = next(power * size for size in (1, 2, 5, 10) if 6 * power * size >= highest)
    return range(0, math.ceil(highest / step) * step + 1, step)


class Chart(QWidget):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style
        self._periods: Sequence[Period] = ()
        self._values: list[float | None] = []
        """A value is None if the chart shows moves to win, and that period has no win."""
        self._marks = axis_marks(0)
        self._single_games = True
        self._shows_wins = self._shows_moves = False
        self._to_beat: int | None = None
        self._pointed: int | None = None
        self.setMinimumHeight(200)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_periods(self, game: AnyGame, periods: Sequence[Period], kind_name: str = "") -> None:
        self._periods = periods
        self._single_games = all(period.played == 1 for period in periods)
        self._shows_wins = game.aim is Aim.WIN and not self._single_games
        self._shows_moves, self._to_beat = game.aim is Aim.FEWEST_MOVES, game.moves_to_beat
        self._values = [self._value(period) for period in periods]
        self._marks = axis_marks(max(value or 0 for value in (*self._values, self._to_beat)))
        if self._shows_moves:
            title = _("Moves to win (low is good)")
        elif self._shows_wins:
            title = _("Win rate over time")
        else:
            title = _("Score of each game") if self._single_games else _("Average score over time")
        self.setAccessibleName(joined(title, kind_name))
        self._point_at(None)

    def caption(self) -> str:
        """Describes the point under the pointer, or else how to read the chart."""
        if self._pointed is not None:
            return self._describe(self._pointed)
        if self._to_beat and self._periods:
            return _("Dashed: the original’s record of {moves}").format(moves=self._to_beat)
        if not self._single_games:
            length = write_number(self._periods[0].played)
            return _("About {count} games to a point").format(count=length)
        return _("A dot marks a win") if any(period.won for period in self._periods) else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot = self._plot()
        index = math.floor((event.position().x() - plot.left()) / self._slot_width(plot))
        self._point_at(index if 0 <= index < len(self._periods) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        last = len(self._periods) - 1
        if step is None or last < 0:
            event.ignore()
        else:
            self._point_at(
                last if self._pointed is None else min(max(self._pointed + step, 0), last)
            )
            announce(self, self.caption())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._style.theme
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), theme, focused=self.hasFocus())
            self._paint_heading(painter)
            plot = self._plot()
            if not self._periods:
                painter.drawText(plot, _ALIGN.AlignCenter, _("Your results will be drawn here."))
                return
            self._paint_axes(painter, plot)
            (self._paint_bars if self._single_games else self._paint_line)(painter, plot)
            if self._to_beat:
                self._paint_record(painter, plot, self._to_beat)

    def _value(self, period: Period) -> float | None:
        if self._shows_moves:
            return period.moves_to_win
        return 100 * period.won / period.played if self._shows_wins else period.average_score

    def _point_at(self, index: int | None) -> None:
        self._pointed = index
        self.setAccessibleDescription(self.caption())
        self.update()

    def _describe(self, index: int) -> str:
        period = self._periods[index]
        date = write_date(period.last)
        if self._shows_moves and period.moves_to_win is not None:
            single = self._single_games
            wording = _("{date}: won in {moves}") if single else _("To {date}: average {moves}")
            return wording.format(
                date=date, moves=write_number(period.moves_to_win, int(not single))
            )
        if self._shows_wins or (self._shows_moves and not self._single_games):
            return _("To {date}: won {won} of {played}").format(
                date=date, won=write_number(period.won), played=write_number(period.played)
            )
        if not self._single_games:
            average = write_number(period.average_score, 1)
            return _("To {date}: average {score}").format(date=date, score=average)
        wording = _("{date}: won, score {score}") if period.won else _("{date}: score {score}")
        wording = _("{date}: lost, {score} left") if self._shows_moves else wording
        return wording.format(date=date, score=write_number(period.average_score))

    def _write_mark(self, value: int) -> str:
        return write_percentage(value) if self._shows_wins else write_number(value)

    def _plot(self) -> QRectF:
        labels = self.fontMetrics().horizontalAdvance(self._write_mark(self._marks[-1]))
        return QRectF(self.rect()).adjusted(_MARGIN + labels + 6, 54, -_MARGIN, -34)

    def _slot_width(self, plot: QRectF) -> float:
        return plot.width() / max(len(self._periods), _FEWEST_SLOTS * self._single_games)

    def _place(self, plot: QRectF, index: int, value: float) -> QPointF:
        x = plot.left() + (index + 0.5) * self._slot_width(plot)
        return QPointF(x, plot.bottom() - plot.height() * value / self._marks[-1])

    def _paint_heading(self, painter: QPainter) -> None:
        line = QRectF(_MARGIN, 12, self.width() - 2 * _MARGIN, 22)
        painter.setFont(self._style.font(14, bold=True))
        painter.setPen(QColor(self._style.theme.text))
        painter.drawText(line, _ALIGN.AlignVCenter, self.accessibleName())
        painter.setFont(self._style.font(12))
        painter.setPen(QColor(self._style.theme.quiet_text))
        painter.drawText(line, _ALIGN.AlignVCenter | _ALIGN.AlignRight, self.caption())

    def _paint_axes(self, painter: QPainter, plot: QRectF) -> None:
        theme = self._style.theme
        dots = Qt.PenStyle.DotLine if theme.flat else Qt.PenStyle.SolidLine
        for mark in self._marks:
            y = round(self._place(plot, 0, mark).y()) + 0.5
            painter.setPen(QPen(QColor(theme.line), 1, dots if mark else Qt.PenStyle.SolidLine))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme.quiet_text))
            beside = QRectF(0, y - 10, plot.left() - 8, 20)
            painter.drawText(
                beside, _ALIGN.AlignVCenter | _ALIGN.AlignRight, self._write_mark(mark)
            )

        first, last = write_date(self._periods[0].first), write_date(self._periods[-1].last)
        both = painter.fontMetrics().horizontalAdvance(first + last) + _MARGIN
        width = max(both, len(self._periods) * self._slot_width(plot))
        below = QRectF(plot.left(), plot.bottom() + 6, width, 18)
        painter.drawText(below, _ALIGN.AlignLeft, first)
        if last != first:
            painter.drawText(below, _ALIGN.AlignRight, last)

    def _paint_record(self, painter: QPainter, plot: QRectF, moves: int) -> None:
        theme, y = self._style.theme, round(self._place(plot, 0, moves).y()) + 0.5
        painter.setPen(QPen(QColor(theme.text), 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))

    def _paint_bars(self, painter: QPainter, plot: QRectF) -> None:
        theme = self._style.theme
        width = min(_WIDEST_BAR, self._slot_width(plot) * 0.68)
        radius = 0 if theme.retro else min(3, width / 2)
        any_won = any(period.won for period in self._periods)
        plain = mix(theme.quiet_text, theme.raised, 0.45) if any_won else theme.accent
        painter.setPen(Qt.PenStyle.NoPen)
        for index, (period, value) in enumerate(zip(self._periods, self._values, strict=True)):
            top = self._place(plot, index, value or 0)
            height = max(2, plot.bottom() - top.y())
            colour = theme.accent if period.won else plain
            painter.setBrush(QColor(theme.text if index == self._pointed else colour))
            bar = QRectF(top.x() - width / 2, plot.bottom() - height, width, height)
            painter.drawRoundedRect(bar, radius, radius)
            if period.won:
                painter.drawEllipse(QPointF(top.x(), bar.top() - 7), 2.8, 2.8)

    def _paint_line(self, painter: QPainter, plot: QRectF) -> None:
        theme = self._style.theme
        known = {index: value for index, value in enumerate(self._values) if value is not None}
        if not (points := [self._place(plot, index, value) for index, value in known.items()]):
            return
        if not theme.flat:
            wash = QLinearGradient(plot.topLeft(), plot.bottomLeft())
            wash.setColorAt(0, translucent(theme.accent, 0.35))
            wash.setColorAt(1, translucent(theme.accent, 0.02))
            feet = [QPointF(points[end].x(), plot.bottom()) for end in (-1, 0)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon(QPolygonF(points + feet))
        line = QPen(QColor(theme.accent), 2)
        line.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(line)
        painter.drawPolyline(QPolygonF(points))
        for index, point in zip(known, points, strict=True):
            pointed = index == self._pointed
            painter.setBrush(QColor(theme.text if pointed else theme.raised))
            radius = 5 if pointed else 2.5
            painter.drawEllipse(point, radius, radius)
