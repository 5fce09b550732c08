"""The words beside the table: the finding, and a note on the move in view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from parlour.analysis.commentary import sentences
from parlour.core.i18n import _
from parlour.window.review.captions import Caption
from parlour.window.review.layout import SidePanel
from parlour.window.theme import Theme
from parlour.window.widgets import frame, label

_PROGRESS_STEPS = 100
_STEADY_CARD_HEIGHT = 230


class Notes(QWidget, SidePanel):
    def __init__(
        self,
        move_list: QWidget,
        to_summary: QWidget,
        offers: Sequence[QWidget],
        extras: Sequence[QWidget],
        lines: Sequence[QWidget],
    ) -> None:
        """The `offers` go with the move, and the `extras` and `lines` come last."""
        super().__init__()
        self._move_list = move_list
        self.to_summary = to_summary
        self.scope = label(_("Summary of the whole game"), "quiet")
        self.title = label(wrap=True)
        self.detail = label(wrap=True)
        self.figures = label(role="quiet", wrap=True)
        self.proof = label(role="quiet", wrap=True)
        self.progress = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self.progress.setFixedHeight(8)
        self.progress.setAccessibleName(_("Progress of the review"))
        self.place = label(role="quiet")
        self.played = label(role="heading", wrap=True)
        self.grade = label(wrap=True)
        self.better = label(wrap=True)

        finding = QWidget()
        words = (self.scope, self.title, self.detail, self.figures, self.progress, to_summary)
        _fill(finding, 6, (0, 0, 0, 0), words, ())
        footer = QWidget()
        self._lines = _fill(footer, 4, (0, 0, 0, 0), (*extras, self.proof), lines)
        self.proof.hide()
        card = frame("card")
        _fill(card, 3, (12, 9, 12, 10), (self.place, self.played, self.grade, self.better), offers)
        sheet = QFrame()
        sheet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._grid = QGridLayout(sheet)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        self._finding, self._footer = finding, footer
        self._arrangement: tuple[bool, bool] | None = None
        self._card = card
        scroller = self.scroller = QScrollArea(widgetResizable=True)
        scroller.setAccessibleName(_("Notes"))
        scroller.setWidget(sheet)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.verticalScrollBar().rangeChanged.connect(self._take_focus_if_scrolling)
        for widget in (scroller.viewport(), sheet):
            widget.setAutoFillBackground(False)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(scroller, 1)

    def fit(self, theme: Theme, *, is_below: bool, is_long: bool, is_roomy: bool) -> None:
        self._arrange(side_by_side=is_below, with_list=is_long)
        ways = QBoxLayout.Direction
        self._lines.setDirection(ways.LeftToRight if is_long else ways.TopToBottom)
        self.title.setFont(theme.title_font(24 if is_roomy and not theme.flat else 19))

    def _arrange(self, *, side_by_side: bool, with_list: bool) -> None:
        if self._arrangement == (side_by_side, with_list):
            return
        self._arrangement, grid = (side_by_side, with_list), self._grid
        finding, card, moves, footer = self._finding, self._card, self._move_list, self._footer
        # Where they must scroll, the note on the move comes before the finding.
        for row, part in enumerate(
            (finding, card, moves) if with_list else (card, finding, moves, footer)
        ):
            grid.addWidget(part, row, 0)
        if with_list:  # There is room to keep its buttons in sight, however long the words are.
            self._column.addWidget(footer)
        if side_by_side:
            grid.addWidget(card, 0, 0, 4, 1, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(finding, 0, 1)
            grid.addWidget(footer, 3, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, int(side_by_side))
        grid.setRowStretch(2, 1)
        moves.setVisible(with_list)
        self._steady_the_card()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._steady_the_card()

    def _steady_the_card(self) -> None:
        """A minimum height keeps the list from jumping as the note's length changes."""
        height = min(_STEADY_CARD_HEIGHT, self.height() // 3)
        self._card.setMinimumHeight(0 if self._move_list.isHidden() else height)

    def show_finding(
        self, title: str, detail: str, figures: str = "", *, progress: float | None = None
    ) -> None:
        self.figures.setText(figures)
        self.figures.setVisible(bool(figures))
        self.title.setText(title)
        self.detail.setText(detail)
        self.progress.setVisible(progress is not None)
        self.progress.setValue(round((progress or 0) * _PROGRESS_STEPS))

    def show_scope(self, *, is_summary: bool, is_folded: bool) -> None:
        """A summary folds away beside any move but its own, which it would seem to be about."""
        self.scope.setVisible(is_summary)
        self.to_summary.setVisible(is_summary and is_folded)
        for widget in (self.title, self.detail):
            widget.setVisible(not (is_summary and is_folded))

    def show_proof(self, proof: str) -> None:
        self.proof.setText(proof)
        self.proof.setVisible(bool(proof))

    def show_move(self, caption: Caption) -> None:
        self.place.setText(caption.place)
        self.played.setText(sentences(caption.played))
        self.grade.setStyleSheet(f"color: {caption.colour}")
        for widget, text in ((self.grade, caption.grade), (self.better, caption.note)):
            widget.setText(text)
            widget.setVisible(bool(text))

    def _take_focus_if_scrolling(self, _least: int, most: int) -> None:
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus if most else Qt.FocusPolicy.NoFocus)


def _fill(
    holder: QWidget,
    spacing: int,
    margins: tuple[int, int, int, int],
    widgets: Sequence[QWidget],
    buttons: Sequence[QWidget],
) -> QBoxLayout:
    """Returns the row of buttons."""
    column = QVBoxLayout(holder)
    column.setSpacing(spacing)
    column.setContentsMargins(*margins)
    for widget in widgets:
        column.addWidget(widget)
    column.addStretch()
    column.addLayout(row := QHBoxLayout())
    row.setSpacing(6)
    row.setContentsMargins(0, 4 if buttons else 0, 0, 0)
    for each in buttons:
        row.addWidget(each)
    return row
