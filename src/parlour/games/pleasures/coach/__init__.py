"""The coach of the addition games. It is built from a game's declaration alone."""

from parlour.games.pleasures.coach.adviser import AdditionAdviser
from parlour.games.pleasures.coach.solver import AdditionSolver
from parlour.games.pleasures.rules import Addition


def make_adviser(rules: Addition) -> AdditionAdviser:
    return AdditionAdviser(rules)


def make_solver(rules: Addition) -> AdditionSolver:
    return AdditionSolver(rules)
