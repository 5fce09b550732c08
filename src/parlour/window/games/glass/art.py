"""The painters of Stained Glass's looks."""

from collections.abc import Iterable

from parlour.core.scene import Rect
from parlour.games.glass.looks import (
    Fanlight,
    Halo,
    Masonry,
    Pane,
    Preview,
    Radiance,
    Recipes,
    Tablet,
)
from parlour.window.art.details import Detail, details_of, no_details
from parlour.window.art.looks import paint_look
from parlour.window.games.glass.masonry import (
    masonry_details,
    paint_fanlight,
    paint_masonry,
    paint_recipes,
    paint_tablet,
)
from parlour.window.games.glass.panes import paint_halo, paint_pane, paint_preview, paint_radiance
from parlour.window.theme import Style

paint_look.register(Masonry, paint_masonry)
paint_look.register(Tablet, paint_tablet)
paint_look.register(Recipes, paint_recipes)
paint_look.register(Fanlight, paint_fanlight)
paint_look.register(Halo, paint_halo)
paint_look.register(Pane, paint_pane)
paint_look.register(Preview, paint_preview)
paint_look.register(Radiance, paint_radiance)
details_of.register(Masonry, masonry_details)
details_of.register(Fanlight | Halo, no_details)


@details_of.register
def _pane_details(look: Pane, rect: Rect, style: Style) -> Iterable[Detail]:
    """The figure in a pane's middle tells its colour to those who cannot see it."""
    return (Detail(rect.grown(-rect.width * 0.22)), Detail(rect, 1.5)) if look.colour else ()
