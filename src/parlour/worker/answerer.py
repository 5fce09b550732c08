"""Works out the answer to each kind of question. It knows nothing of threads or pipes.

The code for puzzles and deals is imported on first use, so that the first hint need not wait.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import cast

from parlour.analysis.engines import Engines, Runner, run_at_once
from parlour.analysis.findings import Review
from parlour.analysis.judging import check, first_hint, next_plan, rank
from parlour.analysis.outlook import prospect
from parlour.analysis.review import prepare, review
from parlour.analysis.verdicts import Verdicts
from parlour.catalog import GAMES
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.core.rules import MoveT, StateT
from parlour.play.record import Record
from parlour.search.budget import Budget
from parlour.search.memo import Memo
from parlour.worker.questions import (
    Check,
    FreshDeal,
    FreshPuzzle,
    Hint,
    NextMove,
    Prepare,
    ProspectOf,
    Question,
    Restate,
    ReviewOf,
    Study,
)


class Answerer:
    def __init__(self, run: Runner = run_at_once) -> None:
        memo = Memo()
        self.engines = {game.id: Engines(game, run, memo) for game in GAMES}
        self._run = run
        self._reviews: deque[tuple[object, object]] = deque(maxlen=3)
        self._verdicts_of = lru_cache(maxsize=1)(lambda game: Verdicts(self.engines[game.id]))

    def answer(self, question: Question[object], report: Callable[[float], None]) -> object:
        game = question.game
        engines = self.engines[game.id]
        match question:
            case Hint(_game, view) | NextMove(_game, view) if not game.rules.moves(view.position):
                raise ParlourError(_("the game is over"))
            case Hint(_game, view, effort, at_once):
                return (first_hint if at_once else rank)(engines, view, effort)
            case NextMove(_game, view, effort):
                return next_plan(engines, view, effort)
            case Check(_game, view, move):
                return check(engines, view, move)
            case ProspectOf(_game, record):
                return prospect(record, self._verdicts_of(game))
            case ReviewOf(_game, record):
                return self._review(record, report)
            case Prepare(_game, record):
                prepare(record, engines, report)
                return None
            case Study(_game, record):
                from parlour.puzzles.study import study

                return study(record, self._review(record, report), engines)
            case Restate(_game, stored):
                from parlour.puzzles.mistakes import restate
                from parlour.puzzles.puzzle import read_puzzle

                restated = restate(read_puzzle(game, stored), engines)
                return restated and restated.as_json()
            case FreshDeal(_game, options, grade):
                from parlour.deals.proving import fresh_deal

                return fresh_deal(engines, options, grade)
            case FreshPuzzle(_game, seed, motif):
                return self._make_puzzle(engines, seed, motif)
        raise TypeError(question)

    def _make_puzzle(
        self, engines: Engines[StateT, MoveT], seed: int, motif: str | None
    ) -> str | None:
        from parlour.puzzles.making import make

        def give_way(_goal: object) -> bool:
            """A proof has no budget to cancel, so other questions get their turn between two."""
            return self._run(lambda _budget: True, Budget)

        puzzle = make(
            engines,
            seed,
            give_way,
            lambda puzzle: not puzzle.is_easy and motif in (None, puzzle.motif),
        )
        return puzzle.as_json() if puzzle else None

    def _review(
        self, record: Record[StateT, MoveT], report: Callable[[float], None]
    ) -> Review[MoveT]:
        """Caches reviews, since the end panel, the study and the player each ask for one."""
        key = replace(record, headers={}, backups=0)
        if not (found := [each for asked, each in self._reviews if asked == key]):
            found = [review(record, self.engines[record.game.id], report)]
            self._reviews.append((key, found[0]))
        return cast(Review[MoveT], found[0])
