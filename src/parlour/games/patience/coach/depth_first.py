"""The exact search: depth first, with every card known."""

from typing import NamedTuple

import numpy as np

from parlour.games.patience.coach.cardsets import ABOVE_KINGS, KINGS, SPOTS, CardSet
from parlour.games.patience.coach.outlook import Outlooks, has_hope
from parlour.games.patience.coach.position import (
    BUILD,
    FIELDS,
    Layout,
    Position,
    Words,
    after_step,
    store,
    stored,
)
from parlour.games.patience.coach.steps import (
    OUTLOOK,
    SHARE_REACH,
    Mode,
    calls_for_king,
    most_promising,
    steps_from,
)
from parlour.search.kernel import Flag, kernel
from parlour.search.random_kernels import scrambled

LOST, UNDECIDED = -1, -2

_MOST_SLOTS = 2**24
_PROBES = 4
_LONGEST_LOOK = 50_000
_KEY, _TRIED = range(2)
_VISITED = ABOVE_KINGS & -ABOVE_KINGS
"""A bit that is no card. It stands for the wins that take nothing more from the stock."""

_OFFS, _BUILDS, STEP = range(FIELDS, FIELDS + 3)


class Workspace(NamedTuple):
    explored: Words
    """Each position's key, and the cards of the stock that have been tried as the next draw."""
    outlooks: Outlooks
    path: Words
    """For each step so far: the position, the steps left to try there, and the step taken."""


def new_explored(positions: int) -> Words:
    """Room for about so many positions, within 256 MB. A crowded table forgets some."""
    return np.zeros((min(1 << max(positions, _PROBES).bit_length(), _MOST_SLOTS), 2), np.int64)


def new_path(longest_line: int) -> Words:
    return np.empty((longest_line, STEP + 1), np.int64)


@kernel
def search(
    layout: Layout,
    position: Position,
    mode: Mode,
    space: Workspace,
    stamp: int,
    limit: int,
    flag: Flag,
) -> tuple[int, int]:
    """The length of the win left in `space.path`, `LOST` or `UNDECIDED`; and the work done.

    A win ends when nothing is pinned or in the stock, since the rest then goes off in order.
    """
    explored, outlooks, path = space
    depth = work = 0
    verdict = LOST
    outlook_changed, king_follows = True, False
    while position.pinned | position.stock:
        work += 1
        if work > limit or flag[0]:
            return UNDECIDED, work
        offs = builds = 0
        fresh = position.reach | _VISITED
        if not king_follows:
            fresh = _note_visit(explored, position.key, fresh, mode)
        if fresh and outlook_changed and mode & OUTLOOK:
            hopeful, effort = has_hope(
                layout, position, outlooks, stamp, min(limit - work, _LONGEST_LOOK)
            )
            work += effort
            fresh = fresh if hopeful else 0
        if fresh and depth == len(path):
            verdict = UNDECIDED
        elif fresh:
            position = _with_reach(position, fresh & ~_VISITED)
            offs, builds = steps_from(layout, position, mode)
            if king_follows:
                offs, builds = 0, builds & KINGS
        while not offs | builds:
            if depth == 0:
                return verdict, work
            depth -= 1
            position, offs, builds = stored(path, depth), path[depth, _OFFS], path[depth, _BUILDS]
        step = most_promising(layout, position, offs, builds, mode)
        card = 1 << step % SPOTS
        offs, builds = (offs, builds ^ card) if step >= BUILD else (offs ^ card, builds)
        store(path, depth, position)
        path[depth, _OFFS], path[depth, _BUILDS], path[depth, STEP] = offs, builds, step
        depth += 1
        outlook_changed = card & (position.pinned | (position.stock if step >= BUILD else 0)) != 0
        king_follows = calls_for_king(layout, position, step, mode)
        position = after_step(layout, position, step)
    return depth, work


@kernel
def _note_visit(explored: Words, key: int, draws: CardSet, mode: Mode) -> CardSet:
    """Notes that these draws are being tried after a position, and gives the ones that are new."""
    slot = home = scrambled(key) & (len(explored) - 1)
    for probe in range(_PROBES):
        tried: CardSet = explored[home ^ probe, _TRIED]
        if tried == 0:
            slot = home ^ probe
            break
        if explored[home ^ probe, _KEY] == key:
            explored[home ^ probe, _TRIED] = tried | draws
            fresh = draws & ~tried
            return draws if fresh and not mode & SHARE_REACH else fresh
    explored[slot, _KEY], explored[slot, _TRIED] = key, draws
    return draws


@kernel
def _with_reach(position: Position, reach: CardSet) -> Position:
    table, pinned, stock, off, _, key = position
    return Position(table, pinned, stock, off, reach, key)
