"""Explains a puzzle's line, by trying it after a wrong move and seeing where it is held up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.core.cards import KING, Card
from parlour.core.facts import Motif
from parlour.core.i18n import _, capitalised
from parlour.core.plans import Explanation, Reason
from parlour.games.pleasures import facts
from parlour.games.pleasures.plans.course import Course, cards_of
from parlour.games.pleasures.plans.telling import named, plan_of, with_purpose
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.sight import after, partners_of, reserves_of
from parlour.games.pleasures.state import DEAL, Discard, Move, Shift, State
from parlour.games.pleasures.wording import doing, labels, written_sum

_HIGHEST_LOW = 3


class _Hindrance(NamedTuple):
    motif: Motif
    clause: str
    """The wrong move is its subject."""


_CLUES = {
    facts.DISCARD_COVERED: _("It covers a card that you need."),
    facts.SPACE_UNUSED: _("It fills a space that you need."),
    facts.SPACE_MISUSED: _("Another card has more use for that space."),
    facts.RESERVE_SPENT: _("That reserve is needed for another card."),
    facts.LEFT_COVERED: _("It leaves covered a card that you need."),
    facts.STOCK_IDLE: _("It leaves in the stock a card that you need."),
    facts.PAIR_JOINED: _("It leaves apart two cards that must meet."),
    facts.PARTNER_TAKEN: _("It uses a card that another one needs."),
    facts.LOW_SPENT: _("It uses a low card that a later sum needs."),
    facts.KING_SPENT: _("That king keeps other cards where you need them."),
    facts.PAIR_PARTED: _("It puts out of step two cards that must meet."),
}


def explain(
    rules: Addition, state: State, better: Sequence[Move], other: Sequence[Move]
) -> Explanation[Move]:
    ours = Course(rules, state, better, is_whole=True)
    plan = with_purpose(plan_of(ours, ours.line), ours)
    if not other:
        return Explanation(plan)
    theirs = Course(rules, state, other[:1])
    if (found := _hindrance(ours, theirs)) is None:
        return Explanation(plan, plan_of(theirs, theirs.line))
    words = capitalised(_("{move} {harm}.").format(move=doing(other[0]), harm=found.clause))
    reason = Reason(found.motif, words, named(words, state), _CLUES[found.motif])
    return Explanation(plan, plan_of(theirs, theirs.line, words), reason)


def _hindrance(ours: Course, theirs: Course) -> _Hindrance | None:
    state, spared = theirs.end, [theirs.move]
    for count, move in enumerate(ours.line):
        if move in spared:
            spared.clear()
        elif move in ours.rules.moves(state):
            state = after(ours.variant, state, move)
        else:
            return next(_causes(ours, theirs, count, state), None)
    return None


def _causes(ours: Course, theirs: Course, count: int, state: State) -> Iterator[_Hindrance]:
    """Says why the better line's move with this index cannot be made in this state."""
    wrong, blocked, free = theirs.move, ours.line[count], ours.rules.available(state.piles)
    cards = cards_of(blocked)
    if set(cards) & set(theirs.taken):
        yield from _rival_discards(ours, theirs, count, state)
    elif isinstance(blocked, Shift) and blocked.card in free:
        if not isinstance(wrong, Discard):
            motif = facts.SPACE_UNUSED if wrong == DEAL else facts.SPACE_MISUSED
            words = _("leaves no space for {card}, which needs one")
            yield _Hindrance(motif, words.format(card=blocked.card.label))
    elif missing := [card for card in cards if card not in free]:
        if any(missing[0] in pile for pile in state.piles) and not isinstance(wrong, Discard):
            motif = facts.DISCARD_COVERED if wrong == DEAL else facts.SPACE_MISUSED
            words = _("leaves {card} covered when it is needed")
            yield _Hindrance(motif, words.format(card=missing[0].label))
    elif len(cards) > 1:
        is_king = [card.rank for card in theirs.taken] == [KING]
        motif = facts.KING_SPENT if is_king else facts.PAIR_PARTED
        words = _("keeps {cards} from touching when they are needed").format(cards=labels(cards))
        yield _Hindrance(facts.SPACE_MISUSED if isinstance(wrong, Shift) else motif, words)


def _rival_discards(ours: Course, theirs: Course, count: int, state: State) -> Iterator[_Hindrance]:
    """The wrong move took a card of the better line's move, with another partner."""
    rules, blocked = ours.rules, cards_of(ours.line[count])
    later = [move for move in ours.line[count + 1 :] if isinstance(move, Discard)]
    needed = {*blocked, *(card for move in later for card in move.cards)}
    used = [card for card in theirs.taken if card in needed]
    # A card cannot be said to be wanted by one that the wrong move has taken.
    wanted = [card for move in later if set(used).isdisjoint(move.cards) for card in move.cards]
    reserves = reserves_of(ours.variant, ours.start)
    for card in used:
        if card in reserves and card not in cards_of(ours.move):
            words = _("spends the reserve {card}, which {others} will need")
            yield _Hindrance(facts.RESERVE_SPENT, _needed(words, card, ours))
    before, then = ours.states[count : count + 2]
    if not ours.variant.touching:
        spared = [card for card in blocked if card not in theirs.taken]
        under = [pile[:-1] for pile in before.piles if pile and pile[-1] in spared]
        for card in (card for card in wanted if any(card in pile for pile in under)):
            words = _("leaves {card} covered, though {others} will need it")
            yield _Hindrance(facts.LEFT_COVERED, _needed(words, card, ours))
    if ours.variant.touching and later and not set(later[0].cards) & set(theirs.taken):
        made = set(rules.discards(then.piles)) - set(rules.discards(state.piles))
        for move in later:
            if move in made and len(move.cards) > 1:
                words = _("leaves {cards} apart, where {better} brings them together")
                clause = words.format(cards=labels(move.cards), better=written_sum(blocked))
                yield _Hindrance(facts.PAIR_JOINED, clause)
    # That the better line would take the same card at once is no reason in itself.
    for card in (card for card in used if card not in cards_of(ours.move)):
        if ours.mates_of(card):
            words = _("uses up {card}, which {others} will need")
            is_low = card.rank <= _HIGHEST_LOW and not partners_of(ours.variant, card)
            motif = facts.LOW_SPENT if is_low else facts.PARTNER_TAKEN
            yield _Hindrance(motif, _needed(words, card, ours))
    if len(state.deck) > len(then.deck):
        for card in (card for card in state.deck if card in wanted):
            words = _("draws fewer cards, and so holds back {card}, which {others} will need")
            yield _Hindrance(facts.STOCK_IDLE, _needed(words, card, ours))


def _needed(words: str, card: Card, course: Course) -> str:
    others = course.mates_of(card)
    return words.format(card=card.label, others=labels(others) if others else _("you"))
