"""A course is a game's lessons, as data. Moves are written as in a record, with spaces between."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from parlour.core.facts import Motif


class Demonstration(NamedTuple):
    """This is a worked line that a lesson brings with it, where no puzzle would make its point."""

    deal: int | str
    steps: Mapping[str, str]
    """Each move, or run of moves, has a caption. The last step may have no move."""
    opening: str = ""
    """These moves lead from the deal to the first step."""


class Task(NamedTuple):
    """This is a puzzle that a lesson brings with it, to practise one rule or one idea."""

    words: str
    """These tell the player what to do, with no full stop."""
    deal: int | str
    solution: str
    is_done: Callable[[Any, Any, Any], bool] | None = None
    """This takes a state, a move and the next state. The player has as many moves as the solution
    to make it true. If it is None, the player has to win, in any number of moves."""
    opening: str = ""
    lit: tuple[str, ...] = ()
    """These are the keys of the items that the words name."""


class Lesson(NamedTuple):
    """Whatever puzzles a lesson does not bring with it come from the game's book, easiest first."""

    name: str
    """The name is stored, so it must never change."""
    title: str
    words: str
    motifs: tuple[Motif, ...] = ()
    """The lesson teaches these. Its puzzles come from the first, as far as the book has them."""
    demonstration: Demonstration | None = None
    """A lesson that has none works through its puzzle in `puzzles/examples.jsonl`."""
    tasks: tuple[Task, ...] = ()
