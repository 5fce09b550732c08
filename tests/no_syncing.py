"""A fixture for tests that use a data file, but are not about how it reaches the disk."""

import pytest

from parlour.store import disk, schema


@pytest.fixture(autouse=True)
def no_syncing(monkeypatch):
    """Making, opening and closing a data file would each wait for the disk several times."""
    migrate = schema.migrate

    def stop_syncing(connection):
        connection.execute("PRAGMA synchronous = OFF")

    def migrate_quickly(connection, *target):
        stop_syncing(connection)
        migrate(connection, *target)

    monkeypatch.setattr(disk, "sync_at_checkpoints", stop_syncing)
    monkeypatch.setattr(schema, "migrate", migrate_quickly)
