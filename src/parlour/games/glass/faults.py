"""Finds what a worse jump does wrong that can be seen on the table.

Most findings are about one pane. The better line has a *way out* for it: a short chain of jumps, of
which the last moves the pane or jumps over it. The other jump spoils that chain, and leaves the
pane stuck.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import product
from statistics import fmean
from typing import NamedTuple

from parlour.core.errors import IllegalMoveError
from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.rules import after
from parlour.games.glass import facts
from parlour.games.glass.aims import Aim, Goal, Play, goal_at, panes_taken, plays_of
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
from parlour.games.glass.order import MOST_JUMPS, chains, shared_cells
from parlour.games.glass.rules import CELLS, RULES, Jump, State
from parlour.games.glass.way_words import harm_to_way, purpose_of_way
from parlour.games.glass.wording import stuck_remark

NOISE_PANES = 2
"""A wider search may well save this many panes."""
LONGEST_RELAY = 10
"""A chain of this many jumps is still worth watching, if `HEAVY_LOSS` panes hang on it."""
HEAVY_LOSS = 8
"""To leave this many more panes is a mistake, even if no fault shows."""
_MANY_PANES = 6
"""A group is to blame if it holds half of this many panes, and half of all the extra ones."""
_SHORT_WAY, _LONG_WAY = 3, 4
"""A way out is easy to follow up to the first number of jumps, and is seldom beyond the second."""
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
    FAR_GROUP_LEFT = auto()
    LONG_WAY_LOST = auto()
    STUCK_FOR_NOW = auto()
    MISPLACED = auto()
    UNLINKED = auto()
    """The fault is plain, but the better jump only avoids it, and is about other panes."""
    SMALL_TAKE = auto()
    SLIGHT = auto()
    """The fault is soon mended, or the better line has one like it."""
    PLAN_SPOILT = auto()


class Fault(NamedTuple):
    plainness: Plainness
    motif: Motif
    clause: str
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
    others: tuple[Cell, ...] = ()
    """The better line goes on to these cells, which the other line never touches."""


def faults(contrast: Contrast) -> Iterator[Fault]:
    ways = ways_out([play.jump for play in contrast.better])
    for cell, chain in ways.items():
        # What else could be done with the jumper itself is worth a longer chain.
        most = MOST_JUMPS if cell == contrast.jump.start else _LONG_WAY
        if len(chain) <= most and (fault := _lost_way(contrast, cell, chain)):
            yield fault
    yield from _groups_left(contrast, ways)
    yield from _misplacings(contrast, ways)
    yield from _abandonments(contrast)
    yield from _small_takes(contrast)
    yield from _interruptions(contrast)


def _lost_way(contrast: Contrast, saved: Cell, chain: frozenset[int]) -> Fault | None:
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
        if cell == saved and _is_as_near(contrast, cell, chain):
            return None
        is_short = len(way) <= _SHORT_WAY
        if not is_short and contrast.other_end and contrast.extra_panes() <= NOISE_PANES:
            return None
        plainness = Plainness.STUCK_TO_THE_END if is_short else Plainness.LONG_WAY_LOST
    elif (contrast.other_end and len(way) >= _SHORT_WAY) or (later and len(later) <= len(way) + 1):
        return None
    else:
        plainness = Plainness.STUCK_FOR_NOW
    if cell != jump.landing:
        cause, loss = harm_to_way(contrast, way)
        clause = _("{cause}, so {cell} is {stuck}")
    elif contrast.after[cell] in (board[jump.start], board[cell]):
        cause, loss, clause = "", "", _("leaves the {colour} {stuck} at {cell}")
    else:
        cause, loss, clause = "", "", _("makes {colour} at {cell}, which is {stuck}")
    if later and not is_lasting and len(later) <= MOST_JUMPS:
        rescue = _("The best play found spends {count} jumps on getting back to {cell}.")
        loss += " " + rescue.format(count=len(later), cell=cell)
    elif is_lasting:
        loss += " " + _detour(contrast, cell)
    names = {"colour": contrast.after[cell].spoken, "cell": cell}
    is_far = is_lasting and contrast.jumps_to_use(cell) > 2
    stuck = _("stuck") if is_far else _("stuck for now")
    return Fault(
        plainness,
        _motif_of_stuck(contrast, cell, is_lasting=is_lasting),
        clause.format(cause=cause, stuck=stuck, **names),
        " ".join(f"{stuck_remark(contrast.after, cell)} {loss}".format(**names).split()),
        chain,
        goal_at(saved, contrast.better[max(chain)]),
        purpose_of_way(contrast, saved, way),
        cell,
    )


def _groups_left(contrast: Contrast, ways: dict[Cell, frozenset[int]]) -> Iterator[Fault]:
    """The jump breaks the chain by which the better line gets to many of the panes left over."""
    board, end = contrast.board, contrast.other[-1].after
    left = (cell for cell in CELLS if board[cell] is end[cell] and cell not in contrast.jump.cells)
    group = [
        cell
        for cell in filter(contrast.is_left_behind, left)
        if cell in ways and not _is_legal(contrast.after, contrast.jumps_of(ways[cell]))
    ]

    def beyond(gate: Cell) -> list[Cell]:
        return [cell for cell in group if ways[cell] >= ways[gate]]

    def panes_of(cells: Sequence[Cell]) -> int:
        return sum(contrast.board[cell].panes for cell in cells)

    most = _LONG_WAY if contrast.extra_panes() > NOISE_PANES else _SHORT_WAY
    most = LONGEST_RELAY if contrast.extra_panes() >= HEAVY_LOSS else most
    least = max(contrast.extra_panes(), _MANY_PANES) / 2
    near = sorted((cell for cell in group if len(ways[cell]) <= most), key=lambda c: len(ways[c]))
    gates = (cell for cell in near if len(beyond(cell)) > 1 and panes_of(beyond(cell)) >= least)
    if (cell := next((c for c in gates if not _is_as_near(contrast, c, ways[c])), None)) is None:
        return
    group = beyond(cell)
    panes = panes_of(group)
    chain = ways[cell]
    way = plays_of(contrast.board, contrast.jumps_of(chain))
    cause, loss = harm_to_way(contrast, way)
    remark = _("{loss} Without it, the best play found never touches the {panes} panes at {cells}.")
    remark = remark.format(loss=loss, panes=panes, cells=", ".join(map(str, sorted(group))))
    yield Fault(
        Plainness.GROUP_LEFT if len(chain) <= _SHORT_WAY else Plainness.FAR_GROUP_LEFT,
        facts.STRANDED,
        _("{cause}, so {cell} and others stay stuck").format(cause=cause, cell=cell),
        f"{remark} {_detour(contrast, cell)}".strip(),
        chain,
        goal_at(cell, contrast.better[max(chain)]),
        purpose_of_way(contrast, cell, way),
        cell,
        tuple(sorted({*group} - {cell}, key=lambda each: (len(ways[each] - chain), each))[:2]),
    )


def _is_as_near(contrast: Contrast, cell: Cell, chain: frozenset[int]) -> bool:
    """A spoilt way out is no fault if the other jump leaves another that is as short."""
    board = contrast.after
    for jump in contrast.jumps_of(chain)[:-1]:
        board = RULES.play(board, jump).state if _is_legal(board, (jump,)) else board
    return cell in usable_cells(board) or contrast.jumps_to_use(cell) <= min(len(chain), _SHORT_WAY)


def _detour(contrast: Contrast, cell: Cell) -> str:
    """A player who sees a quick way back to the pane must not be told that there is none."""
    words = _("Two jumps could still get to {cell}, but the coach found no better ending that way.")
    return words.format(cell=cell) if contrast.jumps_to_use(cell) == 2 else ""


def _small_takes(contrast: Contrast) -> Iterator[Fault]:
    """The game is longer. The jump takes less than others could, and than the better line does."""
    if not (contrast.better_end and contrast.other_end) or contrast.leaves_more():
        return

    def takes(chain: frozenset[int]) -> list[int]:
        return [contrast.better[place].taken for place in chain]

    fewer, pace = contrast.other[0].taken, fmean(play.taken for play in contrast.better)
    short = (chain for chain in contrast.needs if len(chain) <= _SHORT_WAY)
    brisk = [chain for chain in short if fmean(takes(chain)) > fewer]
    most = max(panes_taken(contrast.board, jump) for jump in RULES.moves(contrast.board))
    # A small jump that lines up a big one is no waste.
    setups = chains([play.jump for play in contrast.other])
    is_setup = any(
        0 in chain and fmean(contrast.other[place].taken for place in chain) >= pace
        for chain in setups
        if len(chain) == 2
    )
    if not brisk or is_setup or fewer >= min(pace, most):
        return
    chain = min(brisk, key=lambda chain: (len(chain), -sum(takes(chain))))
    play = contrast.better[max(chain)]
    rival = ngettext(
        "{start} to {landing} takes {more}",
        "the better plan takes {more} in {count} jumps",
        len(chain),
    ).format(more=sum(takes(chain)), count=len(chain), **play.jump._asdict())
    clause = ngettext(
        "takes only {fewer} pane, where {rival}", "takes only {fewer} panes, where {rival}", fewer
    )
    remark = _("That is slow, since the better plan averages {pace:.1f} panes a jump.")
    yield Fault(
        Plainness.SMALL_TAKE,
        facts.BIG_TAKE,
        clause.format(fewer=fewer, rival=rival),
        remark.format(pace=pace),
        chain,
        next(play.goals()),
    )


def _abandonments(contrast: Contrast) -> Iterator[Fault]:
    """The jump leaves a pane stuck to the end, and the better jump leaves it in play."""
    first = contrast.better[0]
    old = RULES.moves(contrast.board)
    jumps = sorted(RULES.moves(first.after), key=lambda jump: jump in old)
    for jump in jumps if contrast.leaves_more() else ():
        for saved in jump.cells[:2]:
            cell = contrast.jump.landing if saved == contrast.jump.start else saved
            is_untouched = saved not in (contrast.jump.middle, *first.jump.cells)
            is_left = contrast.is_left_behind(cell) and not contrast.better[-1].after[saved]
            if is_untouched and is_left and cell not in contrast.usable:
                purpose = _("That brings the {colour} at {saved} into play.")
                if jump in old:
                    purpose = _("That leaves the {colour} at {saved} free to be used later.")
                yield Fault(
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


def _misplacings(contrast: Contrast, ways: dict[Cell, frozenset[int]]) -> Iterator[Fault]:
    """The jump breaks one of the manual's rules, and the jumps set against it break none."""
    board, (start, landing) = contrast.board, contrast.jump
    cell = other = landing
    if motif := misplacing(contrast.other[0]):
        subjects = [landing, start, contrast.jump.middle]
    elif parts := _parts(contrast.other[0]):
        motif, subjects = facts.SPLIT, sorted(parts[0] - {*contrast.jump.cells})
        pairs = product(sorted(parts[0]), sorted(parts[1]))
        cell, other = min(pairs, key=lambda pair: sum(distance(start, each) for each in pair))
    else:
        return
    clause, remark, merit = _MISPLACINGS[motif]
    for saved in (*subjects, contrast.better[0].jump.start):
        if not (board[saved] and 0 < len(chain := ways.get(saved, frozenset())) <= MOST_JUMPS):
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
                purpose = _("That is one of the harmless jumps, and {merit}.")
        is_left = contrast.is_left_behind(cell)
        plainness = Plainness.MISPLACED_TO_THE_END if is_left else Plainness.MISPLACED
        if saved not in subjects and motif is facts.SPLIT:
            continue
        plainness = plainness if saved in subjects else Plainness.UNLINKED
        yield Fault(
            plainness,
            motif,
            clause.format(**names),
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


def _interruptions(contrast: Contrast) -> Iterator[Fault]:
    """The jump spoils the way to an aim. With no ending to compare, the least aim must do."""
    least = Aim.TAKE_TWICE if contrast.other_end else Aim.CLEAR
    shared = {goal.aim for goal in contrast.other[0].goals()} if contrast.other_end else set()
    for play, chain in zip(contrast.better[:MOST_JUMPS], contrast.needs, strict=False):
        goal, jumps = next(play.goals()), contrast.jumps_of(chain)
        is_matched = goal.aim in shared or (shared and goal.cell in contrast.jump.cells[:2])
        is_shown = goal.aim <= least and not is_matched and goal.is_plain_on(contrast.board)
        is_near = not contrast.is_long or len(chain) <= _SHORT_WAY
        if is_shown and is_near and not _is_legal(contrast.after, jumps):
            motif = _MOTIF_OF_AIM.get(goal.aim, facts.TOO_SOON)
            if contrast.is_long:  # One spoilt aim is worth telling, but too small a thing to blame.
                motif = facts.FAR_AHEAD
            clause, remark = harm_to_way(contrast, plays_of(contrast.board, jumps))
            yield Fault(Plainness.PLAN_SPOILT, motif, clause, remark, chain, goal)


def _is_legal(board: State, line: Sequence[Jump]) -> bool:
    try:
        after(RULES, board, line)
    except IllegalMoveError:
        return False
    return True
