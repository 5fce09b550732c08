"""Progress and each game's records, in the window."""

import random
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QScrollArea

from parlour.catalog import find_game
from parlour.core.rules import Event
from parlour.play.record import Record
from parlour.puzzles.books import book
from parlour.store.practice import Assessment, Slip
from tests.store.careers import add_career, add_game, improving
from tests.store.playing import GLASS, PATIENCE, POKER, attempts

DOUBLELINK, TWELVES = find_game("doublelink"), find_game("twelves")


def open_statistics(window, game):
    window.press("Ctrl+I")
    window.page.games.choose(game)
    return window.page


def shown(page):
    return [tile.accessibleName() for tile in page.figures.tiles]


def test_a_habit_leads_by_key_to_its_example_and_its_puzzles(window):
    puzzle = next(each for each in book(TWELVES) if each.motif and len(each.record.moves) > 3)
    slips = (Slip(puzzle.motif, 3, 40.0),)
    add_game(window.context.profile, puzzle.record, Assessment(60, offered=1, slips=slips))
    page = open_statistics(window, TWELVES)
    page.progress.skill.setFocus()
    spoken = []
    for _card in range(3):
        card = window.shell.focusWidget()
        spoken.append(f"{card.accessibleName()} {card.accessibleDescription()}")
        window.press("Tab")
    assert spoken[0].startswith("Am I getting better? There are too few games to tell.")
    assert "offered about 1 win in 1 game, and you won 0" in spoken[1]
    assert spoken[2].startswith("What should I work on?")

    window.context.reviewed.emit()  # A review that ends in the background must not move the focus.
    window.press("Return")
    assert (window.page.session.record.moves, window.page.timeline.value()) == (
        puzzle.record.moves,
        2,
    )
    window.press("Esc")
    page.progress.rows[0].puzzles.click()
    assert window.page.drill.puzzle.motif == puzzle.motif


def test_progress_fits_the_smallest_window_and_is_not_shown_for_assisted_games(window):
    add_career(window.context.profile, PATIENCE, 30, improving, random.Random(1))
    window.shell.resize(640, 400)
    page = open_statistics(window, PATIENCE)
    page.grab()
    scroll = page.findChild(QScrollArea)
    assert all(row.isVisible() for row in page.progress.rows)
    assert scroll.widget().minimumSizeHint().width() <= scroll.viewport().width()
    page.progress.skill.setFocus()
    window.press("Tab", "Tab", "Tab")
    assert window.shell.focusWidget() is page.progress.rows[0].example
    assert not page.progress.rows[0].example.visibleRegion().isEmpty()
    page.kinds.setCurrentText("Assisted")
    assert not page.progress.isVisible()


@pytest.mark.parametrize(
    ("game", "first"), [(PATIENCE, "Won"), (GLASS, "Fewest moves"), (POKER, "Median score")]
)
def test_each_game_leads_with_its_own_figure(window, game, first):
    assert shown(open_statistics(window, game))[0].startswith(first)


def test_poker_shows_its_spread(window):
    for score in (10, 41, 43, 60, 99):
        add_game(window.context.profile, Record.numbered(POKER, score), Assessment(), score=score)
    page = open_statistics(window, POKER)
    assert shown(page)[:3] == ["Median score: 43", "Middle half: 41 to 60", "Lowest score: 10"]
    assert "40 to 43: 2" in page.spread.accessibleDescription()


@pytest.mark.parametrize(
    ("scores", "median"), [((10, 20), "15"), ((10, 21), "15.5"), ((10, 10, 10, 99), "10")]
)
def test_the_median_of_an_even_number_of_games_lies_between_the_middle_two(window, scores, median):
    for number, score in enumerate(scores, 1):
        add_game(window.context.profile, Record.numbered(POKER, number), Assessment(), score=score)
    assert shown(open_statistics(window, POKER))[0] == f"Median score: {median}"


@pytest.mark.parametrize("stored", ["figures", "NULL", "'{damaged'"])
def test_doublelink_keeps_levels_and_chains_even_of_old_results(window, qtbot, data_file, stored):
    profile, rules, chain = window.context.profile, DOUBLELINK.rules, 0
    attempt = attempts(profile).begin(Record.numbered(DOUBLELINK, 1, {"level": "2"}))
    for _piece in range(12):
        state = attempt.history.state
        move = DOUBLELINK.teaching().ordinary(attempt.history.view)
        chain = max(chain, rules.play(state, move).events.count(Event.CLEARED))
        attempt.play(move)
    attempt.resign()
    assert chain
    assert profile.records(DOUBLELINK).feats["Longest chain"] == chain
    with closing(sqlite3.connect(data_file)) as sql, sql:
        sql.execute(f"UPDATE attempts SET figures = {stored}")
    page = open_statistics(window, DOUBLELINK)
    expected = ["Most levels cleared: 0", "Highest level: 2", f"Longest chain: {chain}"]
    qtbot.waitUntil(lambda: shown(page)[:3] == expected)
