"""The thirteen ranks as pen strokes, so that an index is the same on every machine."""

from functools import cache

from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

from parlour.window.art.paths import path, pen

HEIGHT = 22.0
_WEIGHT = 3.7
# The middle of each stroke, from y = 0 to y = 18.
_STROKES = (
    "M0 18 L6.8 0 H7.2 L14 18 M2.4 12.8 H11.6",
    "M0.4 4.4 C0.9 1.5 3 -0.1 5.8 -0.1 C9 -0.1 11.2 2 11.2 4.9 C11.2 9.4 4.5 12.6 0.4 18 H11.8",
    "M0.9 0 H10.8 L5 7.1 C9 6.8 11.7 9 11.7 12.4 C11.7 15.9 9.2 18.1 5.8 18.1"
    " C3.2 18.1 1 16.9 0 14.7",
    "M9.8 18 V0 H9.2 L0 13.2 H13.2",
    "M10.8 0 H2 L1 8.3 C2.4 7.2 4 6.6 6 6.6 C9.4 6.6 11.7 9 11.7 12.3"
    " C11.7 15.8 9.2 18.1 5.8 18.1 C3.2 18.1 1.2 17 0.2 15",
    "M9.6 0 C4 0 0 4.5 0 12.2 E6 12.3 6 5.8",
    "M0 0 H11.8 C8 5.5 5.2 11.5 4.2 18",
    "E6 4.1 5 4.2 E6 13.2 6 4.9",
    "M2.4 18 C8 18 12 13.5 12 5.8 E6 5.7 6 5.8",
    "M0 2.4 L3.2 0 V18 M14.4 -0.1 C17.8 -0.1 19.2 3 19.2 9 C19.2 15 17.8 18.1 14.4 18.1"
    " C11 18.1 9.6 15 9.6 9 C9.6 3 11 -0.1 14.4 -0.1 Z",
    "M4.6 0 H10.2 V12.6 C10.2 16 8.2 18.1 5.1 18.1 C2.4 18.1 0.5 16.6 0 13.8",
    "E7.3 8.9 7.3 9 M8.4 12.4 L14.8 18.2",
    "M0 0 V18 M11.8 0 L0 11.6 M4.8 7.4 L12.6 18",
)


@cache
def rank_path(rank: int, height: float, widest: float) -> QPainterPath:
    """A rank's outline, with its top left at the origin, narrowed if it must be."""
    strokes = path(_STROKES[rank - 1])
    bounds = strokes.boundingRect()
    weight = _WEIGHT * height / HEIGHT
    tall = (height - weight) / bounds.height()
    wide = min(tall, (widest - weight) / bounds.width())
    fitted = QTransform.fromScale(wide, tall).map(strokes.translated(-bounds.topLeft()))
    stroker = QPainterPathStroker(pen("black", weight))
    stroker.setCurveThreshold(0.02)
    return stroker.createStroke(fitted.translated(weight / 2, weight / 2))
