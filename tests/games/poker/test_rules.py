"""The rules of Poker Solitaire, against known counts and hands scored by eye."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from statistics import fmean, stdev

import pytest

from parlour.core.cards import DECK, UNSEEN, read_cards
from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.rules import Status, after
from parlour.core.shuffle import Shuffler
from parlour.games.poker.hands import Hand, best_hand
from parlour.games.poker.rules import CELLS, RULES

HANDS_BY_POINTS = {
    100: 4,
    75: 36,
    50: 624,
    25: 3_744,
    20: 5_108,
    15: 10_200,
    10: 54_912,
    5: 123_552,
    2: 1_098_240,
    0: 1_302_540,
}
RANDOM_MEAN = 14.415


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("AH KH QH JH TH", 100),
        ("9C KC QC JC TC", 75),
        ("AD 2D 3D 4D 5D", 75),
        ("QS KS AS 2S 3S", 20),
        ("AC KH QH JH TH", 15),
        ("5C 4H 3H 2H AH", 15),
        ("QC KH AH 2H 3H", 0),
        ("KC AH 2H 3H 4H", 0),
        ("9C 9D 9H 9S 2C", 50),
        ("9C 9D 2H 9S 2C", 25),
        ("9C 9D 3H 9S 2C", 10),
        ("9C 9D 2H 8S 2C", 5),
        ("2C 2D 3H 4S 6C", 2),
        ("9C 9D 9H 9S", 50),
        ("9C 9D 9H", 10),
        ("9C 9D 2H 2S", 5),
        ("9C 9D", 2),
        ("AH KH QH JH", 0),
        ("", 0),
    ],
)
def test_a_line_scores_what_it_already_holds(cards, points):
    assert best_hand(read_cards(cards)).points == points


def test_each_hand_is_shown_by_its_example():
    assert [best_hand(hand.example) for hand in Hand] == list(Hand)


@pytest.mark.slow
def test_the_count_of_each_hand_is_the_known_one():
    assert Counter(best_hand(cards).points for cards in combinations(DECK, 5)) == HANDS_BY_POINTS


def test_random_play_averages_ten_random_hands():
    points = sum(points * count for points, count in HANDS_BY_POINTS.items())
    assert float(Fraction(10 * points, 2_598_960)) == pytest.approx(RANDOM_MEAN, abs=0.0005)
    scores = []
    for number in range(1, 2001):
        cells = Shuffler(number, stream=1).shuffled(CELLS)[:24]
        scores.append(RULES.outcome(after(RULES, RULES.start(RULES.deal(number), {}), cells)).score)
    assert fmean(scores) == pytest.approx(RANDOM_MEAN, abs=3 * stdev(scores) / len(scores) ** 0.5)


def test_rows_and_columns_both_score_and_the_last_card_places_itself():
    deal = "AC AD AH AS 2C  KC KD KH KS 2D  QC QD QH QS 2H  JC JD JH JS 2S  TC TD TH TS 3C"
    state = after(RULES, RULES.start(RULES.read_deal(deal), {}), CELLS[:23])
    assert RULES.outcome(state) == (Status.PLAYING, 4 * 50 + 10 + 3 * 100 + 50)
    state = RULES.play(state, RULES.read_move("d5")).state
    assert RULES.outcome(state) == (Status.FINISHED, 6 * 50 + 4 * 100)
    assert not RULES.moves(state)


def test_a_placed_card_stays():
    state = RULES.play(RULES.start(RULES.deal(1), {}), RULES.read_move("c3")).state
    assert set(RULES.moves(state)) == set(CELLS) - {RULES.read_move("c3")}
    with pytest.raises(IllegalMoveError, match="c3 already holds"):
        RULES.play(state, RULES.read_move("c3"))


def test_only_the_card_to_place_is_seen():
    view = RULES.view(RULES.start(RULES.deal(1), {}))
    assert view.position.deck == (RULES.deal(1)[0], *[UNSEEN] * 24)


def test_a_deal_needs_25_cards():
    with pytest.raises(NotationError, match="24 cards"):
        RULES.read_deal(RULES.write_deal(DECK[:24]))
