"""The start of a lesson: a sentence or two, and a worked line on the game's own table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.core.table import Table
from parlour.goals.goal import Extra
from parlour.session.explainer import Explainer
from parlour.session.practice import Introduction, Sitting
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.context import Context
from parlour.window.practice.screen import PracticeScreen
from parlour.window.widgets import set_primary


class LessonScreen(PracticeScreen[StateT, MoveT]):
    def __init__(self, context: Context, sitting: Sitting, introduction: Introduction) -> None:
        self._lesson, (record, position, _plan, puzzle) = introduction
        self._puzzle = puzzle
        game, goal = record.game, self._lesson.title
        if self._puzzle:
            goal = _("Example: {goal}").format(goal=self._puzzle.goal_words)

        def new_table() -> Table[StateT, MoveT]:
            table: Table[StateT, MoveT] = game.table()
            table.set_for_puzzle(shows_face_down=bool(puzzle and puzzle.goal.shows_face_down))
            return table

        explainer = Explainer[StateT, MoveT](game)
        explainer.turn_to(introduction.topic)
        super().__init__(context, sitting, game, new_table, position, explainer, goal)
        context.attempts.reveal(record)
        self._is_watched = False
        self.board.interactive = False
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(self.stage.bar)
        for each in (self.onward, self.stage.done):
            each.setText(_("Your turn"))
        self.stage.done.clicked.connect(self.next_wanted)
        self.stage.lowered.connect(self._come_back)
        self.lay_out(())

    def extra_in(self, state: StateT) -> Extra | None:
        return self._puzzle.goal.extra(state) if self._puzzle else None

    def showEvent(self, event: QShowEvent) -> None:
        if self.board.is_bare:
            self.board.show_state(self.board.state, Motion.NONE)
            self.board.mark((), self._puzzle.goal.lit(self.board.state) if self._puzzle else ())
            self._say()
            how = _("Press Enter to go through an example, with the left and right arrows.")
            self.read_out(self.sitting.caption, self._lesson.title, self._words, how)

    def _come_back(self) -> None:
        self._is_watched = True
        self._say()
        self.stage.bar.setFocus()
        announce(self, _("Press Enter for your turn."))

    def _say(self) -> None:
        watch = self.stage.why
        watch.setText(_("Show me again") if self._is_watched else _("Show me"))
        set_primary(watch, not self._is_watched)
        set_primary(self.onward, self._is_watched)
        heading = self._lesson.title if self._puzzle else _("In short")
        self.stage.say(heading, self._words, (watch, self.onward))

    @property
    def _words(self) -> str:
        return " ".join((self._lesson.words, *(self._puzzle.goal.notes() if self._puzzle else ())))
