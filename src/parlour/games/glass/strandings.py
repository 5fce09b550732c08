"""Looking back from a lost board: which move stranded each pane that was left?"""

from collections.abc import Sequence

from parlour.core.facts import Fact
from parlour.core.i18n import _
from parlour.games.glass.contrast import usable_cells
from parlour.games.glass.facts import STRANDED
from parlour.games.glass.geometry import distance, stranded_cells
from parlour.games.glass.rules import CELLS, RULES, State


def strandings(boards: Sequence[State]) -> dict[int, Fact]:
    """Blames each stranded pane on the last move that changed anything beside it, or could have.

    Failing that it blames the first move, unless the pane was out of reach already.
    """
    last = boards[-1]
    if last.panes == 1:
        return {}
    left = stranded_cells(last) if RULES.moves(last) else [cell for cell in CELLS if last[cell]]
    usable = [usable_cells(board) for board in boards]
    by_move: dict[int, list[str]] = {}
    for cell in left:
        near = [each for each in CELLS if distance(cell, each) <= 1]
        in_play = (
            count
            for count, board in enumerate(boards)
            if cell in usable[count] or any(board[each] != last[each] for each in near)
        )
        if len(boards) > 1 and cell not in stranded_cells(boards[0]):
            by_move.setdefault(max(in_play, default=0) + 1, []).append(str(cell))
    words = _("leaves {cells} stranded for the rest of your game")
    return {
        number: Fact(STRANDED, words.format(cells=", ".join(cells)), tuple(cells))
        for number, cells in by_move.items()
    }
