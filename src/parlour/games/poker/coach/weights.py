"""The learned weights, which `scripts/train_poker.py` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from parlour.games.poker.coach.features import POINT, Weights

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STORED_POINT = 128


@cache
def learned_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        weights: Weights = stored["weights"].astype(np.int32) * (POINT // STORED_POINT)
    return weights
