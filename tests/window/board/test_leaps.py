from parlour.core.cards import DECK
from parlour.core.scene import CardFace, Item, Leap, Rect, Scene
from parlour.window.board.animator import LEAP_SECONDS, Animator, Motion

OLD, NEW, FLYING = map(CardFace, DECK[:3])
LEAP = Leap(FLYING, ("from", "over", "to"))


def row(look):
    items = (Item(key, look, Rect(100 * n, 0, 90, 90)) for n, key in enumerate(LEAP.path))
    return Scene(tuple(items))


def animator_at_rest():
    animator = Animator()
    animator.show(row(OLD), Motion.NONE, 0)
    return animator


def looks(animator, share):
    return [pose.look for pose in animator.poses(share * LEAP_SECONDS)]


def test_each_item_changes_as_the_leap_reaches_it():
    animator = animator_at_rest()
    animator.show(row(NEW), Motion.MOVE, 0, [LEAP])
    assert looks(animator, 0.1) == [NEW, OLD, OLD, FLYING]
    top = animator.poses(LEAP_SECONDS / 2)[-1]
    assert round(top.rect.centre[0]) == 145
    assert top.tumble.length < 0.1
    assert looks(animator, 0.95) == [NEW, NEW, OLD, FLYING]
    assert looks(animator, 1) == [NEW, NEW, NEW]
    assert not animator.busy


def test_a_leap_survives_a_redraw_but_not_a_cut():
    animator = animator_at_rest()
    animator.show(row(NEW), Motion.MOVE, 0, [LEAP])
    animator.show(row(NEW), Motion.MOVE, 0.01)
    assert looks(animator, 0.2) == [NEW, OLD, OLD, FLYING]
    animator.show(row(NEW), Motion.NONE, 0.1)
    assert looks(animator, 0.4) == [NEW, NEW, NEW]


def test_what_was_dragged_settles_from_where_it_was_dropped():
    animator = animator_at_rest()
    animator.hold(("from",), 180, 20)
    animator.show(row(NEW), Motion.MOVE, 0, [LEAP])
    flying = animator.poses(0)[-1]
    assert (flying.look, flying.rect, flying.tumble) == (FLYING, Rect(180, 20, 90, 90), None)
