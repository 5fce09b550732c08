"""The Windows installer. It is built on Linux, and its kernels are compiled under Wine."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from packager import licences, pruning, wine
from packager.art import draw_art
from packager.bundle import Bundle
from packager.bytecode import pack_bytecode
from packager.steps import (
    DIST,
    FILES,
    PackagingError,
    Word,
    emptied,
    files_in,
    matching,
    run,
    step,
    write,
)
from parlour import __version__

INSTALLER = DIST / f"parlour-{__version__}-windows-setup.exe"
# Wine has many libraries that Windows does not come with, so it would hide a missing one.
_PART_OF_WINDOWS = """
advapi32 authz bcrypt comdlg32 d3d11 d3d12 d3d9 dwmapi dwrite dxgi gdi32 icuuc imm32 iphlpapi
kernel32 mpr mscms netapi32 ntdll ole32 oleaut32 setupapi shell32 shlwapi uiautomationcore user32
userenv uxtheme version winmm ws2_32 wtsapi32
"""
_LAUNCHERS = {
    "parlour.exe": ('-DMODULE="parlour.cli"',),
    "parlour-window.exe": ('-DMODULE="parlour.cli.windowed"', "-DWINDOWED", "-mwindows"),
}


class WindowsBundle(Bundle):
    system = "windows"
    tools = {**Bundle.tools, **wine.TOOLS, "makensis": "nsis", "icotool": "icoutils"}  # noqa: RUF012
    conda_platform = "win-64"
    conda_pins = (
        *("python==3.11.16", "bzip2==1.0.8", "libexpat==2.8.1", "libffi==3.7.0"),
        *("liblzma==5.8.3", "libsqlite==3.53.4", "libzlib==1.3.2", "vc14_runtime==14.51.36247"),
    )
    wheel_platforms = ("win_amd64",)
    qt_plugins = (
        *("iconengines/qsvgicon.dll", "imageformats/qsvg.dll"),
        *("platforms/qoffscreen.dll", "platforms/qwindows.dll"),
    )
    python = "runtime/python.exe"
    library = "runtime/Lib"

    def _copy_python(self, conda: Path, top: Path) -> None:
        runtime = top / "runtime"
        shutil.copytree(conda / "Lib", top / self.library)
        for path in matching(conda, ("python.exe", "*.dll", "DLLs/*.pyd", "Library/bin/*.dll")):
            shutil.copy(path, runtime)
        pruning.prune_python(top / self.library, runtime)
        write(runtime / "python311._pth", b".\nLib\nLib/site-packages\n")

    def _finish_binaries(self, top: Path, conda: Path, loaded: list[Path]) -> None:
        needed = pruning.prune_libraries(top, [top / self.python, *loaded])
        needed -= {f"{name}.dll" for name in _PART_OF_WINDOWS.split()}
        if missing := sorted(name for name in needed if not name.startswith("api-ms-win-")):
            raise PackagingError(f"neither bundled nor part of Windows: {' '.join(missing)}")

    def _other_components(self) -> list[licences.Component]:
        packages = {"NSIS": "nsis-common", "MinGW-w64": "mingw-w64-common"}
        return [
            licences.from_debian(name, Path("/usr/share/doc", package, "copyright"))
            for name, package in packages.items()
        ]

    def _speed_up_imports(self) -> None:
        # The LGPL lets a player replace Qt and PySide.
        pack_bytecode(self.folder / self.library, "parlour", ("PySide6", "shiboken6"))

    @contextmanager
    def _running_environment(self) -> Iterator[None]:
        with wine.running(self.work / "wine", wine.stand_ins(self.work)):
            yield

    def _run_python(self, top: Path, *words: Word, env: Mapping[str, str] | None = None) -> str:
        arguments = (wine.windows_path(each) if isinstance(each, Path) else each for each in words)
        settings = {**wine.settings(self.work / "wine"), **(env or {})}
        return run("wine", top / self.python, "-B", *arguments, env=settings)

    def _add_launchers(self) -> None:
        art = emptied(self.work / "art")
        draw_art(art)
        resources = art / "resources.o"
        (art / "version.h").write_text(
            f'#define VERSION "{__version__}"\n'
            f"#define VERSION_NUMBERS {__version__.replace('.', ',')},0\n"
        )
        windres = wine.COMPILER.replace("gcc", "windres")
        run(windres, "-I", art, "-I", FILES, FILES / "launcher.rc", resources)
        for name, options in _LAUNCHERS.items():
            run(
                *(wine.COMPILER, "-municode", "-Os", "-s", "-Wall", "-Werror", *options),
                *(FILES / "launcher.c", resources, "-o", self.folder / name),
            )

    def _pack(self) -> list[Path]:
        values = {
            "VERSION": __version__,
            "BUNDLE": self.folder,
            "ART": self.work / "art",
            "KIBIBYTES": sum(path.stat().st_size for path in files_in(self.folder)) // 1024,
            "OUTPUT": INSTALLER,
        }
        with step(f"Packing {INSTALLER.name}"):
            definitions = (f"-D{name}={value}" for name, value in values.items())
            run("makensis", "-WX", "-INPUTCHARSET", "UTF8", *definitions, FILES / "installer.nsi")
        return [INSTALLER]
