"""The `line` of a hint and of a slip, in every game."""

from dataclasses import replace

import pytest

from benchmarks.reviews import is_fair_line
from parlour.catalog import GAMES, find_game
from parlour.play.record import Record, write_moves
from tests.analysis.scripted import random_game, states_of
from tests.cli.test_review import saved

SLIPS = ("inaccuracy", "mistake", "blunder")


def check_line(rules, state, line, first):
    assert line[0] == first
    assert is_fair_line(rules, state, [rules.read_move(move) for move in line])


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_hints_line_begins_with_its_move_and_uses_only_what_is_seen(parlour, tmp_path, game):
    played = random_game(game.id, number=5, limit=13)
    for count in sorted({0, len(played.moves) // 2, len(played.moves) - 1}):
        path = saved(record := played.up_to(count), tmp_path)
        [row] = parlour("hint --json --effort quick", path).rows
        check_line(game.rules, record.last_state(), row["line"], row["move"])
    text = parlour("hint --effort quick", path).out
    assert f"{row['move']}: {row['advice']}" in text
    assert text.endswith(f"The plan: {write_moves(row['line'])}\n")


def careless_game(parlour, tmp_path, game):
    """Returns the first random game that has a slip, and its review."""
    for number in range(1, 40):
        record = random_game(game.id, number, limit=40 if game.valuation.unit != "pieces" else 8)
        [row] = parlour("review --json", saved(record, tmp_path)).rows
        if any(each["judgement"] in SLIPS for each in row["moves"]):
            return record, row
    pytest.fail("random play made no slip")


@pytest.mark.usefixtures("quick_glass")
@pytest.mark.parametrize("game", [g for g in GAMES if g.has_choices], ids=lambda game: game.id)
def test_each_slip_has_a_line_that_begins_with_the_best_move(parlour, tmp_path, game):
    record, row = careless_game(parlour, tmp_path, game)
    for state, each in zip(states_of(record), row["moves"], strict=False):
        if each["judgement"] in SLIPS:
            check_line(game.rules, state, each["line"], each["best"])
        else:
            assert each["line"] == []


def test_a_game_with_no_choices_has_no_line_and_no_accuracy_to_speak_of(parlour, tmp_path):
    path = saved(random_game("tens", limit=3), tmp_path)
    [row] = parlour("review --json", path).rows
    assert (row["accuracy"], row["had_choice"]) == (100, False)
    assert [each["line"] for each in row["moves"]] == [[]] * 3
    assert "Accuracy" not in parlour("review", path).out


def test_a_printed_review_opens_with_its_summary_and_gives_each_better_plan(parlour, tmp_path):
    record, row = careless_game(parlour, tmp_path, find_game("seventeens"))
    text = parlour("review", saved(record, tmp_path)).out
    assert text.splitlines()[0] == row["summary"]
    plans = [line.split(": ")[1] for line in text.splitlines() if "The better plan" in line]
    assert plans == [write_moves(each["line"]) for each in row["moves"] if each["line"]]
    assert "points" not in text


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_autoplay_has_the_ordinary_player(parlour, game):
    [row] = parlour("autoplay --deal 5 --player ordinary --json", game.id).rows
    moves = tuple(map(game.rules.read_move, row["moves"]))
    states = states_of(replace(Record.numbered(game, 5), moves=moves))
    views = (game.rules.view(states[count], moves[:count]) for count in range(len(moves)))
    assert tuple(map(game.teaching().ordinary, views)) == moves != ()
    assert row["status"] != "playing"
