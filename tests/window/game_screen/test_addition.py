"""The addition games, played through the window."""

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.cards import DECK, read_cards
from parlour.core.preferences import MOVE_ALERT
from parlour.games.pleasures.state import Discard
from parlour.play.record import Record
from tests.store.playing import losing
from tests.window.positions import random_game

ADDITION = [game.id for game in GAMES if game.family == "pleasures"]


def starting_with(name, text):
    first = read_cards(text)
    return Record(find_game(name), (*first, *(c for c in reversed(DECK) if c not in first)), {})


def played(window):
    return window.context.profile.statistics(window.screen.game).played


@pytest.mark.parametrize("name", ADDITION)
def test_each_game_can_be_won_by_clicking(window, name):
    record = random_game(name)
    window.open(record.up_to(0))
    for move in record.moves:
        sources, target = window.board.table.point(window.board.state, move)
        for key in (*sources, *[target] * bool(target)):
            window.click(key)
    assert window.history.moves == record.moves
    assert window.screen.end_panel.detail.text().startswith("Played 1  ·  Won 1 (100%)")


def test_the_running_total_shows_and_a_dead_end_says_why(window):
    window.open(starting_with("fifteens", "2C 4D 9S 8H"))
    window.click("2C")
    window.click("4D")
    assert window.message == "2♣ + 4♦ = 6"
    window.click("8H")
    assert window.message == (
        "Nothing on the table completes 2♣ + 4♦ + 8♥: a 2 goes with cards up to 9 that make 13 more"
    )
    window.click("9S")
    assert window.history.moves == (Discard.of(read_cards("2C 4D 9S")),)


def test_cards_that_must_touch_say_so(window):
    window.open(starting_with("sixteens", "9C 7D 2S 7H"))
    window.click("9C")
    window.click("7H")
    assert window.message == "9♣ + 7♥ do not touch"


def test_a_card_can_be_dropped_on_its_partner_or_chosen_by_keys(window):
    window.open(starting_with("tens", "9C AD 2S 8H"))
    window.drag("2S", "8H")
    window.press("Left", "Left", "Left", "Space", "Right", "Return")
    assert " ".join(map(str, window.history.moves)) == "8H+2S 9C+AD"


def test_the_move_alert_can_be_turned_off(window):
    window.open(starting_with("tens", "9C AD 8H 2S"))
    window.click("9C")
    window.click("AD")
    assert "discard" in window.message
    window.context.prefer(MOVE_ALERT, False)
    assert window.message == ""


def test_a_new_hand_is_free_until_the_first_discard(window):
    record = starting_with("fourteens", "9C 5D")
    window.open(record)
    window.click("deck")
    window.press("Ctrl+N")
    assert played(window) == 0
    window.open(record)
    window.drag("9C", "5D")
    window.press("Ctrl+R")
    assert (played(window), window.history.record.deal) == (1, record.deal)


@pytest.mark.parametrize("cheat", [True, False])
def test_f10_abandons_a_hand_uncounted_unless_cheating_is_off(window, cheat):
    window.context.cheat = cheat
    window.open(starting_with("tens", "9C AD 2S 8H"))
    window.drag("9C", "AD")
    window.press("F10")
    assert (window.history.cursor, played(window)) == (0 if cheat else 1, 0)


@pytest.mark.parametrize("cheat", [True, False])
def test_f10_works_on_a_hand_that_is_stuck_too(window, cheat):
    window.context.cheat = cheat
    window.open(losing().up_to(0))
    while moves := window.screen.game.rules.moves(window.history.state):
        window.screen.session.play(moves[0])
    assert played(window) == 1
    window.press("F10")
    assert played(window) == (0 if cheat else 1)
    assert cheat or "no-cheat" in window.screen.end_panel.detail.text()
