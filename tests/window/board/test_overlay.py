"""The coach's arrows, labels and outlines leave the table readable."""

import math
import random

import pytest

from parlour.catalog import GAMES, find_game
from parlour.core.cards import DECK
from parlour.core.scene import Badge, CardFace, Item, Label, Rect, Scene, Size
from parlour.core.settings import Preferences
from parlour.core.table import Pointer, Presentation
from parlour.play.record import Record
from parlour.session.walkthrough import Role
from parlour.window.art.details import VITAL, details_in
from parlour.window.board.animator import Motion
from parlour.window.board.arrows import Arrow, curves_of
from parlour.window.board.canvas import Canvas
from parlour.window.board.overlay import Overlay
from parlour.window.games import load_art
from parlour.window.theme import Style

AREA = Size(896, 630)


def rivalries(game, area):
    """Yields scenes from random play, each with arrows for two of its moves."""
    load_art(game)
    table, chance = game.table(), random.Random(1)
    for deal in (1, 2, 3):
        state = Record.numbered(game, deal).opening()
        for turn in range(16):
            if not (moves := list(game.rules.moves(state))):
                break
            if len(moves) > 1 and turn % 3 == 0:
                better, worse = (table.point(state, move) for move in chance.sample(moves, 2))
                arrows = Arrow(better, label="Better"), Arrow(worse, Role.WORSE, "Your move")
                shown = Presentation(Preferences(), is_coached=True)
                yield table.scene(state, area, shown), arrows
            state = game.rules.play(state, chance.choice(moves)).state


@pytest.mark.parametrize("game", [g for g in GAMES if g.has_choices], ids=lambda game: game.id)
@pytest.mark.parametrize("area", [AREA, Size(1500, 900)])
def test_labels_keep_off_writing_and_whatever_tells_one_piece_from_another(qapp, game, area):
    cases = list(rivalries(game, area))
    assert cases
    for scene, arrows in cases:
        labels = Overlay(arrows, (), scene, area, Style()).placed
        assert {label.number for label in labels} == {0, 1}
        for label in labels:
            assert Rect(0, 0, *area).united(label.box) == Rect(0, 0, *area)
            assert not any(label.box.overlap(each.box) for each in labels if each is not label)
            for rect, worth, _is_writing in details_in(scene, Style()):
                share = label.box.overlap(rect) / (rect.width * rect.height)
                assert worth < VITAL or share < 0.12, (label, rect)


def test_the_letters_and_numbers_around_the_stained_glass_count_as_writing(qapp):
    scene, _arrows = next(rivalries(find_game("glass"), AREA))
    assert sum(each.is_writing for each in details_in(scene, Style())) == 12 + 6


def card(number, x, y):
    return Item(f"card {number}", CardFace(DECK[number]), Rect(x, y, 100, 140))


@pytest.fixture
def canvas(qtbot):
    canvas = Canvas(Style())
    qtbot.addWidget(canvas)
    canvas.resize(600, 500)
    return canvas


def picture(canvas, rect):
    return canvas.grab().toImage().copy(*map(round, rect))


@pytest.mark.parametrize("look", [Label("A caption that is in the way"), Badge("In the way")])
def test_an_arrow_passes_behind_writing(canvas, look):
    caption = Item("caption", look, Rect(150, 240, 300, 20))
    canvas.show_scene(Scene((card(0, 250, 20), caption, card(1, 250, 340))), Motion.NONE)
    on, above = Rect(200, 240, 200, 20), Rect(200, 200, 200, 20)
    before = picture(canvas, on), picture(canvas, above)
    canvas.show_arrows((Arrow(Pointer(("card 1",), "card 0")),))
    assert picture(canvas, on) == before[0]
    assert picture(canvas, above) != before[1]


def test_arrows_to_one_place_end_apart_and_opposite_arrows_run_apart():
    scene = Scene((card(0, 20, 200), card(1, 250, 200), card(2, 480, 200), card(3, 250, 500)))

    def curves(*pairs):
        pointers = (Pointer((f"card {source}",), f"card {target}") for source, target in pairs)
        return curves_of(list(map(Arrow, pointers, (Role.ADVISED, Role.WORSE))), scene)

    left, right = curves((0, 1), (2, 1))
    assert math.dist(left.points[-1], right.points[-1]) > 30
    down, up = curves((1, 3), (3, 1))
    assert (down.control.x() - 300) * (up.control.x() - 300) < 0


def test_a_buried_card_is_outlined_only_where_it_shows_and_a_legend_says_why(canvas):
    canvas.show_scene(Scene(tuple(card(n, 100, 50 + 40 * n) for n in range(3))), Motion.NONE)
    strip, covers = Rect(90, 40, 120, 50), Rect(90, 100, 120, 180)
    before = picture(canvas, strip), picture(canvas, covers)
    assert canvas.overlay.legend is None
    canvas.spotlight(("card 0",))
    assert picture(canvas, strip) != before[0]
    assert picture(canvas, covers) == before[1]
    assert not any(canvas.overlay.legend.overlap(item.rect) for item in canvas.scene.items)
