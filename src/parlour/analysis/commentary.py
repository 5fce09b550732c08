"""The coach's findings in words, for the window and the command line alike."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from parlour.analysis.causes import cause_of, hides_cards, losing_slip
from parlour.analysis.findings import Foresight, Ranking, Remark, Review
from parlour.core.i18n import _, capitalised
from parlour.core.losses import Loss
from parlour.core.plans import Explanation, Reason
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate
from parlour.valuation.base import Judgement, Valuation

_NEARLY_PERFECT = 90
JUDGEMENT_WORDS = {
    Judgement.BEST: _("Best"),
    Judgement.GOOD: _("Good"),
    Judgement.INACCURACY: _("Inaccuracy"),
    Judgement.MISTAKE: _("Mistake"),
    Judgement.BLUNDER: _("Blunder"),
}
VERDICT_WORDS = {
    Verdict.WIN: _("Winnable"),
    Verdict.UNKNOWN: _("Not known"),
    Verdict.LOSS: _("Lost"),
}
_FORESIGHT_WORDS = {
    Foresight.IN_VIEW: _("Move {number} lost the game, with nothing hidden."),
    Foresight.FORESEEABLE: _(
        "It finds that move {number} lost the game, and the odds were against that move too."
    ),
    Foresight.LUCK: _(
        "It finds that move {number} lost the game, though the odds were not against that move."
    ),
    Foresight.OTHER_LUCK: _(
        "It finds that move {number} lost the game, though the coach’s choice there loses too."
    ),
    Foresight.UNSETTLED: _("It finds that move {number} lost the game."),
}


def sentences(*parts: str) -> str:
    return " ".join(capitalised(part) for part in parts if part)


def grade(remark: Remark[MoveT], valuation: Valuation) -> str:
    words = JUDGEMENT_WORDS[remark.judgement]
    if remark.judgement.is_slip:
        return f"{words}: {valuation.cost(remark.before, remark.after)}"
    return words


def refusal(move: str, its_cost: str, why: Reason | None) -> str:
    """Returns words for a wrong try, which do not give the answer away."""
    words = _("No, {move} {cost}.").format(move=move, cost=its_cost)
    return sentences(words, why.clue if why else "", _("Try again."))


def explained(explanation: Explanation[MoveT]) -> str:
    """Says what to play, what that is for, and why the other move is worse."""
    better, _other, reason = explanation
    return sentences(better.advice, better.purpose, reason.words if reason else "")


def hint_reason(ranking: Ranking[MoveT]) -> str:
    better, _other, reason = ranking.explanation
    tie = _("Other moves are about as good.") if ranking.is_tied and not ranking.is_dead else ""
    return sentences(better.purpose, reason.words if reason else tie)


def hint(ranking: Ranking[MoveT], place: int, name: str, valuation: Valuation) -> str:
    """Describes the move at that place in the ranking, calling it `name`."""
    remark = ranking.remarks[place]
    if not place:
        dead = _("this game can no longer be won")
        forecast = dead if ranking.is_dead else valuation.forecast(remark.after)
        advice = ranking.explanation.better.advice
        return sentences(advice, hint_reason(ranking), forecast and f"{forecast}.")
    if remark.judgement.is_slip:
        verdict = _("It {cost}.").format(cost=valuation.cost(remark.before, remark.after))
    elif remark.judgement is Judgement.BEST:
        verdict = _("It is as good as the hint.")
    elif remark.why or remark.after.shortfall > remark.before.shortfall:
        verdict = _("It is not quite as good.")
    else:
        verdict = _("The coach cannot be sure that it is any worse.")
    words = _("The second-best move is {move}.") if place == 1 else _("The next best is {move}.")
    return sentences(words.format(move=name), verdict, remark.why.words if remark.why else "")


class Headline(NamedTuple):
    title: str
    summary: str
    """These few sentences say what decided the game, and the one thing to do differently."""
    proof: str
    """This is what the solver found, with every card seen."""
    position: int
    """The review opens on the position with this number."""


class Commentary(Generic[StateT, MoveT]):
    def __init__(
        self,
        history: History[StateT, MoveT],
        review: Review[MoveT],
        describe: Callable[[StateT, MoveT], str],
    ) -> None:
        """`describe` names a move, given the state in which it is about to be made."""
        self.valuation = history.game.valuation
        self._history = history
        self._review = review
        self._describe = describe
        self._is_won = history.outcome.status is Status.WON
        self.cause = cause_of(history, review)

    def headline(self) -> Headline:
        """The summary never names the better move, since the player may want to find it."""
        review = self._review
        end = len(review.remarks) + 1 if self.cause.is_resignation else None
        first = end or self.cause.slip or self._unluckiest() or review.turning_point or 1
        summary = sentences(self._decider(), self._lesson())
        return Headline(self._title(), summary, self._proof(), first - 1)

    def name(self, number: int, move: MoveT) -> str:
        return self._describe(self._history.state_after(number - 1), move)

    def note(self, number: int) -> str:
        """Says why a move was a slip, what it spoilt, and what luck then did."""
        remark, parts = self._review.remarks[number - 1], []
        if remark.judgement.is_slip and remark.explanation:
            parts.append(explained(remark.explanation))
        elif number == self._review.turning_point and remark.why:
            parts += [_("As the hidden cards lay, this move lost the game."), remark.why.clue]
        # A slip's reason compares best play, so how the player went on would only muddle it.
        if remark.spoilt and not parts:
            parts.append(_("The move played {fact}.").format(fact=remark.spoilt.words))
        if self.valuation.is_stroke_of_luck(remark.luck):
            words = _("After the move played, {luck}.")
            parts.append(words.format(luck=self.valuation.stroke(remark.after, remark.luck)))
        return sentences(*parts)

    def accuracy(self) -> str:
        accuracy = self._review.accuracy
        return "" if accuracy is None else _("Accuracy {percent:.0f}%").format(percent=accuracy)

    def coachs_game(self) -> str:
        review, record = self._review, self._history.record
        if record.has_unknowns:
            words = _("{unknowns}, so the game is judged by the odds alone.")
            return capitalised(words.format(unknowns=record.describe_unknowns()))
        length = len(review.coach_line.moves)
        return sentences(
            self.valuation.coachs_game(review.coach_outcome, length, review.par),
            self.valuation.gap_to_coach(review.values, review.given_up, review.coach_outcome),
        )

    def _title(self) -> str:
        review, (loss, slip, is_resignation) = self._review, self.cause
        if loss is Loss.HOPELESS:
            return _("This deal could not be won")
        if loss is Loss.UNLUCKY:
            return _("Bad luck decided this game")
        if is_resignation:
            return _("You resigned too soon")
        if self._is_decisive():
            return _("Move {number} lost the game").format(number=slip)
        if slip and slip == review.start_of_trouble:
            return _("The trouble began at move {number}").format(number=slip)
        if slip:
            return _("Move {number} cost the most").format(number=slip)
        if loss:
            return _("The win slipped away")
        if not review.remarks:
            return _("No move has been made")
        if review.accuracy is None:
            return _("No choice made a difference")
        return _("Well played") if self._is_won else _("The coach finds no slip")

    def _decider(self) -> str:
        """Says in one sentence what decided the game, or has mattered most so far."""
        review, valuation, loss = self._review, self.valuation, self.cause.loss
        values = review.values
        if review.par:  # The coach's own game may be shorter than the win that the review found.
            values = (Estimate(review.par), *values[1:])
        fault, opening = self._fault(), valuation.opening(values[0])
        if loss is Loss.HOPELESS and not hides_cards(self._history):
            return _("No way of playing wins it.")
        if loss in (Loss.HOPELESS, Loss.UNLUCKY):
            luck = _("As the hidden cards lay, no way of playing could win")
            if loss is Loss.UNLUCKY:
                luck = self._bad_luck()
            words = _("{luck}, though by what you could see, {fault}.") if fault else "{luck}."
            return words.format(luck=luck, fault=fault)
        if self.cause.is_resignation:
            return f"{fault}."
        remark = self._slip()
        if self._is_decisive() and remark and remark.judgement.is_slip:
            words = _("The game could still be won until move {number}, which {cost}.")
            if review.foresight is not Foresight.IN_VIEW:
                words = _(
                    "As the hidden cards lay, the game was lost at move {number}, and the odds "
                    "were against that move: it {cost}."
                )
            cost = valuation.cost(remark.before, remark.after)
            return words.format(number=self.cause.slip, cost=cost)
        account = valuation.account(values, review.given_up, review.luck)
        clauses = [each for each in (opening, *(list(account) or [fault])) if each]
        if len(clauses) == 1:
            return f"{opening}."
        return _("{clauses}, and {last}.").format(clauses=", ".join(clauses[:-1]), last=clauses[-1])

    def _fault(self) -> str:
        """Names the one thing to do differently in a clause, which is empty if there is none."""
        if self.cause.is_resignation:
            return self.valuation.resignation(self._review.values[-1])
        if (remark := self._slip()) is None or not remark.judgement.is_slip:
            return ""
        return _("your costliest move was move {number}, which {cost}").format(
            number=self.cause.slip, cost=self.valuation.cost(remark.before, remark.after)
        )

    def _lesson(self) -> str:
        if self.cause.is_resignation:
            return _("Next time, play on, or ask for a hint before you give up.")
        if remark := self._slip():
            tips = self._history.game.teaching().tips
            again = _("Look at move {number} again, and see what else you could have played.")
            tip = tips.get(remark.why.motif) if remark.why else None
            return tip or again.format(number=self.cause.slip)
        if self.cause.loss is Loss.THROWN_AWAY:
            return _("No one move stands out, so compare your game with the winning line.")
        if (accuracy := self._review.accuracy) is None:
            return ""
        if accuracy < _NEARLY_PERFECT:
            return _("No move was a clear slip, though small losses lowered your accuracy.")
        return _("The coach has no move of yours to correct.")

    def _is_decisive(self) -> bool:
        return self.cause.loss is Loss.THROWN_AWAY and losing_slip(self._review) is not None

    def _slip(self) -> Remark[MoveT] | None:
        return self._review.remarks[self.cause.slip - 1] if self.cause.slip else None

    def _unluckiest(self) -> int | None:
        """In a game that luck lost, returns the number of the move that had its worst stroke."""
        lucks = [remark.luck for remark in self._review.remarks]
        worst = min(lucks, default=0.0)
        is_stroke = worst < 0 and self.valuation.is_stroke_of_luck(worst)
        return lucks.index(worst) + 1 if is_stroke and self.cause.loss is Loss.UNLUCKY else None

    def _bad_luck(self) -> str:
        if (number := self._unluckiest()) is None or self._fault():
            return _("The hidden cards went against you")
        remark = self._review.remarks[number - 1]
        luck = self.valuation.stroke(remark.after, remark.luck)
        return _("After move {number}, {luck}").format(number=number, luck=luck)

    def _proof(self) -> str:
        if not self._review.verdicts:
            return ""
        sight = _("The solver sees every card, which you and the coach could not.")
        return sentences(sight if hides_cards(self._history) else "", self._solvers_finding())

    def _solvers_finding(self) -> str:
        review, last, lost = self._review, self._review.last_winnable, self._review.first_lost
        if self._is_won:
            return _("The game could be won at every move.")
        if review.foresight:
            return _FORESIGHT_WORDS[review.foresight].format(number=review.turning_point)
        if lost == 0:
            return _("No way of playing wins this deal.")
        if last == len(review.remarks):
            resigned = _("You resigned a game that could still be won.")
            return resigned if self._history.resigned else _("The game can still be won.")
        if last is None and lost is None:
            return _("The solver could not tell whether this deal can be won.")
        if last is None:
            words = _("The game was lost by move {lost}, and may have been lost from the start.")
        elif lost is None:
            words = _("The game could be won until move {first} at least. The rest is not known.")
        else:
            words = _("One of moves {first} to {lost} lost the game, but which is not known.")
        return words.format(first=(last or 0) + 1, lost=lost)
