import math

import pytest

from parlour.search.sampling import mean_of, paired_gap, successive_halving


def test_halving_drops_the_worse_half_and_shares_the_samples_among_rounds():
    rounds = []

    def scores(running, count):
        rounds.append((list(running), count))
        return running

    assert successive_halving([2, 5, 1, 4, 3], 90, scores) == [5, 4, 3, 2, 1]
    assert rounds == [([2, 5, 1, 4, 3], 6), ([5, 4, 3], 16), ([5, 4], 31)]


def test_a_candidate_that_has_dropped_out_stays_out():
    def scores(running, count):
        return [each if count == 1 else -each for each in running]

    assert successive_halving([1, 2, 3, 4], 0, scores) == [3, 4, 2, 1]


def test_ties_keep_their_order():
    assert successive_halving("abc", 9, lambda running, _: [0] * len(running)) == [*"abc"]


@pytest.mark.parametrize("candidates", [[], ["only"]])
def test_no_choice_takes_no_samples(candidates):
    assert successive_halving(candidates, 9, lambda *_: pytest.fail("scored")) == candidates


def test_a_mean_comes_with_its_standard_error():
    assert mean_of([0, 0, 1, 1]) == pytest.approx((0.5, math.sqrt(1 / 12)))
    assert mean_of([3]) == (3, math.inf)


def test_shared_luck_cancels_in_a_gap():
    assert paired_gap([11, 51, 1, 1000], [10, 50, 0]) == (1, 0)
