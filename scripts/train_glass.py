"""Learns the Stained Glass coach's weights by self-play: `python -m scripts.train_glass`.

A greedy player plays random boards, and each board's cost is moved towards what the rest of the
game then cost (TD(λ)). While learning, a weight is a sum of *terms*, most of which it shares with
slots like it, so that what is learned in one place is soon known in all.
"""

import argparse

import numba
import numpy as np
from numpy.typing import NDArray

from parlour.games.glass.coach import kernels, patterns
from parlour.games.glass.coach.beam import USUAL_REACH
from parlour.games.glass.coach.kernels import CELL_COUNT, JUMP_COUNT, Colours
from parlour.games.glass.coach.patterns import OFFSETS, PATTERNS, STAGE_OF, STAGES, Numbers, Shape
from parlour.games.glass.colours import Colour
from parlour.games.glass.rules import CELLS, RULES
from parlour.search.weights import save_weights

Floats = NDArray[np.float32]
Indices = NDArray[np.uint32]

SEED = 1991
GAMES, BATCH = 280_000, 250
FIRST_RATE, LAST_RATE = 0.5, 0.02
TRACE = 0.6
SETBACK_SHARE = 0.35
"""Bad surprises count for less than good ones, because a beam drops the boards that disappoint."""
LEFT_CELL, LEFT_STEP, LEFT_PANE, FARTHEST = 0.2, 0.6, 0.4, 5
"""What a lost game costs, in moves. A beam could have cleared a tight group, but no straggler."""
COMMON = 0.003
"""Terms that are used more often than this, per board, take smaller steps."""
FADING, STEADYING = 0.9, 30
MOVE = 2**16
"""The cost of a move in the weights that the greedy player uses."""
LONGEST_GAME = 108
KINSHIPS = 5
VALUE, PACE, USES = range(3)

PANES = np.array([colour.panes for colour in Colour])
DISTANCES = np.abs(np.array(CELLS)[:, None] - np.array(CELLS)).max(axis=2)
LEFT_COSTS = (LEFT_CELL + LEFT_STEP * np.minimum(DISTANCES, FARTHEST)) * (DISTANCES > 0)


@numba.njit
def final_cost(board: Colours) -> float:
    cells = [cell for cell in range(CELL_COUNT) if board[cell]]
    spread = np.inf
    for centre in cells:
        total = 0.0
        for cell in cells:
            total += LEFT_COSTS[centre, cell]
        spread = min(spread, total)
    return spread + LEFT_PANE * (kernels.count_panes(board) - len(cells))


@numba.njit
def play(board: Colours, weights: Numbers, slots: Numbers, stages: Indices) -> int:
    """Plays greedily, noting each board's slots and stage. Returns the number of moves."""
    terms, jumps = np.empty(PATTERNS, np.int32), np.empty(JUMP_COUNT + 1, np.uint32)
    for turn in range(LONGEST_GAME):
        panes = kernels.count_panes(board)
        stages[turn] = STAGE_OF[panes]
        stage_weights, own_slots = weights[stages[turn]], slots[turn]
        kernels.read_patterns(board, stage_weights, own_slots, terms)
        best, lowest = -1, 2**62
        for choice in range(kernels.list_jumps(board, jumps, USUAL_REACH)):
            change = kernels.cost_change(board, jumps[choice], stage_weights, own_slots, terms)
            if panes - kernels.panes_taken(board, jumps[choice]) == 1:
                change = kernels.WINNING_COST
            if change < lowest:
                best, lowest = choice, change
        if best < 0:
            break
        kernels.make_jump(board, jumps[best])
    return turn


@numba.njit
def correct(terms: Floats, used: Indices, target: float, rate: float) -> float:
    """Moves a board's cost towards the target. Returns the cost, as its parent should see it."""
    cost = paces = 0.0
    for term in used:
        cost += terms[term, VALUE]
        paces += terms[term, PACE]
    error = (target - cost) * (SETBACK_SHARE if target > cost else 1)
    step = rate * error / (paces + STEADYING)
    for term in used:
        terms[term, VALUE] += step * terms[term, PACE]
        terms[term, USES] += 1
    return cost + TRACE * error


@numba.njit
def learn(
    boards: Colours, weights: Numbers, twins: Indices, kin: Indices, terms: Floats, rate: float
) -> tuple[int, int]:
    """Plays each board, and learns from it. Returns the moves made and the panes left."""
    slots, stages = np.empty((LONGEST_GAME, PATTERNS), np.int32), np.empty(LONGEST_GAME, np.uint32)
    used = np.empty(PATTERNS * KINSHIPS, np.uint32)
    moves = panes_left = 0
    for board in boards:
        length = play(board, weights, slots, stages)
        moves, panes_left = moves + length, panes_left + kernels.count_panes(board)
        target = final_cost(board)
        for turn in range(length, 0, -1):
            count = 0
            for pattern in range(PATTERNS):
                if slots[turn, pattern] != OFFSETS[pattern]:
                    twin = twins[slots[turn, pattern]]
                    # A board is judged as a child, and so by the weights of its parent's stage.
                    for kinship in range(KINSHIPS):
                        used[count + kinship] = kin[stages[turn - 1], twin, kinship]
                    count += KINSHIPS
            target = 1 + correct(terms, used[:count], target, rate)
    return moves, panes_left


def likenesses(shape: Shape, stage: int) -> list[tuple[object, bool]]:
    """For each kinship, what its members have in common, and whether that includes colour."""
    left = min(shape.strides).column
    outline = tuple((column - left, row) for column, row in shape.strides)
    # The edge of what is left moves about two columns a stage.
    from_edge = left + 2 * max(stage, 1)
    return [
        ((outline, left, stage), True),
        ((outline, from_edge), True),
        (len(outline), True),
        ((outline, left, stage), False),
        ((outline, left), False),
    ]


def kin_of_twins() -> Indices:
    """By stage, set of twin slots and kinship, the term that the slots' weight includes."""
    twins = patterns.twins()
    kin = np.empty((STAGES, twins.max() + 1, KINSHIPS), np.uint32)
    firsts: dict[object, int] = {}
    count = 0
    for offset, shape in zip(patterns.SHAPE_OFFSETS, patterns.SHAPES, strict=True):
        own = twins[offset : offset + shape.size]
        by_colour = by_panes = own - own[0]
        if shape.of_colour:
            by_panes = np.unique(shape.slots_of(PANES[shape.contents()]), return_inverse=True)[1]
        for stage in range(STAGES):
            for kinship, (likeness, coloured) in enumerate(likenesses(shape, stage)):
                cases = by_colour if coloured else by_panes
                first = firsts.setdefault((kinship, likeness), count)
                count = max(count, first + cases.max() + 1)
                kin[stage, own, kinship] = first + cases
    return kin


def first_guess() -> Floats:
    """By slot: every cell costs a little, and more for each pane."""
    guess = np.zeros(patterns.SLOTS, np.float32)
    cover = np.count_nonzero(patterns.STRIDES[:, : patterns.COLOUR_PATTERNS], axis=1)
    costs = np.where(PANES, 0.5 + 0.2 * PANES, 0)
    for offset, shape in zip(patterns.SHAPE_OFFSETS, patterns.SHAPES, strict=True):
        if shape.of_colour:
            shares = cover[[CELLS.index(cell) for cell in shape.strides], None]
            guess[offset : offset + shape.size] = (costs[shape.contents()] / shares).sum(axis=0)
    return guess


def summed(terms: Floats, kin: Indices) -> Floats:
    """The weights by stage and set of twin slots. An empty pattern weighs nothing."""
    values = terms[:, VALUE].copy()
    weights: Floats = np.sum([values[kin[..., kinship]] for kinship in range(KINSHIPS)], axis=0)
    weights[:, patterns.twins()[OFFSETS]] = 0
    return weights


def train(games: int) -> NDArray[np.int16]:
    generator = np.random.default_rng(SEED)
    dealt = np.tile(np.array(RULES.deal(1).colours, np.uint8), (BATCH, 1))
    twins, kin = patterns.twins().astype(np.uint32), kin_of_twins()
    terms = np.zeros((kin.max() + 1, 3), np.float32)
    terms[kin[:, twins, 0], VALUE] = first_guess()
    terms[:, PACE] = 1
    rates = np.linspace(np.sqrt(FIRST_RATE), np.sqrt(LAST_RATE), games // BATCH) ** 2
    rates[0] = LAST_RATE  # No term's pace is known yet.
    boards_seen = 0.0
    for tenth, some_rates in enumerate(np.array_split(rates, 10), 1):
        results = []
        for rate in some_rates:
            weights = (summed(terms, kin) * MOVE).astype(np.int32).take(twins, axis=1)
            boards = generator.permuted(dealt, axis=1)
            results.append(learn(boards, weights, twins, kin, terms, rate))
            boards_seen = (boards_seen + results[-1][0]) * FADING
            terms[:, USES] *= FADING
            terms[:, PACE] = 1 / np.sqrt(1 + terms[:, USES] / (boards_seen * COMMON))
        moves, panes = np.mean(results, axis=0) / BATCH
        print(f"{tenth / 10:>4.0%}: {moves:.1f} moves, {panes:.2f} panes left", flush=True)
    return (summed(terms, kin) * patterns.ONE_MOVE).round().astype(np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    save_weights(patterns.__package__, {"weights": train(parser.parse_args().games)})


if __name__ == "__main__":
    main()
