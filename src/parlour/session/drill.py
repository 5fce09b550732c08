"""A player at one puzzle. It needs no coach, and touches no game and no statistic."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import Enum, auto
from functools import partial
from itertools import pairwise
from typing import Generic, NamedTuple

from parlour.analysis import commentary
from parlour.analysis.findings import MOST_CANDIDATES
from parlour.core.errors import IllegalMoveError
from parlour.core.i18n import _
from parlour.core.plans import Explanation
from parlour.core.rules import Event, MoveT, StateT, View, after
from parlour.core.table import Reply, Table
from parlour.deals.grades import Grade
from parlour.goals.goal import NEVER, in_moves
from parlour.goals.search import Search, TooHardError
from parlour.play.history import History
from parlour.puzzles.puzzle import AnyPuzzle, Puzzle, read_stored
from parlour.search.odds import Estimate
from parlour.session.attempts import Attempts
from parlour.session.explainer import Explainer
from parlour.session.signal import Signal
from parlour.session.topics import (
    Candidate,
    Case,
    Topic,
    against_own_move,
    against_rival,
    best_candidate,
)
from parlour.session.walkthrough import Role
from parlour.store.practice import INTERVALS, Mistake, Practice

_MOST_AT_A_TIME = 50
_WORK_TO_JUDGE = 3
"""Judging a move may take this many proofs' work. A move that is still in doubt is allowed."""
GRADE_NAMES = {None: "", Grade.EASY: _("Easy"), Grade.MEDIUM: _("Medium"), Grade.HARD: _("Hard")}


class Exercise(NamedTuple):
    puzzle: AnyPuzzle
    finish: Callable[[bool], None]
    """This is told whether the puzzle was solved with no wrong try and no peek."""
    is_own: bool = False


def own_mistakes(practice: Practice, today: date) -> list[Exercise]:
    """Returns the mistakes that are due, and sets aside any that is damaged.

    An old one that a free move would solve waits until the reviewer has had it restated.
    """
    exercises, damaged = [], []
    for mistake in practice.due(today, _MOST_AT_A_TIME):
        if (puzzle := read_stored(mistake.game, mistake.puzzle)) is None:
            damaged.append(mistake)
        elif not puzzle.has_free_answer:
            finish = partial(_reschedule, practice, mistake, today)
            exercises.append(Exercise(puzzle, finish, is_own=True))
    if damaged:
        practice.set_aside(damaged)
    return exercises


def _reschedule(practice: Practice, mistake: Mistake, today: date, is_clean: bool) -> None:
    solves = mistake.solves + 1 if is_clean else 0
    due = today + INTERVALS[max(solves - 1, 0)] if solves <= len(INTERVALS) else None
    practice.schedule(mistake.name, due, solves)


class Stage(Enum):
    OPEN = auto()
    WRONG = auto()
    """The last try was wrong. The player may try again."""
    FAILED = auto()
    """The line played cannot reach the goal, and must be taken back."""
    SOLVED = auto()


class Drill(Generic[StateT, MoveT]):
    def __init__(self, exercise: Exercise, attempts: Attempts) -> None:
        self.changed = Signal[[]]()
        self.moved = Signal[[int, Sequence[Event]]]()
        """This gives the number of moves made, and the first one's events."""
        self.jumped = Signal[[]]()
        self.missed = Signal[[]]()
        """The player has tried a wrong move, or looked at the answer."""
        self.puzzle: Puzzle[StateT, MoveT] = exercise.puzzle
        self.goal = self.puzzle.goal
        self.game = self.puzzle.record.game
        self.table = self.new_table()
        self.history = History(self.puzzle.record)
        self.stage = Stage.OPEN
        self.words = ""
        self.explainer = Explainer(self.game)
        self.explainer.changed.connect(self._note_peek)
        self._has_peeked = False
        self._exercise = exercise
        self._profile = attempts.profile
        self._start = self.history.cursor
        self._in_sight, self._in_truth = Search(self.goal, 0), Search(self.goal, 0)
        attempts.reveal(self.puzzle.record)

    @property
    def played(self) -> tuple[MoveT, ...]:
        return self.history.moves[self._start :]

    @property
    def moves_made(self) -> int:
        """This counts the moves as par does."""
        return len(self.goal.committing(self.played))

    def new_table(self) -> Table[StateT, MoveT]:
        table = self.game.table()
        table.set_for_puzzle(shows_face_down=self.goal.shows_face_down)
        return table

    def act(self, reply: Reply[MoveT]) -> None:
        """A wrong move is not played, since it might show cards that give the answer away."""
        state, move = self.history.state, reply.move
        if self.stage is Stage.SOLVED:
            return
        if move is None:
            if reply.refusal:
                self._say(Stage.OPEN, reply.refusal)
            return
        moves = (move, *reply.then)
        try:
            after(self.game.rules, state, moves)
        except IllegalMoveError as error:
            self._say(Stage.OPEN, self.table.explain(state, move, str(error)))
            return
        line = (*self.played, *moves)
        if self.goal.is_pointless(state, move):
            self._say(Stage.OPEN, _("That move changes nothing, so it is not the answer."))
        elif self.puzzle.is_solved_by(line):
            self._play(moves)
            self._close(line)
        elif self._rest_after(line) is not None:
            self._play(moves)
            self._say(Stage.OPEN, self._progress())
        elif rest := self._rest_after(self.played):
            self._refute(moves, rest)
        else:
            self._spoil()
            words = _("The goal is out of reach from here. Undo, or start again.")
            self._say(Stage.FAILED, words)

    def _progress(self) -> str:
        if not self.moves_made:
            return ""
        par = self.puzzle.par
        left = (
            _("You have {moves} left.").format(moves=in_moves(par - self.moves_made)) if par else ""
        )
        return commentary.sentences(_("So far, so good."), left)

    def _note_peek(self) -> None:
        """Show why plays the better line, so it gives the answer away too."""
        self._has_peeked |= self.explainer.walkthrough is not None

    def undo(self) -> None:
        self._return_to(max(len(self.played) - 1, 0))

    def restart(self) -> None:
        self._return_to(0)

    def show_answer(self) -> None:
        """Points at the next move of a solution, and first restarts if none is known from here."""
        if self.stage is Stage.SOLVED:
            return
        self._spoil()
        self._has_peeked = True
        if not (rest := self._rest_after(self.played)):
            self.restart()
            rest = self.puzzle.solution
        other = () if self.played else self.puzzle.tempting
        explanation = self.puzzle.explain(self.history.state, self._while_shown(rest), other)
        topic = self._topic(self.played, against_rival(explanation), _("The answer"))
        self._say(Stage.OPEN, commentary.explained(explanation), topic)

    def _rest_after(self, line: tuple[MoveT, ...]) -> tuple[MoveT, ...] | None:
        """Returns a way on to the goal. It is None if there is none, and empty if unknown."""
        puzzle, goal = self.puzzle, self.goal
        if puzzle.solution[: len(line)] == line:
            return puzzle.solution[len(line) :]
        counted, left = goal.committing(line), puzzle.most_moves
        if counted and counted[0] not in puzzle.answers:
            return None
        state = after(self.game.rules, goal.start, line)
        left = left if left == NEVER else left - len(counted)
        known = goal.known(state)
        # A way that needs no luck is the one to show, so that is looked for first.
        searches = [(self._in_sight, known)] * (known != state) + [(self._in_truth, state)]
        rest = None
        for search, start in searches:
            search.work = _WORK_TO_JUDGE * self.game.puzzling.work
            try:
                if rest := search.short_line(start, left):
                    break
            except TooHardError:
                rest = ()
        return rest

    def _while_shown(self, line: Sequence[MoveT], start: StateT | None = None) -> tuple[MoveT, ...]:
        """Cuts a line before its first move that uses a card which the puzzle does not show."""
        state = self.goal.known(self.history.state if start is None else start)
        for count, (move, following) in enumerate(pairwise(line), 1):
            state = self.game.rules.play(state, move).state
            if following not in self.game.rules.moves(state):
                return tuple(line[:count])
        return tuple(line)

    def _play(self, moves: Sequence[MoveT]) -> None:
        events = [self.history.play(move) for move in moves]
        self.moved.emit(len(moves), events[0])

    def _spoil(self) -> None:
        """Stops the next solution counting as clean, even if the player leaves and returns."""
        self._profile.practice.mark_peeked(self.puzzle.id)
        self.missed.emit()

    def _return_to(self, count: int) -> None:
        if self.stage is not Stage.SOLVED:
            self.history.go_to(self._start + count)
            self.jumped.emit()
            self._say(Stage.OPEN, "")

    def _refute(self, moves: Sequence[MoveT], better: Sequence[MoveT]) -> None:
        self._spoil()
        explanation = self.puzzle.explain(self.history.state, self._while_shown(better), moves)
        # Only the try is drawn. The answer stays hidden until the player asks to be shown why.
        case = against_own_move(explanation)
        case = case._replace(moves=case.moves[1:], lit=())
        is_free = self.goal.is_free(self.history.state, moves[-1])
        subject = _("that does not count as a move, but it") if is_free else _("that")
        words = commentary.refusal(subject, self._cost(moves[-1]), explanation.reason)
        self._say(Stage.WRONG, words, Topic(self._view(self.played), case, candidates=()))

    def _view(self, line: Sequence[MoveT]) -> View[StateT, MoveT]:
        state = after(self.game.rules, self.goal.start, line)
        return View(self.goal.known(state), (*self.puzzle.record.moves, *line))

    def _close(self, line: Sequence[MoveT]) -> None:
        """Show why goes back to the puzzle's start. Nothing is drawn on the solved position."""
        puzzle = self.puzzle
        is_clean = not self._profile.practice.take_peek(puzzle.id)
        self._exercise.finish(is_clean)
        heading = _("Solved") if is_clean else _("Solved, but not at the first try")
        if self._has_peeked:
            heading = _("Solved, after seeing the answer")
        runner_up = self._runner_up(self.goal.committing(line)[0])
        # The player's line may have used a card that was not shown at the start.
        if self._while_shown(line, self.goal.start) != tuple(line):
            line = puzzle.solution
        explanation = puzzle.explain(self.goal.start, line, puzzle.tempting)
        words = commentary.sentences(runner_up, self._about_tempting(explanation))
        explanation = explanation._replace(better=puzzle.whole_plan(explanation.better, line))
        is_own = self._exercise.is_own and explanation.other
        case = against_own_move(explanation) if is_own else against_rival(explanation)
        self._say(Stage.SOLVED, words, self._topic((), Case(parts=case.parts), heading))

    def _topic(
        self, line: Sequence[MoveT], case: Case[MoveT], heading: str
    ) -> Topic[StateT, MoveT]:
        """A goal's values, which give the candidates, are those of its first move."""
        puzzle, valuation = self.puzzle, self.game.valuation
        values = {} if line else self.goal.values
        advances = self.goal.advances(self.goal.start) if values else ()
        ways = {each.moves[-1]: each.moves for each in advances if each.moves[-1] in values}
        ranked = sorted(ways, key=lambda move: -valuation.sign * values[move])[:MOST_CANDIDATES]
        candidates = []
        for place, move in enumerate(ranked):
            loss = valuation.loss_label(Estimate(values[ranked[0]]), Estimate(values[move]))
            role = Role.NEUTRAL if move in puzzle.answers else Role.WORSE
            plan = puzzle.explain(self.goal.start, ways[move]).better
            candidates.append(Candidate(plan, loss, role) if place else best_candidate(plan))
        return Topic(self._view(line), case, heading, candidates=tuple(candidates))

    def _runner_up(self, move: MoveT) -> str:
        """Names the coach's own choice, if the player's was only close enough."""
        values = self.goal.values
        if move not in values or values[move] == values[self._best]:
            return ""
        words = _("The coach’s choice is {best}, and yours is about as good.")
        ways = (each.moves for each in self.goal.advances(self.goal.start))
        way = next(moves for moves in ways if moves[-1] == self._best)
        return words.format(best=self.puzzle.explain(self.goal.start, way).better.name)

    def _about_tempting(self, explanation: Explanation[MoveT]) -> str:
        """Says why the tempting move is wrong here. A general tip would often not fit."""
        puzzle, (_better, other, reason) = self.puzzle, explanation
        if not other:
            return ""
        # The same move may be right later on, so the words say that it is wrong as a first move.
        words = _("The tempting first move, {move}, {cost}.")
        if puzzle.has_preamble:
            words = _("With these cards seen, your move in the game, {move}, {cost}.")
        elif self._exercise.is_own:
            words = _("Your move in the game, {move}, {cost}.")
        elif puzzle.most_moves == 1:
            words = _("The tempting move, {move}, {cost}.")
        words = words.format(move=other.name, cost=self._cost(puzzle.tempting[-1]))
        reason = reason or puzzle.explanation.reason
        return commentary.sentences(words, reason.words if reason else "")

    @property
    def _best(self) -> MoveT:
        values, sign = self.goal.values, self.game.valuation.sign
        return max(self.puzzle.answers, key=lambda move: sign * values[move])

    def _cost(self, move: MoveT) -> str:
        values = self.goal.values
        if move not in values or move in self.puzzle.answers:
            return self.goal.shortfall(self.puzzle.par)
        return self.game.valuation.cost(Estimate(values[self._best]), Estimate(values[move]))

    def _say(self, stage: Stage, words: str, topic: Topic[StateT, MoveT] | None = None) -> None:
        self.stage, self.words = stage, commentary.sentences(words)
        self.explainer.turn_to(topic)
        self.changed.emit()
