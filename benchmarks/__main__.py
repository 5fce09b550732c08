"""Measures the solvers and players. It can be stopped at any time, and resumes where it was."""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.cases import ROOT
from benchmarks.journal import Journal
from benchmarks.report import report
from benchmarks.row import Run
from benchmarks.runner import measure_row
from benchmarks.tables import ROWS


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    given = parser.parse_args(arguments)
    for pattern in given.rows:
        if not any(_chooses(pattern, name) for name in ROWS):
            parser.error(f"no row matches {pattern!r}; the rows are {', '.join(ROWS)}")
    if given.peer and not given.peer.is_file():
        parser.error(f"there is no executable at {given.peer}")
    patterns = given.rows or ["*"]
    names = [name for name in ROWS if any(_chooses(pattern, name) for pattern in patterns)]
    if given.list:
        print(*names, sep="\n")
        return 0

    run, status = Run(given.quick, given.peer and given.peer.resolve()), 0
    try:
        for name in [] if given.print else names:
            if given.fresh:
                Journal(given.results, ROWS[name], run).drop()
            if not measure_row(ROWS[name], run, given.results, given.limit):
                print(f"{name}: failed", file=sys.stderr)
                status = 1
    except KeyboardInterrupt:
        status = 130
    print(report(names, run, given.results))
    return status


def _chooses(pattern: str, name: str) -> bool:
    """A row's own name chooses it alone. Other words choose every row that has them."""
    return name == pattern if pattern in ROWS else fnmatch(f"-{name}-", f"*-{pattern}-*")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a row, or a word in its name: solve, poker, ...")
    add("--list", action="store_true", help="name the rows, and stop")
    add("--print", action="store_true", help="print what is stored, and measure nothing")
    add("--quick", action="store_true", help="a tenth of the work, on deals kept for tuning")
    add("--fresh", action="store_true", help="forget these rows' samples first")
    add("--limit", type=int, metavar="N", help="stop each row at its Nth deal")
    add("--peer", type=Path, metavar="PATH", help="race lonelybot itself, not its baseline")
    add("--results", type=Path, default=ROOT / ".bench", metavar="FOLDER", help="default: .bench")
    return parser


if __name__ == "__main__":
    sys.exit(main())
