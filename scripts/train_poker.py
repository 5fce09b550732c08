"""Learns the Poker Solitaire coach's weights by self-play: `python -m scripts.train_poker`.

Each grid's value is moved towards the mean, over every next card, of the best placement's value,
plus a fading share of the same errors later in the game. No luck of the draw is left in that
target, so a few hundred thousand games are enough, which take about ten minutes.
"""

import argparse
from itertools import product

import numba
import numpy as np
from numpy.typing import NDArray

from parlour.core.cards import DECK
from parlour.games.poker.coach import features, kernels
from parlour.games.poker.coach.features import CELL_COUNT, LINES, POINT, SLOTS, Weights, Words
from parlour.games.poker.hands import HAND_SIZE
from parlour.search.weights import save_weights
from scripts.descent import Descent

SEED = 1991
GAMES = 320_000
BATCH = 8
TRACE = 0.6
FIRST_RATE, LAST_RATE = 0.07, 0.004
"""In points."""
DAMPING = 20
STRAYING_GAMES = 0.2
"""The share of games with random moves, so that a person's grid is judged fairly too."""


@numba.njit
def free_cell(grid: Words, first: int) -> int:
    cell = first
    while grid[cell // HAND_SIZE] & grid[HAND_SIZE + cell % HAND_SIZE]:
        cell = (cell + 1) % CELL_COUNT
    return cell


@numba.njit
def learn(decks: Words, strays: Words, weights: Weights, errors: NDArray[np.float64]) -> float:
    """Plays each deck, adding up each slot's errors. Returns the mean score, luck apart.

    `strays` has, for each game and turn, a cell near which to play regardless, or -1.
    """
    summaries, slots = kernels.new_scratch()
    grids = np.zeros((CELL_COUNT, LINES), np.int64)
    ahead = np.empty(CELL_COUNT, np.int64)
    scores = 0.0
    for game in range(len(decks)):
        grid = np.zeros(LINES, np.int64)
        for turn in range(CELL_COUNT - 1):
            card = decks[game, turn]
            cell = kernels.best_cell(grid, card, weights, summaries, slots)[0]
            if strays[game, turn] >= 0:
                cell = free_cell(grid, strays[game, turn])
            kernels.place(grid, cell, card)
            for line in range(LINES):
                grids[turn, line] = grid[line]
            ahead[turn] = kernels.look_ahead(grid, weights, summaries, slots)
        error = score = 0.0
        for turn in range(CELL_COUNT - 2, -1, -1):
            value = kernels.judge(grids[turn], weights, summaries, slots)
            surprise = (ahead[turn] - value) / POINT
            score += surprise if turn else ahead[turn] / POINT
            error = surprise + (TRACE * error if strays[game, turn + 1] < 0 else 0)
            for line in range(LINES):
                for field in range(features.FIRST_SLOT, features.FIELDS):
                    errors[summaries[line, field]] += error
            unseen = kernels.unseen_cards(grids[turn])
            for index in range(features.list_joint_slots(summaries, unseen, slots)):
                errors[slots[index]] += error
        scores += score
    errors[features.UNUSED] = 0
    return scores / len(decks)


def random_strays(generator: np.random.Generator) -> Words:
    carelessness = generator.random((BATCH, 1)) ** 2 * (
        generator.random((BATCH, 1)) < STRAYING_GAMES
    )
    astray = generator.random((BATCH, CELL_COUNT)) < carelessness
    return np.where(astray, generator.integers(CELL_COUNT, size=astray.shape), -1)


def first_guess() -> NDArray[np.float64]:
    """Hopeful values for open lines. Starting from nothing, self-play is slow to find flushes."""
    weights = np.zeros(SLOTS)
    by_turn = weights[features.BY_TURN : features.BY_RANK_OUTS].reshape(2, -1, CELL_COUNT)
    rows, columns = by_turn
    for size, flush, straight in product(range(1, HAND_SIZE), (False, True), (False, True)):
        kind = features.unmatched_kind(size, flush, straight)
        rows[kind], columns[kind] = 14 - 3 * size, 15 if flush else 3
    rows[features.EMPTY], columns[features.EMPTY] = 12, 15
    rows[features.FIRST_MATCHED :] = np.array([[16, 12, 25, 5, 12, 18, 50]]).T
    columns[features.FIRST_MATCHED :] = np.array([[6, 5, 14, 3, 7, 12, 50]]).T
    return weights


def train(games: int) -> NDArray[np.int16]:
    generator = np.random.default_rng(SEED)
    decks = np.tile(np.arange(len(DECK)), (BATCH, 1))
    descent = Descent(first_guess(), DAMPING)
    rates = np.geomspace(FIRST_RATE, LAST_RATE, games // BATCH)
    for tenth, some_rates in enumerate(np.array_split(rates, 10), 1):
        scores = []
        for rate in some_rates:
            weights, errors = (descent.weights * POINT).astype(np.int32), np.zeros(SLOTS)
            shuffled = generator.permuted(decks, axis=1)
            scores.append(learn(shuffled, random_strays(generator), weights, errors))
            descent.step(errors, rate)
        print(f"{tenth / 10:>4.0%}: mean score {np.mean(scores):.2f}", flush=True)
    return (descent.weights * features.STORED_POINT).round().astype(np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    save_weights(features.__package__, {"weights": train(parser.parse_args().games)})


if __name__ == "__main__":
    main()
