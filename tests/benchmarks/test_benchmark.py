import pickle

import pytest

from benchmarks import cases, journal
from benchmarks.__main__ import main
from benchmarks.figures import Target, percentile
from benchmarks.journal import Journal
from benchmarks.report import report
from benchmarks.row import Run
from benchmarks.tables import ROWS
from parlour.cli.estimates import share


def test_a_row_resumes_after_a_kill(tmp_path, capsys):
    arguments = ["random-elevens", "--quick", "--results", str(tmp_path), "--limit"]
    assert main([*arguments, "3"]) == 0
    stored = Journal(tmp_path, ROWS["random-elevens"], Run(quick=True))
    stored.path.write_text(stored.path.read_text()[:-5])
    assert main([*arguments, "5"]) == 0
    assert list(stored.samples()) == [str(1_000_000 + number) for number in range(1, 6)]
    out, err = capsys.readouterr()
    assert "5 of 2,000" in out
    assert err.splitlines() == ["random-elevens: 3 to go"] * 2


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_every_row_can_be_sent_to_a_process_of_its_own(row, tmp_path):
    Journal(tmp_path, row, Run())
    assert pickle.loads(pickle.dumps(row)).method(Run()) == row.method(Run())


def test_samples_are_flagged_once_their_sources_change(tmp_path, monkeypatch):
    stored = Journal(tmp_path, ROWS["random-tens"], Run())
    stored.begin()
    stored.add("1", {"status": "won", "score": 52})
    assert "stale" not in report(["random-tens"], Run(), tmp_path)
    digest = journal._digest
    edited = (journal.PACKAGE / "games" / family / "rules.py" for family in ("poker", "pleasures"))
    for path, is_stale in zip(edited, (False, True), strict=True):
        monkeypatch.setattr(
            journal, "_digest", lambda each, path=path: each != path and digest(each)
        )
        assert ("stale" in report(["random-tens"], Run(), tmp_path)) == is_stale


def test_a_wrong_verdict_misses_its_target():
    pairs = [("win", "win"), ("loss", "win"), ("unknown", "loss"), ("win", "unknown")]
    samples = [
        {"verdict": ours, "known": known, "seconds": 0.1, "megabytes": 100} for ours, known in pairs
    ]
    wrong, decided, *_others, memory = ROWS["solve-patience"].figures(samples)
    assert (wrong.estimate.value, wrong.is_met) == (1, False)
    assert (decided.estimate.value, decided.is_met, memory.is_met) == (0.75, False, True)


def test_absent_reference_data_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(cases, "REFERENCE", tmp_path)
    assert (
        ROWS["solve-glass-kentbest"].cases(Run()) == ROWS["solve-patience-race"].cases(Run()) == []
    )
    assert "solve-tens: left out, for want of the reference data" in report(
        list(ROWS), Run(), tmp_path
    )


def test_agreement_allows_for_sampling_error():
    assert Target("≈", 0.5).is_met_by(share(5100, 10_000))
    assert not Target("≈", 0.5).is_met_by(share(5200, 10_000))


def test_percentiles():
    assert percentile(range(1, 1001), 0.95) == (950, (936, 964))
    assert percentile([3, 1, 2], 0.95) == (3, None)


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("play-poker", ["play-poker"]),
        ("deep", ["play-poker-deep"]),
        ("tens", ["solve-tens", "random-tens"]),
    ],
)
def test_rows_are_chosen_by_name_or_word(capsys, word, names):
    main(["--list", word])
    assert capsys.readouterr().out.split() == names
