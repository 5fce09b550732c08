"""Paired playouts: positions with the same cards unseen meet the same orders of them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parlour.games.patience.coach.lookahead import (
    Chances,
    Haste,
    new_ending_space,
    new_policy,
    play_out,
)
from parlour.games.patience.coach.network import new_network, weights_for
from parlour.games.patience.coach.position import Snapshot, Words, new_index
from parlour.search.budget import Budget
from parlour.search.random_kernels import generator_for, shuffle

HASTES = {3: Haste(rate=0.0125, saved_by_a_draw=3.0), 1: Haste(rate=0.003, saved_by_a_draw=4.0)}
"""For each draw."""
BATCH = 16


class NextCard(NamedTuple):
    """What the quick policy expects, over every card that could be turning up."""

    chance: float
    delay: float


@lru_cache(maxsize=2**13)
def next_card(snapshot: Snapshot, turned: int, worry_back: bool) -> NextCard:
    """The whole hand has been seen. This is pure, so the cache changes no answer."""
    guesses = _rotations(np.array(snapshot.unseen(), np.int64))
    chances, discounted = _played_out(snapshot, turned, worry_back, guesses, 1)
    chance = float(chances.mean())
    return NextCard(chance, float(np.log(chance / discounted.mean())) if chance else 0.0)


def playouts(
    snapshot: Snapshot, worry_back: bool, count: int, horizon: int, budget: Budget
) -> Chances:
    """The value that each of `count` guesses reaches, once `horizon` more cards are turning up."""
    batches = []
    for batch in range(count // BATCH):
        budget.check()
        batches.append(playout_batch(snapshot, worry_back, horizon, batch))
    return np.concatenate(batches)


@lru_cache(maxsize=2**13)
def playout_batch(snapshot: Snapshot, worry_back: bool, horizon: int, batch: int) -> Chances:
    """How far the hand is turned is left out, so that the later hints of a plan are nearly free."""
    unseen, first = snapshot.unseen(), batch * BATCH
    squares = range(first // len(unseen), (first + BATCH - 1) // len(unseen) + 1)
    guesses = np.concatenate([_latin_square(unseen, number) for number in squares])
    return _played_out(snapshot, 0, worry_back, guesses[first % len(unseen) :][:BATCH], horizon)[0]


def _played_out(
    snapshot: Snapshot, turned: int, worry_back: bool, guesses: Words, horizon: int
) -> tuple[Chances, Chances]:
    draw, sets = snapshot.draw, (snapshot.table, snapshot.off, snapshot.reach)
    policy = new_policy(new_network(weights_for(draw)), worry_back, HASTES[draw])
    return play_out(
        new_index(draw),
        *snapshot.arrays(),
        sets,
        turned,
        guesses,
        horizon,
        policy,
        new_ending_space(),
    )


@lru_cache(maxsize=256)
def _latin_square(unseen: tuple[int, ...], number: int) -> Words:
    order = np.array(unseen, np.int64)
    shuffle(generator_for((unseen, number)), order, len(order))
    return _rotations(order)


def _rotations(order: Words) -> Words:
    """Puts each card in each place once."""
    places = np.arange(len(order))
    return order[(places[:, None] + places) % len(order)]
