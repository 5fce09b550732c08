from dataclasses import replace

from parlour.games.patience.rules import RULES
from parlour.games.patience.stuck import is_stuck, within_reach
from tests.games.patience.positions import (
    every_option,
    opening,
    plain_search,
    position,
    random_walk,
    small_position,
    waste_tops,
)


def has_advanced(start):
    def test(state):
        feet = [pile.down for pile in state.piles]
        higher = any(
            now > then for now, then in zip(state.foundations, start.foundations, strict=True)
        )
        return higher or state.stock != start.stock or feet != [pile.down for pile in start.piles]

    return test


@every_option
def test_no_moves_get_anywhere_from_a_stuck_position(draw, worry_back):
    states = [small_position(seed, 10 + seed % 30, draw, worry_back) for seed in range(300)]
    states += [random_walk(seed, 150, draw, worry_back)[0] for seed in range(1, 20)]
    stuck = [state for state in states if is_stuck(RULES.hide(state))]
    assert stuck
    for state in stuck:
        assert not plain_search(state, has_advanced(state), limit=60), state


def test_a_shift_is_no_purpose_unless_it_frees_a_card():
    state = position("2C / 9S 8H", "3C / 9C", stock="JD")
    assert is_stuck(state)
    assert not is_stuck(replace(state, foundations=(0, 0, 0, 8)))


def test_a_card_that_twisting_cannot_reach_is_no_help():
    state = position("2C / 9S", stock="8H 4D 4C")
    assert is_stuck(state)
    assert not is_stuck(replace(state, draw=1))


def test_a_card_worried_back_may_give_a_home():
    state = position("9D / 4S", "9H / 6C", stock="JD", off=(0, 5, 0, 0))
    assert is_stuck(state)
    assert not is_stuck(replace(state, worry_back=True))


def test_neither_an_unseen_hand_nor_a_won_game_is_stuck():
    assert not any(is_stuck(opening(number)) for number in range(1, 50))
    assert not is_stuck(position(off=(13, 13, 13, 13)))


def test_the_reach_is_what_twisting_brings_up():
    for seed in range(40):
        state = small_position(seed, 30, 3, False)
        assert set(within_reach(state)) == {card for top in waste_tops(state) for card in top}
