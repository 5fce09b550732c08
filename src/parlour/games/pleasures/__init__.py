"""Simple Pleasures: eight addition games over one engine.

Each part is imported when it is first wanted. The coach's bring in Numba.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour.core.table import Table
    from parlour.core.teaching import Teaching
    from parlour.games.pleasures.layout import Variant
    from parlour.games.pleasures.rules import Addition
    from parlour.games.pleasures.state import Move, State
    from parlour.search.coach import Adviser, Solver


def load_rules(variant: Variant) -> Addition:
    from parlour.games.pleasures.rules import Addition

    return Addition(variant)


def load_table(variant: Variant) -> Table[State, Move]:
    from parlour.games.pleasures.table import AdditionTable

    return AdditionTable(load_rules(variant))


def load_adviser(variant: Variant) -> Adviser[State, Move]:
    from parlour.games.pleasures.coach import make_adviser

    return make_adviser(load_rules(variant))


def load_solver(variant: Variant) -> Solver[State, Move]:
    from parlour.games.pleasures.coach import make_solver

    return make_solver(load_rules(variant))


def load_teaching(variant: Variant) -> Teaching[State, Move]:
    from parlour.games.pleasures.teaching import teaching_of

    return teaching_of(load_rules(variant))
