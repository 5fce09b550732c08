from parlour.core.cards import DECK
from parlour.core.layout import face_down, face_up
from parlour.core.scene import CardBack, CardFace, Rect, Scene
from parlour.window.board.animator import FLIP_SECONDS, MOVE_SECONDS, Animator, Motion

ACE, TWO = DECK[0], DECK[4]
HERE, THERE = Rect(0, 0, 50, 70), Rect(400, 0, 50, 70)


def showing(*items):
    animator = Animator()
    animator.show(Scene(items), Motion.NONE, now=0)
    return animator


def test_a_traveller_passes_over_the_rest_and_then_takes_its_place_among_them():
    animator = showing(face_up(ACE, HERE), face_up(TWO, THERE))
    animator.show(Scene((face_up(ACE, THERE), face_up(TWO, THERE))), Motion.MOVE, now=0)
    midway = animator.poses(MOVE_SECONDS / 2)
    assert [pose.item.key for pose in midway] == ["2C", "AC"]
    assert THERE.x / 2 < midway[-1].rect.x < THERE.x
    assert [(p.item.key, p.rect) for p in animator.poses(MOVE_SECONDS)] == [
        ("AC", THERE),
        ("2C", THERE),
    ]
    assert not animator.busy


def test_a_card_that_is_sent_back_in_mid_air_turns_round_where_it_is():
    animator = showing(face_up(ACE, HERE))
    animator.show(Scene((face_up(ACE, THERE),)), Motion.MOVE, now=0)
    [before] = animator.poses(0.05)
    animator.show(Scene((face_up(ACE, HERE),)), Motion.MOVE, now=0.05)
    assert animator.poses(0.05)[0].rect == before.rect
    assert animator.poses(1)[0].rect == HERE


def test_a_card_shows_its_face_only_past_the_middle_of_its_flip():
    animator = showing(face_down(ACE, HERE))
    animator.show(Scene((face_up(ACE, HERE),)), Motion.MOVE, now=0)
    looks = [animator.poses(FLIP_SECONDS * share)[0].look for share in (0.4, 0.6)]
    assert looks == [CardBack(), CardFace(ACE)]


def test_a_whole_deal_has_landed_within_700_milliseconds():
    animator = Animator()
    animator.show(Scene(tuple(face_up(card, THERE) for card in DECK), HERE), Motion.DEAL, now=0)
    assert {pose.look for pose in animator.poses(0)} == {CardBack()}
    assert {pose.rect for pose in animator.poses(0.7)} == {THERE}
