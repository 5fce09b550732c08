"""How much work a field leaves to be done. The weights are learned, in hundredths of a Meany."""

import numpy as np
from numpy.typing import NDArray

from parlour.games.doublelink.coach.well import (
    ALL_LANES,
    ENTRY_COLUMN,
    LANE,
    ROWS,
    Well,
    height_of,
    rows_of,
)
from parlour.games.doublelink.field import HEIGHT, LINE_LENGTH, WIDTH
from parlour.search.bit_kernels import count_bits, highest_bit
from parlour.search.kernel import kernel

Weights = NDArray[np.int64]
Headroom = NDArray[np.int64]
"""By steps from the entry, the tallest column that a piece gets over before it has sunk too far."""

A_MEANY = 100
CLEARED = 10 * A_MEANY
LOST = -200 * A_MEANY

# Where each family of weights starts.
RUNS = 0
"""24: an upright run of one colour, by Meany in it, Meany under it, cover and length."""
GAPS = 24
"""4: a gap in a column, by whether a Meany hangs over it and whether the colour goes on."""
WINDOWS = 28
"""8: four cells of a row that one colour could fill, by Meany, count and readiness."""
HEIGHTS = 36
"""4: the square of a column's height above each of two marks, at the side and under the entry."""
SMOTHERED, NO_HEADROOM, CRAMPED, STRANDED, OUT_OF_REACH, SCAFFOLD = range(40, 46)
WEIGHTS = 46

_HIGH, _VERY_HIGH = 8, 12
_WRONG_COLOUR, _EMPTY = 8, 3
"""The work of putting a colour in a cell, where raising a column by one row is 1."""
_A_SPARE_LINK = 5
_BONUS_A_LINK = 5
_MOST_LINKS_COUNTED = 20


def for_building(weights: Weights) -> Weights:
    """Weights that pile links up, until they reach the last Meanies or the top."""
    changed = weights.copy()
    changed[RUNS : RUNS + 6] = [-_A_SPARE_LINK * length for length in (1, 2, 3)] * 2
    changed[HEIGHTS : HEIGHTS + 4] = changed[NO_HEADROOM] = 0
    return changed


@kernel
def worth(well: Well, headroom: Headroom, weights: Weights) -> int:
    """`CLEARED` less a little for the links left, `LOST`, or else the cost of the work, negated."""
    meanies = 0
    for column in range(WIDTH):
        meanies += count_bits(well.meanies[column])
    if meanies == 0:
        links = 0
        for column in range(WIDTH):
            links += count_bits(well.colours[column])
        return CLEARED + _BONUS_A_LINK * max(0, _MOST_LINKS_COUNTED - links)
    if rows_of(well.colours[ENTRY_COLUMN] | well.colours[ENTRY_COLUMN + 1]) >> HEIGHT - 1:
        return LOST
    cost: int = A_MEANY * meanies + _cost_of_rows(well, weights)
    for column in range(WIDTH):
        cost += _cost_of_column(well, column, weights)
        if well.meanies[column]:
            cost += _cost_of_reaching(well, column, headroom, weights)
    return min(max(-cost, LOST + 1), CLEARED - 1)


@kernel
def _cost_of_column(well: Well, column: int, weights: Weights) -> int:
    """Reads the column's runs of one colour from the top down."""
    colours, meanies = well.colours[column], well.meanies[column]
    unread, height = rows_of(colours), height_of(well, column)
    central = 2 * (ENTRY_COLUMN <= column <= ENTRY_COLUMN + 1)
    high, very_high = max(0, height - _HIGH), max(0, height - _VERY_HIGH)
    cost: int = weights[HEIGHTS + central] * high * high // 8
    cost += weights[HEIGHTS + central + 1] * very_high * very_high

    ceiling, lane_above, meany_above, runs_above = HEIGHT, -1, 0, 0
    while unread:
        top = highest_bit(unread)
        lane, bottom = _run_from(colours, top)
        below, length, room = (1 << bottom) - 1, top + 1 - bottom, ceiling - top - 1
        own_meanies = count_bits(meanies & unread & ~below)
        has_meany, covered = min(own_meanies, 1), lane_above >= 0
        kind = 4 * has_meany + 2 * (meanies & below != 0) + covered
        cost += weights[RUNS + 3 * kind + length - 1]
        cost += weights[SMOTHERED] * own_meanies * runs_above // 4
        if covered and room:
            cost += weights[GAPS + 2 * meany_above + (lane == lane_above)]
        if length + room < LINE_LENGTH:
            cost += weights[CRAMPED] * has_meany if covered else weights[NO_HEADROOM]
        runs_above += not has_meany
        ceiling, lane_above, meany_above = bottom, lane, meanies >> bottom & 1
        unread &= below
    return int(cost)


@kernel
def _run_from(colours: int, top: int) -> tuple[int, int]:
    """The colour of a cell, and the lowest row of the run that goes down from it."""
    lane = (colours >> LANE + top & 1) + 2 * (colours >> 2 * LANE + top & 1)
    return lane, highest_bit(~(colours >> lane * LANE) & (1 << top) - 1) + 1


@kernel
def _cost_of_reaching(well: Well, column: int, headroom: Headroom, weights: Weights) -> int:
    """A column too tall to finish from above needs a line across its top, and links to hold it."""
    top, tallest = height_of(well, column) - 1, headroom[abs(column - ENTRY_COLUMN)]
    lane, bottom = _run_from(well.colours[column], top)
    excess = max(top + 1 - tallest, bottom + LINE_LENGTH - min(tallest + 2, HEIGHT))
    if excess <= 0:
        return 0
    least = LINE_LENGTH * (HEIGHT + _WRONG_COLOUR)
    for left in range(max(column - 3, 0), min(column, WIDTH - LINE_LENGTH) + 1):
        work = 0
        for other in range(left, left + LINE_LENGTH):
            rise = top - height_of(well, other)
            if not well.colours[other] >> lane * LANE + top & 1:
                work += _EMPTY + rise if rise >= 0 else _WRONG_COLOUR - rise
        least = min(least, work)
    cost: int = weights[STRANDED] + weights[OUT_OF_REACH] * excess + weights[SCAFFOLD] * least
    return cost


@kernel
def _cost_of_rows(well: Well, weights: Weights) -> int:
    """Looks through each window of four columns, in all rows and colours at once."""
    surface = well.marked
    for column in range(WIDTH):
        surface[column] = 1 << height_of(well, column)
    cost: int = 0
    for left in range(WIDTH - 3):
        one = two = three = meanies = 0
        open_ = ready = ROWS * ALL_LANES
        for column in range(left, left + 4):
            colours = well.colours[column]
            three |= two & colours
            two |= one & colours
            one |= colours
            meanies |= well.meanies[column] * ALL_LANES
            open_ &= colours | (ROWS & -surface[column]) * ALL_LANES
            ready &= colours | surface[column] * ALL_LANES
        if not two & open_:
            continue
        for kind in range(8):
            windows = meanies if kind & 4 else ~meanies
            windows &= three if kind & 2 else two & ~three
            windows &= ready if kind & 1 else open_ & ~ready
            cost += weights[WINDOWS + kind] * count_bits(windows)
    return cost
