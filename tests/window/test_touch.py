"""Playing by finger, with Qt's touch events. everywhere/ checks the size of each target."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScroller, QToolTip

from parlour.catalog import PATIENCE
from parlour.core.preferences import THEME
from parlour.core.scene import Rect, Size
from parlour.games.doublelink.cabinet import lay_out
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.pad import lay_out_pad
from parlour.window import room, touch
from parlour.window.games.doublelink.board import Mode
from parlour.window.games.glass.panic import PanicPage
from tests.store.careers import add_career, steady
from tests.window.games.doublelink.conftest import player  # noqa: F401
from tests.window.positions import patience


@pytest.fixture(scope="session")
def touch_screen(qapp):
    return QTest.createTouchDevice()


class Hand:
    """Each touch goes to the widget's window, as one from a real screen does."""

    def __init__(self, device):
        self._device, self._down = device, {}

    def press(self, widget, point=None, finger=0):
        self._top = widget.window()  # PySide forgets a window's handle along with its widget.
        self._window = self._top.windowHandle()
        self._send("press", finger, widget.mapTo(widget.window(), point or widget.rect().center()))

    def slide(self, offset, finger=0):
        start = self._down[finger]
        for step in range(1, 5):
            self._send("move", finger, start + offset * step / 4)

    def lift(self, finger=0):
        self._send("release", finger, self._down.pop(finger))

    def tap(self, widget, point=None):
        self.press(widget, point)
        self.lift()

    def _send(self, how, finger, point):
        sequence = QTest.touchEvent(self._window, self._device, False)
        for other in self._down.keys() - {finger}:
            sequence.move(other, self._down[other], self._window)
        getattr(sequence, how)(finger, point, self._window)
        if how != "release":
            self._down[finger] = point
        sequence.commit()
        QApplication.processEvents()


@pytest.fixture
def hand(touch_screen):
    return Hand(touch_screen)


def centre(rect):
    return QPoint(*map(round, rect.centre))


def test_the_controls_grow_when_the_first_finger_lifts_and_stay_so_in_another_theme(window, hand):
    window.deal("patience")
    menu = window.screen.toolbar.menu_button
    hand.press(window.board, window.spot("hand"))
    assert menu.height() < touch.FINGER
    hand.lift()
    assert window.history.cursor == 1
    window.qtbot.waitUntil(lambda: menu.height() >= touch.FINGER)
    window.context.prefer(THEME, "light")
    assert menu.sizeHint().height() >= touch.FINGER


def test_cards_are_dragged_and_a_long_press_on_the_cloth_plays_the_safe_ones(window, hand, qtbot):
    window.open(patience("5S", "6D", "6H", "AC", "2C", "TH", "JS", hand="3D 4D 4H"))
    touch.set_used(True)
    window.settle()
    hand.press(window.board, window.spot("5S"))
    hand.slide(window.spot("6H") - window.spot("5S"))
    hand.lift()
    cloth = QPoint(window.board.width() // 2, window.board.height() - 20)
    hand.tap(window.board, cloth)
    assert [str(move) for move in window.history.moves] == ["5S-3"]
    hand.press(window.board, cloth - QPoint(90, 0))
    qtbot.waitUntil(touch.is_held)
    hand.lift()
    assert str(window.history.moves[1]) == "AC-F"


def test_a_long_press_names_a_button_and_does_not_press_it(window, hand, qtbot):
    window.deal("patience")
    hand.press(window.screen.toolbar.menu_button)
    qtbot.waitUntil(QToolTip.isVisible)
    assert QToolTip.text() == "Menu (Ctrl+M)"
    hand.lift()
    assert QApplication.activePopupWidget() is None


def drag_up(hand, area, on=None):
    hand.press(on or area.viewport())
    hand.slide(QPoint(0, -80))
    QTest.qWait(50)  # The scroller moves on a timer.
    hand.lift()
    QScroller.scroller(area.viewport()).stop()
    return area.verticalScrollBar().value()


def test_a_page_scrolls_by_dragging_even_from_a_button_which_a_tap_still_presses(window, hand):
    window.shell.resize(room.SMALLEST)
    touch.set_used(True)
    window.shell.show_statistics()
    page = window.page
    assert drag_up(hand, page.findChild(room.Scroller), on=page.overview.tiles[1]) > 20
    assert page.games.game is None
    hand.tap(page.overview.tiles[0], QPoint(20, 100))
    assert page.games.game is PATIENCE


def test_a_list_scrolls_by_dragging_and_a_tap_chooses(window, hand):
    window.shell.resize(room.SMALLEST)
    touch.set_used(True)
    window.shell.show_practice()
    games = window.page.games
    assert (drag_up(hand, games) > 20, games.currentRow()) == (True, 0)
    hand.tap(games.viewport(), games.visualItemRect(games.item(5)).center())
    assert games.currentRow() == 5


def test_a_drop_down_list_scrolls_by_dragging_and_a_tap_chooses(window, hand):
    touch.set_used(True)
    window.shell.show_statistics()
    games = window.page.games
    games.setMaxVisibleItems(5)
    hand.tap(games)
    view = games.view()
    assert (drag_up(hand, view) > 20, view.isVisible(), games.game) == (True, True, None)
    hand.tap(view.viewport(), view.visualRect(games.model().index(4, 0)).center())
    assert games.currentIndex() == 4


def test_a_tap_on_the_chart_says_what_hovering_does(window, hand):
    add_career(window.context.profile, PATIENCE, 12, steady, random.Random(1))
    window.deal("patience")
    window.shell.show_statistics()
    chart = window.page.chart
    window.page.findChild(room.Scroller).ensureWidgetVisible(chart)
    hand.tap(chart)
    assert "score" in chart.caption()


@pytest.fixture
def unhurried(qapp):
    """Two taps make a double tap, however busy the machine is."""
    usual = qapp.doubleClickInterval()
    qapp.setDoubleClickInterval(600_000)
    yield
    qapp.setDoubleClickInterval(usual)


def test_a_double_tap_leaves_the_panic_screen(window, hand, unhurried):
    window.deal("glass")
    touch.set_used(True)
    window.press("P")
    hand.tap(window.page)
    assert isinstance(window.page, PanicPage)
    QTest.qWait(5)  # Qt does not pair two taps that come in the same millisecond.
    hand.tap(window.page)
    assert window.page is window.screen


def test_the_key_that_abandons_a_deal_is_in_the_menu(window):
    window.deal("twelves", 3)
    window.play_any(1)
    window.choose_from_menu("Abandon this deal")
    assert window.history.cursor == 0
    assert window.context.profile.statistics(window.screen.game).played == 0


def button_for(player, control):  # noqa: F811
    return player.board, centre(player.board.pad.buttons[control])


def test_doublelink_is_begun_and_played_by_finger(player, hand):  # noqa: F811
    player.deal("doublelink", 5)
    player.board.show_menu()
    hand.tap(player.board, player.spot("0:0:Enter"))
    player.wait()
    assert (player.board.mode, "pad:drop" in player.board.scene.by_key) == (Mode.RUNNING, True)
    for control in (Control.TURN, Control.LEFT, Control.DROP):
        hand.tap(*button_for(player, control))
    player.tick()
    by_finger = player.moves

    player.press("Ctrl+Z")
    player.board.run()
    player.place("Space", "Left")
    assert by_finger == player.moves != []


def test_one_thumb_turns_the_piece_while_the_other_holds_a_direction(player, hand):  # noqa: F811
    touch.set_used(True)
    player.deal("doublelink", 5)
    assert player.board.scene.by_key["notice"].name.endswith("Tap the field")
    hand.tap(player.board)
    hand.press(*button_for(player, Control.LEFT))
    hand.press(*button_for(player, Control.TURN), finger=1)
    hand.lift(1)
    player.tick(36)
    assert (player.pose.column, player.pose.turns) == (0, 1)

    hand.slide(button_for(player, Control.RIGHT)[1] - button_for(player, Control.LEFT)[1])
    hand.lift()
    player.tick(30)
    assert player.pose.column == 1


@pytest.mark.parametrize("size", [(640, 230), (600, 800), (800, 700), (1920, 980)])
@pytest.mark.parametrize("left_handed", [False, True])
def test_doublelinks_buttons_are_large_and_cover_nothing(size, left_handed):
    pad = lay_out_pad(area := Size(*size), left_handed=left_handed)
    cabinet = lay_out(area, left_handed=left_handed, taken=pad.taken)
    assert set(pad.buttons) == set(Control)
    for rect in pad.buttons.values():
        assert min(rect.width, rect.height) >= touch.FINGER
        assert rect.overlap(Rect(0, 0, *area)) == rect.width * rect.height
        assert not any(map(rect.overlap, (cabinet.field, *cabinet.panels.values())))
