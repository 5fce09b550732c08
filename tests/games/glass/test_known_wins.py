"""The hint, the outlook and the review of Stained Glass give one account."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

from parlour.analysis.commentary import Commentary
from parlour.analysis.engines import Engines
from parlour.analysis.judging import check
from parlour.analysis.outlook import prospect
from parlour.analysis.review import review
from parlour.analysis.verdicts import Verdicts
from parlour.catalog import GLASS
from parlour.core.rules import Status, after
from parlour.games.glass.coach import adviser, known_wins
from parlour.games.glass.coach.known_wins import KnownWins
from parlour.games.glass.rules import RULES
from parlour.play.history import History
from parlour.search.coach import Effort, Verdict
from parlour.search.playout import play_out
from parlour.valuation.base import Judgement
from tests.games.glass.positions import drawn, jumps, ordinary_game

BEGUN = ordinary_game(1, 14)


@pytest.fixture
def feeble_hints(monkeypatch):
    """A hint's own search is too short to find a win."""
    monkeypatch.setitem(adviser.LIMITS, Effort.NORMAL, adviser.Limits(1500, 0, 1500, 0))


def hints_win(engines, board):
    return play_out(RULES, board, lambda view: engines.advise(view).move)[1].status is Status.WON


def test_hints_take_up_a_win_that_the_outlook_finds(feeble_hints):
    engines, board = Engines(GLASS), BEGUN.last_state()
    assert after(RULES, board, engines.advise(RULES.view(board)).line).panes > 1
    assert prospect(BEGUN, Verdicts(engines)).verdict is Verdict.WIN
    assert hints_win(engines, board)


def test_the_outlooks_win_is_still_known_after_backing_up(feeble_hints):
    engines, earlier = Engines(GLASS), BEGUN.up_to(11).last_state()
    assert not hints_win(Engines(GLASS), earlier)
    prospect(BEGUN, Verdicts(engines))
    assert hints_win(engines, earlier)


def test_the_outlook_knows_a_hints_win_without_a_search():
    engines, board = Engines(GLASS), BEGUN.last_state()
    engines.advise(RULES.view(board), Effort.QUICK)
    verdict, line = Verdicts(engines).known(board)
    assert (verdict, after(RULES, board, line).panes) == (Verdict.WIN, 1)


def test_the_tutor_approves_of_each_hint():
    engines, board = Engines(GLASS), BEGUN.last_state()
    for _turn in range(4):
        move = engines.advise(RULES.view(board)).move
        assert not check(engines, RULES.view(board), move).judgement.is_slip
        board = RULES.play(board, move).state


def test_only_wins_are_kept_and_the_stalest_go_first(monkeypatch):
    monkeypatch.setattr(known_wins, "_MOST_BOARDS", 2)
    wins, board, pair = KnownWins(), drawn("RY.B"), drawn("RY")
    wins.learn(board, jumps("a1-c1"))
    assert wins.get(board) is None
    wins.learn(after(RULES, board, jumps("a1-c1")), jumps("c1-e1"))
    assert wins.within_a_jump(board) == jumps("a1-c1 c1-e1")
    wins.learn(board, jumps("a1-c1 c1-e1"))
    wins.learn(pair, jumps("a1-c1"))
    assert sum(wins.get(each) is not None for each in (board, pair)) == 2
    assert wins.get(after(RULES, board, jumps("a1-c1"))) is None


@cache
def reviewed():
    record = ordinary_game(2)
    with patch.dict(adviser.LIMITS, {Effort.NORMAL: adviser.LIMITS[Effort.QUICK]}):
        return record, review(record, Engines(GLASS), lambda _share: None)


def test_a_review_opens_on_the_jump_that_gave_up_the_win_and_explains_it():
    record, findings = reviewed()
    last = findings.last_winnable
    blunders = [n for n, each in enumerate(findings.remarks) if each.judgement is Judgement.BLUNDER]
    assert blunders == [last]
    assert "leaves the white at l6 behind" in findings.remarks[last].why.words
    headline = Commentary(History(record), findings, lambda _state, move: str(move)).headline()
    assert headline.position == last
    assert [not each.shortfall for each in findings.values] == [
        verdict is Verdict.WIN for verdict in findings.verdicts
    ]


def test_a_review_never_praises_a_stranding_nor_finds_one_in_a_winnable_game():
    _record, findings = reviewed()
    spoilers = {n: each for n, each in enumerate(findings.remarks) if each.spoilt}
    assert min(spoilers) >= findings.last_winnable
    assert all(each.judgement is not Judgement.BEST for each in spoilers.values())


def test_every_slips_plans_are_legal_and_begin_with_the_moves_compared():
    record, findings = reviewed()
    slips = {n: each for n, each in enumerate(findings.remarks) if each.judgement.is_slip}
    assert len(slips) > 2
    for count, remark in slips.items():
        better, other, _reason = remark.explanation
        assert (better.line[0], other.line[0]) == (remark.best, remark.move)
        assert remark.after.value > remark.before.value
        for plan in (better, other):
            replace(record, moves=record.moves[:count] + plan.line).last_state()
