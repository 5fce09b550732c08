"""The goals of the addition games' puzzles. Each shows the piles, and the next cards."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from parlour.core.cards import DECK, UNSEEN, Card, Cards, masked
from parlour.core.i18n import _
from parlour.core.plans import Explanation
from parlour.games.pleasures.layout import Piles, Shape
from parlour.games.pleasures.plans import explaining, hindrance, stranding
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.sight import after, can_be_grouped, cards_over
from parlour.games.pleasures.state import Discard, Move, Shift, State
from parlour.games.pleasures.wording import counted
from parlour.goals import goal
from parlour.goals.goal import NEVER, Advance, Extra, Goal, in_moves


class _AdditionGoal(Goal[State, Move]):
    """The first term is the number of cards of the stock that are shown."""

    rules: Addition
    has_plain_finish = True
    shows_face_down = True

    def known(self, state: State) -> State:
        count = self._still_shown(state)
        return replace(state, deck=state.deck[:count] + masked(state.deck[count:]))

    def extra(self, state: State) -> Extra | None:
        cards = state.deck[: self._still_shown(state)]
        return Extra(_("Next from the stock, in order:"), cards) if cards else None

    def notes(self) -> tuple[str, ...]:
        variant, start, notes = self.rules.variant, self.start, []
        shapes = {spot.shape for spot in variant.spots}
        if self.has_par and variant.deals:
            notes.append(_("A deal counts as a move, and so does filling a space."))
        if start.deck and Shape.COLUMN in shapes:
            notes.append(_("The stock fills the columns from the left."))
        if Shape.STACK in shapes:
            notes.append(_("A puzzle shows the cards that lie face down in a game."))
        elif self._still_shown(start):
            notes.append(_("Only a puzzle shows the next cards."))
        return tuple(notes)

    def advances(self, state: State) -> Iterator[Advance[State, Move]]:
        for move, later in _moves_in_sight(self.rules, state.piles, state.deck):
            reached = State(later.piles, later.deck, state.discarded + later.discarded)
            yield Advance((move,), reached, self.is_reached(state, move, reached))

    def key(self, state: State) -> Hashable:
        return state.piles, len(state.deck)

    def explain(
        self, state: State, better: Sequence[Move], other: Sequence[Move]
    ) -> Explanation[Move]:
        return hindrance.explain(self.rules, state, better, other)

    @property
    def can_dawdle(self) -> bool:
        return self.rules.variant.spaces and not self.has_par

    def _still_shown(self, state: State) -> int:
        return max(int(self.terms[0]) - (len(self.start.deck) - len(state.deck)), 0)


@lru_cache(maxsize=2**12)
def _moves_in_sight(rules: Addition, piles: Piles, deck: Cards) -> list[tuple[Move, State]]:
    """The goals of one position share these, whatever the order of the earlier discards."""
    state = State(piles, deck)
    moves = (move for move in rules.moves(state) if not _uses_blank(move))
    return [(move, after(rules.variant, state, move)) for move in moves]


def _uses_blank(move: Move) -> bool:
    if isinstance(move, Discard):
        return UNSEEN in move.cards
    return isinstance(move, Shift) and move.card == UNSEEN


class Clear(_AdditionGoal):
    """The second term is the number of cards to clear."""

    kind = "clear"
    has_par = False

    @cached_property
    def count(self) -> int:
        return int(self.terms[1])

    def words(self, par: int | None) -> str:
        return _("Clear {cards} without getting stuck").format(cards=counted(self.count))

    def shortfall(self, par: int | None) -> str:
        return _("leaves no way to clear {cards}").format(cards=counted(self.count))

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return len(after.discarded) - len(self.start.discarded) >= self.count

    def progress(self, state: State) -> str:
        cleared = len(state.discarded) - len(self.start.discarded)
        return _("Cleared: {cleared} of {count}").format(cleared=cleared, count=self.count)


class ClearInPar(Clear):
    """This is a puzzle only where a group can have any number of cards."""

    kind = "clear-in-par"
    has_par = True

    def words(self, par: int | None) -> str:
        words = _("Clear {cards} in {moves}")
        return words.format(cards=counted(self.count), moves=in_moves(par))

    def shortfall(self, par: int | None) -> str:
        words = _("leaves no way to clear {cards} in {moves}")
        return words.format(cards=counted(self.count), moves=in_moves(par))


class Free(_AdditionGoal):
    """The second term is the card to discard."""

    kind = "free"
    margin = 1

    @cached_property
    def card(self) -> Card:
        return Card.read(self.terms[1])

    def words(self, par: int | None) -> str:
        return _("Discard {card} within {moves}").format(card=self.card.label, moves=in_moves(par))

    def shortfall(self, par: int | None) -> str:
        words = _("leaves no way to discard {card} within {moves}")
        return words.format(card=self.card.label, moves=in_moves(par))

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return isinstance(move, Discard) and self.card in move.cards

    def lit(self, state: State) -> tuple[str, ...]:
        return (str(self.card),)

    def fewest(self, state: State) -> int:
        # Where cards must touch, none is covered.
        return 1 if self.rules.variant.touching else 1 + cards_over(state, self.card)


class Win(_AdditionGoal, goal.Win[State, Move]):
    """With no term, the whole stock is shown."""

    def is_reached(self, before: State, move: Move, after: State) -> bool:
        return len(after.discarded) == len(DECK)

    def fewest(self, state: State) -> int:
        return 1 if can_be_grouped(self.rules.variant, state) else NEVER

    def explain(
        self, state: State, better: Sequence[Move], other: Sequence[Move]
    ) -> Explanation[Move]:
        """The coach's own reason comes first, where it proves that the other line loses."""
        if other:
            # The other proofs look for each card in the piles.
            proofs = (stranding.no_sums,) if state.deck else explaining.PROOFS
            found = explaining.explain(self.rules, state, better, other, proofs)
            if found.reason:
                return found
        return super().explain(state, better, other)

    def _still_shown(self, state: State) -> int:
        return len(state.deck)


class BestMove(goal.BestMove[State, Move]):
    rules: Addition

    def is_free(self, state: State, move: Move) -> bool:
        return self.is_pointless(state, move)

    def is_pointless(self, state: State, move: Move) -> bool:
        """Moving a lone card to another space changes nothing, unless cards must touch."""
        is_lone = isinstance(move, Shift) and (move.card,) in state.piles
        return is_lone and not self.rules.variant.touching
