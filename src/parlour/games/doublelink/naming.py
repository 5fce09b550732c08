"""Names a placement as a person would look for it."""

from string import ascii_lowercase

from parlour.core.i18n import _
from parlour.games.doublelink.cabinet import COLOUR_NAMES
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.rules import State


def place_of(move: Placement) -> str:
    left, right = sorted(ascii_lowercase[cell.column] for cell in move)
    words = (
        _("upright in column {left}") if left == right else _("flat in columns {left} and {right}")
    )
    return words.format(left=left, right=right)


def name_of(state: State, move: Placement) -> str:
    """Returns a phrase such as "upright in column c, red on top", which fits no other move."""
    (near, colour), (far, other_colour) = sorted(zip(move, state.piece, strict=True))
    is_upright = near.column == far.column
    parts = [place_of(move)]
    if colour is not other_colour:
        words = _("{colour} on top") if is_upright else _("{colour} on the left")
        parts.append(words.format(colour=COLOUR_NAMES[colour]))
    if any((cell.column, row) in state.field for cell in move for row in range(cell.row)):
        parts.append(_("tucked in at row {row}").format(row=far.row + 1))
    return ", ".join(parts)
