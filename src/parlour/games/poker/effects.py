"""What the card to place would do to each row and column: the hands that it builds and breaks."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from parlour.core.notation import Cell
from parlour.games.poker.draws import Draw, draws_of
from parlour.games.poker.hands import HAND_SIZE, SHAPES, Hand, best_hand
from parlour.games.poker.rules import State
from parlour.games.poker.worth import Line, hopes, lines_of, unseen_in

_WORTH_SAYING = 0.3


class Effect(NamedTuple):
    line: Line
    before: float
    """The line ends with this many points on average, if the card goes elsewhere."""
    after: float
    made: Hand | None
    builds: tuple[Draw, ...]
    """The card brings these hands nearer, the weightiest first. They stand so afterwards."""
    breaks: tuple[Draw, ...]
    """The card rules these hands out, the weightiest first. They stood so before."""
    narrowed: Draw | None
    """The card leaves this hand less room. The draw is as it stands afterwards."""
    completed: Draw | None
    """The card fills the line with this hand. The other unseen cards gave it this draw."""

    @property
    def points(self) -> float:
        return self.after - self.before

    @property
    def shown_points(self) -> int:
        return round(self.after) - round(self.before)

    @property
    def built(self) -> Draw | None:
        return next(iter(self.builds), None)

    @property
    def broken(self) -> Draw | None:
        return next(iter(self.breaks), None)

    @property
    def is_big(self) -> bool:
        """The card completes a straight or better."""
        return self.made is not None and self.made.points >= Hand.STRAIGHT.points


def effects_at(state: State, cell: Cell) -> tuple[Effect, Effect]:
    """Returns the effects on the cell's row and on its column."""
    rows, columns = lines_of(state)
    return _effect(state, rows[cell.row]), _effect(state, columns[cell.column])


@lru_cache(maxsize=2 * HAND_SIZE)
def _effect(state: State, line: Line) -> Effect:
    cards, unseen = (*line.cards, state.deck[0]), unseen_in(state)
    held, hand = best_hand(line.cards), best_hand(cards)
    before, after = draws_of(line.cards, unseen) if line.cards else {}, draws_of(cards, unseen)
    old, new = hopes(state, line, line.cards), hopes(state, line, cards)

    counted = [each for each in after if line.cards and after[each].outs]
    # A hand that only this card makes possible was no draw before.
    nearer = [
        each for each in counted if each not in before or after[each].needed < before[each].needed
    ]
    # From a mere pair, the step to speak of is three of a kind.
    next_steps = [each for each in nearer if (hand, each) != (Hand.ONE_PAIR, Hand.FOUR_OF_A_KIND)]
    if hand is held:
        # A card that matches nothing only fills a cell of such a hand.
        next_steps = [each for each in next_steps if each not in SHAPES.values()]
    rises = {each: new[each] - old.get(each, 0) for each in next_steps}
    # A likely flush is still worth naming when a better hope takes from its share.
    rises = {each: max(rise, new[each] / 4) for each, rise in rises.items()}
    gone = [each for each in before if each not in after and each.points > hand.points]
    cramped = (each for each in counted if each not in nearer and each is not Hand.ONE_PAIR)
    drops: dict[Hand, float] = {each: old[each] - new[each] for each in cramped}
    return Effect(
        line,
        held.points + sum(old.values()),
        hand.points + sum(new.values()),
        made=hand if hand is not held else None,
        builds=tuple(after[each] for each in _weighty(rises, rises)),
        breaks=tuple(before[each] for each in _weighty(gone, old)),
        narrowed=next((after[each] for each in _weighty(drops, drops)), None),
        completed=before.get(hand) if len(cards) == HAND_SIZE else None,
    )


def _weighty(hands: Iterable[Hand], weights: Mapping[Hand, float]) -> list[Hand]:
    weighty = (each for each in hands if weights[each] >= _WORTH_SAYING)
    return sorted(weighty, key=lambda each: -weights[each])
