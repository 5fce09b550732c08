"""Choosing among candidates that all meet the same samples (common random numbers)."""

from collections.abc import Callable, Iterable
from math import exp, inf, sqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from parlour.search.odds import SLIPS_OF_CHANCE

Candidate = TypeVar("Candidate")

_BENEFIT_OF_DOUBT = 1.3
"""In standard errors."""
_WORTH_A_LOOK = 0.025
_LEAST_VARIANCE = 0.01
"""Playouts that all lose prove nothing, so their chance must not pass for an exact one."""


class Mean(NamedTuple):
    value: float
    error: float
    """The standard error. It is infinite until there are two samples."""


class Trial(NamedTuple):
    score: float
    results: ArrayLike
    """Those of the samples, which show how far luck may have moved the score."""


def race(
    candidates: Iterable[Candidate],
    counts: Iterable[int],
    trial: Callable[[Candidate, int], Trial],
    tolerance: float,
) -> list[Candidate]:
    """Tries candidates on more and more samples, for as long as they may yet beat the leader.

    `trial(candidate, count)` uses the first `count` samples, so earlier ones can be kept. A gain of
    less than `tolerance` is not worth more of them. Gives every candidate, from the winner to the
    first to drop out. Ties keep their order, and a lone candidate is not tried.
    """
    running = list(candidates)
    out: list[Candidate] = []
    for count in counts:
        if len(running) <= 1:
            break
        tried = ((each, trial(each, count)) for each in running)
        (leader, lead), *rest = sorted(tried, key=lambda pair: -pair[1].score)
        running = [leader, *(each for each, own in rest if _may_gain(own, lead) > tolerance)]
        out[:0] = (each for each, own in rest if _may_gain(own, lead) <= tolerance)
    return running + out


def _may_gain(own: Trial, lead: Trial) -> float:
    return own.score - lead.score + _BENEFIT_OF_DOUBT * paired_gap(lead.results, own.results).error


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
