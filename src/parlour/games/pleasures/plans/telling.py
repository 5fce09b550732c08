"""Tells a course as a plan: what to do, what that is for, and a caption for each step."""

from collections.abc import Collection

from parlour.core.cards import DECK, UNSEEN, Cards
from parlour.core.i18n import _, ngettext
from parlour.core.plans import Plan, PlanStep
from parlour.games.pleasures.plans.course import Course, cards_of
from parlour.games.pleasures.sight import (
    after,
    are_touching,
    blanks_in_sight,
    cards_shown,
    discards_in_sight,
    partners_of,
    places_moved,
    unseen_cards,
)
from parlour.games.pleasures.state import Deal, Discard, Line, Move, Shift, State
from parlour.games.pleasures.wording import STOCK_KEY, counted, labels, listed, name_of, written_sum

_PREVIEW = 3
"""With nothing hidden and no point to make, a plan shows this many moves."""
_WATCHABLE = 5
"""A longer line skips the moves that have nothing to do with its closing remark."""


def named(words: str, state: State) -> tuple[str, ...]:
    """Returns the keys of what the words name on the table, in the order of naming."""
    names = {card.label: str(card) for pile in state.piles for card in pile if card != UNSEEN}
    names[_("stock")] = STOCK_KEY
    return tuple(names[name] for name in sorted(names, key=words.find) if name in words)


def plan_of(course: Course, line: Line = (), closing: str = "", pair: Cards = ()) -> Plan[Move]:
    """The plan shows the line, and then any closing remark.

    From where the line leaves the course's own, its moves are a sequel. The captions follow the
    `pair`, if there is one.
    """
    line = line or course.line[: max(len(course.turn), _PREVIEW)]
    state, is_hidden = course.start, bool(unseen_cards(course.start))
    shown = _worth_showing(course, line, closing)
    steps: list[PlanStep[Move]] = []
    skipped: Line = ()
    for count, move in enumerate(line, 1):
        before, state = state, after(course.variant, state, move)
        if count not in shown:
            skipped += (move,)
            continue
        is_sequel = line[:count] != course.line[:count]
        news = _news_of(course, pair, before, state)
        if is_sequel and is_hidden:
            caption = _("Whatever comes, {cards} can go next.").format(cards=name_of(move))
            caption = f"{caption} {news}".strip()
        else:
            caption = f"{_order(move)} {news or _effect(course, move, before, state, line)}"
        if course.is_lost and count > 1 and not is_hidden:
            caption = f"{caption} {_no_better(course, move, before)}".strip()
        if skipped:
            words = ngettext(
                "{count} move later: {step}", "{count} moves later: {step}", len(skipped)
            )
            caption = words.format(count=len(skipped), step=caption)
        steps.append(PlanStep((move,), caption, named(caption, before), skipped, is_sequel))
        skipped = ()
    if closing:
        steps.append(PlanStep((), closing, named(closing, state)))
    advice = _order(course.move)
    return Plan(tuple(steps), name_of(course.move), advice, lit=named(advice, course.start))


def _no_better(course: Course, move: Move, state: State) -> str:
    """A lost line looks rigged unless it says that the obvious other choice loses too."""
    cards = {*cards_of(move)}
    rivals = (each for each in discards_in_sight(course.rules, state) if each != move)
    rival = next((each for each in rivals if not cards.isdisjoint(each.cards)), None)
    return _("{cards} instead loses too.").format(cards=name_of(rival)) if rival else ""


def _news_of(course: Course, pair: Cards, before: State, result: State) -> str:
    """Says whether a move joins the pair or parts it, and how."""
    if not pair or not {*pair}.isdisjoint(result.discarded):
        return ""
    touched, touches = (are_touching(course.rules, state, pair) for state in (before, result))
    if touched == touches:
        return ""
    (far, first), (near, second) = sorted(
        ((places_moved(before, result, card), card) for card in pair), reverse=True
    )
    how = _("{first} moves {far} and {second} stays")
    if near:
        how = _("{first} moves {far} and {second} only {near}")
    if far == near:
        how = _("both move {far}, and the end of a row falls elsewhere")
    words = _("That brings {pair} together: {how}.") if touches else _("That parts {pair}: {how}.")
    places = ngettext("{count} place", "{count} places", far).format(count=far)
    how = how.format(first=first.label, second=second.label, far=places, near=near)
    return words.format(pair=labels(pair), how=how)


def _worth_showing(course: Course, line: Line, closing: str) -> Collection[int]:
    """Numbers the first move, the last, and each that moves a card in the remark or a partner.

    Where cards must touch, every move shifts others, so none can be skipped.
    """
    variant = course.variant
    if len(line) <= _WATCHABLE or not closing or variant.touching or unseen_cards(course.start):
        return range(1, len(line) + 1)
    cards = {card for card in DECK if card.label in closing}
    cards = cards.union(*(partners_of(variant, card) for card in cards))
    counts = (count for count, move in enumerate(line, 1) if cards.intersection(cards_of(move)))
    return {1, *counts, len(line)}


def with_purpose(plan: Plan[Move], course: Course, purpose: str = "") -> Plan[Move]:
    purpose = purpose or _purpose(course)
    return plan._replace(purpose=purpose, lit=named(f"{plan.advice} {purpose}", course.start))


def _order(move: Move) -> str:
    match move:
        case Deal():
            return _("Deal from the stock.")
        case Shift(card, _pile):
            return _("Move {card} to the space.").format(card=card.label)
        case Discard(cards):
            return _("Discard {cards}.").format(cards=written_sum(cards))


def _purpose(course: Course) -> str:
    rules, start = course.rules, course.start
    if isinstance(course.move, Deal):
        discards = discards_in_sight(rules, start)
        if not discards:
            return _("There is nothing to discard.")
        words = _("That saves {cards} for the cards to come.")
        return words.format(cards=labels(discards[0].cards))
    effect = _effect(course, course.move, start, course.states[1], course.line)
    if course.discards and not course.taken:
        effect = _("That prepares {cards}.").format(cards=written_sum(course.discards[0].cards))
    if course.is_won and len(course.line) > 1:
        return _("{effect} The table can be cleared from here.").format(effect=effect)
    return effect


def _effect(course: Course, move: Move, before: State, result: State, line: Line) -> str:
    rules, variant = course.rules, course.variant
    if len(result.discarded) == len(DECK):
        return _("That clears the table.")
    if isinstance(move, Deal):
        return _("Each pile gets a new card.")
    effects = []
    drawn = before.deck[: len(before.deck) - len(result.deck)]
    not_freed = (*rules.available(before.piles), *drawn, UNSEEN)
    if freed := [card for card in rules.available(result.piles) if card not in not_freed]:
        effects.append(_("uncovers {cards}").format(cards=labels(freed)))
    elif variant.touching:
        old = discards_in_sight(rules, before)
        joined = [
            each
            for each in discards_in_sight(rules, result)
            if each not in old and len(each.cards) > 1
        ]
        # The pair that the line goes on to use is the one worth naming.
        if len(line) > 1:
            joined = [discard for discard in joined if discard in line]
        if joined:
            pair = _("them") if set(joined[0].cards) == set(drawn) else labels(joined[0].cards)
            effects.append(_("brings {cards} together").format(cards=pair))
    new = cards_shown(variant, before, move) - blanks_in_sight(variant, before)
    if turned := new - drawn.count(UNSEEN):
        effects.append(_("turns up {cards}").format(cards=counted(turned)))
    if drawn:
        cards = counted(len(drawn)) if UNSEEN in drawn else listed(card.label for card in drawn)
        # The new cards come first, since they may be among those that are brought together.
        place = 0 if variant.touching else len(effects)
        effects.insert(place, _("draws {cards} from the stock").format(cards=cards))
    piles = zip(variant.spots, before.piles, result.piles, strict=True)
    spaces = sum(bool(was and not now and not spot.reserve) for spot, was, now in piles)
    if variant.spaces and spaces:
        effects.append(ngettext("makes a space", "makes two spaces", spaces))
    if effects:
        return _("That {effects}.").format(effects=listed(effects))
    return _("That leaves {cards} to go.").format(cards=counted(len(DECK) - len(result.discarded)))
