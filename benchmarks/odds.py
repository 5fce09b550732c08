"""Rows that ask whether an adviser's odds are right, and whether it can say why."""

import math
from abc import ABC
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from benchmarks.cases import Case
from benchmarks.figures import COUNT, PERCENT, Figure, Target
from benchmarks.row import Row, Run, Sample
from parlour.analysis.scales import SCALES
from parlour.cli.estimates import Z_95, Estimate, share
from parlour.core.facts import contrast
from parlour.core.rules import Status, View
from parlour.core.shuffle import Shuffler
from parlour.search.budget import Budget
from parlour.search.coach import Adviser, Effort

BLAMING_ERRORS = 2
FIFTHS = 5
_CARELESS_STREAM = 200
MOST_MOVES = 400


def calibration(games: Sequence[Sample]) -> list[Figure]:
    """How far the stated `chances` in each fifth of the range are from the games then won."""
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
        estimate = Estimate(abs(gap), (abs(gap) - margin, abs(gap) + margin))
        label = f"Stated {said:.1%}, won {said - gap:.1%}: off by"
        figures.append(Figure(label, estimate, PERCENT, Target("≤", 0.04)))
    return figures


class Judgement(NamedTuple):
    best: object
    gap: float
    error: float
    falls_short: bool
    """The best move has a line that comes nearer to a win."""

    def is_at_least(self, gap: float) -> bool:
        return self.falls_short or self.gap >= max(gap, BLAMING_ERRORS * self.error)


@dataclass(kw_only=True)
class Judging(Row, ABC):
    careless_one_in: int = 4

    @cached_property
    def adviser(self) -> Adviser[Any, Any]:
        return self.game.adviser()

    def method(self, run: Run) -> dict[str, Any]:
        return super().method(run) | {"careless_one_in": self.careless_one_in}

    def warm(self) -> None:
        self.adviser.warm()

    def judge(self, view: View[Any, Any], move: object) -> Judgement:
        """As a review does."""
        moves = self.adviser.appraise(view, Effort.NORMAL, Budget(), played=move).moves
        best, played = next(iter(moves)), moves[move]
        gap = self.game.unit.sign * (moves[best].value - played.value)
        return Judgement(best, gap, played.error, played.shortfall > moves[best].shortfall)

    def careless_game(self, case: Case) -> Iterator[tuple[View[Any, Any], object, bool]]:
        """The coach at a glance, with random moves among its own: each view, move, and which."""
        rules, state, moves = self.game.rules, self.record(case).opening(), []
        shuffler = Shuffler(int(case.deal), _CARELESS_STREAM)
        while rules.trial_outcome(state).status is Status.PLAYING and len(moves) < MOST_MOVES:
            view = rules.view(state, moves)
            if is_random := shuffler.below(self.careless_one_in) == 0:
                move = shuffler.choice(rules.moves(state))
            else:
                move = self.adviser.advise(view, Effort.QUICK, Budget()).move
            yield view, move, is_random
            moves.append(move)
            state = rules.play(state, move).state


@dataclass(kw_only=True)
class Explained(Judging):
    """The random moves of careless games that are mistakes, and how many come with a fact."""

    @property
    def mistake(self) -> float:
        return SCALES[self.game.unit].limits[2]

    def method(self, run: Run) -> dict[str, Any]:
        return super().method(run) | {"mistake": self.mistake}

    def measure(self, case: Case, run: Run) -> Sample:
        motifs = []
        for view, move, is_random in self.careless_game(case):
            if is_random and (judgement := self.judge(view, move)).is_at_least(self.mistake):
                fact = contrast(
                    *(
                        self.game.teaching().facts(view.position, each)
                        for each in (judgement.best, move)
                    )
                )
                motifs.append(fact and fact.motif.name)
        return {"motifs": motifs}

    def figures(self, samples: Sequence[Sample]) -> list[Figure]:
        motifs = [motif for sample in samples for motif in sample["motifs"]]
        figures = [Figure("Mistakes", Estimate(len(motifs)), COUNT)]
        if motifs:
            explained = share(len(motifs) - motifs.count(None), len(motifs))
            figures.append(Figure("With a fact", explained, PERCENT, Target("≥", 0.8)))
        return figures
