from dataclasses import replace
from functools import cache

import pytest

from parlour.analysis import review_points, review_wins
from parlour.analysis.commentary import Commentary
from parlour.analysis.engines import Engines
from parlour.analysis.findings import Foresight, Judgement
from parlour.analysis.review import review
from parlour.analysis.verdicts import Verdicts
from parlour.catalog import GAMES, find_game
from parlour.core.rules import Status, after
from parlour.play.history import History
from parlour.search.coach import Advice, Verdict
from tests.analysis.scripted import ScriptedEngines, random_game, states_of

RECORD = random_game("fifteens", number=6, limit=4)
RULES = RECORD.game.rules


def reviewed(record, engines):
    shares = []
    findings = review(record, Verdicts(engines), shares.append)
    assert shares == sorted(set(shares))
    assert all(0 < share <= 1 for share in shares)
    assert len(findings.remarks) == len(record.moves)
    commentary = Commentary(History(record), findings, lambda state, move: str(move))
    return findings, commentary.headline()


def another_move(view):
    return [move for move in RULES.moves(view.position) if move not in RECORD.moves][-1]


def test_a_proved_turning_point_is_named_with_the_fair_players_move():
    engines = ScriptedEngines(RECORD, "WwlLL", advice=another_move)
    findings, headline = reviewed(RECORD, engines)
    assert [remark.judgement for remark in findings.remarks] == [
        "sound",
        "losing",
        "already-lost",
        "already-lost",
    ]
    assert (findings.turning_point, findings.foresight) == (2, Foresight.FORESEEABLE)
    assert findings.better == another_move(History(RECORD, cursor=1).view)
    assert findings.winning_line.moves[0] == findings.better
    assert (headline.title, headline.position) == ("Move 2 lost the game", 1)
    assert "could have known" in headline.detail


def test_it_was_luck_if_the_fair_player_makes_the_same_move():
    engines = ScriptedEngines(RECORD, "WWLLL", advice=lambda view: RECORD.moves[1])
    findings, headline = reviewed(RECORD, engines)
    assert findings.foresight is Foresight.LUCK
    assert findings.better != RECORD.moves[1]
    assert "bad luck" in headline.detail


@pytest.mark.parametrize(
    ("elsewhere", "foresight"), [("L", Foresight.OTHER_LUCK), ("?", Foresight.UNSETTLED)]
)
def test_the_fair_players_move_is_better_only_if_proved_so(elsewhere, foresight):
    engines = ScriptedEngines(RECORD, "WWLLL", elsewhere, another_move)
    findings, _ = reviewed(RECORD, engines)
    assert findings.foresight is foresight
    assert findings.better != another_move(History(RECORD, cursor=1).view)


def test_it_was_luck_if_the_fair_player_only_puts_the_losing_move_off():
    state, losing = states_of(RECORD)[1], RECORD.moves[1]
    delay = next(move for move in RULES.moves(state) if not {*move.cards} & {*losing.cards})
    engines = ScriptedEngines(RECORD, "WWLLL")
    engines.advice = lambda view: losing if delay in view.moves else delay
    engines.letters[after(RULES, state, (delay, losing))] = "L"
    assert reviewed(RECORD, engines)[0].foresight is Foresight.LUCK


def test_with_nothing_hidden_it_is_never_luck():
    record = random_game("twelves", limit=2)
    findings, _ = reviewed(record, ScriptedEngines(record, "WLL"))
    assert (findings.turning_point, findings.foresight) == (1, Foresight.IN_VIEW)


@pytest.mark.parametrize(
    ("script", "resigned", "title", "line_start"),
    [
        ("LLLLL", False, "This deal could never be won", None),
        ("WW?LL", False, "Lost between moves 2 and 3", 1),
        ("WW???", True, "Not settled from move 2", 1),
        ("??LLL", False, "This deal is not settled", None),
        ("WWWWW", True, "You resigned a winnable game", 4),
        ("WWWWW", False, "This can still be won", 4),
    ],
)
def test_no_turning_point_is_claimed_without_proof(script, resigned, title, line_start):
    record = replace(RECORD, resigned=resigned)
    findings, headline = reviewed(record, ScriptedEngines(record, script))
    assert (findings.turning_point, findings.better, headline.title) == (None, None, title)
    assert [verdict is Verdict.UNKNOWN for verdict in findings.verdicts] == [
        letter == "?" for letter in script
    ]
    assert (findings.winning_line and findings.winning_line.start) == line_start


def test_the_first_unsettled_move_is_shown_beside_one_that_is_proved():
    findings, _ = reviewed(RECORD, ScriptedEngines(RECORD, "WW??L"))
    betters = [remark.better for remark in findings.remarks]
    assert betters == [None, findings.winning_line.moves[0], None, None]
    assert findings.turning_point is None


class Ranking(Engines):
    """Each legal move is worth a point less than the one before it."""

    def advise(self, view, effort):
        moves = self.game.rules.moves(view.position)
        return Advice(moves[0], "first", {move: 50.0 - place for place, move in enumerate(moves)})


def places_of(record):
    pairs = zip(states_of(record), record.moves, strict=False)
    return [record.game.rules.moves(state).index(move) for state, move in pairs]


@pytest.mark.parametrize("limit", [0, 10, None])
def test_poker_shows_the_points_given_up_and_the_coachs_score_on_the_same_cards(limit):
    record = random_game("poker", limit=limit)
    findings, headline = reviewed(record, Ranking(record.game))
    assert [remark.cost for remark in findings.remarks] == places_of(record)
    assert len(findings.expected_scores) == len(record.moves) + 1
    in_order = replace(record, moves=tuple(record.game.rules.moves(record.opening())[:24]))
    assert findings.coach_line.moves == in_order.moves
    assert f"coach scores {History(in_order).outcome.score}." in headline.detail
    assert findings.turning_point is None


def test_only_the_end_of_a_very_long_game_is_graded(monkeypatch):
    monkeypatch.setattr(review_points, "MOST_GRADED", 5)
    record = random_game("doublelink", limit=8)
    findings, headline = reviewed(record, Ranking(record.game))
    costs = [None] * 3 + places_of(record)[3:]
    assert [remark.cost for remark in findings.remarks] == costs
    assert findings.remarks[0].judgement is Judgement.UNGRADED
    assert findings.costliest[0] == headline.position + 1 == costs.index(max(costs[3:])) + 1
    assert findings.coach_line is None


@cache
def engines_of(game_id):
    engines = Engines(find_game(game_id))
    engines.warm()
    return engines


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_rules_bear_out_a_real_review(game, monkeypatch):
    monkeypatch.setattr(review_wins, "_SHORTEST_SECONDS", 0.2)
    monkeypatch.setattr(review_wins, "_BORDER_SECONDS", 0.3)
    record = random_game(game.id, number=3, limit=70 if game.solvable else 3)
    findings, _ = reviewed(record, engines_of(game.id))
    states = states_of(record)
    if game.solvable and findings.last_winnable is not None:
        line = findings.winning_line
        end = after(game.rules, states[line.start], line.moves) if line else states[-1]
        assert game.rules.outcome(end).status is Status.WON
    if number := findings.turning_point:
        assert findings.better == findings.winning_line.moves[0] != record.moves[number - 1]
    if findings.coach_line:
        end = after(game.rules, states[0], findings.coach_line.moves)
        assert game.rules.outcome(end).score == findings.coach_scores[-1]
    assert not {Judgement.UNGRADED} & {remark.judgement for remark in findings.remarks}
