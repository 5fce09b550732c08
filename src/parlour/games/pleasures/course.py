"""The addition games' courses. Each has its rules, and then the ideas that matter in it."""

from parlour.core.course import Lesson
from parlour.core.i18n import _
from parlour.games.pleasures import facts
from parlour.games.pleasures.first_lessons import RULES_LESSONS

_PARTNERS = Lesson(
    "partners",
    _("Share out the partners"),
    _(
        "A card can be used only once. Before you use it, see whether another card has no "
        "partner but this one. If so, save it for that card."
    ),
    (
        facts.PARTNER_TAKEN,
        facts.RUN_IN_SIGHT,
        facts.DEAD_END,
        facts.FEW_CHANCES,
        facts.CHOSEN_EARLY,
    ),
)
_DIGGING = Lesson(
    "digging",
    _("Dig in the right pile"),
    _(
        "When two cards would do, look at what each one covers. Take the one that frees a card "
        "you need, or else the one with more cards beneath it."
    ),
    (facts.LEFT_COVERED, facts.BURIED_PARTNER, facts.SHORT_PILE),
)
_RESERVES = Lesson(
    "reserves",
    _("Save the reserves"),
    _(
        "A reserve covers nothing and is never replaced, so it can wait. Use a card from a pile "
        "when you can, and keep the reserve for a card that has no other partner."
    ),
    (facts.RESERVE_SPENT,),
)
_SPACES = Lesson(
    "spaces",
    _("Use the spaces before you deal"),
    _(
        "A deal covers every pile and fills every space. Before you deal, use a space to uncover "
        "a card that you need, by moving the card that lies on it."
    ),
    (facts.SPACE_MISUSED, facts.DISCARD_COVERED, facts.SPACE_UNUSED),
)
_JOINING = Lesson(
    "joining",
    _("Bring pairs together"),
    _(
        "Every discard moves other cards. Work out where they will come to rest, and choose the "
        "discard that makes a new pair touch."
    ),
    (facts.PAIR_JOINED, facts.FAR_CARD_LEFT),
)
_PARTING = Lesson(
    "parting",
    _("Do not pull pairs apart"),
    _(
        "Two cards that touch now may not touch after another discard, so the order matters. "
        "If one discard would pull another pair apart, take that pair first."
    ),
    (facts.PAIR_PARTED, facts.OUT_OF_TOUCH, facts.KING_SPENT),
)
_SUMS = Lesson(
    "sums",
    _("Keep the sums open"),
    _(
        "A high card needs low ones to make fifteen. Before you spend an ace, a two or a three, "
        "check that the cards which are left can still add up."
    ),
    (facts.LOW_SPENT, facts.NO_SUMS),
)
_NEW_CARDS = Lesson(
    "new-cards",
    _("Bring out the stock"),
    _(
        "The stock gives a card only when there is a gap for it to fill, and you cannot win until "
        "it is empty. When you have a choice, take the discard that brings out more new cards."
    ),
    (facts.STOCK_IDLE, facts.MOST_SHOWN),
)

_IDEAS = {
    12: (_PARTNERS, _DIGGING, _RESERVES),
    13: (_JOINING, _PARTING, _PARTNERS),
    14: (_RESERVES, _DIGGING, _SPACES),
    15: (_NEW_CARDS, _SUMS, _PARTNERS),
    16: (_PARTING, _JOINING, _PARTNERS),
    17: (_NEW_CARDS, _DIGGING, _PARTNERS),
}


def course_of(total: int) -> tuple[Lesson, ...]:
    return (RULES_LESSONS[total], *_IDEAS.get(total, ()))
