"""Values the moves of a position with cards hidden, by racing their afterstates on playouts."""

from collections.abc import Sequence
from functools import partial
from math import hypot

import numpy as np

from parlour.games.pleasures.coach.position import Position, code_of
from parlour.games.pleasures.coach.sampler import Afterstate, Results, Sampler
from parlour.games.pleasures.coach.tuning import Tuning
from parlour.games.pleasures.state import Move
from parlour.search.budget import Budget
from parlour.search.odds import Estimate
from parlour.search.sampling import (
    Mean,
    Trial,
    calibrated,
    closer_look,
    mean_of,
    model_error,
    paired_gap,
    race,
)

_WAYS_A_MOVE = 2
_MOST_RUNNERS = 8
_SHARES = (16, 8, 4, 2, 1)
"""By the end of each round, a runner has had the most playouts divided by this."""
_TOLERANCE = 0.001
"""A smaller gain in chance is not worth more playouts."""
_CARD_WORTH = 1e-4
"""Between equal chances, a card discarded counts for this much."""
_POSITION_SAMPLES, _GAP_SAMPLES = 384, 96
_LONG_RACE = 1000
"""Values take that many samples for each so many playouts of the race."""
_REVIEW_SAMPLES = (512, 1024, 2048, 4096)
_REVIEW_HORIZON = 6
_POSITION_DOUBT, _GAP_DOUBT = 0.02, 0.01
"""The error of the network at an even chance."""


class Race:
    def __init__(
        self,
        sampler: Sampler,
        tuning: Tuning,
        root: Position,
        unseen: int,
        moves: Sequence[Move],
        budget: Budget,
    ) -> None:
        self._sampler, self._tuning, self._root, self._budget = sampler, tuning, root, budget
        self._for_coach = partial(calibrated, slope=tuning.slope, shift=tuning.lift * unseen)
        self._thoroughness = 1
        self._ways = {
            move: sampler.afterstates(root, code_of(move), _WAYS_A_MOVE) for move in moves
        }
        self._ranked = sorted(
            {way.key: way for ways in self._ways.values() for way in ways}.values(),
            key=lambda way: -way.prior,
        )

    def run(self, playouts: int) -> None:
        """Without it, afterstates are in the network's order."""
        self._thoroughness, count = max(1, playouts // _LONG_RACE), len(self._ranked)
        if self._tuning.network and count:
            floor = _odds(self._ranked[0].prior) * np.exp(-self._tuning.margin)
            count = min(sum(_odds(way.prior) >= floor for way in self._ranked), _MOST_RUNNERS)
        rounds = [self._tuning.zeal * playouts // share for share in _SHARES]
        self._ranked[:count] = race(self._ranked[:count], rounds, self._trial, _TOLERANCE)

    def moves(self) -> list[Move]:
        """Best first. A move that leads only to the end of the game comes last."""
        places = {way.key: place for place, way in enumerate(self._ranked)}
        return sorted(
            self._ways,
            key=lambda move: min((places[way.key] for way in self._ways[move]), default=np.inf),
        )

    def position(self) -> Estimate:
        if not self._ranked:
            return Estimate(0)
        chance, error = self._best_chance()
        return Estimate(self._for_coach(chance), hypot(error, model_error(_POSITION_DOUBT, chance)))

    def estimate(self, move: Move, *, closely: bool) -> Estimate:
        """The best move's value less this one's gap. `closely` samples until it can be judged."""
        keys = {way.key for way in self._ways[move]}
        way = next((way for way in self._ranked if way.key in keys), None)
        if way is None:
            return Estimate(0, self.position().error)
        chance = self._best_chance().value
        if way is self._ranked[0]:
            return Estimate(self._for_coach(chance))
        count = self._thoroughness * (_POSITION_SAMPLES if closely else _GAP_SAMPLES)
        gap = self._gap(way, count, self._tuning.horizon)
        if closely:
            horizon = max(self._tuning.horizon, _REVIEW_HORIZON)
            gap = closer_look(gap, _REVIEW_SAMPLES, lambda count: self._gap(way, count, horizon))
        value = self._for_coach(min(max(chance - gap.value, 0), chance))
        return Estimate(value, hypot(gap.error, model_error(_GAP_DOUBT, chance)))

    def _results(self, way: Afterstate, count: int, horizon: int) -> Results:
        return self._sampler.results(self._root, way, count, horizon, self._budget)

    def _trial(self, way: Afterstate, count: int) -> Trial:
        chances, cards = self._results(way, count, self._tuning.horizon)
        total = chances.sum() + _CARD_WORTH * cards.sum() + self._tuning.prior * way.prior
        return Trial(total / (count + self._tuning.prior), chances)

    def _best_chance(self) -> Mean:
        count = self._thoroughness * _POSITION_SAMPLES
        return mean_of(self._results(self._ranked[0], count, self._tuning.horizon)[0])

    def _gap(self, way: Afterstate, count: int, horizon: int) -> Mean:
        best, other = (self._results(each, count, horizon)[0] for each in (self._ranked[0], way))
        return paired_gap(best, other)


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-9)
