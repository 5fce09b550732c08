"""Looks back over a game, finished or not: first by the odds, and then with every card seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from parlour.analysis.engines import Engines
from parlour.analysis.findings import Foresight, Line, Review
from parlour.analysis.judging import best_first, is_past_saving, judge_game, reconciled
from parlour.analysis.scales import SCALES, Judgement
from parlour.analysis.verdicts import Verdicts
from parlour.core.facts import contrast
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Effort, Verdict
from parlour.search.odds import Estimate, Odds, Unit
from parlour.search.playout import play_out

_MOST_JUDGED_CAREFULLY = 400
"""Moves. A longer game is judged quickly."""
_ROUNDS = (0.02, 0.15, 0.6)
"""Most positions settle at once, and only the rest get longer searches."""
_BORDER_SECONDS = 1.2
_SHORTENING_SECONDS = 0.2
_ODDS_SHARE, _COACH_SHARE = 70, 85
"""The percentage of the work that is done once each of these steps is."""


def review(
    record: Record[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    report: Callable[[float], object],
) -> Review[MoveT]:
    """`report` is told the share of the work done, which only ever rises."""
    game, history, moves = record.game, History(record), record.moves
    odds = _appraise_each(history, engines, report)
    coach_moves, outcome = play_out(
        game.rules, record.opening(), lambda view: engines.advise(view).move
    )
    report(_COACH_SHARE / 100)

    verdicts, states = Verdicts(engines), [history.state_after(n) for n in range(len(odds))]
    coach_win = coach_moves if outcome.status is Status.WON else None
    proved, winning_line = (
        _prove(states, coach_win, odds, verdicts) if game.solvable else ((), None)
    )
    if winning_line and odds[winning_line.start].position.shortfall:
        odds[winning_line.start] = _with_line(odds[winning_line.start], winning_line)
    if game.unit is Unit.MOVES:  # Nothing is hidden, so a proof is fair knowledge.
        pairs = zip(odds, proved, strict=True)
        odds = [replace(each, is_dead=verdict is Verdict.LOSS) for each, verdict in pairs]
    odds = reconciled(odds, moves, game.unit)
    remarks = judge_game(
        engines, history.view_after, moves, odds, game.teaching().hindsight(states)
    )
    choices = [
        (remark.before.value, remark.given_up)
        for remark, state, here in zip(remarks, states, odds, strict=False)
        if game.has_choices
        and len(game.rules.moves(state)) > 1
        and not is_past_saving(here, game.unit)
    ]
    findings = Review(
        tuple(remarks),
        tuple(each.position for each in odds),
        SCALES[game.unit].accuracy(choices) if choices else None,
        Line(0, coach_moves),
        outcome,
        tuple({move: each.value for move, each in here.moves.items()} for here in odds),
        proved,
        winning_line=winning_line,
        par=_par(odds[0], coach_win) if game.unit is Unit.MOVES else None,
    )
    if number := findings.turning_point:
        findings = _with_foresight(findings, states[number - 1], verdicts)
    return findings


def _appraise_each(
    history: History[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    report: Callable[[float], object],
) -> list[Odds[MoveT]]:
    moves = history.moves
    effort = Effort.NORMAL if len(moves) <= _MOST_JUDGED_CAREFULLY else Effort.QUICK
    odds, reported = [], 0
    for count, played in enumerate((*moves, None)):
        odds.append(engines.appraise(history.view_after(count), effort, played))
        if (percent := _ODDS_SHARE * (count + 1) // (len(moves) + 1)) > reported:
            report((reported := percent) / 100)
    return odds


def _par(opening: Odds[MoveT], coach_win: tuple[MoveT, ...] | None) -> int | None:
    searched_win = None if opening.position.shortfall else opening.line
    return min((len(win) for win in (coach_win, searched_win) if win is not None), default=None)


def _prove(
    states: Sequence[StateT],
    coach_win: tuple[MoveT, ...] | None,
    odds: Sequence[Odds[MoveT]],
    verdicts: Verdicts[StateT, MoveT],
) -> tuple[tuple[Verdict, ...], Line[MoveT] | None]:
    """Each position's verdict, and a win from the last that has one, unless that is the end."""
    if coach_win is not None:
        verdicts.learn(states[0], coach_win)
    found = [
        (n, each.line) for n, each in enumerate(odds) if each.line and not each.position.shortfall
    ]
    for start, line in found[-1:]:
        verdicts.learn(states[start], line)
    border = verdicts.border(states, _ROUNDS, _BORDER_SECONDS)
    line = _short_win(states[border.last_win], verdicts) if border.last_win >= 0 else ()
    proved = tuple(map(border.verdict_at, range(len(states))))
    return proved, Line(border.last_win, line) if line else None


def _short_win(state: StateT, verdicts: Verdicts[StateT, MoveT]) -> tuple[MoveT, ...]:
    """From a position that is known to be winnable."""
    shortened = verdicts.engines.solve(state, _SHORTENING_SECONDS, shortest=True).moves
    return min(filter(None, (verdicts.known(state).moves, shortened)), key=len, default=())


def _with_line(odds: Odds[MoveT], line: Line[MoveT]) -> Odds[MoveT]:
    """A longer search has found the win that this position's own had missed."""
    value = Estimate(line.start + len(line.moves), odds.position.error)
    return Odds(value, best_first(odds.moves, line.moves[0], value), line.moves)


def _with_foresight(
    findings: Review[MoveT], state: StateT, verdicts: Verdicts[StateT, MoveT]
) -> Review[MoveT]:
    """`state` is the last winnable one. If the coach's own move wins, the line begins with that."""
    line = findings.winning_line
    assert line
    rules, start = verdicts.engines.game.rules, line.start
    remark = findings.remarks[start]
    after_best = rules.play(state, remark.best).state
    verdict = verdicts.solve(after_best, _ROUNDS[-1]).verdict
    if verdict is Verdict.WIN and line.moves[0] != remark.best:
        line = Line(start, (remark.best, *_short_win(after_best, verdicts)))
        findings = replace(findings, winning_line=line)
    if rules.hide(state) == state:
        return replace(findings, foresight=Foresight.IN_VIEW)
    if not remark.judgement.is_slip:
        view, facts, remarks = rules.view(state), verdicts.engines.facts, list(findings.remarks)
        why = contrast(facts(view, line.moves[0]), facts(view, remark.move))
        if why and why.motif.is_fault:
            remarks[start] = remark._replace(why=why, judgement=Judgement.GOOD)
        return replace(findings, remarks=tuple(remarks), foresight=Foresight.LUCK)
    by_verdict = {Verdict.WIN: Foresight.FORESEEABLE, Verdict.LOSS: Foresight.OTHER_LUCK}
    return replace(findings, foresight=by_verdict.get(verdict, Foresight.UNSETTLED))
