import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games.doublelink.falling import (
    TICKS_A_ROW,
    Control,
    Falling,
    Keys,
    Timing,
    tick,
    turned_back,
)
from parlour.games.doublelink.field import HEIGHT
from parlour.games.doublelink.levels import level_field
from parlour.games.doublelink.metronome import TICK_SECONDS, Metronome
from parlour.games.doublelink.motion import ENTRY, Pose, resting_poses
from tests.games.doublelink.pictures import drawn

LEFT, RIGHT, TURN, DROP, HURRY, TURN_BACK = Control
SLOW = Timing(row=40)


def poses(script, timing=SLOW, falling=None):
    """Where the piece is after each tick, on an empty field."""
    falling, found = falling or Falling(), []
    for keys in script:
        falling = tick({}, falling, keys, timing)
        found.append(falling.pose)
    return found


@pytest.mark.parametrize("ticks", TICKS_A_ROW)
def test_a_row_takes_its_speeds_ticks(ticks):
    rows = [pose.row for pose in poses([Keys()] * 2 * ticks, Timing(ticks))]
    assert (rows.index(1) + 1, rows.index(2) + 1) == (ticks, 2 * ticks)


def test_speeding_up_takes_two_ticks_a_row():
    assert [pose.row for pose in poses([Keys(held=(HURRY,))] * 6)] == [0, 1, 1, 2, 2, 3]


def test_a_tap_shorter_than_a_tick_moves_one_cell():
    assert {pose.column for pose in poses([Keys(pressed=(LEFT,)), *[Keys()] * 30])} == {2}


@pytest.mark.parametrize(
    ("timing", "steps"), [(SLOW, [0, 16, 22, 28]), (Timing(40, 5, 2), [0, 5, 7, 9])]
)
def test_a_held_key_repeats_after_the_delay_and_then_at_the_interval(timing, steps):
    script = [Keys((RIGHT,), (RIGHT,)), *[Keys(held=(RIGHT,))] * 30]
    columns = [pose.column for pose in poses(script, timing, Falling(Pose(0, 0, 0)))]
    assert [columns.index(column) for column in (1, 2, 3, 4)] == steps


def test_presses_in_one_tick_keep_their_order():
    assert tick({}, Falling(), Keys((LEFT, TURN, DROP, RIGHT)), SLOW) == Falling(
        Pose(2, HEIGHT - 1, 1), stopped=True
    )


def test_a_piece_on_the_floor_can_slide_until_its_next_fall():
    falling = Falling(Pose(3, HEIGHT - 1, 0), since_fall=38)
    falling = tick({}, falling, Keys((LEFT,)), SLOW)
    assert (falling.pose.column, falling.stopped) == (2, False)
    assert tick({}, falling, Keys(), SLOW).stopped


@given(
    st.integers(0, 20),
    st.lists(st.lists(st.sampled_from([LEFT, RIGHT, TURN, TURN_BACK, HURRY]), max_size=2)),
)
def test_keys_bring_a_piece_only_to_legal_placements(level, presses):
    field, falling = level_field(3, level), Falling(ENTRY)
    for pressed in (*presses, [DROP]):
        if not falling.stopped:
            falling = tick(field, falling, Keys(tuple(pressed), tuple(pressed)), Timing(2))
    assert falling.pose in resting_poses(field)


@pytest.mark.parametrize("frames_a_second", [15, 30, 59, 60, 144, 1000])
def test_the_step_does_not_depend_on_the_frame_rate(frames_a_second):
    metronome = Metronome(0)
    moments = (frame / frames_a_second + 0.001 for frame in range(10 * frames_a_second + 1))
    assert sum(map(metronome.due, moments)) == 600


def test_a_stall_is_not_made_up():
    metronome = Metronome(0)
    assert [metronome.due(3), metronome.due(3.001)] == [1, 0]
    assert metronome.wait(3) == pytest.approx(TICK_SECONDS)


def test_turning_back_is_three_turns_or_none():
    assert poses([Keys((TURN_BACK,))] * 2) == [Pose(3, 0, 3), Pose(3, 0, 2)]
    shaft, upright = drawn("R . R"), Pose(1, HEIGHT - 1, 1)
    assert turned_back(shaft, upright) == upright
    # The first turn kicks it under a ledge, where the second is blocked.
    assert turned_back(drawn("R . .\n. . R"), upright) == upright


@pytest.mark.parametrize(
    "text", ["", "1 2", "a b c d", "9 3 0 0", "3 -4 0 0", "0 15 0 0", "3 3 7 0"]
)
def test_a_stored_piece_that_makes_no_sense_starts_from_the_top(text):
    assert Falling.read(text, drawn("R R .\n. . R")) == Falling()
