"""The kernel decorator: Numba, with a disk cache that cannot go stale or be missing."""

import atexit
import hashlib
import inspect
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event
from numpy.typing import NDArray

from parlour.search.budget import Budget

Function = TypeVar("Function", bound=Callable[..., Any])
Flag = NDArray[np.uint8]


def kernel(function: Function) -> Function:
    """Compiles a function on first use. It releases the GIL, so that it can be cancelled."""
    return _compiled(function, inline="never")


def inlined(function: Function) -> Function:
    """A small kernel that is copied into its callers. It makes them slower to compile."""
    return _compiled(function, inline="always")


def flag_of(budget: Budget) -> Flag:
    """The budget's flag as an array, for a kernel to poll."""
    return np.frombuffer(budget.flag, np.uint8)


@contextmanager
def noticing_compilation(notify: Callable[[], None]) -> Iterator[None]:
    """Calls `notify`, once, if a kernel has to be compiled rather than loaded."""
    notify_once = cache(notify)

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            notify_once()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def _compiled(function: Function, inline: str) -> Function:
    # Numba reads this setting as it decorates, so each package can have a folder of its own.
    numba.config.CACHE_DIR = str(_cache_folder(Path(inspect.getfile(function)).parent))
    compile_ = numba.njit(cache=True, nogil=True, error_model="numpy", inline=inline)
    return cast(Function, compile_(function))


@cache
def _cache_folder(package: Path) -> Path:
    """Numba overlooks changes to a kernel's helpers and constants, so the name hashes them."""
    digest = hashlib.sha256(numba.__version__.encode())
    for source in _sources(package):
        digest.update(source.read_bytes())
    root = os.environ.get("PARLOUR_CACHE") or platformdirs.user_cache_dir("parlour", False)
    folder = Path(root, "kernels", digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="parlour-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _sources(package: Path) -> list[Path]:
    """A coach's own modules, the shared kernels, and the rules whose constants it may use."""
    shared = Path(__file__).parent.glob("*kernel*.py")
    return sorted({*package.glob("*.py"), *shared, *package.parent.glob("rules.py")})
