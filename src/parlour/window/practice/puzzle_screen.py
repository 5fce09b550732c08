"""One puzzle, played on its game's own table."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence, QShowEvent

from parlour.analysis.commentary import sentences
from parlour.core.i18n import _
from parlour.core.rules import Event, MoveT, StateT
from parlour.core.table import Reply, Tally
from parlour.goals.goal import Extra
from parlour.session import narration
from parlour.session.drill import Drill, Exercise, Stage
from parlour.session.practice import Sitting
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.context import Context
from parlour.window.practice.screen import PracticeScreen
from parlour.window.sound import Sound
from parlour.window.widgets import set_primary

_SOUNDS = {Stage.WRONG: Sound.REFUSE, Stage.FAILED: Sound.REFUSE, Stage.SOLVED: Sound.LEVEL}
_KEYS = _(
    "The arrow keys move round the table, and Enter chooses. {own} Control T shows the answer, "
    "Control Shift P reads the position again, and F1 gives the rules."
)
_VALUES_SPOKEN = 5
_HEADINGS = {Stage.WRONG: _("Not that move"), Stage.FAILED: _("Out of reach")}


class PuzzleScreen(PracticeScreen[StateT, MoveT]):
    def __init__(self, context: Context, sitting: Sitting, exercise: Exercise) -> None:
        self.drill = drill = Drill[StateT, MoveT](exercise, context.attempts)
        state, goal = drill.history.state, drill.puzzle.goal_words
        super().__init__(
            context, sitting, drill.game, drill.new_table, state, drill.explainer, goal
        )
        add = self.commands.add
        tools = [
            add("undo", _("Undo"), drill.undo, QKeySequence.StandardKey.Undo, icon="undo"),
            add("again", _("Start again"), drill.restart, "Ctrl+R", icon="same"),
            add("answer", _("Show the answer"), drill.show_answer, "Ctrl+T", icon="hint"),
        ]
        self.lay_out(tools)
        self.setFocusProxy(self.board)
        self._spoken_change = 0
        self._is_introduced = False

        self.board.replied.connect(self._act)
        drill.moved.connect(self._show_play)
        drill.jumped.connect(lambda: self._show_position(Motion.MOVE))
        drill.missed.connect(sitting.miss)
        drill.changed.connect(self._show_news)
        self.stage.lowered.connect(self.board.setFocus)
        self.stage.lowered.connect(self._say)

    def extra_in(self, state: StateT) -> Extra | None:
        goal = self.drill.goal
        recalled = self.drill.game.teaching().recall(goal.known(state))
        return goal.extra(state) or (Extra(recalled) if recalled else None)

    def showEvent(self, event: QShowEvent) -> None:
        if self.board.is_bare:
            self._show_position(Motion.NONE)
            self._show_news()
            keys = " ".join(_KEYS.format(own=self.board.table.keys_note).split())
            last = (*self.drill.puzzle.notes, self.board.prompt(), keys)
            self.read_out(self.goal.spoken_rating, last=last)
            self._spoken_change, self._is_introduced = self.sitting.change, True

    def _act(self, reply: Reply[MoveT]) -> None:
        self.drill.act(reply)
        if reply.move is None and not reply.refusal:
            self.stage.bar.aside.setText(sentences(self.board.prompt()))
            announce(self, self.board.prompt())

    def _show_position(self, motion: Motion) -> None:
        self.board.set_tally(Tally(self.drill.moves_made))
        self.board.show_state(self.drill.history.state, motion)

    def _show_play(self, count: int, _events: Sequence[Event]) -> None:
        history = self.drill.history
        first = history.cursor - count
        self._context.sound(Sound.MOVE)
        announce(self, narration.play(self.board.table, history, count))
        self.board.set_tally(Tally(self.drill.moves_made))
        self.board.show_play(
            history.line[first], [history.state_after(first + n + 1) for n in range(count)]
        )

    @property
    def _heading(self) -> str:
        topic = self.drill.explainer.topic
        return _HEADINGS.get(self.drill.stage, topic.heading if topic else "")

    @property
    def _words(self) -> str:
        drill, table = self.drill, self.board.table
        if drill.stage is not Stage.SOLVED:
            how = f"{table.how_to_move(drill.history.state)}."
            return drill.words or sentences(how, *drill.puzzle.notes)
        note = table.values_note if drill.goal.values else ""
        return sentences(drill.words or _("That is right."), note, self.sitting.closing)

    def _say(self) -> None:
        is_solved = self.drill.stage is Stage.SOLVED
        set_primary(self.stage.why, not is_solved)
        buttons = self.stage.offers + [self.onward] * is_solved
        self.stage.say(self._heading or _("Your turn"), self._words, buttons)
        self.stage.bar.aside.setText(sentences(self.board.prompt()))

    def _show_news(self) -> None:
        drill, board, sitting = self.drill, self.board, self.sitting
        is_solved = drill.stage is Stage.SOLVED
        board.interactive = drill.stage in (Stage.OPEN, Stage.WRONG)
        if drill.stage is not Stage.OPEN:
            board.cancel()
        if is_solved:
            board.show_values(drill.goal.values)
        topic = drill.explainer.topic
        moves, lit = (topic.case.moves, topic.case.lit) if topic else ((), ())
        board.mark(moves, lit if lit or is_solved else drill.goal.lit(drill.history.state))
        progress = drill.goal.progress(drill.history.state)
        self.goal.show_moves(drill.moves_made, drill.puzzle.par, progress)
        self.goal.show_rating(sitting.rating, sitting.change)
        self.show_extra()
        self._say()
        if self._is_introduced:
            self._announce()
        if sound := _SOUNDS.get(drill.stage):
            self._context.sound(sound)
        for name in ("undo", "again"):
            self.commands[name].setEnabled(bool(drill.played) and not is_solved)
        self.commands["answer"].setEnabled(not is_solved)
        skip = sitting.onward if is_solved else sitting.skip
        self.commands["skip"].setText(skip)
        key = self.commands["skip"].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.commands["skip"].setToolTip(f"{skip} ({key})")

    def _announce(self) -> None:
        drill, change = self.drill, self.sitting.change
        is_counting = drill.moves_made and drill.stage is Stage.OPEN
        news = (
            self._heading,
            self._words if drill.words or not self.board.interactive else self.board.prompt(),
            self.goal.moves.text() if is_counting else "",
            self._best_values() if drill.stage is Stage.SOLVED else "",
            self.goal.spoken_rating if change != self._spoken_change else "",
        )
        self._spoken_change = change
        announce(self, narration.as_speech(*news))

    def _best_values(self) -> str:
        """Speaks the highest of the figures that the table draws."""
        values = self.drill.goal.values if self.board.table.values_note else {}
        best = sorted(values, key=values.__getitem__, reverse=True)[:_VALUES_SPOKEN]
        return ", ".join(f"{move}: {values[move]:.0f}" for move in best)
