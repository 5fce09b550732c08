"""Expectimax over the next pieces, which are taken to drop straight down."""

import numpy as np
from numpy.typing import NDArray

from parlour.games.doublelink.coach.judging import A_MEANY, CLEARED, LOST, Headroom, Weights, worth
from parlour.games.doublelink.coach.well import ENTRY_COLUMN, WELL, Well, Wells, height_of, place
from parlour.games.doublelink.field import HEIGHT, WIDTH, Colour
from parlour.search.kernel import Flag, kernel

COLOURS = len(Colour)
MOST_DROPS = 4 * WIDTH
HIDDEN = -1
"""The colour of a piece that is not shown."""


@kernel
def drop_everywhere(well: Well, first: int, second: int, headroom: Headroom, drops: Wells) -> int:
    """Fills `drops` with the wells that a piece can leave in `well`, and counts them."""
    left = right = ENTRY_COLUMN
    while left > 0 and height_of(well, left - 1) <= headroom[ENTRY_COLUMN - left + 1]:
        left -= 1
    while right < WIDTH - 1 and height_of(well, right + 1) <= headroom[right + 1 - ENTRY_COLUMN]:
        right += 1
    count = 0
    for column in range(left, right + 1):
        for pose in range(2 if first == second else 4):
            upright, level = pose & 1 == 1, height_of(well, column)
            if not upright:
                beside = height_of(well, column + 1) if column < WIDTH - 1 else HEIGHT
                if beside > headroom[max(column - ENTRY_COLUMN, 0)]:
                    continue
                level = max(level, beside)
            if level + upright >= HEIGHT:
                continue
            pivot, other = (second, first) if pose & 2 else (first, second)
            drops[count] = well
            place(drops[count], column, level, upright, pivot, other)
            count += 1
    return count


@kernel
def _is_settled(value: int) -> bool:
    return value >= CLEARED or value <= LOST


@kernel
def _delayed(value: int) -> int:
    """A level cleared a piece later is worth less, or the coach might put it off for ever."""
    return value - A_MEANY * (value > CLEARED // 2)


@kernel
def _ways_to_draw(first: int, second: int) -> int:
    return 1 if first == second else 2


@kernel
def _worth_before_any_piece(well: Well, headroom: Headroom, weights: Weights, drops: Wells) -> int:
    total = 0
    for first in range(COLOURS):
        for second in range(first + 1):
            best = LOST
            for drop in range(drop_everywhere(well, first, second, headroom, drops)):
                best = max(best, worth(drops[drop], headroom, weights))
            total += _ways_to_draw(first, second) * _delayed(best)
    return total // COLOURS**2


@kernel
def _worth_before_piece(
    wells: Wells, first: int, second: int, breadth: int, headroom: Headroom, weights: Weights
) -> int:
    """The best drop's worth. The `breadth` best at a glance are followed one piece further.

    The first of `wells` is the well, and the others are room to work in.
    """
    drops, later = wells[1 : 1 + MOST_DROPS], wells[1 + MOST_DROPS :]
    count = drop_everywhere(wells[0], first, second, headroom, drops)
    glances = np.empty(count, np.int64)
    for drop in range(count):
        glances[drop] = worth(drops[drop], headroom, weights)
    best = LOST
    for _followed in range(min(count, max(breadth, 1))):
        chosen = 0
        for drop in range(count):
            if glances[drop] > glances[chosen]:
                chosen = drop
        if breadth == 0 or _is_settled(glances[chosen]):
            return _delayed(max(best, glances[chosen]))
        best = max(best, _worth_before_any_piece(drops[chosen], headroom, weights, later))
        glances[chosen] = LOST
    return _delayed(best)


@kernel
def appraise(
    start: Wells,
    stops: NDArray[np.int64],
    next_piece: tuple[int, int],
    breadth: int,
    headroom: Headroom,
    weights: Weights,
    flag: Flag,
) -> NDArray[np.int64]:
    """The worth of each stop, a row of the arguments of `place`."""
    values = np.empty(len(stops), np.int64)
    wells = np.empty(1 + 2 * MOST_DROPS, WELL)
    for index in range(len(stops)):
        column, level, upright = stops[index, 0], stops[index, 1], stops[index, 2] == 1
        values[index] = LOST
        if flag[0] or level + upright >= HEIGHT:
            continue
        wells[0] = start[0]
        place(wells[0], column, level, upright, stops[index, 3], stops[index, 4])
        values[index] = glance = worth(wells[0], headroom, weights)
        if _is_settled(glance):
            continue
        total = ways = 0
        for first in range(COLOURS):
            for second in range(first + 1):
                if next_piece[0] == HIDDEN or next_piece == (first, second):
                    value = _worth_before_piece(wells, first, second, breadth, headroom, weights)
                    total += _ways_to_draw(first, second) * value
                    ways += _ways_to_draw(first, second)
        # Of two orders that come to the same, prefer the one that gains at once.
        values[index] = max((15 * (total // ways) + glance) // 16, LOST + 1)
    return values
