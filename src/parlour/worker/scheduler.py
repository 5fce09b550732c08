"""The worker's order of business: one search at a time, the most urgent question first."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from parlour.search.budget import Budget, CancelledError

T = TypeVar("T")


@dataclass(eq=False)
class Job:
    urgency: int
    perform: Callable[[], None]
    can_start: Callable[[], bool]
    dropped: bool = False


class Scheduler:
    """Holds one job of each kind, and performs them on the thread that calls `serve`.

    A more urgent job cancels the search under way and runs inside that call to `run`. The search
    then begins again, so the interrupted job keeps all that it had done before.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[object, Job] = {}
        self._started: list[tuple[object, Job]] = []
        self._budget: Budget | None = None

    def submit(self, kind: object, job: Job) -> None:
        with self._changed:
            self.drop(kind)
            self._waiting[kind] = job
            self.reconsider()

    def drop(self, kind: object) -> None:
        with self._changed:
            self._waiting.pop(kind, None)
            for started_kind, job in self._started:
                job.dropped |= started_kind == kind
            self.reconsider()

    def reconsider(self) -> None:
        """Call this when a job may have become able to start."""
        with self._changed:
            if self._budget and (self._started[-1][1].dropped or self._next_kind()):
                self._budget.cancel()
            self._changed.notify()

    def serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(self._next_kind)
            self._perform_next()

    def run(self, search: Callable[[Budget], T], new_budget: Callable[[], Budget]) -> T:
        """One search of the job in hand. Raises `CancelledError` only if that job is dropped."""
        while True:
            with self._changed:
                if self._started[-1][1].dropped:
                    raise CancelledError
                budget = self._budget = None if self._next_kind() else new_budget()
            if budget is None:
                self._perform_next()
                continue
            try:
                return search(budget)
            except CancelledError:
                continue
            finally:
                with self._changed:
                    self._budget = None

    def _next_kind(self) -> object:
        """The kind of the most urgent job that should run now, or None."""
        floor = self._started[-1][1].urgency if self._started else -1
        due = {
            kind: job.urgency
            for kind, job in self._waiting.items()
            if job.urgency > floor and job.can_start()
        }
        return max(due, key=due.__getitem__, default=None)

    def _perform_next(self) -> None:
        with self._changed:
            if (kind := self._next_kind()) is None:
                return
            job = self._waiting.pop(kind)
            self._started.append((kind, job))
        try:
            job.perform()
        except CancelledError:
            pass
        finally:
            with self._changed:
                self._started.pop()
