"""Compares the Linux package's kernels with those compiled for this very processor.

Run it after a build, with `python -m packager.speed`. One process for each kind of kernel takes
the same tour of each game in turn, and the least CPU time of several rounds counts.
"""

import argparse
import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

from packager.bundle import TOUR
from packager.linux import LinuxBundle
from packager.steps import ROOT, PackagingError
from parlour.catalog import GAMES
from parlour.search.processor import LEVELS


@contextmanager
def _tour_process(bundle: LinuxBundle, processor: str) -> Iterator[subprocess.Popen[str]]:
    settings = {"NUMBA_CPU_NAME": processor, "PARLOUR_CACHE": str(bundle.work / "native")}
    command = (bundle.folder / bundle.python, "-B", TOUR, "-")
    pipe, env = subprocess.PIPE, {**os.environ, **settings, "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True) as process:
        yield process


def _take_tour(process: subprocess.Popen[str], game: str) -> tuple[str, float]:
    assert process.stdin
    assert process.stdout
    print(game, file=process.stdin, flush=True)
    row = json.loads(process.stdout.readline())
    return row["answers"], row["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--family", choices={game.family for game in GAMES}, help="all by default")
    given = parser.parse_args()
    bundle, native = LinuxBundle(given.work, jobs=1), get_host_cpu_name()
    totals = defaultdict[str, dict[str, float]](lambda: defaultdict(float))
    with ExitStack() as stack:
        processes = {
            name: stack.enter_context(_tour_process(bundle, name)) for name in (native, *LEVELS)
        }
        for game in (each for each in GAMES if given.family in (None, each.family)):
            times = defaultdict[str, list[float]](list)
            for _round in range(given.rounds):
                tours = {name: _take_tour(process, game.id) for name, process in processes.items()}
                if len({answers for answers, _times in tours.values()}) > 1:
                    raise PackagingError(f"answers depend on the processor in {game.id}")
                for name, (_answers, seconds) in tours.items():
                    times[name].append(seconds)
            for name, each in times.items():
                totals[game.family][name] += min(each)
    print(f"| Family | {native} | {' | '.join(LEVELS)} |")
    print("|---" * (2 + len(LEVELS)) + "|")
    for family, total in totals.items():
        ratios = " | ".join(f"{total[level] / total[native]:.2f}" for level in LEVELS)
        print(f"| {family} | {total[native]:.1f} s | {ratios} |")


if __name__ == "__main__":
    main()
