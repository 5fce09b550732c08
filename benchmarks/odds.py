"""Rows that ask whether an adviser's odds are right."""

import math
from abc import ABC
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from benchmarks.cases import Case
from benchmarks.figures import PERCENT, Figure, Target
from benchmarks.row import Row, Run, Sample
from parlour.analysis.engines import Engines
from parlour.cli.estimates import Z_95, Statistic
from parlour.core.rules import Status, View
from parlour.core.shuffle import Shuffler
from parlour.search.coach import Effort

FIFTHS = 5
_CARELESS_STREAM = 200
MOST_MOVES = 400


def calibration(games: Sequence[Sample]) -> list[Figure]:
    """Compares the stated `chances` in each fifth of the range with the games then won."""
    figures = []
    for fifth in range(FIFTHS):
        stated = [
            [each for each in game["chances"] if min(int(each * FIFTHS), FIFTHS - 1) == fifth]
            for game in games
        ]
        if not (count := sum(map(len, stated))):
            continue
        excess = [
            sum(chance - (game["status"] == Status.WON) for chance in chances)
            for game, chances in zip(games, stated, strict=True)
        ]
        said, gap = sum(map(sum, stated)) / count, sum(excess) / count
        # The positions of one game share its result, so the games are the samples.
        spread = (each - gap * len(chances) for each, chances in zip(excess, stated, strict=True))
        margin = Z_95 * math.hypot(*spread) / count
        estimate = Statistic(abs(gap), (abs(gap) - margin, abs(gap) + margin))
        label = f"Stated {said:.1%}, won {said - gap:.1%}: off by"
        figures.append(Figure(label, estimate, PERCENT, Target("≤", 0.04)))
    return figures


@dataclass(kw_only=True)
class Judging(Row, ABC):
    careless_one_in: int = 4

    @cached_property
    def engines(self) -> Engines[Any, Any]:
        return Engines(self.game)

    def method(self, run: Run) -> dict[str, Any]:
        return super().method(run) | {"careless_one_in": self.careless_one_in}

    def warm(self) -> None:
        self.engines.warm()

    def careless_game(self, case: Case) -> Iterator[tuple[View[Any, Any], object, bool]]:
        """Mixes random moves with the quick coach's. Yields each view, move and `is_random`."""
        rules, state, moves = self.game.rules, self.record(case).opening(), []
        shuffler = Shuffler(int(case.deal), _CARELESS_STREAM)
        while rules.trial_outcome(state).status is Status.PLAYING and len(moves) < MOST_MOVES:
            view = rules.view(state, moves)
            if is_random := shuffler.below(self.careless_one_in) == 0:
                move = shuffler.choice(rules.moves(state))
            else:
                move = self.engines.advise(view, Effort.QUICK).move
            yield view, move, is_random
            moves.append(move)
            state = rules.play(state, move).state
