"""How long a review takes, and how often it settles the game, on carelessly played deals.

Run as `python -m benchmarks.coach_review [GAME ...]`.
"""

import argparse
import statistics
import time
from collections import Counter
from dataclasses import replace

from parlour.analysis.engines import Engines
from parlour.analysis.findings import Review
from parlour.analysis.review import review
from parlour.analysis.verdicts import Verdicts
from parlour.catalog import GAMES, Game, find_game
from parlour.play.record import Record
from parlour.search.coach import Verdict
from parlour.search.playout import play_out, random_player

MOST_MOVES = 300


def finding(findings: Review) -> str:
    if not findings.verdicts:
        return "graded"
    if Verdict.UNKNOWN in findings.verdicts:
        return "not settled"
    if findings.turning_point:
        return "move named"
    return "never winnable" if findings.first_lost == 0 else "never lost"


def row(game: Game, deals: int) -> str:
    engines, seconds, found = Engines(game), [], Counter[str]()
    engines.warm()
    for number in range(1, deals + 1):
        record = Record.numbered(game, number)
        player = random_player(game.rules, number)
        record = replace(
            record, moves=play_out(game.rules, record.opening(), player, MOST_MOVES)[0]
        )
        start = time.process_time()
        found[finding(review(record, Verdicts(engines), lambda _share: None))] += 1
        seconds.append(time.process_time() - start)
    findings = ", ".join(f"{count} {words}" for words, count in found.most_common())
    return (
        f"| {game.name} | {statistics.median(seconds):.2f} s | {max(seconds):.2f} s | {findings} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=100)
    given = parser.parse_args()
    print("| Game | Median CPU | Slowest | Findings |\n|---|---|---|---|")
    for game in given.games or GAMES:
        print(row(game, given.deals), flush=True)


if __name__ == "__main__":
    main()
