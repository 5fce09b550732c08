"""Chooses a move from what a player can see."""

from collections.abc import Iterator
from math import ceil, log2
from typing import NamedTuple

import numpy as np

from parlour.core.cards import DECK, Cards
from parlour.core.rules import View
from parlour.games.pleasures.coach.board import board_of, code_of, new_moves
from parlour.games.pleasures.coach.declaration import layout_of
from parlour.games.pleasures.coach.instinct import new_workspace, preferences
from parlour.games.pleasures.coach.moving import key_of, make_move
from parlour.games.pleasures.coach.playouts import ENDGAME_POSITIONS, sample_points
from parlour.games.pleasures.coach.reasons import reason_for
from parlour.games.pleasures.coach.search import new_tree
from parlour.games.pleasures.coach.solver import Inquiry
from parlour.games.pleasures.coach.styles import style_of, weights_of
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.state import Move, Shift, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of
from parlour.search.random_kernels import generator_for

PLAYOUTS = {Effort.QUICK: 150, Effort.NORMAL: 2400, Effort.DEEP: 36_000}
TOUCHING_COST = 3
"""A playout is about this much more work where cards must touch, so such games get fewer."""
EXACT_POSITIONS = {Effort.QUICK: 2**17, Effort.NORMAL: 2**21, Effort.DEEP: 2**23}
INSTINCT_WORTH = 1
"""The points that one unit of preference counts for beside the playouts' sum."""


class Plan(NamedTuple):
    """A move that cannot be taken back, after any shifts of lone cards that it needs."""

    moves: tuple[Move, ...]
    before_last: State


class AdditionAdviser:
    def __init__(self, rules: Addition) -> None:
        self._rules = rules
        self._layout = layout_of(rules.variant)
        self._weights = weights_of(style_of(rules.variant))

    def warm(self) -> None:
        state = self._rules.start(DECK, {})
        Inquiry(self._rules, Budget(), work=1).settle(state)
        harmless = Shift(state.piles[0][-1], 0)
        self._key_after(state, harmless)
        self._by_sampling(state, [harmless, harmless], 0, Budget())

    def advise(self, view: View[State, Move], effort: Effort, budget: Budget) -> Advice[Move]:
        state, wins = view.position, False
        if not _unseen(state):
            line, wins = self._by_solving(state, EXACT_POSITIONS[effort], budget)
        elif moves := self._distinct_moves(state):
            line = (self._by_sampling(state, moves, PLAYOUTS[effort], budget),)
        else:
            line = next(self._plans(state)).moves
        budget.check()
        return Advice(line[0], reason_for(self._rules, state, line, wins=wins))

    def _plans(self, state: State) -> Iterator[Plan]:
        """The shortest first. Following one always brings it nearer, so advice cannot circle."""
        seen, frontier = {state}, [Plan((), state)]
        for shifts, position in frontier:
            for move in self._rules.moves(position):
                if not _is_lone_shift(position, move):
                    yield Plan((*shifts, move), position)
                elif self._rules.variant.touching:
                    shifted = self._rules.play(position, move).state
                    if shifted not in seen:
                        seen.add(shifted)
                        frontier.append(Plan((*shifts, move), shifted))

    def _by_solving(self, state: State, work: int, budget: Budget) -> tuple[tuple[Move, ...], bool]:
        """The first plan that wins, or else the first that discards the most, and which it is."""
        best: tuple[Move, ...] = ()
        fewest_left = len(DECK)
        for moves, before_last in self._plans(state):
            outcome = self._rules.play(before_last, moves[-1]).state
            left = Inquiry(self._rules, budget, work).settle(outcome).fewest_left
            budget.check()
            if left == 0:
                return moves, True
            if not best or left < fewest_left:
                best, fewest_left = moves, left
        return best, False

    def _distinct_moves(self, state: State) -> list[Move]:
        """The moves that cannot be taken back, less those that only mirror another."""
        distinct: dict[int, Move] = {}
        for move in self._rules.moves(state):
            if not _is_lone_shift(state, move):
                distinct.setdefault(self._key_after(state, move), move)
        return list(distinct.values())

    def _key_after(self, state: State, move: Move) -> int:
        board = board_of(self._layout, state)
        make_move(self._layout, board, code_of(move))
        return key_of(self._layout, board)

    def _by_sampling(self, state: State, moves: list[Move], playouts: int, budget: Budget) -> Move:
        """Shares the playouts among rounds, and drops the worse half of the moves after each."""
        if len(moves) == 1:
            return moves[0]
        layout, weights, board = self._layout, self._weights, board_of(self._layout, state)
        work, listing, tree = new_workspace(), new_moves(), new_tree(ENDGAME_POSITIONS)
        unseen, generator = np.array(_unseen(state), np.uint8), generator_for(state)
        codes = np.array([code_of(move) for move in moves], np.int64)
        points = INSTINCT_WORTH * preferences(layout, board, listing, codes, weights, work)
        alive = np.arange(len(moves))
        a_round = playouts / ceil(log2(len(moves))) / (TOUCHING_COST if layout.touching else 1)
        while len(alive) > 1:
            samples = ceil(a_round / len(alive))
            points[alive] += sample_points(
                layout, board, unseen, codes[alive], samples, generator,
                weights, work, tree, listing, flag_of(budget),
            )  # fmt: skip
            alive = alive[np.argsort(-points[alive], kind="stable")][: ceil(len(alive) / 2)]
        return moves[int(alive[0])]


def _is_lone_shift(state: State, move: Move) -> bool:
    return isinstance(move, Shift) and (move.card,) in state.piles


def _unseen(state: State) -> Cards:
    seen = {*state.discarded, *state.deck, *(card for pile in state.piles for card in pile)}
    return tuple(card for card in DECK if card not in seen)
