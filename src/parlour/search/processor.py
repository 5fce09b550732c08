"""The levels of x86-64 for which a package's kernels are compiled."""

from llvmlite.binding import get_host_cpu_features
from numba import config

_V2 = {"cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3"}
_V3 = _V2 | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
LEVELS = {"x86-64-v3": _V3, "x86-64-v2": _V2}
"""The features that each needs, from the fastest."""


def target_best_level() -> None:
    """In place of this very processor, unless NUMBA_CPU_NAME names one."""
    features = {name for name, present in get_host_cpu_features().items() if present}
    best = next((level for level, needs in LEVELS.items() if needs <= features), None)
    config.CPU_NAME = config.CPU_NAME or best
    if config.CPU_NAME in LEVELS:
        config.CPU_FEATURES = ""  # Or Numba would add all that this processor has.
