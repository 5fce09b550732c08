"""The valuation: all that differs between one kind of value and another."""

import math
import sys
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from parlour.core.i18n import _, ngettext
from parlour.core.plans import Reason
from parlour.core.rules import MoveT, Outcome
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate, Odds

SURE_ERRORS = 2
"""A gap is believed only if it is at least this many standard errors wide."""
_LEAST_STAKE = 1 / 3
"""A choice has at least this share of the game's best position at stake."""


class Judgement(StrEnum):
    """`parlour review --json` prints these values."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_slip(self) -> bool:
        return self not in (Judgement.BEST, Judgement.GOOD)

    @property
    def is_mistake(self) -> bool:
        return self in (Judgement.MISTAKE, Judgement.BLUNDER)


class Choice(NamedTuple):
    """A player had a position, and made a move. A resignation has no move."""

    position: Estimate
    move: Estimate | None


class Valuation(ABC):
    """The defaults suit an expected score. Other kinds of value override what differs."""

    unit: str
    title: str
    thresholds: tuple[float, float, float, float]
    """A good move, an inaccuracy, a mistake and a blunder give up at least this much."""
    sign = 1
    """The sign is 1 where a higher value is better, and -1 where a lower one is."""
    bounds: tuple[float, ...] = ()
    """A chart always spans these values."""
    is_additive = True
    """If true, a game changes the value by all its luck less all that it gave up."""
    covers_whole_game = True
    """If false, values and the coach's own game reach only to the end of a level."""
    luck_words = (
        _("the luck of the draw added {amount} to your score"),
        _("the luck of the draw took {amount} off your score"),
    )

    # Judging

    def believed(self, position: Estimate, move: Estimate) -> Estimate:
        """Returns the value to show for a move, given the adviser's estimate of it."""
        return move

    def judge_gap(self, given_up: float) -> Judgement:
        return tuple(Judgement)[bisect(self.thresholds, given_up + 1e-9)]

    def judge(self, odds: Odds[MoveT], move: MoveT, why: Reason | None) -> Judgement:
        """Blames a move only if its gap is sure, and the game could still have been saved."""
        judgement = self.judge_gap(self._gap_to_judge(odds, move))
        is_excused = not self.is_surely_worse(odds, move) or self.is_past_saving(odds)
        return Judgement.GOOD if judgement.is_slip and is_excused else judgement

    def is_surely_worse(self, odds: Odds[MoveT], move: MoveT) -> bool:
        is_best = self.judge_gap(self._gap_to_judge(odds, move)) is Judgement.BEST
        return not is_best and odds.gap(move) >= SURE_ERRORS * odds.moves[move].error

    def is_past_saving(self, odds: Odds[MoveT]) -> bool:
        return odds.is_dead

    def _gap_to_judge(self, odds: Odds[MoveT], move: MoveT) -> float:
        return odds.gap(move)

    # Whole games

    def reconciled(
        self,
        states: Sequence[object],
        odds: Sequence[Odds[MoveT]],
        moves: Sequence[MoveT],
        verdicts: Sequence[Verdict],
        wins: Mapping[int, tuple[MoveT, ...]],
    ) -> list[Odds[MoveT]]:
        """Makes the odds of a game's positions, which were searched apart, agree with each other.

        The solver found the `verdicts`, and the `wins` from the positions with those numbers. It
        sees every card, so only a game that hides nothing may use them.
        """
        return list(odds)

    def win_found(self, odds: Odds[MoveT]) -> tuple[MoveT, ...] | None:
        """Returns the coach's line, if that is known to reach a win."""
        return None

    def par(self, opening: Odds[MoveT], coach_win: tuple[MoveT, ...] | None) -> int | None:
        """Returns the length of the shortest win found, in a game that is played for that."""
        return None

    def luck(self, played: Estimate, following: Estimate) -> float:
        """Compares a move's value with that of the position that came of it."""
        return self.sign * (following.value - played.value)

    def lucks(self, played: Sequence[Estimate], following: Sequence[Estimate]) -> list[float]:
        """Returns the luck of each move of a game."""
        return list(map(self.luck, played, following))

    def is_stroke_of_luck(self, luck: float) -> bool:
        return abs(luck) >= sum(self.thresholds[-2:]) / 2

    def win_chance(self, position: Estimate) -> float | None:
        """Returns the position's chance of a win, in a game whose values give one."""
        return None

    # Accuracy

    def accuracy_costs(self, choices: Sequence[Choice], values: Sequence[Estimate]) -> list[float]:
        """Returns what each choice takes from an accuracy of 100. `values` has every position.

        A choice loses a share of what was at stake, and accuracy is the product of the shares that
        were kept. What is lost in all is then divided among the choices by their shares.
        """
        best, costs = max(map(self._worth, values)), []
        for level in self._levels(choices):
            shares = [
                min(self._loss(each) / self._stake(each.position, best), 1.0) for each in level
            ]
            lost = (1 - math.prod(1 - share for share in shares)) * len(level) / len(choices)
            costs += [100 * lost * share / (sum(shares) or 1) for share in shares]
        return costs

    def _worth(self, position: Estimate) -> float:
        """Returns what the player holds in a position. More is better, and losing leaves none."""
        return position.value

    def _stake(self, position: Estimate, best: float) -> float:
        """The stake has a floor, so that the last slips of a poor position do not undo a game."""
        return max(self._worth(position), _LEAST_STAKE * best, sys.float_info.min)

    def _loss(self, choice: Choice) -> float:
        kept = 0.0 if choice.move is None else self._worth(choice.move)
        return max(self._worth(choice.position) - kept, 0.0)

    def _levels(self, choices: Sequence[Choice]) -> Iterable[Sequence[Choice]]:
        """Each level begins afresh, and counts by its length. Most games are a single level."""
        return [choices] if choices else []

    # Words

    def figure(self, value: float) -> float:
        """Returns the number that a chart or a list shows for a value."""
        return value

    def amount(self, difference: float) -> str:
        """Words a difference between values, such as "20 points" or "3 moves"."""
        count = round(self.figure(abs(difference)))
        return self._amount_words(count).format(count=count)

    def mark(self, best: Estimate, played: Estimate) -> str:
        """Says what a slip gave up in a few characters, for the list of moves."""
        return f"−{self.figure(abs(best.value - played.value)):.0f}"

    def _amount_words(self, count: int) -> str:
        return ngettext("{count} point", "{count} points", count)

    def value(self, estimate: Estimate) -> str:
        """Words a value, such as "about 60%", "about 127 points" or "a win in 52 moves"."""
        return _("about {amount}").format(amount=self.amount(estimate.value))

    def headline(self, best: Estimate) -> tuple[str, str]:
        """Returns a caption for the value of a position, and then that value in words."""
        return self.title, self.value(best)

    def cost(self, best: Estimate, played: Estimate) -> str:
        """Says what a move gave up, in a clause whose subject is the move."""
        return _("costs about {amount}").format(amount=self.amount(best.value - played.value))

    def loss_label(self, best: Estimate, played: Estimate) -> str:
        """Says what a move gives up in a label, such as "−4 points" or "+2 moves"."""
        if played.shortfall > best.shortfall:
            return _("Ends worse") if best.shortfall else _("No win found")
        gap = abs(best.value - played.value)
        if not round(self.figure(gap)):
            return _("As good")
        return ("−" if self.sign > 0 else "+") + self.amount(gap)

    @abstractmethod
    def forecast(self, best: Estimate) -> str:
        """Says what to expect of the hinted move. It is empty if the hint's reason says that."""

    @abstractmethod
    def opening(self, start: Estimate) -> str:
        """Says what the deal offered, in the clause that begins a review's summary."""

    def account(self, values: Sequence[Estimate], given_up: float, luck: float) -> Iterator[str]:
        """Says what play and luck then made of it, in the clauses that complete the summary."""
        yield self._play_words(given_up).format(amount=self.amount(given_up))
        if round(self.figure(luck)):
            yield self.stroke(values[0], luck)

    def stroke(self, before: Estimate, luck: float) -> str:
        """Says in a clause what luck did to a value."""
        return self.luck_words[luck < 0].format(amount=self.amount(luck))

    def resignation(self, position: Estimate) -> str:
        """Says in a clause what the player gave up by resigning."""
        return _("you resigned with the game still to play for")

    def _play_words(self, given_up: float) -> str:
        if round(self.figure(given_up)):
            return _("your play gave away {amount}")
        return _("your play gave nothing away")

    @abstractmethod
    def coachs_game(self, outcome: Outcome, length: int, par: int | None) -> str:
        """Says in a sentence how the coach does on the same deal."""

    def gap_to_coach(self, values: Sequence[Estimate], given_up: float, coach: Outcome) -> str:
        """Says in a sentence how much of the gap to the coach's result was play, and how much luck.

        It is empty where the two results cannot be compared.
        """
        return ""
