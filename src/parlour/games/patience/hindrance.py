"""Says how a wrong move holds up a puzzle's solution, for when the coach's reason is beside it."""

from collections.abc import Sequence

from parlour.core.facts import Motif
from parlour.core.i18n import _, capitalised
from parlour.core.plans import Explanation, PlanStep, Reason
from parlour.core.rules import after
from parlour.games.patience import facts
from parlour.games.patience.explaining import explain
from parlour.games.patience.keys import card_key
from parlour.games.patience.phrases import Phrase, phrase
from parlour.games.patience.plays import is_covered, is_out_of_reach
from parlour.games.patience.state import BearOff, Build, Move, State, Twist
from parlour.goals.goal import Goal


def explain_for(
    goal: Goal[State, Move], state: State, better: Sequence[Move], other: Sequence[Move]
) -> Explanation[Move]:
    """The coach's reason is about winning, so it stands only if it names a card of the solution."""
    usual = explain(state, better, other)
    wanted = [move for move in better if not isinstance(move, Twist)]
    if not other or isinstance(wrong := other[-1], Twist):
        return usual
    keys = {card_key(state, move.card) for move in wanted if move.card != wrong.card}
    if usual.reason and keys & set(usual.reason.lit):
        return usual
    later = after(goal.rules, state, other)
    motif, harm = _harm(goal, later, wrong, wanted)
    worse = explain(state, other, ()).better
    words = phrase("{move} {harm}.", move=capitalised(worse.name), harm=harm)
    closing = PlanStep[Move]((), words.words, words.lit(later))
    clue = facts.CLUES[motif] if harm.cards else _("It uses up a move.")
    return Explanation(
        explain(state, better, ()).better,
        worse._replace(steps=(*(step for step in worse.steps if step.moves), closing)),
        Reason(motif, words.words, words.lit(state), clue),
    )


def _harm(
    goal: Goal[State, Move], state: State, wrong: BearOff | Build, wanted: Sequence[BearOff | Build]
) -> tuple[Motif, Phrase]:
    """Tries the solution's card moves after the wrong one, and names the first that is blocked."""
    for move in wanted:
        if found := next((each for each in goal.advances(state) if each.moves[-1] == move), None):
            state = found.state
        elif move != wrong:
            motif, words = _obstacle(state, wrong, move)
            return motif, phrase(words, card=move.card)
    return facts.IDLE_BUILD, Phrase(_("uses up a move that the goal needs"))


def _obstacle(state: State, wrong: BearOff | Build, move: BearOff | Build) -> tuple[Motif, str]:
    motif = facts.EARLY_OFF if isinstance(wrong, BearOff) else facts.NO_HOME
    if move.card == wrong.card:
        return motif, _("leaves {card} where it is of no help")
    if is_out_of_reach(state, move.card):
        return facts.OUT_OF_REACH, _("leaves {card} out of reach of the draws")
    if isinstance(move, BearOff) and is_covered(state, move.card):
        return facts.COVERED_CARD, _("leaves {card} covered, when it must go to its foundation")
    return motif, _("takes away the place that {card} needs")
