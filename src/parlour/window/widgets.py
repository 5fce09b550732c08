"""Small widgets, made the same way everywhere."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy, QWidget

_SMALLEST_TEXT = 10
_WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value


def label(text: str = "", role: str = "", *, wrap: bool = False, centred: bool = False) -> QLabel:
    """Makes a plain-text label, as a player's name is not markup. The stylesheet reads `role`."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if centred:
        widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return widget


class FittedLabel(QLabel):
    """Plain text that takes whatever room it is given, wrapping and then shrinking to fit."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def fits(self, font: QFont | None = None) -> bool:
        """Says whether all the text shows in that font, or else in the one that it will have."""
        metrics = QFontMetrics(font or self._fitted_font())
        needed = metrics.boundingRect(self.rect(), _WRAPPED, self.text()).size()
        return not self.text() or needed.boundedTo(self.size()) == needed

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._fitted_font())
            painter.drawText(self.rect(), _WRAPPED, self.text())

    def _fitted_font(self) -> QFont:
        font = self.font()
        while font.pixelSize() > _SMALLEST_TEXT and not self.fits(font):
            font.setPixelSize(font.pixelSize() - 1)
        return font


def button(text: str, action: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("primary", primary)
    widget.setAutoDefault(True)
    widget.setDefault(primary)
    widget.clicked.connect(lambda: action())
    return widget


def set_primary(widget: QPushButton, primary: bool) -> None:
    _restyle(widget, "primary", primary)


def set_role(widget: QLabel, role: str) -> None:
    _restyle(widget, "role", role)


def _restyle(widget: QWidget, name: str, value: object) -> None:
    """Setting a style sheet restyles a widget without loading QStyle, unless the sheet is empty."""
    if value != widget.property(name):
        widget.setProperty(name, value)
        widget.setStyleSheet(widget.styleSheet() or "/**/")


def frame(role: str) -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    return widget


def literal(text: str) -> str:
    """Escapes `&`, which would mark a shortcut in a button or a menu."""
    return text.replace("&", "&&")
