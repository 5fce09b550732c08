"""Faces, hair, beards and what is worn on them."""

from parlour.window.art.courts.layers import Dye, Part, line, moved, patch, piece

_EYE = "M1.9 -0.9 Q4 -3.2 6.4 -0.9 Q4.2 0.7 1.9 -0.9 Z"
_NOSE = line(Dye.INK, "M-1.3 -2.8 Q-0.9 0 -2 3.4 Q-0.8 4.5 0.9 3.9", 0.45)


def _eyes(brows: str, brow_width: float) -> Part:
    return (
        patch(Dye.WHITE, f"|{_EYE}"),
        patch(Dye.INK, "O3.8 -1.1 1.1 O-4.4 -1.1 1.1"),
        line(Dye.INK, "|M1.8 -0.9 Q4 -3.2 6.6 -0.9", 0.6),
        line(Dye.INK, brows, brow_width),
    )


MAN = (
    piece(Dye.SKIN, "|M0 -11 H9 V1.5 C9 8.5 4.8 12.6 0 12.6"),
    patch(Dye.BLUSH, "O-6 3.6 2 O5.2 3.6 2.2"),
    *moved((*_eyes("|M1.7 -3.9 Q4.4 -5.4 7 -4", 0.75), _NOSE), -0.6),
    patch(Dye.ROSE, "M-2.4 7.5 Q-0.6 9.6 1.4 7.5 Z"),
    line(Dye.INK, "M-3.3 7.1 Q-0.6 8.1 2.4 6.9", 0.45),
)
WOMAN = (
    piece(Dye.SKIN, "|M0 -11 H8.7 V0 C8.7 6.6 3.8 12 0 12"),
    patch(Dye.BLUSH, "O-5.5 3.4 1.9 O4.8 3.4 2.2"),
    *moved(
        (
            *_eyes("|M1.9 -4.2 Q4.4 -6 6.8 -4.2", 0.45),
            line(Dye.INK, "|M6.2 -1.1 L7.3 -1.9"),
            line(Dye.INK, "M-1.1 -1.6 Q-0.9 1 -1.6 3.3 Q-0.6 4.1 0.7 3.7", 0.4),
            patch(Dye.ROSE, "|M0 6.5 Q1 5.5 2.8 6.9 Q1.6 8.9 0 8.8"),
        ),
        -0.5,
    ),
)
PROFILE = (
    piece(
        Dye.SKIN,
        "M7 -11 H-7.6 C-8.6 -7 -8.7 -4.5 -8.4 -2.8 L-11.4 2.8 Q-11.4 4 -8.8 4.4 L-9.2 6.5"
        " L-8.3 7.2 L-8.7 8.3 C-7.4 9.4 -9 12.6 -5.2 12.6 C0 12.4 6 8 7 3 Z",
    ),
    patch(Dye.BLUSH, "O-2.4 4 2.4"),
    patch(Dye.WHITE, "M-6.6 -2 Q-4.4 -2.8 -2.2 -0.9 Q-4.4 0.4 -6.4 0 Z"),
    patch(Dye.INK, "E-5.5 -1 0.9 1.15"),
    line(Dye.INK, "M-6.9 -1.9 Q-4.4 -3 -2 -0.9 M-7.4 -4.2 Q-4.4 -5.4 -1.6 -3.6", 0.65),
    line(Dye.INK, "M-8.4 7.2 Q-6.8 7.4 -5.6 6.6", 0.45),
)

# Hair that hangs behind the face.
MANE = (
    piece(
        Dye.HAIR,
        "|M0 -12 H10 C14 -6 12 0 14.5 5 C18.5 9 17 16 11.5 16 H0",
    ),
    line(
        Dye.STRAND, "|M10.6 -7 C12 -2 10.6 2 12.6 6.5 C15.6 10 14.6 13.6 12 13.4 Q10 12.6 11.4 11"
    ),
)
BOB = (
    piece(Dye.HAIR, "|M0 -12 H10 C13.6 -6 12 1 13.6 5 C16.4 10 11.5 14 8 11.5 H0"),
    line(Dye.STRAND, "|M10.6 -6 C11.6 -2 10.6 2 11.8 6 Q13.2 9.6 10.4 9.8"),
)
CURLS = (
    piece(Dye.HAIR, "|O9.6 8.4 3.4 O11.4 3.4 3.5 O11.6 -1.8 3.5 O10.4 -6.8 3.4"),
    line(
        Dye.STRAND, "|M11 -3 Q13.6 -2.4 12.2 -0.4 M11 2.4 Q13.4 3 12 5 M9.6 7.6 Q11.8 8.2 10.2 10"
    ),
)
TRESSES = (
    piece(
        Dye.HAIR,
        "|M0 -14 C9 -14 13 -8 13 -1 C13 5 17 8 16.4 14 C16 19 13 20 13.6 26 C8 24 8 16 4 13 V6 H0",
    ),
    line(
        Dye.STRAND,
        "|M11 -4 C10.6 4 14.6 8 14 14 C13.6 17 11.6 19 11.8 22 M9 6 C12 10 11.6 14 9.6 18",
    ),
)
PLAITS = (
    piece(Dye.HAIR, "|M0 -14 C9 -14 12.6 -8 12.4 -1 Q12.4 6 8 9 H0"),
    *(
        piece(Dye.HAIR, f"|E{10.2 + step * 0.35} {6 + step * 4} {3 - step * 0.22} 2.9")
        for step in (4, 3, 2, 1, 0)
    ),
    piece(Dye.GOLD, "|M10.4 24.4 H12.8 L13.8 28.4 H9.6 Z"),
)
COILS = (
    piece(Dye.HAIR, "|M0 -14 C9 -14 12 -8 12 -1 L8 5 H0"),
    piece(Dye.HAIR, "|E11 1.4 4.6 6"),
    line(Dye.GOLD, "|M9 -3.6 L15.2 3 M8 0.4 L13.4 6.2 M13.4 -3.4 L8 2.4 M15.2 0 L9.4 6.6"),
)
VEIL = (
    piece(Dye.WHITE, "|M0 -15 C10 -15 14 -9 15 -1 C16 6 18 12 21 20 Q12 19 4 13 V6 H0"),
    line(Dye.STEEL, "|M13.2 -2 Q14.4 9 17.6 17"),
    piece(Dye.HAIR, "|M0 -13 C9 -13 11.6 -8 11.6 -1 C11.6 6 13.6 12 10 16 Q6 15.6 4 13 V6 H0"),
)

# Hair that falls in front of it.
PARTING = (
    piece(Dye.HAIR, "|M0 -13 C7 -13 11 -9 10 1.5 C8.6 -4.5 4 -5.6 0 -9.6"),
    line(Dye.STRAND, "|M2.4 -10 Q7.6 -7.6 9 -3.6"),
    piece(Dye.WHITE, "|O9 5.6 1.15"),
)
FRINGE = (piece(Dye.HAIR, "M-9.8 -11 H9.8 V-1 Q8 -4 7.4 -7.2 Q0 -5 -7.6 -7.2 Q-8.4 -4 -9.8 -1 Z"),)
SWEPT_BACK = (
    piece(
        Dye.HAIR,
        "M-8.6 -11 H10 C14 -4 11.6 3 14.4 7.4 C17 14 6.6 17.6 4 11.6 C2.2 7 3.6 0 0.6 -6"
        " Q-4 -6.2 -8.8 -7.4 Z",
    ),
    line(
        Dye.STRAND,
        "M4 -6 C6.6 0 5 6 6.6 10.6 C8.4 14 13 12 11.6 9.2 Q10 7.8 9.2 9.8 M8 -6 Q10 0 9.8 5",
    ),
)

_MOUSTACHE = piece(Dye.HAIR, "|M0 4.9 C3 3.4 4.6 7 8.6 4.6 C7.6 9 2.6 8.6 0 6.5")
_LIP = patch(Dye.ROSE, "E0 8.3 1.9 1")


def _beard(chin: str, strands: str) -> Part:
    cheek = "M0 6 C4 6 7.6 6.4 8.4 -1 H9.8"
    return (
        piece(Dye.HAIR, f"|{cheek} {chin}"),
        line(Dye.STRAND, f"|{strands}"),
        *moved((_LIP, _MOUSTACHE), -0.5),
    )


LONG_BEARD = _beard(
    "C11.6 12 7 21 0 27", "M7.6 9.6 Q6.6 16 3.4 20.6 M4.6 10.6 Q4 16 1.6 21.6 M1.6 11.6 L1 17"
)
FORKED_BEARD = _beard(
    "C11.4 9 10 18 4.6 24.6 Q1 22 0 17",
    "M7.8 9.6 Q7.6 16 4.8 21 M4.8 10.6 Q5 15 3.4 18 M1.8 11.6 V15",
)
ROUND_BEARD = _beard(
    "C10.6 3 12 8 9.8 11 C10.6 15 8 17.4 5.6 17.4 C4.6 20.4 1.4 20.8 0 20",
    "M7.8 9.6 Q8.6 13 6 13.4 M4.4 11.4 Q5.4 16 2.6 16.4 M1.2 11.6 Q2.2 13 1 14.2",
)
PROFILE_BEARD = (
    piece(
        Dye.HAIR,
        "M3.4 0 C1.4 7 -3 8.6 -8.6 8.8 C-11.6 13 -10 18 -11.6 22.6 C-2 21 6.6 15 6 4 Z",
    ),
    line(
        Dye.STRAND, "M-7 11.4 Q-7.4 16 -8.6 19.6 M-3.4 11 Q-3.4 15 -5.4 18 M0.6 9 Q0.8 13 -1.8 16"
    ),
    piece(Dye.HAIR, "M-9 4.6 C-6 3.6 -4.6 7.4 -0.6 5.6 C-2 9.4 -7 8 -9.8 7 Z"),
)
THIN_MOUSTACHE = moved(
    (piece(Dye.HAIR, "|M0 5.2 C2.4 4.4 4 6.4 6.4 4.4 C5.4 7.4 2 6.8 0 6.1"),), -0.6
)

_KINGS_BAND = (
    piece(Dye.GOLD, "|M0 -12.6 H11.4 Q12.4 -10.2 11 -7.8 H0"),
    patch(Dye.ROBE, "M0 -12 L2.2 -10.2 L0 -8.4 L-2.2 -10.2 Z O8.4 -10.2 1.1 O-8.4 -10.2 1.1"),
    patch(Dye.WHITE, "|O4.8 -10.2 0.9"),
)
POINTED_CROWN = (
    piece(Dye.ROBE, "|M0 -21 Q10 -21 11 -12 H0"),
    piece(Dye.GOLD, "|M0 -24 L3.6 -15.6 L7 -22.4 L9 -15.4 L14 -21 L11 -12 H0"),
    piece(Dye.WHITE, "O0 -24.4 1.35 O7.1 -22.8 1.2 O-7.1 -22.8 1.2 O14 -21.4 1.2 O-14 -21.4 1.2"),
    *_KINGS_BAND,
)
ARCHED_CROWN = (
    piece(Dye.GOLD, "|M0 -21 C6 -25 17.6 -22.6 11 -12 H0"),
    piece(Dye.ROBE, "|M1.8 -13 V-19.4 C7 -22.4 14 -20.4 9.4 -13 Z"),
    piece(Dye.GOLD, "|M0 -26.6 L2.4 -23.8 L0 -20.6"),
    piece(Dye.GOLD, "|M3.4 -12 L6 -17 L8.6 -12 Z"),
    *_KINGS_BAND,
)
LEAFED_CROWN = (
    piece(Dye.ROBE, "|M0 -22 Q11 -22 11 -12 H0"),
    piece(
        Dye.GOLD,
        "|M0 -26 C2.8 -24 2.6 -22 1.6 -20.8 C5 -22.6 5.8 -17.4 2 -18.2 C2.6 -14 8.6 -13.4 9.6 -17.8"
        " C6 -17.6 7.4 -22 10.4 -20.2 Q10.6 -23.4 14.4 -24 Q14 -17 11 -12 H0",
    ),
    *_KINGS_BAND,
)
TOWERED_CROWN = (
    piece(Dye.GOLD, "|M0 -25.4 L4.4 -20 L8 -24.4 L10.4 -19.6 L14 -23.6 L11 -12 H0"),
    patch(Dye.ROBE, "|M0 -21 L2 -17.4 L0 -14 Z M7.4 -20.4 L8.8 -17 L6.8 -14 L5.4 -17.2 Z"),
    *_KINGS_BAND,
)

_QUEENS_BAND = (
    piece(Dye.GOLD, "|M0 -14 Q6 -14 10.2 -11.6 L9.6 -8.8 Q5.6 -11 0 -11"),
    patch(Dye.ROBE, "O0 -12.5 1 O5.4 -11.9 0.8 O-5.4 -11.9 0.8"),
)
PEARL_CORONET = (
    piece(Dye.GOLD, "|M0 -22.6 Q2.4 -11.6 6.4 -20.6 Q6.4 -11.6 12 -17.6 L9.8 -11 H0"),
    piece(
        Dye.WHITE, "O0 -23.4 1.6 O6.6 -21.4 1.4 O-6.6 -21.4 1.4 O12.4 -18.2 1.3 O-12.4 -18.2 1.3"
    ),
    *_QUEENS_BAND,
)
PETAL_CORONET = (
    piece(Dye.GOLD, "|M5 -12 Q6 -19 12.6 -19.6 Q13.4 -14 9.6 -10.6 Z"),
    piece(Dye.GOLD, "|M1.6 -13 Q1 -20 7 -22.6 Q9.6 -17 6 -12 Z"),
    piece(Dye.GOLD, "|M0 -25.4 Q6.4 -19 2.2 -13 H0"),
    patch(Dye.ROBE, "|M0 -21.6 Q2.8 -18 0 -15.2"),
    *_QUEENS_BAND,
)
HALO_DIADEM = (
    piece(Dye.GOLD, "|M0 -25 C6 -22 14.6 -19.6 12.6 -7.6 L9 -10 L0 -12"),
    patch(Dye.ROBE, "|M0 -22.6 C5 -20.2 11.8 -18.4 11 -10.6 L0 -12"),
    patch(Dye.WHITE, "|M0 -20.6 L1.7 -17.8 L0 -15 Z O4.6 -17 1.1 O8.2 -14.6 1"),
    *_QUEENS_BAND,
)
STAR_CORONET = (
    piece(Dye.GOLD, "|M0 -25.6 L2.8 -16.6 L6.6 -22.6 L7.2 -15.4 L12.6 -19.4 L9.8 -11 H0"),
    patch(Dye.ROBE, "|M0 -19.6 L1.2 -16.8 L0 -14.6"),
    *_QUEENS_BAND,
)

_PLUME = (
    piece(Dye.WHITE, "M-3 -12 C-5 -24 7 -28 15 -23.6 C10 -22.6 10 -16 -3 -12 Z"),
    line(
        Dye.INK,
        "M-3 -12 Q2 -22.6 11 -24 M1 -18.2 L0.6 -22 M4 -20.8 L4.4 -24 M2.6 -19.4 L6.4 -19",
        0.35,
    ),
)
BERET = (
    piece(Dye.ROBE, "M-10 -9 C-20 -12 -14 -21 -1 -20 C10 -19.6 19.6 -12 10.6 -8 Z"),
    *_PLUME,
    piece(Dye.LINING, "M-10.4 -12 Q0 -14 10.8 -11 V-7.4 Q0 -10 -10.2 -8 Z"),
    piece(Dye.GOLD, "O-3 -11.4 2.2"),
)
FLAT_CAP = (
    piece(Dye.ROBE, "M-10 -11 L-14 -21 Q0 -24.6 14 -21 L11 -11 Z"),
    line(Dye.GOLD, "M-7.4 -20.8 L-5.6 -12 M0 -21.6 V-12 M7.4 -20.8 L6 -12", 1.1),
    piece(Dye.GOLD, "M-11.4 -13.4 H12.2 L11.4 -8.4 H-10.2 Z"),
    line(
        Dye.INK,
        "M-9 -9.8 L-6.6 -12 L-4.2 -9.8 L-1.8 -12 L0.6 -9.8 L3 -12 L5.4 -9.8 L7.8 -12 L10 -9.8",
        0.4,
    ),
)
HUNTING_CAP = (
    piece(Dye.ROBE, "M-11 -10 C-7 -17 0 -23.6 6 -22 C10 -20 11.6 -14 11.6 -9 Z"),
    *moved(_PLUME, 2, 1, turn=-8),
    piece(Dye.GOLD, "M-16.6 -8.2 C-6 -10.6 4 -13 12.4 -16.4 Q14 -11 11.6 -7 Q-2 -8.6 -16.6 -8.2 Z"),
)
TOQUE = (
    *moved(_PLUME, -2, -1, flip=True, turn=4),
    piece(Dye.ROBE, "|M0 -20.6 C7 -20.6 11 -17 11 -10 H0"),
    piece(
        Dye.LINING,
        "|M0 -12 L2.4 -15 L5.4 -12 L8.4 -15 L10.6 -12.4 L13.6 -14.4 L11 -7.8 Q5 -9 0 -8.8",
    ),
    patch(Dye.GOLD, "|O2.6 -11.2 1 O8.2 -10.8 1"),
)
