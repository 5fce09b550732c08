"""Imports modules from one file of bytecode. The Windows package holds a copy of this module.

Python makes several calls to the file system for each module, and the coach needs some 600
modules. Each still has its usual `__file__`, so data files, extension modules and tracebacks work.
"""

import marshal
import mmap
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType

PACK = "bytecode.pack"
"""The file holds an `Index`, and then each module's marshalled code."""
Index = dict[str, tuple[tuple[str, ...], int, int]]
"""Maps a module's name to the parts of its source's path, and to its code's offset and size."""


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, code: memoryview) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._code)
        # Python's own loader does this too, so that a traceback can find the source.
        sys.modules["_imp"]._fix_co_filename(code, self.path)
        return code


class _Finder:
    def __init__(self, library: str) -> None:
        self._library = library
        with open(os.path.join(library, PACK), "rb") as file:
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self._index: Index = marshal.loads(whole)
        length = max(offset + size for _parts, offset, size in self._index.values())
        self._contents = whole[-length:]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        parts, offset, size = self._index[name]
        source = os.path.join(self._library, *parts)
        loader = _Loader(name, source, self._contents[offset : offset + size])
        spec = ModuleSpec(name, loader, origin=source)
        spec.has_location = True
        if parts[-1] == "__init__.py":
            spec.submodule_search_locations = [os.path.dirname(source)]
        return spec


def install() -> None:
    """Built-in and frozen modules still come first. Python looks for any that the pack lacks."""
    with suppress(FileNotFoundError):  # Whoever wants to change a source deletes the pack.
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(os.path.dirname(__file__)))
