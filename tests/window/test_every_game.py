"""What must hold at every table."""

import random
import re
from dataclasses import replace
from itertools import count

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlour.catalog import GAMES
from parlour.core.preferences import LEFT_HANDED, SHOW_CLOCK, SHOW_SCORE
from parlour.core.scene import CardBack, CardFace, Rect, Size
from parlour.core.settings import Preferences
from parlour.core.table import Presentation
from parlour.play.record import Record
from parlour.search.playout import play_out, random_player
from parlour.window.board.cursor import neighbour
from parlour.window.dialogs.help import HelpPage
from parlour.window.games import load_art

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
AREAS = (Size(640, 360), Size(600, 780), Size(1920, 990), Size(3840, 2070))
KEYS = (
    *("Left", "Right", "Up", "Down", "Return", "Space", "Space", "Esc", "Backspace", "Tab"),
    *"A23456789TJKCDHB",
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+T"),
)
RARE_KEYS = ("Ctrl+N", "Ctrl+R", "Ctrl+Home", "Ctrl+End", "Ctrl+P", "Ctrl+K", "F1", "F5", "E", "R")


def under_way(game, moves=8):
    record = Record.numbered(game, 5)
    player = random_player(game.rules, 5)
    return replace(record, moves=play_out(game.rules, record.opening(), player, moves)[0])


@every_game
@pytest.mark.parametrize("left_handed", [False, True])
def test_the_table_fills_every_window_and_stays_inside_it(game, left_handed):
    table, state = game.table(), under_way(game).last_state()
    shown = Presentation(Preferences().with_value(LEFT_HANDED, left_handed))
    for area in AREAS:
        items = table.scene(state, area, shown).items
        assert len({item.key for item in items}) == len(items)
        used = items[0].rect
        for item in items:
            used = used.united(item.rect)
        assert Rect(0, 0, *area).grown(1).united(used) == Rect(0, 0, *area).grown(1)
        assert max(used.width / area.width, used.height / area.height) > 0.85


@every_game
def test_arrows_reach_everything_that_can_be_clicked(game):
    table, state = game.table(), under_way(game).last_state()
    for area in AREAS:
        scene = table.scene(state, area, Presentation())
        active = [item for item in scene.items if item.active]
        reached = active[:1]
        for item in reached:
            for way in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                key = table.steer(state, item.key, *way)
                found = scene.by_key[key] if key else neighbour(scene, item, *way)
                reached += [found] * (found not in reached)
        assert {item.key for item in active} <= {item.key for item in reached}


@every_game
def test_a_screen_reader_is_told_what_can_be_seen_and_no_more(window, game):
    window.open(under_way(game, moves=2))
    window.settle()
    interface = QAccessible.queryAccessibleInterface(window.board)
    names = [interface.child(n).text(QAccessible.Text.Name) for n in range(interface.childCount())]
    items = window.board.scene.items
    assert names == [item.name for item in items if item.name]
    assert names
    assert all(item.name for item in items if item.active)
    assert not any(item.name for item in items if isinstance(item.look, CardBack))
    for item in items:
        if item.active and isinstance(item.look, CardFace):
            assert item.look.card.spoken in item.name


@every_game
def test_help_has_a_page_with_its_examples_pictured(window, game):
    load_art(game)
    page = HelpPage(window.context.style)
    page.turn_to(game)
    assert page.toPlainText().startswith(game.name)
    assert page.toHtml().count("<img") == len(game.table().examples())
    assert "{" not in page.toPlainText()


@every_game
@pytest.mark.parametrize("gestures", [120, pytest.param(4000, marks=pytest.mark.slow)])
def test_a_monkey_leaves_the_screen_equal_to_the_state(window, game, gestures, monkeypatch):
    chance, shell = random.Random(game.id), window.shell
    monkeypatch.setattr("parlour.session.dealer.any_deal_number", count(100).__next__)
    monkeypatch.setattr("parlour.deals.winnable.random", random.Random(0))
    handle, left = shell.windowHandle(), Qt.MouseButton.LeftButton
    dismissing = QTimer(shell, interval=0)
    dismissing.timeout.connect(
        lambda: (dialog := QApplication.activeModalWidget()) and dialog.close()
    )
    dismissing.start()
    window.deal(game.id)

    def somewhere():
        board = window.board
        targets = [item.rect.centre for item in board.scene.items if item.active]
        anywhere = (chance.uniform(0, board.width()), chance.uniform(0, board.height()))
        x, y = chance.choice(targets) if targets and chance.random() < 0.8 else anywhere
        return board.mapTo(shell, QPoint(int(x), int(y)))

    def key(choices):
        shell.activateWindow()
        QTest.keySequence(handle, chance.choice(choices))

    acts = {
        lambda: QTest.mouseClick(handle, left, pos=somewhere()): 25,
        lambda: QTest.mouseDClick(handle, left, pos=somewhere()): 5,
        lambda: QTest.mousePress(handle, left, pos=somewhere()): 10,
        lambda: QTest.mouseMove(handle, somewhere()): 15,
        lambda: QTest.mouseRelease(handle, left, pos=somewhere()): 10,
        lambda: key(KEYS): 30,
        lambda: key(RARE_KEYS): 2,
        lambda: shell.resize(chance.randint(600, 900), chance.randint(480, 800)): 1,
    }
    for act in chance.choices(list(acts), list(acts.values()), k=gestures):
        act()
        QApplication.processEvents()
        if window.screen is None:  # Tab and Enter can reach the button that goes to the gallery.
            shell.enter(game)

    QTest.mouseRelease(handle, left, pos=QPoint(5, 100))
    while shell.count() > 1:
        shell.pop()
    window.screen.session.same_deal() if window.history.is_over else window.screen.session.undo()
    window.assert_screen_is_state()
    reached = window.board.scene
    window.board.show_state(window.history.state)
    assert window.board.scene == reached
    assert window.context.attempts.peek(game).last_state() == window.history.state


@every_game
def test_a_first_visit_says_what_to_do_until_a_move_is_made(window, game):
    window.deal(game.id, 1)
    session = window.screen.session
    assert window.message == session.table.introduction() != ""
    session.play(game.rules.moves(window.history.state)[0])
    session.same_deal()
    assert window.message != session.table.introduction()


@every_game
def test_the_clock_and_the_score_can_be_hidden(window, game):
    window.open(under_way(game, moves=2))
    box = window.screen.status.score_box
    window.context.prefer(SHOW_CLOCK, False)
    assert ("0:0" in box.text(), "Moves 2" in box.text()) == (False, True)
    window.context.prefer(SHOW_SCORE, False)
    assert box.isHidden()
    names = " ".join(item.name for item in window.board.scene.items)
    assert not re.search(r"total: \d|Panes: \d|Score \d", names)
