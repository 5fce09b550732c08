"""Gathers the licence of everything that a package holds."""

import re
import shutil
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from packager.downloads import conda_packages, distributions
from packager.steps import FILES, ROOT, PackagingError, files_in, write

_COMMON = Path("/usr/share/common-licenses")
# PySide's wheels come with no copy of the LGPL, and no notice for the code that Qt borrows.
QT_NOTICES = Path("/usr/share/doc/libqt6core6/copyright")
_QT_WHEELS = ("PySide6_Essentials", "shiboken6")
_IN_PUBLIC_DOMAIN = ("libsqlite",)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


class Component(NamedTuple):
    name: str
    version: str
    licence: str
    texts: Mapping[str, Path]


def components(environment: Path, site: Path) -> Iterator[Component]:
    for name, version, licence, folder in conda_packages(environment):
        texts = {path.name: path for path in files_in(folder) if path.suffix.lower() != ".docx"}
        yield Component(name, version, licence, texts)
    for wheel, folder in distributions(site):
        if wheel.name in _QT_WHEELS:
            texts = {name: _COMMON / name for name in ("LGPL-3", "GPL-3")}
            yield Component(wheel.name, wheel.version, "LGPL-3.0-only", texts)
            continue
        named = (("-".join(path.relative_to(folder).parts), path) for path in files_in(folder))
        texts = {
            name.removeprefix("licenses-"): path
            for name, path in named
            if _LICENCE_FILE.search(name)
        }
        yield Component(wheel.name, wheel.version, _licence_of(wheel), texts)
    yield from_debian("Qt-third-party", QT_NOTICES)


def from_debian(name: str, notices: Path) -> Component:
    """Debian's notices refer to the commonest licences by their paths, so those come too."""
    cited = re.findall(r"common-licenses/([\w.+-]*\w)", notices.read_text(errors="replace"))
    texts = {each: _COMMON / each for each in cited if (_COMMON / each).is_file()}
    return Component(name, "", "several", {"NOTICES": notices, **texts})


def write_licences(folder: Path, bundled: list[Component]) -> None:
    parlour = Component("Parlour", "", "MIT", {"LICENSE": ROOT / "LICENSE"})
    lines = []
    for name, version, licence, texts in (parlour, *sorted(bundled, key=lambda c: c.name.lower())):
        if not texts and name not in _IN_PUBLIC_DOMAIN:
            raise PackagingError(f"{name} comes with no licence")
        for title, path in texts.items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name / title)
        lines.append(f"{name:<22}{version:<14}{licence if texts else 'public domain'}\n")
    write(folder / "README.txt", ((FILES / "licences.txt").read_text() + "".join(lines)).encode())


def _licence_of(wheel: Distribution) -> str:
    fields = wheel.metadata
    classifiers = (each for each in fields.get_all("Classifier", []) if each.startswith("License"))
    names = [
        *fields.get_all("License-Expression", []),
        *(each.rpartition(":: ")[2] for each in classifiers),
        *fields.get_all("License", []),
    ]
    return names[0].splitlines()[0] if names else "see its folder"
