"""Weighs the faults of a worse jump against the two endings, and picks the one to tell."""

from collections.abc import Iterator, Sequence

from parlour.core.notation import Cell
from parlour.games.glass import facts
from parlour.games.glass.contrast import Contrast, misplacing, usable_cells, ways_out
from parlour.games.glass.faults import LONGEST_RELAY, Fault, Plainness, faults
from parlour.games.glass.geometry import groups, is_on_rim, stranded_cells
from parlour.games.glass.order import MOST_JUMPS, brought_forward, shared_cells
from parlour.games.glass.rules import RULES, Jump, State

_OF_GROUPS = Plainness.GROUP_LEFT, Plainness.FAR_GROUP_LEFT


def fault_of(contrast: Contrast) -> Fault | None:
    """Returns the plainest fault that the opening of the better line shows."""

    def is_shown(fault: Fault) -> bool:
        most = LONGEST_RELAY if fault.plainness is Plainness.FAR_GROUP_LEFT else MOST_JUMPS
        return 0 in fault.chain and max(fault.chain) < most

    return min(filter(is_shown, _weighed(contrast)), key=_rank, default=None)


def against(board: State, better: Sequence[Jump], other: Sequence[Jump]) -> tuple[Jump, ...]:
    """Begins the better line with the jumps that show most plainly what the other line spoils."""
    if not better:
        return ()
    contrast = Contrast(board, better, other)
    if fault := min(_weighed(contrast), key=_rank, default=None):
        ways = ways_out(better)
        return brought_forward(better, fault.chain, *(ways[cell] for cell in fault.others))
    pairs = zip(better, contrast.needs, strict=True)
    clashes = (chain for jump, chain in pairs if shared_cells(jump, other[0]))
    return brought_forward(better, min(clashes, key=len, default=frozenset()))


def _rank(fault: Fault) -> tuple[int, int, int]:
    return fault.plainness, len(fault.chain), max(fault.chain)


def _weighed(contrast: Contrast) -> Iterator[Fault]:
    """In a long line a fault is dropped if the loss is elsewhere, and not judged if slight."""
    for fault in faults(contrast) if contrast.may_be_worse() else ():
        is_weighed = contrast.other_end and fault.plainness not in _OF_GROUPS
        if fault.cell is None or not is_weighed:
            yield fault
        elif contrast.is_long and contrast.leaves_more() and not contrast.is_borne_out(fault.cell):
            continue
        elif _is_slight(contrast, fault, fault.cell):
            motif = facts.FAR_AHEAD if contrast.is_long else fault.motif
            yield fault._replace(plainness=Plainness.SLIGHT, motif=motif)
        else:
            yield fault


def _is_slight(contrast: Contrast, fault: Fault, cell: Cell) -> bool:
    """A fault is not why the ending is worse if it is soon mended, or the loss is elsewhere."""
    board, is_unlinked = contrast.after, fault.plainness is Plainness.UNLINKED
    if contrast.leaves_more() and not contrast.is_borne_out(cell):
        return True
    if contrast.is_left_behind(cell) or cell in stranded_cells(board):
        return is_unlinked and fault.motif in facts.STUCK and contrast.jumps_to_use(cell) <= 2
    if fault.motif is facts.SPLIT:
        return contrast.is_long or (contrast.leaves_more() and _is_soon_joined(board, cell))
    if contrast.is_long and cell in contrast.usable:
        return True
    if is_unlinked or cell in contrast.usable:
        return contrast.leaves_more()
    is_soon_mended = not is_on_rim(cell) and contrast.jumps_to_use(cell) <= 2
    last, start = contrast.better[max(fault.chain)], contrast.jump.start
    is_mirrored = last.after[start].panes > 1 and start not in usable_cells(last.after)
    return is_soon_mended or is_mirrored or misplacing(last) is not None


def _is_soon_joined(board: State, cell: Cell) -> bool:
    """Says whether one jump would join the cell's group to another."""

    def size(board: State) -> int:
        return next((len(group) for group in groups(board) if cell in group), 1)

    boards = (RULES.play(board, jump).state for jump in RULES.moves(board))
    return any(size(each) > size(board) + 1 for each in boards if each[cell])
