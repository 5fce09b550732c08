"""Rows that ask whether an adviser's odds are right, and whether it can say why."""

import math
from abc import ABC
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

from benchmarks import cases
from benchmarks.cases import Case
from benchmarks.figures import COUNT, PERCENT, Figure, Target
from benchmarks.row import Row, Run, Sample
from parlour.analysis.scales import SCALES
from parlour.cli.estimates import Z_95, Estimate, mean, share
from parlour.core.cards import Card
from parlour.core.facts import contrast
from parlour.core.rules import Status, View, after
from parlour.core.shuffle import Shuffler
from parlour.play.record import AnyRecord
from parlour.search.budget import Budget
from parlour.search.coach import Adviser, Effort
from parlour.search.sampling import Mean, mean_of

SLIP, BLAMED, HARMLESS = 0.15, 0.05, 0.02
BLAMING_ERRORS = 2
FIFTHS = 5
_CARELESS_STREAM, _CHOOSING_STREAM, _REDEALING_STREAM = range(200, 203)
_MOST_MOVES = 400
_WORTH_PLAYING = 0.25
_BATCH = 24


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
        while rules.trial_outcome(state).status is Status.PLAYING and len(moves) < _MOST_MOVES:
            view = rules.view(state, moves)
            if is_random := shuffler.below(self.careless_one_in) == 0:
                move = shuffler.choice(rules.moves(state))
            else:
                move = self.adviser.advise(view, Effort.QUICK, Budget()).move
            yield view, move, is_random
            moves.append(move)
            state = rules.play(state, move).state


def slip_figures(samples: Sequence[Sample], caught: float) -> list[Figure]:
    """Each sample's `moves` are the true cost, the stated cost and whether it was blamed."""
    moves = [move for sample in samples for move in sample["moves"]]
    slips = [is_blamed for cost, _stated, is_blamed in moves if cost >= SLIP]
    blamed = [(cost, stated) for cost, stated, is_blamed in moves if is_blamed]
    figures = [Figure("Moves judged", Estimate(len(moves)), COUNT)]
    if slips:
        label = f"Caught, of {len(slips)} slips of 15 points"
        figures.append(Figure(label, share(sum(slips), len(slips)), PERCENT, Target("≥", caught)))
    if blamed:
        costs, stated = zip(*blamed, strict=True)
        unjust = share(sum(cost < HARMLESS for cost in costs), len(costs))
        figures += [
            Figure(f"Under 2 points, of {len(costs)} blamed", unjust, PERCENT, Target("<", 0.05)),
            Figure("Their mean cost, as stated", mean(stated), PERCENT),
            Figure("Their mean cost, in truth", mean(costs), PERCENT),
        ]
    return figures


@dataclass(kw_only=True)
class ExactSlips(Judging):
    """Every move of the reference positions, against its exact chance."""

    def cases(self, run: Run) -> list[Case]:
        return cases.exact_odds(self.game_id)

    def lacks_reference(self, run: Run) -> bool:
        return not self.cases(run)

    def measure(self, case: Case, run: Run) -> Sample:
        rules = self.game.rules
        line = [rules.read_move(move) for move in case.moves]
        view = rules.view(after(rules, self.record(case).opening(), line), line)
        best = max(chance for _move, chance in case.chances)
        judged = (
            (self.judge(view, rules.read_move(move)), chance) for move, chance in case.chances
        )
        return {
            "moves": [
                (round(best - chance, 4), each.gap, each.is_at_least(BLAMED))
                for each, chance in judged
            ]
        }

    def figures(self, samples: Sequence[Sample]) -> list[Figure]:
        return slip_figures(samples, caught=0.95)


@dataclass(kw_only=True)
class PlayedOutSlips(Judging):
    """A random move in each careless game of cards, against paired playouts of the coach.

    The truth has sampling error of its own, which counts against the adviser in both figures.
    """

    effort: Effort = Effort.QUICK
    """Of the coach that plays on."""
    most_playouts: int = 480
    """For each of the two moves."""

    def method(self, run: Run) -> dict[str, Any]:
        return super().method(run) | {"effort": self.effort, "playouts": self.most_playouts}

    def measure(self, case: Case, run: Run) -> Sample:
        rules, shuffler = self.game.rules, Shuffler(int(case.deal), _CHOOSING_STREAM)
        views = [view for view, _move, _is_random in self.careless_game(case)]
        for view in shuffler.shuffled(views):
            odds = self.adviser.appraise(view, Effort.QUICK, Budget())
            if odds.position.value >= _WORTH_PLAYING and len(odds.moves) > 1:
                break
        else:
            return {"moves": []}
        advised = self.adviser.advise(view, Effort.NORMAL, Budget()).move
        move = shuffler.choice([move for move in rules.moves(view.position) if move != advised])
        judgement = self.judge(view, move)
        is_blamed = judgement.is_at_least(BLAMED)
        differences: list[int] = []
        for difference in self._differences(case, view, judgement.best, move):
            differences.append(difference)
            if len(differences) % _BATCH == 0 and _is_settled(differences, is_blamed):
                break
        cost = mean_of(differences).value
        return {"moves": [(cost, judgement.gap, is_blamed)], "playouts": len(differences)}

    def _differences(
        self, case: Case, view: View[Any, Any], better: object, worse: object
    ) -> Iterator[int]:
        """For each order of the unseen cards, the better move's win less the worse one's."""
        rules, record = self.game.rules, self.record(case)
        shuffler = Shuffler(int(case.deal), _REDEALING_STREAM)

        @cache
        def advised(view: View[Any, Any]) -> object:
            return self.adviser.advise(view, self.effort, Budget()).move

        def wins(state: object, move: object) -> bool:
            moves = view.moves
            while len(moves) < len(view.moves) + _MOST_MOVES:
                state, moves = rules.play(state, move).state, (*moves, move)
                if (status := rules.trial_outcome(state).status) is not Status.PLAYING:
                    return status is Status.WON
                move = advised(rules.view(state, moves))
            return False

        for _playout, state in zip(
            range(self.most_playouts), redealt(record, view.moves, shuffler), strict=False
        ):
            yield wins(state, better) - wins(state, worse)

    def figures(self, samples: Sequence[Sample]) -> list[Figure]:
        return slip_figures(samples, caught=0.85)


def _is_settled(differences: Sequence[int], is_blamed: bool) -> bool:
    """Whether more playouts are unlikely to carry the cost over a line that matters."""
    # A win and a loss are added, so that a few equal results do not look certain.
    cost = Mean(mean_of(differences).value, mean_of([*differences, 1, -1]).error)
    if not is_blamed:
        # Most moves are harmless, so a short run of luck must not pass for a missed slip.
        is_slip = cost.value > SLIP + 2 * cost.error and cost.error < SLIP / 3
        return is_slip or cost.value < SLIP - 1.5 * cost.error
    return abs(cost.value - HARMLESS) > 2 * cost.error and cost.error < SLIP / 2


def redealt(record: AnyRecord, moves: Sequence[object], shuffler: Shuffler) -> Iterator[object]:
    """Endless true states after these moves, each with the cards never yet seen shuffled anew."""
    rules, state = record.game.rules, record.opening()
    seen = set(_cards_in(rules.hide(state)))
    for move in moves:
        state = rules.play(state, move).state
        seen.update(_cards_in(rules.hide(state)))
    deal = cast(Sequence[Card], record.deal)
    while True:
        unseen = iter(shuffler.shuffled([card for card in deal if card not in seen]))
        cards = tuple(card if card in seen else next(unseen) for card in deal)
        yield after(rules, rules.start(cards, record.options), moves)


def _cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _cards_in(each)
    elif is_dataclass(value):
        yield from _cards_in(tuple(getattr(value, field.name) for field in fields(value)))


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
