"""The arguments and options that commands share, and how they print."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from parlour.core.i18n import _
from parlour.core.rules import Outcome, Status
from parlour.search.coach import Effort

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help=_("A game that `parlour games` lists."))
]
# Whether a file can be read is for its reader to say, in the same words as the window.
FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", readable=False, help=_("A record or a 1991 .SAV file."))
]
DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="FILE",
        readable=False,
        help=_("Use another data file, as PARLOUR_DATA does."),
    ),
]
NoCheatOption = Annotated[
    bool, typer.Option("--no-cheat", help=_("Turn off the keys that abandon a game uncounted."))
]
GameOptions = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help=_("Set a game's option. May repeat.")),
]
JsonOption = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
EffortOption = Annotated[
    Effort, typer.Option("--effort", case_sensitive=False, help=_("How hard the coach thinks."))
]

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
