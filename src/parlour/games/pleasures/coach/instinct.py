"""A quick choice of move: the best weighted sum of features that a player can see."""

from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from parlour.games.pleasures.coach.board import (
    BOARD,
    DEAL_CODE,
    MOVES,
    Board,
    Field,
    Layout,
    Moves,
    new_record,
)
from parlour.games.pleasures.coach.declaration import BEARINGS
from parlour.games.pleasures.coach.moving import shifted_card, survey, take_off
from parlour.search.bit_kernels import count_bits, lowest_bit
from parlour.search.kernel import kernel

(
    # Of the move.
    DEALS,
    SHIFTS,
    SHIFT_HEIGHT,
    SHIFT_OPENS,
    SHIFT_PARTNERS_BURIED,
    LONE_DISCARD,
    ENDS_FAMILY,
    # Summed over the cards that it discards.
    CARDS_TAKEN,
    RANK_SQUARED,
    ACES,
    TWINS_AVAILABLE,
    TWINS_LEFT,
    RESERVES,
    REFILLED,
    EMPTIES,
    LEAVES_ONE,
    HEIGHT,
    PILE_NUMBER,
    OUTER_PILE,
    DOUBLED_AND_EMPTIES,
    DOUBLED_AND_DEEP,
    DOUBLED_AND_REFILLED,
    OPENS,
    PARTNERS_BENEATH,
    TWINS_BENEATH,
    PARTNERS_BURIED,
    # Of the table afterwards, where cards must touch.
    NONE_TOUCH,
    CARDS_IN_TOUCH,
    FIRST_BEARING,
) = range(29)
FEATURES = FIRST_BEARING + BEARINGS

PHASES = 3
_LATE_DECK, _MIDDLE_DECK = 5, 15

Weights = NDArray[np.int32]
"""By phase and feature. They are whole numbers, so every machine makes the same choice."""


class Workspace(Protocol):
    """Room in which to describe a move."""

    features: Field
    after: Board
    outlook: Moves


WORKSPACE = np.dtype(
    [("features", np.int32, FEATURES), ("after", BOARD), ("outlook", MOVES)], align=True
)


def new_workspace() -> Workspace:
    return cast(Workspace, new_record(WORKSPACE))


@kernel
def phase_of(board: Board) -> int:
    return int(board.in_deck > _LATE_DECK) + int(board.in_deck > _MIDDLE_DECK)


@kernel
def drop_idle_shifts(layout: Layout, board: Board, moves: Moves) -> None:
    """Leaves out shifts of lone cards, and all spaces but one, so that every move progresses."""
    kept, last_shifted = 0, -1
    for index in range(moves.count):
        code = moves.codes[index]
        if code < 0:
            card = shifted_card(code)
            if board.heights[moves.pile_of[card]] == 1 or card == last_shifted:
                continue
            last_shifted = card
        moves.codes[kept] = code
        kept += 1
    moves.count = kept


@kernel
def favourite(layout: Layout, board: Board, moves: Moves, weights: Weights, work: Workspace) -> int:
    """The code of the listed move that scores best."""
    best: int = moves.codes[0]
    if moves.count == 1:
        return best
    best_score = -(2**62)
    for index in range(moves.count):
        score = _preference(layout, board, moves, moves.codes[index], weights, work)
        if score > best_score:
            best, best_score = moves.codes[index], score
    return best


@kernel
def preferences(
    layout: Layout,
    board: Board,
    moves: Moves,
    codes: NDArray[np.int64],
    weights: Weights,
    work: Workspace,
) -> NDArray[np.int64]:
    survey(layout, board, moves)
    scores = np.empty(len(codes), np.int64)
    for index, code in enumerate(codes):
        scores[index] = _preference(layout, board, moves, code, weights, work)
    return scores


@kernel
def _preference(
    layout: Layout, board: Board, moves: Moves, code: int, weights: Weights, work: Workspace
) -> int:
    describe(layout, board, moves, code, work)
    phase, score = phase_of(board), 0
    for feature in range(FEATURES if layout.touching else NONE_TOUCH):
        score += weights[phase, feature] * work.features[feature]
    return score


@kernel
def describe(layout: Layout, board: Board, moves: Moves, code: int, work: Workspace) -> None:
    """Fills in `work.features` for one of the board's listed moves."""
    features = work.features
    for feature in range(FEATURES):
        features[feature] = 0
    if code == DEAL_CODE:
        features[DEALS] = 1
    elif code < 0:
        card = shifted_card(code)
        features[SHIFTS] = 1
        features[SHIFT_HEIGHT] = board.heights[moves.pile_of[card]]
        features[SHIFT_OPENS] = _opens(layout, board, moves, card, moves.available)
        features[SHIFT_PARTNERS_BURIED] = count_bits(layout.partners[card] & _buried(layout, board))
    else:
        _describe_discard(layout, board, moves, code, features)
        if layout.touching:
            work.after = board
            take_off(layout, work.after, code)
            _describe_neighbours(layout, work.after, work.outlook, features)


@kernel
def _describe_discard(
    layout: Layout, board: Board, moves: Moves, code: int, features: NDArray[np.int32]
) -> None:
    others = moves.available & ~code
    family = layout.family[lowest_bit(code)]
    features[LONE_DISCARD] = not family & others
    features[ENDS_FAMILY] = family and not family & board.left & ~moves.available
    buried = _buried(layout, board) if layout.deals else 0
    cards = code
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        pile, twins, partners = moves.pile_of[card], layout.twins[card], layout.partners[card]
        height = moves.slot_of[card] - pile * layout.stride
        refilled = board.in_deck > 0 and layout.refill_depth[pile] > 0
        empties = board.heights[pile] == 1 and not refilled
        outnumbered = count_bits(twins & moves.available) > count_bits(partners & moves.available)
        features[CARDS_TAKEN] += 1
        features[RANK_SQUARED] += (card // 4 + 1) ** 2 // 16
        features[ACES] += card < 4
        features[TWINS_AVAILABLE] += count_bits(twins & others)
        features[TWINS_LEFT] += count_bits(twins & board.left & ~code)
        features[RESERVES] += ~layout.tableau >> pile & 1
        features[REFILLED] += refilled
        features[EMPTIES] += empties
        features[LEAVES_ONE] += board.heights[pile] == 2
        features[HEIGHT] += height
        features[PILE_NUMBER] += pile // 2
        features[OUTER_PILE] += pile == 0 or pile == layout.piles - 1
        features[DOUBLED_AND_EMPTIES] += outnumbered and empties
        features[DOUBLED_AND_DEEP] += outnumbered * height
        features[DOUBLED_AND_REFILLED] += outnumbered and refilled
        features[PARTNERS_BURIED] += count_bits(partners & buried)
        beneath = _seen_beneath(layout, board, pile)
        if beneath:
            features[OPENS] += _opens(layout, board, moves, card, others)
            features[PARTNERS_BENEATH] += count_bits(partners & beneath)
            features[TWINS_BENEATH] += count_bits(twins & beneath)


@kernel
def _seen_beneath(layout: Layout, board: Board, pile: int) -> int:
    """The cards of a pile that are face up but covered."""
    cards = 0
    if not (layout.stacks | layout.columns) >> pile & 1:
        for level in range(board.heights[pile] - 1):
            cards |= 1 << board.slots[pile * layout.stride + level]
    return cards


@kernel
def _buried(layout: Layout, board: Board) -> int:
    cards = 0
    for pile in range(layout.piles):
        cards |= _seen_beneath(layout, board, pile)
    return cards


@kernel
def _opens(layout: Layout, board: Board, moves: Moves, card: int, others: int) -> bool:
    """Whether the card under this one is seen to have a partner among `others`."""
    if not _seen_beneath(layout, board, moves.pile_of[card]):
        return False
    return bool(layout.partners[board.slots[moves.slot_of[card] - 1]] & others)


@kernel
def _describe_neighbours(
    layout: Layout, board: Board, outlook: Moves, features: NDArray[np.int32]
) -> None:
    survey(layout, board, outlook)
    cards, in_touch = outlook.available, 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        partners = layout.partners[card] & cards
        while partners:
            partner = lowest_bit(partners)
            partners &= partners - 1
            slot, other = outlook.slot_of[card], outlook.slot_of[partner]
            features[FIRST_BEARING + layout.bearing[slot, other]] += 1
            in_touch |= layout.touches[slot, other] * (1 << card | 1 << partner)
    features[NONE_TOUCH] = in_touch == 0
    features[CARDS_IN_TOUCH] = count_bits(in_touch)
