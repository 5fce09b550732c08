"""A field with the pieces that are known to come, as a deal, and its written form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import Cell, quoted, read_cell_pair
from parlour.core.positions import read_count, read_parts, write_parts
from parlour.games.doublelink.field import (
    HEIGHT,
    WIDTH,
    Block,
    Colour,
    Field,
    Form,
    Piece,
    Placement,
    find_lines,
    partner,
    unsupported,
)

LABELS = ("MEANIES", "LINKS", "PIECES", "SCORE", "CLEARED", "OVERFLOW")
_COLOURS = {colour.name[0]: colour for colour in Colour}


class Position(NamedTuple):
    blocks: frozenset[tuple[Cell, Block]]
    pieces: tuple[Piece, ...]
    """The piece to be placed comes first. Whatever follows the last is unknown."""
    score: int = 0
    levels_cleared: int = 0
    overflow: Placement | None = None


def read_position(text: str) -> Position:
    parts = read_parts(re.sub(r"\s*([=\-–])\s*", r"\1", text), LABELS)
    field: dict[Cell, Block] = {}
    for label in ("MEANIES", "LINKS"):
        for item in parts.get(label, "").split():
            for cell, block in read_blocks(item, is_meany=label == "MEANIES").items():
                if cell in field:
                    raise NotationError(_("{cell} is given twice").format(cell=cell), str(cell))
                field[cell] = block
    score, cleared = (read_count(parts.get(label, "")) for label in ("SCORE", "CLEARED"))
    _check_field(field, may_be_clear=cleared > 0)
    pieces = tuple(map(read_piece, parts.get("PIECES", "").rstrip("? ").split()))
    if not pieces:
        raise NotationError(_("give the piece and the next piece, as in Pieces: RY BB"))
    overflow = None
    if written := parts.get("OVERFLOW"):
        overflow = _read_pair(written, range(-1, 1))
    return Position(frozenset(field.items()), pieces, score, cleared, overflow)


def write_position(position: Position) -> str:
    field = dict(sorted(position.blocks, key=lambda each: (each[0].row, each[0].column)))
    meanies = {cell: block for cell, block in field.items() if block.form is Form.MEANY}
    links = {cell: block for cell, block in field.items() if cell not in meanies}
    return write_parts(
        {
            "Meanies": " ".join(_written(meanies)),
            "Links": " ".join(_written(links)) or None,
            "Pieces": " ".join(map(write_colours, position.pieces)),
            "Score": position.score or None,
            "Cleared": position.levels_cleared or None,
            "Overflow": position.overflow,
        }
    )


def read_piece(text: str) -> Piece:
    if len(text) != 2 or not set(text) <= _COLOURS.keys():
        cause = _("{text} is not a piece: write two colours from R, Y and B")
        raise NotationError(cause.format(text=quoted(text)), text)
    return _COLOURS[text[0]], _COLOURS[text[1]]


def write_colours(colours: tuple[Colour, ...]) -> str:
    return "".join(colour.name[0] for colour in colours)


def read_blocks(item: str, *, is_meany: bool) -> dict[Cell, Block]:
    """Reads `a16=R`, or for two links that are joined, `a16-b16=RY`."""
    cells, _equals, colours = item.partition("=")
    if "-" in cells and not is_meany:
        return _read_pair(cells, range(HEIGHT)).blocks(read_piece(colours))
    if "-" in cells or colours not in _COLOURS:
        cause = _("{text} is not a cell and its colour: write a16=R, a16=Y or a16=B")
        raise NotationError(cause.format(text=quoted(item)), item)
    block = Block(_COLOURS[colours], Form.MEANY if is_meany else Form.SINGLE)
    return {Cell.read(cells, range(WIDTH), range(HEIGHT)): block}


def _read_pair(text: str, rows: range) -> Placement:
    first, second = pair = Placement(*read_cell_pair(text, range(WIDTH), rows))
    if abs(first.column - second.column) + abs(first.row - second.row) != 1:
        cause = _("the links at {cells} must lie side by side")
        raise NotationError(cause.format(cells=pair), text)
    return pair


def _written(field: Field) -> Iterator[str]:
    for cell, block in field.items():
        if (other := partner(cell, block)) is None:
            yield f"{cell}={write_colours((block.colour,))}"
        elif cell < other:
            yield f"{cell}-{other}={write_colours((block.colour, field[other].colour))}"


def _check_field(field: Field, *, may_be_clear: bool) -> None:
    if not may_be_clear and all(block.form is not Form.MEANY for block in field.values()):
        raise NotationError(_("the field has no Meanies"))
    for line in find_lines(field):
        cause = _("the line from {first} to {last} would have vanished")
        raise NotationError(cause.format(first=line[0], last=line[-1]))
    if loose := unsupported(field):
        cause = _("nothing holds up the link at {cell}")
        raise NotationError(cause.format(cell=max(loose)), str(max(loose)))
