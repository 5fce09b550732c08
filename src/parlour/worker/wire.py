"""The messages between the client and its worker, and how they cross a pipe."""

import io
import pickle
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from parlour.catalog import AnyGame, Game, find_game
from parlour.worker.questions import CoachStatus, Question

QuestionKind = type[Question[object]]


class Focus(NamedTuple):
    game: AnyGame


class Ask(NamedTuple):
    ticket: int
    question: Question[object]


class Drop(NamedTuple):
    kind: QuestionKind


class Readiness(NamedTuple):
    game: AnyGame
    status: CoachStatus


class Progress(NamedTuple):
    ticket: int
    share: float


class Answer(NamedTuple):
    ticket: int
    value: object


class Failure(NamedTuple):
    ticket: int
    reason: str


class Pulse(NamedTuple):
    """Another search is beginning, so the worker has not hung."""


Request = Focus | Ask | Drop
Report = Readiness | Progress | Answer | Failure | Pulse


class _Writer(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        """A game travels by its id, so that it arrives as the catalog's own."""
        return value.id if isinstance(value, Game) else None


class _Reader(pickle.Unpickler):
    def persistent_load(self, game_id: str) -> AnyGame:
        return find_game(game_id)


def encoded(message: Request | Report) -> bytes:
    buffer = io.BytesIO()
    _Writer(buffer).dump(message)
    return buffer.getvalue()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Messages, until the other end closes or dies, perhaps in the middle of one."""
    while True:
        try:
            message = _Reader(pipe).load()
        except (EOFError, OSError, pickle.UnpicklingError):
            return
        yield message
