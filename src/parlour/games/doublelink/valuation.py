"""The valuation of DoubleLink."""

from collections.abc import Iterable, Iterator, Sequence

from parlour.core.i18n import _, ngettext
from parlour.core.plans import Reason
from parlour.core.rules import MoveT, Outcome, Status
from parlour.games.doublelink.entry import BLOCKED
from parlour.search.odds import Estimate, Odds
from parlour.valuation.base import Choice, Judgement, Valuation

_AT_RISK, _LIKELY, _HOPELESS = 125, 200, 270
"""A top-out counts as 300 pieces. So these values are mostly risk, and words must not count them
as pieces. From the last one on, a top-out is nearly certain."""
_TOP_OUT = 300
_LEEWAY = 40
"""A choice has the rest of the level at stake, and this many pieces more."""
_LEAST_RECKLESS = 2
"""A move that crowds the entry is a mistake if it gives up even this many pieces."""


class PiecesToClear(Valuation):
    """A value is the number of pieces to expect until the level is cleared."""

    unit = "pieces"
    title = _("Pieces to clear the level")
    thresholds = (0.05, 3, 8, 25)
    sign = -1
    is_additive = False
    covers_whole_game = False
    luck_words = _("lucky colours saved you {amount}"), _("unlucky colours cost you {amount}")

    def judge(self, odds: Odds[MoveT], move: MoveT, why: Reason | None) -> Judgement:
        judgement = super().judge(odds, move, why)
        is_let_off = not judgement.is_mistake and not self.is_past_saving(odds)
        return Judgement.MISTAKE if is_let_off and _is_reckless(odds, move) else judgement

    def is_surely_worse(self, odds: Odds[MoveT], move: MoveT) -> bool:
        return _is_reckless(odds, move) or super().is_surely_worse(odds, move)

    def is_past_saving(self, odds: Odds[MoveT]) -> bool:
        return odds.is_dead or odds.position.value >= _HOPELESS

    def luck(self, played: Estimate, following: Estimate) -> float:
        # The move's own piece is spent. One that clears a level is followed by a fresh count.
        return played.value - 1 - following.value if played.value > 1 else 0.0

    def _worth(self, position: Estimate) -> float:
        return _TOP_OUT - position.value

    def _stake(self, position: Estimate, best: float) -> float:
        return position.value + _LEEWAY

    def _levels(self, choices: Sequence[Choice]) -> Iterable[Sequence[Choice]]:
        start = 0
        for end, (_position, move) in enumerate(choices, 1):
            if end == len(choices) or (move and move.value <= 1):
                yield choices[start:end]
                start = end

    def is_stroke_of_luck(self, luck: float) -> bool:
        """A swing as large as a blunder is a change in the risk, which is no count of pieces."""
        return super().is_stroke_of_luck(luck) and abs(luck) < self.thresholds[-1]

    def _amount_words(self, count: int) -> str:
        return ngettext("{count} piece", "{count} pieces", count)

    def value(self, estimate: Estimate) -> str:
        if estimate.peril == BLOCKED:
            return _("the pile reaches the top")
        if estimate.value >= _LIKELY:
            return _("the pile is likely to reach the top")
        if estimate.value >= _AT_RISK:
            return _("the pile may reach the top")
        return super().value(estimate)

    def headline(self, best: Estimate) -> tuple[str, str]:
        """A risk is no count of pieces, so it has a caption of its own."""
        is_risk = best.peril == BLOCKED or best.value >= _AT_RISK
        return _("What to expect") if is_risk else self.title, self.value(best)

    def cost(self, best: Estimate, played: Estimate) -> str:
        if played.peril == BLOCKED:
            return _("ends the game")
        return (
            _("risks ending the game")
            if self._is_risk(best, played)
            else super().cost(best, played)
        )

    def mark(self, best: Estimate, played: Estimate) -> str:
        if played.peril == BLOCKED:
            return _("End")
        return _("Risk") if self._is_risk(best, played) else super().mark(best, played)

    def loss_label(self, best: Estimate, played: Estimate) -> str:
        if played.peril == BLOCKED:
            return _("Ends the game")
        return _("Risky") if self._is_risk(best, played) else super().loss_label(best, played)

    def _is_risk(self, best: Estimate, played: Estimate) -> bool:
        is_blunder = self.judge_gap(played.value - best.value) is Judgement.BLUNDER
        return is_blunder or played.peril > best.peril

    def forecast(self, best: Estimate) -> str:
        if best.value >= _HOPELESS:
            return _("nothing within reach is likely to save the game")
        if best.value >= _AT_RISK:
            return self.value(best)
        return _("expect {value} to clear the level").format(value=self.value(best))

    def opening(self, start: Estimate) -> str:
        """A count for the first level would be taken for the player's own, or for the game's."""
        if start.value >= _AT_RISK:
            return _("the first level was hard to survive")
        return _("the aim is to clear each level with few pieces")

    def account(self, values: Sequence[Estimate], given_up: float, luck: float) -> Iterator[str]:
        """Sums mean nothing here: a chance that is passed over ten times is counted ten times."""
        if values[-1].peril == BLOCKED:
            words = _("the game ended when the pile reached the top after {amount}")
            yield words.format(amount=self.amount(len(values) - 1))

    def coachs_game(self, outcome: Outcome, length: int, par: int | None) -> str:
        if outcome.status is not Status.WON:
            return _("The coach does not clear the first level.")
        return _("The coach clears the first level with {count}.").format(count=self.amount(length))


def _is_reckless(odds: Odds[MoveT], move: MoveT) -> bool:
    """The coach's keys never fumble, so it pays less for a crowded entry than a person does."""
    return odds.moves[move].peril > odds.position.peril and odds.gap(move) >= _LEAST_RECKLESS
