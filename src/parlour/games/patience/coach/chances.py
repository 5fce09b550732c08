"""The chance of a win where cards are unseen, and the plan that makes the most of it."""

import heapq
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parlour.games.patience.coach.lookahead import (
    NO_PLAN,
    Chances,
    merit,
    new_ending_space,
    value_guesses,
    value_plans,
)
from parlour.games.patience.coach.network import new_network, weights_for
from parlour.games.patience.coach.plans import (
    LENGTH,
    TURNED,
    TWISTS,
    Restraint,
    grow,
    new_tree,
    planning_mode,
    steps_to,
)
from parlour.games.patience.coach.position import (
    FIELDS,
    NOT_SEEN,
    Position,
    Snapshot,
    Step,
    Words,
    new_index,
)
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from parlour.search.random_kernels import generator_for, shuffle


class EffortLimits(NamedTuple):
    nodes: int
    """Of the tree of plans."""
    plans: int
    """The most that are looked beyond."""
    depth: int
    """How many cards are turned up in looking beyond them."""
    later_nodes: int
    """Of each tree of the plans that could follow."""
    orders: int
    """Guesses at the hand, while part of it is unseen."""


LIMITS = {
    Effort.QUICK: EffortLimits(nodes=300, plans=1, depth=1, later_nodes=100, orders=32),
    Effort.NORMAL: EffortLimits(nodes=1000, plans=16, depth=1, later_nodes=150, orders=96),
    Effort.DEEP: EffortLimits(nodes=2000, plans=32, depth=2, later_nodes=300, orders=384),
}
DISCOUNTS = {3: 0.988, 1: 0.997}
"""For each draw, what a twist leaves of a chance. So haste counts most when a win is near."""
MOST_GAINS = (0.3, 0.15)
"""The merit that a plan may gain from each deeper look. The bound spares most plans the look."""
_LATER_PLANS = 2
_WIDENING, _BLEAK = 10, 0.1
_MOST_NODES = 100_000
_BATCH = 32


class Plan(NamedTuple):
    steps: tuple[Step, ...] = ()
    """There are none if no way on was found."""
    end: Snapshot | None = None
    """Where the steps lead, as a card turns up. With every card known they lead to a win."""
    is_dead: bool = False


@lru_cache(maxsize=8)
def _plans(
    snapshot: Snapshot, turned: int, worry_back: bool, restraint: Restraint, enough: int
) -> tuple[Words, Chances, bool]:
    """The nodes of the tree, their values, and whether it had room for every position."""
    deal, start = snapshot.guessed().indexed()
    mode, network = planning_mode(worry_back), new_network(weights_for(snapshot.draw))
    for wanted, room in ((enough, 2 * enough), (_WIDENING * enough, _MOST_NODES)):
        tree = new_tree(wanted, room)
        nodes = tree.nodes[: grow(deal, start, turned, mode, *restraint, tree)]
        chances = value_plans(deal, nodes, network)
        # Where the first plan lay far off, or all are bleak, a better one may lie further still.
        if len(nodes) < enough or (len(nodes) < 1.1 * enough and chances.max() > _BLEAK):
            break
    return nodes, chances, len(nodes) < room


def best_plan(
    snapshot: Snapshot,
    turned: int,
    worry_back: bool,
    restraint: Restraint,
    limits: EffortLimits,
    budget: Budget,
) -> Plan:
    """Best-first expectimax, when the whole hand is seen and two or more cards are face down."""
    nodes, chances, complete = _plans(snapshot, turned, worry_back, restraint, limits.nodes)
    rows = np.flatnonzero(chances != NO_PLAN).tolist()
    if not rows and restraint.stay_back:
        freer = restraint._replace(stay_back=0)
        return best_plan(snapshot, turned, worry_back, freer, limits, budget)
    if not rows:
        return Plan(is_dead=complete and not restraint.stay_off)

    discount, gains = DISCOUNTS[snapshot.draw], MOST_GAINS[: limits.depth]

    def demerit(row: int, chance: float, gain: float) -> float:
        """The discount comes last, so that a twist made along the way changes no ranking."""
        odds = math.exp(merit(chance, nodes[row, LENGTH]) + gain)
        return -odds / (1 + odds) * discount ** int(nodes[row, TWISTS])

    def end(row: int) -> Snapshot:
        return snapshot.moved_on(Position(*nodes[row, :FIELDS].tolist()))

    queue = sorted((demerit(row, chances[row], sum(gains)), row, 0) for row in rows)[: limits.plans]
    while len(queue) > 1 and queue[0][2] < limits.depth:
        budget.check()
        bound, row, depth = queue[0]
        plain, discounted = _batch(end(row), nodes[row, TURNED], worry_back, limits.later_nodes, 0)
        chance = discounted.mean()
        if depth and chance:
            chance *= chances_of(end(row), worry_back, limits, budget).mean() / plain.mean()
        own = demerit(row, chance, sum(gains[depth + 1 :]))
        heapq.heapreplace(queue, (max(bound, own), row, depth + 1))
    return Plan(steps_to(nodes, queue[0][1]), end(queue[0][1]))


def chance_of(plan: Plan, worry_back: bool, limits: EffortLimits, budget: Budget) -> float:
    if plan.end is None:
        return float(bool(plan.steps))
    return float(chances_of(plan.end, worry_back, limits, budget).mean())


def chances_of(
    snapshot: Snapshot, worry_back: bool, limits: EffortLimits, budget: Budget
) -> Chances:
    """The value after each card that could be turning up, or after each guess at the hand.

    Positions with the same cards unseen meet the same guesses.
    """
    guesses_hand = NOT_SEEN in snapshot.stock
    if limits.depth > 1 and not guesses_hand and len(unseen := snapshot.unseen()) > 2:
        later = limits._replace(nodes=limits.later_nodes, plans=_LATER_PLANS, depth=1)
        shown = (snapshot.showing(spot) for spot in unseen)
        plans = (best_plan(each, 0, worry_back, Restraint(), later, budget) for each in shown)
        return np.array([chance_of(plan, worry_back, later, budget) for plan in plans])
    batches = []
    for batch in range(limits.orders // _BATCH if guesses_hand else 1):
        budget.check()
        batches.append(_batch(snapshot, 0, worry_back, limits.later_nodes, batch)[0])
    return np.concatenate(batches)


@lru_cache(maxsize=2**13)
def _batch(
    snapshot: Snapshot, turned: int, worry_back: bool, enough: int, batch: int
) -> tuple[Chances, Chances]:
    """Pure, so the cache changes no answer. It makes the later hints of a plan nearly free."""
    unseen = snapshot.unseen()
    return value_guesses(
        new_index(snapshot.draw),
        *snapshot.arrays(),
        (snapshot.table, snapshot.off, snapshot.reach),
        turned,
        DISCOUNTS[snapshot.draw],
        _shuffles(unseen, batch) if NOT_SEEN in snapshot.stock else _rotations(unseen),
        planning_mode(worry_back),
        new_tree(enough, 8 * enough),
        new_network(weights_for(snapshot.draw)),
        new_ending_space(),
    )


@lru_cache(maxsize=8)
def _rotations(unseen: tuple[int, ...]) -> Words:
    """Puts each card in each place once."""
    return np.array([unseen[first:] + unseen[:first] for first in range(len(unseen))], np.int64)


@lru_cache(maxsize=64)
def _shuffles(unseen: tuple[int, ...], batch: int) -> Words:
    generator = generator_for((unseen, batch))
    guesses = np.array([unseen] * _BATCH, np.int64)
    for guess in guesses:
        shuffle(generator, guess, len(guess))
    return guesses
