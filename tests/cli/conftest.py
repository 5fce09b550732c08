import json
from typing import NamedTuple

import pytest

from parlour.cli import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def parlour(capsys):
    """Runs a command: a string is split into words, and a path is one word."""

    def run(*parts):
        words = (part.split() if isinstance(part, str) else [str(part)] for part in parts)
        status = main([word for some in words for word in some])
        return Finished(status, *capsys.readouterr())

    return run
