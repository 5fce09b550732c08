"""What can be played."""

from enum import Enum, auto

SAMPLE_RATE = 44_100


class Sound(Enum):
    MOVE = auto()
    FLIP = auto()
    CLEAR = auto()
    DEAL = auto()
    SELECT = auto()
    REFUSE = auto()
    UNDO = auto()
    HINT = auto()
    SHUFFLE = auto()
    GLASS = auto()
    STEP = auto()
    TURN = auto()
    LAND = auto()
    CHAIN = auto()
    WIN = auto()
    LOSE = auto()
    LEVEL = auto()

    @property
    def is_tune(self) -> bool:
        return self in (Sound.WIN, Sound.LOSE, Sound.LEVEL)


class Voice(Enum):
    FULL = auto()
    BEEPER = auto()
    """One square wave at a time, like a PC's own speaker."""
