"""The course in Patience: the rules, and then the habits that cost the ordinary player most."""

from parlour.core.cards import KING
from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.games.patience import facts
from parlour.games.patience.sight import face_down_count
from parlour.games.patience.state import Build, Move, State, Twist


def _turns_up(before: State, _move: Move, after: State) -> bool:
    return face_down_count(after) < face_down_count(before)


def _has_two_off(_before: State, _move: Move, after: State) -> bool:
    return sum(after.foundations) == 2


def _plays_from_waste(before: State, move: Move, _after: State) -> bool:
    return not isinstance(move, Twist) and move.card in before.waste


def _moves_king(_before: State, move: Move, _after: State) -> bool:
    return isinstance(move, Build) and move.card.rank == KING


COURSE = (
    Lesson(
        "rules",
        _("The rules"),
        _(
            "You win by moving all 52 cards to the four foundations, each suit from its ace up. "
            "To get at them, you must first turn up the cards that lie face down."
        ),
        demonstration=Demonstration(
            4_000_000_036,
            {
                "3D-5": _(
                    "The piles build down in alternating colours, so 3♦ can go on 4♣. The card "
                    "beneath it then turns up."
                ),
                "AH-F": _("An ace starts a foundation."),
                "2H-F": _(
                    "A foundation goes up in its suit. A card that is put there stays there."
                ),
                "AC-F": _("Each suit has a foundation of its own."),
                "2C-5": _(
                    "2♣ could go to its foundation, or on 3♦. From now on, moving 4♣ takes both "
                    "of these with it."
                ),
                "KD-1": _("The first pile is empty. Only a king may go in a space."),
                "twist": _(
                    "Click the stock to draw. That turns three cards onto the waste, or one if "
                    "you choose the easier game."
                ),
                "3C-7": _(
                    "Only the top card of the waste can be played: 3♣ goes on 4♥. The strip "
                    "below is the coach’s list of the stock, which a later lesson explains."
                ),
                "": _(
                    "When the stock runs out, a draw turns the waste over. Three passes in a row "
                    "with no card moved lose the game."
                ),
            },
        ),
        tasks=(
            Task(
                _("Move a card so that a face-down one turns up"), 4_000_000_038, "6C-2", _turns_up
            ),
            Task(_("Put two cards on a foundation"), 4_000_000_049, "AC-F 2C-F", _has_two_off),
            Task(
                _("Draw once, and play the card that comes"),
                4_000_000_051,
                "twist QH-2",
                _plays_from_waste,
            ),
            Task(
                _("Empty a pile, and move a king into the space"),
                4_000_000_052,
                "TD-5 KH-1",
                _moves_king,
            ),
        ),
    ),
    Lesson(
        "places",
        _("Keep a place free"),
        _(
            "Only one card can go on another, and only one king in a space. Before you fill a "
            "place, see whether another card needs it more."
        ),
        (facts.NO_HOME, facts.WRONG_KING, facts.IDLE_BUILD, facts.DEEP_PILE, facts.COVERED_CARD),
    ),
    Lesson(
        "foundations",
        _("Do not rush to the foundations"),
        _(
            "Nothing can be built on a card once it is on its foundation. Keep it in the piles "
            "while a lower card of the other colour may need to go on it."
        ),
        (facts.EARLY_OFF,),
    ),
    Lesson(
        "stock",
        _("Plan with the stock"),
        _(
            "The strip lists the stock in order. Drawing in threes reaches only the raised cards, "
            "in this pass or the next. Taking a card moves the later ones along, so see first "
            "that you can still reach the one that you need."
        ),
        (
            facts.OUT_OF_REACH,
            facts.PASSED_CARD,
            facts.IDLE_DRAW,
            facts.UNSEEN_STOCK,
            facts.LAST_PASS,
        ),
    ),
)
