"""`parlour deal`"""

from collections.abc import Sequence

from parlour.catalog import find_game
from parlour.cli.printing import print_json, print_line
from parlour.core.shuffle import read_deal_number
from parlour.play.reading import read_options


def deal(name: str, number: str, options: Sequence[str], *, as_json: bool) -> None:
    game = find_game(name)
    # No option changes a deal, but a script may pass the same ones to every command.
    read_options(game, " ".join(options))
    written = game.rules.write_deal(game.rules.deal(read_deal_number(number)))
    if as_json:
        print_json(game=game.id, deal=written)
    else:
        print_line(written)
