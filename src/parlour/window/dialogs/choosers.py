"""Choosing a deal, a file to open and a place to save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QWidget

from parlour.catalog import AnyGame
from parlour.core import dates
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.rules import Options
from parlour.core.shuffle import LAST_DEAL
from parlour.play.files import FOREIGN_FORMATS
from parlour.play.reading import read_opening
from parlour.play.record import AnyRecord
from parlour.store.datafile import DataFile
from parlour.window import room
from parlour.window.dialogs.base import Dialog, confirm
from parlour.window.widgets import button, label

_SUFFIX = ".parlour"
_BACKUPS = ";;".join((_("Parlour backups (*.sqlite)"), _("All files (*)")))


def choose_opening(
    parent: QWidget, game: AnyGame, options: Options, number: int | None
) -> AnyRecord | None:
    dialog = Dialog(parent, _("Choose a deal"))
    entry = QLineEdit(str(number or ""))
    entry.setAccessibleName(_("Deal"))
    entry.selectAll()
    problem = label(role="warning", wrap=True)
    chosen: list[AnyRecord] = []

    def deal() -> None:
        try:
            chosen.append(read_opening(game, entry.text(), options))
            dialog.accept()
        except ParlourError as error:
            problem.setText(str(error))

    words = _("A number from 1 to {last}, or a deal written out").format(last=LAST_DEAL)
    for part in (label(dialog.windowTitle(), "heading"), label(words, "quiet"), entry, problem):
        dialog.body.addWidget(part)
    dialog.add_buttons(button(_("Cancel"), dialog.reject), button(_("Deal"), deal, primary=True))
    return chosen[0] if dialog.run() else None


def choose_open_path(parent: QWidget, data: DataFile) -> Path | None:
    patterns = " ".join(
        f"*{each} *{each.upper()}" for each in (_SUFFIX, *FOREIGN_FORMATS, ".txt", ".json")
    )
    filters = ";;".join((_("Games ({patterns})").format(patterns=patterns), _("All files (*)")))
    return _choose_file(parent, data, _("Open a game"), filters)


def choose_save_path(parent: QWidget, data: DataFile, record: AnyRecord) -> Path | None:
    name = record.number or ("game" if record.is_playable else "position")
    suggested = _folder() / f"{record.game.id}-{name}{_SUFFIX}"
    filters = ";;".join((_("Parlour records (*.parlour)"), _("All files (*)")))
    return _choose_new_file(parent, data, _("Save as"), suggested, filters)


def choose_backup(parent: QWidget, data: DataFile) -> Path | None:
    return _choose_file(parent, data, _("Restore data"), _BACKUPS)


def choose_new_backup(parent: QWidget, data: DataFile) -> Path | None:
    suggested = _folder() / f"parlour-backup-{dates.today()}.sqlite"
    return _choose_new_file(parent, data, _("Back up data"), suggested, _BACKUPS)


def _choose_file(parent: QWidget, data: DataFile, title: str, filters: str) -> Path | None:
    return _browse(
        data, partial(QFileDialog.getOpenFileName, parent, title, str(_folder()), filters)
    )


def _choose_new_file(
    parent: QWidget, data: DataFile, title: str, suggested: Path, filters: str
) -> Path | None:
    path = _browse(
        data, partial(QFileDialog.getSaveFileName, parent, title, str(suggested), filters)
    )
    if path is None or path.suffix:
        return path
    path = path.with_suffix(suggested.suffix)
    return path if may_overwrite(parent, path) else None


def _browse(data: DataFile, dialog: Callable[[], tuple[str, str]]) -> Path | None:
    """Runs a file dialog with the data file closed.

    The dialog reads each file that it lists, to learn its type. On Linux and macOS that drops
    SQLite's locks on the data file, and only a new connection takes them again.
    """
    data.release()
    QTimer.singleShot(0, _fit_file_dialog)
    name, _filter = dialog()
    data.release()  # A background review may have opened it meanwhile.
    return Path(name) if name else None


def _fit_file_dialog() -> None:
    """Where the desktop has no file dialog, Qt shows its own, which may be too large."""
    if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
        size = dialog.size().boundedTo(room.for_dialog(dialog))
        if size != dialog.size() and (parent := dialog.parentWidget()):
            dialog.setGeometry(QRect(parent.window().geometry().topLeft(), size))


def may_overwrite(parent: QWidget, path: Path) -> bool:
    words = _("{name} already exists. Replace it?").format(name=path.name)
    return not path.exists() or confirm(
        parent, _("Replace the file?"), words, _("Replace"), for_good=True
    )


def _folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if Path(documents).is_dir() else Path.home()
