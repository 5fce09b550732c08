import gc
import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

from parlour.search.coach import Effort

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Every full collection of garbage would go through all the modules and tests again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def data_file(tmp_path, monkeypatch):
    """Keeps every test away from the developer's own games."""
    path = tmp_path / "parlour.sqlite"
    monkeypatch.setenv("PARLOUR_DATA", str(path))
    return path


@pytest.fixture(autouse=True)
def log_file(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.getbasetemp() / "logs" / f"{uuid4()}.log"
    monkeypatch.setenv("PARLOUR_LOG", str(path))
    return path


@pytest.fixture(scope="session")
def reference_data():
    """Outside files that may lie beside the checkout, but are not ours to ship."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data is not in ../shared/data")
    return folder


@pytest.fixture
def quick_glass(monkeypatch):
    """Has Stained Glass's coach search only briefly, for a test that needs no good line."""
    from parlour.games.glass.coach import adviser  # It loads Numba.

    monkeypatch.setitem(adviser.LIMITS, Effort.NORMAL, adviser.LIMITS[Effort.QUICK])
