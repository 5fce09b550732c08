"""A player at one game. It takes gestures and commands, and tells its listeners what changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic

from parlour.core.errors import IllegalMoveError
from parlour.core.i18n import _
from parlour.core.plans import Plan
from parlour.core.preferences import TUTOR
from parlour.core.rules import Event, MoveT, StateT, Status
from parlour.core.table import Reply
from parlour.play.history import History
from parlour.play.lifecycle import Phase
from parlour.play.record import Record
from parlour.session.attempt import Attempt
from parlour.session.attempts import Attempts
from parlour.session.dealer import Dealer
from parlour.session.explainer import Explainer
from parlour.session.hints import Hints
from parlour.session.outlook import Outlook
from parlour.session.preparer import Preparer
from parlour.session.signal import Signal
from parlour.session.tutor import Tutor
from parlour.worker.client import CoachClient, Handle
from parlour.worker.questions import NextMove, ReviewOf

if TYPE_CHECKING:
    from parlour.analysis.findings import Review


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
        """This signals that another attempt is on the table."""
        self.played = Signal[[int, Sequence[Event]]]()
        """This gives the number of moves made, with automatic ones, and the first one's events."""
        self.jumped = Signal[[int]]()
        """This gives the number of moves by which an undo, redo or rewind changed the position."""
        self.refused = Signal[[str]]()
        self.advised = Signal[[Plan[MoveT]]]()
        """While the coach is watched, this gives its next move."""
        self.reviewed: Signal[[Review[MoveT] | None]] = Signal()

        self.game = attempt.game
        self.table = self.game.table()
        self.attempt = attempt
        self.hints = Hints(self.game, self.table, coach)
        self.outlook = Outlook(coach)
        self.tutor = Tutor(self.game, self.table, coach)
        self.explainer = Explainer(self.game, coach)
        self.hints.changed.connect(self._explain)
        self.tutor.changed.connect(self._explain)
        self._own = attempt
        """The player's own attempt waits here while the coach plays."""
        self._attempts = attempts
        self._dealer = dealer
        self._coach = coach
        self._cheat = cheat
        self._attending = False
        self._preparer: Preparer | None = None
        self._move_asked = Handle()
        self._review_asked: Handle | None = None
        self.notice = self._arrival()
        """This says how the attempt came to the table. It lasts until the position changes."""

    @property
    def history(self) -> History[StateT, MoveT]:
        return self.attempt.history

    @property
    def watching(self) -> bool:
        return self.attempt.is_demo

    @property
    def is_players_turn(self) -> bool:
        return not (self.watching or self.history.is_over or self.tutor.objection)

    @property
    def is_coachs_turn(self) -> bool:
        return self.watching and not self.history.is_over

    @property
    def can_undo(self) -> bool:
        return not self.watching and bool(
            self.attempt.can_undo or self._attempts.shelved(self.attempt)
        )

    @property
    def is_dead(self) -> bool:
        """This uses only seen cards, so asking does not make the game assisted."""
        return self.is_players_turn and self.table.is_dead(self.history.state)

    @property
    def has_just_given_up(self) -> bool:
        """Says whether this deal replaced an unfinished game, which now counts as lost."""
        shelved = self._attempts.shelved(self.attempt)
        return bool(shelved and shelved.counts and not shelved.completed)

    @property
    def _is_worth_checking(self) -> bool:
        """The tutor leaves a final result alone, unless it is a loss that a move has caused."""
        return not self.attempt.is_final or self.history.outcome.status is Status.LOST

    # Dealing.

    def begin(self, record: Record[StateT, MoveT]) -> None:
        self._turn_to(self._attempts.begin(record))

    def choose(self, record: Record[StateT, MoveT]) -> None:
        """Begins the deal, or resumes it if the player has an unfinished attempt at it."""
        if record.opening() == self._own.history.state_after(0):
            self.same_deal()
        else:
            self._turn_to(self._attempts.take_up(record))

    def load(self, record: Record[StateT, MoveT]) -> None:
        """Opens a saved game. The player's own save of an unfinished attempt goes on in it."""
        attempt = self._own
        if attempt.is_final or not attempt.has_reached(record):
            attempt = self._attempts.take_up(record)
        attempt.return_to(record)
        self._turn_to(attempt)

    def new_deal(self) -> None:
        """Resumes a waiting game, or else deals. An unfinished daily deal is kept for later."""
        self._keep_time(running=False)
        own = self._own
        if not (own.daily and own.phase is Phase.PLAYING):
            own.leave()
        slot = self._attempts.waiting(own)
        if waiting := slot and self._attempts.go_on_with(slot):
            self._turn_to(waiting, _("You are back in a game that was waiting"))
        else:
            self.begin(self._dealer.next_deal(self.game, self._attempts.profile))

    @property
    def has_other_game(self) -> bool:
        return bool(self._attempts.others(self._own))

    def other_game(self) -> None:
        """Goes to the unfinished game that has waited longest. This one waits in its turn."""
        self._keep_time(running=False)
        others = self._attempts.others(self._own)
        if other := others and self._attempts.go_on_with(others[-1]):
            self._turn_to(other, _("You are back in a game that was waiting"))

    def same_deal(self) -> None:
        self._begin_again(self.history.record.up_to(0))

    def abandon(self) -> bool:
        """Takes the player's game off the table uncounted, if that is allowed."""
        if self._cheat:
            self._own.leave(counted=False)
        else:
            self.refused.emit(_("--no-cheat is on, so every game counts"))
        return self._cheat

    def _begin_again(self, record: Record[StateT, MoveT]) -> None:
        self._own.leave()
        self._turn_to(self._attempts.begin(record, daily=self._own.daily))

    # Moving.

    def act(self, reply: Reply[MoveT]) -> None:
        """Does what the table says that a gesture means.

        The coach's hint stays up while the player picks out the cards for a move.
        """
        if reply.refusal or not self.hints.topic:
            self.hints.clear()
        if reply.move is not None:
            if reply.amends:
                self.attempt.amend(reply.move)
                self.tutor.forget(since=self.history.cursor)
            self.play(reply.move, reply.then)
        elif reply.refusal:
            self.refused.emit(reply.refusal)
        elif reply.resigns:
            self.resign()

    def play(self, move: MoveT, then: Sequence[MoveT] = ()) -> None:
        attempt, before = self.attempt, self.history.cursor
        preferences = self._attempts.profile.preferences
        is_tutored = preferences[TUTOR] and self.game.has_choices and not self.watching
        is_hinted_on = self.hints.goes_on_after(move)
        try:
            events = attempt.play(move)
        except IllegalMoveError as error:
            self.hints.clear()
            self.refused.emit(self.table.explain(self.history.state, move, str(error)))
            return
        if is_tutored and not attempt.is_final:
            attempt.assist()
        if is_tutored and self._is_worth_checking:
            self.tutor.check(self.history, before)
        attempt.play_all(then)
        attempt.play_all(self.table.follow_up(self.history.state, move, preferences))
        if not self._is_worth_checking:
            self.tutor.forget()
        self._catch_up()
        self.played.emit(self.history.cursor - before, events)
        if is_hinted_on and self.is_players_turn:
            self.hint()

    def undo(self) -> None:
        """Takes back a move or, before the first move, restores the game that this replaced."""
        if self._undo_brings_back():
            self._keep_time(running=False)
            earlier = self._attempts.bring_back(self.attempt)
            self._turn_to(earlier, _("Your game is back as it stood"))
        else:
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

    def heed_tutor(self) -> None:
        """Takes back the move that the tutor objects to, whatever the undo preference."""
        if objection := self.tutor.objection:
            self.go_to(objection.position)

    def overrule_tutor(self) -> None:
        self.tutor.overrule()

    def ask_for_review(self) -> None:
        """The accuracy of a game that has ended gives nothing away, so this is not help."""
        if not self._review_asked:
            self._review_asked = self._coach.ask(
                ReviewOf(self.game, self.history.record),
                self.reviewed.emit,
                None,
                lambda _reason: self.reviewed.emit(None),
            )

    def back_to_winnable(self) -> None:
        if self.outlook.last_winnable is not None:
            self.go_to(self.outlook.last_winnable)

    def can_play_on(self, reviewed: Record[StateT, MoveT]) -> bool:
        """Says whether the reviewed game is the one on the table, and can still count."""
        return self.history.record == reviewed and not (self.watching or self.attempt.is_final)

    def play_on(self, count: int) -> None:
        """Goes on from a position that a review has shown."""
        self.attempt.assist()
        self.go_to(count)

    def toggle_outlook(self) -> None:
        self._own.shows_outlook = not self._own.shows_outlook
        if self._own.shows_outlook:
            self._own.assist()
        self.follow_outlook()

    def follow_outlook(self) -> None:
        shown = self.attempt.shows_outlook and not self.attempt.is_final
        self.outlook.follow(self.history.record if shown else None)

    # Watching the coach.

    def watch(self) -> None:
        """Hands the position to the coach. If the game is over, the coach starts the deal again."""
        record = self.history.record
        self._turn_to(
            self._attempts.demonstrate(record.up_to(0) if self.history.is_over else record)
        )

    def ask_for_move(self) -> None:
        question = NextMove(self.game, self.history.view)
        self._move_asked.cancel()
        self._move_asked = self._coach.ask(question, self.advised.emit, None, self.refused.emit)

    def stop_watching(self) -> None:
        if self.watching:
            self._turn_to(self._own)

    def take_over(self) -> None:
        """The coach's moves join the player's own attempt, which watching has made assisted."""
        own, record = self._own, self.history.record
        if own.history.is_over:
            self._begin_again(record)
            return
        for place in range(own.history.cursor, len(record.moves)):
            own.play(record.moves[place], automatic=place in self.history.automatic)
        self._turn_to(own)

    # Coming and going.

    def call_coach(self) -> None:
        """Has the coach get ready, and from then on analyse while the player is at the table."""
        self._coach.focus(self.game)
        self._preparer = self._preparer or Preparer(self._coach)
        self._prepare()

    def attend(self, attending: bool) -> None:
        """The clock runs from the first move, and only while the player is at the table."""
        self._attending = attending
        self._keep_time(attending and bool(self.history.line) and not self.history.is_over)
        self._prepare()

    def rest(self) -> None:
        """Stops the clock and cancels the coach's hint, move and review, as the table is hidden."""
        self._hush()
        self.attend(False)

    def close(self) -> None:
        """Stops listening to the coach."""
        self.rest()
        self.tutor.forget()
        self.outlook.follow(None)

    def _turn_to(self, attempt: Attempt[StateT, MoveT], notice: str = "") -> None:
        self._keep_time(running=False)
        self.tutor.forget()
        self.attempt = attempt
        if not self.watching:
            self._own = attempt
        self._catch_up()
        self.notice = self._arrival(notice)
        self.dealt.emit()

    def _arrival(self, news: str = "") -> str:
        if news := ". ".join(filter(None, (news, self._way_back()))):
            return news
        if self.watching:
            return ""
        if not self.attempt.daily and self._attempts.waiting(self.attempt):
            return _("Another game is waiting: choose “Other unfinished game” in the menu")
        if self.history.line or self.history.is_over:
            return ""
        if self.history.record.number is None:
            return _("A deal that is written out counts as assisted, and sets no record")
        has_played = self._attempts.profile.attempts.has_played(self.game)
        return "" if has_played else self.table.introduction()

    def _undo_brings_back(self) -> bool:
        """In a game that has just come from a file, Undo takes back the file's moves first."""
        attempt = self.attempt
        is_first = attempt.phase is Phase.PLAYING or not attempt.can_undo
        return is_first and self._attempts.shelved(attempt) is not None

    def _way_back(self) -> str:
        """Says how to get the last game back, unless it was played out and so left on purpose."""
        shelved = self._attempts.shelved(self.attempt)
        if shelved is None or shelved.completed or not self._undo_brings_back():
            return ""
        if shelved.counts:
            return _("Your last game counts as lost. Undo brings it back")
        return _("Your last game is not counted. Undo brings it back")

    def _jump(self, change: Callable[[], None]) -> None:
        before = self.history.cursor
        change()
        self.tutor.forget(since=0 if self.history.resigned else self.history.cursor)
        self._catch_up()
        self.jumped.emit(self.history.cursor - before)

    def _catch_up(self) -> None:
        self.notice = ""
        self._hush()
        self.follow_outlook()
        self.attend(self._attending)

    def _prepare(self) -> None:
        if self._preparer:
            is_wanted = self._attending and not self.watching
            self._preparer.follow(self.history.record if is_wanted else None)

    def _explain(self) -> None:
        objection = self.tutor.objection
        self.explainer.turn_to(objection.topic if objection else self.hints.topic)

    def _hush(self) -> None:
        self.hints.clear()
        self._move_asked.cancel()
        if self._review_asked:
            self._review_asked.cancel()
        self._review_asked = None

    def _keep_time(self, running: bool) -> None:
        clock = self.attempt.clock
        if running:
            clock.start()
        elif clock.running:
            clock.pause()
            self.attempt.save()
