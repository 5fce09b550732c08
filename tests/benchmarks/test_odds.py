from itertools import islice

import pytest

from benchmarks.cases import Case
from benchmarks.odds import calibration
from benchmarks.slips import redealt, slip_figures
from benchmarks.tables import ROWS
from parlour.analysis.judging import check
from parlour.catalog import find_game
from parlour.core.rules import after
from parlour.core.shuffle import Shuffler
from parlour.play.record import Record
from parlour.search.playout import play_out, random_player


def test_chances_are_checked_by_fifths():
    games = [{"status": "won", "chances": [0.5, 1.0]}, {"status": "lost", "chances": [0.5, 0.1]}]
    figures = calibration(games)
    assert [each.estimate.value for each in figures] == pytest.approx([0.1, 0, 0])
    assert [each.is_met for each in figures] == [False, True, True]


def test_repeating_a_game_s_chance_makes_the_check_no_surer():
    once, often = (
        calibration([{"status": status, "chances": [0.5] * times} for status in ("won", "lost")])
        for times in (1, 9)
    )
    assert once[0].estimate.interval == pytest.approx(often[0].estimate.interval)


def test_missed_slips_and_unjust_blame_miss_their_targets():
    moves = [(0.3, 0.3, True), (0.2, 0.0, False), (0.01, 0.1, True), (0.0, 0.0, False)]
    _count, caught, unjust, *_costs = slip_figures([{"moves": moves}], caught=0.85)
    assert (caught.estimate.value, caught.is_met) == (0.5, False)
    assert (unjust.estimate.value, unjust.is_met) == (0.5, False)


@pytest.mark.parametrize("game_id", ["patience", "fourteens", "seventeens"])
def test_redealing_changes_only_what_was_never_seen(game_id):
    record = Record.numbered(find_game(game_id), 3)
    rules = record.game.rules
    moves, _outcome = play_out(rules, record.opening(), random_player(rules, 1), 5)
    states = set(islice(redealt(record, moves, Shuffler(1)), 4))
    assert len(states) == 4
    assert {*map(rules.hide, states)} == {rules.hide(after(rules, record.opening(), moves))}


def test_playouts_bear_out_the_blame_for_a_plain_slip():
    row, case = ROWS["slips-thirteens"], Case("2", "2")
    rules = row.game.rules
    line = "KH KS JC+2C KD 8C+5H 7C+6D TS+3C 9C+4D QC+AC JS+2D KC 7D+6C QH+AD 7H+6S 9S+4C"
    *moves, slip = map(rules.read_move, line.split())
    view = rules.view(after(rules, row.record(case).opening(), moves), moves)
    remark = check(row.engines, view, slip)
    assert remark.judgement == "blunder"
    assert sum(islice(row._differences(case, view, remark.best, slip), 40)) > 8
