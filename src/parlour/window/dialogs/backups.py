"""The dialogs of Back up data and Restore data."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QSize, Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QWidget

from parlour.core.errors import ParlourError
from parlour.core.i18n import _, capitalised
from parlour.store.backups import Backup
from parlour.store.datafile import DataFile, KeptCopy
from parlour.window.context import Context
from parlour.window.dialogs.base import Dialog, inform
from parlour.window.dialogs.choosers import choose_backup, choose_new_backup
from parlour.window.widgets import button, frame, label

_OTHER_FILE = 2
_MOST_NAMES = 6
_WIDTH = 540


def back_up(parent: QWidget, data: DataFile) -> None:
    if (path := choose_new_backup(parent, data)) is None:
        return
    try:
        data.back_up(path)
    except ParlourError as error:
        inform(parent, _("No backup was made"), _sentence(error))
    else:
        words = _("{name} holds every player’s games, results and options.")
        inform(parent, _("Your data is backed up"), words.format(name=path.name))


def restore(parent: QWidget, context: Context) -> None:
    data, name = context.data, context.profile.player.name
    kept = {each.path: _title(each) for each in data.kept_copies()}
    if (path := _choose_source(parent, data, kept)) is None:
        return
    try:
        backup = data.read_backup(path)
        if not _offer(parent, kept.get(path, path.name), backup):
            return
        context.reviewer.stop()
        data.restore(backup)
    except ParlourError as error:
        inform(parent, _("Nothing was restored"), _sentence(error))
        return
    player = data.find_player(name) or next(iter(data.players()), None) or data.add_player(name)
    context.change_player(player)
    words = _(
        "You are playing as {name}. To go back to the data that you had before, choose Restore "
        "data again."
    )
    inform(parent, _("Your data is restored"), words.format(name=player.name))


def _choose_source(parent: QWidget, data: DataFile, kept: dict[Path, str]) -> Path | None:
    """`kept` has the title of each copy that Parlour made of its own accord."""
    if not kept:
        return choose_backup(parent, data)
    dialog = Dialog(parent, _("Restore data"))
    listing = QListWidget()
    listing.setAccessibleName(_("Copies that Parlour kept"))
    listing.addItems(list(kept.values()))
    listing.setWordWrap(True)
    listing.setCurrentRow(0)
    listing.itemActivated.connect(dialog.accept)
    words = _("Open a backup of your own, or choose one of the copies that Parlour has kept.")
    for part in (label(dialog.windowTitle(), "heading"), label(words, wrap=True), listing):
        dialog.body.addWidget(part)
    dialog.add_buttons(
        button(_("Cancel"), dialog.reject),
        button(_("Use this copy…"), dialog.accept, primary=True),
        left=[button(_("&Open a backup…"), lambda: dialog.done(_OTHER_FILE))],
    )
    dialog.wanted = QSize(_WIDTH, 280)
    if (answer := dialog.run()) == _OTHER_FILE:
        return choose_backup(parent, data)
    return list(kept)[listing.currentRow()] if answer else None


def _title(copy: KeptCopy) -> str:
    words = (
        _("Your data before the upgrade on {when}")
        if copy.is_upgrade
        else _("The data that was replaced on {when}")
    )
    return words.format(when=_written(copy.made))


def _offer(parent: QWidget, source: str, backup: Backup) -> bool:
    """Says what the backup holds, and returns whether the player wants it restored."""
    dialog = Dialog(parent, _("Restore this data?"))
    panel = frame("card")
    form = QFormLayout(panel)
    form.setContentsMargins(14, 12, 14, 12)
    form.setHorizontalSpacing(18)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, value in _contents(backup).items():
        form.addRow(label(name, "quiet"), label(value, wrap=True))
    words = _("It will replace every player’s data. Parlour keeps a copy of what it replaces.")
    dialog.body.addWidget(label(dialog.windowTitle(), "heading"))
    for part in (label(source, wrap=True), panel, label(words, wrap=True)):
        dialog.body.addWidget(part)
    go_ahead = button(_("Restore"), dialog.accept, primary=True)
    dialog.add_buttons(button(_("Cancel"), dialog.reject), go_ahead)
    dialog.wanted = QSize(_WIDTH, 0)
    go_ahead.setFocus()
    return bool(dialog.run())


def _contents(backup: Backup) -> dict[str, str]:
    names = ", ".join(backup.players[:_MOST_NAMES]) or _("None")
    if (more := len(backup.players) - _MOST_NAMES) > 0:
        names = _("{names} and {count} more").format(names=names, count=more)
    contents = {
        _("Players"): names,
        _("Unfinished games"): f"{backup.unfinished:,}",
        _("Results"): f"{backup.results:,}",
    }
    if backup.last_played:
        contents[_("Latest result")] = _written(backup.last_played)
    return contents


def _written(moment: datetime) -> str:
    when = QDateTime.fromSecsSinceEpoch(round(moment.timestamp()))
    return QLocale(QLocale.Language.English).toString(when, "d MMMM yyyy 'at' HH:mm")


def _sentence(error: ParlourError) -> str:
    return f"{capitalised(str(error))}."
