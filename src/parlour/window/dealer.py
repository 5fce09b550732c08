"""Chooses each new deal as the player prefers: any at all, or one proved winnable."""

from functools import partial

from parlour.catalog import Game
from parlour.coach.deals import Grade, grades_for, winnable_deal
from parlour.coach.questions import FreshDeal
from parlour.core.preferences import DEALS
from parlour.core.shuffle import any_deal_number
from parlour.play.record import Record
from parlour.store.profile import Profile
from parlour.window.coach_link import CoachLink


class Dealer:
    def __init__(self, coach: CoachLink) -> None:
        self._coach = coach
        self._fresh: dict[tuple[object, ...], int] = {}

    def next_deal(self, game: Game, profile: Profile) -> Record:
        """Never waits: the coach proves the next deal while this one is played."""
        options = game.preferred_options(profile.preferences)
        wanted = profile.preferences[DEALS]
        if wanted == "any" or not game.solvable:
            return Record.numbered(game, any_deal_number(), options)

        grade = Grade(wanted) if wanted in grades_for(game) else None
        kind = (game.id, *options.values(), grade)
        number = (
            self._fresh.pop(kind, None)
            or winnable_deal(game, options, grade, partial(profile.has_seen, game))
            or winnable_deal(game, options, grade, lambda _number: False)
            or any_deal_number()
        )
        self._coach.ask(FreshDeal(game.id, options, grade), partial(self._fresh.__setitem__, kind))
        return Record.numbered(game, number, options)
