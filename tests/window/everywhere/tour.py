"""A way of opening every page and dialog. A new one is added here, and is then checked in full."""

import random

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabWidget

from parlour.catalog import find_game
from parlour.core.settings import Toggle
from parlour.play.draft import Draft
from parlour.play.record import Record
from parlour.puzzles.books import book
from parlour.window.dialogs.base import confirm
from parlour.window.players import welcome
from parlour.worker.questions import CoachStatus, Hint, ReviewOf
from tests.session.advice import ranking_for
from tests.store.careers import add_career, improving
from tests.window.dialogs.modal import answering
from tests.window.game_screen.test_show_why import open_at_a_choice, slip
from tests.window.test_review_page import RECORD, REVIEW

PATIENCE, POKER = find_game("patience"), find_game("poker")
STOPS = []


def stop(visit):
    STOPS.append(visit)
    return visit


class Tour:
    """Calls `inspect` with the name and the widget of each thing that it opens."""

    def __init__(self, window, inspect, choose_file, folder):
        self.window, self.shell, self.context = window, window.shell, window.context
        self.choose_file, self.folder = choose_file, folder
        self._inspect = inspect

    def go_round(self, stops=STOPS):
        self.context.coach.status = CoachStatus.READY
        for game in (PATIENCE, POKER):
            add_career(self.context.profile, game, 12, improving, random.Random(1))
        for visit in stops:
            self.shell.go_home()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            visit(self, self.window)

    def look(self, name, widget=None):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for _level_of_layout in range(4):
            QApplication.processEvents()
        self._inspect(name, widget or self.shell.currentWidget())

    def dialog(self, name, opener, then=None):
        """`opener` is a call, or the name of one of the window's commands."""

        def look(dialog):
            self.look(name, dialog)
            if then:
                then(dialog)
            dialog.reject()

        back_to = QApplication.activeWindow()
        answering(self.context.actions[opener].trigger if isinstance(opener, str) else opener, look)
        (back_to or self.shell).activateWindow()
        QApplication.processEvents()

    def advise(self):
        asked = self.context.coach.latest(Hint)
        asked.answer(ranking_for(asked.question.game, asked.question.view))


def click(parent, text):
    return next(each for each in parent.findChildren(QAbstractButton) if each.text() == text).click


@stop
def the_first_visit(tour, window):
    tour.context.keep(Toggle("has-news", "", False), True)
    tour.shell.go_home()
    tour.look("news")
    tour.context.change_player(tour.context.data.add_player("Newcomer"))
    tour.shell.enter(PATIENCE)
    tour.look("first deal")
    window.play_any(1)
    while len(PATIENCE.rules.moves(window.history.state)) < 2:  # The deal is a random one.
        window.play_any(1)
    window.screen.hint()
    tour.advise()
    tour.look("first hint")
    window.screen.commands["resign"].trigger()
    tour.look("first loss")
    tour.shell.go_home()
    tour.context.change_player(tour.context.data.find_player("Player"))


@stop
def the_gallery(tour, window):
    window.deal("glass")
    window.play_any(1)
    tour.shell.go_home()
    tour.look("gallery")
    tour.dialog("welcome", lambda: welcome(tour.shell, tour.context.data))
    tour.dialog("daily deals", "calendar")
    tour.dialog("players", "players", lambda players: tour.dialog("name", players.rename.click))
    tour.dialog("about", "about", lambda about: tour.dialog("log", click(about, "Show the &log")))
    words = "Their results, high scores, options and games in progress will be gone for good."
    tour.dialog("question", lambda: confirm(tour.shell, "Delete Player?", words, "Delete"))


@stop
def backups(tour, window):
    data = tour.context.data
    data.back_up(path := tour.folder / "mine.sqlite")
    tour.choose_file(path)
    tour.dialog("restore this data", "restore")
    data.restore(data.read_backup(path))
    tour.context.change_player(data.find_player("Player"))
    tour.dialog("kept copies", "restore")


@stop
def a_game(tour, window):
    def turn_the_tabs(options):
        tabs = options.findChild(QTabWidget)
        for place in range(1, tabs.count()):
            tabs.setCurrentIndex(place)
            tour.look(f"options {place + 1}", options)
        tour.dialog("any colour", options.table_colour.other.click)
        tour.dialog("clear scores", click(options, "Clear &scores…"))

    window.deal("patience", 3)
    commands = window.screen.commands
    tour.look("patience")
    tour.dialog("options 1", "options", turn_the_tabs)
    tour.dialog("help", "help")
    tour.dialog("choose a deal", commands["choose"].trigger)
    tour.dialog("session", commands["session"].trigger)
    tour.shell.pause()
    tour.look("pause")
    tour.shell.pop()
    commands["outlook"].trigger()
    tour.look("outlook")
    commands["outlook"].trigger()
    commands["watch"].trigger()
    tour.look("watching")
    window.screen.session.stop_watching()
    window.play_any(1)
    commands["resign"].trigger()
    tour.look("the end")


@stop
def the_coach(tour, window):
    stage = open_at_a_choice(window, "twelves")
    window.screen.hint()
    tour.advise()
    tour.look("hint")
    stage.why.click()
    tour.look("show why")
    stage.done.click()
    stage.others.click()
    tour.look("other moves")
    stage.done.click()
    slip(window)
    tour.look("tutor")


@stop
def stained_glass(tour, window):
    window.deal("glass", 2)
    window.play_any(2)
    tour.look("glass")
    window.answer(lambda: window.press("S"), lambda dialog: dialog.submit())
    tour.dialog("glass save", lambda: window.press("S"))
    tour.dialog("glass load", lambda: window.press("L"))
    for name, key in (("glass examples", "E"), ("panic", "P")):
        window.press(key)
        tour.look(name)
        tour.shell.pop()
    window.screen.commands["resign"].trigger()
    tour.look("glass end")


@stop
def poker_solitaire(tour, window):
    window.deal("poker")
    tour.look("poker")
    for name, key in (("poker set-up", "F3"), ("poker scoring", "F5"), ("poker high scores", "F8")):
        window.press(key)
        tour.look(name)
        window.page.dialog.reject()


@stop
def doublelink(tour, window):
    window.deal("doublelink")
    tour.look("doublelink")
    tour.dialog("high scores", window.screen.commands["scores"].trigger)
    window.board.show_menu()
    tour.look("doublelink menu")


@stop
def statistics(tour, window):
    tour.shell.show_statistics()
    for name, game in (("statistics", None), ("progress", PATIENCE), ("scores", POKER)):
        window.page.games.choose(game)
        tour.look(name)


@stop
def a_review(tour, window):
    tour.shell.show_review(RECORD)
    tour.context.coach.latest(ReviewOf).answer(REVIEW)
    tour.look("review")
    window.page.why.click()
    tour.look("review why")


@stop
def practice(tour, window):
    tour.shell.show_practice()
    tour.look("practice")
    tour.shell.show_lesson(PATIENCE)
    tour.look("lesson")
    window.page.stage.why.click()
    tour.look("lesson example")
    tour.shell.show_puzzles(find_game("sixteens"))
    tour.look("puzzle")
    window.page.commands["answer"].trigger()
    tour.look("puzzle answer")
    for game in (PATIENCE, find_game("glass"), find_game("doublelink")):
        wordiest = max(book(game), key=lambda puzzle: len(puzzle.goal_words))
        window.open_puzzles([wordiest]).goal.show_rating(1000, -20)
        tour.look(f"{game.id} puzzle")


@stop
def the_analysis_board(tour, window):
    tour.shell.show_analysis()
    desk = window.page
    desk.set_up(Draft.of(Record.numbered(find_game("doublelink"), 1)))
    tour.look("set up doublelink")
    desk.set_up(desk._notebook.draft(PATIENCE))
    tour.look("set up")
    tour.dialog("rules", desk.page.commands["rules"].trigger)
    window.press(*"KC8S9H9D2C4D7H", "Return")
    tour.advise()
    tour.look("analysis")
    desk.page.advice.play.click()
    assert desk.page.session.picker
    tour.look("unknown card")
