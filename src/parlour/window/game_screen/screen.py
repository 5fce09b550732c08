"""The game screen: it shows a session, and brings it the player's gestures and commands."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, final

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from parlour.core.i18n import _
from parlour.core.preferences import QUICK_DEAL, SESSION_STATISTICS
from parlour.core.rules import Event, MoveT, StateT, Status
from parlour.core.table import Reply, Tally
from parlour.session import narration, wording
from parlour.session.hints import excuse
from parlour.session.session import Session
from parlour.window.actions import show_menu
from parlour.window.board.access import announce, remind
from parlour.window.board.animator import Motion
from parlour.window.board.turn_based import TurnBasedBoard
from parlour.window.context import Context
from parlour.window.game_screen import commands
from parlour.window.game_screen.bars import KeyBar, KeyCommand, StatusBar, ToolBar
from parlour.window.game_screen.coaching import Coaching
from parlour.window.game_screen.daily import with_daily
from parlour.window.game_screen.end_panel import EndPanel, Offer
from parlour.window.game_screen.extension import Ending, Extension
from parlour.window.game_screen.figures import Figures
from parlour.window.game_screen.guide import Guide
from parlour.window.game_screen.outlook import OutlookBar
from parlour.window.game_screen.records import Records
from parlour.window.game_screen.tips import TipBar, tell_news
from parlour.window.game_screen.watch import WatchBar
from parlour.window.sound import Sound

Extend = Callable[["AnyGameScreen"], Extension[Any, Any]]
"""Makes a family's extension, for a screen that has its session and commands but no board yet."""

_KEY_BAR_FROM = 400
"""A shorter window gives the key bar's height to the table, and its commands to the menu."""
_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
_SOUNDS = {
    Event.MOVED: Sound.MOVE,
    Event.FLIPPED: Sound.FLIP,
    Event.CLEARED: Sound.CLEAR,
    Event.DEALT: Sound.DEAL,
}


@final
class GameScreen(QWidget, Generic[StateT, MoveT]):
    dealt = Signal()
    """An attempt has been laid on the board."""
    greeted = Signal()
    """This follows `dealt` if the player opened the game without asking for a particular deal."""
    refreshed = Signal()
    ended = Signal()
    """The end panel has come up."""
    analysis_requested = Signal(object)
    """This carries a `Record` that cannot be played as a game."""
    review_requested = Signal(object)
    """This carries the `Record` to review."""
    course_requested = Signal(object)
    """This carries the `Game` whose course is wanted."""
    daily_requested = Signal(object)
    """This carries the `Game` whose daily deal is wanted."""
    page_requested = Signal(object)
    """This carries a widget that is to fill the whole window until `page_finished`."""
    page_finished = Signal()

    def __init__(self, context: Context, session: Session[StateT, MoveT], extend: Extend) -> None:
        """The table is bare until `start`."""
        super().__init__()
        self.context = context
        self.session = session
        self.game = session.game
        self.records = Records(self, context, session, self.tell, self.analysis_requested.emit)
        self.commands = commands.make_commands(
            self,
            context,
            session,
            self.records,
            hint=self.hint,
            review=self.review,
            menu=self._show_menu,
        )
        tools = [self.commands[name] for name in commands.TOOLS]
        self.toolbar = ToolBar(
            self.game.name, context.actions["home"], tools, self.commands["menu"]
        )
        self.status = StatusBar(self.commands["session"], self.commands["resign"])
        self.end_panel = EndPanel()
        self.news = TipBar()
        self.outlook = OutlookBar(
            session.outlook, session.back_to_winnable, self.commands["outlook"].trigger
        )
        self.watch = WatchBar(context, session.take_over, session.stop_watching)
        self._figures = Figures(context, session, self.toolbar.subtitle, self.status.score_box)
        self._window_is_active = True
        self._listen()
        self.guide = Guide(
            context,
            session,
            open_course=self.course_requested.emit,
            open_review=self.review_requested.emit,
        )

        self._extension: Extension[StateT, MoveT] = extend(self)
        self.board = self._extension.board
        self.coaching = Coaching(
            session, self.board, self.status, self.end_panel, self.watch, self._overrule_tutor
        )
        self.stage = self.coaching.stage
        self.stage.changed.connect(self._make_room_for_coach)
        self.stage.lowered.connect(self.board.setFocus)
        self.board.replied.connect(self.act)
        self.board.settled.connect(self.refresh)
        self.board.entered.connect(self._remind)
        self.keys = KeyBar(self._extension.keys)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        above, below = (
            (self.toolbar, self.news, self.guide.bar, self.outlook, self.watch),
            (self.keys, self.stage.bar, self.status),
        )
        for part in (*above, self.stage, *below, self.end_panel):
            self._column.addWidget(part, stretch=part is self.stage)
        self.addActions(list(self.commands))
        self.commands.tint(context.style.theme.text)

    def _listen(self) -> None:
        """Connects ahead of the extension, so that the extension finds each change shown."""
        session = self.session
        session.dealt.connect(self._show_deal)
        session.played.connect(self._show_play)
        session.jumped.connect(self._show_jump)
        session.refused.connect(self.refuse)
        session.tutor.changed.connect(self._show_objection)
        session.tutor.failed.connect(lambda reason: self.tell(reason, "warning"))
        session.outlook.changed.connect(self._show_outlook)
        session.hints.changed.connect(self._figures.show)
        self.context.changed.connect(self._obey_preferences)

    def start(self, *, greet: bool) -> None:
        self.session.follow_outlook()
        if greet:
            self.guide.greet()
        # One bar is enough, and the news can wait for the next table.
        if self.guide.bar.isHidden():
            tell_news(self.news, self.context)
        self._show_deal()
        if greet:
            self.greeted.emit()

    def say_goodbye(self, *, quitting: bool) -> None:
        """Shows any parting dialogs before the player quits or goes back to the gallery."""
        if self.context.preferences[SESSION_STATISTICS]:
            self.commands["session"].trigger()
        if quitting:
            self._extension.before_quitting()

    def leave(self) -> None:
        """Disconnects from the coach and the preferences now, as Qt frees the screen later."""
        self.context.changed.disconnect(self._obey_preferences)
        self.session.close()

    # Commands.

    def act(self, reply: Reply[MoveT]) -> None:
        if reply.move is None and not reply.refusal:
            self.status.say(self.board.prompt())
            self.stage.bar.aside.setText(self.status.message.text())
        self.session.act(reply)

    def tell(self, news: str, role: str = "") -> None:
        """Shows a message in the status bar, and on the end panel while that replaces the bar."""
        self.status.say(news, role)
        self.stage.bar.aside.setText(self.status.message.text())
        if not self.end_panel.isHidden():
            self.end_panel.detail.setText(self.status.message.text())

    def refuse(self, reason: str) -> None:
        self._extension.sound(Sound.REFUSE)
        self.tell(reason, "warning")

    def abandon(self) -> None:
        session = self.session
        if not (session.watching or session.attempt.is_final) and session.abandon():
            session.new_deal()
            if not (session.can_undo and session.notice):  # The notice would say this already.
                self.tell(_("That deal was abandoned, and is not counted"))

    def hint(self) -> None:
        self._extension.sound(Sound.HINT)
        self.session.hint()

    def review(self) -> None:
        self.review_requested.emit(self.session.history.record)

    def _show_menu(self) -> None:
        groups = commands.menu_groups(self.commands, self.context, self.session)
        own = list(self._extension.commands)
        if self.keys.isHidden() and not self.keys.is_empty:
            own.insert(0, self.keys.as_submenu(self.game.name))
        show_menu(self.toolbar.menu_button, own, *groups)

    # Showing what has happened.

    def refresh(self) -> None:
        """Brings everything round the board up to date with the session."""
        session, history = self.session, self.session.history
        self.board.interactive = session.is_players_turn
        self._refresh_bars()
        self._keep_time()
        if self.board.behind and history.outcome.status is Status.WON:
            self.status.say(_("The game is won: the rest plays itself"))
        else:
            self.show_prompt()
        self.refreshed.emit()
        if not self.isVisible():
            return  # The rest waits, for the ending would take the focus from the page on top.
        is_due = history.is_over and self.board.is_settled and not session.tutor.objection
        if is_due and self.end_panel.isHidden():
            self._show_ending()
        if self.end_panel.coaching.isVisible():
            session.ask_for_review()
        if session.is_coachs_turn:
            self.watch.beat.stop()
            session.ask_for_move()
            if not self.context.coach.is_ready(self.game):
                self.status.say(excuse(self.context.coach))

    def show_prompt(self) -> None:
        self.status.say(self.session.notice or self.board.prompt())

    def dismiss_ending(self) -> None:
        if not self.end_panel.isHidden():
            self._figures.forget_totals()  # A loss may have been withdrawn.
        self.end_panel.hide()
        self._make_room_for_coach()
        self.board.setFocus()

    def _show_deal(self) -> None:
        history, board = self.session.history, self.board
        self._figures.forget_totals()
        self.dismiss_ending()
        self._refresh_bars()
        if history.state == board.state and history.cursor and not board.is_bare:
            board.show_state(history.state)
        else:
            quick = self.context.preferences[QUICK_DEAL]
            board.show_state(history.state, Motion.QUICK_DEAL if quick else Motion.DEAL)
            if self.isVisible():
                self._extension.sound(Sound.SHUFFLE)
        announce(self, wording.deal_line(self.session.attempt, self.context.preferences))
        announce(self, narration.position(self.session.table, history.state))
        self.refresh()
        self.dealt.emit()

    def _show_play(self, count: int, events: Sequence[Event]) -> None:
        history = self.session.history
        first = history.cursor - count
        move = history.line[first]
        announce(self, narration.play(self.session.table, history, count))
        for event in dict.fromkeys(events):
            self._extension.sound(_SOUNDS[event])
        self._set_tally()
        self.board.show_play(move, [history.state_after(first + n + 1) for n in range(count)])
        self.refresh()

    def _show_jump(self, steps: int) -> None:
        history = self.session.history
        move = (
            history.line[min(history.cursor, history.cursor - steps)] if abs(steps) == 1 else None
        )
        announce(self, narration.jump(self.session.table, history, steps))
        self._extension.sound(Sound.UNDO)
        self.dismiss_ending()
        self._set_tally()
        self.board.show_state(history.state, move=move)
        self.refresh()

    def _show_outlook(self) -> None:
        commands.update_commands(
            self.commands, self.session, position_shown=self.board.shows_position
        )
        self._figures.show()

    def _show_objection(self) -> None:
        if self.session.tutor.objection:
            self.end_panel.hide()
            self._extension.sound(Sound.REFUSE)
            self.refresh()

    def _overrule_tutor(self) -> None:
        self.session.overrule_tutor()
        self.refresh()

    def _make_room_for_coach(self) -> None:
        """The coach's bar takes the place of the status bar, and Show why that of the keys too."""
        explainer = self.session.explainer
        self.status.setVisible(explainer.topic is None and self.end_panel.isHidden())
        is_staged = explainer.is_open or self.session.tutor.objection is not None
        is_short = self.height() < _KEY_BAR_FROM
        if is_short and explainer.topic:
            self.guide.bar.hide()  # The table has room for only one bar of words.
        self.keys.setVisible(not (self.keys.is_empty or is_staged or is_short))
        self._column.activate()

    def _show_ending(self) -> None:
        attempt = self.session.attempt
        status = attempt.history.outcome.status
        totals = self._figures.statistics()
        self._figures.forget_totals()
        headline = wording.headline(attempt, self.session.table)
        ending = self._extension.ending(Ending(headline, self._usual_offers()))
        ending = with_daily(ending, self.session, self.context.profile, self.daily_requested.emit)
        progress = wording.progress_line(attempt, with_score=self.game.solvable)
        pointer = self.guide.about_ending()
        self.status.hide()
        self.end_panel.present(
            wording.joined(ending.headline, progress, ending.remark),
            pointer or wording.record_line(attempt, totals),
            ending.offers,
            _("The coach is going through your moves…") if self._wants_accuracy() else "",
            default=self.review if pointer else None,
        )
        self._column.activate()
        self._extension.sound(Sound.LOSE if status is Status.LOST else Sound.WIN)
        if status is Status.WON:
            self.board.celebrate(ending.headline)
        self.ended.emit()

    def _wants_accuracy(self) -> bool:
        session = self.session
        return self.game.has_choices and session.history.cursor > 0 and not session.watching

    def _usual_offers(self) -> Sequence[Offer]:
        session = self.session
        review, new = Offer(_("Review"), self.review), Offer(_("New deal"), session.new_deal)
        if session.watching:
            return (review, Offer(_("Back to my game"), session.stop_watching))
        undo = Offer(_("Undo"), session.undo)
        if wording.is_dead_opening(session.history):
            return (undo, new) if session.can_undo else (new,)
        offers = (review, Offer(_("Same deal"), session.same_deal), new)
        can_undo = session.attempt.can_undo and not session.attempt.is_final
        return (undo, *offers) if can_undo else offers

    def _refresh_bars(self) -> None:
        session = self.session
        if session.is_coachs_turn != self.watch.isVisibleTo(self):
            self.watch.setVisible(session.is_coachs_turn)
            self.watch.beat.stop()
            (self.watch.take_over if session.is_coachs_turn else self.board).setFocus()
        commands.update_commands(self.commands, session, position_shown=self.board.shows_position)
        self.status.end_game.setVisible(session.is_dead)
        self._set_tally()
        self._column.activate()

    def _set_tally(self) -> None:
        self.board.set_tally(Tally(self.session.history.cursor, self.session.history.backups))

    def _obey_preferences(self) -> None:
        self.commands.tint(self.context.style.theme.text)
        self.board.set_style(self.context.style)
        self.board.set_preferences(self.context.preferences)
        if self.session.explainer.topic:
            self.stage.refresh()
        self._figures.forget_totals()
        self.refresh()

    def _keep_time(self) -> None:
        self.session.attend(self.isVisible() and self._window_is_active and self.board.is_running)
        if self.session.attempt.clock.running:
            self._figures.second_hand.start()
        else:
            self._figures.second_hand.stop()
        self._figures.show()

    def _remind(self) -> None:
        position = narration.position(self.session.table, self.session.history.state)
        remind(self, ". ".join(filter(None, (position, self.status.message.text()))))

    # Qt's events.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        pressed = QKeySequence(modifiers.value | event.key())
        if event.key() == Qt.Key.Key_Escape and self.session.watching:
            self.session.stop_watching()
        elif self.session.tutor.objection:  # The game's own keys wait for the player's answer.
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
                self.coaching.answer_objection()
        elif event.key() == Qt.Key.Key_Escape and self.session.hints.topic:
            self.session.hints.clear()
        elif command := next((each for each in self._extension.keys if pressed == each.key), None):
            command.run()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self._window_is_active = True
        if not self.board.is_bare:
            table = self.stage.bar if self.stage.is_up else self.board
            (table if self.end_panel.isHidden() else self.end_panel).setFocus()
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.board.is_bare:
            self._make_room_for_coach()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.rest()
        self.watch.beat.stop()
        self._figures.second_hand.stop()

    def event(self, event: QEvent) -> bool:
        if event.type() in _ACTIVATIONS and not self.board.is_bare:
            self.board.let_go()
            self._window_is_active = event.type() == QEvent.Type.WindowActivate
            self._keep_time()
        return super().event(event)


AnyGameScreen = GameScreen[Any, Any]


def turn_based_board(screen: GameScreen[StateT, MoveT]) -> TurnBasedBoard[StateT, MoveT]:
    session, context = screen.session, screen.context
    return TurnBasedBoard(
        session.game, session.table, session.history.state, context.style, context.preferences
    )


def plain_extension(screen: GameScreen[StateT, MoveT]) -> Extension[StateT, MoveT]:
    """Makes the extension for a game that has no keys or screens of its own."""
    keys = [KeyCommand("F1", "", screen.context.actions["help"].trigger)]
    own = []
    if key := screen.session.table.abandon_key:
        keys.append(KeyCommand(key, "", screen.abandon))
        own.append(screen.commands.add("abandon", _("Abandon this deal"), screen.abandon))
    return Extension(turn_based_board(screen), keys, screen.context.sound, own)
