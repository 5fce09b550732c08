"""The valuation of Poker Solitaire."""

from collections.abc import Iterator, Sequence

from parlour.core.i18n import _
from parlour.core.rules import MoveT, Outcome
from parlour.games.poker.rules import CELLS
from parlour.search.odds import Estimate, Odds
from parlour.valuation.base import SURE_ERRORS, Valuation

_STAKE = 25
"""Careless play still scores, so a choice is measured against this many points and not them all."""


def shown_loss(best: Estimate, played: Estimate) -> int:
    """The table shows each cell's value in whole points, and a loss is the difference of those."""
    return round(best.value) - round(played.value)


class ExpectedScore(Valuation):
    """A value is the final score to expect."""

    unit = "points"
    title = _("Final score to expect")
    thresholds = (0.05, 1.5, 4, 10)

    def _stake(self, position: Estimate, best: float) -> float:
        return _STAKE

    def _gap_to_judge(self, odds: Odds[MoveT], move: MoveT) -> float:
        return shown_loss(odds.position, odds.moves[move])

    def is_surely_worse(self, odds: Odds[MoveT], move: MoveT) -> bool:
        """The shown loss is tested, so that two moves with one figure get one judgement."""
        return self._gap_to_judge(odds, move) >= max(SURE_ERRORS * odds.moves[move].error, 1)

    def cost(self, best: Estimate, played: Estimate) -> str:
        return _("gives up {amount}").format(amount=self.amount(shown_loss(best, played)))

    def mark(self, best: Estimate, played: Estimate) -> str:
        return f"−{shown_loss(best, played)}"

    def loss_label(self, best: Estimate, played: Estimate) -> str:
        loss = shown_loss(best, played)
        return f"−{self.amount(loss)}" if loss else _("As good")

    def forecast(self, best: Estimate) -> str:
        return _("you can expect to score {value}").format(value=self.value(best))

    def opening(self, start: Estimate) -> str:
        return _("at the start you could expect {value}").format(value=self.value(start))

    def coachs_game(self, outcome: Outcome, length: int, par: int | None) -> str:
        return _("On the same cards the coach scores {score}.").format(score=outcome.score)

    def account(self, values: Sequence[Estimate], given_up: float, luck: float) -> Iterator[str]:
        """Luck takes up the rounding, so that the figures add up as they are printed."""
        change = round(values[-1].value) - round(values[0].value)
        return super().account(values, given_up, change + round(given_up))

    def gap_to_coach(self, values: Sequence[Estimate], given_up: float, coach: Outcome) -> str:
        """Both games begin at one value and the coach gives nothing up, so the rest is luck."""
        if len(values) < len(CELLS):
            return ""
        gap, play = coach.score - round(values[-1].value), round(given_up)
        if gap > 0 and play == 0:
            words = _("The gap of {gap} is all luck: the cards happened to suit its grid better.")
        elif gap > play:
            words = _(
                "Your play explains {play} of the gap, and luck the other {luck}: the cards "
                "happened to suit its grid better."
            )
        elif gap == play:
            words = _("The gap of {gap} all came from your play.") if gap else ""
        elif play == 0:
            words = _("Your lead of {gap} is luck: the cards happened to suit your grid better.")
        else:
            words = _("Your play cost {play}, but your luck was {luck} better than the coach’s.")
        luck = self.amount(gap - play)
        return words.format(gap=self.amount(gap), play=self.amount(play), luck=luck)
