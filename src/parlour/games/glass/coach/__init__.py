"""The coach of Stained Glass: beam search, guided by learned weights."""

from parlour.games.glass.coach.adviser import GlassAdviser
from parlour.games.glass.coach.solver import GlassSolver
from parlour.games.glass.rules import Glass


def make_adviser(rules: Glass) -> GlassAdviser:
    return GlassAdviser(rules)


def make_solver(rules: Glass) -> GlassSolver:
    return GlassSolver()
