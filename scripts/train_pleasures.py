"""Learns the addition games' value networks, by TD(λ) over seeded games of self-play.

python scripts/train_pleasures.py [GAME ...]
"""

import argparse

import numpy as np
from numba import njit

from parlour.core.cards import DECK, masked
from parlour.games.pleasures import coach, variants
from parlour.games.pleasures.coach.declaration import spec_of
from parlour.games.pleasures.coach.encoding import encoding_of
from parlour.games.pleasures.coach.moving import unseen_cards
from parlour.games.pleasures.coach.network import (
    HIDDEN,
    PHASES,
    Network,
    encode,
    input_offsets,
    log_odds,
    logistic,
)
from parlour.games.pleasures.coach.playouts import (
    best_of,
    lay_face_down,
    list_afterstates,
    new_ending_tree,
    new_workspace,
    show_cards,
    solve_ending,
)
from parlour.games.pleasures.coach.position import CARDS, POSITION, position_of
from parlour.games.pleasures.rules import Addition
from parlour.search.random_kernels import generator_for, random_below, shuffle
from parlour.search.weights import save_weights

GAMES = {
    "tens": 200_000,
    "elevens": 400_000,
    "fifteens": 800_000,
    "sixteens": 400_000,
    "seventeens": 2_000_000,
    "thirteens": 4_000_000,
    "fourteens": 2_500_000,
}
ROUNDS = 100
LEARNING_RATE, HEAD_SHARE = 0.04, 0.25
"""The heads take part in every step and a row in few, so they learn at a share of the rate."""
LAMBDA = 0.3
STRAY_ONE_IN = 40
"""A random move now and then shows the network the positions that people reach."""


@njit
def learn(spec, afterstate, target, network, rate):
    """One step of gradient descent on the cross entropy."""
    encoding, rows, heads = network
    encode(spec, afterstate, encoding)
    step = np.float32(rate * (target - logistic(log_odds(encoding, rows, heads))))
    hidden, phase, units = encoding.hidden, encoding.phase, rows.shape[1]
    for unit in range(units):
        output = max(hidden[unit], np.float32(0))
        hidden[unit] = step * heads[phase, unit] * np.float32(output > 0)
        heads[phase, unit] += np.float32(HEAD_SHARE) * step * output
    for index in range(encoding.count):
        row = encoding.active[index]
        for unit in range(units):
            rows[row, unit] += hidden[unit]


@njit
def self_play(spec, blank, games, rate, generator, network, work, tree):
    """Learns from each game as it ends, from its last afterstate back. Returns the share won."""
    cards, flag = np.arange(CARDS).astype(np.uint8), np.zeros(1, np.uint8)
    path, best_chances = np.empty(CARDS, POSITION), np.empty(CARDS)
    strayed = np.zeros(CARDS, np.bool_)
    position, wins = work.current[0], 0
    for _game in range(games):
        shuffle(generator, cards, CARDS)
        lay_face_down(spec, blank, cards, work.face_down)
        work.current[0] = blank
        drawn, length, won = 0, 0, False
        while True:
            drawn = show_cards(spec, position, cards, drawn, work.face_down)
            if not position.in_deck and not unseen_cards(spec, position):
                won = solve_ending(spec, position, tree, work.moves, flag)[1] == 0
                break
            count = list_afterstates(spec, position, network, work)
            if not count:
                break
            chosen = best = best_of(work.values, count)
            if random_below(generator, STRAY_ONE_IN) == 0:
                chosen = random_below(generator, count)
            best_chances[length], strayed[length] = logistic(work.values[best]), chosen != best
            path[length] = work.afterstates[chosen]
            work.current[0] = path[length]
            length += 1
        wins += won
        target = 1.0 * won
        for step in range(length - 1, -1, -1):
            learn(spec, path[step], target, network, rate)
            # What follows a stray move says nothing of best play.
            trace = 0.0 if strayed[step] else LAMBDA
            target = trace * target + (1 - trace) * best_chances[step]
    return wins / games


def train(name):
    variant = getattr(variants, name.upper())
    spec, encoding = spec_of(variant), encoding_of(variant)
    blank = position_of(spec, Addition(variant).start(masked(DECK), {}))
    random = np.random.default_rng(variant.total)
    first_rows = random.normal(0, 0.05, (input_offsets(encoding)[-1], HIDDEN)).astype(np.float32)
    heads = np.tile(random.normal(0, 0.2, HIDDEN).astype(np.float32), (PHASES, 1))
    rows = first_rows.copy()
    room = generator_for(name), Network(encoding, rows, heads), new_workspace(), new_ending_tree()
    wins = [
        self_play(spec, blank, GAMES[name] // ROUNDS, LEARNING_RATE * (1 - done / ROUNDS), *room)
        for done in range(ROUNDS)
    ]
    print(name, np.reshape(wins, (10, -1)).mean(axis=1).round(3), flush=True)
    rows[(rows == first_rows).all(axis=1)] = 0
    # A rectifier passes a scale through, so the rows are stored as bytes and the heads carry it.
    scale = np.abs(rows).max() / np.iinfo(np.int8).max
    return {f"{name} rows": np.rint(rows / scale).astype(np.int8), f"{name} heads": heads * scale}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    names = parser.parse_args().games or GAMES
    for name in names:
        if name not in GAMES:
            parser.error(f"there is no network for {name!r}; the games are {', '.join(GAMES)}")
    for name in names:
        save_weights(coach.__name__, train(name))


if __name__ == "__main__":
    main()
