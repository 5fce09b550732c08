"""Sets of small numbers as the bits of a signed 64-bit word. Each count is one instruction."""

from typing import Any

from numba import types
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic

from parlour.search.kernel import kernel


def _type_population(_context: Any, _word: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


_population = intrinsic(_type_population)


@kernel
def count_bits(word: int) -> int:
    count: int = _population(word)
    return count


@kernel
def lowest_bit(word: int) -> int:
    """The place of the lowest bit that is set, or 64 if none is."""
    place: int = trailing_zeros(word)
    return place


@kernel
def highest_bit(word: int) -> int:
    """The place of the highest bit that is set, or -1 if none is."""
    zeros: int = leading_zeros(word)
    return 63 - zeros
