"""A newcomer is welcomed once, and need not answer."""

import shutil

import pytest

from parlour.catalog import GAMES, GLASS, PATIENCE, POKER, find_game
from parlour.core.preferences import DEALS
from parlour.deals.grades import Grade
from parlour.deals.tables import winnable_table
from parlour.play.record import Record
from parlour.window.context import Context
from parlour.window.practice.lesson_screen import LessonScreen
from parlour.window.review.page import ReviewPage
from parlour.window.shell import Shell
from tests.fake_coach import FakeCoach
from tests.store.files import FULL_FORMAT_2
from tests.window.driver import Driver

DRAW = PATIENCE.option_settings[0]
THIRTEENS = find_game("thirteens")


def offers(window):
    bar = window.screen.guide.bar
    return {each.text(): each for each in bar.buttons if each.isVisibleTo(window.screen)}


@pytest.mark.parametrize("game", [each for each in GAMES if each.solvable], ids=lambda g: g.id)
def test_the_first_deal_can_be_won_and_the_player_is_told_so(window, game):
    window.shell.enter(game)
    grade = winnable_table(game).deals[window.history.record.number]
    assert grade is (Grade.EASY if game.has_choices else None)
    assert "can be won" in window.screen.guide.bar.words.text()


def test_a_game_that_is_played_for_points_promises_no_win(window):
    window.shell.enter(POKER)
    assert "won" not in window.screen.guide.bar.words.text()
    assert list(offers(window)) == ["Take the course", "No thanks"]


def test_later_deals_are_any_deals(window, monkeypatch):
    monkeypatch.setattr("parlour.session.dealer.any_deal_number", lambda: 4711)
    window.shell.enter(THIRTEENS)
    window.play_any(1)
    window.press("Ctrl+N")
    assert window.history.record.number == 4711


def test_a_newcomer_who_asked_for_hard_deals_gets_one(window):
    window.context.prefer(DEALS, "hard")
    window.shell.enter(THIRTEENS)
    assert window.history.record.grade is Grade.HARD
    assert "easy" not in window.screen.guide.bar.words.text()


def test_patience_begins_with_a_draw_of_one_and_offers_three(window):
    window.shell.enter(PATIENCE)
    assert window.history.record.options["draw"] == "1"
    assert offers(window)["Draw one"].isChecked()
    offers(window)["Draw three"].click()
    assert window.history.record.options["draw"] == window.context.profile.preferences[DRAW] == "3"
    assert winnable_table(PATIENCE).deals[window.history.record.number] is Grade.EASY
    assert offers(window)["Draw three"].isChecked()
    bar = window.screen.guide.bar
    window.qtbot.wait(1)
    height = bar.height()
    assert "Drawing one" in bar.words.text()
    window.play_any(1)
    window.qtbot.wait(1)
    assert list(offers(window)) == ["Take the course", "No thanks"]
    assert ("Drawing one" in bar.words.text(), bar.height()) == (False, height)


@pytest.mark.parametrize("has_played", [False, True])
def test_a_player_keeps_the_draw_that_they_have_chosen_or_played(window, has_played):
    if has_played:
        window.deal("patience")
        window.play_any(1)
        window.press("Ctrl+End")
    else:
        window.context.adopt(window.context.preferences.with_value(DRAW, "3"))
    window.shell.enter(PATIENCE)
    assert window.history.record.options["draw"] == "3"


def test_the_course_is_offered_once_for_a_game_and_never_after_it_is_declined(window):
    window.shell.enter(THIRTEENS)
    offers(window)["Take the course"].click()
    assert isinstance(window.page, LessonScreen)
    window.shell.go_home()
    window.shell.enter(THIRTEENS)
    assert not offers(window)
    window.shell.enter(PATIENCE)
    offers(window)["No thanks"].click()
    assert not offers(window)
    window.shell.enter(GLASS)
    assert list(offers(window)) == ["OK"]
    window.shell.enter(POKER)
    assert not offers(window)


def test_the_course_is_not_offered_to_a_player_who_has_finished_a_lesson(window):
    window.context.profile.learning.finish_lesson(THIRTEENS, THIRTEENS.teaching().course[0].name)
    window.shell.enter(THIRTEENS)
    assert list(offers(window)) == ["OK"]


def test_the_first_loss_leads_to_review_and_the_second_does_not(window):
    for number, default in ((1, "Review"), (2, "New deal")):
        window.deal("patience", number)
        window.play_any(1)
        window.press("Ctrl+End")
        panel = window.screen.end_panel
        window.qtbot.waitUntil(panel.isVisible)
        assert [each.text() for each in panel.buttons if each.property("primary")] == [default]
        assert ("Choose Review" in panel.detail.text()) == (number == 1)


def test_a_first_game_that_is_left_for_a_new_deal_can_be_reviewed(window):
    window.deal("patience", 7)
    window.play_any(2)
    window.press("Ctrl+N")
    offers(window)["Review that game"].click()
    assert isinstance(window.page, ReviewPage)
    assert window.page.session.history.record.number == 7
    window.shell.pop()
    window.play_any(2)
    window.screen.session.new_deal()
    assert not offers(window)


def test_a_new_player_gets_no_news(window):
    assert window.page.news.isHidden()


def test_a_player_of_version_1_is_told_once_what_is_new(data_file, request):
    shutil.copy(FULL_FORMAT_2, data_file)
    window = request.getfixturevalue("window")
    assert window.page.news.isVisible()
    assert "Show why" in window.page.news.words.text()
    window.shell.go_home()
    assert window.page.news.isHidden()
    assert request.getfixturevalue("start")().page.news.isHidden()


@pytest.mark.parametrize(
    "begin",
    [lambda shell: shell.enter(POKER), lambda shell: shell.open_record(Record.numbered(POKER, 9))],
)
def test_so_is_one_who_starts_straight_into_a_game(begin, data_file, open_data, qtbot, monkeypatch):
    monkeypatch.setattr("parlour.window.context.CoachClient", lambda post: FakeCoach())
    monkeypatch.setattr("parlour.window.sound.Speaker.play", lambda *args, **options: None)
    shutil.copy(FULL_FORMAT_2, data_file)
    data = open_data()
    qtbot.addWidget(shell := Shell(Context(data, data.find_player("Ann"))))
    begin(shell)
    shell.show()
    window = Driver(shell, qtbot)
    window.activate()
    assert "Show why" in window.screen.news.words.text()
    assert window.board.hasFocus()
    window.play_any(1)
    window.screen.session.new_deal()
    assert window.screen.news.isVisible()
    shell.enter(POKER)
    assert window.screen.news.isHidden()
    shell.go_home()
    assert window.page.news.isHidden()
    window.quit()
