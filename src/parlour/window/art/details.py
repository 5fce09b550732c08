"""Which parts of a look a player must be able to read, so that the coach draws around them."""

from collections.abc import Iterable
from functools import singledispatch
from typing import NamedTuple

from PySide6.QtGui import QFontMetricsF

from parlour.core.scene import (
    Align,
    Area,
    Badge,
    CardBack,
    CardFace,
    Label,
    Look,
    Panel,
    Rect,
    Scene,
    Shade,
    Slot,
)
from parlour.window.art.looks import label_font
from parlour.window.theme import Style

VITAL = 6
_SMALL_CARD = 60
"""A card that is fewer pixels high than this is all index."""


class Detail(NamedTuple):
    rect: Rect
    worth: float = VITAL
    """This is the cost of covering one pixel of it."""
    is_writing: bool = False


def details_in(scene: Scene, style: Style) -> list[Detail]:
    shown = dict.fromkeys((item.look, item.rect) for item in scene.items)
    return [detail for look, rect in shown for detail in details_of(look, rect, style)]


def index_of(rect: Rect) -> Rect:
    """Returns the part of an item that tells what it is: a card's top, or the whole of a cell."""
    is_large_card = rect.height >= max(rect.width * 1.2, _SMALL_CARD)
    return rect._replace(height=rect.height * 0.28) if is_large_card else rect


@singledispatch
def details_of(look: Look, rect: Rect, style: Style) -> Iterable[Detail]:
    """All of a look matters, unless it registers its own details."""
    return (Detail(rect),)


@details_of.register
def no_details(look: Area | Slot | Shade, rect: Rect, style: Style) -> Iterable[Detail]:
    """A game registers this for any other look that is only a backdrop."""
    return ()


@details_of.register
def _panel(look: Panel, rect: Rect, style: Style) -> Iterable[Detail]:
    return (Detail(rect, 0.05),)


@details_of.register
def _face(look: CardFace, rect: Rect, style: Style) -> Iterable[Detail]:
    return Detail(index_of(rect)), Detail(rect, 0.7)


@details_of.register
def _back(look: CardBack, rect: Rect, style: Style) -> Iterable[Detail]:
    return (Detail(rect, 0.4),)


@details_of.register
def _badge(look: Badge, rect: Rect, style: Style) -> Iterable[Detail]:
    return (Detail(rect, is_writing=True),)


@details_of.register
def _label(look: Label, rect: Rect, style: Style) -> Iterable[Detail]:
    metrics = QFontMetricsF(label_font(look, rect.height, style))
    width = min(max(map(metrics.horizontalAdvance, look.text.split("\n"))), rect.width)
    share = {Align.LEFT: 0, Align.CENTRE: 0.5, Align.RIGHT: 1}[look.align]
    written = rect._replace(x=rect.x + (rect.width - width) * share, width=width)
    return (writing(written),) if width else ()


def writing(rect: Rect) -> Detail:
    """A lone letter is small, but to cover it costs as much as to cover a word."""
    return Detail(rect, VITAL * max(4 * rect.height / rect.width, 1), is_writing=True)
