"""Deal numbers are a promise to players. If a pin fails, mend the code and never the pin."""

import hashlib

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.errors import NotationError
from parlour.games.doublelink.levels import level_field, nth_piece

NUMBERS = (1, 2, 1000, 4294967295)
FIRST_DECK = (
    "QS QD TD JH AC 9D KH TC 2D 8H 5S 3H 4S 9C 3S TS 3D 2C 7S 2S JS 7D 6H 7H 5D 4D "
    "AD 3C AS 4H 8S AH KS QH 8C QC 2H JD 6C 5H 7C 5C 9H 4C 6S JC 9S KD 6D KC TH 8D"
)
PINS = {
    "glass": (
        "RVGOBVVGOBRV/GGVYYGOBVROB/RORGGYBVVGOG/YOGBYGRYOGOY/RRVBVYORBYYB/RYORBBBORYVV",
        "47d43cd44b080615",
    ),
    "doublelink": ("1", "71f62d39a7e958c4"),
}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_numbered_deals_are_pinned(game):
    deals = [game.rules.write_deal(game.rules.deal(number)) for number in NUMBERS]
    assert (deals[0], digest("\n".join(deals))) == PINS.get(
        game.id, (FIRST_DECK, "1013f4d5ef2ee18b")
    )


def test_doublelink_levels_and_pieces_are_pinned():
    dealt = [
        (
            sorted(
                (str(cell), int(each.colour)) for cell, each in level_field(number, level).items()
            ),
            [tuple(map(int, nth_piece(number, place))) for place in range(200)],
        )
        for number in NUMBERS
        for level in (0, 15, 20, 30)
    ]
    assert digest(repr(dealt)) == "61db2a7d799ee6ad"


def test_the_games_keep_their_names():
    assert " ".join(game.id for game in GAMES) == (
        "patience tens elevens twelves thirteens fourteens fifteens sixteens seventeens "
        "poker glass doublelink"
    )


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("KLONDIKE", "patience"),
        ("10s", "tens"),
        ("10's", "tens"),
        ("17’S", "seventeens"),
        ("Stained Glass", "glass"),
        ("DoubleLink", "doublelink"),
    ],
)
def test_a_game_is_found_by_any_of_its_names(name, game_id):
    assert find_game(name).id == game_id


def test_an_unknown_game_is_refused_with_the_choices():
    with pytest.raises(NotationError, match=r"unknown game 'chess' .*patience, tens"):
        find_game("chess")
