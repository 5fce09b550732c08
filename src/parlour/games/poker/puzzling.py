"""Finds Poker Solitaire's puzzles in the games of the ordinary player."""

from collections.abc import Iterator
from itertools import pairwise

from parlour.core.notation import Cell
from parlour.core.rules import settle_options
from parlour.games.poker.endings import best_ending
from parlour.games.poker.goals import BestCell, ReachScore
from parlour.games.poker.ordinary import ordinary_move
from parlour.games.poker.rules import RULES, State
from parlour.games.poker.rules_of_thumb import RULES_OF_THUMB
from parlour.games.poker.valuation import ExpectedScore
from parlour.goals.finding import Appraise, Lead, Puzzling, last_listed, positions
from parlour.search.odds import Odds

_CARDS_LEFT_FOR_A_CELL = range(7, 21)
_CARDS_LEFT_FOR_A_SCORE = range(4, 6)
_CLEAR_GAP = 2.5
"""Every cell that is not accepted is this many points behind, so that no near miss is refused."""


def find(seed: int, appraise: Appraise[State, Cell]) -> Iterator[Lead[State, Cell]]:
    opening = RULES.start(RULES.deal(seed), settle_options(RULES))
    turns = list(pairwise(positions(RULES, opening, ordinary_move)))
    for (moves, state), (_played, then) in turns:
        if len(state.deck) in _CARDS_LEFT_FOR_A_SCORE:
            score = best_ending(state)[0]
            if score - best_ending(then)[0] >= _CLEAR_GAP:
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
    valuation = ExpectedScore()
    is_blurred = any(
        valuation.judge_gap(odds.gap(cell)).is_slip or valuation.judge(odds, cell, None).is_slip
        for cell in close
    )
    return [] if is_blurred or ordinary in close else close


PUZZLING = Puzzling(
    (BestCell, ReachScore),
    find,
    {"last listed": last_listed, **RULES_OF_THUMB},
    # Few best cells defeat every rule of thumb, so they are slow to find.
    {BestCell.kind: 0.25, ReachScore.kind: 0.75},
    least_moves=1,
    most_of_a_seed=2,
    work=1000,
)
