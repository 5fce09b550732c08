import pytest

from parlour.analysis.engines import Engines
from parlour.catalog import find_game
from parlour.puzzles.books import book
from parlour.puzzles.making import make, puzzles_of
from parlour.puzzles.puzzle import read_puzzle
from training.puzzles import make_book


@pytest.mark.parametrize("name", [pytest.param("patience", marks=pytest.mark.slow), "twelves"])
def test_a_stopped_run_goes_on_to_the_same_book(tmp_path, name):
    game, whole, resumed = find_game(name), tmp_path / "whole.jsonl", tmp_path / "resumed.jsonl"
    make_book(game, whole, 4)
    lines = whole.read_text("utf-8").splitlines(keepends=True)
    puzzles = [read_puzzle(game, line) for line in lines]
    assert sum(not each.is_easy for each in puzzles) >= 4
    for puzzle in puzzles:
        puzzle.check()
    kept = sum(each.seed != puzzles[-1].seed for each in puzzles)
    resumed.write_text("".join(lines[:kept]), "utf-8")
    make_book(game, resumed, 4)
    assert resumed.read_bytes() == whole.read_bytes()


def test_a_seed_of_the_book_of_patience_gives_a_sound_puzzle():
    game = find_game("patience")
    shipped = next(each for each in book(game) if not each.is_easy)
    made = puzzles_of(Engines(game), shipped.seed, lambda *_: True, lambda *_: True)
    puzzle = read_puzzle(game, next(made).as_json())
    puzzle.check()
    assert puzzle.seed == shipped.seed


def test_a_fresh_puzzle_is_sound_and_never_easy():
    game = find_game("sixteens")
    puzzles = [puzzle for seed in range(1, 9) if (puzzle := make(Engines(game), seed))]
    assert puzzles
    for puzzle in puzzles:
        read_puzzle(game, puzzle.as_json()).check()
        assert not puzzle.is_easy
