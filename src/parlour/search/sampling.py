"""Choosing among candidates that all meet the same samples (common random numbers)."""

from collections.abc import Callable, Iterable, Sequence
from math import exp, inf, sqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from parlour.search.odds import SLIPS_OF_CHANCE

Candidate = TypeVar("Candidate")

_WORTH_A_LOOK = 0.025
_LEAST_VARIANCE = 0.01
"""Playouts that all lose prove nothing, so their chance must not pass for an exact one."""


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


def closer_look(glance: Mean, counts: Iterable[int], gap_from: Callable[[int], Mean]) -> Mean:
    """Samples a gap in chance that may be a slip, until it is clear what kind of slip it is."""
    gap = glance
    if glance.value + glance.error > _WORTH_A_LOOK:
        for count in counts:
            gap = gap_from(count)
            if all(abs(gap.value - limit) > 2 * gap.error for limit in SLIPS_OF_CHANCE):
                break
    return gap


def model_error(at_even: float, chance: float) -> float:
    """What no sampling removes from a network's chance. It shrinks as the result grows sure."""
    return at_even * 2 * sqrt(max(chance * (1 - chance), _LEAST_VARIANCE))


def calibrated(chance: float, slope: float, shift: float) -> float:
    """Platt scaling, in log-odds. It takes the chance of a quick policy to the coach's own."""
    wins: float = chance**slope * exp(shift)
    losses: float = (1 - chance) ** slope
    return wins / (wins + losses)
