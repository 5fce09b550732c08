"""The set-up of Poker Solitaire."""

from parlour.core.i18n import _
from parlour.core.settings import Number, Toggle

SHOW_SHUFFLE = Toggle("poker.shuffle", _("Show the shuffle"), True)
CARD_MOTION = Toggle("poker.motion", _("Show card motion"), True)
SLIDING_SCREENS = Toggle("poker.sliding", _("Sliding screens"), True)
SHOW_UNSEEN = Toggle("poker.unseen", _("Show the cards not yet seen"), True)
CARD_SPEED = Number("poker.speed", _("Card speed"), 5, range(1, 10))
SOUND = Toggle("poker.sound", _("Sound"), True)
KEEP_HIGH_SCORES = Toggle("poker.high-scores", _("Keep high scores"), True)
KEEP_STATISTICS = Toggle("poker.statistics", _("Keep statistics"), True)

SET_UP: tuple[Toggle | Number, ...] = (
    SHOW_SHUFFLE,
    CARD_MOTION,
    SLIDING_SCREENS,
    SHOW_UNSEEN,
    CARD_SPEED,
    SOUND,
    KEEP_HIGH_SCORES,
    KEEP_STATISTICS,
)
"""The settings are in the order of the number keys that change them."""
