"""The habits that a game teaches, and what can be said of one move."""

from typing import NamedTuple


class Motif(NamedTuple):
    """A motif is a habit that a player can learn, or learn to drop."""

    name: str
    """The name is stored, and printed in JSON, so it must never change."""
    title: str
    is_fault: bool = True
    is_visible: bool = True
    """It can be pointed out on the table, and not only in the coach's figures."""


class Fact(NamedTuple):
    motif: Motif
    words: str
    """A clause whose subject is the move: "leaves 3♠ with no home"."""
    lit: tuple[str, ...] = ()
    """The keys of the items that the fact names, in the scene before the move."""
