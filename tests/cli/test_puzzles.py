from parlour.catalog import GLASS
from parlour.puzzles.books import book


def test_a_puzzle_is_a_record_from_which_its_solution_wins(parlour, tmp_path):
    listed = parlour("puzzles glass --json").rows
    assert [each["id"] for each in listed] == [each.id for each in book(GLASS)]
    first = listed[0]
    assert (first["grade"], first["par"]) == ("easy", 3)
    assert first["solution"][0] in first["answers"]
    path = tmp_path / "solved.parlour"
    path.write_text(f"{first['record']}\n{' '.join(first['solution'])}\n", encoding="utf-8")
    [replayed] = parlour("replay", path, "--json").rows
    assert replayed["status"] == "won"


def test_a_game_without_choices_says_why_it_has_none(parlour):
    status, out, err = parlour("puzzles tens")
    assert (status, out) == (2, "")
    assert "no choice changes its result" in err
