"""The coach's findings in words, for the window and the command line alike."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple

from parlour.analysis.findings import Foresight, Ranking, Remark, Review
from parlour.analysis.scales import SCALES, Judgement, Scale
from parlour.core.facts import Fact
from parlour.core.i18n import _, capitalised, ngettext
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate, Unit

JUDGEMENT_WORDS = {
    Judgement.BEST: _("Best"),
    Judgement.GOOD: _("Good"),
    Judgement.INACCURACY: _("Inaccuracy"),
    Judgement.MISTAKE: _("Mistake"),
    Judgement.BLUNDER: _("Blunder"),
}
VERDICT_WORDS = {
    Verdict.WIN: _("Winnable"),
    Verdict.UNKNOWN: _("Not settled"),
    Verdict.LOSS: _("Lost"),
}
_FORESIGHT_WORDS = {
    Foresight.IN_VIEW: _("Move {number} lost the game, with nothing hidden."),
    Foresight.FORESEEABLE: _(
        "Seeing every card, move {number} lost the game, and the odds were against it."
    ),
    Foresight.LUCK: _(
        "Seeing every card, move {number} lost the game, but you could not have known."
    ),
    Foresight.OTHER_LUCK: _(
        "Seeing every card, move {number} lost the game, though the coach’s choice loses too."
    ),
    Foresight.UNSETTLED: _("Seeing every card, move {number} lost the game."),
}


def sentences(*parts: str) -> str:
    return " ".join(capitalised(part) for part in parts if part)


def cost(before: Estimate, after: Estimate, scale: Scale) -> str:
    """What a move gave up, as a clause: "takes the chance from about 75% to about 55%"."""
    if scale.unit is Unit.CHANCE:
        if after.value <= 0 and not after.error and not after.shows_more:
            return _("throws the win away") if before.value >= 1 else _("leaves no chance")
        words = _("takes the chance from {before} to {after}")
        return words.format(before=scale.value(before), after=scale.value(after))
    if after.shortfall and not before.shortfall:
        return (
            _("leaves no win that the coach can find") if after.error else _("throws the win away")
        )
    if after.shortfall > before.shortfall:
        count = after.shortfall - before.shortfall
        return ngettext(
            "leaves {count} more pane in the best ending found",
            "leaves {count} more panes in the best ending found",
            count,
        ).format(count=count)
    words = _("gives up {amount}") if scale.unit is Unit.POINTS else _("costs about {amount}")
    return words.format(amount=scale.amount(before.value - after.value))


def grade(remark: Remark[MoveT], scale: Scale) -> str:
    words = JUDGEMENT_WORDS[remark.judgement]
    return (
        f"{words}: {cost(remark.before, remark.after, scale)}"
        if remark.judgement.is_slip
        else words
    )


def fault(why: Fact | None, merit: str = _("A better move {fact}.")) -> str:
    """What is wrong with a move, without giving the better one away."""
    if why is None:
        return ""
    words = _("It {fact}.") if why.motif.is_fault else merit
    return words.format(fact=why.words)


def refusal(move: str, its_cost: str, why: Fact | None) -> tuple[str, tuple[str, ...]]:
    """Of a wrong try: the words, and what to light. Neither gives the answer away."""
    words = _("No: {move} {cost}.").format(move=move, cost=its_cost)
    lit = why.lit if why and why.motif.is_fault else ()
    return sentences(words, fault(why), _("Try again.")), lit


def correction(remark: Remark[MoveT], best: str) -> str:
    """What is wrong with a move, and the better one."""
    if remark.why and not remark.why.motif.is_fault:
        return _("Better: {move}, which {fact}.").format(move=best, fact=remark.why.words)
    return sentences(fault(remark.why), _("Better: {move}.").format(move=best))


def hint(ranking: Ranking[MoveT], place: int, name: str, scale: Scale) -> str:
    """Of the move at that place, which is called `name`."""
    remark, count = ranking.remarks[place], len(ranking.remarks)
    value = scale.value(remark.after)
    if not place:
        if ranking.is_dead:
            value = _("this game can no longer be won")
        elif scale.unit is Unit.CHANCE:
            value = _("chance: {value}").format(value=value) if remark.after.value > 0 else value
        elif scale.unit is Unit.MOVES:
            return _("Hint: {move} — {reason}").format(move=name, reason=ranking.reason)
        elif scale.unit is Unit.PIECES:
            value = _("{value} to clear the level").format(value=value)
        else:
            value = _("expect {value}").format(value=value)
        words = _("Hint: {move} — {reason}. {value}.")
        return words.format(move=name, reason=ranking.reason, value=sentences(value))
    if remark.judgement is Judgement.BEST:
        verdict = _("As good as the hint.")
    else:
        verdict = fault(remark.why, _("The hinted move {fact}."))
    words = _("Move {place} of {count}: {move} — {value}.")
    return sentences(words.format(place=place + 1, count=count, move=name, value=value), verdict)


class Headline(NamedTuple):
    title: str
    summary: str
    """What there was to be had, what play gave away, and what luck did."""
    proof: str
    """What is known with every card seen."""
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
        self.scale = SCALES[history.game.unit]
        self._history = history
        self._review = review
        self._describe = describe
        self._is_won = history.outcome.status is Status.WON

    def headline(self) -> Headline:
        review = self._review
        first = next(iter(review.costliest), review.turning_point or 1)
        return Headline(self._title(), self._summary(), self._proof(), first - 1)

    def name(self, number: int, move: MoveT) -> str:
        return self._describe(self._history.state_after(number - 1), move)

    def note(self, number: int) -> str:
        """Why a move was a slip, what it spoilt, and what luck then did."""
        remark, parts = self._review.remarks[number - 1], []
        if remark.judgement.is_slip:
            parts.append(correction(remark, self.name(number, remark.best)))
        elif number == self._review.turning_point and remark.why and remark.why.motif.is_fault:
            parts.append(
                _("In hindsight it lost the game: it {fact}.").format(fact=remark.why.words)
            )
        if remark.spoilt:
            parts.append(_("The move played {fact}.").format(fact=remark.spoilt.words))
        if self.scale.is_stroke_of_luck(remark.luck):
            words = _("Good luck: what came next was worth {amount}.")
            words = words if remark.luck > 0 else _("Bad luck: what came next cost {amount}.")
            parts.append(words.format(amount=self.scale.amount(remark.luck)))
        return sentences(*parts)

    def accuracy(self) -> str:
        accuracy = self._review.accuracy
        return "" if accuracy is None else _("Accuracy {percent:.0f}%").format(percent=accuracy)

    def coachs_game(self) -> str:
        review = self._review
        (status, score), count = review.coach_outcome, len(review.coach_line.moves)
        match self.scale.unit:
            case Unit.POINTS:
                return _("On the same cards the coach scores {score}.").format(score=score)
            case Unit.MOVES if review.par:
                return _("Par for this board is {count}.").format(
                    count=self.scale.amount(review.par)
                )
            case Unit.MOVES:
                return _("The coach finds no win on this board.")
            case Unit.PIECES if status is Status.WON:
                words = _("The coach clears the first level with {count}.")
                return words.format(count=self.scale.amount(count))
            case Unit.PIECES:
                return _("The coach does not clear the first level.")
        if status is Status.WON:
            return _("Without peeking, the coach wins this deal.")
        return _("Without peeking, the coach loses this deal, scoring {score}.").format(score=score)

    def _title(self) -> str:
        review = self._review
        if review.costliest:
            return _("Move {number} cost the most").format(number=review.costliest[0])
        if not review.remarks:
            return _("No move has been made")
        if review.accuracy is None:
            return _("No choice made a difference")
        return _("Well played") if self._is_won else _("No slip to speak of")

    def _summary(self) -> str:
        rest = self._lengthening() if self.scale.unit is Unit.MOVES else self._play_and_luck()
        return sentences("; ".join((self._start(), *rest)) + ".")

    def _start(self) -> str:
        start, scale = self._review.values[0], self.scale
        if scale.unit is Unit.CHANCE and start.value in (0, 1) and not start.error:
            return _("the win was there to be had") if start.value else _("there was no chance")
        words = {
            Unit.CHANCE: _("your chance at the start was {value}"),
            Unit.POINTS: _("at the start you could expect {value}"),
            Unit.MOVES: _("at the start there was {value}"),
            Unit.PIECES: _("the first level needed {value}"),
        }[scale.unit]
        return words.format(value=scale.value(start))

    def _play_and_luck(self) -> Iterator[str]:
        review, scale = self._review, self.scale
        play = _("your play gave away {amount}")
        if not round(scale.figure(review.given_up)):
            play = _("your play gave nothing away")
        elif scale.unit is Unit.CHANCE and review.given_up > 1:
            play = _("your slips, added up, gave away {amount}")
        yield play.format(amount=scale.amount(review.given_up))
        if round(scale.figure(review.luck)):
            luck = _("luck brought {amount}") if review.luck > 0 else _("luck took {amount}")
            if scale.unit is Unit.PIECES:
                luck = _("luck saved {amount}") if review.luck > 0 else _("luck cost {amount}")
            yield luck.format(amount=scale.amount(review.luck))

    def _lengthening(self) -> Iterator[str]:
        """Only while a win is in sight are values the lengths of games."""
        if self._review.values[0].shortfall:
            return
        wins = [each for each in self._review.values if not each.shortfall]
        if longer := wins[-1].value - wins[0].value:
            yield _("your play made it {amount} longer").format(amount=self.scale.amount(longer))
        else:
            yield _("your play made it no longer")
        if len(wins) < len(self._review.values):
            yield _("after move {number} the coach finds no win").format(number=len(wins))

    def _proof(self) -> str:
        review, last, lost = self._review, self._review.last_winnable, self._review.first_lost
        if not review.verdicts or self._is_won:
            return ""
        if review.foresight:
            return _FORESIGHT_WORDS[review.foresight].format(number=review.turning_point)
        if lost == 0:
            return _("This deal could never be won, even with everything in view.")
        if last == len(review.remarks):
            resigned = self._history.resigned
            return _("You resigned a winnable game.") if resigned else _("This can still be won.")
        parts = [_("Whether this deal could be won is not settled.")]
        if last is not None:
            parts = [_("A win is proved before move {number}.").format(number=last + 1)]
        if lost is not None:
            parts.append(_("A loss is proved after move {number}.").format(number=lost))
        return sentences(*parts)
