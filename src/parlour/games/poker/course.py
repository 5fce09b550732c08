"""The course in Poker Solitaire: the rules, a plan, and the hands that it is costly to give up."""

from collections.abc import Callable

from parlour.core.cards import DECK
from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.games.poker import facts
from parlour.games.poker.hands import Hand
from parlour.games.poker.rules import CELLS, LINES, State


def _makes(hand: Hand) -> Callable[[State, Cell, State], bool]:
    return lambda before, _cell, after: any(
        after.hand_in(line) is hand is not before.hand_in(line) for line in LINES
    )


def _deal(cards: str) -> str:
    """Returns a deal that begins with these cards."""
    names = dict.fromkeys((*cards.split(), *map(str, DECK)))
    return " ".join(list(names)[: len(CELLS)])


COURSE = (
    Lesson(
        "rules",
        _("The rules"),
        _(
            "Place 25 cards, one at a time, on a grid of five by five. Each row and each column "
            "is a poker hand, and you score all ten. A card stays where you put it."
        ),
        demonstration=Demonstration(
            4_000_000_988,
            {
                "c1": _(
                    "The face-up card may go in any free cell. Only 25 of the 52 cards are dealt, "
                    "and the panel lists those that you have not seen."
                ),
                "c2": _("K♥ goes under 6♥. Five cards of one suit in a line will be a flush."),
                "a1": _("6♣ goes in the row that has 6♥. A pair scores 2 points."),
                "d3 c4 c5 d1 d2 e1 d4": _(
                    "Seven more cards follow. Those of one suit share a column, and those of one "
                    "rank share a row."
                ),
                "c3": _("9♥ is the fifth heart in column c. That flush scores 20 points."),
                "a5 e2 d5 e5 e3 a3 e4 b4 a2 b5 b1 b3 b2": _("The rest of the cards fill the grid."),
                "": _(
                    "Each line’s hand and points are at its end, and the score is their sum. The "
                    "line under the table lists every hand’s points."
                ),
            },
        ),
        tasks=(
            Task(
                _("Make a pair: two cards of one rank in a line"),
                4_000_000_988,
                "a1",
                _makes(Hand.ONE_PAIR),
                "c1 c2",
            ),
            Task(
                _("Make a flush: five cards of one suit in a line"),
                4_000_000_803,
                "d2",
                _makes(Hand.FLUSH),
                "c1 a2 d3 b4 d5 d4 d1 b2 a3 b3",
            ),
            Task(
                _("Make a full house: three of one rank and two of another"),
                4_000_000_814,
                "a2",
                _makes(Hand.FULL_HOUSE),
                "d1 d2 c3 d4 c5 b1 c2 b4 c1 c4 b2 e2 a3 d3",
            ),
        ),
    ),
    Lesson(
        "hands",
        _("The hands"),
        _(
            "A line scores only its best hand, and the order of its cards does not matter. You "
            "have met the pair, the flush and the full house. Here are the others."
        ),
        demonstration=Demonstration(
            _deal("AC 2H 3S 4D 8C 8D KH 6S 9S 9D 9C 2D 3H 4H 5H 6H TS JS QS KS KC 5C 9H 7H AS"),
            {
                "e2": _(
                    "K♣ gives row 2 two pairs, for 5 points. Row 3 has three of a kind, for 10."
                ),
                "e1": _(
                    "5♣ makes a straight in row 1, for 15: five ranks in order, of any suits. An "
                    "ace may be the lowest card or the highest."
                ),
                "e3": _("9♥ makes four of a kind in row 3, for 50."),
                "e4": _("7♥ makes a straight flush in row 4, for 75: a straight in one suit."),
                "": _(
                    "The last card goes in the last cell by itself. A♠ makes a royal flush in row "
                    "5, for 100: ten to ace, in one suit."
                ),
            },
            " ".join(f"{column}{row}" for row in "12345" for column in "abcd"),
        ),
        tasks=(
            Task(
                _("Make a straight: five ranks in order"),
                _deal("6H 9C 7D TS 8D 8S KH 8C"),
                "b3",
                _makes(Hand.STRAIGHT),
                "b1 b2 b4 b5 d1 d2 a4",
            ),
            Task(
                _("Make a royal flush: ten to ace, in one suit"),
                _deal("KD TD AD JD QS QC 3D 7D QD"),
                "b4",
                _makes(Hand.ROYAL_FLUSH),
                "a4 c4 d4 e4 b1 c1 e1 e2",
            ),
        ),
    ),
    Lesson(
        "flushes",
        _("Give each suit a line"),
        _(
            "A flush is the surest way to 20 points. Give each suit a line of its own, all running "
            "the same way, and keep the fifth line for cards that fit nowhere else."
        ),
        (facts.FLUSH_GIVEN_UP, facts.FLUSH_BUILT, facts.SUIT_MIXED, facts.SUIT_SPLIT),
        Demonstration(
            3_000_000_628,
            {
                "d4": _(
                    "Columns a and b are flushes, and column c has three hearts. Any other suit "
                    "would spoil it, so 3♦ goes in column d, which is spoilt already."
                ),
                "c4": _("2♥ is the fourth heart in column c."),
                "c5": _("8♥ is the fifth."),
                "": _("Column c is a third flush. With 3♦ in it, those 20 points would be lost."),
            },
            "d1 b2 c3 d3 a4 a5 c1 b3 b4 b5 d2 b1 a1 a2 e2 a3 e3 e5 e4 e1 c2",
        ),
    ),
    Lesson(
        "full-houses",
        _("Aim for full houses across"),
        _(
            "If your flushes run down the columns, the rows can make full houses, at 25 points "
            "each. A full house has only two ranks, so do not put a third rank in a row that "
            "could still make one."
        ),
        (facts.FULL_HOUSE_GIVEN_UP, facts.THIRD_RANK, facts.RANK_SPLIT),
        Demonstration(
            3_000_000_006,
            {
                "a3": _(
                    "5♣ belongs with the clubs in column a. But row 2 has only queens and kings, "
                    "so a2 must wait. Row 3 has three ranks already, so a3 costs little."
                ),
                "": _(
                    "Any of three cards would now make a full house at a2. Two of them are clubs, "
                    "and would help the flush as well."
                ),
            },
            "a1 b2 b3 c4 c2 b5 c1 d2 d3 a4 e2 c5 d5 c3 e5 b1 e1",
        ),
    ),
    Lesson(
        "big-hands",
        _("Put the big hands first"),
        _(
            "Four of a kind scores 50 and a straight flush 75, so either beats a flush. "
            "Keep a cell for the card that would make one, and finish a big hand when you can."
        ),
        (
            facts.FOUR_GIVEN_UP,
            facts.STRAIGHT_FLUSH_GIVEN_UP,
            facts.HAND_COMPLETED,
            facts.STRAIGHT_FLUSH_BUILT,
            facts.ROOM_TAKEN,
        ),
        Demonstration(
            3_000_000_040,
            {
                "b3": _(
                    "9♦ belongs with the diamonds in column b. But row 1 has three eights, and b1 "
                    "is its last free cell. So 9♦ goes to b3, though that is row 3’s third rank."
                ),
                "": _(
                    "If the last eight comes, it goes at b1 for four of a kind. It is a diamond, "
                    "so it would help the flush too."
                ),
            },
            "c1 d1 a2 c3 b4 b5 a1 b2 e1 a3",
        ),
    ),
)
