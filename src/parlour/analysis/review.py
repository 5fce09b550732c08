"""Looks back over a game, finished or not: first by the odds, and then with every card seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from parlour.analysis.accuracy import accuracy_costs
from parlour.analysis.engines import Engines
from parlour.analysis.findings import Foresight, Line, Review
from parlour.analysis.judging import remark_on
from parlour.analysis.positions import odds_along
from parlour.analysis.verdicts import Verdicts
from parlour.core.rules import MoveT, StateT, Status
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Verdict
from parlour.search.memo import CAPACITY
from parlour.search.odds import Odds
from parlour.valuation.base import Judgement

_MOST_PREPARED = CAPACITY // 3
"""A move takes up to three of the memo's answers, so a longer game would push out its own."""
_ROUNDS = (0.02, 0.15, 0.6)
"""These are units of work. Most positions settle at once, and only the rest get longer searches."""
_BORDER_WORK = 1.2
_SHORTENING_WORK = 0.2
_ODDS_SHARE, _COACH_SHARE = 70, 85
"""This percentage of the work is done once the odds, and then the coach's game, are known."""


def review(
    record: Record[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    report: Callable[[float], object],
) -> Review[MoveT]:
    """`report` is told the share of the work done, which only ever rises."""
    history = History(record)
    findings, odds = _findings(history, engines, report)
    if record.game.shares_wins:
        _share_wins(history, findings, odds, engines)
    return findings


def prepare(
    record: Record[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    report: Callable[[float], object],
) -> None:
    """Makes the searches that a review of the game so far needs. It changes no later answer."""
    if len(record.moves) <= _MOST_PREPARED:
        _findings(History(record), engines, report)


def _findings(
    history: History[StateT, MoveT],
    engines: Engines[StateT, MoveT],
    report: Callable[[float], object],
) -> tuple[Review[MoveT], list[Odds[MoveT]]]:
    game, moves = history.game, history.moves
    valuation, odds = game.valuation, []
    progress = _Progress(report, len(moves) + 1)
    for each in odds_along(history, engines):
        odds.append(each)
        progress.step(len(odds), 0, _ODDS_SHARE)
    # Neither the coach's own game nor a proof can go through cards that are not known.
    opening, is_known = history.state_after(0), not history.record.has_unknowns
    coach_moves, outcome = (
        engines.own_game(opening) if is_known else ((), game.rules.outcome(opening))
    )
    progress.step(0, _COACH_SHARE, 100)

    verdicts, states = Verdicts(engines.apart()), [*map(history.state_after, range(len(odds)))]
    coach_win = coach_moves if outcome.status is Status.WON else None
    proved, winning_line = (
        _prove(states, coach_win, odds, verdicts, engines)
        if game.solvable and is_known
        else ((), None)
    )
    wins = {winning_line.start: winning_line.moves} if winning_line else {}
    odds = valuation.reconciled(states, odds, moves, proved, wins)
    # No move has done lasting harm while the game can still be won.
    sound = winning_line.start if winning_line else 0
    remarks, spoilt = [], game.teaching().hindsight(states[sound:])
    played = [here.moves[move] for here, move in zip(odds, moves, strict=False)]
    for count, luck in enumerate(valuation.lucks(played, [each.position for each in odds[1:]])):
        progress.step(count, _COACH_SHARE, 100)
        remark = remark_on(engines, history.view_after(count), odds[count], moves[count])
        if (harm := spoilt.get(count + 1 - sound)) and remark.judgement is Judgement.BEST:
            remark = remark._replace(judgement=Judgement.GOOD)
        remarks.append(remark._replace(luck=luck, spoilt=harm))
    findings = Review(
        tuple(remarks),
        tuple(each.position for each in odds),
        accuracy_costs(history, remarks, odds),
        Line(0, coach_moves),
        outcome,
        tuple(here.shown_values for here in odds),
        proved,
        winning_line=winning_line,
        par=valuation.par(odds[0], coach_win),
    )
    if number := findings.turning_point:
        findings = _with_foresight(findings, states[number - 1], verdicts)
    return findings, odds


class _Progress:
    """Reports each new percentage of the work, as it goes through a game's positions."""

    def __init__(self, report: Callable[[float], object], positions: int) -> None:
        self._report, self._positions, self._reported = report, positions, 0

    def step(self, done: int, start: int, end: int) -> None:
        if (percent := start + (end - start) * done // self._positions) > self._reported:
            self._reported = percent
            self._report(percent / 100)


def _share_wins(
    history: History[StateT, MoveT],
    findings: Review[MoveT],
    odds: Sequence[Odds[MoveT]],
    engines: Engines[StateT, MoveT],
) -> None:
    """Tells the engines every win that the review shows, so that their hints can follow it."""
    lines = [findings.coach_line, findings.winning_line]
    lines += (Line(start, each.line) for start, each in enumerate(odds))
    for start, moves in filter(None, lines):
        engines.learn_win(history.state_after(start), moves)


def _prove(
    states: Sequence[StateT],
    coach_win: tuple[MoveT, ...] | None,
    odds: Sequence[Odds[MoveT]],
    verdicts: Verdicts[StateT, MoveT],
    shared: Engines[StateT, MoveT],
) -> tuple[tuple[Verdict, ...], Line[MoveT] | None]:
    """Returns each position's verdict, and a win from the last winnable one unless it is won."""
    if coach_win is not None:
        verdicts.learn(states[0], coach_win)
    lines = map(verdicts.engines.game.valuation.win_found, odds)
    found = [(start, line) for start, line in enumerate(lines) if line]
    for start, line in found[-1:]:
        verdicts.learn(states[start], line)
    border = verdicts.border(states, _ROUNDS, _BORDER_WORK)
    # A hint or the outlook may have found a later win. Otherwise they change nothing here.
    for start in reversed(range(border.last_win + 1, border.first_loss)):
        if win := shared.known_win(states[start]):
            verdicts.learn(states[start], win)
            border.last_win = start
            break
    line = _short_win(states[border.last_win], verdicts) if border.last_win >= 0 else ()
    proved = tuple(map(border.verdict_at, range(len(states))))
    return proved, Line(border.last_win, line) if line else None


def _short_win(state: StateT, verdicts: Verdicts[StateT, MoveT]) -> tuple[MoveT, ...]:
    """The position must already be known to be winnable."""
    shortened = verdicts.engines.solve(state, _SHORTENING_WORK, shortest=True).moves
    return min(filter(None, (verdicts.known(state).moves, shortened)), key=len, default=())


def _with_foresight(
    findings: Review[MoveT], state: StateT, verdicts: Verdicts[StateT, MoveT]
) -> Review[MoveT]:
    """Asks whether the losing move, made in `state`, could have been foreseen.

    If the coach's own move wins there, the winning line is made to begin with it.
    """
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
        remarks = list(findings.remarks)
        found = verdicts.engines.explain(rules.view(state), line.moves[:1], (remark.move,))
        if found.reason and found.reason.motif.is_fault:
            remarks[start] = remark._replace(explanation=found, judgement=Judgement.GOOD)
        return replace(findings, remarks=tuple(remarks), foresight=Foresight.LUCK)
    by_verdict = {Verdict.WIN: Foresight.FORESEEABLE, Verdict.LOSS: Foresight.OTHER_LUCK}
    return replace(findings, foresight=by_verdict.get(verdict, Foresight.UNSETTLED))
