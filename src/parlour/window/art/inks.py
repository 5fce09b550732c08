"""The inks that a deck is printed in."""

from dataclasses import dataclass

from parlour.core.cards import Suit
from parlour.window.theme import BLACK, WHITE, Style


@dataclass(frozen=True)
class Inks:
    suit: str
    ornament: str
    hollow: bool
    """Whether the suit's signs are outlines, which is how red is told without colour."""


# In the order of the suits: two colours, then four.
_MODERN = (
    ("#1c2230", "#c62636", "#c62636", "#1c2230"),
    ("#13753f", "#175fc2", "#c62636", "#1c2230"),
)
_RETRO = (
    (BLACK, "#aa0000", "#aa0000", BLACK),
    ("#00aa00", "#0000aa", "#aa0000", BLACK),
)
PAPER = "#fdfaf3"
GOLD = "#c99a3c"


def paper_and_edge(style: Style) -> tuple[str, str]:
    return (WHITE, BLACK) if style.theme.flat else (PAPER, "#a8a394")


def inks_for(suit: Suit, style: Style) -> Inks:
    if style.theme.monochrome:
        return Inks(BLACK, BLACK, hollow=suit.is_red)
    colours = (_RETRO if style.theme.retro else _MODERN)[style.four_colours]
    return Inks(colours[suit], "#aa5500" if style.theme.retro else GOLD, hollow=False)
