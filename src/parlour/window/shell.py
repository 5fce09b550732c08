"""The window: a stack of screens, and the ways from one to another."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

from parlour.catalog import AnyGame
from parlour.core import dates
from parlour.core.i18n import _
from parlour.core.preferences import FULL_SCREEN
from parlour.core.rules import MoveT, StateT
from parlour.play.record import AnyRecord
from parlour.session.attempt import Attempt
from parlour.session.session import Session
from parlour.window import room
from parlour.window.actions import Actions
from parlour.window.blank import Blank
from parlour.window.context import Context
from parlour.window.dialogs.base import inform
from parlour.window.drops import DropStack
from parlour.window.game_screen import records
from parlour.window.game_screen.guide import KNOWS_REVIEW, prefer_easy_rules
from parlour.window.game_screen.screen import AnyGameScreen, GameScreen
from parlour.window.games import load_extension, load_panic

if TYPE_CHECKING:
    from parlour.core.facts import Motif
    from parlour.session.practice import Sitting

_COACH_DELAY_MILLISECONDS = 700
"""The coach's process starts once the first deal has landed."""
_BOTH_BUTTONS = Qt.MouseButton.LeftButton | Qt.MouseButton.RightButton


class Shell(DropStack):
    """Whatever is not needed at start-up is imported when it is first used."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.game_screen: AnyGameScreen | None = None
        self.setMinimumSize(600, room.SMALLEST.height())
        self._add_actions()
        self._obey_preferences()
        context.changed.connect(self._obey_preferences)
        self.file_dropped.connect(self._open_file)
        context.data.on_trouble = self.tell_later
        for notice in context.data.notices:
            self.tell_later(notice)

    @property
    def game(self) -> AnyGame | None:
        return self.game_screen.game if self.game_screen else None

    def go_home(self) -> None:
        from parlour.window.home.gallery import Gallery

        if self.game_screen:
            self.game_screen.say_goodbye(quitting=False)
        gallery = Gallery(self.context, self.game)
        gallery.chosen.connect(self.enter)
        self._replace_all(gallery)
        QTimer.singleShot(_COACH_DELAY_MILLISECONDS, gallery, self.context.review_latest)

    def enter(self, game: AnyGame) -> None:
        """Goes on with whatever was left on that game's table."""
        attempts = self.context.attempts
        self._leave_for(game)
        attempt = attempts.resume(game)
        if attempt is None or attempt.is_final:
            prefer_easy_rules(self.context, game)
            attempt = attempts.begin(self.context.dealer.next_deal(game, attempts.profile))
        self._show_game(attempt, greet=True)

    def open_record(self, record: AnyRecord) -> None:
        """A position, or a deal with unknown cards, goes to the analysis board."""
        if not record.is_playable:
            self.show_analysis(record)
            return
        self._leave_for(record.game)
        self._show_game(self.context.attempts.take_up(record), greet=False)

    def show_review(self, record: AnyRecord, move: int | None = None) -> None:
        """The review opens just before the move of that number, or else where it chooses."""
        from parlour.session.review import ReviewSession
        from parlour.window.review.page import TRY_FIRST, ReviewPage

        context = self.context
        context.keep(KNOWS_REVIEW, True)
        session = ReviewSession(record, context.attempts, context.coach)
        if move is not None and 0 < move <= len(record.moves):
            session.go_to(move - 1)
        page = ReviewPage(session, context.style, context.preferences)
        page.try_first.toggled.connect(partial(context.prefer, TRY_FIRST))
        page.play_from.connect(lambda count: self._play_on(record, count))
        page.analysis_requested.connect(
            lambda: self.show_analysis(session.history.record, session.position)
        )
        page.closed.connect(self.pop)
        if load_panic(record.game):
            panic = partial(self._panic, record.game)
            page.addAction(Actions(page).add("panic", _("Panic"), panic, "P"))
        self.push(page)

    def show_analysis(self, record: AnyRecord | None = None, position: int | None = None) -> None:
        """With no record, the board goes on with its last position, of the game in view if any."""
        from parlour.window.analysis.desk import Desk

        if not self.count():
            self.go_home()
        desk = Desk(self.context)
        if record:
            desk.analyse(record, position)
        else:
            desk.go_on(self.game)
        desk.course_requested.connect(self.show_lesson)
        desk.panicked.connect(self._panic)
        desk.closed.connect(self.pop)
        self.push(desk)

    def show_statistics(self) -> None:
        from parlour.window.statistics.page import StatisticsPage

        self.context.review_latest()
        page = StatisticsPage(self.context, self.game)
        page.review_requested.connect(self.show_review)
        page.closed.connect(self.pop)
        page.progress.lesson_requested.connect(self.show_lesson)
        page.progress.puzzles_requested.connect(self.show_puzzles)
        self.push(page)

    def show_practice(self) -> None:
        from parlour.window.practice.page import PracticePage

        self.context.review_latest()
        page = PracticePage(self.context, self.game)
        page.chosen.connect(self.practise)
        page.closed.connect(self.pop)
        self.push(page)

    def show_lesson(self, game: AnyGame, motif: "Motif | None" = None) -> None:
        """Opens the lesson that teaches that motif, or else the next one of the game's course."""
        from parlour.puzzles.lessons import lesson_about
        from parlour.session.practice import Course

        self.practise(Course(self.context.profile, game, motif and lesson_about(game, motif)))

    def show_puzzles(self, game: AnyGame, motif: "Motif | None" = None) -> None:
        """Opens rated puzzles. A motif must be one of `books.motifs_of`."""
        from parlour.session.practice import Rated

        self.practise(Rated(self.context.profile, self.context.coach, game, motif))

    def practise(self, sitting: "Sitting") -> None:
        from parlour.session.practice import Introduction
        from parlour.window.practice.lesson_screen import LessonScreen
        from parlour.window.practice.puzzle_screen import PuzzleScreen

        def leave() -> None:
            sitting.leave()
            self.pop()

        def go_on() -> None:
            sitting.go_on()
            self.practise(sitting)
            # The old screen goes second, so that the page beneath is not drawn between the two.
            self._discard(screen)
            self._update_actions()
            if sitting.game_to_play:
                self.enter(sitting.game_to_play)

        if (current := sitting.current) is not None:
            screen = (
                LessonScreen[object, object](self.context, sitting, current)
                if isinstance(current, Introduction)
                else PuzzleScreen[object, object](self.context, sitting, current)
            )
            screen.closed.connect(leave)
            screen.next_wanted.connect(go_on)
            self.push(screen)

    def play_daily(self, game: AnyGame, day: date) -> None:
        self._leave_for(game)
        self._show_game(self.context.attempts.take_up_daily(game, day), greet=False)

    def show_options(self) -> None:
        from parlour.window.dialogs.options import edit_options

        context = self.context
        if saved := edit_options(self, context.data, context.profile, self.game, context.preview):
            context.preview(saved)  # Scores may have been cleared, so this always refreshes.

    def show_help(self) -> None:
        from parlour.window.dialogs.help import show_help

        if game := show_help(self, self.game, self.context.style):
            self.show_lesson(game)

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
        def tell() -> None:
            self.context.changed.emit()  # The screen may show data that has since been replaced.
            inform(self, _("About your data file"), message)

        QTimer.singleShot(0, self, tell)

    def focusNextPrevChild(self, forward: bool) -> bool:  # noqa: N802
        # A page's proxy only says where the focus starts. Tab would skip all that comes before it.
        page = self.currentWidget()
        while (
            page and page.focusPolicy() == Qt.FocusPolicy.NoFocus and (proxy := page.focusProxy())
        ):
            page.setFocusProxy(None)  # type: ignore[arg-type]
            page = proxy
        return super().focusNextPrevChild(forward)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = event.buttons()
        if buttons & Qt.MouseButton.MiddleButton or buttons & _BOTH_BUTTONS == _BOTH_BUTTONS:
            self.context.actions["pause"].trigger()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.game_screen and self.currentWidget() is self.game_screen:
            self.game_screen.say_goodbye(quitting=True)

    def _panic(self, game: AnyGame) -> None:
        if disguise := load_panic(game):
            self.push(cover := disguise(self.context, self))
            cover.closed.connect(self.pop)

    def _add_actions(self) -> None:
        standard, add = QKeySequence.StandardKey, self.context.actions.add
        add("home", _("Back to the gallery"), self.go_home, "Ctrl+W", icon="home")
        add("open", _("Open…"), self._open_file, standard.Open)
        add("paste", _("Paste game"), self._paste, standard.Paste)
        add("pause", _("Pause"), self.pause, "Ctrl+P", icon="pause")
        add("calendar", _("Daily deals"), self._show_calendar, "Ctrl+L", icon="calendar")
        add("practice", _("Practice"), self.show_practice, "Ctrl+Shift+L", icon="coach")
        add("analysis", _("Analysis board"), self.show_analysis, "Ctrl+Shift+A", icon="analyse")
        add("players", _("Players…"), self._choose_player, "Ctrl+U", icon="player")
        add("statistics", _("Statistics"), self.show_statistics, "Ctrl+I", icon="statistics")
        add("options", _("Options…"), self.show_options, "Ctrl+,", icon="options")
        add("backup", _("Back up data…"), self._back_up)
        add("restore", _("Restore data…"), self._restore)
        add("full", _("Full screen"), self._toggle_full_screen, "Ctrl+Shift+F", "F11")
        add("help", _("Help"), self.show_help, "Ctrl+/", icon="help")
        add("about", _("About Parlour"), self._show_about)
        add("quit", _("Quit"), self.close, "Ctrl+Q")
        self.addActions(list(self.context.actions))

    def _update_actions(self) -> None:
        actions = self.context.actions
        for action in actions:
            action.setEnabled(self.count() == 1 or action in (actions["quit"], actions["full"]))

    def _obey_preferences(self) -> None:
        self.context.actions.tint(self.context.style.theme.text)
        full = Qt.WindowState.WindowFullScreen
        state = self.windowState()
        self.setWindowState(
            state | full if self.context.preferences[FULL_SCREEN] else state & ~full
        )

    def _leave_for(self, game: AnyGame) -> None:
        if self.game_screen:
            if self.game is not game:
                self.game_screen.say_goodbye(quitting=False)
            self.game_screen.session.rest()

    def _show_game(self, attempt: Attempt[StateT, MoveT], *, greet: bool) -> None:
        context, game = self.context, attempt.game
        session = Session(
            attempt, context.attempts, context.dealer, context.coach, cheat=context.cheat
        )
        screen = GameScreen(context, session, load_extension(game))
        screen.review_requested.connect(self.show_review)
        screen.analysis_requested.connect(self.show_analysis)
        screen.course_requested.connect(self.show_lesson)
        screen.daily_requested.connect(lambda game: self.play_daily(game, dates.today()))
        screen.ended.connect(context.review_latest)
        screen.page_requested.connect(self.push)
        screen.page_finished.connect(self.pop)
        self._replace_all(screen)
        screen.start(greet=greet)
        QTimer.singleShot(_COACH_DELAY_MILLISECONDS, screen, session.call_coach)

    def _replace_all(self, screen: QWidget) -> None:
        if self.game_screen:
            self.game_screen.leave()
        self.game_screen = screen if isinstance(screen, GameScreen) else None
        self.setWindowTitle(f"{self.game.name} – Parlour" if self.game else "Parlour")
        while self.count():
            self._discard(self.widget(0))
        self.addWidget(screen)
        self._update_actions()

    def _discard(self, screen: QWidget | None) -> None:
        if screen is not None:
            self.removeWidget(screen)
            screen.deleteLater()

    def _play_on(self, record: AnyRecord, count: int) -> None:
        """Plays on in the game on the table if it can still count, or else in a new one."""
        if self.game_screen and self.game_screen.session.can_play_on(record):
            while self.count() > 1:
                self.pop()
            self.game_screen.session.play_on(count)
        else:
            self.open_record(record.up_to(count))

    def _open_file(self, dropped: Path | None = None) -> None:
        if record := records.open_file(self, self.context, dropped):
            self.open_record(record)

    def _paste(self) -> None:
        if record := records.paste(self):
            self.open_record(record)

    def _show_calendar(self) -> None:
        from parlour.window.dialogs.calendar import show_calendar

        if chosen := show_calendar(self, self.context):
            self.play_daily(*chosen)

    def _choose_player(self) -> None:
        from parlour.window.players import choose_player

        context = self.context
        player = choose_player(self, context.data, context.profile.player)
        if player and player.id != context.profile.player.id:
            self.go_home()
            context.change_player(player)
        else:
            context.changed.emit()

    def _back_up(self) -> None:
        from parlour.window.dialogs.backups import back_up

        back_up(self, self.context.data)

    def _restore(self) -> None:
        from parlour.window.dialogs.backups import restore

        restore(self, self.context)

    def _toggle_full_screen(self) -> None:
        self.context.prefer(FULL_SCREEN, not self.context.preferences[FULL_SCREEN])

    def _show_about(self) -> None:
        from parlour.window.dialogs.about import show_about

        show_about(self)
