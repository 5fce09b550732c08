import threading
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


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def test_neither_waiting_nor_another_threads_work_is_counted():
    budget, compiler = Budget(seconds=0.1), threading.Thread(target=burn, args=(0.2,))
    with budget.running():
        compiler.start()
        compiler.join()
    assert not budget.spent
    assert budget.seconds_used < 0.1


def test_the_time_used_is_kept_after_the_searching_thread_has_gone():
    def search():
        burn(0.02)
        for _round in range(2):
            with budget.running(), budget.running():
                start = time.thread_time()
                burn(0.05)
                burnt.append(time.thread_time() - start)
        burnt.append(time.thread_time() - sum(burnt) - 0.02)

    budget, burnt = Budget(seconds=9), []
    assert (budget.seconds_used, budget.seconds_left) == (0, 9)
    (thread := threading.Thread(target=search)).start()
    thread.join()
    assert sum(burnt[:2]) - 0.001 <= budget.seconds_used <= sum(burnt) + 0.001
    assert budget.seconds_left == 9 - budget.seconds_used


def test_a_win_is_replayed_before_it_is_believed():
    assert solve(GLASS, Claiming(Verdict.WIN, "a1-c1"), TWO_PANES, Budget()).verdict is Verdict.WIN
    with pytest.raises(AssertionError):
        solve(GLASS, Claiming(Verdict.WIN), TWO_PANES, Budget())


def test_a_cancelled_search_has_no_verdict():
    budget = Budget()
    budget.cancel()
    with pytest.raises(CancelledError):
        solve(GLASS, Claiming(Verdict.LOSS), TWO_PANES, budget)
