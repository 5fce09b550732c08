"""The list of past games."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from parlour.catalog import Aim, AnyGame
from parlour.core.i18n import _
from parlour.core.rules import Status
from parlour.play.clock import write_duration
from parlour.store.profile import Profile
from parlour.store.results import Kind, Result
from parlour.store.selection import EVERY_GAME, Selection
from parlour.window.grid import Grid
from parlour.window.statistics.figures import KIND_NAMES, NOTHING, write_date, write_number
from parlour.window.widgets import button, label

PAGE_LENGTH = 40
_FEWEST_ROWS_SHOWN = 6


class PastGames(QWidget):
    chosen = Signal(object)
    """This carries the `Result` to review."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._game: AnyGame | None = None
        self._kinds: tuple[Kind, ...] = ()
        self._among = EVERY_GAME
        self._results: list[Result] = []
        self.grid = Grid(_("Past games"), _("No games yet."))
        self.review = button(_("&Review"), self._review)
        self.grid.chosen.connect(self._review)
        self.grid.verticalScrollBar().valueChanged.connect(self._load_at_the_end)

        heading = QHBoxLayout()
        heading.addWidget(label(_("Past games"), "heading"), 1)
        heading.addWidget(self.review)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(heading)
        column.addWidget(self.grid)

    def show_games(self, game: AnyGame | None, kind: Kind | None, among: Selection) -> None:
        self._game, self._among, self._results = game, among, []
        self._kinds = (kind,) if kind else (Kind.UNAIDED, Kind.ASSISTED)
        first = _("Deal") if game else _("Game")
        headings = (_("Date"), first, _("Result"), _("Kind"), _("Score"), _("Moves"), _("Time"))
        self.grid.start(headings, words=(0, 1, 2, 3))
        self._load_page()
        self.grid.selectRow(0)
        self.review.setEnabled(bool(self._results))

    def keep_within(self, height: int) -> None:
        """A list that filled the page would leave a finger nothing by which to scroll the page."""
        self.grid.setMinimumHeight(min(self.grid.height_for(_FEWEST_ROWS_SHOWN), height))

    def _load_at_the_end(self, position: int) -> None:
        if self._results and position == self.grid.verticalScrollBar().maximum():
            self._load_page()

    def _load_page(self) -> None:
        page = self._profile.past_games(
            self._game, PAGE_LENGTH, len(self._results), self._kinds, self._among
        )
        self._results += page
        self.grid.add_rows(map(self._row, page))

    def _row(self, result: Result) -> tuple[str, ...]:
        return (
            write_date(result.ended),
            str(result.number or NOTHING) if self._game else result.game.name,
            _outcome(result),
            KIND_NAMES[result.kind],
            write_number(result.score),
            write_number(result.moves),
            write_duration(result.seconds),
        )

    def _review(self) -> None:
        if (row := self.grid.currentRow()) >= 0:
            self.chosen.emit(self._results[row])


def _outcome(result: Result) -> str:
    if not result.completed:
        return _("Given up")
    if result.game.aim is Aim.HIGH_SCORE:
        return _("Finished")
    return _("Won") if result.status is Status.WON else _("Lost")
