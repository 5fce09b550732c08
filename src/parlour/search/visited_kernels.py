"""The positions that a search has visited, as 64-bit keys in a table of fixed size.

A crowded table forgets old keys, which costs only repeated work. It never claims a key that it
was not given. So a search whose positions can recur must guard against circling by itself.
"""

import numpy as np
from numpy.typing import NDArray

from parlour.search.kernel import kernel
from parlour.search.random_kernels import scrambled

Visited = NDArray[np.int64]

MOST_SLOTS = 2**25
"""256 MB."""
_PROBES = 8


def new_visited(positions: int) -> Visited:
    """Room for about so many positions. The system zeroes a page only when it is first touched."""
    return np.zeros(min(1 << (2 * max(positions, _PROBES) - 1).bit_length(), MOST_SLOTS), np.int64)


@kernel
def first_visit(visited: Visited, key: int) -> bool:
    """Notes a key, and says whether it is new. Zero marks a free slot, so it is always new."""
    last = len(visited) - 1
    home = scrambled(key) & last
    for probe in range(_PROBES):
        # These slots share a cache line or two.
        slot = home ^ probe
        if visited[slot] == 0:
            visited[slot] = key
            return True
        if visited[slot] == key:
            return False
    visited[home] = key
    return True
