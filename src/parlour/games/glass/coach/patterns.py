"""The small groups of cells whose learned weights add up to a board's cost: the moves to go.

A pattern's *slot* in the weights is its offset plus, for each of its cells, a stride times the
cell's colour. Patterns of outline count every colour as 1.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.core.notation import Cell
from parlour.games.glass.colours import Colour
from parlour.games.glass.rules import ALL_JUMPS, CELLS, HEIGHT, WIDTH, index_of

Numbers = NDArray[np.int32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
ONE_MOVE = 256
"""The cost of a move, in the units of the stored weights."""
STAGE_STARTS = (12, 24, 42, 70)
"""The pane counts at which one set of weights gives way to the next."""
STAGE_OF = np.searchsorted(STAGE_STARTS, np.arange(3 * len(CELLS) + 1), side="right")
STAGES = len(STAGE_STARTS) + 1

_COLOURS = len(Colour)
_BAND_WIDTH = 4


class _Pattern(NamedTuple):
    strides: dict[Cell, int]
    size: int


def _digits(cells: list[Cell], base: int) -> _Pattern:
    return _Pattern({cell: base**place for place, cell in enumerate(cells)}, base ** len(cells))


def _blocks(side: int, base: int) -> Iterator[_Pattern]:
    for left, top in product(range((WIDTH - side) // 2 + 1), range((HEIGHT - side) // 2 + 1)):
        steps = product(range(side), repeat=2)
        yield _digits([Cell(left + across, top + down) for across, down in steps], base)


def _lines() -> Iterator[_Pattern]:
    for jump in ALL_JUMPS:
        if jump.start < jump.landing and jump.middle == min(_mirrored(jump.middle)):
            yield _digits(list(jump.cells), _COLOURS)


def _bands() -> Iterator[_Pattern]:
    """How full each of a few adjacent columns is, which shows a board coming apart."""
    base = HEIGHT + 1
    for left in range((WIDTH - _BAND_WIDTH) // 2 + 1):
        places = product(range(_BAND_WIDTH), range(HEIGHT))
        strides = {Cell(left + across, row): base**across for across, row in places}
        yield _Pattern(strides, base**_BAND_WIDTH)


def _mirrored(cell: Cell) -> list[Cell]:
    columns, rows = (cell.column, WIDTH - 1 - cell.column), (cell.row, HEIGHT - 1 - cell.row)
    return [Cell(column, row) for column in columns for row in rows]


def _placed(patterns: list[_Pattern], offset: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The offset and strides of each pattern's mirror images, which share its weights."""
    for pattern in patterns:
        images = np.zeros((4, len(CELLS)), int)
        for cell, stride in pattern.strides.items():
            images[range(4), [index_of(image) for image in _mirrored(cell)]] = stride
        yield from ((offset, image) for image in dict.fromkeys(map(tuple, images)))
        offset += pattern.size


_OF_COLOUR = [*_lines(), *_blocks(2, _COLOURS)]
_OF_OUTLINE = [*_blocks(3, 2), *_bands(), _Pattern(dict.fromkeys(CELLS, 1), len(CELLS) + 1)]
_PLACED = list(_placed(_OF_COLOUR + _OF_OUTLINE, 0))

SLOTS = sum(pattern.size for pattern in _OF_COLOUR + _OF_OUTLINE)
PATTERNS = len(_PLACED)
COLOUR_PATTERNS = len(list(_placed(_OF_COLOUR, 0)))
"""These come first; the rest are patterns of outline."""
OFFSETS = np.array([offset for offset, _ in _PLACED], np.int32)
STRIDES = np.array([strides for _, strides in _PLACED], np.int32).T.copy()
"""By cell and pattern; zero where the pattern does not hold the cell."""


def _touched() -> tuple[NDArray[np.uint16], NDArray[np.uint32]]:
    rows: list[tuple[int, ...]] = []
    bounds = []
    for cells in ALL_JUMPS.values():
        strides = STRIDES[list(cells)]
        patterns = np.flatnonzero(strides.any(axis=0))
        first = len(rows)
        rows += zip(patterns.tolist(), *strides[:, patterns].tolist(), strict=True)
        bounds.append((first, first + np.count_nonzero(patterns < COLOUR_PATTERNS), len(rows)))
    return np.array(rows, np.uint16), np.array(bounds, np.uint32)


TOUCHED, TOUCHED_BOUNDS = _touched()
"""Rows of (pattern, strides of a jump's three cells); and for each jump, where its rows of
colour begin, where its rows of outline begin, and where they end."""


def twins() -> NDArray[np.intp]:
    """Numbers the slots, giving one number to those that differ only by swapping primaries."""
    swaps = np.array(
        [
            [
                sum(bit for place, bit in enumerate(order) if colour >> place & 1)
                for colour in Colour
            ]
            for order in permutations((Colour.RED, Colour.YELLOW, Colour.BLUE))
        ]
    )
    lowest = np.arange(SLOTS)
    offset = 0
    for pattern in _OF_COLOUR:
        slots = np.arange(pattern.size)
        swapped = sum(
            swaps[:, slots // each % _COLOURS] * each for each in pattern.strides.values()
        )
        lowest[offset + slots] = offset + np.min(swapped, axis=0)
        offset += pattern.size
    return np.unique(lowest, return_inverse=True)[1]


@cache
def learned_weights() -> Numbers:
    """By stage and slot."""
    with np.load(WEIGHTS_FILE) as stored:
        return np.ascontiguousarray(stored["weights"][:, twins()], np.int32)
