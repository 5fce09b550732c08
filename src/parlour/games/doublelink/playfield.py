"""What is drawn in the field: blocks, the falling piece, its ghost, and signs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.scene import Item, Label, Look, Rect, Tone
from parlour.games.doublelink.cabinet import COLOUR_NAMES, Layout, band, idle_mood
from parlour.games.doublelink.field import (
    LINE_LENGTH,
    WIDTH,
    Block,
    Colour,
    Field,
    Form,
    Placement,
)
from parlour.games.doublelink.frame import Frame, Notice
from parlour.games.doublelink.looks import (
    Burst,
    Finish,
    Link,
    Meany,
    Mood,
    Plate,
    Route,
    Shout,
    Streak,
)
from parlour.games.doublelink.motion import Pose, dropped
from parlour.games.doublelink.route import course, is_plain

_WAKE_CELLS = 4


def field_items(
    frame: Frame, layout: Layout, *, ghost: bool, aim: Placement | None
) -> Iterator[Item]:
    """Whatever lies in a cell has the cell's name for its key, the ghost at `aim` included."""
    yield from _wake(frame, layout)
    yield from _blocks(frame, layout)
    yield from _piece(frame, layout, ghost, aim)
    if aim and frame.falling and (route := _route(frozenset(frame.field.items()), aim)):
        yield Item("route", route, layout.field, _("The way there needs a slide or a kick"))
    yield from _callouts(frame, layout)


@lru_cache(maxsize=1)
def _route(blocks: frozenset[tuple[Cell, Block]], aim: Placement) -> Route | None:
    poses = course(dict(blocks), aim)
    if is_plain(poses):
        return None

    def middle(pose: Pose) -> tuple[float, float]:
        return pose.column + 0.5, pose.row + 0.5

    turning = (before for before, after in pairwise(poses) if before.turns != after.turns)
    points = tuple(dict.fromkeys(map(middle, poses)))
    return Route(points, tuple(dict.fromkeys(map(middle, turning))))


def _wake(frame: Frame, layout: Layout) -> Iterator[Item]:
    for cell, block in (frame.wake or {}).items():
        if block.form is not Form.BOTTOM and cell.row > 0:
            rect, length = layout.rect_of(cell), min(cell.row, _WAKE_CELLS) * layout.cell
            rect = rect._replace(y=rect.y - length, height=length + layout.cell / 2)
            yield Item(f"wake:{cell}", Streak(block.colour), rect)


def _blocks(frame: Frame, layout: Layout) -> Iterator[Item]:
    bursts = []
    for cell, block in frame.field.items():
        rect = layout.rect_of(cell)
        if cell in frame.vanishing and frame.burst is not None:
            burst = Burst(block.colour, frame.burst)
            bursts.append(Item(str(cell), burst, rect.grown(layout.cell / 2)))
            continue
        if cell in frame.sinking:
            rect = rect.moved(0, frame.sunk * layout.cell)
        yield Item(str(cell), _look(frame, cell, block), rect, block_name(cell, block))
    yield from bursts


def block_name(cell: Cell, block: Block) -> str:
    words = _("{colour} Meany, {cell}") if block.form is Form.MEANY else _("{colour} link, {cell}")
    return words.format(colour=COLOUR_NAMES[block.colour], cell=cell)


def _look(frame: Frame, cell: Cell, block: Block) -> Look:
    lit = cell in frame.vanishing
    if block.form is not Form.MEANY:
        finish = Finish.DULL if cell.row >= frame.dull_from else Finish.GLOSS
        return Link(block.colour, block.form, Finish.LIT if lit else finish)
    if lit:
        return Meany(block.colour, Mood.BEATEN, finish=Finish.LIT)
    if frame.is_lost:
        return Meany(block.colour, Mood.GLOATING)
    if _longest_run(frame.field, cell) >= LINE_LENGTH - 1:
        return Meany(block.colour, Mood.WORRIED)
    if idle_mood(frame, cell.column * 5 + cell.row * 3) is Mood.BLINK:
        return Meany(block.colour, Mood.BLINK)
    if frame.falling is None or frame.beat is None:
        return Meany(block.colour)
    column = frame.falling[1].column
    return Meany(block.colour, gaze=(column > cell.column) - (column + 1 < cell.column))


def _longest_run(field: Field, cell: Cell) -> int:
    colour = field[cell].colour

    def reach(across: int, down: int) -> int:
        far = 1
        while block := field.get(Cell(cell.column + across * far, cell.row + down * far)):
            if block.colour is not colour:
                break
            far += 1
        return far

    return max(reach(1, 0) + reach(-1, 0), reach(0, 1) + reach(0, -1)) - 1


def _piece(frame: Frame, layout: Layout, ghost: bool, aim: Placement | None) -> Iterator[Item]:
    if frame.falling is None:
        return
    piece, pose = frame.falling
    ghosts = dropped(frame.field, pose).placement.blocks(piece) if ghost else {}
    for cell, block in (ghosts | (aim.blocks(piece) if aim else {})).items():
        yield Item(str(cell), Link(*block, Finish.GHOST), layout.rect_of(cell))
    for end, (cell, block) in enumerate(pose.placement.blocks(piece).items()):
        name = _("falling {link}").format(link=block_name(cell, block))
        yield Item(f"piece:{end}", Link(*block), layout.rect_of(cell), name)


def _callouts(frame: Frame, layout: Layout) -> Iterator[Item]:
    size, field = layout.cell, layout.field
    for number, (text, column, row, height, colour) in enumerate(frame.callouts):
        width = min(len(text) * height * 0.62 + 0.4, WIDTH)
        left = min(max(column - width / 2, 0), WIDTH - width)
        rect = Rect(left * size, (row - height / 2) * size, width * size, height * size)
        yield Item(f"callout:{number}", Shout(text, colour), rect.moved(field.x, field.y))


def notice_items(notice: Notice, layout: Layout) -> Iterator[Item]:
    size = layout.cell
    plate = band(layout.field, 0, 1, margin=0.04)._replace(
        y=layout.field.y + notice.row * size, height=(1.9 + 0.9 * len(notice.lines)) * size
    )
    name = ". ".join((notice.title, *notice.lines))
    yield Item("notice", Plate(round(size * 0.4), raised=True), plate, name)
    line = band(plate, 0, 1, margin=0.05)._replace(y=plate.y + size * 0.25, height=size * 1.35)
    yield Item("notice:title", Shout(notice.title, Colour.YELLOW), line)
    for number, text in enumerate(notice.lines):
        line = line._replace(y=plate.y + (1.6 + 0.9 * number) * size, height=size * 0.8)
        yield Item(f"notice:{number}", Label(text, Tone.STRONG), line)
