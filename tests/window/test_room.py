"""Very large screens, and the edges of small ones. everywhere/ checks each page and dialog."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QMenu

from parlour.window import room
from parlour.window.games.glass.lesson import LessonPage

START = """
from parlour.window.stylesheet import new_application
application = new_application("Parlour")
print([screen.devicePixelRatio() for screen in application.screens()])
"""


@pytest.mark.parametrize(
    ("size", "scale"),
    [
        ((1280, 800), 1),
        ((2560, 1440), 1),
        ((5120, 1440), 1),
        ((2160, 3840), 2),
        ((5120, 2880), 2.5),
    ],
)
def test_a_screen_is_scaled_only_as_far_as_leaves_it_roomy(size, scale):
    assert room.scale_for(QSize(*size)) == scale


@pytest.mark.parametrize(("own", "ratios"), [("", [2, 1, 1.5]), ("1", [1, 1, 1.5])])
def test_only_a_4k_screen_that_nobody_has_scaled_is_scaled(tmp_path, own, ratios):
    kinds = (("a", 3840, 96), ("b", 1920, 96), ("c", 3840, 144))
    screens = [
        {"name": name, "x": 4000 * place, "width": width, "height": width * 9 // 16}
        | {"logicalDpi": dpi, "logicalBaseDpi": 96}
        for place, (name, width, dpi) in enumerate(kinds)
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    settings = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "QT_SCALE_FACTOR": own}
    printed = subprocess.check_output(
        [sys.executable, "-c", START], env=os.environ | settings, cwd=tmp_path
    )
    assert json.loads(printed) == ratios


def test_qts_own_file_dialog_keeps_to_the_window(window):
    def measure(dialog):
        QApplication.processEvents()
        assert dialog.size().boundedTo(room.SMALLEST) == dialog.size()
        dialog.reject()

    window.shell.resize(room.SMALLEST)
    window.answer(window.context.actions["open"].trigger, measure)


def test_a_short_window_has_the_games_keys_in_a_menu_that_loses_nothing(window, monkeypatch):
    def offered():
        window.press("Ctrl+M")
        menu = QApplication.activePopupWidget()
        menus = (menu, *menu.findChildren(QMenu))
        words = {each.text() for part in menus for each in part.actions()}
        menu.close()
        window.activate()
        return words, len(menus)

    window.deal("glass")
    whole, _count = offered()
    monkeypatch.setattr(room, "on_screen", lambda widget: QSize(640, 352))
    window.shell.resize(room.SMALLEST)
    folded, count = offered()
    assert (folded - whole, whole - folded, count > 1) == ({"Stained Glass", "More"}, set(), True)
    assert window.screen.keys.isHidden()
    keys = window.screen.keys.findChild(QMenu).actions()
    next(each for each in keys if each.text() == "Examples\tE").trigger()
    assert isinstance(window.page, LessonPage)
