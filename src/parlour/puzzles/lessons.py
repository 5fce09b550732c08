"""Gives a lesson its worked line and its puzzles, from its own data and the shipped book."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple

from parlour.catalog import AnyGame, Game
from parlour.core.course import Demonstration, Lesson, Task
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.core.plans import Explanation, Plan, PlanStep
from parlour.core.rules import MoveT, StateT, after, settle_options
from parlour.goals.goal import Goal, Win
from parlour.play.record import Record
from parlour.puzzles.books import book
from parlour.puzzles.puzzle import AnyPuzzle, Puzzle

PUZZLES_IN_A_LESSON = 3
_UNNAMED = "", ""
"""A demonstration is never offered as advice, so its plan needs no name."""


class Worked(NamedTuple, Generic[StateT, MoveT]):
    record: Record[StateT, MoveT]
    position: StateT
    """The plans start from this, which has only what the player may see."""
    plan: Plan[MoveT]
    puzzle: Puzzle[StateT, MoveT] | None = None
    """The plan solves this puzzle, unless it is a demonstration."""


@dataclass(frozen=True, kw_only=True)
class _TaskGoal(Goal[StateT, MoveT]):
    task: Task
    kind = "task"

    def words(self, par: int | None) -> str:
        return self.task.words

    def shortfall(self, par: int | None) -> str:
        if par is None:
            return Win(self.rules, self.start).shortfall(par)
        return (
            _("leaves too few moves to do what is asked")
            if par > 1
            else _("does not do what is asked")
        )

    def known(self, state: StateT) -> StateT:
        """A task may use the cards that it turns up, so its answer shows them."""
        return state

    def lit(self, state: StateT) -> tuple[str, ...]:
        return self.task.lit

    def is_reached(self, before: StateT, move: MoveT, after: StateT) -> bool:
        return (self.task.is_done or Win(self.rules, self.start).is_reached)(before, move, after)


@dataclass(frozen=True, kw_only=True)
class _TaskPuzzle(Puzzle[StateT, MoveT]):
    task: Task

    @cached_property
    def goal(self) -> Goal[StateT, MoveT]:
        return _TaskGoal(self.record.game.rules, self.record.last_state(), task=self.task)

    def explain(
        self, state: StateT, better: Sequence[MoveT], other: Sequence[MoveT] = ()
    ) -> Explanation[MoveT]:
        """The coach's reasons are about winning, which is beside the point of any other task."""
        explanation = super().explain(state, better, other)
        return explanation._replace(reason=None) if self.task.is_done else explanation


def lesson_about(game: AnyGame, motif: Motif) -> Lesson | None:
    return next((each for each in game.teaching().course if motif in each.motifs), None)


def worked_line(game: Game[StateT, MoveT], lesson: Lesson) -> Worked[StateT, MoveT]:
    if lesson.demonstration:
        return _demonstrated(game, lesson.demonstration)
    puzzle = _example(game, lesson)
    plan = puzzle.explanation.better._replace(steps=tuple(_whole_solution(puzzle)))
    return Worked(puzzle.record, puzzle.goal.known(puzzle.goal.start), plan, puzzle)


def puzzles_of(game: AnyGame, lesson: Lesson) -> list[AnyPuzzle]:
    """Returns the lesson's own tasks, and then enough from the book, leaving out the worked one."""
    worked = None if lesson.demonstration else _example(game, lesson)
    from_book = [each for each in _easiest_first(game, lesson) if each is not worked]
    wanted = max(PUZZLES_IN_A_LESSON - len(lesson.tasks), 0)
    return [*(_posed(game, task) for task in lesson.tasks), *from_book[:wanted]]


def _easiest_first(game: AnyGame, lesson: Lesson) -> list[AnyPuzzle]:
    names = {motif.name for motif in lesson.motifs}
    return sorted(
        (each for each in book(game) if each.motif in names),
        key=lambda each: (not each.is_easy, each.rating, len(each.solution)),
    )


def _example(game: AnyGame, lesson: Lesson) -> AnyPuzzle:
    """Chooses a puzzle in which the coach's own reason is the one that the lesson teaches."""
    puzzles = _easiest_first(game, lesson)
    for motif in lesson.motifs:
        for puzzle in (each for each in puzzles if each.motif == motif.name):
            if (reason := puzzle.explanation.reason) and reason.motif in lesson.motifs:
                return puzzle
    return puzzles[0]


def _whole_solution(puzzle: Puzzle[StateT, MoveT]) -> Iterator[PlanStep[MoveT]]:
    """A plan stops where its point is made, so the rest of the line is explained in its turn."""
    plan, state, rest = puzzle.explanation.better, puzzle.goal.start, puzzle.solution
    while True:
        rest = rest[len(plan.line) :]
        for step in plan.steps:
            # A step that runs ahead would leave the rest of the line nothing to play.
            runs_ahead = (rest and step.is_sequel) or (step.skipped and not step.moves)
            if not runs_ahead:
                yield step
        if not rest:
            return
        state = after(puzzle.goal.rules, state, plan.line)
        plan = puzzle.explain(state, rest).better


def _demonstrated(game: Game[StateT, MoveT], shown: Demonstration) -> Worked[StateT, MoveT]:
    """A demonstration turns up cards as a game does, so its position hides nothing."""
    record = _record(game, shown.deal, shown.opening)
    steps = tuple(PlanStep(_moves(game, line), words) for line, words in shown.steps.items())
    return Worked(record, record.last_state(), Plan(steps, *_UNNAMED))


def _posed(game: Game[StateT, MoveT], task: Task) -> Puzzle[StateT, MoveT]:
    """No first move is ruled out here, since the drill's own search judges each as it is made."""
    record, solution = _record(game, task.deal, task.opening), _moves(game, task.solution)
    answers = tuple(game.rules.moves(record.last_state()))
    par = len(solution) if task.is_done else None
    return _TaskPuzzle(record, _TaskGoal.kind, solution, answers, par, is_easy=True, task=task)


def _record(game: Game[StateT, MoveT], deal: int | str, opening: str) -> Record[StateT, MoveT]:
    options, moves = settle_options(game.rules), _moves(game, opening)
    if isinstance(deal, int):
        return Record(game, game.rules.deal(deal), options, moves, deal)
    return Record(game, game.rules.read_deal(deal), options, moves)


def _moves(game: Game[StateT, MoveT], line: str) -> tuple[MoveT, ...]:
    return tuple(map(game.rules.read_move, line.split()))
