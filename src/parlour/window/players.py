"""The first start, and the list of players."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from itertools import count

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.catalog import GAMES, Aim, AnyGame
from parlour.core.errors import ParlourError
from parlour.core.i18n import _, capitalised
from parlour.store.datafile import DataFile
from parlour.store.players import NAME_LENGTH, Player, tidy_name
from parlour.window.art.icons import application_icon
from parlour.window.dialogs.base import Dialog, confirm, help_button
from parlour.window.grid import Grid
from parlour.window.statistics.choosers import GameChooser
from parlour.window.statistics.figures import (
    COVERAGE,
    Figure,
    figures,
    write_number,
    write_percentage,
)
from parlour.window.widgets import button, label

_HELP = _(
    "Each player has their own statistics, options and games in progress. The latest to play is "
    "at the top.\n\n"
    "Choose a name and press Play. Add makes a new player, Rename keeps all that they have, and "
    "Delete removes it for good, after asking. The list of games above compares the players at "
    "any one of them."
)


class FirstStep(Enum):
    PLAY = auto()
    HELP = auto()
    OPTIONS = auto()


def welcome(parent: QWidget | None, data: DataFile) -> tuple[Player, FirstStep]:
    """Asks for the first player's name. Esc, or an empty name, gives the default."""
    dialog = WelcomeDialog(parent, _default_name(data))
    answer = dialog.run()
    name = (tidy_name(dialog.name.text())[:NAME_LENGTH] if answer else "") or _default_name(data)
    return data.find_player(name) or data.add_player(name), FirstStep(answer or FirstStep.PLAY)


def choose_player(parent: QWidget | None, data: DataFile, current: Player) -> Player | None:
    """Returns the chosen player, or None for no change. A deleted `current` is always replaced."""
    dialog = PlayersDialog(parent, data, current)
    if dialog.run() and (chosen := dialog.selected()):
        return chosen
    players = data.players()
    if any(each.id == current.id for each in players):
        return None
    return players[0] if players else data.add_player(_default_name(data))


def _default_name(data: DataFile) -> str:
    names = (_("Player {number}").format(number=n) if n > 1 else _("Player") for n in count(1))
    return next(name for name in names if not data.find_player(name))


def _name_field(text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(_("Name"))
    field.setMaxLength(NAME_LENGTH)
    field.selectAll()
    return field


class WelcomeDialog(Dialog):
    def __init__(self, parent: QWidget | None, default_name: str) -> None:
        super().__init__(parent, _("Welcome"))
        emblem = label(centred=True)
        emblem.setPixmap(application_icon().pixmap(44 if self.is_short else 84))
        self.name = _name_field()
        self.name.setPlaceholderText(default_name)
        self.body.addWidget(emblem)
        self.body.addWidget(label(_("Welcome to Parlour"), "title", centred=True))
        self.body.addWidget(label(_("Twelve games for one, and a coach."), "quiet", centred=True))
        self.body.addSpacing(self.body.spacing())
        self.body.addWidget(label(_("What name shall we keep your scores under?")))
        self.body.addWidget(self.name)
        self.body.addWidget(label(_("Or just press Enter. You can change it later."), "quiet"))
        steps = {
            FirstStep.HELP: _("&Help"),
            FirstStep.OPTIONS: _("&Options"),
            FirstStep.PLAY: _("Play"),
        }
        *others, play = (
            button(text, partial(self.done, step.value), primary=step is FirstStep.PLAY)
            for step, text in steps.items()
        )
        self.add_buttons(play, left=others)
        self.wanted = QSize(440, 0)
        self.name.setFocus()


class NameDialog(Dialog):
    """Stays open, saying why, until `apply` accepts the name."""

    def __init__(
        self, parent: QWidget, title: str, name: str, apply: Callable[[str], Player]
    ) -> None:
        super().__init__(parent, title)
        self.player: Player | None = None
        self._apply = apply
        self.name = _name_field(name)
        self.problem = label(role="warning", wrap=True)
        self.name.textEdited.connect(self.problem.clear)
        self.body.addWidget(label(title, "heading"))
        self.body.addWidget(self.name)
        self.body.addWidget(self.problem)
        self.add_buttons(button(_("Cancel"), self.reject), button(_("OK"), self._try, primary=True))
        self.wanted = QSize(380, 0)
        self.name.setFocus()

    def _try(self) -> None:
        try:
            self.player = self._apply(self.name.text())
        except ParlourError as error:
            reason = str(error)
            self.problem.setText(capitalised(reason))
            self.name.setAccessibleDescription(reason)
            self.name.setFocus()
        else:
            self.accept()


class PlayersDialog(Dialog):
    def __init__(self, parent: QWidget | None, data: DataFile, current: Player | None) -> None:
        super().__init__(parent, _("Players"))
        self._data = data
        self._players: list[Player] = []
        self.grid = Grid(_("Players"), _("Add a player to begin."))
        self.grid.chosen.connect(self.accept)
        self.games = GameChooser()
        self.games.currentIndexChanged.connect(lambda: self._fill(self.selected()))
        self.coverage = label(role="quiet", wrap=True)
        self.add = button(_("&Add…"), self._add)
        self.rename = button(_("&Rename…"), self._rename)
        self.delete = button(_("&Delete…"), self._delete)
        self.play = button(_("Play"), self.accept, primary=True)

        self.add_title(_("Who is playing?"), self.games)
        self.body.addWidget(self.grid, 1)
        self.body.addWidget(self.coverage)
        close = button(_("Close"), self.reject)
        self.help = help_button(self, _HELP)
        self.add_buttons(close, self.play, left=[self.add, self.rename, self.delete, self.help])
        self.wanted = QSize(624, 400)
        self._fill(current)
        self.grid.setFocus()

    def selected(self) -> Player | None:
        row = self.grid.currentRow()
        return self._players[row] if 0 <= row < len(self._players) else None

    def _fill(self, select: Player | None) -> None:
        self._players = self._data.players()
        game = self.games.game
        rate = _("The win rate leaves out games that are played for a score.")
        self.coverage.setText(COVERAGE[None] if game else f"{COVERAGE[None]} {rate}")
        records = [self._record(player, game) for player in self._players]
        self.grid.start([_("Player"), *(figure.name for each in records[:1] for figure in each)])
        self.grid.add_rows(
            [player.name, *(figure.text for figure in record)]
            for player, record in zip(self._players, records, strict=True)
        )
        ids = [player.id for player in self._players]
        self.grid.selectRow(ids.index(select.id) if select and select.id in ids else 0)
        for each in (self.rename, self.delete, self.play):
            each.setEnabled(bool(ids))

    def _record(self, player: Player, game: AnyGame | None) -> list[Figure]:
        profile = self._data.look_at(player)
        if game:
            return figures(game, profile.statistics(game), brief=True)
        records = [(each.aim, profile.statistics(each)) for each in GAMES]
        winnable = [record for aim, record in records if aim is not Aim.HIGH_SCORE]
        won, contested = sum(each.won for each in winnable), sum(each.played for each in winnable)
        return [
            Figure(_("Played"), write_number(sum(record.played for _aim, record in records))),
            Figure(_("Won"), write_number(won)),
            Figure(_("Win rate"), write_percentage(100 * won / contested if contested else None)),
            Figure(_("Best streak"), write_number(max(each.best_streak or 0 for each in winnable))),
        ]

    def _ask_name(self, title: str, name: str, apply: Callable[[str], Player]) -> None:
        dialog = NameDialog(self, title, name, apply)
        dialog.run()
        self._fill(dialog.player or self.selected())
        self.grid.setFocus()

    def _add(self) -> None:
        self._ask_name(_("Add a player"), "", self._data.add_player)

    def _rename(self) -> None:
        if player := self.selected():
            rename = partial(self._data.rename_player, player)
            self._ask_name(_("Rename this player"), player.name, rename)

    def _delete(self) -> None:
        player = self.selected()
        if player and confirm(
            self,
            _("Delete {name}?").format(name=player.name),
            _("Their results, high scores, options and games in progress will be gone for good."),
            _("Delete"),
            for_good=True,
        ):
            self._data.delete_player(player)
            self._fill(None)
            (self.grid if self._players else self.add).setFocus()
