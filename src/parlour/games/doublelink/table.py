"""DoubleLink's table. In play a `GameLoop` steers; with no clock, two cells are chosen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Area, Item, Mark, Scene, Size
from parlour.core.settings import Preferences
from parlour.core.table import Pointer, Presentation, Reply, Table
from parlour.games.doublelink import settings
from parlour.games.doublelink.cabinet import COLOUR_NAMES, Layout, cabinet_items, lay_out, spoken
from parlour.games.doublelink.field import HEIGHT, WIDTH, Placement, count_meanies
from parlour.games.doublelink.frame import ABOVE_THE_TOP, Frame, Notice, frame_of
from parlour.games.doublelink.interludes import frames_of, landing
from parlour.games.doublelink.looks import Finish, Link
from parlour.games.doublelink.naming import name_of, place_of
from parlour.games.doublelink.playfield import block_name, field_items, notice_items
from parlour.games.doublelink.rules import RULES, State, aftermath, pieces_to_come

_CELLS = {
    str(cell := Cell(column, row)): cell
    for row in range(ABOVE_THE_TOP, HEIGHT)
    for column in range(WIDTH)
}
_CURSOR_KEYS = {_("Point"): _("Arrows"), _("Choose"): _("Enter"), _("Cancel"): _("Esc")}


class DoubleLinkTable(Table[State, Placement]):
    settings = (
        settings.GHOST,
        settings.SOUND_TYPE,
        settings.MUTED,
        settings.REPEAT_DELAY,
        settings.REPEAT_INTERVAL,
    )

    def __init__(self) -> None:
        self._first: Cell | None = None
        """The piece's first link is to stop in this cell."""
        self._shows_third = self._is_puzzle = False

    def set_for_puzzle(self, *, shows_face_down: bool) -> None:
        self._shows_third, self._is_puzzle = shows_face_down, True

    def scene(self, state: State, area: Size, presentation: Presentation[Placement]) -> Scene:
        """Draws a still picture, in which every cell can be pointed at."""
        layout = lay_out(area, left_handed=presentation.preferences[LEFT_HANDED])
        keys = _CURSOR_KEYS if presentation.is_playable else {}
        frame = self._frame(state)
        still = _items(frame, layout, presentation, keys, ghost=False)
        items = {item.key: item for item in still}
        for rival in presentation.rivals:
            for cell, block in rival.blocks(state.piece).items():
                ghost = Item(str(cell), Link(*block, Finish.GHOST), layout.rect_of(cell))
                items.setdefault(ghost.key, ghost)
        names = self._choices(state)
        for key, cell in _CELLS.items():
            item = items.get(key) or Item(key, Area(), layout.rect_of(cell))
            mark = Mark.SELECTED if cell == self._first else self._first and Mark.TARGET
            items[key] = (
                replace(item, name=names[cell], active=True, mark=mark) if cell in names else item
            )
        return Scene(
            (*items.values(), *(notice_items(frame.notice, layout) if frame.notice else ()))
        )

    def film(
        self, before: State, after: State, move: Placement, presentation: Presentation[Placement]
    ) -> list[Callable[[Size], Scene]]:
        """A puzzle plays its lines and chains as a game does, up to the sign that ends a level."""
        is_next = after.placed == before.placed + 1 and move in RULES.moves(before)
        if not (self._is_puzzle and is_next and after.overflow is None):
            return []
        if not aftermath(before, move).chain:
            return []
        shown = self._frame(before)

        def picture(frame: Frame, area: Size) -> Scene:
            layout = lay_out(area, left_handed=presentation.preferences[LEFT_HANDED])
            keys = _CURSOR_KEYS if presentation.is_playable else {}
            frame = replace(frame, third=shown.third)
            return Scene(tuple(_items(frame, layout, presentation, keys, ghost=False)))

        frames = frames_of(landing(before, move, after, dropped=False, calm=False))
        return [partial(picture, each) for each in takewhile(lambda each: not each.notice, frames)]

    def _frame(self, state: State) -> Frame:
        frame = frame_of(state)
        if not self._shows_third:
            return frame
        if state.levels_cleared:
            # Such a puzzle begins in its game's first level, and the next is no part of it.
            sign = Notice(_("Level clear!"))
            return Frame({}, state.level - 1, state.speed, state.score, None, notice=sign)
        return replace(frame, third=pieces_to_come(state)[-1])

    def click(self, state: State, key: str) -> Reply[Placement]:
        first, cell = self._first, _CELLS[key]
        self._first = cell if first is None else None
        return Reply() if first in (None, cell) else Reply(Placement(first or cell, cell))

    def cancel(self) -> bool:
        first, self._first = self._first, None
        return first is not None

    def prompt(self, state: State, preferences: Preferences) -> str:
        colour = COLOUR_NAMES[state.piece[self._first is not None]]
        words = (
            _("Now the cell for the other link, {colour}")
            if self._first
            else _("Choose the cell for the first link, {colour}")
        )
        return words.format(colour=colour)

    def _choices(self, state: State) -> dict[Cell, str]:
        moves = RULES.moves(state)
        cells = {move.first for move in moves}
        if self._first:
            cells = {self._first, *(move.second for move in moves if move.first == self._first)}
        return {cell: _("{cell}, empty").format(cell=cell) for cell in cells}

    def introduction(self) -> str:
        return _("Steer with the arrows and Space. Line up four of a colour to clear the Meanies")

    def how_to_move(self, state: State) -> str:
        return _(
            "A puzzle has no clock and no steering: click the two cells where the piece is to "
            "stop. It may slide sideways under an overhang to get there"
        )

    def why_inactive(self, state: State, key: str) -> str:
        if key not in _CELLS or _CELLS[key] in state.field or not RULES.moves(state):
            return ""
        words = _("the piece cannot stop with its {which} link at {cell}")
        return words.format(which=_("other") if self._first else _("first"), cell=key)

    def summary(self, state: State) -> list[str]:
        frame = self._frame(state)
        count = count_meanies(frame.field)
        lines = [ngettext("{count} Meany left", "{count} Meanies left", count).format(count=count)]
        if frame.third and frame.upcoming:
            words = _("Next: {next}. Then: {third}")
            lines.append(words.format(next=spoken(frame.upcoming), third=spoken(frame.third)))
        if self._is_puzzle and frame.falling:
            lines.append(_("This piece: {piece}").format(piece=spoken(state.piece)))
            for column in range(WIDTH):
                blocks = sorted(each for each in frame.field.items() if each[0].column == column)
                lines += ["; ".join(block_name(*each) for each in blocks)] * bool(blocks)
        return lines

    def point(self, state: State, move: Placement) -> Pointer:
        return Pointer((str(move.first), str(move.second)))

    def describe(self, state: State, move: Placement) -> str:
        return name_of(state, move)

    def abbreviate(self, state: State, move: Placement) -> str:
        return place_of(move)


def draw(
    frame: Frame,
    area: Size,
    presentation: Presentation[Placement],
    *,
    ghost: bool,
    taken: Size | None = None,
) -> Scene:
    """`taken` is the room that the buttons for a touch screen need."""
    layout = lay_out(area, left_handed=presentation.preferences[LEFT_HANDED], taken=taken)
    chosen = settings.keys_of(presentation.preferences)
    keys = {settings.KEYS[control].label: name for control, name in chosen.items()}
    items = _items(frame, layout, presentation, keys, ghost=ghost)
    if presentation.pointed and frame.falling and not frame.hidden:
        first, second = map(layout.rect_of, presentation.pointed)
        items.append(Item("aim", Area(), first.united(second), mark=Mark.TARGET))
    if frame.notice:
        items += notice_items(frame.notice, layout)
    return Scene(tuple(items))


def _items(
    frame: Frame,
    layout: Layout,
    presentation: Presentation[Placement],
    keys: dict[str, str],
    *,
    ghost: bool,
) -> list[Item]:
    if presentation.hides_score:
        frame = frame.without_points()
    items = list(cabinet_items(frame, layout, keys))
    if not frame.hidden:
        items += field_items(frame, layout, ghost=ghost, aim=presentation.pointed)
    return items
