import pytest

from parlour.cli.estimates import mean, share


@pytest.mark.parametrize(
    ("hits", "count", "interval"), [(0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662))]
)
def test_wilsons_interval(hits, count, interval):
    assert share(hits, count).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("pairs", "student"), [(1, 12.706), (5, 2.262), (500, 1.962)])
def test_a_mean_has_students_interval(pairs, student):
    value, (low, high) = mean([-1, 1] * pairs)
    assert (value, low) == (0, -high)
    assert high * (2 * pairs - 1) ** 0.5 == pytest.approx(student, abs=0.005)


def test_one_value_has_no_interval():
    assert mean([3]) == (3, None)
