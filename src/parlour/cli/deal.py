"""`parlour deal`"""

from typing import Annotated

import typer

from parlour.catalog import find_game
from parlour.cli.common import GameArgument, GameOptions, JsonOption, print_json, print_line
from parlour.core.i18n import _
from parlour.core.shuffle import read_deal_number
from parlour.play.reading import read_options


def deal(
    name: GameArgument,
    number: Annotated[str, typer.Argument(metavar="N", help=_("From 1 to 4294967295."))],
    options: GameOptions = None,
    as_json: JsonOption = False,
) -> None:
    """Print a numbered deal on one line."""
    game = find_game(name)
    # No option changes a deal, but a script may pass the same ones to every command.
    read_options(game, " ".join(options or ()))
    written = game.rules.write_deal(game.rules.deal(read_deal_number(number)))
    if as_json:
        print_json(game=game.id, deal=written)
    else:
        print_line(written)
