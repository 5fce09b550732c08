"""Finds Poker Solitaire's puzzles in the games of the ordinary player."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from parlour.core.notation import Cell
from parlour.core.rules import settle_options
from parlour.games.poker.endings import best_ending
from parlour.games.poker.goals import BestCell, ReachScore
from parlour.games.poker.ordinary import ordinary_move
from parlour.games.poker.rules import COLUMNS, ROWS, RULES, State
from parlour.games.poker.valuation import ExpectedScore
from parlour.goals.finding import Appraise, Lead, Puzzling, last_listed, positions
from parlour.goals.goal import Goal
from parlour.search.odds import Odds

_CARDS_LEFT_FOR_A_CELL = range(7, 21)
_CARDS_LEFT_FOR_A_SCORE = range(4, 6)
_CLEAR_GAP = 2.5
"""Every cell that is not accepted is this many points behind, so that no near miss is refused."""
_LEAST_LOSS = 4
"""The ordinary player's cell gives up this many points."""


def find(seed: int, appraise: Appraise[State, Cell]) -> Iterator[Lead[State, Cell]]:
    opening = RULES.start(RULES.deal(seed), settle_options(RULES))
    turns = list(pairwise(positions(RULES, opening, ordinary_move)))
    for (moves, state), (_played, then) in turns:
        if len(state.deck) in _CARDS_LEFT_FOR_A_SCORE:
            score = best_ending(state)[0]
            if score - best_ending(then)[0] >= _LEAST_LOSS:
                yield Lead(ReachScore(RULES, state, (str(score),)), moves)
    # Each seed begins its look at another stage of the game.
    first = seed % len(turns)
    for (moves, state), (played, _then) in turns[first:] + turns[:first]:
        if len(state.deck) in _CARDS_LEFT_FOR_A_CELL:
            odds = appraise(RULES.view(state, moves))
            if accepted := _clear_answers(odds, played[-1]):
                values = {cell: each.value for cell, each in odds.moves.items()}
                yield Lead(BestCell.of(RULES, state, values, accepted), moves)


def _clear_answers(odds: Odds[Cell], ordinary: Cell) -> list[Cell]:
    close = [cell for cell in odds.moves if odds.gap(cell) < _CLEAR_GAP]
    is_blurred = any(ExpectedScore().judge_gap(odds.gap(cell)).is_slip for cell in close)
    return [] if is_blurred or odds.gap(ordinary) < _LEAST_LOSS else close


def _most_matches(_goal: Goal[State, Cell], state: State) -> Sequence[Cell]:
    """Takes the cell whose row and column have most of the card's suit and rank."""
    card = state.deck[0]

    def matches(cell: Cell) -> int:
        cards = state.cards_in(ROWS[cell.row] + COLUMNS[cell.column])
        return sum((each.suit == card.suit) + 2 * (each.rank == card.rank) for each in cards)

    return (max(RULES.moves(state), key=matches),)


def _column_of_its_suit(_goal: Goal[State, Cell], state: State) -> Sequence[Cell]:
    """Takes the free column with most of the card's suit, and in it the row with most of its rank.

    The ordinary player differs in keeping to fixed columns, and in putting the rank first.
    """
    card = state.deck[0]

    def appeal(cell: Cell) -> tuple[int, int, int]:
        column, row = state.cards_in(COLUMNS[cell.column]), state.cards_in(ROWS[cell.row])
        suited = sum(each.suit == card.suit for each in column)
        return suited, sum(each.rank == card.rank for each in row), suited - len(column)

    return (max(RULES.moves(state), key=appeal),)


PUZZLING = Puzzling(
    (BestCell, ReachScore),
    find,
    {
        "last listed": last_listed,
        "most matches": _most_matches,
        "column of its suit": _column_of_its_suit,
    },
    {BestCell.kind: 0.5, ReachScore.kind: 0.5},
    least_moves=1,
    most_of_a_seed=2,
    work=1000,
)
