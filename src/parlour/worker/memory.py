"""Gives freed memory back to the system. A long search may have needed hundreds of megabytes."""

import ctypes
import sys
from functools import lru_cache

# Only glibc keeps what is freed, and only it has this function.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
_CACHED = type(lru_cache(len))


def release_freed_memory() -> None:
    if _trim:
        _trim(0)


def clear_caches(package: str) -> None:
    """Empties the bounded caches of a package's functions. Unbounded ones hold fixed tables."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(package)]
    # Another thread may be importing, so each dictionary is copied.
    for each in (each for module in modules for each in list(vars(module).values())):
        if type(each) is _CACHED and each.cache_parameters()["maxsize"]:
            each.cache_clear()
