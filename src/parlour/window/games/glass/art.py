"""The painters of Stained Glass's looks."""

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
from parlour.window.art.looks import paint_look
from parlour.window.games.glass.masonry import (
    paint_fanlight,
    paint_masonry,
    paint_recipes,
    paint_tablet,
)
from parlour.window.games.glass.panes import paint_halo, paint_pane, paint_preview, paint_radiance

paint_look.register(Masonry, paint_masonry)
paint_look.register(Tablet, paint_tablet)
paint_look.register(Recipes, paint_recipes)
paint_look.register(Fanlight, paint_fanlight)
paint_look.register(Halo, paint_halo)
paint_look.register(Pane, paint_pane)
paint_look.register(Preview, paint_preview)
paint_look.register(Radiance, paint_radiance)
