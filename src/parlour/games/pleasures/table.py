"""The one table of the addition games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from parlour.core.cards import DECK, Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.core.layout import count_badge, deck_items, face_down, face_up, stacked
from parlour.core.preferences import LEFT_HANDED, MOVE_ALERT
from parlour.core.scene import Align, Area, Item, Label, Mark, Rect, Scene, Sign, Size, Slot, Tone
from parlour.core.settings import Preferences, Toggle
from parlour.core.table import Example, Lift, Pointer, Presentation, Reply, Table
from parlour.games.pleasures import wording
from parlour.games.pleasures.layout import Shape
from parlour.games.pleasures.legend import legend_items
from parlour.games.pleasures.places import Places, lay_out
from parlour.games.pleasures.rules import Addition
from parlour.games.pleasures.state import DEAL, Deal, Discard, Move, Shift, State
from parlour.games.pleasures.wording import STOCK_KEY

SHOW_GROUPS = Toggle("pleasures.show-groups", _("Show the groups on the table"), True)

_CARDS = {str(card): card for card in DECK}


class AdditionTable(Table[State, Move]):
    settings = (SHOW_GROUPS,)
    abandon_key = "F10"

    def __init__(self, rules: Addition) -> None:
        self._rules = rules
        self._variant = rules.variant
        self._spaces = {_space_key(index): index for index in range(len(rules.variant.spots))}
        self._chosen: Cards = ()
        self._reads_covered = False
        self.keys_note = _("D deals.") if rules.variant.deals else ""

    def set_for_puzzle(self, *, shows_face_down: bool) -> None:
        # A puzzle turns on the covered cards, so those are read out too.
        self._reads_covered = shows_face_down
        if shows_face_down:
            spots = (
                replace(spot, shape=Shape.FAN) if spot.shape is Shape.STACK else spot
                for spot in self._variant.spots
            )
            self._variant = replace(self._variant, spots=tuple(spots))

    def scene(self, state: State, area: Size, presentation: Presentation[Move]) -> Scene:
        preferences, variant = presentation.preferences, self._variant
        has_legend = preferences[SHOW_GROUPS] and presentation.tally is not None
        places = lay_out(variant, area, preferences[LEFT_HANDED], legend=has_legend)
        legend = (
            legend_items(variant, places.legend, places.deck.width * 0.44) if places.legend else ()
        )
        deck = self._deck(state, places) if self._has_deck else ()
        items = (*deck, *self._piles(state, places), *_discards(state, places, area))
        return Scene((*legend, *_reserves_caption(places), *items), places.deck)

    def click(self, state: State, key: str) -> Reply[Move]:
        chosen = self._chosen
        if key == STOCK_KEY:
            return Reply(DEAL)
        if key in self._spaces:
            if len(chosen) != 1:
                return Reply(refusal=_("choose a card first, then the space"))
            self.cancel()
            return Reply(Shift(chosen[0], self._spaces[key]))
        card = _CARDS[key]
        if card in chosen:
            self._chosen = tuple(other for other in chosen if other != card)
            return Reply()
        return self._add(state, card)

    def double_click(self, state: State, key: str) -> Reply[Move]:
        return Reply(DEAL) if key == STOCK_KEY else Reply()

    def lift(self, state: State, key: str) -> Lift[Move] | None:
        if (card := _CARDS.get(key)) is None:
            return None
        others = self._rules.available(state.piles).keys() - {card}
        targets: dict[str, Move] = {str(other): Discard.of((card, other)) for other in others}
        for shift in self._shifts_of(state, card):
            targets[_space_key(shift.pile)] = shift
        return Lift((key,), targets)

    def press(self, state: State, key: str) -> Reply[Move] | None:
        if key == "D" and self._variant.deals:
            return Reply(DEAL)
        if key in ("Delete", "Backspace"):
            self._chosen = self._chosen[:-1]
            return Reply()
        return None

    def cancel(self) -> bool:
        chosen, self._chosen = self._chosen, ()
        return bool(chosen)

    def prompt(self, state: State, preferences: Preferences) -> str:
        if chosen := self._chosen:
            return _("{cards} = {total}").format(
                cards=wording.written_sum(chosen),
                total=sum(card.rank for card in chosen),
            )
        moves = self._rules.moves(state)
        if not (moves and preferences[MOVE_ALERT]):
            return ""
        if moves == [DEAL]:
            return _("Nothing to discard: deal from the stock")
        if any(isinstance(move, Discard) for move in moves):
            return _("● There is a discard to make")
        return _("● A card can move to a space")

    def point(self, state: State, move: Move) -> Pointer:
        match move:
            case Deal():
                return Pointer((STOCK_KEY,))
            case Shift(card, pile):
                return Pointer((str(card),), _space_key(pile))
            case Discard(cards):
                return Pointer(tuple(map(str, cards)))

    def describe(self, state: State, move: Move) -> str:
        name = wording.name_of(move)
        return _("discard {cards}").format(cards=name) if isinstance(move, Discard) else name

    def abbreviate(self, state: State, move: Move) -> str:
        return wording.name_of(move).replace(" + ", "+")

    def explain(self, state: State, move: Move, refusal: str) -> str:
        """Cards that make no group are told what the first of them goes with."""
        if not isinstance(move, Discard) or (
            len(move.cards) > 1
            and self._variant.touching
            and any(kind.could_hold(move.cards) for kind in self._variant.groups)
        ):
            return refusal
        return f"{refusal}: {wording.rule_for(self._variant, move.cards[0])}"

    def introduction(self) -> str:
        return wording.aim(self._variant)

    def how_to_move(self, state: State) -> str:
        moves, ways = self._rules.moves(state), [wording.how_to_discard(self._variant)]
        if any(isinstance(move, Shift) for move in moves):
            ways.append(_("To fill a space, click a card and then the space"))
        if DEAL in moves:
            ways.append(_("Click the stock to deal"))
        return ". ".join(ways)

    def summary(self, state: State) -> list[str]:
        """Where cards must touch, a whole column or row is read, to give the neighbours."""
        variant, lines = self._variant, []
        rows: dict[float, list[str]] = {}
        for index, (spot, pile) in enumerate(zip(variant.spots, state.piles, strict=True)):
            top = pile[-1].label if pile else _("empty")
            if spot.shape is Shape.COLUMN:
                cards = ", ".join(card.label for card in pile) or top
                lines.append(
                    _("column {number}, from the bottom: {cards}").format(
                        number=index + 1, cards=cards
                    )
                )
            elif variant.touching:
                rows.setdefault(spot.row, []).extend(card.label for card in pile)
            elif self._reads_covered and len(pile) > 1:
                under = ", ".join(card.label for card in reversed(pile[:-1]))
                words = _("{place}: {top}, which covers {under}")
                lines.append(
                    words.format(place=wording.place(variant, index), top=top, under=under)
                )
            else:
                lines.append(f"{wording.place(variant, index)}: {top}")
        for number, labels in enumerate(rows.values(), 1):
            lines.append(
                _("row {number}: {cards}").format(
                    number=number, cards=", ".join(labels) or _("empty")
                )
            )
        lines.append(_("{count} discarded").format(count=len(state.discarded)))
        return lines + [_("{count} in the stock").format(count=len(state.deck))] * self._has_deck

    @property
    def _has_deck(self) -> bool:
        return sum(spot.depth for spot in self._variant.spots) < len(DECK)

    def examples(self) -> list[Example]:
        return [Example(cards) for kind in self._variant.groups for cards in kind.examples()]

    def _add(self, state: State, card: Card) -> Reply[Move]:
        """A card that cannot join the selection says why, and starts a new one if it can."""
        wanted = (*self._chosen, card)
        if Discard.of(wanted) in self._rules.moves(state):
            self.cancel()
            return Reply(Discard.of(wanted))
        if self._leads_on(state, wanted):
            self._chosen = wanted
            return Reply()
        if len(self._chosen) <= 1:
            self._chosen = (card,) if self._leads_on(state, (card,)) else ()
        reason = self._rules.why_not(state, wanted)
        return Reply(refusal=self.explain(state, Discard(wanted), reason))

    def _leads_on(self, state: State, cards: Cards) -> bool:
        if len(cards) == 1 and self._shifts_of(state, cards[0]):
            return True
        return any({*cards} <= {*discard.cards} for discard in self._rules.discards(state.piles))

    def _shifts_of(self, state: State, card: Card) -> list[Shift]:
        return [shift for shift in self._rules.shifts(state.piles) if shift.card == card]

    def _deck(self, state: State, places: Places) -> Iterator[Item]:
        count = len(state.deck)
        yield Item("deck slot", Slot(), places.deck)
        yield from deck_items(state.deck, places.deck)
        name = ngettext("stock, {count} card", "stock, {count} cards", count).format(count=count)
        whole = stacked(places.deck, max(count - 1, 0)).united(places.deck)
        yield Item(STOCK_KEY, Area(), whole, name, active=self._variant.deals)
        yield count_badge("deck count", count, places.deck)

    def _piles(self, state: State, places: Places) -> Iterator[Item]:
        available = self._rules.available(state.piles)
        lit = self._shifts_of(state, self._chosen[0]) if len(self._chosen) == 1 else []
        for index, (spot, pile) in enumerate(zip(self._variant.spots, state.piles, strict=True)):
            place = wording.place(self._variant, index)
            is_space = self._variant.spaces and not pile and not spot.reserve
            yield Item(
                _space_key(index),
                Slot(),
                places.cards(spot, 1)[0],
                _("{place}, empty").format(place=place) if is_space else "",
                active=is_space,
                mark=Mark.TARGET if any(shift.pile == index for shift in lit) else None,
            )
            for height, (card, rect) in enumerate(
                zip(pile, places.cards(spot, len(pile)), strict=True)
            ):
                if spot.shape is Shape.STACK and card not in available:
                    yield face_down(card, rect)
                    continue
                place = wording.place(self._variant, index, height)
                if card not in available:
                    place = _("covered in {place}").format(place=place)
                elif spot.shape is Shape.STACK:
                    place = _("{place}, {count} face down").format(place=place, count=height)
                item = face_up(card, rect, place, active=card in available)
                yield replace(item, mark=Mark.SELECTED) if card in self._chosen else item


def _discards(state: State, places: Places, area: Size) -> Iterator[Item]:
    count = len(state.discarded)
    name = _("discards: {count}").format(count=count)
    yield Item("discards", Slot(Sign.DISCARD), places.discards, name)
    for height, card in enumerate(state.discarded):
        yield face_up(card, stacked(places.discards, height))
    line = max(places.discards.height * 0.16, 15)
    caption = places.discards.grown(line)._replace(y=places.discards.bottom + 3, height=line)
    if caption.bottom <= area.height:
        yield Item("discards caption", Label(_("Discards"), Tone.QUIET), caption)


def _reserves_caption(places: Places) -> Iterator[Item]:
    if not (rooms := [room for spot, room in places.rooms.items() if spot.reserve]):
        return
    row = reduce(Rect.united, (room for room in rooms if room.y == rooms[0].y))
    line, card = max(places.deck.height * 0.11, 15), places.deck
    if row.height > card.height + line:
        rect, align = row._replace(y=row.y + card.height + 3, height=line), Align.CENTRE
    else:
        x = row.x - card.width * 1.4 - line / 2
        rect, align = Rect(x, row.centre[1] - line / 2, card.width * 1.4, line), Align.RIGHT
    yield Item("reserves caption", Label(_("Reserves"), Tone.QUIET, align), rect)


def _space_key(index: int) -> str:
    return f"space {index}"
