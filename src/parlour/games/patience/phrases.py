"""Words that keep track of the cards they name, so that just those can be outlined."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import Card, Cards
from parlour.core.i18n import _, capitalised
from parlour.games.patience.keys import card_key, pile_key
from parlour.games.patience.state import State

SPACE = Card(-2)
"""Among the cards that words name, this stands for an empty pile."""


class Phrase(NamedTuple):
    words: str = ""
    cards: Cards = ()

    def lit(self, state: State) -> tuple[str, ...]:
        keys = [card_key(state, card) for card in self.cards if card != SPACE]
        spaces = [pile_key(index) for index, pile in enumerate(state.piles) if not pile.up]
        return tuple(dict.fromkeys(keys + spaces[: SPACE in self.cards]))


def phrase(template: str, **parts: Card | Phrase | str | int | None) -> Phrase:
    """Fills in a template. A part that the template leaves out is not named."""
    words: dict[str, object] = {}
    cards: list[Card] = []
    for name, part in parts.items():
        if f"{{{name}}}" not in template:
            continue
        named = Phrase(part.label, (part,)) if isinstance(part, Card) else part
        if isinstance(named, Phrase):
            cards += named.cards
        words[name] = named.words if isinstance(named, Phrase) else named
    return Phrase(template.format_map(words), tuple(cards))


def listed(parts: Sequence[Card | Phrase], last_joint: str = "") -> Phrase:
    phrases = [phrase("{part}", part=part) for part in parts]
    words = [each.words for each in phrases]
    words[-2:] = [(last_joint or _(" and ")).join(words[-2:])]
    return Phrase(", ".join(words), tuple(card for each in phrases for card in each.cards))


def joined(*sentences: Phrase) -> Phrase:
    cards = tuple(card for each in sentences for card in each.cards)
    return Phrase(" ".join(capitalised(each.words) for each in sentences if each.words), cards)
