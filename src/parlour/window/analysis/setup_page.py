"""Setting up a position: a place is selected on the table, and filled from a picker."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from parlour.analysis.commentary import sentences
from parlour.catalog import GAMES
from parlour.core.card_editor import FACE_DOWN
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.core.settings import Preferences
from parlour.play.record import Record
from parlour.session.setup import SetupSession
from parlour.window.actions import Actions
from parlour.window.analysis.boards import DraftBoard
from parlour.window.analysis.picker import PickerPanel
from parlour.window.analysis.tools import ONE_ROW, finger_tool
from parlour.window.board.access import announce
from parlour.window.dialogs.base import Dialog
from parlour.window.dialogs.form import SettingsForm
from parlour.window.game_screen.bars import tool_style
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.review.layout import PageLayout
from parlour.window.theme import Style
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel, button, label

_WORDS_FROM = 720


class SetupPage(QWidget, Generic[StateT, MoveT]):
    game_chosen = Signal(object)
    finished = Signal(object)
    """This carries the position's `Record`."""

    def __init__(
        self,
        session: SetupSession[StateT, MoveT],
        style: Style,
        preferences: Preferences,
        shared: Actions,
    ) -> None:
        super().__init__()
        self.session, self._style = session, style
        self.commands = commands = Actions(self)
        commands.add("undo", _("Undo"), session.undo, "Ctrl+Z", icon="undo")
        commands.add("clear", _("Clear"), session.clear, "Ctrl+Del", icon="clear")
        commands.add("rules", _("Rules…"), self._choose_rules, "Ctrl+,")
        commands.add("back", _("Previous place"), lambda: session.step(-1), icon="step_back")
        commands.add("on", _("Next place"), lambda: session.step(1), icon="step_forward")
        commands.tint(style.theme.text)
        self.addActions(list(commands))
        self.menu = [commands["undo"], commands["clear"]]

        self.board = DraftBoard(session, style, preferences)
        self.remove = finger_button(_("Remove"), session.remove)
        self.fewer = finger_button(_("− Face down"), session.lose_face_down)
        self.fewer.setAccessibleName(_("one card fewer face down"))
        self.skip = finger_button(_("Skip"), commands["on"].trigger)
        self.panel = PickerPanel(style, (self.remove, self.skip, self.fewer))
        self.rules = finger_button("", self._choose_rules)
        self.analyse = finger_button(_("Analyse"), self._finish, primary=True)
        self.analyse.setMinimumWidth(96)
        self.status = FittedLabel("quiet")
        heading = FittedLabel("heading")
        heading.setText(_("Set up a position"))
        self.games = self._list_games()
        self._worded = [finger_tool(commands[name]) for name in ("undo", "clear")]
        self.menu_button = finger_tool(shared["menu"])
        top = (heading, self.games, *self._worded, self.menu_button)
        foot = QWidget()
        row = QHBoxLayout(foot)
        row.setContentsMargins(0, 0, 8, 0)
        row.addSpacing(6)
        row.addWidget(self.status, 1)
        row.addWidget(self.rules)
        row.addWidget(self.analyse)
        self.rules.setVisible(bool(session.game.rules.options))
        bottom = (finger_tool(commands["back"]), finger_tool(commands["on"]), foot)
        self._layout = PageLayout(self, shared["back"], top, self.board, self.panel, bottom)
        self.setFocusProxy(self.board)
        session.changed.connect(self._show)
        self._show("")

    def record(self) -> Record[StateT, MoveT] | None:
        return None if self.session.draft.problem() else self.session.draft.record()

    def tell(self, words: str) -> None:
        self.status.setText(words)
        announce(self, words)

    def showEvent(self, event: QShowEvent) -> None:
        picker = self.session.picker
        announce(
            self, sentences(_("Set up a position."), f"{picker.question}.", picker.instructions)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layout.arrange(self.size(), self._style.theme, foot=ONE_ROW)
        for tool in self._worded:
            tool.setToolButtonStyle(tool_style(self.width(), _WORDS_FROM))
        self._name_rules()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, key = self.session, Qt.Key
        actions: dict[int, Callable[[], object]] = {
            key.Key_Return: self._finish,
            key.Key_Enter: self._finish,
            key.Key_Delete: session.remove,
            key.Key_Backspace: session.undo,
            key.Key_Space: lambda: session.step(1),
            key.Key_Minus: session.lose_face_down,
            key.Key_Plus: lambda: session.picker.type("?"),
        }
        if self.panel.take_key(event):
            return
        if action := actions.get(event.key()):
            action()
        else:
            event.ignore()

    def _list_games(self) -> QComboBox:
        games = [game for game in GAMES if game.has_choices or game is self.session.game]
        box = QComboBox()
        box.setAccessibleName(_("Game"))
        box.setMinimumSize(150, FINGER - 4)
        box.setMaxVisibleItems(len(games))
        box.view().setStyleSheet("QListView::item { min-height: 30px }")
        box.addItems([game.name for game in games])
        box.setCurrentIndex(games.index(self.session.game))
        box.activated.connect(lambda row: self.game_chosen.emit(games[row]))
        return box

    def _show(self, done: str) -> None:
        session = self.session
        is_same_offer = (
            self.panel.picker and self.panel.picker.offers.keys() == session.picker.offers.keys()
        )
        self.board.redraw()
        self.panel.present(session.picker)
        self.commands["undo"].setEnabled(session.can_undo)
        self.remove.setEnabled(session.can_remove)
        self.fewer.setEnabled(session.can_lose_face_down)
        can_gain = FACE_DOWN in session.picker.offers.values()
        self.fewer.setVisible(session.can_lose_face_down or can_gain)
        self.skip.setVisible(self.fewer.isHidden())
        self._name_rules()
        self.analyse.setEnabled(not session.draft.problem())
        before = self.status.text()
        self.status.setText(session.status)
        news = "" if before == self.status.text() else self.status.text()
        how = "" if is_same_offer or session.picker.has_cards else session.picker.instructions
        here = self.board.scene.by_key[self.board.cursor_key or ""].name
        for words in (done, here, how, news):
            announce(self, words)

    def _name_rules(self) -> None:
        """A bare "Draw one" reads as a move, but a narrow window needs the room for the status."""
        rules = self.session.game.name_options(self.session.draft.options)
        labelled = _("Rules: {rules}").format(rules=rules)
        self.rules.setText(labelled if self.width() >= _WORDS_FROM else rules)
        self.rules.setAccessibleName(labelled)

    def _finish(self) -> None:
        if record := self.record():
            self.finished.emit(record)
        else:
            announce(self, self.status.text())

    def _choose_rules(self) -> None:
        if not (options := self.session.game.rules.options):
            return
        dialog = Dialog(self, _("Rules"))
        form = SettingsForm(options, Preferences(self.session.draft.options))
        dialog.body.addWidget(label(dialog.windowTitle(), "heading"))
        dialog.body.addWidget(form)
        dialog.add_buttons(
            button(_("Cancel"), dialog.reject), button(_("OK"), dialog.accept, primary=True)
        )
        if dialog.run():
            self.session.set_options({each.key: form.preferences[each] for each in options})
