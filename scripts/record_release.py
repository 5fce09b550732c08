"""Writes down what a release's commands print, for tests/cli/test_release.py to hold us to.

    PYTHONPATH=RELEASE/src python scripts/record_release.py tests/fixtures/release-1.0.0.jsonl

It uses only the command line, so it runs against any version. A release is recorded only once.
"""

import io
import json
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from parlour.cli import main

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "fixtures"
TWO_PANES = "RB" + "." * 10 + "/............" * 5

FILES = {
    "boards.txt": f"Two boards\n1. {TWO_PANES}\n2. {TWO_PANES.replace('RB', 'OB')} # lost\n",
    "numbers.txt": "Club night\n1. 4711   # hard\n2. 90210\n",
    "bad-deals.txt": "1\nAS KD\n",
    "small.parlour": f"Game: glass\nDeal: {TWO_PANES}\nBackups: 4\n\na1-c1\n",
    "typed.parlour": "My game\ngame : Klondike\r\ndeal: 1\r\n\r\n1. twist, 2. 8♠ – 3 # good\r\n",
    "empty.parlour": "",
    "no-deal.parlour": "Game: poker\n",
    "later.parlour": "Format: 2\nGame: poker\nDeal: 1\n",
    "twice.parlour": "Game: poker\nDeal: 1\n\nc3 c3\n",
    "not-a-move.parlour": "Game: patience\nDeal: 1\n\ntwist foo\n",
    "buried.parlour": "Game: patience\nDeal: 1\n\nKD-F\n",
    "no-pair.parlour": "Game: tens\nDeal: 1\n\nQS+QD\n",
    "no-jump.parlour": "Game: glass\nDeal: 1\n\na1-b1\n",
    "floating.parlour": "Game: doublelink\nDeal: 1\n\nc1-d1\n",
    "short.sav": " 108",
}

COMMANDS = """
games
games --json
deal KLONDIKE 4294967295
deal 10s 2
deal "10's" 2
deal patience 1 --option draw=1
--json deal poker 3
deal poker --json 3
--data unused --no-cheat deal tens 1
deal tens 1 --data=unused --no-cheat
-- deal tens 1
deal -- tens 1
replay format-1.parlour
replay typed.parlour --json
convert format-1.parlour copy.parlour
convert glass.parlour GAME.SAV
replay GAME.SAV
convert GAME.SAV back.parlour
hint format-1.parlour
hint format-1.parlour --json --effort DEEP
--json --option draw=1 --jobs 1 --option=worry-back=yes autoplay patience --deal 2 --player random
autoplay --player=RANDOM --option draw=1 patience --option worry-back=yes --json --deal=2
--player=random autoplay --deal 9 --deal 3 tens --json
autoplay doublelink --deal 1 --player random --json --option level=20 --option speed=9
autoplay tens --deal 1 --player random
autoplay elevens --from numbers.txt --player random
autoplay glass --from boards.txt --player random --json
solve glass --from boards.txt --seconds 0.5
solve glass --from boards.txt --seconds 0.5 --json
solve patience --deal 1-3 --option draw=1 --option worry-back=yes --json
review small.parlour --json
stats
stats --data format-1.sqlite
--data format-1.sqlite stats --json
stats --csv --data format-1.sqlite
stats --data format-1.sqlite --player -nobody
stats --data absent.sqlite
stats --data numbers.txt
stats --csv --json
slove
zzz
--wrong
--data
--no-cheat=1
--option draw=1
--option draw=1 games
games a b
games --js
games -x
games --json=1
games --version
deal
deal tens
deal tens -3
deal tens -- -3
deal tens 0
deal tens 4294967296
deal chess 1
deal patience 1 --option draw
deal patience 1 --option draw=2
convert a
convert poker.parlour poker.sav
convert poker.parlour absent/game.parlour
convert poker.parlour out.parlour --json
solve poker --deal 1
solve doublelink --deal 1
solve tens
solve tens --deal 1 --from numbers.txt
solve tens --deal 9-2
solve tens --deal 1-
solve tens --deal -1
solve tens --deal 1 --seconds x
solve tens --deal 1 --seconds nan
solve tens --deal 1 --seconds -1e3
solve tens --deal 1 --jobs x
solve tens --deal 1 --jobs 0
solve tens --deal 1 --option draw=1
solve tens --from absent.txt
solve tens --from bad-deals.txt
solve tens --from empty.parlour
autoplay tens --deal 1 --effort huge
autoplay tens --deal 1 --player nobody
replay absent.parlour
replay empty.parlour
replay no-deal.parlour
replay later.parlour
replay twice.parlour
replay not-a-move.parlour
replay buried.parlour
replay no-pair.parlour
replay no-jump.parlour
replay floating.parlour
replay short.sav
hint twice.parlour
review twice.parlour
open twice.parlour
play
play chess
play tens poker
play tens --deal
play tens --deal 0
--deal 0 play tens
play patience --option draw=2
"""

FOR_EVERY_GAME = """
deal {game} 1
deal {game} 90210 --json
autoplay {game} --deal 7 --player random --json
autoplay {game} --deal 1-5 --player random
replay {game}.parlour
replay {game}.parlour --json
replay {game}-begun.parlour
convert {game}.parlour {game}-copy.parlour
hint {game}-begun.parlour --effort quick
hint {game}-begun.parlour --effort quick --json
autoplay {game} --deal 7 --effort quick --json
review {game}-begun.parlour --json
"""
NOT_SOLVED_IN_A_MOMENT = ("poker", "glass", "doublelink")


def run(command: str) -> dict[str, object]:
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _stream in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main(shlex.split(command))
    out.seek(0)
    err.seek(0)
    complaint = err.read().replace(f"{Path.cwd()}{os.sep}", "")
    result = {"command": command, "status": status, "out": out.read(), "err": complaint}
    if command.startswith("convert") and status == 0:
        result["wrote"] = Path(command.split()[2]).read_text(encoding="utf-8")
    return result


def rows(command: str) -> list[dict]:
    return [json.loads(line) for line in str(run(command)["out"]).splitlines()]


def random_games(game: str) -> Iterator[tuple[str, str]]:
    [row] = rows(f"autoplay {game} --deal 3 --player random --json")
    moves = row["moves"][:150]
    for name, count in ((game, len(moves)), (f"{game}-begun", min(3, len(moves) - 1))):
        yield f"{name}.parlour", f"Game: {game}\nDeal: 3\n\n{' '.join(moves[:count])}\n"


def entries() -> Iterator[dict[str, object]]:
    games = [row["id"] for row in rows("games --json")]
    for name, text in (*FILES.items(), *(file for game in games for file in random_games(game))):
        Path(name).write_bytes(text.encode())
        yield {"file": name, "text": text}
    yield from map(run, COMMANDS.strip().splitlines())
    for game in games:
        yield from map(run, FOR_EVERY_GAME.format(game=game).strip().splitlines())
        if game not in NOT_SOLVED_IN_A_MOMENT:
            yield run(f"solve {game} --deal 1-6 --json")


def record(target: Path) -> None:
    os.environ.update(COLUMNS="100", PARLOUR_DATA="unused.sqlite")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for fixture in FIXTURES.glob("format-1.*"):
            shutil.copy(fixture, folder)
        lines = [json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries()]
    target.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
