"""The course in Stained Glass. Its boards grow from three panes to the whole window.

The strategy is that of the game's manual: corners, then edges, then the middle.
"""

from collections.abc import Callable

from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.i18n import _
from parlour.games.glass import facts
from parlour.games.glass.aims import panes_taken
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


def _win(rows: str, solution: str) -> Task:
    return Task(_("Leave a single pane"), _board(rows, 4, 1), solution)


def _corner(words: str, deal: int | str, solution: str) -> Task:
    return Task(words, deal, solution, _frees_corner, lit=("a1",))


def _edges(rows: str, solution: str, *mixtures: str) -> Task:
    words = _("Leave no mixture on the edge of the window")
    return Task(words, _board(rows), solution, _clears_edges, lit=mixtures)


_FREE_CORNER = _("Jump the mixture in the corner diagonally inwards")
_PREPARE_CORNER = _("Prepare b2, and then jump the mixture in the corner over it")

_WHOLE_DEAL = 4_000_001_950
_WHOLE_GAME = {
    "b4-b2": _(
        "Start with the corners. Yellow lands on blue, to make green beside the green at a1."
    ),
    "a1-c3": _("Now that green can jump inwards. It lands on green, and takes four panes."),
    "l1-j3": _("The violet at l1 has violet beside it already. The other corners are primaries."),
    "i1-g3": _("Next come the edges. Jump their mixtures inwards, over their own colour."),
    "g6-i6 g1-i1 e1-g1 j1-l1 a6-c6": _("Break up the ones that cannot jump, with primaries."),
    "a4-a6 j6-h6 e3-c5 d6-b4 d4-b4 a3-c5 f6-d4 i3-k3": _("Go on round the edges like this."),
    "l5-j3 l2-l4 l4-j2 b6-d6 c6-c4 d6-f6 c1-a1 a1-a3": _("These jumps deal with the last of them."),
    "a6-a4 a2-a4 d2-b4 b5-d3 d4-d2 c2-e2 f2-d2 d1-d3 c4-e6 a4-c4": _(
        "No mixture is left on an edge. Now work in from one side, and leave no pane behind."
    ),
    "e4-g2 c4-e2 c3-e1 e2-g4 h6-h4 f4-h4 e6-g4 e1-g1 f6-f4 g5-i3 h5-h3": _(
        "Keep the panes in one group as it shrinks."
    ),
    "f4-h2 g3-g1 h1-j1 g4-i2 g1-i3 k6-i4 l1-j1 j1-j3 i6-i4 l6-j4 i2-k4": _(
        "Fetch the outlying panes in, while they still have neighbours."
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
        "mixtures",
        _("Mix and unmix"),
        _(
            "Orange, green and violet are mixtures: two panes in one cell, as their two shapes "
            "show. A primary can jump over a mixture only if it is part of it."
        ),
        demonstration=Demonstration(
            _board("YYYG/BOG./..RB", 4, 1),
            {
                "e2-e4": _("Yellow clears the blue, as any primary would."),
                "f2-f4": _("Orange is red and yellow. Yellow jumps it, and leaves the red."),
                "h4-f4": _("Colours mix where they land: blue on yellow makes green."),
                "g2-e4": _("This yellow clears the red, and lands on its own colour."),
                "h2-f4": _("A mixture jumps only itself or white. Three in a row lose four panes."),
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
            "A mixture on the edge can be jumped only along the edge. Jump it inwards over its own "
            "colour if you can, and otherwise break it up with one of its primaries."
        ),
        (facts.ON_EDGE,),
        Demonstration(
            _board("RBYVBB/RBYBVV/OORVBV/RRVGRG"),
            {
                "d1-f3": _("The violet at d1 jumps inwards, over violet. That is the quick way."),
                "a2-a4": _(
                    "Red is part of orange, so a jump along the edge breaks up the one at a3."
                ),
                "": _("Only primaries are left on the edge, and those are easy to move."),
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
            "Three of one mixture in a row lose four panes in one jump. White is all three "
            "primaries, and three whites lose six. But a last white is hard to take apart, so "
            "make one only with a plan."
        ),
        (facts.BIG_TAKE, facts.WHITE_LEFT),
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
            Task(
                _("Take the white apart, and leave a single pane"),
                _board(".Y/W/RY", 4, 1),
                "f2-d4 e4-e2 e2-e4 d4-f4",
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
            _corner(_PREPARE_CORNER, 4_000_000_124, "d4-b2 a1-c3"),
            Task(
                _("Finish the game: leave a single pane"),
                _WHOLE_DEAL,
                "i3-k5 k5-k3 j2-l4 l4-l2 l2-j4 i4-k4",
                opening=" ".join(_WHOLE_GAME),
            ),
        ),
    ),
)
