"""Judges moves by the odds, from what the player had seen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from parlour.analysis.engines import Engines
from parlour.analysis.findings import Ranking, Remark
from parlour.analysis.scales import SCALES, Judgement
from parlour.core.facts import Fact, contrast
from parlour.core.rules import MoveT, StateT, View
from parlour.search.coach import Effort
from parlour.search.odds import Estimate, Odds, Unit

_SURE_ERRORS = 2
"""A gap is believed only if it is so many standard errors wide."""
_MOST_EXPLAINED = 40
_ERROR_A_MOVE = 0.03
"""The longer a line, the further a narrow search may be from the shortest."""


def rank(
    engines: Engines[StateT, MoveT], view: View[StateT, MoveT], effort: Effort
) -> Ranking[MoveT]:
    """Every legal move of a game that is not over."""
    odds = engines.appraise(view, effort)
    remarks = (
        remark_on(engines, view, odds, move, explain=place < _MOST_EXPLAINED)
        for place, move in enumerate(odds.moves)
    )
    return Ranking(tuple(remarks), engines.advise(view, effort).reason, odds.is_dead)


def check(engines: Engines[StateT, MoveT], view: View[StateT, MoveT], move: MoveT) -> Remark[MoveT]:
    return remark_on(engines, view, engines.appraise(view, played=move), move)


def remark_on(
    engines: Engines[StateT, MoveT],
    view: View[StateT, MoveT],
    odds: Odds[MoveT],
    move: MoveT,
    *,
    explain: bool = True,
) -> Remark[MoveT]:
    scale, best, after = SCALES[engines.game.unit], next(iter(odds.moves)), odds.moves[move]
    gap = abs(odds.position.value - after.value)
    judgement = scale.judge(gap - after.error * (scale.unit is Unit.MOVES))
    if judgement.is_slip and (gap < _SURE_ERRORS * after.error or is_past_saving(odds, scale.unit)):
        judgement = Judgement.GOOD
    why = None
    if explain and judgement is not Judgement.BEST and gap >= _SURE_ERRORS * after.error:
        why = contrast(engines.facts(view, best), engines.facts(view, move))
    if after.shortfall and judgement.is_slip:
        judgement = _judge_no_win(odds.position, after, why)
    return Remark(move, judgement, best, odds.position, after, why=why)


def _judge_no_win(before: Estimate, after: Estimate, why: Fact | None) -> Judgement:
    """Of a move after which the best line found is no win."""
    if not (after.error or before.shortfall):
        return Judgement.BLUNDER
    # A longer search might win after all, so the gap means less, and needs a plain fault.
    is_plain = why is not None and why.motif.is_fault
    return (
        SCALES[Unit.MOVES].judge((after.value - before.value) / 2) if is_plain else Judgement.GOOD
    )


def is_past_saving(odds: Odds[MoveT], unit: Unit) -> bool:
    return odds.is_dead or SCALES[unit].is_past_saving(odds.position.value)


def judge_game(
    engines: Engines[StateT, MoveT],
    views: Callable[[int], View[StateT, MoveT]],
    moves: Sequence[MoveT],
    odds: Sequence[Odds[MoveT]],
    spoilt: Mapping[int, Fact],
) -> list[Remark[MoveT]]:
    """`odds` are those of each position, once they have been `reconciled`."""
    unit, remarks = engines.game.unit, []
    for count, move in enumerate(moves):
        remark = remark_on(engines, views(count), odds[count], move)
        luck = _luck(remark.after, odds[count + 1].position, unit)
        remarks.append(remark._replace(luck=luck, spoilt=spoilt.get(count + 1)))
    return remarks


def _luck(before_seeing: Estimate, after_seeing: Estimate, unit: Unit) -> float:
    if unit is Unit.PIECES:
        # The move's own piece is spent. One that clears a level is followed by a fresh count.
        return before_seeing.value - 1 - after_seeing.value if before_seeing.value > 1 else 0.0
    return unit.sign * (after_seeing.value - before_seeing.value)


def reconciled(
    odds: Sequence[Odds[MoveT]], moves: Sequence[MoveT], unit: Unit
) -> list[Odds[MoveT]]:
    """Each position is valued apart. This makes the values agree wherever nothing new was seen."""
    if unit is Unit.MOVES:
        return _along_lines(list(odds), moves)
    agreed = list(odds)
    for count in reversed(range(len(moves))):
        here, move = agreed[count], moves[count]
        played = here.moves[move]
        if unit is Unit.CHANCE and not played.shows_more:
            gap = here.position.value - played.value
            gap = gap if gap >= _SURE_ERRORS * played.error else 0.0
            value = agreed[count + 1].position.value
            position = here.position._replace(value=min(value + gap, 1.0))
            agreed[count] = _revalued(here, position, move, played._replace(value=value))
    return agreed


def _along_lines(odds: list[Odds[MoveT]], moves: Sequence[MoveT]) -> list[Odds[MoveT]]:
    """A search misses lines, so each position takes the best that any search found through it."""
    for count, move in enumerate(moves):
        here, following = odds[count], odds[count + 1]
        if here.line[:1] == (move,) and _badness(here.position) < _badness(following.position):
            rest = here.line[1:]
            ranked = best_first(following.moves, rest[0], here.position) if rest else {}
            odds[count + 1] = replace(following, position=here.position, moves=ranked, line=rest)
    for count in reversed(range(len(moves))):
        here, move, following = odds[count], moves[count], odds[count + 1]
        is_proved = following.is_dead and not here.position.shortfall
        error = max(here.moves[move].error, len(following.line) * _ERROR_A_MOVE)
        played = following.position._replace(error=0 if is_proved else error)
        if _badness(played) <= _badness(here.position):
            odds[count] = replace(
                here, position=played, moves={move: played}, line=(move, *following.line)
            )
        else:
            odds[count] = _revalued(here, here.position, move, played)
    return odds


def best_first(
    moves: Mapping[MoveT, Estimate], best: MoveT, value: Estimate
) -> dict[MoveT, Estimate]:
    return {best: value} | {move: each for move, each in moves.items() if move != best}


def _badness(estimate: Estimate) -> tuple[int, float]:
    return estimate.shortfall, estimate.value


def _revalued(odds: Odds[MoveT], position: Estimate, move: MoveT, played: Estimate) -> Odds[MoveT]:
    return replace(odds, position=position, moves={**odds.moves, move: played})
