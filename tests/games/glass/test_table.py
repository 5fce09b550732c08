from itertools import combinations, product

import pytest

from parlour.core.notation import Cell
from parlour.core.preferences import LEFT_HANDED
from parlour.core.scene import Mark, Rect, Size
from parlour.core.settings import Preferences
from parlour.core.table import Presentation, Reply, Tally
from parlour.games.glass import lessons
from parlour.games.glass.colours import JUMPS, Colour
from parlour.games.glass.looks import Masonry, Pane, Preview
from parlour.games.glass.rules import CELLS, RULES
from parlour.games.glass.table import GlassTable
from parlour.games.glass.wording import why_no_move
from tests.games.glass.positions import drawn

WIDE, TALL = Size(1280, 700), Size(600, 800)
jump = RULES.read_move


@pytest.fixture
def table():
    return GlassTable()


def test_picking_lights_exactly_the_legal_landings_and_previews_each(table):
    state = RULES.deal(7)
    for cell in CELLS:
        table.cancel()
        reply = table.click(state, str(cell))
        moves = [move for move in RULES.moves(state) if move.start == cell]
        items = table.scene(state, WIDE, Presentation()).items
        assert bool(reply.refusal) == (not moves)
        assert {i.key for i in items if i.mark is Mark.TARGET} == {str(m.landing) for m in moves}
        assert {i.key: i.look.colour for i in items if isinstance(i.look, Preview)} == {
            f"preview {each}": RULES.play(state, move).state[each]
            for move in moves
            for each in (move.middle, move.landing)
        }


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (".R", "there is no pane at a1"),
        ("R.R", "red at a1 has no move: there is nothing for it to jump over"),
        ("RG", "it jumps only a primary, or a mixture with red in it"),
        ("OR", "it jumps only orange or white"),
        ("WO", "it jumps only white"),
        ("RYO", "every landing has a primary in common with it"),
    ],
)
def test_a_pane_with_no_move_says_why(row, reason):
    assert why_no_move(drawn(row), Cell(0, 0)).endswith(reason)


def test_a_click_changes_the_pick_where_enter_tries_the_jump(table):
    state = drawn("RGBB", "Y")
    table.click(state, "a1")
    assert table.choose(state, "c1") == Reply(jump("a1-c1"))
    assert table.click(state, "c1") == Reply()
    assert table.picked == Cell(2, 0)
    table.double_click(state, "c1")
    assert table.picked == Cell(2, 0)
    table.click(state, "c1")
    assert table.picked is None


@pytest.mark.parametrize("area", [WIDE, TALL])
@pytest.mark.parametrize("cells", [1, 2])
def test_arrows_move_as_they_look_and_two_cells_with_a_pane_picked(table, area, cells):
    state = drawn("", "", "..RR")
    if cells == 2:
        table.click(state, "c3")
    scene = table.scene(state, area, Presentation())
    layout = scene.by_key["masonry"].look.layout
    assert layout.turned == (area is TALL)
    x, y = scene.by_key["c3"].rect.centre
    for across, down in product((-1, 0, 1), repeat=2):
        reached = scene.by_key[table.steer(state, "c3", across, down)].rect.centre
        assert reached == (x + across * cells * layout.pitch, y + down * cells * layout.pitch)


def test_the_cursor_stays_on_the_board_and_within_a_jump_of_the_pick(table):
    state = drawn("RR")
    table.scene(state, WIDE, Presentation())
    assert table.steer(state, "a1", -1, 0) == "a1"
    table.click(state, "a1")
    assert table.steer(state, "c1", 1, 0) == "c1"
    assert table.steer(state, "c1", 0, 1) == "c3"


def test_a_jump_leaps_forward_and_its_undoing_leaps_back(table):
    before = drawn("ROB")
    after = RULES.play(before, jump("a1-c1")).state
    [forward], [back] = table.leaps(before, after, None), table.leaps(after, before, None)
    assert forward.path == ("pane a1", "pane b1", "pane c1") == back.path[::-1]
    assert forward.look == back.look == Pane(Colour.RED)
    assert table.leaps(before, before, None) == table.leaps(RULES.deal(1), after, None) == []


@pytest.mark.parametrize("move", ["b1-d1", "c1-a1"])
def test_of_two_jumps_that_leave_the_same_board_the_one_made_is_shown(table, move):
    before, after = drawn("RRRR"), drawn("R..R")
    assert table.leaps(before, after, jump(move))[0].path[0] == f"pane {move[:2]}"


@pytest.mark.parametrize("left_handed", [False, True])
def test_nothing_overlaps_or_leaves_the_wall_at_any_size(table, left_handed):
    shown = Presentation(Preferences().with_value(LEFT_HANDED, left_handed), tally=Tally(1, 2))
    state = RULES.deal(1)
    for area in map(Size._make, product((350, 600, 640, 900, 1920, 3840), (300, 380, 800, 2070))):
        items = table.scene(state, area, shown).items
        [layout] = [item.look.layout for item in items if isinstance(item.look, Masonry)]
        others = [i.rect for i in items if i.key.startswith(("counter", "recipes", "fanlight"))]
        for rect in (layout.glass, *others):
            assert Rect(0, 0, *area).overlap(rect) == pytest.approx(rect.width * rect.height)
        assert all(a.overlap(b) < 1 for a, b in combinations((layout.glass, *others), 2))


def test_cells_and_counters_are_named(table):
    state, shown = drawn("ROB"), Presentation(tally=Tally(3, 1))
    table.click(state, "a1")
    names = [item.name for item in table.scene(state, WIDE, shown).items if item.name]
    assert names[:4] == [
        "a1, red",
        "b1, orange",
        "c1, blue; landing here leaves yellow at b1, and violet at c1",
        "d1, empty",
    ]
    assert names[72:] == ["Panes: 4", "Moves: 3", "Back-ups: 1"]


def test_the_title_demo_is_a_won_game():
    last = lessons.title_demo().slides[-1]
    assert RULES.play(last.board, last.jump).state.panes == 1


def test_the_examples_show_every_kind_of_middle_and_of_landing():
    def kinds(triples):
        middles = {(a.panes, over.panes, a == over) for a, over, _landing in triples}
        landings = {(a.panes, onto.panes, a == onto) for a, _middle, onto in triples}
        return middles, landings

    shown = [tuple(s.board[cell] for cell in s.jump.cells) for s in lessons.examples().slides]
    assert set(shown) <= set(JUMPS)
    assert kinds(shown) == kinds(JUMPS)
