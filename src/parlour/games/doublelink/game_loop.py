"""DoubleLink in real time, a tick at a time. It has no clock: whoever owns it calls `tick`."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from parlour.core.preferences import REDUCED_MOTION
from parlour.core.settings import Preferences
from parlour.games.doublelink import falling, interludes
from parlour.games.doublelink.cabinet import spoken
from parlour.games.doublelink.controls import Controls
from parlour.games.doublelink.falling import Control, Falling, Timing
from parlour.games.doublelink.field import Placement
from parlour.games.doublelink.frame import Callout, Frame, frame_of
from parlour.games.doublelink.interludes import CALLOUT_TICKS, Cue, Script
from parlour.games.doublelink.rules import State
from parlour.games.doublelink.settings import timing_of

_CALLOUT_RISE = 0.9
"""A callout rises this many cells."""
_TICKS_A_BEAT = 9


class Tick(NamedTuple):
    cue: Cue | None = None
    stopped: Placement | None = None
    """The piece has stopped here. Play that move, and hand the result to `land`."""
    waits: bool = False
    """A level is over. Give no more ticks until the player presses a key."""


class GameLoop:
    def __init__(self, state: State, preferences: Preferences, *, steered: bool = True) -> None:
        """Unless it is `steered` by the player, each piece waits to be told where to `fly`."""
        self.state = state
        """This is the latest state, which an interlude may still be leading up to."""
        self.preferences = preferences
        self.steered = steered
        self.controls = Controls()
        self._frame = frame_of(state)
        self._falling = Falling()
        self._interlude: Script | None = None
        self._flight: tuple[Placement, Script] | None = None
        self._callouts: list[tuple[Callout, int]] = []
        self._ticks = 0
        self._dropped = False

    @property
    def in_interlude(self) -> bool:
        return self._interlude is not None

    @property
    def is_over(self) -> bool:
        return self._frame.is_lost and not self.in_interlude

    @property
    def is_waiting(self) -> bool:
        """Says whether the loop has nothing to do until it is told where to `fly` the piece."""
        return not (self.steered or self._flight or self.in_interlude or self.is_over)

    @property
    def frame(self) -> Frame:
        calm = self.preferences[REDUCED_MOTION]
        callouts = list(self._frame.callouts)
        for callout, since in self._callouts:
            left = 1 if calm else 1 - (self._ticks - since) / CALLOUT_TICKS
            callouts.append(callout._replace(row=callout.row - _CALLOUT_RISE * (1 - left**3)))
        beat = None if calm else self._ticks // _TICKS_A_BEAT
        return replace(self._frame, beat=beat, callouts=tuple(callouts))

    @property
    def half_move(self) -> str | None:
        """Writes down how far the player's piece has got, for `resume`."""
        is_falling = self.steered and not (self.in_interlude or self._falling.stopped)
        return str(self._falling) if is_falling and not self.is_over else None

    def resume(self, half_move: str) -> None:
        self._falling = Falling.read(half_move, self.state.field)
        self._frame = replace(self._frame, falling=(self.state.piece, self._falling.pose))

    def muster(self) -> None:
        self._begin(interludes.muster(self.state))

    def land(self, move: Placement, after: State) -> None:
        calm = self.preferences[REDUCED_MOTION]
        script = interludes.landing(self.state, move, after, dropped=self._dropped, calm=calm)
        self.state, self._flight, self._dropped = after, None, False
        self._begin(script)

    def fly(self, move: Placement) -> None:
        """Sends the piece of the latest state to a legal placement, unless it is on its way."""
        self._flight = self._flight or (move, interludes.flight(self.state, move))

    def tick(self) -> Tick:
        self._ticks += 1
        self._callouts = [c for c in self._callouts if self._ticks - c[1] < CALLOUT_TICKS]
        if self._interlude:
            self.controls.wait()
            return self._follow(self._interlude) or self._meet_piece()
        if self._flight:
            return self._follow(self._flight[1]) or Tick(stopped=self._flight[0])
        return self._fall() if self.steered and not self.is_over else Tick()

    @property
    def _timing(self) -> Timing:
        return timing_of(self.preferences, self.state.speed)

    def _begin(self, script: Script) -> None:
        """The script's first frame shows at once, and its first cue waits for the next tick."""
        first = next(script)
        self._frame, self._interlude = first.frame, chain([first], script)

    def _follow(self, script: Script) -> Tick | None:
        if (moment := next(script, None)) is None:
            return None
        self._frame, cue, waits = moment
        if cue and cue.callouts:
            self._callouts = [(callout, self._ticks) for callout in cue.callouts]
        return Tick(cue, waits=waits and self.steered)

    def _meet_piece(self) -> Tick:
        self._interlude, self._frame = None, frame_of(self.state)
        if self.is_over:
            self._callouts.clear()
            return Tick()
        self._falling = self.controls.meet_piece(self._timing)
        return Tick(Cue(None, words=spoken(self.state.piece)))

    def _fall(self) -> Tick:
        keys, before = self.controls.take(), self._falling.pose
        self._falling = falling.tick(self.state.field, self._falling, keys, self._timing)
        pose = self._falling.pose
        self._frame = replace(self._frame, falling=(self.state.piece, pose))
        self._dropped = Control.DROP in keys.pressed
        stopped = pose.placement if self._falling.stopped else None
        return Tick(interludes.cue_of_move(before, pose), stopped)
