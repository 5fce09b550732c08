"""The coach for Patience: an exact solver, and an adviser that sees only what the player has."""

from parlour.core.rules import AnyRules
from parlour.games.patience.coach.adviser import PatienceAdviser
from parlour.games.patience.coach.solver import PatienceSolver


def make_adviser(rules: AnyRules) -> PatienceAdviser:
    return PatienceAdviser()


def make_solver(rules: AnyRules) -> PatienceSolver:
    return PatienceSolver()
