"""The title demo and the examples: small windows, each with one jump to show."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.i18n import _
from parlour.core.scene import Item, Size
from parlour.core.table import Presentation
from parlour.games.glass.layout import Layout, lay_out
from parlour.games.glass.rules import HEIGHT, RULES, WIDTH, Jump, State
from parlour.games.glass.table import GlassTable


class Slide(NamedTuple):
    board: State
    jump: Jump | None
    words: str


class Lesson(NamedTuple):
    title: str
    across: int
    down: int
    slides: tuple[Slide, ...]


class LessonTable(GlassTable):
    """Shows only the corner of the board that a lesson uses."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        super().__init__()

    def lay_out(self, area: Size) -> Layout:
        return lay_out(area, self._lesson.across, self._lesson.down, counters=False)

    def margins(self, state: State, presentation: Presentation[Jump]) -> Iterator[Item]:
        yield from ()


def _board(*rows: str) -> State:
    padded = (*rows, *[""] * (HEIGHT - len(rows)))
    return RULES.read_deal("/".join(row.ljust(WIDTH, ".") for row in padded))


def title_demo() -> Lesson:
    board = _board("YYYG", "BOG.", "..RB")
    slides = [Slide(board, None, _("This demo shows a small game. Jump until one pane is left."))]
    for move, words in {
        "a1-a3": _("A pane jumps its neighbour. Any primary clears any other primary."),
        "b1-b3": _("Orange is two panes, red and yellow. Yellow takes the yellow out of it."),
        "d3-b3": _("Colours mix where they land: blue on yellow makes green."),
        "c1-a3": _("Jumps go diagonally too, and a pane may land on its own colour."),
        "d1-b3": _("Green over green onto green clears four panes in one move."),
        "a3-c3": _("Yellow over green leaves the blue behind."),
        "b3-d3": _("One pane is left, and that wins. The fewer moves, the better."),
    }.items():
        jump = RULES.read_move(move)
        slides.append(Slide(board, jump, words))
        board = RULES.play(board, jump).state
    return Lesson(_("Stained Glass"), 4, 3, tuple(slides))


def examples() -> Lesson:
    kinds = {
        "RR.": _("A colour over itself, to an empty cell: the middle is cleared."),
        "RB.": _("A primary over any other primary clears it too."),
        "BBB": _("A colour that lands on itself stays as it was. Two panes go."),
        "BG.": _("A primary over a mixture takes itself out: blue over green leaves yellow."),
        "RYY": _("Colours with no primary in common mix: red on yellow makes orange."),
        "ROB": _("Both at once: the orange turns yellow, and the blue turns violet."),
        "VV.": _("A mixture jumps only itself or white. Here two panes go."),
        "OOO": _("Three of one mixture in a row: four panes go."),
        "YYV": _("All three primaries together make white: here, yellow on violet."),
        "GGR": _("A mixture that lands on its missing primary makes white as well."),
        "RW.": _("A primary over white leaves the other two: red leaves green."),
        "OW.": _("A mixture over white leaves the third primary: orange leaves blue."),
        "WW.": _("White jumps only white, and lands on an empty cell…"),
        "WWW": _("…or on more white. Six panes go: the best move there is."),
    }
    jump = RULES.read_move("a2-c2")
    slides = tuple(Slide(_board(row, row), jump, words) for row, words in kinds.items())
    return Lesson(_("Jumps, before and after"), 3, 2, slides)
