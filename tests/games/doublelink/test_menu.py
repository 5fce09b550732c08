import pytest

from parlour.catalog import find_game
from parlour.core.preferences import THEME
from parlour.core.scene import Rect, Size
from parlour.core.settings import Preferences
from parlour.games.doublelink import settings
from parlour.games.doublelink.menu import Menu, Order
from parlour.games.doublelink.menu_scene import Spot, click, current_key, menu_scene

GAME = find_game("doublelink")


@pytest.fixture
def menu():
    return Menu(GAME.option_settings, Preferences())


def press(menu, keys):
    return [menu.press(key) for key in keys.split()][-1]


def choose(menu, *labels):
    for label in labels:
        for _row in menu.pages[-1].page.rows:
            if menu.row.label != label:
                menu.press("Down")
        assert menu.row.label == label
        order = menu.press("Enter")
    return order


def test_enter_begins_the_game(menu):
    assert menu.press("Enter") is Order.BEGIN


def test_arrows_set_the_options_and_stop_at_their_ends(menu):
    press(menu, "Down Left Down Left Right Right Down" + " Right" * 12)
    assert GAME.preferred_options(menu.preferences) == {"level": "2", "speed": "9", "next": "no"}


def test_other_options_lead_everywhere_and_esc_comes_back(menu):
    assert choose(menu, "Other Options", "High Scores") is Order.HIGH_SCORES
    assert choose(menu, "Game Info") is Order.INFO
    choose(menu, "Sound Type", "Beeper", "Back", "Graphics Type", "Retro EGA")
    assert (menu.preferences[settings.SOUND_TYPE], menu.preferences[THEME]) == ("beeper", "ega")
    press(menu, "Esc Esc Esc")
    assert menu.row.label == "Other Options"


@pytest.mark.parametrize("refused", ["A", "F1", "F2", "F10", "F11", "Tab"])
def test_a_clash_or_a_reserved_key_is_refused(menu, refused):
    choose(menu, "Other Options", "Redefine Keys")
    press(menu, f"A {refused}")
    assert menu.note.startswith(refused)
    press(menu, "D Enter Left Up Q")
    assert list(settings.keys_of(menu.preferences).values()) == [
        "A",
        "D",
        "Enter",
        "Left",
        "Up",
        "Q",
    ]
    choose(menu, "Handling", "Usual Keys")
    assert settings.keys_of(menu.preferences) == settings.USUAL_KEYS


def test_esc_leaves_the_keys_as_they_were(menu):
    choose(menu, "Other Options", "Redefine Keys")
    press(menu, "A D W S Esc")
    assert (menu.wanted, menu.preferences) == (None, Preferences())


@pytest.mark.parametrize("stored", ["Right", "Esc", ""])
def test_stored_keys_that_cannot_be_played_with_give_the_usual_ones(stored):
    assert settings.keys_of(Preferences({"doublelink.key-left": stored})) == settings.USUAL_KEYS


def test_a_click_on_a_gauge_or_an_arrow_sets_the_level(menu):
    scene = menu_scene(menu, Size(640, 380))
    gauge = scene.by_key[f"gauge:{Spot(0, 2)}"].rect
    click(menu, Spot.read(scene.active_at(*gauge.centre).key))
    click(menu, Spot(0, 2, "Left"))
    assert GAME.preferred_options(menu.preferences)["level"] == "9"


@pytest.mark.parametrize("area", [Size(640, 380), Size(600, 800), Size(3840, 2060)])
@pytest.mark.parametrize(
    "path", [(), ("Other Options", "Handling"), ("Other Options", "Redefine Keys")]
)
def test_every_page_fits_and_names_its_current_row(menu, area, path):
    if path:
        choose(menu, *path)
    scene, whole = menu_scene(menu, area), Rect(0, 0, *area).grown(1)
    assert all(whole.united(item.rect) == whole for item in scene.items)
    assert scene.by_key[current_key(menu)].name
