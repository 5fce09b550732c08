"""The words beside the analysis board: the position's value, and the best few moves."""

from functools import partial
from typing import Generic

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from parlour.analysis.findings import MOST_CANDIDATES
from parlour.core.i18n import _, capitalised
from parlour.core.rules import MoveT, StateT
from parlour.core.speech import in_words
from parlour.session import analysis_wording as wording
from parlour.session.analysis import AnalysisSession
from parlour.session.walkthrough import Role
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.review.layout import SidePanel
from parlour.window.theme import Theme, mix
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel, label

_Align = Qt.AlignmentFlag
_INSET, _GAP = 13, 10


class MoveRow(QAbstractButton):
    """The top line has the move and its value. Below are its line, and what it gives up."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.value = self.line = self.loss = ""
        self.role = Role.ADVISED
        self.is_large = True
        self._theme = theme
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def name_lines(self) -> tuple[QFont, list[str]]:
        """Wraps the move's name in full, since its end may be all that sets it apart."""
        theme, pixels, inside = self._theme, self._pixels, self.width() - 2 * _INSET
        taken = (
            QFontMetricsF(theme.font(pixels - 2)).horizontalAdvance(self.value),
            QFontMetricsF(self._small).horizontalAdvance(self.loss),
        )
        widths = [inside - each - _GAP for each in taken]
        font = theme.font(pixels, bold=True)
        if _split(self.text(), font, widths[0])[1]:
            font = theme.font(pixels - 2, bold=True)
        lines, rest = [], self.text()
        while rest:
            line, rest = _split(rest, font, widths.pop(0) if widths else inside)
            lines.append(line)
        return font, lines

    def fit_name(self) -> None:
        more = max(len(self.name_lines()[1]) - 2, 0) * self._line_height
        self.setFixedHeight(FINGER + (20 if self.is_large else 2) + more)
        self.update()

    @property
    def _pixels(self) -> int:
        return 16 if self.is_large else 14

    @property
    def _line_height(self) -> int:
        return 21 if self.is_large else 17

    @property
    def _small(self) -> QFont:
        return self._theme.font(min(self._pixels - 2, 13))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_name()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._theme, QRectF(self.rect()).adjusted(2, 2, -2, -2)
        ground = mix(theme.raised, theme.text, 0.06 * self.underMouse())
        edge = QPen(QColor(theme.line))
        if self.isChecked():
            ground = theme.raised if theme.flat else mix(theme.raised, theme.accent, 0.12)
            edge = QPen(QColor(theme.accent), 3.5 if theme.flat else 1.6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.text), 2) if self.hasFocus() else edge)
            painter.setBrush(QColor(ground))
            radius = 0 if theme.retro else 9
            painter.drawRoundedRect(box, radius, radius)
            self._write(painter)

    def _write(self, painter: QPainter) -> None:
        theme, step, (bold, names) = self._theme, self._line_height, self.name_lines()
        count = max(len(names), 2)
        top, width = (self.height() - count * step) / 2, self.width() - 2 * _INSET
        lines = [QRectF(_INSET, top + number * step, width, step) for number in range(count)]

        def write(box: QRectF, text: str, font: QFont, ink: str, align: _Align) -> QRectF:
            """Returns the room that is left on that line."""
            painter.setFont(font)
            painter.setPen(QColor(ink))
            metrics = painter.fontMetrics()
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
            painter.drawText(box, align | _Align.AlignVCenter, text)
            return box.adjusted(0, 0, -metrics.horizontalAdvance(text) - _GAP, 0)

        small, left, right = self._small, _Align.AlignLeft, _Align.AlignRight
        ink = {Role.ADVISED: theme.good, Role.WORSE: theme.warning}.get(self.role, theme.quiet_text)
        write(lines[0], self.value, theme.font(self._pixels - 2), theme.text, right)
        beside_loss = write(lines[1], self.loss, small, ink, right)
        for line, words in zip(lines, names, strict=False):
            write(line, words, bold, theme.text, left)
        if len(names) == 1:  # A longer name takes the place of the move's line.
            write(beside_loss, self.line, small, theme.quiet_text, left)


def _split(text: str, font: QFont, width: float) -> tuple[str, str]:
    """Returns the words that fit in that width, and the rest."""
    words, measure = text.split(" "), QFontMetricsF(font).horizontalAdvance
    count = next(
        (n for n in range(len(words), 1, -1) if measure(" ".join(words[:n])) < width - 1), 1
    )
    return " ".join(words[:count]), " ".join(words[count:])


class AdvicePanel(QWidget, SidePanel, Generic[StateT, MoveT]):
    def __init__(
        self, session: AnalysisSession[StateT, MoveT], theme: Theme, why: QPushButton
    ) -> None:
        super().__init__()
        self._session, self._theme, self.why = session, theme, why
        self.caption = FittedLabel("quiet")
        self.title = label()
        self.verdict = label(wrap=True)
        self.words = label(wrap=True)
        self.line = label(role="quiet", wrap=True)
        self.rows = [MoveRow(theme) for _number in range(MOST_CANDIDATES)]
        self.play = finger_button(_("Play it"), session.play_chosen, primary=True)
        self.ask_again = finger_button(_("Try again"), session.ask)

        sheet, finding, choices = QWidget(), QVBoxLayout(), QVBoxLayout()
        self._heading = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._heading.addWidget(self.title)
        self._heading.addWidget(self.caption, 1)
        finding.addLayout(self._heading)
        finding.addWidget(self.verdict)
        for number, row in enumerate(self.rows):
            row.clicked.connect(partial(self._choose, number))
            choices.addWidget(row)
        self._detail = QVBoxLayout()
        self._detail.addWidget(self.words)
        self._detail.addWidget(self.line)
        self._detail.addStretch()
        self._first, self._halves = (
            QVBoxLayout(),
            QBoxLayout(QBoxLayout.Direction.TopToBottom, sheet),
        )
        self._first.addLayout(finding)
        self._first.addLayout(choices)
        self._first.addStretch()
        self._halves.addLayout(self._first)
        self._halves.addLayout(self._detail, 1)
        self._halves.setContentsMargins(0, 0, 0, 0)
        for layout, spacing in ((finding, 1), (choices, 0), (self._detail, 8)):
            layout.setSpacing(spacing)
        sheet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setWidget(sheet)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        column, buttons = QVBoxLayout(self), QHBoxLayout()
        for each in (why, self.play, self.ask_again):
            buttons.addWidget(each)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._scroller, 1)
        column.addLayout(buttons)

    def fit(self, theme: Theme, *, is_below: bool, is_long: bool, is_roomy: bool) -> None:
        directions = QBoxLayout.Direction
        self._halves.setDirection(directions.LeftToRight if is_below else directions.TopToBottom)
        self._halves.setStretch(0, int(is_below))
        is_large = is_roomy and not is_below
        self._halves.setSpacing(14 if is_large or is_below else 6)
        self._first.setSpacing(14 if is_large else 4)
        self.title.setFont(theme.title_font(30 if is_large and not theme.flat else 19))
        self._heading.setDirection(directions.BottomToTop if is_large else directions.LeftToRight)
        self._heading.setSpacing(0 if is_large else 10)
        self.caption.setFixedHeight(20 if is_large else 26)
        self.words.setStyleSheet(f"font-size: {15 if is_large else 14}px")
        for row in self.rows:
            row.is_large = is_large
            row.fit_name()

    def refresh(self) -> None:
        session, theme = self._session, self._theme
        caption, title = wording.headline(session)
        verdict, is_good = wording.verdict(session)
        colour = theme.quiet_text if is_good is None else theme.good if is_good else theme.warning
        self.verdict.setStyleSheet(f"color: {colour}")
        topic, moves = session.explainer.topic, session.good_moves
        line = wording.line_of(session, moves[session.chosen].plan) if moves else []
        texts = {
            self.caption: caption,
            self.title: title,
            self.verdict: verdict,
            self.words: topic.words if topic else wording.apology(session),
            self.line: _("The line: {moves}.").format(moves="; ".join(line)) * (len(line) > 1),
        }
        for widget, text in texts.items():
            widget.setText(text)
            widget.setAccessibleName(in_words(text))
            widget.setVisible(bool(text))
        for number, row in enumerate(self.rows):
            row.setVisible(number < len(moves))
            row.setChecked(number == session.chosen)
        for row, move in zip(self.rows, moves, strict=False):
            row.setText(capitalised(move.plan.name))
            row.value, row.loss, row.role = move.value, move.loss, move.role
            row.line = wording.sequel(session, move.plan)
            row.setAccessibleName(in_words(wording.spoken(move)))
            row.fit_name()
        self.ask_again.setVisible(bool(session.failure))
        for each, is_ready in (
            (self.play, bool(moves)),
            (self.why, session.explainer.can_show_why),
        ):
            each.setVisible(session.can_move and not session.failure)
            each.setEnabled(is_ready)

    def _choose(self, number: int) -> None:
        self._session.choose(number)
