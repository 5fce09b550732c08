"""Asks the coach every kind of question, in every game, and prints a line of JSON for each game.

A package's own Python runs it: in a build so that every kernel is compiled, and afterwards to
show that none is left to compile, and that the answers are the same on any processor.
"""

import argparse
import hashlib
import json
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from parlour.analysis.engines import Engines
from parlour.catalog import GAMES, AnyGame, find_game
from parlour.core.rules import MoveT, Options, StateT, View
from parlour.deals.tables import winnable_table
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record
from parlour.puzzles.books import book
from parlour.puzzles.study import Lessons
from parlour.search.coach import Effort
from parlour.search.kernel import noticing_compilation
from parlour.search.kernel_cache import is_outdated
from parlour.search.playout import Player, play_out, random_player
from parlour.worker.answerer import Answerer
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

_MOST_MOVES, _CARELESS_MOVES, _NEAR_THE_END = 200, 4, 4
_SOLVING_SECONDS = 0.1


def tour(game: AnyGame, number: int) -> dict[str, object]:
    answerer, compiled, digest = Answerer(), list[bool](), hashlib.sha256()
    with noticing_compilation(lambda: compiled.append(True)):
        answerer.engines[game.id].warm()
        start = time.process_time()
        for answer in _answers(answerer, game, number):
            digest.update(repr(answer).encode())
        seconds = time.process_time() - start
        # A fresh deal is drawn at random, so neither its number nor its time can be compared.
        for question in random_questions(game):
            answerer.answer(question, lambda share: None)
    return {
        "game": game.id,
        "answers": digest.hexdigest()[:16],
        "compiled": bool(compiled),
        "seconds": seconds,
    }


def _answers(answerer: Answerer, game: AnyGame, number: int) -> Iterator[object]:
    engines = answerer.engines[game.id]

    def quick_player(view: View[object, object]) -> object:
        return engines.advise(view, Effort.QUICK).move

    games = [_played(each, quick_player, _MOST_MOVES) for each in _openings(game, number)]
    yield [each.moves for each in games]
    for question in questions(game, number, games):
        answer = answerer.answer(question, lambda share: None)
        if isinstance(answer, Lessons):  # A puzzle's repr holds addresses in memory.
            answer = answer.assessment, [each.as_json() for each in answer.puzzles]
        yield answer
    for record in games:
        yield from _solutions(engines, record)


def questions(game: AnyGame, number: int, games: Sequence[AnyRecord]) -> Iterator[Question[object]]:
    """Yields the questions whose answers are the same every time. `games` have been played."""
    for options in _changes(game):
        yield Hint(game, History(Record.numbered(game, number, options)).view, Effort.QUICK)
    for record in filter(lambda each: each.moves, games):
        first, middle, late = (History(record.up_to(count)).view for count in _stops(record))
        yield Hint(game, first, at_once=True)
        for view in (first, middle, late):
            yield Hint(game, view)
            yield Check(game, view, game.rules.moves(view.position)[-1])
        yield from (Hint(game, late, effort) for effort in Effort)
        yield NextMove(game, middle)
        if game.solvable:
            yield ProspectOf(game, record.up_to(_stops(record)[-1]))

    player = random_player(game.rules, number)
    careless = _played(Record.numbered(game, number), player, _CARELESS_MOVES)
    yield from (Prepare(game, careless), ReviewOf(game, careless), Study(game, careless))
    # A puzzle of each goal stands for the positions that no deal leads to.
    for puzzle in {each.written_goal.split()[0]: each for each in book(game)}.values():
        yield Hint(game, History(puzzle.record).view)
    if game.has_choices:
        yield Restate(game, book(game)[0].as_json())
        yield FreshPuzzle(game, number)


def random_questions(game: AnyGame) -> Iterator[Question[object]]:
    if table := winnable_table(game):
        yield FreshDeal(game, table.options[0])


def _solutions(engines: Engines[StateT, MoveT], record: Record[StateT, MoveT]) -> Iterator[object]:
    """The command line and the review also use the engines directly."""
    history = History(record)
    yield engines.appraise(history.view)
    for count in _stops(record) if engines.game.solvable else ():
        for shortest in (False, True):
            yield engines.solve(history.state_after(count), _SOLVING_SECONDS, shortest=shortest)


def _changes(game: AnyGame) -> list[Options]:
    return [
        {option.key: value}
        for option in game.rules.options
        for value in option.choices
        if value != option.default
    ]


def _openings(game: AnyGame, number: int) -> list[AnyRecord]:
    """Returns the deal under the default options, and with every option changed."""
    changed = {key: value for options in _changes(game) for key, value in options.items()}
    return [Record.numbered(game, number, each) for each in ([{}, changed] if changed else [{}])]


def _stops(record: AnyRecord) -> tuple[int, int, int]:
    late = max(0, len(record.moves) - _NEAR_THE_END)
    return 0, late // 2, late


def _played(
    record: Record[StateT, MoveT], player: Player[StateT, MoveT], limit: int
) -> Record[StateT, MoveT]:
    moves, _outcome = play_out(record.game.rules, record.opening(), player, limit)
    return Record(record.game, record.deal, record.options, moves)


def _refuse_temporary_files(event: str, _arguments: object) -> None:
    """On Windows, Python retries almost for ever to make a temporary file in a denied folder."""
    if event in ("tempfile.mkstemp", "tempfile.mkdtemp"):
        raise AssertionError("the coach must make no temporary file")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="all by default; - reads them from standard input")
    parser.add_argument("--deal", type=int, default=1)
    parser.add_argument("--tidy", type=Path, help="only remove outdated kernels from this folder")
    given = parser.parse_args()
    if given.tidy:
        for folder in filter(is_outdated, given.tidy.glob("*")):
            shutil.rmtree(folder)
        return
    sys.addaudithook(_refuse_temporary_files)
    names = sys.stdin if given.games == ["-"] else given.games or [game.id for game in GAMES]
    for name in names:
        print(json.dumps(tour(find_game(name), given.deal)), flush=True)


if __name__ == "__main__":
    main()
