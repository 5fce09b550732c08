"""A lost line ends in a knot: cards whose last partners all lie beneath cards of the knot."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.cards import Card
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.layout import Variant
from parlour.games.pleasures.plans.course import Course, cards_of, until
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.sight import after, partners_of, reserves_of
from parlour.games.pleasures.state import Discard, Line, Move, State
from parlour.games.pleasures.wording import either, labels, name_of

Knot = dict[Card, dict[Card, Card]]
"""This maps each stuck card to its last partners, and each of those to the stuck card over it."""

_FOLLOWABLE = 2
"""A caption spells out a knot of no more cards than this."""


class _Jam(NamedTuple):
    line: Line
    knot: Knot
    card: Card
    """This is the card of the knot that the words are about."""


def knot_tied(better: Course, other: Course) -> Difference | None:
    """Finds the card whose partner the other move takes, and the knot that comes of that."""
    variant = better.variant
    if variant.touching or variant.spaces or better.start.deck:
        return None
    if not (better.is_won and other.is_lost):
        return None
    # The winning line gives each card of the other move to a different partner.
    saved = {
        mate: card
        for discard in better.discards
        for card in other.taken
        if card in discard.cards and partners_of(variant, card)
        for mate in discard.cards
        if mate not in other.taken
    }
    if not saved or (imitation := _imitation(better, other)).is_won:
        return None

    jams = [*_jams(imitation), *(jam for jam in _jams(other) if jam.card in saved)]

    def remoteness(jam: _Jam) -> tuple[int, int, int]:
        is_alike = not partners_of(variant, jam.card).isdisjoint(other.taken)
        link = 0 if jam.card in saved else 1 if is_alike else 2
        return link, len(jam.knot), len(jam.line)

    if not (jam := min(jams, key=remoteness, default=None)):
        return None
    gone = {card for move in jam.line for card in cards_of(move)}
    needy = min(
        saved, key=lambda card: (card != jam.card, card not in gone, len(better.until(card)))
    )
    reserves = reserves_of(variant, better.start).intersection(other.taken).difference(better.taken)
    loss = _(
        "{other} uses up {used}, which {needy} needs, since its other partners are buried or "
        "wanted elsewhere."
    )
    upshot = _("{knot}. So {card} is stuck, where the better plan clears it with {used} and wins.")
    culprit = None
    if needy in gone:
        loss = _("{other} uses up {used}, so {needy} has to take {instead} instead.")
        upshot = _(
            "{needy} had to go with {instead}, and the game jams. {knot}. "
            "The better plan pairs {needy} with {used}, and wins."
        )
        if imitation.mates_of(needy) == better.mates_of(jam.card):
            upshot = _(
                "{needy} had to go with {instead}, which the better plan keeps for {card}. {knot}."
            )
        elif culprit := _culprit(better, jam, needy):
            upshot = _(
                "While {needy} waited for {instead}, {culprit} took a partner from {card}. {knot}. "
                "The better plan pairs {needy} with {used}, and wins."
            )
    elif needy != jam.card:
        upshot = _("{knot}. {needy} has not gone, where the better plan gives it {used} and wins.")
    gain = _("{better} keeps {used} for {needy}, and can clear the table.")
    if needy in better.taken:
        gain = _("{better} removes {needy} now, and can clear the table.")
    outlook = _("{needy} has gone with {used}, and the whole table can be cleared from here.")
    if needy != jam.card:
        outlook = _("{needy} has gone with {used}, and {card} with {mate}. This plan wins.")
    cost = _("No order of play then wins.")
    if reserves:
        cost = _("The reserve {cards} is gone too, and no order of play wins.")
        if saved[needy] in reserves:
            cost = _("Without that reserve, no order of play wins.")
    return Difference(
        facts.RESERVE_SPENT if reserves else facts.PARTNER_TAKEN,
        f"{loss} {cost}",
        gain,
        outlook,
        upshot,
        {
            "used": saved[needy].label,
            "needy": needy.label,
            "instead": labels(imitation.mates_of(needy)) if needy in gone else "",
            "cards": labels(reserves) if reserves else "",
            "card": jam.card.label,
            "culprit": name_of(culprit) if culprit else "",
            "mate": labels(better.mates_of(jam.card)),
            "knot": _spelt_out(jam),
        },
        (max(better.until(needy), better.until(jam.card), key=len), jam.line),
    )


def _culprit(better: Course, jam: _Jam, needy: Card) -> Move | None:
    """Finds a discard, made before the needy card's, that took the stuck card's winning partner."""
    mates = {*better.mates_of(jam.card)}
    earlier = until(jam.line, needy)[1:-1]
    return next((move for move in earlier if mates.intersection(cards_of(move))), None)


def _imitation(better: Course, other: Course) -> Course:
    """Follows the winning line after the other move, with other partners only where it must.

    The two plans then differ in little but the cards that the other move spent.
    """
    turns = {card: turn for turn, move in enumerate(better.line) for card in cards_of(move)}

    def unlikeness(discard: Discard) -> tuple[bool, list[int]]:
        return discard not in better.line, sorted(turns[card] for card in discard.cards)

    line, state = [other.move], other.states[1]
    while discard := min(better.rules.discards(state.piles), key=unlikeness, default=None):
        line.append(discard)
        state = after(better.variant, state, discard)
    return Course(better.rules, better.start, line)


def _jams(course: Course) -> Iterator[_Jam]:
    """A knot that is too large to follow is shown at the end, when no discard is left."""
    for length, state in enumerate(course.states[1:], 1):
        for card, knot in _knots(course.variant, state):
            if len(knot) <= _FOLLOWABLE or length == len(course.line):
                yield _Jam(course.line[:length], knot, card)


def _knots(variant: Variant, state: State) -> Iterator[tuple[Card, Knot]]:
    """Yields each top card that can never go, with the top cards that it waits on."""
    top_of = {card: pile[-1] for pile in state.piles for card in pile}
    for start in (pile[-1] for pile in state.piles if pile):
        knot: Knot = {}
        waiting = [start]
        for card in waiting:
            partners = sorted(partners_of(variant, card).intersection(top_of))
            if not partners or any(top_of[partner] == partner for partner in partners):
                break
            knot[card] = {partner: top_of[partner] for partner in partners}
            waiting += sorted({*knot[card].values()}.difference(waiting))
        else:
            yield start, knot


def _spelt_out(jam: _Jam) -> str:
    if len(jam.knot) > _FOLLOWABLE:
        words = _("No discard is left, and {card} cannot reach {partners}")
        return words.format(card=jam.card.label, partners=either(jam.knot[jam.card]))

    def need(stuck: Card, partners: dict[Card, Card]) -> str:
        places = [
            (
                _("{partner} (beneath it)") if cover == stuck else _("{partner} (under {cover})")
            ).format(partner=partner.label, cover=cover.label)
            for partner, cover in partners.items()
        ]
        return _("{card} needs {partners}").format(
            card=stuck.label, partners=_(" or ").join(places)
        )

    return ". ".join(need(*each) for each in jam.knot.items())
