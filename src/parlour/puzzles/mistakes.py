"""Makes a player's own mistake into a puzzle, in which the odds say which moves are accepted.

A free move is never the answer. Where one is as good as any, the coach follows it up, and values
each committing move that it leads to.
"""

from dataclasses import replace
from functools import cache
from typing import cast

from parlour.analysis.engines import Engines
from parlour.core.rules import MoveT, StateT, after
from parlour.goals.goal import BestMove, Goal
from parlour.play.record import Record
from parlour.puzzles.puzzle import Puzzle
from parlour.search.odds import Odds


def from_mistake(
    record: Record[StateT, MoveT], played: MoveT, engines: Engines[StateT, MoveT]
) -> Puzzle[StateT, MoveT] | None:
    """`record` ends before the mistake. There is no puzzle unless a real choice shows it up."""
    puzzle = _best_choice(record, played, engines)
    return puzzle if puzzle and puzzle.tempting else None


def restate(
    puzzle: Puzzle[StateT, MoveT], engines: Engines[StateT, MoveT]
) -> Puzzle[StateT, MoveT] | None:
    """Finds the real choice in a mistake that version 1.1.0 stored with a free move as answer."""
    restated = _best_choice(puzzle.record, next(iter(puzzle.tempting), None), engines)
    return restated and replace(restated, motif=restated.motif or puzzle.motif)


def _best_choice(
    record: Record[StateT, MoveT], played: MoveT | None, engines: Engines[StateT, MoveT]
) -> Puzzle[StateT, MoveT] | None:
    game, rules, valuation = record.game, record.game.rules, record.game.valuation
    kind = cast(type[BestMove[StateT, MoveT]], game.puzzling.goal_type(BestMove.kind))
    first, earlier = record.last_state(), record.moves

    @cache
    def odds_of(*line: MoveT) -> Odds[MoveT]:
        """Examines the line's last move, just as the tutor and the review do."""
        view = rules.view(after(rules, first, line[:-1]), (*earlier, *line[:-1]))
        return engines.examine(view, line[-1])

    def is_good(gap: float) -> bool:
        return not valuation.judge_gap(abs(gap)).is_slip

    free = [move for move in _free_moves(kind(rules, first)) if is_good(odds_of(move).gap(move))]
    preamble = game.puzzling.preamble(first) if free else ()
    record, start = replace(record, moves=(*earlier, *preamble)), after(rules, first, preamble)
    ways = {
        each.moves[-1]: each.moves
        for each in kind(rules, start).advances(start)
        if free or len(each.moves) == 1
    }
    values = {move: odds_of(*preamble, *way).moves[move].value for move, way in ways.items()}
    ranked = sorted(values, key=lambda move: -valuation.sign * values[move])
    if not ranked:
        return None
    answers = tuple(move for move in ranked if is_good(values[ranked[0]] - values[move]))
    # A free move keeps a term, which says whether it may come before the answer.
    terms = {move: values[move] for move in ranked}
    for move in _free_moves(kind(rules, start)):
        terms[move] = values[ranked[0]] if free else odds_of(move).moves[move].value
    goal = kind.of(rules, start, terms, (*answers, *free))
    tempting: tuple[MoveT, ...] = ()
    if played in terms and played not in goal.accepted:
        tempting = ways.get(played, (played,))
    solution = ways[ranked[0]]
    plans = tuple(
        way[:-1] + odds_of(*preamble, *way).line_of(way[-1]) for way in (solution, tempting) if way
    )
    puzzle = Puzzle(record, str(goal), solution, answers, None, tempting, plans=plans)
    reason = puzzle.explanation.reason
    return replace(puzzle, motif=reason.motif.name if reason else None, has_preamble=bool(preamble))


def _free_moves(goal: Goal[StateT, MoveT]) -> list[MoveT]:
    start = goal.start
    free = (move for move in goal.rules.moves(start) if goal.is_free(start, move))
    return [move for move in free if not goal.is_pointless(start, move)]
