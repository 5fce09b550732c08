import sys

import pytest

from parlour.catalog import GAMES
from parlour.core.cards import read_cards
from parlour.core.errors import ParlourError
from parlour.play.record import Record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")
RECORD = Record.numbered(next(game for game in GAMES if game.id == "patience"), 1)


@pytest.fixture
def peer():
    return pytest.importorskip("benchmarks.peer")


def program(folder, script):
    path = folder / "peer"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_the_seed_spells_out_the_deal(peer):
    seed = peer.exact_seed(RECORD.deal)
    cards = list(read_cards(" ".join(rank + suit for rank in "A23456789TJQK" for suit in "HDCS")))
    for place in range(1, 52):
        seed, other = divmod(seed, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    assert (tuple(cards), seed) == (RECORD.deal, 0)


def test_the_peer_is_asked_to_solve_the_deal(peer, tmp_path):
    peer.seconds(program(tmp_path, 'echo "$@" > "$0.asked"; echo Impossible'), RECORD)
    asked = (tmp_path / "peer.asked").read_text().split()
    assert asked == ["solve", "exact", str(peer.exact_seed(RECORD.deal)), "3"]


def test_a_program_that_gives_no_verdict_is_not_timed(peer, tmp_path):
    with pytest.raises(ParlourError, match="gave no verdict"):
        peer.seconds(program(tmp_path, "echo hello"), RECORD)
