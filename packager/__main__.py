"""Builds Parlour's packages for one system, and writes them to dist."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from packager.bundle import Bundle
from packager.linux import LinuxBundle
from packager.steps import DIST, ROOT, PackagingError, require
from packager.windows import WindowsBundle

MOST_BYTES = 105_000_000
BUNDLES: dict[str, type[Bundle]] = {"linux": LinuxBundle, "windows": WindowsBundle}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/package", description=__doc__)
    parser.add_argument("system", choices=BUNDLES)
    parser.add_argument(
        "--work", type=Path, default=ROOT / "build", help="where stages are kept (build)"
    )
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count(), help="cores to compile on (all)"
    )
    given = parser.parse_args()
    if given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    os.umask(0o022)
    try:
        bundle = BUNDLES[given.system](given.work.resolve(), given.jobs)
        require(bundle.tools)
        DIST.mkdir(exist_ok=True)
        sizes = {package: package.stat().st_size for package in bundle.build()}
    except (PackagingError, OSError, subprocess.SubprocessError) as error:
        sys.exit(f"Packaging stopped: {error}")
    for package, size in sizes.items():
        print(f"{size / 1e6:5.1f} MB  {package}")
    if max(sizes.values()) > MOST_BYTES:
        sys.exit(f"A download should be {MOST_BYTES / 1e6:.0f} MB at most.")


if __name__ == "__main__":
    main()
