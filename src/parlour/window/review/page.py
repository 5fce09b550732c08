"""The review page: the table, the findings beside it, and the timeline below."""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from parlour.analysis.commentary import sentences
from parlour.analysis.findings import Line
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.core.settings import Preferences, Toggle
from parlour.core.table import Reply
from parlour.session.review import ReviewSession
from parlour.window.actions import Actions, ToolButton
from parlour.window.art.icons import icon
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.game_screen.bars import tool_style
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.game_screen.stage import CoachStage
from parlour.window.games import load_art
from parlour.window.review.captions import Captions, line_notice, slip_in_line_note
from parlour.window.review.chart import review_chart, score_chart
from parlour.window.review.layout import PageLayout
from parlour.window.review.moves import MoveList
from parlour.window.review.notes import Notes
from parlour.window.review.timeline import Timeline
from parlour.window.theme import Style
from parlour.window.widgets import FittedLabel, button

TRY_FIRST = Toggle("review-try-first", _("Let me try first"), False)
PLAYBACK_MILLISECONDS = 600


class ReviewPage(QWidget, Generic[StateT, MoveT]):
    closed = Signal()
    play_from = Signal(int)
    """This carries the number of the record's moves to keep."""
    analysis_requested = Signal()

    def __init__(
        self, session: ReviewSession[StateT, MoveT], style: Style, preferences: Preferences
    ) -> None:
        super().__init__()
        self.session, self._style = session, style
        self._runs = session.runs
        self._summary_at = 0
        """The game's summary is shown in full at this position."""
        self._playback = QTimer(self, interval=PLAYBACK_MILLISECONDS)
        self._playback.timeout.connect(self._play_next)

        load_art(session.game)
        self.board = TurnBasedBoard(session.game, session.table, session.state, style, preferences)
        self.board.replied.connect(self._try)
        self.board.set_coached(True)
        self.stage = CoachStage(session.explainer, self.board)
        self.moves = MoveList(lambda row: self._captions.row(*self._runs[row]))
        self.moves.pressed.connect(lambda index: self._go_to(self._runs[index.row()][0] - 1))
        self.timeline = Timeline(score_chart(session.history), style.theme)
        self.timeline.valueChanged.connect(session.go_to)
        self.timeline.actionTriggered.connect(lambda _action: self._set_playing(False))
        self.try_first = QCheckBox(TRY_FIRST.label)
        self.try_first.toggled.connect(session.try_first)
        self.try_first.setChecked(preferences[TRY_FIRST])
        self.try_first.toggled.connect(lambda: self._go_to(session.position))
        self.solver = QCheckBox(_("Show what the solver proved"))
        self.solver.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.solver.toggled.connect(lambda: self._show_line())
        self._layout = self._lay_out()
        self.setFocusProxy(self.timeline)
        self._arrange()
        self.stage.changed.connect(self._arrange)
        self.stage.lowered.connect(self.timeline.setFocus)

        session.progressed.connect(self._show_progress)
        session.failed.connect(self._show_failure)
        session.reviewed.connect(self._show_findings)
        session.line_changed.connect(self._show_line)
        session.moved.connect(self._show_position)
        session.changed.connect(self._show_advice)
        self.destroyed.connect(lambda: session.close())
        self._show_line()
        session.ask()

    def watch(self, line: Line[MoveT] | None) -> None:
        self.session.watch(line)
        self.timeline.setFocus()
        self._set_playing(line is not None and not self.session.slip_in_line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Escape: partial(self.watch, None) if self.session.line else self._close,
            Qt.Key.Key_Space: self._tools["play"].click,
            Qt.Key.Key_Return: self.play_on.click,
            Qt.Key.Key_Enter: self.play_on.click,
            Qt.Key.Key_A: self.analysis_requested.emit,
            Qt.Key.Key_N: self._next_slip,
            Qt.Key.Key_B: self.session.show_answer,
            Qt.Key.Key_Y: self.session.explainer.show_why,
            Qt.Key.Key_O: self.session.explainer.toggle_candidates,
            Qt.Key.Key_S: self.solver.toggle,
            Qt.Key.Key_T: self.try_first.toggle,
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
        self.session.retry.forget()

    def _arrange(self) -> None:
        is_explaining = self.session.explainer.is_open
        self._layout.arrange(self.size(), self._style.theme, is_explaining=is_explaining)
        self._tools["analyse"].setToolButtonStyle(tool_style(self.width()))
        if is_explaining:
            self._set_playing(False)

    def _lay_out(self) -> PageLayout:
        self.heading = FittedLabel("heading")
        self.play_on = button(_("Play on from here"), self._play_on)
        self.watch_win = button(_("Winning line"), self._watch_win)
        self.watch_coach = button(_("Coach’s game"), self._watch_coach)
        self.stop_watching = button(_("Back to your game"), partial(self.watch, None), primary=True)
        self.ask_again = button(_("Try again"), self.session.ask)
        self.next_slip = button(_("Next slip"), self._next_slip)
        self.next_slip.setFlat(True)
        self.why = self.stage.button_for("why", primary=True)
        self.others = self.stage.button_for("others")
        self.answer = finger_button(_("Show the answer"), self.session.show_answer)
        self.notes = Notes(
            self.moves,
            button(_("Back to the summary"), self._go_to_summary),
            (self.why, self.others, self.answer),
            (self.solver,),
            (self.ask_again, self.watch_coach, self.watch_win),
        )
        step, actions = self.timeline.triggerAction, Timeline.SliderAction
        self._tools = {
            "step_back": _tool(_("Previous move"), partial(step, actions.SliderSingleStepSub)),
            "play": _tool(_("Play or pause"), self._toggle_playback),
            "step_forward": _tool(_("Next move"), partial(step, actions.SliderSingleStepAdd)),
            "analyse": _tool(_("Analyse this position"), self.analysis_requested.emit),
        }
        *transport, analyse = self._tools.values()
        analyse.setText(_("Analyse"))
        ways_on = (self.play_on, self.stop_watching)
        commands = Actions(self)
        back = commands.add_back(self._close)
        commands.tint(self._style.theme.text)
        return PageLayout(
            self,
            back,
            (self.heading, self.next_slip, self.try_first, analyse, *ways_on),
            self.stage,
            self.notes,
            (*transport, self.timeline),
            self.stage.bar,
        )

    # Showing the session.

    def _show_progress(self, share: float) -> None:
        if share or self.session.is_coach_ready:
            detail = _("The coach is going through your moves. You can look around meanwhile.")
        else:
            detail = _("The coach is getting ready. The first time, that can take a minute.")
        self.ask_again.hide()
        self.notes.show_finding(_("Reviewing…"), detail, progress=share)

    def _show_failure(self, reason: str) -> None:
        self.notes.show_finding(_("No review"), _("Sorry: {reason}.").format(reason=reason))
        self.ask_again.show()

    def _show_findings(self) -> None:
        self._summary_at = self.session.position
        self._show_note()
        self._offer_retry()
        notes, here = self.notes, self.timeline.accessibleDescription()
        announce(self, sentences(f"{notes.title.text()}.", notes.detail.text(), here))

    def _show_headline(self) -> None:
        session, record = self.session, self.session.record
        name = _("Review: {game}, deal {number}") if record.number else _("Review: {game}")
        self.heading.setText(name.format(game=record.game.name, number=record.number))
        self.notes.show_proof("")
        if (words := session.commentary) is None:
            return
        if session.line:
            title, detail = line_notice(session)
            self.heading.setText(title)
            self.notes.show_finding(title, detail)
            announce(self, sentences(f"{title}.", detail))
            return
        headline, accuracy = words.headline(), words.accuracy() and f"{words.accuracy()}."
        figures = sentences(accuracy, words.coachs_game())
        self.notes.show_finding(headline.title, headline.summary, figures)
        if self.solver.isChecked():
            self.notes.show_proof(headline.proof)
            announce(self, self.notes.proof.text())

    def _show_line(self) -> None:
        session = self.session
        self._show_headline()
        if session.findings:
            chart = review_chart(
                session.findings,
                session.game.valuation,
                with_verdicts=self.solver.isChecked(),
                hides_cards=session.hides_cards and session.game.solvable,
            )
        else:
            chart = score_chart(session.history, _("This line’s score") if session.line else "")
        with QSignalBlocker(self.timeline):
            self.timeline.set_chart(chart)
        self._captions = Captions(
            session.history, session.table.describe, chart, session.commentary, self._style.theme
        )
        self._runs = session.runs
        self.moves.refill(len(self._runs), len(session.history.line), self._captions.marks())
        self._show_position(0)

    def _show_position(self, steps: int) -> None:
        session = self.session
        with QSignalBlocker(self.timeline):
            self.timeline.setValue(session.position)
        self.board.show_state(session.state, Motion.MOVE if abs(steps) == 1 else Motion.NONE)
        last = (session.position + 1, len(session.history.line))
        self.moves.show_row(bisect(self._runs, last) - 1)
        self._show_advice()

    def _show_advice(self) -> None:
        session, board, trying = self.session, self.board, self.session.is_trying
        board.show_values(session.move_values, {key: str(n) for key, n in session.spoilt.items()})
        board.mark(session.case.moves, session.case.lit)
        board.interactive = trying
        if board.hasFocus() and not trying:
            self.timeline.setFocus()
        board.setFocusPolicy(Qt.FocusPolicy.StrongFocus if trying else Qt.FocusPolicy.NoFocus)
        self._show_note()
        self._show_buttons()

    def _show_note(self) -> None:
        caption, tried = self._captions.caption(self.session.position), self.session.retry.words
        if self.session.is_trying:
            caption = caption._replace(note=tried or _("Find a better move on the table."))
        elif found := self.session.slip_in_line:
            caption = caption._replace(note=slip_in_line_note(found))
        else:
            caption = caption._replace(note=sentences(tried, caption.note))
        self.notes.show_move(caption)
        self.notes.show_scope(
            is_summary=self.session.findings is not None,
            is_folded=self.session.position != self._summary_at,
        )
        self.timeline.setAccessibleDescription(caption.spoken())
        if self.isVisible() and not self._playback.isActive():
            announce(self, caption.spoken())

    def _show_buttons(self) -> None:
        session, review = self.session, self.session.findings
        self.play_on.setVisible(session.line is None)
        self.play_on.setEnabled(session.can_play_on)
        self.stop_watching.setVisible(session.line is not None)
        self.watch_win.setVisible(
            bool(
                review
                and review.winning_line
                and (self.solver.isChecked() or not session.hides_cards)
            )
        )
        if review and review.winning_line and not session.hides_cards:
            # The position on the table may have no win, so the button says where the win begins.
            words = _("Win from move {number}")
            self.watch_win.setText(words.format(number=review.winning_line.start + 1))
        self.watch_coach.setVisible(bool(review and review.coach_line.moves))
        self.solver.setVisible(bool(review and review.verdicts))
        self.why.setVisible(session.explainer.can_show_why)
        self.others.setVisible(session.explainer.has_candidates)
        self.answer.setVisible(session.is_trying)
        self.next_slip.setVisible(bool(review and review.costliest))
        self.try_first.setVisible(bool(review and review.costliest))
        for name, tool in self._tools.items():
            shown = "pause" if name == "play" and self._playback.isActive() else name
            tool.setIcon(icon(shown, self._style.theme.text))

    # Commands.

    def _try(self, reply: Reply[MoveT]) -> None:
        if reply.move is None:
            self.session.retry.say(reply.refusal or self.board.prompt())
        else:
            self.session.try_move(reply.move)

    def _watch_win(self) -> None:
        if (review := self.session.review) and review.winning_line:
            self.watch(review.winning_line)

    def _watch_coach(self) -> None:
        if (review := self.session.review) and review.coach_line.moves:
            self.watch(review.coach_line)

    def _next_slip(self) -> None:
        self.session.next_slip()
        self._offer_retry()

    def _go_to_summary(self) -> None:
        if words := self.session.commentary:
            self._summary_at = words.headline().position
            self.timeline.setFocus()
            self._go_to(self._summary_at)
            self._show_note()

    def _go_to(self, position: int) -> None:
        self.session.go_to(position)
        self._offer_retry()

    def _offer_retry(self) -> None:
        self._set_playing(False)
        if self.session.is_trying:
            self.board.setFocus()

    def _toggle_playback(self) -> None:
        session, playing = self.session, self._playback.isActive()
        if not playing and session.position == self.timeline.maximum():
            session.go_to(session.line.start if session.line else 0)
        self._set_playing(not playing)

    def _set_playing(self, playing: bool) -> None:
        if playing:
            self._playback.start()
        else:
            self._playback.stop()
        self._show_buttons()

    def _play_next(self) -> None:
        self.timeline.setValue(self.session.position + 1)
        if self.session.slip_in_line:  # Its note needs time to be read.
            self._set_playing(False)
            self._show_note()
        elif self.session.position == self.timeline.maximum():
            self._set_playing(False)

    def _play_on(self) -> None:
        self.session.close()
        self.play_from.emit(self.session.position)

    def _close(self) -> None:
        self.session.close()
        self.closed.emit()


def _tool(name: str, action: Callable[[], object]) -> QToolButton:
    tool = ToolButton()
    tool.setToolTip(name)
    tool.setAccessibleName(name)
    tool.setIconSize(QSize(20, 20))
    tool.clicked.connect(lambda: action())
    return tool
