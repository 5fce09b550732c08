"""Asking for the name under which to save a game, or of one to load."""

import os
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from parlour.core.errors import ParlourError
from parlour.core.i18n import _, capitalised
from parlour.play.record import AnyRecord
from parlour.window.dialogs.base import Dialog, ask
from parlour.window.games.glass.saves import Saves
from parlour.window.widgets import button, label


class _NameDialog(Dialog):
    """A dialog that stays open, and shows the reason, until the name is acceptable."""

    def __init__(self, parent: QWidget, title: str, saves: Saves, name: str) -> None:
        super().__init__(parent, title)
        self.saves = saves
        self.entry = QLineEdit(name)
        self.entry.setAccessibleName(_("Name"))
        self.entry.selectAll()
        self.listing = QListWidget()
        self.listing.setAccessibleName(_("Saved games"))
        self.listing.addItems([each.stem for each in saves.existing()])
        self.listing.setFixedHeight(100 if self.is_short else 150)
        self.listing.setHidden(not self.listing.count())
        self.listing.currentTextChanged.connect(self.entry.setText)
        self.listing.itemClicked.connect(lambda item: self.entry.setText(item.text()))
        self.listing.itemDoubleClicked.connect(lambda _item: self.submit())
        self.problem = label(role="warning", wrap=True)
        self.problem.hide()
        self.note = label(role="quiet", wrap=True)
        for part in (label(title, "heading"), self.entry, self.listing, self.note, self.problem):
            self.body.addWidget(part)
        self.wanted = QSize(420, 0)

    def use(self, path: Path) -> bool:
        """Saves or loads the file, and says whether the dialog may close."""
        raise NotImplementedError

    def submit(self) -> None:
        try:
            path = self.saves.path(self.entry.text())
            done = self.use(path)
        except ParlourError as error:
            done, words = False, str(error)
            # A message that begins with a file's path needs only its name.
            short = words.removeprefix(f"{self.saves.folder}{os.sep}")
            self.problem.setText(short if short != words else capitalised(words))
            self.problem.show()
        if done:
            self.entry.setText(path.stem)
            self.accept()
        else:
            self.entry.selectAll()
            self.entry.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        if step and self.entry.hasFocus() and (count := self.listing.count()):
            self.listing.setCurrentRow(min(max(self.listing.currentRow() + step, 0), count - 1))
            self.entry.selectAll()
        else:
            super().keyPressEvent(event)


class SaveDialog(_NameDialog):
    def __init__(self, parent: QWidget, saves: Saves, name: str, record: AnyRecord) -> None:
        super().__init__(parent, _("Save the game"), saves, name)
        self._record = record
        self.note.setText(_("It goes in the folder “saves”, beside your data file."))
        self.add_buttons(
            button(_("Cancel"), self.reject), button(_("Save"), self.submit, primary=True)
        )

    def use(self, path: Path) -> bool:
        words = _("There is already a game called {name}.").format(name=path.stem)
        # Cancel is the default, so that Enter pressed once too often loses nothing.
        answers = (_("Replace"), _("Cancel"))
        if path in self.saves.existing() and ask(self, _("Replace it?"), words, answers) != 0:
            return False
        self.saves.save(self._record, path)
        return True


class LoadDialog(_NameDialog):
    OTHER_FILE = 2
    """What `run` returns if the player wants a file from elsewhere."""

    def __init__(self, parent: QWidget, saves: Saves, name: str) -> None:
        super().__init__(parent, _("Load a game"), saves, name)
        self.record: AnyRecord | None = None
        if not self.listing.count():
            self.note.setText(_("No game has been saved yet."))
        self.note.setHidden(not self.note.text())
        self.add_buttons(
            button(_("Cancel"), self.reject),
            button(_("Load"), self.submit, primary=True),
            left=[button(_("Other file…"), lambda: self.done(self.OTHER_FILE))],
        )

    def use(self, path: Path) -> bool:
        self.record = self.saves.load(path)
        return True
