"""A slider over a game's positions, drawn as a chart."""

from collections.abc import Sequence
from itertools import groupby
from typing import Generic

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
)
from PySide6.QtWidgets import QAbstractSlider

from parlour.analysis.commentary import VERDICT_WORDS
from parlour.core.i18n import _
from parlour.core.rules import MoveT
from parlour.search.coach import Verdict
from parlour.valuation.base import Judgement
from parlour.window.art.paths import pen
from parlour.window.review.chart import Chart
from parlour.window.theme import Theme, black_or_white, mix, translucent

_SIDE_MARGIN = 12
_LEGEND_HEIGHT = 20
_FLAG_HEIGHT = 16
_RIBBON_HEIGHT = 16
_TEXT_PIXELS = 11
_MARK_RADIUS = 4.5
_CENTRED = Qt.AlignmentFlag.AlignCenter


def judgement_colour(judgement: Judgement, theme: Theme) -> str:
    if judgement is Judgement.INACCURACY:
        return mix(theme.warning, theme.quiet_text, 0.45)
    return theme.warning if judgement.is_slip else theme.good


class Timeline(QAbstractSlider, Generic[MoveT]):
    """A slider whose value is a position. A move is drawn at the position it was made in."""

    def __init__(self, chart: Chart[MoveT], theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(_("Timeline"))
        self.set_chart(chart)

    def set_chart(self, chart: Chart[MoveT]) -> None:
        self.chart = chart
        values = (*chart.curve, *chart.bounds)
        self._low, self._high = min(values), max(values)
        self.setMaximum(len(chart.curve) - 1)
        self.update()

    def x_of(self, position: float) -> float:
        return self._plot.left() + self._plot.width() * position / self.chart.span

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            share = (event.position().x() - self._plot.left()) / self._plot.width()
            self.setSliderPosition(round(share * self.chart.span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not self._theme.retro)
            painter.setFont(self._theme.font(_TEXT_PIXELS, bold=True))
            self._paint_curve(painter)
            self._paint_marks(painter)
            self._paint_ribbon(painter)
            self._paint_cursor(painter)
            self._paint_flags(painter)
            self._paint_legend(painter)

    @property
    def _plot(self) -> QRectF:
        top = _LEGEND_HEIGHT + _FLAG_HEIGHT / 2
        return QRectF(self.rect()).adjusted(_SIDE_MARGIN, top, -_SIDE_MARGIN, -_RIBBON_HEIGHT - 2)

    def _point(self, position: int, value: float) -> QPointF:
        plot = self._plot.adjusted(0, _FLAG_HEIGHT / 2, 0, -6)
        share = (value - self._low) / ((self._high - self._low) or 1)
        return QPointF(self.x_of(position), plot.bottom() - share * plot.height())

    def _points(self, values: Sequence[float], first: int, last: int) -> list[QPointF]:
        """Returns about one point a pixel at most, so that a long game still scrubs smoothly."""
        stride = max(1, self.chart.span // max(1, self.width()))
        return [self._point(each, values[each]) for each in (*range(first, last, stride), last)]

    def _runs(self) -> list[tuple[Verdict, int, int]]:
        """Groups the moves into runs by the verdict of the position that each leads to."""
        runs: list[tuple[Verdict, int, int]] = []
        for verdict, run in groupby(self.chart.verdicts[1:] or self.chart.verdicts):
            start = runs[-1][2] if runs else 0
            runs.append((verdict, start, start + len(list(run))))
        return runs

    def _colour(self, verdict: Verdict) -> str:
        theme = self._theme
        colours = {Verdict.WIN: theme.good, Verdict.LOSS: theme.warning}
        return colours.get(verdict, theme.quiet_text)

    def _paint_curve(self, painter: QPainter) -> None:
        plot, theme = self._plot, self._theme
        points = self._points(self.chart.curve, 0, self.maximum())
        painter.setPen(pen(theme.line, 1, Qt.PenStyle.DotLine))
        for bound in self.chart.bounds:
            painter.drawLine(self._point(0, bound), self._point(self.chart.span, bound))
        if not theme.flat:
            wash = QLinearGradient(plot.topLeft(), plot.bottomLeft())
            wash.setColorAt(0, translucent(theme.quiet_text, 0.3))
            wash.setColorAt(1, translucent(theme.quiet_text, 0.05))
            feet = [QPointF(end.x(), plot.bottom()) for end in (points[-1], points[0])]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon(QPolygonF([*points, *feet]))
        painter.setPen(pen(theme.quiet_text, 1.6))
        painter.drawPolyline(QPolygonF(points))

    def _paint_marks(self, painter: QPainter) -> None:
        """Draws a slip as a vertical drop, and any luck as a line onward from its foot."""
        chart, theme = self.chart, self._theme
        lucky = set(chart.strokes_of_luck)
        for position, remark in enumerate(chart.remarks):
            top = self._point(position, chart.curve[position])
            foot = self._point(position, max(chart.curve[position] - remark.given_up, self._low))
            if position + 1 in lucky:
                end = self._point(position + 1, chart.curve[position + 1])
                painter.setPen(pen(theme.accent, 2))
                painter.drawLine(foot, end)
                self._paint_luck(painter, end)
            if remark.judgement.is_slip:
                colour = judgement_colour(remark.judgement, theme)
                painter.setPen(pen(colour, 3))
                painter.drawLine(top, foot)
                self._paint_slip(painter, foot, colour)

    def _paint_luck(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(pen(self._theme.accent, 1.8))
        painter.setBrush(QColor(self._theme.surface))
        painter.drawEllipse(centre, _MARK_RADIUS - 1, _MARK_RADIUS - 1)

    def _paint_slip(self, painter: QPainter, tip: QPointF, colour: str = "") -> None:
        corners = ((-1, -1), (1, -1), (0, 0.9))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour or self._theme.warning))
        painter.drawPolygon(QPolygonF([tip + QPointF(*each) * _MARK_RADIUS for each in corners]))

    def _paint_ribbon(self, painter: QPainter) -> None:
        """Shows each verdict by pattern, words and colour. With no verdicts, it draws an axis."""
        plot, theme = self._plot, self._theme
        ribbon = QRectF(plot.left(), plot.bottom(), plot.width(), _RIBBON_HEIGHT)
        if not self.chart.verdicts:
            self._paint_axis(painter, ribbon)
            return
        for verdict, first, last in self._runs():
            band, colour = QRectF(ribbon), self._colour(verdict)
            band.setLeft(self.x_of(first))
            band.setRight(self.x_of(last))
            ground = theme.surface
            if verdict is Verdict.UNKNOWN:
                painter.fillRect(band, QBrush(translucent(colour, 0.6), Qt.BrushStyle.BDiagPattern))
            else:
                solid = theme.flat and verdict is Verdict.WIN
                ground = colour if solid else mix(theme.surface, colour, 0.3)
                painter.fillRect(band, QColor(ground))
            for words in self._names(verdict):
                spare = (band.width() - painter.fontMetrics().horizontalAdvance(words)) / 2 - 5
                if spare >= 0:
                    break
            if spare >= 0:
                painter.fillRect(band.adjusted(spare, 0, -spare, 0), QColor(ground))
                painter.setPen(QColor(black_or_white(ground) if theme.flat else theme.text))
                painter.drawText(band, _CENTRED, words)

    def _names(self, verdict: Verdict) -> list[str]:
        """Returns a verdict's names, the longest first."""
        word = VERDICT_WORDS[verdict]
        peeking = _("Seeing every card: {verdict}").format(verdict=word.lower())
        return [peeking, word] if self.chart.verdicts_peek else [word]

    def _paint_axis(self, painter: QPainter, ribbon: QRectF) -> None:
        painter.setPen(pen(self._theme.line, 1))
        painter.drawLine(ribbon.topLeft(), ribbon.topRight())
        steps = (step * 10**power for power in range(6) for step in (1, 2, 5))
        step = next((each for each in steps if each * ribbon.width() >= 70 * self.chart.span), 1)
        painter.setPen(QColor(self._theme.quiet_text))
        for number in range(step, self.chart.span + 1, step):
            box = QRectF(self.x_of(number - 1) - 30, ribbon.top() + 2, 60, ribbon.height())
            painter.drawText(box, _CENTRED, str(number))

    def _paint_cursor(self, painter: QPainter) -> None:
        theme, position = self._theme, self.value()
        spot = self._point(position, self.chart.curve[position])
        colour = theme.accent if self.hasFocus() else theme.text
        painter.setPen(pen(colour, 2 if self.hasFocus() else 1))
        painter.drawLine(
            QPointF(spot.x(), self._plot.top()), QPointF(spot.x(), self._plot.bottom())
        )
        painter.setPen(pen(theme.surface, 2))
        painter.setBrush(QColor(colour))
        radius = 6.5 if self.hasFocus() else 5
        painter.drawEllipse(spot, radius, radius)

    def _paint_flags(self, painter: QPainter) -> None:
        placed: list[QRectF] = []
        for number in self.chart.flags:
            width = painter.fontMetrics().horizontalAdvance(str(number)) + 12
            left = min(max(self.x_of(number - 1) - width / 2, 0), self.width() - width)
            flag = QRectF(left, _LEGEND_HEIGHT, width, _FLAG_HEIGHT)
            if not any(map(flag.intersects, placed)):
                placed.append(flag)
                radius = 0 if self._theme.retro else _FLAG_HEIGHT / 2
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self._theme.warning))
                painter.drawRoundedRect(flag, radius, radius)
                painter.setPen(QColor(black_or_white(self._theme.warning)))
                painter.drawText(flag, _CENTRED, str(number))

    def _paint_legend(self, painter: QPainter) -> None:
        chart, theme = self.chart, self._theme
        painter.setFont(theme.font(_TEXT_PIXELS + 1))
        metrics, middle = painter.fontMetrics(), _LEGEND_HEIGHT / 2
        reading = chart.reading(self.value())
        painter.setPen(QColor(theme.text))
        painter.drawText(QPointF(_SIDE_MARGIN, middle + metrics.ascent() / 2 - 1), reading)
        right = float(self.width() - _SIDE_MARGIN)
        for marks, words, paint in (
            (chart.strokes_of_luck, _("Luck"), self._paint_luck),
            (chart.flags, _("Slip"), self._paint_slip),
        ):
            left = right - metrics.horizontalAdvance(words)
            if marks and left - 30 > metrics.horizontalAdvance(reading):
                paint(painter, QPointF(left - 10, middle))
                painter.setPen(QColor(theme.quiet_text))
                painter.drawText(QPointF(left, middle + metrics.ascent() / 2 - 1), words)
                right = left - 30
