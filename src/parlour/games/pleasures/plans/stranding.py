"""Differences in which the other course strands a card, or ends the game."""

from collections.abc import Iterator

from parlour.core.cards import DECK, UNSEEN, Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.games.pleasures import facts
from parlour.games.pleasures.groups import AnyNumber
from parlour.games.pleasures.layout import Shape, Variant
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.difference import Difference
from parlour.games.pleasures.plans.pairs import is_parted, joining
from parlour.games.pleasures.sight import can_be_grouped, partners_of
from parlour.games.pleasures.state import Shift, State
from parlour.games.pleasures.wording import counted, either, labels, ranks_of

_COUNTABLE = 12
"""A reason lists no more ranks than this."""
_GONE = _("{card} has gone, so it cannot be stranded.")
_LIFTED = _("{card} no longer covers a partner.")


def no_sums(better: Course, other: Course) -> Difference | None:
    variant = better.variant
    if can_be_grouped(variant, other.rest) or not can_be_grouped(variant, better.rest):
        return None
    highest = max(kind.highest for kind in variant.groups if isinstance(kind, AnyNumber))

    left = [card for card in DECK if card.rank <= highest and card not in other.rest.discarded]
    loss = _("{other} leaves {ranks} still to go, and those cannot be split into {total}s.")
    if len(left) > _COUNTABLE:
        loss = _("{other} leaves low cards that cannot all be split into {total}s.")
    gain = _("{better} leaves low cards that can.")
    if all(card.rank > highest for card in better.taken):
        gain = _("{better} keeps the low cards for better sums.")
    return Difference(
        facts.NO_SUMS,
        loss,
        gain,
        _("The low cards that are left can still be split into {total}s."),
        _("{ranks} are left, and cannot all make {total}s as the better plan’s cards can."),
        {
            "ranks": ranks_of(left) if len(left) <= _COUNTABLE else _("low cards"),
            "total": variant.total,
        },
    )


def last_partners_buried(better: Course, other: Course) -> Difference | None:
    return None if better.variant.touching else _newly_cut_off(better, other)


def out_of_touch(better: Course, other: Course) -> Difference | None:
    return _newly_cut_off(better, other) if better.variant.touching else None


def _newly_cut_off(better: Course, other: Course) -> Difference | None:
    """Finds a card whose last partners are all under it, or all two columns away."""
    variant = better.variant
    anyway = {card for card, _partners in _cut_off(variant, better.rest)}
    if variant.touching:
        # Cards never change columns, so one that is cut off already is no move's fault.
        anyway |= {card for card, _partners in _cut_off(variant, better.start)}
    for card, partners in _cut_off(variant, other.rest):
        if card in anyway or anyway.intersection(partners):
            continue
        if variant.touching:
            loss = ngettext(
                "{other} leaves {card} with one partner, {partners}, two columns away.",
                "{other} leaves {card} with only {partners} as partners, two columns away.",
                len(partners),
            )
        else:
            loss = ngettext(
                "{other} leaves {card} covering its last partner, {partners}.",
                "{other} leaves {card} covering its last partners, {partners}.",
                len(partners),
            )
        motif = facts.OUT_OF_TOUCH if variant.touching else facts.BURIED_PARTNER
        upshot = _("{card} needs {any}, which it covers. The better plan avoids that trap.")
        if variant.touching:
            upshot = _("{card} needs {any}, two columns away. The better plan avoids that.")
        names = {"card": card.label, "partners": labels(partners), "any": either(partners)}
        if line := better.until(card):
            gain = _rescue(better, card)
            return Difference(motif, loss, gain, _GONE, upshot, names, (line, ()))
        if kept := partners_of(variant, card).intersection(other.cleared) - {*better.cleared}:
            gain, outlook = _("{better} keeps {kept} for {card}."), _("{card} still has {kept}.")
            return Difference(motif, loss, gain, outlook, upshot, names | {"kept": labels(kept)})
        if gain := _shift_of(better, card):
            return Difference(motif, loss, gain, _LIFTED, upshot, names)
    return None


def lying_on_partners(better: Course, other: Course) -> Difference | None:
    """Counts the cards that lie on their own partners, which they can never be paired with."""
    ours, theirs = (dict(_partners_beneath(each.variant, each.rest)) for each in (better, other))
    if sum(map(len, ours.values())) >= sum(map(len, theirs.values())):
        return None
    for card in sorted(theirs.keys() - ours.keys(), key=lambda each: (-len(theirs[each]), each)):
        if gain := _rescue(better, card) if card in better.cleared else _shift_of(better, card):
            loss = ngettext(
                "{other} leaves {card} covering {partners}, one of its own partners.",
                "{other} leaves {card} covering its own partners, {partners}.",
                len(theirs[card]),
            )
            upshot = _(
                "{card} cannot use {partners} beneath it, where the better plan lifts it off."
            )
            names = {"card": card.label, "partners": labels(theirs[card])}
            return Difference(facts.BURIED_PARTNER, loss, gain, _LIFTED, upshot, names)
    return None


def _partners_beneath(variant: Variant, state: State) -> Iterator[tuple[Card, frozenset[Card]]]:
    for spot, pile in zip(variant.spots, state.piles, strict=True):
        for level, card in enumerate(pile if spot.shape is Shape.FAN else ()):
            if level and (partners := partners_of(variant, card).intersection(pile[:level])):
                yield card, partners


def _cut_off(variant: Variant, state: State) -> Iterator[tuple[Card, list[Card]]]:
    piles = list(zip(variant.spots, state.piles, strict=True))
    for spot, pile in piles:
        for level, card in enumerate(pile):
            if card == UNSEEN:
                continue
            partners = partners_of(variant, card).difference(state.discarded)
            if spot.shape is Shape.COLUMN and variant.touching:
                far = [cards for each, cards in piles if abs(each.column - spot.column) >= 2]
            else:
                far = [pile[:level]] if spot.shape is Shape.FAN else []
            if partners and any(map(partners.issubset, far)):
                yield card, sorted(partners)


def dead_end(better: Course, other: Course) -> Difference | None:
    cleared = other.end.discarded
    if not other.is_lost or (better.is_lost and len(better.end.discarded) <= len(cleared)):
        return None
    free = other.rules.available(other.end.piles)
    motif, line, outlook = facts.DEAD_END, better.turn, _("The game goes on.")
    loss = _("After {other}, the best play stops with {left} left.")
    gain = _("{better} goes on to show {new}.") if better.shown else _("{better} gets further.")
    upshot = _("The game is over with {left} left, where {contrast}.")
    names = {
        "left": counted(len(DECK) - len(cleared)),
        "new": counted(better.shown, are_new=True),
        "contrast": _contrast(better),
    }
    pair: Cards = ()
    rescued = [each.cards for each in better.discards if not free.keys().isdisjoint(each.cards)]
    if rescued and not better.shown:
        # A pair that is left whole makes the point better than one card does.
        cards = min(rescued, key=lambda each: len({*each} - free.keys()))
        card = next(card for card in cards if card in free)
        names |= {"card": card.label, "cards": labels(cards)}
        stuck, gain = _("{card} has no free partner"), _rescue(better, card)
        if other.variant.touching:
            motif, stuck = facts.OUT_OF_TOUCH, _("{card} touches no partner")
            if len(cards) > 1 and free.keys() >= {*cards}:
                pair, stuck = cards, _("{cards} do not touch")
                gain = joining(better, better.line, cards)
        names["stuck"], line, outlook = stuck.format(**names), better.until(card), _GONE
        loss = _("After {other}, the best play stops with {left} left, when {stuck}.")
        if pair and is_parted(other, pair):
            motif = facts.PAIR_PARTED
            loss = _("{other} pulls {cards} apart, and the best play then stops with {left} left.")
        upshot = _("{stuck}, so the game is over with {left} left, where {contrast}.")
        if better.is_won:
            line, outlook = better.line, _("Every card has gone, and the game is won.")
            gain = _("{rescue} The whole table can then be cleared.").format(rescue=gain)
    if len(other.line) == 1:
        motif, loss = facts.DEAD_END, _("{other} leaves nothing to discard, and ends the game.")
        if "stuck" in names:
            loss = _("{other} ends the game: {stuck}, and nothing else can go.")
        if pair and is_parted(other, pair):
            loss = _("{other} ends the game: it pulls {cards} apart, and nothing else can go.")
    return Difference(motif, loss, gain, outlook, upshot, names, (line, other.line), pair)


def _contrast(better: Course) -> str:
    if better.is_won:
        return _("the better plan clears the table")
    if better.is_lost:
        words = _("the better plan leaves only {count}")
        return words.format(count=len(DECK) - len(better.end.discarded))
    return _("the better plan goes on")


def _rescue(better: Course, card: Card) -> str:
    """Returns a template that says how the better course clears the card."""
    if card in better.taken:
        return _("{better} clears {card} now.")
    if not (mates := better.mates_of(card)):
        return _("{better} leads on to clearing {card}.")
    return _("{{better}} leads on to pairing {{card}} with {mates}.").format(mates=labels(mates))


def _shift_of(better: Course, card: Card) -> str:
    """Returns a template that says how the better course moves the card to a space, if it does."""
    shifts = [move for move in better.turn if isinstance(move, Shift) and move.card == card]
    if better.move in shifts:
        return _("{better} lifts it off.")
    return _("{better} lets {card} move to a space.") if shifts else ""
