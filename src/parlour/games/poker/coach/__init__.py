"""The coach of Poker Solitaire: learned values for lines, and a little search."""

from parlour.games.poker.coach.adviser import PokerAdviser
from parlour.games.poker.rules import Poker


def make_adviser(rules: Poker) -> PokerAdviser:
    return PokerAdviser(rules)
