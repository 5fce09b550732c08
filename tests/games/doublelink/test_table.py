from dataclasses import replace
from importlib.resources import files
from itertools import combinations

import pytest

from parlour.core.scene import Rect, Size
from parlour.core.table import Presentation
from parlour.games.doublelink import levels, rules
from parlour.games.doublelink.cabinet import lay_out
from parlour.games.doublelink.frame import frame_of
from parlour.games.doublelink.looks import Finish, Link, Meany, Mood
from parlour.games.doublelink.rules import RULES
from parlour.games.doublelink.table import DoubleLinkTable, draw
from tests.games.doublelink.positions import position

AREA = Size(800, 600)


@pytest.fixture
def table():
    return DoubleLinkTable()


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("area", [(640, 380), (600, 800), (700, 600), (1920, 980), (3840, 2060)])
def test_the_cabinet_fills_the_window_and_nothing_overlaps(area, left_handed):
    layout = lay_out(Size(*area), left_handed=left_handed)
    parts, whole = [layout.field, *layout.panels.values()], Rect(0, 0, *area)
    assert layout.field.height > 0.83 * whole.height
    assert all(part.overlap(whole) == pytest.approx(part.width * part.height) for part in parts)
    assert not any(one.overlap(other) for one, other in combinations(parts, 2))
    assert (layout.panels["next"].x < layout.field.x) is left_handed


def test_every_placement_can_be_pointed_at_and_shows_which_colour_goes_where(table):
    state = position("Y B " * 7 + "Y")
    for move in RULES.moves(state):
        pointer = table.point(state, move)
        assert set(pointer.sources) <= set(table.scene(state, AREA, Presentation()).by_key)
        looks = [
            table.scene(state, AREA, Presentation(pointed=move)).by_key[key].look
            for key in pointer.sources
        ]
        assert looks == [Link(*block, Finish.GHOST) for block in move.blocks(state.piece).values()]


@pytest.mark.parametrize("ghost", [False, True])
def test_the_ghost_is_optional_and_lies_where_a_drop_would_land(table, ghost):
    scene = draw(frame_of(position("...Y")), AREA, Presentation(), ghost=ghost)
    ghosts = [i.key for i in scene.items if getattr(i.look, "finish", None) is Finish.GHOST]
    assert ghosts == ["d15", "e15"] * ghost


def test_a_meany_worries_in_a_line_of_three(table):
    scene = table.scene(position("Rrr.Bb"), AREA, Presentation())
    assert [scene.by_key[key].look.mood for key in ("a16", "e16")] == [Mood.WORRIED, Mood.FROWN]
    assert scene.by_key["a16"].name == "red Meany, a16"


def test_a_hidden_field_shows_no_block_piece_or_hint(table):
    state = position("Rrr.Bb")
    hinted = Presentation(pointed=RULES.moves(state)[0])
    scene = draw(replace(frame_of(state), hidden=True), AREA, hinted, ghost=True)
    shown = [i.key for i in scene.items if isinstance(i.look, Link | Meany) or i.mark]
    assert shown == ["tally:0", "tally:1", "tally:2"]


def test_the_figures_in_help_are_the_rules_own():
    page = (files("parlour.games.doublelink") / "help" / "doublelink.md").read_text("utf-8")
    a_step = position("Y", speed=1).scaled(100) - 100
    first, more = levels.meanies_at(0), levels.meanies_at(1) - levels.meanies_at(0)
    for words in (
        f"in a line | {rules.POINTS_A_CELL} |",
        f"besides | {rules.POINTS_A_MEANY} |",
        f"fewer than {rules.BONUS_LIMIT} that is left | {rules.BONUS_A_LINK} |",
        f"Speed | {a_step}% more",
        f"Next | {rules.HIDDEN_NEXT_PERCENT - 100}% more",
        f"Level 0 has {first}, and each level has {more} more, up to {levels.MOST_MEANIES}.",
    ):
        assert words in page


def test_a_hint_has_a_route_only_if_a_plain_drop_would_miss(table):
    state = position("R.......\n........")
    routes = {}
    for move in RULES.moves(state):
        if item := table.scene(state, AREA, Presentation(pointed=move)).by_key.get("route"):
            routes[str(move)] = item.look
    assert set(routes) == {"a16-b16", "b16-a16"}
    assert routes["a16-b16"].points[-2:] == ((1.5, 15.5), (0.5, 15.5))
