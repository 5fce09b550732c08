"""The gallery, with Continue and the daily deals above it."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from parlour.catalog import GAMES, AnyGame
from parlour.core import dates
from parlour.core.i18n import _, ngettext
from parlour.deals.daily import done_days, streak
from parlour.window.actions import Actions, show_menu, tool_button
from parlour.window.board.keys import direction_of
from parlour.window.context import Context
from parlour.window.game_screen.bars import tool_style
from parlour.window.game_screen.tips import TipBar, tell_news
from parlour.window.home.tile import Tile
from parlour.window.widgets import button, label, literal

_MENU = (
    ("open", "paste", "analysis"),
    ("players", "statistics", "options"),
    ("backup", "restore"),
    ("help", "about", "quit"),
)
_WORDS_FROM, _ALL_WORDS_FROM = 1000, 1180


class Gallery(QWidget):
    chosen = Signal(object)
    """This carries the chosen `Game`."""

    def __init__(self, context: Context, just_left: AnyGame | None = None) -> None:
        super().__init__()
        self._context = context
        self._columns = 0
        self._actions = Actions(self)
        self.addAction(self._actions.add("menu", _("Menu"), self._show_menu, "Ctrl+M", icon="menu"))
        self.tiles = [Tile(context, game) for game in GAMES]
        for tile in self.tiles:
            tile.clicked.connect(lambda _checked, game=tile.game: self.chosen.emit(game))
        self.resume = button("", self._resume, primary=True)
        self.today = button("", context.actions["calendar"].trigger)
        self.practice = button("", context.actions["practice"].trigger)
        self._player = tool_button(context.actions["players"])
        self.analyse = tool_button(context.actions["analysis"])
        self._menu = tool_button(self._actions["menu"])
        tools = [tool_button(context.actions[name]) for name in ("statistics", "options", "help")]
        self._wide_only = tools

        header = self._header = QHBoxLayout()
        header.setSpacing(6)
        self._title = label("Parlour", "title")
        self._title.setContentsMargins(0, 0, 14, 0)
        header.addWidget(self._title)
        header.addWidget(self.resume)
        header.addWidget(self.today)
        header.addWidget(self.practice)
        header.addStretch()
        for tool in (self.analyse, self._player, *tools, self._menu):
            tool.setIconSize(QSize(20, 20))
            header.addWidget(tool)
        self._grid = QGridLayout()
        self._column = QVBoxLayout(self)
        self._column.addLayout(header)
        self.news = TipBar()
        self.news.setProperty("role", "card")
        self._column.addWidget(self.news)
        self._column.addLayout(self._grid, 1)
        self._column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._arrange(4)

        # One thumbnail at a time, so that the window answers while they are drawn.
        self._drawing = QTimer(self, singleShot=True)
        self._drawing.timeout.connect(self._draw_next)
        context.changed.connect(self.refresh)
        context.day_changed.connect(self.refresh)
        context.reviewed.connect(self._count_mistakes)
        self._in_focus = just_left or next(iter(context.attempts.suspended()), GAMES[0])

    def refresh(self) -> None:
        if not self.isVisible():
            return
        profile, roomy = self._context.profile, self.width() >= _WORDS_FROM
        tell_news(self.news, self._context)
        suspended = self._context.attempts.suspended()
        self.resume.setVisible(bool(suspended))
        if suspended:
            words = _("Continue {game}") if roomy else _("Continue")
            self.resume.setText(words.format(game=suspended[0].name))
        days = streak(done_days(profile.dailies()), dates.today())
        words = ngettext("Daily deals · {days} day", "Daily deals · {days} days", days)
        self.today.setText(words.format(days=days) if days and roomy else _("Daily deals"))
        self._count_mistakes()
        self._context.actions["players"].setIconText(literal(profile.player.name))
        self._player.setToolButtonStyle(tool_style(self.width(), _WORDS_FROM))
        self.analyse.setToolButtonStyle(tool_style(self.width(), _ALL_WORDS_FROM))
        for tool in self._wide_only:
            tool.setVisible(self.width() >= 820)
        self._title.setVisible(self.width() >= 680 or not suspended)
        self.analyse.show()  # It is in the menu too, so it is the first to give way.
        margins = self._column.contentsMargins()
        room = self.width() - margins.left() - margins.right()
        self.analyse.setVisible(self._header.sizeHint().width() <= room)
        self._actions.tint(self._context.style.theme.text)
        for tile in self.tiles:
            tile.outdate(tile.game in suspended)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # The thumbnails wait for this, so that they never hold up the first frame.
        self._drawing.start(0)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.tiles[GAMES.index(self._in_focus)].setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if isinstance(focused := self.focusWidget(), Tile):
            self._in_focus = focused.game

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = round(min(self.width(), self.height()) * 0.03)
        self._column.setContentsMargins(margin, margin * 2 // 3, margin, margin)
        self._column.setSpacing(margin * 2 // 3)
        self._grid.setSpacing(margin * 2 // 3)
        self._arrange(4 if self.width() > self.height() * 1.1 else 3)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if (direction := direction_of(event)) and isinstance(focused, Tile):
            place = self.tiles.index(focused) + direction[0] + direction[1] * self._columns
            self.tiles[place % len(self.tiles)].setFocus()
        elif event.key() == Qt.Key.Key_F1:
            self._context.actions["help"].trigger()
        else:
            event.ignore()

    def _count_mistakes(self) -> None:
        due = self._context.profile.practice.count_due(dates.today())
        words = (
            _("Practice · {count} waiting")
            if self.width() >= _WORDS_FROM
            else _("Practice · {count}")
        )
        self.practice.setText(words.format(count=due) if due else _("Practice"))

    def _arrange(self, columns: int) -> None:
        if columns == self._columns:
            return
        self._columns = columns
        for place, tile in enumerate(self.tiles):
            self._grid.removeWidget(tile)
            self._grid.addWidget(tile, *divmod(place, columns))
        for column in range(self._grid.columnCount()):
            self._grid.setColumnStretch(column, column < columns)
        for row in range(self._grid.rowCount()):
            self._grid.setRowStretch(row, row < len(self.tiles) / columns)

    def _resume(self) -> None:
        for game in self._context.attempts.suspended()[:1]:
            self.chosen.emit(game)

    def _show_menu(self) -> None:
        show_menu(self._menu, *([self._context.actions[name] for name in names] for names in _MENU))

    def _draw_next(self) -> None:
        if self.isVisible() and (tile := next((t for t in self.tiles if t.stale), None)):
            self._drawing.start(0)
            tile.stale = False
            tile.draw_thumbnail()
