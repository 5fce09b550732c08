"""Compiles a bundle's modules to bytecode, and packs that in one file."""

import marshal
import shutil
import sys
from collections.abc import Collection, Iterator
from importlib.util import cache_from_source
from pathlib import Path

from packager import packed_imports
from packager.downloads import PYTHON
from packager.steps import PackagingError, remove, run, write

_PYC_HEADER_BYTES = 16


def compile_bytecode(folder: Path) -> None:
    """Python will not check this bytecode by the sources' dates, which installers change.

    Bytecode is the same on every system, so our own Python makes it, which is quicker than Wine.
    """
    if f"{sys.version_info.major}.{sys.version_info.minor}" != PYTHON:
        raise PackagingError(f"the packages hold Python {PYTHON}, so it must run the build too")
    options = ("-q", "-f", "--invalidation-mode", "unchecked-hash")
    run(sys.executable, "-I", "-m", "compileall", *options, "-d", folder.name, folder)


def pack_bytecode(library: Path, package: str, replaceable: Collection[str]) -> None:
    """Packs the compiled modules of a standard library and of its site-packages.

    Importing `package` turns the pack on. Whatever may be imported before then keeps its own
    bytecode too. The `replaceable` packages stay out, since the pack would hide a replacement.
    """
    site = library / "site-packages"
    index: packed_imports.Index = {}
    contents = bytearray()
    for root in (site, library):
        for name, source in _modules_in(root):
            if name.partition(".")[0] in replaceable:
                continue
            code = Path(cache_from_source(str(source))).read_bytes()[_PYC_HEADER_BYTES:]
            index[name] = source.relative_to(library).parts, len(contents), len(code)
            contents += code
    write(library / packed_imports.PACK, marshal.dumps(index) + contents)

    loader = Path(shutil.copy(packed_imports.__file__, library))
    start = site / package / "__init__.py"
    with start.open("a") as file:
        file.write(f"\n__import__({loader.stem!r}).install()\n")
    caches = site.rglob("__pycache__")
    remove(each for each in caches if each.relative_to(site).parts[0] not in replaceable)
    compile_bytecode(loader)
    compile_bytecode(start)


def _modules_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """Leaves to Python any source that has an extension module of its name, which comes first."""
    extensions = {each.name.partition(".")[0] for each in folder.glob("*.pyd")}
    for path in sorted(folder.iterdir()):
        if (start := path / "__init__.py").is_file():
            yield prefix + path.name, start
            yield from _modules_in(path, f"{prefix}{path.name}.")
        elif path.suffix == ".py" and path.stem not in {"__init__", *extensions}:
            yield prefix + path.stem, path
