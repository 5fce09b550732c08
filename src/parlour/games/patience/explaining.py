"""Tells two lines of Patience apart."""

from collections.abc import Container, Iterable, Sequence

from parlour.core.cards import DECK, Card, Cards
from parlour.core.i18n import _
from parlour.core.plans import Explanation, Plan, PlanStep, Reason
from parlour.core.rules import Status
from parlour.games.patience import facts
from parlour.games.patience.automatic import safe_bear_off
from parlour.games.patience.captions import destination, drawing, plan_of, states_along, steps_of
from parlour.games.patience.credit import Credit
from parlour.games.patience.keys import STOCK
from parlour.games.patience.phrases import Phrase, joined, phrase
from parlour.games.patience.plays import (
    blockers,
    depth_under,
    line_for,
    play_of,
    plays_of,
)
from parlour.games.patience.prospects import Aim, Route, needed, prospects
from parlour.games.patience.reach import seen_at, shift_from_taking
from parlour.games.patience.rules import RULES
from parlour.games.patience.sight import face_down_count, shows_more, while_seen
from parlour.games.patience.sketch import Sketcher
from parlour.games.patience.stakes import Contrast
from parlour.games.patience.state import TWIST, Move, State, Twist
from parlour.games.patience.supposing import with_new_card
from parlour.games.patience.verdicts import Ending, Verdict, verdict_on

_CARDS_OF_AN_ENDING = 5
"""A line that turns nothing up may run on to the win, so only this many card moves are shown."""
_SHORT_ROUTE = 3
"""A player would see that this many more plays turn up another card."""
_LONGEST_NOTE = 250
"""A note of more characters than this does not fit the panel."""
_NO_ENDING = Ending()


def explain(state: State, better: Sequence[Move], other: Sequence[Move]) -> Explanation[Move]:
    state = RULES.hide(state)
    better, other = while_seen(state, better), while_seen(state, other)
    if not other:
        return Explanation(_plan(state, better, _length_to_show(state, better)))
    shown, verdict = _length_to_show(state, other), None
    if better[0] != other[0]:
        verdict = _running_out(state, better, other[0])
        shown = 1 if verdict else shown
        verdict = verdict or _compared(state, better, other[:shown])
    if verdict is None:
        return Explanation(
            _plan(state, better, _length_to_show(state, better)), _plan(state, other, shown)
        )
    motif, words = verdict.motif, verdict.reason
    kept = states_along(state, better)[-1]
    # A win speaks for itself, and is too long to play out.
    ending = Ending() if RULES.outcome(kept).status is Status.WON else verdict.better
    is_whole = ending.remark.words or ending.sequel
    length = len(better) if is_whole else _length_to_show(state, better, words)
    main = {*words.cards, *_needed_cards(state, better, verdict)}
    if motif is facts.UNSEEN_STOCK and _looks_next(state, better):
        ending = ending._replace(draws=1)
    plan = _plan(state, better, length, ending, main, room=_LONGEST_NOTE - len(words.words) - 1)
    plan = plan if verdict.is_too_soon else _held_back(state, plan, other[0], main, words)
    worse = _marked(
        state, _plan(state, other, shown, verdict.worse, words.cards, is_worse=True), verdict
    )
    lit = words.lit(state) + (STOCK,) * (motif is facts.UNSEEN_STOCK)
    return Explanation(plan, worse, Reason(motif, words.words, lit, facts.CLUES[motif]))


def _held_back(
    state: State, plan: Plan[Move], other: Move, main: Container[Card], reason: Phrase
) -> Plan[Move]:
    """Where the advised move is beside the point, the real advice is not to make the other yet."""
    first = next(iter(plays_of(state, plan.line)), None)
    # A lone move that turns up nothing, and that the reason does not name, is made in passing.
    is_lone = len(plan.line) == 1 and not shows_more(state, states_along(state, plan.line)[-1])
    is_main = first and first.card in (reason.cards if is_lone else main) and plan.purpose
    if isinstance(other, Twist) or first is None or is_main:
        return plan
    if (
        first.card == other.card
        or first.card not in prospects(RULES.play(state, other).state).moved
    ):
        return plan
    words = phrase(_("Leave {card} for now."), card=other.card)
    advised = Phrase("", tuple(card for card in DECK if card.label in plan.advice))
    advice = f"{words.words} {plan.advice}"
    return plan._replace(advice=advice, purpose="", lit=joined(words, advised).lit(state))


def _needed_cards(state: State, line: Sequence[Move], verdict: Verdict) -> Cards:
    """Returns the cards that must move for the line to turn up its card and make its point."""
    last = line[-1]
    aim = verdict.aim
    if not isinstance(last, Twist) and depth_under(state, last.card):
        aim = aim._replace(moved=(*aim.moved, last.card))
    if aim == Aim():
        return DECK
    plays = needed(
        Sketcher(state),
        [*plays_of(state, line), *verdict.better.sequel],
        aim,
    )
    return tuple(play.card for play in plays)


def _plan(
    state: State,
    line: Sequence[Move],
    shown: int,
    ending: Ending = _NO_ENDING,
    main: Container[Card] = DECK,
    *,
    room: int = _LONGEST_NOTE,
    is_worse: bool = False,
) -> Plan[Move]:
    """Plays the sequel after the line, and says why a card that it shows is still face down."""
    end, remark, note = states_along(state, line[:shown])[-1], ending.remark, ""
    is_direct = ending.supposed is None and not (is_worse or ending.draws or line[shown:])
    later = line_for(end, ending.sequel) if is_direct else ()
    plan = plan_of(state, line, shown, main, room=room, sequel=later)
    if ending.supposed is not None:
        example = _example(end, ending.supposed, ending, is_worse=is_worse)
        return plan._replace(steps=(*plan.steps, *(s._replace(is_sequel=True) for s in example)))
    further = line_for(end, ending.further)
    passed = states_along(end, further)
    is_turned = face_down_count(end) < face_down_count(state)
    onward = _begun(
        _("Whatever turns up, you can go on.") if is_turned else _("You can go on."),
        steps_of(passed, further, len(further), DECK),
    )
    looked = states_along(passed[-1], (TWIST,) * ending.draws)
    sequel = line_for(looked[-1], ending.sequel)
    sequel = sequel[:-1] if ending.stops_short else sequel
    states = states_along(looked[-1], sequel)
    steps = [drawing(looked, None)] if ending.draws else []
    steps += steps_of(states, sequel, len(sequel), main)
    if sequel[-1:] == (TWIST,):
        steps[-1] = drawing(states[-len(steps[-1].moves) - 1 :], ending.sequel[-1].card)
    if states[-1].unseen < state.unseen:
        note = _("(This preview keeps unseen cards face down.)")
    elif shows_more(state, states[-1]):
        note = _("(This preview keeps uncovered cards face down.)")
    if not remark.words and face_down_count(states[-1]) < face_down_count(state):
        remark = Phrase(_("Now a hidden card can be turned up."))
    elif not (remark.words or is_worse) and states[-1].unseen < state.unseen:
        remark = Phrase(_("The more of the stock you know, the better you can choose your moves."))
    if is_worse:
        steps = _begun(_("Now try the same idea here."), steps)
    elif is_turned:
        steps = _begun(_("Whatever turns up, you can go on."), steps)
    steps = [*onward, *steps]
    if (remark := joined(remark, Phrase("" if is_worse else note))).words:
        steps.append(PlanStep((), remark.words, remark.lit(states[-1])))
    is_sequel = any(step.moves for step in steps)
    return plan._replace(steps=(*plan.steps, *(s._replace(is_sequel=is_sequel) for s in steps)))


def _example(end: State, card: Card, ending: Ending, *, is_worse: bool) -> list[PlanStep[Move]]:
    """Shows the card in the place of the one that the line turns up, and plays on from there."""
    start = with_new_card(end, card)
    sequel = line_for(start, ending.sequel)
    states = states_along(start, sequel)
    words = _("Nobody knows the new card yet, but suppose that it is {card}.")
    if is_worse:
        words = _("Suppose again that the new card is {card}.")
    guess = phrase(words, card=card)
    return [
        PlanStep((), guess.words, guess.lit(start), supposed=start),
        *steps_of(states, sequel, len(sequel), DECK),
        PlanStep((), ending.remark.words, ending.remark.lit(states[-1])),
    ]


def _begun(words: str, steps: Iterable[PlanStep[Move]]) -> list[PlanStep[Move]]:
    """Puts the words before the first step's caption."""
    return [
        step if place else step._replace(caption=f"{words} {step.caption}")
        for place, step in enumerate(steps)
    ]


def _marked(state: State, plan: Plan[Move], verdict: Verdict) -> Plan[Move]:
    """Says what the strip's marks mean for the other move, where the draws are the point."""
    step = plan.steps[0]
    move = step.moves[0]
    if isinstance(move, Twist) or move.card not in state.waste:
        return plan
    shift = shift_from_taking(state, move.card)
    missed = seen_at(state, shift.lost)
    lost = [card for card in verdict.reason.cards if card in missed]
    if lost:
        words = phrase(_("The next pass will now miss {card}."), card=lost[0])
    elif shift.lost and verdict.is_blind:
        words = Phrase(_("The next pass will now miss the cards marked ▼, whatever they are."))
    else:
        return plan
    where = destination(play_of(state, move))
    words = joined(phrase(_("{card} goes {where}."), card=move.card, where=where), words)
    step = step._replace(caption=words.words, lit=words.lit(state))
    return plan._replace(steps=(step, *plan.steps[1:]))


def _length_to_show(state: State, line: Sequence[Move], reason: Phrase | None = None) -> int:
    if shows_more(state, states_along(state, line)[-1]):
        return len(line)
    ends = {count: move for count, move in enumerate(line, 1) if not isinstance(move, Twist)}
    enough = max(list(ends)[:_CARDS_OF_AN_ENDING], default=len(line))
    named = (
        next((count for count, move in ends.items() if move.card == card), 0)
        for card in (reason.cards if reason else ())
    )
    return max((enough, *named))


def _looks_next(state: State, line: Sequence[Move]) -> bool:
    """The coach plays a safe card at once, and only then goes on to look through the stock."""
    return bool(state.unseen) and tuple(line) == (safe_bear_off(state),)


def _compared(state: State, better: Sequence[Move], other: Sequence[Move]) -> Verdict | None:
    move = None if isinstance(other[0], Twist) else play_of(state, other[0])
    kept, spoilt = states_along(state, better)[-1], states_along(state, other)[-1]
    then = RULES.play(state, other[0]).state
    if _looks_next(state, better) and other[0] != TWIST:
        kept = RULES.play(kept, TWIST).state
    if not RULES.moves(then) or not RULES.moves(spoilt):
        return None
    if RULES.outcome(kept).status is Status.LOST:
        return None
    contrast = Contrast(state, move, then, plays_of(state, better), kept, spoilt)
    verdict = verdict_on(contrast)
    return verdict and _made_fair(verdict, contrast)


def _made_fair(verdict: Verdict, contrast: Contrast) -> Verdict:
    """A line stops at the first card that it turns up, but a player sees if it can turn up more."""
    further = _further_openings(contrast.spoilt)
    if not further or verdict.better.supposed is not None:
        return verdict
    end = states_along(contrast.spoilt, line_for(contrast.spoilt, further))[-1]
    longer = contrast._replace(spoilt=end)
    # Where the move only came too soon, plays that the better line cannot match are a new choice.
    if verdict.is_too_soon and not Credit.of(longer, (), Aim()).is_shared:
        return verdict
    fair = verdict_on(longer)
    return fair._replace(worse=fair.worse._replace(further=further)) if fair else verdict


def _further_openings(end: State) -> Route:
    route: Route = ()
    opened: Cards = ()
    for card in blockers(end):
        longer = prospects(end).route(Aim(moved=(*opened, card)))
        if longer is not None and len(longer) <= _SHORT_ROUTE:
            route, opened = longer, (*opened, card)
    return route


def _running_out(state: State, better: Sequence[Move], move: Move) -> Verdict | None:
    """A draw in the last pass loses if it ends the pass, or goes by the last card that can move."""
    card = next((each.card for each in better if not isinstance(each, Twist)), None)
    if move != TWIST or not state.on_last_pass or card is None:
        return None
    if _can_move_in_time(RULES.play(state, move).state):
        return None
    words = _("Drawing past {card} loses the game, since no other card can move in this last pass.")
    upshot = _("Now no card can move before the last pass ends.")
    if not state.hand:
        words = _(
            "Turning the waste over a third time loses the game, while {card} can still move."
        )
        upshot = _("That was the third pass with no card moved, so the game is lost.")
    ending = joined(Phrase(upshot), Phrase(_("The better way moves a card, and the game goes on.")))
    return Verdict(facts.LAST_PASS, phrase(words, card=card), Ending(ending))


def _can_move_in_time(state: State) -> bool:
    while (moves := RULES.moves(state)) == [TWIST]:
        state = RULES.play(state, TWIST).state
    return bool(moves)
