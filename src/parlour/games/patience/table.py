"""The table of Patience."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from parlour.core.cards import DECK, UNSEEN, Card, Suit
from parlour.core.i18n import _, ngettext
from parlour.core.layout import count_badge, deck_items, face_down, face_up, fan, stacked
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Area, Item, Mark, Scene, Sign, Size, Slot, Tone
from parlour.core.settings import Preferences, Toggle
from parlour.core.table import Lift, Pointer, Presentation, Reply, Table
from parlour.games.patience.automatic import (
    all_safe_bear_offs,
    certain_win,
    is_safe_off,
    safe_bear_off,
)
from parlour.games.patience.entry import Entry
from parlour.games.patience.keys import STOCK, card_key, foundation_key, pile_key, strip_key
from parlour.games.patience.layout import Layout, lay_out
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, BearOff, Build, Move, State, Twist
from parlour.games.patience.strip import frame_for, strip_items
from parlour.games.patience.stuck import is_stuck
from parlour.games.patience.wording import name_of, summary

BEAR_OFF_SAFELY = Toggle(
    "patience.bear-off", _("Move safe cards to the foundations automatically"), False
)

CLASSIC = Toggle("patience.classic", _("Stock and foundations always on top"), False)

_CARDS = {str(card): card for card in DECK}


class PatienceTable(Table[State, Move]):
    settings = (BEAR_OFF_SAFELY, CLASSIC)
    keys_note = _("Space draws.")

    def __init__(self) -> None:
        self._entry = Entry()
        self._held: Card | None = None
        self._guesses = True

    def set_for_puzzle(self, *, shows_face_down: bool) -> None:
        self._guesses = False

    def scene(self, state: State, area: Size, presentation: Presentation[Move]) -> Scene:
        preferences = presentation.preferences
        layout = lay_out(area, preferences[LEFT_HANDED], classic=preferences[CLASSIC])
        strip: tuple[Item, ...] = ()
        if presentation.is_coached and state.stock:
            # Only a pile that would run into the strip changes, by closing up.
            frame = frame_for(area, layout)
            layout = layout._replace(bottom=frame.panel.y - layout.hand.y / 2)
            strip = tuple(strip_items(state, frame, presentation.pointed))
        items = (*_foundations(state, layout), *_piles(state, layout), *_stock(state, layout))
        marks = self._marks(state)
        marked = (
            replace(item, mark=marks[item.key]) if item.key in marks else item for item in items
        )
        return Scene((*strip, *marked), layout.hand)

    def click(self, state: State, key: str) -> Reply[Move]:
        if self._held is not None or (key in _CARDS and not self._guesses):
            return self.choose(state, key)
        self.cancel()
        if key == STOCK:
            return Reply(TWIST)
        if (card := _CARDS.get(key)) is None or card in state.foundation_tops:
            return Reply()
        return _best_place(state, card)

    def double_click(self, state: State, key: str) -> Reply[Move]:
        if key == STOCK:
            return Reply(TWIST)
        card = _CARDS.get(key)
        if card is not None and BearOff(card) in RULES.moves(state):
            return Reply(BearOff(card), amends=True)
        return Reply()

    def right_click(self, state: State, key: str | None) -> Reply[Move]:
        self.cancel()
        if key == STOCK:
            return Reply()
        if (card := _CARDS.get(key or "")) is not None and card not in state.foundation_tops:
            return Reply(BearOff(card))
        if not self._guesses:
            return Reply()
        if not (safe := all_safe_bear_offs(state)):
            return Reply(refusal=_("no card can safely go to a foundation"))
        return Reply(safe[0], then=tuple(safe[1:]))

    def lift(self, state: State, key: str) -> Lift[Move] | None:
        card = _CARDS.get(key)
        if card is None or (card in state.foundation_tops and not state.worry_back):
            return None
        # Any foundation will do, and the card finds its own: that one comes last, to be lit.
        suits = sorted(Suit, key=lambda suit: suit == card.suit)
        targets: dict[str, Move] = {foundation_key(state, suit): BearOff(card) for suit in suits}
        for index, pile in enumerate(state.piles):
            if card not in pile.up:
                known = (each for each in pile.down + pile.up if each != UNSEEN)
                keys = (pile_key(index), *map(str, known))
                targets |= dict.fromkeys(keys, Build(card, index))
        return Lift(_run(state, card), targets)

    def choose(self, state: State, key: str) -> Reply[Move]:
        """Plays a card that has one place to go; picks up a card that has several."""
        held = self._held
        self.cancel()
        if held is not None and key != STOCK:
            lift = self.lift(state, str(held))
            return Reply(lift.targets.get(key)) if lift else Reply()
        if (card := _CARDS.get(key)) is None:
            return self.click(state, key)
        if len(_moves_of(state, card)) < 2:
            return _best_place(state, card)
        self._held = card
        return Reply()

    def press(self, state: State, key: str) -> Reply[Move] | None:
        if key == "Space":
            return Reply(TWIST)
        if key == "F":
            return self.right_click(state, None)
        if key == "E":
            return Reply(resigns=True)
        if key in ("Delete", "Backspace"):
            self.cancel()
            return Reply()
        return self._entry.press(state, key)

    def cancel(self) -> bool:
        held, self._held = self._held, None
        return self._entry.clear() or held is not None

    def prompt(self, state: State, preferences: Preferences) -> str:
        if self._held is not None:
            return _("Choose a place for {card}").format(card=self._held.label)
        if self.is_dead(state) and not str(self._entry):
            return _("The game is dead: no card can move to any purpose. E ends it")
        if state.on_last_pass and not str(self._entry):
            return _("Last pass: move a card before the waste turns over, or the game is lost")
        return str(self._entry)

    def introduction(self) -> str:
        return _(
            "Click cards to build down in red and black, and up from the aces on the foundations"
        )

    def how_to_move(self, state: State) -> str:
        how = _("Drag a card, or click it. If it has two places, click the one that you want")
        return _("{how}. Click the stock to draw").format(how=how) if state.stock else how

    def why_inactive(self, state: State, key: str) -> str:
        words = _("the strip only shows the cards: draw until the one that you want is on top")
        return words if key in map(strip_key, state.stock) else ""

    def summary(self, state: State) -> list[str]:
        return list(summary(state))

    def is_dead(self, state: State) -> bool:
        return bool(RULES.moves(state)) and is_stuck(state)

    def cause_of_loss(self) -> str:
        return _("Three passes with no card moved")

    def follow_up(self, state: State, move: Move, preferences: Preferences) -> list[Move]:
        # A card that was just worried back must not fly straight off again.
        bearing_off = preferences[BEAR_OFF_SAFELY] and not (
            isinstance(move, Build) and safe_bear_off(state) == BearOff(move.card)
        )
        moves: list[Move] = []
        while not (finish := certain_win(state)) and bearing_off and RULES.moves(state):
            if (safe := safe_bear_off(state)) is None:
                break
            moves.append(safe)
            state = RULES.play(state, safe).state
        return [*moves, *finish]

    def point(self, state: State, move: Move) -> Pointer:
        match move:
            case Twist():
                return Pointer((STOCK,))
            case BearOff(card):
                return Pointer((card_key(state, card),), foundation_key(state, card.suit))
            case Build(card, index):
                up = state.piles[index].up
                return Pointer(_run(state, card), str(up[-1]) if up else pile_key(index))

    def point_plan(self, state: State, line: Sequence[Move]) -> Pointer:
        """Draws change no pile, so the move that follows them can be shown before they are made."""
        return self.point(state, next((move for move in line if move != TWIST), TWIST))

    def describe(self, state: State, move: Move) -> str:
        return name_of(state, move)

    def _marks(self, state: State) -> dict[str, Mark]:
        card = self._entry.card if self._held is None else self._held
        if card is None or not (card in state.tops or state.pile_of(card) is not None):
            return {}
        targets = (self.point(state, move).target or "" for move in _moves_of(state, card))
        return dict.fromkeys(_run(state, card), Mark.SELECTED) | dict.fromkeys(targets, Mark.TARGET)


def _moves_of(state: State, card: Card) -> list[BearOff | Build]:
    return [
        move for move in RULES.moves(state) if not isinstance(move, Twist) and move.card == card
    ]


def _best_place(state: State, card: Card) -> Reply[Move]:
    """Bears the card off, unless it is from the waste and may be needed, or else builds it."""
    moves = _moves_of(state, card)
    if not moves:
        return Reply(refusal=_("{card} has nowhere to go").format(card=card.label))
    source = state.pile_of(card)

    def rank(move: BearOff | Build) -> float:
        if isinstance(move, Build):
            return (move.pile - (-1 if source is None else source)) % (len(state.piles) + 1)
        keep_in_play = source is None and not is_safe_off(state, card)
        return len(state.piles) + 1 if keep_in_play else -1

    return Reply(min(moves, key=rank))


def _run(state: State, card: Card) -> tuple[str, ...]:
    if (index := state.pile_of(card)) is None:
        return (card_key(state, card),)
    up = state.piles[index].up
    return tuple(map(str, up[up.index(card) :]))


def _stock(state: State, layout: Layout) -> Iterator[Item]:
    sign = Sign.LAST_TURN if state.on_last_pass else Sign.TURN_OVER
    yield Item("hand slot", Slot(sign), layout.hand)
    yield Item("waste slot", Slot(), layout.waste[0])
    yield from deck_items(state.hand, layout.hand)
    first_fanned = max(state.turned - state.draw, 0)
    for height, card in enumerate(state.waste):
        rect = layout.waste[max(height - first_fanned, 0)]
        top = height == state.turned - 1
        place = _("waste") if top else _("covered in the waste") * (height >= first_fanned)
        yield face_up(card, rect, place, active=top)
    count = len(state.hand)
    name = ngettext("stock, {count} card", "stock, {count} cards", count).format(count=count)
    top_card = stacked(layout.hand, max(count - 1, 0))
    yield Item(STOCK, Area(), top_card.united(layout.hand), name, active=True)
    if count:
        tone = Tone.WARNING if state.on_last_pass else Tone.PLAIN
        yield count_badge("hand count", count, layout.hand, tone)


def _foundations(state: State, layout: Layout) -> Iterator[Item]:
    for suit, rect, height in zip(Suit, layout.foundations, state.foundations, strict=True):
        place = _("foundation of {suit}").format(suit=suit.spoken)
        yield Item(suit.name, Slot(suit), rect, "" if height else place, active=not height)
        for rank in range(1, height + 1):
            top = rank == height
            yield face_up(Card.of(rank, suit), rect, place if top else "", active=top)


def _piles(state: State, layout: Layout) -> Iterator[Item]:
    for index, ((down, up), top) in enumerate(zip(state.piles, layout.piles, strict=True)):
        empty = "" if up else _("pile {number}, empty").format(number=index + 1)
        yield Item(pile_key(index), Slot(Sign.KING), top, empty, active=not up)
        place = _("pile {number}, {count} face down").format(number=index + 1, count=len(down))
        rects = fan(top, len(down), len(up), layout.bottom)
        yield from map(face_down, down, rects)
        for card, rect in zip(up, rects[len(down) :], strict=True):
            yield face_up(card, rect, place, active=True)
