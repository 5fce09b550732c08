import time

import pytest

from parlour.catalog import find_game
from parlour.search.budget import Budget, CancelledError
from parlour.search.coach import Solution, Verdict, solve

GLASS = find_game("glass").rules
TWO_PANES = GLASS.read_deal("RB" + "." * 70)


class Claiming:
    def __init__(self, verdict, *moves):
        self.solution = Solution(verdict, tuple(map(GLASS.read_move, moves)))

    def search(self, state, budget, *, shortest):
        return self.solution


def test_cancelling_raises_the_flag():
    budget = Budget()
    budget.check()
    assert not budget.spent
    budget.cancel()
    assert budget.spent
    with pytest.raises(CancelledError):
        budget.check()


def test_running_out_of_time_is_not_cancelling():
    budget, start = Budget(seconds=0.02), time.process_time()
    with budget.running():
        while not budget.spent and time.process_time() < start + 10:
            pass
    assert budget.spent
    assert budget.seconds_left <= 0
    assert not budget.cancelled


def test_only_cpu_time_is_counted(monkeypatch):
    monkeypatch.setattr(time, "process_time", lambda: 100.0)
    budget = Budget(seconds=0.001)
    with budget.running():
        time.sleep(0.02)
    assert not budget.spent


def test_a_win_is_replayed_before_it_is_believed():
    assert solve(GLASS, Claiming(Verdict.WIN, "a1-c1"), TWO_PANES, Budget()).verdict is Verdict.WIN
    with pytest.raises(AssertionError):
        solve(GLASS, Claiming(Verdict.WIN), TWO_PANES, Budget())


def test_a_cancelled_search_has_no_verdict():
    budget = Budget()
    budget.cancel()
    with pytest.raises(CancelledError):
        solve(GLASS, Claiming(Verdict.LOSS), TWO_PANES, budget)
