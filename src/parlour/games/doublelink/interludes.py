"""All that happens while the player is not steering, written out a tick at a time."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise, repeat
from statistics import fmean
from typing import NamedTuple

from parlour.core.i18n import _
from parlour.games.doublelink.field import (
    HEIGHT,
    WIDTH,
    ChainStep,
    Colour,
    Placement,
    unsupported,
)
from parlour.games.doublelink.frame import ABOVE_THE_TOP, Callout, Frame, Notice, frame_of
from parlour.games.doublelink.looks import BURST_STAGES
from parlour.games.doublelink.motion import Pose
from parlour.games.doublelink.route import course
from parlour.games.doublelink.rules import State, aftermath

# In ticks.
_WAKE = 5
_SETTLE = 7
_LIT = 12
_BURST_STAGE = 2
_SINK_A_ROW = 5
_COUNT_A_LINK = 4
_LONGEST_COUNT = 120
_READ_A_SIGN = 70
_MUSTER = 45
_STEER = 5
CALLOUT_TICKS = 48
_FLY_A_ROW = 2
_DULL_A_ROW = 4

_CHAINS = {2: _("Double!"), 3: _("Triple!"), 4: _("Quadruple!")}


class Noise(Enum):
    STEP = auto()
    TURN = auto()
    LAND = auto()
    LINE = auto()
    COUNT = auto()
    LEVEL = auto()
    BONUS = auto()


class Cue(NamedTuple):
    noise: Noise | None
    semitones: int = 0
    words: str = ""
    callouts: tuple[Callout, ...] = ()


class Moment(NamedTuple):
    frame: Frame
    cue: Cue | None = None
    waits: bool = False
    """A player who is steering must press a key to go on."""


Script = Iterator[Moment]


def _hold(frame: Frame, ticks: int, cue: Cue | None = None) -> Script:
    yield Moment(frame, cue)
    yield from repeat(Moment(frame), ticks - 1)


def frames_of(script: Script) -> Iterator[Frame]:
    """Shows each cue's callouts for as long as a game does, where no `GameLoop` is running."""
    callouts: tuple[Callout, ...] = ()
    since = 0
    for tick, (frame, cue, _waits) in enumerate(script):
        if cue and cue.callouts:
            callouts, since = cue.callouts, tick
        yield replace(frame, callouts=callouts) if tick - since < CALLOUT_TICKS else frame


def cue_of_move(before: Pose, after: Pose) -> Cue | None:
    if before.turns != after.turns:
        return Cue(Noise.TURN)
    return Cue(Noise.STEP) if before.column != after.column else None


def muster(state: State) -> Script:
    words = _("Level {level}").format(level=state.level)
    frame = replace(
        frame_of(state),
        falling=None,
        upcoming=state.next_piece and state.piece,
        callouts=(Callout(words, WIDTH / 2, 2, 1.7, Colour.YELLOW),),
    )
    blocks = sorted(state.field.items(), key=lambda each: (-each[0].row, each[0].column))
    yield Moment(replace(frame, field={}), Cue(None, words=words))
    for tick in range(1, _MUSTER + 1):
        yield Moment(replace(frame, field=dict(blocks[: len(blocks) * tick // _MUSTER + 1])))
    yield from _hold(frame, _READ_A_SIGN // 2)


def landing(before: State, move: Placement, after: State, *, dropped: bool, calm: bool) -> Script:
    """Runs from the piece's stop until the next is due. If `calm`, nothing glides or flies."""
    links = move.blocks(before.piece)
    frame = replace(frame_of(before), field={**before.field, **links}, falling=None)
    wake = links if dropped and not calm else None
    yield from _hold(replace(frame, wake=wake), _WAKE, Cue(Noise.LAND))
    if after.overflow is None:
        result = aftermath(before, move)
        for depth, (step, points) in enumerate(zip(result.chain, result.points, strict=True), 1):
            frame = replace(frame, field=step.before, score=frame.score + points)
            yield from _chain_step(frame, step, _cue_of_lines(step, depth, points), calm)
        frame = replace(frame, field=result.field)
        yield from _hold(frame, _SETTLE)
        if result.bonus is not None:
            yield from _count(frame, result.bonus, calm)
            yield from muster(after)
    if (last := frame_of(after)).is_lost:
        for row in reversed(range(ABOVE_THE_TOP, HEIGHT)):
            yield from _hold(last if calm else replace(last, dull_from=row), _DULL_A_ROW)


def _cue_of_lines(step: ChainStep, depth: int, points: int) -> Cue:
    cells = [cell for line in step.lines for cell in line]
    column, row = (fmean(axis) + 0.5 for axis in zip(*cells, strict=True))
    callouts = [Callout(f"+{points:,}", column, max(row, 1), 0.95)]
    if depth > 1:
        name = _CHAINS.get(depth) or _("Chain of {count}!").format(count=depth)
        away = row - 4 if row > 6 else row + 4
        callouts.append(Callout(name, WIDTH / 2, away, 1.8, step.before[cells[0]].colour))
    words = " ".join(callout.text for callout in reversed(callouts))
    return Cue(Noise.LINE, min(3 * (depth - 1), 12), words, tuple(callouts))


def _chain_step(frame: Frame, step: ChainStep, cue: Cue, calm: bool) -> Script:
    lit = replace(frame, vanishing=frozenset(cell for line in step.lines for cell in line))
    yield from _hold(lit, _LIT, cue)
    parted = {**step.before, **step.falls[0]}
    for stage in range(BURST_STAGES):
        yield from _hold(lit if calm else replace(lit, field=parted, burst=stage), _BURST_STAGE)
    for field in step.falls[:-1]:
        sinking = replace(frame, field=field, sinking=frozenset(unsupported(field)))
        for tick in range(_SINK_A_ROW):
            yield Moment(sinking if calm else replace(sinking, sunk=tick / _SINK_A_ROW))
    if len(step.falls) > 1:
        yield from _hold(replace(frame, field=step.falls[-1]), _SINK_A_ROW, Cue(Noise.STEP, -7))


def _count(frame: Frame, bonus: int, calm: bool) -> Script:
    """The links that are left go one by one, and the bonus is paid."""
    title = _("Level clear!")

    def sign(count: int, last_line: str = "") -> Notice:
        return Notice(title, (_("Links left: {count}").format(count=count), last_line))

    yield from _hold(replace(frame, notice=sign(0)), _MUSTER, Cue(Noise.LEVEL, words=title))
    left, total = dict(frame.field), len(frame.field)
    ticks = max(min(_COUNT_A_LINK, _LONGEST_COUNT // max(total, 1)), 1)
    for count, cell in enumerate(sorted(left, key=lambda cell: (cell.row, cell.column)), 1):
        going = replace(frame, field=dict(left), vanishing=frozenset({cell}), notice=sign(count))
        cue = Cue(Noise.COUNT, min(count // 2, 12))
        yield from _hold(going if calm else replace(going, burst=1), ticks, cue)
        del left[cell]
    paid = sign(total, _("Bonus {points:,}").format(points=bonus) if bonus else _("No bonus"))
    cue = Cue(Noise.BONUS if bonus else None, words=". ".join(paid.lines))
    frame = replace(frame, field={}, score=frame.score + bonus, notice=paid)
    yield from _hold(frame, _READ_A_SIGN, cue)
    yield Moment(frame, waits=True)


def flight(state: State, move: Placement) -> Script:
    frame, poses = frame_of(state), course(state.field, move)
    yield from _hold(frame, _STEER)
    for before, pose in pairwise(poses):
        cue = cue_of_move(before, pose)
        moved = replace(frame, falling=(state.piece, pose))
        yield from _hold(moved, _STEER if cue else _FLY_A_ROW, cue)
