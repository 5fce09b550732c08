from parlour.games.glass.rules import RULES
from parlour.games.glass.strandings import strandings
from tests.games.glass.positions import drawn


def boards(row, *moves):
    found = [drawn(row)]
    for move in moves:
        found.append(RULES.play(found[-1], RULES.read_move(move)).state)
    return found


def test_each_pane_left_is_put_down_to_the_move_after_which_it_had_no_use():
    found = strandings(boards("RYB..RY", "b1-d1", "f1-h1"))
    assert {number: fact.lit for number, fact in found.items()} == {1: ("a1", "d1"), 2: ("h1",)}


def test_a_win_strands_nothing_and_no_move_is_blamed_for_the_deal():
    assert strandings(boards("RY", "a1-c1")) == {}
    assert strandings(boards("RY.......B", "a1-c1"))[1].lit == ("c1",)
