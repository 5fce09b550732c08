"""A player at one game. It takes gestures and commands, and tells its listeners what changed."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Generic

from parlour.core.errors import IllegalMoveError
from parlour.core.i18n import _
from parlour.core.preferences import SHOW_OUTLOOK
from parlour.core.rules import Event, MoveT, StateT
from parlour.core.table import Reply
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Advice
from parlour.session.attempt import Attempt
from parlour.session.attempts import Attempts
from parlour.session.dealer import Dealer
from parlour.session.hints import Hints
from parlour.session.outlook import Outlook
from parlour.session.signal import Signal
from parlour.store.results import Kind
from parlour.worker.client import CoachClient
from parlour.worker.questions import Hint


class Session(Generic[StateT, MoveT]):
    """Every change is saved before it is signalled."""

    def __init__(
        self,
        attempt: Attempt[StateT, MoveT],
        attempts: Attempts,
        dealer: Dealer,
        coach: CoachClient,
        *,
        cheat: bool = True,
    ) -> None:
        """With `cheat`, a game may be abandoned uncounted."""
        self.dealt = Signal[[]]()
        """Another attempt is on the table."""
        self.played = Signal[[int, Sequence[Event]]]()
        """How many moves were just made, the automatic ones included, and the first's events."""
        self.jumped = Signal[[int]]()
        """By how many moves an undo, a redo, a rewind or a resignation changed the position."""
        self.refused = Signal[[str]]()
        self.advised = Signal[[Advice[MoveT]]]()
        """What the coach would play next, while it is watched."""

        self.game = attempt.game
        self.table = self.game.table()
        self.attempt = attempt
        self.hints = Hints(self.game, self.table, coach)
        self.outlook = Outlook(coach)
        self._own = attempt
        """The player's attempt, which waits while the coach plays."""
        self._attempts = attempts
        self._dealer = dealer
        self._coach = coach
        self._cheat = cheat
        self._attending = False

    @property
    def history(self) -> History[StateT, MoveT]:
        return self.attempt.history

    @property
    def watching(self) -> bool:
        return self.attempt.kind is Kind.DEMO

    @property
    def is_players_turn(self) -> bool:
        return not (self.watching or self.history.is_over)

    @property
    def is_coachs_turn(self) -> bool:
        return self.watching and not self.history.is_over

    # Dealing.

    def begin(self, record: Record[StateT, MoveT], daily: date | None = None) -> None:
        self._turn_to(self._attempts.begin(record, daily=daily))

    def new_deal(self) -> None:
        self.begin(self._dealer.next_deal(self.game, self._attempts.profile))

    def same_deal(self) -> None:
        self.begin(self.history.record.up_to(0), self._own.daily)

    def abandon(self) -> bool:
        """Takes the player's game off the table uncounted, if that is allowed."""
        if self._cheat:
            self._own.abandon()
        else:
            self.refused.emit(_("--no-cheat is on, so every game counts"))
        return self._cheat

    # Moving.

    def act(self, reply: Reply[MoveT]) -> None:
        """Does what the table says that a gesture means."""
        self.hints.clear()
        if reply.move is not None:
            self.play(reply.move)
        elif reply.refusal:
            self.refused.emit(reply.refusal)
        elif reply.resigns:
            self.resign()

    def play(self, move: MoveT) -> None:
        attempt, before = self.attempt, self.history.cursor
        try:
            events = attempt.play(move)
        except IllegalMoveError as error:
            self.refused.emit(str(error))
            return
        preferences = self._attempts.profile.preferences
        attempt.play_all(self.table.follow_up(self.history.state, move, preferences))
        self._catch_up()
        self.played.emit(self.history.cursor - before, events)

    def undo(self) -> None:
        self._jump(self.attempt.undo)

    def redo(self) -> None:
        self._jump(self.attempt.redo)

    def rewind(self) -> None:
        self._jump(self.attempt.rewind)

    def resign(self) -> None:
        self._jump(self.attempt.resign)

    def go_to(self, count: int) -> None:
        self._jump(lambda: self.attempt.go_to(count))

    # Help.

    def hint(self) -> None:
        self.attempt.assist()
        self.hints.next(self.history.view)

    def show_legal_move(self) -> MoveT:
        self.attempt.assist()
        return self.hints.next_legal(self.history.view)

    def look_back(self) -> None:
        """A replay in mid-game gives time to think, and so counts as help."""
        if not self.history.is_over:
            self.attempt.assist()
        self.hints.clear()

    def back_to_winnable(self) -> None:
        if self.outlook.last_winnable is not None:
            self.go_to(self.outlook.last_winnable)

    def can_play_on(self, reviewed: Record[StateT, MoveT]) -> bool:
        """Whether that is the game on the table, and can still count."""
        return self.history.record == reviewed and not (self.watching or self.attempt.is_final)

    def play_on(self, count: int) -> None:
        """From a position that a review has shown."""
        self.attempt.assist()
        self.go_to(count)

    def follow_outlook(self) -> None:
        wanted = self._attempts.profile.preferences[SHOW_OUTLOOK] and self.game.solvable
        if shown := wanted and not (self.watching or self.attempt.is_final):
            self.attempt.assist()
        self.outlook.follow(self.history.record if shown else None)

    # Watching the coach.

    def watch(self) -> None:
        """Hands the position to the coach; or the opening, if the game is over."""
        record = self.history.record
        self._turn_to(
            self._attempts.demonstrate(record.up_to(0) if self.history.is_over else record)
        )

    def ask_for_move(self) -> None:
        question = Hint(self.game, self.history.view)
        self._coach.ask(question, self.advised.emit, on_failure=self.refused.emit)

    def stop_watching(self) -> None:
        if self.watching:
            self._turn_to(self._own)

    def take_over(self) -> None:
        """The coach's moves join the player's own attempt, which watching has made assisted."""
        own, record = self._own, self.history.record
        if own.history.is_over:
            self.begin(record, own.daily)
            return
        for place in range(own.history.cursor, len(record.moves)):
            own.play(record.moves[place], automatic=place in self.history.automatic)
        self._turn_to(own)

    # Coming and going.

    def attend(self, attending: bool) -> None:
        """The clock runs from the first move, and only while the player is at the table."""
        self._attending = attending
        self._keep_time(attending and bool(self.history.line) and not self.history.is_over)

    def rest(self) -> None:
        """The table is out of sight."""
        self._hush()
        self.attend(False)

    def close(self) -> None:
        """From now on it hears nothing from the coach."""
        self.rest()
        self.outlook.follow(None)

    def _turn_to(self, attempt: Attempt[StateT, MoveT]) -> None:
        self._keep_time(running=False)
        self.attempt = attempt
        if not self.watching:
            self._own = attempt
        self._catch_up()
        self.dealt.emit()

    def _jump(self, change: Callable[[], None]) -> None:
        before = self.history.cursor
        change()
        self._catch_up()
        self.jumped.emit(self.history.cursor - before)

    def _catch_up(self) -> None:
        self._hush()
        self.follow_outlook()
        self.attend(self._attending)

    def _hush(self) -> None:
        self.hints.clear()
        self._coach.drop(Hint)

    def _keep_time(self, running: bool) -> None:
        clock = self.attempt.clock
        if running:
            clock.start()
        elif clock.running:
            clock.pause()
            self.attempt.save()
