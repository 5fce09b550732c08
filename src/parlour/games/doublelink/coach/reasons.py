"""Says what a placement does."""

from collections.abc import Iterator
from itertools import count, takewhile

from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.games.doublelink.field import HEIGHT, Field, Form, Placement, count_meanies
from parlour.games.doublelink.motion import ENTRY, fits
from parlour.games.doublelink.rules import State, aftermath

_LENGTHS = {2: _("two"), 3: _("three")}


def reason_for(state: State, move: Placement) -> str:
    if min(move.first.row, move.second.row) < 0:
        return _("nothing within reach saves the game")
    result = aftermath(state, move)
    if result.bonus is not None:
        return _("clears the level")
    if not fits(result.field, ENTRY):
        return _("nothing within reach saves the game")
    if result.chain:
        return _for_clearing(
            count_meanies(state.field) - count_meanies(result.field), len(result.chain)
        )
    return _for_building(result.field, move)


def _for_clearing(meanies: int, steps: int) -> str:
    if meanies:
        cleared = ngettext("clears {count} Meany", "clears {count} Meanies", meanies)
    else:
        cleared = _("clears links out of the way")
    cleared = cleared.format(count=meanies)
    if steps == 1:
        return cleared
    return _("{cleared}, in a chain of {steps}").format(cleared=cleared, steps=steps)


def _for_building(field: Field, move: Placement) -> str:
    runs = [run for run in _runs(field, move) if not {*run} <= {*move}]
    with_meany = [
        (len(run), cell) for run in runs for cell in run if field[cell].form is Form.MEANY
    ]
    if with_meany:
        length, meany = max(with_meany)
        return _("makes a line of {length} with the Meany at {cell}").format(
            length=_LENGTHS[length], cell=meany
        )
    if runs:
        return _("makes a line of {length}").format(length=_LENGTHS[max(map(len, runs))])
    under = (Cell(cell.column, row) for cell in move for row in range(cell.row, HEIGHT))
    if not any(cell in field and field[cell].form is Form.MEANY for cell in under):
        return _("covers no Meany")
    return _("does the least harm, looking ahead")


def _runs(field: Field, move: Placement) -> Iterator[list[Cell]]:
    """The unbroken cells of one colour through each link, across and then down."""
    for link in move:
        for across, down in ((1, 0), (0, 1)):
            yield [link, *_ray(field, link, across, down), *_ray(field, link, -across, -down)]


def _ray(field: Field, start: Cell, across: int, down: int) -> Iterator[Cell]:
    cells = (Cell(start.column + across * far, start.row + down * far) for far in count(1))
    return takewhile(
        lambda cell: cell in field and field[cell].colour is field[start].colour, cells
    )
