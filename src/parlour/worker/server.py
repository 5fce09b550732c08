"""The coach's process. It reads requests on its input, and ends when that closes."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, TypeVar

from parlour.catalog import AnyGame
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.search.budget import Budget, CancelledError
from parlour.worker.answerer import Answerer
from parlour.worker.memory import clear_caches, release_freed_memory
from parlour.worker.messages import (
    Answer,
    Ask,
    Cancel,
    Failure,
    Focus,
    Progress,
    Pulse,
    Readiness,
    Report,
    Request,
)
from parlour.worker.questions import (
    CoachStatus,
    FreshDeal,
    Question,
    ReviewOf,
)
from parlour.worker.scheduler import Job, Scheduler
from parlour.worker.warmer import Warmer
from parlour.worker.wire import encoded, received

T = TypeVar("T")

_PULSE_SECONDS = 1
_SWITCH_SECONDS = 0.0005
"""Loading another game may keep the interpreter this long from a hint that is waiting for it."""

_log = logging.getLogger(__name__)


class Worker:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies = replies
        self._writing = threading.Lock()
        self._last_pulse = 0.0
        self._focus: AnyGame | None = None
        self._cached_families = set[str]()
        self._scheduler = Scheduler()
        self._answerer = Answerer(self._run)
        self._engines = self._answerer.engines
        self._warmer = Warmer(lambda game: self._engines[game.id].warm(), self._announce)
        for serve in (self._scheduler.serve, self._warmer.serve):
            threading.Thread(target=_exit_after, args=(serve,), daemon=True).start()

    def handle(self, request: Request) -> None:
        match request:
            case Focus(game):
                self._focus = game
                self._warmer.want(game, first=True)
            case Cancel(ticket):
                self._scheduler.drop(ticket)
            case Ask(ticket, question):
                game = question.game
                self._warmer.want(game, first=question.urgency > FreshDeal.urgency)
                job = Job(
                    question.urgency,
                    perform=partial(self._reply, request),
                    can_start=lambda: game.id in self._warmer.finished,
                )
                self._scheduler.submit(ticket, job)

    def _run(self, search: Callable[[Budget], T], new_budget: Callable[[], Budget]) -> T:
        if (now := time.monotonic()) > self._last_pulse + _PULSE_SECONDS:
            self._last_pulse = now
            self._send(Pulse())
        return self._scheduler.run(search, new_budget)

    def _announce(self, game: AnyGame, status: CoachStatus) -> None:
        release_freed_memory()
        self._send(Readiness(game, status))
        self._scheduler.reconsider()

    def _reply(self, ask: Ask) -> None:
        def report(share: float) -> None:
            self._scheduler.give_way()
            if isinstance(ask.question, ReviewOf):
                self._send(Progress(ask.ticket, share))

        try:
            if self._warmer.finished[ask.question.game.id] is CoachStatus.DOWN:
                raise ParlourError(_("the coach for this game could not be loaded"))
            self._send(Answer(ask.ticket, self._answerer.answer(ask.question, report)))
        except CancelledError:
            raise
        except ParlourError as error:
            self._send(Failure(ask.ticket, str(error)))
        except Exception:
            _log.exception("the coach could not answer")
            self._send(Failure(ask.ticket, _("the coach could not work this out")))
        finally:
            self._tidy_up(ask.question)

    def _tidy_up(self, answered: Question[object]) -> None:
        """Keeps only the advisers and caches of the games that the player is looking at."""
        kept = (self._focus, answered.game) if answered.urgency >= 0 else (self._focus,)
        unloaded = sum(each.unload() for each in self._engines.values() if each.game not in kept)
        self._cached_families.add(answered.game.family)
        for family in self._cached_families - {game.family for game in kept if game}:
            self._cached_families.remove(family)
            clear_caches(f"parlour.games.{family}.")
        if unloaded:
            gc.collect()
        release_freed_memory()

    def _send(self, report: Report) -> None:
        # A broken pipe means that the window has gone, and the end of our input will say so.
        with self._writing, suppress(OSError):
            self._replies.write(encoded(report))
            self._replies.flush()


def _exit_after(work: Callable[[], None]) -> None:
    """Ends the process without waiting for the other threads, which may be deep in a kernel."""
    try:
        work()
    except BaseException:
        _log.exception("the coach's worker failed")
        os._exit(1)
    os._exit(0)


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes off the standard streams.

    A stray print would garble our replies, and on Windows a library that looks at standard
    input as it loads would hang while we read it.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def _listen() -> None:
    requests, replies = _private_pipes()
    worker = Worker(replies)
    for request in received(requests):
        worker.handle(request)


def main() -> None:
    # Ctrl-C in a terminal reaches us too, but it is the window's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(_SWITCH_SECONDS)
    _exit_after(_listen)


if __name__ == "__main__":
    main()
