import pytest

from packager.smoke.installations import Deb, Tarball, UnderWine
from packager.steps import PackagingError

NAMES = {
    Deb: "parlour_1.1.0_amd64.deb",
    Tarball: "parlour-1.1.0-linux-x86_64.tar.xz",
    UnderWine: "parlour-1.1.0-windows-setup.exe",
}


@pytest.mark.parametrize("kind", NAMES)
def test_the_previous_package_is_found_only_if_there_is_exactly_one(tmp_path, kind):
    with pytest.raises(PackagingError, match="it holds 0"):
        kind.package_in(tmp_path)
    for name in NAMES.values():
        (tmp_path / name).touch()
    assert kind.package_in(tmp_path).name == NAMES[kind]
    (tmp_path / kind.package.name).touch()
    with pytest.raises(PackagingError, match="it holds 2"):
        kind.package_in(tmp_path)
