"""Gradient descent with a step size for each weight (Adam), for the scripts that learn tables."""

import numpy as np
from numpy.typing import NDArray

MOMENTUM, MEMORY = 0.8, 0.995


class Descent:
    """Rare patterns learn about as fast as common ones. `damping` holds back the very rarest."""

    def __init__(self, weights: NDArray[np.float64], damping: float) -> None:
        self.weights = weights
        self._damping = damping
        self._drift = np.zeros_like(weights)
        self._squares = np.zeros_like(weights)
        self._fresh = 1.0

    def step(self, errors: NDArray[np.float64], rate: float) -> None:
        """`errors` is, for each weight, by how much the values that used it fell short."""
        self._drift += (1 - MOMENTUM) * (errors - self._drift)
        self._squares += (1 - MEMORY) * (errors * errors - self._squares)
        self._fresh *= MEMORY
        spread = np.sqrt(self._squares / (1 - self._fresh))
        self.weights += rate * self._drift / (spread + self._damping)
