"""Learns the weights of the addition games' instinct, by policy gradient over seeded deals.

python scripts/train_pleasures.py [STYLE ...]
"""

import json
import sys
from pathlib import Path

import numpy as np
from numba import njit

from parlour.core.cards import DECK, masked
from parlour.games.pleasures import variants
from parlour.games.pleasures.coach import styles
from parlour.games.pleasures.coach.board import BOARD, board_of, new_moves
from parlour.games.pleasures.coach.declaration import layout_of
from parlour.games.pleasures.coach.instinct import (
    FEATURES,
    PHASES,
    describe,
    drop_idle_shifts,
    new_workspace,
    phase_of,
)
from parlour.games.pleasures.coach.moving import list_moves, make_move
from parlour.games.pleasures.coach.playouts import (
    ENDGAME_POSITIONS,
    WIN_POINTS,
    ending_points,
    fill_blanks,
    hides_cards,
)
from parlour.games.pleasures.coach.search import new_tree
from parlour.games.pleasures.rules import Addition
from parlour.search.random_kernels import generator_for, random_below, shuffle

TEACHERS = (
    variants.THIRTEENS,
    variants.FOURTEENS,
    variants.FIFTEENS,
    variants.SIXTEENS,
    variants.SEVENTEENS,
)
STEPS, DEALS_A_STEP, TRIES_A_DEAL = 500, 250, 4
LEARNING_RATE = 0.08
WEIGHT_UNIT = 100
MOST_CHOICES = 1024


@njit
def try_once(layout, board, weights, slope, generator, work, moves, table, odds):
    """Plays on by the softmax policy, and adds the gradient of its choices' log odds to `slope`."""
    while hides_cards(layout, board):
        list_moves(layout, board, moves)
        drop_idle_shifts(layout, board, moves)
        count, phase, chosen = moves.count, phase_of(board), 0
        if count == 0:
            return
        if count > 1:
            total = 0.0
            for index in range(count):
                describe(layout, board, moves, moves.codes[index], work)
                score = 0.0
                for feature in range(FEATURES):
                    table[index, feature] = work.features[feature]
                    score += weights[phase, feature] * work.features[feature]
                odds[index] = np.exp(score)
                total += odds[index]
            luck = total * random_below(generator, 2**30) / 2**30
            while chosen < count - 1 and luck >= odds[chosen]:
                luck -= odds[chosen]
                chosen += 1
            for index in range(count):
                surprise = (index == chosen) - odds[index] / total
                for feature in range(FEATURES):
                    slope[phase, feature] += surprise * table[index, feature]
        make_move(layout, board, moves.codes[chosen])


@njit
def gradient(layout, blank_board, cards, weights, generator, work, moves, tree, flag):
    """The gradient of the points, and the wins. The tries of one deal are each other's baseline."""
    total, wins = np.zeros((PHASES, FEATURES)), 0
    boards = np.empty(1, BOARD)
    table, odds = np.zeros((MOST_CHOICES, FEATURES)), np.zeros(MOST_CHOICES)
    for _deal in range(DEALS_A_STEP):
        shuffle(generator, cards, len(cards))
        slopes, points = np.zeros((TRIES_A_DEAL, PHASES, FEATURES)), np.zeros(TRIES_A_DEAL)
        for attempt in range(TRIES_A_DEAL):
            boards[0] = blank_board
            fill_blanks(layout, boards[0], cards)
            slope = slopes[attempt]
            try_once(layout, boards[0], weights, slope, generator, work, moves, table, odds)
            points[attempt] = ending_points(layout, boards[0], tree, moves, flag)
            wins += points[attempt] > WIN_POINTS
        for attempt in range(TRIES_A_DEAL):
            advantage = points[attempt] - points.mean()
            for phase in range(PHASES):
                for feature in range(FEATURES):
                    total[phase, feature] += advantage * slopes[attempt, phase, feature]
    return total, wins


def train(variant):
    """Adam, on weights that are the sum of a part for each phase and a part that all share."""
    layout = layout_of(variant)
    blank_board = board_of(layout, Addition(variant).start(masked(DECK), {}))
    cards, generator = np.array(DECK, np.uint8), generator_for(styles.style_of(variant))
    room = new_workspace(), new_moves(), new_tree(ENDGAME_POSITIONS), np.zeros(1, np.uint8)
    parts, mean, square = np.zeros((3, PHASES + 1, FEATURES))
    wins = []
    for step in range(1, STEPS + 1):
        slope, won = gradient(layout, blank_board, cards, parts[1:] + parts[0], generator, *room)
        slope = np.vstack([slope.sum(axis=0), slope])
        mean += 0.1 * (slope - mean)
        square += max(0.01, 1 / step) * (slope**2 - square)
        parts += LEARNING_RATE * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-9)
        wins.append(won / (DEALS_A_STEP * TRIES_A_DEAL))
    print(styles.style_of(variant), np.reshape(wins, (10, -1)).mean(axis=1).round(3), flush=True)
    return np.rint(WEIGHT_UNIT * (parts[1:] + parts[0])).astype(int).tolist()


def main():
    path = Path(styles.__file__).with_name(styles.WEIGHTS_FILE)
    table = json.loads(path.read_text("utf-8")) if sys.argv[1:] else {}
    for variant in TEACHERS:
        style = styles.style_of(variant)
        if style in sys.argv[1:] or not sys.argv[1:]:
            table[style] = train(variant)
    entries = (
        f'  "{style}": [\n' + ",\n".join(f"    {row}" for row in rows) + "\n  ]"
        for style, rows in table.items()
    )
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
