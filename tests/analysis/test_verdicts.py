from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from parlour.analysis.outlook import Prospect, prospect
from parlour.analysis.verdicts import Verdicts
from parlour.search.coach import Verdict
from tests.analysis.scripted import ScriptedEngines, random_game, states_of

RECORD = random_game("glass", limit=15)
STATES = states_of(RECORD)
ROUNDS = (0.03, 0.3)


def border_of(script, seconds=10):
    engines = ScriptedEngines(RECORD, script)
    return Verdicts(engines).border(STATES, ROUNDS, seconds), engines.searches


@given(st.integers(0, len(STATES)), st.data())
def test_the_border_claims_only_what_is_so_and_is_exact_when_all_can_be_settled(wins, data):
    truth = "W" * wins + "L" * (len(STATES) - wins)
    script = [data.draw(st.sampled_from((letter, letter.lower(), "?"))) for letter in truth]
    border, _ = border_of(script)
    assert border.last_win < wins <= border.first_loss
    assert border.last_win < 0 or script[border.last_win] in "Ww"
    assert border.first_loss == len(STATES) or script[border.first_loss] in "Ll"
    assert border.first_loss == border.last_win + 1 or "?" in script


def test_it_bisects():
    border, searches = border_of("W" * 5 + "L" * 11)
    assert (border.last_win, border.first_loss) == (4, 5)
    assert searches <= 5


def test_both_edges_of_an_unsettled_stretch_are_found():
    border, _ = border_of("WWW????????LLLLL")
    assert (border.last_win, border.first_loss) == (2, 11)


def test_a_spent_allowance_searches_no_more():
    border, searches = border_of("W" * 5 + "L" * 11, seconds=0)
    assert (border.verdict_at(0), searches) == (Verdict.UNKNOWN, 0)


def test_the_outlook_names_the_last_winnable_position_and_remembers():
    engines = ScriptedEngines(RECORD, "W" * 5 + "L" * 11)
    verdicts = Verdicts(engines)
    assert prospect(replace(RECORD, moves=RECORD.moves[:9]), verdicts) == Prospect(Verdict.LOSS, 4)
    searches = engines.searches
    for count, verdict in ((12, Verdict.LOSS), (4, Verdict.WIN), (5, Verdict.LOSS)):
        assert prospect(replace(RECORD, moves=RECORD.moves[:count]), verdicts) == Prospect(
            verdict, 4
        )
    assert engines.searches == searches


def test_following_a_winning_line_needs_no_search():
    engines = ScriptedEngines(RECORD, "?" * 16)
    verdicts = Verdicts(engines)
    verdicts.learn(STATES[0], RECORD.moves)
    for count in range(16):
        record = replace(RECORD, moves=RECORD.moves[:count])
        assert prospect(record, verdicts) == Prospect(Verdict.WIN, count)
    assert engines.searches == 0


def test_an_unsettled_outlook_is_not_called_lost():
    assert prospect(RECORD, Verdicts(ScriptedEngines(RECORD, "WW" + "?" * 14))) == Prospect(
        Verdict.UNKNOWN, 1
    )
