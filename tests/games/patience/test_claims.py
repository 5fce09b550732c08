"""Checks what the reasons say against the rules, with a search that shares no code with them."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from parlour.core.cards import DECK, UNSEEN
from parlour.core.rules import after
from parlour.games.patience.explaining import explain
from parlour.games.patience.plays import line_for, lowest_cards
from parlour.games.patience.prospects import Aim, prospects
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST
from parlour.session.walkthrough import Part, Role, Walkthrough
from tests.games.patience.positions import small_position, waste_tops
from tests.games.patience.test_explaining import IDEAS, contrasts, line, named

CARD = r"(?:10|\w)[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"
MOST_POSITIONS = 400


@cache
def futures(start):
    """Returns every position that moves of seen cards lead to, or nothing if there are too many."""
    found, met = [start], set()
    for state in found:
        if len(found) > MOST_POSITIONS:
            return []
        for move in RULES.moves(state):
            if move == TWIST or move.card != UNSEEN:
                later = RULES.play(state, move).state
                if move == TWIST and not RULES.moves(later):
                    continue
                later = (
                    replace(later, idle_passes=0, moved_this_pass=False) if move != TWIST else later
                )
                key = (frozenset(later.piles), later.stock, later.turned, later.foundations)
                if key not in met:
                    met.add(key)
                    found.append(later)
    return found


def is_stuck(state, card):
    return any(pile.down and pile.up[0] == card for pile in state.piles)


def has_left(start, state, card):
    """Says whether a card has left the face-down cards that it lay on."""
    return is_stuck(start, card) and not is_stuck(state, card)


def is_off(state, card):
    return card.rank <= state.foundations[card.suit]


def can_draw(state, card):
    return (card,) in waste_tops(replace(state, idle_passes=0))


def has_place(state, card):
    return any(pile.accepts(card) for pile in state.piles if UNSEEN not in pile.up)


def claims(start, first, ours, theirs):
    """Gives each pattern of words its test. The plans end in `ours` and `theirs`."""
    then = RULES.play(start, first).state

    def only_ours(is_won, state=then):
        return lambda card: is_won(ours, card) and not any(is_won(s, card) for s in futures(state))

    def is_taken(state, card):
        return card not in state.stock

    def is_never_taken(card):
        return not any(is_taken(state, card) for state in futures(then))

    def is_drawn(state, card):
        return can_draw(state, card) if state is ours else card in state.waste[-1:]

    def is_freed(state, card):
        return has_left(start, state, card)

    return {
        rf"keeps ({CARD}) stuck": only_ours(is_freed, theirs),
        rf"also opens the pile under ({CARD})": only_ours(is_freed, theirs),
        rf"opens the pile under ({CARD}), which": only_ours(is_freed),
        rf"(?:strands|can get) ({CARDS}) (?:in|out of) the stock": only_ours(is_taken),
        rf"can get ({CARDS}) to (?:its|the) foundation": only_ours(is_off),
        rf"no way to reach ({CARDS})": only_ours(is_drawn),
        rf"(?<!then) leaves ({CARD}) out of reach[a-z ]*(?:, so|\. The move)": is_never_taken,
        rf"Both ways turn up the card under ({CARD})": lambda card: (
            is_freed(ours, card) and is_freed(theirs, card)
        ),
        rf"those under ({CARDS})": lambda card: is_freed(ours, card),
        rf"no draw reaches ({CARDS})": lambda card: not can_draw(theirs, card),
        rf"Now ({CARD}) could go [^.]*no draw reaches it": lambda card: (
            not can_draw(theirs, card) and (has_place(theirs, card) or theirs.is_next_off(card))
        ),
        rf"({CARD}) has nowhere to go": lambda card: not has_place(theirs, card),
        rf"in sight can take (?:the \w+ )?({CARDS})": lambda card: not has_place(theirs, card),
        rf"(?:keeps|makes) a place for the \w+ ({CARDS})": lambda card: has_place(ours, card),
        rf"Now ({CARD}) is covered": lambda card: card not in theirs.tops,
        rf"({CARD}) comes round again": lambda card: can_draw(RULES.play(start, TWIST).state, card),
        rf"Let ({CARD}) go by": lambda card: not can_draw(RULES.play(start, TWIST).state, card),
        rf"({CARD}) fits too": lambda card: can_draw(theirs, card) and has_place(theirs, card),
        rf"You can still play ({CARDS})": lambda card: (
            any(card not in (*state.stock, *lowest_cards(state)) for state in futures(ours))
            or not futures(ours)
        ),
        rf"({CARD}) is still on top": lambda card: ours.waste[-1] == card,
        rf"({CARD}) will go by": lambda card: not can_draw(RULES.play(start, TWIST).state, card),
        rf"({CARD}) is ready to play": lambda card: any(
            move != TWIST and move.card == card for move in RULES.moves(ours)
        ),
    }


def checked_claims(state, better, other):
    """Asserts every claim that the explanation makes, and returns the patterns that it used."""
    start = RULES.hide(state)
    *plans, reason = explain(start, better, other)
    if reason is None:
        return []
    walk = Walkthrough(RULES, start, [Part("", plan, Role.NEUTRAL) for plan in plans])
    ends = [walk.slides[span[-1]].position for span in walk.spans]
    words = " ".join((reason.words, *(plan.steps[-1].caption for plan in plans)))
    assert str(UNSEEN) not in words
    used = []
    for pattern, is_true in claims(start, other[0], *ends).items():
        for cards in re.findall(pattern, words):
            assert all(map(is_true, named(cards))), (pattern, words)
            used.append(pattern)
    if counts := re.search(r"can reach from (\d+) to (\d+)", words):
        numbered = (replace(end, stock=DECK[: len(end.stock)]) for end in ends)
        assert [len({*waste_tops(end)} - {()}) for end in numbered] == list(
            map(int, counts.groups())
        )
    return used


def all_contrasts():
    ideas = [(state, *map(line, lines)) for state, lines, *_ in IDEAS.values()]
    return [*ideas, *contrasts(3, False), *contrasts(1, False), *contrasts(3, True)]


def test_every_claim_is_borne_out_by_the_rules():
    used = Counter(pattern for each in all_contrasts() for pattern in checked_claims(*each))
    assert len(used) >= 10
    # A claim that something is impossible is only put to the test where the search is small.
    thens = (RULES.play(RULES.hide(state), other[0]).state for state, _, other in all_contrasts())
    assert sum(bool(futures(then)) for then in thens) >= 12


def test_swapping_the_lines_never_gives_the_same_edge():
    swapped = 0
    for state, better, other in all_contrasts():
        both = explain(state, better, other), explain(state, other, better)
        if all(each.reason for each in both):
            edges = {each.other.steps[-1].caption.rpartition("nly ")[2] for each in both}
            assert len(edges) == 2
            swapped += 1
    assert swapped >= 5


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("size", [9, 12, 16])
def test_the_search_finds_just_what_the_rules_allow(draw, size):
    compared = 0
    for seed in range(8):
        start = RULES.hide(small_position(seed, size, draw, worry_back=False))
        found, states = prospects(start), futures(start)
        if not states:
            continue
        compared += 1
        for card in (card for card in start.stock if card != UNSEEN):
            assert (card in found.moved) == any(card not in state.stock for state in states)
            assert (card in found.scored) == any(is_off(state, card) for state in states)
        for card in (pile.up[0] for pile in start.piles if pile.down):
            route = found.route(Aim(moved=(card,)))
            assert (route is not None) == any(has_left(start, state, card) for state in states)
            assert not route or has_left(start, after(RULES, start, line_for(start, route)), card)
    assert compared
