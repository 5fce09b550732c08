"""The goals of Patience's puzzles. The whole stock has been seen, and draws do not count."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from parlour.core.cards import KING, UNSEEN, Card
from parlour.core.i18n import _
from parlour.core.plans import Explanation
from parlour.games.patience.hindrance import explain_for
from parlour.games.patience.keys import card_key
from parlour.games.patience.plays import is_covered, is_on_foundation
from parlour.games.patience.rules import RULES
from parlour.games.patience.sight import face_down_count
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State
from parlour.games.patience.stuck import twists_to, within_reach
from parlour.goals.goal import NEVER, Advance, BestMove, Goal, in_moves


def _is_king_between_spaces(state: State, move: Move) -> bool:
    if not isinstance(move, Build) or move.card.rank != KING:
        return False
    return any(pile.up[:1] == (move.card,) and not pile.down for pile in state.piles)


@lru_cache(maxsize=2**11)
def _card_plays(state: State) -> list[tuple[tuple[Move, ...], State]]:
    """Lists each way to play a card, with its draws. A position's goals share these."""
    moves = RULES.moves(state)
    plays: list[tuple[tuple[Move, ...], State]] = [
        ((move,), RULES.play(state, move).state)
        for move in moves
        if move != TWIST and not _is_king_between_spaces(state, move)
    ]
    ranks = {pile.up[-1].rank - 1 if pile.up else KING for pile in state.piles}
    for card in within_reach(state) if moves else ():
        if card.rank not in ranks and not state.is_next_off(card):
            continue
        turned = state.stock.index(card) + 1
        if turned == state.turned or (state.on_last_pass and turned < state.turned):
            continue
        places: list[Move] = [BearOff(card)] if state.is_next_off(card) else []
        places += (Build(card, n) for n, pile in enumerate(state.piles) if pile.accepts(card))
        for move in places:
            after = RULES.play(replace(state, turned=turned), move).state
            plays.append(((*[TWIST] * twists_to(state, card), move), after))
    return plays


class _DrawsAreFree(Goal[State, Move]):
    def is_free(self, state: State, move: Move) -> bool:
        return move == TWIST or self.is_pointless(state, move)

    def notes(self) -> tuple[str, ...]:
        """The puzzle's draw may differ from the one that the player is used to."""
        if not self.start.stock:
            return ()
        if self.start.draw == 1:
            return (_("Here a draw turns one card. It does not count as a move."),)
        return (
            _(
                "Here a draw turns three cards. It does not count as a move, "
                "but a card that you pass may not come again."
            ),
        )

    def is_pointless(self, state: State, move: Move) -> bool:
        return _is_king_between_spaces(state, move)

    def advances(self, state: State) -> Iterator[Advance[State, Move]]:
        for moves, after in _card_plays(state):
            yield Advance(moves, after, self.is_reached(state, moves[-1], after))

    def key(self, state: State) -> Hashable:
        # Any card can still be reached from a waste that the draws of a new pass would make.
        is_in_step = state.turned % state.draw == 0 or not state.hand
        turned = state.turned if state.on_last_pass or not is_in_step else 0
        return frozenset(state.piles), state.stock, turned, state.on_last_pass


class _InPar(_DrawsAreFree):
    margin = 2
    has_plain_finish = True

    def explain(
        self, state: State, better: Sequence[Move], other: Sequence[Move]
    ) -> Explanation[Move]:
        return explain_for(self, state, better, other)


class TurnUp(_InPar):
    kind = "turn-up"

    def words(self, par: int | None) -> str:
        return _("Turn up a face-down card in {moves}").format(moves=in_moves(par))

    def shortfall(self, par: int | None) -> str:
        return _("leaves no way to turn up a card in {moves}").format(moves=in_moves(par))

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return face_down_count(after) < face_down_count(before)


class ToFoundation(_InPar):
    """The one term is the card."""

    kind = "foundation"

    @cached_property
    def card(self) -> Card:
        [name] = self.terms
        return Card.read(name)

    def words(self, par: int | None) -> str:
        words = _("Get {card} to its foundation in {moves}")
        return words.format(card=self.card.label, moves=in_moves(par))

    def shortfall(self, par: int | None) -> str:
        words = _("leaves no way to get {card} to its foundation in {moves}")
        return words.format(card=self.card.label, moves=in_moves(par))

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return is_on_foundation(after, self.card)

    def lit(self, state: State) -> tuple[str, ...]:
        return (card_key(state, self.card),)

    def fewest(self, state: State) -> int:
        suit = self.card.suit
        due = [Card.of(n, suit) for n in range(state.foundations[suit] + 1, self.card.rank + 1)]
        is_blanked = any(UNSEEN in pile.down + pile.up for pile in state.piles)
        if is_blanked and any(c not in state.stock and state.pile_of(c) is None for c in due):
            return NEVER
        # The card that covers one is of another suit, so moving it is one more move.
        return len(due) + sum(is_covered(state, card) for card in due[:1])


class Ending(_InPar):
    """No card is face down, so the game is as good as won once the stock is empty."""

    kind = "ending"

    def words(self, par: int | None) -> str:
        words = _("Win this ending: play every card of the stock in {moves}")
        return words.format(moves=in_moves(par))

    def shortfall(self, par: int | None) -> str:
        return _("leaves no way to empty the stock in {moves}").format(moves=in_moves(par))

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return not after.stock

    def fewest(self, state: State) -> int:
        return len(state.stock)


class BestCard(_DrawsAreFree, BestMove[State, Move]):
    """A draw is never the answer. It is accepted as a term if it spoils nothing."""

    def words(self, par: int | None) -> str:
        return _("Find the best card to play next")

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        is_in_time = TWIST in self.accepted or before.turned == self.start.turned
        return move in self.accepted and is_in_time

    def key(self, state: State) -> Hashable:
        return state
