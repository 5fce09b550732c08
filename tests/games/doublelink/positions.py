"""Small DoubleLink positions, drawn as text."""

from parlour.core.notation import Cell
from parlour.games.doublelink.field import HEIGHT, Block, Colour, Form
from parlour.games.doublelink.rules import State

_COLOURS = {colour.name[0]: colour for colour in Colour}


def position(rows, piece="rb", **more):
    """The bottom rows, with spaces between them. Capitals are Meanies, and the rest singles."""
    blocks = frozenset(
        (
            Cell(column, HEIGHT - 1 - height),
            Block(_COLOURS[letter.upper()], Form.MEANY if letter.isupper() else Form.SINGLE),
        )
        for height, row in enumerate(reversed(rows.split()))
        for column, letter in enumerate(row)
        if letter != "."
    )
    colours = tuple(_COLOURS[letter.upper()] for letter in piece)
    usual = {"number": 1, "next_piece": colours, "level": 0, "speed": 0}
    return State(blocks=blocks, piece=colours, **usual | more)
