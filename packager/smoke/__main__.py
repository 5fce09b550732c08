"""Installs the packages in dist, plays them in a window, removes them and tries an upgrade."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from packager.smoke import screen
from packager.smoke.checks import Checks
from packager.smoke.installations import Deb, Installation, Tarball, UnderWine
from packager.steps import ROOT, PackagingError, emptied, require

Check = Callable[[Checks], str | None]

_BRIEF = (Checks.first_start, Checks.play_quit_and_resume, Checks.double_click, Checks.command_line)
_FULL = (
    *_BRIEF,
    *(Checks.hints, Checks.first_release_data, Checks.nothing_is_compiled, Checks.error_dialog),
)
_LAST = (Checks.uninstall, Checks.upgrade)
_HINTS = (Checks.first_start, Checks.hints)
# The tarball holds the same files as the Debian package, so they share out the longer checks.
PLANS: dict[str, dict[type[Installation], tuple[Check, ...]]] = {
    "linux": {Deb: (*_FULL, *_LAST), Tarball: (*_BRIEF, Checks.oldest_processor, *_LAST)},
    "windows": {UnderWine: (*_FULL, Checks.denied_cache, *_LAST)},
}
_FAILURES = (PackagingError, OSError, subprocess.SubprocessError)


def smoke(
    kind: type[Installation], plan: tuple[Check, ...], previous: Path, work: Path
) -> Iterator[bool]:
    """Yields whether each check passed. Until it is removed, the program's folder is read-only."""
    pictures = emptied(work / "smoke" / kind.__name__.lower())
    with tempfile.TemporaryDirectory() as name, screen.virtual_desktop(Path(name)) as desktop:
        Path(name).chmod(0o755)
        installed = kind(Path(name, "home"), desktop.display, work)
        checks = Checks(installed, previous, desktop, pictures)

        def passes(check: Check) -> bool:
            start, passed = time.monotonic(), True
            try:
                note = check(checks) or ""
            except _FAILURES as error:
                note, passed = str(error), False
                desktop.save(pictures / f"failed-{check.__name__}.png")
            title, seconds = check.__name__.replace("_", " "), time.monotonic() - start
            print(f"{'ok' if passed else 'FAILED':<7}{title} ({seconds:.0f} s) {note}", flush=True)
            return passed

        with installed.ready():
            installed.install(kind.package)
            with installed.read_only(installed.folder):
                yield from (passes(check) for check in plan if check not in _LAST)
            yield from (passes(check) for check in plan if check in _LAST)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/smoke", description=__doc__)
    parser.add_argument("system", choices=PLANS)
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="as for scripts/package")
    parser.add_argument(
        "--previous",
        type=Path,
        metavar="FOLDER",
        help="upgrade from the earlier release's packages in this folder (none: reinstall)",
    )
    parser.add_argument("--hints", action="store_true", help="only time each game's first hint")
    given = parser.parse_args()
    os.umask(0o022)
    results: list[bool] = []
    try:
        for kind, plan in PLANS[given.system].items():
            if given.hints and Checks.hints not in plan:
                continue
            if not kind.package.exists():
                raise PackagingError(f"there is no {kind.package}: run scripts/package first")
            previous = kind.package_in(given.previous) if given.previous else kind.package
            require({**screen.TOOLS, **kind.tools})
            print(f"== {kind.package.name}", flush=True)
            results += smoke(kind, _HINTS if given.hints else plan, previous, given.work.resolve())
    except _FAILURES as error:
        sys.exit(f"The smoke test stopped: {error}")
    if not all(results):
        sys.exit(f"{results.count(False)} failed. There are pictures in {given.work / 'smoke'}.")
    print("All checks passed.")


if __name__ == "__main__":
    main()
