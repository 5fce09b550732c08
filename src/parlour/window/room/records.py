"""A room's dealings with records: choosing a deal, saving and copying.

The readers and writers are imported when first used, to keep them out of start-up.
"""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.play.record import Record
from parlour.window.dialogs.base import inform

if TYPE_CHECKING:
    from parlour.window.room.room import Room


def signed_record(room: "Room") -> Record:
    record = room.sitting.history.record
    signature = {"Player": room.house.profile.player.name, "Date": date.today().isoformat()}
    return replace(record, headers={**signature, **record.headers})


def choose_deal(room: "Room") -> None:
    from parlour.window.dialogs.choosers import choose_opening

    options = room.game.preferred_options(room.house.preferences)
    if record := choose_opening(room, room.game, options, room.sitting.history.record.number):
        room.sitting.begin(record)


def save_to(room: "Room", path: Path) -> bool:
    from parlour.play import files

    try:
        files.save(signed_record(room), path)
    except ParlourError as error:
        inform(room, _("The game was not saved"), str(error))
        return False
    room.tell(_("Saved as {name}").format(name=path.name))
    return True


def save_as(room: "Room") -> None:
    from parlour.window.dialogs.choosers import choose_save_path

    if path := choose_save_path(room, room.sitting.history.record):
        save_to(room, path)


def copy(room: "Room") -> None:
    from parlour.play.record_text import write_record

    QGuiApplication.clipboard().setText(write_record(signed_record(room)))
    room.tell(_("The game is on the clipboard, ready to paste into a message"))
