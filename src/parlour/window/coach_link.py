"""The coach's client, with its answers brought to the window's thread."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal

from parlour.catalog import Game
from parlour.coach.questions import CoachStatus, Question

if TYPE_CHECKING:
    from parlour.coach.client import CoachClient


class CoachLink(QObject):
    _arrived = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._open: dict[type[Question], object] = {}
        self._arrived.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @cached_property
    def _client(self) -> "CoachClient":
        from parlour.coach.client import CoachClient  # Not wanted until the table is up.

        return CoachClient()

    @property
    def status(self) -> CoachStatus:
        return self._client.status

    @property
    def pid(self) -> int | None:
        return self._client.pid

    def is_ready(self, game: Game) -> bool:
        return self._client.is_ready(game)

    def focus(self, game: Game) -> None:
        """Starts the worker if need be, and has it warm this game first."""
        self._client.focus(game)

    def ask(
        self,
        question: Question,
        on_answer: Callable[[Any], object],
        on_progress: Callable[[float], object] | None = None,
        on_failure: Callable[[str], object] | None = None,
    ) -> None:
        """Nothing is heard of a question once it is dropped, or another of its kind is asked."""
        self._open[type(question)] = ticket = object()

        def deliver(callback: Callable[[Any], object] | None, value: object) -> None:
            if callback and self._open.get(type(question)) is ticket:
                callback(value)

        def relay(callback: Callable[[Any], object] | None) -> Callable[[Any], None]:
            return lambda value: self._arrived.emit(partial(deliver, callback, value))

        self._client.ask(question, relay(on_answer), relay(on_progress), relay(on_failure))

    def drop(self, question_type: type[Question]) -> None:
        if self._open.pop(question_type, None):
            self._client.drop(question_type)

    def close(self) -> None:
        self._open.clear()
        self._client.close()

    def _call(self, delivery: Callable[[], object]) -> None:
        delivery()
