import pytest

from parlour.catalog import find_game
from parlour.core.errors import IllegalMoveError
from parlour.core.notation import Cell
from parlour.core.rules import Status
from parlour.play.history import History
from parlour.play.record import Record

A, B, C, D = (Cell(column, 0) for column in range(4))


@pytest.fixture
def history():
    history = History(Record.numbered(find_game("poker"), 1))
    history.play(A)
    history.play(B)
    return history


def test_a_new_move_forgets_what_was_undone(history):
    history.undo()
    assert (history.moves, history.can_redo) == ((A,), True)
    history.play(C)
    assert (history.record.moves, history.can_redo) == ((A, C), False)


def test_an_illegal_move_changes_nothing(history):
    history.undo()
    with pytest.raises(IllegalMoveError):
        history.play(A)
    history.redo()
    assert history.moves == (A, B)


def test_automatic_moves_go_with_the_move_before_them(history):
    history.play(C, automatic=True)
    history.play(D, automatic=True)
    history.undo()
    assert history.moves == (A,)
    history.redo()
    assert history.moves == (A, B, C, D)


def test_a_resignation_is_a_loss_that_can_be_taken_back(history):
    history.resigned = True
    assert history.outcome.status is Status.LOST
    with pytest.raises(IllegalMoveError, match="over"):
        history.play(C)
    history.undo()
    assert (history.moves, history.is_over) == ((A, B), False)


def test_back_ups_are_counted_until_a_rewind(history):
    for _attempt in range(5):
        history.undo()
    assert (history.record.backups, history.can_undo) == (2, False)
    history.go_to(99)
    assert history.moves == (A, B)
    history.rewind()
    assert (history.moves, history.backups, history.can_redo) == ((), 0, True)


def test_it_resumes_with_moves_to_redo(history):
    resumed = History(history.record, cursor=1)
    assert resumed.state == history.state_after(1)
    resumed.redo()
    assert resumed.view == history.view
