"""From the steps that a search finds to the moves that a player makes."""

from collections.abc import Iterator, Sequence

import numpy as np

from parlour.core.cards import Card
from parlour.games.patience.coach.cardsets import EVERY_CARD, SPOT_OF, SPOTS, cards_in
from parlour.games.patience.coach.position import (
    BUILD,
    Layout,
    Position,
    Step,
    Words,
    after_step,
    step_card,
)
from parlour.games.patience.coach.steps import WORRY_BACK, steps_from
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State
from parlour.search.kernel import Flag, kernel

_DROPPED = -1


def moves_for(state: State, steps: Sequence[Step]) -> Iterator[Move]:
    """The moves that make these steps, with the twists and shifts between twins put back."""
    for index, step in enumerate(steps):
        card, made = step_card(step), False
        while not made:
            move = next_move(state, steps[index:])
            yield move
            made = move != TWIST and move.card == card  # type: ignore[union-attr]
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


def reprieves(state: State) -> Iterator[tuple[Move, ...]]:
    """Each way to move a card before the next turn-over. Table moves come without twists."""
    yield from ((move,) for move in RULES.moves(state) if move != TWIST)
    twists: tuple[Move, ...] = ()
    while state.hand:
        state, twists = RULES.play(state, TWIST).state, (*twists, TWIST)
        for move in RULES.moves(state):
            if isinstance(move, Build | BearOff) and move.card == state.waste[-1]:
                yield (*twists, move)


def finished(layout: Layout, start: Position, steps: Words, flag: Flag) -> list[Step]:
    """A search's win, without its detours, and with the last cards borne off."""
    line = [step for step in _without_detours(layout, start, steps, flag).tolist() if step >= 0]
    off = start.off
    for step in line:
        off = off & ~(1 << step - BUILD) if step >= BUILD else off | 1 << step
    return line + [SPOT_OF[card] for card in cards_in(EVERY_CARD & ~off)]


@kernel
def _without_detours(layout: Layout, start: Position, steps: Words, flag: Flag) -> Words:
    """Drops each build of a card that could have waited to go off, or stayed off."""
    trial = np.empty_like(steps)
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
                for index in range(len(steps)):
                    trial[index] = steps[index]
                trial[first], trial[last] = _DROPPED, second
                if _wins(layout, start, trial):
                    steps, trial, shortened = trial, steps, True
                    break
    return steps


@kernel
def _wins(layout: Layout, position: Position, steps: Words) -> bool:
    for step in steps:
        if step != _DROPPED:
            offs, builds = steps_from(layout, position, np.int64(WORRY_BACK))
            if not (builds if step >= BUILD else offs) >> step % SPOTS & 1:
                return False
            position = after_step(layout, position, step)
    return not position.pinned | position.stock
