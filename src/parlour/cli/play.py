"""`parlour play`"""

from typing import Annotated

import typer

from parlour.cli.common import DataOption, GameArgument, GameOptions, NoCheatOption
from parlour.cli.launch import open_game
from parlour.core.i18n import _


def play(
    name: GameArgument,
    deal: Annotated[
        str | None, typer.Option("--deal", metavar="N", help=_("Start this deal."))
    ] = None,
    options: GameOptions = None,
    data: DataOption = None,
    no_cheat: NoCheatOption = False,
) -> None:
    """Open the window on a game."""
    raise typer.Exit(open_game(name, deal, options or (), data, cheat=not no_cheat))
