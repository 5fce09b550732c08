"""Beam search: move by move, keep only the boards that look cheapest to finish."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.core.shuffle import Shuffler
from parlour.games.glass.coach import kernels
from parlour.games.glass.coach.kernels import JUMP_BITS, JUMP_MASK, LINK_BITS, Colours, Words
from parlour.games.glass.coach.patterns import STAGE_OF, Numbers
from parlour.games.glass.rules import ALL_JUMPS, Board, Jump

_JUMPS = tuple(ALL_JUMPS)
_NO_CUTOFF = 2**30
_SMALLEST_BATCH, _LARGEST_BATCH = 32, 1024
"""Boards expanded between two chances to tighten the cutoff, or to stop."""


class Line(NamedTuple):
    """Lines sort best first."""

    panes: int
    """How many it leaves."""
    length: int
    moves: tuple[Jump, ...]

    @property
    def wins(self) -> bool:
        return self.panes == 1


class Beam:
    """One search at one width."""

    def __init__(
        self, weights: Numbers, width: int, may_visit: Callable[[int], bool], *, wins_only: bool
    ) -> None:
        """`may_visit` is asked before each batch of boards. `wins_only` prunes lost ones."""
        self.exhaustive = True
        """Stays true if nothing is dropped or cut short, which proves that no line is better."""
        self._weights = weights
        self._width = width
        self._may_visit = may_visit
        self._wins_only = wins_only
        self._batch = min(max(width // 8, _SMALLEST_BATCH), _LARGEST_BATCH)
        self._children = np.empty(self._batch * kernels.JUMP_COUNT, np.int64)
        self._seen = np.zeros(4 << max(width, _SMALLEST_BATCH).bit_length(), np.int64)
        self._salts = Shuffler(0)

    def run(self, board: Board, most_moves: int) -> Line:
        """The line to the fewest panes that it finds."""
        boards = np.array([board.colours], np.uint8)
        panes = np.array([board.panes], np.uint8)
        layers: list[NDArray[np.uint32]] = []
        fewest, length, place = board.panes, 0, 0
        while fewest > 1 and len(layers) < most_moves:
            candidates = self._cheapest_children(boards, self._weights[STAGE_OF[panes[0]]])
            if not len(candidates):
                break
            layers.append((candidates & kernels.LINK_MASK).astype(np.uint32))
            children = np.empty((len(candidates), kernels.CELL_COUNT), np.uint8)
            panes = np.empty(len(candidates), np.uint8)
            kernels.advance(boards, layers[-1], children, panes)
            boards = children
            if panes[barest := int(panes.argmin())] < fewest:
                fewest, length, place = int(panes[barest]), len(layers), barest
        return Line(fewest, length, _moves_to(place, layers[:length]))

    def _cheapest_children(self, boards: Colours, weights: Numbers) -> Words:
        """Cheapest first; none if the search must stop."""
        salt = self._salts.next_word() >> 1
        cutoff, count = _NO_CUTOFF, 0
        found: list[Words] = []
        for first in range(0, len(boards), self._batch):
            batch = boards[first : first + self._batch]
            if not self._may_visit(len(batch)):
                self.exhaustive = False
                return self._children[:0]
            fresh = kernels.expand(
                batch, first, weights, cutoff, self._wins_only, self._seen, salt, self._children
            )
            found.append(self._children[:fresh].copy())
            count += fresh
            if count > self._width * 3 // 2:
                kept = np.partition(np.concatenate(found), self._width - 1)[: self._width]
                found, count, cutoff = [kept], len(kept), int(kept[-1]) >> LINK_BITS
        if count > self._width or cutoff != _NO_CUTOFF:
            self.exhaustive = False
        return np.sort(np.concatenate(found))[: self._width]


def _moves_to(place: int, layers: list[NDArray[np.uint32]]) -> tuple[Jump, ...]:
    moves = []
    for links in reversed(layers):
        link = int(links[place])
        moves.append(_JUMPS[link & JUMP_MASK])
        place = link >> JUMP_BITS
    return tuple(reversed(moves))
