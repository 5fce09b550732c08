from itertools import pairwise

import pytest

from parlour.core.layout import FACE_DOWN_FAN, FACE_UP_FAN, fan
from parlour.core.scene import Rect, Size
from parlour.games.patience.layout import lay_out

CARD = Rect(0, 0, 50, 100)


def steps(rects):
    return [(lower.y - upper.y) / upper.height for upper, lower in pairwise(rects)]


def test_a_fan_with_room_has_its_full_steps():
    assert steps(fan(CARD, 1, 2, 1000)) == pytest.approx([FACE_DOWN_FAN, FACE_UP_FAN])


def test_face_down_cards_squeeze_first():
    assert steps(fan(CARD, 1, 2, 132)) == pytest.approx([0.04, FACE_UP_FAN])


@pytest.mark.parametrize("area", [Size(640, 390), Size(600, 810), Size(1920, 990)])
def test_six_hidden_cards_under_a_full_run_fit_with_every_index_showing(area):
    layout = lay_out(area, left_handed=False)
    rects = fan(layout.piles[-1], 6, 13, layout.bottom)
    assert rects[-1].bottom <= area.height
    assert min(steps(rects)[6:]) >= 0.22
