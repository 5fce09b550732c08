"""What sets two courses apart, in four sentences."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.core.cards import Cards
from parlour.core.facts import Motif
from parlour.games.pleasures.state import Line


class Difference(NamedTuple):
    """Each sentence is a template, in which `better` and `other` stand for the two moves."""

    motif: Motif
    loss: str
    """This says what goes wrong in the other course, and gives nothing of the better away."""
    gain: str
    """This says what the better course does instead."""
    outlook: str
    """This closes the better plan. It must be true of the table as that plan leaves it."""
    upshot: str
    """This closes the other plan likewise, and compares it with the better."""
    names: Mapping[str, object]
    """These fill the rest of the templates."""
    lines: tuple[Line, Line] = ((), ())
    """The better plan and the other show these moves, or else their turns."""
    pair: Cards = ()
    """Both plans say when these two cards come together, or are pulled apart."""
