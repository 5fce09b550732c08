"""What the coach's process lets go of."""

from parlour.games.glass.aims import plays_of
from parlour.games.glass.reach import _ways_to_empty
from parlour.worker.memory import clear_caches
from tests.games.glass.positions import drawn, jumps


def test_a_familys_bounded_caches_are_emptied_and_its_fixed_tables_are_kept():
    plays_of(drawn("RY"), jumps("a1-c1"))
    _ways_to_empty(0)
    clear_caches("parlour.games.poker.")
    assert plays_of.cache_info().currsize
    clear_caches("parlour.games.glass.")
    assert (plays_of.cache_info().currsize, _ways_to_empty.cache_info().currsize > 0) == (0, True)
