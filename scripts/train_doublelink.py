"""Learns DoubleLink's network by self-play: `python -m scripts.train_doublelink`.

It plays levels of every size and speed, and moves each field's two forecasts towards what the rest
of the game then brought (TD(λ)). The first games are greedy, which is quick. The last look at the
next piece, as the coach does, so that the forecasts come near the coach's own results.
"""

import argparse

import numba
import numpy as np
from numpy.typing import NDArray

from parlour.games.doublelink.coach import lookahead, network
from parlour.games.doublelink.coach.features import SLOTS, Clearances, Slots, list_slots
from parlour.games.doublelink.coach.lookahead import COLOURS, MOST_DROPS, drop_everywhere
from parlour.games.doublelink.coach.network import UNITS, Floats, cost, forecast
from parlour.games.doublelink.coach.routes import clearances_at
from parlour.games.doublelink.coach.well import WELL, Wells, count_meanies, is_topped_out, wells_of
from parlour.games.doublelink.falling import TICKS_A_ROW, Timing
from parlour.games.doublelink.levels import level_field
from parlour.search.weights import save_weights
from scripts.descent import Descent

Doubles = NDArray[np.float64]
Numbers = NDArray[np.int64]

SEED = 1991
GAMES, BATCH = 64_000, 8
GREEDY_SHARE, CONTENDERS = 0.75, 3
FIRST_RATE, LAST_RATE, DAMPING = 0.002, 0.00005, 0.5
TRACE = 0.7
RISK_WEIGHT = 4
"""How much an error in the risk counts, beside one in the pieces."""
FIRST_DEAL, FIELDS_A_LEVEL = 2_000_001, 150
LEVELS = (*range(0, 12, 2), *range(12, 24), *range(18, 22))
SPEEDS = (0, 0, 4, 6, 7, 8, *[9] * 8)
EASY_BATCHES = 500
"""Levels are let in by degrees, because a player that clears none can learn nothing."""
MOST_PIECES = 400
"""A level that takes more counts as lost."""
STRAYING_GAMES, MOST_STRAYING = 0.15, 0.4
"""Some games have random placements, so that a person's field is judged fairly too."""


@numba.njit
def choose(
    drops: Wells, next_piece: Numbers, contenders: int, clearances: Clearances, weights: Floats
) -> int:
    """The best drop. Unless there is one contender, each is tried with the next piece."""
    slots, layers = network.new_scratch()
    glances = np.array([cost(drop, clearances, weights, slots, layers) for drop in drops])
    best, lowest = glances.argmin(), np.inf
    if contenders == 1 or glances[best] == 1:
        return best
    room = np.empty(1 + MOST_DROPS, WELL)
    for _tried in range(contenders):
        drop = glances.argmin()
        if glances[drop] >= network.TOP_OUT:
            break
        room[0], glances[drop] = drops[drop], np.inf
        value = lookahead.cost_before_piece(
            room, next_piece[0], next_piece[1], 0, clearances, weights
        )
        if value < lowest:
            best, lowest = drop, value
    return best


@numba.njit
def play(
    wells: Wells,
    clearances: Clearances,
    pieces: Numbers,
    strays: Numbers,
    contenders: int,
    weights: Floats,
) -> int:
    """Plays from the first of `wells`, filling in the rest. Returns the number of placements."""
    drops = np.empty(MOST_DROPS, WELL)
    for placed in range(MOST_PIECES):
        well = wells[placed]
        if count_meanies(well) == 0 or is_topped_out(well):
            return placed
        count = drop_everywhere(well, pieces[placed, 0], pieces[placed, 1], clearances, drops)
        drop = strays[placed] % count
        if strays[placed] < 0:
            drop = choose(drops[:count], pieces[placed + 1], contenders, clearances, weights)
        wells[placed + 1] = drops[drop]
    return MOST_PIECES


@numba.njit
def backpropagate(
    weights: Floats, slots: Slots, layers: Floats, by_pieces: float, by_risk: float, errors: Doubles
) -> None:
    """Adds to each weight's error, given those of the two outputs."""
    second, first = np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)
    errors[network.OUTPUT_BIASES, 0] += by_pieces
    errors[network.OUTPUT_BIASES, 1] += by_risk
    for unit in range(UNITS):
        if layers[1, unit] > 0:
            errors[network.PIECES_OUTPUT, unit] += by_pieces * layers[1, unit]
            errors[network.RISK_OUTPUT, unit] += by_risk * layers[1, unit]
            second[unit] = by_pieces * weights[network.PIECES_OUTPUT, unit]
            second[unit] += by_risk * weights[network.RISK_OUTPUT, unit]
            errors[network.SECOND_BIASES, unit] += second[unit]
    for source in range(UNITS):
        if layers[0, source] > 0:
            for unit in range(UNITS):
                errors[network.SECOND_LAYER + source, unit] += second[unit] * layers[0, source]
                first[source] += second[unit] * weights[network.SECOND_LAYER + source, unit]
    for slot in slots:
        for unit in range(errors.shape[1]):
            errors[slot, unit] += first[unit]


@numba.njit
def learn(
    wells: Wells, clearances: Clearances, strays: Numbers, weights: Floats, errors: Doubles
) -> None:
    """Goes back through a game, adding up each weight's errors."""
    slots, layers = network.new_scratch()
    to_place, to_lose = 0.0, 1.0 if count_meanies(wells[-1]) else 0.0
    for placed in range(len(wells) - 2, -1, -1):
        pieces, risk = forecast(wells[placed], clearances, weights, slots, layers)
        if strays[placed] >= 0:
            to_place, to_lose = pieces, risk
            continue
        # Pieces are forecast for games that are won, so a likely loss says little about them.
        surprise = (1 - to_lose) * (1 + to_place - pieces)
        by_pieces = min(max(surprise / network.PIECES_A_UNIT, -2), 2)
        used = slots[: list_slots(wells[placed], clearances, slots)]
        backpropagate(weights, used, layers, by_pieces, RISK_WEIGHT * (to_lose - risk), errors)
        traced_risk = risk + TRACE * (to_lose - risk)
        to_place, to_lose = pieces + TRACE * surprise / max(1 - traced_risk, 1e-6), traced_risk


def first_guess(generator: np.random.Generator) -> Doubles:
    weights = generator.normal(0, 0.15, (network.WEIGHT_ROWS, UNITS))
    weights[:SLOTS] *= 0.1
    weights[network.PIECES_OUTPUT :] *= 0.3
    weights[network.SECOND_BIASES] = 0.1
    return weights


def random_strays(generator: np.random.Generator) -> Numbers:
    """For each placement, a drop to make regardless, or -1."""
    carelessness = MOST_STRAYING * generator.random() * (generator.random() < STRAYING_GAMES)
    astray = generator.random(MOST_PIECES) < carelessness
    return np.where(astray, generator.integers(2**20, size=MOST_PIECES), -1)


def train(games: int) -> None:
    generator = np.random.default_rng(SEED)
    deals = enumerate(np.repeat(sorted(LEVELS), FIELDS_A_LEVEL).tolist(), FIRST_DEAL)
    openings = np.concatenate([wells_of(level_field(deal, level)) for deal, level in deals])
    descent, wells = Descent(first_guess(generator), DAMPING), np.empty(MOST_PIECES + 1, WELL)
    rates, results = np.linspace(FIRST_RATE, LAST_RATE, games // BATCH), []
    for batch, rate in enumerate(rates, 1):
        weights, errors = descent.weights.astype(np.float32), np.zeros_like(descent.weights)
        let_in = max(len(openings) * min(batch, EASY_BATCHES) // EASY_BATCHES, FIELDS_A_LEVEL)
        contenders = 1 if batch < GREEDY_SHARE * len(rates) else CONTENDERS
        for opening in generator.integers(let_in, size=BATCH):
            wells[0], strays = openings[opening], random_strays(generator)
            clearances = clearances_at(Timing(TICKS_A_ROW[generator.choice(SPEEDS)]))
            pieces = generator.integers(COLOURS, size=(MOST_PIECES + 1, 2))
            placed = play(wells, clearances, pieces, strays, contenders, weights)
            learn(wells[: placed + 1], clearances, strays, weights, errors)
            results.append((placed, not wells[placed]["meanies"].any()))
        descent.step(errors, rate)
        if batch % (len(rates) // 20) == 0:
            placed, cleared = np.mean(results, axis=0)
            print(f"{batch / len(rates):>4.0%}: {placed:.0f} pieces, {cleared:.1%} won", flush=True)
            save_weights(network.__package__, {"weights": descent.weights.astype(np.float16)})
            results = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    train(parser.parse_args().games)


if __name__ == "__main__":
    main()
