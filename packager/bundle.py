"""The folder that every package holds: Python, the wheels, Parlour and its compiled kernels."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from packager import downloads, licences, pruning
from packager.bytecode import compile_bytecode
from packager.steps import (
    FILES,
    ROOT,
    PackagingError,
    Word,
    emptied,
    link_tree,
    run,
    stage,
    step,
)
from parlour.search.processor import LEVELS

TOUR = Path(__file__).with_name("tour.py")
_RECIPE = ("bundle.py", "bytecode.py", "licences.py", "pruning.py")


class Bundle(ABC):
    """A subclass says how one system differs. Each stage is a folder under `work`."""

    system: ClassVar[str]
    tools: ClassVar[Mapping[str, str]] = {
        "objdump": "binutils",
        str(licences.QT_NOTICES): "libqt6core6",
    }
    conda_platform: ClassVar[str]
    conda_pins: ClassVar[Sequence[str]]
    wheel_platforms: ClassVar[Sequence[str]]
    qt_plugins: ClassVar[Sequence[str]]
    python: ClassVar[str]
    library: ClassVar[str]
    """`python` and `library` are the interpreter and its standard library, within the bundle."""

    def __init__(self, work: Path, jobs: int) -> None:
        self.work, self.jobs = work / self.system, jobs
        self.folder = self.work / "bundle"

    @classmethod
    def site(cls, top: Path) -> Path:
        return top / cls.library / "site-packages"

    def build(self) -> list[Path]:
        """Builds the system's packages, and returns their paths."""
        conda = downloads.conda_environment(
            self.work / "conda", self.conda_platform, self.conda_pins
        )
        wheels = downloads.wheels(self.work / "wheels", self.wheel_platforms)
        recipe = [Path(__file__).with_name(name) for name in (*_RECIPE, f"{self.system}.py")]
        with self._running_environment():
            runtime = stage(
                self.work / "runtime",
                lambda top: self._make_runtime(top, conda, wheels),
                *(*recipe, downloads.CONSTRAINTS, FILES / "licences.txt", ROOT / "LICENSE"),
            )
            link_tree(runtime, emptied(self.folder))
            self._add_parlour()
        self._add_launchers()
        return self._pack()

    def _make_runtime(self, top: Path, conda: Path, wheels: Path) -> None:
        """Makes the part of the bundle that stays the same when Parlour's sources change."""
        site = self.site(top)
        self._copy_python(conda, top)
        shutil.copytree(wheels, site)
        loaded = pruning.prune_wheels(site, self.qt_plugins)
        loaded += site.glob("llvmlite/binding/*llvmlite.*")
        self._finish_binaries(top, conda, loaded)
        compile_bytecode(top / self.library)
        bundled = [*licences.components(conda, wheels), *self._other_components()]
        licences.write_licences(top / "licences", bundled)

    def _add_parlour(self) -> None:
        package = self.site(self.folder) / "parlour"
        shutil.copytree(ROOT / "src/parlour", package, ignore=shutil.ignore_patterns("__pycache__"))
        compile_bytecode(package)
        self._speed_up_imports()
        cache = stage(self.work / "cache", lambda folder: None, downloads.CONSTRAINTS)
        (package / "kernels").mkdir()
        self._run_python(self.folder, TOUR, "--tidy", cache / "kernels")
        with step("Compiling the kernels"), ThreadPoolExecutor(self.jobs) as pool:
            first, *others = pool.map(lambda level: self._tour(level, cache), LEVELS)
        if differing := [game for each in others for game in each if each[game] != first[game]]:
            raise PackagingError(f"answers depend on the processor in {', '.join(differing)}")
        link_tree(cache / "kernels", package / "kernels")

    def _tour(self, level: str, cache: Path) -> dict[str, str]:
        """Runs the tour, which compiles every kernel into the cache, and returns its answers."""
        settings = {"NUMBA_CPU_NAME": level, "PARLOUR_CACHE": str(cache)}
        rows = map(json.loads, self._run_python(self.folder, TOUR, env=settings).splitlines())
        return {row["game"]: row["answers"] for row in rows}

    def _run_python(self, top: Path, *words: Word, env: Mapping[str, str] | None = None) -> str:
        return run(top / self.python, "-B", *words, env=env)

    def _speed_up_imports(self) -> None:  # noqa: B027
        """Only a system on which opening a file is slow needs to do anything."""

    @contextmanager
    def _running_environment(self) -> Iterator[None]:
        yield

    @abstractmethod
    def _copy_python(self, conda: Path, top: Path) -> None:
        """Copies Python, with a ._pth file that makes it ignore any other on the machine."""

    @abstractmethod
    def _finish_binaries(self, top: Path, conda: Path, loaded: list[Path]) -> None:
        """Supplies the libraries that are linked to or `loaded`, and no others."""

    @abstractmethod
    def _other_components(self) -> list[licences.Component]:
        """Lists what is bundled but came neither from conda-forge nor in a wheel."""

    @abstractmethod
    def _add_launchers(self) -> None: ...

    @abstractmethod
    def _pack(self) -> list[Path]: ...
