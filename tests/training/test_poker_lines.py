import numpy as np
import pytest

from parlour.games.poker.effects import effects_at
from parlour.games.poker.worth import WEIGHTS
from training.poker_lines import HANDS, choices, errors, fit, gather

DEALS = range(1, 5)


def test_the_fit_reckons_as_the_coach_explains_and_lowers_the_error():
    cases, shipped = gather(DEALS), np.array([WEIGHTS[hand] for hand in HANDS])
    explained = [
        sum(each.points for each in effects_at(state, better))
        - sum(each.points for each in effects_at(state, other))
        for state, better, other, _gap in choices(DEALS)
    ]
    assert errors(cases, shipped)[1] + cases.gaps == pytest.approx(explained)
    fitted, unfitted = (abs(errors(cases, each)[1]).mean() for each in (fit(cases), 0 * shipped))
    assert fitted < unfitted
