"""A puzzle is a record, which ends where the puzzle starts, and a goal.

The goal judges the player's line, so the solution that is stored is only one of those accepted.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, Generic

from parlour.catalog import Game, find_game
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.plans import Explanation, Plan, PlanStep
from parlour.core.rules import MoveT, StateT, after, settle_options
from parlour.deals.grades import Grade
from parlour.goals.goal import BestMove, Goal
from parlour.play.record import Record, write_moves

USUAL_RATING = 1200
_LONGEST_RUN = 1000
"""No game repeats a move this often, so damaged text cannot fill the memory."""
_LEAST_MEDIUM, _LEAST_HARD = 1100, 1250


@dataclass(frozen=True)
class Puzzle(Generic[StateT, MoveT]):
    record: Record[StateT, MoveT]
    written_goal: str
    """The goal is read only when it is wanted, since that replays the record."""
    solution: tuple[MoveT, ...]
    """This is a whole line to the goal, with its free moves."""
    answers: tuple[MoveT, ...]
    """These are all the first committing moves after which the goal can still be reached."""
    par: int | None = None
    tempting: tuple[MoveT, ...] = ()
    """The ordinary player goes wrong with these: any free moves, and then a committing one."""
    motif: str | None = None
    """This names the habit that the puzzle teaches, which has a tip in the game's teaching."""
    rating: int = USUAL_RATING
    """A player with this rating, on the Elo scale, should solve it cleanly half the time."""
    is_easy: bool = False
    """The puzzle is a first step in its motif, and a lazy player may solve it."""
    seed: int | None = None
    """`making.make` found the puzzle from this seed."""
    plans: tuple[tuple[MoveT, ...], ...] = ()
    """Where one move reaches the goal, these lines of the coach's show what first moves lead to."""
    has_preamble: bool = False
    """The record ends in free moves that the player did not make in the game."""
    start: StateT | None = field(default=None, compare=False, repr=False)
    """Whoever has the record's last state gives it here, which saves replaying the record."""

    @cached_property
    def id(self) -> str:
        """The id follows from the position alone, so it stays with the puzzle."""
        game, record = self.record.game, self.record
        position = (
            game.rules.write_deal(record.deal),
            *record.options.values(),
            write_moves(record.moves),
        )
        return f"{game.id}-{hashlib.sha256(' '.join(position).encode()).hexdigest()[:8]}"

    @cached_property
    def goal(self) -> Goal[StateT, MoveT]:
        game, (kind, *terms) = self.record.game, self.written_goal.split()
        start = self.record.last_state() if self.start is None else self.start
        return game.puzzling.goal_type(kind)(game.rules, start, tuple(terms))

    @property
    def goal_words(self) -> str:
        return self.goal.words(self.par)

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.record.game.puzzling.preamble_note,) * self.has_preamble + self.goal.notes()

    @property
    def most_moves(self) -> int:
        return self.par or self.goal.most_moves

    @property
    def grade(self) -> Grade:
        return list(Grade)[(self.rating >= _LEAST_MEDIUM) + (self.rating >= _LEAST_HARD)]

    @property
    def has_free_answer(self) -> bool:
        """Only a mistake that version 1.1.0 stored can have one, and the coach must restate it."""
        return any(self.goal.is_free(self.goal.start, move) for move in self.answers)

    def is_solved_by(self, line: Sequence[MoveT]) -> bool:
        """Says whether the line's last move reaches the goal in time."""
        goal = self.goal
        if not line or len(goal.committing(line)) > self.most_moves:
            return False
        before, move = after(goal.rules, goal.start, line[:-1]), line[-1]
        later = goal.rules.play(before, move).state
        return not goal.is_free(before, move) and goal.is_reached(before, move, later)

    def check(self) -> None:
        """Raises `ParlourError` or `ValueError` unless all of the puzzle can be played."""
        for line in (self.tempting, *self.plans):
            after(self.goal.rules, self.goal.start, line)
        if not self.is_solved_by(self.solution):
            raise ValueError("the solution does not reach the goal")
        if self.goal.committing(self.solution)[0] not in self.answers:
            raise ValueError("the solution does not begin with an answer")

    def explain(
        self, state: StateT, better: Sequence[MoveT], other: Sequence[MoveT] = ()
    ) -> Explanation[MoveT]:
        """Sets two lines from a true state against each other, using only what the puzzle shows."""
        known, teaching = self.goal.known(state), self.record.game.teaching()
        better, other = (self._as_plan(state, line) for line in (better, other))
        return self.goal.explain(known, better, other) or teaching.explain(known, better, other)

    def whole_plan(self, plan: Plan[MoveT], line: Sequence[MoveT]) -> Plan[MoveT]:
        """A plan stops where its point is made, so the rest of a solution is explained in turn."""
        steps: list[PlanStep[MoveT]] = []
        state, part = self.goal.start, plan
        while line := line[len(part.line) :]:
            steps += (step for step in part.steps if step.moves and not step.is_sequel)
            state = after(self.goal.rules, state, part.line)
            part = self.explain(state, line).better
        # A sequel, or a remark that skips ahead, would go on past the goal.
        shown = (step for step in part.steps if step.moves or not step.skipped)
        steps += (step for step in shown if self.goal.values or not step.is_sequel)
        if steps[-1].moves and not self.goal.values:
            steps.append(PlanStep((), _("That reaches the goal.")))
        return plan._replace(steps=tuple(self._with_goal_lit(steps)))

    def _with_goal_lit(self, steps: Iterable[PlanStep[MoveT]]) -> Iterator[PlanStep[MoveT]]:
        state = self.goal.start
        for step in steps:
            named = self.goal.lit(state) if step.moves else ()
            yield step._replace(lit=tuple(dict.fromkeys(step.lit + named)))
            if not step.is_sequel:
                state = after(self.goal.rules, state, (*step.skipped, *step.moves))

    def _as_plan(self, state: StateT, line: Sequence[MoveT]) -> Sequence[MoveT]:
        plans = self.plans if line and state == self.goal.start else ()
        return next((plan for plan in plans if plan[: len(line)] == tuple(line)), line)

    @cached_property
    def explanation(self) -> Explanation[MoveT]:
        """This sets the solution against the tempting move."""
        return self.explain(self.goal.start, self.solution, self.tempting)

    def as_json(self) -> str:
        record, rules = self.record, self.record.game.rules
        stored = {
            "deal": record.number or rules.write_deal(record.deal),
            "seed": self.seed != record.number and self.seed,
            "options": dict(record.options.items() - settle_options(rules).items()),
            "moves": _pack(record.moves),
            "goal": self.written_goal,
            "par": self.par,
            "solution": _pack(self.solution),
            "answers": _pack(self.answers),
            "tempting": _pack(self.tempting),
            "plans": list(map(_pack, self.plans)),
            "preamble": self.has_preamble,
            "motif": self.motif,
            "rating": self.rating,
            "easy": self.is_easy,
        }
        kept = {key: value for key, value in stored.items() if value}
        return json.dumps(kept, separators=(",", ":"), sort_keys=True)


AnyPuzzle = Puzzle[Any, Any]


def _pack(moves: Iterable[object]) -> str:
    """Writes a run of one move as "twist*5"."""
    runs = ((move, len(list(run))) for move, run in groupby(moves))
    return " ".join(f"{move}*{count}" if count > 1 else str(move) for move, count in runs)


def read_puzzle(game: Game[StateT, MoveT], text: str) -> Puzzle[StateT, MoveT]:
    stored, rules = json.loads(text), game.rules

    def moves(key: str) -> tuple[MoveT, ...]:
        return unpack(stored.get(key, ""))

    def unpack(packed: str) -> tuple[MoveT, ...]:
        runs = (run.partition("*") for run in packed.split())
        return tuple(
            move
            for name, _star, count in runs
            for move in [rules.read_move(name)] * min(int(count or 1), _LONGEST_RUN)
        )

    number = stored["deal"] if isinstance(stored["deal"], int) else None
    deal = rules.deal(number) if number else rules.read_deal(stored["deal"])
    options = settle_options(rules, stored.get("options"))
    record = Record(game, deal, options, moves("moves"), number)
    motif = stored.get("motif") and str(stored["motif"])
    if "lines" in stored:
        # Version 1.1.0 stored a mistake as the accepted moves and the value of every move.
        answers = tuple(map(rules.read_move, stored["lines"]))
        values = {rules.read_move(move): float(each) for move, each in stored["values"].items()}
        if not set(rules.moves(start := record.last_state())) <= set(values):
            raise ValueError("a legal move has no value")
        goal = BestMove.of(rules, start, values, answers)
        return Puzzle(record, str(goal), answers[:1], answers, None, moves("tempting"), motif)
    return Puzzle(
        record,
        stored["goal"],
        moves("solution"),
        moves("answers"),
        stored.get("par"),
        moves("tempting"),
        motif,
        int(stored["rating"]),
        bool(stored.get("easy")),
        stored.get("seed", number),
        tuple(map(unpack, stored.get("plans", ()))),
        bool(stored.get("preamble")),
    )


def read_stored(game_id: str, text: str) -> AnyPuzzle | None:
    """Reads a puzzle from the data file. It returns None if the puzzle is damaged."""
    try:
        puzzle = read_puzzle(find_game(game_id), text)
        if not puzzle.has_free_answer:
            puzzle.check()
    except (ParlourError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return puzzle
