"""How long a search may run, and how it is stopped."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class CancelledError(Exception):
    """The question was dropped before it was answered."""


class Budget:
    """A limit for one search. Any thread may cancel it.

    Time is the process's CPU time, so a process runs one search at once. A limit of `work`
    (positions visited) gives the same answer on every machine; a limit of time does not.
    """

    def __init__(self, seconds: float = math.inf, work: int = 2**62) -> None:
        self.seconds = seconds
        self.work = work
        self.cancelled = False
        self.flag = bytearray(1)
        """Becomes non-zero when the search must stop. A `nogil` kernel polls it."""
        self._deadline = math.inf

    @property
    def spent(self) -> bool:
        return bool(self.flag[0])

    @property
    def seconds_left(self) -> float:
        return min(self.seconds, self._deadline - time.process_time())

    def cancel(self) -> None:
        self.cancelled = True
        self.flag[0] = 1

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError

    @contextmanager
    def running(self) -> Iterator[None]:
        """Starts the clock, and raises the flag when the time is up."""
        self._deadline = time.process_time() + self.seconds
        done = threading.Event()
        if math.isfinite(self.seconds):
            threading.Thread(target=self._watch, args=(done,), daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _watch(self, done: threading.Event) -> None:
        # One thread cannot use CPU time faster than the wall clock runs, so sleeping is safe.
        while (left := self.seconds_left) > 0:
            if done.wait(min(max(left, 0.001), 60)):
                return
        self.flag[0] = 1
