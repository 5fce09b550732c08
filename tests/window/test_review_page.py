import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QPushButton

from parlour.analysis.findings import Line
from parlour.analysis.review import review
from parlour.catalog import GAMES, find_game
from parlour.core.facts import Fact, Motif
from parlour.core.plans import Explanation, Reason
from parlour.core.settings import Preferences
from parlour.core.table import Reply
from parlour.play.history import History
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate
from parlour.session.attempts import Attempts
from parlour.session.review import ReviewSession
from parlour.store.datafile import DataFile
from parlour.valuation.base import Judgement
from parlour.window.review.captions import Caption, Captions
from parlour.window.review.chart import Chart, review_chart
from parlour.window.review.moves import MoveList, Row
from parlour.window.review.page import ReviewPage
from parlour.window.review.timeline import Timeline
from parlour.window.theme import THEMES, Style
from parlour.worker.questions import Check, CoachStatus, Hint, ReviewOf
from tests.analysis.scripted import ScriptedEngines, random_game, states_of
from tests.fake_coach import FakeCoach
from tests.session.advice import plan_of, ranking_for

Key = Qt.Key
RECORD = random_game("twelves", limit=5)
STATES = states_of(RECORD)
FACT = Fact(Motif("buried", "Buried"), "buries a card", (str(STATES[2].piles[0][0]),))


class PlanningEngines(ScriptedEngines):
    def explain(self, view, better, other=()):
        reason = Reason(FACT.motif, "Yours buries a card.", FACT.lit, "It buries a card.")
        return Explanation(plan_of(*better), plan_of(*other), reason)


ENGINES = PlanningEngines(RECORD, "WWLLLL", values=[1, 1, 0, 0, 0, 0], played={2: Estimate(0)})
REVIEW = review(RECORD, ENGINES, lambda share: None)
BETTER = REVIEW.remarks[1].best


@pytest.fixture
def coach():
    return FakeCoach(CoachStatus.READY)


@pytest.fixture
def open_page(qtbot, coach, tmp_path):
    data = DataFile.open(tmp_path / "data.sqlite")
    attempts = Attempts(data.profile(data.add_player("Player")))

    def open_page(record=RECORD, findings=REVIEW, size=(1000, 720), theme=THEMES["dark"]):
        page = ReviewPage(ReviewSession(record, attempts, coach), Style(theme), Preferences())
        qtbot.addWidget(page)
        page.resize(*size)
        page.show()
        if findings:
            coach.latest().answer(findings)
        return page

    yield open_page
    data.close()


def pointer(page, move):
    return page.board.table.point(page.board.state, move)


def test_it_opens_at_the_costliest_slip_with_both_moves_drawn(open_page):
    page = open_page()
    assert page.notes.title.text() == page.session.commentary.headline().title
    assert (page.board.state, page.board.spotlit) == (STATES[1], FACT.lit)
    assert [(each.pointer, each.label) for each in page.board.arrows] == [
        (pointer(page, BETTER), "Better"),
        (pointer(page, RECORD.moves[1]), "Your move"),
    ]


def test_the_summary_gives_way_at_any_move_but_its_own(open_page):
    page = open_page()
    notes = page.notes

    def shown():
        return [each.isVisible() for each in (notes.title, notes.detail, notes.to_summary)]

    assert (notes.scope.isVisible(), shown()) == (True, [True, True, False])
    page.timeline.setValue(3)
    assert shown() == [False, False, True]
    notes.to_summary.click()
    assert (page.session.position, shown()) == (1, [True, True, False])


def test_a_player_who_moved_on_before_the_review_came_still_sees_the_summary(open_page, coach):
    page = open_page(findings=None)
    page.timeline.setValue(3)
    coach.latest().answer(REVIEW)
    assert (page.session.position, page.notes.title.isVisible()) == (3, True)


def test_the_list_shows_only_whole_rows_and_keeps_the_current_one_in_view(qtbot):
    moves = MoveList(lambda row: Row(row, "a move", "", "#808080"))
    qtbot.addWidget(moves)
    moves.refill(50, 50, ())
    moves.resize(200, 400)
    moves.show()
    moves.show_row(30)
    for height in range(80, 110, 3):
        moves.resize(200, height)
        view = moves.viewport()
        assert view.rect().contains(moves.visualRect(moves.currentIndex()))
        last = moves.visualRect(moves.indexAt(view.rect().bottomLeft()))
        if last.bottom() >= view.height():
            picture = view.grab().toImage()
            rows = range(last.top(), view.height())
            assert len({picture.pixel(x, y) for x in range(10, 150) for y in rows}) == 1


def test_what_the_solver_proved_is_shown_only_on_request(open_page):
    page = open_page()
    assert (page.notes.proof.isVisible(), page.timeline.chart.verdicts) == (False, ())
    page.solver.click()
    assert page.notes.proof.text() == page.session.commentary.headline().proof != ""
    assert (page.timeline.chart.verdicts, page.board.state) == (REVIEW.verdicts, STATES[1])


def test_show_why_takes_the_timelines_place_until_the_player_moves_on(qtbot, open_page):
    page = open_page()
    qtbot.keyClick(page.timeline, Key.Key_Y)
    assert (page.stage.bar.isVisible(), page.timeline.isVisible()) == (True, False)
    qtbot.keyClick(page.stage.bar, Key.Key_End)
    assert (page.stage.board.state, page.session.position) == (STATES[2], 1)
    page.session.go_to(3)
    assert (page.stage.is_up, page.timeline.isVisible(), page.why.isVisible()) == (
        False,
        True,
        False,
    )


def test_other_moves_asks_the_coach_about_the_position_shown(qtbot, open_page, coach):
    page = open_page()
    page.timeline.setValue(0)
    page.others.click()
    asked = coach.latest(Hint)
    assert asked.question.view.position == STATES[0]
    asked.answer(ranking_for(RECORD.game, asked.question.view))
    assert [each.label for each in page.stage.board.arrows][:2] == ["1: Best", "2: −40%"]


def test_a_line_that_sees_hidden_cards_says_so_and_explains_a_slip_that_it_plays(open_page):
    record = random_game("thirteens", 3, limit=3)
    engines = PlanningEngines(record, "WWWW", played={1: Estimate(0.1)})
    findings = review(record, engines, lambda share: None)
    page = open_page(record, replace(findings, winning_line=Line(0, record.moves)))
    assert page.timeline.chart.reading(0).startswith("Chance of winning, from the cards seen: ")
    assert not page.watch_win.isVisible()
    page.solver.click()
    assert page.notes.proof.text().startswith("The solver sees every card")
    page.watch_win.click()
    assert page.heading.text() == "Winning line: it sees the hidden cards"
    assert page.notes.better.text().startswith(
        "The odds were against this as your move 1 (blunder)"
    )
    assert [each.label for each in page.board.arrows] == ["Sees hidden cards"]
    assert (page.why.isVisible(), page.others.isVisible()) == (False, False)
    page.timeline.setValue(1)
    assert page.notes.better.text() == ""


def test_keys_the_chart_and_the_list_all_scrub(qtbot, open_page):
    page = open_page()
    for key, position in ((Key.Key_Right, 2), (Key.Key_End, 5), (Key.Key_Home, 0), (Key.Key_N, 1)):
        qtbot.keyClick(page.timeline, key)
        assert page.board.state == STATES[position]
    spot = QPoint(round(page.timeline.x_of(4)), 40)
    qtbot.mouseClick(page.timeline, Qt.MouseButton.LeftButton, pos=spot)
    assert page.board.state == STATES[4]
    page.moves.scrollTo(third := page.moves.model().index(2, 1))
    row = page.moves.visualRect(third).center()
    qtbot.mouseClick(page.moves.viewport(), Qt.MouseButton.LeftButton, pos=row)
    assert (page.board.state, page.notes.grade.text()) == (STATES[2], "Best")


def test_next_slip_goes_through_the_game_in_order_whatever_each_slip_cost(open_page):
    session = open_page().session
    blunder, remarks = REVIEW.remarks[1], list(REVIEW.remarks)
    remarks[0] = remarks[3] = blunder._replace(judgement=Judgement.INACCURACY, after=Estimate(0.9))
    session.review = replace(REVIEW, remarks=tuple(remarks))
    session.go_to(2)
    assert [session.next_slip() or session.position for _slip in range(4)] == [3, 0, 1, 3]


def test_what_a_move_spoilt_bears_its_number_in_the_last_position(open_page):
    remarks = [each._replace(spoilt=each.why and FACT) for each in REVIEW.remarks]
    page = open_page(findings=replace(REVIEW, remarks=remarks))
    tag = f"tag {FACT.lit[0]}"
    page.timeline.setValue(2)
    assert tag not in page.board.scene.by_key
    page.timeline.setValue(len(remarks))
    assert page.board.scene.by_key[tag].look.text == "2"
    assert page.notes.better.text().startswith("Each number on the table is the move")


def test_the_answer_can_be_kept_back_until_a_try_finds_it(qtbot, open_page, coach):
    page = open_page()
    qtbot.keyClick(page.timeline, Key.Key_T)
    assert (page.board.pointer, page.board.spotlit) == (pointer(page, RECORD.moves[1]), ())
    assert page.notes.better.text() == "Find a better move on the table."

    other = next(
        m for m in RECORD.game.rules.moves(STATES[1]) if m not in (BETTER, RECORD.moves[1])
    )
    page.board.replied.emit(Reply(other))
    assert isinstance(coach.latest().question, Check)
    coach.latest().answer(REVIEW.remarks[1]._replace(move=other))
    assert page.notes.better.text().endswith("throws the win away. It buries a card. Try again.")
    assert page.board.interactive

    page.board.replied.emit(Reply(other))
    slip = REVIEW.remarks[1]
    coach.latest().answer(slip._replace(move=other, after=slip.before, judgement=Judgement.BEST))
    assert page.notes.better.text().startswith("Yes, ")
    assert (page.board.pointer, page.board.interactive) == (pointer(page, BETTER), False)


def test_a_verdict_is_named_only_where_the_word_fits(qtbot, monkeypatch):
    verdicts = [Verdict.WIN] * 2 + [Verdict.LOSS] * 19
    chart = Chart([0.5] * len(verdicts), "Chance: {}".format, verdicts=verdicts)
    qtbot.addWidget(timeline := Timeline(chart, Style().theme))
    timeline.resize(560, 120)
    written = []
    monkeypatch.setattr(QPainter, "drawText", lambda *args: written.append(args[-1]))
    timeline.grab()
    assert written == ["Lost", "Chance: 0"]


def test_play_on_keeps_the_moves_before_the_position_shown(qtbot, open_page, coach):
    page = open_page()
    with qtbot.waitSignal(page.play_from) as signal:
        qtbot.keyClick(page.timeline, Key.Key_Return)
    assert (signal.args, coach.open()) == ([1], [])


def test_a_finished_position_cannot_be_played_on_but_a_resigned_one_can(open_page):
    assert not open_page(random_game("elevens"), None).play_on.isEnabled()
    assert open_page(replace(RECORD, resigned=True), None).play_on.isEnabled()


def test_the_winning_line_plays_and_escape_backs_out_a_step_at_a_time(qtbot, open_page):
    page = open_page()
    qtbot.keyClick(page.timeline, Key.Key_W)
    branch = RECORD.game.rules.play(STATES[1], REVIEW.winning_line.moves[0]).state
    qtbot.waitUntil(lambda: page.board.state == branch)
    with qtbot.assertNotEmitted(page.play_from), qtbot.assertNotEmitted(page.closed):
        qtbot.keyClick(page.timeline, Key.Key_Return)
        qtbot.keyClick(page.timeline, Key.Key_Escape)
    assert (page.session.line, page.board.state) == (None, STATES[1])
    with qtbot.waitSignal(page.closed):
        qtbot.keyClick(page.timeline, Key.Key_Escape)


def test_progress_shows_and_a_player_who_looks_around_is_left_in_place(open_page, coach):
    page = open_page(findings=None)
    coach.latest().progress(0.4)
    assert (page.notes.progress.isVisible(), page.notes.progress.value()) == (True, 40)
    page.timeline.setValue(3)
    coach.latest().answer(REVIEW)
    assert (page.notes.progress.isVisible(), page.board.state) == (False, STATES[3])


def test_a_failure_says_why_and_can_be_retried(open_page, coach):
    page = open_page(findings=None)
    coach.latest().fail("the coach has stopped working")
    assert "stopped working" in page.notes.detail.text()
    page.ask_again.click()
    assert (type(coach.latest().question), coach.latest().question.record) == (ReviewOf, RECORD)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_game_is_drawn_with_its_buttons_in_reach(open_page, game):
    theme = list(THEMES.values())[GAMES.index(game) % len(THEMES)]
    for limit, size in ((0, (640, 400)), (3, (600, 900))):
        record = random_game(game.id, limit=limit)
        engines = ScriptedEngines(
            record, values=[9.0] * (len(record.moves) + 1), played={1: Estimate(4)}
        )
        page = open_page(record, review(record, engines, lambda share: None), size, theme)
        QApplication.processEvents()
        assert page.grab().size().toTuple() == size
        for each in filter(QPushButton.isVisible, page.findChildren(QPushButton)):
            page.notes.scroller.ensureWidgetVisible(each, 0, 0)
            assert page.rect().contains(each.mapTo(page, each.rect().bottomRight()))
        assert page.rect().contains(page.timeline.mapTo(page, page.timeline.rect().bottomRight()))


@pytest.mark.parametrize("size", [(640, 400), (1280, 800), (800, 1280)])
def test_a_long_note_is_never_cut_off(qtbot, open_page, size):
    page = open_page(size=size)
    note = page.notes.better
    for count in range(1, 10):
        words = "This sentence makes the note a little longer. " * count
        page.notes.show_move(Caption("Move 2", "Discard", "red", "Mistake", words))
        qtbot.waitUntil(lambda: note.height() >= note.heightForWidth(note.width()), timeout=2000)


@pytest.mark.parametrize("height", [680, 740, 800])
def test_the_coachs_game_stays_in_sight_beside_a_long_note(open_page, height):
    page = open_page(size=(1280, height))
    page.notes.show_move(Caption("Move 2", "Discard", "red", "Mistake", "It is long. " * 60))
    for _level_of_layout in range(4):
        QApplication.processEvents()
    assert page.watch_coach.visibleRegion().boundingRect() == page.watch_coach.rect()


def test_the_list_shrinks_to_a_row_before_the_notes_scroll(open_page):
    page = open_page(size=(1280, 800))
    for count in range(10, 200, 4):
        page.notes.show_move(Caption("Move 2", "Discard", "red", "Mistake", "It is long. " * count))
        for _level_of_layout in range(4):
            QApplication.processEvents()
        if page.notes.scroller.verticalScrollBar().maximum():
            break
    moves = page.findChild(MoveList)
    assert moves.sizeHintForRow(0) <= moves.viewport().height() < 2 * moves.sizeHintForRow(0)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("glass", r"[a-z]+ at [a-l][1-6] to [a-l][1-6]"),
        ("doublelink", r"upright in column [a-h]|flat in columns [a-h] and [a-h]"),
        ("fifteens", r"\w+[♣♦♥♠](\+\w+[♣♦♥♠])+"),
    ],
)
def test_the_list_names_every_move_in_one_form(name, form):
    for number in (1, 2, 3):
        history = History(random_game(name, number, limit=25))
        captions = Captions(history, str, Chart([], str), None, Style().theme)
        rows = [captions.row(count + 1, 1).move for count in range(len(history.line))]
        assert rows
        assert [row for row in rows if not re.fullmatch(form, row)] == []


@pytest.mark.parametrize(
    ("name", "value", "heading"),
    [
        ("glass", Estimate(52), "The best game found: a win in 52 moves"),
        ("glass", Estimate(60, shortfall=2), "The best game found: 3 panes left"),
        ("doublelink", Estimate(9), "Pieces to clear the level: about 9 pieces"),
        ("doublelink", Estimate(10_000), "What to expect: the pile is likely to reach the top"),
    ],
)
def test_the_charts_heading_agrees_with_its_value(name, value, heading):
    findings, valuation = replace(REVIEW, values=(value,)), find_game(name).valuation
    chart = review_chart(findings, valuation, with_verdicts=False, hides_cards=False)
    assert chart.reading(0) == heading
