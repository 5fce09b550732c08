"""Values and facts in Poker Solitaire. Each count of outs is checked by trying every hand."""

import re
from itertools import combinations

import pytest

from parlour.core.cards import DECK, Card
from parlour.core.facts import contrast
from parlour.core.scene import Size
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation
from parlour.games.poker import facts
from parlour.games.poker.hands import Hand, best_hand
from parlour.games.poker.rules import COLUMNS, ROWS, RULES
from parlour.games.poker.table import PokerTable
from parlour.games.poker.teaching import TIPS
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from tests.games.poker.test_coach import (
    ADVISER,
    advice_in,
    carelessly_played,
    coached_games,
    position,
)

STRAIGHT_FLUSHES = {Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH}
HANDS = {
    "a straight flush": STRAIGHT_FLUSHES,
    "four of a kind": {Hand.FOUR_OF_A_KIND},
    "a full house": {Hand.FULL_HOUSE},
    "a flush": {Hand.FLUSH, *STRAIGHT_FLUSHES},
    "a straight": {Hand.STRAIGHT, *STRAIGHT_FLUSHES},
}
LINES = {f"row {n}": line for n, line in enumerate(ROWS, 1)} | {
    f"column {letter}": line for letter, line in zip("abcde", COLUMNS, strict=True)
}


@pytest.mark.parametrize("moves", [0, 7, 16, 22])
def test_every_cell_is_valued_with_the_advised_one_first(moves):
    state = carelessly_played(5, moves)
    odds = ADVISER.appraise(RULES.view(state), Effort.NORMAL, Budget(), RULES.moves(state)[-1])
    values = [each.value for each in odds.moves.values()]
    assert sorted(odds.moves) == sorted(RULES.moves(state))
    assert next(iter(odds.moves)) == advice_in(state, Effort.NORMAL).move
    assert values == sorted(values, reverse=True)
    assert odds.position.value == values[0]
    assert {each.error == 0 for each in odds.moves.values()} == {moves == 22}


def test_a_finished_game_is_worth_its_score():
    state = carelessly_played(5, 24)
    odds = ADVISER.appraise(RULES.view(state), Effort.NORMAL, Budget())
    assert (odds.position.value, odds.moves) == (RULES.outcome(state).score, {})


def outs(cards, unseen, name):
    """The cards that are in some way of finishing the hand."""
    if "flush" in name:
        unseen = [card for card in unseen if card.suit is cards[0].suit]
    if name == "a full house":
        unseen = [card for card in unseen if card.rank in {each.rank for each in cards}]
    ways = combinations(unseen, 5 - len(cards))
    return {card for way in ways if best_hand((*cards, *way)) in HANDS[name] for card in way}


def is_true(fact, state, cell):
    card, line = state.deck[0], LINES[re.search(r"row \d|column \w\b", fact.words)[0]]
    held, unseen = state.cards_in(line), [each for each in DECK if each not in (*state.grid, card)]
    if fact.motif is facts.SUIT_SPLIT:
        own = ROWS[cell.row] if line in ROWS else COLUMNS[cell.column]
        return not state.cards_in(own) and len(held) < 5 and {c.suit for c in held} == {card.suit}
    if fact.motif is facts.RANK_SPLIT:
        return cell not in line and len(held) < 5 and card.rank in {each.rank for each in held}
    if cell not in line or fact.motif is facts.FRESH_LINE:
        return cell in line and not held
    if not (count := re.search(r"(\d+) out", fact.words)):
        hand = best_hand((*held, card))
        return hand is not best_hand(held) and fact.words.startswith(facts.MADE[hand])
    name = next(name for name in HANDS if name in fact.words)
    if not fact.motif.is_fault:
        return len(outs((*held, card), unseen, name)) == int(count[1])
    is_gone = not outs((*held, card), unseen, name) and best_hand((*held, card)) not in HANDS[name]
    return is_gone and len(outs(held, unseen, name)) == int(count[1])


def test_facts_are_true_and_light_cards_on_the_table():
    table, met = PokerTable(), set()
    states = [state for steps, _ in coached_games()[:12] for state, _ in steps]
    states += [carelessly_played(number, 6 + number % 18) for number in range(1, 60)]
    for number, state in enumerate(states):
        keys = {item.key for item in table.scene(state, Size(800, 600), Presentation()).items}
        for cell in Shuffler(number).shuffled(RULES.moves(state))[:2]:
            for fact in facts.facts_of(state, cell):
                assert is_true(fact, state, cell), (fact, cell, RULES.picture(state))
                assert {*fact.lit} <= keys
                assert all(Card.read(key) in (*state.grid, state.deck[0]) for key in fact.lit)
                met.add(fact.motif)
    assert met == {*TIPS}


@pytest.mark.parametrize(
    ("state", "better", "worse", "why"),
    [
        (
            position("4D", a1="5H", b1="4H", c1="2S", d1="3D"),
            "b2",
            "e1",
            "gives up a straight in row 1, where 5♥ 4♥ 2♠ 3♦ had 8 outs",
        ),
        (
            position("9C", a1="2H", a2="7H", a3="KH", b4="9D"),
            "c4",
            "a4",
            "gives up a flush in column a, where 2♥ 7♥ K♥ had 10 outs",
        ),
        (
            position("9C", a1="2H", b1="7H", c1="KH", d2="9D"),
            "d3",
            "d1",
            "gives up a flush in row 1, where 2♥ 7♥ K♥ had 10 outs",
        ),
    ],
)
def test_when_both_moves_make_a_pair_the_reason_is_what_one_gives_up(state, better, worse, why):
    both = (facts.facts_of(state, RULES.read_move(move)) for move in (better, worse))
    assert contrast(*both).words == why
