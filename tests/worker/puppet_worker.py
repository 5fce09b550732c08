"""The real worker over engines that a test controls through files in a folder.

A file `hold-NAME` keeps that step busy, `crash-NAME` kills the process in it, and `fail-NAME`
makes it raise. Each step adds a line to `log` as it begins, and leaves its process id and
niceness in `who-NAME`. Given games after the folder, this is the compiler instead.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path

from parlour.catalog import GAMES
from parlour.core.plans import Explanation, Plan, PlanStep
from parlour.search.budget import Budget
from parlour.search.coach import Advice, Effort, Solution, Verdict
from parlour.worker import compiler, server

FOLDER = Path(sys.argv.pop(1))


def step(name, budget):
    niceness = os.getpriority(os.PRIO_PROCESS, 0) if sys.platform == "linux" else 0
    (FOLDER / f"who-{name}").write_text(f"{os.getpid()} {niceness}")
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
        compiled = FOLDER / f"compiled-{self.game.id}"
        if (FOLDER / "first-run").exists() and not compiled.exists():
            from numba.core import event

            event.start_event("numba:compile")
            if (FOLDER / "lifeline").exists():
                os.open(FOLDER / "lifeline", os.O_WRONLY)  # It closes when this process ends.
            step(f"compile-{self.game.id}", Budget())
            if not (FOLDER / "read-only").exists():
                compiled.touch()
        step(f"warm-{self.game.id}", Budget())

    def advise(self, view, effort, budget):
        import numpy  # noqa: F401

        print("a stray remark")
        step("advise", budget)
        move = self.game.rules.moves(view.position)[0]
        return Advice((move,) * (1 + list(Effort).index(effort)))

    def explain(self, position, better, other):
        """The plan is named for the effort, which its length shows, to tell questions apart."""
        return Explanation(Plan((PlanStep(tuple(better), ""),), list(Effort)[len(better) - 1], ""))

    def search(self, state, budget, *, shortest):
        step("search", budget)
        return Solution(Verdict.LOSS)


for each in GAMES:
    vars(each).update(dict.fromkeys(("adviser", "solver", "teaching"), partial(Puppet, each)))
compiler.COMMAND = (sys.executable, __file__, FOLDER)
compiler.main() if sys.argv[1:] else server.main()
