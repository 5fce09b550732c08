import pytest

from parlour.games.doublelink.motion import ENTRY, Pose, fallen, resting_poses, stepped, turned
from tests.games.doublelink.pictures import drawn, scattered


def plain_resting_poses(field):
    seen, frontier = {ENTRY}, [ENTRY]
    for pose in frontier:
        onward = {stepped(field, pose, -1), stepped(field, pose, 1)}
        onward |= {fallen(field, pose), turned(field, pose)}
        frontier += onward - seen
        seen |= onward
    return sorted(pose for pose in seen if fallen(field, pose) == pose)


@pytest.mark.parametrize("fields", [300, pytest.param(10_000, marks=pytest.mark.slow)])
def test_flooding_finds_the_poses_that_plain_search_does(fields):
    for field in map(scattered, range(fields)):
        assert resting_poses(field) == plain_resting_poses(field)


def test_an_empty_field_has_seven_level_and_eight_upright_places_each_way_round():
    assert len(resting_poses({})) == 2 * (7 + 8)


def test_a_piece_turns_clockwise_about_its_bottom_left_cell():
    pose, placements = Pose(3, 5, 0), []
    for _turn in range(4):
        pose = turned({}, pose)
        placements.append(str(pose.placement))
    assert placements == ["d5-d6", "e6-d6", "d6-d5", "d6-e6"]


def test_turning_level_against_an_obstacle_kicks_one_column_left_if_there_is_room():
    assert turned({}, Pose(7, 5, 1)) == Pose(6, 5, 2)
    assert turned(drawn(". . . R"), Pose(2, 15, 1)) == Pose(1, 15, 2)
    assert turned(drawn(". B . R"), Pose(2, 15, 1)) == Pose(2, 15, 1)
