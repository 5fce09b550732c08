"""`parlour open`"""

import typer

from parlour.cli.common import DataOption, FileArgument, NoCheatOption
from parlour.cli.launch import open_window
from parlour.play.files import load


def open_(file: FileArgument, data: DataOption = None, no_cheat: NoCheatOption = False) -> None:
    """Open the window on a record or a 1991 .SAV file."""
    record = load(file)
    raise typer.Exit(open_window(data, record.game, record, cheat=not no_cheat))
