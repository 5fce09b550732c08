from dataclasses import replace
from functools import cache

import pytest

from parlour.analysis.commentary import Commentary
from parlour.analysis.engines import Engines
from parlour.analysis.findings import Foresight
from parlour.catalog import GAMES, find_game
from parlour.core.plans import Reason
from parlour.core.rules import Status, after
from parlour.play.history import History
from parlour.search.coach import Verdict
from parlour.search.odds import Estimate
from parlour.valuation.base import Judgement
from parlour.valuation.chance import WinChance
from tests.analysis.scripted import ScriptedEngines, random_game, reviewed, states_of

RECORD = random_game("fifteens", number=6, limit=4)
SLIP = {2: Estimate(0.2, 0.01, shows_more=True)}
MOTIF, TIP = next(iter(RECORD.game.teaching().tips.items()))
BURIES = {RECORD.moves[1]: Reason(MOTIF, "The other move buries a card.", clue="It buries a card.")}


def test_a_slip_is_told_from_luck_and_opens_the_review():
    engines = ScriptedEngines(
        RECORD, values=[0.5, 0.6, 0.3, 0.05, 0.05], played=SLIP, reasons=BURIES
    )
    findings, words = reviewed(RECORD, engines)
    assert [each.judgement for each in findings.remarks] == ["best", "blunder", "best", "best"]
    assert [each.luck for each in findings.remarks] == pytest.approx([0.1, 0.1, -0.25, 0])
    title, summary, _proof, position = words.headline()
    assert (title, position) == ("Move 2 cost the most", 1)
    assert summary == (
        "You began with a chance of about 50%, and your costliest move was move 2, which cuts your "
        f"chance of winning from about 60% to about 20%. {TIP}"
    )
    assert words.note(2) == f"Play {engines.best(1)}. The other move buries a card."
    assert words.note(3) == (
        "After the move played, unlucky cards cut your chance of winning from about 30% to "
        "about 5%."
    )


@pytest.mark.parametrize(
    ("value", "error", "judgement"),
    [
        (0.46, 0, "good"),
        (0.45, 0, "inaccuracy"),
        (0.4, 0, "mistake"),
        (0.3, 0.1, "blunder"),
        (0.3, 0.11, "good"),
    ],
)
def test_a_gap_is_blamed_by_its_size_if_it_is_two_errors_wide(value, error, judgement):
    engines = ScriptedEngines(RECORD, played={1: Estimate(value, error, shows_more=True)})
    assert reviewed(RECORD, engines)[0].remarks[0].judgement == judgement


def test_a_move_that_shows_nothing_new_brings_no_luck_and_the_game_still_adds_up():
    played = {1: Estimate(0.48, 0.02), 2: Estimate(0.3, 0.01)}
    values = [0.5, 0.52, 0.25, 0.25, 0.25]
    findings, _ = reviewed(RECORD, ScriptedEngines(RECORD, values=values, played=played))
    assert [each.value for each in findings.values] == values
    assert [each.given_up for each in findings.remarks] == pytest.approx([0, 0.22, 0, 0])
    assert [each.luck for each in findings.remarks] == pytest.approx([0, 0, -0.03, 0])


def test_a_slip_with_no_reason_still_has_advice_which_the_summary_keeps_back():
    engines = ScriptedEngines(RECORD, played=SLIP)
    findings, words = reviewed(RECORD, engines)
    assert findings.remarks[1].line == (engines.best(1),)
    assert words.note(2).startswith(f"Play {engines.best(1)}.")
    assert "Look at move 2 again" in words.headline().summary
    assert str(engines.best(1)) not in words.headline().summary


def test_the_last_gasp_of_doublelink_is_not_among_the_costliest():
    record = random_game("doublelink", limit=3)
    played = {1: Estimate(50), 3: Estimate(300)}
    findings, _ = reviewed(
        record, ScriptedEngines(record, values=[40, 49, 275, 300], played=played)
    )
    assert (findings.costliest, findings.remarks[0].luck) == ([1], 0)


def test_stained_glass_takes_the_best_line_that_any_search_found():
    record = random_game("glass", limit=4)
    no_win = Estimate(60, 0.5, shortfall=2)
    engines = ScriptedEngines(
        record,
        values=[Estimate(52), no_win, Estimate(51), Estimate(55, 0.5), no_win],
        played={4: no_win},
    )
    findings, _ = reviewed(record, engines)
    # The coach's own game is a move shorter than the review's win, and the opening follows the par.
    words = Commentary(History(record), replace(findings, par=50), lambda _state, move: str(move))
    assert [each.value for each in findings.values] == [51, 51, 51, 55, 60]
    assert findings.costliest == [4, 3]
    assert words.headline().summary.startswith(
        "At the start there was a win in 50 moves, and the coach could still find one until move 4."
    )


@pytest.mark.parametrize(
    ("played", "elsewhere", "foresight", "words"),
    [
        (SLIP, "W", Foresight.FORESEEABLE, "the odds were against that move"),
        ({}, "W", Foresight.LUCK, "the odds were not against that move"),
        (SLIP, "L", Foresight.OTHER_LUCK, "loses too"),
        (SLIP, "?", Foresight.UNSETTLED, "move 2 lost the game."),
    ],
)
def test_the_losing_move_was_foreseeable_only_if_the_odds_say_so(
    played, elsewhere, foresight, words
):
    findings, commentary = reviewed(
        RECORD, ScriptedEngines(RECORD, "WwlLL", elsewhere, played=played)
    )
    assert (findings.turning_point, findings.foresight) == (2, foresight)
    assert findings.winning_line.moves[0] != RECORD.moves[1]
    assert words in commentary.headline().proof


def test_a_losing_move_that_the_odds_do_not_blame_is_explained_in_hindsight():
    engines = ScriptedEngines(RECORD, "WwlLL", reasons=BURIES)
    findings, commentary = reviewed(RECORD, engines)
    assert not findings.costliest
    assert findings.remarks[1].line == ()
    assert (
        commentary.note(2) == "As the hidden cards lay, this move lost the game. It buries a card."
    )


def test_with_nothing_hidden_it_is_never_luck():
    record = random_game("twelves", limit=2)
    findings, _ = reviewed(record, ScriptedEngines(record, "WLL"))
    assert (findings.turning_point, findings.foresight) == (1, Foresight.IN_VIEW)


@pytest.mark.parametrize(
    ("script", "resigned", "proof", "line_start"),
    [
        ("LLLLL", False, "No way of playing wins this deal", None),
        ("WW?LL", False, "One of moves 2 to 3 lost the game", 1),
        ("WW???", True, "The game could be won until move 2 at least", 1),
        ("??LLL", False, "The game was lost by move 2, and may have been", None),
        ("?????", False, "The solver could not tell", None),
        ("WWWWW", True, "You resigned a game that could still be won", 4),
        ("WWWWW", False, "The game can still be won", 4),
    ],
)
def test_no_turning_point_is_claimed_without_proof(script, resigned, proof, line_start):
    record = replace(RECORD, resigned=resigned)
    findings, words = reviewed(record, ScriptedEngines(record, script))
    assert findings.turning_point is None
    sight = "The solver sees every card, which you and the coach could not."
    assert words.headline().proof.startswith(f"{sight} {proof}")
    assert "solver" not in words.headline().summary
    assert [verdict is Verdict.UNKNOWN for verdict in findings.verdicts] == [
        letter == "?" for letter in script
    ]
    assert (findings.winning_line and findings.winning_line.start) == line_start


def test_a_run_of_twists_is_folded_but_not_over_a_slip():
    record = random_game("patience", limit=0)
    record = replace(record, moves=(record.game.rules.read_move("twist"),) * 6)
    findings, _ = reviewed(
        record, ScriptedEngines(record, played={4: Estimate(0.44, shows_more=True)})
    )
    assert list(findings.runs(WinChance())) == [(1, 3), (4, 1), (5, 2)]


@cache
def engines_of(game_id):
    engines = Engines(find_game(game_id))
    engines.warm()
    return engines


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_rules_bear_out_a_real_review(game):
    record = random_game(game.id, number=3, limit=30 if game.valuation.unit == "chance" else 4)
    findings, _ = reviewed(record, engines_of(game.id))
    states, rules = states_of(record), game.rules
    if line := findings.winning_line:
        assert rules.outcome(after(rules, states[line.start], line.moves)).status is Status.WON
    end = after(rules, states[0], findings.coach_line.moves)
    assert rules.trial_outcome(end) == findings.coach_outcome
    for remark, state in zip(findings.remarks, states, strict=False):
        assert remark.best in rules.moves(state)
        assert (remark.best != remark.move) >= (remark.judgement is not Judgement.BEST)
    if game.valuation.is_additive:
        change = findings.values[-1].value - findings.values[0].value
        assert change == pytest.approx(findings.luck - findings.given_up)
