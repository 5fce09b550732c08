"""Chooses each new deal as the player prefers: any at all, or one proved winnable."""

from dataclasses import replace
from functools import partial

from parlour.catalog import Game
from parlour.core.preferences import DEALS
from parlour.core.rules import MoveT, StateT
from parlour.core.shuffle import any_deal_number
from parlour.deals.grades import Grade
from parlour.deals.winnable import grades_for, winnable_deal
from parlour.play.record import Record
from parlour.store.profile import Profile
from parlour.worker.client import CoachClient, Handle
from parlour.worker.questions import FreshDeal


class Dealer:
    def __init__(self, coach: CoachClient) -> None:
        self._coach = coach
        self._fresh: dict[tuple[object, ...], int] = {}
        self._asked = Handle()

    def next_deal(self, game: Game[StateT, MoveT], profile: Profile) -> Record[StateT, MoveT]:
        """It never waits, since the coach proves the next deal while this one is played.

        A player's first deal of a game is an easy one, unless they have asked for another kind.
        """
        options = game.preferred_options(profile.preferences)
        deal = partial(Record.numbered, game, options=options)
        wanted = profile.preferences[DEALS]
        if not game.solvable or (wanted == "any" and profile.attempts.has_played(game)):
            return deal(any_deal_number())
        if wanted == "any":
            first = winnable_deal(game, options, Grade.EASY, lambda _number: False)
            return deal(first or any_deal_number())

        grade = Grade(wanted) if wanted in grades_for(game) else None
        kind = (game.id, *options.values(), grade)
        proved = (
            self._fresh.pop(kind, None)
            or winnable_deal(game, options, grade, lambda n: profile.attempts.has_seen(deal(n)))
            or winnable_deal(game, options, grade, lambda _number: False)
        )
        self._asked.cancel()
        keep = partial(self._fresh.__setitem__, kind)
        self._asked = self._coach.ask(FreshDeal(game, options, grade), keep)
        return replace(deal(proved), grade=grade) if proved else deal(any_deal_number())
