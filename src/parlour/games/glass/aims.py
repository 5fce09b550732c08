"""What a jump is for. The aims follow the manual's strategy: corners, then edges, then the rest."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.games.glass.colours import JUMPS, Colour
from parlour.games.glass.geometry import NEIGHBOURS, is_corner, is_on_rim
from parlour.games.glass.rules import RULES, Jump, State

_BIG_TAKE = 4


class Aim(IntEnum):
    """The most pressing aim comes first."""

    FREE_CORNER = auto()
    LEAVE_EDGE = auto()
    BREAK_ON_EDGE = auto()
    SPLIT_WHITE = auto()
    TAKE_MANY = auto()
    PICK_UP = auto()
    WORK_INWARDS = auto()
    TAKE_TWICE = auto()
    BREAK_DOWN = auto()
    CLEAR = auto()
    MOVE_ON = auto()
    """Every jump does this, so it is an aim only for a pane that would be left behind."""


_DEEDS = {
    Aim.FREE_CORNER: _("free the {colour} in the corner at {cell}"),
    Aim.LEAVE_EDGE: _("bring the {colour} at {cell} in from the edge"),
    Aim.BREAK_ON_EDGE: _("break up the {colour} on the edge at {cell}"),
    Aim.SPLIT_WHITE: _("take the white at {cell} apart"),
    Aim.TAKE_MANY: _("take {count} panes at once, by jumping over {cell}"),
    Aim.PICK_UP: _("clear the outlying {colour} at {cell}"),
    Aim.WORK_INWARDS: _("bring the {colour} at {cell} in from the edge"),
    Aim.TAKE_TWICE: _("take two panes at once, by jumping over {cell}"),
    Aim.BREAK_DOWN: _("break up the {colour} at {cell}"),
    Aim.CLEAR: _("clear the {colour} at {cell}"),
    Aim.MOVE_ON: _("get the {colour} at {cell} moving"),
}
_PURPOSES = {
    Aim.FREE_CORNER: _("That frees a mixture from a corner, where nothing can jump over it."),
    Aim.LEAVE_EDGE: _("That brings a mixture in from the edge, where few jumps can reach it."),
    Aim.BREAK_ON_EDGE: _(
        "That breaks up the {colour} at {cell}, which is hard to reach on the edge."
    ),
    Aim.SPLIT_WHITE: _(
        "That takes apart the white at {cell}, which could jump only another white."
    ),
    Aim.TAKE_MANY: _("With three of one mixture in a row, one jump takes {count} panes."),
    Aim.PICK_UP: _("That clears the {colour} at {cell} before it is cut off."),
    Aim.WORK_INWARDS: _("That brings the {colour} in from the edge, where few jumps reach it."),
    Aim.TAKE_TWICE: _("A primary that lands on its own colour takes two panes in one jump."),
    Aim.BREAK_DOWN: _("That breaks the {colour} at {cell} down to a primary, which can jump more."),
    Aim.CLEAR: _("That clears the {colour} at {cell}."),
    Aim.MOVE_ON: _("That moves the {colour} at {cell} while it still has a jump."),
}


def panes_taken(board: State, jump: Jump) -> int:
    """The jumper's panes leave the middle, and count twice if it lands on its own colour."""
    return board[jump.start].panes * (1 + (board[jump.landing] is board[jump.start]))


class Play(NamedTuple):
    """A jump, with the board on which it is made and the board that it leaves."""

    board: State
    jump: Jump
    after: State

    @property
    def taken(self) -> int:
        return panes_taken(self.board, self.jump)

    def needs(self, cell: Cell, other: State) -> bool:
        """Says whether the jump would be illegal if this cell were as on the other board."""
        colours = ((other if each == cell else self.board)[each] for each in self.jump.cells)
        return tuple(colours) not in JUMPS

    def goals(self) -> Iterator["Goal"]:
        """Yields what the jump achieves, the most pressing first. There is always something."""
        start, middle, landing = self.jump.cells
        jumper, jumped = self.board[start], self.board[middle]
        is_inward = is_on_rim(start) and not is_on_rim(landing)
        is_cleared = jumped.panes == jumper.panes
        is_outlier = not any(self.board[each] for each in NEIGHBOURS[middle] - {start})
        for aim, cell, is_met in (
            (Aim.FREE_CORNER, start, jumper.panes > 1 and is_corner(start)),
            (Aim.LEAVE_EDGE, start, jumper.panes > 1 and is_inward),
            (Aim.BREAK_ON_EDGE, middle, jumped.panes > 1 and is_on_rim(middle)),
            (Aim.SPLIT_WHITE, middle, jumped is Colour.WHITE and not is_cleared),
            (Aim.TAKE_MANY, middle, self.taken >= _BIG_TAKE),
            (Aim.PICK_UP, middle, is_cleared and is_outlier),
            (Aim.WORK_INWARDS, start, is_inward),
            (Aim.TAKE_TWICE, middle, jumper.panes == 1 < self.taken),
            (Aim.CLEAR if is_cleared else Aim.BREAK_DOWN, middle, True),
        ):
            if is_met:
                yield Goal(aim, cell, self)


class Goal(NamedTuple):
    """What one play does for the pane at one cell."""

    aim: Aim
    cell: Cell
    play: Play

    @property
    def deed(self) -> str:
        """This follows "you can", as in "free the violet in the corner at a1"."""
        return self._filled_in(_DEEDS[self.aim])

    @property
    def purpose(self) -> str:
        """This says why the play is worth making at once."""
        return self._filled_in(_PURPOSES[self.aim])

    def is_plain_on(self, board: State) -> bool:
        """Says whether the pane that the words name is already there on this earlier board."""
        names_no_colour = self.aim in (Aim.TAKE_MANY, Aim.TAKE_TWICE)
        return names_no_colour or board[self.cell] is self.play.board[self.cell]

    def _filled_in(self, words: str) -> str:
        colour = self.play.board[self.cell].spoken
        return words.format(colour=colour, cell=self.cell, count=self.play.taken)


def goal_at(cell: Cell, play: Play) -> Goal:
    """Returns what the play does for a pane that it moves or jumps over."""
    counts = (Aim.TAKE_MANY, Aim.TAKE_TWICE)
    own = (goal for goal in play.goals() if goal.cell == cell and goal.aim not in counts)
    return next(own, Goal(Aim.MOVE_ON, cell, play))


@lru_cache(maxsize=16)
def plays_of(board: State, line: tuple[Jump, ...]) -> Sequence[Play]:
    """The cache serves a hint, which sets one line against each of the others in turn."""
    plays = []
    for jump in line:
        plays.append(Play(board, jump, RULES.play(board, jump).state))
        board = plays[-1].after
    return plays
