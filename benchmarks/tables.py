"""Every row of the benchmark, with its targets."""

from collections.abc import Iterator
from functools import partial

from benchmarks import cases, players
from benchmarks.boards import BeginnersBoard, CarelessTurn, Surviving
from benchmarks.figures import Target
from benchmarks.playing import Coached, Random
from benchmarks.reviews import Reviewed
from benchmarks.row import Row
from benchmarks.slips import ExactSlips, PatienceSlips, PlayedOutSlips
from benchmarks.solving import FamousBoard, Race, Shortening, Solving, klondike_losses
from benchmarks.stopping import StoppingAdviser, StoppingSolver
from benchmarks.waiting import CoachMemory, ReviewWait, TutorWait
from parlour.search.coach import Effort

WORRY_BACK = {"worry-back": "yes"}
DRAW_ONE = {"draw": "1"}
LEVEL_15 = {"level": "15"}

RANDOM_RESULTS = {
    "tens": (0.3666, 27.20),
    "elevens": (0.1069, 13.81),
    "twelves": (0.0126, 19.64),
    "thirteens": (0.0825, 22.13),
    "fourteens": (0.0677, 26.08),
    "fifteens": (0.0832, 18.80),
    "sixteens": (0.1466, 35.23),
    "seventeens": (0.0570, 25.46),
}
"""An independent implementation gave these shares won and mean scores, over 200,000 deals."""

COACH_WINS = {
    "twelves": Target("≥", 0.55),
    "thirteens": Target("≥", 0.46),
    "fourteens": Target("≥", 0.39),
    "fifteens": Target(">", 0.09),
    "sixteens": Target("≥", 0.55),
    "seventeens": Target("≥", 0.44),
}

_solving_patience = partial(Solving, game_id="patience", deals=1000, seconds=1)
_hinting = partial(Coached, move_time=Target("<", 0.3))
_playing_cards = partial(_hinting, game_time=Target("<", 3))

SOLVING: list[Row] = [
    _solving_patience(
        name="solve-patience",
        about="Draw three",
        reference=partial(cases.klondike, "draw3_noworry"),
        target=Target("≥", 0.96),
    ),
    _solving_patience(
        name="solve-patience-worry",
        about="Draw three, worry back",
        options=WORRY_BACK,
        reference=partial(cases.klondike, "draw3_worry"),
        target=Target("≥", 0.96),
    ),
    _solving_patience(
        name="solve-patience-one", about="Draw one", options=DRAW_ONE, reference=klondike_losses
    ),
    _solving_patience(
        name="solve-patience-one-worry",
        about="Draw one, worry back",
        options=DRAW_ONE | WORRY_BACK,
        reference=partial(cases.klondike, "draw1_worry"),
    ),
    Shortening(
        name="solve-patience-shortest",
        about="Draw three, shortest",
        game_id="patience",
        deals=200,
        seconds=0.5,
        most_moves=110,
    ),
    Race(
        name="solve-patience-race",
        about="Draw three, worry back",
        game_id="patience",
        options=WORRY_BACK,
        deals=300,
        seconds=120,
        target=Target("≤", 1.5),
    ),
    *(
        Solving(
            name=f"solve-{game_id}",
            game_id=game_id,
            deals=1000,
            seconds=1,
            reference=partial(cases.addition, game_id),
            target=Target("≥", 0.85 if game_id == "fourteens" else 0.99),
        )
        for game_id in RANDOM_RESULTS
    ),
    Shortening(
        name="solve-glass",
        game_id="glass",
        deals=100,
        seconds=5,
        target=Target("≥", 0.98),
        most_moves=50,
    ),
    FamousBoard(
        name="solve-glass-kentbest",
        about="The author's board",
        game_id="glass",
        deals=1,
        seconds=60,
        reference=partial(cases.saved_board, "KENTBEST"),
        target=Target("=", 1),
        most_moves=46,
    ),
]

PLAYING: list[Row] = [
    _playing_cards(
        name="play-patience",
        about="Draw three",
        game_id="patience",
        deals=5000,
        wins=Target("≥", 0.56),
        win_length=Target("≤", 135),
        odds_every=50,
    ),
    _playing_cards(
        name="play-patience-one", about="Draw one", game_id="patience", options=DRAW_ONE, deals=2000
    ),
    _playing_cards(name="play-poker", game_id="poker", deals=10_000, score=Target("≥", 127.5)),
    Coached(
        name="play-poker-deep",
        about="Deep effort",
        game_id="poker",
        deals=3000,
        effort=Effort.DEEP,
        score=Target(">", 126),
    ),
    *(
        _playing_cards(name=f"play-{game_id}", game_id=game_id, deals=3000, wins=wins, odds_every=4)
        for game_id, wins in COACH_WINS.items()
    ),
    _hinting(name="play-glass", game_id="glass", deals=100, plan_time=Target("<", 2)),
    _hinting(
        name="play-doublelink",
        about="Level 15",
        game_id="doublelink",
        options=LEVEL_15,
        deals=200,
        wins=Target("≥", 0.97),
    ),
    *(
        Surviving(
            name=f"play-doublelink-{name}",
            about=f"Level {level}, speed 9",
            game_id="doublelink",
            options={"level": level, "speed": "9"},
            deals=200,
            move_time=Target("<", 0.3),
            survivable_wins=Target("≥", wins),
        )
        for name, level, wins in (("fast", "15", 0.96), ("fast-high", "20", 0.80))
    ),
]

_GAMES_OF_CHANCE = ("patience", "thirteens", "fourteens", "fifteens", "sixteens", "seventeens")

JUDGING: list[Row] = [
    *(
        ExactSlips(name=f"slips-exact-{game_id}", game_id=game_id, deals=40)
        for game_id in ("thirteens", "seventeens")
    ),
    PatienceSlips(name="slips-patience-policy", game_id="patience", deals=1000),
    *(
        PlayedOutSlips(name=f"slips-{game_id}", game_id=game_id, deals=200)
        for game_id in _GAMES_OF_CHANCE
    ),
    CarelessTurn(name="careless-glass", game_id="glass", deals=50),
    BeginnersBoard(name="beginner-glass", game_id="glass", deals=200),
]

_reviewed = partial(Reviewed, deals=100)
# In the card games the ordinary player wins about as often as the random one.
_reviewed_cards = partial(
    _reviewed, equals=((players.ORDINARY, players.RANDOM), (players.IDLE, players.RESIGNING))
)
# Here random play keeps nothing either.
_NO_BETTER = ((players.RANDOM, players.IDLE), (players.IDLE, players.RESIGNING))

REVIEWING: list[Row] = [
    *(
        _reviewed_cards(name=f"review-{game_id}", game_id=game_id)
        for game_id in ("patience", *COACH_WINS)
    ),
    # One move of another plan spoils the coach's grid, so the mixed player scores far less.
    _reviewed(
        name="review-poker",
        game_id="poker",
        order=(
            players.COACH,
            players.ORDINARY,
            players.MIXED,
            players.RANDOM,
            players.IDLE,
            players.RESIGNING,
        ),
        equals=_NO_BETTER,
    ),
    _reviewed(name="review-glass", game_id="glass", shared_deals=20),
    _reviewed(
        name="review-doublelink",
        about="Level 5",
        game_id="doublelink",
        options={"level": "5"},
        equals=_NO_BETTER,
    ),
]

# Deals that a second of search leaves unsettled. In Stained Glass, any board uses all its time.
_HARDEST = {
    "patience": (401, 650, 894, 1252, 1253, 1290),
    "fourteens": (68, 123, 155, 267, 388, 504, 773, 837),
    "glass": (1, 2, 3, 4, 5),
}


def _stopping_solvers(kind: str, delay: float) -> Iterator[Row]:
    for game_id, numbers in _HARDEST.items():
        yield StoppingSolver(
            name=f"{kind}-{game_id}",
            about=f"After {delay / 2:g} to {delay:g} s",
            game_id=game_id,
            deals=len(numbers),
            numbers=numbers,
            delay=delay,
        )


STOPPING: list[Row] = [
    *_stopping_solvers("cancel-solve", 0.8),
    *(
        StoppingAdviser(
            name=f"cancel-play-{game_id}",
            about="Deep effort",
            game_id=game_id,
            deals=50,
            delay=0.2,
        )
        for game_id in ("patience", "fourteens", "sixteens", "poker", "glass", "doublelink")
    ),
    *_stopping_solvers("memory", 60),
]

_WAITED_FOR = ("patience", "thirteens", "fourteens", "seventeens", "poker", "glass", "doublelink")

WAITING: list[Row] = [
    *(ReviewWait(name=f"wait-review-{each}", game_id=each, deals=20) for each in _WAITED_FOR),
    *(TutorWait(name=f"wait-tutor-{each}", game_id=each, deals=10) for each in _WAITED_FOR),
    CoachMemory(name="coach-memory", about="Then all twelve games", game_id="patience", deals=30),
]

RANDOM: list[Row] = [
    Random(
        name=f"random-{game_id}",
        game_id=game_id,
        deals=20_000,
        wins=Target("≈", wins),
        score=Target("≈", score),
    )
    for game_id, (wins, score) in RANDOM_RESULTS.items()
]

TABLES = {
    "With all cards known": SOLVING,
    "Seeing only what a player sees": PLAYING,
    "Judging careless moves": JUDGING,
    "Reviewing the games of six players": REVIEWING,
    "Cancelling, and the memory of long searches": STOPPING,
    "The coach's process, during play": WAITING,
    "The random player, as a check on the rules": RANDOM,
}
ROWS = {row.name: row for rows in TABLES.values() for row in rows}
