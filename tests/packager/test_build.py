import re

import pytest

from packager import downloads, licences, pruning
from packager.linux import LinuxBundle
from packager.steps import PackagingError, files_in, stage, write
from packager.windows import WindowsBundle


def make(folder, *names):
    for name in names:
        write(folder / name, b"")


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in files_in(folder)}


def test_a_stage_is_made_again_only_if_its_inputs_change_or_it_failed(tmp_path):
    folder, source, made = tmp_path / "stage", tmp_path / "source", []

    def fill(folder):
        made.append(names_in(folder))
        make(folder, "result")
        if source.read_text() == "bad":
            raise PackagingError

    for text, pin in ("one", "1"), ("one", "1"), ("two", "1"), ("two", "2"):
        source.write_text(text)
        stage(folder, fill, source, pin)
    assert made == [set()] * 3
    source.write_text("bad")
    with pytest.raises(PackagingError):
        stage(folder, fill, source, "2")
    source.write_text("two")
    stage(folder, fill, source, "2")
    assert made == [set()] * 5


def test_only_libraries_that_something_needs_are_kept(tmp_path):
    links = {
        "QtCore.abi3.so": {"libQt6Core.so.6"},
        "libQt6Core.so.6": {"libicu.so.73", "libc.so.6"},
        "libicu.so.73": {"libQt6Core.so.6"},
        "libqxcb.so": set(),
        "_sqlite3.pyd": {"SQLite3.DLL"},
        "sqlite3.dll": set(),
    }
    make(tmp_path, *links, "other/sqlite3.dll", "notes.txt", "qml/libQt6Qml.so.6", "tk.dll")
    lacking = pruning.prune_libraries(
        tmp_path, [tmp_path / "libqxcb.so"], lambda path: links[path.name]
    )
    assert names_in(tmp_path) == {*links, "other/sqlite3.dll", "notes.txt"}
    assert lacking == {"libc.so.6"}
    assert not (tmp_path / "qml").exists()


def test_every_qt_module_that_parlour_imports_is_kept(tmp_path):
    sources = "".join(path.read_text() for path in downloads.ROOT.glob("src/**/*.py"))
    used = {f"PySide6/{name}.pyd" for name in re.findall(r"PySide6\.(Qt\w+)", sources)}
    make(tmp_path, *used, "PySide6/QtQml.pyd", "PySide6/designer.exe", "numba/tests/test.py")
    assert pruning.prune_wheels(tmp_path, []) == []
    assert names_in(tmp_path) == used != set()
    with pytest.raises(PackagingError, match="no plug-in platforms/qwindows"):
        pruning.prune_wheels(tmp_path, ["platforms/qwindows.dll"])


def test_a_wheel_that_is_not_pinned_is_named(tmp_path):
    for name in ("PySide6_Essentials", "rich", "colorama"):
        write(tmp_path / f"{name}.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n".encode())
    loose = downloads.unpinned(tmp_path, "pyside6-essentials==1.0\nrich==2.0\n")
    assert loose == ["colorama==1.0", "rich==1.0"]


@pytest.mark.parametrize("bundle", [LinuxBundle, WindowsBundle])
def test_every_conda_package_is_pinned(bundle):
    assert all(re.fullmatch(r"[\w-]+==[\d.]+", pin) for pin in bundle.conda_pins)
    assert any(pin.startswith(f"python=={downloads.PYTHON}.") for pin in bundle.conda_pins)


def test_licences_are_listed_and_none_may_be_missing(tmp_path):
    write(text := tmp_path / "COPYING", b"Do as you please")
    library = licences.Component("library", "1.2", "0BSD", {"COPYING": text})
    licences.write_licences(folder := tmp_path / "licences", [library])
    assert names_in(folder) == {"README.txt", "Parlour/LICENSE", "library/COPYING"}
    assert re.search(r"^library +1\.2 +0BSD$", (folder / "README.txt").read_text(), re.M)
    with pytest.raises(PackagingError, match="library comes with no licence"):
        licences.write_licences(folder, [library._replace(texts={})])
