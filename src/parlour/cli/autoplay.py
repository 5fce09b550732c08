"""`parlour autoplay`"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

import typer

from parlour.catalog import find_game
from parlour.cli.batch import Fields, JobsOption, Task, describe_estimate, describe_share, run_batch
from parlour.cli.common import (
    STATUS_WORDS,
    EffortOption,
    GameArgument,
    GameOptions,
    JsonOption,
    notation,
)
from parlour.cli.deals import DealOption, FromOption, choose_deals
from parlour.cli.estimates import mean
from parlour.cli.trials import coach_player, play_at_random
from parlour.core.i18n import _
from parlour.core.rules import Status
from parlour.play.reading import read_options
from parlour.play.record import Record
from parlour.search.budget import Budget
from parlour.search.coach import Adviser, Effort
from parlour.search.playout import play_out


class Who(StrEnum):
    COACH = "coach"
    RANDOM = "random"


def autoplay(
    name: GameArgument,
    numbers: DealOption = None,
    file: FromOption = None,
    player: Annotated[
        Who, typer.Option("--player", case_sensitive=False, help=_("Who plays."))
    ] = Who.COACH,
    effort: EffortOption = Effort.NORMAL,
    options: GameOptions = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Play as a person must, seeing only what is face up."""
    game = find_game(name)
    settled = read_options(game, " ".join(options or ()))
    deals = choose_deals(game, settled, numbers, file)
    run_batch(Playing(game.id, settled, player, effort), deals, jobs, as_json=as_json)


@dataclass
class Playing(Task):
    player: Who
    effort: Effort
    headings = (_("Status"), _("Score"), _("Moves"))

    @cached_property
    def _adviser(self) -> Adviser[Any, Any]:
        return self.game.adviser()

    @property
    def uses_kernels(self) -> bool:
        return self.player is Who.COACH

    def warm(self) -> None:
        if self.uses_kernels:
            self._adviser.warm()

    def perform(self, record: Record, budget: Budget) -> Fields:
        if self.player is Who.RANDOM:
            moves, outcome = play_at_random(record)
        else:
            coach = coach_player(self._adviser, self.effort, budget)
            moves, outcome = play_out(record.game.rules, record.opening(), coach)
        return {"moves": notation(moves), "status": outcome.status, "score": outcome.score}

    def cells(self, fields: Fields) -> tuple[object, ...]:
        return STATUS_WORDS[fields["status"]], fields["score"], len(fields["moves"])

    def summary(self, results: list[Fields]) -> Iterator[str]:
        statuses = [result["status"] for result in results]
        if Status.FINISHED not in statuses:
            yield describe_share(_("Won"), statuses.count(Status.WON), len(results))
        score = describe_estimate(mean([result["score"] for result in results]), ".2f")
        yield _("Mean score: {score}").format(score=score)
