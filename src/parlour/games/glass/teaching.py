"""What Stained Glass teaches."""

from parlour.core.i18n import _
from parlour.core.teaching import Teaching
from parlour.games.glass import facts
from parlour.games.glass.course import COURSE
from parlour.games.glass.explaining import explain
from parlour.games.glass.ordinary import ordinary_move
from parlour.games.glass.strandings import strandings

TIPS = {
    facts.CORNERED: _(
        "Get the mixtures out of the corners first. Nothing can jump over a corner, so make the "
        "same mixture beside it, and jump out over that."
    ),
    facts.ON_EDGE: _(
        "After the corners, bring the mixtures in from the edges, or break them up with primaries. "
        "A cell on the edge can be jumped only along the edge."
    ),
    facts.STRANDED: _(
        "Before you jump, check whether another pane needs the jumper, or the pane jumped, to "
        "get out. If so, get that pane out first."
    ),
    facts.ISOLATED: _("Before you take a pane’s last neighbour, see how you will get back to it."),
    facts.SPLIT: _(
        "Keep the panes in one group. Work in from the sides, never through the middle."
    ),
    facts.STRAYED: _("Jump towards the other panes, and finish in the middle of the board."),
    facts.WHITE_LEFT: _(
        "Make a white only when a neighbour can jump over it at once. It holds three panes, and "
        "can itself jump only another white."
    ),
    facts.BIG_TAKE: _(
        "Three of one mixture in a row take four panes at once. A small jump can line them up."
    ),
    facts.TOO_SOON: _(
        "Before you jump, see whether a neighbour needs one of those panes for a jump of its own."
    ),
    facts.FAR_AHEAD: _(
        "When no jump looks wrong, find the panes that cannot move yet, and save the primaries "
        "that could get to them."
    ),
    facts.DEAD_END: _(
        "Near the end, play the whole line through in your head before the first jump."
    ),
}

TEACHING = Teaching(TIPS, explain, ordinary_move, hindsight=strandings, course=COURSE)
