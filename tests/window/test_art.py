import gc
from dataclasses import dataclass, replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QIcon, QImage, QPainter

from parlour.core import scene
from parlour.core.cards import DECK, Card, Suit
from parlour.core.preferences import CARD_BACK
from parlour.core.scene import Badge, CardBack, CardFace, Label, Look, Shade, Sign, Slot, Tone
from parlour.window.art.backs import BACK_NAMES
from parlour.window.art.blank import corner_radius
from parlour.window.art.felt import paint_felt
from parlour.window.art.icons import _STROKES, application_icon, icon
from parlour.window.art.looks import paint_look
from parlour.window.art.paths import path, symmetric
from parlour.window.board.still import still
from parlour.window.theme import EGA_SIXTEEN, THEMES, Style

pytestmark = pytest.mark.usefixtures("qapp")

PLAIN = Style()
LARGE = Style(large_indices=True)
STYLES = {name: Style(theme) for name, theme in THEMES.items()}
DECKS = {**STYLES, "four": Style(four_colours=True), "large": LARGE}
LOOKS = (
    *(CardFace(Card.read(name)) for name in ("AS", "TH", "QD")),
    CardBack(),
    *(Slot(emblem) for emblem in (None, *Suit, *Sign)),
    *(kind("Fish & <b>chips", tone) for kind in (Label, Badge) for tone in Tone),
    scene.Panel(),
    Shade(0.5),
)


def drawn(paint, width, height, ratio=1):
    """What `paint` draws, as rows of red, green, blue and opacity."""
    image = QImage(width * ratio, height * ratio, QImage.Format.Format_RGBA8888)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, QSizeF(width, height))
    return np.array(image.constBits()).reshape(height * ratio, width * ratio, 4).astype(int)


def picture(look, style=PLAIN, width=100, height=140, ratio=1):
    return drawn(lambda painter, size: paint_look(look, painter, size, style), width, height, ratio)


def face(name, style=PLAIN):
    return picture(CardFace(Card.read(name)), style)


def count_distinct(pictures):
    return len({pixels.tobytes() for pixels in pictures})


def inked(pixels):
    return (pixels[..., :3].min(axis=-1) < 128) & (pixels[..., 3] == 255)


def count_blots(mask):
    """How many separate patches of ink there are."""
    unvisited = set(map(tuple, np.argwhere(mask).tolist()))
    blots = 0
    while unvisited:
        blots += 1
        frontier = {unvisited.pop()}
        while frontier:
            around = {
                (y + dy, x + dx) for y, x in frontier for dy in (-1, 0, 1) for dx in (-1, 0, 1)
            }
            frontier = around & unvisited
            unvisited -= frontier
    return blots


def test_path_notation():
    assert path("M1 2 H5 V9 L3 9 1 4 Z").boundingRect() == QRectF(1, 2, 4, 7)
    assert symmetric("M0 0 L3 2 L0 4").boundingRect() == QRectF(-3, 0, 6, 4)


def test_every_look_in_the_scene_has_a_painter():
    kinds = {
        kind for kind in vars(scene).values() if isinstance(kind, type) and issubclass(kind, Look)
    }
    assert kinds - {Look, scene.Area} <= set(paint_look.registry)


def test_a_look_with_no_painter_is_named():
    @dataclass(frozen=True)
    class Teapot(Look):
        pass

    with pytest.raises(TypeError, match="Teapot"):
        picture(Teapot())


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_looks_stay_in_their_box_and_leave_the_painter_as_it_was(style):
    for look in LOOKS:

        def paint(painter, size, look=look):
            painter.translate(10, 10)
            before = painter.transform(), painter.pen(), painter.brush(), painter.renderHints()
            paint_look(look, painter, QSizeF(60, 84), style)
            assert (
                painter.transform(),
                painter.pen(),
                painter.brush(),
                painter.renderHints(),
            ) == before

        opacity = drawn(paint, 80, 104)[..., 3]
        assert opacity.sum() == opacity[10:-10, 10:-10].sum() > 0, look


@pytest.mark.parametrize("style", DECKS.values(), ids=DECKS)
def test_a_look_with_no_room_draws_next_to_nothing(style):
    for look in LOOKS:
        for side in (0, 0.4, 1):
            pixels = drawn(lambda p, _, x=look, s=side: paint_look(x, p, QSizeF(s, s), style), 8, 8)
            assert not pixels[3:, 3:].any(), look


@pytest.mark.parametrize("style", DECKS.values(), ids=DECKS)
def test_a_covered_card_can_still_be_told(style):
    faces = [picture(CardFace(card), style) for card in DECK]
    assert count_distinct(inked(pixels[:31, :60]) for pixels in faces) == 52
    assert count_distinct(inked(pixels[:31, :30]) for pixels in faces[::4]) == 13


@pytest.mark.parametrize(("style", "least"), [(PLAIN, 0.15), (LARGE, 0.175)])
def test_the_index_is_bold_and_clear_of_the_fan(style, least):
    for rank in range(1, 14):
        ink = inked(picture(CardFace(Card.of(rank, Suit.SPADES)), style, ratio=2))
        rows = np.flatnonzero(ink[:60, :60].any(axis=1))
        assert rows[-1] - rows[0] + 1 >= least * 280
        assert not ink[60, :80].any()


@pytest.mark.parametrize("suit", Suit)
def test_a_card_has_as_many_pips_as_its_rank(suit):
    for rank in range(2, 11):
        ink = inked(picture(CardFace(Card.of(rank, suit)), ratio=2))
        assert count_blots(ink[58:-58]) == rank


def test_court_cards_read_the_same_both_ways_up():
    for card in DECK[40:]:
        pixels = picture(CardFace(card), ratio=2)
        assert np.abs(pixels - pixels[::-1, ::-1]).mean() < 1


def test_each_court_card_has_a_head_of_its_own():
    style = STYLES["contrast"]
    assert count_distinct(picture(CardFace(card), style)[8:46, 52:80] for card in DECK[40:]) == 12


def test_the_four_colour_deck_has_four_colours():
    def inks(style):
        return {tuple(face(f"3{suit}", style)[70, 50]) for suit in "CDHS"}

    assert (len(inks(PLAIN)), len(inks(DECKS["four"]))) == (2, 4)


def test_high_contrast_tells_red_by_outline():
    style = replace(STYLES["contrast"], four_colours=True)
    assert [inked(face(f"3{suit}", style))[70, 50] for suit in "CDHS"] == [True, False, False, True]
    for look in LOOKS:
        assert not np.ptp(picture(look, style)[..., :3], axis=-1).any(), look


def test_retro_cards_keep_to_sixteen_colours_and_square_corners():
    style = STYLES["ega"]
    pictures = [picture(CardFace(card), style) for card in DECK[:4] + DECK[40:]]
    pictures += [picture(CardBack(), replace(style, back=back)) for back in CARD_BACK.values]
    used = np.unique(np.array(pictures) @ [1 << 24, 1 << 16, 1 << 8, 1])
    assert {f"#{colour:08x}" for colour in used} <= {colour + "ff" for colour in EGA_SIXTEEN}
    assert (corner_radius(100, style), corner_radius(100, PLAIN)) == (0, 6)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_there_are_eight_different_backs(style):
    backs = [picture(CardBack(), replace(style, back=back)) for back in CARD_BACK.values]
    assert count_distinct(backs) == len(set(BACK_NAMES)) == 8


def test_cards_are_drawn_at_the_resolution_of_the_device():
    look = CardFace(Card.read("KH"))
    dense, large = picture(look, ratio=2), picture(look, width=200, height=280)
    assert np.abs(dense - large).mean() < 0.5


def test_a_long_label_shrinks_to_fit_and_is_not_cut():
    opacity = picture(Label("IIIIIIIIIIII"), width=80, height=60)[..., 3]
    assert count_blots(opacity > 100) == 12


def test_a_stronger_shade_is_more_opaque():
    none, half, full = (picture(Shade(strength))[70, 50, 3] for strength in (0, 0.5, 1))
    assert 0 == none < half < full < 255


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_felt_covers_the_table_inside_a_border(style):
    pixels = drawn(lambda painter, size: paint_felt(painter, size, style), 300, 200)
    assert (pixels[..., 3] == 255).all()
    for corner in (pixels[0, 0], pixels[-1, -1]):
        assert "#" + bytes(corner[:3].tolist()).hex() == style.theme.border
    assert np.abs(pixels[100, 150, :3] - list(bytes.fromhex(style.theme.table[1:]))).max() < 16


def test_icons_differ_and_suit_any_screen():
    def pixels(name, mode=QIcon.Mode.Normal):
        return drawn(lambda p, _: icon(name, "#ff0000").paint(p, 0, 0, 24, 24, mode=mode), 24, 24)

    assert count_distinct(map(pixels, _STROKES)) == len(_STROKES)
    assert pixels("menu")[12, 12, 0] == 255
    assert pixels("menu", QIcon.Mode.Disabled)[..., 3].max() < pixels("menu")[..., 3].max()
    assert icon("home", "#ffffff").pixmap(QSize(20, 20), 3).width() == 60


def test_a_changed_copy_of_an_icon_still_draws():
    copy = QIcon(icon("home", "#ffffff"))
    copy.setIsMask(True)
    gc.collect()
    assert copy.pixmap(QSize(20, 20), 1).width() == 20


def test_the_application_has_an_icon():
    image = application_icon().pixmap(64).toImage()
    assert (image.pixelColor(0, 0).alpha(), image.pixelColor(32, 32).alpha()) == (0, 255)


@pytest.mark.parametrize("ratio", [0.3, 0.37, 0.43, 0.61])
@pytest.mark.parametrize("width", [40, 47.3, 53, 61.7])
def test_a_slot_in_a_retro_miniature_has_all_four_edges(qapp, ratio, width):
    slot = scene.Rect(20, 20, width, width * 1.4)
    table = scene.Scene((scene.Item("slot", Slot(), slot),))
    image = still(table, scene.Size(140, 140), Style(THEMES["ega"]), ratio).toImage()
    x, y = (int(each * ratio) for each in slot.centre)
    start, right, bottom = (int(each * ratio) for each in (12, slot.right + 8, slot.bottom + 8))
    across = [image.pixel(each, y) for each in range(start, right)]
    down = [image.pixel(x, each) for each in range(start, bottom)]
    assert [len(line) - line.count(image.pixel(x, y)) for line in (across, down)] == [2, 2]
