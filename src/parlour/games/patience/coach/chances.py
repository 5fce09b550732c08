"""The chance of a win where cards are unseen, and the plan that makes the most of it."""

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
    """The most that are looked beyond, to the plans that could follow the card that they show."""
    later_nodes: int
    """Of the tree of those plans."""
    orders: int
    """Guesses at the hand, while part of it is unseen."""


LIMITS = {
    Effort.QUICK: EffortLimits(nodes=300, plans=0, later_nodes=100, orders=32),
    Effort.NORMAL: EffortLimits(nodes=1000, plans=12, later_nodes=200, orders=96),
    Effort.DEEP: EffortLimits(nodes=3000, plans=48, later_nodes=600, orders=384),
}
COST_OF_A_TWIST = 0.04
"""In log-odds."""
MOST_GAIN = 0.5
"""The log-odds that a plan may gain by being looked beyond. This spares most plans the look."""
_MOST_NODES = 100_000
_BATCH = 32


class Prospect(NamedTuple):
    chance: float
    steps: tuple[Step, ...] = ()
    """The plan, if there is one."""
    is_dead: bool = False


@lru_cache(maxsize=64)
def _plans(
    snapshot: Snapshot, turned: int, worry_back: bool, restraint: Restraint, enough: int
) -> tuple[Words, Chances, bool]:
    """The nodes of the tree, their values, and whether it had room for every position."""
    deal, start = snapshot.guessed().indexed()
    for room in (2 * enough, _MOST_NODES):
        tree = new_tree(enough, room)
        nodes = tree.nodes[: grow(deal, start, turned, planning_mode(worry_back), *restraint, tree)]
        chances = value_plans(deal, nodes, new_network(weights_for(snapshot.draw)))
        if len(nodes) < room or chances.max() != NO_PLAN:
            break
    return nodes, chances, len(nodes) < room


def best_plan(
    snapshot: Snapshot,
    turned: int,
    worry_back: bool,
    restraint: Restraint,
    limits: EffortLimits,
    budget: Budget,
) -> Prospect:
    """Expectimax with branch and bound, when the whole hand is seen and cards are face down."""
    nodes, chances, complete = _plans(snapshot, turned, worry_back, restraint, limits.nodes)
    rows = np.flatnonzero(chances != NO_PLAN).tolist()
    if not rows and restraint.stay_back:
        freer = restraint._replace(stay_back=0)
        return best_plan(snapshot, turned, worry_back, freer, limits, budget)
    if not rows:
        return Prospect(0.0, is_dead=complete and not restraint.stay_off)

    def worth(row: int, chance: float) -> float:
        return merit(chance, nodes[row, LENGTH]) - COST_OF_A_TWIST * float(nodes[row, TWISTS])

    bounds = {row: worth(row, chances[row]) + MOST_GAIN for row in rows}
    rows.sort(key=bounds.__getitem__, reverse=True)
    best, best_chance, most = rows[0], float(chances[rows[0]]), -math.inf
    for row in rows[: limits.plans]:
        if bounds[row] <= most:
            break
        end = snapshot.moved_on(Position(*nodes[row, :FIELDS].tolist()))
        chance = float(chances_of(end, worry_back, limits, budget).mean())
        if (own := min(worth(row, chance), bounds[row])) > most:
            best, best_chance, most = row, chance, own
    return Prospect(best_chance, steps_to(nodes, best))


def chances_of(
    snapshot: Snapshot, worry_back: bool, limits: EffortLimits, budget: Budget
) -> Chances:
    """The value after each card that could be turning up, or after each guess at the hand.

    Positions with the same cards unseen meet the same guesses.
    """
    batches = []
    for batch in range(limits.orders // _BATCH if NOT_SEEN in snapshot.stock else 1):
        budget.check()
        batches.append(_batch(snapshot, worry_back, limits.later_nodes, batch))
    return np.concatenate(batches)


@lru_cache(maxsize=2**13)
def _batch(snapshot: Snapshot, worry_back: bool, enough: int, batch: int) -> Chances:
    """Pure, so the cache changes no answer. It makes the later hints of a plan nearly free."""
    unseen = snapshot.unseen()
    return value_guesses(
        new_index(snapshot.draw),
        *snapshot.arrays(),
        (snapshot.table, snapshot.off, snapshot.reach),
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
