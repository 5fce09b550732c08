"""How good a position is: how often it can be won when the unseen cards are guessed."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from parlour.games.patience.coach.cardsets import EVERY_CARD, SPOT_OF, CardSet, cards_in
from parlour.games.patience.coach.depth_first import LOST, Workspace, new_explored, new_path, search
from parlour.games.patience.coach.outlook import new_outlooks
from parlour.games.patience.coach.plans import Plan
from parlour.games.patience.coach.position import (
    NOT_SEEN,
    Layout,
    Sketch,
    Words,
    lay_out,
    new_layout,
)
from parlour.games.patience.coach.steps import PRUNED, Mode
from parlour.search.budget import Budget
from parlour.search.kernel import Flag, kernel
from parlour.search.random_kernels import generator_for, shuffle

BATCH = 16
"""Guesses are made and remembered so many at a time."""
_WORK_FOR_A_GUESS = 600
_UNDECIDED_WORTH = 0.4
_COST_OF_A_STEP = 0.01
"""Keeps the luck of the guesses from favouring a roundabout plan."""
_LONGEST_LINE = 128
_NEVER_RAISED = np.zeros(1, np.uint8)
"""A batch is too short to need stopping, and one cut short must not be remembered."""


def best_of(plans: Sequence[Plan], batches: int, budget: Budget) -> Plan:
    """The plan that leaves the best position, judged with about so many batches.

    All face the same guesses, and after each round the worse half drops out.
    """
    running = list(plans)
    rounds = (len(plans) - 1).bit_length()
    played = 0

    def worth(plan: Plan) -> float:
        return winning_share(plan.end, played, budget) - _COST_OF_A_STEP * len(plan.steps)

    while len(running) > 1:
        played += max(1, batches // (rounds * len(running)))
        running.sort(key=worth, reverse=True)
        del running[(len(running) + 1) // 2 :]
    return running[0]


def winning_share(sketch: Sketch, batches: int, budget: Budget) -> float:
    """This overrates the player's chances, since each guess is played with every card known."""
    wins = 0.0
    for batch in range(batches):
        budget.check()
        wins += _wins_in_batch(sketch, batch)
    return wins / (batches * BATCH)


@lru_cache(maxsize=2**13)
def _wins_in_batch(sketch: Sketch, batch: int) -> float:
    """Pure, so the cache changes no advice. It makes the later hints of a plan nearly free."""
    placed = (spot for spots in (*sketch.piles, sketch.stock) for spot in spots if spot != NOT_SEEN)
    seen = sketch.table | sketch.off | sum(1 << spot for spot in placed)
    won, undecided = _try_guesses(
        new_layout(sketch.draw),
        *sketch.arrays(),
        (sketch.table, sketch.off, sketch.reach),
        _guesses(EVERY_CARD & ~seen, batch),
        Workspace(new_explored(_WORK_FOR_A_GUESS), new_outlooks(2**11), new_path(_LONGEST_LINE)),
        PRUNED,
        _WORK_FOR_A_GUESS,
        _NEVER_RAISED,
    )
    return won + _UNDECIDED_WORTH * undecided


@lru_cache(maxsize=2**9)
def _guesses(unseen: CardSet, batch: int) -> Words:
    """Orders for the unseen cards, one a row."""
    generator = generator_for((unseen, batch))
    guesses = np.array([[SPOT_OF[card] for card in cards_in(unseen)]] * BATCH, np.int64)
    for guess in guesses:
        shuffle(generator, guess, len(guess))
    return guesses


@kernel
def _try_guesses(
    layout: Layout,
    piles: Words,
    stock: Words,
    sets: tuple[CardSet, CardSet, int],
    guesses: Words,
    space: Workspace,
    mode: Mode,
    limit: int,
    flag: Flag,
) -> tuple[int, int]:
    """How many of the guesses are won, and how many undecided."""
    table, off, reach = sets
    guessed_piles, guessed_stock = np.empty_like(piles), np.empty_like(stock)
    won = undecided = 0
    for number in range(len(guesses)):
        used = _fill(guessed_piles.ravel(), piles.ravel(), guesses[number])
        _fill(guessed_stock, stock, guesses[number, used:])
        start = lay_out(layout, guessed_piles, guessed_stock, table, off, reach)
        space.explored.fill(0)
        length, _ = search(layout, start, mode, space, number + 1, limit, flag)
        won += length >= 0
        undecided += length < 0 and length != LOST
    return won, undecided


@kernel
def _fill(guessed: Words, spots: Words, guess: Words) -> int:
    """Copies the spots, drawing each unseen one from the guess. Gives the number drawn."""
    used = 0
    for place in range(len(spots)):
        guessed[place] = guess[used] if spots[place] == NOT_SEEN else spots[place]
        used += spots[place] == NOT_SEEN
    return used
