"""The analysis board in a real window, by mouse and by keys."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetrics, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from parlour.catalog import GAMES, GLASS, PATIENCE
from parlour.core.scene import CardFace, CardToName
from parlour.play.draft import Draft
from parlour.play.record import Record
from parlour.store.results import Kind
from parlour.window.analysis.page import AnalysisPage
from parlour.window.analysis.setup_page import SetupPage
from parlour.window.games.glass.panic import PanicPage
from parlour.window.touch import FINGER
from parlour.worker.questions import Hint
from tests.session.advice import ranking_for
from tests.window.driver import LEFT
from tests.window.test_by_ear import heard  # noqa: F401

OPENING = "8S9H9DKC2C4D7H"


def page_of(window):
    return window.page.page


def touch(window, name):
    buttons = page_of(window).findChildren(QAbstractButton)
    (found,) = (b for b in buttons if b.isVisible() and name in (b.text(), b.accessibleName()))
    QTest.mouseClick(found, LEFT)


def touch_item(window, key):
    board = page_of(window).board
    QTest.mouseClick(board, LEFT, pos=QPoint(*map(round, board.scene.by_key[key].rect.centre)))


def advise(window):
    asked = window.context.coach.latest(Hint)
    asked.answer(ranking_for(asked.question.game, asked.question.view))


@pytest.fixture
def board(window):
    window.press("Ctrl+Shift+A")
    window.press(*OPENING, "Return")
    return window


@pytest.mark.parametrize(
    ("size", "touches"), [((640, 400), ("eight", "spades")), ((1280, 800), ("eight of spades",))]
)
def test_a_card_is_entered_by_touch_with_finger_sized_keys(window, size, touches):
    window.shell.resize(*size)
    QTest.mouseClick(window.page.analyse, LEFT)
    page = page_of(window)
    keys = [key for key in page.panel.findChildren(QAbstractButton) if key.isVisible()]
    assert min(min(key.width(), key.height()) for key in keys) >= FINGER
    for name in touches:
        touch(window, name)
    assert page.session.draft.entries["pile 1"] == ("8S",)
    assert not page.panel.keypad.cards["8S"].isEnabled()


def test_a_blank_draft_says_how_to_begin_and_then_what_is_missing(window):
    window.press("Ctrl+Shift+A")
    assert page_of(window).status.text().startswith("Choose what lies in the outlined place")
    window.press(*"8S")
    assert page_of(window).status.text() == "Pile 2 needs its face-up card"


def test_the_panic_key_hides_stained_glass_and_no_other_game(window):
    window.press("Ctrl+Shift+A", "P")
    desk = window.page
    assert isinstance(desk.page, SetupPage)
    for show in (
        lambda: desk.set_up(Draft.blank(GLASS)),
        lambda: desk.analyse(Record.numbered(GLASS, 1)),
    ):
        show()
        window.press("P")
        assert isinstance(window.page, PanicPage)
        window.press("S", "G", "Return")
        assert window.page is desk


def test_a_move_asks_for_the_card_and_a_touch_corrects_it(board):
    touch_item(board, "8S")
    touch_item(board, "7H")
    page = page_of(board)
    assert page.panel.isVisible()
    assert sum(isinstance(item.look, CardToName) for item in page.board.scene.items) == 1
    board.press("A", "C")
    touch(board, "Correct a card")
    touch_item(board, "AC")
    board.press("A", "D")
    assert page.advice.isVisible()
    assert "AD" in page.board.scene.by_key
    assert "AC" not in page.board.scene.by_key


def test_a_drag_outlasts_the_coming_of_advice(board):
    table = page_of(board).board
    start, end = (QPoint(*map(round, table.scene.by_key[k].rect.centre)) for k in ("8S", "9D"))
    QTest.mousePress(table, LEFT, pos=start)
    QTest.mouseMove(table, end)
    advise(board)
    QTest.mouseRelease(table, LEFT, pos=end)
    assert [str(move) for move in page_of(board).record().moves] == ["8S-3"]


def test_the_best_moves_are_listed_explained_and_played(board):
    advise(board)
    page = page_of(board)
    assert [row.value for row in page.advice.rows] == ["about 70%", "about 30%", "about 30%"]
    QTest.mouseClick(page.advice.rows[1], LEFT)
    move = page.session.good_moves[1].plan.line[0]
    assert page.board.presentation.pointed == move
    touch(board, "Show why")
    assert page.stage.is_up
    board.press("Esc")
    touch(board, "Play it")
    assert page.session.variations.line == (move,)


def test_another_line_is_tried_by_keys_and_the_first_is_found_in_the_list(board):
    touch_item(board, "8S")
    session = page_of(board).session
    first = session.variations.line
    board.press("Ctrl+Home")
    advise(board)
    number = next(n for n, each in enumerate(session.good_moves) if n and each.plan.line != first)
    other = session.good_moves[number].plan.line
    board.press(f"Ctrl+{number + 1}", "Ctrl+Return")
    assert session.variations.lines == (first, other)
    touch(board, "Lines tried")
    menu = QApplication.activePopupWidget()
    menu.close()
    menu.actions()[0].trigger()
    assert session.variations.line == first


def test_a_draft_and_a_followed_game_survive_quitting(window, start):
    window.press("Ctrl+Shift+A")
    window.press(*OPENING[:6])
    window.quit()
    window = start()
    window.press("Ctrl+Shift+A")
    assert isinstance(page_of(window), SetupPage)
    window.press(*OPENING[6:], "Return")
    window.press("Space", "A", "C")
    window.quit()
    window = start()
    window.press("Ctrl+Shift+A")
    assert page_of(window).panel.question.text() == "What is the second card drawn?"


def test_a_position_is_copied_saved_and_opened_again(board, choose_file, tmp_path):
    touch_item(board, "8S")
    record = page_of(board).record()
    choose_file(tmp_path / "position.parlour")
    board.press("Ctrl+C", "Ctrl+S")
    for key in ("Ctrl+V", "Ctrl+O"):
        board.press("Esc")
        board.press(key)
        again = page_of(board).record()
        assert (again.deal, again.moves) == (record.deal, record.moves)


@pytest.mark.parametrize(
    "text",
    ["Game: poker\nDeal: QS" + " ??" * 24, "Game: doublelink\nDeal: Meanies: a16=R\nPieces: RY BB"],
)
def test_a_pasted_position_opens_the_board_and_leaves_the_game_alone(window, text):
    window.deal("patience")
    window.play_any(2)
    before = window.history.record
    QGuiApplication.clipboard().setText(text)
    window.press("Ctrl+V")
    assert isinstance(page_of(window), AnalysisPage)
    window.press("Esc")
    assert window.page is window.screen
    assert (window.history.record, window.attempt.kind) == (before, Kind.UNAIDED)


def test_a_position_that_is_chosen_as_a_deal_opens_the_board(window):
    window.deal("poker")

    def enter(dialog):
        dialog.findChild(QLineEdit).setText("QS" + " ??" * 24)
        QTest.keyClick(dialog, "\r")

    window.answer(lambda: window.press("Ctrl+D"), enter)
    assert page_of(window).record().unknown_count == 24


def test_a_review_opens_the_board_at_its_position(window):
    window.deal("patience")
    window.play_any(4)
    window.shell.show_review(window.history.record)
    review = window.page
    review.session.go_to(2)
    window.press("A")
    session = page_of(window).session
    assert (session.position, session.variations.line) == (2, window.history.moves)
    window.press("Esc")
    assert window.page is review
    window.press("Esc")
    assert window.page is window.screen


@pytest.mark.parametrize("game", [g for g in GAMES if g.has_choices], ids=lambda game: game.id)
def test_every_game_is_drawn_with_no_card_that_was_not_entered(window, game):
    window.shell.show_analysis()
    window.page.set_up(draft := Draft.of(Record.numbered(game, 2)))
    assert not window.page.grab().isNull()
    touch(window, "Analyse")
    page, entered = page_of(window), {v for values in draft.entries.values() for v in values}
    page.session.play(game.rules.moves(page.session.state)[-1])
    assert not window.page.grab().isNull()
    faces = [item.look for item in page.board.scene.items if isinstance(item.look, CardFace)]
    assert {str(face.card) for face in faces} <= entered - {"??"}


def test_setting_up_and_following_are_spoken(window, heard):  # noqa: F811
    window.page.analyse.click()
    assert "Type its rank and then its suit" in heard()
    window.press("8", "S")
    assert "Eight of spades. Pile 2: add a card" in heard()
    window.press(*OPENING[2:], "Return")
    QApplication.processEvents()
    page_of(window).session.play(PATIENCE.rules.read_move("twist"))
    assert "What is the first card drawn?" in heard()
    window.press(*"ACADAH")
    advise(window)
    assert "about 70%" in heard()


def test_the_board_is_in_a_games_menu_and_back_returns_to_the_game(window):
    window.deal("patience")
    window.choose_from_menu("Analysis board")
    touch(window, "Back")
    assert window.page is window.screen


def test_a_games_menu_opens_the_board_on_that_game_and_loses_no_other(board):
    followed = page_of(board).record()
    for game in (GLASS, None, PATIENCE):
        board.shell.go_home()
        if game:
            board.deal(game.id)
        board.shell.show_analysis()
        assert page_of(board).session.game is (game or PATIENCE)
        assert game is GLASS or page_of(board).record() == followed


def test_the_stock_of_an_opening_has_24_cards_while_it_is_entered(window):
    window.press("Ctrl+Shift+A")
    for place in range(0, len(OPENING), 2):
        assert page_of(window).board.scene.by_key["stock count"].look.text == "24"
        window.press(*OPENING[place : place + 2])


@pytest.mark.parametrize("size", [(640, 320), (1280, 800)])
def test_the_longest_name_of_a_move_is_shown_in_full(board, size):
    board.shell.resize(*size)
    advise(board)
    row = page_of(board).advice.rows[0]
    usual = row.height()
    row.setText(name := "Flat in columns c and d, yellow on the left, tucked in at row 12")
    row.value, row.loss = "about 100 pieces in all", "+10 pieces"
    row.fit_name()
    font, lines = row.name_lines()
    assert " ".join(lines) == name
    assert max(map(QFontMetrics(font).horizontalAdvance, lines)) < row.width()
    assert row.height() > usual


def test_a_place_where_nothing_can_go_says_so(window):
    window.press("Ctrl+Shift+A")
    panel = page_of(window).panel
    assert panel.excuse.isHidden()
    assert page_of(window).rules.text() == "Rules: Draw three"
    window.press(*"AC9H9DKC2C4D7H")
    assert panel.question.text() == "Foundation of clubs"
    assert panel.excuse.isVisible()
    assert panel.excuse.text().startswith("Nothing that is left can go here")
    touch(window, "Skip")
    assert panel.excuse.isHidden()
