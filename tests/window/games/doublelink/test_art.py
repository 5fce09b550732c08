from itertools import product

import pytest

from parlour.catalog import DOUBLELINK
from parlour.core.scene import Size
from parlour.games.doublelink.field import Colour, Form
from parlour.games.doublelink.looks import BURST_STAGES, Burst, Finish, Link, Meany, Mood, Streak
from parlour.window.board.pixmaps import Pixmaps
from parlour.window.games import load_art
from parlour.window.theme import THEMES, Style

load_art(DOUBLELINK)
LINK_FORMS = [form for form in Form if form is not Form.MEANY]


def picture(look, theme):
    return Pixmaps(Style(THEMES[theme]), 1).of(look, Size(20, 20)).toImage()


def silhouette(image):
    return tuple(image.pixelColor(x, y).alpha() > 150 for x, y in product(range(20), repeat=2))


@pytest.mark.parametrize("theme", THEMES)
def test_every_look_is_drawn_and_differs_at_the_smallest_size(qapp, theme):
    looks = [
        *(Link(*each) for each in product(Colour, LINK_FORMS, Finish)),
        *(Meany(*each) for each in product(Colour, Mood)),
        *(Burst(Colour.RED, stage) for stage in range(BURST_STAGES)),
        Streak(Colour.RED),
    ]
    images = [picture(look, theme) for look in looks]
    assert len({bytes(image.constBits()) for image in images}) == len(looks)


@pytest.mark.parametrize("theme", THEMES)
def test_each_colour_has_its_own_shape(qapp, theme):
    for look in (Meany, lambda colour: Link(colour, Form.SINGLE, Finish.GHOST)):
        assert len({silhouette(picture(look(colour), theme)) for colour in Colour}) == len(Colour)
