"""What the coach says of a move claims no more, and no less, than it knows."""

import pytest

from parlour.analysis.judging import check, first_hint, rank
from parlour.core.facts import Motif
from parlour.core.plans import Reason
from parlour.play.history import History
from parlour.search.coach import Effort
from parlour.search.odds import Estimate
from tests.analysis.scripted import ScriptedEngines, random_game


@pytest.mark.parametrize("ask", [first_hint, rank])
@pytest.mark.parametrize(
    ("rival", "is_tied"),
    [(Estimate(0.49, 0.02), True), (Estimate(0.3, 0.2), False), (Estimate(0.3, 0.01), False)],
    ids=["close", "far but unsure", "surely worse"],
)
def test_only_a_close_rival_is_called_about_as_good(ask, rival, is_tied):
    record = random_game("thirteens", number=5, limit=1)
    engines = ScriptedEngines(record, played={1: rival})
    assert ask(engines, History(record).view_after(0), Effort.NORMAL).is_tied is is_tied


@pytest.mark.parametrize("ask", [first_hint, rank])
@pytest.mark.parametrize(
    ("value", "is_visible", "is_told"),
    [(0.47, True, True), (0.47, False, False), (0.3, False, True)],
)
def test_a_hint_sets_a_rival_against_its_move_only_for_a_slip_or_a_fault_that_shows(
    ask, value, is_visible, is_told
):
    record = random_game("thirteens", number=5, limit=1)
    engines = ScriptedEngines(record, played={1: Estimate(value, 0.001)})
    reason = Reason(Motif("fault", "A fault", is_visible=is_visible), "It is worse.")
    engines.reasons = {record.moves[0]: reason}
    ranking = ask(engines, History(record).view_after(0), Effort.NORMAL)
    assert (ranking.explanation.reason == reason, ranking.is_tied) == (is_told, False)


@pytest.mark.parametrize(("back", "words"), [(1, "0%"), (2, "nearly 0%")])
def test_a_move_that_ends_the_game_leaves_no_chance_at_all(back, words):
    record = random_game("twelves", number=5)
    number = len(record.moves) + 1 - back
    engines = ScriptedEngines(record, played={number: Estimate(0.0, 0.02)})
    remark = check(engines, History(record).view_after(number - 1), record.moves[number - 1])
    assert record.game.valuation.value(remark.after) == words
