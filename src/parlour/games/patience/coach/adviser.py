"""The fair player. It plans as far as the next card to turn up, and guesses the rest."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import Card
from parlour.core.i18n import _, ngettext
from parlour.core.rules import View, after, settle_options
from parlour.games.patience.automatic import is_safe_off, safe_bear_off
from parlour.games.patience.coach.cardsets import SPOT_OF, cards_in, set_of
from parlour.games.patience.coach.lines import is_in_time, next_move, reprieves
from parlour.games.patience.coach.plans import Plan, Restraint, plans_from
from parlour.games.patience.coach.position import Step, sketch_of, step_card
from parlour.games.patience.coach.reasons import reason_for, turning_up
from parlour.games.patience.coach.sampling import best_of, winning_share
from parlour.games.patience.coach.solver import Inquiry, PatienceSolver
from parlour.games.patience.coach.steps import steps_from
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort, Verdict
from parlour.search.kernel import flag_of


class Thought(NamedTuple):
    plans: int
    batches: int
    """Of guesses, shared among the plans."""


THOUGHT = {
    Effort.QUICK: Thought(plans=4, batches=8),
    Effort.NORMAL: Thought(plans=8, batches=48),
    Effort.DEEP: Thought(plans=16, batches=480),
}
_ENDGAME_WORK = 2_000_000
_SMALL_RISK = 0.015
"""The share of winnable guesses that is worth giving up to act now, with the hand unseen."""
_RETURNS_ALLOWED = 2
"""How often one card may be worried back. It is the only step that can be undone."""


class PatienceAdviser:
    def warm(self) -> None:
        PatienceSolver().warm()
        state = after(RULES, RULES.start(RULES.deal(1), settle_options(RULES)), [TWIST] * 8)
        sketch = sketch_of(RULES.hide(state))
        plans_from(sketch, False, Restraint(), most=1)
        winning_share(sketch, 1, Budget())

    def advise(self, view: View[State, Move], effort: Effort, budget: Budget) -> Advice[Move]:
        budget.check()
        advice = _Deliberation(view, THOUGHT[effort], budget).advice()
        budget.check()
        return advice


class _Deliberation:
    def __init__(self, view: View[State, Move], thought: Thought, budget: Budget) -> None:
        self._state = view.position
        self._sketch = sketch_of(view.position)
        self._restraint = _restraint_after(view.moves) if view.position.worry_back else Restraint()
        self._thought = thought
        self._budget = budget

    def advice(self) -> Advice[Move]:
        state = self._state
        if (off := safe_bear_off(state)) is not None:
            safe = _("bears off {card}, which the table no longer needs")
            return Advice(off, turning_up(state, off.card) or safe.format(card=off.card.label))
        if state.unseen:
            return self._while_looking()
        if any(pile.down for pile in state.piles):
            return self._towards_turning_up()
        return self._with_every_card_seen()

    def _while_looking(self) -> Advice[Move]:
        """Looking through the hand costs little, so only a move as harmless comes before it."""
        state = self._state
        batches = max(2, self._thought.batches // 8)

        def share(move: Move) -> float:
            return winning_share(sketch_of(RULES.play(state, move).state), batches, self._budget)

        # Unless a card has left the waste in this pass, its top will come round again.
        comes_round = state.turned % state.draw == 0
        tempting = {}
        for move in RULES.moves(state):
            if isinstance(move, Build | BearOff):
                card = move.card
                if reason := turning_up(state, card):
                    tempting[move] = reason
                elif card in state.waste and isinstance(move, BearOff) and is_safe_off(state, card):
                    safe = _("bears off {card}, which the table no longer needs")
                    tempting[move] = safe.format(card=card.label)
                elif card in state.waste and not comes_round:
                    chance = _("plays {card}, which the next pass may not reach")
                    tempting[move] = chance.format(card=card.label)
        if tempting:
            best = max(tempting, key=share)
            if share(best) >= share(TWIST) - _SMALL_RISK:
                return Advice(best, tempting[best])
        looking = ngettext(
            "looks through the hand before choosing: {count} card is still unseen",
            "looks through the hand before choosing: {count} cards are still unseen",
            state.unseen,
        )
        return Advice(TWIST, looking.format(count=state.unseen))

    def _towards_turning_up(self) -> Advice[Move]:
        plans, complete = self._plans(self._restraint, self._thought.plans)
        if not plans and self._restraint.stay_back:
            plans, complete = self._plans(self._restraint._replace(stay_back=0), most=1)
        if not plans:
            if complete and not self._restraint.stay_off:
                return self._giving_up(_("no face-down card can be turned up any more"))
            return self._giving_up(_("no way to turn up a card is in sight"))
        timely = [plan for plan in plans if is_in_time(self._state, plan.steps[0])]
        if not timely or (len(timely) < len(plans) and self._shift()):
            return self._reprieve()
        steps = best_of(timely, self._thought.batches, self._budget).steps
        aim = _("works towards moving {card}, which will turn up a card")
        return self._following(steps, aim.format(card=step_card(steps[-1]).label))

    def _with_every_card_seen(self) -> Advice[Move]:
        state = self._state
        inquiry = Inquiry(_ENDGAME_WORK, flag_of(self._budget))
        verdict, steps = inquiry.settle(self._sketch, worry_back=False, turned=state.turned)
        if verdict is not Verdict.WIN and state.worry_back:
            verdict, _line = inquiry.settle(self._sketch, worry_back=True)
            steps = self._shortest_advance(inquiry) if verdict is Verdict.WIN else []
        if steps and is_in_time(state, steps[0]):
            return self._following(steps, _("leads to a win: every card is known"))
        if steps:
            solution = inquiry.solve(state)
            if solution.moves:
                reason = _("keeps a win open: some card must move in this pass")
                return Advice(solution.moves[0], reason)
            verdict = solution.verdict
        if verdict is Verdict.LOSS:
            return self._giving_up(_("the game can no longer be won"))
        return self._giving_up(_("no way to win is in sight"))

    def _shortest_advance(self, inquiry: Inquiry) -> list[Step]:
        """The fewest steps to a winning one that cannot be undone. A longer way might circle."""
        plans, _complete = self._plans(self._restraint._replace(stay_back=0), most=None)
        for plan in sorted(plans, key=lambda plan: len(plan.steps)):
            if inquiry.settle(plan.end, worry_back=True)[0] is Verdict.WIN:
                return list(plan.steps)
        return []

    def _giving_up(self, why: str) -> Advice[Move]:
        """Bears off what it can, for the score, and then twists until the game ends."""
        offs, _builds = steps_from(*self._sketch.laid_out(), 0)
        steps = [SPOT_OF[card] for card in cards_in(offs) if is_in_time(self._state, SPOT_OF[card])]
        if not steps:
            return Advice(TWIST, _("runs out the game: {why}").format(why=why))
        scoring = _("goes for {card}, to add to the score: {why}")
        reason = scoring.format(card=step_card(steps[0]).label, why=why)
        return Advice(next_move(self._state, steps[:1]), reason)

    def _following(self, steps: Sequence[Step], aim: str) -> Advice[Move]:
        move = next_move(self._state, steps)
        return Advice(move, reason_for(self._state, move, steps, aim))

    def _plans(self, restraint: Restraint, most: int | None) -> tuple[list[Plan], bool]:
        return plans_from(self._sketch, self._state.worry_back, restraint, most)

    def _shift(self) -> Move | None:
        """A move that changes nothing that matters: to a twin, or from one space to another."""
        state = self._state
        moves = (move for move in RULES.moves(state) if isinstance(move, Build))
        return next(
            (move for move in moves if sketch_of(RULES.play(state, move).state) == self._sketch),
            None,
        )

    def _reprieve(self) -> Advice[Move]:
        move = self._shift() or next((line[0] for line in reprieves(self._state)), None)
        if move is None:
            return Advice(TWIST, _("runs out the game: no card can move in this last pass"))
        return Advice(move, _("keeps the game alive: some card must move in this pass"))


def _restraint_after(moves: Sequence[Move]) -> Restraint:
    """A card that was worried back stays until some card's first move, which cannot be undone."""
    moved = returned = 0
    times_off: Counter[Card] = Counter()
    for move in moves:
        if isinstance(move, Build | BearOff):
            card = set_of([move.card])
            returned = returned if card & moved else 0
            moved |= card
            if isinstance(move, BearOff):
                times_off[move.card] += 1
            elif move.card in times_off:
                returned |= card
    worn_out = (card for card, times in times_off.items() if times > _RETURNS_ALLOWED)
    return Restraint(stay_off=set_of(worn_out), stay_back=returned)
