"""Accuracy, and the filing of losses."""

from dataclasses import replace

import pytest

from benchmarks.players import COACH, IDLE, ORDINARY, RANDOM, RESIGNING, game_by
from parlour.analysis.engines import Engines
from parlour.catalog import DOUBLELINK, GAMES, GLASS, PATIENCE, POKER, find_game
from parlour.core.losses import Loss
from parlour.games.patience.state import TWIST
from parlour.play.files import load
from parlour.play.record import Record
from parlour.puzzles.study import assess
from parlour.search.odds import Estimate
from parlour.valuation.base import Choice
from parlour.valuation.chance import WinChance
from tests.analysis.scripted import ScriptedEngines, random_game, reviewed

RECORD = random_game("fifteens", number=6, limit=4)
RESIGNED = replace(RECORD, resigned=True)


def accuracy(record, **script):
    return reviewed(record, ScriptedEngines(record, **script))[0].accuracy


def kept(valuation, *pairs):
    choices = [Choice(*pair) for pair in pairs]
    return 100 - sum(valuation.accuracy_costs(choices, [each.position for each in choices]))


def shown(value):
    return Estimate(value, shows_more=True)


def test_accuracy_multiplies_the_shares_that_were_kept():
    script = {"values": [0.6, 0.3, 0.8, 0.6, 0.6], "played": {1: shown(0.3), 3: shown(0.6)}}
    findings, _ = reviewed(RECORD, ScriptedEngines(RECORD, **script))
    assert findings.accuracy == pytest.approx(100 * (1 / 2) * (3 / 4))
    assert findings.costs.moves == pytest.approx([62.5 * 2 / 3, 0, 62.5 / 3, 0])


def test_luck_alone_costs_nothing():
    assert accuracy(RECORD, values=[0.5, 0.9, 0.2, 0.05, 0.0]) == 100


def test_resigning_gives_up_the_positions_value():
    assert (accuracy(RECORD), accuracy(RESIGNED)) == (100, 0)
    assert accuracy(RESIGNED, values=[0.6, 0.6, 0.3, 0.02, 0.02]) == pytest.approx(90)
    assert accuracy(RESIGNED, values=[0.6, 0.6, 0.3, 0.0, 0.0]) == 100


def test_a_game_with_no_real_choice_has_no_accuracy():
    tens = replace(random_game("tens", limit=3), resigned=True)
    assert accuracy(RESIGNED, values=[0.0] * 5) is accuracy(tens) is None
    assert accuracy(RECORD.up_to(0)) is None


def test_a_thousand_free_moves_add_no_noise():
    slip, free = (shown(0.6), shown(0.45)), (Estimate(0.45, 0.02), Estimate(0.39, 0.04))
    assert kept(WinChance(), slip, *[free] * 1000) == kept(WinChance(), slip) == pytest.approx(75)


def test_moves_that_lead_back_to_a_position_change_nothing():
    rules, record = PATIENCE.rules, Record.numbered(PATIENCE, 1)
    record = game_by(RANDOM, Engines(PATIENCE), record)
    states = [record.opening()]
    for move in record.moves:
        states.append(rules.play(states[-1], move).state)
    end = next(count for count, state in enumerate(states) if state in states[:count])
    start, looping = states.index(states[end]), record.up_to(end)
    slip = {1: shown(0.4)}
    assert start > 0
    assert (
        accuracy(looping, played=slip | {start + 1: Estimate(0.3)})
        == accuracy(record.up_to(start), played=slip)
        == pytest.approx(80)
    )


def test_each_level_of_doublelink_counts_by_its_length():
    first = [(Estimate(count), Estimate(count)) for count in (3, 2, 1)]
    assert kept(DOUBLELINK.valuation, *first, (Estimate(40), Estimate(300))) == pytest.approx(75)


def test_in_stained_glass_losing_the_win_costs_more_than_a_longer_game():
    par, lost = Estimate(50), Estimate(60, shortfall=1)
    assert kept(GLASS.valuation, (par, Estimate(60))) == pytest.approx(90)
    assert kept(GLASS.valuation, (par, lost), (lost, None)) == pytest.approx(50)


def real_accuracy(game, player, number=1):
    engines = Engines(game)
    record = game_by(player, engines, Record.numbered(game, number))
    return reviewed(record, engines)[0].accuracy


@pytest.mark.usefixtures("quick_glass")
@pytest.mark.parametrize("game", [g for g in GAMES if g.has_choices], ids=lambda game: game.id)
def test_resigning_at_once_keeps_nothing(game):
    assert real_accuracy(game, RESIGNING) == 0


@pytest.mark.parametrize("game", [PATIENCE, POKER, DOUBLELINK], ids=lambda game: game.id)
def test_idle_play_keeps_little(game):
    assert real_accuracy(game, IDLE) <= 25


@pytest.mark.parametrize("game_id", ["seventeens", "poker", "doublelink"])
def test_the_coach_keeps_nearly_all_and_the_ordinary_player_less(game_id):
    game = find_game(game_id)
    assert real_accuracy(game, COACH) >= 95 > real_accuracy(game, ORDINARY)


def test_draws_before_resigning_earn_nothing():
    record = replace(Record.numbered(PATIENCE, 4), moves=(TWIST,) * 3, resigned=True)
    findings, words = reviewed(record, Engines(PATIENCE))
    assert findings.accuracy == 0
    assert words.headline().summary.startswith("Resigning gave up a chance of about")


DYING = [0.5, 0.5, 0.4, 0.4, 0.0]


@pytest.mark.parametrize(
    ("script", "values", "played", "loss", "title"),
    [
        ("LLLLL", DYING, {2: shown(0.2)}, Loss.HOPELESS, "This deal could not be won"),
        ("WwlLL", DYING, {2: shown(0.44)}, Loss.THROWN_AWAY, "Move 2 lost the game"),
        ("WwlLL", DYING, {}, Loss.UNLUCKY, "Bad luck decided this game"),
        ("WwlLL", DYING, {4: shown(0.1)}, Loss.UNLUCKY, "Bad luck decided this game"),
        ("WwlLL", DYING, {1: shown(0.3), 4: shown(0.1)}, Loss.THROWN_AWAY, "Move 1 cost the most"),
        ("WWWWW", [0.5] * 5, {}, Loss.THROWN_AWAY, "You resigned too soon"),
        ("W????", [0.5] * 5, {}, Loss.THROWN_AWAY, "You resigned too soon"),
        ("W????", DYING, {}, Loss.UNLUCKY, "Bad luck decided this game"),
    ],
)
def test_a_loss_is_filed_as_its_review_tells_it(script, values, played, loss, title):
    engines = ScriptedEngines(RESIGNED, script, values=values, played=played)
    findings, words = reviewed(RESIGNED, engines)
    assessment = assess(RESIGNED, findings)
    assert (assessment.loss, words.headline().title, assessment.offered) == (loss, title, 0.5)


def test_no_loss_is_unlucky_where_nothing_is_hidden():
    record = replace(random_game("twelves", limit=2), resigned=True)
    findings, _ = reviewed(record, ScriptedEngines(record, "W?L", values=[1.0, 0.0, 0.0]))
    assert assess(record, findings).loss is Loss.THROWN_AWAY


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        pytest.param("never-move-a-card", 0, 10, marks=pytest.mark.slow),
        pytest.param("resigned-at-once", 0, 10, marks=pytest.mark.slow),
        ("thirteens-one-inaccuracy", 65, 90),
        ("patience-filed-unlucky", 35, 75),
        pytest.param("random-play", 0, 30, marks=pytest.mark.slow),
    ],
)
def test_the_reference_games_read_right(reference_data, name, least, most):
    record = load(reference_data.parent / "cases" / "reviews" / f"{name}.parlour")
    findings, _ = reviewed(record, Engines(record.game))
    assert least <= findings.accuracy <= most
    assert assess(record, findings).loss is not Loss.UNLUCKY
