from itertools import combinations

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.cards import DECK, Card
from parlour.core.rules import after
from parlour.core.scene import RankCard, Rect, Size
from parlour.core.settings import Preferences
from parlour.core.table import Presentation, Tally
from parlour.games.pleasures.state import DEAL
from parlour.games.pleasures.wording import rule_for
from parlour.play.record import Record

every_game = pytest.mark.parametrize(
    "game", [game for game in GAMES if game.family == "pleasures"], ids=lambda game: game.id
)
AREAS = (Size(640, 394), Size(600, 814), Size(1920, 990))


def scene_of(game, state, area, **chosen):
    preferences = Preferences({key.replace("_", "-"): value for key, value in chosen.items()})
    return game.table().scene(state, area, Presentation(preferences, tally=Tally(0, 0)))


@every_game
@pytest.mark.parametrize("left_handed", [False, True])
def test_the_groups_are_pictured_on_spare_cloth(game, left_handed):
    for area in AREAS:
        scene = scene_of(game, Record.numbered(game, 1).opening(), area, left_handed=left_handed)
        panel = scene.by_key["legend"].rect
        small = [item.rect for item in scene.items if isinstance(item.look, RankCard)]
        assert len(small) == sum(len(example.cards) for example in game.table().examples())
        assert min(rect.width for rect in small) >= 16
        assert all(rect.overlap(panel) == pytest.approx(rect.width * rect.height) for rect in small)
        assert not any(one.overlap(other) for one, other in combinations(small, 2))
        assert panel.overlap(Rect(0, 0, *area)) == pytest.approx(panel.width * panel.height)
        assert not any(item.rect.overlap(panel) for item in scene.items if item.look.solid)


def test_the_picture_has_the_courts_values_and_can_be_turned_off():
    game = find_game("twelves")
    state = Record.numbered(game, 1).opening()
    looks = {item.look for item in scene_of(game, state, AREAS[0]).items}
    assert {RankCard("J", "11"), RankCard("A", "1"), RankCard("Q"), RankCard("K")} <= looks
    bare = scene_of(game, state, AREAS[0], **{"pleasures.show-groups": False})
    assert ("legend" in bare.by_key, "reserves caption" in bare.by_key) == (False, True)


@pytest.mark.parametrize(
    ("game", "card", "rule"),
    [
        ("seventeens", "3S", "a 3 goes with an ace and a 2"),
        ("seventeens", "9S", "a 9 goes with an 8"),
        ("thirteens", "KS", "a king goes alone"),
        ("twelves", "QS", "a queen goes with a king"),
        ("tens", "TS", "a 10 goes with all the others of its rank"),
        ("fifteens", "JS", "a jack goes with a 10, a queen and a king of its suit"),
    ],
)
def test_a_refusal_can_name_the_rule(game, card, rule):
    assert rule_for(find_game(game).rules.variant, Card.read(card)) == rule


@every_game
def test_every_card_has_a_rule(game):
    assert all(" goes " in rule_for(game.rules.variant, card) for card in DECK)


@pytest.mark.parametrize("area", AREAS)
def test_the_longest_piles_of_fourteens_show_their_ranks_whole(area):
    game = find_game("fourteens")
    state = after(game.rules, Record.numbered(game, 2).opening(), [DEAL] * 9)
    scene = scene_of(game, state, area)
    upper, lower = (scene.by_key[str(card)].rect for card in state.piles[0][:2])
    assert (lower.y - upper.y) / upper.height > 0.204  # Where a large index ends.


def test_a_long_discard_is_abbreviated_with_suit_symbols():
    game = find_game("fifteens")
    state, move = game.rules.start(game.rules.deal(1), {}), game.rules.read_move("KH+QH+JH+TH")
    assert game.table().abbreviate(state, move) == "K♥+Q♥+J♥+10♥"
