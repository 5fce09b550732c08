"""Where two lines each turn up a card, this tries every card that it might be.

Such lines often look alike, and differ only in what can follow once the new card is known.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from parlour.core.cards import DECK, UNSEEN, Card, Cards
from parlour.games.patience.plays import Play, blockers, is_seen, line_for, plays_of
from parlour.games.patience.prospects import Aim, Prospects, Route
from parlour.games.patience.state import Pile, State

_LONGEST_ROUTE, _LONGEST_PAYOFF = 4, 7
"""An example makes its first gain within the first number of plays, and ends by the second."""
_MOST_GAINS = 3


class Supposition(NamedTuple):
    cards: Cards
    """Each of these, as the new card, lets only the better line make the gain."""
    among: int
    """The new card is one of this many."""
    gains: Cards
    """These cards leave the hidden cards that they lie on, or else the stock."""
    route: Route
    """These plays make the gain, if the new card is the first of `cards`."""
    blocked: Play
    """This is the first play of the route whose card the other line can never move."""

    @property
    def new_card(self) -> Card | None:
        """Returns the card to suppose, or None if the route does not use it."""
        is_used = any(self.cards[0] in (play.card, play.parent) for play in self.route)
        return self.cards[0] if is_used else None


class _Trial(NamedTuple):
    card: Card
    start: State
    ours: Prospects
    theirs: Prospects


def supposition(kept: State, spoilt: State, is_sure: Callable[[Card], bool]) -> Supposition | None:
    """Finds a gain that the better line's end makes for more new cards than the other's does.

    A gain that `is_sure` after the other move, by some other line, is no difference.
    """
    if len(piles := _waiting_piles(kept)) != 1 or piles != _waiting_piles(spoilt):
        return None
    trials = []
    for card in (card for card in DECK if not is_seen(kept, card)):
        start = with_new_card(kept, card)
        trial = _Trial(card, start, Prospects(start), Prospects(with_new_card(spoilt, card)))
        if not (trial.ours.is_complete and trial.theirs.is_complete):
            return None
        trials.append(trial)
    covers = {*blockers(kept)} & {*blockers(spoilt)}
    for aims in covers, {*kept.stock, *spoilt.stock} - {UNSEEN}:
        leads = [
            each.theirs.fewest_waiting(aims) - each.ours.fewest_waiting(aims) for each in trials
        ]
        if sum(leads) < 0:
            return None
        ahead = [trial for trial, lead in zip(trials, leads, strict=True) if lead > 0]
        gains = (card for card in sorted(aims) if not is_sure(card))
        found = [
            each
            for card in gains
            for each in _gains(ahead, card, len(trials))
            if each.new_card is not None or len(each.gains) > 1 or card in covers
        ]
        if sum(leads) > 0 and found:
            return min(
                found, key=lambda each: (-len(each.cards), each.new_card is None, len(each.route))
            )
    return None


def _gains(trials: list[_Trial], gain: Card, among: int) -> Iterator[Supposition]:
    won = [each for each in trials if gain in each.ours.moved - each.theirs.moved]
    for trial in won:
        plays = trial.ours.route(Aim(moved=(gain,)))
        if plays and len(plays) <= _LONGEST_ROUTE:
            gains, plays = _with_payoff(trial, (gain,), plays)
            route = tuple(plays_of(trial.start, line_for(trial.start, plays)))
            cards = (trial.card, *(each.card for each in won if each is not trial))
            blocked = next(play for play in route if _is_blocked(trial.theirs, play, gain))
            yield Supposition(cards, among, gains, route, blocked)


def _with_payoff(trial: _Trial, gains: Cards, plays: Route) -> tuple[Cards, Route]:
    """One card out of the stock proves little, so this goes on to others that follow from it."""
    for card in trial.start.stock if gains[0] in trial.start.stock else ():
        if card in trial.ours.moved - trial.theirs.moved and card not in gains:
            longer = trial.ours.route(Aim(moved=(*gains, card)))
            if longer and len(longer) <= _LONGEST_PAYOFF and len(gains) < _MOST_GAINS:
                gains, plays = (*gains, card), longer
    return gains, plays


def _is_blocked(theirs: Prospects, play: Play, gain: Card) -> bool:
    return play.card == gain or play.card not in theirs.moved


def _waiting_piles(state: State) -> list[int]:
    return [index for index, pile in enumerate(state.piles) if pile.up == (UNSEEN,)]


def with_new_card(state: State, card: Card) -> State:
    piles = (Pile(pile.down, (card,)) if pile.up == (UNSEEN,) else pile for pile in state.piles)
    return replace(state, piles=tuple(piles))
