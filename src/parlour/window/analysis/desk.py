"""Holds the analysis board or the page for setting up, and has the commands that they share."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget

from parlour.catalog import AnyGame
from parlour.core.i18n import _
from parlour.play.draft import AnyDraft, Draft
from parlour.play.record import AnyRecord
from parlour.play.variations import AnyVariations, Variations
from parlour.session.analysis import AnalysisSession
from parlour.session.analysis_wording import name_board
from parlour.session.notebook import Notebook
from parlour.session.setup import SetupSession
from parlour.window.actions import Actions, show_menu
from parlour.window.analysis.page import AnalysisPage
from parlour.window.analysis.setup_page import SetupPage
from parlour.window.context import Context
from parlour.window.dialogs.base import inform
from parlour.window.game_screen import records
from parlour.window.games import load_art, load_panic

_MENU = (("new", "edit"), ("open", "paste", "save", "copy"))
_HELP_HEADING = "The analysis board"


class Desk(QStackedWidget):
    closed = Signal()
    course_requested = Signal(object)
    """This carries the `Game` whose course the player chose in Help."""
    panicked = Signal(object)
    """This carries the `Game` whose Panic key was pressed."""
    page: AnalysisPage[Any, Any] | SetupPage[Any, Any]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._notebook = context, Notebook(context)
        self.setAccessibleName(_("Analysis board"))
        self._recent = QMenu(_("Recent positions"), self)
        self.commands = Actions(self)
        standard, add = QKeySequence.StandardKey, self.commands.add
        add("new", _("New position"), self._set_up_anew, "Ctrl+N", icon="new")
        add("edit", _("Edit this position"), self._edit, "Ctrl+E")
        add("open", _("Open…"), lambda: self._take(records.open_file(self, context)), standard.Open)
        add("paste", _("Paste game"), lambda: self._take(records.paste(self)), standard.Paste)
        add("save", _("Save as…"), partial(self._give, records.save_as), standard.Save)
        add("copy", _("Copy game"), partial(self._give, records.copy), standard.Copy)
        add("help", _("Help"), self._show_help, "Ctrl+/", "F1")
        add("panic", _("Panic"), lambda: self.panicked.emit(self.page.session.game), "P")
        add("menu", _("Menu"), self._show_menu, "Ctrl+M", icon="menu")
        self.commands.add_back(self._close)
        self.commands.tint(context.style.theme.text)
        self.addActions(list(self.commands))

    def go_on(self, game: AnyGame | None) -> None:
        latest = self._notebook.latest(game)
        if isinstance(latest, Draft):
            self.set_up(latest)
        else:
            self._show_board(latest)

    def analyse(self, record: AnyRecord, position: int | None = None) -> None:
        self._show_board(Variations.of(record, position))

    def set_up(self, draft: AnyDraft) -> None:
        context = self._context
        load_art(draft.game)
        session = SetupSession(draft, self._notebook)
        page = SetupPage(session, context.style, context.preferences, self.commands)
        page.game_chosen.connect(lambda game: self.set_up(self._notebook.draft(game)))
        page.finished.connect(self._finish_setting_up)
        self._turn_to(page)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            event.ignore()

    def _show_board(self, variations: AnyVariations) -> None:
        context = self._context
        load_art(variations.opening.game)
        session = AnalysisSession(variations, context.attempts, context.coach, self._notebook)
        self._turn_to(AnalysisPage(session, context.style, context.preferences, self.commands))

    def _turn_to(self, page: AnalysisPage[Any, Any] | SetupPage[Any, Any]) -> None:
        if self.count():
            self._hush()
            self.removeWidget(self.page)
            self.page.deleteLater()
        self.page = page
        self.addWidget(page)
        self.setFocusProxy(page)
        page.setFocus()
        for name in ("new", "edit"):
            self.commands[name].setVisible(isinstance(page, AnalysisPage))
        self.commands["panic"].setEnabled(bool(load_panic(page.session.game)))

    def _hush(self) -> None:
        if isinstance(self.page, AnalysisPage):
            self.page.session.close()

    def _close(self) -> None:
        self._hush()
        self.closed.emit()

    def _finish_setting_up(self, record: AnyRecord) -> None:
        self.analyse(record)
        self._notebook.drop_draft(record.game)

    def _set_up_anew(self) -> None:
        self.set_up(self._notebook.draft(self.page.session.game))

    def _edit(self) -> None:
        if record := self.page.record():
            self.set_up(Draft.of(record))

    def _take(self, record: AnyRecord | None) -> None:
        if record:
            self.analyse(record)

    def _give(self, way: records.Export) -> None:
        if record := self.page.record():
            self.page.tell(way(self, self._context, record))
        else:
            words = _("It is kept here meanwhile, even if you quit.")
            inform(self, _("The position is not finished"), words)

    def _show_help(self) -> None:
        from parlour.window.dialogs.help import show_help

        if game := show_help(self, None, self._context.style, _HELP_HEADING):
            self.course_requested.emit(game)

    def _show_menu(self) -> None:
        (recent := self._recent).clear()
        for board in self._notebook.boards():
            recent.addAction(name_board(board), partial(self._show_board, board))
        recent.setEnabled(not recent.isEmpty())
        first, files = ([self.commands[name] for name in names] for names in _MENU)
        last = (self.commands["help"],)
        show_menu(self.page.menu_button, self.page.menu, [*first, recent.menuAction()], files, last)
