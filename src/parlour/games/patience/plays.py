"""A line as the cards that it plays, so that it can be tried again from another position.

Draws are left out, and so is moving a run between two like cards, since both can be put back.
"""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import ACE, KING, UNSEEN, Card, Cards
from parlour.core.rules import after
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State, Twist
from parlour.games.patience.stuck import twists_to, within_reach


class Play(NamedTuple):
    card: Card
    to_foundation: bool
    parent: Card | None = None
    """The card goes on this one. It is None for a space or a foundation."""


def play_of(state: State, move: Build | BearOff) -> Play:
    if isinstance(move, BearOff):
        return Play(move.card, to_foundation=True)
    up = state.piles[move.pile].up
    return Play(move.card, to_foundation=False, parent=up[-1] if up else None)


def plays_of(state: State, line: Sequence[Move]) -> list[Play]:
    plays = []
    for move in line:
        if not isinstance(move, Twist) and not is_shift(state, move):
            plays.append(play_of(state, move))
        state = RULES.play(state, move).state
    return plays


def is_shift(state: State, move: Move) -> bool:
    return isinstance(move, Build) and card_under(state, move.card) is not None


def card_under(state: State, card: Card) -> Card | None:
    """Returns the face-up card of a pile that this one lies on."""
    up = next((pile.up for pile in state.piles if card in pile.up[1:]), None)
    return up[up.index(card) - 1] if up else None


def card_on(state: State, card: Card) -> Card | None:
    up = next((pile.up for pile in state.piles if card in pile.up[:-1]), None)
    return up[up.index(card) + 1] if up else None


def depth_under(state: State, card: Card) -> int:
    """Counts the face-down cards of the pile, if this card lies directly on them."""
    return next((len(pile.down) for pile in state.piles if pile.up[:1] == (card,)), 0)


def blockers(state: State) -> Cards:
    """Returns the cards that lie on face-down ones, from the deepest pile to the shallowest."""
    piles = sorted(state.piles, key=lambda pile: -len(pile.down))
    return tuple(pile.up[0] for pile in piles if pile.down and pile.up[0] != UNSEEN)


def lowest_cards(state: State) -> Cards:
    """Returns the cards whose moving would turn up a card, and then those that make a space."""
    alone = (pile.up[0] for pile in state.piles if pile.up and not pile.down)
    return (*blockers(state), *(card for card in alone if card != UNSEEN and card.rank != KING))


def is_like(card: Card, other: Card) -> bool:
    return (card.rank, card.is_red) == (other.rank, other.is_red)


def fits(card: Card, parent: Card) -> bool:
    return parent.rank == card.rank + 1 and parent.is_red != card.is_red


def competes(move: Play, card: Card) -> bool:
    """Says whether the move takes away a place where the card could go."""
    if move.to_foundation:
        return fits(card, move.card) and card.rank > ACE
    are_kings = card.rank == move.card.rank == KING
    return card != move.card and (are_kings or is_like(card, move.card))


def is_seen(state: State, card: Card) -> bool:
    return card in state.stock or is_on_foundation(state, card) or state.pile_of(card) is not None


def has_place(state: State, card: Card) -> bool:
    return any(pile.accepts(card) for pile in state.piles)


def waiting_for(state: State, parent: Card) -> Cards:
    return tuple(card for card in blockers(state) if fits(card, parent))


def is_on_foundation(state: State, card: Card) -> bool:
    return card.rank <= state.foundations[card.suit]


def is_out_of_reach(state: State, card: Card) -> bool:
    return card in state.stock and card not in within_reach(state)


def is_covered(state: State, card: Card) -> bool:
    return state.pile_of(card) is not None and card not in state.tops


def line_for(state: State, plays: Sequence[Play]) -> tuple[Move, ...]:
    """Puts back the draws, and the moves between like cards, that the plays need."""
    line: list[Move] = []
    for number, (card, to_foundation, _parent) in enumerate(plays):
        wanted = [play.card for play in plays[number:] if play.to_foundation]
        moves: list[Move] = [TWIST] * twists_to(state, card) if card in state.stock else []
        if not to_foundation:
            moves.append(_build(state, card, wanted))
        elif (cover := card_on(state, card)) is not None:
            moves += _build(state, cover, wanted), BearOff(card)
        else:
            moves.append(BearOff(card))
        line += moves
        state = after(RULES, state, moves)
    return tuple(line)


def _build(state: State, card: Card, wanted: Sequence[Card]) -> Build:
    """Of two places, this leaves free the card that is wanted for its foundation."""
    places = (index for index, pile in enumerate(state.piles) if pile.accepts(card))
    return Build(card, min(places, key=lambda n: any(c in wanted for c in state.piles[n].up[-1:])))
