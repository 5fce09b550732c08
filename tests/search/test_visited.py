import pytest

from parlour.search.visited_kernels import (
    FIRST_NOTE,
    KEY,
    MOST_WORDS,
    find_row,
    first_visit,
    new_table,
    new_visited,
)


def test_a_roomy_table_remembers_every_key():
    visited = new_visited(1000)
    assert all(first_visit(visited, key) for key in range(1, 200))
    assert not any(first_visit(visited, key) for key in range(1, 200))


def test_a_crowded_table_never_claims_a_new_key():
    visited = new_visited(1)
    assert all(first_visit(visited, key) for key in range(-500, 500))


@pytest.mark.parametrize("key", [0, 7, -7])
def test_notes_are_found_again(key):
    table = new_table(64, notes=1)
    row, found = find_row(table, key, 4)
    assert not found
    table[row, KEY], table[row, FIRST_NOTE] = key, 99
    assert find_row(table, key, 4) == (row, True)


@pytest.mark.parametrize("notes", range(4))
def test_no_table_outgrows_the_limit(notes):
    assert MOST_WORDS / 2 < new_table(2**40, notes).size <= MOST_WORDS
