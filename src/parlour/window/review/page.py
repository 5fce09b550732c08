"""The review page: the table, the findings beside it, and the timeline below."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QToolButton, QVBoxLayout, QWidget
from shiboken6 import isValid

from parlour.analysis.commentary import VERDICT_WORDS, Commentary
from parlour.analysis.findings import FAULTS, Judgement, Line, Remark, Review
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT, Status
from parlour.core.settings import Preferences
from parlour.play.history import History
from parlour.play.record import Record
from parlour.window.art.icons import icon
from parlour.window.board.animator import Motion
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.review.chart import bare_chart, line_chart, review_chart
from parlour.window.review.moves import MoveList, Row
from parlour.window.review.notes import Notes
from parlour.window.review.timeline import Timeline, judgement_colour
from parlour.window.theme import Style
from parlour.window.widgets import button, frame, label
from parlour.worker.client import CoachClient
from parlour.worker.questions import ReviewOf

T = TypeVar("T")

PLAYBACK_MILLISECONDS = 600
_LIST_HEIGHT = 680
"""A shorter window has no room for the list of moves."""
_ROOMY = QSize(860, 600)
_MARKS = dict.fromkeys(FAULTS, "??") | {Judgement.INACCURACY: "?!", Judgement.MISTAKE: "?"}
_ENDINGS = {
    Status.PLAYING: _("Unfinished"),
    Status.WON: _("Won"),
    Status.LOST: _("Game over"),
    Status.FINISHED: _("Finished"),
}


class ReviewPage(QWidget, Generic[StateT, MoveT]):
    closed = Signal()
    play_from = Signal(int)
    """The count of the record's moves to keep."""

    def __init__(
        self,
        record: Record[StateT, MoveT],
        style: Style,
        preferences: Preferences,
        coach: CoachClient,
    ) -> None:
        super().__init__()
        self.review: Review[MoveT] | None = None
        self.line: Line[MoveT] | None = None
        """The line being watched, in place of the game itself."""
        self._record, self._style, self._coach = record, style, coach
        self._own = self._shown = History(record)
        self._commentary: Commentary[StateT, MoveT] | None = None
        self._position = self._return_to = len(record.moves)
        self._pointing_at_own = False
        self._playback = QTimer(self, interval=PLAYBACK_MILLISECONDS)
        self._playback.timeout.connect(self._play_next)

        self.board = TurnBasedBoard(
            record.game, record.game.table(), self._own.state, style, preferences
        )
        self.board.interactive = False
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.moves = MoveList(self._row_at)
        self.moves.pressed.connect(lambda index: self._go_to(index.row()))
        self.notes = Notes(self.moves)
        self.timeline = Timeline(bare_chart(self._own), style.theme)
        self.timeline.setValue(self._position)
        self.timeline.valueChanged.connect(self._show_position)
        self.timeline.actionTriggered.connect(lambda _action: self._set_playing(False))
        self._make_buttons()
        self._lay_out()
        self.setFocusProxy(self.timeline)
        self.set_style(style)
        self._ask()

    def set_style(self, style: Style) -> None:
        self._style = style
        self.board.set_style(style)
        self.timeline.set_theme(style.theme)
        self._arrange()
        self._refresh()

    def watch(self, line: Line[MoveT] | None) -> None:
        """Plays a line from where it leaves the game, or with None returns to the game."""
        assert self.review
        if self.line is None:
            self._return_to = self._position
        self.line = line
        if line:
            moves = self._record.moves[: line.start] + line.moves
            self._shown = History(replace(self._record, moves=moves, resigned=False))
        else:
            self._shown = self._own
        self.timeline.blockSignals(True)
        self.timeline.set_chart(
            line_chart(self._shown, line, self.review) if line else review_chart(self.review)
        )
        self.timeline.setValue(line.start if line else self._return_to)
        self.timeline.blockSignals(False)
        self.timeline.setFocus()
        self._refresh()
        self._set_playing(line is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Escape: partial(self.watch, None) if self.line else self._close,
            Qt.Key.Key_Space: self._tools["play"].click,
            Qt.Key.Key_Return: self.play_on.click,
            Qt.Key.Key_Enter: self.play_on.click,
            Qt.Key.Key_N: self._next_fault,
            Qt.Key.Key_B: self._swap_pointer,
            Qt.Key.Key_W: self._watch_win,
            Qt.Key.Key_C: self._watch_coach,
        }
        if action := actions.get(event.key()):
            action()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)

    def _make_buttons(self) -> None:
        self.play_on = button(_("Play on from here"), self._play_on, primary=True)
        self.watch_win = button(_("Watch a winning line"), self._watch_win)
        self.watch_coach = button(_("Watch the coach’s game"), self._watch_coach)
        self.stop_watching = button(_("Back to your game"), partial(self.watch, None))
        self.retry = button(_("Try again"), self._ask)
        self.swap = button("", self._swap_pointer)
        self.next_fault = button("", self._next_fault)
        step, actions = self.timeline.triggerAction, Timeline.SliderAction
        self._tools = {
            "step_back": _tool(_("Previous move"), partial(step, actions.SliderSingleStepSub)),
            "play": _tool(_("Play or pause"), self._toggle_playback),
            "step_forward": _tool(_("Next move"), partial(step, actions.SliderSingleStepAdd)),
            "close": _tool(_("Close the review"), self._close),
        }

    def _lay_out(self) -> None:
        record = self._record
        name = _("Review: {game}, deal {number}") if record.number else _("Review: {game}")
        heading = label(name.format(game=record.game.name, number=record.number), "heading")
        heading.setMinimumWidth(1)
        top = QHBoxLayout(frame_top := frame("bar"))
        top.setContentsMargins(14, 3, 6, 3)
        top.addWidget(heading, 1)
        for each in (self.swap, self.next_fault):
            each.setFlat(True)
            top.addWidget(each)
        top.addWidget(self._tools["close"])

        self._side = QWidget()
        self._actions = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._actions.setSpacing(6)
        for each in (
            self.retry,
            self.watch_coach,
            self.watch_win,
            self.stop_watching,
            self.play_on,
        ):
            self._actions.addWidget(each)
        side = QVBoxLayout(self._side)
        side.setContentsMargins(14, 12, 14, 10)
        side.addWidget(self.notes, 1)
        side.addLayout(self._actions)
        self._middle = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._middle.addWidget(self.board, 1)
        self._middle.addWidget(self._side)

        bottom = QHBoxLayout(frame_bottom := frame("bar"))
        bottom.setContentsMargins(8, 4, 6, 6)
        bottom.setSpacing(0)
        for name in ("step_back", "play", "step_forward"):
            bottom.addWidget(self._tools[name])
        bottom.addWidget(self.timeline, 1)

        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        page.addWidget(frame_top)
        page.addLayout(self._middle, 1)
        page.addWidget(frame_bottom)

    def _arrange(self) -> None:
        """The notes go beside the table in a wide window, and under it in a tall one."""
        width, height, directions = self.width(), self.height(), QBoxLayout.Direction
        tall = height > width
        self._middle.setDirection(directions.TopToBottom if tall else directions.LeftToRight)
        self._actions.setDirection(directions.LeftToRight if tall else directions.TopToBottom)
        self.notes.arrange(side_by_side=tall, with_list=not tall and height >= _LIST_HEIGHT)
        roomy = width >= _ROOMY.width() and height >= _ROOMY.height()
        self.notes.set_theme(self._style.theme, roomy=roomy)
        size = QSize(width, 215) if tall else QSize(min(max(width // 4, 250), 380), height)
        self._side.setMaximumSize(size)
        self._side.setMinimumSize(QSize(0, size.height()) if tall else QSize(size.width(), 0))
        self.timeline.setFixedHeight(min(max(height // 7, 84), 170))

    def _ask(self) -> None:
        self.retry.hide()
        self._on_progress(0)
        self._coach.ask(
            ReviewOf(self._record.game, self._record),
            self._while_open(self._on_answer),
            self._while_open(self._on_progress),
            self._while_open(self._on_failure),
        )

    def _while_open(self, callback: Callable[[T], None]) -> Callable[[T], None]:
        return lambda value: callback(value) if isValid(self) else None

    def _on_progress(self, share: float) -> None:
        if share or self._coach.is_ready(self._record.game):
            detail = _("The coach is going through your moves. You can look around meanwhile.")
        else:
            detail = _("The coach is getting ready. The first time, that can take a minute.")
        self.notes.show_finding(_("Reviewing…"), detail, share)

    def _on_failure(self, reason: str) -> None:
        self.notes.show_finding(_("No review"), _("Sorry: {reason}.").format(reason=reason))
        self.retry.show()

    def _on_answer(self, review: Review[MoveT]) -> None:
        self.review = review
        self._commentary = Commentary(self._own, review, self.board.table.describe)
        title, detail, position = self._commentary.headline()
        self.notes.show_finding(title, detail)
        self.timeline.set_chart(review_chart(review))
        # Someone who has begun to look around is left where they are.
        if self._position == len(self._record.moves):
            self.timeline.setValue(position)
        self._refresh()

    def _refresh(self) -> None:
        scored = any(remark.values for remark in self.timeline.chart.remarks)
        self.moves.refill(len(self._shown.line), "−00.0" if scored else "??")
        self._show_position(self.timeline.value())

    def _remark(self, position: int) -> Remark[MoveT] | None:
        remarks = self.timeline.chart.remarks
        return remarks[position] if position < len(remarks) else None

    def _row_at(self, position: int) -> Row:
        theme, remark = self._style.theme, self._remark(position)
        words = self.board.table.describe(
            self._shown.state_after(position), self._shown.line[position]
        )
        if remark is None or remark.judgement not in FAULTS:
            return Row(words, "", theme.quiet_text)
        mark = f"−{remark.cost:.1f}" if remark.values else _MARKS[remark.judgement]
        return Row(words, mark, judgement_colour(remark.judgement, theme))

    def _show_position(self, position: int) -> None:
        stepped = abs(position - self._position) == 1
        if position != self._position:
            self._position, self._pointing_at_own = position, False
        state, remark = self._shown.state_after(position), self._remark(position)
        self.board.show_values((remark and remark.values) or {})
        self.board.show_state(state, Motion.MOVE if stepped else Motion.NONE)
        move = next(iter(self._shown.line[position : position + 1]), None)
        if remark and remark.better is not None and not self._pointing_at_own:
            move = remark.better
        self.board.point(move)
        self.moves.show_row(position)
        self._show_note()
        self._show_buttons()

    def _show_note(self) -> None:
        position, length, theme = self._position, len(self._shown.line), self._style.theme
        number, grade, colour, better = position + 1, "", theme.quiet_text, ""
        if position == length:
            place, status = _("The last position"), self._shown.outcome.status
            played = _("Resigned") if self._shown.resigned else _ENDINGS[status]
            if self.timeline.chart.verdicts and self._can_play_on():
                grade = VERDICT_WORDS[self.timeline.chart.verdicts[position]]
        else:
            own = self.line is None or position < self.line.start
            place = _("Your move {number} of {length}") if own else _("Move {number} of {length}")
            place = place.format(number=number, length=length)
            played = self._row_at(position).move
            if self._commentary and (remark := self._remark(position)):
                grade, better = self._commentary.grade(number), self._commentary.better(number)
                colour = judgement_colour(remark.judgement, theme)
        self.notes.show_move(place, played, grade, colour, better)
        self.timeline.setAccessibleDescription(" ".join((place, played, grade, better)))

    def _show_buttons(self) -> None:
        review = None if self.line else self.review
        self.play_on.setVisible(self.line is None)
        self.play_on.setEnabled(self._can_play_on())
        self.stop_watching.setVisible(self.line is not None)
        self.watch_win.setVisible(bool(review and review.winning_line))
        self.watch_coach.setVisible(bool(review and review.coach_line))
        remark = self._remark(self._position)
        self.swap.setVisible(remark is not None and remark.better is not None)
        self.swap.setText(_("Show the better move") if self._pointing_at_own else _("Show my move"))
        self.next_fault.setVisible(bool(review and review.costliest))
        turning = review and review.turning_point
        self.next_fault.setText(_("The losing move") if turning else _("Next costly move"))
        for name, tool in self._tools.items():
            shown = "pause" if name == "play" and self._playback.isActive() else name
            tool.setIcon(icon(shown, self._style.theme.text))

    def _can_play_on(self) -> bool:
        status = self._record.game.rules.outcome(self.board.state).status
        return self.line is None and status is Status.PLAYING

    def _watch_win(self) -> None:
        if self.review and self.review.winning_line:
            self.watch(self.review.winning_line)

    def _watch_coach(self) -> None:
        if self.review and self.review.coach_line:
            self.watch(self.review.coach_line)

    def _swap_pointer(self) -> None:
        self._pointing_at_own = not self._pointing_at_own
        self._show_position(self._position)

    def _next_fault(self) -> None:
        """Round the costliest moves, from the worst down."""
        if positions := [number - 1 for number in self.timeline.chart.flags]:
            here = positions.index(self._position) if self._position in positions else -1
            self._go_to(positions[(here + 1) % len(positions)])

    def _go_to(self, position: int) -> None:
        self._set_playing(False)
        self.timeline.setValue(position)

    def _toggle_playback(self) -> None:
        playing = self._playback.isActive()
        if not playing and self._position == self.timeline.maximum():
            self.timeline.setValue(self.line.start if self.line else 0)
        self._set_playing(not playing)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._playback.start()
        else:
            self._playback.stop()
        self._show_buttons()

    def _play_next(self) -> None:
        self.timeline.setValue(self._position + 1)
        if self._position == self.timeline.maximum():
            self._set_playing(False)

    def _play_on(self) -> None:
        self._coach.drop(ReviewOf)
        self.play_from.emit(self._position)

    def _close(self) -> None:
        self._coach.drop(ReviewOf)
        self.closed.emit()


def _tool(name: str, action: Callable[[], object]) -> QToolButton:
    tool = QToolButton()
    tool.setToolTip(name)
    tool.setAccessibleName(name)
    tool.setIconSize(QSize(20, 20))
    tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    tool.clicked.connect(lambda: action())
    return tool
