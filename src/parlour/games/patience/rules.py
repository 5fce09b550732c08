"""The rules of Patience."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from parlour.core.card_rules import CardRules
from parlour.core.cards import DECK, Card, Cards, masked, write_cards
from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, tidy
from parlour.core.rules import YES_OR_NO, Event, Options, Outcome, Status, Step
from parlour.core.settings import Choice
from parlour.games.patience.position import write_position
from parlour.games.patience.state import (
    IDLE_PASS_LIMIT,
    PILES,
    TWIST,
    BearOff,
    Build,
    Move,
    Pile,
    State,
    Twist,
)

DRAW = Choice("draw", _("Cards in a draw"), "3", {"3": _("Three"), "1": _("One")})
WORRY_BACK = Choice("worry-back", _("Cards may come back from the foundations"), "no", YES_OR_NO)


class Patience(CardRules[State, Move]):
    options = (DRAW, WORRY_BACK)
    position_labels = ("PILE 7",)
    """The last label alone marks a whole position. `foreign` reads the other layouts."""

    def read_position(self, text: str) -> Cards | State:
        from parlour.games.patience.foreign_rows import read_table

        return read_table(tidy(text).splitlines())

    def write_position(self, state: State) -> str:
        return write_position(state)

    def position(self, state: State) -> State:
        return replace(state, draw=3, worry_back=False, at_last_sighting=None)

    def in_sight(self, state: State, before: State | None = None) -> Iterator[tuple[str, Card]]:
        for number, pile in enumerate(state.piles, 1):
            for card in pile.up:
                yield _("the card in pile {number}").format(number=number), card
        covered = state.waste[before.turned : -1] if before else ()
        for count, card in enumerate(covered):
            yield (_("the second card drawn") if count else _("the first card drawn")), card
        for card in state.waste[-1:]:
            yield _("the top card of the waste"), card

    def read_move(self, text: str) -> Move:
        written = tidy(text)
        if written in ("TWIST", "DRAW"):
            return TWIST
        if match := re.fullmatch(r"([^-]+)-([1-7F])", written):
            card = Card.read(match[1])
            return BearOff(card) if match[2] == "F" else Build(card, int(match[2]) - 1)
        raise NotationError(
            _("{text} is not a move: write twist, 5S-3 or 5S-F").format(text=quoted(text))
        )

    def start(self, deal: Cards | State, options: Options) -> State:
        draw, worry_back = int(options[DRAW.key]), options[WORRY_BACK.key] == "yes"
        if isinstance(deal, State):
            return replace(deal, draw=draw, worry_back=worry_back)
        cards = iter(deal)
        piles = tuple(Pile(tuple(islice(cards, depth)), (next(cards),)) for depth in range(PILES))
        stock = tuple(cards)
        return State(piles, stock, unseen=len(stock), draw=draw, worry_back=worry_back)

    def moves(self, state: State) -> list[Move]:
        if self.outcome(state).status is not Status.PLAYING:
            return []
        movable = [*state.waste[-1:], *(card for pile in state.piles for card in pile.up)]
        if state.worry_back:
            movable += state.foundation_tops
        return [
            *(BearOff(card) for card in state.tops if state.is_next_off(card)),
            *(
                Build(card, index)
                for card in movable
                for index, pile in enumerate(state.piles)
                if pile.accepts(card)
            ),
            TWIST,
        ]

    def play(self, state: State, move: Move) -> Step[State]:
        if self.outcome(state).status is not Status.PLAYING:
            raise IllegalMoveError(_("the game is over"))
        if state.at_last_sighting is None:
            state = replace(state, at_last_sighting=state)
        match move:
            case Twist():
                return _twist(state)
            case BearOff(card):
                return _bear_off(state, card)
            case Build(card, pile):
                return _build(state, card, pile)

    def outcome(self, state: State) -> Outcome:
        score = sum(state.foundations)
        if score == len(DECK):
            return Outcome(Status.WON, score)
        stuck = state.idle_passes >= IDLE_PASS_LIMIT
        return Outcome(Status.LOST if stuck else Status.PLAYING, score)

    def hide(self, state: State) -> State:
        seen = len(state.stock) - state.unseen
        return replace(
            state,
            piles=tuple(Pile(masked(pile.down), pile.up) for pile in state.piles),
            stock=state.stock[:seen] + masked(state.stock[seen:]),
            at_last_sighting=state.at_last_sighting and self.hide(state.at_last_sighting),
        )

    def picture(self, state: State) -> str:
        heading = _("Stock: {stock}   Waste: {waste}   Foundations: {off}").format(
            stock=len(state.hand),
            waste=write_cards(state.waste[-state.draw :]) or "--",
            off=write_cards(state.foundation_tops) or "--",
        )
        columns = [
            [f"{number:>2}", *["##"] * len(pile.down), *map(str, pile.up)]
            for number, pile in enumerate(state.piles, 1)
        ]
        rows = ("  ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="  "))
        return "\n".join((heading, "", *rows))


def _twist(state: State) -> Step[State]:
    if state.hand:
        turned = min(state.turned + state.draw, len(state.stock))
        unseen = min(state.unseen, len(state.stock) - turned)
        earlier = state.at_last_sighting if unseen == state.unseen else None
        return Step(
            replace(state, turned=turned, unseen=unseen, at_last_sighting=earlier), (Event.FLIPPED,)
        )
    idle_passes = 0 if state.moved_this_pass else state.idle_passes + 1
    turned_over = replace(state, turned=0, idle_passes=idle_passes, moved_this_pass=False)
    return Step(turned_over, (Event.DEALT,))


def _bear_off(state: State, card: Card) -> Step[State]:
    rest, run, events = _lift(state, card)
    if card in state.foundation_tops:
        raise IllegalMoveError(_("{card} is on its foundation already").format(card=card.label))
    if len(run) > 1:
        raise IllegalMoveError(_("{card} is covered").format(card=card.label))
    if not state.is_next_off(card):
        wanted = Card.of(state.foundations[card.suit] + 1, card.suit)
        raise IllegalMoveError(
            _("the foundation needs {wanted} before {card}").format(
                wanted=wanted.label, card=card.label
            )
        )
    return Step(_with_foundation(rest, card, card.rank), (Event.CLEARED, *events))


def _build(state: State, card: Card, index: int) -> Step[State]:
    rest, run, events = _lift(state, card)
    pile = state.piles[index]
    if card in pile.up:
        raise IllegalMoveError(_("{card} is in that pile already").format(card=card.label))
    if not pile.up and not pile.accepts(card):
        raise IllegalMoveError(_("only a king fills a space"))
    if not pile.accepts(card):
        raise IllegalMoveError(
            _("{card} cannot go on {top}: build down in alternating colours").format(
                card=card.label, top=pile.up[-1].label
            )
        )
    return Step(_with_pile(rest, index, Pile(pile.down, pile.up + run)), (Event.MOVED, *events))


def _lift(state: State, card: Card) -> tuple[State, Cards, tuple[Event, ...]]:
    """Returns the table without the card and what lies on it, those cards, and any turning up."""
    state = replace(state, idle_passes=0, moved_this_pass=True)
    if (index := state.pile_of(card)) is not None:
        down, up = state.piles[index]
        split = up.index(card)
        if split == 0 and down:
            state = replace(state, at_last_sighting=None)
            return _with_pile(state, index, Pile(down[:-1], down[-1:])), up, (Event.FLIPPED,)
        return _with_pile(state, index, Pile(down, up[:split])), up[split:], ()
    if card in state.waste[-1:]:
        stock = state.waste[:-1] + state.hand
        return replace(state, stock=stock, turned=state.turned - 1), (card,), ()
    if card not in state.foundation_tops:
        raise IllegalMoveError(_("{card} is not free to move").format(card=card.label))
    if not state.worry_back:
        raise IllegalMoveError(_("a card on a foundation stays there"))
    return _with_foundation(state, card, card.rank - 1), (card,), ()


def _with_pile(state: State, index: int, pile: Pile) -> State:
    return replace(state, piles=(*state.piles[:index], pile, *state.piles[index + 1 :]))


def _with_foundation(state: State, card: Card, height: int) -> State:
    foundations = list(state.foundations)
    foundations[card.suit] = height
    return replace(state, foundations=tuple(foundations))


RULES = Patience()
