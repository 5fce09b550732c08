"""What a lesson and a puzzle share: the game's own table, a goal above it and the coach below."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from parlour.catalog import Game
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.core.table import Table
from parlour.goals.goal import Extra
from parlour.session import narration
from parlour.session.explainer import Explainer
from parlour.session.practice import Sitting
from parlour.window import room
from parlour.window.actions import Actions
from parlour.window.board.access import announce
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.context import Context
from parlour.window.dialogs.help import show_help
from parlour.window.game_screen.bars import ToolBar
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.game_screen.stage import CoachStage
from parlour.window.games import load_art
from parlour.window.practice.strips import ExtraStrip, GoalStrip, zoom_for

_WORDS_HEIGHT = 94
_MOST_ZOOM = 1.4
"""The strips stay in proportion with the coach's bar, which grows only a little."""


class PracticeScreen(QWidget, Generic[StateT, MoveT]):
    closed = Signal()
    next_wanted = Signal()

    def __init__(
        self,
        context: Context,
        sitting: Sitting,
        game: Game[StateT, MoveT],
        new_table: Callable[[], Table[StateT, MoveT]],
        state: StateT,
        explainer: Explainer[StateT, MoveT],
        goal: str,
    ) -> None:
        super().__init__()
        self.sitting = sitting
        self._context = context
        load_art(game)
        self.board = TurnBasedBoard(game, new_table(), state, context.style, context.preferences)
        self.board.set_coached(True)
        self.goal, self.extra = GoalStrip(context.style, goal), ExtraStrip(context.style)
        self.stage = CoachStage(explainer, self.board, new_table)
        self.words = self.stage.bar.words
        self.onward = finger_button(sitting.onward, self.next_wanted.emit, primary=True)
        self.stage.bar.adopt(self.onward)
        self.commands = Actions(self)
        add = self.commands.add
        self.commands.add_back(self.closed.emit)
        add("skip", sitting.skip, self.next_wanted.emit, "Ctrl+N")
        add("read", _("Read out the position"), self.read_out, "Ctrl+Shift+P")
        add("help", _("Help"), self._show_help, "Ctrl+/", "F1", icon="help")
        self.stage.changed.connect(self.show_extra)

    def extra_in(self, state: StateT) -> Extra | None:
        """Returns what the player may see of that state, and the table does not show."""
        raise NotImplementedError

    def lay_out(self, tools: Sequence[QAction]) -> None:
        commands = self.commands
        self.addActions(list(commands))
        commands.tint(self._context.style.theme.text)
        toolbar = ToolBar(
            self.board.game.name, commands["back"], (*tools, commands["help"]), commands["skip"]
        )
        toolbar.worded.append(toolbar.way_out)
        toolbar.menu_button.setVisible(bool(tools))
        toolbar.subtitle.setText(self.sitting.caption)
        self._toolbar = toolbar
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (toolbar, self.goal, self.stage, self.extra, self.stage.bar):
            column.addWidget(part, stretch=part is self.stage)
        self.show_extra()

    def show_extra(self) -> None:
        explainer = self.stage.explainer
        slide = explainer.slide if explainer.is_open else None
        extra = self.extra_in(slide.position if slide else self.board.state)
        self.extra.present(extra or Extra(self.board.game.teaching().reference))

    def read_out(self, *more: str, last: Sequence[str] = ()) -> None:
        board, goal = self.board, self.goal
        named = (item.name for key in board.spotlit if (item := board.scene.by_key.get(key)))
        outlined = "; ".join(filter(None, named))
        figures = (each.text() for each in (goal.moves, goal.rating) if not each.isHidden())
        parts = (
            goal.words.text(),
            *figures,
            _("Outlined: {items}").format(items=outlined) if outlined else "",
            narration.position(board.table, board.state),
            self.extra.accessibleName().strip(),
            *board.spoken_aids(),
            *last,
        )
        announce(self, narration.as_speech(*dict.fromkeys((*more, *parts))))

    def _show_help(self) -> None:
        show_help(self, self.board.game, self._context.style, offers_course=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = min(zoom_for(self.size()), _MOST_ZOOM)
        self.extra.zoom(zoom)
        self.stage.bar.least_height = round(_WORDS_HEIGHT * max(zoom, 1))
        # In a short window the goal takes the titles' place, and its row goes to the table.
        toolbar, is_short = self._toolbar, room.is_short(self.size())
        toolbar.subtitle.setVisible(not is_short)
        toolbar.title.setVisible(not is_short)
        self.goal.zoom(zoom, is_in_bar=is_short)
        if is_short and self.goal.parent() is self:
            toolbar.row.insertWidget(toolbar.row.indexOf(toolbar.subtitle), self.goal, 1)
        elif not is_short and self.goal.parent() is toolbar:
            self._column.insertWidget(1, self.goal)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            for each in [each for each in self.stage.bar.buttons if each.property("primary")][:1]:
                each.click()
