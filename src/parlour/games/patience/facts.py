"""The habits that cost games of Patience, and what to do instead."""

from parlour.core.facts import Motif
from parlour.core.i18n import _

LAST_PASS = Motif("last-pass", _("Letting the last pass run out"))
PASSED_CARD = Motif("passed-card", _("Drawing past a card that will not come round again"))
OUT_OF_REACH = Motif("out-of-reach", _("Putting a card of the stock out of reach"))
NO_HOME = Motif("no-home", _("Filling the place that another card needs"))
DEEP_PILE = Motif("deep-pile", _("Leaving the deeper pile shut"))
WRONG_KING = Motif("wrong-king", _("Giving a space to the wrong king"))
EARLY_OFF = Motif("early-off", _("Playing to a foundation too soon"))
COVERED_CARD = Motif("covered-card", _("Covering a card that a foundation needs"))
IDLE_BUILD = Motif("idle-build", _("Playing a card that does nothing yet"))
IDLE_DRAW = Motif("idle-draw", _("Taking from the waste a card that could wait"))
UNSEEN_STOCK = Motif("unseen-hand", _("Choosing before the stock has been seen"))

TIPS = {
    UNSEEN_STOCK: _(
        "You choose better once you have seen the whole stock. In the first pass, put off any "
        "move that can wait, or that turns up nothing."
    ),
    IDLE_BUILD: _(
        "Play a card when it helps to turn up another. Until then, leave its place free for a "
        "face-down card that may need it."
    ),
    NO_HOME: _(
        "Two cards of the same rank and colour want the same place. Before you give it to one, "
        "see whether the other needs it more."
    ),
    DEEP_PILE: _("When only one of two piles can move, choose the one with more cards face down."),
    WRONG_KING: _(
        "A space holds one king. Before you fill it, see which king would help to turn up the "
        "most cards."
    ),
    EARLY_OFF: _(
        "Nothing can be built on a card once it is on its foundation. Keep it in the piles while "
        "a lower card of the other colour may need it."
    ),
    COVERED_CARD: _(
        "A covered card cannot go to its foundation. Do not build on one that is nearly due, "
        "unless that helps to turn up a card."
    ),
    OUT_OF_REACH: _(
        "Drawing shows every third card, so taking one changes which cards the next pass shows. "
        "Before you take it, see that you can still reach the cards that you need."
    ),
    PASSED_CARD: _(
        "Once you take a card from the waste, the next pass shows different cards. Play what you "
        "need from this pass before you draw past it."
    ),
    IDLE_DRAW: _(
        "Taking a card from the waste changes which cards the next pass shows. Make your other "
        "moves first, and take it when you know that it helps."
    ),
    LAST_PASS: _(
        "Three passes through the stock with no card moved lose the game. Before that, look for a "
        "pile to empty for a king, or a run to move off a card that a foundation needs."
    ),
}

CLUES = {
    UNSEEN_STOCK: _("It makes a choice before you have seen the whole stock."),
    IDLE_BUILD: _("It fills a place that a face-down card may need."),
    NO_HOME: _("It fills a place that another card needs."),
    DEEP_PILE: _("It leaves a deeper pile shut."),
    WRONG_KING: _("Another king has more use for that space."),
    EARLY_OFF: _("That card is still of use in the piles."),
    COVERED_CARD: _("It covers a card that a foundation needs."),
    OUT_OF_REACH: _("It shifts the stock, so that the draws miss a card that you need."),
    PASSED_CARD: _("It lets a card go by that will not come round again."),
    IDLE_DRAW: _("It shifts the stock before that is of any use."),
    LAST_PASS: _("A card must move before this pass ends."),
}
