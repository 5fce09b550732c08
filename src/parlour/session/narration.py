"""What a player who cannot see the table needs to know after each change."""

from parlour.core.i18n import _, capitalised, ngettext
from parlour.core.rules import MoveT, StateT
from parlour.core.table import Table
from parlour.play.history import History


def position(table: Table[StateT, MoveT], state: StateT) -> str:
    return as_speech(*table.summary(state))


def play(table: Table[StateT, MoveT], history: History[StateT, MoveT], count: int) -> str:
    """Describes the last `count` moves, which have just been made."""
    first = history.cursor - count
    return as_speech(_moves(table, history, first, count), *_news(table, history, first))


def jump(table: Table[StateT, MoveT], history: History[StateT, MoveT], steps: int) -> str:
    """Describes an undo or redo that has just moved the cursor by `steps`."""
    if not steps:
        return "" if history.is_over else _("The game goes on")
    start = history.cursor - steps
    moves = _moves(table, history, min(start, history.cursor), abs(steps))
    words = _("Redone: {moves}") if steps > 0 else _("Undone: {moves}")
    return as_speech(words.format(moves=moves), *_news(table, history, start))


def _moves(
    table: Table[StateT, MoveT], history: History[StateT, MoveT], first: int, count: int
) -> str:
    move, more = table.describe(history.state_after(first), history.line[first]), count - 1
    words = ngettext("{move}, and {count} more move", "{move}, and {count} more moves", more)
    return words.format(move=move, count=more) if more else move


def _news(table: Table[StateT, MoveT], history: History[StateT, MoveT], since: int) -> list[str]:
    known = set(table.summary(history.state_after(since)))
    return [statement for statement in table.summary(history.state) if statement not in known]


def as_speech(*parts: str) -> str:
    """Joins parts that may be empty, and may have their own full stops."""
    return ". ".join(capitalised(part.removesuffix(".")) for part in parts if part)
