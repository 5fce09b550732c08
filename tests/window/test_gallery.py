import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from parlour.catalog import GAMES
from parlour.core.preferences import THEME

pytestmark = pytest.mark.usefixtures("thumbnails")


def thumbnail(window, place):
    tiles = window.shell.currentWidget().tiles
    window.qtbot.waitUntil(lambda: not any(tile.stale for tile in tiles), timeout=30_000)
    return tiles[place].grab().toImage()


def test_arrows_and_enter_choose_a_game(window):
    window.press("Down", "Right", "Return")
    assert window.screen.game is GAMES[5]


def test_a_thumbnail_follows_the_game_in_progress(window):
    pictures = []
    for _ in range(2):
        window.deal("patience")
        window.press("Space", "Ctrl+W")
        QApplication.processEvents()
        pictures.append(thumbnail(window, 0))
    assert pictures[0] != pictures[1]
    assert window.shell.currentWidget().resume.text() == "Continue Patience"


@pytest.mark.parametrize("page", ["Ctrl+I", "Ctrl+P"])
def test_the_same_game_has_the_focus_after_a_page_has_covered_the_gallery(window, page):
    window.press("Right", page, "Esc")
    assert QApplication.focusWidget() is window.shell.currentWidget().tiles[1]


def test_the_game_just_left_has_the_focus(window):
    window.deal(GAMES[3].id)
    window.press("Ctrl+W", "Return")
    assert window.screen.game is GAMES[3]


def test_in_monochrome_the_caption_of_the_game_in_focus_is_inverted(window):
    window.context.prefer(THEME, "contrast")
    pictures = [thumbnail(window, place) for place in (0, 1)]
    captions = [each.pixelColor(each.width() - 20, each.height() - 8).name() for each in pictures]
    assert captions == ["#ffffff", "#000000"]


def test_a_pointer_in_the_corner_lights_no_tile(window):
    window.deal("patience")
    QCursor.setPos(window.shell.mapToGlobal(QPoint(8, 8)))
    window.press("Ctrl+W")
    thumbnail(window, 0)
    assert not any(tile.underMouse() for tile in window.shell.currentWidget().tiles)
