"""The course in DoubleLink. It has no clock, so it teaches where a piece should go."""

from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.games.doublelink import facts
from parlour.games.doublelink.field import Placement, count_meanies
from parlour.games.doublelink.rules import State


def _clears_meany(before: State, _move: Placement, after: State) -> bool:
    return count_meanies(after.field) < count_meanies(before.field)


def _clears_level(before: State, _move: Placement, after: State) -> bool:
    return after.levels_cleared > before.levels_cleared


COURSE = (
    Lesson(
        "rules",
        _("The rules"),
        _(
            "Clear the frowning Meanies by lining up four of one colour, across or down. In a "
            "game the pieces fall, and you steer them with the arrows and turn them with Space. "
            "In lessons and puzzles they wait, and you click where each is to stop."
        ),
        demonstration=Demonstration(
            4_000_002_005,
            {
                "g9-g10": _(
                    "A piece is two links. These blue ones land on the blue Meany: that is three."
                ),
                "g7-g8": _(
                    "Four or more of one colour in a line vanish, and the Meany goes with them."
                ),
                "c16-b16": _("A line may run across too, so yellow goes beside the yellow Meany."),
                "f16-g16": _(
                    "A falling piece can slide sideways, even under an overhang. The route shows "
                    "how these reds get under the red Meany. A circling arrow would mark a turn."
                ),
                "": _(
                    "A level ends with its last Meany. The game ends when the pile reaches the top."
                ),
            },
        ),
        tasks=(
            Task(
                _("Clear a Meany with this piece"),
                4_000_000_815,
                "e6-e7",
                _clears_meany,
                "b8-a8 d8-e8",
            ),
            Task(
                _("Slide this piece under the red Meanies, to clear them"),
                "Meanies: c12=B c13=R c14=R g15=Y Pieces: RR BY YY",
                "c15-c16",
                _clears_meany,
            ),
            Task(
                _("Clear the last Meany with this piece"),
                4_000_000_816,
                "g12-h12",
                _clears_level,
                "f10-g10 h9-g9 a16-b16 b14-b15 g8-f8 c15-c16 h13-g13 g11-g12",
            ),
        ),
    ),
    Lesson(
        "meanies",
        _("Go for the Meanies"),
        _(
            "Only Meanies end a level, so aim each piece at one. Look at the next piece too: "
            "together, the two can often clear a Meany that neither could alone."
        ),
        (facts.LEVEL_CLEARED, facts.MEANY_LINED_UP, facts.MEANY_CLEARED),
    ),
    Lesson(
        "burying",
        _("Keep your lines open"),
        _(
            "A link of the wrong colour blocks the Meany or the line that it lands on, until you "
            "clear it with three more of its own colour. Drop a link that you cannot use where "
            "it blocks nothing."
        ),
        (
            facts.MEANY_DUG_OUT,
            facts.MEANY_BURIED,
            facts.LINE_CAPPED,
            facts.BURIED_DEEPER,
            facts.COLOURS_MIXED,
        ),
        Demonstration(
            "Meanies: c16=R h16=R Links: c14-c15=RR h14-h15=YY Pieces: BB YY RR RR BY",
            {
                "e15-e16": _(
                    "No Meany is blue. On column c these links would block the line of reds, and "
                    "on column h they would bury the Meany deeper. So they go in an empty column."
                ),
                "h12-h13": _("Two yellows block the Meany at h16. Two more clear them away."),
                "c12-c13": _("The line in column c is still open, so these reds finish it."),
                "": _("The last Meany has been dug out, and is ready for a line of its own."),
            },
        ),
    ),
    Lesson(
        "chains",
        _("Set off a chain"),
        _(
            "When a line vanishes, the links that it held up fall. If they make another line, "
            "that is a chain of two steps, called a double. Three steps are a triple. Each step "
            "scores more than the last."
        ),
        (facts.CHAIN,),
    ),
)
