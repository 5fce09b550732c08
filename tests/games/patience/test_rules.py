import pytest

from parlour.core.cards import DECK, UNSEEN, read_cards, write_cards
from parlour.core.errors import IllegalMoveError, NotationError
from parlour.core.rules import Event, Status, settle_options
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import PILES, TWIST, BearOff, Build
from tests.games.patience.positions import every_option, opening, played, position, random_walk


def written_moves(state):
    return {str(move) for move in RULES.moves(state)}


def test_the_default_is_draw_three_without_worry_back():
    assert settle_options(RULES) == {"draw": "3", "worry-back": "no"}


def test_the_deal_goes_pile_by_pile_from_the_deepest_card():
    state = opening(write_cards(DECK))
    assert [len(pile.down) for pile in state.piles] == [0, 1, 2, 3, 4, 5, 6]
    assert [pile.up for pile in state.piles] == [(DECK[i],) for i in (0, 2, 5, 9, 14, 20, 27)]
    assert state.piles[2].down == DECK[3:5]
    assert (state.hand, state.waste) == (DECK[28:], ())


def test_building_is_down_in_alternating_colours():
    state = position("5S", "6H", "6D", "6C", "7H", "4C")
    assert written_moves(state) == {"5S-2", "5S-3", "6C-5", "twist"}


def test_any_face_up_card_moves_with_all_that_lies_on_it():
    state = played(position("2C / 9S 8H 7C 6D", "9C"), "8H-2")
    assert state.piles[:2] == position("2C / 9S", "9C 8H 7C 6D").piles[:2]


def test_only_a_king_fills_a_space():
    state = position("2C / KS QH", "2D / QD", "5C", "5D", "5H", "5S")
    assert written_moves(state) == {"KS-7", "twist"}


@pytest.mark.parametrize("move", ["AS-F", "AS-2"])
def test_an_uncovered_card_turns_up(move):
    step = RULES.play(position("9C 4D / AS", "2H"), RULES.read_move(move))
    assert step.state.piles[0] == position("9C / 4D").piles[0]
    assert Event.FLIPPED in step.events


def test_bearing_off_is_by_suit_from_the_ace():
    state = position("3S", "3C", "AH", "2D", off=(1, 0, 0, 2))
    assert {move for move in written_moves(state) if move.endswith("F")} == {"3S-F", "AH-F"}
    assert RULES.outcome(played(state, "3S-F AH-F")) == (Status.PLAYING, 5)


def test_a_card_comes_back_only_with_worry_back():
    assert "3S-1" not in written_moves(position("4H", off=(0, 0, 0, 3)))
    state = played(position("4H", off=(0, 0, 0, 3), worry_back=True), "3S-1")
    assert (state.piles[0].up, state.foundations) == (read_cards("4H 3S"), (0, 0, 0, 2))


@pytest.mark.parametrize(
    ("draw", "tops"), [(3, ["4C", "6C", "", "4C"]), (1, ["2C", "3C", "4C", "5C", "6C", "", "2C"])]
)
def test_twisting_turns_what_is_left_and_then_only_turns_over(draw, tops):
    state = position(stock="2C 3C 4C 5C 6C", draw=draw)
    for top in tops:
        state = played(state, "twist")
        assert write_cards(state.waste[-1:]) == top


def test_taking_the_top_of_the_waste_frees_the_card_beneath():
    state = played(position(stock="3C 2C AC 9H"), "twist AC-F 2C-F 3C-F twist")
    assert state.waste == read_cards("9H")


def test_the_third_idle_turn_over_in_a_row_loses():
    state = played(position("AS", stock="5C 6C"), "twist " * 5)
    assert RULES.outcome(state).status is Status.PLAYING
    lost = played(state, "twist")
    assert (RULES.outcome(lost).status, RULES.moves(lost)) == (Status.LOST, [])


def test_a_pass_in_which_a_card_moved_is_not_idle():
    state = played(position("AS", stock="5C 6C"), "twist " * 5 + "AS-F" + " twist" * 6)
    assert RULES.outcome(state).status is Status.PLAYING
    assert RULES.outcome(played(state, "twist")) == (Status.LOST, 1)


def test_the_last_card_off_wins():
    state = played(position("KS", off=(13, 13, 13, 12)), "KS-F")
    assert (RULES.outcome(state), RULES.moves(state)) == ((Status.WON, 52), [])


def test_the_player_has_seen_the_turned_cards_and_no_others():
    state = played(opening(1), "twist twist")
    hidden = RULES.hide(state)
    assert hidden.stock == state.stock[:6] + (UNSEEN,) * 18
    assert {card for pile in hidden.piles for card in pile.down} == {UNSEEN}
    assert RULES.hide(played(state, "twist " * 7)).stock == state.stock


@every_option
def test_the_listed_moves_are_exactly_those_that_can_be_played(draw, worry_back):
    builds = (Build(card, pile) for card in DECK for pile in range(PILES))
    candidates = [TWIST, *map(BearOff, DECK), *builds]
    for seed in range(1, 7):
        state, _ = random_walk(seed, 15 * seed, draw, worry_back)
        accepted = set()
        for move in candidates:
            try:
                RULES.play(state, move)
            except IllegalMoveError:
                continue
            accepted.add(move)
        assert accepted == set(RULES.moves(state)) == set(RULES.moves(RULES.hide(state)))


@pytest.mark.parametrize("text", ["twist", "5S-3", "TH-F"])
def test_notation_round_trips(text):
    assert str(RULES.read_move(text)) == text


def test_a_draw_is_read_by_the_name_that_the_window_gives_it():
    assert str(RULES.read_move("Draw")) == "twist"


@pytest.mark.parametrize("text", ["", "5S", "5S-0", "5S-8", "1S-F", "5S-3-4"])
def test_malformed_moves_are_refused(text):
    with pytest.raises(NotationError):
        RULES.read_move(text)
