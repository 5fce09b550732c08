"""Compares two lines by what can be counted, and finds what only the better one has.

A card is said to be stuck or stranded only if a complete search from the other move shows it.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from parlour.core.cards import ACE, DECK, KING, Card, Cards
from parlour.games.patience.plays import (
    Play,
    blockers,
    competes,
    depth_under,
    fits,
    has_place,
    is_covered,
    is_like,
    is_on_foundation,
    is_out_of_reach,
    is_seen,
    lowest_cards,
    waiting_for,
)
from parlour.games.patience.prospects import Aim, Prospects, Route, prospects
from parlour.games.patience.state import State
from parlour.games.patience.stuck import reachable_places, within_reach
from parlour.games.patience.supposing import Supposition, supposition

_LONGEST_ROUTE = 8
"""Nobody would follow more plays than this after the end of a line."""
_MANY = 3
"""A lead of this many cards counts for more than a place for an unseen one."""
_NEARLY_DUE = 2
"""A card is nearly due on its foundation when it is within this many ranks of the top."""
_PILE_WORTH = 7
"""Opening one more pile counts for more than any difference in depth."""


class Contrast(NamedTuple):
    start: State
    move: Play | None
    """This is the other line's first move, or None for a draw."""
    then: State
    """That move leads here."""
    plays: list[Play]
    """The better line makes these plays."""
    kept: State
    spoilt: State
    """The better line ends in `kept`, and the other line here."""

    @property
    def is_looking(self) -> bool:
        """Says whether the advice is to see more of the stock first."""
        takes_nothing = len(self.kept.stock) == len(self.start.stock)
        return self.move is not None and takes_nothing and self.kept.unseen < self.start.unseen

    @property
    def is_shift(self) -> bool:
        """Says whether the other move changes which cards the next pass shows."""
        return self.move is not None and self.move.card in self.start.stock and self.start.draw > 1

    @property
    def can_wait(self) -> bool:
        """Says whether the other move can still be made once the better line turns up a card."""
        move, kept = self.move, self.kept
        if not self.freed_in(kept):
            return False
        if move is None:
            return (kept.stock, kept.turned) == (self.start.stock, self.start.turned)
        if move.card in (play.card for play in self.plays):
            return False
        if move.to_foundation:
            return kept.is_next_off(move.card) and move.card in (*kept.tops, *within_reach(kept))
        is_free = move.card in (*lowest_cards(kept), *within_reach(kept))
        return is_free and has_place(kept, move.card)

    @property
    def uncovers_a_play(self) -> bool:
        """Says whether the card on top of the waste can be played after the other move."""
        then, seen = self.then, (card for card in self.then.waste[-1:] if card in DECK)
        return any(has_place(then, card) or then.is_next_off(card) for card in seen)

    def freed_in(self, end: State) -> Cards:
        return tuple(card for card in blockers(self.start) if card not in blockers(end))


class Kind(Enum):
    FREED = auto()
    EMPTIED = auto()
    TAKEN = auto()
    SCORED = auto()
    REACHED = auto()
    """A card of the stock can be brought within reach."""
    HOUSED = auto()
    """An unseen card would have a place."""
    NEEDED = auto()
    """A card is not yet on its foundation, and one that has yet to move fits on it."""
    UNCOVERED = auto()
    """A card that its foundation will need has nothing on it."""
    MISSED = auto()
    """A card is played that the other move puts out of reach, though perhaps not for good."""
    WANTED = auto()
    """A card that will soon be of use is within reach."""
    DEEPER = auto()
    WIDER = auto()
    """Drawing reaches more cards, since the next pass does not repeat the rest of this one."""
    UNDECIDED = auto()
    """A card of the piles can wait until it is known whether its twin is in the stock."""
    TWINNED = auto()
    """Two seen cards want one place, and the choice between them can wait."""
    SUPPOSED = auto()
    """More can follow, if the card that turns up is one of some that can be named."""
    DEFERRED = auto()
    """A card that is not needed to turn up the next one can still be played after that."""
    BURIED = auto()
    """A card that a draw would put out of reach is still on the waste when the next turns up."""
    SPARED = auto()
    """A card is still in the stock, where taking it can shift the draws at a better time."""
    AHEAD = auto()
    """Fewer cards are left in the stock."""
    OPEN = auto()
    """A card of the piles is still free to build on."""


class Stake(NamedTuple):
    kind: Kind
    cards: Cards
    aim: Aim | None = None
    """The better way can meet this aim with seen cards, and the other move rules it out."""
    route: Route = ()
    """These plays follow the better line, and show the gain."""
    supposed: Supposition | None = None


def stakes(contrast: Contrast) -> Iterator[Stake]:
    """Yields the differences from the largest to the least. An even trade is not one."""
    start, move, then, _plays, kept, spoilt = contrast
    yield from _opened(contrast)
    counted, housed = list(_counted(contrast)), _housed(kept, spoilt)
    plain = [stake for lead, stake in counted if _is_plain(contrast, stake, lead)]
    yield from (
        stake for lead, stake in counted if lead >= _MANY and stake in plain and not start.unseen
    )
    yield from (
        stake for _lead, stake in counted if stake.kind is Kind.EMPTIED and len(stake.route) <= 1
    )
    if ousted := tuple(card for card in housed if _is_ousted(contrast, card)):
        # A move that turns up a card does all that its twin could do from a pile.
        is_useful = move is not None and contrast.is_looking and depth_under(start, move.card)
        yield Stake(Kind.UNDECIDED if is_useful else Kind.HOUSED, ousted)
    if contrast.is_looking:
        yield from (stake for stake in plain if stake.kind is Kind.EMPTIED)
        yield from _covered(contrast)
        yield from () if plain else _twinned(contrast)
        yield from _second_chance(contrast)
    yield from plain
    yield from _needed(contrast)
    yield from _covered(contrast)
    ours, theirs = contrast.freed_in(kept), contrast.freed_in(spoilt)
    deep, shallow = (
        next((c for c in a if c not in b), None) for a, b in ((ours, theirs), (theirs, ours))
    )
    if (
        deep is not None
        and shallow is not None
        and depth_under(start, deep) > depth_under(start, shallow)
    ):
        yield Stake(Kind.DEEPER, (deep, shallow))
    is_housing = len(housed) > len(_housed(spoilt, kept))
    if is_housing and prospects(then).rules_out(Aim(moved=theirs, housed=housed[:1])):
        yield Stake(Kind.HOUSED, housed)
    yield from _supposed(contrast)
    yield from _twinned(contrast)
    if move and contrast.is_shift and contrast.can_wait:
        yield Stake(Kind.DEFERRED, (move.card,))
    if not move and contrast.can_wait and any(is_out_of_reach(then, c) for c in start.waste[-1:]):
        yield Stake(Kind.BURIED, start.waste[-1:])
    yield from _missed(contrast)
    yield from (stake for _lead, stake in counted)
    if is_housing:
        yield Stake(Kind.HOUSED, housed)
    yield from _slight(contrast)


def _is_plain(contrast: Contrast, stake: Stake, lead: int) -> bool:
    """A lead convinces nobody if it is far off, has no use to show, or costs a card turned up."""
    ours = {*contrast.freed_in(contrast.kept), *(play.card for play in stake.route)}
    count = len(ours.intersection(blockers(contrast.start)))
    is_even = count >= len(contrast.freed_in(contrast.spoilt))
    return is_even and stake.kind is not Kind.REACHED and len(stake.route) <= _MANY * min(lead, 2)


def _is_ousted(contrast: Contrast, card: Card) -> bool:
    """The move takes the card's place, and no one move between the piles makes it another."""
    if contrast.move is None or not competes(contrast.move, card):
        return False
    route = prospects(contrast.then).route(Aim(housed=(card,)))
    return (
        route is None or len(route) > 1 or any(play.card in contrast.then.stock for play in route)
    )


def _twinned(contrast: Contrast) -> Iterator[Stake]:
    start, move, then, _plays, kept, _spoilt = contrast
    if move is None or move.to_foundation:
        return
    if contrast.can_wait or (contrast.is_looking and not is_out_of_reach(kept, move.card)):
        for card in (card for card in start.stock if card in DECK and card in kept.stock):
            if competes(move, card) and not has_place(then, card):
                yield Stake(Kind.TWINNED, (card,))


def _opened(contrast: Contrast) -> Iterator[Stake]:
    """Finds a pile that only the better way opens. The route opens the other line's pile too."""
    start, ours, theirs = contrast.start, prospects(contrast.kept), prospects(contrast.then)
    piles, rival = frozenset(blockers(start)), contrast.freed_in(contrast.spoilt)
    gained, lost = piles & ours.moved - theirs.moved, piles & theirs.moved - ours.moved

    def worth(cards: Iterable[Card]) -> int:
        return sum(_PILE_WORTH + depth_under(start, card) for card in cards)

    if not theirs.is_complete or (lost and worth(gained) <= worth(lost)):
        return
    done, options = contrast.freed_in(contrast.kept), []
    for card in (card for card in blockers(start) if card in ours.moved):
        for also in (rival, (), *((each,) for each in sorted(gained))):
            aim = Aim(moved=tuple(dict.fromkeys((card, *also, *done))))
            is_lost = card in gained or (card not in rival and theirs.rules_out(aim))
            route = ours.route(aim) if is_lost and worth(aim.moved) > worth(rival) else None
            if route is not None and len(route) <= _LONGEST_ROUTE:
                rank = card not in gained, not set(rival) <= set(aim.moved), len(route)
                if card in gained or also == rival != () or not rival:
                    options.append((rank, Stake(Kind.FREED, (card,), aim, route)))
                    break
    if options:
        yield min(options, key=lambda option: option[0])[1]


def _counted(contrast: Contrast) -> Iterator[tuple[int, Stake]]:
    """Finds where the better way is ahead, and by how many cards."""
    start, move = contrast.start, contrast.move
    ours, theirs = prospects(contrast.kept), prospects(contrast.then)
    if not theirs.is_complete:
        return
    alone = frozenset(lowest_cards(start)) - frozenset(blockers(start))
    stock = frozenset(start.stock)
    moved, rival = ours.moved - theirs.moved, contrast.freed_in(contrast.spoilt)
    # Two like cards serve alike, so playing one is a gain only if the other is played too.
    for kind, cards in (Kind.TAKEN, stock), (Kind.EMPTIED, alone):
        twin = (move.card,) if move and move.card in cards else ()
        twin = twin if move and any(competes(move, card) for card in moved & cards) else ()
        lead = theirs.fewest_waiting(cards) - ours.fewest_waiting(cards)
        if lead > 0 and (found := _shown(ours, moved & cards, "moved", rival, twin)):
            yield lead, Stake(kind, *found)
    lead = ours.most_scored - theirs.most_scored
    if lead > 0 and (found := _shown(ours, ours.scored - theirs.scored, "scored", rival)):
        yield lead, Stake(Kind.SCORED, *found)
    reached = stock & ours.reached - theirs.reached
    if len(reached) > len(stock & theirs.reached - ours.reached) and (
        found := _shown(ours, reached, "reached", rival)
    ):
        yield 1, Stake(Kind.REACHED, *found)


def _shown(
    found: Prospects, cards: Iterable[Card], part: str, rival: Cards, also: Cards = ()
) -> tuple[Cards, Aim, Route] | None:
    """Picks a few of the cards that one short route wins, for this part of an aim.

    If it can, the route also frees the `rival` cards, so that the other line has nothing more.
    """

    def shown_with(freed: Cards) -> tuple[Cards, Aim, Route] | None:
        shown: tuple[Cards, Aim, Route] | None = None
        for card in nearest:
            named = (*shown[0], card) if shown else (card,)
            aim = Aim(**{part: named + also})
            aim = aim._replace(moved=(*aim.moved, *freed))
            route = found.route(aim) if len(named) <= _MANY else None
            if route is not None and len(route) <= _LONGEST_ROUTE:
                shown = named, aim, route
        return shown

    nearest = sorted(cards, key=lambda c: (len(found.route(Aim(**{part: (c, *also)})) or ()), c))
    return (shown_with(rival) if rival else None) or shown_with(())


def _needed(contrast: Contrast) -> Iterator[Stake]:
    _start, move, _then, _plays, kept, spoilt = contrast
    if move is None or not move.to_foundation or is_on_foundation(kept, move.card):
        return
    stock = (card for card in DECK if card in kept.stock and card in spoilt.stock)
    unseen = (card for card in DECK if not is_seen(kept, card))
    for card in (*(card for card in blockers(kept) if card in blockers(spoilt)), *unseen, *stock):
        if competes(move, card) and not spoilt.is_next_off(card):
            yield Stake(Kind.NEEDED, (move.card, card))


def _second_chance(contrast: Contrast) -> Iterator[Stake]:
    """After a look through the stock, the card can still be played, or else its twin can."""
    move, kept = contrast.move, contrast.kept
    if move is None or not contrast.is_shift:
        return
    if not is_out_of_reach(kept, move.card):
        yield Stake(Kind.SPARED, (move.card,), route=(move,))
    for card in within_reach(kept):
        if move.parent is not None and fits(card, move.parent):
            yield Stake(Kind.SPARED, (move.card,), route=(move._replace(card=card),))
    is_repeated = contrast.spoilt.turned % kept.draw == 0 and not contrast.uncovers_a_play
    if is_repeated and len(reachable_places(kept)) > len(reachable_places(contrast.spoilt)):
        yield Stake(Kind.WIDER, (move.card,))
    route = prospects(kept).route(Aim(moved=(move.card,)))
    if route and len(route) <= _MANY:
        yield Stake(Kind.SPARED, (move.card,), route=route)


def _covered(contrast: Contrast) -> Iterator[Stake]:
    card, kept = contrast.move.parent if contrast.move else None, contrast.kept
    if card is None or card not in kept.tops or not is_covered(contrast.spoilt, card):
        return
    if card in prospects(contrast.spoilt).scored:
        return
    lower = (each for each in DECK if each.suit == card.suit and each.rank < card.rank)
    if _is_due(kept, card) or (card in blockers(kept) and all(is_seen(kept, c) for c in lower)):
        yield Stake(Kind.UNCOVERED, (card,))


def _supposed(contrast: Contrast) -> Iterator[Stake]:
    move, freed = contrast.move, contrast.freed_in(contrast.spoilt)

    def is_sure(card: Card) -> bool:
        is_swap = move is not None and is_like(move.card, card) and card in contrast.start.stock
        return is_swap or prospects(contrast.then).route(Aim(moved=(card, *freed))) is not None

    if found := supposition(contrast.kept, contrast.spoilt, is_sure):
        yield Stake(Kind.SUPPOSED, found.gains, route=found.route, supposed=found)


def _missed(contrast: Contrast) -> Iterator[Stake]:
    """Finds a card that the other move itself puts out of reach, and that could be played."""
    start, move, then, _plays, kept, spoilt = contrast
    for card in within_reach(start) if move else ():
        is_missed = is_out_of_reach(then, card) and _is_far_off(spoilt, card)
        route = prospects(kept).route(Aim(moved=(card,))) if is_missed else None
        if route is not None and len(route) <= _MANY:
            yield Stake(Kind.MISSED, (card,), route=route)


def _is_far_off(state: State, card: Card) -> bool:
    """Says whether a card is out of reach, and no few plays would bring it back."""
    if not is_out_of_reach(state, card):
        return False
    route = prospects(state).route(Aim(reached=(card,)))
    return route is None or len(route) > _MANY


def _slight(contrast: Contrast) -> Iterator[Stake]:
    """Yields plain differences between the two ends, of which nothing more can be proved."""
    _start, move, _then, plays, kept, spoilt = contrast
    missed = (card for card in within_reach(kept) if _is_far_off(spoilt, card))
    for card in (card for card in missed if waiting_for(kept, card) or _is_due(kept, card)):
        yield Stake(Kind.WANTED, (card,))
    if move is not None and contrast.is_shift and move.card in kept.stock:
        route = prospects(kept).route(Aim(moved=(move.card,))) or ()
        yield Stake(Kind.SPARED, (move.card,), route=route if len(route) == 1 else ())
    if len(kept.stock) < len(spoilt.stock):
        yield Stake(Kind.AHEAD, tuple(c for c in spoilt.stock if c not in kept.stock)[:_MANY])
    if move and move not in plays and move.parent in kept.tops and is_covered(spoilt, move.parent):
        yield Stake(Kind.OPEN, (move.parent,))


def _housed(kept: State, spoilt: State) -> Cards:
    """Returns the unseen cards that have a place in the piles at one end, and none at the other."""
    return tuple(
        card
        for card in DECK
        if card.rank > ACE
        and not is_seen(kept, card)
        and has_place(kept, card)
        and not has_place(spoilt, card)
        and (card.rank == KING or not spoilt.is_next_off(card))
    )


def _is_due(state: State, card: Card) -> bool:
    return card in DECK and 0 < card.rank - state.foundations[card.suit] <= _NEARLY_DUE
