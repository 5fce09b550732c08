"""Where the cards of an addition game lie, worked out from its declaration."""

from dataclasses import dataclass

from parlour.core.layout import FACE_DOWN_FAN, TIGHT_FACE_UP_FAN, card_size, fan
from parlour.core.scene import Rect, Size
from parlour.games.pleasures.layout import Shape, Spot, Variant

_GAP = 0.1
"""Between cards, as a share of a card's width or height."""
_ASIDE = 1.45
"""The room for the deck and the discards, in cards."""
_DEALT_DEPTH = 7
"""The depth to allow for in a pile that grows by dealing. A deeper one squeezes."""
_COLUMN_STEP = 0.62
"""The least that shows of each card in a standing column."""


@dataclass(frozen=True)
class Places:
    deck: Rect
    discards: Rect
    spots: tuple[Rect, ...]
    """All the room that each pile has."""

    def cards(self, spot: Spot, index: int, count: int) -> list[Rect]:
        """From the pile's deepest card. Ask for one to find where an empty pile's slot is."""
        room = self.spots[index]
        top = room._replace(height=self.deck.height)
        if spot.shape is Shape.FAN:
            return fan(top, 0, count, room.bottom)
        if spot.shape is Shape.STACK:
            return fan(top, max(count - 1, 0), min(count, 1), room.bottom)
        step = (room.height - top.height) / (spot.depth - 1)
        return [top.moved(0, step * (spot.depth - 1 - height)) for height in range(count)]


def lay_out(variant: Variant, area: Size, left_handed: bool) -> Places:
    """The deck and the discards stand beside the piles or below them: whichever suits the area."""
    heights = _row_heights(variant)
    across = max(spot.column for spot in variant.spots) * (1 + _GAP) + 1
    down = sum(heights.values()) + _GAP * (len(heights) - 1)
    beside = card_size(area, across + _ASIDE + 4 * _GAP, max(down, 2 + _GAP) + 3 * _GAP)
    below = card_size(area, across + 4 * _GAP, down + 1 + 5 * _GAP)
    width, height = card = max(beside, below)
    is_beside = card is beside

    # Piles that spread share whatever height is left over.
    used = down + 3 * _GAP + (0 if is_beside else 1 + 2 * _GAP)
    spreading = [row for row, tall in heights.items() if tall > 1.5]
    for row in spreading:
        heights[row] *= min(1 + (area.height / height - used) / down, 1.55)
    down = sum(heights.values()) + _GAP * (len(heights) - 1)
    column_gap = min((area.width / width - across - is_beside * _ASIDE) / 12, 0.12) + _GAP / 2
    across = max(spot.column for spot in variant.spots) * (1 + max(column_gap, _GAP)) + 1
    column_step = width * (1 + max(column_gap, _GAP))

    left = (area.width - (across + is_beside * _ASIDE) * width) / 2
    top = (area.height - (down + (0 if is_beside else 1 + 2 * _GAP)) * height) / 2
    if is_beside:
        x = left + (across + _ASIDE - 1) * width if left_handed else left
        deck = Rect(x, top, width, height)
        discards = deck.moved(0, max(down - 1, 1 + _GAP) * height)
        left += 0 if left_handed else _ASIDE * width
    else:
        ends = [left, left + (across - 1) * width]
        y = top + (down + 2 * _GAP) * height
        deck, discards = (Rect(x, y, width, height) for x in (ends[::-1] if left_handed else ends))

    def room(spot: Spot) -> Rect:
        above = sum(tall + _GAP for row, tall in heights.items() if row < spot.row)
        x = left + spot.column * column_step
        return Rect(x, top + above * height, width, heights[spot.row] * height)

    return Places(deck, discards, tuple(map(room, variant.spots)))


def _row_heights(variant: Variant) -> dict[float, float]:
    """The least height that each row needs, in cards."""
    heights: dict[float, float] = {}
    for spot in variant.spots:
        depth = _DEALT_DEPTH if variant.deals and not spot.reserve else spot.depth
        step = {
            Shape.FAN: TIGHT_FACE_UP_FAN,
            Shape.STACK: FACE_DOWN_FAN * 0.6,
            Shape.COLUMN: _COLUMN_STEP,
        }[spot.shape]
        heights[spot.row] = max(heights.get(spot.row, 0), 1 + (depth - 1) * step)
    return heights
