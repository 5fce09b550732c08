"""Learns the weights by which DoubleLink's coach judges a field, by the cross-entropy method.

python scripts/train_doublelink.py
"""

import json
from itertools import cycle
from pathlib import Path

import numpy as np
from numba import njit

from parlour.games.doublelink.coach import adviser
from parlour.games.doublelink.coach.judging import CLEARED, LOST, WEIGHTS, worth
from parlour.games.doublelink.coach.lookahead import COLOURS, MOST_DROPS, drop_everywhere
from parlour.games.doublelink.coach.well import WELL, wells_of
from parlour.games.doublelink.falling import TICKS_A_ROW, Timing
from parlour.games.doublelink.levels import level_field
from parlour.search.bit_kernels import count_bits

GENERATIONS, POPULATION, ELITE, GAMES = 70, 60, 12, 16
FIRST_DEAL = 2_000_000
LEVELS_AND_SPEEDS = ((15, 0), (24, 5), (15, 9), (20, 8))
MOST_PIECES = 400
PIECES_A_MEANY_LEFT = 3

# A run costs less the nearer it is to four, and most when it lies over a Meany.
FIRST_GUESS = np.array(
    [
        *(40, 35, 25, 40, 35, 25, 90, 70, 45, 90, 70, 45),
        *(50, 20, 0, 50, 30, 15, 50, 20, 0, 50, 30, 15),
        *(10, 0, 0, 0),
        *(0, -2, -2, -8, -2, -5, -10, -25),
        *(5, 10, 10, 30),
        *(10, 50, 10, 100, 100, 25),
    ],
    float,
)


@njit
def pieces_to_clear(start, headroom, pieces, weights):
    """Plays with no look ahead. A failure counts as the most pieces, and more for each Meany."""
    wells, drops = start.copy(), np.empty(MOST_DROPS, WELL)
    for placed in range(MOST_PIECES):
        best, chosen = LOST, 0
        for drop in range(
            drop_everywhere(wells[0], pieces[placed, 0], pieces[placed, 1], headroom, drops)
        ):
            value = worth(drops[drop], headroom, weights)
            if value > best:
                best, chosen = value, drop
        if best >= CLEARED:
            return placed + 1
        if best == LOST:
            break
        wells[0] = drops[chosen]
    return MOST_PIECES + PIECES_A_MEANY_LEFT * sum([count_bits(m) for m in wells[0].meanies])


def main():
    random = np.random.default_rng(1)
    mean, spread = FIRST_GUESS, np.full(WEIGHTS, 15.0)
    for generation in range(GENERATIONS):
        games = [
            (
                wells_of(level_field(FIRST_DEAL + generation * GAMES + game, level)),
                adviser.headroom_for(Timing(TICKS_A_ROW[speed])),
                random.integers(COLOURS, size=(MOST_PIECES, 2)),
            )
            for game, (level, speed) in zip(range(GAMES), cycle(LEVELS_AND_SPEEDS))
        ]
        population = np.rint(random.normal(mean, spread, (POPULATION, WEIGHTS))).astype(np.int64)
        results = np.array(
            [[pieces_to_clear(*game, each) for game in games] for each in population]
        )
        elite = population[np.argsort(results.mean(axis=1), kind="stable")[:ELITE]]
        # The games are noisy, so each generation moves the estimate only part of the way.
        spread = np.sqrt(0.8 * spread**2 + 0.2 * ((elite - mean) ** 2).mean(axis=0))
        mean = mean + 0.6 * (elite.mean(axis=0) - mean)
        cleared = (results < MOST_PIECES).mean()
        print(f"{generation}: {results.mean():.0f} pieces, {cleared:.0%} cleared", flush=True)
    path = Path(adviser.__file__).with_name(adviser.WEIGHTS_FILE)
    path.write_text(json.dumps(np.rint(mean).astype(int).tolist()) + "\n", "utf-8")


if __name__ == "__main__":
    main()
