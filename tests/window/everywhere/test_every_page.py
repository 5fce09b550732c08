"""Every page and dialog: on the smallest screen and at 4K, by finger, and by Tab."""

import ast
import importlib
import inspect
import pkgutil
from functools import cache
from pathlib import Path

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget

import parlour.window
from parlour.core.preferences import REDUCED_MOTION
from parlour.window import room, touch
from parlour.window.dialogs.base import Dialog
from parlour.window.home.tile import Tile
from tests.window.everywhere import faults
from tests.window.everywhere.tour import Tour

SMALL_SCREEN = QSize(640, 352)
"""This is 1280x800 at 200%, less a panel."""
LARGE = QSize(2560, 1360)
"""This is a window that fills a 4K screen at 150%. Parlour scales an unscaled one to 200%."""
NEVER_ON_A_PAGE = {"_StandIn", "Curtain"}


@cache
def everything_to_open():
    """Names each class of widget in the window's code, and each function that fills a `Dialog`."""
    names = set()
    for found in pkgutil.walk_packages(parlour.window.__path__, "parlour.window."):
        module = importlib.import_module(found.name)
        for name, value in inspect.getmembers(module, inspect.isclass):
            if issubclass(value, QWidget) and value.__module__ == found.name:
                names |= {f"{found.name}.{name}"} if name not in NEVER_ON_A_PAGE else set()
        source = Path(module.__file__).read_text("utf-8")
        for node in ast.walk(ast.parse(source if " Dialog(" in source else "")):
            if isinstance(node, ast.FunctionDef) and any(map(makes_dialog, ast.walk(node))):
                names.add(f"{found.name}.{node.name}")
    return names


def makes_dialog(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Dialog"


@pytest.fixture
def go_round(window, choose_file, tmp_path, monkeypatch):
    """Fails with the faults that a check finds on the tour, and with what the tour leaves out."""
    opened, make_dialog = set(), Dialog.__init__

    def note_maker(dialog, *arguments):
        maker = inspect.currentframe().f_back
        opened.add(f"{maker.f_globals['__name__']}.{maker.f_code.co_name}")
        make_dialog(dialog, *arguments)

    def go_round_(size, screen, check):
        found = []

        def look(name, top):
            kinds = {type(each) for each in (top.window(), *top.window().findChildren(QWidget))}
            opened.update(f"{k.__module__}.{k.__name__}" for kind in kinds for k in kind.__mro__)
            found.extend(f"{name}: {fault}" for fault in check(top))

        monkeypatch.setattr(room, "on_screen", lambda widget: screen)
        window.shell.resize(size)
        window.shell.setUpdatesEnabled(False)  # Nothing here needs paint, which is slow at 4K.
        window.context.prefer(REDUCED_MOTION, True)
        Tour(window, look, choose_file, tmp_path).go_round()
        found += [f"tour.py never opens {name}" for name in everything_to_open() - opened]
        if found:
            pytest.fail("\n".join(found), pytrace=False)

    monkeypatch.setattr(Dialog, "__init__", note_maker)
    monkeypatch.setattr(Tile, "draw_thumbnail", lambda tile: None)
    return go_round_


def test_everything_fits_the_smallest_screen_and_has_a_name_and_a_stop_for_tab(go_round):
    def check(top):
        yield from faults.does_not_fit(top, room.SMALLEST)
        yield from faults.has_no_way_back(top)
        yield from faults.out_of_reach(top)

    go_round(room.SMALLEST, SMALL_SCREEN, check)


def test_a_finger_can_do_everything_on_the_smallest_screen(go_round):
    def check(top):
        yield from faults.does_not_fit(top, room.SMALLEST)
        yield from faults.too_small_for_a_finger(top)
        offered, window = set(), top.window()
        for menu in faults.open_menus(top):
            items = [each for each in menu.actions() if each.isVisible() and each.text()]
            offered |= {each.text() for each in items}
            if menu.sizeHint().boundedTo(SMALL_SCREEN) != menu.sizeHint():
                yield f"the menu needs {menu.sizeHint()}"
            if any(menu.actionGeometry(each).height() < touch.FINGER for each in items):
                yield "the menu is too small for a finger"
        window.activateWindow()
        QApplication.processEvents()
        yield from faults.only_on_a_key(top, offered)

    touch.set_used(True)
    go_round(room.SMALLEST, SMALL_SCREEN, check)


def test_every_page_fills_a_4k_screen(go_round):
    def check(top):
        yield from faults.does_not_fit(top, LARGE)
        yield from faults.does_not_fill(top, LARGE)
        yield from faults.out_of_reach(top)

    go_round(LARGE, LARGE, check)


@pytest.mark.parametrize("game", ["poker", "doublelink"])
def test_a_games_own_keys_and_its_ending_fit_the_narrowest_window(window, game):
    window.shell.resize(size := QSize(window.shell.minimumWidth(), 800))
    window.deal(game)
    window.play_any(1)
    window.screen.session.resign()
    window.settle()
    for _level_of_layout in range(4):
        QApplication.processEvents()
    assert window.screen.keys.isVisible()
    assert window.screen.end_panel.isVisible()
    assert list(faults.does_not_fit(window.page, size)) == []
