from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea

from parlour.catalog import DOUBLELINK, GAMES, GLASS, POKER, find_game
from parlour.core.table import Reply
from parlour.puzzles.books import PUZZLE_GAMES, book, motifs_of, puzzle_of_the_day
from parlour.puzzles.lessons import puzzles_of
from parlour.puzzles.puzzle import read_stored
from parlour.session.drill import Stage
from parlour.session.practice import next_lesson
from parlour.window.practice.lesson_screen import LessonScreen
from parlour.window.practice.page import PracticePage
from parlour.worker.questions import FreshPuzzle
from tests.puzzles.slips import ENDING
from tests.window.dialogs.modal import texts

TWELVES = find_game("twelves")


@pytest.mark.parametrize("game", PUZZLE_GAMES, ids=lambda game: game.id)
def test_a_puzzle_is_solved_from_its_shown_answer_in_the_smallest_window(window, game):
    window.shell.resize(640, 400)
    screen = window.open_puzzles(book(game)[:2])
    assert screen.size().toTuple() == (640, 400)
    while screen.drill.stage is not Stage.SOLVED:
        window.press("Ctrl+T")
        assert screen.stage.bar.heading.text() == "The answer"
        screen.board.replied.emit(Reply(screen.drill.explainer.slide.moves[0].line[0]))
    assert screen.stage.bar.heading.text() == "Solved, after seeing the answer"
    window.press("Return")
    assert window.page.drill.puzzle == book(game)[1]


@pytest.mark.parametrize("game", PUZZLE_GAMES, ids=lambda game: game.id)
def test_show_why_follows_a_wrong_try_and_a_solution(window, game):
    puzzle = next(each for each in book(game) if each.tempting)
    screen, start = window.open_puzzles([puzzle]), puzzle.goal.known(puzzle.goal.start)
    screen.board.replied.emit(Reply(*puzzle.tempting))
    assert [each.label for each in screen.board.arrows] == ["Your move"]
    assert screen.board.spotlit == puzzle.goal.lit(puzzle.goal.start)
    for line in (puzzle.solution, ()):
        played = screen.drill.played
        window.press("Ctrl+Shift+Y")
        assert (screen.stage.board.state, screen.stage.board.isVisible()) == (start, True)
        parts = screen.drill.explainer.walkthrough.parts
        assert [part.plan.line[0] for part in parts] == [puzzle.solution[0], *puzzle.tempting]
        window.press("End", "Esc")
        assert (window.page, screen.drill.played, screen.board.hasFocus()) == (screen, played, True)
        for move in line:
            screen.board.replied.emit(Reply(move))
    assert screen.onward.isVisible()


def test_a_puzzle_is_played_by_mouse_over_a_game_that_it_leaves_alone(window):
    window.deal("glass")
    record, screen = window.history.record, window.open_puzzles(book(GLASS)[:1])
    for jump in screen.drill.puzzle.solution:
        for cell in (jump.start, jump.landing):
            click(screen.board, str(cell))
    assert screen.drill.stage is Stage.SOLVED
    window.press("Ctrl+W")
    assert (window.page, window.history.record) == (window.screen, record)


def solve(window):
    screen = window.page
    for move in screen.drill.puzzle.solution:
        screen.board.replied.emit(Reply(move))
    assert screen.drill.stage is Stage.SOLVED


def test_the_practice_page_leads_to_each_kind_of_practice_by_keys(window):
    window.press("Ctrl+Shift+L")
    page = window.page
    assert not page.mistakes.action.isEnabled()
    window.press("Down", "Return")
    assert (type(window.page), window.page.board.game) == (LessonScreen, GAMES[1])
    window.press("Esc")
    assert (window.page, page.puzzles.isVisible()) == (page, False)
    window.press("Down", "Down", *["Tab"] * (len(TWELVES.teaching().course) + 3), "Down", "Return")
    puzzle = window.page.drill.puzzle
    assert (puzzle.record.game, puzzle.motif) == (TWELVES, motifs_of(TWELVES)[0].name)
    window.press("Ctrl+W")
    page.daily.action.click()
    assert window.page.drill.puzzle == puzzle_of_the_day(date.today())
    window.press("Ctrl+W", "Esc", "Ctrl+Shift+L")
    assert window.page.game is TWELVES


@pytest.mark.parametrize("size", [(640, 400), (700, 1100), (1000, 700), (3840, 2160)])
def test_the_practice_page_never_scrolls_sideways(window, size):
    window.shell.resize(*size)
    window.press("Ctrl+Shift+L")
    for row in range(len(GAMES)):
        window.page.games.setCurrentRow(row)
        assert window.page.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
    assert window.page.size().toTuple() == size


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_course_is_taken_to_its_end_and_leads_to_a_game(window, game):
    window.shell.resize(640, 400)
    window.shell.show_lesson(game)
    for lesson in game.teaching().course:
        screen = window.page
        assert screen.words.text().startswith(lesson.words)
        window.press("Return", "End")
        assert screen.stage.explainer.walkthrough.is_at_end
        window.press("Return", "Return")
        for _puzzle in puzzles_of(game, lesson):
            assert window.page.size().toTuple() == (640, 400)
            solve(window)
            words = window.page.words.text()
            window.press("Return")
        assert "You have finished" in words
    assert (window.screen.game, window.history.cursor) == (game, 0)
    assert next_lesson(window.context.profile, game) is None


def test_the_screen_shows_the_moves_used_and_the_change_of_rating(window):
    window.shell.show_puzzles(TWELVES)
    assert window.page.goal.rating.text() == "Your rating: 1000"
    solve(window)
    goal, gain = window.page.goal, window.page.sitting.change
    assert (goal.rating.text(), goal.change.text()) == (f"Your rating: {1000 + gain}", f"+{gain}")
    window.press("Return", "Ctrl+T")
    assert window.page.goal.spoken_rating.startswith("Your rating falls by ")

    puzzle = next(each for each in book(find_game("fourteens")) if each.par)
    screen = window.open_puzzles([puzzle])
    assert screen.board.spotlit == puzzle.goal.lit(puzzle.goal.start) != ()
    screen.board.replied.emit(Reply(puzzle.solution[0]))
    assert screen.goal.moves.text() == f"Moves: 1 of {puzzle.par}"


def test_poker_shows_the_value_of_every_cell_only_once_the_puzzle_is_solved(window):
    puzzle = next(each for each in book(POKER) if each.goal.values)
    board = window.open_puzzles([puzzle]).board

    def valued():
        keys = (key.partition(" ") for key in board.scene.by_key)
        return {cell for kind, _, cell in keys if kind in ("value", "placed")}

    assert valued() == set()
    solve(window)
    assert valued() == set(map(str, puzzle.goal.values))


def test_poker_s_points_are_shown_and_help_opens_in_a_puzzle(window):
    screen, shown = window.open_puzzles(book(POKER)[:1]), []
    assert screen.extra.isVisible()
    assert "Royal flush 100" in " ".join(screen.extra.accessibleName().split())

    def look():
        dialog = QApplication.activeModalWidget()
        shown.extend(each.text() for each in dialog.findChildren(QPushButton) if each.isVisible())
        dialog.accept()

    QTimer.singleShot(0, look)
    window.press("F1")
    assert shown == ["Close"]


def click(board, key):
    x, y = board.scene.by_key[key].rect.centre
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=QPoint(round(x), round(y)))


def test_the_prompt_lets_go_of_a_pane_whose_jump_was_wrong(window):
    screen = window.open_puzzles(book(GLASS)[:1])
    [jump] = screen.drill.puzzle.tempting
    assert screen.stage.bar.heading.text() == "Your turn"
    for cell in (jump.start, jump.landing):
        click(screen.board, str(cell))
    assert screen.drill.stage is Stage.WRONG
    assert screen.stage.bar.aside.text() == "Pick a pane to jump with"


def test_a_click_in_mid_air_says_that_the_piece_cannot_stop_there(window):
    screen = window.open_puzzles(book(DOUBLELINK)[:1])
    stops = {str(cell) for move in DOUBLELINK.rules.moves(screen.board.state) for cell in move}
    key = next(key for key in (f"{column}2" for column in "abgh") if key not in stops)
    click(screen.board, key)
    assert screen.words.text() == f"The piece cannot stop with its first link at {key}"


def test_a_chain_plays_step_by_step_in_a_puzzle_and_in_show_why(window, qtbot):
    puzzle = next(each for each in book(DOUBLELINK) if each.written_goal == "chain 2")
    screen = window.open_puzzles([puzzle])
    screen.board.animated = True

    def watch(board):
        def shouts():
            return {getattr(item.look, "text", "") for item in board.scene.items}

        qtbot.waitUntil(lambda: "Double!" in shouts(), timeout=60_000)
        qtbot.waitUntil(lambda: not board.behind, timeout=60_000)
        assert board.scene == board.table.scene(board.state, board.area, board.presentation)

    solve(window)
    watch(screen.board)
    window.press("Ctrl+Shift+Y", *["Right"] * puzzle.par)
    watch(screen.stage.board)


def test_help_leads_to_the_course(window):
    window.deal("twelves")

    def take_course():
        buttons = QApplication.activeModalWidget().findChildren(QPushButton)
        next(each for each in buttons if "course" in each.text()).click()

    QTimer.singleShot(0, take_course)
    window.shell.show_help()
    assert window.page.words.text() == TWELVES.teaching().course[0].words


def test_a_motif_opens_the_lesson_that_teaches_it(window):
    lesson = TWELVES.teaching().course[-1]
    window.shell.show_lesson(TWELVES, lesson.motifs[0])
    assert window.page.words.text().startswith(lesson.words)


def test_a_slip_comes_back_as_a_puzzle_and_shows_in_progress(window_with_coach, qtbot):
    window, puzzle = window_with_coach, ENDING
    window.open(puzzle.record.up_to(0))
    session = window.screen.session
    for move in (*puzzle.record.moves, *puzzle.tempting):
        session.play(move)
    with qtbot.waitSignal(window.context.reviewed, timeout=180_000):
        while not window.history.is_over:
            session.play(TWELVES.rules.moves(window.history.state)[0])
    window.press("Ctrl+W")
    assert "1" in window.page.practice.text()
    window.press("Ctrl+Shift+L")
    window.page.mistakes.action.click()
    screen = window.page
    screen.board.replied.emit(Reply(puzzle.answers[0]))
    assert "Your move in the game" in screen.words.text()
    window.press("Return")
    assert isinstance(window.page, PracticePage)
    assert not window.page.mistakes.action.isEnabled()

    window.press("Esc", "Ctrl+I")
    progress = window.page.progress
    tip = TWELVES.teaching().tips[TWELVES.teaching().motif(puzzle.motif)]
    assert tip in texts(progress)
    next(each for each in progress.findChildren(QPushButton) if each.text() == "Puzzles").click()
    assert window.page.drill.puzzle.motif == puzzle.motif


def test_the_real_coach_makes_a_fresh_puzzle_of_a_given_motif(window_with_coach, qtbot):
    known, answers = next(each for each in book(TWELVES) if not each.is_easy), []
    for motif in (known.motif, "no-such-motif"):
        window_with_coach.context.coach.ask(FreshPuzzle(TWELVES, known.seed, motif), answers.append)
    qtbot.waitUntil(lambda: len(answers) == 2, timeout=180_000)
    assert (read_stored(TWELVES.id, answers[0]).motif, answers[1]) == (known.motif, None)


def test_the_cards_fill_a_tall_window(window):
    window.shell.resize(900, 1380)
    window.shell.show_practice()
    window.qtbot.wait(1)
    daily = window.page.daily
    assert daily.picture.isVisible()
    assert 1300 < daily.mapTo(window.shell, daily.rect().bottomLeft()).y() < 1380
