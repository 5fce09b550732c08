"""The buttons that stand in for the six keys on a touch screen: three for each thumb."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from parlour.core.scene import Item, Label, Rect, Size, Tone
from parlour.games.doublelink.cabinet import band
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.looks import Glyph, Plate, Symbol
from parlour.games.doublelink.settings import KEYS

_SMALLEST, _LARGEST = 48, 120
_GAP = 0.12
"""This share of a button's side lies between two buttons."""
_THUMBS = (
    (Control.LEFT, Control.RIGHT, Control.HURRY),
    (Control.TURN_BACK, Control.TURN, Control.DROP),
)
_SYMBOLS = {
    Control.LEFT: Symbol.LEFT,
    Control.RIGHT: Symbol.RIGHT,
    Control.HURRY: Symbol.DOWN,
    Control.TURN_BACK: Symbol.TURN_BACK,
    Control.TURN: Symbol.TURN,
    Control.DROP: Symbol.DROP,
}


class Pad(NamedTuple):
    buttons: Mapping[Control, Rect]
    taken: Size
    """The cabinet gives up this much width, half on each side, or this much height at its foot."""

    def control_at(self, x: float, y: float) -> Control | None:
        """A thumb that lands between two buttons, or just outside one, still presses one."""
        for control, rect in self.buttons.items():
            if rect.grown(rect.height * _GAP / 2).contains(x, y):
                return control
        return None

    def items(self, held: Collection[Control]) -> Iterator[Item]:
        for control, rect in self.buttons.items():
            key, name = f"pad:{control.value}", KEYS[control].label
            yield Item(key, Plate(round(rect.height / 5), raised=control in held), rect, name)
            yield Item(f"{key}:symbol", Glyph(_SYMBOLS[control]), band(rect, 0.08, 0.6))
            yield Item(f"{key}:name", Label(name, Tone.QUIET), band(rect, 0.68, 0.22))


def lay_out_pad(area: Size, *, left_handed: bool = False) -> Pad:
    """The buttons are beside the cabinet in a wide window, and under it in a tall one."""
    is_wide = area.width > area.height * 1.3
    side = min(area.width / 9, area.height / 3) if is_wide else min(area.width, area.height) / 7
    side = round(min(max(side, _SMALLEST), _LARGEST))
    gap = round(side * _GAP)
    pair = 2 * side + gap
    corners = (2 * gap, area.width - pair - 2 * gap)
    buttons, lefts = {}, corners[::-1] if left_handed else corners
    for (first, second, below), x in zip(_THUMBS, lefts, strict=True):
        upper = Rect(x, area.height - pair - 2 * gap, side, side)
        buttons[first], buttons[second] = upper, upper.moved(side + gap, 0)
        buttons[below] = upper.moved(0, side + gap)._replace(width=pair)
    block = pair + 2 * gap
    return Pad(buttons, Size(2 * block, 0) if is_wide else Size(0, block + gap))
