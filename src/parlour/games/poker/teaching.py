"""What Poker Solitaire teaches."""

from parlour.core.i18n import _
from parlour.core.teaching import Teaching
from parlour.games.poker import facts
from parlour.games.poker.course import COURSE
from parlour.games.poker.explaining import explain
from parlour.games.poker.hands import Hand
from parlour.games.poker.ordinary import ordinary_move

TIPS = {
    facts.STRAIGHT_FLUSH_GIVEN_UP: _(
        "A straight flush is worth nearly four flushes. Keep its line open while its cards are "
        "unseen."
    ),
    facts.FOUR_GIVEN_UP: _("Three of a kind is one card from 50 points. Keep a cell for it."),
    facts.FULL_HOUSE_GIVEN_UP: _(
        "A line with only two ranks can still be a full house. Do not add a third."
    ),
    facts.FLUSH_GIVEN_UP: _(
        "One card of the wrong suit costs a line its flush. If you must spoil one, choose the "
        "line that needs the most cards."
    ),
    facts.STRAIGHT_GIVEN_UP: _(
        "Four ranks in a row can be finished at either end, by as many as eight cards. That is "
        "worth waiting for."
    ),
    facts.SUIT_MIXED: _(
        "Give each suit a line of its own from the start, all running the same way."
    ),
    facts.THIRD_RANK: _(
        "If your flushes run down the columns, keep each row to two ranks, for a full house."
    ),
    facts.ROOM_TAKEN: _(
        "A line that is growing needs its free cells. Put a stray card in a line with little "
        "to hope for."
    ),
    facts.SUIT_SPLIT: _("Finish one line of a suit before you start another."),
    facts.RANK_SPLIT: _(
        "Put a card in the line that has its rank, because pairs grow into full houses and four "
        "of a kind."
    ),
    facts.HAND_COMPLETED: _("When a big hand is there to be finished, finish it."),
    facts.STRAIGHT_FLUSH_BUILT: _(
        "Keep close cards of one suit together. The chance is small, but the prize is large."
    ),
    facts.FLUSH_BUILT: _(
        "Flushes are the surest points. Aim at four of them, and use the fifth line for strays."
    ),
    facts.STRAIGHT_BUILT: _("A line of mixed suits and ranks can still make a straight."),
}

_POINTS = "\N{NO-BREAK SPACE}· ".join(
    f"{hand.label} {hand.points}".replace(" ", "\N{NO-BREAK SPACE}")
    for hand in reversed(Hand)
    if hand.points
)
TEACHING = Teaching(TIPS, explain, ordinary_move, course=COURSE, reference=_POINTS)
