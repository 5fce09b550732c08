"""A read-only table of plain text."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from parlour.window import touch

_ROW_HEIGHT = 30
_TALLEST_ROW = 80
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CELL_PADDING = 19


class Grid(QTableWidget):
    chosen = Signal()
    """The player has pressed Enter on a row, or double-clicked it."""

    def __init__(self, name: str, empty_text: str = "") -> None:
        super().__init__()
        self._empty_text = empty_text
        self._words: Sequence[int] = ()
        self._reserved: dict[int, int] = {}
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self._size_rows()
        self.horizontalHeader().setMinimumSectionSize(_CELL_PADDING)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.doubleClicked.connect(self.chosen)

    def start(self, headings: Sequence[str], words: Sequence[int] = (0,)) -> None:
        """Empties the table. Columns in `words` align left, and the rest right, as numbers."""
        self._words = words
        self.setRowCount(0)
        self.setColumnCount(len(headings))
        for column, heading in enumerate(headings):
            self.setHorizontalHeaderItem(column, self._item(column, heading))
        self._measure()

    def add_rows(self, rows: Iterable[Sequence[str]]) -> None:
        for texts in rows:
            row = self.rowCount()
            self.insertRow(row)
            for column, text in enumerate(texts):
                self.setItem(row, column, self._item(column, text))
        self._measure()

    def reserve(self, column: int, letters: int) -> None:
        """Keeps a column wide enough for text that has yet to be typed."""
        self._reserved[column] = letters
        self._measure()

    def height_for(self, rows: int) -> int:
        self.ensurePolished()
        header = self.horizontalHeader().sizeHint().height()
        return header + rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()

    def spread(self, rows: int) -> None:
        """Lets a fixed number of rows grow to share the table's height, up to a limit."""
        self.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setMaximumHeight(self.height_for(rows) + rows * (_TALLEST_ROW - _ROW_HEIGHT))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._size_rows()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self._empty_text)

    def _size_rows(self) -> None:
        height = touch.FINGER if touch.is_used() else _ROW_HEIGHT
        self.verticalHeader().setDefaultSectionSize(height)

    def _item(self, column: int, text: str) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(_LEFT if column in self._words else _RIGHT)
        return item

    def _measure(self) -> None:
        """Gives each column what its text needs, and shares out the rest."""
        columns = range(self.columnCount())
        widths = [self._needed_width(column) for column in columns]
        spare = self.viewport().width() - sum(widths)
        if spare < 0 and self._words:
            widest = max(self._words, key=widths.__getitem__)
            widths[widest] = max(widths[widest] + spare, widths[widest] // 2)
        for column in columns:
            self.setColumnWidth(column, widths[column] + (max(spare, 0) + column) // len(columns))

    def _needed_width(self, column: int) -> int:
        cells = (self.item(row, column) for row in range(self.rowCount()))
        texts = {cell.text() for cell in (self.horizontalHeaderItem(column), *cells) if cell}
        texts.add("n" * self._reserved.get(column, 0))
        return max(map(self.fontMetrics().horizontalAdvance, texts)) + _CELL_PADDING
