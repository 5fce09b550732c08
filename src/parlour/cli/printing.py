"""How commands print."""

import json
import sys
from collections.abc import Iterable

from parlour.core.i18n import _
from parlour.core.rules import Outcome, Status

STATUS_WORDS = {
    Status.PLAYING: _("playing"),
    Status.WON: _("won"),
    Status.LOST: _("lost"),
    Status.FINISHED: _("finished"),
}


def print_line(text: str = "") -> None:
    """In one write and at once, so that a pipe or an interruption never gets half of it."""
    print(text + "\n", end="", flush=True)


def print_json(**fields: object) -> None:
    print_line(json.dumps(fields))


def notify(message: str) -> None:
    """For a person who is waiting. It is no part of the output."""
    print(message, file=sys.stderr, flush=True)


def notation(moves: Iterable[object]) -> list[str]:
    return [str(move) for move in moves]


def describe(outcome: Outcome, move_count: int) -> str:
    return _("Status: {status}   Score: {score}   Moves: {moves}").format(
        status=STATUS_WORDS[outcome.status], score=outcome.score, moves=move_count
    )


def rounded(value: float) -> float:
    return round(value, 4) + 0.0  # Which turns -0.0 into 0.0.
