"""Differences in what two courses spend, and in what they uncover."""

from parlour.core.cards import Card
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.layout import Shape, top_up
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.sight import cards_under, discards_in_sight, unseen_cards
from parlour.games.pleasures.state import DEAL, Discard, Shift, State
from parlour.games.pleasures.wording import any_like, counted, labels, written_sum

_Swap = tuple[Card, Card, Discard]
"""This holds a card, its twin, and the discard that uses the twin instead."""


def covered_by_deal(better: Course, other: Course) -> Difference | None:
    """Finds cards that the better course clears, and that the other deals on."""
    if not other.ends_in_deal or len(better.cleared) <= len(other.cleared):
        return None
    discard = max(better.turn_discards, key=lambda each: len({*each.cards} - {*other.cleared}))
    covered = [card for card in discard.cards if card not in other.cleared]
    loss = _("{other} clears only {fewer} before the next deal, and leaves {cards}.")
    gain = _("{better} leads to clearing {count}.")
    if other.move == DEAL:
        loss = _("Dealing now covers every pile while {cards} could still go.")
        gain = _("{better} clears {count} before the deal.")
    elif not other.cleared:
        loss = _("{other} clears nothing before the next deal, and leaves {cards}.")
    return Difference(
        facts.DISCARD_COVERED,
        loss,
        gain,
        _("This plan has cleared {count} first."),
        _("The deal has come with {cards} still on the table, which the better plan clears."),
        {
            "cards": labels(covered),
            "count": counted(len(better.cleared)),
            "fewer": counted(len(other.cleared)),
        },
    )


def space_unused(better: Course, other: Course) -> Difference | None:
    """Finds a card that the better course uncovers by a space, and the other leaves covered."""
    if not other.ends_in_deal or _covered(better.rest) >= _covered(other.rest):
        return None
    for move, before in zip(better.turn, better.states, strict=False):
        if not (isinstance(move, Shift) and (height := cards_under(other.rest, move.card))):
            continue
        if cards_under(before, move.card):
            gain = _("{better} lets it move to a space first, so that less is buried.")
            return Difference(
                facts.SPACE_UNUSED,
                _("{other} leaves {card} covering {cards} when the deal comes."),
                _("{better} first leaves less buried.") if move == better.move else gain,
                _("{card} was moved off its pile before the deal."),
                _("{card} still covers {cards}, where the better plan moves it off."),
                {"card": move.card.label, "cards": counted(height)},
            )
    return None


def twin_passed_over(better: Course, other: Course) -> Difference | None:
    """Finds a card of the other move that has a twin with more cards waiting behind it."""
    if better.variant.touching or better.variant.deals or not other.taken:
        return None
    swaps, our_swaps = _swaps(other, better), _swaps(better, other)
    # A move that passes over as much itself cannot be better for this reason.
    if not swaps or (our_swaps and _gain(better, our_swaps[0]) >= _gain(better, swaps[0])):
        return None
    for card, twin, _discard in swaps:
        if twin in better.taken:
            gain = _("{better} uses {twin} instead, which {depth}.")
            return _twins(better, other, card, twin, gain)
    for card, twin, discard in swaps:
        if {*discard.cards}.isdisjoint(better.taken) and card not in better.cleared:
            gain = _("{better} keeps {partners} to go next with {twin}, which {depth}.")
            return _twins(better, other, card, twin, gain, discard)
    return None


def _swaps(course: Course, rival: Course) -> list[_Swap]:
    """Lists the deeper twins of the cards that only this course takes, with the best first."""
    swaps = [
        (card, twin, discard)
        for discard in discards_in_sight(course.rules, course.start)
        if len(new := {*discard.cards} - {*course.taken}) == 1
        and len(old := {*course.taken} - {*discard.cards}) == 1
        for card, twin in zip(old, new, strict=True)
        if _weight(course, twin) > _weight(course, card) and card not in rival.taken
    ]
    return sorted(swaps, key=lambda swap: -_gain(course, swap))


def _gain(course: Course, swap: _Swap) -> float:
    card, twin, _discard = swap
    return _weight(course, twin) - _weight(course, card)


def _twins(
    better: Course, other: Course, card: Card, twin: Card, gain: str, *sequel: Discard
) -> Difference:
    outlook = _("{twin} has gone, so the deeper pile is being dug.")
    upshot = _("{twin} still blocks the deeper pile, where the better plan removes it.")
    if _draws(better, twin):
        outlook = _("{twin} has left the centre, which is the only way out for the stock.")
        upshot = _("{twin} still fills a centre place, where the better plan draws a card.")
    return Difference(
        facts.STOCK_IDLE if _draws(better, twin) else facts.SHORT_PILE,
        _("{other} uses {card}, which {shallow}."),
        gain,
        outlook,
        upshot,
        {
            "card": card.label,
            "twin": twin.label,
            "partners": labels(each for each in other.taken if each != card),
            "shallow": _depth(better, card, is_less=True),
            "depth": _depth(better, twin),
        },
        ((*better.turn, *sequel), (other.move,)),
    )


def centre_first(better: Course, other: Course) -> Difference | None:
    """Finds two discards that could both be made, and says why the one that draws goes first."""
    if not _has_stacks(better) or not other.taken or {*better.taken} & {*other.taken}:
        return None
    if _drawn(better) <= _drawn(other):
        return None
    unseen = unseen_cards(better.start)
    # A new card in the centre could stand in for any card that the other move takes from a pile.
    ranks = {card.rank for card in other.taken if not _draws(other, card)}
    if not (helpful := [card for card in unseen if card.rank in ranks]):
        return None
    return Difference(
        facts.STOCK_IDLE,
        _("{other} spends cards that the centre may need."),
        _(
            "{better} first draws from the stock, and if that brings {kinds}, you can clear it and "
            "draw again."
        ),
        _(
            "If {kinds} has come to the centre ({count} of the {unseen} unseen cards), use it "
            "instead and draw again. If not, {cards} can still go."
        ),
        _(
            "{first} can still go, but if it draws {kinds}, this plan has spent the cards that the "
            "better one keeps to clear it."
        ),
        {
            "cards": written_sum(other.taken),
            "first": written_sum(better.taken),
            "kinds": any_like(helpful),
            "count": len(helpful),
            "unseen": len(unseen),
        },
        ((), (other.move,)),
    )


def shallow_digging(better: Course, other: Course) -> Difference | None:
    """Compares how many hidden cards wait behind the cards that each course takes."""
    if not _has_stacks(better):
        return None
    ours, theirs = (sum(_weight(each, card) for card in each.taken) for each in (better, other))
    if ours <= theirs:
        return None
    more, less = _drawn(better), _drawn(other)
    # If both moves can be made, the player needs to know why their order matters.
    waits = ""
    if other.taken and {*other.taken}.isdisjoint(better.taken):
        words = _(
            "{cards} can still go, but first see whether a new card makes better use of them."
        )
        waits = " " + words.format(cards=written_sum(other.taken))
    if more > less:
        loss = _("{other} draws nothing from the stock, which still holds {stock}.")
        if less:
            loss = _("{other} draws only {less} from the stock, which still holds {stock}.")
        return Difference(
            facts.STOCK_IDLE,
            loss,
            _("{better} draws {more}, and the whole stock must come out for a win."),
            _("The stock is down to {ours}.") + waits,
            _("The stock holds {theirs} here, against {ours} in the better plan."),
            {
                "more": more,
                "less": less,
                "stock": counted(len(better.start.deck)),
                "ours": counted(len(better.end.deck)),
                "theirs": counted(len(other.states[1].deck)),
            },
            ((), (other.move,)),
        )
    hidden, fewer = (
        sum(cards_under(better.start, card) for card in course.taken) for course in (better, other)
    )
    if hidden <= fewer:
        return None
    loss = _("{other} digs into piles that hide only {fewer}.")
    return Difference(
        facts.SHORT_PILE,
        loss if fewer else _("{other} turns up no face-down card."),
        _("{better} digs into piles that hide {more}."),
        _("Deep piles take the most discards to clear, so they are best begun early.") + waits,
        _("This move dug where {fewer} lay hidden, and the better one where {more} did."),
        {"fewer": counted(fewer), "more": counted(hidden)},
        ((), (other.move,)),
    )


def most_shown(better: Course, other: Course) -> Difference | None:
    if better.variant.touching or better.variant.deals or better.shown <= other.shown:
        return None
    loss = _("{other} brings only {fewer} into play.")
    return Difference(
        facts.MOST_SHOWN,
        loss if other.shown else _("{other} brings no new card into play."),
        _("{better} brings {count}, and each is a chance of another discard."),
        _("That brings {more} into play."),
        _("This move brings {fewer} to make discards with, and the better one {count}."),
        {
            "count": better.shown,
            "more": counted(better.shown, are_new=True),
            "fewer": counted(other.shown, are_new=True),
        },
    )


def _has_stacks(course: Course) -> bool:
    return any(spot.shape is Shape.STACK for spot in course.variant.spots)


def _drawn(course: Course) -> int:
    return len(course.start.deck) - len(course.states[1].deck)


def _covered(state: State) -> int:
    return sum(len(pile) - 1 for pile in state.piles if pile)


def _draws(course: Course, card: Card) -> bool:
    piles = zip(course.variant.spots, course.start.piles, strict=True)
    is_refilled = any(card in pile and spot.shape is Shape.FAN for spot, pile in piles)
    return is_refilled and course.variant.refill is top_up and bool(course.start.deck)


def _weight(course: Course, card: Card) -> float:
    """Counts the cards that wait behind a card. The places that it refills share the stock."""
    if not _draws(course, card):
        return cards_under(course.start, card)
    return len(course.start.deck) / sum(spot.shape is Shape.FAN for spot in course.variant.spots)


def _depth(course: Course, card: Card, *, is_less: bool = False) -> str:
    if _draws(course, card):
        words = _("has {cards} waiting behind it in the stock")
        return words.format(cards=counted(len(course.start.deck)))
    if not (height := cards_under(course.start, card)):
        return _("covers nothing")
    words = _("covers only {cards}") if is_less else _("covers {cards}")
    return words.format(cards=counted(height))
