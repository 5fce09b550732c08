"""The small groups of cells whose learned weights add up to a board's cost: the moves to go.

A pattern's *slot* in the weights is its offset plus, for each of its cells, a stride times the
cell's colour. Patterns of outline count every colour as 1. Each shape gives two patterns, itself
and its image upside down, which share their slots.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.core.notation import Cell
from parlour.games.glass.colours import Colour
from parlour.games.glass.rules import ALL_JUMPS, CELLS, HEIGHT, WIDTH
from parlour.search.weights import load_weights

Numbers = NDArray[np.int32]
Weights = NDArray[np.int16] | Numbers
"""The coach's weights are narrow, to save memory. The trainer's are wide."""

BRISK, CAREFUL = "brisk", "careful"
"""These name the sets of weights. Brisk ones find short wins, and careful ones find more wins."""
ONE_MOVE = 100
"""One move costs this much, in the units of the stored weights."""
STAGE_STARTS = (10, 20, 36, 54, 72, 90)
"""At each of these pane counts, one set of weights gives way to the next."""
STAGE_OF = np.searchsorted(STAGE_STARTS, np.arange(3 * len(CELLS) + 1), side="right")
STAGES = len(STAGE_STARTS) + 1
SWEPT_JUMPS = sorted(ALL_JUMPS, key=lambda jump: jump.middle)
"""The jumps are ordered by column from the left, which is how the coach clears a board."""

_COLOURS = len(Colour)
_BAND_WIDTH = 4


class Caution(IntEnum):
    """This percentage of a blend is the careful weights, and the rest is the brisk ones."""

    NONE = 0
    SOME = 7
    MUCH = 30


class Shape(NamedTuple):
    strides: dict[Cell, int]
    size: int
    of_colour: bool = False

    def contents(self) -> NDArray[np.int64]:
        return np.arange(self.size, dtype=np.int64) // self._stride_array()[:, None] % _COLOURS

    def slots_of(self, contents: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._stride_array() @ contents

    def _stride_array(self) -> NDArray[np.int64]:
        return np.array([*self.strides.values()], np.int64)


def _digits(cells: list[Cell], base: int) -> Shape:
    strides = {cell: base**place for place, cell in enumerate(cells)}
    return Shape(strides, base ** len(cells), of_colour=base == _COLOURS)


def _lines() -> Iterator[Shape]:
    for jump in ALL_JUMPS:
        if jump.start < jump.landing and jump.middle.row < HEIGHT // 2:
            yield _digits(list(jump.cells), _COLOURS)


def _blocks(side: int, base: int) -> Iterator[Shape]:
    for left, top in product(range(WIDTH - side + 1), range((HEIGHT - side) // 2 + 1)):
        steps = product(range(side), repeat=2)
        yield _digits([Cell(left + across, top + down) for across, down in steps], base)


def _bands() -> Iterator[Shape]:
    """Yields shapes that count the cells in a few adjacent columns, to see a board come apart."""
    base = HEIGHT + 1
    for left in range(WIDTH - _BAND_WIDTH + 1):
        places = product(range(_BAND_WIDTH), range(HEIGHT))
        strides = {Cell(left + across, row): base**across for across, row in places}
        yield Shape(strides, base**_BAND_WIDTH)


_CELL_COUNT = Shape(dict.fromkeys(CELLS, 1), len(CELLS) + 1)
SHAPES = [*_lines(), *_blocks(2, _COLOURS), *_blocks(3, 2), *_bands(), _CELL_COUNT]
*SHAPE_OFFSETS, SLOTS = accumulate((shape.size for shape in SHAPES), initial=0)


def _patterns() -> Iterator[tuple[int, bool, list[int]]]:
    for offset, shape in zip(SHAPE_OFFSETS, SHAPES, strict=True):
        upright = [shape.strides.get(cell, 0) for cell in CELLS]
        inverted = [shape.strides.get(Cell(column, HEIGHT - 1 - row), 0) for column, row in CELLS]
        yield offset, shape.of_colour, upright
        if inverted != upright:
            yield offset, shape.of_colour, inverted


_offsets, _of_colour, _strides = zip(*_patterns(), strict=True)
PATTERNS = len(_offsets)
COLOUR_PATTERNS = sum(_of_colour)
"""The patterns of colour come first, and the rest are patterns of outline."""
OFFSETS = np.array(_offsets, np.int32)
STRIDES = np.array(_strides, np.int32).T.copy()
"""Each cell has a stride in each pattern, which is zero if the pattern does not hold it."""


def _touched() -> tuple[NDArray[np.uint16], NDArray[np.uint32]]:
    rows: list[tuple[int, ...]] = []
    bounds = []
    for jump in SWEPT_JUMPS:
        strides = STRIDES[list(ALL_JUMPS[jump])]
        patterns = np.flatnonzero(strides.any(axis=0))
        first = len(rows)
        rows += zip(patterns.tolist(), *strides[:, patterns].tolist(), strict=True)
        bounds.append((first, first + np.count_nonzero(patterns < COLOUR_PATTERNS), len(rows)))
    return np.array(rows, np.uint16), np.array(bounds, np.uint32)


TOUCHED, TOUCHED_BOUNDS = _touched()
"""Rows of (pattern, strides of a jump's three cells); and for each jump, where its rows of
colour begin, where its rows of outline begin, and where they end."""


@cache
def twins() -> NDArray[np.intp]:
    """Numbers the slots, giving one number to those that differ only by swapping primaries."""
    primaries = (np.arange(_COLOURS)[:, None] >> np.arange(3)) & 1
    swaps = [primaries @ order for order in permutations((Colour.RED, Colour.YELLOW, Colour.BLUE))]
    lowest = np.arange(SLOTS)
    for offset, shape in zip(SHAPE_OFFSETS, SHAPES, strict=True):
        if shape.of_colour:
            contents = shape.contents()
            swapped = [shape.slots_of(swap[contents]) for swap in swaps]
            lowest[offset : offset + shape.size] = offset + np.min(swapped, axis=0)
    return np.unique(lowest, return_inverse=True)[1]


@lru_cache(maxsize=8)
def learned_weights(caution: Caution, cell_penalty: float) -> Weights:
    """Returns weights by stage and slot, plus `cell_penalty` moves for each occupied cell."""
    brisk, careful = (load_weights(__package__, name, np.int32) for name in (BRISK, CAREFUL))
    blend = brisk + ((careful - brisk) * int(caution) + 50) // 100
    weights: NDArray[np.int16] = blend.astype(np.int16).take(twins(), axis=1)
    weights[:, -_CELL_COUNT.size :] += round(cell_penalty * ONE_MOVE) * np.arange(_CELL_COUNT.size)
    return weights
