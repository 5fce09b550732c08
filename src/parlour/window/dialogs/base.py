"""What every dialog shares, and the simplest three."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from parlour.core.i18n import _
from parlour.window import room
from parlour.window.widgets import button, label

_BESIDE = QSize(16, 0)
"""A dialog leaves this much of its room, for the desktop's frame round it."""


class _Sheet(QWidget):
    def heightForWidth(self, width: int) -> int:
        """Gives the least height, so that a list shrinks before the whole dialog scrolls."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1


class Dialog(QDialog):
    """A modal dialog that the right button closes. Fill `body`, then `run` it.

    It takes the size that its body needs, or `wanted` if that is more, but never more than its
    room. The body then scrolls, and the buttons stay in sight.
    """

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.wanted = QSize(0, 0)
        self.is_short = room.is_short(room.for_dialog(self))
        across, down, gap = (14, 10, 6) if self.is_short else (20, 18, 12)
        self.body = QVBoxLayout(content := _Sheet())
        self.body.setContentsMargins(across, down, across, 0)
        self.body.setSpacing(gap)
        self._scroller = room.Scroller(content)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._buttons = QHBoxLayout()
        self._buttons.setContentsMargins(across, gap + 2, across, down)
        self._buttons.setSpacing(gap)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._scroller, 1)
        column.addLayout(self._buttons)

    def add_buttons(self, *buttons: QWidget, left: Sequence[QWidget] = ()) -> None:
        """Adds a row of buttons at the right, after any at the `left`. Tab goes left to right."""
        for each in (*left, *buttons):
            self._buttons.addWidget(each)
        self._buttons.insertStretch(len(left))

    def add_title(self, text: str, *beside: QWidget) -> None:
        """Heads the body with large words, which are smaller where height is scarce."""
        self.body.addLayout(row := QHBoxLayout())
        row.addWidget(label(text, "heading" if self.is_short else "title"), 1)
        for each in beside:
            row.addWidget(each, 0, Qt.AlignmentFlag.AlignVCenter)

    def sizeHint(self) -> QSize:
        most = room.for_dialog(self) - _BESIDE
        least = self.body.totalMinimumSize()
        usual = least if self.wanted.height() else self.body.totalSizeHint()
        buttons = self._buttons.sizeHint()
        width = min(max(usual.width(), buttons.width(), self.wanted.width()), most.width())
        height = buttons.height() + max(self.body.minimumHeightForWidth(width), least.height())
        if height > most.height():
            width += self._scroller.verticalScrollBar().sizeHint().width()
        return QSize(width, height).expandedTo(self.wanted).boundedTo(most)

    def setVisible(self, visible: bool) -> None:  # noqa: N802
        if visible:  # Left to itself, Qt would keep to two thirds of the screen.
            self.ensurePolished()
            self.resize(self.sizeHint())
        super().setVisible(visible)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self.resize(self.size().expandedTo(self.sizeHint()))
        return super().event(event)

    def run(self) -> int:
        """Shows it until it closes, and frees it once the caller has read its answer."""
        result = self.exec()
        self.deleteLater()
        return result

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.reject()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # Lists and buttons keep their presses to themselves, but pass this on.
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.reject()


def ask(
    parent: QWidget | None, title: str, text: str, answers: Sequence[str], default: int = -1
) -> int | None:
    """Returns the index of the chosen answer, or None if the dialog was dismissed."""
    dialog = Dialog(parent, title)
    dialog.wanted = QSize(360, 0)
    dialog.body.addWidget(label(title, "heading", wrap=True))
    dialog.body.addWidget(label(text, wrap=True))
    buttons = [
        button(answer, partial(dialog.done, number), primary=answer == answers[default])
        for number, answer in enumerate(answers, 1)
    ]
    dialog.add_buttons(*buttons)
    buttons[default].setFocus()
    number = dialog.run()
    return number - 1 if number else None


def confirm(
    parent: QWidget | None, title: str, text: str, action: str, *, for_good: bool = False
) -> bool:
    """With `for_good`, Cancel is the default, so that a stray Enter destroys nothing."""
    return ask(parent, title, text, (_("Cancel"), action), 0 if for_good else 1) == 1


def inform(parent: QWidget | None, title: str, text: str) -> None:
    ask(parent, title, text, (_("OK"),))


def help_button(dialog: Dialog, summary: str) -> QPushButton:
    """Makes a Help button that shows `summary`, and binds F1 to it."""
    widget = button(_("&Help"), lambda: inform(dialog, dialog.windowTitle(), summary))
    QShortcut(QKeySequence("F1"), dialog).activated.connect(widget.click)
    return widget
