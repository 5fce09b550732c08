"""DoubleLink's table. It takes no gestures: pieces are steered in real time, by a `Session`."""

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Area, Item, Mark, Scene, Size
from parlour.core.table import Pointer, Reply, Table
from parlour.games.doublelink import settings
from parlour.games.doublelink.cabinet import COLOUR_NAMES, Layout, cabinet_items, lay_out
from parlour.games.doublelink.field import HEIGHT, WIDTH, Placement
from parlour.games.doublelink.frame import ABOVE_THE_TOP, Frame, frame_of
from parlour.games.doublelink.playfield import field_items, notice_items
from parlour.games.doublelink.rules import DoubleLink, State

_CELLS = {
    str(cell := Cell(column, row)): cell
    for row in range(ABOVE_THE_TOP, HEIGHT)
    for column in range(WIDTH)
}


class DoubleLinkTable(Table[State, Placement]):
    settings = (
        settings.GHOST,
        settings.SOUND_TYPE,
        settings.MUTED,
        settings.REPEAT_DELAY,
        settings.REPEAT_INTERVAL,
    )

    def __init__(self) -> None:
        self._aim: Placement | None = None

    def scene(self, state: State, area: Size) -> Scene:
        """A still, in which every cell can be pointed at."""
        layout = self._layout(area)
        cells = (Item(key, Area(), layout.rect_of(cell)) for key, cell in _CELLS.items())
        items = self._items(frame_of(state), layout, ghost=False)
        drawn = {item.key for item in items}
        return Scene((*items, *(cell for cell in cells if cell.key not in drawn)))

    def draw(self, frame: Frame, area: Size, *, ghost: bool = False) -> Scene:
        """A moment of a game in motion."""
        layout = self._layout(area)
        items = self._items(frame, layout, ghost)
        if self._aim and frame.falling and not frame.hidden:
            first, second = map(layout.rect_of, self._aim)
            items.append(Item("aim", Area(), first.united(second), mark=Mark.TARGET))
        if frame.notice:
            items += notice_items(frame.notice, layout)
        return Scene(tuple(items))

    def click(self, state: State, key: str) -> Reply[Placement]:
        return Reply()

    def point(self, state: State, move: Placement) -> Pointer:
        return Pointer((str(move.first), str(move.second)))

    def preview(self, pointer: Pointer | None) -> bool:
        before = self._aim
        self._aim = Placement(*(_CELLS[key] for key in pointer.sources)) if pointer else None
        return self._aim != before

    def describe(self, state: State, move: Placement) -> str:
        first, second = (COLOUR_NAMES[colour] for colour in state.piece)
        words = _("{first} at {first_cell}, {second} at {second_cell}")
        return words.format(
            first=first, first_cell=move.first, second=second, second_cell=move.second
        )

    def _items(self, frame: Frame, layout: Layout, ghost: bool) -> list[Item]:
        items = list(cabinet_items(frame, layout, settings.keys_of(self.preferences)))
        if not frame.hidden:
            items += field_items(frame, layout, ghost=ghost, aim=self._aim)
        return items

    def _layout(self, area: Size) -> Layout:
        return lay_out(area, left_handed=self.preferences[LEFT_HANDED])


def make_table(rules: DoubleLink) -> DoubleLinkTable:
    return DoubleLinkTable()
