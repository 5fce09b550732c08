"""The operands and options that the commands take."""

from argparse import SUPPRESS
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from parlour.cli.parser import Operand, Option
from parlour.core.i18n import _
from parlour.search.coach import Effort


class Who(StrEnum):
    COACH = "coach"
    RANDOM = "random"


def _one_of(choices: type[StrEnum]) -> Callable[[str], StrEnum]:
    def read(text: str) -> StrEnum:
        try:
            return choices(text.lower())
        except ValueError:
            cause = _("Value error, {text!r} is not one of {choices}.")
            names = ", ".join(repr(choice.value) for choice in choices)
            raise ValueError(cause.format(text=text, choices=names)) from None

    return read


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        cause = _("Input should be a valid number, unable to parse string as a number")
        raise ValueError(cause) from None


def _count(text: str) -> int:
    try:
        count = int(text.removesuffix(".0"))
    except ValueError:
        cause = _("Input should be a valid integer, unable to parse string as an integer")
        raise ValueError(cause) from None
    if count < 1:
        raise ValueError(_("Input should be greater than or equal to 1"))
    return count


GAME = Operand("GAME", _("A game that `parlour games` lists."))
NUMBER = Operand("N", _("From 1 to 4294967295."))
FILE = Operand("FILE", _("A record or a 1991 .SAV file."), Path)
SOURCE = Operand("IN", _("A record or a .SAV file."), Path)
TARGET = Operand("OUT", _("A .SAV file, or a record."), Path)

DATA = Option("--data", _("Use another data file, as PARLOUR_DATA does."), "FILE", Path)
NO_CHEAT = Option("--no-cheat", _("Turn off the keys that abandon a game uncounted."))
ACCEPTED_EVERYWHERE = tuple(option._replace(help=SUPPRESS) for option in (DATA, NO_CHEAT))
"""A script may pass these to every command, whether or not it has a use for them."""

VERSION = Option("--version", _("Print the version."))
JSON = Option("--json", _("Print one JSON object a line."))
CSV = Option("--csv", _("Print CSV for a spreadsheet."))
REMOVE = Option("--remove", _("Take it out again."))
GAME_OPTIONS = Option("--option", _("Set a game's option. May repeat."), "KEY=VALUE", repeats=True)
PLAYED_WITH = GAME_OPTIONS._replace(help=_("Count only games played with this option. May repeat."))
DEAL = Option("--deal", _("Start this deal."), "N")
DEAL_RANGE = Option("--deal", _("A deal's number, or a range of them."), "N|A-B")
FROM = Option("--from", _("A file with one deal a line; - is standard input."), "FILE")
SECONDS = Option("--seconds", _("CPU time for each deal, 10 by default."), "S", _number, 10.0)
SHORTEST = Option("--shortest", _("Spend the time on a win in fewer moves."))
JOBS = Option("--jobs", _("Use N cores on a batch."), "N", _count, 1)
BATCH = (GAME, DEAL_RANGE, FROM, GAME_OPTIONS, JOBS, JSON)
PLAYER_NAME = Option("--player", _("Whose. By default, who played last."), "NAME")
WHO = Option("--player", _("coach (the default) or random."), "WHO", _one_of(Who), Who.COACH)
EFFORT = Option(
    "--effort",
    _("How hard the coach thinks: quick, normal (the default) or deep."),
    "EFFORT",
    _one_of(Effort),
    Effort.NORMAL,
)
