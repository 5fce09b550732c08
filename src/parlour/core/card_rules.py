"""What the rules of all card games share."""

from parlour.core.cards import DECK, Cards, read_deck, shuffled_deck, write_cards
from parlour.core.rules import MoveT, Rules, StateT


class CardRules(Rules[Cards, StateT, MoveT]):
    """A deal is one deck, in the order that its cards are dealt."""

    cards_needed = len(DECK)

    def deal(self, number: int) -> Cards:
        return shuffled_deck(number)

    def read_deal(self, text: str) -> Cards:
        return read_deck(text, fewest=self.cards_needed)

    def write_deal(self, deal: Cards) -> str:
        return write_cards(deal)
