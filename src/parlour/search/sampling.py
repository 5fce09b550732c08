"""Choosing among candidates that all meet the same samples (common random numbers)."""

from collections.abc import Callable, Iterable, Sequence
from math import inf, sqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Candidate = TypeVar("Candidate")


class Mean(NamedTuple):
    value: float
    error: float
    """The standard error. It is infinite until there are two samples."""


def successive_halving(
    candidates: Iterable[Candidate],
    samples: int,
    scores: Callable[[Sequence[Candidate], int], Iterable[float]],
) -> list[Candidate]:
    """Shares about so many samples among rounds, and drops the worse half after each.

    `scores(running, count)` rates each candidate that is still running on the first `count`
    samples. The count only grows, so earlier samples can be kept. Gives every candidate, from the
    winner to the first to drop out. Ties keep their order, and a lone candidate is not scored.
    """
    ranked = list(candidates)
    running, rounds, count = len(ranked), (len(ranked) - 1).bit_length(), 0
    while running > 1:
        count += max(1, samples // (rounds * running))
        scored = zip(ranked[:running], scores(ranked[:running], count), strict=True)
        ranked[:running] = [each for each, _score in sorted(scored, key=lambda pair: -pair[1])]
        running = (running + 1) // 2
    return ranked


def mean_of(results: ArrayLike) -> Mean:
    values = np.asarray(results, np.float64)
    error = values.std(ddof=1) / sqrt(len(values)) if len(values) > 1 else inf
    return Mean(float(values.mean()), float(error))


def paired_gap(first: ArrayLike, second: ArrayLike) -> Mean:
    """By how much the first results beat the second, on the samples that both have met."""
    ahead, behind = np.asarray(first, np.float64), np.asarray(second, np.float64)
    shared = min(len(ahead), len(behind))
    return mean_of(ahead[:shared] - behind[:shared])
