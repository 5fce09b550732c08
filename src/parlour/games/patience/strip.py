"""The strip that shows the waste and the stock in order, as far as the player has seen them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from parlour.core.cards import UNSEEN, Card
from parlour.core.i18n import _, ngettext
from parlour.core.scene import Item, Label, Look, Panel, Rect, Size, Tone
from parlour.games.patience.keys import STRIP, strip_key
from parlour.games.patience.layout import Layout
from parlour.games.patience.reach import Shift, last_chances, seen_at, seen_stock, shift_from_taking
from parlour.games.patience.state import BearOff, Build, Move, State
from parlour.games.patience.stuck import reachable_places, within_reach

_MOST_CARDS = 24
# These lengths are in widths of a small card.
_PITCH, _BETWEEN_DRAWS, _MARGIN = 1.1, 0.28, 0.4
_HEIGHT, _RISE, _TEXT = 1.4, 0.42, 0.52
_NAME_WIDTH = 2.0
"""This is in heights of the text."""
_LEAST_WIDTH, _LEAST_TEXT = 19, 14
"""Below this many pixels, cards and words are hard to read."""


@dataclass(frozen=True)
class SmallCard(Look):
    card: Card | None
    """This is None for a card that has not been seen."""
    in_reach: bool


@dataclass(frozen=True)
class ReachArrow(Look):
    """This points up at a card that the next pass will newly show, and down at one it will miss."""

    rises: bool


@dataclass(frozen=True)
class LastChance(Look):
    """This marks a card that this pass reaches, but the next pass will miss."""


@dataclass(frozen=True)
class Bracket(Look):
    """This spans a row of cards, and names them."""

    text: str


class Frame(NamedTuple):
    """A frame depends on the window alone, so the strip keeps still as the game goes on."""

    panel: Rect
    card_width: float
    cards_a_row: int

    @property
    def text_height(self) -> float:
        return max(_LEAST_TEXT, self.card_width * _TEXT)

    @property
    def row_height(self) -> float:
        return self.card_width * (_RISE + _HEIGHT + 0.1) + self.text_height


def frame_for(area: Size, layout: Layout) -> Frame:
    """The strip lies along the bottom, clear of any foundations that stand beside the piles."""
    margin = layout.hand.y
    span = layout.hand.united(layout.piles[0]).united(layout.piles[-1])
    left, right = span.x, span.right
    if span.width < _LEAST_WIDTH * _row_width(_MOST_CARDS):
        left = left if layout.foundations[-1].right < left else min(left, margin)
        right = right if layout.foundations[-1].x > right else max(right, area.width - margin)
    is_cramped = right - left < _LEAST_WIDTH * _row_width(_MOST_CARDS)
    rows = 2 if is_cramped and area.height > area.width else 1
    across = _MOST_CARDS // rows
    frame = Frame(span, (right - left) / _row_width(across), across)
    height = rows * frame.row_height + frame.text_height + frame.card_width * 0.36
    return frame._replace(panel=Rect(left, area.height - margin / 2 - height, right - left, height))


def _row_width(cards: int) -> float:
    return cards * _PITCH + (cards // 3) * _BETWEEN_DRAWS + 2 * _MARGIN - (_PITCH - 1)


def strip_items(state: State, frame: Frame, pointed: Move | None) -> Iterator[Item]:
    """A card that drawing can reach stands higher and brighter than the rest."""
    seen, reach = seen_stock(state), reachable_places(state)
    taken = pointed.card if isinstance(pointed, Build | BearOff) and pointed.card in seen else None
    shift = Shift() if taken is None else shift_from_taking(state, taken)
    passing = last_chances(state) if taken is None else frozenset()
    panel, rise, gap = frame.panel, frame.card_width * _RISE, frame.card_width * 0.1
    yield Item(STRIP, Panel(), panel, spoken_strip(state))
    # The legend lies under the cards, clear of the arrows that lead from them to the piles.
    line = panel.bottom - frame.card_width * 0.14 - frame.text_height
    legend = _legend(state, taken, shift, has_last_chances=bool(passing))
    news = _spoken_shift(state, taken, shift)
    yield Item(f"{STRIP} legend", legend, panel._replace(y=line, height=frame.text_height), news)
    places = list(_places(state, frame, panel.y + frame.card_width * 0.2 + rise))
    yield from _brackets(state, frame, places)
    # The raised cards come last, since an outline is drawn with its card and must not be covered.
    for place, rect in sorted(enumerate(places), key=lambda each: each[0] in reach):
        card = seen[place] if place < len(seen) and seen[place] != UNSEEN else None
        key = f"{STRIP} place {place}" if card is None else strip_key(card)
        is_raised = place in reach and state.draw > 1
        yield Item(key, SmallCard(card, place in reach), rect.moved(0, -rise * is_raised))
        # A mark stands a little off its card, so that an outline leaves it clear.
        top = rect.bottom - rise + gap if is_raised else rect.y - rise - gap
        room = rect._replace(y=top, height=rise)
        if place in shift.gained | shift.lost:
            yield Item(f"{key} arrow", ReachArrow(place in shift.gained), room)
        elif place in passing:
            yield Item(f"{key} once", LastChance(), room)


def _places(state: State, frame: Frame, top: float) -> Iterator[Rect]:
    """Sets the cards out in the threes in which they will next be drawn."""
    width, count = frame.card_width, len(state.stock)
    for row, first in enumerate(range(0, count, frame.cards_a_row)):
        offsets = [0.0]
        for place in range(first + 1, min(first + frame.cards_a_row, count)):
            from_start = place - state.turned if place >= state.turned else place
            begins_draw = from_start % state.draw == 0 and (state.draw > 1 or not from_start)
            offsets.append(offsets[-1] + _PITCH + _BETWEEN_DRAWS * begins_draw)
        left = frame.panel.centre[0] - width * (offsets[-1] + 1) / 2
        for offset in offsets:
            yield Rect(left + width * offset, top + row * frame.row_height, width, width * _HEIGHT)


def _brackets(state: State, frame: Frame, places: Sequence[Rect]) -> Iterator[Item]:
    def part(place: int) -> tuple[int, bool]:
        return place // frame.cards_a_row, place < state.turned

    for (row, is_waste), members in groupby(range(len(places)), part):
        rects = [places[place] for place in members]
        span = rects[0].united(rects[-1])
        box = span._replace(y=span.bottom + frame.card_width * 0.08, height=frame.text_height)
        # A lone card is narrower than its name, which spreads away from the other part.
        spare = max(frame.text_height * _NAME_WIDTH - box.width, 0)
        box = box._replace(x=box.x - spare * is_waste, width=box.width + spare)
        name = _("Waste") if is_waste else _("Stock")
        yield Item(f"{STRIP} {'waste' if is_waste else 'stock'} {row}", Bracket(name), box)


def _legend(state: State, taken: Card | None, shift: Shift, *, has_last_chances: bool) -> Label:
    if state.draw == 1:
        return Label(_("Drawing can reach every card"), Tone.QUIET)
    if has_last_chances:
        words = _("Drawing reaches only the raised cards, and those marked 1× only in this pass")
        return Label(words, Tone.QUIET)
    if state.unseen == len(state.stock):
        return Label(_("A draw turns three cards, and leaves the raised one on top"), Tone.QUIET)
    if taken is None:
        return Label(_("Drawing reaches only the raised cards"), Tone.QUIET)
    words = {
        (True, True): _("Once {card} is played, the next pass shows ▲ instead of ▼"),
        (True, False): _("Once {card} is played, the next pass also shows ▲"),
        (False, True): _("Once {card} is played, the next pass misses ▼"),
        (False, False): _("Once {card} is played, the next pass shows the same cards"),
    }[bool(shift.gained), bool(shift.lost)]
    return Label(words.format(card=taken.label))


def _listed(cards: Sequence[Card]) -> str:
    return ", ".join(card.spoken for card in cards)


def spoken_strip(state: State) -> str:
    """The cards within reach come first, since they matter most."""
    stock, passing = seen_stock(state)[state.turned :], seen_at(state, last_chances(state))
    parts = (
        (_("Drawing can reach {cards}."), within_reach(state) if state.draw > 1 else ()),
        (_("The next pass will miss {cards}."), passing),
        (_("The waste, from the bottom, is {cards}."), state.waste),
        (_("The stock, from the top, is {cards}."), stock),
    )
    sentences = [words.format(cards=_listed(cards)) for words, cards in parts if cards]
    if count := state.unseen:
        words = ngettext(
            "{count} card of the stock is unseen.", "{count} cards of the stock are unseen.", count
        )
        sentences.append(words.format(count=count))
    return " ".join(sentences)


def _spoken_shift(state: State, taken: Card | None, shift: Shift) -> str:
    if taken is None:
        return ""
    parts = (
        (_("Once {card} is played, the next pass shows {cards}."), shift.gained),
        (_("Once {card} is played, the next pass misses {cards}."), shift.lost),
    )
    return " ".join(
        words.format(card=taken.spoken, cards=_listed(cards))
        for words, places in parts
        if (cards := seen_at(state, places))
    )
