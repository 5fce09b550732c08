"""The table of commands, and the Typer application that is built from it."""

import copy
from importlib import import_module
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

from parlour import __version__
from parlour.cli.common import DataOption, NoCheatOption
from parlour.core.errors import ParlourError
from parlour.core.i18n import _

COMMANDS = {
    "play": "play",
    "open": "open_",
    "games": "games",
    "deal": "deal",
    "replay": "replay",
    "convert": "convert",
    "solve": "solve",
    "autoplay": "autoplay",
    "hint": "hint",
    "stats": "stats",
    "review": "review",
    "desktop": "desktop",
}
"""Each command is a module of this package. This is the name of its function."""

_ACCEPTED_EVERYWHERE = ("--data", "--no-cheat")
_TAKING_A_VALUE = ("--data", "--option", "--jobs")
"""Of the options that may come before the command."""
_HELP = ["--help", "-h"]


def run(arguments: list[str]) -> int:
    name, arguments = _command_first(arguments)
    if name in COMMANDS:
        wanted = [name]
    else:
        # Only help, and the suggestions for a mistyped command, need them all.
        wanted = list(COMMANDS) if name is not None or {*_HELP} & {*arguments} else []
    group = _application(wanted)
    try:
        with group.make_context("parlour", arguments) as context:
            group.invoke(context)
    except typer.Exit as finished:
        return finished.exit_code
    except typer.TyperException as error:
        raise ParlourError(" ".join(error.format_message().split())) from error
    return 0


def _command_first(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Hands the command any options that were typed before it."""
    place = 0
    while place < len(arguments) and arguments[place].startswith("-"):
        place += 2 if arguments[place] in _TAKING_A_VALUE else 1
    if place >= len(arguments) or "--version" in arguments[:place]:
        return None, arguments
    return arguments[place], [arguments[place], *arguments[:place], *arguments[place + 1 :]]


def _application(names: list[str]) -> TyperGroup:
    application = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": _HELP}
    )
    application.callback(invoke_without_command=True)(_parlour)
    for name in names:
        application.command(name)(getattr(import_module(f"parlour.cli.{name}"), COMMANDS[name]))
    group = cast(TyperGroup, typer.main.get_command(application))

    # A script may pass these to every command, whether or not it has a use for them.
    for option in (each for each in group.params if each.opts[0] in _ACCEPTED_EVERYWHERE):
        ignored = copy.copy(cast(typer.core.TyperOption, option))
        ignored.hidden, ignored.expose_value = True, False
        for command in group.commands.values():
            if all(each.opts != option.opts for each in command.params):
                command.params.append(ignored)
    return group


def _parlour(
    context: typer.Context,
    data: DataOption = None,
    no_cheat: NoCheatOption = False,
    version: Annotated[bool, typer.Option("--version", help=_("Print the version."))] = False,
) -> None:
    """Twelve solo games, with a coach for every one. With no command, opens the window."""
    if version:
        print(f"Parlour {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from parlour.cli.launch import open_window

        raise typer.Exit(open_window(data, cheat=not no_cheat))
