"""Games saved by name, in the 1991 format."""

import re
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.notation import quoted
from parlour.play import files
from parlour.play.record import AnyRecord
from parlour.store.datafile import DataFile

SUFFIX = ".SAV"
NAME_LENGTH = 32
_NAME = re.compile(rf"\w[\w -]{{0,{NAME_LENGTH - 1}}}")
_DEVICE = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]")
"""Windows takes these names for devices, whatever their suffix."""


class Saves:
    """The saves beside the data file. Names ignore case, as in DOS. Faults raise `ParlourError`."""

    def __init__(self, data: DataFile) -> None:
        self.folder = data.path.parent / "saves"
        self._data = data

    def existing(self) -> list[Path]:
        """Lists the saves in name order. An unreadable folder gives an empty list."""
        try:
            found = [each for each in self.folder.iterdir() if each.suffix.upper() == SUFFIX]
            return sorted(filter(Path.is_file, found), key=lambda each: each.stem.upper())
        except OSError:
            return []

    def path(self, typed: str) -> Path:
        """Returns the path for a typed name, which is always directly inside the folder."""
        path = self._named(typed)
        self._data.refuse_own(path)  # A save may be a link.
        return path

    def _named(self, typed: str) -> Path:
        name = typed.strip().upper().removesuffix(SUFFIX).rstrip()
        if namesakes := [each for each in self.existing() if each.stem.upper() == name]:
            return min(namesakes, key=lambda each: each.stem != typed.strip())
        if not name:
            raise ParlourError(_("a saved game needs a name"))
        if not _NAME.fullmatch(name):
            raise ParlourError(
                _("a name is up to {most} letters, digits, spaces, dashes and underscores").format(
                    most=NAME_LENGTH
                )
            )
        if _DEVICE.fullmatch(name):
            raise ParlourError(_("{name} is the name of a device").format(name=quoted(name)))
        return self.folder / (name + SUFFIX)

    def load(self, path: Path) -> AnyRecord:
        if path not in self.existing():
            raise ParlourError(_("there is no saved game called {name}").format(name=path.stem))
        return files.load(path)

    def save(self, record: AnyRecord, path: Path) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            words = _("the folder {folder} cannot be made: {cause}")
            cause = (error.strerror or str(error)).lower()
            raise ParlourError(words.format(folder=self.folder, cause=cause)) from error
        files.save(record, path)
