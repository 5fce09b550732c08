"""The lazy players of Poker Solitaire's puzzles. None counts the unseen cards or weighs a chance.

Each rule rates a cell from the card and the cards in the cell's row and column.
"""

from collections.abc import Callable, Sequence

from parlour.core.cards import Card, Cards
from parlour.core.notation import Cell
from parlour.games.poker.hands import best_hand
from parlour.games.poker.rules import COLUMNS, ROWS, RULES, State
from parlour.goals.finding import Habit
from parlour.goals.goal import Goal


def _is_suited(cards: Cards) -> bool:
    return len({card.suit for card in cards}) == 1


def _tidy_length(cards: Cards) -> int:
    """A line is tidy while it has one suit or two ranks. Any other line counts for nothing."""
    return len(cards) * (_is_suited(cards) or len({card.rank for card in cards}) <= 2)


def _most_matches(card: Card, lines: Sequence[Cards]) -> tuple[int, ...]:
    cards = (each for line in lines for each in line)
    return (sum((each.suit == card.suit) + 2 * (each.rank == card.rank) for each in cards),)


def _spoil_least(card: Card, lines: Sequence[Cards]) -> tuple[int, ...]:
    spoilt = sum(_tidy_length(line) for line in lines if not _tidy_length((*line, card)))
    return -spoilt, *_most_matches(card, lines)


def _longest_tidy_line(card: Card, lines: Sequence[Cards]) -> tuple[int, ...]:
    return (sum(_tidy_length((*line, card)) ** 3 - _tidy_length(line) ** 3 for line in lines),)


def _follow_suit(card: Card, lines: Sequence[Cards]) -> tuple[int, ...]:
    """Joins the longest line of the card's suit, and keeps out of the way of other ranks' pairs."""
    strangers = (line for line in lines if all(each.rank != card.rank for each in line))
    longest = max(len(line) * _is_suited((*line, card)) for line in lines)
    return longest, -sum(best_hand(line).points for line in strangers)


def _habit(rule: Callable[[Card, Sequence[Cards]], tuple[int, ...]]) -> Habit[State, Cell]:
    def choose(_goal: Goal[State, Cell], state: State) -> Sequence[Cell]:
        def appeal(cell: Cell) -> tuple[int, ...]:
            lines = state.cards_in(ROWS[cell.row]), state.cards_in(COLUMNS[cell.column])
            return rule(state.deck[0], lines)

        return (max(RULES.moves(state), key=appeal),)

    return choose


RULES_OF_THUMB = {
    "most matches": _habit(_most_matches),
    "spoil least": _habit(_spoil_least),
    "longest tidy line": _habit(_longest_tidy_line),
    "follow suit": _habit(_follow_suit),
}
