"""DoubleLink's coach."""

from parlour.games.doublelink.coach.adviser import DoubleLinkAdviser
from parlour.games.doublelink.rules import DoubleLink


def make_adviser(rules: DoubleLink) -> DoubleLinkAdviser:
    return DoubleLinkAdviser(rules)
