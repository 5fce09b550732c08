"""The course in Stained Glass. Its boards grow from three panes to the whole window.

The strategy is that of the game's manual: corners, then edges, then the middle.
"""

from collections.abc import Callable

from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.games.glass import facts
from parlour.games.glass.aims import panes_taken
from parlour.games.glass.colours import Colour
from parlour.games.glass.geometry import is_corner, is_on_rim
from parlour.games.glass.rules import CELLS, HEIGHT, WIDTH, Jump, State


def _board(rows: str, left: int = 0, top: int = 0) -> str:
    """Sets a small board in the window, so many cells from its left and its top."""
    lines = [*[""] * top, *("." * left + row for row in rows.split("/")), *[""] * HEIGHT]
    return "/".join(line.ljust(WIDTH, ".") for line in lines[:HEIGHT])


def _frees_corner(before: State, jump: Jump, _after: State) -> bool:
    return is_corner(jump.start) and before[jump.start].panes > 1 and not is_on_rim(jump.landing)


def _clears_edges(_before: State, _jump: Jump, after: State) -> bool:
    return all(after[cell].panes < 2 for cell in CELLS if is_on_rim(cell))


def _takes(count: int) -> Callable[[State, Jump, State], bool]:
    return lambda before, jump, _after: panes_taken(before, jump) >= count


def _makes(colour: Colour) -> Callable[[State, Jump, State], bool]:
    return lambda _before, _jump, after: colour in after.colours


def _win(rows: str, solution: str) -> Task:
    return Task(_("Leave a single pane"), _board(rows, 4, 1), solution)


def _corner(words: str, deal: int | str, solution: str) -> Task:
    return Task(words, deal, solution, _frees_corner, lit=("a1",))


def _edges(rows: str, solution: str, *mixtures: str) -> Task:
    words = _("Leave no mixture on the edge of the window")
    return Task(words, _board(rows), solution, _clears_edges, lit=mixtures)


MIXTURES = "mixtures"
_FREE_CORNER = _("Jump the mixture in the corner diagonally inwards")
_PREPARE_CORNER = _("Prepare b2, and then jump the mixture in the corner over it")

_WHOLE_DEAL = 4_000_001_950
_WHOLE_GAME = {
    "b4-b2": _(
        "Start with the corners. Yellow lands on blue, to make green beside the green at a1."
    ),
    "a1-c3": _("Now that green can jump inwards. It lands on green, and takes four panes."),
    "l1-j3": _(
        "The violet at l1 has violet beside it already. It makes a white at j3, where there are "
        "plenty of panes to take it apart. The other corners are primaries, and can wait."
    ),
    "i1-g3": _("Next come the edges. The green at i1 jumps inwards, over green."),
    "g6-i6": _("Three violets lie in a row on the bottom edge. One jump clears two of them."),
    "g1-i1": _("The violet at h1 has no violet to jump, so blue breaks it up."),
    "e1-g1 j1-l1 a6-c6 a4-a6 j6-h6 e3-c5 d6-b4 d4-b4 a3-c5 f6-d4 i3-k3": _(
        "Yellow breaks up the orange at f1. Ten more jumps follow quickly, round the edges."
    ),
    "l5-j3 l2-l4 l4-j2 b6-d6 c6-c4 d6-f6 c1-a1 a1-a3": _(
        "This jump and seven more deal with the last mixtures on the edges."
    ),
    "a6-a4 a2-a4 d2-b4 b5-d3 d4-d2 c2-e2 f2-d2 d1-d3 c4-e6 a4-c4": _(
        "Now work in from one side. This jump and nine more clear the left, and leave no pane "
        "behind."
    ),
    "e4-g2 c4-e2 c3-e1 e2-g4 h6-h4 f4-h4 e6-g4 e1-g1 f6-f4 g5-i3 h5-h3": _(
        "This jump and ten more go on to the right. The panes stay in one group as it shrinks."
    ),
    "f4-h2 g3-g1 h1-j1 g4-i2 g1-i3 k6-i4 l1-j1 j1-j3 i6-i4 l6-j4 i2-k4": _(
        "This jump and ten more fetch the outlying panes in, while they still have neighbours."
    ),
}

COURSE = (
    Lesson(
        "rules",
        _("Jump to one pane"),
        _(
            "A pane jumps over its neighbour, in any of eight directions, and the neighbour goes. "
            "You win when only one pane is left. Red, yellow and blue are the primaries."
        ),
        demonstration=Demonstration(
            _board("RB../...Y/...Y/...Y", 4, 1),
            {
                "e2-g2": _("Red jumps over blue to an empty cell. Any primary clears any other."),
                "h5-h3": _("A pane may also land on its own colour. That takes two panes at once."),
                "g2-i4": _("Jumps go diagonally too."),
                "": _("One pane is left, and that wins. The fewer jumps you take, the better."),
            },
        ),
        tasks=(
            _win("/BR/.B", "e3-g3 g3-e5"),
            _win("...B/B.Y/.R", "h2-f4 e3-g5 f4-h6"),
            _win("..R/RB/.YB", "g2-e4 e3-e5 g4-e4 e4-e6"),
        ),
    ),
    Lesson(
        MIXTURES,
        _("Mix and unmix"),
        _(
            "Orange, green and violet are mixtures: two panes in one cell, as their two shapes "
            "show. A primary can jump only a mixture that contains it: red can jump orange, but "
            "not green."
        ),
        demonstration=Demonstration(
            _board("YYYG/BOG./..RB", 4, 1),
            {
                "e2-e4": _("Yellow clears the blue, as any primary would."),
                "f2-f4": _("Orange is red and yellow. Yellow jumps it, and leaves the red."),
                "h4-f4": _("Colours mix where they land: blue on yellow makes green."),
                "g2-e4": _("This yellow clears the red, and lands on its own colour."),
                "h2-f4": _(
                    "A mixture cannot jump a primary, or a different mixture. Green jumps green "
                    "and lands on green, so two greens go, which is four panes."
                ),
                "e4-g4": _("Yellow takes itself out of the green, which leaves blue."),
                "f4-h4": _("Blue clears the yellow."),
                "": _("One pane is left. A last mixture would be two panes, and would not win."),
            },
        ),
        tasks=(
            _win(".Y/OR", "f2-d4 f3-d3 d3-d5"),
            _win("BO/.RO", "f3-d1 g3-e1 d1-f1 e1-g1"),
        ),
    ),
    Lesson(
        "landings",
        _("Landings, and white"),
        _(
            "A pane may land on an empty cell, on its own colour, or on a colour that shares no "
            "primary with it. So green can land on red, but not on yellow, blue, orange or violet."
        ),
        (facts.WHITE_LEFT,),
        Demonstration(
            _board("GGRB/G.RY/YB", 4, 1),
            {
                "e2-g2": _(
                    "The green at e2 has yellow in it, so it cannot land on the yellow at e4. It "
                    "can land on the red at g2. All three primaries together make white."
                ),
                "g3-g1": _("Any colour can jump a white, and takes itself out. Red leaves green."),
                "h2-f2": _("Blue takes itself out of the green, which leaves yellow."),
                "": _(
                    "The white has been taken apart. A white can jump only another white, so "
                    "make one only where there are panes to jump it."
                ),
            },
        ),
        (
            Task(_("Make a white"), _board("OOR/OO/Y.B", 4, 1), "e2-g4", _makes(Colour.WHITE)),
            Task(
                _("Jump the white, so that it turns orange"),
                _board(".R/BW/..Y", 4, 1),
                "e3-g3",
                _makes(Colour.ORANGE),
            ),
            Task(
                _("Take the white apart, and leave a single pane"),
                _board(".Y/W/RY", 4, 1),
                "f2-d4 e4-e2 e2-e4 d4-f4",
            ),
        ),
    ),
    Lesson(
        "together",
        _("Keep the panes together"),
        _(
            "A pane with no neighbour can neither jump nor be jumped. Before each jump, see which "
            "pane it would leave alone, and whether a neighbour needs to jump first."
        ),
        (
            facts.ISOLATED,
            facts.STRANDED,
            facts.SPLIT,
            facts.STRAYED,
            facts.TOO_SOON,
            facts.DEAD_END,
            facts.FAR_AHEAD,
        ),
    ),
    Lesson(
        "corners",
        _("First, free the corners"),
        _(
            "Nothing can jump over a corner, so a mixture there has to jump out by itself. Make "
            "the same mixture beside it, or white, and jump diagonally inwards. Do this first."
        ),
        (facts.CORNERED,),
        Demonstration(
            _board("GRRY/VBOB/OBGY/BYBG"),
            {
                "b4-b2": _(
                    "The green at a1 has no green to jump. Yellow lands on the blue at b2, and "
                    "makes one."
                ),
                "a1-c3": _("Now the green jumps inwards. Along the edge, it would be stuck again."),
                "": _("The corner is free. A primary there could wait, as it jumps any primary."),
            },
        ),
        (
            _corner(_FREE_CORNER, _board("OVV/OOY/VVB"), "a1-c3"),
            _corner(_PREPARE_CORNER, _board("GGRR/RRGG/GBRO/RBRV"), "d2-b2 a1-c3"),
            _corner(_PREPARE_CORNER, _board("OVVRR/RGVGR/OBOBO/YBYRY"), "c4-c2 d4-b2 a1-c3"),
        ),
    ),
    Lesson(
        "edges",
        _("Next, clear the edges"),
        _(
            "The edge is the ring of cells next to the window’s frame. A mixture there can be "
            "jumped only along the edge. Jump it inwards over its own colour if it has a landing, "
            "and otherwise break it up with one of its primaries."
        ),
        (facts.ON_EDGE,),
        Demonstration(
            _board("RBYVBB/RBYBVV/OORVBV/RRVGRG"),
            {
                "d1-f3": _("The violet at d1 jumps inwards, over violet. That is the quick way."),
                "a2-a4": _(
                    "Red is part of orange, so a jump along the edge breaks up the one at a3."
                ),
                "": _("Row 1 and column a are the edge here. Only primaries are left on them."),
            },
        ),
        (
            _edges("BBRBYG/BORRGO/YBVYVY/YYVGOV", "e1-g1", "f1"),
            _edges("BBYRRBY/VOYGOVO/BYBYRYG/GBOGVVG", "a1-a3 a3-a5", "a2", "a4"),
            _edges("BBYYBRRG/BRVRRYYV/RBVOVOBR/OGYGYOGG", "f2-h2 h1-h3 a3-a5", "h1", "a4"),
        ),
    ),
    Lesson(
        "big-jumps",
        _("Take many panes at once"),
        _(
            "When three cells in a row hold the same mixture, one jump empties two of them, and "
            "takes four panes. With three whites, it takes six. Look for a jump that lines them up."
        ),
        (facts.BIG_TAKE,),
        Demonstration(
            _board("OYVBGGYV/GBRYBROB/VVGGRGYB/BOOGROOV/BGGOVRBB"),
            {
                "b2-d2": _(
                    "The greens at e1 and c3 have a yellow between them. Blue turns it green."
                ),
                "e1-c3": _("Now three greens are in a row, and one jump takes four panes."),
                "": _("That is five panes in two jumps, where primaries might have taken two."),
            },
        ),
        (
            Task(
                _("Take four panes with one jump"),
                _board("OOVYOYGGV/VYBYGORBY/BRBOVVYBR/GRBORGGGG/YRBOGVOYO"),
                "d3-d5",
                _takes(4),
            ),
            Task(
                _("Line up three whites, and take six panes"),
                _board("OOOGROBYWW/BGRGRVVOOG/VOORRRVWBV/VRVWVORBRY/VOOVYOVWWB"),
                "e5-g5 g5-i5",
                _takes(6),
            ),
        ),
    ),
    Lesson(
        "whole-board",
        _("The whole window"),
        _(
            "Free the corners, clear the edges, and then work inwards with the panes in one group. "
            "In a game you can back up as often as you like, so go back when a pane is cut off."
        ),
        demonstration=Demonstration(
            _WHOLE_DEAL,
            {
                **_WHOLE_GAME,
                "": _("Near the end, work out the whole line first. You will finish this one."),
            },
        ),
        tasks=(
            Task(
                _("Finish the game: leave a single pane"),
                _WHOLE_DEAL,
                "i3-k5 k5-k3 j2-l4 l4-l2 l2-j4 i4-k4",
                opening=" ".join(_WHOLE_GAME),
            ),
            _corner(_PREPARE_CORNER, 4_000_000_124, "d4-b2 a1-c3"),
        ),
    ),
)
