"""Choosing a move from what has been seen, and finding the chance that any move leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from parlour.core.cards import UNSEEN, Card
from parlour.core.i18n import _, ngettext
from parlour.core.rules import Status, View, after
from parlour.games.patience.automatic import safe_bear_off
from parlour.games.patience.coach.cardsets import CARD_AT, SPOT_OF, cards_in, set_of
from parlour.games.patience.coach.chances import (
    EffortLimits,
    Plan,
    best_plan,
    chance_of,
    chances_of,
)
from parlour.games.patience.coach.endgame import ending
from parlour.games.patience.coach.lines import is_in_time, next_move, reprieves
from parlour.games.patience.coach.lookahead import Chances
from parlour.games.patience.coach.plans import Restraint
from parlour.games.patience.coach.position import NOT_SEEN, snapshot_of, step_card
from parlour.games.patience.coach.reasons import reason_for, turning_up
from parlour.games.patience.coach.steps import steps_from
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, Pile, State, Twist
from parlour.games.patience.stuck import reachable_places
from parlour.search.budget import Budget
from parlour.search.coach import Advice
from parlour.search.sampling import mean_of, paired_gap

_RETURNS_ALLOWED = 2
"""How often one card may be worried back. It is the only step that can be undone."""


class Chance(NamedTuple):
    value: float
    guesses: Chances | None = None
    """What it is the mean of, if the hand had to be guessed."""

    @property
    def error(self) -> float:
        return 0.0 if self.guesses is None else mean_of(self.guesses).error

    def error_of_gap(self, other: "Chance") -> float:
        if self.guesses is None or other.guesses is None:
            return max(self.error, other.error)
        return paired_gap(self.guesses, other.guesses).error


class Deliberation:
    """Of one view, in a game that is not over."""

    def __init__(self, view: View[State, Move], limits: EffortLimits, budget: Budget) -> None:
        self._state = _with_last_card_deduced(view.position)
        self._moves = view.moves
        self._limits = limits
        self._budget = budget

    def advice(self) -> Advice[Move]:
        state = self._state
        if (off := safe_bear_off(state)) is not None and not self.is_dead():
            safe = _("bears off {card}, which the table no longer needs")
            return Advice(off, turning_up(state, off.card) or safe.format(card=off.card.label))
        if state.unseen:
            return self._while_looking()
        if not (steps := self._plan.steps):
            return self._giving_up()
        if not is_in_time(state, steps[0]):
            if line := self._reprieve[1]:
                return Advice(line[0], _("keeps the game alive: some card must move in this pass"))
            return self._giving_up()
        if self._knows_all:
            aim = _("leads to a win: every card is known")
        else:
            aim = _("works towards moving {card}, which will turn up a card")
        move = next_move(state, steps, sparing=True)
        aim = aim.format(card=step_card(steps[-1]).label)
        return Advice(move, reason_for(state, move, steps, aim))

    def is_dead(self) -> bool:
        if self._state.unseen:
            return False
        out_of_time = self._state.on_last_pass and not any(reprieves(self._state))
        return out_of_time or self._plan.is_dead

    def chance_after(self, *line: Move) -> Chance:
        """Before any card that the last of the moves shows is known."""
        then = after(RULES, self._state, line)
        if (status := RULES.outcome(then).status) is not Status.PLAYING:
            return Chance(float(status is Status.WON))
        snapshot = snapshot_of(then)
        if NOT_SEEN in snapshot.stock or UNSEEN in then.tops:
            chances = chances_of(snapshot, then.worry_back, self._limits, self._budget)
            return Chance(float(chances.mean()), chances if NOT_SEEN in snapshot.stock else None)
        later = Deliberation(View(then, (*self._moves, *line)), self._limits, self._budget)
        if (plan := later._plan).steps and not is_in_time(then, plan.steps[0]):
            return Chance(later._reprieve[0])
        return Chance(chance_of(plan, then.worry_back, self._limits, self._budget))

    @property
    def _knows_all(self) -> bool:
        return not any(UNSEEN in pile.down for pile in self._state.piles)

    @cached_property
    def _plan(self) -> Plan:
        """The limit on idle passes is left out. The whole hand has been seen."""
        state, budget = self._state, self._budget
        restraint = _restraint_after(self._moves) if state.worry_back else Restraint()
        if self._knows_all:
            return ending(state, restraint, budget)
        snapshot = snapshot_of(state)
        return best_plan(snapshot, state.turned, state.worry_back, restraint, self._limits, budget)

    @cached_property
    def _reprieve(self) -> tuple[float, tuple[Move, ...]]:
        """The best way to move a card before the last pass ends, and its chance."""
        ways = ((self.chance_after(*line).value, line) for line in reprieves(self._state))
        return max(ways, key=lambda way: way[0], default=(0.0, ()))

    def _while_looking(self) -> Advice[Move]:
        """Looking through the hand costs nothing, unless it passes a card for good."""
        state = self._state
        if reachable_places(RULES.play(state, TWIST).state) != reachable_places(state):
            reasons: dict[Move, str] = {}
            for move in RULES.moves(state):
                if isinstance(move, Twist):
                    continue
                if move.card in state.waste:
                    chance = _("plays {card}, which the next pass may not reach")
                    reasons[move] = chance.format(card=move.card.label)
                elif reason := turning_up(state, move.card):
                    reasons[move] = reason
            best = max((TWIST, *reasons), key=lambda move: self.chance_after(move).value)
            if best in reasons:
                return Advice(best, reasons[best])
        looking = ngettext(
            "looks through the hand before choosing: {count} card is still unseen",
            "looks through the hand before choosing: {count} cards are still unseen",
            state.unseen,
        )
        return Advice(TWIST, looking.format(count=state.unseen))

    def _giving_up(self) -> Advice[Move]:
        """Bears off what it can, for the score, and then twists until the game ends."""
        state = self._state
        if not self.is_dead():
            why = _("no way to win is in sight")
        elif not self._plan.is_dead:
            why = _("the game is dead, as no card can move in this last pass")
        elif self._knows_all:
            why = _("the game is dead, as no line of play can win it")
        else:
            why = _("the game is dead, as no face-down card can be turned up any more")
        offs, _builds = steps_from(*snapshot_of(state).indexed(), 0)
        steps = [SPOT_OF[card] for card in cards_in(offs) if is_in_time(state, SPOT_OF[card])]
        if not steps:
            return Advice(TWIST, _("only runs out the passes: {why}").format(why=why))
        scoring = _("goes for {card}, only to add to the score: {why}")
        reason = scoring.format(card=step_card(steps[0]).label, why=why)
        return Advice(next_move(state, steps[:1]), reason)


def _with_last_card_deduced(state: State) -> State:
    down = [card for pile in state.piles for card in pile.down]
    if (*down, *state.stock).count(UNSEEN) != 1:
        return state
    last = tuple(CARD_AT[spot] for spot in snapshot_of(state).unseen())
    piles = tuple(Pile(last, pile.up) if UNSEEN in pile.down else pile for pile in state.piles)
    stock = state.stock[:-1] + last if state.unseen else state.stock
    return replace(state, piles=piles, stock=stock, unseen=0)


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
