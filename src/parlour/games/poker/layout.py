"""Where the grid, its captions and the deck lie."""

from dataclasses import dataclass

from parlour.core.layout import card_size
from parlour.core.notation import Cell
from parlour.core.scene import CARD_ASPECT, Rect, Size
from parlour.games.poker.hands import HAND_SIZE

_ROW_PITCH = 1.05
_CAPTION_SHARE = 0.08
_LEAST_CAPTION_PIXELS = 44
_CAPTION_WIDTH = 1.15
_PIXELS_FOR_A_NAME = 70
"""A row's caption is this wide if there is room, so that a hand's name fits on one line."""
_GRID_HEIGHT = HAND_SIZE * _ROW_PITCH
_SIDE_WIDTH = 3.5
_SIDE_HEIGHT = 1.25


@dataclass(frozen=True)
class Layout:
    first: Rect
    pitch: Size
    caption_height: float
    deck: Rect
    exposed: Rect
    unseen: Rect
    gutter: float
    widening: float
    """The captions of the rows reach this much further to the right."""

    def cell(self, cell: Cell) -> Rect:
        return self.first.moved(cell.column * self.pitch.width, cell.row * self.pitch.height)

    def caption(self, cell: Cell) -> Rect:
        """The cell must be just off the grid: right of a row, under a column, or in the corner."""
        card, height = self.cell(cell), self.caption_height
        if cell.row < HAND_SIZE:
            height = min(height, self.pitch.height)
        width = card.width * _CAPTION_WIDTH if cell.column == HAND_SIZE else self.pitch.width - 3
        y = card.y if cell.row == HAND_SIZE else card.centre[1] - height / 2
        widening = self.widening if cell.column == HAND_SIZE else 0
        return Rect(card.centre[0] - width / 2, y, width + widening, height)


def lay_out(area: Size, left_handed: bool) -> Layout:
    gutter = max(min(area) * 0.028, 15)
    area = Size(area.width - gutter, area.height - gutter)
    across = (HAND_SIZE + 1) * 1.1 + 0.3
    caption = max(area.height * _CAPTION_SHARE, _LEAST_CAPTION_PIXELS)
    for_cards = Size(area.width, area.height - caption)
    beside = card_size(for_cards, across + _SIDE_WIDTH + 0.3, _GRID_HEIGHT + 0.2)
    under = card_size(for_cards, across, _GRID_HEIGHT + _SIDE_HEIGHT + 0.4)
    width, height = max(beside, under)
    side = (_SIDE_WIDTH + 0.3) * width if beside > under else 0
    pitch = Size(min((area.width - side) / (HAND_SIZE + 1.3), width * 1.42), height * _ROW_PITCH)
    grid = Size(pitch.width * HAND_SIZE + width * 1.1, height * _GRID_HEIGHT + caption)
    spare = area.width - grid.width - side - gutter
    widening = max(min(_PIXELS_FOR_A_NAME - width * _CAPTION_WIDTH, spare), 0)
    grid = grid._replace(width=grid.width + widening)
    left = (area.width - grid.width - side) / 2

    if side:
        top = (area.height - grid.height) / 2
        x = left if left_handed else left + grid.width + 0.3 * width
        large = width * _SIDE_WIDTH / 2.12
        deck = Rect(x, top + height * 0.05, large, large * CARD_ASPECT)
        exposed = deck.moved(large * 1.12, 0)
        unseen = Rect(x, deck.bottom + height * 0.3, exposed.right - x, 0)
        unseen = unseen._replace(height=top + HAND_SIZE * pitch.height - unseen.y)
        left += side if left_handed else 0
    else:
        top = (area.height - grid.height - height * (_SIDE_HEIGHT + 0.1)) / 2
        large = width * 1.15
        deck = Rect(0, top + grid.height + height * 0.14, large, large * CARD_ASPECT)
        margin = min(left, area.width * 0.05)
        unseen = Rect(0, deck.y, area.width - 2 * margin - large * 2.4, deck.height)
        deck = deck.moved(margin if left_handed else area.width - margin - large * 2.15, 0)
        exposed = deck.moved(large * 1.15, 0)
        unseen = unseen.moved(area.width - margin - unseen.width if left_handed else margin, 0)
    first = Rect(left, top, width, height).moved(gutter, gutter)
    aside = (part.moved(0 if left_handed else gutter, gutter) for part in (deck, exposed, unseen))
    deck, exposed, unseen = aside
    return Layout(first, pitch, caption, deck, exposed, unseen, gutter, widening)
