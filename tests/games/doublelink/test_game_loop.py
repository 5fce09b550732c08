from itertools import groupby, pairwise

import pytest

from parlour.core.preferences import REDUCED_MOTION
from parlour.core.settings import Preferences
from parlour.games.doublelink.falling import Control
from parlour.games.doublelink.field import HEIGHT
from parlour.games.doublelink.game_loop import GameLoop
from parlour.games.doublelink.interludes import Noise, course
from parlour.games.doublelink.motion import ENTRY, fallen, stepped, turned
from parlour.games.doublelink.rules import RULES
from tests.games.doublelink.positions import position

LEFT, RIGHT, TURN, DROP, HURRY, TURN_BACK = Control
DOUBLE = "...r ...rb ...Rb ...YB"
LAST_DOUBLE = "...r ...rb ...Rb ...yB"


class Game:
    def __init__(self, state=None, preferences=None, **how):
        self.loop = GameLoop(state or position("Y"), preferences or Preferences(), **how)
        self.press, self.release = self.loop.controls.press, self.loop.controls.release
        self.moves, self.cues, self.frames = [], [], []

    @property
    def pose(self):
        return self.loop.frame.falling[1]

    def tap(self, control):
        self.press(control)
        self.release(control)

    def run(self, ticks=1):
        for _ in range(ticks):
            cue, stopped, _waits = self.loop.tick()
            if stopped:
                self.moves.append(str(stopped))
                self.loop.land(stopped, RULES.play(self.loop.state, stopped).state)
            self.cues += [cue] * bool(cue)
            self.frames.append(self.loop.frame)

    def finish_interlude(self):
        while self.loop.in_interlude:
            self.run()

    def drop(self):
        self.tap(DROP)
        self.run()
        self.finish_interlude()


@pytest.fixture
def game():
    return Game()


def test_a_key_takes_effect_in_the_next_tick(game):
    game.tap(LEFT)
    game.tap(TURN)
    game.run()
    assert game.pose == (2, 0, 1)


def test_a_held_drop_needs_a_fresh_press(game):
    game.press(DROP)
    game.run(100)
    assert game.moves == ["d16-e16"]
    game.release(DROP)
    game.press(DROP)
    game.run()
    assert game.moves == ["d16-e16", "d15-e15"]


def test_a_drop_between_pieces_is_not_kept(game):
    game.tap(DROP)
    game.run()
    while game.loop.in_interlude:
        game.tap(DROP)
        game.run()
    game.run(5)
    assert len(game.moves) == 1


def test_right_resumes_after_a_tap_of_left(game):
    game.press(RIGHT)
    game.run(3)
    game.press(LEFT)
    game.run(3)
    game.release(LEFT)
    game.run(30)
    assert [c for c, _ in groupby(frame.falling[1].column for frame in game.frames)] == [
        4,
        3,
        4,
        5,
        6,
    ]


def test_a_direction_held_across_pieces_carries_on_without_a_second_delay(game):
    game.press(LEFT)
    game.run(30)
    game.drop()
    game.run(7)
    assert game.pose.column == 1


def test_a_direction_pressed_just_before_a_drop_does_not_reach_the_next_piece(game):
    game.press(LEFT)
    game.drop()
    game.run()
    game.release(LEFT)
    game.run(20)
    assert (game.moves, game.pose.column) == (["c16-d16"], ENTRY.column)


@pytest.mark.parametrize(("wait", "pose"), [(1, ENTRY), (10, (4, 0, 1))])
def test_only_a_tap_shortly_before_its_piece_is_kept(game, wait, pose):
    game.tap(DROP)
    game.run(wait)
    game.tap(RIGHT)
    game.tap(TURN)
    game.finish_interlude()
    game.run(20)
    assert game.pose == pose


def test_a_double_is_played_out_and_called():
    game = Game(position(DOUBLE))
    game.drop()
    assert [cue.words for cue in game.cues if cue.noise is Noise.LINE] == ["+140", "Double! +280"]
    assert [score for score, _ in groupby(frame.score for frame in game.frames)] == [0, 140, 420]
    assert any(0 < frame.sunk < 1 for frame in game.frames)
    assert game.loop.frame.field == game.loop.state.field


@pytest.mark.parametrize(
    ("stack", "names"),
    [
        ("y b", ["Double!", "Triple!"]),
        ("b y b", ["Double!", "Triple!", "Quadruple!"]),
    ],
)
def test_longer_chains_have_their_names(stack, names):
    """Each colour in the column is parted by the line that vanishes before it."""
    outside_in = stack.split()
    above = [f"..{letter}" for letter in outside_in]
    below = [f"..{letter}" for letter in reversed(outside_in) for _ in range(3)]
    below[0] += "Y"
    game = Game(position(" ".join([*above, "RRr", *below]), piece="ry"))
    game.drop()
    assert [cue.callouts[1].text for cue in game.cues if len(cue.callouts) > 1] == names


def test_reduced_motion_keeps_the_steps_and_their_timing_but_nothing_glides():
    usual, calm = (
        Game(position(DOUBLE)),
        Game(position(DOUBLE), Preferences({REDUCED_MOTION.key: True})),
    )
    usual.drop()
    calm.drop()
    assert (len(calm.frames), calm.cues) == (len(usual.frames), usual.cues)
    assert {(f.sunk, f.burst, f.wake, f.beat) for f in calm.frames} == {(0, None, None, None)}
    assert len({callout for frame in calm.frames for callout in frame.callouts}) == 3


def test_a_level_ends_with_its_count_and_bonus_and_the_next_begins():
    game = Game(position(LAST_DOUBLE))
    game.drop()
    signs = [lines for lines, _ in groupby(f.notice.lines for f in game.frames if f.notice)]
    assert signs == [("Links left: 0", ""), ("Links left: 1", ""), ("Links left: 1", "Bonus 950")]
    frame = game.loop.frame
    assert (frame.level, frame.score, len(frame.field), game.pose) == (1, 1370, 6, ENTRY)


def test_a_hidden_next_is_never_shown():
    game = Game(position(LAST_DOUBLE, next_piece=None))
    game.drop()
    assert {frame.upcoming for frame in game.frames} == {None}


@pytest.mark.parametrize("keys", [(), (TURN,)])
def test_the_game_ends_when_the_stack_reaches_the_top(keys):
    game = Game(position("...Y ...B " * 7 + "...Y"))
    for key in keys:
        game.tap(key)
    game.drop()
    game.run(100)
    assert game.loop.is_over
    assert len(game.moves) == 1
    assert len(game.loop.frame.field) == HEIGHT + 1


def test_every_legal_placement_has_a_course_of_single_moves():
    state = RULES.start(4, {"level": "6", "speed": "0", "next": "yes"})
    field = state.field
    for move in RULES.moves(state):
        poses = course(field, move)
        assert (poses[0], poses[-1].placement) == (ENTRY, move)
        for before, after in pairwise(poses):
            steps = [stepped(field, before, across) for across in (-1, 1)]
            assert after in (*steps, turned(field, before), fallen(field, before))


def test_a_flown_piece_travels_and_ignores_keys():
    game = Game(steered=False)
    game.tap(DROP)
    game.run(200)
    assert game.loop.is_waiting
    game.loop.fly(RULES.read_move("h15-h16"))
    game.run(200)
    assert game.moves == ["h15-h16"]
    assert {frame.falling[1].row for frame in game.frames if frame.falling} == set(range(HEIGHT))
