"""Chooses and values moves from what a player can see: exactly if it can, else by sampling."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from parlour.core.cards import DECK
from parlour.core.rules import Status, View
from parlour.games.pleasures.coach.best_first import LOST, UNSETTLED, WON, new_tree
from parlour.games.pleasures.coach.declaration import has_choices, spec_of
from parlour.games.pleasures.coach.expectimax import NOT_KNOWN, exact_chance, new_stack
from parlour.games.pleasures.coach.moving import make_move
from parlour.games.pleasures.coach.plans import (
    Plan,
    hastened,
    is_lone_shift,
    only_uncovers,
    plans_from,
)
from parlour.games.pleasures.coach.position import (
    code_of,
    copy_of,
    move_of,
    new_moves,
    position_of,
)
from parlour.games.pleasures.coach.race import Race
from parlour.games.pleasures.coach.sampler import Sampler
from parlour.games.pleasures.coach.solver import Prover, Result
from parlour.games.pleasures.coach.tuning import tuning_of
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.sight import after, can_be_grouped, cards_shown, unseen_cards
from parlour.games.pleasures.state import DEAL, Discard, Line, Move, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort
from parlour.search.kernel import flag_of
from parlour.search.odds import Estimate, Odds


class Limits(NamedTuple):
    playouts: int
    extra_unseen: int
    """Expectimax is tried with this many more cards unseen than is usual for the game."""
    expectimax: int
    """Expectimax may visit this many positions, for all the moves together."""
    solving: int
    """With nothing hidden, the solver may visit this many positions for each move."""


LIMITS = {
    Effort.QUICK: Limits(playouts=48, extra_unseen=-2, expectimax=2**13, solving=2**17),
    Effort.NORMAL: Limits(playouts=400, extra_unseen=0, expectimax=2**19, solving=2**21),
    Effort.DEEP: Limits(playouts=8000, extra_unseen=2, expectimax=2**23, solving=2**23),
}
_ENDING_POSITIONS = 2**10
_BY_VERDICT = {WON: Estimate(1.0), LOST: Estimate(0.0), UNSETTLED: Estimate(0.5, 0.5)}


class Decision(NamedTuple):
    line: Line
    position: Callable[[], Estimate]
    estimate: Callable[[Move], Estimate]
    """This values any move that cannot be taken back."""
    line_of: Callable[[Move], Line]
    is_dead: Callable[[], bool]


class AdditionAdviser:
    def __init__(self, rules: Addition) -> None:
        self._rules = rules
        self._spec = spec_of(rules.variant)
        self._tuning = tuning_of(rules.variant)
        self._sampler = Sampler(rules.variant)
        self._moves, self._tree = new_moves(), new_tree(_ENDING_POSITIONS)

    def warm(self) -> None:
        state, budget = self._rules.start(DECK, {}), Budget()
        Prover(self._rules, budget, work=1).settle(state)
        self._exact_chances(self._rules.hide(state), [DEAL], 1, budget)
        self._sampler.warm(position_of(self._spec, self._rules.hide(state)))

    def advise(self, view: View[State, Move], effort: Effort, budget: Budget) -> Advice[Move]:
        decision = self._choose(view.position, LIMITS[effort], budget, played=None)
        return Advice(decision.line)

    def appraise(
        self, view: View[State, Move], effort: Effort, budget: Budget, played: Move | None = None
    ) -> Odds[Move]:
        state, variant = view.position, self._rules.variant
        if (status := self._rules.outcome(state).status) is not Status.PLAYING:
            return Odds(Estimate(float(status is Status.WON)), is_dead=status is Status.LOST)
        decision = self._choose(state, LIMITS[effort], budget, played)
        is_dead = decision.is_dead() or not can_be_grouped(variant, state)
        position, advised = Estimate(0.0) if is_dead else decision.position(), decision.line[0]

        def estimate(move: Move) -> Estimate:
            is_as_good = move == advised or is_lone_shift(state, move) or not has_choices(variant)
            value, error = (
                (position.value, 0.0) if is_dead or is_as_good else decision.estimate(move)[:2]
            )
            shows_more = cards_shown(variant, state, move) > 0
            return Estimate(min(value, position.value), error, shows_more)

        others = self._rules.moves(state) if played is None else [played]
        moves = {move: estimate(move) for move in dict.fromkeys((advised, *others))}
        committing = [move for move in moves if move != advised and not is_lone_shift(state, move)]
        lines = {} if is_dead else {move: decision.line_of(move) for move in committing}
        budget.check()
        ranked = sorted(moves.items(), key=lambda pair: -pair[1].value)
        line = decision.line
        if isinstance(played, Discard) and only_uncovers(variant):
            line = hastened(state, line, played)
        rough = frozenset(lines if played is None and has_choices(variant) else ())
        return Odds(position, dict(ranked), line, is_dead, lines=lines, rough=rough)

    def _choose(
        self, state: State, limits: Limits, budget: Budget, played: Move | None
    ) -> Decision:
        budget.check()
        if unseen := len(unseen_cards(state)):
            decision = self._with_cards_hidden(state, unseen, limits, budget, played is not None)
        else:
            decision = self._by_solving(state, limits.solving, budget)
        budget.check()
        return decision

    def _by_solving(self, state: State, work: int, budget: Budget) -> Decision:
        """Takes the first plan that wins, or else the first that discards the most."""

        @cache
        def result(before: State, move: Move) -> Result:
            budget.check()
            return Prover(self._rules, budget, work).settle(
                after(self._rules.variant, before, move)
            )

        def followed(plan: Plan) -> Line:
            """An unsettled search has no line that is known to be the best."""
            before, last = plan.before_last, plan.moves[-1]
            verdict, _fewest_left, codes = result(before, last)
            if verdict == WON:
                onward = after(self._rules.variant, before, last)
                codes = Prover(self._rules, budget, work).without_idle_shifts(onward, codes)
            return plan.moves if verdict == UNSETTLED else (*plan.moves, *map(move_of, codes))

        results = {}
        for plan in plans_from(self._rules, state):
            results[plan] = result(plan.before_last, plan.moves[-1])
            if results[plan].verdict == WON:
                break
        verdicts = {each.verdict for each in results.values()}
        verdict = next(each for each in (WON, UNSETTLED, LOST) if each in verdicts)
        return Decision(
            followed(min(results, key=lambda plan: results[plan].fewest_left)),
            lambda: _BY_VERDICT[verdict],
            lambda move: _BY_VERDICT[result(state, move).verdict],
            lambda move: followed(Plan((move,), state)),
            lambda: verdict == LOST,
        )

    def _with_cards_hidden(
        self, state: State, unseen: int, limits: Limits, budget: Budget, closely: bool
    ) -> Decision:
        variant, legal = self._rules.variant, self._rules.moves(state)
        moves = [move for move in legal if not is_lone_shift(state, move)]
        if not moves:
            shifts, before_last = next(plans_from(self._rules, state))
            onward = self._with_cards_hidden(before_last, unseen, limits, budget, closely)
            return onward._replace(line=shifts[:-1] + onward.line, line_of=lambda move: (move,))
        moves = moves if has_choices(variant) else moves[:1]
        root = position_of(self._spec, state)
        race = Race(self._sampler, self._tuning, root, unseen, moves, budget)

        @cache
        def exact() -> dict[Move, float]:
            if unseen > self._tuning.exact + limits.extra_unseen:
                return {}
            return self._exact_chances(state, race.moves(), limits.expectimax, budget)

        def exact_line(move: Move) -> Line:
            onward = after(variant, state, move)
            if cards_shown(variant, state, move) or not self._rules.moves(onward):
                return (move,)
            return (move, *self._with_cards_hidden(onward, unseen, limits, budget, closely).line)

        is_exact = len(moves) > 1 and any(exact().values())
        if is_exact:
            best = max(exact(), key=exact().__getitem__)
        else:
            race.run(limits.playouts)
            best = race.moves()[0]
        by_race = partial(race.estimate, closely=closely)
        return Decision(
            exact_line(best) if is_exact else race.line(best),
            lambda: Estimate(exact()[best]) if exact() else race.position(),
            lambda move: Estimate(exact()[move]) if exact() else by_race(move),
            # Only a move that was played is worth more searches for its line.
            exact_line if is_exact and closely else race.line,
            lambda: bool(exact()) and not exact()[best],
        )

    def _exact_chances(
        self, state: State, moves: Sequence[Move], work: int, budget: Budget
    ) -> dict[Move, float]:
        """Returns every move's exact chance, or nothing at all if the work runs out."""
        spec, stack, chances = self._spec, new_stack(work), {}
        root = position_of(spec, state)
        for move in moves:
            make_move(spec, position := copy_of(root), code_of(move))
            chances[move], done = exact_chance(
                spec, position, work, stack, self._tree, self._moves, flag_of(budget)
            )
            if chances[move] == NOT_KNOWN:
                return {}
            work -= done
        return chances
