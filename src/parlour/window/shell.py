"""The window: a stack of screens, and the ways from one to another."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from parlour.catalog import Game
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.preferences import FULL_SCREEN
from parlour.play.record import Record
from parlour.window.blank import Blank
from parlour.window.dialogs.base import confirm, inform
from parlour.window.house import House
from parlour.window.room.room import Room
from parlour.window.rooms import make_room

_COACH_DELAY_MILLISECONDS = 700
"""The coach's process starts once the first deal has landed."""
_BOTH_BUTTONS = Qt.MouseButton.LeftButton | Qt.MouseButton.RightButton


class Shell(QStackedWidget):
    """Whatever is not needed at start-up is imported when it is first used."""

    def __init__(self, house: House) -> None:
        super().__init__()
        self.house = house
        self.room: Room | None = None
        self.setMinimumSize(600, 480)
        self._add_actions()
        self._obey_preferences()
        house.changed.connect(self._obey_preferences)
        house.data.on_trouble = self.tell_later
        for notice in house.data.notices:
            self.tell_later(notice)

    @property
    def game(self) -> Game | None:
        return self.room.game if self.room else None

    def go_home(self) -> None:
        from parlour.window.home.gallery import Gallery

        if self.room:
            self.room.say_goodbye(quitting=False)
        gallery = Gallery(self.house, self.game)
        gallery.chosen.connect(self.enter)
        self._replace_all(gallery, None)

    def enter(self, game: Game) -> None:
        """Goes on with whatever was left on that game's table."""
        self._room_for(game, lambda room: room.sitting.resume())

    def open_record(self, record: Record, daily: date | None = None, *, ask: bool = True) -> None:
        """An opening that is already being played is resumed, not started again."""
        game, profile = record.game, self.house.profile
        waiting = profile.peek(game) if game in profile.suspended() else None
        if (
            waiting
            and not record.moves
            and (waiting.deal, waiting.options) == (record.deal, record.options)
        ):
            self.enter(game)
            return
        words = _("Your unfinished game of {game} will count as lost.").format(game=game.name)
        if not (waiting and ask) or confirm(self, _("Leave this deal?"), words, _("Leave it")):
            self._room_for(game, lambda room: room.sitting.begin(record, daily))

    def show_review(self, record: Record) -> None:
        from parlour.window.review import ReviewPage

        house = self.house
        house.profile.reveal(record)
        page = ReviewPage(record, house.style, house.preferences, house.coach)
        page.play_from.connect(lambda count: self._play_on(record, count))
        page.closed.connect(self.pop)
        self.push(page)

    def show_statistics(self) -> None:
        from parlour.window.statistics import StatisticsPage

        page = StatisticsPage(self.house.profile, self.game)
        page.set_style(self.house.style)
        page.review_requested.connect(self.show_review)
        page.closed.connect(self.pop)
        self.push(page)

    def show_options(self) -> None:
        from parlour.window.dialogs.options import edit_options

        house = self.house
        edited = edit_options(self, house.data, house.profile, self.game, house.preview)
        house.adopt(edited or house.profile.preferences)

    def show_help(self) -> None:
        from parlour.window.dialogs.help import show_help

        show_help(self, self.game, self.house.style)

    def pause(self) -> None:
        blank = Blank()
        blank.closed.connect(self.pop)
        self.push(blank)

    def push(self, page: QWidget) -> None:
        """Covers the screen with a page. The window's commands, but for Quit, wait for `pop`."""
        self.setCurrentIndex(self.addWidget(page))
        if page.focusProxy() or not page.isAncestorOf(self.focusWidget()):
            page.setFocus()
        self._update_actions()

    def pop(self) -> None:
        self._discard(self.currentWidget())
        self._update_actions()

    def tell_later(self, message: str) -> None:
        QTimer.singleShot(0, self, lambda: inform(self, _("About your data file"), message))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = event.buttons()
        if buttons & Qt.MouseButton.MiddleButton or buttons & _BOTH_BUTTONS == _BOTH_BUTTONS:
            self.house.actions["pause"].trigger()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.room and self.currentWidget() is self.room:
            self.room.say_goodbye(quitting=True)

    def _add_actions(self) -> None:
        standard, add = QKeySequence.StandardKey, self.house.actions.add
        add("home", _("All games"), self.go_home, "Ctrl+W", icon="home")
        add("open", _("Open…"), self._open_file, standard.Open)
        add("paste", _("Paste game"), self._paste, standard.Paste)
        add("pause", _("Pause"), self.pause, "Ctrl+P", icon="pause")
        add("calendar", _("Today’s deals"), self._show_calendar, "Ctrl+L", icon="calendar")
        add("players", _("Players…"), self._choose_player, "Ctrl+U", icon="player")
        add("statistics", _("Statistics"), self.show_statistics, "Ctrl+I", icon="statistics")
        add("options", _("Options…"), self.show_options, "Ctrl+,", icon="options")
        add("full", _("Full screen"), self._toggle_full_screen, "Ctrl+Shift+F", "F11")
        add("help", _("Help"), self.show_help, "Ctrl+/", icon="help")
        add("about", _("About Parlour"), self._show_about)
        add("quit", _("Quit"), self.close, "Ctrl+Q")
        self.addActions(list(self.house.actions))

    def _update_actions(self) -> None:
        actions = self.house.actions
        for action in actions:
            action.setEnabled(self.count() == 1 or action in (actions["quit"], actions["full"]))

    def _obey_preferences(self) -> None:
        self.house.actions.tint(self.house.style.theme.text)
        full = Qt.WindowState.WindowFullScreen
        state = self.windowState()
        self.setWindowState(state | full if self.house.preferences[FULL_SCREEN] else state & ~full)

    def _room_for(self, game: Game, deal: Callable[[Room], None]) -> None:
        if self.room and self.room.game is not game:
            self.room.say_goodbye(quitting=False)
        room = make_room(self.house, game)
        room.review_requested.connect(self.show_review)
        room.page_requested.connect(self.push)
        room.page_finished.connect(self.pop)
        self._replace_all(room, room)
        deal(room)
        QTimer.singleShot(_COACH_DELAY_MILLISECONDS, room, lambda: self.house.coach.focus(game))

    def _replace_all(self, screen: QWidget, room: Room | None) -> None:
        if self.room:
            self.room.leave()
        self.room = room
        self.setWindowTitle(f"{room.game.name} – Parlour" if room else "Parlour")
        while self.count():
            self._discard(self.widget(0))
        self.addWidget(screen)
        self._update_actions()

    def _discard(self, screen: QWidget | None) -> None:
        if screen is not None:
            self.removeWidget(screen)
            screen.deleteLater()

    def _play_on(self, record: Record, count: int) -> None:
        """In the game on the table if that can still count, and otherwise in a new one."""
        sitting = self.room.sitting if self.room else None
        if (
            sitting
            and sitting.history.record == record
            and not (sitting.watching or sitting.attempt.is_final)
        ):
            while self.count() > 1:
                self.pop()
            sitting.attempt.assist()
            sitting.go_to(count)
        else:
            self.open_record(record.up_to(count))

    def _open_file(self) -> None:
        from parlour.play import files
        from parlour.window.dialogs.choosers import choose_open_path

        if path := choose_open_path(self):
            self._open_read(lambda: files.load(path))

    def _paste(self) -> None:
        from parlour.play.record_text import read_record

        self._open_read(lambda: read_record(QGuiApplication.clipboard().text(), _("the clipboard")))

    def _open_read(self, read: Callable[[], Record]) -> None:
        try:
            record = read()
        except ParlourError as error:
            inform(self, _("That game cannot be opened"), str(error))
        else:
            self.open_record(record)

    def _show_calendar(self) -> None:
        from parlour.coach.daily import daily_deal
        from parlour.window.dialogs.calendar import show_calendar

        today = date.today()
        if game := show_calendar(self, self.house.profile, self.house.style):
            self.open_record(daily_deal(game, today), today)

    def _choose_player(self) -> None:
        from parlour.window.dialogs.players import choose_player

        house = self.house
        player = choose_player(self, house.data, house.profile.player)
        if player and player.id != house.profile.player.id:
            self.go_home()
            house.seat(player)
        else:
            house.changed.emit()

    def _toggle_full_screen(self) -> None:
        self.house.prefer(FULL_SCREEN, not self.house.preferences[FULL_SCREEN])

    def _show_about(self) -> None:
        from parlour.window.dialogs.about import show_about

        show_about(self)
