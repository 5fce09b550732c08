"""The rules of Stained Glass."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.i18n import _
from parlour.core.notation import Cell, quoted, read_cell_pair, tidy
from parlour.core.rules import Event, Options, Outcome, Rules, Status, Step
from parlour.core.shuffle import Shuffler
from parlour.games.glass.colours import JUMPS, Colour, left_in_middle

WIDTH, HEIGHT = 12, 6
CELLS = tuple(Cell(column, row) for row in range(HEIGHT) for column in range(WIDTH))
_BY_LETTER = {colour.letter: colour for colour in Colour}


def index_of(cell: Cell) -> int:
    return cell.row * WIDTH + cell.column


class Jump(NamedTuple):
    start: Cell
    landing: Cell

    @property
    def middle(self) -> Cell:
        return Cell(
            (self.start.column + self.landing.column) // 2, (self.start.row + self.landing.row) // 2
        )

    @property
    def cells(self) -> tuple[Cell, Cell, Cell]:
        return self.start, self.middle, self.landing

    def __str__(self) -> str:
        return f"{self.start}-{self.landing}"


ALL_JUMPS = {
    jump: tuple(map(index_of, jump.cells))
    for jump in (
        Jump(cell, Cell(cell.column + across, cell.row + down))
        for cell in CELLS
        for down in (-2, 0, 2)
        for across in (-2, 0, 2)
        if (across or down) and 0 <= cell.column + across < WIDTH and 0 <= cell.row + down < HEIGHT
    )
}
"""This gives each jump that fits on the board, in reading order, the indices of its three cells."""


@dataclass(frozen=True, slots=True)
class State:
    """A board is both the deal and the state, since nothing is hidden and nothing else matters."""

    colours: tuple[Colour, ...]
    """The colours are in the order of `CELLS`."""

    def __getitem__(self, cell: Cell) -> Colour:
        return self.colours[index_of(cell)]

    @property
    def panes(self) -> int:
        return sum(map(int.bit_count, self.colours))

    @property
    def rows(self) -> list[tuple[Colour, ...]]:
        return [self.colours[start : start + WIDTH] for start in range(0, len(CELLS), WIDTH)]

    def repainted(self, changes: dict[Cell, Colour]) -> "State":
        colours = list(self.colours)
        for cell, colour in changes.items():
            colours[index_of(cell)] = colour
        return State(tuple(colours))


class Glass(Rules[State, State, Jump]):
    def deal(self, number: int) -> State:
        dealt = [colour for colour in Colour if colour.panes in (1, 2)] * WIDTH
        return State(tuple(Shuffler(number).shuffled(dealt)))

    def read_deal(self, text: str) -> State:
        written = tidy(text)
        if stray := re.search(r"(?<![RYBOGVW.])[RYBOGVW.]*+([^RYBOGVW./\s,;])\w*", written):
            cause = _("{text} is not a colour: use R, Y, B, O, G, V, W or a dot")
            raise NotationError(cause.format(text=quoted(stray[1])), stray[0])
        if "/" in written:
            rows = re.sub(r"[\s,;]", "", written).strip("/").split("/")
        else:
            rows = re.findall(f".{{1,{WIDTH}}}", re.sub(r"[\s,;]", "", written))
        for number, row in enumerate(rows, 1):
            if len(row) != WIDTH:
                raise NotationError(
                    _("row {number} has {count} cells and needs {width}").format(
                        number=number, count=len(row), width=WIDTH
                    )
                )
        if len(rows) != HEIGHT:
            raise NotationError(
                _("the board has {count} rows and needs {height}").format(
                    count=len(rows), height=HEIGHT
                )
            )
        board = State(tuple(_BY_LETTER[letter] for letter in "".join(rows)))
        if not board.panes:
            raise NotationError(_("the board has no panes"))
        return board

    def write_deal(self, deal: State) -> str:
        return "/".join("".join(colour.letter for colour in row) for row in deal.rows)

    def read_move(self, text: str) -> Jump:
        return Jump(*read_cell_pair(text, range(WIDTH), range(HEIGHT)))

    def start(self, deal: State, options: Options) -> State:
        return deal

    def position(self, state: State) -> State:
        return state

    def moves(self, state: State) -> list[Jump]:
        return list(_jumps(state))

    def play(self, state: State, move: Jump) -> Step[State]:
        if move not in ALL_JUMPS:
            raise IllegalMoveError(_("a jump goes exactly two cells in a straight line"))
        jumper, middle, landing = (state[cell] for cell in move.cells)
        if (jumper, middle, landing) not in JUMPS:
            raise IllegalMoveError(_refusal(move, jumper, middle, landing))
        left, made = JUMPS[jumper, middle, landing]
        board = state.repainted({move.start: Colour.EMPTY, move.middle: left, move.landing: made})
        return Step(board, (Event.MOVED, Event.CLEARED))

    def outcome(self, state: State) -> Outcome:
        if (panes := state.panes) == 1:
            return Outcome(Status.WON, panes)
        return Outcome(Status.PLAYING if any(_jumps(state)) else Status.LOST, panes)

    def hide(self, state: State) -> State:
        return state

    def picture(self, state: State) -> str:
        rows = (
            f"{number}  " + " ".join(colour.letter for colour in row)
            for number, row in enumerate(state.rows, 1)
        )
        return "\n".join(("   a b c d e f g h i j k l", *rows))


def _jumps(board: State) -> Iterator[Jump]:
    colours = board.colours
    for jump, (start, middle, landing) in ALL_JUMPS.items():
        if (colours[start], colours[middle], colours[landing]) in JUMPS:
            yield jump


def _refusal(jump: Jump, jumper: Colour, middle: Colour, landing: Colour) -> str:
    if not jumper:
        return _("there is no pane at {cell}").format(cell=jump.start)
    if not middle:
        return _("there is nothing at {cell} to jump over").format(cell=jump.middle)
    if left_in_middle(jumper, middle) is None:
        return _("{jumper} cannot jump over {middle}, which does not contain it").format(
            jumper=jumper.spoken, middle=middle.spoken
        )
    return _("{jumper} cannot land on {landing}: they share a primary").format(
        jumper=jumper.spoken, landing=landing.spoken
    )


RULES = Glass()
