"""What the table of Stained Glass is made of."""

from dataclasses import dataclass

from parlour.core.scene import Look
from parlour.games.glass.colours import Colour
from parlour.games.glass.layout import Layout

CUTS = 3


@dataclass(frozen=True)
class Pane(Look):
    """The glass in one cell. An empty cell is unlit."""

    solid = True
    colour: Colour
    cut: int = 0
    """Which of `CUTS` sheets it came from, so that neighbours of one colour differ a little."""


@dataclass(frozen=True)
class Radiance(Look):
    """Plain bright glass, which fills the window after a win and is no part of the game."""

    solid = True
    colour: Colour


@dataclass(frozen=True)
class Preview(Look):
    """A medallion over a cell, of what a jump would leave there."""

    colour: Colour
    landing: bool
    """A landing is also lit all round."""
    aimed: bool
    """Whether it belongs to the jump that the player is pointing at."""


@dataclass(frozen=True)
class Masonry(Look):
    """The wall, the stone frame with its fanlights, and the lead: all that is behind the panes."""

    layout: Layout
    glorious: bool = False
    """The fanlights blaze."""


@dataclass(frozen=True)
class Tablet(Look):
    """A counter, cut in stone."""

    caption: str
    count: int
