import pytest

from parlour.core.errors import NotationError
from parlour.core.notation import Cell, quoted, read_cell_pair, split_items

SIDE = range(5)


def test_a1_is_the_top_left():
    assert Cell.read("A1", SIDE, SIDE) == Cell(column=0, row=0)
    assert str(Cell(column=2, row=4)) == "c5"


@pytest.mark.parametrize("text", ["f1", "a0", "a6", "1a", "a", "a1b"])
def test_a_cell_must_be_on_the_grid(text):
    with pytest.raises(NotationError, match="not a cell from a1 to e5"):
        Cell.read(text, SIDE, SIDE)


@pytest.mark.parametrize("dash", "-‐‑–—−")
def test_any_dash_joins_two_cells(dash):
    assert read_cell_pair(f"a1{dash}C3", SIDE, SIDE) == (Cell(0, 0), Cell(2, 2))


def test_items_are_split_at_any_separator():
    assert split_items(" a,b ,\tc;;d\u00a0e\n") == list("abcde")


def test_quoted_text_is_short_and_on_one_line():
    assert quoted("a\n\x1b") == r"'a\n\x1b'"
    assert len(quoted("x" * 1000)) < 30
