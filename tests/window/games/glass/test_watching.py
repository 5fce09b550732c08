"""The title demo, the examples and replays."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from parlour.core.preferences import REDUCED_MOTION
from parlour.games.glass.course import MIXTURES
from parlour.games.glass.lessons import title_demo
from parlour.play import files
from parlour.window.games.glass.lesson import LessonPage
from parlour.window.games.glass.replay import Replay
from tests.window.games.glass.playing import (
    GLASS,
    LEFT,
    ROWS,
    WIN,
    counters,
    offers,
    play,
    push,
    record,
)


def test_the_title_demo_shows_once_and_is_then_in_the_menu(glass):
    shell = glass.shell
    assert shell.currentWidget() is glass.screen
    shell.enter(GLASS)
    page = shell.currentWidget()
    assert isinstance(page, LessonPage)
    glass.press("Space")
    QTest.mouseClick(page.board, LEFT, pos=QPoint(20, 20))
    glass.qtbot.waitUntil(lambda: page.board.state == page.lesson.slides[3].board)
    glass.press("Esc")
    assert shell.currentWidget() is glass.screen
    assert glass.board.hasFocus()

    shell.enter(GLASS)
    assert shell.currentWidget() is glass.screen
    glass.choose_from_menu("Title demo")
    assert shell.currentWidget().lesson == title_demo()


def test_the_title_demo_does_not_come_before_a_game_in_progress(glass):
    play(glass, WIN[:1])
    glass.shell.enter(GLASS)
    assert glass.shell.currentWidget() is glass.screen


def test_the_title_demo_is_not_shown_again_after_the_lesson_that_plays_it(glass):
    glass.context.profile.learning.finish_lesson(GLASS, MIXTURES)
    glass.shell.enter(GLASS)
    assert glass.shell.currentWidget() is glass.screen


def test_the_examples_end_where_the_game_was(glass):
    play(glass, WIN[:1])
    glass.press("E")
    page = glass.shell.currentWidget()
    assert not glass.screen.session.attempt.clock.running
    for _slide in page.lesson.slides:
        push(page, "Next")
    assert glass.shell.currentWidget() is glass.screen
    assert glass.history.moves == WIN[:1]


def test_the_authors_game_can_be_rewound_and_watched(glass, reference_data):
    glass.context.prefer(REDUCED_MOTION, True)
    glass.open(files.load(reference_data / "glass" / "KENTBEST.SAV"))
    assert offers(glass)[-2:] == ["Rewind", "Replay"]
    glass.press("R", "Ctrl+Y")
    assert counters(glass)[1:] == [1, 0]
    glass.press("W")
    glass.qtbot.waitUntil(lambda: not glass.screen.findChild(Replay).running, timeout=30_000)
    assert counters(glass) == [1, 67, 0]
    assert glass.context.profile.statistics(GLASS).played == 0


@pytest.mark.parametrize("key", ["W", "Esc", "B", "H", "P", "E", "Ctrl+N", "Ctrl+T", "Ctrl+G"])
def test_any_command_stops_a_replay(glass, key):
    glass.open(replace(record(*ROWS), moves=WIN[:5]))
    glass.press("B", "W")
    assert glass.screen.findChild(Replay).running
    glass.press(key)
    assert not glass.screen.findChild(Replay).running
