"""The value network: the chance of a win, learned by self-play.

It is a deep set. The rows of a card's traits are summed and rectified, the cards are pooled, and
one dense layer follows. All its weights are rows of one table.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.games.patience.coach.cardsets import CardSet
from parlour.games.patience.coach.features import FEATURES, SHARED, Description, new_description
from parlour.search.bit_kernels import lowest_bit
from parlour.search.kernel import kernel
from parlour.search.weights import load_weights

Floats = NDArray[np.float32]

WIDTH = 64
DENSE = FEATURES
BIAS, OUTPUT, ROWS = range(DENSE + WIDTH, DENSE + WIDTH + 3)
"""Rows of the weights."""
SHARED_SUM, POOLED, HIDDEN = range(3)
"""Rows of the activations."""
POOLING = np.float32(0.125)
_ZERO = np.float32(0)


class Network(NamedTuple):
    weights: Floats
    description: Description
    activations: Floats


def new_network(weights: Floats) -> Network:
    return Network(weights, new_description(), np.zeros((HIDDEN + 1, WIDTH), np.float32))


@cache
def weights_for(draw: int) -> Floats:
    return load_weights(__package__, f"draw-{draw}", np.float32)


@kernel
def forward(weights: Floats, rows: Description, cards: CardSet, activations: Floats) -> float:
    """The chance of a win, from a description of these cards."""
    # A constant width would keep these loops from being vectorised.
    width = weights.shape[1]
    shared, pooled, hidden = activations[SHARED_SUM], activations[POOLED], activations[HIDDEN]
    a, b, c, d = rows[SHARED, 0], rows[SHARED, 1], rows[SHARED, 2], rows[SHARED, 3]
    for unit in range(width):
        shared[unit] = (weights[a, unit] + weights[b, unit]) + (weights[c, unit] + weights[d, unit])
    for unit in range(width):
        pooled[unit], hidden[unit] = 0, weights[BIAS, unit]
    while cards:
        spot = lowest_bit(cards)
        cards &= cards - 1
        a, b, c = rows[spot, 0], rows[spot, 1], rows[spot, 2]
        d, e, f = rows[spot, 3], rows[spot, 4], rows[spot, 5]
        g, h, i = rows[spot, 6], rows[spot, 7], rows[spot, 8]
        for unit in range(width):
            total = weights[a, unit] + weights[b, unit] + weights[c, unit] + shared[unit]
            total += weights[d, unit] + weights[e, unit] + weights[f, unit]
            total += weights[g, unit] + weights[h, unit] + weights[i, unit]
            pooled[unit] += total if total > _ZERO else _ZERO
    for source in range(width):
        signal = POOLING * pooled[source]
        for unit in range(width):
            hidden[unit] += signal * weights[DENSE + source, unit]
    log_odds = 0.0
    for unit in range(width):
        log_odds += max(hidden[unit], _ZERO) * weights[OUTPUT, unit]
    chance: float = 1 / (1 + np.exp(-log_odds))
    return chance
