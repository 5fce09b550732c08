"""The pinned shuffle. Deal numbers are a promise to players: nothing here may change."""

import random
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, tidy

LAST_DEAL = 2**32 - 1
_MASK = 2**64 - 1

T = TypeVar("T")


class Shuffler:
    """SplitMix64, because `random` does not promise the same stream in every Python."""

    def __init__(self, number: int, stream: int = 0) -> None:
        """`stream` gives one deal number many independent sequences."""
        self._state = (stream << 32 | number) & _MASK

    def next_word(self) -> int:
        self._state = word = (self._state + 0x9E3779B97F4A7C15) & _MASK
        word = ((word ^ word >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        word = ((word ^ word >> 27) * 0x94D049BB133111EB) & _MASK
        return word ^ word >> 31

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. The bias, `bound` in 2**64, is beyond measuring."""
        return self.next_word() * bound >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


def read_deal_number(text: str) -> int:
    digits = tidy(text)
    if re.fullmatch(r"[0-9]{1,20}", digits) and 1 <= int(digits) <= LAST_DEAL:
        return int(digits)
    raise NotationError(
        _("{text} is not a deal number from 1 to {last}").format(text=quoted(text), last=LAST_DEAL)
    )


def any_deal_number() -> int:
    return random.SystemRandom().randint(1, LAST_DEAL)
