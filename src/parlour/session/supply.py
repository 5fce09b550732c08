"""Chooses the next rated puzzle, and has fresh ones made before the suitable ones run out."""

import random
from functools import cache

from parlour.catalog import AnyGame
from parlour.core.facts import Motif
from parlour.puzzles.books import book
from parlour.puzzles.puzzle import AnyPuzzle, read_stored
from parlour.store.learning import Standing
from parlour.store.profile import Profile
from parlour.worker.client import CoachClient, Handle
from parlour.worker.questions import FreshPuzzle

FRESH_SEEDS = range(3_100_000_000, 4_000_000_000)
"""These deals lie between those of the books and those of the lessons."""
RESERVE = 20
"""More are made while fewer than this many unmet puzzles suit the player."""
MOST_FRESH = 60
"""No more are made while this many wait, since the maker cannot aim at a rating."""
SEEDS_AT_A_TIME = 50
"""A rare motif must not keep the computer busy for as long as a puzzle is left on the screen."""
_SUITABLE = 250
_SAME_MOTIF = 60
"""A puzzle with the same motif as the last one counts as this much further from the rating."""
_REPEATS = 20
_read = cache(read_stored)


class Supply:
    def __init__(
        self, profile: Profile, coach: CoachClient, game: AnyGame, motif: Motif | None
    ) -> None:
        self._profile = profile
        self._coach = coach
        self._game = game
        self._motif = motif and motif.name
        self._last_motif: str | None = None
        self._asked = Handle()
        self._is_asking = False
        self._seeds_left = 0
        self._rating = 0.0

    def take(self, rating: float) -> AnyPuzzle:
        """Returns a puzzle at once. It is an open one, unless the player has met them all.

        A puzzle that was left open comes back first, whatever its motif, so that leaving is no way
        round a hard one.
        """

        def distance(puzzle: AnyPuzzle) -> float:
            return abs(puzzle.rating - rating) + _SAME_MOTIF * (puzzle.motif == self._last_motif)

        if left_open := self._stored(Standing.OPEN):
            puzzle = left_open[0]
        elif unmet := self._unmet():
            puzzle = min(unmet, key=distance)
            self._profile.learning.open(self._game, puzzle.id, puzzle.as_json())
        else:
            met = sorted(filter(self._is_wanted, book(self._game)), key=distance)
            puzzle = random.SystemRandom().choice(met[:_REPEATS])
        self._last_motif = puzzle.motif
        self._rating, self._seeds_left = rating, SEEDS_AT_A_TIME
        if not self._is_asking:
            self._top_up()
        return puzzle

    def stop(self) -> None:
        self._asked.cancel()
        self._is_asking = False

    def _is_wanted(self, puzzle: AnyPuzzle) -> bool:
        return self._motif in (None, puzzle.motif)

    def _stored(self, standing: Standing) -> list[AnyPuzzle]:
        """A puzzle that is damaged is closed with no result."""
        learning, puzzles = self._profile.learning, []
        for name, text in learning.puzzles(self._game, standing).items():
            if (puzzle := _read(self._game.id, text)) and puzzle.id == name:
                puzzles.append(puzzle)
            else:
                learning.close(self._game, name)
        return puzzles

    def _unmet(self) -> list[AnyPuzzle]:
        """The easy puzzles are left out, since a lazy player might solve them."""
        learning, met = self._profile.learning, self._profile.practice.solved()
        for standing in (Standing.OPEN, Standing.MET):
            met.update(learning.puzzles(self._game, standing))
        puzzles = filter(self._is_wanted, (*book(self._game), *self._stored(Standing.FRESH)))
        return [each for each in puzzles if not each.is_easy and each.id not in met]

    def _top_up(self) -> None:
        suitable = sum(abs(each.rating - self._rating) <= _SUITABLE for each in self._unmet())
        has_room = sum(map(self._is_wanted, self._stored(Standing.FRESH))) < MOST_FRESH
        self._is_asking = suitable < RESERVE and has_room and self._seeds_left > 0
        if self._is_asking:
            self._seeds_left -= 1
            seed = random.SystemRandom().choice(FRESH_SEEDS)
            question = FreshPuzzle(self._game, seed, self._motif)
            self._asked = self._coach.ask(question, self._hear, None, lambda _reason: self.stop())

    def _hear(self, text: str | None) -> None:
        if text and (puzzle := _read(self._game.id, text)):
            self._profile.learning.add_fresh(self._game, puzzle.id, text)
        self._top_up()
