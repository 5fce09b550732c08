"""The difference between spending a reserve and keeping it."""

from parlour.core.cards import Card
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.sight import (
    cards_under,
    discards_in_sight,
    partners_of,
    reserves_of,
    unseen_cards,
)
from parlour.games.pleasures.wording import counted, labels, of_rank, one_like


def reserve_spent(better: Course, other: Course) -> Difference | None:
    """Admits what spending the reserve gains, and names the cards that will need it more."""
    variant, reserves = better.variant, reserves_of(better.variant, better.start)
    spent = [card for card in other.cleared if card in reserves and card not in better.cleared]
    if len(reserves & {*other.cleared}) <= len(reserves & {*better.cleared}):
        return None
    partners = partners_of(variant, card := spent[0])
    if not (use := _use(better, partners - reserves - {*other.cleared, *better.rest.discarded})):
        return None
    mate = other.mates_of(card)[0]
    names = {"card": card.label, "mate": mate.label, "use": use, "kind": one_like(mate)}
    twins = [each for each in better.mates_of(mate) if each not in reserves]
    if twins and mate in better.cleared and len(better.cleared) >= len(other.cleared):
        return Difference(
            facts.RESERVE_SPENT,
            _("{other} spends the reserve {card} on {mate}.")
            if card in other.taken
            else _("{other} leads to spending the reserve {card} on {mate}."),
            _("{better} lets {mate} go with {twin} from a pile, and keeps {card} for {use}."),
            _("{mate} and {twin} have left the piles, and {card} is still ready for {use}."),
            _("Both plans clear {mate}, but only the better one still has {card} for {use}."),
            names | {"twin": labels(twins)},
        )
    outlook = _(
        "That leaves {left} on the table. But nothing can cover {card}, so it is ready for {use}."
    )
    upshot = _("This plan {profit}, but only the better one still has {card} for {use}.")
    gain = _("{better} leaves that pair alone, and keeps {card} for {use}.")
    if not partners.isdisjoint(unseen_cards(better.start)):
        gain = _("{better} keeps {card} for {use}, when it may free a deeper pile.")
        upshot = _(
            "This plan {profit}, but {kind} dealt later blocks its pile until a partner is free. "
            "The better plan has {card} ready to clear it at once."
        )
    is_pair_left = better.move in discards_in_sight(other.rules, other.rest)
    if not (left := {*other.cleared} - {*better.cleared, card}):
        return None
    return Difference(
        facts.RESERVE_SPENT,
        _("{other} {profit}, but spends the reserve {card}."),
        gain,
        outlook,
        upshot,
        names | {"profit": _profit(better, other, mate), "left": labels(left & partners or left)},
        # To deal over a pair that the better plan takes would look like a fault of the move played.
        ((), (other.move,) if card in other.taken and is_pair_left else ()),
    )


def _use(course: Course, partners: frozenset[Card]) -> str:
    """Names the partners that are still to be dealt, or else the one that covers the most."""
    if coming := partners.intersection(unseen_cards(course.start)):
        return _("the {cards} still to be dealt").format(cards=of_rank(coming))
    deepest = max(sorted(partners), key=lambda each: cards_under(course.rest, each), default=None)
    return "" if deepest is None else deepest.label


def _profit(better: Course, other: Course, mate: Card) -> str:
    extra = len(other.cleared) - len(better.cleared)
    if extra > 2 or (extra > 0 and better.cleared):
        return _("clears {count} more cards for now").format(count=extra)
    if mate not in other.taken:
        return _("goes on to clear {card}").format(card=mate.label)
    if under := cards_under(other.start, mate):
        return _("lifts {card} off {cards}").format(card=mate.label, cards=counted(under))
    if mate in reserves_of(other.variant, other.start):
        return _("clears two cards")
    return _("makes a space") if other.variant.spaces else _("empties a pile")
