"""The screen on which any game is played. A game with keys or screens of its own extends it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from parlour.catalog import Game
from parlour.core.errors import IllegalMoveError
from parlour.core.i18n import _
from parlour.core.preferences import QUICK_DEAL, SESSION_STATISTICS, SHOW_OUTLOOK
from parlour.core.rules import Event, Status
from parlour.core.table import Reply
from parlour.search.coach import Advice
from parlour.window.actions import show_menu
from parlour.window.board.access import announce
from parlour.window.board.animator import Motion
from parlour.window.board.board import Board
from parlour.window.house import House
from parlour.window.room import commands, wording
from parlour.window.room.bars import KeyBar, KeyCommand, StatusBar, ToolBar
from parlour.window.room.end_panel import EndPanel, Offer
from parlour.window.room.hints import Hints, excuse
from parlour.window.room.outlook import OutlookBar
from parlour.window.room.sitting import Sitting
from parlour.window.room.watch import WatchBar
from parlour.window.sound import Sound

_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
_SOUNDS = {
    Event.MOVED: Sound.MOVE,
    Event.FLIPPED: Sound.FLIP,
    Event.CLEARED: Sound.CLEAR,
    Event.DEALT: Sound.DEAL,
}


class Room(QWidget):
    review_requested = Signal(object)
    """A `Record`."""
    page_requested = Signal(object)
    """A widget that is to fill the whole window until `page_finished`."""
    page_finished = Signal()

    def __init__(self, house: House, game: Game) -> None:
        """The table is bare until `sitting.resume` or `sitting.begin`."""
        super().__init__()
        self.house = house
        self.game = game
        self.board = self.make_board()
        self.sitting = Sitting(house, game, self.board.table)
        self.commands = commands.make_commands(self)
        tools = [self.commands[name] for name in commands.TOOLS]
        self.toolbar = ToolBar(game.name, house.actions["home"], tools, self.commands["menu"])
        self.status = StatusBar(self.commands["session"])
        self.keys = KeyBar(self.key_commands())
        self.end_panel = EndPanel()
        self.hints = Hints(house.coach, self.board, self.status.say)
        self.outlook = OutlookBar(house.coach, self.back_to_winnable, self.toggle_outlook)
        self.watch = WatchBar(house, self.sitting.take_over, self.sitting.stop_watching)
        self._totals = ""
        self._window_is_active = True
        self._second_hand = QTimer(self, interval=1000)

        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        above, below = (self.toolbar, self.outlook, self.watch), (self.keys, self.status)
        for part in (*above, self.board, *below, self.end_panel):
            self.column.addWidget(part, stretch=part is self.board)
        self.addActions(list(self.commands))
        self.commands.tint(house.style.theme.text)

        house.changed.connect(self.obey_preferences)
        self.board.replied.connect(self.act)
        self.board.settled.connect(self.refresh)
        self.sitting.dealt.connect(self.show_deal)
        self.sitting.played.connect(self.show_play)
        self.sitting.jumped.connect(self.show_jump)
        self.watch.advised.connect(self._show_advice)
        self.watch.moved.connect(self.play)
        self.watch.failed.connect(lambda reason: self.status.say(reason, "warning"))
        self._second_hand.timeout.connect(self._show_figures)

    # What a game's own room may replace.

    def make_board(self) -> Board:
        return Board(self.game, self.house.style, self.house.preferences)

    def key_commands(self) -> Sequence[KeyCommand]:
        """The keys of the game's manual that its table does not take."""
        keys = [KeyCommand("F1", "", self.house.actions["help"].trigger)]
        if key := self.board.table.abandon_key:
            keys.append(KeyCommand(key, "", self.abandon))
        return keys

    def end_offers(self) -> Sequence[Offer]:
        sitting = self.sitting
        if sitting.watching:
            return (
                Offer(_("Review"), self.review),
                Offer(_("Back to my game"), sitting.stop_watching),
            )
        if wording.is_dead_opening(sitting.history):
            return (Offer(_("New deal"), sitting.new_deal),)
        can_undo = sitting.attempt.can_undo and not sitting.attempt.is_final
        return (
            *[Offer(_("Undo"), sitting.undo)] * can_undo,
            Offer(_("Review"), self.review),
            Offer(_("Same deal"), sitting.same_deal),
            Offer(_("New deal"), sitting.new_deal),
        )

    def headline(self) -> str:
        return wording.headline(self.sitting.attempt)

    def is_under_way(self) -> bool:
        """False while the game has a pause or a menu of its own, which stops the clock."""
        return True

    def sound(self, sound: Sound) -> None:
        self.house.sound(sound)

    def say_goodbye(self, *, quitting: bool) -> None:
        """The player is about to leave the game for the gallery, or to quit."""
        if self.house.preferences[SESSION_STATISTICS]:
            self.show_session()

    def leave(self) -> None:
        """Qt frees the room later. From now on it hears neither the coach nor the next player."""
        self.house.changed.disconnect(self.obey_preferences)
        self.outlook.follow(None)

    # Commands.

    def act(self, reply: Reply[Any]) -> None:
        self.hints.clear()
        if reply.move is not None:
            self.play(reply.move)
        elif reply.refusal:
            self.refuse(reply.refusal)
        elif reply.resigns:
            self.sitting.resign()
        else:
            self.status.say(self.board.table.prompt(self.board.state))

    def play(self, move: Any) -> None:
        try:
            self.sitting.play(move)
        except IllegalMoveError as error:
            self.refuse(str(error))

    def tell(self, news: str, role: str = "") -> None:
        """Under the table, or on the end panel while that stands in the status bar's place."""
        self.status.say(news, role)
        if not self.end_panel.isHidden():
            self.end_panel.detail.setText(self.status.message.text())

    def refuse(self, reason: str) -> None:
        self.sound(Sound.REFUSE)
        self.tell(reason, "warning")

    def may_abandon(self) -> bool:
        if not self.house.cheat:
            self.refuse(_("--no-cheat is on, so every game counts"))
        return self.house.cheat

    def abandon(self) -> None:
        sitting = self.sitting
        if not (sitting.watching or sitting.attempt.is_final) and self.may_abandon():
            sitting.abandon()
            self.tell(_("That deal was abandoned, and is not counted"))

    def hint(self) -> None:
        self.sitting.attempt.assist()
        self.sound(Sound.HINT)
        self.hints.next(self.sitting.history.view)
        self._show_figures()

    def review(self) -> None:
        self.review_requested.emit(self.sitting.history.record)

    def toggle_outlook(self) -> None:
        self.house.prefer(SHOW_OUTLOOK, not self.house.preferences[SHOW_OUTLOOK])

    def back_to_winnable(self) -> None:
        if self.outlook.last_winnable is not None:
            self.sitting.go_to(self.outlook.last_winnable)

    def show_session(self) -> None:
        from parlour.window.dialogs.session import show_session  # Not wanted at start-up.

        show_session(self, self.house.profile, self.game, self.house.opened)

    def show_menu(self) -> None:
        show_menu(self.toolbar.menu_button, *commands.menu_groups(self))

    # Showing what has happened.

    def show_deal(self) -> None:
        self._totals = ""
        self._dismiss_ending()
        self.hints.clear()
        self.refresh_bars()
        state = self.sitting.history.state
        if state == self.board.state and self.sitting.history.cursor:
            self.board.show_state(state)
        else:
            quick = self.house.preferences[QUICK_DEAL]
            self.board.show_state(state, Motion.QUICK_DEAL if quick else Motion.DEAL)
            if self.isVisible():
                self.sound(Sound.SHUFFLE)
        self.refresh()

    def show_play(self, count: int, events: Sequence[Event]) -> None:
        history, table = self.sitting.history, self.board.table
        first = history.cursor - count
        announce(self, table.describe(history.state_after(first), history.line[first]))
        for event in dict.fromkeys(events):
            self.sound(_SOUNDS[event])
        self.hints.clear()
        self.board.show_states([history.state_after(first + n + 1) for n in range(count)])
        self.refresh()

    def show_jump(self) -> None:
        self.sound(Sound.UNDO)
        self._dismiss_ending()
        self.hints.clear()
        self.board.show_state(self.sitting.history.state)
        self.refresh()

    def show_ending(self) -> None:
        attempt = self.sitting.attempt
        status = attempt.history.outcome.status
        totals = self.house.profile.statistics(self.game)
        self._totals = wording.totals_line(self.game, totals)
        headline = self.headline()
        self.status.hide()
        self.end_panel.present(
            wording.joined(headline, wording.progress_line(attempt, with_score=self.game.solvable)),
            wording.record_line(attempt, totals),
            self.end_offers(),
        )
        self.column.activate()
        self.sound(Sound.LOSE if status is Status.LOST else Sound.WIN)
        if status is Status.WON:
            self.board.celebrate(headline)

    def refresh(self) -> None:
        """Brings everything round the board up to date with the attempt."""
        history = self.sitting.history
        self.board.interactive = not (history.is_over or self.sitting.watching)
        self.refresh_bars()
        self._keep_time(self.isVisible() and self._window_is_active)
        if self.board.behind and history.outcome.status is Status.WON:
            self.status.say(_("The game is won: the rest plays itself"))
        else:
            self.status.say(self.board.table.prompt(history.state))
        if not self.isVisible():
            return  # The rest waits, for the ending would take the focus from the page on top.
        if history.is_over and not self.board.behind and self.end_panel.isHidden():
            self.show_ending()
        if self.sitting.watching and not history.is_over:
            self.watch.think(self.game.id, history.view)
            if not self.house.coach.is_ready(self.game):
                self.status.say(excuse(self.house.coach))

    def refresh_bars(self) -> None:
        sitting = self.sitting
        coach_to_move = sitting.watching and not sitting.history.is_over
        if coach_to_move != self.watch.isVisibleTo(self):
            self.watch.setVisible(coach_to_move)
            self.watch.rest()
            (self.watch.take_over if coach_to_move else self.board).setFocus()
        wanted = self.house.preferences[SHOW_OUTLOOK] and self.game.solvable
        if wanted and not sitting.watching and not sitting.attempt.is_final:
            sitting.attempt.assist()
            self.outlook.follow(sitting.history.record)
        elif not self.outlook.isHidden():
            self.outlook.follow(None)
        commands.update_commands(self)
        self.column.activate()

    def obey_preferences(self) -> None:
        self.commands.tint(self.house.style.theme.text)
        self.board.set_style(self.house.style)
        self.board.set_preferences(self.house.preferences)
        if self.board.state is not None:
            self._totals = ""
            self.refresh()

    def _show_advice(self, advice: Advice[Any]) -> None:
        table, state = self.board.table, self.sitting.history.state
        self.board.redraw()
        self.board.point(table.point(state, advice.move))
        self.status.say(f"{table.describe(state, advice.move)} — {advice.reason}")

    def _dismiss_ending(self) -> None:
        if not self.end_panel.isHidden():
            self._totals = ""  # A loss may have been withdrawn.
        self.end_panel.hide()
        self.status.show()
        self.board.setFocus()
        self.column.activate()

    def _keep_time(self, attending: bool) -> None:
        """The clock runs from the first move, and only while the player is at the table."""
        attempt, history = self.sitting.attempt, self.sitting.history
        if attending and self.is_under_way() and history.line and not history.is_over:
            attempt.clock.start()
            self._second_hand.start()
        elif attempt.clock.running:
            attempt.clock.pause()
            attempt.save()
        if not attempt.clock.running:
            self._second_hand.stop()
        self._show_figures()

    def _show_figures(self) -> None:
        attempt = self.sitting.attempt
        if not self._totals:
            self._totals = wording.totals_line(self.game, self.house.profile.statistics(self.game))
        self.status.score_box.setText(f"{wording.progress_line(attempt)}\n{self._totals}")
        self.toolbar.subtitle.setText(wording.deal_line(attempt, self.house.preferences))

    # Qt's events.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = event.modifiers() & ~(
            Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
        )
        pressed = QKeySequence(modifiers.value | event.key())
        if event.key() == Qt.Key.Key_Escape and self.sitting.watching:
            self.sitting.stop_watching()
        elif command := next((c for c in self.key_commands() if pressed == c.key), None):
            command.run()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        self._window_is_active = True
        if self.board.state is not None:
            (self.board if self.end_panel.isHidden() else self.end_panel).setFocus()
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.board.state is not None:
            self.hints.clear()
            self.watch.rest()
            self._keep_time(False)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in _ACTIVATIONS and self.board.state is not None:
            self.board.let_go()
            self._window_is_active = kind == QEvent.Type.WindowActivate
            self._keep_time(self.isVisible() and self._window_is_active)
        return super().event(event)
