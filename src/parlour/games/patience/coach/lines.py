"""From the steps that a search finds to the moves that a player makes."""

import math
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from parlour.core.cards import Card
from parlour.games.patience.coach.cardsets import EVERY_CARD, SPOT_OF, SPOTS, cards_in
from parlour.games.patience.coach.position import (
    BUILD,
    KEY_PART,
    Layout,
    Position,
    Step,
    Words,
    after_step,
    step_card,
)
from parlour.games.patience.coach.steps import WORRY_BACK, Mode, steps_from
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State
from parlour.search.bit_kernels import highest_bit, lowest_bit
from parlour.search.kernel import Flag, kernel

_DROPPED = -1
# As a plain constant, this would make Numba compile `steps_from` a second time.
_ANY_STEP = cast(Mode, np.int64(WORRY_BACK))


def moves_for(state: State, steps: Sequence[Step]) -> Iterator[Move]:
    """The moves that make these steps, with the twists and shifts between twins put back."""
    for index, step in enumerate(steps):
        card, made = step_card(step), False
        while not made:
            move = next_move(state, steps[index:])
            yield move
            made = isinstance(move, Build | BearOff) and move.card == card
            state = RULES.play(state, move).state


def next_move(state: State, steps: Sequence[Step]) -> Move:
    """The first move of these steps."""
    card = step_card(steps[0])
    if card in state.stock and state.waste[-1:] != (card,):
        return TWIST
    if steps[0] >= BUILD:
        return _build(state, card, steps)
    index = state.pile_of(card)
    if index is None or (run := state.piles[index].up)[-1] == card:
        return BearOff(card)
    return _build(state, run[run.index(card) + 1], steps)


def _build(state: State, card: Card, steps: Sequence[Step]) -> Build:
    """Of two parents, covers the one that will go off later, which saves a shift."""

    def wait(index: int) -> tuple[int, int]:
        if not (run := state.piles[index].up):
            return 0, 0
        off = SPOT_OF[run[-1]]
        return steps.index(off) if off in steps else len(steps), -state.foundations[run[-1].suit]

    places = [index for index, pile in enumerate(state.piles) if pile.accepts(card)]
    return Build(card, max(places, key=wait) if len(places) > 1 else places[0])


def twists_to(state: State, card: Card) -> int:
    """How many twists bring a card within reach to the top of the waste."""
    wanted, size = state.stock.index(card) + 1, len(state.stock)
    turned, twists = state.turned, 0
    while turned != wanted:
        turned = 0 if turned == size else min(turned + state.draw, size)
        twists += 1
    return twists


def is_in_time(state: State, step: Step) -> bool:
    """Whether a legal step can be made without a turn-over that would lose the game."""
    card = step_card(step)
    if not state.on_last_pass or card not in state.stock:
        return True
    return twists_to(state, card) <= math.ceil(len(state.hand) / state.draw)


def reprieves(state: State) -> Iterator[tuple[Move, ...]]:
    """Each way to move a card before the next turn-over. Table moves come without twists."""
    yield from ((move,) for move in RULES.moves(state) if move != TWIST)
    twists: tuple[Move, ...] = ()
    while state.hand:
        state, twists = RULES.play(state, TWIST).state, (*twists, TWIST)
        for move in RULES.moves(state):
            if isinstance(move, Build | BearOff) and move.card == state.waste[-1]:
                yield (*twists, move)


def polished(layout: Layout, start: Position, steps: Words, turned: int, flag: Flag) -> list[Step]:
    """A search's win made fit to watch, with the last cards borne off. `turned` is the waste."""
    direct = _without_detours(layout, start, steps, flag)
    direct = _with_fewer_twists(layout, start, direct[direct != _DROPPED], turned, flag)
    line: list[Step] = direct.tolist()
    off = start.off
    for step in line:
        off = off & ~(1 << step - BUILD) if step >= BUILD else off | 1 << step
    return line + [SPOT_OF[card] for card in cards_in(EVERY_CARD & ~off)]


@kernel
def _without_detours(layout: Layout, start: Position, steps: Words, flag: Flag) -> Words:
    """Drops each step, or pair of steps, that only takes a card the long way round."""
    shortened = True
    while shortened:
        shortened = False
        for last in range(len(steps) - 1, 0, -1):
            first = last - 1
            while first >= 0 and (steps[first] < 0 or steps[first] % SPOTS != steps[last] % SPOTS):
                first -= 1
            if first < 0 or steps[last] < 0 or flag[0]:
                continue
            for second in (_DROPPED, steps[last]):
                trial = steps.copy()
                trial[first], trial[last] = _DROPPED, second
                if _wins(layout, start, trial):
                    steps, shortened = trial, True
                    break
    return steps


@kernel
def _with_fewer_twists(
    layout: Layout, position: Position, steps: Words, turned: int, flag: Flag
) -> Words:
    """Brings forward, wherever the line still wins, the step that needs the least twisting."""
    waste_top = max(turned - 1, 0)
    for now in range(len(steps)):
        least = _distance(layout, position, steps[now], waste_top)
        overtaken = 0
        for later in range(now + 1, len(steps)):
            overtaken |= 1 << steps[later - 1] % SPOTS
            if overtaken >> steps[later] % SPOTS & 1:
                continue
            distance = _distance(layout, position, steps[later], waste_top)
            if distance < least and not flag[0] and _is_legal(layout, position, steps[later]):
                trial = steps.copy()
                for index in range(now, later):
                    trial[index + 1] = steps[index]
                trial[now] = steps[later]
                if _wins(layout, position, trial[now:]):
                    steps, least = trial, distance
        if position.stock >> steps[now] % SPOTS & 1:
            waste = position.key & (layout[KEY_PART, steps[now] % SPOTS] - 1)
            waste_top = max(highest_bit(waste), 0)
        position = after_step(layout, position, steps[now])
    return steps


@kernel
def _distance(layout: Layout, position: Position, step: Step, waste_top: int) -> int:
    """Grows with the twists that a step needs."""
    if not position.stock >> step % SPOTS & 1:
        return 0
    return (lowest_bit(layout[KEY_PART, step % SPOTS]) - waste_top) % SPOTS


@kernel
def _is_legal(layout: Layout, position: Position, step: Step) -> bool:
    offs, builds = steps_from(layout, position, _ANY_STEP)
    return (builds if step >= BUILD else offs) >> step % SPOTS & 1 != 0


@kernel
def _wins(layout: Layout, position: Position, steps: Words) -> bool:
    for step in steps:
        if step != _DROPPED:
            if not _is_legal(layout, position, step):
                return False
            position = after_step(layout, position, step)
    return not position.pinned | position.stock
