"""The habits that Stained Glass teaches."""

from parlour.core.facts import Motif
from parlour.core.i18n import _

CORNERED = Motif("mixture-in-corner", _("A mixture left in a corner"))
ON_EDGE = Motif("mixture-on-edge", _("A mixture left on an edge"))
STRANDED = Motif("stranded-pane", _("A pane stranded"))
ISOLATED = Motif("pane-isolated", _("A pane left with no neighbour"))
SPLIT = Motif("board-split", _("The board split"))
STRAYED = Motif("strayed", _("A pane sent out to the edge"))
WHITE_LEFT = Motif("white-left", _("A white left to take apart"))
BIG_TAKE = Motif("big-take", _("A big jump missed"))
TOO_SOON = Motif("too-soon", _("A pane used too soon"))
DEAD_END = Motif("dead-end", _("The last jump used up"))
FAR_AHEAD = Motif("far-ahead", _("A loss that shows only later"), is_visible=False)
"""Nothing on the board shows why the jump ends worse than a better one."""
LASTING = (STRANDED, CORNERED, ISOLATED, DEAD_END)
"""These faults stay on the board, so they are blamed even when no win is in sight."""
STUCK = (STRANDED, ISOLATED)
