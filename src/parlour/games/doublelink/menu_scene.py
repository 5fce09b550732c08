"""The menu as a scene, and the meaning of a click on it."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.core.i18n import _
from parlour.core.scene import Align, Area, Item, Label, Rect, Scene, Size, Tone
from parlour.games.doublelink import settings
from parlour.games.doublelink.cabinet import band, wallpaper
from parlour.games.doublelink.field import Colour
from parlour.games.doublelink.looks import (
    Gauge,
    Glyph,
    Highlight,
    Logo,
    Meany,
    Mood,
    Plate,
    Symbol,
)
from parlour.games.doublelink.menu import Dial, Menu, Order, Page, Row

_LOGO_FROM = 360
"""With less height in pixels, the logo gives its room to the rows."""
# In rows.
_PAGE_WIDTH = 10.5
_MOST_ROWS = 7
_PADDING = 0.3
_LOGO = 2.3
_GAP = 0.35
_NOTE = 0.55
_HEIGHT = _LOGO + _MOST_ROWS + 2 * _PADDING + _NOTE + 4 * _GAP


class Spot(NamedTuple):
    """A spot is a part of a row that takes clicks. It stands for a key, or a dial's value."""

    depth: int
    row: int
    part: str = "Enter"

    def __str__(self) -> str:
        return f"{self.depth}:{self.row}:{self.part}"

    @classmethod
    def read(cls, key: str) -> "Spot":
        depth, row, part = key.split(":")
        return cls(int(depth), int(row), part)


def click(menu: Menu, spot: Spot) -> Order | None:
    menu.point_at(spot.depth, spot.row)
    if not spot.part.isdigit():
        return menu.press(spot.part)
    menu.set_dial(int(spot.part))
    return None


def current_key(menu: Menu) -> str:
    if menu.new_keys is not None:
        return f"key:{len(menu.new_keys)}"
    return str(Spot(len(menu.pages) - 1, menu.pages[-1].current))


def menu_scene(menu: Menu, area: Size) -> Scene:
    """A submenu stands to the right of its parent if there is room, and otherwise in its place."""
    has_logo = area.height >= _LOGO_FROM
    height = _HEIGHT if has_logo else _HEIGHT - _LOGO - _GAP
    unit = max(min(area.height / height, area.width / (_PAGE_WIDTH + 1)), 1)
    foot = (area.height + unit * height) / 2
    top = foot - unit * (_HEIGHT - _GAP)
    column = Rect((area.width - unit * _PAGE_WIDTH) / 2, top, unit * _PAGE_WIDTH, unit * _LOGO)
    items = [wallpaper(area), *[Item("logo", Logo(), column, "DoubleLink")] * has_logo]

    depths = list(range(len(menu.pages) + (menu.new_keys is not None)))
    depths = depths[-2 if area.width >= unit * 2 * (_PAGE_WIDTH + _GAP) else -1 :]
    place = column._replace(y=column.bottom + unit * _GAP)
    place = place.moved(-(len(depths) - 1) * unit * (_PAGE_WIDTH + _GAP) / 2, 0)
    for depth in depths:
        is_open = depth < len(menu.pages)
        items += _page(menu, depth, place, unit) if is_open else _keys(menu, place, unit)
        place = place.moved(unit * (_PAGE_WIDTH + _GAP), 0)

    bottom = top + unit * (_HEIGHT - _NOTE - 1.8 * _GAP)
    note = Rect(unit / 2, bottom, area.width - unit, unit * _NOTE)
    return Scene((*items, Item("note", Label(menu.note, Tone.STRONG), note, menu.note)))


def _plate(key: str, place: Rect, count: int, unit: float) -> tuple[Item, list[Rect]]:
    plate = place._replace(height=unit * (count + 2 * _PADDING))
    first = plate.grown(-unit * _PADDING)._replace(height=unit)
    rows = [first.moved(0, unit * row) for row in range(count)]
    return Item(key, Plate(round(unit * 0.7)), plate), rows


def _page(menu: Menu, depth: int, place: Rect, unit: float) -> Iterator[Item]:
    opened = menu.pages[depth]
    plate, rects = _plate(f"page:{depth}", place, len(opened.page.rows), unit)
    yield plate
    for number, (row, rect) in enumerate(zip(opened.page.rows, rects, strict=True)):
        current = number == opened.current
        if current:
            yield Item(f"bar:{depth}", Highlight(), rect)
        yield from _row(menu, row, Spot(depth, number), rect, current)
    if depth == 0:
        yield from _onlookers(menu, plate.rect, unit)


def _row(menu: Menu, row: Row, spot: Spot, rect: Rect, current: bool) -> Iterator[Item]:
    unit, tone, live = rect.height, Tone.ACCENT if current else Tone.STRONG, menu.new_keys is None
    dial = row.does if isinstance(row.does, Dial) else None
    value = dial.labels[menu.preferences[dial.setting]] if dial else ""
    said = _("chosen") if menu.is_picked(row) else value
    yield Item(str(spot), Area(), rect, f"{row.label} {said}".strip(), live)
    words = Rect(rect.x + unit * 0.5, rect.y + unit * 0.18, unit * 7.5, unit * 0.64)
    words = words._replace(width=unit * 4) if dial else words
    yield Item(f"label:{spot}", Label(row.label, tone, Align.LEFT), words)
    end = Rect(rect.right - unit * 0.9, rect.y + unit * 0.15, unit * 0.7, unit * 0.7)
    if isinstance(row.does, Page) or menu.is_picked(row):
        symbol = Symbol.TICK if menu.is_picked(row) else Symbol.RIGHT
        yield Item(f"end:{spot}", Glyph(symbol), end)
    if dial is None:
        return

    figure = words._replace(x=end.x - unit * 1.1, width=unit * 1.1)
    yield Item(f"value:{spot}", Label(value, tone), figure)
    start, count = end._replace(x=figure.x - end.width), len(dial.labels)
    yield Item(str(spot._replace(part="Left")), Glyph(Symbol.LEFT), start, active=live)
    yield Item(str(spot._replace(part="Right")), Glyph(Symbol.RIGHT), end, active=live)
    if count > 2:
        x = words.right + unit * 0.1 if spot.depth else rect.x + unit * 2.8
        gauge = Rect(x, rect.y + unit * 0.24, start.x - unit * 0.1 - x, unit * 0.5)
        yield Item(f"gauge:{spot}", Gauge(dial.place(menu.preferences) + 1, count), gauge)
        for place in range(count):
            bar = Rect(gauge.x + gauge.width * place / count, rect.y, gauge.width / count, unit)
            yield Item(str(spot._replace(part=str(place))), Area(), bar, active=live)


def _onlookers(menu: Menu, plate: Rect, unit: float) -> Iterator[Item]:
    size = unit * 1.7
    mood = Mood.WORRIED if menu.row.does is Order.BEGIN else Mood.FROWN
    for colour in Colour:
        x = plate.centre[0] + (colour - 1) * unit * 2.6 - size / 2
        rect = Rect(x, plate.bottom + unit * 0.22, size, size)
        gaze = 1 if len(menu.pages) > 1 else 1 - colour
        yield Item(f"onlooker:{colour}", Meany(colour, mood, gaze), rect)


def _keys(menu: Menu, place: Rect, unit: float) -> Iterator[Item]:
    plate, rects = _plate("keys", place, len(settings.KEYS), unit)
    yield plate
    for number, ((control, setting), rect) in enumerate(
        zip(settings.KEYS.items(), rects, strict=True)
    ):
        wanted = control is menu.wanted
        key = _("Press a key…") if wanted else (menu.new_keys or {}).get(control, "")
        tone, words = Tone.ACCENT if wanted else Tone.STRONG, band(rect, 0.18, 0.64, margin=0.05)
        yield Item(
            f"key:{number}", Highlight() if wanted else Area(), rect, f"{setting.label} {key}"
        )
        yield Item(f"control:{number}", Label(setting.label, tone, Align.LEFT), words)
        yield Item(f"name:{number}", Label(key, tone, Align.RIGHT), words)
