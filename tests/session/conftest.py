import pytest

from parlour.core import dates
from tests.no_syncing import no_syncing  # noqa: F401
from tests.session.windows import Calendar
from tests.store.fixtures import data, open_data, profile, reopen, watch  # noqa: F401


@pytest.fixture
def calendar(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr(dates, "now", calendar)
    return calendar
