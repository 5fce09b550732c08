"""The cabinet: where the field and the panels go, and what the panels say."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import NamedTuple

from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.scene import Align, Item, Label, Rect, Size, Tone
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.field import HEIGHT, WIDTH, Colour, Form, Piece
from parlour.games.doublelink.frame import Frame
from parlour.games.doublelink.looks import (
    WELL_RIM,
    Finish,
    Link,
    Logo,
    Meany,
    Mood,
    Plate,
    Wallpaper,
    Well,
)

COLOUR_NAMES = {Colour.RED: _("red"), Colour.YELLOW: _("yellow"), Colour.BLUE: _("blue")}

# In cells.
_HEADROOM = 1.05
_FOOTROOM = 1.15
_GUTTER = 0.65
_GAP = 0.4
_WELL_WIDTH = _GUTTER + WIDTH + 2 * WELL_RIM
_NARROWEST_SIDE, _NARROWEST_PAIR, _WIDEST_SIDE = 3.55, 5.6, 9.0
_ONE_SIDE = {"next": 3.2, "score": 2.4, "pace": 2.4, "meanies": 7.0}
_LEFT_SIDE = {"logo": 2.2, "score": 3.6, "pace": 3.4, "keys": 6.0}
_RIGHT_SIDE = {"next": 4.6, "meanies": 11.0}


class Layout(NamedTuple):
    area: Size
    cell: int
    field: Rect
    panels: Mapping[str, Rect]

    def rect_of(self, cell: Cell) -> Rect:
        size = self.cell
        return Rect(self.field.x + cell.column * size, self.field.y + cell.row * size, size, size)


def lay_out(whole: Size, *, left_handed: bool = False, taken: Size | None = None) -> Layout:
    """Panels stand on both sides of the field in a wide window, and on one in a tall one."""
    area = Size(whole.width - taken.width, whole.height - taken.height) if taken else whole
    down = HEIGHT + _HEADROOM + _FOOTROOM
    largest = min(area.height / down, area.width / (_WELL_WIDTH + _NARROWEST_SIDE + 3 * _GAP))
    cell = max(int(largest), 2)
    spare = area.width / cell - _WELL_WIDTH - 2 * _GAP
    sides = 2 if spare >= 2 * (_NARROWEST_PAIR + _GAP) else 1
    side = max(min(spare / sides - _GAP, _WIDEST_SIDE), 1) * cell
    step = side + _GAP * cell
    left = (whole.width - _WELL_WIDTH * cell - sides * step) / 2
    x = left + (_GUTTER + WELL_RIM) * cell + step * (sides == 2 or left_handed)
    y = (area.height - down * cell) / 2 + _HEADROOM * cell
    field = Rect(round(x), round(y), WIDTH * cell, HEIGHT * cell)

    well = field.grown(WELL_RIM * cell)
    near = Rect(well.right + _GAP * cell, well.y, side, well.height)
    far = near._replace(x=well.x - _GUTTER * cell - step)
    if left_handed:
        near, far = far, near
    if sides == 1:
        return Layout(whole, cell, field, _stacked(near, _ONE_SIDE, _GAP * cell))
    panels = _stacked(far, _LEFT_SIDE, _GAP * cell) | _stacked(near, _RIGHT_SIDE, _GAP * cell)
    return Layout(whole, cell, field, panels)


def _stacked(column: Rect, shares: Mapping[str, float], gap: float) -> dict[str, Rect]:
    unit = (column.height - gap * (len(shares) - 1)) / sum(shares.values())
    panels, y = {}, column.y
    for name, share in shares.items():
        panels[name] = Rect(column.x, y, column.width, share * unit)
        y += share * unit + gap
    return panels


def band(rect: Rect, top: float, height: float, margin: float = 0.07) -> Rect:
    """Returns a strip across `rect`. The other arguments are shares of its size."""
    return Rect(
        rect.x + rect.width * margin,
        rect.y + rect.height * top,
        rect.width * (1 - 2 * margin),
        rect.height * height,
    )


def wallpaper(area: Size) -> Item:
    return Item("wallpaper", Wallpaper(max(round(min(area) / 9), 24)), Rect(0, 0, *area))


def cabinet_items(frame: Frame, layout: Layout, keys: Mapping[str, str]) -> Iterator[Item]:
    """`keys` has the name of each key, by what it does."""
    panels = {name: rect for name, rect in layout.panels.items() if keys or name != "keys"}
    cell = layout.cell
    yield wallpaper(layout.area)
    yield Item("well", Well(), layout.field.grown(WELL_RIM * cell))
    yield from _coordinates(layout)
    for name, rect in panels.items():
        yield Item(name, Logo() if name == "logo" else Plate(round(cell * 0.4)), rect)
    score = f"{frame.score:,}" if frame.shows_score else "–"
    yield from _figure("score", _("Score"), score, panels["score"], Tone.ACCENT)
    half = panels["pace"]._replace(width=panels["pace"].width / 2)
    yield from _figure("level", _("Level"), str(frame.level), half, Tone.STRONG)
    yield from _figure(
        "speed", _("Speed"), str(frame.speed), half.moved(half.width, 0), Tone.STRONG
    )
    box = panels["next"]
    if frame.third:
        box = box._replace(width=box.width / 2)
        yield from _upcoming("third", _("Then"), frame.third, box.moved(box.width, 0), cell)
    yield from _upcoming("next", _("Next"), None if frame.hidden else frame.upcoming, box, cell)
    yield from _tally(frame, panels["meanies"], cell)
    if "keys" in panels:
        yield from _legend(keys, panels["keys"])


def _coordinates(layout: Layout) -> Iterator[Item]:
    size = layout.cell
    height = max(size * 0.5, min(size * 0.7, 14))
    for column in range(WIDTH):
        cell = layout.rect_of(Cell(column, HEIGHT))
        rect = cell._replace(y=cell.y + WELL_RIM * size, height=height)
        yield Item(f"column:{column}", Label(ascii_lowercase[column], Tone.QUIET), rect)
    for row in range(HEIGHT):
        cell, width = layout.rect_of(Cell(0, row)), (_GUTTER + _GAP / 2) * size
        rect = Rect(cell.x - WELL_RIM * size - width, cell.centre[1] - height / 2, width, height)
        yield Item(f"row:{row}", Label(str(row + 1), Tone.QUIET, Align.RIGHT), rect)


def _figure(key: str, caption: str, value: str, panel: Rect, tone: Tone) -> Iterator[Item]:
    yield Item(f"{key}:caption", Label(caption, Tone.QUIET), band(panel, 0.1, 0.24))
    yield Item(f"{key}:value", Label(value, tone), band(panel, 0.33, 0.58), f"{caption} {value}")


def _heading(key: str, text: str, panel: Rect, cell: int, name: str) -> Item:
    rect = band(panel, 0, 1)._replace(y=panel.y + cell * 0.3, height=cell * 0.75)
    return Item(f"{key}:caption", Label(text, Tone.QUIET), rect, name)


def _upcoming(key: str, title: str, piece: Piece | None, panel: Rect, cell: int) -> Iterator[Item]:
    size = round(min(panel.width / 3, (panel.height - cell) / 1.7))
    x, y = panel.centre
    first = Rect(round(x - size), round(y + cell * 0.4 - size / 2), size, size)
    if piece is None:
        yield _heading(key, title, panel, cell, _("Next is hidden"))
        yield Item(f"{key}:hidden", Label("?", Tone.QUIET), first._replace(width=2 * size))
        return
    yield _heading(key, title, panel, cell, f"{title}: {spoken(piece)}")
    yield Item(f"{key}:first", Link(piece[0], Form.LEFT), first)
    yield Item(f"{key}:second", Link(piece[1], Form.RIGHT), first.moved(size, 0))


def spoken(piece: Piece) -> str:
    first, second = (COLOUR_NAMES[colour] for colour in piece)
    return _("{first} and {second}").format(first=first, second=second)


def _tally(frame: Frame, panel: Rect, cell: int) -> Iterator[Item]:
    """Draws a large Meany of each colour, in the mood of that colour, and the number left."""
    meanies = {at: block.colour for at, block in frame.field.items() if block.form is Form.MEANY}
    words = ngettext("{count} Meany left", "{count} Meanies left", len(meanies))
    yield _heading("meanies", _("Meanies"), panel, cell, words.format(count=len(meanies)))
    hit = {meanies[at] for at in frame.vanishing if at in meanies}
    pitch = (panel.height - cell * 1.4) / len(Colour)
    size = round(min(pitch * 0.88, panel.width * 0.46))
    for colour in Colour:
        count = list(meanies.values()).count(colour)
        if colour in hit or not count:
            look = Meany(colour, Mood.BEATEN, finish=Finish.GLOSS if count else Finish.DULL)
        elif frame.is_lost:
            look = Meany(colour, Mood.GLOATING)
        else:
            look = Meany(colour, Mood.WORRIED if hit else idle_mood(frame, colour * 7))
        middle = panel.y + cell * 1.1 + pitch * (colour + 0.5)
        face = Rect(panel.x + panel.width * 0.33 - size / 2, middle - size / 2, size, size)
        number = Rect(panel.x + panel.width * 0.6, middle - size * 0.3, panel.width / 3, size * 0.6)
        yield Item(f"tally:{colour}", look, face)
        yield Item(f"count:{colour}", Label(str(count), Tone.STRONG), number)


def idle_mood(frame: Frame, turn: int) -> Mood:
    return Mood.BLINK if frame.beat is not None and (frame.beat + turn) % 23 == 0 else Mood.FROWN


def _legend(keys: Mapping[str, str], panel: Rect) -> Iterator[Item]:
    rect = band(panel, 0.06, 0.88, margin=0.08)
    height = rect.height / len(Control)
    for row, (action, name) in enumerate(keys.items()):
        line = Rect(rect.x, rect.y + height * (row + 0.08), rect.width * 0.56, height * 0.84)
        words = Label(action, Tone.QUIET, Align.LEFT)
        yield Item(f"control:{row}", words, line)
        line = line._replace(x=line.right, width=rect.width - line.width)
        yield Item(f"key:{row}", Label(name, Tone.STRONG, Align.RIGHT), line)
