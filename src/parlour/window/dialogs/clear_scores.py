"""The Clear scores dialog, which asks for the games and players, and then confirms."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QWidget

from parlour.catalog import GAMES, AnyGame
from parlour.core.i18n import _
from parlour.store.datafile import DataFile
from parlour.store.players import Player
from parlour.window.dialogs.base import Dialog, confirm, help_button
from parlour.window.widgets import button, label, literal

_ROWS = 4
_HELP = _(
    "Tick the games whose results and high scores are to be forgotten, and choose one player or "
    "all. Clear asks once more, since it cannot be undone.\n\n"
    "Options and games in progress stay, and a deal that has been seen stays seen."
)


def clear_scores(
    parent: QWidget | None, data: DataFile, player: Player, game: AnyGame | None
) -> None:
    ClearScoresDialog(parent, data, player, game).run()


class ClearScoresDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, data: DataFile, player: Player, game: AnyGame | None
    ) -> None:
        super().__init__(parent, _("Clear scores"))
        self._data = data
        self._players = [player, *(each for each in data.players() if each.id != player.id), None]
        self.body.addWidget(label(_("Clear scores"), "heading"))
        self.body.addWidget(
            label(_("Forget results and high scores. Games in progress stay."), "quiet", wrap=True)
        )

        self.boxes = [QCheckBox(literal(each.name)) for each in GAMES]
        grid = QGridLayout()
        for index, (each, box) in enumerate(zip(GAMES, self.boxes, strict=True)):
            box.setChecked(each == game)
            box.toggled.connect(self._update_buttons)
            grid.addWidget(box, index % _ROWS, index // _ROWS)
        self.body.addLayout(grid)

        self.whose = QComboBox()
        self.whose.setAccessibleName(_("Whose scores"))
        self.whose.addItems([each.name if each else _("All players") for each in self._players])
        row = QHBoxLayout()
        row.addWidget(label(_("Whose scores")))
        row.addWidget(self.whose, 1)
        self.body.addLayout(row)

        self.all_or_none = button("", self._tick_all_or_none)
        self.clear = button(_("Clear…"), self._clear, primary=True)
        self.help = help_button(self, _HELP)
        self.add_buttons(
            button(_("Cancel"), self.reject), self.clear, left=[self.all_or_none, self.help]
        )
        self.wanted = QSize(460, 0)
        self._update_buttons()

    def _games(self) -> list[AnyGame]:
        return [game for game, box in zip(GAMES, self.boxes, strict=True) if box.isChecked()]

    def _update_buttons(self) -> None:
        count = len(self._games())
        self.clear.setEnabled(count > 0)
        self.all_or_none.setText(_("&No games") if count == len(GAMES) else _("&All games"))

    def _tick_all_or_none(self) -> None:
        tick = len(self._games()) < len(GAMES)
        for box in self.boxes:
            box.setChecked(tick)

    def _clear(self) -> None:
        games, player = self._games(), self._players[self.whose.currentIndex()]
        names = _("every game") if len(games) == len(GAMES) else ", ".join(g.name for g in games)
        warning = _("The scores of {who} will be gone for good in {games}.").format(
            who=player.name if player else _("all players"), games=names
        )
        if confirm(self, _("Clear these scores?"), warning, _("Clear"), for_good=True):
            self._data.clear_scores(games, player)
            self.accept()
