"""One deal, solved or played by the computer. The commands and the benchmark both measure these."""

import zlib
from typing import Any

from parlour.core.rules import Outcome
from parlour.play.record import Record
from parlour.search.budget import Budget
from parlour.search.coach import Adviser, Effort
from parlour.search.playout import RANDOM_MOVE_LIMIT, Player, play_out, random_player

Playout = tuple[tuple[Any, ...], Outcome]


def play_at_random(record: Record) -> Playout:
    """Seeded by the deal itself, so its number and its cards give the same game."""
    rules = record.game.rules
    seed = zlib.crc32(rules.write_deal(record.deal).encode())
    return play_out(rules, record.opening(), random_player(rules, seed), RANDOM_MOVE_LIMIT)


def coach_player(adviser: Adviser[Any, Any], effort: Effort, budget: Budget) -> Player[Any, Any]:
    def choose(view: Any) -> Any:
        budget.check()
        return adviser.advise(view, effort, budget).move

    return choose
