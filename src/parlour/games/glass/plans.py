"""Turns the first few jumps of a line into a plan, with words for each step."""

import re
from collections.abc import Sequence

from parlour.core.i18n import _, capitalised, ngettext
from parlour.core.notation import Cell
from parlour.core.plans import Plan, PlanStep
from parlour.games.glass.aims import Aim, Goal, Play
from parlour.games.glass.order import MOST_JUMPS, chains
from parlour.games.glass.rules import RULES, Jump, State

_ACHIEVEMENTS = {
    Aim.FREE_CORNER: _("The {jumper} at {start} jumps out of its corner."),
    Aim.LEAVE_EDGE: _("The {jumper} at {start} comes in from the edge."),
    Aim.BREAK_ON_EDGE: _("The {jumper} at {start} jumps the {jumped} on the edge at {middle}."),
    Aim.SPLIT_WHITE: _("The {jumper} at {start} turns the white at {middle} into {left}."),
    Aim.TAKE_MANY: _("The {jumper} at {start} takes {count} panes in one jump."),
    Aim.PICK_UP: _("The {jumper} at {start} clears the outlying {jumped} at {middle}."),
    Aim.WORK_INWARDS: _("The {jumper} at {start} comes in from the edge."),
    Aim.TAKE_TWICE: _("The {jumper} at {start} lands on its own colour, and takes two panes."),
    Aim.BREAK_DOWN: _("The {jumper} at {start} turns the {jumped} at {middle} into {left}."),
    Aim.CLEAR: _("The {jumper} at {start} clears the {jumped} at {middle}."),
    Aim.MOVE_ON: _("The {jumper} at {start} jumps over {middle} to {landing}."),
}


def cells_named(*sentences: str) -> tuple[str, ...]:
    """A cell's key is its name, so whatever the words name can be lit, and nothing else."""
    return tuple(dict.fromkeys(re.findall(r"\b[a-l][1-6]\b", " ".join(sentences))))


def last_board(plays: Sequence[Play]) -> State | None:
    """Returns the board on which the line ends the game, or None if it stops sooner."""
    end = plays[-1].after
    return None if RULES.moves(end) else end


def main_goal(plays: Sequence[Play], earliest: int = 0) -> Goal:
    """Finds the most pressing goal that an unbroken chain of jumps reaches, from `earliest` on."""
    needs = chains([play.jump for play in plays[:MOST_JUMPS]])
    ends = [place for place, chain in enumerate(needs) if len(chain) == place + 1 > earliest]
    goals = [goal for place in ends or [earliest] for goal in plays[place].goals()]
    # A minor aim is not worth more jumps than it must have.
    first = goals[0].play
    goals = [goal for goal in goals if goal.aim <= Aim.PICK_UP or goal.play is first]
    return min(goals, key=lambda goal: (not goal.is_plain_on(plays[0].board), goal.aim))


def better_plan(plays: Sequence[Play], goal: Goal, *, is_compared: bool = False) -> Plan[Jump]:
    """The plan stops at its goal, unless a win is as near.

    A plan that `is_compared` keeps to its goal, since the reason says how the line ends.
    """
    end, count = last_board(plays), plays.index(goal.play) + 1
    if end and end.panes == 1 and len(plays) <= MOST_JUMPS and not is_compared:
        count = len(plays)
        words = _("In {count} jumps you can leave a single pane, and win.")
        purpose = (
            words.format(count=count) if count > 1 else _("That leaves a single pane, and wins.")
        )
    elif end and end.panes > 1 and not is_compared:
        words = _("No win is in sight, so this plays for the fewest panes: {count}.")
        purpose = words.format(count=end.panes)
    elif count == 1:
        purpose = goal.purpose
    elif goal.is_plain_on(plays[0].board):
        purpose = _("In {count} jumps you can {deed}.").format(count=count, deed=goal.deed)
    else:
        purpose = _("That prepares a jump from {start} to {landing}.").format(
            **goal.play.jump._asdict()
        )
    shown = plays[:count]
    steps = [
        _step(play, goal.aim if play is goal.play else None, shown[place + 1 :])
        for place, play in enumerate(shown)
    ]
    return _plan(plays[0], steps, purpose)


def _count_made(plan: Plan[Jump]) -> int:
    return sum(len(step.skipped) + len(step.moves) for step in plan.steps)


def repurposed(plan: Plan[Jump], purpose: str) -> Plan[Jump]:
    return plan._replace(purpose=purpose, lit=cells_named(plan.advice, purpose))


def plan_to_empty(plays: Sequence[Play], cell: Cell) -> Plan[Jump]:
    """The last play must empty the cell."""
    steps = [
        _step(play, None, plays[place + 1 :])
        if cell not in play.jump.cells[:2]
        else _step(play, next((each.aim for each in play.goals() if each.cell == cell), None), ())
        for place, play in enumerate(plays)
    ]
    words = ngettext("That empties {cell}.", "In {count} jumps you can empty {cell}.", len(plays))
    return _plan(plays[0], steps, words.format(count=len(plays), cell=cell))


def other_plan(plays: Sequence[Play], remark: str) -> Plan[Jump]:
    """`remark` says what has gone wrong once the first jump is made, if that is known."""
    first = _captioned(plays[0], _("The {jumper} at {start} jumps to {landing} instead."))
    closing = [PlanStep[Jump]((), remark, cells_named(remark))] if remark else []
    return _plan(plays[0], [first, *closing], "")


def skipping_to(plan: Plan[Jump], plays: Sequence[Play], remark: str) -> Plan[Jump]:
    """Closes a plan with a remark on the board that all these plays lead to."""
    skipped = tuple(play.jump for play in plays[_count_made(plan) :])
    return plan._replace(steps=(*plan.steps, PlanStep((), remark, cells_named(remark), skipped)))


def going_on_to(plan: Plan[Jump], plays: Sequence[Play], place: int, words: str) -> Plan[Jump]:
    """Adds the jump at this place of the line as a sequel, unless the plan has shown it."""
    if (count := place - _count_made(plan)) < 0:
        return plan
    step = _captioned(plays[place], capitalised(words.replace("{when}", _when(count))))
    skipped = tuple(play.jump for play in plays[place - count : place])
    return plan._replace(steps=(*plan.steps, step._replace(skipped=skipped, is_sequel=True)))


def _when(skipped: int) -> str:
    return _("{count} jumps later").format(count=skipped + 1) if skipped else _("next")


def _plan(first: Play, steps: Sequence[PlanStep[Jump]], purpose: str) -> Plan[Jump]:
    name = _worded(first, _("{jumper} at {start} to {landing}"))
    advice = _worded(first, _("Jump the {jumper} at {start} to {landing}."))
    return Plan(tuple(steps), name, advice, purpose, cells_named(advice, purpose))


def _step(play: Play, aim: Aim | None, later: Sequence[Play]) -> PlanStep[Jump]:
    """A jump that has no aim of its own is described by what it prepares."""
    if play.after.panes == 1:
        return _captioned(play, _("The {jumper} at {start} makes the last jump, which wins."))
    words = _preparation(play, later) if aim is None else None
    return _captioned(play, words or _ACHIEVEMENTS[aim or next(play.goals()).aim])


def _preparation(play: Play, later: Sequence[Play]) -> str | None:
    start, middle, landing = play.jump.cells
    # What becomes of the jumper matters more than the room that it leaves.
    for each in sorted(later, key=lambda each: landing not in each.jump.cells[:2]):
        jump = each.jump
        if landing in jump.cells[:2] and each.needs(landing, play.board):
            if play.board[landing] and landing == jump.start:
                return _("The {jumper} at {start} makes {made} at {landing}, ready to jump.")
            if play.board[landing]:
                return _("The {jumper} at {start} makes {made} at {landing}, to be jumped over.")
            if landing == jump.start:
                return _("The {jumper} at {start} goes to {landing}, ready to jump again.")
            return _("The {jumper} at {start} goes to {landing}, ready to be jumped over.")
        if middle == jump.landing and play.after[middle] and each.needs(middle, play.board):
            return _("The {jumper} at {start} turns {middle} {left}, ready for a landing.")
        if middle == jump.start and play.after[middle]:
            return _("The {jumper} at {start} turns {middle} {left}, ready to jump.")
        if middle == jump.middle and play.after[middle]:
            return _("The {jumper} at {start} turns {middle} {left}, ready to be jumped over.")
        if middle == jump.landing and not play.after[middle]:
            return _("The {jumper} at {start} clears {middle}, to make room for a landing.")
        if start == jump.landing and not each.needs(start, play.board):
            return _("The {jumper} at {start} jumps away, so that no mixture is made there later.")
        if start == jump.landing:
            return _("The {jumper} at {start} jumps away, to make room for a landing.")
    return None


def _captioned(play: Play, words: str) -> PlanStep[Jump]:
    caption = _worded(play, words)
    return PlanStep((play.jump,), caption, cells_named(caption))


def _worded(play: Play, words: str) -> str:
    (start, middle, landing), before, after = play.jump.cells, play.board, play.after
    return words.format(
        start=start,
        middle=middle,
        landing=landing,
        jumper=before[start].spoken,
        jumped=before[middle].spoken,
        left=after[middle].spoken,
        made=after[landing].spoken,
        count=play.taken,
    )
