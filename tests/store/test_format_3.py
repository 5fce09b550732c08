"""A file of format 3 opens whole. Version 2.0.0 made the fixture, so never remake it."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from parlour.catalog import DOUBLELINK, find_game
from parlour.core.losses import Loss
from parlour.core.preferences import THEME
from parlour.play.record import Record
from parlour.puzzles.puzzle import read_stored
from parlour.session.drill import own_mistakes
from parlour.session.notebook import Notebook
from parlour.store import disk, schema
from parlour.store.learning import Standing
from parlour.store.practice import Slip
from parlour.store.results import Kind
from tests.store.files import FORMAT_3, rows_in
from tests.store.playing import GLASS, PATIENCE, POKER, TENS, attempts, play_out, tally, winning

TWELVES, THIRTEENS = find_game("twelves"), find_game("thirteens")
MADE = date(2026, 12, 30)


@pytest.fixture
def data(data_file, open_data):
    shutil.copy(FORMAT_3, data_file)
    yield (opened := open_data())
    assert opened.notices == []


@pytest.fixture
def profile(data):
    return data.look_at(data.find_player("Player"))


def test_every_table_has_rows_and_opening_keeps_them_all(data, data_file):
    with closing(sqlite3.connect(disk.uri(FORMAT_3, "immutable=1"), uri=True)) as connection:
        assert schema.format_of(connection) == 3
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert all(connection.execute(f"SELECT 1 FROM {name}").fetchone() for (name,) in names)
    data.release()
    assert rows_in(data_file) == rows_in(FORMAT_3)


def test_players_keep_their_own_options_and_deals(data, profile):
    assert [player.name for player in data.players()] == ["Player", "Second player"]
    other = data.look_at(data.players()[1])
    assert (profile.preferences[THEME], other.preferences.values) == ("ega", {})
    assert [each.attempts.has_seen(winning(0)) for each in (profile, other)] == [True, False]
    assert [each.attempts.has_seen(winning(1)) for each in (profile, other)] == [False, True]
    assert tally(other) == (1, 1)


def test_results_are_kept_with_their_moves(data, profile):
    results = profile.past_games()[::-1]
    assert [(each.game.id, each.kind, each.status, each.score, each.moves) for each in results] == [
        ("tens", "unaided", "won", 52, 22),
        ("tens", "assisted", "lost", 6, 3),
        ("tens", "unaided", "won", 52, 22),
        ("poker", "unaided", "finished", 21, 24),
        ("doublelink", "unaided", "lost", 40, 26),
        ("twelves", "unaided", "lost", 24, 12),
        ("patience", "unaided", "lost", 1, 3),
        ("thirteens", "unaided", "lost", 1, 1),
    ]
    for result in results:
        record = profile.record_of(result)
        assert record.game.rules.outcome(record.last_state()).score == result.score
        assert record.resigned == (result.game in (PATIENCE, THIRTEENS))
    assert results[0].seconds == 61
    assert [each.late for each in profile.dailies()[date(2026, 12, 24)]] == [True]
    assert [(each.name, each.number) for each in data.high_scores(POKER)] == [("Signed", 7)]


def test_unfinished_and_shelved_games_go_on_unaided(profile):
    own = attempts(profile)
    glass = own.resume(GLASS)
    assert (glass.history.cursor, len(glass.history.line), glass.history.backups) == (2, 3, 1)
    assert glass.has_reached(Record(GLASS, GLASS.rules.deal(2), {}, tuple(glass.history.line)))
    daily = own.take_up_daily(POKER, MADE)
    assert daily.history.cursor == 5
    earlier = own.bring_back(own.resume(PATIENCE))
    assert (earlier.history.cursor, earlier.history.record.options["draw"]) == (3, "1")
    assert {glass.kind, earlier.kind, play_out(daily).kind} == {Kind.UNAIDED}


def test_reviews_and_mistakes_are_kept(profile):
    practice = profile.practice
    found = {each.game: each.assessment for each in practice.assessments(None)}
    assert list(found) == [POKER, DOUBLELINK, THIRTEENS]
    assert found[POKER].accuracy == pytest.approx(1.2366, abs=1e-4)
    assert (len(found[POKER].slips), found[POKER].slips[0]) == (13, Slip("flush-given-up", 3, 15.3))
    assert found[THIRTEENS][:3] == (0, Loss.THROWN_AWAY, pytest.approx(0.2777, abs=1e-4))
    assert [len(own_mistakes(practice, date(2026, 12, day))) for day in (30, 31)] == [5, 6]
    assert [each.solves for each in practice.due(date(2026, 12, 31), 9)] == [1, 0, 0, 0, 0, 0]
    for puzzle, *_rest in own_mistakes(practice, date(2026, 12, 31)):
        assert puzzle.is_solved_by(puzzle.solution)


def test_lessons_ratings_and_puzzles_are_kept(profile):
    learning, practice = profile.learning, profile.practice
    assert learning.finished_lessons(TENS) == {"rules"}
    assert learning.rating(TWELVES) == pytest.approx((1085, 173.34), abs=0.01)
    assert learning.rating(PATIENCE).value == 915
    assert practice.solved() == {
        "tens-1c63365d",
        "tens-d870bbc0",
        "tens-da0bf982",
        "twelves-0e5ae3bd",
    }
    assert list(learning.puzzles(PATIENCE, Standing.MET)) == ["patience-9b47aa59"]
    assert practice.take_peek("patience-9b47aa59")
    [(name, text)] = learning.puzzles(TWELVES, Standing.OPEN).items()
    assert read_stored("twelves", text).id == name == "twelves-da9a854a"


def test_the_analysis_board_and_its_drafts_are_kept(profile):
    notebook = Notebook(SimpleNamespace(preferences=profile.preferences))
    [board] = notebook.boards()
    assert (board.opening.game, list(map(str, board.line))) == (PATIENCE, ["8S-2"])
    assert notebook.draft(PATIENCE).entries["pile 2"] == ("??", "9H")
    assert (notebook.latest().game, dict(notebook.latest().entries)) == (POKER, {"card": ("AS",)})
