"""Finds Patience's puzzles, in games where the ordinary player first looks through the stock."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

from parlour.core.cards import Card, Cards
from parlour.core.i18n import _
from parlour.core.rules import View, settle_options
from parlour.core.shuffle import LAST_DEAL, Shuffler
from parlour.games.patience.goals import BestCard, Ending, ToFoundation, TurnUp
from parlour.games.patience.ordinary import ordinary_move
from parlour.games.patience.plays import blockers, has_place
from parlour.games.patience.rules import DRAW, RULES
from parlour.games.patience.sight import face_down_count
from parlour.games.patience.state import TWIST, BearOff, Move, State
from parlour.goals.finding import Appraise, Lead, Puzzling, last_listed, positions, survey
from parlour.goals.goal import NEVER, Advance, Goal

_PARS = range(2, 8)
_SURVEY_WORK = 120
_ENDING_PARS = range(3, 11)
_DEALS_FOR_ENDINGS = 6
"""Only one game in 400 gives an ending, so each seed tries several deals."""


def draws_to_see_stock(state: State) -> tuple[Move, ...]:
    return (TWIST,) * -(-len(state.hand) // state.draw) if state.unseen else ()


def _looks_first(view: View[State, Move]) -> Move | None:
    return TWIST if view.position.unseen else ordinary_move(view)


def _feats(start: State, advance: Advance[State, Move]) -> Iterator[Card | None]:
    """A feat is a card of the piles that reaches its foundation, or None for turning one up."""
    move = advance.moves[-1]
    if advance.is_goal:
        yield None
    elif isinstance(move, BearOff) and move.card not in start.stock:
        yield move.card


def _survey(state: State) -> dict[Card | None, int]:
    return survey(TurnUp(RULES, state), state, partial(_feats, state), _PARS[-1], _SURVEY_WORK)


def find(seed: int, _appraise: Appraise[State, Move]) -> Iterator[Lead[State, Move]]:
    """A lead begins where the ordinary player is about to play a card that puts a feat off."""
    options = {DRAW.key: "1" if seed % 2 else "3"}
    opening = RULES.start(RULES.deal(seed), settle_options(RULES, options))
    surveyed = cache(_survey)
    shuffler = Shuffler(seed, stream=1)
    for _deal in range(_DEALS_FOR_ENDINGS):
        yield from _endings(RULES.deal(1 + shuffler.below(LAST_DEAL)))
    for (moves, state), (played, then) in pairwise(positions(RULES, opening, _looks_first)):
        # Where a card can be turned up at once, that is usually right, and there is no puzzle.
        if played[-1] == TWIST or state.idle_passes or _can_turn_up(state):
            continue
        for card, par in sorted(surveyed(state).items(), key=_best_first):
            if par in _PARS and surveyed(then).get(card, NEVER) > par + 1:
                terms = () if card is None else (str(card),)
                goal = (ToFoundation if terms else TurnUp)(RULES, state, terms)
                yield Lead(goal, moves, options, pars=range(par, par + 1))


def _endings(deal: Cards) -> Iterator[Lead[State, Move]]:
    """The ordinary player may turn up every card, and yet be left with cards out of reach."""
    options = settle_options(RULES, {DRAW.key: "3"})
    game = list(positions(RULES, RULES.start(deal, options), _looks_first))
    is_stuck = len(game[-1][1].stock) > 1
    for (moves, state), (played, _then) in reversed(list(pairwise(game))) if is_stuck else ():
        is_open = not (face_down_count(state) or state.idle_passes)
        if is_open and played[-1] != TWIST and len(state.stock) < _ENDING_PARS[-1]:
            yield Lead(Ending(RULES, state), moves, options, deal, _ENDING_PARS)


def _can_turn_up(state: State) -> bool:
    return any(has_place(state, card) or state.is_next_off(card) for card in blockers(state))


def _best_first(feat: tuple[Card | None, int]) -> tuple[bool, int]:
    card, par = feat
    return card is not None, -par


def _stock_first(goal: Goal[State, Move], state: State) -> Sequence[Move]:
    advances = (each.moves for each in goal.advances(state) if each.state.stock != state.stock)
    return next(advances, ()) or last_listed(goal, state)


PUZZLING = Puzzling(
    (TurnUp, ToFoundation, Ending, BestCard),
    find,
    {"last listed": last_listed, "stock first": _stock_first},
    most_of_a_seed=3,
    work=1500,
    preamble=draws_to_see_stock,
    preamble_note=_("The stock has been drawn for you, since it was best to see it first."),
)
