"""The lines that have been tried: a row of the current one's moves, with the others below it."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from parlour.core.i18n import _, capitalised
from parlour.core.rules import MoveT, StateT
from parlour.core.speech import in_words
from parlour.session.analysis import AnalysisSession
from parlour.window.theme import Theme, mix
from parlour.window.touch import FINGER

_LEAST_WIDTH = 184
_LEAST_FOR_A_PIECE = 290
"""A falling piece's move has a longer name than any card's."""


class MoveChip(QAbstractButton):
    def __init__(self, parent: QWidget, theme: Theme, go_to: Callable[[int, int], object]) -> None:
        super().__init__(parent)
        self.position = self.line = 0
        self.is_here = self.is_other = self.is_ahead = False
        self._theme = theme
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: go_to(self.position, self.line))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._theme, QRectF(self.rect()).adjusted(3, 4, -3, -4)
        ground = theme.surface if self.is_other or self.is_ahead else theme.raised
        ground = mix(ground, theme.text, 0.08 * self.underMouse())
        ink = theme.quiet_text if self.is_other or self.is_ahead else theme.text
        if self.is_here:
            ground, ink = mix(theme.surface, theme.accent, 0 if theme.flat else 0.2), theme.text
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.line))
            if self.is_here:
                painter.setPen(QPen(QColor(theme.accent), 3 if theme.flat else 1))
            if self.is_other:
                painter.setPen(QPen(QColor(theme.quiet_text), 1, Qt.PenStyle.DashLine))
            painter.setBrush(QColor(ground))
            radius = 0 if theme.retro else 8
            painter.drawRoundedRect(box, radius, radius)
            lead = _("or") if self.is_other else str(self.position or "")
            box, flags = box.adjusted(9, 0, -6, 0), Qt.AlignmentFlag.AlignVCenter
            painter.setFont(theme.font(11))
            painter.setPen(QColor(theme.quiet_text))
            painter.drawText(box, flags, lead)
            box.adjust(painter.fontMetrics().horizontalAdvance(lead) + 7 * bool(lead), 0, 0, 0)
            painter.setFont(theme.font(13, bold=self.is_here))
            painter.setPen(QColor(ink))
            if painter.fontMetrics().horizontalAdvance(self.text()) > box.width():
                painter.setFont(theme.font(11, bold=self.is_here))
            # Smaller words have room for two lines, and wrapping wastes some of the first.
            elide = painter.fontMetrics().elidedText
            words = elide(self.text(), Qt.TextElideMode.ElideRight, int(1.8 * box.width()))
            painter.drawText(box, flags.value | Qt.TextFlag.TextWordWrap.value, words)


class LineStrip(QWidget, Generic[StateT, MoveT]):
    """It shows the moves around the position. The keyboard has commands for the same steps."""

    def __init__(self, session: AnalysisSession[StateT, MoveT], theme: Theme) -> None:
        super().__init__()
        self.chips: list[MoveChip] = []
        self._session, self._theme = session, theme
        self._first = 0
        self.setAccessibleName(_("Moves"))

    def refresh(self) -> None:
        session, variations = self._session, self._session.variations
        least = _LEAST_FOR_A_PIECE if session.game.is_real_time else _LEAST_WIDTH
        across, here = max(self.width() // least, 1), variations.position
        # The row keeps still until the position comes to one of its ends.
        margin = int(across > 2)
        first = min(max(self._first, here + margin + 1 - across), here - margin)
        self._first = first = max(min(first, len(variations.line) + 1 - across), 0)
        places = []
        for position in range(first, min(first + across, len(variations.line) + 1)):
            places.append((position, variations.current, 0))
            if position and self.height() >= 2 * FINGER:
                choices = variations.choices(position - 1)
                moves = list(choices)
                following = moves.index(variations.line[position - 1]) + 1
                places += [(position, choices[moves[following % len(moves)]], 1)] * (len(moves) > 1)
        while len(self.chips) < len(places):
            self.chips.append(MoveChip(self, self._theme, session.go_to))
        for chip in self.chips[len(places) :]:
            chip.hide()
        width = self.width() // across
        for chip, (position, line, row) in zip(self.chips, places, strict=False):
            chip.position, chip.line, chip.is_other = position, line, bool(row)
            chip.is_here, chip.is_ahead = position == here and not row, position > here
            chip.setText(capitalised(session.name_move(position, line)) if position else _("Start"))
            chip.setAccessibleName(in_words(chip.text()))
            chip.setGeometry((position - first) * width, row * FINGER, width, FINGER)
            chip.show()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._session.go_to(self._session.position - round(event.angleDelta().y() / 120))
