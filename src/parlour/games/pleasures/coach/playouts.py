"""Games played on by instinct, each with the unseen cards shuffled anew."""

import numpy as np
from numpy.typing import NDArray

from parlour.games.pleasures.coach.board import BLANK, BOARD, CARDS, Board, Layout, Moves
from parlour.games.pleasures.coach.instinct import Weights, Workspace, drop_idle_shifts, favourite
from parlour.games.pleasures.coach.moving import list_moves, make_move
from parlour.games.pleasures.coach.search import Tree, explore
from parlour.search.bit_kernels import count_bits
from parlour.search.kernel import Flag, kernel
from parlour.search.random_kernels import Generator, shuffle

WIN_POINTS = 200
"""A playout scores a point for each card discarded, and these for a win."""
ENDGAME_POSITIONS = 128


@kernel
def fill_blanks(layout: Layout, board: Board, cards: NDArray[np.uint8]) -> None:
    used = board.in_deck
    for place in range(used):
        board.deck[place] = cards[place]
    for slot in range(layout.piles * layout.stride):
        if board.slots[slot] == BLANK:
            board.slots[slot] = cards[used]
            used += 1


@kernel
def hides_cards(layout: Layout, board: Board) -> bool:
    hides = board.in_deck > 0
    if layout.stacks and not hides:
        for pile in range(layout.piles):
            hides |= board.heights[pile] > 1 and layout.stacks >> pile & 1 == 1
    return hides


@kernel
def ending_points(layout: Layout, board: Board, tree: Tree, moves: Moves, flag: Flag) -> int:
    """Once nothing is hidden a player can work the game out, so a short search stands in."""
    left = count_bits(board.left)
    if left and not hides_cards(layout, board):
        tree.visited[:] = 0
        no_doom = tree.line[:0].reshape(0, 2)
        left = explore(layout, board, board.left, no_doom, tree, moves, flag)[2]
    return CARDS - left + (0 if left else WIN_POINTS)


@kernel
def sample_points(
    layout: Layout,
    seen: Board,
    unseen: NDArray[np.uint8],
    codes: NDArray[np.int64],
    samples: int,
    generator: Generator,
    weights: Weights,
    work: Workspace,
    tree: Tree,
    moves: Moves,
    flag: Flag,
) -> NDArray[np.int64]:
    """The points of each move in all the samples. Every move meets the same samples."""
    points = np.zeros(len(codes), np.int64)
    boards = np.empty(1, BOARD)
    board = boards[0]
    for _sample in range(samples):
        shuffle(generator, unseen, len(unseen))
        for index, code in enumerate(codes):
            if flag[0]:
                return points
            boards[0] = seen
            fill_blanks(layout, board, unseen)
            make_move(layout, board, code)
            while hides_cards(layout, board):
                list_moves(layout, board, moves)
                drop_idle_shifts(layout, board, moves)
                if not moves.count:
                    break
                make_move(layout, board, favourite(layout, board, moves, weights, work))
            points[index] += ending_points(layout, board, tree, moves, flag)
    return points
