"""Makes a position in mid-game from a layout's places, and writes one out."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from parlour.core.cards import DECK, UNSEEN, Card, Cards, Suit, read_cards, write_cards
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted
from parlour.core.positions import check_whole_deck, is_empty, read_count, write_parts
from parlour.games.patience.state import IDLE_PASS_LIMIT, PILES, Pile, State

PILE_SIZES = list(range(1, PILES + 1))
IN_PILES = sum(PILE_SIZES)
IN_STOCK = len(DECK) - IN_PILES
FACE_DOWN_MARKS = "<-"
"""PySolFC writes a face-down card as `<7H>`, and ShootMe's solver writes `-7H`."""
NOTES = UNDRAWN, IDLE_PASSES, MOVED = ("NOT YET DRAWN", "IDLE PASSES", "MOVED THIS PASS")
"""These labels give what the cards alone do not show."""

_HEIGHT = re.compile(r"([CDHS])-(\w+)")


class Places(NamedTuple):
    """A layout's tidy items, sorted by place. The waste runs from its deepest card."""

    piles: Sequence[Sequence[str]]
    stock: Sequence[str]
    waste: Sequence[str] = ()
    foundations: Sequence[str] = ()
    notes: Mapping[str, str] = {}


def read_two_ways(cause: str) -> NotationError:
    return NotationError(_("the layout could be read two ways: {cause}").format(cause=cause))


def mixed_orders(first: int, last: int) -> NotationError:
    cause = _("pile {first} has its face-up card first, and pile {last} has it last")
    return read_two_ways(cause.format(first=first, last=last))


def is_face_down(name: str) -> bool:
    return name[0] in FACE_DOWN_MARKS or name == "??"


def unmarked(names: Sequence[str]) -> str:
    return " ".join([name.strip("<>-") or name for name in names])


def position_of(places: Places) -> State:
    """The state has the default options, which `Patience.start` replaces."""
    if len(places.piles) != PILES:
        cause = _("the layout has {count} piles and needs {piles}: write -- for an empty one")
        raise NotationError(cause.format(count=len(places.piles), piles=PILES))
    piles = tuple(map(_pile, _deepest_first(places.piles)))
    waste, stock = (read_cards(unmarked(names)) for names in (places.waste, places.stock))
    heights = foundation_heights(places.foundations)
    names = [_("pile {number}").format(number=number) for number in PILE_SIZES]
    check_whole_deck(
        [
            (_("the foundations"), tuple(card for card in DECK if card.rank <= heights[card.suit])),
            *((name, pile.down + pile.up) for name, pile in zip(names, piles, strict=True)),
            (_("the waste"), waste),
            (_("the stock"), stock),
        ]
    )
    for number, pile in enumerate(piles, 1):
        _check_pile(number, pile)
    if len(waste + stock) > IN_STOCK:
        cause = _("too many cards: the stock and the waste have {count}, and start with {most}")
        raise NotationError(cause.format(count=len(waste + stock), most=IN_STOCK))
    notes = places.notes
    state = State(
        piles,
        waste + stock,
        unseen=read_count(notes[UNDRAWN]) if UNDRAWN in notes else _unknown_at_end(stock),
        draw=3,
        worry_back=False,
        turned=len(waste),
        foundations=heights,
        idle_passes=read_count(notes.get(IDLE_PASSES, "")),
        moved_this_pass=_read_yes_or_no(notes.get(MOVED, "NO")),
    )
    _check_notes(state)
    return state


def write_position(state: State) -> str:
    piles = [
        " ".join([*(str(card) if card == UNSEEN else f"<{card}>" for card in down), *map(str, up)])
        for down, up in state.piles
    ]
    # Without a note, piles of these sizes would be taken for an opening.
    sizes = [len(down + up) for down, up in state.piles]
    is_like_opening = sizes in (PILE_SIZES, PILE_SIZES[::-1])
    needs_count = is_like_opening or state.unseen != _unknown_at_end(state.hand)
    return write_parts(
        {
            "Foundations": write_cards(state.foundation_tops),
            "Waste": write_cards(state.waste),
            "Stock": write_cards(state.hand),
            UNDRAWN.capitalize(): state.unseen if needs_count else None,
            IDLE_PASSES.capitalize(): state.idle_passes or None,
            MOVED.capitalize(): "yes" if state.moved_this_pass else None,
            **{f"Pile {number}": pile for number, pile in enumerate(piles, 1)},
        }
    )


def foundation_heights(items: Sequence[str]) -> tuple[int, ...]:
    """A foundation is given as `C-3`, as its top card, or as all of its cards."""
    ranks: dict[Suit, list[int]] = {suit: [] for suit in Suit}
    for item in items:
        height = _HEIGHT.fullmatch(item)
        if is_empty(item) or (height and height[2] == "0"):
            continue
        card = Card.read(
            height[2].replace("10", "T").replace("1", "A") + height[1] if height else item
        )
        ranks[card.suit].append(card.rank)
    for suit, given in ranks.items():
        if len(given) > 1 and sorted(given) != list(range(1, len(given) + 1)):
            cause = _("the foundation of {suit} is out of order: give its top card alone")
            raise NotationError(cause.format(suit=suit.spoken))
    return tuple(max(given, default=0) for given in ranks.values())


def _deepest_first(piles: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """The face-down cards give the order of writing. Where there are none, the runs give it."""
    first_by_order: dict[bool, int] = {}
    for number, pile in enumerate(piles, 1):
        if pile and is_face_down(pile[0]) != is_face_down(pile[-1]):
            first_by_order.setdefault(is_face_down(pile[-1]), number)
    if len(first_by_order) > 1:
        raise mixed_orders(first_by_order[True], first_by_order[False])
    if first_by_order:
        is_top_first = True in first_by_order
    else:
        pairs = [pair for pile in piles for pair in pairwise(read_cards(unmarked(pile)))]
        is_top_first = len(pairs) > 0 and all(low.rank < high.rank for low, high in pairs)
    return [pile[::-1] for pile in piles] if is_top_first else piles


def _pile(names: Sequence[str]) -> Pile:
    """Whatever lies under a face-down card is face down too."""
    cards = read_cards(unmarked(names))
    down = max((height for height, name in enumerate(names, 1) if is_face_down(name)), default=0)
    return Pile(cards[:down], cards[down:])


def _check_pile(number: int, pile: Pile) -> None:
    if pile.down and not pile.up:
        raise NotationError(_("pile {number} has no card face up").format(number=number))
    if len(pile.down) >= number:
        cause = _("too many cards: pile {number} has {count} face down, and is dealt {most}")
        raise NotationError(cause.format(number=number, count=len(pile.down), most=number - 1))
    for under, card in pairwise(pile.up):
        if not Pile((), (under,)).accepts(card):
            cause = _(
                "the run in pile {number} is out of order: {card} cannot lie on {under}"
                " (if that is face down, write <{under}>)"
            )
            raise NotationError(
                cause.format(number=number, card=card, under=under), *card.spellings
            )


def _check_notes(state: State) -> None:
    if state.unseen > len(state.hand):
        cause = _("{count} cards are not yet drawn, but the stock has {size}")
        raise NotationError(cause.format(count=state.unseen, size=len(state.hand)))
    if state.idle_passes > IDLE_PASS_LIMIT:
        cause = _("the game ends after {most} idle passes, so there cannot be {count}")
        raise NotationError(cause.format(most=IDLE_PASS_LIMIT, count=state.idle_passes))
    if (state.idle_passes and state.unseen) or (state.idle_passes > 1 and UNSEEN in state.stock):
        raise NotationError(_("after an idle pass the whole stock has been seen, so name it all"))


def _unknown_at_end(stock: Cards) -> int:
    return len(list(takewhile(lambda card: card == UNSEEN, reversed(stock))))


def _read_yes_or_no(text: str) -> bool:
    if text not in ("YES", "NO"):
        raise NotationError(_("{text} is neither yes nor no").format(text=quoted(text)), text)
    return text == "YES"
