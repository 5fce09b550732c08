"""Explains a worse jump: what it does wrong, and how the two lines then end."""

from collections.abc import Sequence

from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.notation import Cell
from parlour.core.plans import Explanation, Plan, Reason
from parlour.games.glass import facts
from parlour.games.glass.aims import Play, plays_of
from parlour.games.glass.blame import fault_of
from parlour.games.glass.contrast import Contrast
from parlour.games.glass.faults import NOISE_PANES, Fault, Plainness
from parlour.games.glass.geometry import NEIGHBOURS
from parlour.games.glass.order import MOST_JUMPS
from parlour.games.glass.plans import (
    better_plan,
    cells_named,
    going_on_to,
    main_goal,
    other_plan,
    repurposed,
    skipping_to,
)
from parlour.games.glass.rules import CELLS, Jump, State
from parlour.games.glass.wording import consequence

_MOST_NAMED, _MOST_LISTED = 2, 10


def explain(board: State, better: Sequence[Jump], other: Sequence[Jump]) -> Explanation[Jump]:
    plays = plays_of(board, tuple(better))
    if not other:
        return Explanation(better_plan(plays, main_goal(plays)))
    contrast = Contrast(board, better, other)
    fault = fault_of(contrast)
    has_endings = bool(contrast.better_end and contrast.other_end and contrast.may_be_worse())
    if not (fault or has_endings or (contrast.may_be_worse() and contrast.leaves_more())):
        return Explanation(better_plan(plays, main_goal(plays)), other_plan(contrast.other, ""))
    cell = fault.cell if fault else _left_nearby(contrast)
    left = cell if cell and contrast.is_left_behind(cell) else None
    ours = _better_plan(contrast, fault)
    theirs = other_plan(contrast.other, fault.remark if fault else "")
    motif, clause = (fault.motif, fault.clause) if fault else _fault_of_ending(contrast, left)
    words = _blame(contrast, clause)
    if not fault and motif is facts.STRANDED and left:
        ours = _showing_use(ours, contrast, left, len(ours.line) - 1)
    # Any talk of the better plan would give it away.
    clue = words
    if fault and cell != contrast.jump.landing:
        clue = _("That jump changes a cell that a better jump needs.")
    if has_endings:
        blamed = fault.cell if fault and motif is not facts.SPLIT else None
        ours, theirs = _played_out(contrast, ours, theirs, left, blamed)
        # The words for a chain are long, and name the pane twice already.
        is_chain = fault and len(fault.chain) > 1
        outcome = _outcome(contrast, None if is_chain else left, has_fault=fault is not None)
        words = f"{words} {outcome}"
    return Explanation(ours, theirs, Reason(motif, words, cells_named(words), clue))


def _left_nearby(contrast: Contrast) -> Cell | None:
    """With no fault to show, a pane that the jump walks away from at least shows what is lost."""
    nearby = {each for cell in contrast.jump.cells for each in NEIGHBOURS[cell]}
    return min(filter(contrast.is_left_behind, nearby), default=None)


def _fault_of_ending(contrast: Contrast, left: Cell | None) -> tuple[Motif, str]:
    """Returns the motif and clause for a jump that only its ending shows to be worse."""
    if not contrast.is_long:
        if contrast.leaves_more():
            return facts.DEAD_END, _("soon runs out of jumps")
        return facts.TOO_SOON, _("finishes more slowly")
    if left and contrast.better[-1].after.panes == 1 and contrast.extra_panes() > NOISE_PANES:
        clause = _("leaves the {colour} at {cell} behind")
        return facts.STRANDED, clause.format(colour=contrast.after[left].spoken, cell=left)
    return facts.FAR_AHEAD, ""


def _better_plan(contrast: Contrast, fault: Fault | None) -> Plan[Jump]:
    """The plan claims no merit that the other jump has too."""
    plays = contrast.better
    if fault:
        plan = better_plan(plays, fault.goal, is_compared=True)
        plan = repurposed(plan, fault.purpose or plan.purpose)
        if fault.goal.play is plays[-1] or not (contrast.better_end and contrast.other_end):
            return plan
        # Without this pause, the skip to the ending would hide what the last jump has done.
        shown = plays[: plays.index(fault.goal.play) + 1]
        return _followed_up(skipping_to(plan, shown, _upshot(shown[-1])), contrast, fault)
    goal = main_goal(plays)
    plan = better_plan(plays, goal, is_compared=True)
    shared = {each.aim for each in contrast.other[0].goals()}
    return repurposed(plan, "") if goal.aim in shared else plan


def _followed_up(plan: Plan[Jump], contrast: Contrast, fault: Fault) -> Plan[Jump]:
    """Shows what becomes of a pane that the better plan has only spared, or seems to misplace."""
    last = contrast.better.index(fault.goal.play)
    if fault.others:
        return _spreading(plan, contrast, fault.others, last)
    cell = contrast.misplaced_by(last)
    if fault.plainness is Plainness.UNLINKED:
        is_spared = fault.motif in facts.STUCK and fault.cell and contrast.board[fault.cell]
        cell = fault.cell if is_spared else contrast.jump.start
    return _showing_use(plan, contrast, cell, last) if cell else plan


def _showing_use(plan: Plan[Jump], contrast: Contrast, cell: Cell, last: int) -> Plan[Jump]:
    """Adds the first jump after the one at `last` that moves this pane, or jumps over it."""
    if (place := contrast.next_use(cell, last)) is None:
        return plan
    words = _("The pane at {middle} is of use: {when}, the {jumper} at {start} jumps it.")
    if contrast.better[place].jump.start == cell:
        words = _("The pane at {start} is not stuck: {when}, it jumps over {middle}.")
    return going_on_to(plan, contrast.better, place, words)


def _spreading(
    plan: Plan[Jump], contrast: Contrast, cells: Sequence[Cell], last: int
) -> Plan[Jump]:
    """Goes on from the jump at `last` to these cells, and skips a long way between."""
    uses = {place: cell for cell in cells if (place := contrast.next_use(cell, last)) is not None}
    end = max(uses, default=last)
    for place in range(last + 1, end + 1) if end - last <= MOST_JUMPS else sorted(uses):
        words = _("The {jumper} at {start} carries the chain on to {landing}.")
        if place in uses and contrast.better[place].jump.start == uses[place]:
            words = _("{when}, the {jumper} at {start} comes into play.")
        elif place in uses:
            words = _("{when}, the {jumper} at {start} reaches the {jumped} at {middle}.")
        plan = going_on_to(plan, contrast.better, place, words)
    return plan


def _upshot(play: Play) -> str:
    return _("That {consequence}.").format(consequence=consequence(play.board, play.jump))


def _blame(contrast: Contrast, clause: str) -> str:
    words = _("Jumping {start} to {landing} {clause}.")
    if not clause:
        words = _("Jumping {start} to {landing} has no fault that shows at once.")
    elif contrast.other[0].taken > contrast.better[0].taken:
        words = _("Jumping {start} to {landing} takes more panes, but {clause}.")
    return words.format(clause=clause, **contrast.jump._asdict())


def _outcome(contrast: Contrast, left: Cell | None, *, has_fault: bool) -> str:
    ours, theirs = contrast.better[-1].after.panes, contrast.other[-1].after.panes
    if ours == theirs:
        words = _("The shortest win found then takes {theirs} jumps, not {ours}.")
        if ours > 1:
            words = _("The best play found then takes {theirs} jumps, not {ours}.")
        return words.format(ours=len(contrast.better), theirs=len(contrast.other))
    if len(contrast.other) == 1:
        words = _("It also ends the game, with {theirs} panes left, not {ours}.")
    elif has_fault and not contrast.is_long and len(contrast.better) > 2 * len(contrast.other):
        words = _("The jumps then soon run out, with {theirs} panes left, not {ours}.")
    elif left:
        words = _(
            "The best play found then never clears {cell}, and leaves {theirs} panes, not {ours}."
        )
    else:
        words = _("The best play found then leaves {theirs} panes, not {ours}.")
    return words.format(cell=left, ours=ours, theirs=theirs)


def _played_out(
    contrast: Contrast, ours: Plan[Jump], theirs: Plan[Jump], left: Cell | None, blamed: Cell | None
) -> tuple[Plan[Jump], Plan[Jump]]:
    """Takes each plan on to the board where the two can be compared."""
    better, other = contrast.better, contrast.other
    fewest, panes = better[-1].after.panes, other[-1].after.panes
    ending = _("After {jumps} one pane is left, and the game is won.")
    if fewest > 1:
        ending = _("After {jumps} the best play found ends with {fewest} panes.")
    if left and contrast.board[left]:
        ending += " " + _("Nothing is left at {cell}.")
    if panes == fewest:
        # Two wins look alike, so the longer is stopped where the shorter ends.
        other = other[: len(better)]
        verdict = _(
            "After the same {jumps}, the best play found still has {panes} panes, where the better "
            "plan had {fewest}, and needs {extra} more."
        )
    elif left:
        verdict = _(
            "After {jumps} the best play found is stuck, with {cell} never cleared. It leaves "
            "{panes} panes, where the better plan left {fewest}."
        )
    else:
        verdict = _(
            "After {jumps} the best play found is stuck with {panes} panes{where}. The better "
            "plan left {fewest}."
        )
        if blamed and not other[-1].after[blamed]:
            verdict = _(
                "The best play found goes back to clear {blamed}, but after {jumps} it is stuck "
                "with {panes} panes{where}. The better plan left {fewest}."
            )
    if len(other) == 1 and panes > fewest:
        verdict = _("No jump is left, so the game ends with {panes} panes, against {fewest}.")
    cells = [str(cell) for cell in CELLS if other[-1].after[cell]]
    lost = [str(cell) for cell in CELLS if other[-1].after[cell] and not better[-1].after[cell]]
    if panes > fewest and len(cells) > _MOST_NAMED and 0 < len(lost) <= _MOST_LISTED:
        verdict += " " + _("Only this ending has panes at {lost}.")
    names = {
        "lost": ", ".join(lost),
        "cell": left,
        "blamed": blamed,
        "where": _(" at {cells}").format(cells=_(" and ").join(cells))
        if len(cells) <= _MOST_NAMED
        else "",
        "fewest": fewest,
        "panes": other[-1].after.panes,
        "extra": _jumps(len(contrast.other) - len(better)),
    }
    return (
        skipping_to(ours, better, ending.format(jumps=_jumps(len(better)), **names)),
        skipping_to(theirs, other, verdict.format(jumps=_jumps(len(other)), **names)),
    )


def _jumps(count: int) -> str:
    return ngettext("{count} jump", "{count} jumps", count).format(count=count)
