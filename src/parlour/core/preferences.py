"""The settings that serve all twelve games."""

from parlour.core.i18n import _
from parlour.core.settings import Choice, Number, Text, Toggle

THEME = Choice(
    "theme",
    _("Theme"),
    "dark",
    {
        "dark": _("Modern dark"),
        "light": _("Modern light"),
        "ega": _("Retro EGA"),
        "contrast": _("High contrast"),
    },
)
CARD_BACK = Number("card-back", _("Card back"), 0, range(8))
# Colours are "#rrggbb", or empty for the theme's own.
TABLE_COLOUR = Text("table-colour", _("Table colour"), "")
BORDER_COLOUR = Text("border-colour", _("Border colour"), "")
FOUR_COLOURS = Toggle("four-colours", _("Four-colour deck"), False)
LARGE_INDICES = Toggle("large-indices", _("Large ranks and suits"), False)
LEFT_HANDED = Toggle("left-handed", _("Left-handed layout"), False)
REDUCED_MOTION = Toggle("reduced-motion", _("Reduced motion"), False)
SHOW_CLOCK = Toggle("show-clock", _("Show the clock"), True)
SHOW_SCORE = Toggle("show-score", _("Show the score"), True)
FULL_SCREEN = Toggle("full-screen", _("Full screen"), False)

SOUND = Choice(
    "sound",
    _("Sound"),
    "tunes",
    {"off": _("Off"), "effects": _("Effects"), "tunes": _("Effects and tunes")},
)
UNDO = Choice(
    "undo",
    _("Undo"),
    "unlimited",
    {"unlimited": _("Unlimited"), "five": _("Five moves"), "off": _("Off")},
)
SESSION_STATISTICS = Toggle(
    "session-statistics", _("Show session statistics on leaving a game"), False
)
TUTOR = Toggle("tutor", _("Tutor: stop me at a mistake"), False)
MOVE_ALERT = Toggle("move-alert", _("Move alert: say when there is a discard"), True)
QUICK_DEAL = Toggle("quick-deal", _("Quick deal: lay out all the cards at once"), False)

DEALS = Choice(
    "deals",
    _("New deals"),
    "any",
    {
        "any": _("Any deal"),
        "winnable": _("Winnable only"),
        "easy": _("Winnable, easy"),
        "medium": _("Winnable, medium"),
        "hard": _("Winnable, hard"),
    },
)
