"""The statistics page: all twelve games at a glance, or one in full."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from parlour.catalog import GAMES, AnyGame
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.store.practice import Reviewed
from parlour.store.results import Kind, Result
from parlour.window.actions import back_button
from parlour.window.board.access import announce
from parlour.window.context import Context
from parlour.window.dialogs.base import inform
from parlour.window.room import Scroller
from parlour.window.statistics.chart import Chart, period_count
from parlour.window.statistics.choosers import GameChooser, SelectionChooser
from parlour.window.statistics.figures import COVERAGE, KIND_NAMES, figures
from parlour.window.statistics.past import PastGames
from parlour.window.statistics.progress import ProgressPanel
from parlour.window.statistics.spread import SpreadChart
from parlour.window.statistics.tiles import GAP, GameTile, Tiles, figure_tile
from parlour.window.widgets import frame, label

_WIDEST = 1240
_KINDS = tuple(KIND_NAMES)


class StatisticsPage(QWidget):
    closed = Signal()
    review_requested = Signal(object, object)
    """This carries the `Record` of a past game, and the number of a move to open on, or None."""

    def __init__(self, context: Context, game: AnyGame | None) -> None:
        super().__init__()
        self._profile = context.profile
        self._style = context.style
        self._came_from_overview = False
        self.setAccessibleName(_("Statistics"))
        self.setAutoFillBackground(True)

        self.back = back_button(self, self._go_back, self._style.theme.text)
        self.games = GameChooser(game)
        self.kinds = QComboBox()
        self.kinds.setAccessibleName(_("Which games count"))
        self.kinds.addItems(list(KIND_NAMES.values()))
        self.among = SelectionChooser(self._profile)
        self.title = label(role="title")
        self.coverage = label(role="quiet", wrap=True)
        self.overview = Tiles(narrowest=130)
        self.figures = Tiles(narrowest=125)
        self.spread = SpreadChart(self._style)
        self.chart = Chart(self._style)
        self.progress = ProgressPanel(context)
        self.past = PastGames(self._profile)
        self._lay_out()
        self._old_results: Iterator[None] = iter(())
        self._measuring = QTimer(self)
        self._measuring.timeout.connect(self._measure_next)

        self.games.currentIndexChanged.connect(self._turn_to_game)
        self.among.changed.connect(self.refresh)
        self.kinds.currentIndexChanged.connect(self.refresh)
        self.past.chosen.connect(self._review)
        self.progress.example_requested.connect(self._review)
        self.setFocusProxy(self.games)
        self._turn_to_game()

    def refresh(self) -> None:
        game, kind = self.games.game, _KINDS[self.kinds.currentIndex()]
        among = self.among.selection()
        self.title.setText(game.name if game else _("All twelve games"))
        self.coverage.setText(COVERAGE[kind])
        self.overview.setVisible(game is None)
        self.figures.setVisible(game is not None)
        self.chart.setVisible(game is not None)
        if game:
            self._show_figures(game)
            # Taking more hints would raise a line that mixed the kinds.
            charted = kind or Kind.UNAIDED
            count = period_count(self._profile.statistics(game, charted, among=among).played)
            periods = self._profile.periods(game, charted, count, among)
            self.chart.show_periods(game, periods, KIND_NAMES[charted])
        else:
            self.spread.hide()
            self.overview.show_tiles([self._tile(each, kind) for each in GAMES])
        # Progress is judged on unaided games, so it has no place under the heading of other kinds.
        is_own_play = kind in (None, Kind.UNAIDED)
        self.progress.turn_to((game or self._last_played()) if is_own_play else None, among)
        self.past.show_games(game, kind, among)
        self._scroll.verticalScrollBar().setValue(0)
        choosers = (self.kinds, self.among.rules, self.among.grades)
        pictures = (self.spread, *self.progress.tab_stops, self.chart)
        stops = (*choosers, *self.overview.tiles, *pictures, self.past.grid, self.past.review)
        for earlier, later in pairwise(stops):
            self.setTabOrder(earlier, later)
        self._read_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._go_back()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if content := self._scroll.widget():
            content.setMaximumWidth(max(_WIDEST, self.width() * 3 // 4))
        self.past.keep_within(self.height() * 3 // 5)

    def showEvent(self, event: QShowEvent) -> None:
        self._measure_old_results()

    def hideEvent(self, event: QHideEvent) -> None:
        self._measuring.stop()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._go_back()

    def _read_out(self) -> None:
        """Tab does not stop at the figures, and Orca misses a change in a closed drop-down list."""
        choosers = (self.games, self.kinds, self.among.rules, self.among.grades)
        chosen = [each.currentText() for each in choosers if each.isVisibleTo(self)]
        tiles = self.figures.tiles if self.games.game else ()
        announce(self, ". ".join([*chosen, *(tile.accessibleName() for tile in tiles)]))

    def _turn_to_game(self) -> None:
        self.among.turn_to(self.games.game)
        self.refresh()
        self._measure_old_results()

    def _measure_old_results(self) -> None:
        self._measuring.stop()
        if self.isVisible() and (game := self.games.game) and game.feats():
            self._old_results = self._profile.measure_old_feats(game)
            self._measuring.start()

    def _measure_next(self) -> None:
        """Measures one old result at a time, so that the page stays responsive."""
        for _measured in self._old_results:
            return
        self._measuring.stop()
        if game := self.games.game:
            self._show_figures(game)

    def _show_figures(self, game: AnyGame) -> None:
        kind, among = _KINDS[self.kinds.currentIndex()], self.among.selection()
        record = self._profile.statistics(game, kind, among=among)
        records = self._profile.records(game, kind, among)
        self.figures.show_tiles([figure_tile(each) for each in figures(game, record, records)])
        self.spread.show_spread(records.spread)

    def _last_played(self) -> AnyGame | None:
        latest = self._profile.past_games(kinds=(Kind.UNAIDED, Kind.ASSISTED))
        return next((result.game for result in latest if result.game.has_choices), None)

    def _review(self, result: Result | Reviewed, move: int | None = None) -> None:
        try:
            record = self._profile.record_of(result)
        except ParlourError as error:
            inform(self, _("Cannot review this game"), str(error))
        else:
            self.review_requested.emit(record, move)

    def _tile(self, game: AnyGame, kind: Kind | None) -> GameTile:
        tile = GameTile(game, self._profile.statistics(game, kind), self._style)
        tile.clicked.connect(partial(self._open, game))
        return tile

    def _open(self, game: AnyGame) -> None:
        self._came_from_overview = True
        self.games.setFocus()
        self.games.choose(game)

    def _go_back(self) -> None:
        game = self.games.game
        if game and self._came_from_overview:
            self._came_from_overview = False
            self.games.choose(None)
            self.overview.tiles[GAMES.index(game)].setFocus()
        else:
            self.closed.emit()

    def _lay_out(self) -> None:
        bar = frame("bar")
        controls = QHBoxLayout(bar)
        controls.setContentsMargins(8, 6, 12, 6)
        player = label(self._profile.player.name, "quiet")
        player.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        controls.addWidget(self.back)
        controls.addWidget(label(_("Statistics"), "heading"))
        controls.addWidget(player, 1)
        controls.addWidget(self.games)
        controls.addWidget(self.kinds)

        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(18, 12, 18, 16)
        column.setSpacing(GAP)
        heading = QVBoxLayout()
        heading.setSpacing(2)
        first_line = QHBoxLayout()
        first_line.addWidget(self.title, 1)
        first_line.addWidget(self.among)
        heading.addLayout(first_line)
        heading.addWidget(self.coverage)
        column.addLayout(heading)
        column.addWidget(self.overview)
        column.addWidget(self.figures)
        column.addWidget(self.spread)
        column.addWidget(self.progress)
        column.addWidget(self.chart, 1)
        column.addWidget(self.past, 3)
        self._scroll = Scroller(content)
        self._scroll.setAlignment(Qt.AlignmentFlag.AlignHCenter)

        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(bar)
        page.addWidget(self._scroll)
