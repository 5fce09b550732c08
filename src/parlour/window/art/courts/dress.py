"""What the court wears and holds. Clothes run on below the frame, which trims them."""

from PySide6.QtGui import QPainterPath

from parlour.core.cards import Suit
from parlour.window.art.courts.layers import Dye, Layer, Part, line, moved, patch, piece
from parlour.window.art.paths import path, wheel
from parlour.window.art.suits import suit_at

_NECK = piece(Dye.SKIN, "|M0 6 H4 V12 Q4.4 15.4 12 17 V30 H0")


def _sprinkled(suit: Suit, dye: Dye, height: float, *places: tuple[float, float]) -> Layer:
    """Puts small suit signs on both sides of the body."""
    signs = QPainterPath()
    for x, y in places:
        signs.addPath(suit_at(suit, x, y, height))
        signs.addPath(suit_at(suit, -x, y, height))
    return Layer(dye, lambda: signs)


def _dots(radius: float, *places: tuple[float, float]) -> str:
    return "|" + " ".join(f"O{x} {y} {radius}" for x, y in places)


def _medallion(suit: Suit, y: float) -> Part:
    return piece(Dye.GOLD, f"O0 {y} 4.2"), Layer(Dye.FOLD, lambda: suit_at(suit, 0, y, 5.2))


def kings_robe(suit: Suit) -> Part:
    ermine_tails = " ".join(
        f"M{x} {y - 1.6} L{x + 0.9} {y + 1.2} H{x - 0.9} Z"
        for x, y in (
            (13, 20),
            (19, 19.4),
            (24.6, 22),
            (18, 25),
            (11.6, 27),
            (12, 35),
            (11.4, 43),
            (11.4, 51),
        )
    )
    return (
        piece(Dye.ROBE, "|M0 12 C18 13 31 17 35 30 L40 64 H0"),
        line(Dye.FOLD, "|M29 28 Q31 44 32 64", 1.2),
        _sprinkled(suit, Dye.GOLD, 4, (21, 35), (27, 40), (20, 44), (26, 50), (20, 54)),
        piece(Dye.LINING, "|M0 14 H10 V64 H0"),
        line(Dye.GOLD, "|" + " ".join(f"M0 {y + 4} L8 {y}" for y in range(35, 48, 4)), 1.1),
        piece(Dye.GOLD, "|M8 20 L32 22 Q28 30.6 17 31 L16.6 64 H8 Z"),
        piece(Dye.WHITE, "|M6 11 C16 13.6 26 14.6 30.6 21.6 Q26 28.6 15 28.8 L14.6 64 H8.2 Z"),
        patch(Dye.INK, f"|{ermine_tails}"),
        piece(Dye.GOLD, _dots(1.3, (7.6, 22), (6.6, 24.8), (4.8, 27.4))),
        *_medallion(suit, 31),
    )


def queens_gown(suit: Suit) -> Part:
    return (
        piece(Dye.ROBE, "|M0 16 C16 15 27 17 31 28 L39 64 H0"),
        _sprinkled(
            suit,
            Dye.GOLD,
            3.8,
            (23, 25),
            (19, 33),
            (27, 33),
            (23, 41),
            (16, 42),
            (29, 47),
            (19, 51),
        ),
        _NECK,
        piece(Dye.LINING, "|M0 25 L13 20 L6 64 H0"),
        line(
            Dye.GOLD,
            "|" + " ".join(f"M0 {y} L6.6 {y + 5} M6.6 {y} L0 {y + 5}" for y in range(33, 48, 5)),
            0.55,
        ),
        piece(Dye.GOLD, "|M11.6 16.4 L16 16.8 Q10.6 38 9.6 64 H6 Q6.6 38 11.6 16.4 Z"),
        patch(
            Dye.ROBE, _dots(0.8, (11.4, 28), (10.4, 33), (9.6, 38), (9, 43), (8.5, 48), (8.2, 53))
        ),
        piece(Dye.WHITE, "|M0 24.4 Q8 24 11.4 17 L13 18.6 Q11 27.4 0 28"),
        piece(Dye.WHITE, _dots(0.95, (4.2, 14.8), (2.9, 16.6), (1, 17.6))),
        piece(Dye.ROSE, "|M0 18.4 L1.5 20.4 L0 22.6"),
        *_medallion(suit, 29.6),
    )


def jacks_doublet(suit: Suit) -> Part:
    return (
        piece(Dye.LINING, "|M16 26 H34 L38 64 H16 Z"),
        line(Dye.GOLD, "|M20 39 H34.6 M20 44 H35 M20 49 H35.6", 1),
        piece(Dye.GOLD, "|M14 17 C26 12.6 37 21 34.6 31 Q27 37 17 34 Z"),
        patch(
            Dye.ROBE,
            "|M20 17 Q25 24 22.6 34 Q19.6 26 20 17 Z M24.4 17.4 Q30.4 23 28.2 33.4"
            " Q25.2 26 24.4 17.4 Z M29 19.4 Q34.6 24 33 31 Q30.6 26 29 19.4 Z",
        ),
        _NECK,
        piece(Dye.ROBE, "|M0 17 L6 14 L18.6 16.4 Q16 34 20 64 H0"),
        line(Dye.GOLD, "|M16.4 17.4 Q14 34 17.8 64", 0.8),
        _sprinkled(suit, Dye.GOLD, 4.4, (10, 28), (10, 36), (10.4, 44), (11, 52)),
        piece(Dye.LINING, "|M0 17 H4.2 V64 H0"),
        patch(Dye.GOLD, " ".join(f"O0 {y} 1.25" for y in range(24, 48, 4))),
        piece(Dye.WHITE, "|M0 17.4 L4.8 12.4 L11.6 16 L6.4 23 L0 17.6"),
    )


HAND = (
    piece(Dye.SKIN, "R-3.2 -3.2 6.6 6.6 2.3"),
    line(Dye.INK, "M-3 -1.2 H0.6 M-3.1 0.4 H0.6 M-3 1.9 H0.4", 0.35),
)


def _in_hand(*layers: Layer) -> Part:
    """Puts a long object upright in the hand at the figure's side."""
    cuff = piece(Dye.WHITE, "M2 -3 L5.4 -4 Q7 0.6 5.4 5 L2 3.4 Z")
    return (*moved(layers, 22.5), *moved((cuff, *HAND), 22.5, 27))


def _staff(dye: Dye, top: float) -> Layer:
    return piece(dye, f"R-0.95 {top} 1.9 {64 - top} 0")


def _sword(guard: str) -> Part:
    return _in_hand(
        piece(Dye.WHITE, "|M0 -25.6 L2.5 -20 V20 H0"),
        patch(Dye.STEEL, "M0 -24.8 L2.25 -19.9 V20 H0 Z"),
        line(Dye.INK, "M0 -18 V20", 0.3),
        piece(Dye.GOLD, "R-1.2 20 2.4 12 0"),
        piece(Dye.GOLD, "O0 33 2.1"),
        piece(Dye.GOLD, guard),
    )


SWORD = _sword("|M0 18 L2 19.6 H5 L6.4 18.6 V23 L5 22 H2 L0 23.4")
COURT_SWORD = _sword("|M0 19.4 Q4 20 5.6 16.6 Q7.6 21.6 2 22.8 H0")
AXE = _in_hand(
    _staff(Dye.GOLD, -22),
    piece(Dye.STEEL, "|M1 -13 Q3.4 -13.6 4 -18.6 Q8.6 -11 4 -3.4 Q3.4 -8.4 1 -9 Z"),
    piece(Dye.GOLD, "|M0 -26 L1.9 -22 L0 -19"),
    piece(Dye.ROBE, "R-1.5 -14 3 6 0.6"),
)
SCEPTRE = _in_hand(
    _staff(Dye.GOLD, -12),
    piece(
        Dye.GOLD, "|M0 -25.6 Q3.4 -21.6 1.2 -17.6 C5 -22 7.6 -15.6 4 -14.6 Q3 -16.6 1.2 -13.6 H0"
    ),
    piece(Dye.ROSE, "O0 -10.6 2.7"),
    piece(Dye.GOLD, "E0 -6.8 2.4 1 E0 6 2 1 E0 18 2 1"),
)
HALBERD = _in_hand(
    _staff(Dye.GOLD, -14),
    piece(
        Dye.STEEL,
        "M-1 -12.6 Q-3 -13 -3.8 -17 Q-8.6 -10 -4.4 -2.6 Q-3.4 -7.4 -1 -8 H1 L6 -12 L1 -12.6 Z",
    ),
    piece(Dye.STEEL, "|M0 -26.4 L2 -17.6 L1 -14 V-6 H0"),
    piece(Dye.ROSE, "|M0 -5 H1.2 L2.6 1 H0"),
)
SPEAR = _in_hand(
    _staff(Dye.GOLD, -12),
    piece(Dye.STEEL, "|M0 -26.4 C1 -21 3.6 -18 2.4 -13.6 L5.4 -15 Q4.6 -10 1 -9.6 H0"),
    line(Dye.INK, "M0 -22 V-10", 0.3),
    piece(Dye.ROSE, "|M0 -8 H1.4 L3 0 L1.2 -1 L0 0.6"),
    piece(Dye.GOLD, "O0 -8.4 1.7"),
)
PENNANT = _in_hand(
    piece(Dye.ROSE, "M0.6 -17 H6 V4 L3.4 0 L0.6 4 Z"),
    line(Dye.WHITE, "M1.4 -13 L5.4 -10 M1.4 -8.6 L5.4 -5.6", 1),
    _staff(Dye.GOLD, -19),
    piece(Dye.STEEL, "|M0 -26.4 L2.2 -20.6 L0 -17.4"),
)
GLAIVE = _in_hand(
    _staff(Dye.GOLD, -8),
    piece(Dye.STEEL, "M-1.4 -6 C-2 -14 -3.6 -20 1.6 -26.4 C1.6 -20 6.6 -16 4.2 -10 L1.4 -6 Z"),
    line(Dye.WHITE, "M0 -8 Q-1.4 -17 0.2 -21.6", 0.6),
    piece(Dye.ROBE, "R-2.6 -6.6 5.2 2.4 1"),
)


def _flower(*bloom: Layer) -> Part:
    return _in_hand(
        line(Dye.LEAF, "M0 -10 C-2 2 1.6 14 0 36", 1.1),
        piece(
            Dye.LEAF,
            "M-0.4 4 Q0.4 -3 5.8 -4 Q5.6 2.6 -0.4 4 Z M0 12 Q-5 10.6 -5.2 4.6 Q-0.4 6 0 12 Z",
        ),
        *moved(bloom, -0.4, -14),
    )


def _petals(dye: Dye, petal: str, count: int) -> Layer:
    return Layer(dye, lambda: wheel(path(petal), count), outlined=True)


ROSE = _flower(
    _petals(Dye.LEAF, "M-1.6 3 L0 6.9 L1.6 3 Z", 5),
    _petals(Dye.ROSE, "M0 0 L-3.2 -4.4 Q-2.6 -7 0 -6 Q2.6 -7 3.2 -4.4 Z", 5),
    _petals(Dye.WHITE, "M0 0 L-1.8 2.5 Q0 4.8 1.8 2.5 Z", 5),
    piece(Dye.GOLD, "O0 0 1.4"),
)
TULIP = _flower(
    piece(Dye.GOLD, "|M0 -8.4 Q4.6 -3 2 3 H0"),
    piece(Dye.ROSE, "|M0 1 Q1 -5 5.2 -6.8 C4 -2 6.4 5.4 0 5.6"),
)
DAISY = _flower(
    _petals(Dye.WHITE, "M0 0 Q-2.8 -5 0 -6.8 Q2.8 -5 0 0 Z", 10), piece(Dye.GOLD, "O0 0 2.3")
)
LILY = _flower(
    piece(Dye.WHITE, "|M0 -9 Q4.4 -3.6 1.4 2 H0"),
    piece(Dye.WHITE, "|M0 1 C1 -5 6 -6 6.4 -0.6 C3 -2.6 2.4 2 1 6 H0"),
    piece(Dye.GOLD, "R-2.2 3.6 4.4 1.8 0.8"),
)


def _held_out(*layers: Layer) -> Part:
    """Puts a small object in the outstretched hand."""
    sleeve = piece(Dye.LINING, "M-41 17.6 Q-35 21 -27 20 V34 L-44 26 Z")
    cuff = piece(Dye.WHITE, "M-41.6 17 L-38.6 18.2 L-41.4 27 L-44.6 25 Z")
    return (sleeve, *moved(layers, -45, 11), cuff, *moved(HAND, -44.4, 21, turn=18))


ORB = _held_out(
    piece(Dye.GOLD, "|M0 -10.6 H1 V-8.6 H2.8 V-6.8 H1 V-3 H0"),
    piece(Dye.ROBE, "O0 2 6.4"),
    piece(Dye.GOLD, "|M0 -4.4 H1.1 V1.4 Q4 1.3 6.3 0.6 L6.3 3 Q3 3.9 0 3.9"),
)
GOBLET = _held_out(
    piece(Dye.GOLD, "|M0 -8 H6.4 C6.4 -1 4 1.6 1.1 2.6 V9 H0"),
    piece(Dye.ROSE, "E0 -8 6.4 1.4"),
    patch(Dye.ROBE, "O0 -2.6 1.4 O3.6 -3.4 0.9 O-3.6 -3.4 0.9"),
    piece(Dye.GOLD, "E0 4 2.4 1.1"),
)
FAN = _held_out(
    *(
        layer
        for blade in range(-3, 4)
        for layer in moved(
            (
                piece(Dye.WHITE if blade % 2 else Dye.GOLD, "|M0 -17.6 Q2 -17.6 2.3 -15.6 L0 0"),
                patch(Dye.ROBE, "O0 -14.4 0.95"),
            ),
            0,
            9,
            turn=blade * 15,
        )
    )
)
MIRROR = _held_out(
    piece(Dye.GOLD, "R-1 3 2 6 0"),
    piece(Dye.GOLD, "E0 -2.6 6 7.2"),
    piece(Dye.STEEL, "E0 -2.6 4.2 5.4"),
    line(Dye.WHITE, "M-2.2 -2.6 L0.8 -6 M-1.4 0.2 L2.4 -4", 0.7),
)


def shield(suit: Suit) -> Part:
    return moved(
        (
            piece(Dye.GOLD, "|M0 -12 Q5 -9 10.4 -10.4 V1 C10.4 9 5 13.6 0 16"),
            piece(Dye.ROBE, "|M0 -9.8 Q4.4 -7.4 8.4 -8 V1 C8.4 7.6 4.2 11.6 0 13.7"),
            Layer(Dye.WHITE, lambda: suit_at(suit, 0, 1, 11.5), outlined=True),
        ),
        -43,
        14,
        turn=-6,
    )
