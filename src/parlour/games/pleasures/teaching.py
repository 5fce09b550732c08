"""What an addition game teaches."""

from collections import Counter
from functools import partial

from parlour.core.cards import rank_index
from parlour.core.i18n import _
from parlour.core.teaching import Teaching
from parlour.games.pleasures import facts
from parlour.games.pleasures.course import course_of
from parlour.games.pleasures.ordinary import ordinary_move
from parlour.games.pleasures.plans.explaining import explain
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.sight import unseen_cards
from parlour.games.pleasures.state import Move, State

TIPS = {
    facts.DEAD_END: _("Before each discard, find the one that will follow it."),
    facts.NO_SUMS: _(
        "Near the end, count what is left. Every low card must still have a sum to join."
    ),
    facts.BURIED_PARTNER: _(
        "A card that covers its own partner needs another from elsewhere. Save one for it."
    ),
    facts.OUT_OF_TOUCH: _(
        "Each discard moves other cards. Near the end, see where each pair will come to rest."
    ),
    facts.RESERVE_SPENT: _(
        "A reserve blocks nothing and is never replaced. Save it for the card that needs it most."
    ),
    facts.SHORT_PILE: _("When two cards would do, take the one with more beneath it."),
    facts.STOCK_IDLE: _(
        "The whole stock must come out. While it is large, prefer cards whose places it refills, "
        "such as the centre cards in 17’s."
    ),
    facts.DISCARD_COVERED: _("A deal covers every pile. Clear what you can from the piles first."),
    facts.SPACE_UNUSED: _("Fill a space before you deal: it uncovers a card for nothing."),
    facts.PAIR_PARTED: _(
        "A discard moves other cards. Take first the pair that it would pull apart."
    ),
    facts.PARTNER_TAKEN: _(
        "Before you use a card, see whether another card needs it and has no other partner."
    ),
    facts.KING_SPENT: _("A king can go at any time. Keep it until its going makes a pair touch."),
    facts.FAR_CARD_LEFT: _(
        "When two cards would do, take the one further from where the new cards arrive."
    ),
    facts.CHOSEN_EARLY: _(
        "Take first a group that can go no other way, and see the new cards before you choose."
    ),
    facts.FEW_CHANCES: _(
        "Count the unseen cards that would give you a discard, and leave as many as you can."
    ),
    facts.LEFT_COVERED: _("When two cards would do, take the one that covers a card you need."),
    facts.SPACE_MISUSED: _("Before you fill a space, see which card most needs to move."),
    facts.LOW_SPENT: _(
        "Low cards finish many sums. See which later sum needs one before you use it."
    ),
    facts.RUN_IN_SIGHT: _("Look for the discard that leads to another, and another."),
    facts.PAIR_JOINED: _(
        "See where the cards will come to rest, and choose the discard that makes a new pair."
    ),
    facts.MOST_SHOWN: _(
        "New cards are new chances. Prefer the discard that brings the most of them."
    ),
}


def recall(position: State) -> str:
    counts = Counter(card.rank for card in unseen_cards(position))
    ranks = (" ".join([rank_index(rank)] * count) for rank, count in sorted(counts.items()))
    return _("Still unseen: {ranks}").format(ranks=" · ".join(ranks)) if counts else ""


def teaching_of(rules: Addition) -> Teaching[State, Move]:
    return Teaching(
        TIPS,
        partial(explain, rules),
        partial(ordinary_move, rules),
        recall,
        course=course_of(rules.variant.total),
    )
