"""Rows that review whole games: does accuracy rank players, and do slips teach anything?"""

import random
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

from benchmarks.cases import Case, numbered
from benchmarks.figures import COUNT, NUMBER, PERCENT, SECONDS, SIGNED_NUMBER, Figure, Target
from benchmarks.players import (
    COACH,
    IDLE,
    IDLE_MOVES,
    MIXED,
    ORDINARY,
    RANDOM,
    RESIGNING,
    game_by,
)
from benchmarks.row import Row, Run, Sample
from benchmarks.slips import cards_in
from parlour.analysis.engines import Engines
from parlour.analysis.findings import Remark, Review
from parlour.analysis.review import review
from parlour.catalog import AnyGame
from parlour.cli.estimates import Statistic, mean, share
from parlour.core.rules import GameRules
from parlour.games.glass.rules import Jump
from parlour.games.patience.state import TWIST
from parlour.play.history import History
from parlour.play.record import AnyRecord

FIRST_DEAL = 100_001
GAMES_A_TRIAL, TRIALS = 20, 2000
_CARD_OR_CELL = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]|\b[a-l]\d+\b")
_TARGETS = {
    COACH: Target("≥", 95),
    ORDINARY: Target("≤", 65),
    IDLE: Target("≤", 25),
    RESIGNING: Target("≤", 10),
}


@dataclass(kw_only=True)
class Reviewed(Row):
    """The ordinary player plays every deal, and the other players the first `shared_deals`."""

    shared_deals: int = 40
    order: tuple[str, ...] = (COACH, MIXED, ORDINARY, RANDOM, IDLE, RESIGNING)
    """The best player comes first."""
    equals: tuple[tuple[str, str], ...] = ((IDLE, RESIGNING),)
    """These neighbours in the order get about the same results, so neither need come out ahead."""
    packages = ("analysis", "valuation")

    @property
    def players(self) -> list[str]:
        return [name for name in self.order if name != IDLE or self.game_id in IDLE_MOVES]

    def cases(self, run: Run) -> list[Case]:
        return numbered(self.deals, quick=run.quick, first=FIRST_DEAL)

    def method(self, run: Run) -> dict[str, Any]:
        return super().method(run) | {"shared_deals": self.shared_deals}

    def warm(self) -> None:
        Engines(self.game).warm()

    def measure(self, case: Case, run: Run) -> Sample:
        start, engines = time.process_time(), Engines(self.game)
        is_shared = case in self.cases(run)[: self.shared_deals]
        sample: Sample = {"accuracy": {}, "score": {}}
        for name in self.players if is_shared else [ORDINARY]:
            record = game_by(name, engines, self.record(case))
            # No win that was found in one player's game may help to judge another's.
            findings = review(record, engines.apart(), lambda _share: None)
            sample["accuracy"][name] = findings.accuracy
            sample["score"][name] = History(record).outcome.score
            if name == ORDINARY:
                sample |= {"slips": list(_slips(record, findings)), "luck": findings.luck}
        return sample | {"seconds": time.process_time() - start}

    def figures(self, samples: Sequence[Sample]) -> list[Figure]:
        cost = Figure("CPU time", Statistic(sum(each["seconds"] for each in samples)), SECONDS)
        return [*self._accuracy_figures(samples), *self._teaching_figures(samples), cost]

    def _accuracy_figures(self, samples: Sequence[Sample]) -> Iterator[Figure]:
        def column(key: str, name: str) -> list[float]:
            return [each[key][name] for each in samples if each[key].get(name) is not None]

        accuracies = {name: found for name in self.players if (found := column("accuracy", name))}
        for name, found in accuracies.items():
            label = f"Accuracy: {name}, who scores {fmean(column('score', name)):.0f}"
            yield Figure(label, mean(found), NUMBER, _TARGETS.get(name))
        for pair in pairwise(accuracies):
            ahead = Statistic(share_ahead(*(accuracies[name] for name in pair)))
            target = None if pair in self.equals else Target("≥", 0.95)
            yield Figure("Ahead over 20 games: {} of {}".format(*pair), ahead, PERCENT, target)

    def _teaching_figures(self, samples: Sequence[Sample]) -> Iterator[Figure]:
        slips = [slip for sample in samples for slip in sample["slips"]]
        reasons = [slip for slip in slips if slip["has_reason"]]
        yield Figure("Slips of the ordinary player", Statistic(len(slips)), COUNT)
        for label, key, among, least in (
            ("With a legal line of seen cards", "has_line", slips, 1),
            ("With a reason", "has_reason", slips, 0.97),
            ("Reasons that name what the line uses", "names_line", reasons, 0.9),
        ):
            if among:
                found = share(sum(slip[key] for slip in among), len(among))
                yield Figure(label, found, PERCENT, Target("≥", least))
        if self.game_id == "patience":
            count = Statistic(sum(slip["only_draws"] for slip in slips))
            yield Figure("Advice that is only to draw", count, COUNT, Target("=", 0))
        if self.game.valuation.is_additive:
            lucks = [self.game.valuation.figure(sample["luck"]) for sample in samples]
            yield Figure("Mean luck", mean(lucks), SIGNED_NUMBER, Target("≈", 0))


def share_ahead(better: Sequence[float], worse: Sequence[float]) -> float:
    """Each trial draws each player's games afresh, with replacement. A tie is not a lead."""
    chance = random.Random(1)
    return fmean(
        sum(chance.choices(better, k=GAMES_A_TRIAL)) > sum(chance.choices(worse, k=GAMES_A_TRIAL))
        for _trial in range(TRIALS)
    )


def is_fair_line(rules: GameRules[Any, Any], state: object, line: Sequence[object]) -> bool:
    """Says whether a line is legal, and shows nothing new before its last move."""
    seen, is_in_view = set(cards_in(rules.hide(state))), True
    for move in line:
        if not is_in_view or move not in rules.moves(state):
            return False
        state = rules.play(state, move).state
        view = rules.hide(state)
        # A game that hides something other than cards shows more of it at every move.
        is_in_view = seen.issuperset(cards_in(view)) if seen else view == state
    return bool(line)


def _slips(record: AnyRecord, findings: Review[Any]) -> Iterator[dict[str, Any]]:
    history = History(record)
    for number in sorted(findings.slips):
        remark, state = findings.remarks[number - 1], history.state_after(number - 1)
        line = remark.line
        yield {
            "move": number,
            "has_line": line[:1] == (remark.best,) and is_fair_line(record.game.rules, state, line),
            "has_reason": remark.why is not None,
            "names_line": names_line(record.game, state, remark),
            "only_draws": set(line) == {TWIST} and not state.unseen,
        }


def names_line(game: AnyGame, state: object, remark: Remark[Any]) -> bool:
    """Says whether the reason names a card or cell that the better plan moves, jumps or moves to.

    That is told by the table's own words and outlines for the moves, and not by the plan's.
    """
    if not (remark.explanation and remark.why):
        return False
    table, used = game.table(), set()
    for move in remark.explanation.better.line:
        sources, target = table.point(state, move)
        used |= {*sources, target, *_CARD_OR_CELL.findall(f"{table.describe(state, move)} {move}")}
        used |= {str(move.middle)} if isinstance(move, Jump) else set()
        state = game.rules.play(state, move).state
    return not used.isdisjoint([*_CARD_OR_CELL.findall(remark.why.words), *remark.why.lit])
