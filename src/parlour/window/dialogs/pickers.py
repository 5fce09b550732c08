"""Choosing by eye: card backs, colours, and a sample of the table that they make."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from parlour.core.cards import Card
from parlour.core.i18n import _
from parlour.core.scene import CARD_ASPECT, CardBack, CardFace, Look
from parlour.window import touch
from parlour.window.art.backs import BACK_NAMES
from parlour.window.art.felt import paint_felt
from parlour.window.art.looks import paint_look
from parlour.window.art.paths import placed
from parlour.window.dialogs.colour import ColourDialog
from parlour.window.theme import EGA_COLOURS, Style
from parlour.window.widgets import button, label

_RING = 2
_SWATCH_ROWS = 4


class _PictureDelegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, paint: Callable[[QPainter, QRectF, int], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        cell = QRectF(option.rect)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        with placed(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            inset = 2 * _RING if chosen else _RING / 2
            number = index.row() * index.model().columnCount() + index.column()
            self._paint(painter, cell.adjusted(inset, inset, -inset, -inset), number)
            if chosen:
                painter.setPen(QPen(option.palette.link().color(), _RING))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), 5, 5)


class Pictures(QTableWidget):
    """A grid of pictures, of which one or none is chosen. It is a single stop for Tab."""

    picked = Signal(int)

    def __init__(
        self,
        name: str,
        names: Sequence[str],
        rows: int,
        row_height: int,
        paint: Callable[[QPainter, QRectF, int], None],
    ) -> None:
        super().__init__(rows, len(names) // rows)
        self.setAccessibleName(name)
        self.setItemDelegate(_PictureDelegate(self, paint))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(rows * row_height + 8)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for number, text in enumerate(names):
            item = QTableWidgetItem(text)
            item.setToolTip(text)
            self.setItem(*divmod(number, self.columnCount()), item)
        self.itemSelectionChanged.connect(self._announce)

    def show_choice(self, number: int | None) -> None:
        self.blockSignals(True)
        if number is None:
            self.clearSelection()
        else:
            self.setCurrentCell(*divmod(number, self.columnCount()))
        self.blockSignals(False)

    def _announce(self) -> None:
        for item in self.selectedItems():
            self.picked.emit(item.row() * self.columnCount() + item.column())


def back_picker(style: Callable[[], Style]) -> Pictures:
    def paint(painter: QPainter, area: QRectF, number: int) -> None:
        width = min(area.width(), area.height() / CARD_ASPECT)
        card = QRectF(0, 0, width, width * CARD_ASPECT)
        card.moveCenter(area.center())
        with placed(painter, card.x(), card.y()):
            paint_look(CardBack(), painter, card.size(), replace(style(), back=number))

    return Pictures(_("Card back"), BACK_NAMES, 1, 66, paint)


def _as_rainbow(colours: Sequence[str], rows: int) -> list[str]:
    """Orders colours for a grid in which hue runs across, and each column goes dark to light."""
    by_hue = sorted(colours, key=lambda colour: QColor(colour).hslHue())
    columns = (
        sorted(by_hue[start : start + rows], key=lambda colour: QColor(colour).lightness())
        for start in range(0, len(by_hue), rows)
    )
    return [colour for row in zip(*columns, strict=True) for colour in row]


class ColourPicker(QWidget):
    picked = Signal(str)
    """This carries "#rrggbb", or "" for the theme's own colour."""

    def __init__(self, name: str, colour: str, shown: Callable[[], str]) -> None:
        """`shown` gives the colour in use, which may be the theme's."""
        super().__init__()
        self._name, self._shown = name, shown
        rows, height = (2 * _SWATCH_ROWS, touch.FINGER) if touch.is_used() else (_SWATCH_ROWS, 21)
        self.colours = _as_rainbow(EGA_COLOURS, rows)
        names = [
            _("EGA colour {number}, {code}").format(number=EGA_COLOURS.index(each), code=each)
            for each in self.colours
        ]
        self.from_theme = button(_("Default"), lambda: self._pick(""))
        self.from_theme.setAccessibleName(_("{name}: the default").format(name=name))
        self.other = button(_("Other…"), self._pick_any)
        self.other.setAccessibleName(_("{name}: any other").format(name=name))
        self.swatches = Pictures(name, names, rows, height, self._paint_swatch)
        self.swatches.picked.connect(lambda number: self._pick(self.colours[number]))

        heading = QHBoxLayout()
        heading.addWidget(label(name), 1)
        for each in (self.from_theme, self.other):
            each.setCheckable(True)
            heading.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(heading)
        column.addWidget(self.swatches)
        self._show(colour.lower())

    def _paint_swatch(self, painter: QPainter, area: QRectF, number: int) -> None:
        painter.setPen(QPen(QColor(128, 128, 128, 70), 1))
        painter.setBrush(QColor(self.colours[number]))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)

    def _show(self, colour: str) -> None:
        self._colour = colour
        self.swatches.show_choice(self.colours.index(colour) if colour in self.colours else None)
        self.from_theme.setChecked(not colour)
        self.other.setChecked(bool(colour) and colour not in self.colours)

    def _pick(self, colour: str) -> None:
        self._show(colour)
        self.picked.emit(colour)

    def _pick_any(self) -> None:
        dialog = ColourDialog(self, self._name, self._shown())
        self._pick(dialog.colour if dialog.run() else self._colour)


class Sample(QWidget):
    """A corner of a table, in whatever style is being tried."""

    def __init__(self, style: Callable[[], Style]) -> None:
        super().__init__()
        self._style = style
        self.setAccessibleName(_("Sample of the table and cards"))
        self.setFixedWidth(172)

    def paintEvent(self, event: QPaintEvent) -> None:
        style = self._style()
        width = min(64, (self.height() - 30) / 2.84 / CARD_ASPECT)
        card = QSizeF(width, width * CARD_ASPECT)
        left, right, fan = 80 - width, 92, card.height() * 0.28
        top = (self.height() - 2 * card.height() - 3 * fan - 14) / 2
        lower = top + card.height() + 14
        run = [CardFace(Card.read(name)) for name in ("KS", "QD", "JC", "TH")]
        looks: list[tuple[float, float, Look]] = [
            (left, top, CardBack()),
            (right, top, CardFace(Card.read("AS"))),
            *((left, lower + 7 * place, CardBack()) for place in range(3)),
            (left, lower + 21, CardFace(Card.read("QH"))),
            *((right, lower + fan * place, face) for place, face in enumerate(run)),
        ]
        with QPainter(self) as painter:
            paint_felt(painter, QSizeF(self.size()), style)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for x, y, look in looks:
                with placed(painter, x, y):
                    paint_look(look, painter, card, style)
