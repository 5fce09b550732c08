"""The grid and its captions in a window of any shape."""

import pytest

from parlour.core.notation import Cell
from parlour.core.scene import Size
from parlour.games.poker.layout import lay_out


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("area", [Size(640, 200), Size(340, 260), Size(400, 700), Size(1920, 990)])
def test_the_captions_of_the_rows_stay_apart_and_on_the_table(area, left_handed):
    layout = lay_out(area, left_handed)
    first, second = (layout.caption(Cell(column=5, row=row)) for row in (0, 1))
    assert first.bottom <= second.y + 1e-6
    assert first.right <= area.width
    if layout.deck.y < first.bottom and not left_handed:
        assert first.right <= layout.deck.x
