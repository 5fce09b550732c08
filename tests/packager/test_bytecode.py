import json
import sys

import pytest

from packager import bytecode
from packager.steps import PackagingError, remove, run, write

SOURCES = {
    "standard.py": "WHO = 'standard'",
    "site-packages/standard.py": "WHO = 'impostor'",
    "site-packages/spare/__init__.py": "WHO = 'ours'",
    "site-packages/toy/__init__.py": "",
    "site-packages/toy/inner/__init__.py": "",
    "site-packages/toy/inner/deep.py": "def who(): return 'packed'",
    "site-packages/toy/inner/data.txt": "some data",
    "site-packages/toy/fast.py": "WHO = 'packed'",
    "site-packages/toy/fast.cp311-win_amd64.pyd": "",
}


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "PYTHON", "{}.{}".format(*sys.version_info))
    for name, text in SOURCES.items():
        write(tmp_path / name, text.encode())
    bytecode.compile_bytecode(tmp_path)
    bytecode.pack_bytecode(tmp_path, "toy", ["spare"])
    return tmp_path


def evaluate(library, expression):
    folders = [str(library), str(library / "site-packages")]
    program = (
        f"import sys; sys.path += {folders}; import toy.inner.deep, toy.fast, standard; "
        f"import json, importlib.resources; print(json.dumps({expression}))"
    )
    return json.loads(run(sys.executable, "-I", "-S", "-B", "-c", program))


def test_modules_come_from_the_pack_in_pythons_own_order(library):
    (library / "site-packages/toy/inner/deep.py").write_text("def who(): return 'source'")
    (library / "site-packages/toy/fast.py").write_text("WHO = 'left to Python'")
    found = evaluate(library, "[toy.inner.deep.who(), standard.WHO, toy.fast.WHO]")
    assert found == ["packed", "standard", "left to Python"]


def test_a_replaceable_package_can_be_replaced(library):
    remove([library / "site-packages/spare"])
    write(library / "site-packages/spare/__init__.py", b"WHO = 'theirs'")
    assert evaluate(library, "__import__('spare').WHO") == "theirs"


def test_without_the_pack_the_sources_are_used(library):
    (library / "site-packages/toy/inner/deep.py").write_text("def who(): return 'source'")
    (library / "bytecode.pack").unlink()
    assert evaluate(library, "toy.inner.deep.who()") == "source"


def test_a_packed_module_knows_its_source_and_its_data(library):
    source = str(library / "site-packages/toy/inner/deep.py")
    paths = evaluate(library, "[toy.inner.deep.__file__, toy.inner.deep.who.__code__.co_filename]")
    assert paths == [source, source]
    data = "(importlib.resources.files('toy.inner') / 'data.txt').read_text()"
    assert evaluate(library, data) == "some data"


def test_only_what_is_imported_without_the_pack_keeps_its_own_bytecode(library):
    kept = {
        (path.parents[1] / path.name.partition(".")[0]).relative_to(library).as_posix()
        for path in library.rglob("*.pyc")
    }
    packages = {f"site-packages/{name}/__init__" for name in ("toy", "spare")}
    assert kept == {"standard", "packed_imports", *packages}


def test_another_version_of_python_may_not_make_the_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "PYTHON", "2.7")
    with pytest.raises(PackagingError, match=r"hold Python 2\.7"):
        bytecode.compile_bytecode(tmp_path)
