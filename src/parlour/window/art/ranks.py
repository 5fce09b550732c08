"""The thirteen ranks in a slab-serif letter of our own, the same on every machine."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

from parlour.window.art.paths import path

_SKELETON_HEIGHT = 18
# The pen is an ellipse, so uprights come out bolder than bars. Sizes are shares of the height.
_PEN_WIDTH, _PEN_HEIGHT = 0.19, 0.115
_BALL_RADIUS = 0.112


class _Letter(NamedTuple):
    skeleton: str
    """The middle of each stroke, from x = 0, and from y = 0 to y = 18."""
    balls: tuple[tuple[float, float], ...] = ()
    """Where strokes end in a round drop."""


_LETTERS = (
    _Letter("M2 18 L7.7 0 H8.1 L13.8 18 M4 12.4 H12 M-1.2 18 H5.4 M10.2 18 H17"),
    _Letter(
        "M0.4 4.4 C0.4 1.5 2.6 -0.1 5.4 -0.1 C8.6 -0.1 10.4 1.9 10.4 4.7"
        " C10.4 10 0.6 11.6 0.2 18 H10.8 V13.8 M1 17 H10.8",
        ((0.9, 4.4),),
    ),
    _Letter(
        "M0.6 3.6 C0.8 1.2 2.8 -0.1 5.4 -0.1 C8.2 -0.1 10 1.5 10 4 C10 6.8 7.6 8.3 3.6 8.3"
        " M3.6 8.3 C8.2 8.3 10.8 9.8 10.8 13.1 C10.8 16.3 8.4 18.1 5.2 18.1"
        " C2.4 18.1 0.2 16.6 0 14",
        ((1.1, 3.7), (0.5, 13.9)),
    ),
    _Letter("M8.8 18 V0 H8.4 L0 12.4 H13.4 M4.8 18 H12.8"),
    _Letter(
        "M11 0 H1.6 L0.8 9.2 M1.6 0.8 H10.6 M0.8 8.6 C2.2 7.2 3.6 6.6 5.6 6.6"
        " C8.8 6.6 10.8 8.9 10.8 12.3 C10.8 15.9 8.4 18.1 5.2 18.1 C2.4 18.1 0.2 16.6 0 14.2",
        ((0.5, 14.1),),
    ),
    _Letter(
        "M10 3.4 C9.8 1.2 8.2 -0.1 6 -0.1 C2 -0.1 0 4 0 9.6 V12.4 E5.4 12.6 5.3 5.5",
        ((9.5, 3.5),),
    ),
    _Letter("M0 4.8 V0 H10.8 C7.4 5.8 4.4 11 4.2 19.1 M0 1 H10"),
    _Letter("E5.5 4.1 4.7 4.2 E5.5 13.2 5.5 4.9"),
    _Letter(
        "M0.7 14.6 C0.9 16.8 2.5 18.1 4.7 18.1 C8.7 18.1 10.7 14 10.7 8.4 V5.6 E5.3 5.4 5.3 5.5",
        ((1.2, 14.5),),
    ),
    _Letter(
        "M-1.8 2.6 Q1 2.2 2 0 H2.2 V18 M-1.8 18 H6.2 M14.2 -0.1 C17.4 -0.1 18.8 3.4 18.8 9"
        " C18.8 14.6 17.4 18.1 14.2 18.1 C11 18.1 9.6 14.6 9.6 9 C9.6 3.4 11 -0.1 14.2 -0.1 Z"
    ),
    _Letter(
        "M4 0 H13.4 M8.8 0 V12.8 C8.8 16.4 7 18.1 4.2 18.1 C1.8 18.1 0 16.6 0 14", ((0.5, 13.6),)
    ),
    _Letter("E6.8 8.9 6.8 9 M5 12 C10 11.4 9.6 19.2 13.6 19.2 Q15 19.2 16 18.4"),
    _Letter(
        "M2 0 V18 M-1.8 0 H5.8 M-1.8 18 H5.8 M12.6 0 L2 11 M6.2 7.2 L13 18 M9 0 H16 M9.2 18 H16.6"
    ),
)


@cache
def rank_path(rank: int, height: float, widest: float) -> QPainterPath:
    """A rank's outline, with its top left at the origin, narrowed if it must be."""
    letter = _LETTERS[rank - 1]
    natural = _outline(letter, height, 1).boundingRect().width()
    stem = _PEN_WIDTH * height / 2
    outline = _outline(letter, height, min(1, (widest - stem) / (natural - stem)))
    return outline.translated(-outline.boundingRect().left(), _PEN_HEIGHT * height / 2)


def _outline(letter: _Letter, height: float, narrowing: float) -> QPainterPath:
    scale = height * (1 - _PEN_HEIGHT) / _SKELETON_HEIGHT
    fit = QTransform.fromScale(scale * narrowing, scale)
    stroker = QPainterPathStroker()
    stroker.setWidth(_PEN_WIDTH * height)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    stroker.setCurveThreshold(0.02)
    # A round pen on a stretched skeleton is an elliptical pen on the true one.
    stretch = _PEN_WIDTH / _PEN_HEIGHT
    stretched = (fit * QTransform.fromScale(1, stretch)).map(path(letter.skeleton))
    outline = QTransform.fromScale(1, 1 / stretch).map(stroker.createStroke(stretched))
    for ball in letter.balls:
        outline.addEllipse(fit.map(QPointF(*ball)), _BALL_RADIUS * height, _BALL_RADIUS * height)
    return outline
