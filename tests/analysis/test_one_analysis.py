"""The hint, the tutor, a review and a puzzle all read one analysis of a position."""

from dataclasses import replace

import pytest

from parlour.analysis.engines import Engines
from parlour.analysis.judging import check, first_hint, rank
from parlour.analysis.outlook import prospect
from parlour.analysis.review import prepare, review
from parlour.analysis.verdicts import Verdicts, _roundest_between
from parlour.catalog import GAMES, GLASS, PATIENCE
from parlour.core.rules import after
from parlour.games.glass.coach import adviser
from parlour.play.files import load
from parlour.play.history import History
from parlour.puzzles.study import study
from parlour.search.coach import Effort
from parlour.search.memo import Memo
from tests.analysis.scripted import random_game
from tests.games.glass.positions import ordinary_game

WITH_FIXED_FIGURES = [game for game in GAMES if not game.shares_wins]


class CountingEngines(Engines):
    def __init__(self, game):
        super().__init__(game, self._count)
        self.searches = 0

    def _count(self, search, new_budget):
        self.searches += 1
        return search(new_budget())


def ignore(_share):
    pass


def figures(remark):
    return remark.best, remark.before, remark.after, remark.judgement.is_slip


def prepared(record, engines):
    for count in range(len(record.moves) + 1):
        prepare(record.up_to(count), engines, ignore)
    return engines


@pytest.mark.parametrize("moves", [1, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", WITH_FIXED_FIGURES, ids=lambda game: game.id)
def test_a_move_has_the_same_figures_for_every_reader_in_any_order(game, moves):
    record = random_game(game.id, number=5, limit=14 if game is PATIENCE else 3)
    history, shared = History(record), Engines(game)
    findings = review(record, shared, ignore)
    for count, remark in list(enumerate(findings.remarks))[-moves:]:
        view = history.view_after(count)
        for engines in (Engines(game), shared):
            ranked = {each.move: each for each in rank(engines, view, Effort.NORMAL).remarks}
            assert figures(ranked[remark.move]) == figures(remark)
        assert figures(check(Engines(game), view, remark.move)) == figures(remark)
        assert first_hint(Engines(game), view, Effort.NORMAL).remarks[0] == ranked[remark.best]


@pytest.mark.parametrize("game", WITH_FIXED_FIGURES, ids=lambda game: game.id)
def test_a_closer_look_leaves_the_position_and_its_best_move_alone(game):
    view, engines = History(random_game(game.id, number=5, limit=2)).view, Engines(game)
    odds = engines.appraise(view)
    for move in list(odds.moves)[-2:]:
        closer = Engines(game).appraise(view, played=move)
        assert (closer.position, closer.best) == (odds.position, odds.best)
        assert move in odds.rough or closer.moves[move] == odds.moves[move]
        assert not closer.rough


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_one_search_gives_a_hint_the_coachs_move_and_a_legal_line(game):
    history, engines = History(random_game(game.id, number=5, limit=2)), CountingEngines(game)
    ranking = first_hint(engines, history.view, Effort.QUICK)
    assert engines.searches == 1
    move, line = (
        Engines(game).advise(history.view, Effort.QUICK).move,
        ranking.explanation.better.line,
    )
    assert (ranking.remarks[0].move, line[0]) == (move, move)
    assert after(game.rules, history.state, line) != history.state


def test_a_mistake_has_one_figure_in_the_tutor_the_review_and_its_puzzle(reference_data):
    record = load(reference_data.parent / "cases" / "reviews" / "patience-three-figures.parlour")
    move, engines = record.moves[30], Engines(PATIENCE)
    tutored = check(Engines(PATIENCE), History(record).view_after(30), move)
    findings = review(record, engines, ignore)
    puzzles = study(record, findings, engines).puzzles
    (puzzle,) = (each for each in puzzles if len(each.record.moves) == 30)
    assert figures(findings.remarks[30]) == figures(tutored)
    assert (puzzle.goal.values[tutored.best], puzzle.goal.values[move]) == pytest.approx(
        (tutored.before.value, tutored.after.value), abs=0.005
    )


@pytest.mark.usefixtures("quick_glass")
@pytest.mark.parametrize("game_id", ["patience", "seventeens", "poker", "glass", "doublelink"])
def test_a_prepared_game_is_reviewed_with_no_search_and_as_on_the_command_line(game_id):
    record = replace(random_game(game_id, number=3, limit=4), resigned=True)
    engines = prepared(record, CountingEngines(record.game))
    searches = engines.searches
    findings = review(record, engines, ignore)
    assert engines.searches == searches
    assert findings == review(record, Engines(record.game), ignore)


@pytest.mark.usefixtures("quick_glass")
def test_backing_up_in_stained_glass_leaves_no_trace_in_the_review():
    record, engines = ordinary_game(1, 5), Engines(GLASS)
    fork = record.up_to(3)
    detour = next(each for each in GLASS.rules.moves(fork.last_state()) if each != record.moves[3])
    prepare(replace(fork, moves=(*fork.moves, detour)), engines, ignore)
    assert review(record, engines, ignore) == review(record, Engines(GLASS), ignore)


def test_a_review_and_the_hints_of_stained_glass_know_each_others_wins(monkeypatch):
    monkeypatch.setitem(adviser.LIMITS, Effort.NORMAL, adviser.Limits(1500, 0, 1500, 0))
    monkeypatch.setattr("parlour.analysis.review._ROUNDS", (0.001,))
    record, engines = ordinary_game(1, 14), Engines(GLASS)
    alone = review(record, engines, ignore)
    assert alone.last_winnable < 14
    assert engines.known_win(record.up_to(alone.last_winnable).last_state())
    prospect(record, Verdicts(engines))
    assert review(record, engines, ignore).last_winnable == 14


def test_the_memo_forgets_the_answer_that_has_gone_unused_the_longest():
    memo, worked_out = Memo(capacity=2), []
    for key in "abacab":
        memo.recall(key, lambda key=key: worked_out.append(key))
    assert worked_out == list("abcb")


def test_a_probe_lies_inside_its_range_and_stays_put_as_the_game_grows():
    for low in range(-1, 40):
        assert all(low < _roundest_between(low, high) < high for high in range(low + 2, 70))
    assert {_roundest_between(-1, high) for high in range(65, 129)} == {64}
