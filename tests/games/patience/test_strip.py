from dataclasses import replace
from itertools import combinations, product

import pytest

from parlour.core.cards import Card
from parlour.core.scene import Rect, Size
from parlour.core.settings import Preferences
from parlour.core.table import Pointer, Presentation
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST, Build
from parlour.games.patience.strip import LastChance, ReachArrow, SmallCard
from parlour.games.patience.table import PatienceTable
from tests.games.patience.positions import opening, played, position, random_walk, waste_tops

AREAS = [Size(*each) for each in ((640, 300), (640, 400), (400, 640), (800, 700), (3840, 2160))]
LONGEST = "AC 2C 3C 4C 5C 6C / KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"
WHOLE_STOCK = "AD 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD 7C 8C 9C TC JC QC KC AH 3H 5H 7H"


def scene(state, area=AREAS[1], **presentation):
    return PatienceTable().scene(state, area, Presentation(is_coached=True, **presentation))


def small_cards(shown):
    items = [item for item in shown.items if isinstance(item.look, SmallCard)]
    return sorted(items, key=lambda item: item.rect.x)


def arrows(shown):
    return {
        item.key.split()[1]: item.look.rises
        for item in shown.items
        if isinstance(item.look, ReachArrow)
    }


def test_the_strip_shows_the_seen_cards_in_order_and_no_others():
    state = played(opening(1), "twist twist")
    assert [item.look.card for item in small_cards(scene(state))] == [*state.waste, *[None] * 18]
    assert not small_cards(PatienceTable().scene(state, AREAS[1], Presentation()))


def test_the_raised_cards_are_those_that_drawing_reaches():
    for seed in range(1, 30):
        state = random_walk(seed, 15 + seed, 3, False)[0]
        items = [item for item in small_cards(scene(state)) if item.look.card is not None]
        top = min(item.rect.y for item in items)
        raised = {item.look.card for item in items if item.rect.y == top}
        reached = {card for tops in waste_tops(state) for card in tops}
        assert raised == reached & {item.look.card for item in items}


@pytest.mark.parametrize("turned", [2, 5, 0])
def test_arrows_show_what_taking_a_card_does_to_the_reach(turned):
    state = position("9H", stock="KC KD 8S JC JD JH QC QD QH", turned=turned)
    move, there = Build(Card.read("8S"), 0), state
    while there.waste[-1:] != (move.card,):
        there = RULES.play(there, TWIST).state
    # Only the next pass changes, and that begins with the waste empty.
    before, later = (
        {str(card) for tops in waste_tops(replace(each, turned=0)) for card in tops} - {"8S"}
        for each in (state, RULES.play(there, move).state)
    )
    expected = dict.fromkeys(later - before, True) | dict.fromkeys(before - later, False)
    assert expected
    assert arrows(scene(state, pointed=move)) == expected
    assert not arrows(scene(state))


def test_a_card_that_only_this_pass_reaches_is_marked():
    state = position("9H", stock="KC KD 8S JC JD JH QC QD QH", turned=2)
    shown = scene(state)
    marked = [item.key.split()[1] for item in shown.items if item.look == LastChance()]
    assert marked == ["KD", "JD", "QD"]
    assert "1×" in shown.by_key["strip legend"].look.text
    assert "1×" not in scene(replace(state, turned=3)).by_key["strip legend"].look.text


def test_the_strip_can_be_heard():
    state = position("9H", stock="KC 8S JC JD QC", turned=2, unseen=1)
    shown = scene(state, pointed=Build(Card.read("8S"), 0)).by_key
    assert shown["strip"].name == (
        "Drawing can reach eight of spades, jack of clubs. "
        "The next pass will miss eight of spades. "
        "The waste, from the bottom, is king of clubs, eight of spades. "
        "The stock, from the top, is jack of clubs, jack of diamonds. "
        "1 card of the stock is unseen."
    )
    assert shown["strip legend"].name == (
        "Once eight of spades is played, the next pass shows jack of diamonds. "
        "Once eight of spades is played, the next pass misses jack of clubs."
    )


def test_a_plan_that_begins_with_draws_is_pointed_at_from_the_strip():
    state = position("9H", stock="KC KD 8S")
    pointer = PatienceTable().point_plan(state, (TWIST, Build(Card.read("8S"), 0)))
    assert pointer == Pointer(("strip 8S",), "9H")
    assert pointer.sources[0] in scene(state).by_key
    assert PatienceTable().point_plan(state, (TWIST,)) == Pointer(("hand",))


@pytest.mark.parametrize(
    ("area", "left_handed", "classic"), list(product(AREAS, (False, True), (False, True)))
)
def test_the_strip_fits_covers_nothing_and_moves_only_a_long_pile(area, left_handed, classic):
    preferences = Preferences({"left-handed": left_handed, "patience.classic": classic})
    state = position(LONGEST, "9H / JH", stock=WHOLE_STOCK, turned=4)
    shown = scene(state, area, preferences=preferences)
    plain = PatienceTable().scene(state, area, Presentation(preferences))
    panel, cards = shown.by_key["strip"].rect, [item.rect for item in small_cards(shown)]
    assert Rect(0, 0, *area).overlap(panel) == pytest.approx(panel.width * panel.height)
    assert all(
        panel.contains(*rect[:2]) and panel.contains(rect.right, rect.bottom) for rect in cards
    )
    assert not any(one.overlap(other) for one, other in combinations(cards, 2))
    assert min(rect.width for rect in cards) >= 16
    assert not any(shown.by_key[item.key].rect.overlap(panel) for item in plain.items)
    moved = {item.key for item in plain.items if shown.by_key[item.key] != item}
    assert moved <= set(LONGEST.split())
