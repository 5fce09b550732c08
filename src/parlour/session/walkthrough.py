"""Steps through plans on the table, one slide at a time.

It is given only a view's position, so it cannot show anything that the player has not seen.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, cast

from parlour.core.i18n import _
from parlour.core.plans import Plan
from parlour.core.rules import GameRules, MoveT, StateT


class Role(Enum):
    """A move's role decides how it is drawn."""

    ADVISED = auto()
    WORSE = auto()
    NEUTRAL = auto()
    """The move is neither advised nor blamed."""


class MarkedMove(NamedTuple, Generic[MoveT]):
    line: tuple[MoveT, ...]
    """The table draws the first of these moves that commits something."""
    role: Role = Role.ADVISED
    label: str = ""


class Part(NamedTuple, Generic[MoveT]):
    title: str
    plan: Plan[MoveT]
    role: Role


class Slide(NamedTuple, Generic[StateT, MoveT]):
    position: StateT
    words: str
    moves: tuple[MarkedMove[MoveT], ...] = ()
    lit: tuple[str, ...] = ()
    passed: tuple[StateT, ...] = ()
    """The previous slide's moves lead through these positions, and the last is this slide's."""


class Walkthrough(Generic[StateT, MoveT]):
    """Each part starts from the same position. A slide shows a step before it is made."""

    def __init__(
        self, rules: GameRules[StateT, MoveT], position: StateT, parts: Sequence[Part[MoveT]]
    ) -> None:
        self.parts = tuple(parts)
        self.slides: list[Slide[StateT, MoveT]] = []
        self.spans: list[range] = []
        """Each part has the slides with these numbers."""
        for part in parts:
            first = len(self.slides)
            self.slides += _slides(rules, position, part)
            self.spans.append(range(first, len(self.slides)))
        self.place = 0

    @property
    def slide(self) -> Slide[StateT, MoveT]:
        return self.slides[self.place]

    @property
    def part_number(self) -> int:
        return next(number for number, span in enumerate(self.spans) if self.place in span)

    @property
    def is_at_end(self) -> bool:
        return self.place == len(self.slides) - 1

    def go_to(self, place: int) -> None:
        self.place = min(max(place, 0), len(self.slides) - 1)

    def spoken(self) -> str:
        span = self.spans[self.part_number]
        return _("{part}, step {step} of {count}. {words}").format(
            part=self.parts[self.part_number].title,
            step=span.index(self.place) + 1,
            count=len(span),
            words=self.slide.words,
        )


def _slides(
    rules: GameRules[StateT, MoveT], position: StateT, part: Part[MoveT]
) -> Iterator[Slide[StateT, MoveT]]:
    passed: tuple[StateT, ...] = ()
    for step in part.plan.steps:
        if step.supposed is not None:
            position = cast(StateT, step.supposed)
            passed += (position,)
        for move in step.skipped:
            position = rules.foresee(position, move)
            passed = (position,)
        moves = (MarkedMove(step.moves, part.role),) if step.moves else ()
        yield Slide(position, step.caption, moves, step.lit, passed)
        passed = ()
        for move in step.moves:
            position = rules.foresee(position, move)
            passed += (position,)
    if passed:  # The plan has no closing remark, but its last move must still be seen to land.
        yield Slide(position, _("This is the position that results."), passed=passed)
