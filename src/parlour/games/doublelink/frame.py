"""What the cabinet shows at one moment: a state, or anything between two states."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.rules import Status
from parlour.games.doublelink.field import HEIGHT, Colour, Field, Piece
from parlour.games.doublelink.motion import ENTRY, Pose, fits
from parlour.games.doublelink.rules import RULES, Awaited, Foreseen, State

ABOVE_THE_TOP = -1


class Notice(NamedTuple):
    title: str
    lines: tuple[str, ...] = ()
    row: int = 2


class Callout(NamedTuple):
    """A callout is text over the field. Its centre and height are in cells."""

    text: str
    column: float
    row: float
    height: float
    colour: Colour | None = None


@dataclass(frozen=True)
class Frame:
    field: Field
    level: int
    speed: int
    score: int
    upcoming: Piece | None
    """The Next box holds this piece, unless it is shut."""
    falling: tuple[Piece, Pose] | None = None
    wake: Field | None = None
    vanishing: frozenset[Cell] = frozenset()
    burst: int | None = None
    """The vanishing blocks have burst this far. Before they burst, they are lit."""
    sinking: frozenset[Cell] = frozenset()
    sunk: float = 0
    """The sinking links have gone this far towards the next row."""
    dull_from: int = HEIGHT
    """When the game is lost, links lose their colour from the bottom row up."""
    beat: int | None = None
    """The Meanies blink in time with this slow count."""
    callouts: tuple[Callout, ...] = ()
    notice: Notice | None = None
    hidden: bool = False
    shows_score: bool = True
    third: Piece | None = None
    """A puzzle shows this piece, which comes after the next."""

    def without_points(self) -> "Frame":
        """A callout with no colour is a count of points."""
        named = tuple(callout for callout in self.callouts if callout.colour is not None)
        return replace(self, callouts=named, shows_score=False)

    @property
    def is_lost(self) -> bool:
        return self.dull_from < HEIGHT


def frame_of(state: State) -> Frame:
    """Shows the state with its piece about to fall."""
    seen = state.pieces_seen if isinstance(state, Foreseen) else 2
    figures = (state.level, state.speed, state.score, state.next_piece if seen > 1 else None)
    is_cleared = not isinstance(state, Foreseen) and RULES.outcome(state).status is Status.WON
    if state.awaited is Awaited.PIECE or is_cleared:
        return Frame(state.field, *figures)
    if state.overflow is None and fits(state.field, ENTRY):
        return Frame(state.field, *figures, falling=(state.piece, ENTRY) if seen else None)
    last = state.overflow.blocks(state.piece) if state.overflow else {}
    return Frame({**state.field, **last}, *figures, dull_from=ABOVE_THE_TOP)


def for_touch(sign: Notice) -> Notice:
    lines = (_("Tap the field") if line == _("Press any key") else line for line in sign.lines)
    return sign._replace(lines=tuple(lines))


def ready(field: Field) -> Notice:
    """The top of the stack is what the player needs to see, so the sign keeps off it."""
    high = any(cell.row < HEIGHT // 3 for cell in field)
    return Notice(_("Ready"), (_("Press any key"),), 12 if high else 2)


def paused() -> Notice:
    return Notice(_("Paused"), (_("Press any key"),), 6)


def awaiting_key(sign: Notice) -> Notice:
    return sign._replace(lines=(*sign.lines, _("Press any key")))


def game_over(*lines: str) -> Notice:
    return Notice(_("Game over"), lines, 5)
