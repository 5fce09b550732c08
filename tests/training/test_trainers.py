"""Each trainer runs briefly, in a copy of Parlour from which the shipped weights are left out.

It has a process to itself, because a coach keeps the weights that it has once loaded.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from parlour.catalog import find_game
from parlour.play.record import Record
from training.arguments import trainer_parser

ROOT = Path(__file__).parents[2]
TRAIN_AND_HINT = """
import runpy, sys
from parlour.cli import main
runpy.run_module(sys.argv.pop(1), run_name="__main__")
sys.exit(main(["hint", "game.parlour", "--effort", "quick", "--json"]))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    without_weights = shutil.ignore_patterns("weights.npz", "window")
    shutil.copytree(ROOT / "src/parlour", folder / "parlour", ignore=without_weights)
    return folder


def train(folder, game_id, *arguments):
    """Checks that the coach can use the new weights. Returns the figures of each report."""
    game = find_game(game_id)
    (folder / "game.parlour").write_text(f"Game: {game_id}\nDeal: 5\n")
    done = subprocess.run(
        [sys.executable, "-c", TRAIN_AND_HINT, f"training.{game.family}", *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    *reports, hint = done.stdout.splitlines()

    legal = game.rules.moves(Record.numbered(game, 5).opening())
    values = {each["move"]: each["value"] for each in json.loads(hint)["moves"]}
    assert values.keys() == set(map(str, legal))
    assert np.isfinite(list(values.values())).all()

    file = f"parlour/games/{game.family}/coach/weights.npz"
    with np.load(folder / file) as learned, np.load(ROOT / "src" / file) as shipped:
        for name, weights in learned.items():
            assert (weights.shape, weights.dtype) == (shipped[name].shape, shipped[name].dtype)
            assert np.isfinite(weights).all()
    figures = (re.findall(r"(\w+) ([^ ,]+)", line.partition(": ")[2]) for line in reports)
    return [{name: float(value) for name, value in each} for each in figures]


@pytest.mark.parametrize(
    ("game_id", "games"),
    [
        ("glass", 250),
        pytest.param("patience", 500, marks=pytest.mark.slow),
        pytest.param("doublelink", 8, marks=pytest.mark.slow),
    ],
)
def test_one_batch_gives_weights_that_the_coach_can_use(folder, game_id, games):
    assert train(folder, game_id, f"--games={games}")


@pytest.mark.slow
def test_patience(folder):
    first, second, *later_stages = train(folder, "patience", "--games=1000")
    assert second["loss"] < 0.9 * first["loss"]
    assert len(later_stages) == 4


def test_an_addition_game(folder):
    first, *_, last = train(folder, "seventeens", "seventeens", "--games=4000")
    assert last["loss"] < 0.5 * first["loss"]


def test_poker(folder):
    first, *_, last = train(folder, "poker", "--games=400")
    assert last["loss"] < 0.7 * first["loss"]


@pytest.mark.slow
def test_stained_glass(folder):
    first, *_, last = train(folder, "glass", "--games=750")
    assert last["panes"] < 0.85 * first["panes"]


@pytest.mark.slow
def test_doublelink(folder):
    first, *_, last = train(folder, "doublelink", "--games=320")
    assert last["won"] > first["won"] + 0.2


def test_less_than_a_batch_is_refused(capsys):
    with pytest.raises(SystemExit):
        trainer_parser("", batch=8).parse_args(["--games=7"])
    assert "at least 8" in capsys.readouterr().err
