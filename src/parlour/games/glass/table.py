"""The table of Stained Glass."""

import math
from collections.abc import Iterator

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Area, Item, Leap, Look, Mark, Rect, Scene, Size
from parlour.core.settings import Preferences
from parlour.core.table import Lift, Pointer, Presentation, Reply, Table
from parlour.games.glass import wording
from parlour.games.glass.layout import Layout, lay_out
from parlour.games.glass.looks import (
    CUTS,
    HALO_REACH,
    RAINBOW,
    Fanlight,
    Halo,
    Masonry,
    Pane,
    Preview,
    Radiance,
    Recipes,
    Tablet,
)
from parlour.games.glass.rules import CELLS, RULES, Jump, State

_PICKED_RISE = 0.09
_CELLS = {str(cell): cell for cell in CELLS}


class GlassTable(Table[State, Jump]):
    """A cell's key is its name, `a1`; the glass in it is another item, which lies beneath."""

    keys_note = _("Home, End, Page Up and Page Down move diagonally.")

    def __init__(self) -> None:
        self.picked: Cell | None = None
        self._aimed: Cell | None = None
        self._layout = self.lay_out(Size(0, 0))

    def lay_out(self, area: Size) -> Layout:
        return lay_out(area, counters=True)

    def scene(self, state: State, area: Size, presentation: Presentation[Jump]) -> Scene:
        layout = self._layout = self.lay_out(area)
        cells = [cell for cell in CELLS if layout.glass.contains(*layout.cell(cell).centre)]
        glorious = bool(presentation.celebration) and state.panes == 1
        fanlight = Fanlight(layout.span, glorious)
        items = (
            Item("masonry", Masonry(layout), Rect(0, 0, *area)),
            *(Item(f"fanlight {n}", fanlight, rect) for n, rect in enumerate(layout.fanlights())),
            *(self._radiance(state) if glorious else self._panes(state, cells)),
            *self._previews(state),
            *self._places(state, cells),
            *self.margins(state, presentation),
        )
        return Scene(items, dark=True)

    def margins(self, state: State, presentation: Presentation[Jump]) -> Iterator[Item]:
        left = not presentation.preferences[LEFT_HANDED]
        if self._layout.beside:
            top, *_rest, bottom = self._layout.tablets(4, left=not left)
            yield Item("recipes", Recipes(), top.united(bottom))
        if presentation.hides_score:
            return
        counts = {_("Panes"): state.panes}
        if tally := presentation.tally:
            counts[_("Moves")] = tally.moves
            if tally.backups is not None:
                counts[_("Back-ups")] = tally.backups
        rects = self._layout.tablets(len(counts), left=left)
        for place, (caption, count) in enumerate(counts.items()):
            name = f"{caption}: {count}"
            yield Item(f"counter {place}", Tablet(caption, count), rects[place], name)

    def leaps(self, before: State, after: State, move: Jump | None) -> list[Leap]:
        """Two jumps can make the same change, and then `move` tells them apart."""
        earlier, later = sorted((before, after), key=lambda board: -board.panes)
        jumps = [
            jump
            for jump in (RULES.moves(earlier) if earlier != later else ())
            if not later[jump.start] and RULES.play(earlier, jump).state == later
        ]
        if not jumps:
            return []
        jump = move if move and move in jumps else jumps[0]
        path = jump.cells if earlier is before else jump.cells[::-1]
        return [Leap(self._pane(earlier, jump.start).look, tuple(map(_pane_key, path)))]

    def click(self, state: State, key: str) -> Reply[Jump]:
        """A second pane that can move is picked in place of the first."""
        cell = _CELLS[key]
        if cell != self.picked and cell not in self._landings(state) and _moves_of(state, cell):
            self.cancel()
        return self.choose(state, key)

    def double_click(self, state: State, key: str) -> Reply[Jump]:
        """A double click never puts back what its first click picked."""
        return Reply() if _CELLS[key] == self.picked else self.click(state, key)

    def choose(self, state: State, key: str) -> Reply[Jump]:
        cell = _CELLS[key]
        if cell == self.picked:
            self.cancel()
            return Reply()
        if self.picked and (jump := Jump(self.picked, cell)) in wording.jumps_from(self.picked):
            return Reply(jump)
        self.cancel()
        if not _moves_of(state, cell):
            return Reply(refusal=wording.why_no_move(state, cell))
        self.picked = cell
        return Reply()

    def lift(self, state: State, key: str) -> Lift[Jump] | None:
        cell = _CELLS[key]
        if not _moves_of(state, cell):
            return None
        self.picked, self._aimed = cell, None
        targets = {str(jump.landing): jump for jump in wording.jumps_from(cell)}
        return Lift((_pane_key(cell),), targets)

    def press(self, state: State, key: str) -> Reply[Jump] | None:
        if key != "Esc" or (picked := self.picked) is None:
            return None
        self.cancel()
        return Reply(cursor=str(picked))

    def hover(self, state: State, key: str | None) -> bool:
        cell, before = _CELLS.get(key or ""), self._aimed
        self._aimed = cell if cell in self._landings(state) else None
        return self._aimed != before

    def steer(self, state: State, key: str, across: int, down: int) -> str:
        """With a pane picked, the cursor moves two cells at a time, among its possible landings."""
        here, (across, down) = _CELLS[key], self._layout.on_screen(across, down)
        if self.picked is None:
            there = Cell(here.column + across, here.row + down)
            return str(there) if there in CELLS else key
        reach = {self.picked, *(jump.landing for jump in wording.jumps_from(self.picked))}
        here = here if here in reach else self.picked
        there = Cell(here.column + 2 * across, here.row + 2 * down)
        return str(there if there in reach else here)

    def cancel(self) -> bool:
        picked, self.picked, self._aimed = self.picked, None, None
        return picked is not None

    def prompt(self, state: State, preferences: Preferences) -> str:
        if self.picked is None:
            return _("Pick a pane to jump with") if RULES.moves(state) else ""
        return _("Choose a landing for {colour} at {cell}, or Esc to put it back").format(
            colour=state[self.picked].spoken, cell=self.picked
        )

    def introduction(self) -> str:
        return _("Click a pane, then a glowing landing, to jump. Leave one pane to win")

    def how_to_move(self, state: State) -> str:
        return _("Click a pane, and then the cell where it is to land")

    def summary(self, state: State) -> list[str]:
        return [f"{cell}: {state[cell].spoken}" for cell in CELLS]

    def point(self, state: State, move: Jump) -> Pointer:
        return Pointer((str(move.start),), str(move.landing))

    def describe(self, state: State, move: Jump) -> str:
        return wording.describe(state, move)

    def abbreviate(self, state: State, move: Jump) -> str:
        words = _("{jumper} at {start} to {landing}")
        return words.format(jumper=state[move.start].spoken, start=move.start, landing=move.landing)

    def _landings(self, state: State) -> dict[Cell, Jump]:
        return {jump.landing: jump for jump in _moves_of(state, self.picked)} if self.picked else {}

    def _pane(self, state: State, cell: Cell) -> Item:
        cut = (cell.column + 2 * cell.row + cell.column // 3) % CUTS if state[cell] else 0
        return Item(_pane_key(cell), Pane(state[cell], cut), self._rect(cell))

    def _rect(self, cell: Cell) -> Rect:
        rise = round(self._layout.pitch * _PICKED_RISE) if cell == self.picked else 0
        return self._layout.cell(cell).grown(rise)

    def _panes(self, state: State, cells: list[Cell]) -> Iterator[Item]:
        for cell in sorted(cells, key=lambda cell: cell == self.picked):
            yield self._pane(state, cell)

    def _radiance(self, state: State) -> Iterator[Item]:
        last = next(cell for cell in CELLS if state[cell])
        for cell in sorted(CELLS, key=lambda cell: math.dist(cell, last)):
            ring = round(math.dist(cell, last))
            look: Look = Radiance(RAINBOW[(ring + 1) % len(RAINBOW)])
            glass = Item(_pane_key(cell), look, self._layout.cell(cell))
            yield glass if ring else self._pane(state, cell)

    def _previews(self, state: State) -> Iterator[Item]:
        for landing, jump in self._landings(state).items():
            after = RULES.play(state, jump).state
            rect = self._layout.cell(landing)
            yield Item(f"halo {landing}", Halo(), rect.grown(round(rect.width * HALO_REACH)))
            for cell in (jump.middle, landing):
                look = Preview(after[cell], landing == self._aimed)
                yield Item(f"preview {cell}", look, self._layout.cell(cell))

    def _places(self, state: State, cells: list[Cell]) -> Iterator[Item]:
        landings = self._landings(state)
        for cell in cells:
            name = _("{cell}, {colour}").format(cell=cell, colour=state[cell].spoken)
            mark = Mark.SELECTED if cell == self.picked else None
            if cell in landings:
                result = wording.consequence(state, landings[cell])
                name = _("{cell}; landing here {result}").format(cell=name, result=result)
                mark = Mark.TARGET
            yield Item(str(cell), Area(), self._rect(cell), name, True, mark)


def _pane_key(cell: Cell) -> str:
    return f"pane {cell}"


def _moves_of(state: State, cell: Cell) -> list[Jump]:
    return [jump for jump in RULES.moves(state) if jump.start == cell]
