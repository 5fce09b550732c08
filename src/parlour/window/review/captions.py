"""What the review says of each move: its row in the list, and the note beside the table."""

from collections.abc import Callable
from statistics import mode
from typing import Generic, NamedTuple

from parlour.analysis.commentary import JUDGEMENT_WORDS, VERDICT_WORDS, Commentary, grade, sentences
from parlour.analysis.findings import Remark
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.session.review import ReviewSession, SlipInLine
from parlour.window.review.chart import Chart
from parlour.window.review.moves import Row
from parlour.window.review.timeline import judgement_colour
from parlour.window.theme import Theme

_ENDINGS = {
    Status.PLAYING: _("Unfinished"),
    Status.WON: _("Won"),
    Status.LOST: _("Game over"),
    Status.FINISHED: _("Finished"),
}


class Caption(NamedTuple):
    place: str
    played: str
    colour: str
    """The colour of the move's grade."""
    grade: str = ""
    note: str = ""

    def spoken(self) -> str:
        grade = self.grade and f"{self.grade}."
        return sentences(f"{self.place}: {self.played}.", grade, self.note)


def line_notice(session: ReviewSession[StateT, MoveT]) -> tuple[str, str]:
    """Returns a title and a few words for the line that is shown in place of the player's game."""
    if session.peeks:
        return _("Winning line: it sees the hidden cards"), _(
            "This is not advice. The solver found it by looking at cards that you could not see,"
            " so some of its moves go against the odds."
        )
    if session.review and session.line is session.review.winning_line:
        return _("Winning line"), _("Nothing is hidden here, so you could have played this too.")
    return _("The coach’s game"), _("The coach plays the same deal, and sees no more than you did.")


def slip_in_line_note(slip: SlipInLine) -> str:
    words = (
        _(
            "The odds were against this as your move {number} ({judgement}), and that stands."
            " The line wins only because of where the hidden cards happen to lie."
        )
        if slip.is_same_position
        else _(
            "The odds were against this as your move {number} ({judgement}), and that stands."
            " The solver plays it in a different position, and knows the hidden cards."
        )
    )
    return words.format(number=slip.number, judgement=JUDGEMENT_WORDS[slip.judgement].lower())


class Captions(NamedTuple, Generic[StateT, MoveT]):
    """The captions for the line on show, which is the player's own or the coach's."""

    history: History[StateT, MoveT]
    describe: Callable[[StateT, MoveT], str]
    chart: Chart[MoveT]
    commentary: Commentary[StateT, MoveT] | None
    theme: Theme

    def remark(self, position: int) -> Remark[MoveT] | None:
        return self.chart.remarks[position] if position < len(self.chart.remarks) else None

    def row(self, number: int, count: int) -> Row:
        """Returns the row for a run of `count` like moves that begins at move `number`."""
        history, run = self.history, range(number - 1, number - 1 + count)
        abbreviate = history.game.table().abbreviate
        # A run of draws may begin by turning the waste over, so it goes by its commonest name.
        name = mode(abbreviate(history.state_after(at), history.line[at]) for at in run)
        remark = self.remark(number - 1)
        name += f" ×{count}" * (count > 1)
        if remark is None or not remark.judgement.is_slip:
            return Row(number, name, "", self.theme.quiet_text)
        mark = self.history.game.valuation.mark(remark.before, remark.after)
        return Row(number, name, mark, judgement_colour(remark.judgement, self.theme))

    def marks(self) -> list[str]:
        """Returns what each slip gave up, as the list of moves shows it."""
        slips = (each for each in self.chart.remarks if each.judgement.is_slip)
        return [self.history.game.valuation.mark(each.before, each.after) for each in slips]

    def caption(self, position: int) -> Caption:
        number, length = position + 1, len(self.history.line)
        if position == length:
            return self._of_the_end()
        place = _("Move {number} of {length}").format(number=number, length=length)
        if not (self.commentary and (remark := self.remark(position))):
            return Caption(place, self._name(position), self.theme.quiet_text)
        note = self.commentary.note(number)
        if remark.judgement.is_slip and remark.explanation:  # The note begins with the advice.
            note = _("Better: {advice}").format(advice=note)
        return Caption(
            _("Your move {number} of {length}").format(number=number, length=length),
            self._name(position),
            judgement_colour(remark.judgement, self.theme),
            grade(remark, self.commentary.valuation),
            note,
        )

    def _of_the_end(self) -> Caption:
        history, verdicts = self.history, self.chart.verdicts
        ending = _ENDINGS[history.outcome.status]
        if history.resigned:  # To accept "End game" when nothing can be done is not to give up.
            ending = _("Lost") if history.game.table().is_dead(history.state) else _("Resigned")
        has_moves = history.game.rules.outcome(history.state).status is Status.PLAYING
        verdict = VERDICT_WORDS[verdicts[-1]] if verdicts and has_moves else ""
        is_tagged = any(each.spoilt for each in self.chart.remarks)
        key = _("Each number on the table is the move that stranded what lies there.") * is_tagged
        return Caption(_("The last position"), ending, self.theme.quiet_text, verdict, key)

    def _name(self, position: int) -> str:
        return self.describe(self.history.state_after(position), self.history.line[position])
