"""Puts one line into words: the advice, what it is for, and what each step achieves."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, groupby

from parlour.core.cards import ACE, DECK, KING, Card
from parlour.core.i18n import _, ngettext
from parlour.core.plans import Plan, PlanStep
from parlour.games.patience.automatic import is_safe_off
from parlour.games.patience.keys import STOCK
from parlour.games.patience.phrases import Phrase, listed, phrase
from parlour.games.patience.plays import (
    Play,
    blockers,
    card_under,
    depth_under,
    has_place,
    is_out_of_reach,
    play_of,
    plays_of,
)
from parlour.games.patience.prospects import prospects
from parlour.games.patience.rules import RULES
from parlour.games.patience.sketch import Sketcher
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State, Twist
from parlour.games.patience.stuck import within_reach
from parlour.games.patience.wording import name_of

_MOST_SPELLED_OUT = 3


def states_along(state: State, line: Sequence[Move]) -> list[State]:
    return list(accumulate(line, lambda now, move: RULES.play(now, move).state, initial=state))


def destination(play: Play) -> Phrase:
    if play.to_foundation:
        return Phrase(_("to the foundation"))
    if play.parent is None:
        return Phrase(_("to the space"))
    return phrase(_("on {parent}"), parent=play.parent)


def plan_of(
    state: State,
    line: Sequence[Move],
    shown: int,
    main: Container[Card] = DECK,
    *,
    room: int,
    sequel: Sequence[Move] = (),
) -> Plan[Move]:
    """Makes a plan of the line's first `shown` moves. The rest tell what those are for.

    So does the sequel. The purpose is cut down, or left out, to keep it and the advice within
    `room` characters.
    """
    whole = (*line, *sequel)
    passed = states_along(state, whole)
    steps, states = tuple(steps_of(passed, whole, shown, main)), passed[: len(line) + 1]
    draws = next((count for count, move in enumerate(line) if move != TWIST), 0)
    if isinstance(move := line[draws], Twist):
        advice, aim = _only_drawing(state)
        aim = aim if len(advice) + len(aim) < room else ""
        return Plan(steps, name_of(state, TWIST), advice, aim, (STOCK,))
    words = _("Play {card} {where}.")
    if draws and move.card not in state.stock:
        words = _("Draw, and then play {card} {where}.")
    elif any(not each.hand for each in states[:draws]):
        words = _("Draw until {card} shows in the next pass, and play it {where}.")
    elif draws:
        words = _("Draw until {card} shows, and play it {where}.")
    told = phrase(words, card=move.card, where=destination(play_of(states[draws], move)))
    purposes = [_purpose(states[draws:], line[draws:], is_brief=each) for each in (False, True)]
    purpose = next((p for p in purposes if len(told.words) + len(p.words) < room), Phrase())
    lit = dict.fromkeys(told.lit(state) + purpose.lit(state))
    return Plan(steps, name_of(state, move), told.words, purpose.words, tuple(lit))


def _only_drawing(state: State) -> tuple[str, str]:
    if count := state.unseen:
        words = ngettext(
            "{count} card is still unseen.", "{count} cards are still unseen.", count
        ).format(count=count)
        return _("Draw, to look through the stock."), words
    can_score = any(map(state.is_next_off, (*state.tops, *within_reach(state))))
    if not state.on_last_pass and (can_score or prospects(state).moved & set(blockers(state))):
        return _("Draw from the stock."), ""
    return _("Give up, or draw from the stock until the game ends."), _("No move helps any more.")


def _purpose(states: Sequence[State], line: Sequence[Move], *, is_brief: bool) -> Phrase:
    state, move = states[0], line[0]
    assert not isinstance(move, Twist)
    if depth := depth_under(state, move.card):
        return Phrase(_turning_up(state, depth))
    last = line[-1]
    goal = None if isinstance(last, Twist) or not depth_under(state, last.card) else last.card
    is_won = sum(states[-1].foundations) == len(DECK)
    if is_brief and goal is not None:
        return phrase(_("The plan turns up the card under {goal}."), goal=goal)
    if gain := _gain(states, line):
        if goal is None:
            words = _("That {gain}, and leads to a win.") if is_won else _("That {gain}.")
        elif goal in gain.cards:
            words = _("That {gain}, which turns up a card.")
        else:
            words = _("That {gain}, and later turns up the card under {goal}.")
        return phrase(words, gain=gain, goal=goal)
    if goal is not None:
        return _leading_to(states, line, goal)
    if play_of(state, move).to_foundation and is_safe_off(state, move.card):
        if state.unseen and move.card not in state.stock:
            return Phrase(_("Then look through the stock."))
        if move.card.rank == ACE:
            return Phrase(_("An ace is of no use in the piles."))
        return Phrase(_("No lower card will need it in the piles."))
    if is_won:
        return Phrase(_("That leads to a win."))
    return Phrase(_lone_purpose(states, play_of(state, move)))


def _leading_to(states: Sequence[State], line: Sequence[Move], goal: Card) -> Phrase:
    """The line's first move is made in passing, so this names the one that frees the goal."""
    *plays, last = plays_of(states[0], line)
    words = _("Then turn up the card under {goal}.")
    key = next((play for play in plays[1:] if play.card == last.parent), None)
    if key is None:
        return phrase(words, goal=goal)
    words = _("Later, {card} {where} lets {goal} move.")
    return phrase(words, card=key.card, where=destination(key), goal=goal)


def _lone_purpose(states: Sequence[State], play: Play) -> str:
    if states[0].on_last_pass:
        return _("That keeps the game alive, since a card must move in this pass.")
    if is_out_of_reach(RULES.play(states[0], TWIST).state, play.card):
        return _("The next pass may not reach it.")
    return _("That adds to your score.") if play.to_foundation else ""


def _turning_up(state: State, depth: int) -> str:
    if depth == 1:
        return _("That turns up the last hidden card of its pile.")
    if sum(len(pile.down) >= depth for pile in state.piles) == 1:
        return _("That turns up a card in the deepest pile.")
    return _("That turns up one of the {count} cards under it.").format(count=depth)


def _gain(states: Sequence[State], line: Sequence[Move]) -> Phrase | None:
    """Finds the first later play that the line's first move makes possible."""
    before, then, move = states[0], states[1], line[0]
    assert not isinstance(move, Twist)
    for card, to_foundation, parent in plays_of(then, line[1:]):
        if card == move.card:
            continue
        if to_foundation and card == card_under(before, move.card):
            return phrase(_("frees {card} for its foundation"), card=card)
        if to_foundation and then.is_next_off(card) and not before.is_next_off(card):
            return phrase(_("lets {card} follow it"), card=card)
        if not to_foundation and _makes_place(before, then, move.card, Play(card, False, parent)):
            words = (
                _("makes a space for {card}") if card.rank == KING else _("gives {card} a place")
            )
            if card.rank < KING and has_place(before, card):
                words = _("gives {card} another place")
            return phrase(words, card=card)
        if _is_brought(states, card):
            if card in then.tops:
                return phrase(_("uncovers {card} in the waste"), card=card)
            return phrase(_("brings {card} into reach"), card=card)
    if move.card not in before.stock:
        return None
    if len(line) > 1 and not isinstance(line[1], Twist) and line[1].card in then.waste:
        return phrase(_("uncovers {card} in the waste"), card=line[1].card)
    return _later_reach(states, line)


def _is_brought(states: Sequence[State], card: Card) -> bool:
    return is_out_of_reach(states[0], card) and not is_out_of_reach(states[1], card)


def _later_reach(states: Sequence[State], line: Sequence[Move]) -> Phrase | None:
    """Finds a card of the line that the draws would miss, were its first move left out."""
    block = Sketcher(states[0]).tried(plays_of(states[1], line[1:]))[1]
    if block is None or not block.can_land or block.play.card not in states[1].stock:
        return None
    return phrase(
        _("shifts the draws, so that {card} shows when it is needed"), card=block.play.card
    )


def _makes_place(before: State, then: State, moved: Card, play: Play) -> bool:
    is_new = has_place(then, play.card) and not has_place(before, play.card)
    return is_new or (play.parent == moved and moved in before.stock)


def steps_of(
    states: Sequence[State], line: Sequence[Move], shown: int, main: Container[Card]
) -> Iterator[PlanStep[Move]]:
    """A step is a play with its draws.

    Plays of cards that are not `main` are run together, as are those from piles to foundations.
    """
    plays = {n: move for n, move in enumerate(line[:shown]) if not isinstance(move, Twist)}
    ends = min(plays, default=0), max(plays, default=0)
    first = 0

    def run_of(number: int) -> object:
        move, state = plays[number], states[number]
        if number in ends or depth_under(state, move.card):
            return number
        if move.card not in main:
            return "aside"
        return "off" if isinstance(move, BearOff) and move.card not in state.stock else number

    def runs() -> Iterator[list[int]]:
        for key, members in groupby(plays, run_of):
            run = list(members)
            size = len(run) if key == "off" else _MOST_SPELLED_OUT
            yield from (run[start : start + size] for start in range(0, len(run), size))

    for run in runs():
        last = run[-1]
        if len(run) > 1:
            words = _in_passing([play_of(states[n], plays[n]) for n in run])
        else:
            gain = _gain(states[last:], line[last:])
            # The strip shows what taking a card does, once that card is on top of the waste.
            is_marked = gain and _is_brought(states[last:], gain.cards[0])
            if first < last and gain and is_marked and gain.cards[0] not in states[last + 1].tops:
                yield drawing(states[first : last + 1], plays[last].card)
                first = last
            is_first = last == ends[0] and plays[last].card not in main
            if is_first and not gain and plays[last].card in states[last].stock:
                gain = Phrase(_("is not needed yet, but gets it out of the stock on the way"))
            words = _playing(states[first : last + 2], plays[last], gain)
        yield PlanStep(tuple(line[first : last + 1]), words.words, words.lit(states[first]))
        first = last + 1
    if first < shown:
        yield drawing(states[first : shown + 1], None)


def drawing(states: Sequence[State], card: Card | None) -> PlanStep[Move]:
    """Makes a step of the draws between these states, which may be meant to show a card."""
    start = states[0]
    if card is not None:
        words = phrase(_("{draw}."), draw=_drawing_to(states, card))
    elif states[-1].unseen < start.unseen:
        words = Phrase(_("Draw, to see more of the stock."))
    else:
        words = Phrase(_("Draw.") if start.hand else _("Turn the waste over."))
    return PlanStep((TWIST,) * (len(states) - 1), words.words, words.lit(start))


def _drawing_to(states: Sequence[State], card: Card) -> Phrase:
    words = _("Draw until {card} shows")
    if states[-1].unseen < states[0].unseen:
        words = _("Draw through the rest of the stock until {card} comes round")
    elif any(not state.hand for state in states[:-1]):
        words = _("Draw until {card} shows in the next pass")
    return phrase(words, card=card)


def _in_passing(plays: Sequence[Play]) -> Phrase:
    if all(play.to_foundation for play in plays):
        cards = listed([play.card for play in plays])
        return phrase(_("Next, {cards} go to the foundations."), cards=cards)
    each = [phrase(_("{card} {where}"), card=play.card, where=destination(play)) for play in plays]
    return phrase(_("Next, play {plays}."), plays=listed(each, _(", then ")))


def _playing(states: Sequence[State], move: Build | BearOff, gain: Phrase | None) -> Phrase:
    """The states run through any draws, and end after the move."""
    state, drawn = states[-2], states[:-1]
    words = _("{card} goes {where}")
    if len(drawn) > 1 and move.card in state.stock:
        words = _("{draw}, and play it {where}")
    elif len(drawn) > 1:
        words = _("After the draw, {card} goes {where}")
    where = destination(play_of(state, move))
    play = phrase(words, draw=_drawing_to(drawn, move.card), card=move.card, where=where)
    if depth_under(state, move.card):
        words = _("{play}, which uncovers a hidden card.")
    elif sum(states[-1].foundations) == len(DECK):
        words = _("{play}, and the game is won.")
    else:
        words = _("{play}. That {gain}.") if gain else _("{play}.")
    return phrase(words, play=play, gain=gain)
