"""The quick policy, which takes the plan that the network likes best, and its playouts."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.games.patience.coach.cardsets import SPOTS, CardSet
from parlour.games.patience.coach.depth_first import LOST, Workspace, new_explored, new_path, search
from parlour.games.patience.coach.features import describe
from parlour.games.patience.coach.network import Network, forward
from parlour.games.patience.coach.plans import (
    ENDS,
    LENGTH,
    STEP,
    TURNED,
    TWISTS,
    Tree,
    grow,
    new_tree,
    planning_mode,
)
from parlour.games.patience.coach.position import (
    BENEATH,
    NOT_SEEN,
    DealIndex,
    Position,
    Words,
    index_deal,
    stored,
    word,
)
from parlour.games.patience.coach.relaxation import new_relaxation
from parlour.games.patience.coach.steps import Mode
from parlour.search.bit_kernels import count_bits, lowest_bit
from parlour.search.kernel import kernel

Chances = NDArray[np.float64]

NO_PLAN = -1.0
_COST_OF_A_STEP = 0.04
"""In log-odds. Long plans are many, so the best-looking of them is overrated."""
_NONE, _STAMP, _ENDING_WORK = word(0), word(1), word(3000)
_LONGEST_DETOUR = 3
_SURE = 0.05
"""Keeps log-odds finite, so that costs still count when the game is all but settled."""


class Haste(NamedTuple):
    """How a shorter win is weighed against a surer one."""

    rate: float = 0.0
    """The share of a chance that one more move is worth."""
    saved_by_a_draw: float = 0.0
    """The later moves that are spared, on average, when a card leaves the stock."""


class Policy(NamedTuple):
    mode: Mode
    tree: Tree
    network: Network
    haste: Haste
    plans_a_card: int


def new_policy(
    network: Network, worry_back: bool, haste: Haste, nodes: int = 600, plans_a_card: int = 8
) -> Policy:
    return Policy(
        planning_mode(worry_back), new_tree(nodes, 8 * nodes), network, haste, plans_a_card
    )


@kernel
def merit(chance: float, doubt: float, delay: float) -> float:
    """A chance, less a doubt in log-odds, and discounted by a delay."""
    odds = (chance + _SURE) / (1 - chance + _SURE) * math.exp(-doubt)
    return odds / (1 + odds) * math.exp(-delay)


@kernel
def turning_spot(deal: DealIndex, nodes: Words, row: int) -> int:
    """The card that a plan turns up."""
    return lowest_bit(deal[BENEATH, nodes[row, STEP] % SPOTS])


@kernel
def delay(nodes: Words, row: int, haste: Haste) -> float:
    """What a plan adds to the length of a win, as the log of a discount."""
    start, end = stored(nodes, 0), stored(nodes, row)
    builds = nodes[row, LENGTH] - (count_bits(end.off) - count_bits(start.off))
    drawn = count_bits(start.stock ^ end.stock)
    moves: float = nodes[row, TWISTS] + builds - haste.saved_by_a_draw * drawn
    return haste.rate * moves


@kernel
def value_plans(deal: DealIndex, nodes: Words, network: Network, most: int) -> Chances:
    """The network's value for the `most` direct plans to each card; `NO_PLAN` for other nodes."""
    weights, description, activations = network
    chances = np.full(len(nodes), NO_PLAN)
    shortest, valued = np.full(SPOTS, len(nodes)), np.zeros(SPOTS, np.int64)
    for row in range(len(nodes)):
        if nodes[row, ENDS]:
            turning = turning_spot(deal, nodes, row)
            shortest[turning] = min(shortest[turning], nodes[row, LENGTH])
            if nodes[row, LENGTH] <= shortest[turning] + _LONGEST_DETOUR and valued[turning] < most:
                valued[turning] += 1
                cards = describe(deal, stored(nodes, row), turning, description)
                chances[row] = forward(weights, description, cards, activations)
    return chances


@kernel
def quick_plan(deal: DealIndex, start: Position, turned: int, policy: Policy) -> tuple[int, float]:
    """The row of the best plan, and its value. With no plan, these are zeros.

    Some card must be face down.
    """
    mode, tree, network, haste, plans_a_card = policy
    nodes = tree.nodes[: grow(deal, start, turned, mode, _NONE, _NONE, tree)]
    chances = value_plans(deal, nodes, network, plans_a_card)
    best, most = 0, -math.inf
    for row in range(len(nodes)):
        if chances[row] != NO_PLAN:
            own = merit(
                chances[row], _COST_OF_A_STEP * nodes[row, LENGTH], delay(nodes, row, haste)
            )
            best, most = (row, own) if own > most else (best, most)
    return best, max(chances[best], 0.0)


def new_ending_space() -> Workspace:
    return Workspace(new_explored(int(_ENDING_WORK)), new_relaxation(2**7), new_path(128))


@kernel
def is_won(deal: DealIndex, position: Position, mode: Mode, space: Workspace) -> bool:
    """A brief search of an ending. One that it cannot settle is nearly always a win."""
    space.explored.fill(0)
    space.relaxation.memo.fill(0)
    never = np.zeros(1, np.uint8)
    return search(deal, position, mode, space, _STAMP, _ENDING_WORK, never)[0] != LOST


@kernel
def play_out(
    deal: DealIndex,
    piles: Words,
    stock: Words,
    sets: tuple[CardSet, CardSet, int],
    turned: int,
    guesses: Words,
    horizon: int,
    policy: Policy,
    space: Workspace,
) -> tuple[Chances, Chances]:
    """For each order of the unseen cards, the quick policy's value after `horizon` more plans.

    Gives it plain, and discounted by their delay. A guess is read only as its cards turn up.
    """
    table, off, reach = sets
    nodes = policy.tree.nodes
    guessed_piles, guessed_stock = np.empty_like(piles), np.empty_like(stock)
    chances, discounted = np.empty(len(guesses)), np.empty(len(guesses))
    for number in range(len(guesses)):
        used = _fill(guessed_stock, stock, guesses[number])
        _fill(guessed_piles.ravel(), piles.ravel(), guesses[number, used:])
        position = index_deal(deal, guessed_piles, guessed_stock, table, off, reach)
        chance, delays, waste = 0.0, 0.0, turned
        for _plan in range(horizon):
            # The last face-down card is no secret.
            if count_bits(position.pinned & ~position.table) <= 1:
                chance = is_won(deal, position, policy.mode, space)
                break
            row, chance = quick_plan(deal, position, waste, policy)
            if not row:
                break
            position, waste = stored(nodes, row), nodes[row, TURNED]
            delays += delay(nodes, row, policy.haste)
        chances[number], discounted[number] = chance, chance * math.exp(-delays)
    return chances, discounted


@kernel
def _fill(guessed: Words, spots: Words, guess: Words) -> int:
    """Copies the spots, drawing each unseen one from the guess. Gives the number drawn."""
    used = 0
    for place in range(len(spots)):
        guessed[place] = guess[used] if spots[place] == NOT_SEEN else spots[place]
        used += spots[place] == NOT_SEEN
    return used
