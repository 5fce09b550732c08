"""A review in words, for the window and the command line alike."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from parlour.analysis.findings import Foresight, Judgement, Review
from parlour.core.i18n import _, ngettext
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.search.coach import Verdict

JUDGEMENT_WORDS = {
    Judgement.SOUND: _("Keeps the win"),
    Judgement.LOSING: _("Loses the game"),
    Judgement.ALREADY_LOST: _("Already lost"),
    Judgement.UNSETTLED: _("Not settled"),
    Judgement.BEST: _("Best"),
    Judgement.GOOD: _("Good"),
    Judgement.INACCURACY: _("Inaccuracy"),
    Judgement.MISTAKE: _("Mistake"),
    Judgement.BLUNDER: _("Blunder"),
    Judgement.UNGRADED: _("Not graded"),
}
VERDICT_WORDS = {
    Verdict.WIN: _("Winnable"),
    Verdict.UNKNOWN: _("Not settled"),
    Verdict.LOSS: _("Lost"),
}
_FORESIGHT_WORDS = {
    Foresight.IN_VIEW: _("You could have known: nothing was hidden."),
    Foresight.FORESEEABLE: _(
        "You could have known: the coach, seeing only what you saw, finds a better move."
    ),
    Foresight.LUCK: _(
        "That was bad luck: seeing only what you saw, the coach plays your move too."
    ),
    Foresight.OTHER_LUCK: _(
        "That was bad luck: seeing only what you saw, the coach also goes wrong there."
    ),
    Foresight.UNSETTLED: _(
        "Whether the coach’s own choice would have kept the win is not settled."
    ),
}


class Headline(NamedTuple):
    title: str
    detail: str
    position: int
    """The one to look at first."""


class Commentary(Generic[StateT, MoveT]):
    def __init__(
        self,
        history: History[StateT, MoveT],
        review: Review[MoveT],
        describe: Callable[[StateT, MoveT], str],
    ) -> None:
        """`describe` names a move, given the state in which it is about to be made."""
        self._history = history
        self._review = review
        self._describe = describe
        self._length = len(review.remarks)

    def headline(self) -> Headline:
        if not self._review.verdicts:
            return self._points_headline()
        title, detail, position = self._verdict_headline()
        if (line := self._review.coach_line) and self._history.outcome.status is not Status.WON:
            detail += " " + ngettext(
                "The coach wins this deal in {count} move.",
                "The coach wins this deal in {count} moves.",
                len(line.moves),
            ).format(count=len(line.moves))
        return Headline(title, detail, position)

    def played(self, number: int) -> str:
        return self._name(number, self._history.line[number - 1])

    def grade(self, number: int) -> str:
        remark = self._review.remarks[number - 1]
        words = JUDGEMENT_WORDS[remark.judgement]
        if remark.better is None or not self._review.expected_scores:
            return words
        return _("{grade}, gives up {points:.1f}").format(grade=words, points=remark.cost)

    def better(self, number: int) -> str:
        """The better move and its reason, or nothing."""
        remark = self._review.remarks[number - 1]
        if remark.better is None:
            return ""
        sentence = _("Better: {move} ({reason}).") if remark.reason else _("Better: {move}.")
        return sentence.format(move=self._name(number, remark.better), reason=remark.reason)

    def _name(self, number: int, move: MoveT) -> str:
        return self._describe(self._history.state_after(number - 1), move)

    def _verdict_headline(self) -> Headline:
        review, last = self._review, self._review.last_winnable
        if self._history.outcome.status is Status.WON:
            return self._win_headline()
        if number := review.turning_point:
            assert review.foresight
            title = _("Move {number} lost the game").format(number=number)
            return Headline(title, _FORESIGHT_WORDS[review.foresight], number - 1)
        if review.first_lost == 0:
            detail = _("No way of playing wins it, even with everything in view.")
            return Headline(_("This deal could never be won"), detail, 0)
        if last == self._length:
            resigned = self._history.resigned
            title = _("You resigned a winnable game") if resigned else _("This can still be won")
            return Headline(title, _("A winning line starts from the last position."), last)
        return self._unsettled_headline()

    def _unsettled_headline(self) -> Headline:
        last, lost = self._review.last_winnable, self._review.first_lost
        if last is None:
            detail = _("The coach found no win, and no proof that there is none.")
            if lost is not None:
                detail += " " + _("After move {number} the game was lost.").format(number=lost)
            return Headline(_("This deal is not settled"), detail, 0)
        if lost is None:
            title = _("Not settled from move {first}")
            detail = _("It could be won until then. After it, the coach has no proof either way.")
        else:
            title = _("Lost between moves {first} and {last}")
            detail = _("After move {first} the coach finds no win, but cannot yet prove a loss.")
        first = last + 1
        return Headline(title.format(first=first, last=lost), detail.format(first=first), last)

    def _win_headline(self) -> Headline:
        title = ngettext("Won in {count} move", "Won in {count} moves", self._length)
        detail = _("Every move kept the win.")
        if line := self._review.coach_line:
            count = len(line.moves)
            if count < self._length:
                detail = _("The coach takes {count}, which is {fewer} fewer.")
            elif count > self._length:
                detail = _("That beats the coach, who takes {count}.")
            else:
                detail = _("That equals the coach.")
            detail = detail.format(count=count, fewer=self._length - count)
        return Headline(title.format(count=self._length), detail, 0)

    def _points_headline(self) -> Headline:
        review, worst = self._review, self._review.costliest
        title = _("You scored {score:,}").format(score=review.scores[-1])
        sentences = []
        if review.coach_scores:
            if self._history.outcome.status is not Status.FINISHED:
                title = _("You stopped at {score}").format(score=review.scores[-1])
            sentences += [
                _("On the same cards the coach scores {score}.").format(
                    score=review.coach_scores[-1]
                ),
                _("Your moves gave up {points:.1f} expected points.").format(
                    points=sum(remark.cost or 0 for remark in review.remarks)
                ),
            ]
        if worst:
            sentences.append(
                ngettext(
                    "The costliest was move {numbers}.",
                    "The costliest were moves {numbers}.",
                    len(worst),
                ).format(numbers=", ".join(map(str, worst)))
            )
        elif review.remarks:
            sentences.append(_("No move was far from the coach’s own."))
        else:
            sentences.append(_("No move has been made."))
        return Headline(title, " ".join(sentences), worst[0] - 1 if worst else 0)
