"""What each command does with positions and unknown cards."""

from dataclasses import replace

import pytest

from parlour.catalog import find_game
from parlour.core.cards import UNSEEN
from parlour.core.shuffle import Shuffler
from parlour.play.files import save
from parlour.play.history import History
from parlour.play.record import Record
from parlour.play.unknowns import sightings
from tests.positions import at_position


def played(name, number, count):
    history, shuffler = History(Record.numbered(find_game(name), number)), Shuffler(number)
    while history.cursor < count and not history.is_over:
        history.play(history.game.rules.random_move(history.state, shuffler))
    return history.record


def blanked(record):
    shown = {sighting.slot for sighting in sightings(record)}
    deal = tuple(card if slot in shown else UNSEEN for slot, card in enumerate(record.deal))
    return replace(record, deal=deal, number=None)


def position(record, *, as_seen):
    state = record.last_state()
    return at_position(
        record.game, record.game.rules.hide(state) if as_seen else state, record.options
    )


@pytest.fixture
def run(parlour, tmp_path):
    def on(command, record):
        save(record, path := tmp_path / "game.parlour")
        return parlour(command, path)

    return on


@pytest.mark.parametrize("name", ["patience", "thirteens", "fourteens", "seventeens", "poker"])
@pytest.mark.parametrize(
    ("number", "count"),
    [
        pytest.param(1, 0, marks=pytest.mark.slow),
        pytest.param(2, 4, marks=pytest.mark.slow),
        (3, 15),
    ],
)
def test_unknown_cards_make_no_difference_to_a_hint(run, name, number, count):
    record, command = played(name, number, count), "hint --json --effort quick"
    assert run(command, blanked(record)).rows == run(command, record).rows
    true, seen = (position(record, as_seen=each) for each in (False, True))
    assert run(command, seen).rows == run(command, true).rows


def test_a_doublelink_position_gets_the_hint_of_its_game(run):
    record, command = played("doublelink", 1, 5), "hint --json --effort quick"
    assert run(command, position(record, as_seen=True)).rows == run(command, record).rows


@pytest.mark.parametrize("name", ["patience", "fifteens", "poker"])
def test_a_review_leaves_out_what_needs_unknown_cards(run, name):
    record = played(name, 2, 3)
    (whole,), (partial,) = (run("review --json", each).rows for each in (record, blanked(record)))
    assert partial["values"] == whole["values"]
    assert [move["given_up"] for move in partial["moves"]] == [
        move["given_up"] for move in whole["moves"]
    ]
    assert partial["verdicts"] == []
    for key in ("turning_point", "better", "winning_line", "coach_line", "coach_score"):
        assert partial[key] is None
    assert "cards are unknown, so the game is judged" in run("review", blanked(record)).out


def test_a_last_move_may_turn_up_an_unknown_card(run):
    record = played("poker", 1, 3)
    record = replace(blanked(record.up_to(2)), moves=record.moves)
    assert "To place: ??" in (replayed := run("replay", record).out)
    assert "To go on, name the card to be placed." in replayed
    for command in ("hint", "review"):
        finished = run(command, record)
        assert finished.status == 2
        assert "after move 3, the card to be placed shows" in finished.err


def test_an_unknown_last_card_is_not_scored(run):
    record = played("poker", 1, 24)
    record = replace(record, deal=(*record.deal[:24], UNSEEN), number=None)
    (row,) = run("replay --json", record).rows
    assert row["status"] == "playing"
    assert row["score"] <= record.game.rules.outcome(played("poker", 1, 24).last_state()).score


@pytest.mark.parametrize("name", ["patience", "twelves", "fifteens"])
def test_solve_takes_a_position(parlour, run, tmp_path, name):
    (opening,) = [
        row
        for row in parlour(f"solve {name} --deal 1-12 --seconds 0.3 --json").rows
        if row["moves"]
    ][:1]
    game = find_game(name)
    moves = tuple(map(game.rules.read_move, opening["moves"][:10]))
    record = replace(
        Record.numbered(game, 1), deal=game.rules.read_deal(opening["deal"]), moves=moves
    )
    start = position(record, as_seen=False)
    (path := tmp_path / "list.txt").write_text(game.rules.write_deal(start.deal))
    (row,) = parlour(f"solve {name} --json --from", path).rows
    won = replace(start, moves=tuple(map(game.rules.read_move, row["moves"])))
    assert run("replay --json", won).rows[0]["status"] == "won"


@pytest.mark.parametrize("command", ["solve", "autoplay"])
def test_unknown_cards_are_not_played_out(parlour, tmp_path, command):
    record = blanked(played("patience", 1, 0))
    (path := tmp_path / "list.txt").write_text(record.game.rules.write_deal(record.deal))
    finished = parlour(f"{command} patience --from", path)
    assert (finished.status, finished.out) == (2, "")
    assert "line 1: 45 cards are unknown" in finished.err


def test_a_position_is_handed_to_the_window(run, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "parlour.cli.launch.open_window", lambda *args, **options: opened.append(args[2]) or 0
    )
    assert run("open", position(played("patience", 1, 9), as_seen=False)).status == 0
    assert opened[0].is_position
