"""Opens the window, once the input is known to be good. Nothing here may be slow to import."""

import gc
from collections.abc import Sequence
from pathlib import Path

from parlour.catalog import AnyGame, find_game
from parlour.core.log import logging_errors
from parlour.core.shuffle import any_deal_number, read_deal_number
from parlour.play.record import AnyRecord, Record
from parlour.window.bindings import load_bindings
from parlour.window.display import check_display


def open_game(
    name: str,
    deal: str | None = None,
    options: Sequence[str] = (),
    data: Path | None = None,
    *,
    cheat: bool = True,
) -> int:
    """Resumes the game in progress, unless a deal or an option asks for a new one."""
    game, record = find_game(name), None
    if deal is not None or options:
        from parlour.play.reading import read_options

        number = any_deal_number() if deal is None else read_deal_number(deal)
        record = Record.numbered(game, number, read_options(game, " ".join(options)))
    return open_window(data, game, record, cheat=cheat)


def open_file(path: Path, data: Path | None = None, *, cheat: bool = True) -> int:
    from parlour.play.files import load

    record = load(path)
    return open_window(data, record.game, record, cheat=cheat)


def open_window(
    data: Path | None = None,
    game: AnyGame | None = None,
    record: AnyRecord | None = None,
    *,
    cheat: bool = True,
) -> int:
    check_display()
    gc.disable()  # Collecting garbage would only slow the imports. The window turns it on again.
    load_bindings()
    from parlour.window.app import Launch, run

    with logging_errors():
        return run(Launch(data=data, game=game, record=record, cheat=cheat))
