"""Two lines from one board, and the questions about them that every reason asks."""

from collections.abc import Sequence

from parlour.core.facts import Motif
from parlour.core.notation import Cell
from parlour.games.glass import facts
from parlour.games.glass.aims import Play, plays_of
from parlour.games.glass.colours import Colour
from parlour.games.glass.geometry import distance, is_corner, is_on_rim
from parlour.games.glass.order import chains
from parlour.games.glass.plans import last_board
from parlour.games.glass.reach import least_to_use
from parlour.games.glass.rules import CELLS, RULES, Jump, State

_NEAR = 2
_SHORT_ENDING = 8
"""A player can be expected to see this many jumps ahead, when they end the game."""


class Contrast:
    """Either line may stop before its game does, and then nothing is said of how it ends."""

    def __init__(self, board: State, better: Sequence[Jump], other: Sequence[Jump]) -> None:
        self.better, self.other = plays_of(board, tuple(better)), plays_of(board, tuple(other))
        self.board, self.jump, self.after = self.other[0]
        self.better_end, self.other_end = last_board(self.better), last_board(self.other)
        self.is_long = self.other_end is not None and len(other) > _SHORT_ENDING
        self.needs = chains(better)
        self.later_ways = ways_out(other[1:])
        self.usable = usable_cells(self.after)

    def may_be_worse(self) -> bool:
        ours, theirs = self.better_end, self.other_end
        if self.jump == self.better[0].jump:
            return False
        if not (ours and theirs):
            return True
        return (theirs.panes, len(self.other)) > (ours.panes, len(self.better))

    def extra_panes(self) -> int:
        return self.other[-1].after.panes - self.better[-1].after.panes

    def leaves_more(self) -> bool:
        return self.other_end is not None and self.extra_panes() > 0

    def is_left_behind(self, cell: Cell) -> bool:
        """Says whether only the other line leaves this cell filled, and never moves or jumps it."""
        is_left = self.leaves_more() and self.after[cell] and cell not in self.later_ways
        return bool(is_left and not self.better[-1].after[cell])

    def is_borne_out(self, cell: Cell) -> bool:
        """Says whether the other line ends with more panes both at this cell and about it."""
        near = [each for each in CELLS if distance(cell, each) <= _NEAR]
        ours, theirs = self.better[-1].after, self.other[-1].after
        extra = sum(theirs[each].panes - ours[each].panes for each in near)
        return extra > 0 and theirs[cell].panes > ours[cell].panes

    def jumps_to_use(self, cell: Cell) -> int:
        """Counts the jumps, up to 4, that it takes to use this cell after the other jump."""
        return least_to_use(bytes(self.after.colours), CELLS.index(cell))

    def misplaced_by(self, place: int) -> Cell | None:
        """Returns the landing of that jump of the better line, if a player would think it bad."""
        play = self.better[place]
        is_bad = play.jump.landing not in usable_cells(play.after) or misplacing(play)
        return play.jump.landing if is_bad else None

    def next_use(self, cell: Cell, place: int) -> int | None:
        """Finds the better line's first jump after that place from the cell, or over it."""
        later = range(place + 1, len(self.better))
        return next((each for each in later if cell in self.better[each].jump.cells[:2]), None)

    def jumps_of(self, chain: frozenset[int]) -> tuple[Jump, ...]:
        return tuple(self.better[place].jump for place in sorted(chain))


def ways_out(line: Sequence[Jump]) -> dict[Cell, frozenset[int]]:
    """Gives each cell that the line moves from or jumps over the chain that first does so."""
    ways: dict[Cell, frozenset[int]] = {}
    for jump, chain in zip(line, chains(line), strict=True):
        for cell in jump.cells[:2]:
            ways.setdefault(cell, chain)
    return ways


def misplacing(play: Play) -> Motif | None:
    """The manual warns of these jumps, which leave a mixture where it is hard to clear."""
    (start, middle, landing), before = play.jump.cells, play.board
    made = play.after[landing]
    if made.panes <= max(before[landing].panes, 1):
        return None
    if is_corner(landing):
        return facts.CORNERED
    # The edge is no worse off if a mixture slides along it, or one is broken up for the one made.
    is_trade = is_on_rim(middle) and before[middle].panes > 1 >= play.after[middle].panes
    if is_on_rim(landing) and (before[landing] or not is_on_rim(start)) and not is_trade:
        return facts.ON_EDGE
    return facts.WHITE_LEFT if made is Colour.WHITE is not before[start] else None


def usable_cells(board: State) -> set[Cell]:
    return {cell for jump in RULES.moves(board) for cell in jump.cells[:2]}
