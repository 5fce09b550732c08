"""Taking a file that is dropped on the window."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget


class DropStack(QStackedWidget):
    """A stack of screens that takes one file at a time, unless a page is covering the first."""

    file_dropped = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.count() == 1 and _file_in(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _file_in(event):
            # Opening may ask a question, and the program it came from waits until this returns.
            QTimer.singleShot(0, self, lambda: self.file_dropped.emit(path))


def _file_in(event: QDropEvent) -> Path | None:
    urls = event.mimeData().urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() else None
