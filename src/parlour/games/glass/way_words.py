"""Words for what a way out achieves, and for what a worse jump takes from it."""

from collections.abc import Sequence

from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.games.glass.aims import Play
from parlour.games.glass.contrast import Contrast
from parlour.games.glass.order import shared_cells
from parlour.games.glass.rules import RULES


def purpose_of_way(contrast: Contrast, saved: Cell, way: Sequence[Play]) -> str:
    """The way's last jump moves the pane at `saved`, or jumps over it."""
    board, last = contrast.board, way[-1]
    is_jumper, middle, landing = saved == last.jump.start, last.jump.middle, last.jump.landing
    if len(way) > 1 and saved == contrast.jump.start and not is_jumper:
        words = _("That plan leaves the {colour} at {cell} where it is, and soon jumps over it.")
        return words.format(colour=board[saved].spoken, cell=saved)
    if len(way) > 1:
        return _purpose_of_chain(saved, way)
    if last.after.panes == 1:
        return ""
    if saved == contrast.jump.start and is_jumper:
        onward = next(jump for jump in RULES.moves(last.after) if landing in jump.cells[:2])
        words, middle = _("From there it can jump on, over {middle}."), onward.middle
        if landing == onward.middle:
            return _("It stays in play there: {start} can jump over it.").format(start=onward.start)
    elif is_jumper:
        words = _("That gets it out while it can still jump over {middle}.")
    elif saved == contrast.jump.start:
        words = _("That clears the {colour} at {cell} where it stands.")
        if last.after[saved]:
            words = _("That breaks up the {colour} at {cell} where it stands.")
    elif last.after[saved]:
        words = _("That breaks up the {colour} at {cell} while it can still be jumped.")
    else:
        words = _("That clears the {colour} at {cell} while it can still be jumped.")
    return words.format(colour=board[saved].spoken, cell=saved, middle=middle)


def _purpose_of_chain(saved: Cell, way: Sequence[Play]) -> str:
    """The goal comes first, since a chain is hard to follow without it."""
    board, last, count = way[0].board, way[-1], len(way)
    is_jumper = saved == last.jump.start
    are_primaries = all(last.board[cell].panes == 1 for cell in last.jump.cells[:2])

    def need(cell: Cell) -> str:
        colour = last.board[cell].spoken
        words = _("{cell} is {colour}")
        if are_primaries and cell != last.jump.landing:
            words = _("{cell} holds a primary")
        return words.format(cell=_("it") if cell == saved else cell, colour=colour)

    needs = [
        need(cell) for cell in last.jump.cells if any(last.needs(cell, play.board) for play in way)
    ]
    words = _("The {colour} at {cell} can be jumped once {needs}. {chain}")
    if not needs and is_jumper:
        words = _("In {count} jumps the {colour} at {cell} gets out, over {middle}.")
    elif not needs:
        words = _("In {count} jumps you can jump over the {colour} at {cell}.")
    elif is_jumper:
        words = _("The {colour} at {cell} can jump out once {needs}. {chain}")
    chain = ngettext("This jump sets that up.", "A chain of {count} jumps sets that up.", count - 1)
    return words.format(
        colour=board[saved].spoken,
        cell=saved,
        middle=last.jump.middle,
        needs=_(" and ").join(needs),
        count=count,
        chain=chain.format(count=count - 1),
    )


def harm_to_way(contrast: Contrast, way: Sequence[Play]) -> tuple[str, str]:
    """Says what the other jump takes from a way out, as a clause and as a sentence."""
    board, jump, left = contrast.board, contrast.jump, contrast.after
    uses: dict[Cell, Play] = {}
    for play in way:
        for cell in shared_cells(play.jump, jump):
            if left[cell] is not board[cell]:
                uses.setdefault(cell, play)
    used = {cell for play in way for cell in play.jump.cells[:2]}
    ends = {jump.start, jump.landing}
    is_merged = any({*play.jump} == ends for play in way)
    if board[jump.start] is board[jump.landing] and used >= ends and not is_merged:
        clause = _("merges the {colour} at {start} into {landing}, when both are needed")
        loss = _("The better plan needed the {colour} at {start} and the one at {landing}.")
        names = {"colour": board[jump.start].spoken, **jump._asdict()}
        return clause.format(**names), loss.format(**names)
    first = next(play for play in way if shared_cells(play.jump, jump))
    if (first.jump.middle, first.jump.start) == jump.cells[:2]:
        loss = _("The better plan jumps that pair the other way, from {start} to {landing}.")
        return _("goes the wrong way"), loss.format(**first.jump._asdict())
    if first.jump != jump and any(_is_same_jump(play, contrast.other[0]) for play in way):
        clause = _("comes too early, since {start} must jump to {landing} first")
        loss = _("The better plan makes that jump too, but only after {start} to {landing}.")
        return clause.format(**first.jump._asdict()), loss.format(**first.jump._asdict())

    def plainness(cell: Cell) -> tuple[bool, bool, bool, int]:
        # A cell that both jumps change alike is no difference between them.
        play, differs = uses[cell], way[0].after[cell] is not left[cell]
        return play.needs(cell, left), differs, not left[cell], way.index(play)

    cell = max(uses, key=plainness)
    return _harm_at(contrast, cell, uses[cell])


def _is_same_jump(play: Play, other: Play) -> bool:
    is_alike = all(play.board[cell] is other.board[cell] for cell in play.jump.cells[:2])
    return play.jump == other.jump and is_alike


def _harm_at(contrast: Contrast, cell: Cell, play: Play) -> tuple[str, str]:
    """The play is the better plan's first use of a cell that the other jump changes."""
    board, left = contrast.board, contrast.after
    use = _("for a later jump to land on")
    if cell == play.jump.start:
        use = _("to jump over {middle}") if board[play.jump.middle] else _("for a later jump")
    elif cell == play.jump.middle:
        use = _("as a stepping stone")
    # A jumper that has yet to get to its cell cannot be pointed at.
    if cell != play.jump.start and board[play.jump.start] is play.board[play.jump.start]:
        use = _("for {start} to land on")
        if cell == play.jump.middle:
            use = _("for {start} to jump over")
    clause = _("takes away the {colour} at {cell}, which is needed {use}")
    loss = _("The better plan needed the {colour} at {cell}, {use}.")
    if not board[cell]:
        clause = _("fills {cell}, which is needed empty {use}")
        loss = _("The better plan needed {cell} empty, {use}.")
    elif left[cell]:
        clause = _("turns {cell} {made}, when {colour} is needed there {use}")
    names = {
        "cell": cell,
        "colour": board[cell].spoken,
        "made": left[cell].spoken,
        "use": use.format(start=play.jump.start, middle=play.jump.middle),
    }
    return clause.format(**names), loss.format(**names)
