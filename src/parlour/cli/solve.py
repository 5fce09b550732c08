"""`parlour solve`"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Annotated, Any

import typer

from parlour.catalog import Aim, find_game
from parlour.cli.batch import Fields, JobsOption, Task, describe_share, run_batch
from parlour.cli.common import GameArgument, GameOptions, JsonOption, notation
from parlour.cli.deals import DealOption, FromOption, choose_deals
from parlour.core.errors import ParlourError
from parlour.core.i18n import _
from parlour.play.reading import read_options
from parlour.play.record import Record
from parlour.search import coach
from parlour.search.budget import Budget
from parlour.search.coach import Solver, Verdict

_VERDICT_WORDS = {Verdict.WIN: _("win"), Verdict.LOSS: _("loss"), Verdict.UNKNOWN: _("unknown")}


def solve(
    name: GameArgument,
    numbers: DealOption = None,
    file: FromOption = None,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help=_("CPU time for each deal."))
    ] = 10,
    options: GameOptions = None,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Search for a win, with every card known."""
    game = find_game(name)
    if not game.solvable:
        raise ParlourError(
            _("{game} is played for points, so there is no win to solve for: try autoplay").format(
                game=game.id
            )
        )
    if not 0 < seconds < math.inf:
        raise ParlourError(_("--seconds must be above 0, not {seconds:g}").format(seconds=seconds))
    settled = read_options(game, " ".join(options or ()))
    deals = choose_deals(game, settled, numbers, file)
    run_batch(Solving(game.id, settled, seconds), deals, jobs, as_json=as_json)


@dataclass
class Solving(Task):
    seconds: float
    headings = (_("Verdict"), _("Moves"))

    @cached_property
    def _solver(self) -> Solver[Any, Any]:
        return self.game.solver()

    def budget(self) -> Budget:
        return Budget(self.seconds)

    def warm(self) -> None:
        self._solver.warm()

    def perform(self, record: Record, budget: Budget) -> Fields:
        rules = record.game.rules
        solution = coach.solve(rules, self._solver, record.opening(), budget, shortest=True)
        return {"verdict": solution.verdict, "moves": notation(solution.moves)}

    def cells(self, fields: Fields) -> tuple[object, ...]:
        return _VERDICT_WORDS[fields["verdict"]], len(fields["moves"]) or "-"

    def summary(self, results: list[Fields]) -> Iterator[str]:
        verdicts = [result["verdict"] for result in results]
        yield describe_share(_("Won"), verdicts.count(Verdict.WIN), len(results))
        yield _("Lost: {lost:,}   Unknown: {unknown:,}").format(
            lost=verdicts.count(Verdict.LOSS), unknown=verdicts.count(Verdict.UNKNOWN)
        )
        lengths = [result["moves"] for result in results if result["verdict"] is Verdict.WIN]
        if lengths and self.game.aim is Aim.FEWEST_MOVES:
            yield _("Mean moves in a win: {moves:.1f}").format(moves=fmean(lengths))
