"""What the written positions of all games share: labelled parts, and the checks on a deck."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from parlour.core.cards import DECK, UNSEEN, Card, Cards
from parlour.core.errors import NotationError
from parlour.core.i18n import _
from parlour.core.notation import quoted, split_items, tidy

BETWEEN_PARTS = "; "
"""A position is written on one line. A record breaks the line here."""
EMPTY = "--"
_EMPTY = re.compile(r"-+|\.")


def is_empty(item: str) -> bool:
    return bool(_EMPTY.fullmatch(item))


def has_label(text: str, labels: tuple[str, ...]) -> bool:
    return bool(labels) and ":" in text and bool(_label(labels).search(tidy(text)))


def read_parts(text: str, labels: tuple[str, ...]) -> dict[str, str]:
    """Returns the tidy text after each label. The labels are given in capitals."""
    before, *rest = _label(labels).split(tidy(text))
    if stray := split_items(before):
        cause = _("{text} stands before the position's first label").format(text=quoted(stray[0]))
        raise NotationError(cause)
    parts: dict[str, str] = {}
    for label, part in zip(rest[::2], rest[1::2], strict=True):
        if label in parts:
            raise NotationError(
                _("a second {label} label").format(label=label.capitalize()), f"{label}:"
            )
        parts[label] = " ".join(split_items(part))
    return parts


def write_parts(parts: Mapping[str, object]) -> str:
    """Leaves out the parts that are None."""
    written = (f"{label}: {part}".rstrip() for label, part in parts.items() if part is not None)
    return BETWEEN_PARTS.join(written)


def read_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{0,9}", digits := tidy(text).rstrip(",; ")):
        raise NotationError(_("{text} is not a whole number").format(text=quoted(text)), text)
    return int(digits or 0)


def check_no_card_twice(places: Iterable[tuple[str, Cards]]) -> None:
    """Each place comes with its name, such as `pile 3`."""
    found: dict[Card, str] = {}
    for place, cards in places:
        for card in cards:
            if card in found:
                cause = (
                    _("duplicate card: {card} is in {first} twice")
                    if found[card] == place
                    else _("duplicate card: {card} is in {first} and in {second}")
                )
                cause = cause.format(card=card, first=found[card], second=place)
                raise NotationError(cause, *card.spellings)
            if card != UNSEEN:
                found[card] = place


def check_whole_deck(places: Sequence[tuple[str, Cards]]) -> None:
    check_no_card_twice(places)
    cards = [card for _place, some in places for card in some]
    if len(cards) > len(DECK):
        cause = _("too many cards: the position has {count}, and a deck has {size}")
        raise NotationError(cause.format(count=len(cards), size=len(DECK)))
    if len(cards) < len(DECK):
        cause = _("too few cards: the position has {count} and needs {size}")
        cause = cause.format(count=len(cards), size=len(DECK))
        if UNSEEN not in cards:
            missing = " ".join(str(card) for card in DECK if card not in cards)
            cause = _("{cause} (missing: {cards})").format(cause=cause, cards=missing)
        raise NotationError(cause)


@cache
def _label(labels: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"({'|'.join(labels)})\s*:")
