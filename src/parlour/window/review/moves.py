"""The list of a game's moves. A row is worded only when it is in view."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QTreeView

from parlour.core.i18n import _

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_NUMBER, _MOVE, _MARK = _COLUMNS = range(3)
_PADDING = 22


class Row(NamedTuple):
    number: int
    move: str
    mark: str
    colour: str
    """The colour of the mark and of the move's number."""


class _Rows(QAbstractTableModel):
    def __init__(self, row_at: Callable[[int], Row]) -> None:
        super().__init__()
        self.length = 0
        self._row_at = row_at

    def rowCount(self, parent: _Index = _ROOT) -> int:  # noqa: N802
        return 0 if parent.isValid() else self.length

    def columnCount(self, parent: _Index = _ROOT) -> int:  # noqa: N802
        return len(_COLUMNS)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            row = self._row_at(index.row())
            return (str(row.number), row.move, row.mark)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and index.column() != _MOVE:
            return QColor(self._row_at(index.row()).colour)
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column() != _MOVE:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None


class MoveList(QTreeView):
    """A list of moves for the mouse. Keyboard users have the timeline instead."""

    def __init__(self, row_at: Callable[[int], Row]) -> None:
        super().__init__()
        self._rows = _Rows(row_at)
        self._row = 0
        self.setModel(self._rows)
        self.setAccessibleName(_("Moves"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHeaderHidden(True)
        self.setStyleSheet("QTreeView::item { padding: 3px 4px; }")
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(_MOVE, QHeaderView.ResizeMode.Stretch)

    def refill(self, length: int, last_number: int, marks: Iterable[str]) -> None:
        self._rows.beginResetModel()
        self._rows.length = length
        self._rows.endResetModel()
        self.updateGeometry()
        widest = max(("−000", *marks), key=self.fontMetrics().horizontalAdvance)
        for column, text in ((_NUMBER, "0" * len(str(last_number))), (_MARK, widest)):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(text) + _PADDING)

    def show_row(self, row: int) -> None:
        self.setCurrentIndex(self._rows.index(row, _NUMBER))
        self._row = min(row, self._rows.length - 1)
        self._centre()

    def sizeHint(self) -> QSize:
        """Asks for one row, since the list takes whatever room the notes leave."""
        return QSize(0, self.sizeHintForRow(0) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre()

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:  # noqa: N802
        """Leaves out a last row that would be cut in half."""
        if self.visualRect(index).bottom() < self.viewport().height():
            super().drawRow(painter, option, index)

    def _centre(self) -> None:
        self.scrollTo(self._rows.index(self._row, _NUMBER), self.ScrollHint.PositionAtCenter)
