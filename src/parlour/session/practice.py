"""A sitting is a run of exercises: a list, a game's rated puzzles, or its course.

The window shows `current`, and calls `go_on` when the player is ready for whatever comes next.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.catalog import AnyGame
from parlour.core.course import Lesson
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.core.rules import View
from parlour.puzzles.lessons import Worked, puzzles_of, worked_line
from parlour.puzzles.puzzle import AnyPuzzle
from parlour.session.drill import Exercise
from parlour.session.rating import FIRST_RATING, rating_after
from parlour.session.supply import Supply
from parlour.session.topics import Case, Topic
from parlour.session.walkthrough import Part, Role
from parlour.session.wording import joined
from parlour.store.learning import Rating, Standing
from parlour.store.profile import Profile
from parlour.worker.client import CoachClient


class Introduction(NamedTuple):
    """A lesson begins with its words and a worked line."""

    lesson: Lesson
    worked: Worked[Any, Any]

    @property
    def topic(self) -> Topic[Any, Any]:
        record, position, plan, puzzle = self.worked
        parts = [Part(_("The solution") if puzzle else _("How it goes"), plan, Role.ADVISED)]
        if puzzle and (other := puzzle.explanation.other):
            parts.append(Part(_("The tempting move"), other, Role.WORSE))
        return Topic(View(position, record.moves), Case(parts=tuple(parts)), candidates=())


class Sitting(ABC):
    current: Exercise | Introduction | None
    """This is None once the sitting is over."""
    game_to_play: AnyGame | None = None
    """The sitting has ended by sending the player to a real game."""
    rating: int | None = None
    """This is the player's rating, if the current puzzle counts towards it."""
    change = 0
    """The latest result has moved the rating by this much."""

    @property
    @abstractmethod
    def caption(self) -> str:
        """Says where the player is."""

    @property
    def onward(self) -> str:
        """Names what `go_on` leads to, once the current puzzle is solved."""
        return _("Next puzzle")

    @property
    def skip(self) -> str:
        """Names what `go_on` does before then."""
        return _("Skip")

    @property
    def closing(self) -> str:
        """Says what solving the current puzzle has completed, if anything."""
        return ""

    @abstractmethod
    def go_on(self) -> None: ...

    def miss(self) -> None:  # noqa: B027
        """Takes note of a wrong try or a peek."""

    def leave(self) -> None:  # noqa: B027
        """Stops any work in the background."""


class Listed(Sitting):
    def __init__(self, title: str, exercises: Sequence[Exercise]) -> None:
        self._title = title
        self._rest = list(exercises)
        self.go_on()

    @property
    def caption(self) -> str:
        more = _("{count} more").format(count=len(self._rest)) if self._rest else ""
        return joined(self._title, more)

    @property
    def onward(self) -> str:
        return super().onward if self._rest else _("Done")

    def go_on(self) -> None:
        self.current = self._rest.pop(0) if self._rest else None


class Rated(Sitting):
    """This never ends. A puzzle's first event settles it: a clean solution, a miss or a skip."""

    def __init__(
        self, profile: Profile, coach: CoachClient, game: AnyGame, motif: Motif | None = None
    ) -> None:
        self._profile = profile
        self._game = game
        self._motif = motif
        self._supply = Supply(profile, coach, game, motif)
        self._take()

    @property
    def caption(self) -> str:
        """The motif is never named, since it would give the trap away."""
        if self.rating is None:
            return _("A puzzle that you have met before, so it is not rated")
        is_unasked = self._motif and self._motif.name != self._puzzle.motif
        return joined(
            _("Puzzle rated {rating}").format(rating=self._puzzle.rating),
            _("You left this one open, so it comes first") if is_unasked else "",
        )

    @property
    def skip(self) -> str:
        return _("Give up") if self._is_open else super().skip

    def go_on(self) -> None:
        """A puzzle that is given up lowers the rating, and the next one shows by how much."""
        self.change = 0
        self.miss()
        self._take()

    def miss(self) -> None:
        self._settle(is_clean=False)

    def leave(self) -> None:
        self._supply.stop()

    @property
    def _is_open(self) -> bool:
        """The file is asked each time, since another window may have settled the puzzle."""
        return self._puzzle.id in self._profile.learning.puzzles(self._game, Standing.OPEN)

    def _take(self) -> None:
        rating = rating_of(self._profile, self._game).value
        self._puzzle = self._supply.take(rating)
        self.current = Exercise(self._puzzle, self._finish)
        self.rating = round(rating) if self._is_open else None

    def _finish(self, is_clean: bool) -> None:
        self._settle(is_clean=is_clean)
        self._profile.practice.mark_solved(self._puzzle.id)

    def _settle(self, *, is_clean: bool) -> None:
        if self._is_open:
            before = rating_of(self._profile, self._game)
            now = rating_after(before, self._puzzle.rating, is_clean=is_clean)
            self._profile.learning.close(self._game, self._puzzle.id, now)
            self.rating, self.change = round(now.value), round(now.value - before.value)


class Course(Sitting):
    """This runs from one lesson to the end of the course, and then leads to a game."""

    def __init__(self, profile: Profile, game: AnyGame, lesson: Lesson | None = None) -> None:
        self._profile = profile
        self._game = game
        self._lessons = game.teaching().course
        self._waiting: list[int] = []
        """These are the places of the lesson's puzzles that are still to come."""
        self._begin(lesson or next_lesson(profile, game) or self._lessons[0])

    @property
    def caption(self) -> str:
        lesson = _("Lesson {number} of {count}").format(
            number=self._lessons.index(self._lesson) + 1, count=len(self._lessons)
        )
        if isinstance(self.current, Introduction):
            return lesson
        puzzle = _("Puzzle {number} of {count}").format(
            number=self._place + 1, count=len(self._puzzles)
        )
        return joined(self._lesson.title, puzzle)

    @property
    def onward(self) -> str:
        if self._waiting:
            return super().onward
        return _("Play a game") if self._lesson is self._lessons[-1] else _("Next lesson")

    @property
    def closing(self) -> str:
        finished = self._profile.learning.finished_lessons(self._game)
        if self._waiting or self._lesson.name not in finished:
            return ""
        if self._lesson is self._lessons[-1] and not next_lesson(self._profile, self._game):
            return _("You have finished the course, and are ready for a game.")
        return _("You have finished this lesson.")

    def go_on(self) -> None:
        if self._waiting:
            self._place = self._waiting.pop(0)
            exercise = unrated(self._profile, self._puzzles[self._place])
            self.current = exercise._replace(finish=self._finish)
        elif self._lesson is self._lessons[-1]:
            self.current, self.game_to_play = None, self._game
        else:
            self._begin(self._lessons[self._lessons.index(self._lesson) + 1])

    def _begin(self, lesson: Lesson) -> None:
        """A lesson that was left half done goes on with its unsolved puzzles."""
        self._lesson, self._puzzles, self._place = lesson, puzzles_of(self._game, lesson), 0
        solved, places = self._profile.practice.solved(), list(range(len(self._puzzles)))
        self._waiting = [n for n in places if self._puzzles[n].id not in solved] or places
        self.current = Introduction(lesson, worked := worked_line(self._game, lesson))
        if worked.puzzle:
            self._profile.learning.close(self._game, worked.puzzle.id)

    def _finish(self, _is_clean: bool) -> None:
        self._profile.practice.mark_solved(self._puzzles[self._place].id)
        if {each.id for each in self._puzzles} <= self._profile.practice.solved():
            self._profile.learning.finish_lesson(self._game, self._lesson.name)


def rating_of(profile: Profile, game: AnyGame) -> Rating:
    return profile.learning.rating(game) or FIRST_RATING


def next_lesson(profile: Profile, game: AnyGame) -> Lesson | None:
    finished = profile.learning.finished_lessons(game)
    return next((each for each in game.teaching().course if each.name not in finished), None)


def unrated(profile: Profile, puzzle: AnyPuzzle) -> Exercise:
    """A puzzle that is seen here can never count towards a rating."""
    profile.learning.close(puzzle.record.game, puzzle.id)
    return Exercise(puzzle, lambda _is_clean: profile.practice.mark_solved(puzzle.id))
