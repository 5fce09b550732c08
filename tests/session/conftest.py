from tests.store.fixtures import data, open_data, profile, reopen, watch  # noqa: F401
