"""A game's high scores, where a new entry can be signed."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour.catalog import AnyGame
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.session.attempt import Attempt
from parlour.store.datafile import DataFile
from parlour.store.players import NAME_LENGTH
from parlour.store.results import HighScore
from parlour.window import room
from parlour.window.dialogs.base import Dialog
from parlour.window.grid import Grid
from parlour.window.statistics.figures import NOTHING, write_date, write_number
from parlour.window.widgets import button, label

_NAME_COLUMN = 1
_FEWEST_ROWS = 5
_BESIDE_THE_TABLE = 140
_NARROWEST = 624
_OPTION_WIDTH = 70


def show_high_scores(
    parent: QWidget | None,
    data: DataFile,
    game: AnyGame,
    *,
    limit: int,
    highlight: Attempt[StateT, MoveT] | None = None,
) -> None:
    HighScoresDialog(parent, data, game, limit, highlight).run()


class HighScoresDialog(Dialog):
    def __init__(
        self,
        parent: QWidget | None,
        data: DataFile,
        game: AnyGame,
        limit: int,
        highlight: Attempt[StateT, MoveT] | None,
    ) -> None:
        super().__init__(parent, _("High scores"))
        scores = data.high_scores(game, limit)
        self.name: QLineEdit | None = None
        self.grid = Grid(_("High scores"), _("Play a game to its end, unaided, to be the first."))
        width = _NARROWEST + _OPTION_WIDTH * len(game.rules.options)
        widest = max(_NARROWEST, room.for_dialog(self).width() - 16)
        self._fill(game, scores, numbers=width <= widest)
        self.grid.chosen.connect(self.accept)

        self.add_title(_("High scores"), label(game.name, "heading"))
        self.body.addWidget(self.grid, 1)
        note = label(_("Unaided games, played to the end."), "quiet")
        self.add_buttons(button(_("Close"), self.accept, primary=True), left=[note])
        self.setFocusProxy(self.grid)
        height = self.grid.height_for(max(len(scores), _FEWEST_ROWS)) + _BESIDE_THE_TABLE
        self.wanted = QSize(width, height)

        for row, entry in enumerate(scores):
            if highlight and entry.token == highlight.token:
                note.setText(_("Number {rank}! Type the name to keep.").format(rank=row + 1))
                self._offer_signature(row, entry.name, highlight)

    def _fill(self, game: AnyGame, scores: list[HighScore], *, numbers: bool) -> None:
        """Fills the table. `numbers` adds the game and deal numbers, where there is room."""
        options = game.rules.options
        extra = (*(option.label for option in options), *(_("Game no."), _("Deal")) * numbers)
        self.grid.start(("#", _("Name"), _("Score"), *extra, _("Date")), words=(_NAME_COLUMN,))
        self.grid.add_rows(
            (
                str(rank),
                entry.name,
                write_number(entry.score),
                *(option.choices[entry.options[option.key]] for option in options),
                *(write_number(entry.game_number), str(entry.number or NOTHING)) * numbers,
                write_date(entry.ended),
            )
            for rank, entry in enumerate(scores, 1)
        )

    def _offer_signature(self, row: int, name: str, attempt: Attempt[StateT, MoveT]) -> None:
        self.name = QLineEdit(name)
        self.name.setAccessibleName(_("Your name on the high scores"))
        self.name.setMaxLength(NAME_LENGTH)
        self.name.setStyleSheet("padding: 0 4px;")
        self.name.textEdited.connect(attempt.sign)
        self.grid.reserve(_NAME_COLUMN, NAME_LENGTH)
        self.grid.setCellWidget(row, _NAME_COLUMN, self.name)
        self.grid.setCurrentCell(row, _NAME_COLUMN)
        self.name.selectAll()
        self.setFocusProxy(self.name)
        self.name.setFocus()
