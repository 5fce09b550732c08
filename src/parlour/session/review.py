"""A player who goes through a game with the coach. The review page only draws this."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from parlour.analysis.causes import hides_cards
from parlour.analysis.commentary import Commentary
from parlour.analysis.findings import Line, Remark, Review
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.play.record import Record
from parlour.session.attempts import Attempts
from parlour.session.line import LineSession
from parlour.session.retry import Retry
from parlour.session.signal import Signal
from parlour.session.topics import Case, Topic, own_move, slip_case
from parlour.session.walkthrough import MarkedMove, Role
from parlour.valuation.base import Judgement
from parlour.worker.client import CoachClient
from parlour.worker.questions import ReviewOf


class SlipInLine(NamedTuple):
    number: int
    judgement: Judgement
    is_same_position: bool


class ReviewSession(LineSession[StateT, MoveT]):
    def __init__(
        self, record: Record[StateT, MoveT], attempts: Attempts, coach: CoachClient
    ) -> None:
        super().__init__(record, attempts, coach)
        self.progressed = Signal[[float]]()
        self.failed = Signal[[str]]()
        self.reviewed = Signal[[]]()

        self.record = record
        self.review: Review[MoveT] | None = None
        self.commentary: Commentary[StateT, MoveT] | None = None
        self.line: Line[MoveT] | None = None
        """If this is set, it is shown in place of the game itself."""
        self._own, self._return_to = self.history, self.position
        self.tries_first = False
        self.retry = Retry(self._own, self.table, coach)
        self.retry.changed.connect(self.changed.emit)

    # The coach.

    def ask(self) -> None:
        self._asked.cancel()
        self.progressed.emit(0)
        self._asked = self._coach.ask(
            ReviewOf(self.game, self.record), self._hear, self.progressed.emit, self.failed.emit
        )

    def close(self) -> None:
        self.retry.forget()
        super().close()

    def _hear(self, review: Review[MoveT]) -> None:
        self.review = review
        self.commentary = Commentary(self._own, review, self.table.describe)
        self.line_changed.emit()
        if self.position == len(self.record.moves):  # A player who has moved on is left there.
            self.go_to(self.commentary.headline().position)
        self.reviewed.emit()

    # What is shown.

    @property
    def findings(self) -> Review[MoveT] | None:
        """Returns the review, or None while a line that it does not cover is shown."""
        return None if self.line else self.review

    @property
    def runs(self) -> list[tuple[int, int]]:
        """Returns the first move's number and the length of each run of moves that is listed."""
        if self.findings:
            return list(self.findings.runs(self.game.valuation))
        return [(number, 1) for number in range(1, len(self.history.line) + 1)]

    @property
    def slip(self) -> Remark[MoveT] | None:
        remarks = self.findings.remarks[self.position :] if self.findings else ()
        return remarks[0] if remarks and remarks[0].judgement.is_slip else None

    @property
    def is_trying(self) -> bool:
        """Says whether the better move is hidden, so that the player can look for it."""
        is_open = self.position not in self.retry.answered
        return self.tries_first and is_open and self.slip is not None

    @property
    def hides_cards(self) -> bool:
        return hides_cards(self._own)

    @property
    def peeks(self) -> bool:
        """Says whether the line on show was found by looking at hidden cards."""
        if not (self.review and self.line and self.line is self.review.winning_line):
            return False
        start = self._own.state_after(self.line.start)
        return self.game.rules.hide(start) != start

    @property
    def slip_in_line(self) -> SlipInLine | None:
        """If the winning line's next move is one that the odds called a slip, this finds it."""
        if not (self.review and self.line and self.peeks) or self.position >= len(
            self.history.line
        ):
            return None
        move, state = self.history.line[self.position], self.state
        pointer = self.table.point(state, move)
        # The line may make the game's moves in another order, but one draw is not like another.
        can_recur = self.position >= self.line.start and bool(pointer.target or pointer.sources[1:])
        for count, remark in enumerate(self.review.remarks):
            if remark.judgement.is_slip and remark.move == move:
                is_same = self._own.state_after(count) == state
                if is_same or (can_recur and count >= self.line.start):
                    return SlipInLine(count + 1, remark.judgement, is_same)
        return None

    @property
    def case(self) -> Case[MoveT]:
        """Returns what is drawn on the table, and what Show why plays."""
        if self.slip and not self.is_trying:
            return slip_case(self.slip)
        if self.slip:
            return Case((own_move(self.slip.move),))
        if not (line := tuple(self.history.line[self.position : self.position + 1])):
            return Case()
        if self.line is None or self.position < self.line.start:
            return Case((MarkedMove(line, Role.NEUTRAL, _("Your move")),))
        if self.peeks:
            return Case((MarkedMove(line, Role.NEUTRAL, _("Sees hidden cards")),))
        return Case((MarkedMove(line),))

    @property
    def move_values(self) -> Mapping[MoveT, float]:
        values = self.findings.move_values if self.findings and not self.is_trying else ()
        return values[self.position] if values else {}

    @property
    def spoilt(self) -> dict[str, int]:
        """Maps each place that a move spoilt to that move's number, in the last position only.

        Before then other play may still save the place, as the coach's plans would show.
        """
        remarks = self.findings.remarks if self.findings else ()
        earlier = enumerate(remarks if self.position == len(remarks) else (), 1)
        return {key: number for number, each in earlier if each.spoilt for key in each.spoilt.lit}

    @property
    def can_play_on(self) -> bool:
        return not self.line and self.game.rules.outcome(self.state).status is Status.PLAYING

    # Commands.

    def go_to(self, position: int) -> None:
        if position != self.position:
            self.retry.forget()
        super().go_to(position)

    def next_slip(self) -> None:
        """Goes to the next slip in the game, and from the last one back to the first."""
        if positions := sorted(n - 1 for n in (self.findings.slips if self.findings else ())):
            self.go_to(next((each for each in positions if each > self.position), positions[0]))

    def watch(self, line: Line[MoveT] | None) -> None:
        """Shows a line from where it leaves the game. With None, it returns to the game."""
        if self.line is None:
            self._return_to = self.position
        self.line, self.history, self.position = line, self._own, self._return_to
        if line:
            moves = self.record.moves[: line.start] + line.moves
            self.history = History(replace(self.record, moves=moves, resigned=False))
            self.position = line.start
        self.retry.forget()
        self.line_changed.emit()

    def show_answer(self) -> None:
        """Gives up looking for the better move in this position."""
        self.retry.answered.add(self.position)
        self.retry.forget()
        self.changed.emit()

    def try_first(self, wanted: bool) -> None:
        self.tries_first = wanted
        self.changed.emit()

    def try_move(self, move: MoveT) -> None:
        if self.slip:
            self.retry.attempt(self.position, move, self.slip)

    def _topic(self) -> Topic[StateT, MoveT] | None:
        if not self.findings or self.is_trying:
            return None
        return Topic(self.history.view_after(self.position), self.case, judged=self.slip)
