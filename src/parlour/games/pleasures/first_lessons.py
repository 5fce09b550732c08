"""The lesson that teaches each addition game's rules."""

from collections.abc import Callable
from functools import partial

from parlour.core.cards import ACE, JACK, QUEEN, TEN
from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.games.pleasures.state import Discard, Move, Shift, State

_Test = Callable[[State, Move, State], bool]


def _ranks(move: Move) -> list[int]:
    return sorted(card.rank for card in move.cards) if isinstance(move, Discard) else []


def _discards(count: int, *, lowest: int = ACE, highest: int = ACE) -> _Test:
    """The group has so many cards. Its lowest and its highest are at least these."""

    def test(_before: State, move: Move, _after: State) -> bool:
        ranks = _ranks(move)
        return len(ranks) == count and ranks[0] >= lowest and ranks[-1] >= highest

    return test


def _totals(total: int) -> _Test:
    return lambda _before, move, _after: len(_ranks(move)) == 2 and sum(_ranks(move)) == total


def _pair(total: int, deal: int, solution: str) -> Task:
    words = _("Discard two cards that total {total}").format(total=total)
    return Task(words, deal, solution, _totals(total))


def _has_cleared_eight(_before: State, _move: Move, after: State) -> bool:
    return len(after.discarded) >= 8


def _shifts(_before: State, move: Move, _after: State) -> bool:
    return isinstance(move, Shift)


_rules = partial(Lesson, "rules", _("The rules"))
_FOUR_DISCARDS = _("Clear eight cards, by looking at the new ones as they come")

RULES_LESSONS = {
    10: _rules(
        _(
            "Discard all 52 cards to win. Two cards go together if they total ten, and an ace "
            "counts as one. Tens, jacks, queens and kings go only as four of a kind."
        ),
        demonstration=Demonstration(
            4_000_000_071,
            {
                "7H+3D": _("7♥ and 3♦ total ten. Click one and then the other to discard them."),
                "6S+4D": _("The stock has filled the gaps. 6♠ and 4♦ total ten as well."),
                "TS+TH+TD+TC": _("All four tens are on the table, so they can go together."),
                "": _("Go on until the cards are gone. If nothing can go, the game is lost."),
            },
        ),
        tasks=(
            _pair(10, 4_000_000_072, "8H+2H"),
            Task(_("Discard four of a kind"), 4_000_000_099, "KS+KH+KD+KC", _discards(4)),
            Task(_FOUR_DISCARDS, 4_000_000_100, "9H+AD 8C+2S 6S+4H 8H+2D", _has_cleared_eight),
        ),
    ),
    11: _rules(
        _(
            "Discard all 52 cards to win. Two cards go together if they total eleven, and an ace "
            "counts as one. A jack, a queen and a king go as a group of three."
        ),
        demonstration=Demonstration(
            4_000_000_102,
            {
                "9D+2D": _("9♦ and 2♦ total eleven. Click one and then the other to discard them."),
                "8C+3H": _("The stock has filled the gaps. 8♣ and 3♥ total eleven as well."),
                "KS+QH+JS": _("A jack, a queen and a king go together, whatever their suits."),
                "": _("Go on until the cards are gone. If nothing can go, the game is lost."),
            },
        ),
        tasks=(
            _pair(11, 4_000_000_103, "8S+3D"),
            Task(_("Discard a jack, a queen and a king"), 4_000_000_105, "KD+QH+JS", _discards(3)),
            Task(_FOUR_DISCARDS, 4_000_000_108, "8H+3S TH+AD 9H+2D 8D+3D", _has_cleared_eight),
        ),
    ),
    12: _rules(
        _(
            "Discard all 52 cards to win. Two cards go together if they total twelve, with an "
            "ace as 1 and a jack as 11. A queen goes with a king."
        ),
        demonstration=Demonstration(
            4_000_000_111,
            {
                "9C+3D": _(
                    "Only the uncovered card of a pile can be used. 9♣ and 3♦ total twelve."
                ),
                "KD+QS": _("That has uncovered Q♠, and a queen goes with a king."),
                "9H+3S": _(
                    "The four cards at the side are reserves. You can use them at any time."
                ),
                "": _(
                    "Nothing is refilled, and no card may move to an empty pile. Every card is in "
                    "view, so you can plan the whole game."
                ),
            },
        ),
        tasks=(
            _pair(12, 4_000_000_112, "9S+3D"),
            Task(
                _("Discard a queen and a king"), 4_000_000_113, "KH+QD", _discards(2, lowest=QUEEN)
            ),
        ),
    ),
    13: _rules(
        _(
            "Discard all 52 cards to win. Two cards go together if they total thirteen and touch, "
            "at a side or a corner. An ace is 1, a jack 11 and a queen 12, and a king goes alone."
        ),
        demonstration=Demonstration(
            4_000_000_117,
            {
                "JD+2H": _("A jack counts as 11, so J♦ and 2♥ total thirteen. They also touch."),
                "KC": _(
                    "The cards above fell into the gaps, and the stock filled the columns from "
                    "the left. A king is thirteen by itself."
                ),
                "QC+AS": _("A queen counts as 12, so it goes with an ace that it touches."),
                "": _("Once the stock is empty, a column’s top card may move to an empty column."),
            },
        ),
        tasks=(
            _pair(13, 4_000_000_118, "7D+6H"),
            Task(_("Discard a king"), 4_000_000_119, "KH", _discards(1)),
            Task(
                _("Discard a jack or a queen, with its partner"),
                4_000_000_120,
                "QC+AS",
                _discards(2, highest=JACK),
            ),
        ),
    ),
    14: _rules(
        _(
            "Discard all 52 cards to win. Two uncovered cards go together if they total fourteen. "
            "An ace is 1, a jack 11, a queen 12 and a king 13."
        ),
        demonstration=Demonstration(
            4_000_000_121,
            {
                "KS+AC": _("A king counts as 13, so K♠ and A♣ total fourteen."),
                "deal": _(
                    "Click the stock when you want more cards. Each pile gets one, from the left. "
                    "A deal is a move like any other."
                ),
                "JD+3H": _("The two cards that lie apart are reserves. J♦ can go with 3♥."),
                "": _("An empty pile is a space. The uncovered card of any pile may move into it."),
            },
        ),
        tasks=(
            _pair(14, 4_000_000_122, "QC+2C"),
            Task(
                _("Deal from the stock, and then discard a pair"),
                4_000_000_124,
                "deal 9H+5D",
                _totals(14),
            ),
            Task(_("Move a card into a space"), 4_000_000_500, "6H-5", _shifts, "deal JH+3C KC+AS"),
        ),
    ),
    15: _rules(
        _(
            "Discard all 52 cards to win. Any number of cards from ace to nine go together if "
            "they total fifteen. The ten, jack, queen and king of one suit go as a group."
        ),
        demonstration=Demonstration(
            4_000_000_153,
            {
                "8H+7S": _(
                    "8♥ and 7♠ total fifteen. Click one and then the other to discard them."
                ),
                "9D+3S+2S+AC": _("A sum can be longer. An ace is 1, so 9 + 3 + 2 + A is fifteen."),
                "KS+QS+JS+TS": _(
                    "The ten, jack, queen and king of spades are all here, so they go."
                ),
                "": _("The stock fills every gap. If nothing can go, the game is lost."),
            },
        ),
        tasks=(
            _pair(15, 4_000_000_154, "9C+6S"),
            Task(_("Discard three cards that total 15"), 4_000_000_155, "8S+4D+3D", _discards(3)),
            Task(
                _("Discard the ten, jack, queen and king of one suit"),
                4_000_000_427,
                "KS+QS+JS+TS",
                _discards(4, lowest=TEN),
            ),
        ),
    ),
    16: _rules(
        _(
            "Discard all 52 cards to win. Two cards go together if they total sixteen and touch, "
            "at a side or a corner. A jack is 11, a queen 12 and a king 13. An ace goes with a two."
        ),
        demonstration=Demonstration(
            4_000_000_431,
            {
                "TC+6D": _("10♣ and 6♦ total sixteen, and they touch."),
                "KC+3H": _(
                    "The later cards have closed up, as words do on a page. K♣ goes with 3♥."
                ),
                "2D+AS": _("An ace and a two go together, if they touch."),
                "": _("The stock fills the last places. Every discard changes which cards touch."),
            },
        ),
        tasks=(
            _pair(16, 4_000_000_432, "KD+3H"),
            Task(_("Discard an ace and a two"), 4_000_000_434, "2S+AD", _totals(3)),
        ),
    ),
    17: _rules(
        _(
            "Discard all 52 cards to win. Two face-up cards go together if they total seventeen, "
            "with a jack as 11, a queen as 12 and a king as 13. An ace, a two and a three go as "
            "a group of three."
        ),
        demonstration=Demonstration(
            4_000_000_436,
            {
                "KC+4H": _("K♣ and 4♥ total seventeen. The cards beneath them will turn up."),
                "QC+5D": _("A queen counts as 12, so it goes with a five."),
                "3H+2S+AD": _("An ace, a two and a three go together."),
                "": _("The stock refills only the three cards in the centre, and never the piles."),
            },
        ),
        tasks=(
            _pair(17, 4_000_000_437, "KS+4D"),
            Task(_("Discard an ace, a two and a three"), 4_000_000_438, "3S+2H+AH", _discards(3)),
        ),
    ),
}
