"""Puts a card's effect on a line into clauses whose subject is the card."""

from collections.abc import Iterable

from parlour.core.i18n import _
from parlour.games.poker.draws import Draw
from parlour.games.poker.effects import Effect
from parlour.games.poker.hands import SHAPES, Hand

HAND_NAMES = {
    Hand.ROYAL_FLUSH: _("a royal flush"),
    Hand.STRAIGHT_FLUSH: _("a straight flush"),
    Hand.FOUR_OF_A_KIND: _("four of a kind"),
    Hand.FULL_HOUSE: _("a full house"),
    Hand.FLUSH: _("a flush"),
    Hand.STRAIGHT: _("a straight"),
    Hand.THREE_OF_A_KIND: _("three of a kind"),
    Hand.TWO_PAIRS: _("two pairs"),
    Hand.ONE_PAIR: _("a pair"),
}


_MOST_NAMED = 4
"""More outs than this are counted, and not named one by one."""


def priced(hand: Hand) -> str:
    return _("{hand} ({points} points)").format(hand=HAND_NAMES[hand], points=hand.points)


def gain(effect: Effect, *, counted: bool = True) -> str:
    """Says what the card makes or builds, or returns nothing if it does neither."""
    line, made, built = effect.line.name, effect.made, effect.built
    if made and effect.is_big:
        return _("completes {hand} in {line}").format(hand=priced(made), line=line)
    if made:
        words = _("makes {hand} in {line}").format(hand=HAND_NAMES[made], line=line)
        if built and counted:
            words = _("{makes}, on the way to {hand}").format(
                makes=words, hand=HAND_NAMES[built.hand]
            )
    elif built:
        words = _("builds towards {hand} in {line}").format(hand=priced(built.hand), line=line)
    else:
        return ""
    return _needing(words, built) if built and counted else words


def harm(effect: Effect, *, counted: bool = True, is_named: bool = False) -> str:
    """Says what the card breaks or cramps, or returns nothing if it does neither.

    The line `is_named` if the sentence has just spoken of it.
    """
    if not (draw := effect.broken or effect.narrowed):
        return ""
    words = _("rules out {hand}") if is_named else _("rules out {hand} in {line}")
    if not effect.broken:
        words = _("leaves {line} less room for {hand}")
    elif draw.hand is Hand.FULL_HOUSE and len(effect.line.cards) == 2 and not is_named:
        words = _("matches neither card in {line}, and so rules out {hand}")
    words = words.format(hand=priced(draw.hand), line=effect.line.name)
    return _needing(words, draw, is_gone=bool(effect.broken)) if counted else words


def can_wait(effect: Effect, *, counted: bool = True) -> str:
    """Says in a sentence that other cards could complete the big hand that this card would."""
    if not (effect.is_big and (draw := effect.completed)):
        return ""
    words = _("{line} can wait for {hand}")
    words = words.format(hand=HAND_NAMES[draw.hand], line=effect.line.name.capitalize())
    return f"{_needing(words, draw) if counted else words}."


def _needing(words: str, draw: Draw, *, is_gone: bool = False) -> str:
    clause = _("{words}, which needed {cards}") if is_gone else _("{words}, which needs {cards}")
    return clause.format(words=words, cards=wanted(draw))


def wanted(draw: Draw) -> str:
    """Names the cards that would complete a hand, or counts them if they are many."""
    outs, needed = sorted(draw.outs or ()), draw.needed
    labels, names = [card.label for card in outs], {"needed": needed, "count": len(outs)}
    if len(outs) == needed:
        return _listed(labels, _("{others} and {last}"))
    if needed == 1 and len(outs) <= _MOST_NAMED:
        return _listed(labels, _("{others} or {last}"))
    if draw.hand is Hand.FLUSH:
        words = _("any of {count} unseen {suit}")
        words = words if needed == 1 else _("{needed} of {count} unseen {suit}")
        return words.format(suit=outs[0].suit.spoken, **names)
    ranks = dict.fromkeys(each[:-1] for each in labels)
    if needed == 1 or (outs and draw.hand in SHAPES.values()):
        words = _("any unseen {ranks} ({count} cards)")
        words = words if needed == 1 else _("{needed} more cards of rank {ranks}")
        return words.format(ranks=_listed(ranks, _("{others} or {last}")), **names)
    if 0 < len(outs) <= _MOST_NAMED and (sets := draw.completions):
        ways = (_listed([card.label for card in each], _("{others} and {last}")) for each in sets)
        return _(", or ").join(ways)
    return _("{needed} more cards").format(**names)


def _listed(items: Iterable[str], words: str) -> str:
    *others, last = items
    return words.format(others=", ".join(others), last=last) if others else last
