"""Puts jumps into words, and says why a pane cannot jump."""

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.games.glass.colours import Colour, left_in_middle
from parlour.games.glass.geometry import NEIGHBOURS, lone_cells, stranded_cells
from parlour.games.glass.rules import ALL_JUMPS, RULES, Jump, State


def jumps_from(start: Cell) -> list[Jump]:
    return [jump for jump in ALL_JUMPS if jump.start == start]


def describe(board: State, jump: Jump) -> str:
    return _("{jumper} at {start} over {middle} to {landing}").format(
        jumper=board[jump.start].spoken,
        start=jump.start,
        middle=board[jump.middle].spoken,
        landing=jump.landing,
    )


def consequence(board: State, jump: Jump) -> str:
    after = RULES.play(board, jump).state
    words = (
        _("leaves {left} at {middle}, and {made} at {landing}")
        if after[jump.middle]
        else _("empties {middle}, and leaves {made} at {landing}")
    )
    return words.format(
        left=after[jump.middle].spoken,
        middle=jump.middle,
        made=after[jump.landing].spoken,
        landing=jump.landing,
    )


def stuck_remark(board: State, cell: Cell) -> str:
    """Says why the pane at the cell can neither jump nor be jumped."""
    colour = board[cell]
    parts: dict[str, object] = {}
    blocked = (
        jump
        for jump in sorted(ALL_JUMPS, key=lambda jump: jump.start != cell)
        if cell in jump.cells[:2]
        and left_in_middle(board[jump.start], board[jump.middle]) is not None
    )
    words = _("The {colour} at {cell} has no jump, and nothing can jump over it.") + " "
    if cell in stranded_cells(board):
        words = _("No pane can ever get next to the {colour} at {cell}.")
    elif cell in lone_cells(board):
        words = _("The {colour} at {cell} has no neighbour, so it cannot jump or be jumped.")
    elif jump := next(blocked, None):
        words += _("A jump from {start} over {middle} cannot land on the {blocker} at {landing}.")
        parts = {"blocker": board[jump.landing].spoken, "middle": jump.middle, **jump._asdict()}
    elif any(left_in_middle(colour, board[each]) is not None for each in NEIGHBOURS[cell]):
        words += _("Each jump that its colour allows would land off the board.")
    elif colour is Colour.WHITE:
        words += _("It can jump only another white.")
    elif colour.panes > 1:
        words += _("It can jump only {colour} or white.")
    else:
        words += _("It can jump only a primary, or a mixture with {colour} in it.")
    return words.format(colour=colour.spoken, cell=cell, **parts)


def why_no_move(board: State, cell: Cell) -> str:
    """The cell must have no legal jump."""
    colour = board[cell]
    if not colour:
        return _("there is no pane at {cell}").format(cell=cell)
    middles = [board[jump.middle] for jump in jumps_from(cell)]
    if not any(middles):
        reason = _("there is nothing for it to jump over")
    elif any(left_in_middle(colour, middle) is not None for middle in middles):
        reason = _("every landing has a primary in common with it")
    elif colour.panes == 1:
        reason = _("it jumps only a primary, or a mixture with {colour} in it")
    elif colour is Colour.WHITE:
        reason = _("it jumps only white")
    else:
        reason = _("it jumps only {colour} or white")
    return _("{colour} at {cell} has no move: {reason}").format(
        colour=colour.spoken, cell=cell, reason=reason.format(colour=colour.spoken)
    )
