"""The rooms of the games whose manuals ask for more than the common one."""

from importlib import import_module
from importlib.util import find_spec

from parlour.catalog import Game
from parlour.window.house import House
from parlour.window.room.room import Room


def make_room(house: House, game: Game) -> Room:
    """A family's own room, if there is a package of its name here; otherwise the common one."""
    package = f"{__name__}.{game.family}"
    kind: type[Room] = import_module(package).ROOM if find_spec(package) else Room
    return kind(house, game)
