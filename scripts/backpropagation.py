"""Fits a deep set to chances: the gradient of the cross-entropy, and AdamW."""

import numba
import numpy as np

from parlour.search.bit_kernels import lowest_bit
from parlour.search.deep_set import (
    BIAS,
    DENSE,
    HIDDEN,
    OUTPUT,
    POOLED,
    POOLING,
    SHARED,
    log_odds,
    logistic,
    summed,
)
from parlour.search.vectors import (
    WIDTH,
    Table,
    filled,
    new_table,
    row_of,
    set_row,
    sum_of,
    where_positive,
)

MOMENTUM, MEMORY, DAMPING = 0.9, 0.999, 0.03


@numba.njit(inline="always")
def add_to_row(table, row, vector):
    set_row(table, row, row_of(table, row) + vector)


@numba.njit
def add_gradient(network, members, target, gradient):
    """For the position whose traits the network holds. Gives the error."""
    error = target - logistic(log_odds(network, members))
    weights, traits, counts, activations = network
    end, hidden = len(weights), row_of(activations, HIDDEN)
    add_to_row(gradient, end + OUTPUT, where_positive(hidden, hidden * error))
    to_hidden = where_positive(hidden, row_of(weights, end + OUTPUT) * error)
    add_to_row(gradient, end + BIAS, to_hidden)
    for unit in range(WIDTH):
        add_to_row(gradient, end + DENSE + unit, to_hidden * activations[POOLED, unit])
        activations[POOLED, unit] = sum_of(to_hidden * row_of(weights, end + DENSE + unit))
    to_pooled, to_shared = row_of(activations, POOLED) * POOLING, filled(0)
    shared = summed(weights, traits, counts, SHARED, filled(0))
    while members:
        member = lowest_bit(members)
        members &= members - 1
        to_member = where_positive(summed(weights, traits, counts, member, shared), to_pooled)
        to_shared = to_shared + to_member
        for index in range(counts[member]):
            add_to_row(gradient, traits[member, index], to_member)
    for index in range(counts[SHARED]):
        add_to_row(gradient, traits[SHARED, index], to_shared)
    return error


class AdamW:
    def __init__(self, weights: Table, decay: float) -> None:
        self.gradient = new_table(len(weights))
        self._tables = weights, self.gradient, np.zeros_like(weights), np.ones_like(weights)
        self._decay = decay

    def step(self, rate: float) -> None:
        """Uses up the gradient."""
        _step(*(table.ravel() for table in self._tables), np.float32(rate), np.float32(self._decay))


@numba.njit(error_model="numpy")
def _step(weights, slopes, drift, squares, rate, decay):
    for at in range(len(weights)):
        # The tiny term keeps the moments of unused rows from becoming slow subnormals.
        slope, slopes[at] = slopes[at] + np.float32(1e-12), 0
        drift[at] += np.float32(1 - MOMENTUM) * (slope - drift[at])
        squares[at] += np.float32(1 - MEMORY) * (slope * slope - squares[at])
        step = drift[at] / (np.sqrt(squares[at]) + np.float32(DAMPING))
        weights[at] += rate * (step - decay * weights[at])
