"""Learns the Stained Glass coach's weights by self-play: `python -m scripts.train_glass`.

A greedy player plays random boards, and each board's cost is moved towards what the rest of the
game then cost (TD(λ)). The arithmetic of play is in integers, so a seed gives one table.
"""

import argparse
from pathlib import Path

import numba
import numpy as np

from parlour.games.glass.coach import kernels, patterns
from parlour.games.glass.coach.kernels import JUMP_COUNT, Colours
from parlour.games.glass.coach.patterns import PATTERNS, STAGE_OF, STAGES, Numbers
from parlour.games.glass.rules import RULES

SEED = 1991
GAMES = 1_500_000
BATCH = 2_000
MOVE = 2**20
"""The cost of a move while learning, fine enough for the smallest steps."""
LEFT_PANE = 2 * MOVE
"""The cost of each pane too many when no jump is left."""
TRACE = 0.6
FIRST_RATE, LAST_RATE = 0.6, 0.03
LONGEST_GAME = 108


@numba.njit
def cheapest_jump(
    board: Colours, weights: Numbers, slots: Numbers, terms: Numbers, jumps: Numbers
) -> tuple[int, int]:
    """The jump, or -1 if there is none, and the cost of the board that it leaves."""
    cost = kernels.read_patterns(board, weights, slots, terms)
    panes = kernels.count_panes(board)
    best, lowest = -1, 2**62
    for choice in range(kernels.list_jumps(board, jumps)):
        jump = jumps[choice]
        if panes - kernels.panes_taken(board, jump) == 1:
            return np.int64(jump), 0
        child_cost = cost + kernels.cost_change(board, jump, weights, slots, terms)
        if child_cost < lowest:
            best, lowest = np.int64(jump), child_cost
    return best, lowest


@numba.njit
def learn(boards: Colours, weights: Numbers, rate: float, left_pane: int) -> tuple[int, int, int]:
    """Plays each board once. Returns the wins, the moves made and the panes left."""
    slots = np.empty((LONGEST_GAME + 1, PATTERNS), np.int32)
    stages, costs = np.empty(LONGEST_GAME + 1, np.int64), np.empty(LONGEST_GAME + 1, np.int64)
    terms, jumps = np.empty(PATTERNS, np.int32), np.empty(JUMP_COUNT + 1, np.uint32)
    wins = moves = panes_left = 0
    for board in boards:
        turn = 0
        while True:
            panes = kernels.count_panes(board)
            stages[turn] = STAGE_OF[panes]
            jump, cost = cheapest_jump(board, weights[stages[turn]], slots[turn], terms, jumps)
            if jump < 0:
                break
            kernels.make_jump(board, jump)
            turn += 1
            costs[turn] = cost
        wins, moves, panes_left = wins + (panes == 1), moves + turn, panes_left + panes
        target = float(left_pane * (panes - 1))
        for past in range(turn, 0, -1):
            # A board is judged as a child, and so by the weights of its parent's stage.
            stage_weights = weights[stages[past - 1]]
            cost = 0
            for pattern in range(PATTERNS):
                cost += stage_weights[np.uint32(slots[past, pattern])]
            step = round(rate * (target - cost) / PATTERNS)
            for pattern in range(PATTERNS):
                stage_weights[np.uint32(slots[past, pattern])] += step
            target = MOVE + (target if past == turn else TRACE * target + (1 - TRACE) * cost)
    return wins, moves, panes_left


def train(games: int, left_pane: int = LEFT_PANE) -> Numbers:
    """The weights to store: one for each stage and set of twin slots."""
    generator = np.random.default_rng(SEED)
    twins = patterns.twins()
    twin_counts = np.bincount(twins)
    dealt = np.tile(np.array(RULES.deal(1).colours, np.uint8), (BATCH, 1))
    shared = np.zeros((STAGES, len(twin_counts)))
    batches = games // BATCH
    for batch, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, batches), 1):
        weights = np.ascontiguousarray(shared.round().astype(np.int32)[:, twins])
        wins, moves, panes = learn(generator.permuted(dealt, axis=1), weights, rate, left_pane)
        shared = np.array([np.bincount(twins, stage) for stage in weights]) / twin_counts
        if batch % max(batches // 10, 1) == 0:
            print(
                f"{batch * BATCH:>9,} games: {wins / BATCH:.1%} won, "
                f"{moves / BATCH:.1f} moves, {panes / BATCH:.2f} panes left",
                flush=True,
            )
    return (shared * patterns.ONE_MOVE / MOVE).round().astype(np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--output", type=Path, default=patterns.WEIGHTS_FILE)
    arguments = parser.parse_args()
    np.savez_compressed(arguments.output, weights=train(arguments.games))


if __name__ == "__main__":
    main()
