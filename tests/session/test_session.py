import subprocess
import sys
from pathlib import Path

from parlour.catalog import GAMES


def test_every_game_is_hinted_undone_resumed_and_finished_without_qt_or_numpy(data_file):
    script = Path(__file__).with_name("whole_games.py")
    said = subprocess.run([sys.executable, script, data_file], capture_output=True, text=True)
    assert said.stderr == ""
    assert said.stdout.split() == [*(game.id for game in GAMES), "[]"]
