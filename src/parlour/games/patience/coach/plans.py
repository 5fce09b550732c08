"""The ways to turn up a card, using only the cards that have been seen."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parlour.games.patience.coach.cardsets import KINGS, SPOTS, CardSet
from parlour.games.patience.coach.position import (
    BUILD,
    FIELDS,
    LAST_IN_PILE,
    SETTINGS,
    Layout,
    Position,
    Sketch,
    Step,
    Words,
    after_step,
    store,
    stored,
)
from parlour.games.patience.coach.steps import (
    PRUNED,
    SAFE_DRAW,
    WORRY_BACK,
    Mode,
    calls_for_king,
    steps_from,
)
from parlour.search.bit_kernels import lowest_bit
from parlour.search.kernel import kernel
from parlour.search.random_kernels import scrambled
from parlour.search.visited_kernels import Visited, first_visit, new_visited

_NEAR, _FAR = 1_000, 100_000
"""How many positions are searched for a choice of plans, and how many for any plan at all."""

# A row of the tree holds a position, and then these.
_PARENT, _STEP, _LENGTH, _KING_FOLLOWS = range(FIELDS, FIELDS + 4)
_PASSED_OFFS, _PASSED_BUILDS, _ENDS = range(FIELDS + 4, FIELDS + 7)


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    """Only the last turns up a card; or, with none face down, moves a pinned or stock card."""
    end: Sketch


class Restraint(NamedTuple):
    """What keeps plans that worry back from undoing each other."""

    stay_off: CardSet = 0
    stay_back: CardSet = 0
    """No plan begins by bearing off one of these."""


@lru_cache(maxsize=16)
def plans_from(
    sketch: Sketch, worry_back: bool, restraint: Restraint, most: int | None
) -> tuple[list[Plan], bool]:
    """The most direct plans, and whether the search was complete."""
    layout, start = sketch.laid_out()
    # A safe card can be borne off whenever it next comes round, so no plan twists just for that.
    mode = PRUNED & ~SAFE_DRAW | (WORRY_BACK if worry_back else 0)
    for room in (_NEAR, _FAR):
        tree = np.empty((room, _ENDS + 1), np.int64)
        size = _grow(layout, start, mode, restraint, tree, new_visited(room))
        ends = np.flatnonzero(tree[:size, _ENDS])
        if len(ends) or size < room:
            break
    chosen = _most_direct(tree, ends)[:most]
    plans = [
        Plan(_steps_to(tree, row), sketch.moved_on(Position(*tree[row, :FIELDS].tolist())))
        for row in chosen
    ]
    return plans, size < room


def _most_direct(tree: Words, ends: Words) -> list[int]:
    """Each way of turning up a card gets its shortest plan in before any gets a detour."""
    shortest: dict[Step, int] = {}
    ranked = []
    for row, (step, length) in zip(
        ends.tolist(), tree[ends, _STEP : _LENGTH + 1].tolist(), strict=True
    ):
        ranked.append((length - shortest.setdefault(step, length), row))
    return [row for _detour, row in sorted(ranked)]


def _steps_to(tree: Words, row: int) -> tuple[Step, ...]:
    return (*_steps_to(tree, tree[row, _PARENT]), int(tree[row, _STEP])) if row else ()


@kernel
def _grow(
    layout: Layout, start: Position, mode: Mode, restraint: Restraint, tree: Words, visited: Visited
) -> int:
    """Fills the tree breadth first, stopping wherever a plan ends. Gives its size."""
    hiding = start.pinned & ~layout[SETTINGS, LAST_IN_PILE]
    goals = hiding if hiding else start.pinned | start.stock
    for column in range(FIELDS, _ENDS + 1):
        tree[0, column] = 0
    row, size = 0, 1
    store(tree, row, start)
    first_visit(visited, scrambled(start.key) ^ start.reach)
    while row < size:
        position = stored(tree, row)
        offs, builds = (0, 0) if tree[row, _ENDS] else steps_from(layout, position, mode)
        builds &= ~(restraint.stay_off & position.off)
        offs &= ~(restraint.stay_back if row == 0 else 0)
        if tree[row, _KING_FOLLOWS]:
            offs, builds = 0, builds & KINGS
        # A card that could have been turned up sooner should have been, since it is worth knowing.
        passed_offs, passed_builds = tree[row, _PASSED_OFFS], tree[row, _PASSED_BUILDS]
        for kind, cards in ((0, offs & ~passed_offs), (BUILD, builds & ~passed_builds)):
            while cards:
                step = kind + lowest_bit(cards)
                cards &= cards - 1
                reached = after_step(layout, position, step)
                if not first_visit(visited, scrambled(reached.key) ^ reached.reach):
                    continue
                if size == len(tree):
                    return size
                store(tree, size, reached)
                tree[size, _PARENT], tree[size, _STEP] = row, step
                tree[size, _LENGTH] = tree[row, _LENGTH] + 1
                tree[size, _KING_FOLLOWS] = calls_for_king(layout, position, step, mode)
                tree[size, _PASSED_OFFS] = passed_offs | offs & hiding
                tree[size, _PASSED_BUILDS] = passed_builds | builds & hiding
                tree[size, _ENDS] = goals >> step % SPOTS & 1
                size += 1
        row += 1
    return size
