"""The rules of the addition games again, as kernels."""

import numpy as np

from parlour.games.pleasures.coach.board import (
    CLOSES_UP,
    DEAL_CODE,
    MOST_PILES,
    Board,
    Layout,
    Moves,
    shift_code,
)
from parlour.search.bit_kernels import highest_bit, lowest_bit
from parlour.search.kernel import kernel
from parlour.search.random_kernels import scrambled

_shift_code = kernel(shift_code)
_KEY_MULTIPLIER = 0x2545F4914F6CDD1D


@kernel
def shifted_card(code: int) -> int:
    return ~code // MOST_PILES


@kernel
def survey(layout: Layout, board: Board, moves: Moves) -> int:
    """Notes the available cards and where they are. Returns the empty piles of the tableau."""
    available = empty = 0
    for pile in range(layout.piles):
        height = board.heights[pile]
        if height == 0:
            empty |= 1 << pile
            continue
        top = pile * layout.stride + height - 1
        first = pile * layout.stride if layout.columns >> pile & 1 else top
        for slot in range(first, top + 1):
            card = board.slots[slot]
            available |= 1 << card
            moves.pile_of[card], moves.slot_of[card] = pile, slot
    moves.available = available
    return empty & layout.tableau


@kernel
def list_moves(layout: Layout, board: Board, moves: Moves) -> None:
    """Discards, shifts and the deal, in that order. Shifts are listed even in a lost game."""
    spaces = survey(layout, board, moves)
    moves.count = 0
    _add_discards(layout, moves, moves.available | (board.pool if spaces else 0))
    if layout.spaces and spaces:
        _add_shifts(layout, board, moves, spaces)
    if layout.deals and board.in_deck:
        moves.codes[moves.count] = DEAL_CODE
        moves.count += 1


@kernel
def _add_discards(layout: Layout, moves: Moves, cards: int) -> None:
    """Walks the tree of groups, depth first, along the branches that `cards` can supply."""
    group = size = branch = 0
    untried = cards & layout.follows[0]
    while untried or size:
        if not untried:
            size -= 1
            group &= group - 1
            branch, untried = moves.branches[size], moves.untried[size]
            continue
        card = highest_bit(untried)
        untried ^= 1 << card
        if layout.touching and not _touches_all(layout, moves, card, group):
            continue
        onward = layout.branch[branch, layout.kind[card]]
        if layout.complete[onward] and (group | 1 << card) & moves.available:
            moves.codes[moves.count] = group | 1 << card
            moves.count += 1
        lower = cards & layout.follows[onward] & (1 << card) - 1
        if lower:
            moves.branches[size], moves.untried[size] = branch, untried
            group, size, branch, untried = group | 1 << card, size + 1, onward, lower


@kernel
def _touches_all(layout: Layout, moves: Moves, card: int, group: int) -> bool:
    while group and layout.touches[moves.slot_of[card], moves.slot_of[lowest_bit(group)]]:
        group &= group - 1
    return group == 0


@kernel
def _add_shifts(layout: Layout, board: Board, moves: Moves, spaces: int) -> None:
    for pile in range(layout.piles):
        if layout.tableau >> pile & 1 and board.heights[pile]:
            card = board.slots[pile * layout.stride + board.heights[pile] - 1]
            untried = spaces
            while untried:
                moves.codes[moves.count] = _shift_code(card, lowest_bit(untried))
                moves.count += 1
                untried &= untried - 1


@kernel
def make_move(layout: Layout, board: Board, code: int) -> None:
    if code > 0:
        take_off(layout, board, code)
        board.left &= ~code
        _refill(layout, board)
    elif code < 0:
        card = shifted_card(code)
        _lift(layout, board, 1 << card)
        _put(layout, board, ~code % MOST_PILES, card)
    else:
        for pile in range(layout.piles):
            if layout.tableau >> pile & 1 and board.in_deck:
                board.in_deck -= 1
                _put(layout, board, pile, board.deck[board.in_deck])


@kernel
def take_off(layout: Layout, board: Board, cards: int) -> None:
    """The part of a discard that a player can foresee: all but the cards that it draws."""
    _lift(layout, board, cards)
    if layout.refill != CLOSES_UP:
        return
    filled = 0
    for pile in range(layout.piles):
        height = board.heights[pile]
        board.heights[pile] = 0
        if height:
            for level in range(height):
                card = board.slots[pile * layout.stride + level]
                board.slots[filled * layout.stride + level] = card
            board.heights[filled] = height
            filled += 1


@kernel
def _lift(layout: Layout, board: Board, cards: int) -> None:
    for pile in range(layout.piles):
        base, height = pile * layout.stride, board.heights[pile]
        if layout.columns >> pile & 1:
            kept = 0
            for level in range(height):
                card = board.slots[base + level]
                board.slots[base + kept] = card
                kept += ~cards >> card & 1
            board.heights[pile] = kept
        elif height:
            board.heights[pile] -= cards >> board.slots[base + height - 1] & 1


@kernel
def _refill(layout: Layout, board: Board) -> None:
    for pile in range(layout.piles):
        while board.heights[pile] < layout.refill_depth[pile] and board.in_deck:
            board.in_deck -= 1
            _put(layout, board, pile, board.deck[board.in_deck])


@kernel
def _put(layout: Layout, board: Board, pile: int, card: int) -> None:
    board.slots[pile * layout.stride + board.heights[pile]] = card
    board.heights[pile] += 1


@kernel
def key_of(layout: Layout, board: Board) -> int:
    """A hash that ignores what makes no difference: twins, and the order of like piles."""
    key = scrambled(~board.in_deck)
    deck_lasts = min(board.in_deck, 1)
    for pile in range(layout.piles):
        word = layout.roles[deck_lasts, pile]
        for level in range(board.heights[pile]):
            kind = layout.kind[board.slots[pile * layout.stride + level]]
            word = _wrapped_sum(_wrapped_product(word, _KEY_MULTIPLIER), kind + 1)
        key = _wrapped_sum(key, scrambled(word))
    return key


# Signed overflow is undefined in compiled code, so these go by way of unsigned words.
@kernel
def _wrapped_sum(first: int, second: int) -> int:
    return np.int64(np.uint64(first) + np.uint64(second))  # type: ignore[return-value]


@kernel
def _wrapped_product(first: int, second: int) -> int:
    return np.int64(np.uint64(first) * np.uint64(second))  # type: ignore[return-value]
