"""Judges moves by the odds, from what the player had seen."""

from collections.abc import Sequence

from parlour.analysis.engines import Engines
from parlour.analysis.findings import MOST_CANDIDATES, Ranking, Remark
from parlour.core.plans import Explanation, Plan
from parlour.core.rules import GameRules, MoveT, StateT, Status, View
from parlour.search.coach import Effort
from parlour.search.odds import Odds
from parlour.valuation.base import Valuation

_MOST_EXPLAINED = 40


def first_hint(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], effort: Effort
) -> Ranking[MoveT]:
    """Returns the best move without waiting for a closer look at the others, if they need one."""
    odds, valuation = engines.analyse(view, effort), engines.game.valuation
    if not odds.rough:
        return _ranking(engines, view, effort, odds)
    rival = _rival(engines, view, list(odds.moves))
    assert rival is not None
    remark = remark_on(engines, view, odds, rival)
    return Ranking(
        (remark_on(engines, view, odds, odds.best),),
        _lesson_of(remark) or engines.explain(view, odds.line_of(odds.best)),
        odds.is_dead,
        is_tied=_is_tied(valuation, remark, doubt=remark.after.error * (rival in odds.rough)),
        is_complete=False,
    )


def rank(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], effort: Effort
) -> Ranking[MoveT]:
    """Judges every legal move of a game that is not over."""
    return _ranking(engines, view, effort, engines.analyse(view, effort))


def _ranking(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], effort: Effort, odds: Odds[MoveT]
) -> Ranking[MoveT]:
    valuation = engines.game.valuation
    looks = {
        move: engines.examine(view, move, effort) if move in odds.rough else odds
        for move in odds.moves
    }
    moves = sorted(looks, key=lambda move: -valuation.sign * looks[move].moves[move].value)
    remarks = tuple(
        remark_on(engines, view, looks[move], move, explain=place < _MOST_EXPLAINED)
        for place, move in enumerate(moves)
    )
    rival = _rival(engines, view, moves)
    on_rival = None if rival is None else remarks[moves.index(rival)]
    alone = (on_rival and _lesson_of(on_rival)) or engines.explain(view, odds.line_of(odds.best))
    # Two moves can come to the same thing, as when a piece of one colour is turned round.
    by_result: dict[StateT, Remark[MoveT]] = {}
    for each in remarks[: 2 * MOST_CANDIDATES]:
        by_result.setdefault(engines.game.rules.foresee(view.position, each.move), each)
    plans = (
        (each.explanation and each.explanation.other)
        or engines.explain(view, looks[each.move].line_of(each.move)).better
        for each in list(by_result.values())[1:MOST_CANDIDATES]
    )
    is_tied = on_rival is not None and _is_tied(valuation, on_rival)
    return Ranking(remarks, alone, odds.is_dead, (alone.better, *plans), is_tied)


def _lesson_of(rival: Remark[MoveT]) -> Explanation[MoveT] | None:
    """A hint does not call a move worse if it is no slip, and nothing on the table shows why."""
    is_vague = rival.why and not (rival.why.motif.is_visible or rival.judgement.is_slip)
    return None if is_vague else rival.explanation


def _is_tied(valuation: Valuation, rival: Remark[MoveT], doubt: float = 0.0) -> bool:
    """A wide gap is no tie, even where it is too unsure to blame."""
    return not (rival.explanation or valuation.judge_gap(rival.given_up + doubt).is_slip)


def _is_lost_by(rules: GameRules[StateT, MoveT], view: View[StateT, MoveT], move: MoveT) -> bool:
    return rules.outcome(rules.foresee(view.position, move)).status is Status.LOST


def _rival(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], ranked: Sequence[MoveT]
) -> MoveT | None:
    """The best move's obvious rival is the ordinary player's move, or else the next best."""
    habit, others = engines.game.teaching().ordinary(view), ranked[1:]
    return habit if habit in others else next(iter(others), None)


def next_plan(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], effort: Effort
) -> Plan[MoveT]:
    """Returns the coach's own plan, which is quicker than ranking every move."""
    return engines.explain(view, engines.advise(view, effort).line).better


def check(engines: Engines[StateT, MoveT], view: View[StateT, MoveT], move: MoveT) -> Remark[MoveT]:
    return remark_on(engines, view, engines.examine(view, move), move)


def remark_on(
    engines: Engines[StateT, MoveT],
    view: View[StateT, MoveT],
    odds: Odds[MoveT],
    move: MoveT,
    *,
    explain: bool = True,
) -> Remark[MoveT]:
    """Every remark is made here, whether for a hint, the tutor, a puzzle or a review."""
    valuation, explanation = engines.game.valuation, None
    if explain and valuation.is_surely_worse(odds, move):
        explanation = engines.explain(view, odds.line_of(odds.best), odds.line_of(move))
    judgement = valuation.judge(odds, move, explanation.reason if explanation else None)
    after = odds.moves[move]
    if not (after.value or after.shows_more) and _is_lost_by(engines.game.rules, view, move):
        # The error was that of the gap to the best move. This move's own value is certain.
        after = after._replace(error=0.0)
    return Remark(move, judgement, odds.best, odds.position, after, explanation=explanation)
