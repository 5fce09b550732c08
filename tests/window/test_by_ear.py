"""What a screen reader is given, taken from the objects that it is told have the focus."""

import random
import re
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QMenu

from parlour.catalog import find_game
from parlour.core.speech import in_words
from parlour.puzzles.books import book
from parlour.window.board import access
from parlour.worker.questions import CoachStatus, Hint
from tests.session.advice import ranking_for
from tests.store.careers import add_career, steady
from tests.window.positions import patience

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others take announcements")


@pytest.fixture
def heard(window, monkeypatch):
    """Returns a function that gives the last thing spoken since its previous call."""
    names, give_focus = [], access._give_focus

    def listen(stand_in):
        give_focus(stand_in)
        names.append(QAccessible.queryAccessibleInterface(stand_in).text(QAccessible.Text.Name))

    def latest():
        for _turn in range(3):
            QApplication.processEvents()
        said, names[:] = names[-1:], []
        return "".join(said)

    monkeypatch.setattr(access, "_give_focus", listen)
    monkeypatch.setattr(access, "is_heard", lambda: True)
    return latest


@pytest.fixture
def table(window, heard):
    window.open(patience("5S", "6D", "6H", "AC", "2C", "TH", "JS", hand="3D 4D 4H"))
    heard()
    return window


def children(board):
    interface = QAccessible.queryAccessibleInterface(board)
    found = (interface.child(n) for n in range(interface.childCount()))
    return {child.text(QAccessible.Text.Name): child for child in found}


def test_a_twist_a_move_and_an_undo_say_what_is_new(table, heard):
    table.press("Space")
    assert heard().startswith("Draw. Waste: four of hearts, covering four of diamonds")
    table.click("5S")
    assert heard() == (
        "five of spades on six of diamonds. Pile 1: empty. "
        "Pile 2: six of diamonds down to five of spades, 1 face down"
    )
    table.press("Ctrl+Z")
    assert heard().startswith("Undone: five of spades on six of diamonds. Pile 1: five of spades")


def test_coming_back_from_a_menu_begins_with_the_playable_card(table, heard):
    table.press("Space", "Ctrl+M")
    heard()
    table.screen.findChild(QMenu).close()
    assert heard().startswith("Waste: four of hearts")


def test_a_refusal_is_said_every_time(table, heard):
    for _time in range(2):
        table.click("JS")
        assert heard() == "jack of spades has nowhere to go"


def test_thirteens_has_rows_and_speaks_its_refills(window, heard):
    window.deal("thirteens", 5)
    heard()
    window.press("Down", "Right")
    assert heard() == "king of spades, row 1, column 2"
    window.press("Return")
    assert re.match(
        r"Discard king of spades. Column 2, from the bottom: [^.]*six of diamonds\.", heard()
    )


def test_a_card_can_be_pressed_and_a_covered_one_cannot(table):
    table.press("Space")
    items = children(table.board)
    assert items["three of diamonds, covered in the waste"].actionInterface().actionNames() == []
    items["ace of clubs, pile 4, 3 face down"].actionInterface().doAction("Press")
    assert str(table.history.moves[-1]) == "AC-F"


def test_leaving_a_game_leaves_nothing_behind_to_be_asked_about(table):
    ids = [QAccessible.uniqueId(child) for child in children(table.board).values()]
    table.shell.go_home()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [QAccessible.accessibleInterface(each) for each in ids] == [None] * len(ids) != []


def test_a_puzzle_is_read_as_its_goal_its_position_and_the_cards_to_recall(window, heard):
    puzzles = book(find_game("patience"))[:1]
    window.open_puzzles(puzzles)
    heard()
    window.press("Ctrl+Shift+P")
    assert re.match(r".* in \d moves\. Moves: 0 of \d\. .*\w\. Drawing can reach ", heard())


def test_a_puzzle_opens_with_the_card_of_its_goal_and_the_keys(window, heard):
    puzzle = next(each for each in book(find_game("patience")) if each.goal.kind == "foundation")
    window.open_puzzles([puzzle])
    opening = heard()
    assert f"Outlined: {puzzle.goal.card.spoken}" in opening
    assert "Enter chooses. Space draws." in opening


def test_a_poker_puzzle_opens_with_the_score_and_the_empty_cells(window, heard):
    puzzle = next(each for each in book(find_game("poker")) if each.goal.kind == "score")
    window.open_puzzles([puzzle])
    opening, cells = heard(), puzzle.goal.rules.moves(puzzle.goal.start)
    assert re.search(rf"Score: \d+ of {puzzle.goal.score}\.", opening)
    assert f"Empty: {', '.join(map(str, cells))}." in opening


@pytest.mark.parametrize("name", ["patience", "seventeens", "poker", "glass", "doublelink"])
def test_every_arrow_is_answered_in_a_puzzle(window, heard, name):
    board = window.open_puzzles(book(find_game(name))[:1]).board
    heard()
    for key in ("Right", "Right", "Down", "Left", "Up"):
        window.press(key)
        assert heard().lower() == in_words(board.scene.by_key[board.cursor_key].name).lower()


def test_choosing_a_card_is_spoken_in_a_puzzle(window, heard):
    puzzle = book(find_game("twelves"))[0]
    card = puzzle.solution[0].cards[0]
    window.open_puzzles([puzzle]).board.reveal_cursor(str(card))
    heard()
    window.press("Return")
    assert heard().startswith(card.spoken)


def test_a_puzzle_reads_out_the_next_cards(window, heard):
    puzzle = next(each for each in book(find_game("sixteens")) if each.goal.start.deck)
    window.open_puzzles([puzzle])
    heard()
    window.press("Ctrl+Shift+P")
    assert f"Next from the stock, in order: {puzzle.goal.start.deck[0].spoken}" in heard()


def test_a_hint_and_each_step_of_show_why_are_spoken(table, heard):
    coach, game = table.context.coach, table.screen.game
    coach.status = CoachStatus.READY
    table.press("Ctrl+T")
    coach.latest(Hint).answer(ranking_for(game, table.history.view))
    assert "Hint. Play AC-F." in heard()
    table.press("Ctrl+Shift+Y")
    assert heard() == "Best plan, step 1 of 2. Step AC-F. Left and Right step, and Escape closes it"
    for keys, words in (
        (("Right", "Right"), "Worse plan, step 1 of 2. Step 5S-2"),
        (("Ctrl+Shift+O",), "AC-F (best). "),
    ):
        table.press(*keys)
        assert words in heard()


def test_statistics_says_what_was_chosen_and_its_figures(window, heard):
    window.press("Ctrl+I")
    heard()
    window.press("Down")
    assert heard().startswith("Patience. All your games. All deals. Won: 0. Win rate: ")


def test_a_chart_is_read_game_by_game(window, heard):
    add_career(window.context.profile, find_game("patience"), 3, steady, random.Random(1))
    window.press("Ctrl+I", "Down")
    window.page.chart.setFocus()
    heard()
    window.press("Left")
    assert re.search(r"\d{4}: .*score \d+$", heard())


def test_glyphs_become_words():
    assert in_words("● 10♥ + K♠  ·  any ♦") == "ten of hearts + king of spades, any diamonds"


def test_a_lesson_and_a_change_of_rating_are_spoken(window, heard):
    game = find_game("tens")
    window.shell.show_lesson(game)
    assert heard().startswith("Lesson 1 of 1. The rules. Discard all 52 cards to win.")
    window.press("Return")
    assert heard().startswith("How it goes, step 1 of 4. seven of hearts and three of diamonds")
    window.press("Ctrl+W")
    window.shell.show_puzzles(find_game("sixteens"))
    assert "Your rating: 1000" in heard()
    window.press("Ctrl+T")
    assert re.search(r"Your rating falls by \d+, to \d+$", heard())
