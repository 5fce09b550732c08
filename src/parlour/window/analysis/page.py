"""The analysis board: the table, the advice or a question beside it, and the lines below."""

from functools import partial
from typing import Generic

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from parlour.analysis.findings import MOST_CANDIDATES
from parlour.core.i18n import _, capitalised
from parlour.core.rules import MoveT, StateT
from parlour.core.settings import Preferences
from parlour.play.record import Record
from parlour.session import analysis_wording as wording
from parlour.session import naming, narration
from parlour.session.analysis import AnalysisSession
from parlour.window.actions import Actions, show_menu
from parlour.window.analysis.advice import AdvicePanel
from parlour.window.analysis.boards import AskingBoard
from parlour.window.analysis.lines import LineStrip
from parlour.window.analysis.picker import PickerPanel
from parlour.window.analysis.tools import ONE_ROW, finger_tool
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.game_screen.bars import tool_style
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.game_screen.stage import CoachStage
from parlour.window.review.layout import PageLayout, SidePanel
from parlour.window.theme import Style, Theme
from parlour.window.touch import FINGER
from parlour.window.widgets import FittedLabel, set_role

_TWO_ROWS_FROM = 600
"""From this height there is room to show the other moves that were tried."""


class _Side(QStackedWidget, SidePanel):
    height_below = PickerPanel.height_below

    def fit(self, theme: Theme, *, is_below: bool, is_long: bool, is_roomy: bool) -> None:
        for panel in map(self.widget, range(self.count())):
            if isinstance(panel, SidePanel):
                panel.fit(theme, is_below=is_below, is_long=is_long, is_roomy=is_roomy)


class AnalysisPage(QWidget, Generic[StateT, MoveT]):
    def __init__(
        self,
        session: AnalysisSession[StateT, MoveT],
        style: Style,
        preferences: Preferences,
        shared: Actions,
    ) -> None:
        super().__init__()
        self.session, self._style = session, style
        self.board = AskingBoard(session.game, session.table, session.state, style, preferences)
        self.board.replied.connect(session.take)
        self.board.card_touched.connect(self._touch)
        self.board.set_coached(True)
        self.stage = CoachStage(session.explainer, self.board)
        self.advice = AdvicePanel(session, style.theme, self.stage.button_for("why"))
        self.cancel = finger_button("", self._leave_question)
        self.panel = PickerPanel(style, (self.cancel,))
        self.strip = LineStrip(session, style.theme)
        self.heading = FittedLabel("heading")
        self.commands = self._add_commands()
        self.menu = [self.commands[name] for name in ("undo", "correct", "say")]
        self._heard: set[str] = set()
        self._idle_prompt = ""
        """Only a prompt that follows from a half-made move is worth the heading's place."""
        self._layout = self._lay_out(shared)
        self.setFocusProxy(self.board)
        self.stage.changed.connect(self._arrange)
        self.stage.lowered.connect(self.board.setFocus)
        session.moved.connect(self._show_position)
        session.changed.connect(self._show_advice)
        self.destroyed.connect(lambda: session.close())
        session.begin()

    def record(self) -> Record[StateT, MoveT]:
        return self.session.variations.record

    def tell(self, words: str, role: str = "") -> None:
        """A message takes the heading's place, so that it covers nothing."""
        title = _("Analysis: {game}").format(game=self.session.game.name)
        self.heading.setText(capitalised(words) or title)
        set_role(self.heading, role if words else "heading")
        announce(self, words)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session = self.session
        if session.picker and self.panel.take_key(event):
            return
        if session.picker and event.key() == Qt.Key.Key_Escape:
            self._leave_question()
        elif session.picker and event.key() == Qt.Key.Key_Backspace:
            session.undo()
        else:
            event.ignore()

    def _add_commands(self) -> Actions:
        session, commands = self.session, Actions(self)

        def step(count: int) -> None:
            session.go_to(session.position + count)

        add = commands.add
        add("undo", _("Undo"), session.undo, "Ctrl+Z", icon="undo")
        correct = _("Correct a piece") if session.game.is_real_time else _("Correct a card")
        add("correct", correct, session.correct, "Ctrl+R", icon="edit")
        add("start", _("Start"), partial(session.go_to, 0), "Ctrl+Home", icon="rewind")
        add("back", _("Previous move"), partial(step, -1), "Ctrl+Left", icon="step_back")
        add("on", _("Next move"), partial(step, 1), "Ctrl+Right", icon="step_forward")
        add("end", _("End"), lambda: step(len(session.history.line)), "Ctrl+End", icon="end")
        add("lines", _("Lines tried"), self._list_lines, "Ctrl+L", icon="analyse")
        add("earlier", _("Previous line"), partial(session.switch_line, -1), "Ctrl+Up")
        add("later", _("Next line"), partial(session.switch_line, 1), "Ctrl+Down")
        add("play", _("Play it"), session.play_chosen, "Ctrl+Return", "Ctrl+Enter")
        add("say", _("Read out the position"), self._say_position, "Ctrl+Shift+P")
        for number in range(MOST_CANDIDATES):
            add(f"move {number}", "", partial(session.choose, number), f"Ctrl+{number + 1}")
        commands.tint(self._style.theme.text)
        self.addActions(list(commands))
        return commands

    def _lay_out(self, shared: Actions) -> PageLayout:
        self.tools = {
            name: finger_tool(self.commands[name])
            for name in ("undo", "correct", "start", "back", "on", "end", "lines")
        }
        undo, correct, *transport = self.tools.values()
        self._worded = (undo, correct, finger_tool(shared["new"]))
        self.menu_button = finger_tool(shared["menu"])
        self._side = _Side()
        self._side.setAccessibleName(_("The coach"))
        self._side.addWidget(self.advice)
        self._side.addWidget(self.panel)
        steering = QWidget()
        column, row = QVBoxLayout(steering), QHBoxLayout()
        column.setContentsMargins(0, 0, 6, 0)
        column.addLayout(row)
        column.addStretch()
        row.setSpacing(0)
        for tool in transport:
            row.addWidget(tool)
        back, top = shared["back"], (self.heading, *self._worded, self.menu_button)
        return PageLayout(
            self, back, top, self.stage, self._side, (steering, self.strip), self.stage.bar
        )

    def _arrange(self) -> None:
        has_forks = len(self.session.variations.lines) > 1
        foot = ONE_ROW + FINGER * (has_forks and self.height() >= _TWO_ROWS_FROM)
        is_explaining = self.session.explainer.is_open
        self._layout.arrange(self.size(), self._style.theme, is_explaining=is_explaining, foot=foot)
        for tool in self._worded:
            tool.setToolButtonStyle(tool_style(self.width(), 800))

    # Showing the session.

    def _show_position(self, steps: int) -> None:
        session = self.session
        move = session.history.line[session.position - 1] if steps == 1 else None
        self.board.show_state(session.state, Motion.MOVE if abs(steps) == 1 else Motion.NONE, move)
        self._arrange()
        self.strip.refresh()
        self._heard.clear()
        self.board.interactive = session.can_move
        self._idle_prompt = self.board.prompt()
        announce(self, wording.arrival(session, steps))
        self._show_advice()

    def _show_advice(self) -> None:
        session, board = self.session, self.board
        board.interactive = session.can_move
        asked = session.sighting and naming.stand_in(self.record(), session.sighting)
        if asked != board.asked:
            board.asked = asked
            board.redraw()
        board.advise(session.move_values, session.case)
        if session.picker:
            self.panel.present(session.picker)
            self.cancel.setText(_("Cancel") if session.is_correcting else _("Take it back"))
        else:
            self.advice.refresh()
        self._side.setCurrentWidget(self.panel if session.picker else self.advice)
        prompt = "" if board.prompt() == self._idle_prompt else board.prompt()
        self.tell(session.message or prompt, "warning" if session.message else "")
        self._enable_commands()
        for words in wording.news(session):
            announce(self, "" if words in self._heard else words)
            self._heard.add(words)

    def _enable_commands(self) -> None:
        session, commands = self.session, self.commands
        has_more, can_correct = session.position < len(session.history.line), session.can_correct
        states = {
            "undo": session.can_undo,
            "correct": can_correct,
            "start": session.position > 0,
            "back": session.position > 0,
            "on": has_more,
            "end": has_more,
            "lines": len(session.variations.lines) > 1,
        }
        for name, is_enabled in states.items():
            commands[name].setEnabled(is_enabled)
        self.tools["correct"].setVisible(can_correct)

    # Commands.

    def _touch(self, card: str) -> None:
        session = self.session
        if session.picker and session.is_correcting and card in session.picker.offers:
            session.picker.choose(card)

    def _leave_question(self) -> None:
        if self.session.is_correcting:
            self.session.stop_correcting()
        else:
            self.session.go_to(self.session.position - 1)

    def _say_position(self) -> None:
        announce(self, narration.position(self.session.table, self.session.history.view.position))

    def _list_lines(self) -> None:
        self._entries = QObject()  # It owns the actions, and so frees those of the last menu.
        session, entries = self.session, Actions(self._entries)
        for number, line in enumerate(session.variations.lines):
            go = partial(session.go_to, len(line), number)
            entry = entries.add(str(number), wording.name_line(session, number), go)
            entry.setCheckable(True)
            entry.setChecked(number == session.variations.current)
        show_menu(self.tools["lines"], entries)
