"""Answers three questions from the reviews of one game, played under one set of options."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from parlour.catalog import Aim, AnyGame
from parlour.core.facts import Motif
from parlour.core.i18n import _, ngettext
from parlour.core.losses import Loss
from parlour.core.rules import Options
from parlour.session.trend import FEWEST_GAMES, Trend
from parlour.store.practice import Reviewed, Slip
from parlour.store.profile import Profile
from parlour.store.results import Kind
from parlour.store.selection import Selection

HABIT_GAMES = 50
"""Habits come from so many of the latest games, so that one which is dropped leaves the list."""
MOST_HABITS = 3
_LEAST_SCATTER = 5.0
_LARGE_CHANGE = 30
"""While a change of so many points could still be chance, it is too soon to say there is none."""


class Direction(Enum):
    TOO_FEW = auto()
    UNCLEAR = auto()
    BETTER = auto()
    WORSE = auto()
    MORE_HELP = auto()
    """Accuracy has risen, but so has the share of games that help keeps out of it."""


class Skill(NamedTuple):
    """This answers "Am I getting better?"."""

    accuracies: list[float]
    """These are of unaided games, and the oldest comes first."""
    trend: Trend | None
    direction: Direction

    def words(self) -> tuple[str, str]:
        """Returns the short answer, and the sentences that support it."""
        count, trend = len(self.accuracies), self.trend
        if trend is None:
            detail = ngettext(
                "One game says little. A trend needs {count} more unaided game.",
                "One game says little. A trend needs {count} more unaided games.",
                FEWEST_GAMES - count,
            )
            if not count:
                detail = _("Play {count} games with no hint or undo, and your trend appears here.")
            return _("There are too few games to tell."), detail.format(count=FEWEST_GAMES - count)
        is_early = trend.least_clear_change > _LARGE_CHANGE
        answer, detail = {
            Direction.BETTER: (
                _("Yes, you are."),
                _(
                    "Over {count} games your accuracy has risen from about {first} to about "
                    "{last}. That is more than chance would explain."
                ),
            ),
            Direction.WORSE: (
                _("No, your accuracy has fallen."),
                _(
                    "Over {count} games it has gone from about {first} to about {last}. That is "
                    "more than chance would explain."
                ),
            ),
            Direction.MORE_HELP: (
                _("It is hard to say."),
                _(
                    "Your accuracy has risen from about {first} to about {last}, but you also take "
                    "help more often. Your hardest games may be the ones that are left out."
                ),
            ),
            Direction.UNCLEAR: (
                _("It is too soon to tell.") if is_early else _("There is no clear change."),
                _(
                    "Over {count} games your accuracy is about {mean}. Your games vary so much "
                    "that even a large change could be chance."
                )
                if is_early
                else _(
                    "Over {count} games your accuracy is about {mean}. A change of less than "
                    "{least} points could be chance."
                ),
            ),
        }[self.direction]
        first, last = (round(min(max(trend.at(place), 0), 100)) for place in (0, count - 1))
        mean, least = round(trend.mean), math.ceil(trend.least_clear_change)
        return answer, detail.format(count=count, first=first, last=last, mean=mean, least=least)


class Luck(NamedTuple):
    """This answers "Was I unlucky?"."""

    played: int
    won: int
    offered: float
    """The coach would expect so many wins from the same deals."""
    margin: float
    """Luck moves the coach's wins by less than this, 19 times in 20."""
    losses: Counter[Loss]

    def words(self) -> tuple[str, str]:
        if not self.played:
            return _("No unaided game has been reviewed yet."), _(
                "Your wins will be set against those that the coach would expect from your deals."
            )
        thrown_away, shortfall = self.losses[Loss.THROWN_AWAY], self.offered - self.won
        offered = round(self.offered)
        if -shortfall > self.margin:
            answer, reason = _("No, the cards were kind."), _("That is more than usual.")
        elif shortfall <= self.margin:
            answer, reason = _("No more than usual."), _("That is within the usual run of luck.")
        elif shortfall - thrown_away > self.margin:
            answer, reason = _("Yes, you were."), _("Your slips do not explain so large a gap.")
        else:
            answer = _("Probably not.")
            reason = ngettext(
                "The game that you threw away can explain the gap.",
                "The {count} games that you threw away can explain the gap.",
                thrown_away,
            )
        facts = ngettext(
            "Your deals offered about {offered} win in {played}, and you won {won}.",
            "Your deals offered about {offered} wins in {played}, and you won {won}.",
            offered,
        ).format(offered=offered, played=_games(self.played), won=self.won)
        return answer, f"{facts} {reason.format(count=thrown_away)}"


class Habit(NamedTuple):
    motif: Motif
    cost: float
    """The habit takes so many points from the accuracy of an average game."""
    times: int
    example: Reviewed
    move: int
    """This is the number of its costliest slip, which is in `example`."""

    @property
    def title(self) -> str:
        title = self.motif.title
        if self.motif.is_fault:
            return title
        return _("Missed: {merit}").format(merit=title[:1].lower() + title[1:])

    def price(self) -> str:
        return ngettext(
            "{cost:.1f} points a game, {times} slip",
            "{cost:.1f} points a game, {times} slips",
            self.times,
        ).format(cost=self.cost, times=self.times)


class Habits(NamedTuple):
    """This answers "What should I work on?"."""

    played: int
    costliest: list[Habit]

    def words(self) -> tuple[str, str]:
        if not self.played:
            return _("There is nothing to go on yet."), _(
                "The slips that cost you most will be listed here, each with a way to practise."
            )
        if not self.costliest:
            detail = _("The coach could name no costly slip in {games}.")
            return _("Nothing stands out."), detail.format(games=_games(self.played))
        count, cost = len(self.costliest), sum(habit.cost for habit in self.costliest)
        answer = ngettext("Work on this habit.", "Work on these habits, from the top.", count)
        detail = ngettext(
            "Over {games}, it took {cost:.1f} points a game from your accuracy.",
            "Over {games}, they took {cost:.1f} points a game from your accuracy.",
            count,
        )
        return answer, detail.format(games=_games(self.played), cost=cost)


class Progress(NamedTuple):
    options: Options
    """Only games with these options are counted. It is empty if the player has used no others."""
    assisted: int
    """So many games count towards habits alone."""
    skill: Skill
    luck: Luck | None
    """Only a game that is played for a chance of a win has this."""
    habits: Habits


def progress_in(profile: Profile, game: AnyGame, among: Selection) -> Progress:
    """Options are never mixed: where `among` leaves them open, those last played are taken."""
    if not among.options and len(played := profile.options_played(game)) > 1:
        among = replace(among, options=played[0])
    reviews = profile.practice.assessments(game, among)
    return Progress(
        among.options,
        sum(each.kind is not Kind.UNAIDED for each in reviews),
        skill_of(reviews),
        luck_of(reviews) if game.aim is Aim.WIN else None,
        habits_of(game, reviews),
    )


def skill_of(reviews: Sequence[Reviewed]) -> Skill:
    accuracies = [
        each.assessment.accuracy
        for each in reviews
        if each.kind is Kind.UNAIDED and each.assessment.accuracy is not None
    ]
    if len(accuracies) < FEWEST_GAMES:
        return Skill(accuracies, None, Direction.TOO_FEW)
    trend = Trend.through(accuracies, _LEAST_SCATTER, looks=reviews[-1].place)
    if abs(trend.change) <= trend.least_clear_change:
        return Skill(accuracies, trend, Direction.UNCLEAR)
    if trend.change < 0:
        return Skill(accuracies, trend, Direction.WORSE)
    # A player who starts to undo their blunders leaves only their good games unaided.
    helped = Trend.through([each.kind is not Kind.UNAIDED for each in reviews], 0)
    takes_more_help = helped.change > 2 * helped.change_error
    return Skill(accuracies, trend, Direction.MORE_HELP if takes_more_help else Direction.BETTER)


def luck_of(reviews: Sequence[Reviewed]) -> Luck:
    counted = [
        (each, min(each.assessment.offered, 1))
        for each in reviews
        if each.kind is Kind.UNAIDED and each.assessment.offered is not None
    ]
    variance = sum(chance * (1 - chance) for _each, chance in counted)
    return Luck(
        len(counted),
        sum(each.is_won for each, _chance in counted),
        sum(chance for _each, chance in counted),
        max(2 * math.sqrt(variance), 0.5),  # Wins are whole, so half of one is no gap.
        Counter(each.assessment.loss for each, _chance in counted if each.assessment.loss),
    )


def habits_of(game: AnyGame, reviews: Sequence[Reviewed]) -> Habits:
    """Assisted games count too, since a slip that was made in spite of help is still a slip."""
    latest = [each for each in reviews if each.assessment.accuracy is not None][-HABIT_GAMES:]
    found: dict[Motif, list[tuple[Slip, Reviewed]]] = defaultdict(list)
    for review in reversed(latest):
        for slip in review.assessment.slips:
            if slip.cost and (motif := game.teaching().motif(slip.motif)):
                found[motif].append((slip, review))
    habits = []
    for motif, slips in found.items():
        worst, example = max(slips, key=lambda each: each[0].cost)
        cost = sum(slip.cost for slip, _review in slips) / len(latest)
        habits.append(Habit(motif, cost, len(slips), example, worst.move))
    return Habits(len(latest), sorted(habits, key=lambda habit: -habit.cost)[:MOST_HABITS])


def _games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)
