from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from parlour.analysis.findings import Judgement, Remark, Review
from parlour.analysis.review import review
from parlour.analysis.verdicts import Verdicts
from parlour.catalog import GAMES
from parlour.core.settings import Preferences
from parlour.window.review import ReviewPage
from parlour.window.theme import THEMES, Style
from parlour.worker.questions import ReviewOf
from tests.analysis.scripted import ScriptedEngines, random_game, states_of

Key = Qt.Key
RECORD = random_game("twelves", limit=5)
STATES = states_of(RECORD)
REVIEW = review(RECORD, Verdicts(ScriptedEngines(RECORD, "WWLLLL")), lambda share: None)


class WaitingCoach:
    question = None

    def is_ready(self, game):
        return True

    def ask(self, question, on_answer, on_progress, on_failure):
        self.question, self.answer = question, on_answer
        self.progress, self.fail = on_progress, on_failure

    def drop(self, question_type):
        assert question_type is ReviewOf
        self.question = None


@pytest.fixture
def coach():
    return WaitingCoach()


@pytest.fixture
def open_page(qtbot, coach):
    def open_page(record=RECORD, findings=REVIEW, size=(1000, 720)):
        page = ReviewPage(record, Style(), Preferences(), coach)
        qtbot.addWidget(page)
        page.resize(*size)
        page.show()
        if findings:
            coach.answer(findings)
        return page

    return open_page


def pointer(page, move):
    return page.board.table.point(page.board.state, move)


def test_it_opens_at_the_losing_move_with_the_better_one_drawn(qtbot, open_page):
    page = open_page()
    assert page.notes.title.text() == "Move 2 lost the game"
    assert (page.board.state, page.board.pointer) == (STATES[1], pointer(page, REVIEW.better))
    qtbot.keyClick(page.timeline, Key.Key_B)
    assert page.board.pointer == pointer(page, RECORD.moves[1]) != pointer(page, REVIEW.better)


def test_keys_the_chart_and_the_list_all_scrub(qtbot, open_page):
    page = open_page()
    for key, position in ((Key.Key_Right, 2), (Key.Key_End, 5), (Key.Key_Home, 0), (Key.Key_N, 1)):
        qtbot.keyClick(page.timeline, key)
        assert page.board.state == STATES[position]
    spot = QPoint(round(page.timeline.x_of(4)), 40)
    qtbot.mouseClick(page.timeline, Qt.MouseButton.LeftButton, pos=spot)
    assert page.board.state == STATES[4]
    row = page.moves.visualRect(page.moves.model().index(2, 1)).center()
    qtbot.mouseClick(page.moves.viewport(), Qt.MouseButton.LeftButton, pos=row)
    assert (page.board.state, page.notes.grade.text()) == (STATES[2], "Already lost")


def test_play_on_keeps_the_moves_before_the_position_shown(qtbot, open_page, coach):
    page = open_page()
    with qtbot.waitSignal(page.play_from) as signal:
        qtbot.keyClick(page.timeline, Key.Key_Return)
    assert (signal.args, coach.question) == ([1], None)


def test_a_finished_position_cannot_be_played_on_but_a_resigned_one_can(open_page):
    assert not open_page(random_game("elevens"), None).play_on.isEnabled()
    assert open_page(replace(RECORD, resigned=True), None).play_on.isEnabled()


def test_the_winning_line_plays_and_escape_backs_out_a_step_at_a_time(qtbot, open_page):
    page = open_page()
    qtbot.keyClick(page.timeline, Key.Key_W)
    branch = RECORD.game.rules.play(STATES[1], REVIEW.better).state
    qtbot.waitUntil(lambda: page.board.state == branch)
    with qtbot.assertNotEmitted(page.play_from), qtbot.assertNotEmitted(page.closed):
        qtbot.keyClick(page.timeline, Key.Key_Return)
        qtbot.keyClick(page.timeline, Key.Key_Escape)
    assert (page.line, page.board.state) == (None, STATES[1])
    with qtbot.waitSignal(page.closed):
        qtbot.keyClick(page.timeline, Key.Key_Escape)


def test_progress_shows_and_a_player_who_looks_around_is_left_in_place(open_page, coach):
    page = open_page(findings=None)
    coach.progress(0.4)
    assert (page.notes.progress.isVisible(), page.notes.progress.value()) == (True, 40)
    page.timeline.setValue(3)
    coach.answer(REVIEW)
    assert (page.notes.progress.isVisible(), page.board.state) == (False, STATES[3])


def test_a_failure_says_why_and_can_be_retried(open_page, coach):
    page = open_page(findings=None)
    coach.question = None
    coach.fail("the coach has stopped working")
    assert "stopped working" in page.notes.detail.text()
    page.retry.click()
    assert coach.question == ReviewOf(RECORD.game, RECORD)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_game_is_drawn_with_its_buttons_in_reach(open_page, game):
    themes = list(THEMES.values())
    for limit, size in ((0, (640, 480)), (3, (600, 900))):
        record = random_game(game.id, limit=limit)
        remarks = tuple(Remark(Judgement.BLUNDER, move, cost=2.0) for move in record.moves)
        page = open_page(record, Review(remarks, (0,) * (len(remarks) + 1)), size)
        page.set_style(Style(themes[GAMES.index(game) % len(themes)]))
        assert page.grab().size().toTuple() == size
        for each in filter(QPushButton.isVisible, page.findChildren(QPushButton)):
            assert page.rect().contains(each.mapTo(page, each.rect().bottomRight()))
