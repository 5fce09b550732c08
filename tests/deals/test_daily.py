import hashlib
from datetime import date, datetime, timedelta

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.rules import Status, settle_options
from parlour.deals import daily
from parlour.store.results import Kind, Result

DAY = date(2027, 3, 1)
YEARS_WITHOUT_A_REPEAT = 4

PINNED = {
    "patience": (20000971, "2d82e449a7c5"),
    "tens": (25002206, "2eb712177181"),
    "elevens": (30007468, "6e5b29d0d63d"),
    "twelves": (35001311, "b8021b3a4f2d"),
    "thirteens": (40000916, "e532feface5a"),
    "fourteens": (45001683, "0ffa615d7a59"),
    "fifteens": (50003316, "63db93eae01a"),
    "sixteens": (55000840, "144299b75d2c"),
    "seventeens": (60000990, "3db5714ca89b"),
    "poker": (65740042, "0968f59562e5"),
    "glass": (70000800, "1479d071fcff"),
    "doublelink": (75740042, "4ba41f96f2c1"),
}
"""The deal for `DAY`, and a digest of four years of deals. If one fails, put the code back."""


def days(*back):
    return {DAY - timedelta(days=count) for count in back}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_daily_deals_are_pinned_and_do_not_repeat(game):
    span = sorted(days(*range(365 * YEARS_WITHOUT_A_REPEAT)))
    numbers = [daily.daily_number(game, day) for day in span]
    digest = hashlib.sha256(repr(numbers).encode()).hexdigest()[:12]
    assert (daily.daily_deal(game, DAY).number, digest) == PINNED[game.id]
    assert len(set(numbers)) == len(numbers)
    assert daily.daily_deal(game, DAY).options == settle_options(game.rules)


@pytest.mark.parametrize("day", [date.min, DAY, date.max])
def test_no_two_games_share_a_shuffle_on_any_day(day):
    assert len({daily.daily_deal(game, day).number for game in GAMES}) == len(GAMES)


@pytest.mark.parametrize(
    ("played", "streak", "longest"),
    [
        (days(), 0, 0),
        (days(0, 1, 2, 4), 3, 3),
        (days(1, 2, 5, 6, 7), 2, 3),
        (days(2, 3), 0, 2),
        (days(-1, 0), 1, 2),
    ],
)
def test_a_streak_survives_until_a_day_is_missed(played, streak, longest):
    assert (daily.streak(played, DAY), daily.longest_streak(played)) == (streak, longest)


def result(game_id, status, kind=Kind.UNAIDED, completed=True, score=52):
    game, ended = find_game(game_id), datetime(2027, 3, 1)
    return Result(1, game, kind, status, completed, score, 58, 245.0, ended, 1, DAY)


def test_only_a_win_or_a_full_game_for_points_makes_a_day():
    failures = [result("patience", Status.LOST), result("doublelink", Status.LOST, completed=False)]
    assert daily.done_days({DAY: failures}) == set()
    assert daily.done_days({DAY: [*failures, result("doublelink", Status.LOST)]}) == {DAY}


def test_the_shared_text_gives_each_games_first_success_and_owns_up_to_help():
    results = [
        result("poker", Status.FINISHED, score=88),
        result("poker", Status.FINISHED, Kind.ASSISTED, score=200),
        result("glass", Status.LOST),
        result("glass", Status.WON, Kind.ASSISTED),
        result("twelves", Status.LOST),
        result("patience", Status.WON),
    ]
    assert daily.share_text(DAY, results, 6).splitlines() == [
        "Parlour, 2027-03-01",
        "✓ Patience: won in 4:05",
        "✗ 12’s: lost",
        "✓ Poker Solitaire: 88 points",
        "✓ Stained Glass: 58 moves, assisted",
        "Streak: 6 days",
    ]
