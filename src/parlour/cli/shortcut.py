"""Opens the window without Typer, which takes longer to load than the rules of all the games.

Only well-formed commands go this way. Help, and every mistake in usage, are left to Typer.
"""

from pathlib import Path

_TAKING_A_VALUE = ("--data", "--deal", "--option")


def open_directly(arguments: list[str]) -> int | None:
    """The window's exit status, or None if these arguments are for Typer."""
    words: list[str] = []
    values: dict[str, list[str]] = {name: [] for name in _TAKING_A_VALUE}
    cheat, rest = True, iter(arguments)
    for word in rest:
        name, equals, value = word.partition("=")
        if word == "--no-cheat":
            cheat = False
        elif name in values and (value := value if equals else next(rest, "")):
            values[name].append(value)
        elif word.startswith("-"):
            return None
        else:
            words.append(word)
    data = Path(values["--data"][-1]) if values["--data"] else None
    deals, options = values["--deal"], values["--option"]

    from parlour.cli import launch

    match words:
        case ["play", game]:
            return launch.open_game(game, deals[-1] if deals else None, options, data, cheat=cheat)
        case ["open", file] if not (deals or options):
            return launch.open_file(Path(file), data, cheat=cheat)
        case [] if not (deals or options):
            return launch.open_window(data, cheat=cheat)
    return None
