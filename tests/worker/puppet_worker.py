"""The real worker over engines that a test controls through files in a folder.

A file `hold-NAME` keeps that step busy, `crash-NAME` kills the process in it, and `fail-NAME`
makes it raise. Each step adds a line to `log` as it begins.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path

from parlour.catalog import GAMES
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Solution, Verdict
from parlour.worker import server

FOLDER = Path(sys.argv[1])


def step(name, budget):
    with (FOLDER / "log").open("a") as log:
        log.write(name + "\n")
    if (FOLDER / f"crash-{name}").exists():
        os._exit(1)
    if (FOLDER / f"fail-{name}").exists():
        raise RuntimeError(name)
    while (FOLDER / f"hold-{name}").exists():
        budget.check()
        time.sleep(0.005)


class Puppet:
    def __init__(self, game):
        self.game = game

    def warm(self):
        if (FOLDER / "first-run").exists():
            from numba.core import event

            event.start_event("numba:compile")
        step(f"warm-{self.game.id}", Budget())

    def advise(self, view, effort, budget):
        import numpy  # noqa: F401

        print("a stray remark")
        step("advise", budget)
        move = self.game.rules.moves(view.position)[0]
        return Advice(move, str(effort))

    def search(self, state, budget, *, shortest):
        step("search", budget)
        return Solution(Verdict.LOSS)


for each in GAMES:
    vars(each).update(adviser=partial(Puppet, each), solver=partial(Puppet, each))
server.main()
