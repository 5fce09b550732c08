import shutil

import pytest

from packager import depends
from packager.steps import PackagingError, run, write

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("dpkg-shlibdeps", "nm"))), reason="needs Debian's packaging tools"
)


@pytest.fixture
def field_for(tmp_path):
    """Returns the Depends field of a package whose one library calls the functions given."""
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    debian = tmp_path / "debian"
    (debian / "parlour/DEBIAN").mkdir(parents=True)

    def field(**functions):
        calls = "".join(f"void {name}(void); {name}();" for name in functions)
        write(source := tmp_path / "toy.c", f"void toy(void) {{ {calls} }}".encode())
        library = debian / "parlour/libtoy.so"
        run("cc", "-shared", "-o", library, source, *(f"-l:{each}" for each in functions.values()))
        return depends.depends_field(debian, [library]).split(", ")

    return field


def test_the_build_machines_own_versions_are_not_required(field_for):
    field = field_for(ZSTD_decompress="libzstd.so.1", XGetXCBConnection="libX11-xcb.so.1")
    assert {"libzstd1 (>= 1.4.8)", "libx11-xcb1"} <= set(field)


def test_the_build_stops_if_a_lowered_version_may_be_too_low(field_for):
    with pytest.raises(PackagingError, match="libzstd has ZSTD_defaultCLevel"):
        field_for(ZSTD_defaultCLevel="libzstd.so.1")


@pytest.mark.parametrize("system", depends.SYSTEMS)
def test_the_build_stops_if_a_system_could_not_install_the_package(field_for, monkeypatch, system):
    versions = tuple("1.3.3" if each == system else "1.5" for each in depends.SYSTEMS)
    monkeypatch.setitem(depends.VERSIONS, "libzstd1", versions)
    with pytest.raises(PackagingError, match=rf"^{system} is not .* libzstd1 \(>= 1.4.8\)$"):
        field_for(ZSTD_decompress="libzstd.so.1")


@pytest.mark.parametrize(
    ("requirement", "lacking"),
    [
        ("libegl1", []),
        ("libc6 (>= 2.34)", []),
        ("libwayland-client0 (>= 1.20.0)", []),
        ("libxcb1 (>= 1.8)", []),
        ("libzstd1 (>= 1.5.2)", ["Ubuntu 22.04"]),
        ("libx11-xcb1 (>= 2:1.8.4)", ["Ubuntu 22.04"]),
        ("libc6 (>= 2.38)", ["Ubuntu 22.04", "Debian 12"]),
        ("libc6 (<< 2.37)", ["Ubuntu 24.04", "Debian 13"]),
        ("libicu72", ["Ubuntu 22.04", "Ubuntu 24.04", "Debian 12", "Debian 13"]),
    ],
)
def test_a_requirement_is_compared_with_what_each_system_has(requirement, lacking):
    assert [each for each in depends.SYSTEMS if not depends.is_met(requirement, each)] == lacking
