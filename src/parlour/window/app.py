"""Starting and ending the application."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from parlour import __version__
from parlour.catalog import AnyGame
from parlour.core.settings import Text
from parlour.play.record import AnyRecord
from parlour.store.datafile import DataFile
from parlour.store.players import Player
from parlour.window.context import Context
from parlour.window.repeats import RepeatFilter
from parlour.window.shell import Shell
from parlour.window.shutdown import ShutdownWatch
from parlour.window.stylesheet import apply_theme, new_application
from parlour.window.theme import Style
from parlour.window.touch import TouchWatch

_FIRST_SIZE = QSize(1280, 800)
_GEOMETRY = Text("window-geometry", "", "")


class Launch(NamedTuple):
    data: Path | None = None
    game: AnyGame | None = None
    record: AnyRecord | None = None
    cheat: bool = True


def run(launch: Launch) -> int:
    """Raises `ParlourError`, before any window opens, for a data file that is not ours to use."""
    data = DataFile.open(launch.data)
    app = new_application(sys.argv[0])
    app.setApplicationName("Parlour")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("parlour")

    RepeatFilter(app)
    TouchWatch(app)
    ShutdownWatch(app, data)

    player, first_step = _greet(app, data)
    context = Context(data, player, cheat=launch.cheat)
    shell = Shell(context)
    if not shell.restoreGeometry(QByteArray.fromBase64(context.preferences[_GEOMETRY].encode())):
        size_for_screen(shell, app.primaryScreen().availableSize())
    if launch.record:
        shell.open_record(launch.record)
    elif launch.game:
        shell.enter(launch.game)
    else:
        shell.go_home()
    shell.show()
    shell.activateWindow()
    QTimer.singleShot(0, _start_collecting)
    if first_step:
        QTimer.singleShot(0, partial(first_step, shell))
    try:
        return app.exec()
    finally:
        context.prefer(_GEOMETRY, bytes(shell.saveGeometry().toBase64().data()).decode())
        context.close()


def size_for_screen(window: QWidget, screen: QSize) -> None:
    """Maximises the window on a small screen, as Wayland reports no panel or title bar sizes."""
    window.resize(_FIRST_SIZE.boundedTo(screen * 0.85))
    if window.size() != _FIRST_SIZE:
        window.setWindowState(window.windowState() | Qt.WindowState.WindowMaximized)


def _start_collecting() -> None:
    """Starts garbage collection, but exempts start-up's objects so that no frame waits on them."""
    gc.freeze()
    gc.enable()


def _greet(app: QApplication, data: DataFile) -> tuple[Player, Callable[[Shell], None] | None]:
    """Returns who is playing, and anything that they asked to see first."""
    players = data.players()
    if len(players) == 1:
        return players[0], None

    from parlour.window.players import FirstStep, choose_player, welcome

    if players:
        apply_theme(app, Style.of(data.look_at(players[0]).preferences).theme)
        return choose_player(None, data, players[0]) or players[0], None
    apply_theme(app, Style().theme)
    player, step = welcome(None, data)
    return player, {FirstStep.HELP: Shell.show_help, FirstStep.OPTIONS: Shell.show_options}.get(
        step
    )
