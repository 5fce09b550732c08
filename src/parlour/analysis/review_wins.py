"""The review of a game that is won or lost: where did the win slip away?"""

from collections.abc import Callable
from itertools import accumulate

from parlour.analysis.findings import Foresight, Judgement, Line, Remark, Review
from parlour.analysis.verdicts import Allowance, Border, Verdicts
from parlour.catalog import Aim
from parlour.core.i18n import _
from parlour.core.rules import GameRules, MoveT, StateT, Status
from parlour.play.history import History
from parlour.search.coach import Verdict

_ROUNDS = (0.03, 0.25, 1.2)
"""Seconds for one search. Most positions settle at once, and only the rest get more."""
_BORDER_SECONDS = 3.2
_SHORTEST_SECONDS = 1.5
_FORESIGHT_SECONDS = 0.4
_FORESIGHT_MOVES = 6
_BORDER_SHARE = 0.75


def review_wins(
    history: History[StateT, MoveT],
    verdicts: Verdicts[StateT, MoveT],
    advance: Callable[[float], None],
) -> Review[MoveT]:
    rules, moves = history.game.rules, history.moves
    states = [history.state_after(count) for count in range(len(moves) + 1)]
    allowance = Allowance(_BORDER_SECONDS, lambda spent: advance(spent * _BORDER_SHARE))
    coach_line = _coach_line(states[0], verdicts) if history.game.aim is Aim.FEWEST_MOVES else None
    border = verdicts.border(states, _ROUNDS, allowance)
    advance(_BORDER_SHARE)

    remarks = [Remark[MoveT](_judgement(border, number)) for number in range(1, len(states))]
    foresight, winning_line = None, None
    if border.last_win >= 0 and history.outcome.status is not Status.WON:
        start = border.last_win
        if border.is_exact and start < len(moves):
            foresight, remarks[start] = _second_guess(history, start, verdicts)
            better = remarks[start].better
            assert better is not None
            rest = verdicts.known(rules.play(states[start], better).state).moves
            winning_line = Line(start, (better, *rest))
        else:
            winning_line = Line(start, verdicts.known(states[start]).moves)
            if start < len(moves):
                sure = winning_line.moves[0]
                remarks[start] = Remark(Judgement.UNSETTLED, sure, _("keeps a proved win"))
    return Review(
        tuple(remarks),
        tuple(rules.outcome(state).score for state in states),
        tuple(map(border.verdict_at, range(len(states)))),
        foresight,
        winning_line,
        coach_line,
        scores_along(rules, states[0], coach_line.moves) if coach_line else (),
    )


def scores_along(
    rules: GameRules[StateT, MoveT], state: StateT, moves: tuple[MoveT, ...]
) -> tuple[int, ...]:
    states = accumulate(moves, lambda state, move: rules.play(state, move).state, initial=state)
    return tuple(rules.outcome(each).score for each in states)


def _coach_line(opening: StateT, verdicts: Verdicts[StateT, MoveT]) -> Line[MoveT] | None:
    solution = verdicts.engines.solve(opening, seconds=_SHORTEST_SECONDS, shortest=True)
    if not solution.moves:
        return None
    verdicts.learn(opening, solution.moves)
    return Line(0, solution.moves)


def _judgement(border: Border, number: int) -> Judgement:
    match border.verdict_at(number - 1), border.verdict_at(number):
        case _, Verdict.WIN:
            return Judgement.SOUND
        case Verdict.WIN, Verdict.LOSS:
            return Judgement.LOSING
        case Verdict.LOSS, _:
            return Judgement.ALREADY_LOST
        case _:
            return Judgement.UNSETTLED


def _second_guess(
    history: History[StateT, MoveT], count: int, verdicts: Verdicts[StateT, MoveT]
) -> tuple[Foresight, Remark[MoveT]]:
    """Asks the fair player. If its choice keeps the win, that is the better move."""
    rules, state, played = history.game.rules, history.state_after(count), history.moves[count]
    proved = Remark[MoveT](Judgement.LOSING, verdicts.known(state).moves[0])
    if rules.hide(state) == state:
        return Foresight.IN_VIEW, proved

    advice = verdicts.engines.advise(rules.view(state, history.moves[:count]))
    if advice.move == played:
        return Foresight.LUCK, proved
    state = rules.play(state, advice.move).state
    verdict = verdicts.solve(state, _FORESIGHT_SECONDS).verdict
    if verdict is not Verdict.WIN:
        return (Foresight.OTHER_LUCK if verdict is Verdict.LOSS else Foresight.UNSETTLED), proved
    if _only_puts_off(played, state, [*history.moves[:count], advice.move], verdicts):
        return Foresight.LUCK, proved
    return Foresight.FORESEEABLE, Remark(Judgement.LOSING, advice.move, advice.reason)


def _only_puts_off(
    losing: MoveT, state: StateT, moves: list[MoveT], verdicts: Verdicts[StateT, MoveT]
) -> bool:
    """Whether the fair player soon throws the win away by the very same move."""
    rules = verdicts.engines.game.rules
    for _step in range(_FORESIGHT_MOVES):
        if not rules.moves(state):
            break
        moves.append(verdicts.engines.advise(rules.view(state, moves)).move)
        before, state = state, rules.play(state, moves[-1]).state
        if moves[-1] == losing:
            change = (verdicts.solve(each, _FORESIGHT_SECONDS).verdict for each in (before, state))
            return tuple(change) == (Verdict.WIN, Verdict.LOSS)
    return False
