"""Retakes the pictures in docs/images from the real window, with the real coach."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QTimer

from parlour.analysis.engines import Engines
from parlour.analysis.judging import next_plan, rank
from parlour.catalog import Game, find_game
from parlour.cli.trials import coach_player
from parlour.core.cards import UNSEEN
from parlour.core.preferences import REDUCED_MOTION, SOUND
from parlour.core.rules import Status
from parlour.games.patience.facts import NO_HOME
from parlour.games.patience.state import Build
from parlour.play.history import History
from parlour.play.record import Record
from parlour.play.unknowns import sightings
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from parlour.search.playout import Player, play_out
from parlour.store.datafile import DataFile
from parlour.valuation.base import Judgement
from parlour.window.context import Context
from parlour.window.game_screen.stage import CoachStage
from parlour.window.shell import Shell
from parlour.window.stylesheet import new_application

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (1280, 800)
PATIENCE = find_game("patience")


def played_on(record: Record, player: Player[Any, Any], moves: int | None = None) -> Record:
    played, _outcome = play_out(record.game.rules, record.last_state(), player, moves)
    return replace(record, moves=record.moves + played)


def coach_of(game: Game) -> Player[Any, Any]:
    return coach_player(game.adviser(), Effort.QUICK, Budget())


def coached(name: str, number: int, moves: int, **options: str) -> Record:
    """Returns a deal with the coach's first moves played."""
    game = find_game(name)
    return played_on(Record.numbered(game, number, options), coach_of(game), moves)


def well_built() -> Record:
    """Finds a game of Patience that has long runs after 60 moves, and a plan of several steps."""
    engines = Engines(PATIENCE)
    for number in range(1, 2000):
        record = coached("patience", number, 60)
        state = record.last_state()
        runs = [len(pile.up) for pile in state.piles]
        if sum(runs) >= 22 and all(state.foundations) and len(state.stock) >= 12:
            plan = next_plan(engines, History(record).view_after(len(record.moves)), Effort.NORMAL)
            if len(plan.steps) >= 4 and isinstance(plan.steps[0].moves[-1], Build):
                return record
    raise LookupError("no deal is built up enough")


def thrown_away() -> Record:
    """Finds a game of Patience that starts well, and is lost by leaving a card nowhere to go."""
    engines = Engines(PATIENCE)
    for number in range(1, 2000):
        history = History(coached("patience", number, 70))
        for count in range(45, len(history.line)):
            worst = rank(engines, history.view_after(count), Effort.QUICK).remarks[-1]
            is_plain = isinstance(worst.best, Build) and worst.why and worst.why.motif == NO_HOME
            if is_plain and worst.judgement is Judgement.BLUNDER:
                slipped = replace(history.record, moves=(*history.line[:count], worst.move))
                record = played_on(slipped, coach_of(PATIENCE))
                if History(record).outcome.status is Status.LOST:
                    return record
    raise LookupError("no deal was thrown away")


def followed(record: Record) -> Record:
    """Returns the game as someone who was following it would have it, with the rest unknown."""
    seen = {each.slot for each in sightings(record)}
    deal = tuple(card if slot in seen else UNSEEN for slot, card in enumerate(record.deal))
    return replace(record, deal=deal, number=None)


def wait_until(condition: Callable[[], object]) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(400, loop.quit)
        loop.exec()
        if condition():
            return


def take(shell: Shell, name: str, ready: Callable[[], object] = lambda: True) -> None:
    wait_until(ready)
    shell.grab().save(str(IMAGES / f"{name}.jpg"), quality=90)


def photograph(shell: Shell) -> None:
    for record in (
        coached("doublelink", 3, 14, level="12"),
        coached("glass", 3, 12),
        coached("poker", 3, 17),
        well_built(),
    ):
        shell.open_record(record.up_to(len(record.moves) - 1))
        shell.game_screen.session.play(record.moves[-1])
        shell.context.coach.focus(record.game)

    wait_until(lambda: shell.context.coach.is_ready(PATIENCE))
    shell.game_screen.hint()
    wait_until(lambda: shell.game_screen.session.hints.move)
    shell.game_screen.findChild(CoachStage).explainer.show_why()
    take(shell, "patience")

    shell.go_home()
    take(shell, "gallery", lambda: not any(tile.stale for tile in shell.currentWidget().tiles))

    shell.show_review(thrown_away())
    take(shell, "review", lambda: shell.currentWidget().session.review)

    shell.pop()
    shell.show_analysis(followed(well_built()))
    take(shell, "analysis", lambda: shell.currentWidget().page.session.good_moves)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = new_application("Parlour")
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        data = DataFile.open(Path(folder, "screenshots.sqlite"))
        context = Context(data, data.add_player("Player"))
        context.prefer(SOUND, "off")
        context.prefer(REDUCED_MOTION, True)
        shell = Shell(context)
        shell.resize(*SIZE)
        shell.show()
        photograph(shell)
        shell.hide()
        context.close()
    application.shutdown()


if __name__ == "__main__":
    main()
