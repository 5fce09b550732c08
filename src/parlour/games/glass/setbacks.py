"""Finds what a worse jump does wrong that can be seen on the table.

Most findings are about one pane. The better line has a *way out* for it: a short chain of jumps, of
which the last moves the pane or jumps over it. The other jump spoils that chain, and leaves the
pane stuck.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import product
from typing import NamedTuple

from parlour.core.errors import IllegalMoveError
from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.rules import after
from parlour.games.glass import facts
from parlour.games.glass.aims import Aim, Goal, Play, goal_at, plays_of
from parlour.games.glass.colours import Colour
from parlour.games.glass.contrast import Contrast, misplacing, usable_cells, ways_out
from parlour.games.glass.geometry import (
    distance,
    groups,
    is_corner,
    is_on_rim,
    lone_cells,
    stranded_cells,
)
from parlour.games.glass.order import MOST_JUMPS, brought_forward, shared_cells
from parlour.games.glass.rules import CELLS, RULES, Jump, State
from parlour.games.glass.wording import stuck_remark

SHORT_ENDING = 8
"""A player can be expected to see this many jumps ahead, when they end the game."""
NOISE_PANES = 2
"""A wider search may well save this many panes."""
_MORE_ROOM = 1.05
"""A lead of one jump, or of under a twentieth, would convince nobody."""
_MANY_PANES = 6
"""A group is to blame if it holds half of this many panes, and half of all the extra ones."""
_SHORT_WAY, _LONG_WAY = 3, 4
"""A way out is easy to follow up to the first number of jumps, and is never beyond the second."""
_MOTIF_OF_AIM = {
    Aim.FREE_CORNER: facts.CORNERED,
    Aim.LEAVE_EDGE: facts.ON_EDGE,
    Aim.BREAK_ON_EDGE: facts.ON_EDGE,
    Aim.SPLIT_WHITE: facts.WHITE_LEFT,
    Aim.TAKE_MANY: facts.BIG_TAKE,
}
_MISPLACINGS = {
    facts.CORNERED: (
        _("puts {colour} in the corner at {cell}, where nothing can jump over it"),
        _("The {colour} at {cell} can get out only by making a jump of its own."),
        _("puts no mixture in a corner"),
    ),
    facts.ON_EDGE: (
        _("puts {colour} on the edge at {cell}, where it is hard to clear"),
        _("The {colour} at {cell} can be jumped only along the edge."),
        _("adds no mixture to the edge"),
    ),
    facts.WHITE_LEFT: (
        _("makes a white at {cell}, which can jump only another white"),
        _("The white at {cell} holds three panes, and can jump only another white."),
        _("makes no white"),
    ),
    facts.SPLIT: (
        _("cuts a group of panes in two, between {cell} and {other}"),
        _("That jump took away the link between {cell} and {other}."),
        _("keeps the group whole"),
    ),
}


class Plainness(IntEnum):
    """What is easiest to see comes first."""

    GROUP_LEFT = auto()
    STUCK_TO_THE_END = auto()
    MISPLACED_TO_THE_END = auto()
    STUCK_FOR_NOW = auto()
    LONG_WAY_LOST = auto()
    MISPLACED = auto()
    UNLINKED = auto()
    """The fault is plain, but the better jump only avoids it, and is about other panes."""
    LESS_ROOM = auto()
    """No one pane is in trouble, but fewer jumps are left."""
    SLIGHT = auto()
    """The fault is soon mended, or the better line has one like it."""
    PLAN_SPOILT = auto()


class Setback(NamedTuple):
    plainness: Plainness
    motif: Motif
    fault: str
    """This clause has the other line's first jump as its subject."""
    remark: str
    """This points the fault out, on the board that the jump leaves."""
    chain: frozenset[int]
    """The jumps at these places of the better line show the difference."""
    goal: Goal
    """The last of those jumps does this."""
    purpose: str = ""
    """This says what those jumps are for, if their goal does not."""
    cell: Cell | None = None
    """The fault concerns the pane that is here after the jump."""


def setback_of(contrast: Contrast) -> Setback | None:
    """Returns the plainest fault that the opening of the better line shows."""
    shown = (each for each in _setbacks(contrast, MOST_JUMPS) if 0 in each.chain)
    return min(shown, key=_rank, default=None)


def against(board: State, better: Sequence[Jump], other: Sequence[Jump]) -> tuple[Jump, ...]:
    """Begins the better line with the jumps that show most plainly what the other line spoils."""
    if not better:
        return ()
    contrast = Contrast(board, better, other)
    if setback := min(_setbacks(contrast), key=_rank, default=None):
        return brought_forward(better, setback.chain)
    pairs = zip(better, contrast.needs, strict=True)
    clashes = (chain for jump, chain in pairs if shared_cells(jump, other[0]))
    return brought_forward(better, min(clashes, key=len, default=frozenset()))


def _rank(setback: Setback) -> tuple[int, int, int]:
    return setback.plainness, len(setback.chain), max(setback.chain)


def _setbacks(contrast: Contrast, most: int | None = None) -> Iterator[Setback]:
    """Looks only at the chains that end within the first `most` jumps of the better line."""
    is_long = contrast.better_end and len(contrast.other) > SHORT_ENDING
    for setback in _findings(contrast, most) if contrast.may_be_worse() else ():
        if is_long and _is_doubtful(contrast, setback):
            yield setback._replace(plainness=Plainness.SLIGHT, motif=facts.FAR_AHEAD)
        else:
            yield setback


def _is_doubtful(contrast: Contrast, setback: Setback) -> bool:
    """A fault is not why the ending is worse if it is soon mended, or the loss is elsewhere."""
    cell, board = setback.cell, contrast.after
    if cell is None or not contrast.leaves_more():
        return False
    if not contrast.is_borne_out(cell):
        return True
    if setback.motif is facts.SPLIT:
        touched = (each for each in _boards_after(board) if each[cell])
        size = len(_group_of(board, cell))
        return any(len(_group_of(each, cell)) > size + 1 for each in touched)
    if cell in contrast.usable:
        return not contrast.is_left_behind(cell)
    is_unlinked = setback.plainness is Plainness.UNLINKED and setback.motif in facts.STUCK
    return is_unlinked and _is_soon_usable(board, cell)


def _boards_after(board: State) -> Iterator[State]:
    return (RULES.play(board, jump).state for jump in RULES.moves(board))


def _is_soon_usable(board: State, cell: Cell) -> bool:
    """Says whether one jump would let the pane at the cell jump, or be jumped."""
    return any(cell in usable_cells(each) for each in _boards_after(board))


def _group_of(board: State, cell: Cell) -> set[Cell]:
    return next((group for group in groups(board) if cell in group), {cell})


def _findings(contrast: Contrast, most: int | None) -> Iterator[Setback]:
    ways = ways_out([play.jump for play in contrast.better[:most]])
    for cell, chain in ways.items():
        if len(chain) <= _LONG_WAY and (setback := _lost_way(contrast, cell, chain)):
            yield setback
    yield from _groups_left(contrast, ways)
    yield from _misplacings(contrast, ways)
    yield from _abandonments(contrast)
    yield from _crampings(contrast)
    yield from _interruptions(contrast)


def _lost_way(contrast: Contrast, saved: Cell, chain: frozenset[int]) -> Setback | None:
    """The better line has this way out for the pane at `saved`. The other jump may move it."""
    board, jump, jumps = contrast.board, contrast.jump, contrast.jumps_of(chain)
    cell = jump.landing if saved == jump.start else saved
    is_stuck = board[saved] and contrast.after[cell] and cell not in contrast.usable
    if not is_stuck or saved == jump.middle or _is_legal(contrast.after, jumps):
        return None
    way, later = plays_of(board, jumps), contrast.later_ways.get(cell)
    is_lasting = contrast.is_left_behind(cell) or cell in stranded_cells(contrast.after)
    # A pane that is only stuck somewhere else instead is no difference between the jumps.
    if (saved == jump.start or not is_lasting) and not _is_freed(saved, way[-1]):
        return None
    if is_lasting:
        is_short = len(way) <= _SHORT_WAY
        if not is_short and contrast.other_end and contrast.extra_panes() <= NOISE_PANES:
            return None
        plainness = Plainness.STUCK_TO_THE_END if is_short else Plainness.LONG_WAY_LOST
    elif (contrast.other_end and len(way) >= _SHORT_WAY) or (later and len(later) <= len(way) + 1):
        return None
    else:
        plainness = Plainness.STUCK_FOR_NOW
    if _is_slight(contrast, cell, max(chain), is_lasting=is_lasting):
        plainness = Plainness.SLIGHT
    if cell != jump.landing:
        cause, loss = _loss(contrast, way)
        fault = _("{cause}, so {cell} is {stuck}")
    elif contrast.after[cell] in (board[jump.start], board[cell]):
        cause, loss, fault = "", "", _("leaves the {colour} {stuck} at {cell}")
    else:
        cause, loss, fault = "", "", _("makes {colour} at {cell}, which is {stuck}")
    if later and not is_lasting:
        loss += " " + _("To rescue it, other panes must be spent on getting to {cell}.")
    names = {"colour": contrast.after[cell].spoken, "cell": cell}
    stuck = _("stuck") if is_lasting else _("stuck for now")
    return Setback(
        plainness,
        _motif_of_stuck(contrast, cell, is_lasting=is_lasting),
        fault.format(cause=cause, stuck=stuck, **names),
        " ".join(f"{stuck_remark(contrast.after, cell)} {loss}".format(**names).split()),
        chain,
        goal_at(saved, contrast.better[max(chain)]),
        _purpose_of_way(contrast, saved, way[-1], max(chain) + 1),
        cell,
    )


def _groups_left(contrast: Contrast, ways: dict[Cell, frozenset[int]]) -> Iterator[Setback]:
    """The jump breaks the chain by which the better line gets to a whole group of panes."""
    for group in contrast.groups_left():
        panes = sum(contrast.board[cell].panes for cell in group)
        reached = sorted(
            group & ways.keys() - contrast.usable, key=lambda cell: (len(ways[cell]), cell)
        )
        if len(group) < 2 or not reached or 2 * panes < max(contrast.extra_panes(), _MANY_PANES):
            continue
        cell, chain = reached[0], ways[reached[0]]
        jumps = contrast.jumps_of(chain)
        if len(chain) > MOST_JUMPS or _is_legal(contrast.after, jumps):
            continue
        cause, loss = _loss(contrast, plays_of(contrast.board, jumps))
        remark = _(
            "{loss} Without it, the best play found never touches the {panes} panes at {cells}."
        )
        purpose = ngettext(
            "That starts on the panes around {cell}.",
            "A chain of {count} jumps then gets to the panes around {cell}.",
            len(chain),
        )
        yield Setback(
            Plainness.GROUP_LEFT,
            facts.STRANDED,
            _("{cause}, so the panes around {cell} are never reached").format(
                cause=cause, cell=cell
            ),
            remark.format(loss=loss, panes=panes, cells=", ".join(map(str, sorted(group)))),
            chain,
            goal_at(cell, contrast.better[max(chain)]),
            purpose.format(cell=cell, count=len(chain)),
            cell,
        )


def _is_slight(contrast: Contrast, cell: Cell, place: int, *, is_lasting: bool) -> bool:
    """The better line saves the pane at this cell, by its jump at this place."""
    end, jumper = contrast.better_end, contrast.misplaced_by(place)
    if jumper and end and end.panes > 1 and not contrast.next_use(jumper, place):
        return True
    if is_lasting or not contrast.other_end:
        return False
    is_soon_mended = not is_on_rim(cell) and _is_soon_usable(contrast.after, cell)
    return is_soon_mended or misplacing(contrast.better[place]) is not None


def _crampings(contrast: Contrast) -> Iterator[Setback]:
    """In a long game, a jump that the better line could make at once may leave more room."""
    if not contrast.other_end or len(contrast.other) <= SHORT_ENDING:
        return
    for chain in (chain for chain in contrast.needs if len(chain) == 1):
        (play,) = plays_of(contrast.board, contrast.jumps_of(chain))
        boards = play.after, contrast.after
        more, fewer = (len(RULES.moves(board)) for board in boards)
        ours, theirs = (sum(board[cell].panes == 1 for cell in CELLS) for board in boards)
        if more < (fewer + 1) * _MORE_ROOM or not shared_cells(play.jump, contrast.jump):
            continue
        fault = _("leaves only {fewer} jumps open, where {start} to {landing} leaves {more}")
        remark = _("No one pane is to blame, but a board with fewer jumps open jams sooner.")
        if ours > theirs:
            remark = _(
                "This leaves {theirs} primaries, against {ours}. A primary can jump far more "
                "often than a mixture, so a board with fewer of them jams sooner."
            )
        names = {
            "more": more,
            "fewer": fewer,
            "ours": ours,
            "theirs": theirs,
            **play.jump._asdict(),
        }
        goal = next(contrast.better[max(chain)].goals())
        yield Setback(
            Plainness.LESS_ROOM,
            facts.FAR_AHEAD,
            fault.format(**names),
            remark.format(**names),
            chain,
            goal,
        )


def _abandonments(contrast: Contrast) -> Iterator[Setback]:
    """The jump leaves a pane stuck to the end, and the better jump leaves it in play."""
    first = contrast.better[0]
    old = RULES.moves(contrast.board)
    jumps = sorted(RULES.moves(first.after), key=lambda jump: jump in old)
    for jump in jumps if contrast.leaves_more() else ():
        for saved in jump.cells[:2]:
            cell = contrast.jump.landing if saved == contrast.jump.start else saved
            is_untouched = saved not in (contrast.jump.middle, *first.jump.cells)
            if is_untouched and cell not in contrast.usable and contrast.is_left_behind(cell):
                purpose = _("That brings the {colour} at {saved} into play.")
                if jump in old:
                    purpose = _("That keeps the {colour} at {saved} in play.")
                yield Setback(
                    Plainness.UNLINKED,
                    _motif_of_stuck(contrast, cell, is_lasting=True),
                    _("leaves the {colour} stuck at {cell}").format(
                        colour=contrast.after[cell].spoken, cell=cell
                    ),
                    stuck_remark(contrast.after, cell),
                    frozenset({0}),
                    next(first.goals()),
                    purpose.format(colour=contrast.board[saved].spoken, saved=saved),
                    cell,
                )


def _is_freed(cell: Cell, play: Play) -> bool:
    """Says whether the play clears the pane, or leaves what remains of it in play."""
    rest = play.jump.landing if cell == play.jump.start else cell
    return not play.after[rest] or play.after.panes == 1 or rest in usable_cells(play.after)


def _motif_of_stuck(contrast: Contrast, cell: Cell, *, is_lasting: bool) -> Motif:
    if is_corner(cell) and contrast.after[cell].panes > 1:
        return facts.CORNERED
    if contrast.after[cell] is Colour.WHITE is not contrast.board[cell]:
        return facts.WHITE_LEFT
    if cell in lone_cells(contrast.after) and cell not in stranded_cells(contrast.after):
        return facts.ISOLATED
    if is_lasting:
        return facts.STRANDED
    if cell != contrast.jump.landing:
        return facts.TOO_SOON
    is_outward = is_on_rim(cell) and not is_on_rim(contrast.jump.start)
    return misplacing(contrast.other[0]) or (facts.STRAYED if is_outward else facts.TOO_SOON)


def _purpose_of_way(contrast: Contrast, saved: Cell, last: Play, count: int) -> str:
    colour, is_jumper = contrast.board[saved], saved == last.jump.start
    middle, landing = last.jump.middle, last.jump.landing
    if last.after.panes == 1 == count:
        return ""
    if count > 1 and is_jumper:
        words = _("In {count} jumps the {colour} at {cell} gets moving, over {middle}.")
    elif count > 1:
        words = _("In {count} jumps you can break up the {colour} at {cell}.")
        if not last.after[saved]:
            words = _("In {count} jumps you can clear the {colour} at {cell}.")
    elif saved == contrast.jump.start and is_jumper:
        onward = next(jump for jump in RULES.moves(last.after) if landing in jump.cells[:2])
        words, middle = _("From there it can jump on, over {middle}."), onward.middle
        if landing == onward.middle:
            return _("It stays in play there: {start} can jump over it.").format(start=onward.start)
    elif is_jumper:
        words = _("That uses it while it can still jump over {middle}.")
    elif saved == contrast.jump.start:
        words = _("That clears the {colour} at {cell} where it stands.")
        if last.after[saved]:
            words = _("That breaks up the {colour} at {cell} where it stands.")
    elif last.after[saved]:
        words = _("That breaks up the {colour} at {cell} while it can still be jumped.")
    else:
        words = _("That clears the {colour} at {cell} while it can still be jumped.")
    name = colour.spoken if last.board[saved] is colour else _("pane")
    return words.format(count=count, colour=name, cell=saved, middle=middle)


def _loss(contrast: Contrast, way: Sequence[Play]) -> tuple[str, str]:
    """Says what the other jump takes from a way out, as a clause and as a sentence."""
    board, jump = contrast.board, contrast.jump
    if any(play.jump == jump for play in way):
        first = next(play for play in way if shared_cells(play.jump, jump))
        fault = _("comes too early, since {start} must jump to {landing} first")
        loss = _("The better plan makes that jump too, but only after {start} to {landing}.")
        return fault.format(**first.jump._asdict()), loss.format(**first.jump._asdict())
    uses: dict[Cell, Play] = {}
    for play in way:
        for cell in shared_cells(play.jump, jump):
            if contrast.after[cell] is not board[cell]:
                uses.setdefault(cell, play)
    # A cell that both jumps change alike is no difference between them, so it comes last.
    cell = max(
        uses,
        key=lambda cell: (way[0].after[cell] is not contrast.after[cell], way.index(uses[cell])),
    )
    play = uses[cell]
    if not board[cell]:
        fault = _("fills {cell}, which {start} needs empty to land on")
    elif cell == jump.start == play.jump.start:
        fault = _("uses up the {colour} that is needed at {landing}")
        if play is way[-1]:
            fault = _("uses up the {colour} that could have jumped over {middle}")
    elif cell == jump.middle == play.jump.middle:
        fault = _("uses {cell} before {start} can jump over it")
    elif contrast.after[cell]:
        fault = _("turns the {colour} that is needed at {cell} into {made}")
    elif cell == play.jump.middle:
        fault = _("removes the {colour} at {cell}, which {start} needs to jump over")
    elif cell == play.jump.start:
        fault = _("removes the {colour} at {cell} before it can jump")
    else:
        fault = _("removes the {colour} at {cell}, which the better plan needs")
    if cell == play.jump.landing:
        loss = _("The better plan needed {cell} as it was, for {start} to land on.")
    elif cell == play.jump.middle:
        loss = _("The better plan needed the {colour} at {cell}, for {start} to jump over.")
    else:
        loss = _("The better plan needed the {colour} at {cell}, to jump to {landing}.")
    names = {"cell": cell, "colour": board[cell].spoken, "middle": play.jump.middle}
    names |= {"made": contrast.after[cell].spoken, **play.jump._asdict()}
    return fault.format(**names), loss.format(**names)


def _misplacings(contrast: Contrast, ways: dict[Cell, frozenset[int]]) -> Iterator[Setback]:
    """The jump breaks one of the manual's rules, and the jumps set against it break none."""
    board, (start, landing) = contrast.board, contrast.jump
    cell = other = landing
    if motif := misplacing(contrast.other[0]):
        subjects = [landing, start]
    elif parts := _parts(contrast.other[0]):
        motif, subjects = facts.SPLIT, sorted(parts[0] - {*contrast.jump.cells})
        pairs = product(sorted(parts[0]), sorted(parts[1]))
        cell, other = min(pairs, key=lambda pair: sum(distance(start, each) for each in pair))
    else:
        return
    fault, remark, merit = _MISPLACINGS[motif]
    for saved in (*subjects, contrast.better[0].jump.start):
        if not (board[saved] and 0 < len(chain := ways.get(saved, frozenset())) <= _SHORT_WAY):
            continue
        way = plays_of(board, contrast.jumps_of(chain))
        if any(misplacing(play) or (motif is facts.SPLIT and _parts(play)) for play in way):
            continue
        sides = [[cell in group, other in group] for group in groups(way[-1].after)]
        if motif is facts.SPLIT and [True, False] in sides and [False, True] in sides:
            continue
        names = {"colour": contrast.after[cell].spoken, "cell": cell, "other": other}
        purpose = _("That plan moves the {colour} at {cell}, and {merit}.")
        if saved == way[-1].jump.middle:
            purpose = _("That plan jumps over the {colour} at {cell}, and {merit}.")
        if len(way) == 1 and saved == way[0].jump.start:
            purpose = _("That {merit}.")
            if not shared_cells(way[0].jump, contrast.jump):
                purpose = _("That is safe for now, and {merit}.")
        is_left = contrast.is_left_behind(cell)
        plainness = Plainness.MISPLACED_TO_THE_END if is_left else Plainness.MISPLACED
        plainness = plainness if saved in subjects else Plainness.UNLINKED
        yield Setback(
            plainness,
            motif,
            fault.format(**names),
            remark.format(**names),
            chain,
            goal_at(saved, contrast.better[max(chain)]),
            purpose.format(colour=board[saved].spoken, cell=saved, merit=merit),
            cell,
        )


def _parts(play: Play) -> list[set[Cell]]:
    """Returns the parts of a group that the play cuts up, the smallest first."""
    if len(later := groups(play.after)) <= len(groups(play.board)):
        return []
    cuts = ([part for part in later if part & group] for group in groups(play.board))
    return sorted(next((parts for parts in cuts if len(parts) > 1), []), key=len)


def _interruptions(contrast: Contrast) -> Iterator[Setback]:
    """The jump spoils the way to an aim. With no ending to compare, the least aim must do."""
    least = Aim.TAKE_TWICE if contrast.other_end else Aim.CLEAR
    is_long = contrast.other_end and len(contrast.other) > SHORT_ENDING
    shared = {goal.aim for goal in contrast.other[0].goals()} if contrast.other_end else set()
    for play, chain in zip(contrast.better[:MOST_JUMPS], contrast.needs, strict=False):
        goal, jumps = next(play.goals()), contrast.jumps_of(chain)
        is_matched = goal.aim in shared or (shared and goal.cell in contrast.jump.cells[:2])
        is_shown = goal.aim <= least and not is_matched and goal.is_plain_on(contrast.board)
        is_near = not is_long or len(chain) <= _SHORT_WAY
        if is_shown and is_near and not _is_legal(contrast.after, jumps):
            motif = _MOTIF_OF_AIM.get(goal.aim, facts.TOO_SOON)
            if is_long:  # One spoilt aim is worth telling, but too small a thing to blame.
                motif = facts.FAR_AHEAD
            fault, remark = _loss(contrast, plays_of(contrast.board, jumps))
            yield Setback(Plainness.PLAN_SPOILT, motif, fault, remark, chain, goal)


def _is_legal(board: State, line: Sequence[Jump]) -> bool:
    try:
        after(RULES, board, line)
    except IllegalMoveError:
        return False
    return True
