"""Explains a placement by what it does to its row and its column, and sets two cells apart."""

from collections.abc import Iterator, Sequence

from parlour.core.cards import Card
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.plans import Explanation, Plan, PlanStep, Reason
from parlour.games.poker import facts
from parlour.games.poker.effects import Effect, effects_at
from parlour.games.poker.hands import Hand
from parlour.games.poker.rules import State
from parlour.games.poker.wording import HAND_NAMES, can_wait, gain, harm, wanted

_LEAST_DIFFERENCE = 0.2
"""Two lines that differ by fewer points than this do not set their cells apart."""
_SACRIFICE = 2.0
"""A player will wonder at a loss of this many points, so the advice owns up to it."""
_LONGEST = 230
_FEW_OUTS = 9
"""More outs than this are not outlined among the unseen cards, since they would be clutter."""
GIVEN_UP = {
    Hand.STRAIGHT_FLUSH: facts.STRAIGHT_FLUSH_GIVEN_UP,
    Hand.FOUR_OF_A_KIND: facts.FOUR_GIVEN_UP,
    Hand.FULL_HOUSE: facts.FULL_HOUSE_GIVEN_UP,
    Hand.FLUSH: facts.FLUSH_GIVEN_UP,
    Hand.STRAIGHT: facts.STRAIGHT_GIVEN_UP,
}
BUILT = {
    Hand.STRAIGHT_FLUSH: facts.STRAIGHT_FLUSH_BUILT,
    Hand.FLUSH: facts.FLUSH_BUILT,
    Hand.STRAIGHT: facts.STRAIGHT_BUILT,
}


def explain(state: State, better: Sequence[Cell], other: Sequence[Cell]) -> Explanation[Cell]:
    """The next card is never known, so each plan is one placement."""
    card, ours = state.deck[0], effects_at(state, better[0])
    if not other:
        return Explanation(_with_purpose(_plan(card, better[0], ours), ours))
    theirs = effects_at(state, other[0])
    # The coach sees more than single lines. Where their figures contradict it, none is given.
    is_tallied = _total(ours) > _total(theirs)
    plan = _plan(card, better[0], ours, is_tallied=is_tallied)
    contrast = _plan(card, other[0], theirs, is_tallied=is_tallied)
    # What both cells do, in one line or in two, is no difference between them.
    own = [each for each in ours if not _is_matched(each, theirs)]
    # A gain that only the other cell has is what tempts a player, so the reason owns up to it.
    lures = [each for each in theirs if gain(each) and not _is_matched(each, ours)]
    lure = max(lures, key=lambda each: (each.is_big, each.points), default=None)
    pairs = [
        (good, bad)
        for good, bad in zip(ours, theirs, strict=True)
        if good.points - bad.points >= _LEAST_DIFFERENCE
    ]
    if pairs:
        # A hand that either cell rules out is the last thing to give as the reason.
        good, bad = max(
            pairs, key=lambda pair: (not _break_alike(*pair), pair[0].points - pair[1].points)
        )
        is_gain = bool(gain(good)) and good in own
        is_outshone = is_gain and (good.points > -2 * bad.points or _break_alike(good, bad))
        if harm(bad) and bad.points < 0 and not is_outshone:
            reason, decider = _harm_done(card, other[0], bad, lure), (other[0], harm(bad), bad)
            if lure and (purpose := can_wait(lure)):
                if len(plan.advice + purpose + reason.words) > _LONGEST - 2:
                    purpose = can_wait(lure, counted=False)
                plan = plan._replace(purpose=purpose, lit=plan.lit + _cards_of(lure))
            else:
                plan = _with_purpose(plan, own, len(reason.words), _shared(ours, theirs))
        elif gain(good):
            reason = _gain_missed(card, other[0], good, bad, lure, is_shared=not is_gain)
            reason = _with_sacrifice(reason, ours[ours[0] is good], theirs, len(plan.advice))
            decider = better[0], _gain_beside(good, bad), good
        else:
            reason = _room_wasted(card, other[0], bad, lure)
            plan = _with_purpose(plan, own, len(reason.words), _shared(ours, theirs))
            decider = other[0], _waste(bad), bad
        tallies = (_tally(better[0], ours), _tally(other[0], theirs)) if is_tallied else ()
        said = plan.purpose + reason.words
        outs = (key for each in (*ours, *theirs) for key in _outs(each, said))
        reason = reason._replace(lit=(*reason.lit, *dict.fromkeys(outs)))
        closing = _closing(card, tallies, *decider)
        return Explanation(plan, contrast._replace(steps=(*contrast.steps, closing)), reason)
    return Explanation(_with_purpose(plan, ours), contrast)


def _is_matched(effect: Effect, rivals: Sequence[Effect]) -> bool:
    """Says whether the other cell is in the same line, or does the same to a hand in another."""

    def deed(each: Effect) -> object:
        if draw := each.built or each.broken:
            return each.made or (bool(each.built), draw.hand, draw.needed)
        return each.made

    return any(each == effect or (deed(each) and deed(each) == deed(effect)) for each in rivals)


def _break_alike(good: Effect, bad: Effect) -> bool:
    """Says whether the better cell rules out the same hand, with at least as good a draw."""
    ours, theirs = good.broken, bad.broken
    if not (ours and theirs and ours.hand is theirs.hand):
        return False
    return (-ours.needed, len(ours.outs or ())) >= (-theirs.needed, len(theirs.outs or ()))


def _shared(ours: Sequence[Effect], theirs: Sequence[Effect]) -> str:
    """Says in a sentence what both cells do, so that it is not taken for the reason."""
    for effect in ours:
        if _is_matched(effect, theirs) and effect.made:
            return _("Either cell makes {hand}.").format(hand=HAND_NAMES[effect.made])
        if _is_matched(effect, theirs) and effect.built:
            words = _("Either cell builds towards {hand}.")
            return words.format(hand=HAND_NAMES[effect.built.hand])
    for good, bad in zip(ours, theirs, strict=True):
        if good.broken and _break_alike(good, bad) and good.points <= -_SACRIFICE:
            return _("Either cell rules out {hand}.").format(hand=HAND_NAMES[good.broken.hand])
    return ""


def _plan(
    card: Card, cell: Cell, effects: Sequence[Effect], *, is_tallied: bool = True
) -> Plan[Cell]:
    names, lit = {"card": card.label, "cell": cell}, (str(card), str(cell))
    steps = [PlanStep((cell,), _("{card} goes to {cell}.").format(**names), lit)]
    for effect in effects:
        caption = " ".join(filter(None, (*_captions(card, effect), is_tallied * _worth(effect))))
        steps.append(PlanStep((), caption, (*map(str, effect.line.cells), *_outs(effect, caption))))
    name, advice = _("{card} at {cell}"), _("Put {card} at {cell}.")
    return Plan(tuple(steps), name.format(**names), advice.format(**names), lit=lit)


def _captions(card: Card, effect: Effect) -> Iterator[str]:
    names = {"card": card.label, "line": effect.line.name}
    if not effect.line.cards:
        yield _("{card} starts {line}, which was empty.").format(**names)
    elif gain(effect) and harm(effect) and effect.points < 0:
        loss = harm(effect, is_named=True)
        yield _("{card} {gain}, but it {harm}.").format(
            gain=gain(effect, counted=False), harm=loss, **names
        )
    elif words := gain(effect) or harm(effect):
        yield _("{card} {clause}.").format(clause=words, **names)
        more = _("It brings {hand} nearer too.") if gain(effect) else _("It rules out {hand} too.")
        for draw in (effect.builds if gain(effect) else effect.breaks)[1:2]:
            if draw.hand.points >= Hand.STRAIGHT.points:
                yield more.format(hand=HAND_NAMES[draw.hand])
    else:
        yield _("{card} fills a cell of {line}.").format(**names)


def _worth(effect: Effect) -> str:
    words = _("On average, {line} will score {after} with this card, and {before} without it.")
    if len(effect.line.cards) == len(effect.line.cells) - 1:
        words = _("So {line} scores {after}. Without this card it would average {before}.")
    if not effect.shown_points:
        words = _("On average, {line} will score {after} with or without this card.")
    return words.format(
        line=effect.line.name, before=round(effect.before), after=round(effect.after)
    )


def _total(effects: Sequence[Effect]) -> int:
    return sum(each.shown_points for each in effects)


def _tally(cell: Cell, effects: Sequence[Effect]) -> str:
    """Adds up what a cell does to its row and its column, as the captions have given it."""
    total = _total(effects)
    words = (
        _("{cell} gains {total} ({parts})") if total >= 0 else _("{cell} loses {total} ({parts})")
    )
    parts = (
        _("{points} in {line}").format(
            points=f"{each.shown_points:+}".replace("-", "−").replace("+0", "0"),
            line=each.line.name,
        )
        for each in effects
    )
    return words.format(cell=cell, total=abs(total), parts=", ".join(parts))


def _closing(
    card: Card, tallies: Sequence[str], cell: Cell, clause: str, effect: Effect
) -> PlanStep[Cell]:
    words = _("The main difference is that at {cell}, {card} {clause}.")
    if tallies:
        words = _(
            "In average points for these lines alone, {0}, while {1}. "
            "What decides it is that at {cell}, {card} {clause}."
        )
    words = words.format(*tallies, cell=cell, card=card.label, clause=clause)
    return PlanStep((), words, (str(cell), *_cards_of(effect), *_outs(effect, words)))


def _outs(effect: Effect, words: str) -> list[str]:
    """Finds, among the unseen cards, those that the words name or count."""
    draws = filter(None, (effect.built, effect.broken, effect.narrowed, effect.completed))
    outs = next((each.outs for each in draws if each.outs and wanted(each) in words), None) or ()
    return [f"unseen {card}" for card in sorted(outs)] if len(outs) <= _FEW_OUTS else []


def _with_purpose(
    plan: Plan[Cell], effects: Sequence[Effect], taken: int = 0, shared: str = ""
) -> Plan[Cell]:
    """Gives the plan the fullest purpose that fits beside a reason with `taken` characters."""
    options = list(_purposes(effects))
    if shared and not any(gain(each) and each.shown_points > 0 for each in effects):
        options = [(shared, ())]
    room = _LONGEST - len(plan.advice) - taken - 2
    words, named = next((each for each in options if len(each[0]) <= room), ("", ()))
    return plan._replace(purpose=words, lit=plan.lit + _cards_of(*named))


def _purposes(effects: Sequence[Effect]) -> Iterator[tuple[str, Sequence[Effect]]]:
    """Yields things to say of a placement, the fullest first, with the lines that they name."""
    ranked = sorted(effects, key=lambda each: -each.points)
    gains = [each for each in ranked if gain(each) and each.shown_points > 0]
    losses = [each for each in reversed(ranked) if each.broken and each.points < 0]
    if len(gains) > 1:
        words = _("That {first}. It also {second}.")
        yield words.format(first=gain(gains[0]), second=gain(gains[1], counted=False)), gains
    for counted in (True, False):
        if gains:
            yield _("That {gain}.").format(gain=gain(gains[0], counted=counted)), gains[:1]
        elif losses:
            words = _("That costs less in all, though it {harm}.")
            yield words.format(harm=harm(losses[0], counted=counted)), losses[:1]
    if not (gains or losses):
        yield _("There it does little harm."), ()


def _with_sacrifice(reason: Reason, beside: Effect, theirs: Sequence[Effect], taken: int) -> Reason:
    """Adds what the better cell costs, after what it gains."""
    if not beside.broken or beside.points > -_SACRIFICE or beside in theirs:
        return reason
    words = _("{reason} The better cell gives up a chance of {hand} in {line}.").format(
        reason=reason.words, hand=HAND_NAMES[beside.broken.hand], line=beside.line.name
    )
    if len(words) + taken >= _LONGEST:
        return reason
    return reason._replace(words=words, lit=reason.lit + _cards_of(beside))


def _harm_done(card: Card, cell: Cell, bad: Effect, lure: Effect | None) -> Reason:
    words, named = _("At {cell}, {card} {harm}."), [bad]
    if lure:
        words, named = _("At {cell}, {card} {gain} but {harm}."), [bad, lure]
    loss = harm(bad, is_named=lure is not None and lure.line == bad.line)
    words = words.format(
        cell=cell, card=card.label, harm=loss, gain=lure and gain(lure, counted=False)
    )
    return Reason(_fault(bad), words, (str(card), str(cell), *_cards_of(*named)), words)


def _fault(effect: Effect) -> Motif:
    hand, held = effect.broken.hand if effect.broken else None, len(effect.line.cards)
    if hand is Hand.FLUSH and held == 1:
        return facts.SUIT_MIXED
    if hand is Hand.FULL_HOUSE and held == 2:
        return facts.THIRD_RANK
    return GIVEN_UP.get(hand or Hand.NOTHING, facts.ROOM_TAKEN)


def _gain_missed(
    card: Card, cell: Cell, good: Effect, bad: Effect, lure: Effect | None, *, is_shared: bool
) -> Reason:
    if is_shared and not lure and gain(bad):
        instead = _("it does so in {line}, which has less to gain").format(line=bad.line.name)
    elif lure:
        instead = _("it {gain}")
        if lure.is_big and lure.completed:
            instead = _("it {gain}, which {cards} could do later")
        elif not lure.made and lure.built and good.built and lure.built.hand is good.built.hand:
            instead = _("it {gain}, which needs {cards}")
        elif lure.points < good.points:
            instead = _("it {gain}, which adds less on average")
        draw = lure.completed or lure.built
        instead = instead.format(gain=gain(lure, counted=False), cards=draw and wanted(draw))
    elif bad.broken and bad.points < -_SACRIFICE and not _break_alike(good, bad):
        instead = _("it {harm}").format(harm=harm(bad, counted=False))
    elif bad.line.cards:
        instead = _("it adds nothing to {line}") if bad.points <= 0 else _("it adds less to {line}")
        instead = instead.format(line=bad.line.name)
    else:
        instead = _("it is alone in {line}").format(line=bad.line.name)
    names = {"card": card.label, "cell": cell, "instead": instead}
    words = _("{card} {gain}. At {cell} {instead}.").format(gain=gain(good), **names)
    clue = _("{card} can do more elsewhere: at {cell} {instead}.").format(**names)
    lit = (str(card), str(cell), *_cards_of(good, lure or bad))
    return Reason(_merit(good, bad), words, lit, clue)


def _gain_beside(good: Effect, bad: Effect) -> str:
    """Where both cells build one hand, the difference is in how far each line has to go."""
    if good.made or not (good.built and bad.built and good.built.hand is bad.built.hand):
        return gain(good)
    words = _("{gain}, whereas {line} would need {cards}")
    return words.format(gain=gain(good), line=bad.line.name, cards=wanted(bad.built))


def _waste(effect: Effect) -> str:
    words = _("starts {line}, which could have stayed free for any hand")
    if effect.line.cards:
        words = _("takes a cell that {line} could put to better use")
    return words.format(line=effect.line.name)


def _room_wasted(card: Card, cell: Cell, bad: Effect, lure: Effect | None) -> Reason:
    instead = _waste(bad)
    if lure:
        instead = _("{gain} but {harm}").format(gain=gain(lure, counted=False), harm=instead)
    words = _("At {cell}, {card} {instead}.").format(cell=cell, card=card.label, instead=instead)
    lit = (str(card), str(cell), *_cards_of(bad, lure or bad))
    return Reason(facts.ROOM_TAKEN, words, lit, words)


def _merit(good: Effect, bad: Effect) -> Motif:
    if good.is_big:
        return facts.HAND_COMPLETED
    if good.made or not good.built:
        return facts.RANK_SPLIT
    if good.built.hand is Hand.FLUSH and not bad.line.cards:
        return facts.SUIT_SPLIT
    return BUILT.get(good.built.hand, facts.RANK_SPLIT)


def _cards_of(*effects: Effect) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(card) for each in effects for card in each.line.cards))
