"""The table of Poker Solitaire."""

import textwrap
from collections.abc import Iterator
from string import ascii_lowercase

from parlour.core.cards import KING, Card, Suit, rank_index
from parlour.core.i18n import _
from parlour.core.layout import count_badge, deck_items, face_down, face_up
from parlour.core.notation import Cell
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import (
    CARD_ASPECT,
    Area,
    Item,
    Label,
    Panel,
    Rect,
    Scene,
    Shade,
    Size,
    Slot,
    Tone,
)
from parlour.core.settings import Preferences
from parlour.core.shuffle import Shuffler
from parlour.core.table import Example, Lift, Pointer, Presentation, Reply, Table
from parlour.games.poker.hands import HAND_SIZE, Hand
from parlour.games.poker.layout import Layout, lay_out
from parlour.games.poker.rules import CELLS, COLUMNS, ROWS, RULES, State
from parlour.games.poker.settings import SET_UP, SHOW_UNSEEN

_CELLS = {str(cell): cell for cell in CELLS}
_CAPTION_LETTERS = 10
_MOST_TO_COME = 4
_SHADED_POINTS = 12
"""A cell that is worth this much less than the best is left unshaded."""


class PokerTable(Table[State, Cell]):
    settings = SET_UP
    values_note = _("Each figure is the final score to expect with the card in that cell.")

    def __init__(self) -> None:
        self._shows_deck = self._is_puzzle = False

    def set_for_puzzle(self, *, shows_face_down: bool) -> None:
        self._shows_deck, self._is_puzzle = shows_face_down, True

    def scene(self, state: State, area: Size, presentation: Presentation[Cell]) -> Scene:
        preferences, shuffles = presentation.preferences, presentation.shuffles
        layout = lay_out(area, preferences[LEFT_HANDED])
        is_open = self._shows_deck
        cards = _spread(state, layout, shuffles) if shuffles else _cards(state, layout, is_open)
        lists_unseen = preferences[SHOW_UNSEEN] and not shuffles and not is_open
        unseen = _unseen(state, layout.unseen) if lists_unseen else ()
        captions = () if presentation.hides_score else _captions(state, layout)
        items = (*_places(layout, presentation), *captions, *unseen, *cards)
        # A puzzle shows the values after its move, when a card covers one of them.
        covered = (
            count_badge(f"placed {cell}", f"{value:.0f}", layout.cell(cell), Tone.ACCENT)
            for cell, value in presentation.values.items()
            if state.at(cell) is not None
        )
        return Scene((*items, *covered, *_cell_areas(state, layout)), layout.deck)

    def click(self, state: State, key: str) -> Reply[Cell]:
        return Reply(_CELLS.get(key))

    def double_click(self, state: State, key: str) -> Reply[Cell]:
        return Reply()

    def lift(self, state: State, key: str) -> Lift[Cell] | None:
        return None if key in _CELLS else Lift((key,), _CELLS)

    def steer(self, state: State, key: str, across: int, down: int) -> str | None:
        column, row = _CELLS.get(key, CELLS[0])
        return str(Cell((column + across) % HAND_SIZE, (row + down) % HAND_SIZE))

    def prompt(self, state: State, preferences: Preferences) -> str:
        if not state.deck:
            return ""
        return _("Place the {card}").format(card=state.deck[0].spoken)

    def introduction(self) -> str:
        return _("Click a cell for each card, to make poker hands in the rows and the columns")

    def how_to_move(self, state: State) -> str:
        return _("Click the cell where the face-up card is to go")

    def summary(self, state: State) -> list[str]:
        cells = (f"{cell}: {card.label}" for cell in CELLS if (card := state.at(cell)) is not None)
        hands = ((name, state.hand_in(line)) for line, _beyond, name in _lines())
        lines = [*cells, *(f"{name}: {hand.label}" for name, hand in hands if hand.points)]
        if self._is_puzzle and state.deck:
            empty = ", ".join(map(str, RULES.moves(state)))
            lines.append(_("Empty: {cells}").format(cells=empty))
            lines += () if self._shows_deck else (_unseen_name(state, suit) for suit in Suit)
        if self._shows_deck and (rest := ", ".join(card.spoken for card in state.deck[1:])):
            lines.append(_("Cards to come: {cards}").format(cards=rest))
        return lines

    def point(self, state: State, move: Cell) -> Pointer:
        """Draws no arrow, since one would cross the cells' values and the rows' scores."""
        return Pointer((str(state.deck[0]), str(move)))

    def describe(self, state: State, move: Cell) -> str:
        return _("{card} at {cell}").format(card=state.deck[0].label, cell=move)

    def examples(self) -> list[Example]:
        return [
            Example(hand.example, f"{hand.label}: {hand.points}") for hand in Hand if hand.points
        ]


def _places(layout: Layout, presentation: Presentation[Cell]) -> Iterator[Item]:
    values = presentation.values
    yield Item("deck slot", Slot(), layout.deck)
    yield Item("exposed slot", Slot(), layout.exposed)
    yield from coordinates(layout)
    best = max(values.values(), default=0)
    for cell in CELLS:
        rect = layout.cell(cell)
        yield Item(f"slot {cell}", Slot(), rect)
        if (value := values.get(cell)) is not None:
            strength = max(1 - (best - value) / _SHADED_POINTS, 0) ** 2
            # The cell that is pointed at must stand out from its equals.
            strength = round(strength if presentation.pointed in (None, cell) else strength / 2, 1)
            yield Item(f"shade {cell}", Shade(strength), rect)
            figure = Rect(rect.x, rect.y + rect.height * 0.7, rect.width, rect.height * 0.24)
            yield Item(f"value {cell}", Label(f"{value:.0f}", Tone.STRONG), figure)


def coordinates(layout: Layout) -> Iterator[Item]:
    size = layout.gutter
    for n in range(HAND_SIZE):
        top, first = layout.cell(Cell(n, 0)), layout.cell(Cell(0, n))
        above = top._replace(y=top.y - size - 2, height=size)
        beside = Rect(first.x - size - 2, first.centre[1] - size / 2, size, size)
        yield Item(f"column name {n}", Label(ascii_lowercase[n], Tone.QUIET), above)
        yield Item(f"row name {n}", Label(str(n + 1), Tone.QUIET), beside)


def _cards(state: State, layout: Layout, is_deck_open: bool) -> Iterator[Item]:
    for cell in CELLS:
        if (card := state.at(cell)) is not None:
            yield face_up(card, layout.cell(cell))
    yield from _to_come(state, layout.unseen) if is_deck_open else _deck(state, layout)
    if state.deck:
        yield face_up(state.deck[0], layout.exposed, _("to be placed"), active=True)


def _deck(state: State, layout: Layout) -> Iterator[Item]:
    yield from deck_items(state.deck[1:], layout.deck)
    if state.deck:
        yield count_badge("deck count", len(state.deck) - 1, layout.deck)


def _to_come(state: State, box: Rect) -> Iterator[Item]:
    """Lays out the rest of the deck face up, where a game lists the unseen cards."""
    if not state.deck:
        return
    gap = min(box.width, box.height) * 0.05
    title = Rect(box.x, box.y + gap, box.width, max(min(box.height, box.width / 2) * 0.15, 14))
    room = (box.height - title.height - 3 * gap) / CARD_ASPECT
    width = max(min((box.width - gap) / _MOST_TO_COME - gap, room), 1)
    first = Rect(box.x + gap, title.bottom + gap, width, width * CARD_ASPECT)
    yield Item("to come panel", Panel(), box._replace(height=first.bottom + gap - box.y))
    yield Item("to come title", Label(_("Then, from left to right"), Tone.QUIET), title)
    for place, card in enumerate(state.deck[1:]):
        name = _("number {place} to come").format(place=place + 1)
        yield face_up(card, first.moved(place * (width + gap), 0), name)


def _spread(state: State, layout: Layout, shuffles: int) -> Iterator[Item]:
    for card, cell in zip(state.deck, Shuffler(shuffles).shuffled(CELLS), strict=False):
        yield face_down(card, layout.cell(cell))


def _cell_areas(state: State, layout: Layout) -> Iterator[Item]:
    for key, cell in _CELLS.items():
        card = state.at(cell)
        name = f"{cell}, " + (_("empty") if card is None else card.spoken)
        yield Item(key, Area(), layout.cell(cell), name, active=True)


def _lines() -> list[tuple[tuple[Cell, ...], Cell, str]]:
    return [
        *(
            (line, Cell(HAND_SIZE, n), _("row {name}").format(name=n + 1))
            for n, line in enumerate(ROWS)
        ),
        *(
            (line, Cell(n, HAND_SIZE), _("column {name}").format(name=ascii_lowercase[n]))
            for n, line in enumerate(COLUMNS)
        ),
    ]


def _captions(state: State, layout: Layout) -> Iterator[Item]:
    for line, beyond, name in _lines():
        hand = state.hand_in(line)
        words = (
            "\n".join([*textwrap.wrap(hand.label, _CAPTION_LETTERS), ""][:2]) if hand.points else ""
        )
        tone = Tone.ACCENT if hand.points else Tone.QUIET
        yield from _figure(name, hand.points, words, tone, layout.caption(beyond))
    corner = layout.caption(Cell(HAND_SIZE, HAND_SIZE))
    yield Item("total panel", Panel(), corner)
    total = RULES.outcome(state).score
    name = _("total: {points}").format(points=total)
    yield Item("total", Label(str(total), Tone.STRONG), corner.grown(-corner.height * 0.14), name)


def _figure(name: str, points: int, words: str, tone: Tone, box: Rect) -> Iterator[Item]:
    number = box._replace(height=box.height * 0.38)
    spoken = f"{name}: {points} {' '.join(words.split())}"
    yield Item(f"{name} points", Label(str(points), tone), number, spoken)
    if words:
        rest = box._replace(y=number.bottom, height=box.height * 0.62)
        yield Item(f"{name} hand", Label(words), rest)


def _unseen_ranks(state: State, suit: Suit) -> list[int]:
    seen = {*state.grid, *state.deck[:1]}
    return [rank for rank in range(1, KING + 1) if Card.of(rank, suit) not in seen]


def _unseen_name(state: State, suit: Suit) -> str:
    ranks = " ".join(map(rank_index, _unseen_ranks(state, suit)))
    return _("{suit} unseen: {ranks}").format(suit=suit.spoken, ranks=ranks)


def _unseen(state: State, box: Rect) -> Iterator[Item]:
    upright = box.height > box.width * 0.7
    yield Item("unseen panel", Panel(), box)
    box = box.grown(-min(box.width, box.height) * 0.05)
    title = box._replace(height=max(box.height * (0.07 if upright else 0.17), 14))
    yield Item("unseen title", Label(_("Cards not yet seen"), Tone.QUIET), title)
    box = box._replace(y=title.bottom + 2, height=max(box.height - title.height - 2, 1))
    lines = 2 if upright else 1
    columns = (KING + 1) // lines
    width, height = box.width / columns, box.height / len(Suit)
    line = min(height / (lines + 0.4 * upright), width * 0.95)

    def place(suit: Suit, rank: int) -> Rect:
        row, column = divmod(rank, columns)
        top = box.y + (suit + 0.5) * height + (row - lines / 2) * line
        return Rect(box.x + column * width, top, width, line)

    for suit in Suit:
        left, name = _unseen_ranks(state, suit), _unseen_name(state, suit)
        yield Item(f"unseen {suit.name}", Label(suit.symbol, Tone.ACCENT), place(suit, 0), name)
        for rank in range(1, KING + 1):
            look = Label(rank_index(rank)) if rank in left else Label("·", Tone.QUIET)
            yield Item(f"unseen {Card.of(rank, suit)}", look, place(suit, rank))
