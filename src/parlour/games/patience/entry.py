"""A move being typed: the card, then the card that it goes on."""

from parlour.core.cards import (
    ACE,
    KING,
    RANK_LETTERS,
    SUIT_LETTERS,
    TEN,
    Card,
    Suit,
    rank_index,
)
from parlour.core.i18n import _
from parlour.core.table import Reply
from parlour.games.patience.state import BearOff, Build, Move, State

_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)} | {"1": TEN, "0": TEN}
_SUITS = dict(zip(SUIT_LETTERS, Suit, strict=True))


class Entry:
    def __init__(self) -> None:
        self.card: Card | None = None
        self._rank: int | None = None

    def __str__(self) -> str:
        rank = rank_index(self._rank) if self._rank else ""
        if self.card is None:
            return rank and f"{rank}…"
        return _("{card} on {rank}…").format(card=self.card.label, rank=rank)

    def clear(self) -> bool:
        begun = bool(str(self))
        self.card = self._rank = None
        return begun

    def press(self, state: State, key: str) -> Reply[Move] | None:
        """A later rank replaces an earlier one, which also makes `10` a ten."""
        if key in _RANKS:
            self._rank = _RANKS[key]
            return Reply()
        if key not in _SUITS:
            return None
        if self._rank is None:
            return Reply(refusal=_("type the rank, then the suit"))
        first, named = self.card, Card.of(self._rank, _SUITS[key])
        self.clear()
        if first is not None:
            return _onto(state, first, named)
        if reply := _places_itself(state, named):
            return reply
        self.card = named
        return Reply()


def _places_itself(state: State, card: Card) -> Reply[Move] | None:
    borne_off = card in state.foundation_tops
    if card.rank == ACE and not (borne_off and state.worry_back):
        return Reply(BearOff(card))
    if card.rank != KING:
        return None
    if card in state.tops and state.is_next_off(card):
        return Reply(BearOff(card))
    spaces = [index for index, pile in enumerate(state.piles) if not pile.up]
    if not spaces:
        return Reply(refusal=_("there is no space for {card}").format(card=card.label))
    return Reply(Build(card, spaces[0]))


def _onto(state: State, card: Card, target: Card) -> Reply[Move]:
    if target in state.foundation_tops and target.suit == card.suit:
        return Reply(BearOff(card))
    if (pile := state.pile_of(target)) is not None and target in state.tops:
        return Reply(Build(card, pile))
    return Reply(
        refusal=_("{card} cannot go on {target}").format(card=card.label, target=target.label)
    )
