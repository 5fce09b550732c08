"""The quick policy, which takes the plan that the network likes best, and expectimax over it."""

import math

import numpy as np
from numpy.typing import NDArray

from parlour.games.patience.coach.cardsets import SPOTS, CardSet
from parlour.games.patience.coach.depth_first import LOST, Workspace, new_explored, new_path, search
from parlour.games.patience.coach.features import describe
from parlour.games.patience.coach.network import Network, forward
from parlour.games.patience.coach.plans import ENDS, LENGTH, STEP, TWISTS, Tree, grow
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


@kernel
def merit(chance: float, steps: int) -> float:
    return math.log((chance + _SURE) / (1 - chance + _SURE)) - _COST_OF_A_STEP * steps


@kernel
def turning_spot(deal: DealIndex, nodes: Words, row: int) -> int:
    """The card that a plan turns up."""
    return lowest_bit(deal[BENEATH, nodes[row, STEP] % SPOTS])


@kernel
def value_plans(deal: DealIndex, nodes: Words, network: Network) -> Chances:
    """The network's value for each node that ends a fairly direct plan; `NO_PLAN` for the rest."""
    weights, description, activations = network
    chances = np.full(len(nodes), NO_PLAN)
    shortest = np.full(SPOTS, len(nodes))
    for row in range(len(nodes)):
        if nodes[row, ENDS]:
            turning = turning_spot(deal, nodes, row)
            shortest[turning] = min(shortest[turning], nodes[row, LENGTH])
            if nodes[row, LENGTH] <= shortest[turning] + _LONGEST_DETOUR:
                cards = describe(deal, stored(nodes, row), turning, description)
                chances[row] = forward(weights, description, cards, activations)
    return chances


@kernel
def quick_plan(
    deal: DealIndex,
    start: Position,
    turned: int,
    mode: Mode,
    tree: Tree,
    network: Network,
    discount: float,
) -> tuple[int, float, float]:
    """The row of the best plan and its value; then the best value when each twist is discounted.

    With no plan, these are zeros. Some card must be face down.
    """
    nodes = tree.nodes[: grow(deal, start, turned, mode, _NONE, _NONE, tree)]
    chances = value_plans(deal, nodes, network)
    best, most = 0, -math.inf
    hurried = (-math.inf, 0.0)
    for row in range(len(nodes)):
        if chances[row] != NO_PLAN:
            own = merit(chances[row], nodes[row, LENGTH])
            best, most = (row, own) if own > most else (best, most)
            discounted = chances[row] * discount ** nodes[row, TWISTS]
            if merit(discounted, nodes[row, LENGTH]) > hurried[0]:
                hurried = merit(discounted, nodes[row, LENGTH]), discounted
    return best, max(chances[best], 0.0), hurried[1]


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
def value_guesses(
    deal: DealIndex,
    piles: Words,
    stock: Words,
    sets: tuple[CardSet, CardSet, int],
    turned: int,
    discount: float,
    guesses: Words,
    mode: Mode,
    tree: Tree,
    network: Network,
    space: Workspace,
) -> tuple[Chances, Chances]:
    """The quick policy's value of each order of the unseen cards, plain and discounted.

    Of a guess it uses only the stock and the cards that are face up.
    """
    table, off, reach = sets
    guessed_piles, guessed_stock = np.empty_like(piles), np.empty_like(stock)
    chances, discounted = np.empty(len(guesses)), np.empty(len(guesses))
    for number in range(len(guesses)):
        used = _fill(guessed_stock, stock, guesses[number])
        _fill(guessed_piles.ravel(), piles.ravel(), guesses[number, used:])
        start = index_deal(deal, guessed_piles, guessed_stock, table, off, reach)
        # The last face-down card is no secret.
        if count_bits(start.pinned & ~start.table) <= 1:
            chances[number] = discounted[number] = is_won(deal, start, mode, space)
        else:
            _, chances[number], discounted[number] = quick_plan(
                deal, start, turned, mode, tree, network, discount
            )
    return chances, discounted


@kernel
def _fill(guessed: Words, spots: Words, guess: Words) -> int:
    """Copies the spots, drawing each unseen one from the guess. Gives the number drawn."""
    used = 0
    for place in range(len(spots)):
        guessed[place] = guess[used] if spots[place] == NOT_SEEN else spots[place]
        used += spots[place] == NOT_SEEN
    return used
