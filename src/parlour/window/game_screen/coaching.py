"""Shows what the coach says at the table: hints, its own moves, objections and accuracy."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic

from PySide6.QtCore import QElapsedTimer

from parlour.core.i18n import _
from parlour.core.plans import Plan
from parlour.core.rules import MoveT, StateT
from parlour.session import wording
from parlour.session.session import Session
from parlour.window.art.icons import icon
from parlour.window.board.access import announce
from parlour.window.board.base import Board
from parlour.window.game_screen.bars import StatusBar
from parlour.window.game_screen.coach_bar import finger_button
from parlour.window.game_screen.end_panel import GRACE_MILLISECONDS, EndPanel
from parlour.window.game_screen.stage import CoachStage
from parlour.window.game_screen.watch import WatchBar
from parlour.window.widgets import set_primary

if TYPE_CHECKING:
    from parlour.analysis.findings import Review


class Coaching(Generic[StateT, MoveT]):
    def __init__(
        self,
        session: Session[StateT, MoveT],
        board: Board[StateT, MoveT],
        status: StatusBar,
        panel: EndPanel,
        watch: WatchBar,
        overrule: Callable[[], object],
    ) -> None:
        self._session = session
        self._board = board
        self._status = status
        self._panel = panel
        self._watch = watch
        self.stage = CoachStage(session.explainer, board)
        self.stage.bar.hide()
        self.keep = finger_button(_("Keep it"), overrule)
        self.take_back = finger_button(_("Take it back"), session.heed_tutor, primary=True)
        self.dismiss = self.stage.tool(_("Close the hint"), session.hints.clear)
        self.dismiss.setFlat(True)
        self.stage.bar.adopt(self.keep, self.take_back, self.dismiss)
        self._objected = QElapsedTimer()
        self.stage.changed.connect(self._show_topic)
        session.hints.changed.connect(self._show_hint)
        session.advised.connect(self._show_advice)
        session.reviewed.connect(self._show_accuracy)
        watch.beat.timeout.connect(self._make_advised_move)

    def answer_objection(self) -> None:
        """Handles Enter, unless it comes so soon that it was meant for the game."""
        if self._objected.hasExpired(GRACE_MILLISECONDS):
            self._session.heed_tutor()

    def _show_topic(self) -> None:
        session, stage = self._session, self.stage
        topic, is_objection = session.explainer.topic, session.tutor.objection is not None
        stage.hold(is_objection)
        stage.bar.setVisible(topic is not None)
        if topic is None or session.explainer.is_open:
            return
        self.dismiss.setIcon(icon("close", self._board.art_style.theme.text))
        own = (self.keep, self.take_back) if is_objection else (self.dismiss,)
        set_primary(stage.why, not is_objection)
        stage.say(topic.heading, topic.words, (*stage.offers, *own))
        announce(stage.bar, f"{topic.heading}. {topic.words}")
        self._objected.start()

    def _show_hint(self) -> None:
        hints, board = self._session.hints, self._board
        board.show_values(hints.values)
        board.set_coached(hints.topic is not None)
        if hints.move is not None:
            board.cancel()
            board.redraw()
        if hints.topic:
            board.mark(hints.topic.case.moves, hints.topic.case.lit)
        else:
            board.mark(())
            board.point(hints.move)
            self._status.say(hints.words or board.prompt())

    def _show_advice(self, plan: Plan[MoveT]) -> None:
        self._board.redraw()
        self._board.point(plan.line[0])
        self._status.say(f"{plan.advice} {plan.purpose}")
        self._watch.start_beat()

    def _make_advised_move(self) -> None:
        if (move := self._board.presentation.pointed) is not None:
            self._board.perform(move)

    def _show_accuracy(self, review: Review[MoveT] | None) -> None:
        from parlour.analysis import commentary

        if review is None:
            self._panel.coaching.hide()
            return
        words = commentary.Commentary(self._session.history, review, self._session.table.describe)
        text = wording.joined(words.accuracy(), words.coachs_game())
        if text != self._panel.coaching.text():
            self._panel.coaching.setText(text)
            # This may cut the result short, so that is said again.
            announce(self._panel, f"{self._panel.headline.text()}. {text}")
