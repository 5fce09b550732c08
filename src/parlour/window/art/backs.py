"""The eight card backs."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from parlour.core.i18n import _
from parlour.window.art.blank import blank_card
from parlour.window.art.paths import fill, path
from parlour.window.theme import Style

BACK_NAMES = (
    _("Rosette"),
    _("Trellis"),
    _("Waves"),
    _("Sunburst"),
    _("Night sky"),
    _("Tartan"),
    _("Laurel"),
    _("Harlequin"),
)


def paint_back(painter: QPainter, size: QSizeF, style: Style) -> None:
    with blank_card(painter, size, style) as canvas:
        fill(canvas, path("R4 4 92 132 3"), "#7d1f2e")
