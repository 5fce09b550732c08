"""How long hints and reviews take, in the games of players who slip more and more.

Run as `python -m benchmarks.coach_review [GAME ...]`.
"""

import argparse
import random
import time
from dataclasses import replace
from statistics import median

from benchmarks.figures import percentile
from parlour.analysis.engines import Engines
from parlour.analysis.judging import rank
from parlour.analysis.review import review
from parlour.catalog import GAMES, AnyGame, find_game
from parlour.core.shuffle import Shuffler
from parlour.play.history import History
from parlour.play.record import AnyRecord, Record
from parlour.search.coach import Effort
from parlour.search.playout import play_out

SLIP_PERCENTS = (0, 10, 30, 100)
MOST_MOVES = 300


def played(engines: Engines, number: int, slips: int) -> AnyRecord:
    """Returns a game by the coach, in which `slips` moves in a hundred are random."""
    record, shuffler = Record.numbered(engines.game, number), Shuffler(number, stream=slips)
    rules = record.game.rules

    def player(view):
        if shuffler.below(100) < slips:
            return rules.random_move(view.position, shuffler)
        return engines.advise(view, Effort.NORMAL).move

    return replace(record, moves=play_out(rules, record.opening(), player, MOST_MOVES)[0])


def timed(seconds: list[float], work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    seconds.append(time.process_time() - start)
    return result


def row(game: AnyGame, deals: int) -> str:
    engines, hints, reviews = Engines(game), [], []
    engines.warm()
    for slips in SLIP_PERCENTS:
        records = [played(engines, number, slips) for number in range(1, deals + 1)]
        for record in records:
            timed(reviews, review, record, engines, lambda _share: None)
        for record in filter(lambda record: record.moves, records):
            view = History(record, random.Random(record.number).randrange(len(record.moves))).view
            timed(hints, rank, Engines(game), view, Effort.NORMAL)
    cells = (
        game.name,
        f"{percentile(hints, 0.95).value:.2f} s",
        f"{median(reviews):.1f} s",
        f"{max(reviews):.1f} s",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=40)
    given = parser.parse_args()
    print("| Game | Judging every move, 95th percentile | Review: median | Slowest |")
    print("|---|---|---|---|")
    for game in given.games or [game for game in GAMES if game.has_choices]:
        print(row(game, given.deals), flush=True)


if __name__ == "__main__":
    main()
