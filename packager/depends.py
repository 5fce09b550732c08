"""Works out what the Debian package requires, and checks that each supported system has it."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from packager.steps import PackagingError, run, write

# These libraries have no symbols file, so dpkg-shlibdeps would ask for Debian 12's own versions.
# libX11-xcb has only two functions, which every version has.
_LOWER_FLOORS = "libX11-xcb 1 libx11-xcb1\nlibzstd 1 libzstd1 (>= 1.4.8)\n"
_KNOWN_IN_OLD_ZSTD = {
    "ZSTD_decompress",
    "ZSTD_getErrorName",
    "ZSTD_getFrameContentSize",
    "ZSTD_isError",
}

SYSTEMS = ("Ubuntu 22.04", "Ubuntu 24.04", "Debian 12", "Debian 13")
_XCB_PARTS = ("1", "-randr0", "-render0", "-shape0", "-shm0", "-sync1", "-xfixes0", "-xkb1")
_VERSIONS_OF_GROUPS = {
    ("fonts-dejavu-core",): ("2.37", "2.37", "2.37", "2.37"),
    ("libc6",): ("2.35", "2.39", "2.36", "2.41"),
    ("libdbus-1-3",): ("1.12.20", "1.14.10", "1.14.10", "1.16.2"),
    ("libegl1", "libgl1"): ("1.4.0", "1.7.0", "1.6.0", "1.7.0"),
    ("libfontconfig1",): ("2.13.1", "2.15.0", "2.14.1", "2.15.0"),
    ("libfreetype6",): ("2.11.1", "2.13.2", "2.12.1", "2.13.3"),
    ("libgcc-s1", "libstdc++6"): ("12", "14", "12.2.0", "14.2.0"),
    # In Ubuntu 24.04 and Debian 13, libglib2.0-0t64 provides this name with its own version.
    ("libglib2.0-0",): ("2.72.1", "2.80.0", "2.74.6", "2.84.4"),
    ("libwayland-client0", "libwayland-cursor0"): ("1.20.0", "1.22.0", "1.21.0", "1.23.1"),
    ("libx11-6", "libx11-xcb1"): ("2:1.7.5", "2:1.8.7", "2:1.8.4", "2:1.8.12"),
    tuple(f"libxcb{part}" for part in _XCB_PARTS): ("1.14", "1.15", "1.15", "1.17.0"),
    ("libxkbcommon0", "libxkbcommon-x11-0"): ("1.4.0", "1.6.0", "1.5.0", "1.7.0"),
    ("libzstd1",): ("1.4.8", "1.5.5", "1.5.4", "1.5.7"),
    ("zlib1g",): ("1:1.2.11", "1:1.3", "1:1.2.13", "1:1.3"),
}
VERSIONS = {name: row for names, row in _VERSIONS_OF_GROUPS.items() for name in names}
"""Each package's version in each of `SYSTEMS`. docs/installing.md says where they were read."""
_FONT = "fonts-dejavu-core"


def depends_field(debian: Path, binaries: Sequence[Path]) -> str:
    """Lists a font, and each system library at the earliest version that the binaries can use.

    `debian` is the folder of that name which holds the package's tree.
    """
    write(debian / "control", b"Source: parlour\n\nPackage: parlour\nArchitecture: amd64\n")
    write(debian / "shlibs.local", _LOWER_FLOORS.encode())
    called = set(re.findall(r"\bZ(?:STD|DICT)_\w+", run("nm", "-D", "--undefined-only", *binaries)))
    if unknown := sorted(called - _KNOWN_IN_OLD_ZSTD):
        raise PackagingError(f"check that Ubuntu 22.04's libzstd has {', '.join(unknown)}")
    private = (f"-l{folder}" for folder in sorted({path.parent for path in binaries}))
    found = run("dpkg-shlibdeps", "-O", "-xparlour", *private, *binaries, cwd=debian.parent)
    requirements = [*re.findall(r"^shlibs:Depends=(.*)", found, re.M)[0].split(", "), _FONT]
    for system in SYSTEMS:
        if unmet := [each for each in requirements if not is_met(each, system)]:
            raise PackagingError(f"{system} is not known to have {', '.join(unmet)}")
    return ", ".join(requirements)


def is_met(requirement: str, system: str) -> bool:
    match = re.fullmatch(r"(\S+)(?: \((\S+) (\S+)\))?", requirement)
    if not match or match[1] not in VERSIONS:
        return False
    name, relation, wanted = match.groups()
    version = VERSIONS[name][SYSTEMS.index(system)]
    comparison = ("dpkg", "--compare-versions", version, relation, wanted)
    return not relation or subprocess.run(comparison).returncode == 0
