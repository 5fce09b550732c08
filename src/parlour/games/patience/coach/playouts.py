"""Paired playouts: positions with the same cards unseen meet the same orders of them."""

import threading
from functools import lru_cache
from math import ceil, log
from typing import NamedTuple

import numpy as np

from parlour.games.patience.coach.lookahead import Haste, new_policy
from parlour.games.patience.coach.network import network_with, weights_for
from parlour.games.patience.coach.plan_cache import new_plan_cache
from parlour.games.patience.coach.playing_on import Results, new_ending_space, play_out
from parlour.games.patience.coach.position import Snapshot, Words, new_index
from parlour.search.budget import Budget
from parlour.search.random_kernels import generator_for, latin_squares

HASTES = {3: Haste(rate=0.009, stock_cost=0.085), 1: Haste(rate=0.003, stock_cost=0.13)}
"""For each draw."""
_SMALLEST_BATCH = 12


class Prospect(NamedTuple):
    """What the quick policy expects."""

    chance: float
    delay: float


class _Room(threading.local):
    def __init__(self) -> None:
        self.cache = new_plan_cache()
        self.ending_space = new_ending_space()


_room = _Room()


def prospect_of(results: Results) -> Prospect:
    chance, discounted = results.mean(axis=1).tolist()
    return Prospect(chance, log(chance / discounted) if chance else 0.0)


@lru_cache(maxsize=2**13)
def next_card(snapshot: Snapshot, turned: int, worry_back: bool) -> Prospect:
    """Over every card that could be turning up. The whole hand has been seen."""
    guesses = _guesses(snapshot.unseen(), squares=1, batch=0)
    return prospect_of(_played_out(snapshot, turned, worry_back, guesses, 1))


def playouts(
    snapshot: Snapshot, worry_back: bool, count: int, horizon: int, budget: Budget
) -> Results:
    """The values that `count` guesses or a few more reach, once `horizon` more cards turn up."""
    batches: list[Results] = []
    while sum(batch.shape[1] for batch in batches) < count:
        budget.check()
        batches.append(playout_batch(snapshot, worry_back, horizon, len(batches)))
    return np.hstack(batches)


@lru_cache(maxsize=2**13)
def playout_batch(snapshot: Snapshot, worry_back: bool, horizon: int, batch: int) -> Results:
    """How far the hand is turned is left out, so that the later hints of a plan are nearly free."""
    unseen = snapshot.unseen()
    guesses = _guesses(unseen, ceil(_SMALLEST_BATCH / len(unseen)), batch)
    return _played_out(snapshot, 0, worry_back, guesses, horizon)


def _played_out(
    snapshot: Snapshot, turned: int, worry_back: bool, guesses: Words, horizon: int
) -> Results:
    draw, sets = snapshot.draw, (snapshot.table, snapshot.off, snapshot.reach)
    policy = new_policy(network_with(weights_for(draw)), worry_back, HASTES[draw])
    return play_out(
        new_index(draw), *snapshot.arrays(), sets, turned, guesses, horizon,
        policy, _room.cache, _room.ending_space,
    )  # fmt: skip


@lru_cache(maxsize=256)
def _guesses(unseen: tuple[int, ...], squares: int, batch: int) -> Words:
    return latin_squares(generator_for((unseen, batch)), np.array(unseen, np.int64), squares)
