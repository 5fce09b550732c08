"""Poker Solitaire, played through the window."""

import pytest

from parlour.core.preferences import THEME
from parlour.core.rules import Status
from parlour.core.scene import Label, Shade
from parlour.games.poker import settings
from parlour.games.poker.hands import Hand
from parlour.games.poker.rules import CELLS, ROWS
from parlour.store.results import Kind
from parlour.window.games.poker.screens import Curtain, ScoringChart, SetUp


@pytest.fixture
def poker(window):
    window.context.prefer(settings.SHOW_SHUFFLE, False)
    window.deal("poker")
    return window


def fill_by_mouse(window):
    for cell in CELLS[window.history.cursor : -1]:
        window.click(str(cell))


def high_scores(window):
    return [entry.score for entry in window.context.data.high_scores(window.screen.game)]


def test_a_game_by_keyboard_alone(poker):
    for place in range(24):
        poker.press("Space" if place % 2 else "Return", "Right", *["Down"] * (place % 5 == 4))
    assert poker.history.moves == CELLS[:-1]
    assert poker.history.outcome.status is Status.FINISHED
    assert high_scores(poker) == [poker.history.outcome.score]


def test_each_line_shows_its_points_with_the_total(poker):
    fill_by_mouse(poker)
    items, state = poker.board.scene.by_key, poker.history.state
    shown = [items[f"row {number} points"].look.text for number in range(1, 6)]
    assert shown == [str(state.hand_in(row).points) for row in ROWS]
    assert items["total"].look.text == str(poker.history.outcome.score)


def test_the_card_can_be_dragged_but_not_onto_another(poker):
    poker.drag(str(poker.history.state.deck[0]), "c3")
    poker.click("c3")
    assert poker.history.cursor == 1
    assert poker.message.startswith("C3 already holds")


def test_the_panel_shows_only_cards_that_have_not_appeared(poker):
    deck, items = poker.history.state.deck, poker.board.scene.by_key
    assert items[f"unseen {deck[0]}"].look.text == "·"
    assert items[f"unseen {deck[1]}"].look.text != "·"


def test_undo_keeps_a_game_off_the_high_scores(poker):
    poker.click("e5")
    poker.press("Ctrl+Z")
    fill_by_mouse(poker)
    assert high_scores(poker) == []


def test_number_keys_change_the_set_up_which_is_kept_and_obeyed(poker):
    poker.press("F3")
    assert isinstance(poker.shell.currentWidget().dialog, SetUp)
    assert poker.shell.findChild(Curtain)
    poker.press("5", "7", "8", "Return")
    kept = poker.context.data.look_at(poker.context.profile.player).preferences
    assert (kept[settings.CARD_SPEED], kept[settings.KEEP_HIGH_SCORES]) == (6, False)
    fill_by_mouse(poker)
    assert (high_scores(poker), poker.context.profile.statistics(poker.screen.game).played) == (
        [],
        0,
    )


def test_the_chart_and_the_help_take_their_points_from_the_rules(poker):
    poker.press("F5")
    assert isinstance(poker.shell.currentWidget().dialog, ScoringChart)
    poker.press("Esc")
    assert poker.shell.currentWidget() is poker.screen
    captions = [example.caption for example in poker.board.table.examples()]
    assert captions == [f"{hand.label}: {hand.points}" for hand in Hand][:-1]


@pytest.mark.parametrize(("key", "kept"), [("F10", True), ("Alt+X", False)])
def test_exiting_saves_or_discards_the_game_uncounted(poker, key, kept):
    game, profile = poker.screen.game, poker.context.profile
    poker.click("a1")
    poker.press(key)
    assert not poker.shell.isVisible()
    assert (game in poker.context.attempts.suspended(), profile.statistics(game).played) == (
        kept,
        0,
    )


def test_a_click_during_the_shuffle_only_ends_it(window):
    window.deal("poker")
    window.click("a1")
    assert window.history.cursor == 0
    window.assert_screen_is_state()


def test_a_hint_shades_each_cell_by_its_expected_score(poker):
    poker.board.show_values(dict(zip(CELLS, (130, 124, 100), strict=False)))
    items = poker.board.scene.by_key
    assert [items[f"shade {cell}"].look for cell in CELLS[:3]] == [Shade(1), Shade(0.2), Shade(0)]
    assert isinstance(items["value a1"].look, Label)


def test_a_new_high_score_is_signed_by_typing(poker, qtbot):
    fill_by_mouse(poker)
    poker.press("F8")
    qtbot.waitUntil(lambda: not poker.shell.findChildren(Curtain))
    poker.press("B", "O", "Return")
    assert poker.shell.currentWidget() is poker.screen
    assert [entry.name for entry in poker.context.data.high_scores(poker.screen.game)] == ["bo"]


def test_a_hints_shading_goes_when_the_hint_does(poker):
    poker.press("Ctrl+T")
    poker.board.show_values(dict.fromkeys(CELLS, 100))
    poker.press("Ctrl+P", "Esc")
    assert "shade a1" not in poker.board.scene.by_key


def test_there_is_no_best_score_until_an_unaided_game_sets_one(poker):
    poker.press("Ctrl+T")
    fill_by_mouse(poker)
    assert "Best –" in poker.screen.end_panel.detail.text()


def test_another_ending_after_undo_claims_no_high_score(poker):
    fill_by_mouse(poker)
    first = high_scores(poker)
    poker.press("Ctrl+Z")
    poker.click(str(CELLS[-1]))
    assert "High score" not in poker.screen.end_panel.headline.text()
    assert "first result stands" in poker.screen.end_panel.detail.text()
    assert high_scores(poker) == first


def test_playing_on_from_the_review_of_a_finished_game_is_a_new_assisted_one(poker):
    fill_by_mouse(poker)
    poker.press("Ctrl+E", "Left", "Left", "Return")
    fill_by_mouse(poker)
    totals = poker.context.profile.statistics
    assert [totals(poker.screen.game, kind).played for kind in Kind] == [1, 1, 0]


def test_the_keys_fit_the_narrowest_window_in_the_widest_type(poker, qtbot):
    poker.context.prefer(THEME, "ega")
    poker.shell.resize(600, 480)
    keys = poker.screen.keys
    qtbot.waitUntil(lambda: keys.row.sizeHint().width() <= keys.width() == 600)
