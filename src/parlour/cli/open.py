"""`parlour open`"""

import typer

from parlour.cli.common import DataOption, FileArgument, NoCheatOption
from parlour.cli.launch import open_file


def open_(file: FileArgument, data: DataOption = None, no_cheat: NoCheatOption = False) -> None:
    """Open the window on a record or a 1991 .SAV file."""
    raise typer.Exit(open_file(file, data, cheat=not no_cheat))
