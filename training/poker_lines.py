"""Fits what a line of Poker Solitaire is worth: `python -m training.poker_lines`.

It prints `WEIGHTS` for src/parlour/games/poker/worth.py, and its errors on other deals. The fit
aims at the hands with which the coach's playouts end each line, and at its gaps between cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.analysis.engines import Engines
from parlour.catalog import POKER
from parlour.core.notation import Cell
from parlour.games.poker.coach import features, kernels
from parlour.games.poker.coach.features import LINES, Weights, Words
from parlour.games.poker.hands import HAND_SIZE, Hand, best_hand
from parlour.games.poker.ordinary import ordinary_move
from parlour.games.poker.rules import RULES, State
from parlour.games.poker.worth import lines_of, prospects, unseen_in
from training.compiling import compiled

Numbers = NDArray[np.float64]

SEED = 1991
FITTING_DEALS, CHECKING_DEALS = range(201, 501), range(501, 601)
PLAYOUTS = 60
HANDS: list[Hand] = [hand for hand in Hand if hand is not Hand.ROYAL_FLUSH]
FEATURES = 9
GAP_WEIGHT, DECAY, STEPS = 3.0, 1.5, 12
SIGNS = np.array([1, 1, -1, -1, 1, 1, -1, -1])
"""A case has four lines after the better cell and after the other: the first cell's two, with and
without the card, and then the other's, without and with it."""


class Cases(NamedTuple):
    held: Numbers
    gain: Numbers
    dealt: Numbers
    features: Numbers
    outcomes: Numbers
    gaps: Numbers


@compiled
def final_points(start: Words, futures: Words, weights: Weights) -> Words:
    summaries, slots = kernels.new_scratch()
    points = np.zeros((len(futures), LINES), np.int64)
    for future in range(len(futures)):
        grid = start.copy()
        for card in futures[future]:
            kernels.place(grid, kernels.best_cell(grid, card, weights, summaries, slots)[0], card)
        for line in range(LINES):
            points[future, line] = features.points(grid[line])
    return points


def choices(deals: range) -> Iterator[tuple[State, Cell, Cell, float]]:
    """Sets the coach's cell against the ordinary player's, or against a runner-up."""
    engines = Engines(POKER)
    for deal in deals:
        state = RULES.start(RULES.deal(deal), {})
        while state.deck:
            view = RULES.view(state)
            odds, move = engines.appraise(view), ordinary_move(view)
            assert move is not None
            ranked = list(odds.moves)
            other = move if odds.gap(move) > 0 else ranked[1:][deal % len(ranked[1:6])]
            if odds.gap(move) >= 1 or (deal + len(state.deck)) % 4 == 0:
                yield view.position, odds.best, other, odds.gap(other)
            state = RULES.play(state, move).state


def gather(deals: range) -> Cases:
    found, random = list(choices(deals)), np.random.default_rng(SEED)
    shape = (len(found), len(SIGNS), len(HANDS))
    gain, dealt, outcomes = np.zeros((3, *shape))
    held, described = np.zeros(shape[:2]), np.zeros((*shape, FEATURES))
    for case, (state, better, other, _gap) in enumerate(found):
        rows, columns = lines_of(state)
        lines, card = rows + columns, state.deck[0]
        decks = random.permuted(np.tile(sorted(unseen_in(state)), (PLAYOUTS, 1)), axis=1)
        futures, ends = np.ascontiguousarray(decks[:, : len(state.deck) - 1]), {}
        for cell in (better, other):
            grid = np.array([sum(1 << each for each in line.cards) for line in lines])
            kernels.place(grid, cell.row * HAND_SIZE + cell.column, card)
            ends[cell] = final_points(grid, futures, features.learned_weights())
        for place, sign in enumerate(SIGNS):
            through, played = (better, other)[place // 4], better if sign > 0 else other
            number = (through.row, HAND_SIZE + through.column)[place % 2]
            line = lines[number]
            cards = (*line.cards, card) if played in line.cells else line.cards
            held[case, place] = best_hand(cards).points
            points = ends[played][:, number]
            for each in prospects(state, line, cards):
                at = case, place, HANDS.index(each.hand)
                gain[at], dealt[at], described[at] = each.gain, each.dealt, each.features
                made = np.minimum(points, Hand.STRAIGHT_FLUSH.points) == each.hand.points
                outcomes[at] = gain[at] * made.mean() if cards else points.mean()
    return Cases(held, gain, dealt, described, outcomes, np.array([each[-1] for each in found]))


def errors(cases: Cases, weights: Numbers) -> tuple[Numbers, Numbers]:
    """Returns the error of each hope, and of each gap."""
    logits = np.einsum("clhf,hf->clh", cases.features, weights.reshape(-1, FEATURES))
    chances = cases.dealt / (1 + np.exp(-logits))
    none_better = np.ones_like(chances)
    none_better[..., 1:] = np.cumprod(1 - chances[..., :-1], axis=-1)
    hopes = none_better * chances * cases.gain
    return hopes - cases.outcomes, (cases.held + hopes.sum(-1)) @ SIGNS - cases.gaps


def fit(cases: Cases) -> Numbers:
    """Takes damped Gauss-Newton steps."""

    def residuals(weights: Numbers) -> Numbers:
        hopes, gaps = errors(cases, weights)
        return np.concatenate((hopes[cases.dealt > 0], GAP_WEIGHT * gaps, DECAY * weights))

    weights, nudge = np.zeros(len(HANDS) * FEATURES), 1e-5
    for _step in range(STEPS):
        now = residuals(weights)
        slopes = np.array(
            [residuals(each) - now for each in weights + nudge * np.eye(len(weights))]
        )
        weights -= 0.6 * nudge * np.linalg.solve(slopes @ slopes.T, slopes @ now)
    return weights.round(2)


def main() -> None:
    weights, cases = fit(gather(FITTING_DEALS)), gather(CHECKING_DEALS)
    for hand, row in zip(HANDS, weights.reshape(-1, FEATURES).tolist(), strict=True):
        print(f"    Hand.{hand.name}: {tuple(row)},")
    hopes, gaps = errors(cases, weights)
    slips = cases.gaps >= 2
    print(f"Median error of a line: {np.median(abs(hopes.sum(-1))):.1f} points")
    print(f"Median error of a gap of 2 or more: {np.median(abs(gaps[slips])):.1f} points")
    print(f"Better cell a point ahead: {np.mean((gaps + cases.gaps)[slips] >= 1):.0%}")


if __name__ == "__main__":
    main()
