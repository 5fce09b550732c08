"""Puts a line's jumps in an order that a person can follow.

Jumps that share no cell can be made in either order, with the same result. A search clears the
board from one side, so the few jumps that make one point may lie far apart in its line.
"""

from collections.abc import Sequence

from parlour.core.notation import Cell
from parlour.games.glass.aims import plays_of
from parlour.games.glass.rules import Jump, State

MOST_JUMPS = 6
"""A plan shows no more jumps than this."""
_MOST_TO_AN_AIM = 4


def chains(line: Sequence[Jump]) -> list[frozenset[int]]:
    """Returns for each jump the places of those that must come before it, and its own place."""
    found: list[frozenset[int]] = []
    latest: dict[Cell, frozenset[int]] = {}
    for place, jump in enumerate(line):
        found.append(frozenset({place}).union(*(latest.get(cell, ()) for cell in jump.cells)))
        latest.update(dict.fromkeys(jump.cells, found[-1]))
    return found


def by_strategy(board: State, line: tuple[Jump, ...]) -> tuple[Jump, ...]:
    """Goes each time for the most pressing aim that is only a few jumps away."""
    aims = [next(play.goals()).aim for play in plays_of(board, line)]
    waiting, ordered = dict(enumerate(chains(line))), []
    while waiting:
        near = (place for place, chain in waiting.items() if len(chain) <= _MOST_TO_AN_AIM)
        made = waiting[min(near, key=lambda place: (aims[place], len(waiting[place])))]
        ordered += [line[place] for place in sorted(made)]
        waiting = {place: chain - made for place, chain in waiting.items() if place not in made}
    return tuple(ordered)


def beginning_with(jump: Jump, line: Sequence[Jump]) -> tuple[Jump, ...] | None:
    """Returns the line with this jump first, if the line makes it and nothing must come before."""
    if jump in line and len(chain := chains(line)[line.index(jump)]) == 1:
        return brought_forward(line, chain)
    return None


def shared_cells(jump: Jump, other: Jump) -> list[Cell]:
    return [cell for cell in jump.cells if cell in other.cells]


def brought_forward(line: Sequence[Jump], *chains: frozenset[int]) -> tuple[Jump, ...]:
    """Returns the line with each of these chains in turn at its front."""
    places = dict.fromkeys(
        place for chain in (*chains, range(len(line))) for place in sorted(chain)
    )
    return tuple(line[place] for place in places)
