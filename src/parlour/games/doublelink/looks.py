"""What DoubleLink's items look like."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour.core.scene import Look
from parlour.games.doublelink.field import Colour, Form

BURST_STAGES = 6
WELL_RIM = 0.4
"""The rim is this many cells wide, on each side of the field."""


class Finish(Enum):
    GLOSS = auto()
    LIT = auto()
    """The block is part of a line that is about to vanish."""
    GHOST = auto()
    DULL = auto()


class Mood(Enum):
    FROWN = auto()
    BLINK = auto()
    WORRIED = auto()
    BEATEN = auto()
    GLOATING = auto()


@dataclass(frozen=True)
class Link(Look):
    colour: Colour
    form: Form
    finish: Finish = Finish.GLOSS


@dataclass(frozen=True)
class Meany(Look):
    colour: Colour
    mood: Mood = Mood.FROWN
    gaze: int = 0
    """The Meany looks to the left (-1), ahead (0), or to the right (1)."""
    finish: Finish = Finish.GLOSS


@dataclass(frozen=True)
class Burst(Look):
    """A vanishing block leaves a burst, which is two cells wide."""

    colour: Colour
    stage: int


@dataclass(frozen=True)
class Streak(Look):
    """A dropped link leaves a streak behind it."""

    colour: Colour


@dataclass(frozen=True)
class Route(Look):
    """A route shows the way that a piece must take. It covers the field, and is in cells."""

    points: tuple[tuple[float, float], ...]
    turns: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Wallpaper(Look):
    pitch: int


@dataclass(frozen=True)
class Well(Look):
    """The well is the field and its rim."""


@dataclass(frozen=True)
class Plate(Look):
    """A plate is a panel in the cabinet, for figures or a menu."""

    radius: int
    raised: bool = False
    """A raised plate stands over the field, and hides what is under it."""


@dataclass(frozen=True)
class Logo(Look):
    """The logo is the game's name, written on one DoubleLink."""


@dataclass(frozen=True)
class Shout(Look):
    """A shout is outlined text, which can be read over anything."""

    text: str
    colour: Colour | None = None


@dataclass(frozen=True)
class Highlight(Look):
    """The highlight is the bar behind a menu's current row."""


@dataclass(frozen=True)
class Gauge(Look):
    """A gauge is a rising row of bars."""

    lit: int
    count: int


class Symbol(Enum):
    LEFT = auto()
    RIGHT = auto()
    TICK = auto()
    DOWN = auto()
    DROP = auto()
    TURN = auto()
    TURN_BACK = auto()


@dataclass(frozen=True)
class Glyph(Look):
    symbol: Symbol
