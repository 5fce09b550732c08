from dataclasses import replace

from parlour.analysis.engines import Engines
from parlour.play.record_text import write_record
from parlour.search.coach import Verdict
from tests.analysis.scripted import random_game, states_of


def saved(record, folder):
    path = folder / "game.parlour"
    path.write_text(write_record(record), encoding="utf-8")
    return path


def test_the_turning_point_is_the_one_that_solving_every_position_finds(parlour, tmp_path):
    record = random_game("patience", number=2, seed=2)
    engines, rules, states = Engines(record.game), record.game.rules, states_of(record)
    verdicts = [engines.solve(state).verdict for state in states]
    losing = verdicts.index(Verdict.LOSS)

    [row] = parlour("review --json", saved(record, tmp_path)).rows
    assert row["turning_point"] == losing > 0
    assert row["verdicts"] == verdicts
    assert [each["move"] for each in row["moves"]] == [str(move) for move in record.moves]
    assert row["moves"][losing - 1]["grade"] == "losing"
    kept = rules.play(states[losing - 1], rules.read_move(row["better"])).state
    assert engines.solve(kept).verdict is Verdict.WIN

    text = parlour("review", saved(record, tmp_path)).out
    assert f"Move {losing} lost the game" in text
    assert f"Better: {row['better']}" in text


def test_a_game_for_points_has_costs_and_no_turning_point(parlour, tmp_path):
    record = replace(random_game("poker", limit=4), resigned=True)
    [row] = parlour("review --json", saved(record, tmp_path)).rows
    assert (row["turning_point"], row["better"], len(row["coach_line"]["moves"])) == (
        None,
        None,
        24,
    )
    assert [each["cost"] >= 0 for each in row["moves"]] == [True] * 4


def test_a_missing_file_is_named(parlour, tmp_path):
    status, out, err = parlour("review", tmp_path / "nowhere.parlour")
    assert (status, out) == (2, "")
    assert "nowhere.parlour" in err
