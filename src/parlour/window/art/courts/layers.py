"""A figure is a stack of layers, each a shape in a named dye.

Coordinates are a card's units, from the middle of the figure's face.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QPainter, QPainterPath, QTransform

from parlour.window.art.paths import fill, path, stroke, symmetric

OUTLINE_WIDTH = 0.5
_THINNEST_PIXELS = 0.5
"""Lines get no finer than this, or a small figure would fade."""


class Dye(Enum):
    INK = auto()
    WHITE = auto()
    GOLD = auto()
    STEEL = auto()
    LEAF = auto()
    ROSE = auto()
    SKIN = auto()
    BLUSH = auto()
    HAIR = auto()
    STRAND = auto()
    ROBE = auto()
    FOLD = auto()
    LINING = auto()
    BACKDROP = auto()


Palette = Mapping[Dye, str]


class Layer(NamedTuple):
    dye: Dye
    form: Callable[[], QPainterPath]
    """This makes the shape. Making every figure's shapes on import would slow the start."""
    outlined: bool = False
    line_width: float = 0
    """If not zero, the form is drawn as a line and not filled."""


Part = tuple[Layer, ...]


def _form(data: str) -> Callable[[], QPainterPath]:
    """Data that starts with `|` is the right half of something symmetrical."""
    return partial(symmetric, data[1:]) if data.startswith("|") else partial(path, data)


def piece(dye: Dye, data: str) -> Layer:
    """Makes a shape with an inked edge."""
    return Layer(dye, _form(data), outlined=True)


def patch(dye: Dye, data: str) -> Layer:
    """Makes a shape with no edge."""
    return Layer(dye, _form(data))


def line(dye: Dye, data: str, width: float = OUTLINE_WIDTH) -> Layer:
    return Layer(dye, _form(data), line_width=width)


def moved(part: Part, x: float, y: float = 0, *, turn: float = 0, flip: bool = False) -> Part:
    move = QTransform().translate(x, y).rotate(turn).scale(-1 if flip else 1, 1)

    def form_of(layer: Layer) -> QPainterPath:
        return move.map(layer.form())

    return tuple(layer._replace(form=partial(form_of, layer)) for layer in part)


def paint_layers(painter: QPainter, layers: Iterable[Layer], palette: Palette) -> None:
    thinnest = _THINNEST_PIXELS / (abs(painter.deviceTransform().m11()) or 1)
    for dye, make_form, outlined, line_width in layers:
        form = make_form()
        if line_width:
            stroke(painter, form, palette[dye], max(line_width, thinnest))
        else:
            fill(painter, form, palette[dye])
        if outlined:
            stroke(painter, form, palette[Dye.INK], max(OUTLINE_WIDTH, thinnest))
