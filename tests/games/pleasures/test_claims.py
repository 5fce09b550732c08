"""Reads the claims back out of each explanation, and checks them by the rules alone."""

import re
from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from parlour.core.cards import DECK, UNSEEN, Card
from parlour.games.pleasures.coach.adviser import AdditionAdviser
from parlour.games.pleasures.coach.solver import AdditionSolver
from parlour.games.pleasures.ordinary import ordinary_move
from parlour.games.pleasures.plans.course import Course
from parlour.games.pleasures.plans.explaining import FINDERS, explain
from parlour.games.pleasures.state import Discard
from parlour.search.budget import Budget
from parlour.search.coach import Effort, Verdict
from tests.games.pleasures.positions import LISTED, opening

CARD = r"(?:10|\w)[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"
DEALS = {
    "twelves": range(1, 13),
    "thirteens": (1, 2),
    "fourteens": (2,),
    "fifteens": (3, 4),
    "sixteens": (2,),
    "seventeens": (2,),
}
"""Between them, these deals bring out every kind of claim."""
quick_and_slow = pytest.mark.parametrize("more", [0, pytest.param(4, marks=pytest.mark.slow)])


def cards_in(words):
    return {Card.read(label) for label in re.findall(CARD, words)}


def ranks_in(words):
    return {card.rank for card in cards_in(words)}


def moves_of(plan):
    return [move for step in plan.steps for move in (*step.skipped, *step.moves)]


class Ending:
    """This is the table on which a plan's closing remark is read."""

    def __init__(self, rules, start, plan):
        self.rules, self.moves, self.state = rules, moves_of(plan), start
        for move in self.moves:
            self.state = rules.foresee(self.state, move)
        self.table = {card for pile in self.state.piles for card in pile} - {UNSEEN}
        self.unseen = {*DECK} - self.table - {*self.state.discarded}
        self.groups = [{*move.cards} for move in self.moves if isinstance(move, Discard)]

    def partners(self, card):
        kinds = self.rules.variant.groups
        others = self.table - {card}
        return {each for each in others if any(kind.could_hold((card, each)) for kind in kinds)}

    def top_over(self, card):
        return next(pile[-1] for pile in self.state.piles if card in pile)

    def discards_if(self, card):
        """Lists the discards that this card would make, in the place of each new card in turn."""
        for index, pile in enumerate(self.state.piles):
            for height in (height for height, each in enumerate(pile) if each == UNSEEN):
                piles = list(self.state.piles)
                piles[index] = (*pile[:height], card, *pile[height + 1 :])
                for discard in self.rules.discards(tuple(piles)):
                    if card in discard.cards and UNSEEN not in discard.cards:
                        yield {*discard.cards}

    def is_beside_a_new_card(self, card):
        return any(card in group for each in self.unseen for group in self.discards_if(each))


def is_knotted(end, card, partners):
    (card,), partners = cards_in(card), cards_in(partners)
    tops = {end.top_over(partner) for partner in partners}
    return partners == end.partners(card) and tops.isdisjoint(partners)


def is_spelt_out(end, card, words):
    places = re.findall(rf"({CARD}) \((?:beneath it|under ({CARD}))\)", words)
    are_under = all(
        {end.top_over(*cards_in(partner))} == cards_in(cover or card) for partner, cover in places
    )
    return are_under and is_knotted(end, card, " ".join(partner for partner, _cover in places))


def helpful(end, count, unseen):
    helps = sum(any(end.discards_if(card)) for card in end.unseen)
    return (helps, len(end.unseen)) == (int(count), int(unseen))


def still_to_be_dealt(end, card, count):
    kinds, (card,) = end.rules.variant.groups, cards_in(card)
    coming = [each for each in end.unseen if any(kind.could_hold((card, each)) for kind in kinds)]
    return card in end.table and len(coming) == ("one", "two", "three", "four").index(count) + 1


def are_apart(end, cards):
    groups = [{*each.cards} for each in end.rules.discards(end.state.piles)]
    return cards_in(cards) <= end.table and cards_in(cards) not in groups


CLAIMS = {
    rf"({CARD}) needs ((?:{CARD} \([^)]+\)(?: or )?)+)": is_spelt_out,
    rf"({CARD}) cannot reach ({CARDS})": is_knotted,
    r"No discard is left|[Tt]he game is over": lambda end: not end.rules.moves(end.state),
    rf"({CARD} (?:has gone|had to go) with {CARD})": lambda end, pair: cards_in(pair) in end.groups,
    rf"({CARDS}) (?:still on the table|on the table\.|stays|still fills)": (
        lambda end, cards: cards_in(cards) <= end.table
    ),
    rf"({CARD} \+ {CARD}) took a partner from ({CARD})": lambda end, pair, card: (
        cards_in(pair) in end.groups and min(cards_in(card)).rank in ranks_in(pair)
    ),
    rf"({CARDS}) do not touch": are_apart,
    r"makes (?:only )?(\d+) discard": lambda end, count: len(end.groups) == int(count),
    r"(\d+) of the (\d+) unseen cards would": helpful,
    rf"With ({CARDS}) beside a new": (
        lambda end, cards: all(map(end.is_beside_a_new_card, cards_in(cards)))
    ),
    rf"No new card touches ({CARDS}), so": (
        lambda end, cards: not any(map(end.is_beside_a_new_card, cards_in(cards)))
    ),
    rf"({CARD})(?:, so it)? is (?:still )?ready for the (\w+) ": still_to_be_dealt,
}


def check_claims(rules, start, found, tally):
    assert not re.search(r"(^|\. )[a-z]", found.reason.words)
    for plan in (found.better, found.other):
        end, closing = Ending(rules, start, plan), plan.steps[-1].caption
        for pattern, holds in CLAIMS.items():
            for claim in re.finditer(pattern, closing):
                assert holds(end, *claim.groups()), (closing, claim[0], rules.picture(end.state))
                tally[pattern] += 1
        # A move that takes a card of the remark, or a partner of one, is never skipped.
        skipped = [move for step in plan.steps for move in step.skipped]
        for move in (move for move in skipped if isinstance(move, Discard)):
            assert ranks_in(closing).isdisjoint(card.rank for card in move.cards)


@cache
def comparisons(game, more=0):
    """Lists where the coach differs from the ordinary player, with the line of each.

    It plays the game's `DEALS`, and every deal up to the number `more`.
    """
    rules, found = LISTED[game], []
    adviser = AdditionAdviser(rules)
    for number in sorted({*DEALS[game], *range(1, more + 1)}):
        state = opening(rules, number)
        while move := ordinary_move(rules, view := rules.view(state)):
            odds = adviser.appraise(view, Effort.QUICK, Budget(), move)
            if odds.is_dead:
                break
            if odds.moves[move].value < odds.position.value:
                found.append((view.position, odds.line, odds.line_of(move)))
            state = rules.play(state, move).state
    return found


@quick_and_slow
def test_every_closing_remark_is_true_of_the_table_that_it_is_read_on(more):
    tally = Counter()
    for game in DEALS:
        for start, better, other in comparisons(game, more):
            if (found := explain(LISTED[game], start, better, other)).reason:
                check_claims(LISTED[game], start, found, tally)
    assert tally.keys() == CLAIMS.keys()


def test_no_order_of_play_wins_where_a_reason_says_so():
    rules, checked = LISTED["twelves"], 0
    for start, better, other in comparisons("twelves"):
        if "order of play" in explain(rules, start, better, other).reason.words:
            onward = rules.play(start, other[0]).state
            verdict = AdditionSolver(rules).search(onward, Budget(), shortest=False).verdict
            assert verdict is Verdict.LOSS
            checked += 1
    assert checked


@quick_and_slow
@pytest.mark.parametrize("game", DEALS)
def test_no_difference_holds_both_ways_round(game, more):
    for start, *lines in comparisons(game, more):
        courses = [Course(LISTED[game], start, line) for line in lines]
        for finder in FINDERS:
            assert not all(finder(*pair) for pair in permutations(courses)), finder.__name__
