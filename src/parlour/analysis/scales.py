"""How much a move may give up, in each unit, and how values are put into words."""

import math
from bisect import bisect
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from parlour.core.i18n import _, ngettext
from parlour.search.odds import SLIPS_OF_CHANCE, Estimate, Unit

_CHANCE_STEP = 5
"""Chances are known to a few points, so they are shown to the nearest five."""


class Judgement(StrEnum):
    """`parlour review --json` prints these values."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_slip(self) -> bool:
        return self not in (Judgement.BEST, Judgement.GOOD)

    @property
    def is_mistake(self) -> bool:
        return self in (Judgement.MISTAKE, Judgement.BLUNDER)


class Scale(NamedTuple):
    unit: Unit
    name: str
    limits: tuple[float, float, float, float]
    """What is given up by a good move, an inaccuracy, a mistake and a blunder, at the least."""
    careless: float
    """The mean loss at each choice that makes an accuracy of 37. In chances it is a share."""
    past_saving: float
    """No move is blamed in a position that is worth no more than this."""

    def judge(self, given_up: float) -> Judgement:
        return tuple(Judgement)[bisect(self.limits, given_up + 1e-9)]

    def is_stroke_of_luck(self, luck: float) -> bool:
        return abs(luck) >= sum(self.limits[-2:]) / 2

    def is_past_saving(self, value: float) -> bool:
        return self.unit.sign * (value - self.past_saving) <= 0

    def accuracy(self, choices: Sequence[tuple[float, float]]) -> float:
        """From the position's value, and what was given up, at each real choice."""
        stake = sum(value for value, _loss in choices) if self.unit is Unit.CHANCE else len(choices)
        loss = sum(loss for _value, loss in choices) / (stake or 1)
        return 100 * math.exp(-loss / self.careless)

    def value(self, estimate: Estimate) -> str:
        """In words, such as "about 60%", "about 127 points" or "a win in 52 moves"."""
        value = estimate.value
        match self.unit:
            case Unit.CHANCE:
                percent = _CHANCE_STEP * round(100 * value / _CHANCE_STEP)
                if value <= 0 and not estimate.error:
                    return _("no chance")
                if percent in (0, 100):
                    return _("over 95%") if percent else _("under 5%")
                return _("about {percent}%").format(percent=percent)
            case Unit.MOVES if estimate.shortfall:
                return _("no win found")
            case Unit.MOVES:
                return _("a win in {count}").format(count=self.amount(value))
        return _("about {amount}").format(amount=self.amount(value))

    def amount(self, difference: float) -> str:
        """In words, such as "20 points" or "3 moves"."""
        count = round(self.figure(abs(difference)))
        words = {
            Unit.MOVES: ngettext("{count} move", "{count} moves", count),
            Unit.PIECES: ngettext("{count} piece", "{count} pieces", count),
        }.get(self.unit, ngettext("{count} point", "{count} points", count))
        return words.format(count=count)

    def figure(self, value: float) -> float:
        """As a chart or a list shows it."""
        return 100 * value if self.unit is Unit.CHANCE else value


SCALES = {
    scale.unit: scale
    for scale in (
        Scale(Unit.CHANCE, _("Chance of winning"), (0.005, *SLIPS_OF_CHANCE), 0.1, 0.01),
        Scale(Unit.POINTS, _("Final score to expect"), (0.05, 1.5, 4, 10), 5, -math.inf),
        Scale(Unit.MOVES, _("Moves in the best game found"), (0.5, 1, 2, 4), 1.5, math.inf),
        Scale(Unit.PIECES, _("Pieces to clear the level"), (0.05, 3, 8, 25), 8, 270),
    )
}
